//! `scratchproof import`

use std::path::PathBuf;

use super::{Error, Outcome, Verdict, console, project};
use crate::starter;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project: an .sb3, .sb2 or .sb
    file: PathBuf,
    /// The folder to make; it may exist if it is empty
    dir: PathBuf,
}

pub fn run(Arguments { file, dir }: Arguments) -> Outcome {
    starter::require_empty(&dir)?;
    let imported = scratchproof::import::import(project::open(&file)?)
        .map_err(|error| Error::tool(format!("cannot import {}: {error}", file.display())))?;
    imported.save(&dir).map_err(|error| Error::tool(error.to_string()))?;
    imported.warnings().iter().for_each(console::warning);
    console::note(format_args!("made {}", dir.display()));
    console::note("in that folder, `scratchproof build .` writes the project again");
    Ok(Verdict::Held)
}
