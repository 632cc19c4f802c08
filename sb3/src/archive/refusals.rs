//! What people are told when they bring something else than what is wanted.

use super::Kind;
use crate::error::{Error, Held};

pub(super) const SCRATCH_1: &str = "Scratch 1.4 (.sb)";
pub(super) const SCRATCH_2: &str = "Scratch 2 (.sb2)";
const SAVE_AGAIN: &str = "in the Scratch editor, choose File > Save to your computer";

/// A file of an older Scratch.
pub(super) fn outdated(version: &str) -> Error {
    Error::new(format!(
        "this is a {version} file, and only Scratch 3 files can be read; load it in the \
         Scratch 3 editor, then choose File > Save to your computer"
    ))
}

/// A sprite where a project is wanted, or the reverse.
pub(super) fn other_kind(wanted: Kind) -> Error {
    Error::new(match wanted {
        Kind::Project => {
            "this is a single sprite (.sprite3), not a project; upload it into a project in the \
             Scratch editor, then choose File > Save to your computer"
        }
        Kind::Sprite => {
            "this is a whole project (.sb3), not a sprite; in the Scratch editor, right-click the \
             sprite and choose export"
        }
    })
}

pub(super) fn not_scratch(cause: &str) -> Error {
    Error::new(format!("this is not a Scratch project: {cause}; {SAVE_AGAIN}"))
}

pub(super) fn damaged() -> Error {
    Error::new("the zip archive is cut off or damaged; download or save the project again")
}

pub(super) fn several(first: &str, second: &str) -> Error {
    Error::new(format!(
        "the zip archive holds several projects, such as {first:.100} and {second:.100}; unzip it \
         and give one of them"
    ))
    .holding(Held::Several)
}
