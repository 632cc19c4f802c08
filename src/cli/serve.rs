//! `scratchproof serve`: the live page.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use scratchproof::editor::LivePage;

use super::{Outcome, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// Source, or an .sb3 file that a program rewrites
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The port on 127.0.0.1, or 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8601)]
    port: u16,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let on_fetch = || console::note("fetching the Scratch editor with npm; this happens once");
    let page = LivePage::new(&arguments.path, arguments.port, on_fetch)?;
    console::line(format!("Serving at {} until Ctrl-C", page.address()))?;
    if !arguments.no_open && io::stdout().is_terminal() {
        open_browser(page.address());
    }
    page.run(|outcome| match outcome {
        Ok(()) => console::note("built"),
        Err(error) => error.lines().for_each(console::note),
    })
}

fn open_browser(address: String) {
    let program = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let mut command = Command::new(program);
    command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // The address has been printed, which does for a machine with no browser.
    std::thread::spawn(move || command.status());
}
