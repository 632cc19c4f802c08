//! The open documents, the projects that they belong to, and the mistakes that have been reported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::protocol::{Lines, path_of, uri_of};
use crate::language::MAIN_FILE;
use crate::language::analysis::Analysis;
use crate::language::files::{Drafts, identity};

/// More help nobody, and slow an editor down.
const MOST_DIAGNOSTICS: usize = 200;

#[derive(Default)]
pub struct Workspace {
    drafts: Drafts,
    /// How the editor names each open file.
    uris: BTreeMap<PathBuf, String>,
    /// By main file, since the last change.
    analyses: BTreeMap<PathBuf, Result<Analysis, String>>,
    /// The documents that have changed since the last report.
    changed: Vec<String>,
    is_reported: bool,
    reported: BTreeMap<String, Vec<Value>>,
}

impl Workspace {
    pub fn set_draft(&mut self, uri: &str, text: Option<String>) {
        let file = identity(&path_of(uri));
        if let Some(text) = text {
            self.uris.insert(file.clone(), uri.to_owned());
            self.drafts.insert(file, text);
            self.changed.push(uri.to_owned());
        } else {
            self.uris.remove(&file);
            self.drafts.remove(&file);
        }
        self.forget_analyses();
    }

    pub fn draft(&self, uri: &str) -> Option<&str> {
        self.drafts.get(&identity(&path_of(uri))).map(String::as_str)
    }

    pub fn forget_analyses(&mut self) {
        self.analyses.clear();
        self.is_reported = false;
    }

    /// The project of a document, and the document's number in that.
    pub fn analysis_of(&mut self, uri: &str) -> Option<(&Analysis, usize)> {
        let (main, file) = self.project_of(&path_of(uri));
        Some((self.analyses.get(&main)?.as_ref().ok()?, file))
    }

    /// That of the nearest `main.scratch` that uses the file, and else the file by itself.
    fn project_of(&mut self, path: &Path) -> (PathBuf, usize) {
        let (file, drafts) = (identity(path), &self.drafts);
        let mains = path.ancestors().skip(1).map(|folder| folder.join(MAIN_FILE));
        for main in mains.filter(|main| main.is_file()).chain([path.to_owned()]) {
            let analysis =
                self.analyses.entry(main.clone()).or_insert_with(|| Analysis::new(&main, drafts));
            if let Some(number) = analysis.as_ref().ok().and_then(|it| it.sources.number_of(&file))
            {
                return (main, number);
            }
        }
        (path.to_owned(), 0)
    }

    /// A report for each document that has changed, or whose mistakes have.
    pub fn new_diagnostics(&mut self) -> Vec<Value> {
        if std::mem::replace(&mut self.is_reported, true) {
            return Vec::new();
        }
        let uris: Vec<String> = self.uris.values().cloned().collect();
        let mains: BTreeMap<_, _> =
            uris.into_iter().map(|uri| (self.project_of(&path_of(&uri)).0, uri)).collect();
        let mut found: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for (main, uri) in mains {
            match &self.analyses[&main] {
                Ok(analysis) => found.extend(self.diagnostics(analysis)),
                Err(cause) => {
                    _ = found.insert(uri, vec![diagnostic(Lines::new("").range(0..0), cause)])
                }
            }
        }
        let mut uris = std::mem::take(&mut self.changed);
        let known = found.keys().chain(self.reported.keys());
        uris.extend(known.filter(|uri| found.get(*uri) != self.reported.get(*uri)).cloned());
        uris.sort();
        uris.dedup();
        self.reported = found;
        let report = |uri: String| json!({"diagnostics": self.reported.get(&uri).unwrap_or(&Vec::new()), "uri": uri});
        uris.into_iter().map(report).collect()
    }

    fn diagnostics(&self, analysis: &Analysis) -> Vec<(String, Vec<Value>)> {
        let in_files = analysis.problems.chunk_by(|one, next| one.span.file == next.span.file);
        let in_files = in_files
            .map(|problems| (&analysis.sources.files[problems[0].span.file as usize], problems));
        let reports = in_files.filter(|(file, _)| !file.is_std()).map(|(file, problems)| {
            let lines = Lines::new(&file.text);
            let all = problems.iter().take(MOST_DIAGNOSTICS).map(|problem| {
                diagnostic(
                    lines.range(problem.span.range()),
                    &format!("{}\nhint: {}", problem.message, problem.hint),
                )
            });
            let uri = self.uris.get(&identity(&file.path)).cloned();
            (uri.unwrap_or_else(|| uri_of(&file.path)), all.collect())
        });
        reports.collect()
    }
}

fn diagnostic(range: Value, message: &str) -> Value {
    json!({"range": range, "severity": 1, "source": "scratchproof", "message": message})
}
