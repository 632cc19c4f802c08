//! How a command ends.

use scratchproof::verify::{Error, ErrorKind, Result};

/// What every subcommand's `run` returns.
pub type Outcome = Result<Verdict>;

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

/// Of a command that stopped early.
pub fn exit_code(error: &Error) -> u8 {
    if error.kind() == ErrorKind::Project { 1 } else { 2 }
}
