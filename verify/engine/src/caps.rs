//! Scratch's caps on lists and clones, past which it drops things without a word.

use std::sync::{Mutex, PoisonError};

use indexmap::IndexSet;
use scratchproof_sb3::limits::{CLONES, LIST_ITEMS};

use scratchproof_base::printable;

/// What the caps have dropped in any run of a project.
#[derive(Default)]
pub(super) struct Dropped(Mutex<IndexSet<String>>);

impl Dropped {
    pub(super) fn item_of(&self, list: &str) {
        self.note(format!(
            "the list `{:.200}` is full at {LIST_ITEMS} items, so Scratch dropped some",
            printable(list)
        ));
    }

    pub(super) fn clone_of_a_sprite(&self) {
        self.note(format!("there were {CLONES} clones, so Scratch made no more"));
    }

    fn note(&self, warning: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}
