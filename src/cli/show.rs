//! `scratchproof show`

use std::path::PathBuf;

use scratchproof::verify::scratchblocks;

use super::{Outcome, Verdict, console, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project whose scripts to print
    file: PathBuf,
}

pub fn run(arguments: Arguments) -> Outcome {
    let file = project::open(&arguments.file)?;
    console::line(scratchblocks(file.project()).trim_end())?;
    Ok(Verdict::Held)
}
