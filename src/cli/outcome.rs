//! How a command ends.

use std::fmt::Display;

use scratchproof::verify::{self, ErrorKind};

/// What every subcommand's `run` returns.
pub type Outcome = Result<Verdict, Failure>;

/// A command that did its job and has printed its report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Held = 0,
    ProjectAtFault = 1,
}

impl Verdict {
    pub fn of(all_held: bool) -> Self {
        if all_held { Verdict::Held } else { Verdict::ProjectAtFault }
    }
}

/// A command that stopped early.
pub struct Failure {
    pub exit_code: u8,
    pub message: String,
}

impl Failure {
    /// The project under test is at fault.
    pub fn project(message: impl Display) -> Self {
        Failure { exit_code: 1, message: message.to_string() }
    }

    /// Wrong usage, or the tool could not do its job.
    pub fn tool(message: impl Display) -> Self {
        Failure { exit_code: 2, message: message.to_string() }
    }
}

impl From<verify::Error> for Failure {
    fn from(error: verify::Error) -> Self {
        match error.kind() {
            ErrorKind::Project => Failure::project(error),
            _ => Failure::tool(error),
        }
    }
}

impl From<scratchproof::sb3::Error> for Failure {
    fn from(error: scratchproof::sb3::Error) -> Self {
        Failure::tool(error)
    }
}

impl From<scratchproof::BuildError> for Failure {
    fn from(error: scratchproof::BuildError) -> Self {
        let mistakes = error.mistakes().iter();
        let mistakes: Vec<_> =
            mistakes.map(|one| format!("{} ({})", one.message(), one.hint())).collect();
        Failure::project(mistakes.join("; "))
    }
}
