//! Finds what is wrong with a project file without running it.
//!
//! An error stops Scratch from opening, running or saving the file. A warning is a flaw that
//! Scratch lives with. Every check takes time in proportion to the file's size.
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
mod extensions;
mod finding;
mod form;
mod links;
mod mutations;
mod names;
mod parts;
mod reach;
mod rule;
mod schema;
mod size;
#[cfg(test)]
mod tests;

use std::path::Path;

use scratchproof_sb3::Sb3;

use crate::{Error, Result};
pub(crate) use extensions::is_uncatalogued;
use finding::Findings;
pub use finding::{Finding, Severity};
pub(crate) use reach::may_be_hat;

/// Everything that is wrong with a project, errors first.
///
/// Past the first hundred findings of a rule, one more says how many were left out.
pub fn check(file: &Sb3) -> Vec<Finding> {
    let mut findings = Findings::default();
    check_json(file.json(), &mut findings);
    let project = file.project();
    let all: Vec<_> = project.targets.iter().map(reach::sites_of).collect();
    for (target, sites) in project.targets.iter().zip(&all) {
        links::check(target, sites, &mut findings);
        mutations::check(sites, &mut findings);
        sites.iter().for_each(|(id, &site)| names::check(id, site, &mut findings));
        sites.values().for_each(|&site| blocks::check(site, &mut findings));
    }
    extensions::check(project, &mut findings);
    data::check(project, &all, &mut findings);
    assets::check(file, &mut findings);
    findings.finish()
}

/// Opens a file and [`check`]s it.
///
/// A project that is too malformed to open as an [`Sb3`] still gets its violations of the schema as
/// findings. A file that is no Scratch project, or is past a limit for reading, is an `Err`.
pub fn check_file(path: &Path) -> Result<Vec<Finding>> {
    match Sb3::open(path) {
        Ok(file) => Ok(check(&file)),
        Err(error) => {
            let findings = malformations(&error);
            if findings.is_empty() { Ok(check(&converted(path, error)?)) } else { Ok(findings) }
        }
    }
}

/// What Scratch makes of a file that did not open as a Scratch 3 project.
pub(crate) fn converted(path: &Path, error: scratchproof_sb3::Error) -> Result<Sb3> {
    let Some(older) = error.older_project() else { return Err(error.into()) };
    scratchproof_engine::convert(older).map_err(|error| error.in_file(Some(path)))
}

/// Where a project that could not be opened breaks the format. Empty if that was not the cause.
pub(crate) fn malformations(error: &scratchproof_sb3::Error) -> Vec<Finding> {
    let mut findings = Findings::default();
    if let Some(json) = error.malformed_json() {
        check_json(json, &mut findings);
    }
    findings.finish()
}

/// The rules that need the text, because the model smooths over what they look for.
fn check_json(json: &str, findings: &mut Findings) {
    if let Some(project) = schema::check(json, findings) {
        parts::check(&project, findings);
        size::check(&project, findings);
    }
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

pub(crate) fn refused(finding: &Finding) -> Error {
    Error::project(format!("Scratch cannot open this project: {finding}"))
}
