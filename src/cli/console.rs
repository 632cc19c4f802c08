//! Standard output for results, standard error for everything else.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use scratchproof::verify::report::printable;

use super::Failure;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const HEADING: Style = Style::new().bold();

/// `text` in a style, which is dropped where colour is unwanted.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints a line of results. Text from a project must go through `printable` first.
pub fn line(text: impl Display) -> Result<(), Failure> {
    match writeln!(anstream::stdout(), "{text}") {
        // A reader that has seen enough changes neither the verdict nor the files to be written.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::tool(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a report as JSON.
pub fn json(report: &impl serde::Serialize) -> Result<(), Failure> {
    line(serde_json::to_string_pretty(report).map_err(Failure::tool)?)
}

/// Tells the user what is going on.
pub fn note(text: impl Display) {
    message("", text);
}

pub fn warning(text: impl Display) {
    message(&paint(DOUBTFUL, "warning: "), text);
}

pub fn error(text: impl Display) {
    message(&paint(BAD, "error: "), text);
}

fn message(prefix: &str, text: impl Display) {
    let lines: Vec<_> = text.to_string().lines().map(|line| printable(line).into_owned()).collect();
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{prefix}{}", lines.join("\n"));
}

/// Writes a whole file or leaves the old one, and makes its folder if need be.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    Ok(scratchproof::sb3::write_atomically(path, bytes.as_ref())?)
}
