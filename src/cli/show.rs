//! `scratchproof show`

use std::path::PathBuf;

use scratchproof::sb3::Listing;
use scratchproof::verify::scratchblocks;

use super::{Outcome, Verdict, console, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project whose scripts to print
    file: PathBuf,
    /// Also print poses, variables, lists, costumes and sounds
    #[arg(long)]
    all: bool,
    /// Print all of that as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let file = project::open(&arguments.file)?;
    if arguments.json {
        console::json(&Listing::of(&file))?;
    } else if arguments.all {
        console::line(Listing::of(&file).to_string().trim_end())?;
    } else {
        console::line(scratchblocks(file.project()).trim_end())?;
    }
    Ok(Verdict::Held)
}
