//! Finds what is wrong with a project file without running it.
//!
//! An error stops Scratch from opening, running or saving the file. A warning is something that
//! files saved by Scratch itself live with. Every check takes time in proportion to the file's size.
//!
//! ```no_run
//! for finding in scratchproof_verify::lint::check_file("game.sb3".as_ref())? {
//!     println!("{}: {finding}", finding.severity);
//! }
//! # Ok::<(), scratchproof_verify::Error>(())
//! ```

mod assets;
mod blocks;
mod data;
mod finding;
mod form;
mod links;
mod mutations;
mod rule;
mod schema;
#[cfg(test)]
mod tests;

use std::path::Path;

use scratchproof_sb3::Sb3;

use crate::Result;
use finding::Findings;
pub use finding::{Finding, Severity};

/// Everything that is wrong with a project, errors first.
///
/// Past the first hundred findings of a rule, one more says how many were left out.
pub fn check(file: &Sb3) -> Vec<Finding> {
    let mut findings = Findings::default();
    schema::check(file.json(), &mut findings);
    for target in &file.project().targets {
        links::check(target, &mut findings);
        mutations::check(target, &mut findings);
    }
    blocks::check(file.project(), &mut findings);
    data::check(file.project(), &mut findings);
    assets::check(file, &mut findings);
    findings.finish()
}

/// Opens a file and [`check`]s it.
///
/// A project that is too malformed to open as an [`Sb3`] still gets its violations of the schema as
/// findings. A file that is no Scratch 3 project, or is past a limit for reading, is an `Err`.
pub fn check_file(path: &Path) -> Result<Vec<Finding>> {
    let error = match Sb3::open(path) {
        Ok(file) => return Ok(check(&file)),
        Err(error) => error,
    };
    let mut findings = Findings::default();
    if let Some(json) = error.malformed_json() {
        schema::check(json, &mut findings);
    }
    let findings = findings.finish();
    if findings.is_empty() { Err(error.into()) } else { Ok(findings) }
}

/// Why no engine may open the file: it breaks the schema, or following its links would not end.
pub(crate) fn refusal(file: &Sb3) -> Option<Finding> {
    let mut findings = Findings::default();
    schema::check(file.json(), &mut findings);
    for target in &file.project().targets {
        links::check_finite(target, &mut findings);
    }
    findings.finish().into_iter().next()
}
