//! `scratchproof check`

use std::path::{Path, PathBuf};

use scratchproof::language;
use scratchproof::verify::hints::hints;
use scratchproof::verify::lint::{self, Finding, Severity};
use scratchproof::verify::report::{Language, printable};
use scratchproof::verify::{ErrorKind, Sb3};
use serde::Serialize;

use super::console::counted;
use super::pages::LanguageFlag;
use super::{Error, Outcome, Result, Verdict, console, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The projects to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Leave out the hints of these rules, or with `hints` all
    #[arg(long, value_name = "RULE,RULE", value_delimiter = ',')]
    allow: Vec<String>,
    #[command(flatten)]
    language: LanguageFlag,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    ok: bool,
    errors: usize,
    warnings: usize,
    hints: usize,
    findings: Vec<Finding>,
    /// Why the file could not be checked at all.
    unreadable: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (mut files, words) = (Vec::new(), arguments.language.open()?);
    for path in &arguments.files {
        let report = FileReport::of(path, &arguments.allow, &words);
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
        console::json(&serde_json::json!({"ok": ok, "files": files}))?;
    }
    let unreadable: Vec<_> = files.iter().filter_map(|file| file.unreadable.as_deref()).collect();
    match (unreadable.as_slice(), files.len()) {
        ([], _) => Ok(Verdict::of(ok)),
        ([message], 1) => Err(Error::tool(printable(message))),
        (some, all) => Err(Error::tool(format!("{} of {all} files could not be read", some.len()))),
    }
}

impl FileReport {
    fn of(path: &Path, allowed: &[String], words: &Language) -> Self {
        let is_source = language::is_source(path);
        let checked = match project::open(path) {
            Ok(file) => Ok(findings_in(&file, allowed, words)),
            Err(error) if is_source => Err(error),
            Err(_) => lint::check_file(path),
        };
        let error = checked.as_ref().err();
        let fails_to_build = is_source && error.is_some_and(|it| it.kind() == ErrorKind::Project);
        let unreadable = error.filter(|_| !fails_to_build).map(Error::to_string);
        let findings = checked.unwrap_or_default();
        let [errors, warnings, hints] = [Severity::Error, Severity::Warning, Severity::Hint]
            .map(|severity| findings.iter().filter(|it| it.severity == severity).count());
        let errors = errors + usize::from(fails_to_build);
        let (file, ok) = (path.display().to_string(), errors == 0 && unreadable.is_none());
        FileReport { file, ok, errors, warnings, hints, findings, unreadable }
    }
}

fn findings_in(file: &Sb3, allowed: &[String], words: &Language) -> Vec<Finding> {
    let mut findings = lint::check(file);
    if !findings.iter().any(Finding::is_error) {
        let is_wanted =
            |hint: &Finding| allowed.iter().all(|rule| rule != hint.rule && rule != "hints");
        findings.extend(hints(file).into_iter().map(|it| it.finding(words)).filter(is_wanted));
    }
    findings
}

fn print(report: &FileReport) -> Result<()> {
    let file = printable(&report.file);
    for finding in &report.findings {
        let style = if finding.is_error() { console::BAD } else { console::DOUBTFUL };
        console::line(format!("{file}: {}: {finding}", console::paint(style, finding.severity)))?;
    }
    let lesser = [(report.warnings, "warning"), (report.hints, "hint")].into_iter();
    let lesser: Vec<_> =
        lesser.filter(|it| it.0 > 0).map(|(number, noun)| counted(number, noun)).collect();
    let (verdict, link) = match report.errors {
        0 => (console::paint(console::GOOD, "ok"), ", with "),
        errors => (console::paint(console::BAD, counted(errors, "error")), ", "),
    };
    let summary = if lesser.is_empty() { verdict } else { verdict + link + &lesser.join(" and ") };
    console::line(format!("{file}: {summary}"))
}
