//! `scratchproof check`

use std::path::{Path, PathBuf};

use scratchproof::language;
use scratchproof::verify::ErrorKind;
use scratchproof::verify::lint::{self, Finding};
use scratchproof::verify::report::printable;
use serde::Serialize;

use super::{Failure, Outcome, Verdict, console, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The projects to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    files: &'a [FileReport],
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    ok: bool,
    errors: usize,
    warnings: usize,
    findings: Vec<Finding>,
    /// Why the file could not be checked at all.
    unreadable: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut files = Vec::new();
    for path in &arguments.files {
        let report = FileReport::of(path);
        match &report.unreadable {
            // A single file's message is the command's last word, below.
            Some(_) if arguments.files.len() == 1 => {}
            Some(message) => console::error(printable(message)),
            None if arguments.json => {}
            None => print(&report)?,
        }
        files.push(report);
    }
    let ok = files.iter().all(|file| file.ok);
    if arguments.json {
        console::json(&Report { ok, files: &files })?;
    }
    let unreadable: Vec<_> = files.iter().filter_map(|file| file.unreadable.as_deref()).collect();
    match (unreadable.as_slice(), files.len()) {
        ([], _) => Ok(Verdict::of(ok)),
        ([message], 1) => Err(Failure::tool(printable(message))),
        (some, all) => {
            Err(Failure::tool(format!("{} of {all} files could not be read", some.len())))
        }
    }
}

impl FileReport {
    fn of(path: &Path) -> Self {
        let is_source = language::is_source(path);
        let checked = if is_source {
            project::open(path).map(|file| lint::check(&file))
        } else {
            lint::check_file(path)
        };
        let (findings, unreadable, fails_to_build) = match checked {
            Ok(findings) => (findings, None, false),
            Err(error) if is_source && error.kind() == ErrorKind::Project => {
                (Vec::new(), None, true)
            }
            Err(error) => (Vec::new(), Some(error.to_string()), false),
        };
        let warnings = findings.iter().filter(|finding| !finding.is_error()).count();
        let errors = findings.len() - warnings + usize::from(fails_to_build);
        FileReport {
            file: path.display().to_string(),
            ok: errors == 0 && unreadable.is_none(),
            errors,
            warnings,
            findings,
            unreadable,
        }
    }
}

fn print(report: &FileReport) -> Result<(), Failure> {
    let file = printable(&report.file);
    for finding in &report.findings {
        let style = if finding.is_error() { console::BAD } else { console::DOUBTFUL };
        console::line(format!("{file}: {}: {finding}", console::paint(style, finding.severity)))?;
    }
    let summary = match (report.errors, report.warnings) {
        (0, 0) => console::paint(console::GOOD, "ok"),
        (0, warnings) => {
            format!("{}, with {}", console::paint(console::GOOD, "ok"), count(warnings, "warning"))
        }
        (errors, 0) => console::paint(console::BAD, count(errors, "error")),
        (errors, warnings) => {
            let errors = console::paint(console::BAD, count(errors, "error"));
            format!("{errors}, {}", count(warnings, "warning"))
        }
    };
    console::line(format!("{file}: {summary}"))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
