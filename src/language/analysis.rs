//! A project as an editor needs it: its mistakes and its names, however broken it is.

use std::path::Path;

use scratchproof_base::files::Files;

use super::check::Purpose;
use super::check::outline::Outline;
use super::files::{File, Sources};
use crate::error::Mistake;

pub struct Analysis {
    pub sources: Sources,
    pub mistakes: Vec<Mistake>,
    pub outline: Outline,
}

impl Analysis {
    /// To be called with a deep stack.
    pub fn new(files: &dyn Files, main: &Path) -> Result<Self, String> {
        let (sources, checked) = super::examine(files, File::read(files, main)?, Purpose::Editing);
        let mut mistakes = checked.mistakes;
        // Each copy of a function has the same mistakes.
        mistakes.sort();
        mistakes.dedup();
        Ok(Analysis { sources, mistakes, outline: checked.outline })
    }
}
