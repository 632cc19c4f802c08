//! Snake's reports on a terminal.

use std::path::Path;

use scratchproof::verify::report::printable;
use scratchproof::verify::snake::Report;

use super::Failure;
use super::console::{self, BAD, GOOD, HEADING, paint};

/// Where notes are wrapped.
const COLUMNS: usize = 88;

pub fn print(path: &Path, report: &Report) -> Result<(), Failure> {
    let name = printable(&path.display().to_string()).into_owned();
    let title = match report.board.zip(report.start_length) {
        Some((board, length)) => format!("{name}: Snake on {board} from length {length}"),
        None => name,
    };
    console::line(paint(HEADING, title))?;
    console::line(format_args!("SHA-256 {}, scratch-vm {}\n", report.sha256, report.vm_version))?;
    if !report.games.is_empty() {
        print_table(&games_with_notes(report))?;
    }
    print_table(&report.claims_table())?;
    print_faults(report.claims.iter().flat_map(|check| &check.details))?;

    let checks = report.claims.len();
    let verdict = match report.claims.iter().filter(|check| !check.ok).count() {
        0 => paint(GOOD, format_args!("{checks} of {checks} checks held.")),
        missed => paint(BAD, format_args!("{missed} of {checks} checks missed.")),
    };
    console::line(match report.skipped.len() {
        0 => verdict,
        1 => format!("{verdict} Skipped 1 claim that does not fit this file."),
        skipped => format!("{verdict} Skipped {skipped} claims that do not fit this file."),
    })
}

/// The table of single games with the notes under it, as plain text.
pub fn games_with_notes(report: &Report) -> String {
    let mut text = report.games_table();
    for note in &report.notes {
        text.push('\n');
        let mut used = COLUMNS;
        for word in note.split_whitespace() {
            let width = word.chars().count();
            let fits = used + 1 + width <= COLUMNS;
            text.push(if fits { ' ' } else { '\n' });
            text.push_str(word);
            used = if fits { used + 1 + width } else { width };
        }
    }
    text
}

/// Prints a table with its header in bold and its verdicts in colour, then an empty line.
pub fn print_table(table: &str) -> Result<(), Failure> {
    for (index, row) in table.lines().enumerate() {
        let row = printable(row);
        console::line(match row.split_once(' ') {
            _ if index == 0 => paint(HEADING, &row),
            Some(("ok", rest)) => format!("{} {rest}", paint(GOOD, "ok")),
            Some(("MISS", _)) => paint(BAD, &row),
            _ => row.to_string(),
        })?;
    }
    console::line("")
}

/// Prints each fault on a line, then an empty line if there was any.
pub fn print_faults<'a>(faults: impl IntoIterator<Item = &'a String>) -> Result<(), Failure> {
    let lines: String = faults
        .into_iter()
        .flat_map(|fault| fault.lines())
        .flat_map(|line| [printable(line).into_owned(), "\n".to_owned()])
        .collect();
    if lines.is_empty() { Ok(()) } else { console::line(lines) }
}
