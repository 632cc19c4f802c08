//! Finds expressions that are used as if they held a value.
//!
//! The IR cannot tell `let held = list.at(1)` from the same words written where `held` is used. So
//! an expression remembers when its parts were made, each script keeps a [`Trail`] of what was
//! placed and written in it, and the trails are followed once every custom block is known.

mod follow;
mod origins;
mod place;
mod reach;
mod trail;

use std::collections::BTreeMap;
use std::io::Write;

pub(super) use origins::{Origins, effects_made_by};
pub(super) use trail::{Event, Trail};

use crate::error::Mistake;
use crate::ir::program::Program;
use crate::ir::tree::Id;

/// What [`build`](super::Project::build) does with [warnings](super::Project::warnings).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnWarning {
    /// Writes them to standard error, and builds the project.
    #[default]
    Print,
    /// Fails, with them among the error's mistakes.
    Fail,
    /// Builds the project, and does not look for them.
    Ignore,
}

/// The warnings for `program`, in source order. `trails` has the trail of each routine.
pub(super) fn find(program: &Program, trails: &[(Id, Trail)]) -> Vec<Mistake> {
    let mut placements: BTreeMap<Id, usize> = BTreeMap::new();
    for (effect, _) in trails.iter().flat_map(|(_, trail)| trail.runs()) {
        *placements.entry(effect.made).or_default() += 1;
    }

    let mut warnings = Vec::new();
    for effect in trails.iter().flat_map(|(_, trail)| &trail.made) {
        if !placements.contains_key(&effect.made) {
            let message = format!("{} is never placed, so it never runs", effect.name(program));
            let hint = match effect.block {
                Some(_) => "keep its result with `s.local`, or run it with `s.call`",
                None => "keep the number with `s.local`, or remove this",
            };
            warnings.push(Mistake::new(effect.source, message, hint));
        }
    }

    warnings.extend(follow::warnings(program, trails, &placements));
    // A Rust loop can earn the same warning many times.
    warnings.sort();
    warnings.dedup();
    warnings
}

pub(super) fn print(warnings: &[Mistake]) {
    for warning in warnings {
        // A closed standard error is no reason to fail a build.
        let _ = writeln!(std::io::stderr(), "warning: {warning}\n");
    }
}
