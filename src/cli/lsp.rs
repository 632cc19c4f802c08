//! `scratchproof lsp`: the language server.

use super::{Outcome, Verdict};

#[derive(clap::Args)]
pub struct Arguments {
    /// Talk over standard input and output, which is the only way. Some editors pass this
    #[arg(long = "stdio")]
    _stdio: bool,
}

pub fn run(_: Arguments) -> Outcome {
    Ok(Verdict::of(scratchproof::editor::run_language_server()?))
}
