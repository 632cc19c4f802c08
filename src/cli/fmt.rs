//! `scratchproof fmt`

use std::fs;
use std::path::{Path, PathBuf};

use scratchproof::language;
use scratchproof::verify::report::printable;

use super::{Error, Outcome, Result, Verdict, console, exit_code, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// .scratch files, and folders to look for them in
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not laid out so
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut files = Vec::new();
    for path in &arguments.paths {
        let found = sources_in(path)
            .map_err(|error| Error::tool(format!("cannot read {}: {error}", path.display())))?;
        if found.is_empty() {
            return Err(Error::tool(format!("found no .scratch file at {}", path.display())));
        }
        files.extend(found);
    }
    let (mut all_held, mut failure) = (true, None);
    for file in &files {
        match tidy(file, arguments.check) {
            Ok(was_tidy) => all_held &= was_tidy || !arguments.check,
            Err(mut next) => {
                if let Some(earlier) = failure.take() {
                    console::error(&earlier);
                    if exit_code(&earlier) > exit_code(&next) {
                        next = Error::tool(next.to_string());
                    }
                }
                failure = Some(next);
            }
        }
    }
    failure.map_or(Ok(Verdict::of(all_held)), Err)
}

/// Whether the file was tidy already. One with Windows line ends keeps them.
fn tidy(file: &Path, only_check: bool) -> Result<bool> {
    let mut text = language::format(file).map_err(|error| project::explain(file, &error))?;
    let old = fs::read_to_string(file).unwrap_or_default();
    if old.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if old.trim_start_matches('\u{feff}') == text {
        return Ok(true);
    }
    if !only_check {
        console::save(file, text)?;
    }
    let verdict = if only_check { "not formatted" } else { "formatted" };
    console::line(format_args!("{}: {verdict}", printable(&file.to_string_lossy())))?;
    Ok(false)
}

fn sources_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(Vec::from_iter(language::is_source(path).then(|| path.to_owned())));
    }
    let (mut found, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            // Links to folders are not followed, since they can form a loop.
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                inner if entry.file_type()?.is_dir() => folders.push(inner),
                file if file.is_file() && language::is_source(&file) => found.push(file),
                _ => {}
            }
        }
    }
    found.sort();
    Ok(found)
}
