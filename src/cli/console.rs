//! Standard output for results, standard error for everything else.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use scratchproof::language::Diagnostics;
use scratchproof::verify::report::{Shown, Tone, printable};
use scratchproof_base::files::{Disk, Files};

use super::{Error, Result};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const HEADING: Style = Style::new().bold();

/// `text` in a style, which is dropped where colour is unwanted.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

static HAS_FILES_TO_WRITE: AtomicBool = AtomicBool::new(false);
static PUT_OFF: OnceLock<io::Error> = OnceLock::new();

/// Puts off any failure of standard output until [`finish`].
pub fn outlive_standard_output() {
    HAS_FILES_TO_WRITE.store(true, Ordering::Relaxed);
}

/// Fails if results were lost on the way.
pub fn finish() -> Result<()> {
    PUT_OFF.get().map_or(Ok(()), |error| Err(lost(error)))
}

fn lost(error: &io::Error) -> Error {
    Error::tool(format!("cannot write to standard output: {error}"))
}

/// Standard output, which does not fail while there are files to write. A closed pipe is passed on.
pub struct Results<W>(pub W);

impl<W: Write> Write for Results<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).or_else(put_off).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(put_off)
    }
}

fn put_off(error: io::Error) -> io::Result<()> {
    if error.kind() == ErrorKind::BrokenPipe || !HAS_FILES_TO_WRITE.load(Ordering::Relaxed) {
        return Err(error);
    }
    let _ = PUT_OFF.set(error);
    Ok(())
}

/// Prints a line of results. Text from a project must go through `printable` first.
pub fn line(text: impl Display) -> Result<()> {
    match writeln!(Results(anstream::stdout()), "{text}") {
        // A reader that has seen enough changes neither the verdict nor the files to be written.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(lost(&error)),
        _ => Ok(()),
    }
}

/// Prints a report as JSON.
pub fn json(report: &impl serde::Serialize) -> Result<()> {
    line(as_json(report)?)
}

pub fn as_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).map_err(|error| Error::tool(error.to_string()))
}

/// Prints a result as text, or else as JSON.
pub fn result(result: &impl Shown, wants_json: bool) -> Result<()> {
    if wants_json {
        return json(result);
    }
    line(result.to_text().painted(|tone, text| match tone {
        Tone::Good => paint(GOOD, text),
        Tone::Bad => paint(BAD, text),
        Tone::Heading => paint(HEADING, text),
    }))
}

/// Such as `1 error` or `2 errors`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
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

/// Shows each mistake in source with its line. They are made printable where they are rendered.
pub fn mistakes(mistakes: &Diagnostics) {
    let shown: String = mistakes.first().iter().map(|one| one.render(true) + "\n\n").collect();
    let _ = write!(anstream::stderr(), "{shown}");
}

/// One line, so that a line end in a name cannot pass for the start of another message.
fn message(prefix: &str, text: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{prefix}{}", printable(&text.to_string()));
}

/// Writes a whole file or leaves the old one, and makes its folder if need be.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    Disk.write(path, bytes.as_ref())
}
