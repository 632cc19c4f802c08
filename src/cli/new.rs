//! `scratchproof new`

use std::path::PathBuf;

use super::{Outcome, Verdict, console};
use crate::starter;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to make; it may exist if it is empty
    dir: PathBuf,
    /// Start a small game in .scratch source, which needs no Rust
    #[arg(long, conflicts_with_all = ["path", "git"])]
    text: bool,
    /// Depend on the scratchproof source in this folder [default: where this command was built]
    #[arg(long, value_name = "P", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Depend on scratchproof from this Git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub fn run(Arguments { dir, text, path, git }: Arguments) -> Outcome {
    let next_steps = if text {
        starter::make_text(&dir)?;
        "`scratchproof build .` writes the .sb3 and `scratchproof test .` plays it".to_owned()
    } else {
        let name = starter::make(&dir, git.as_deref(), path.as_deref())?;
        format!("`cargo run` writes dist/{name}.sb3 and `cargo test` plays it")
    };
    console::note(format_args!("made {}", dir.display()));
    console::note(format_args!("in that folder, {next_steps}"));
    Ok(Verdict::Held)
}
