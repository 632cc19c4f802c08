//! The open documents, the projects that they belong to, and the mistakes that have been reported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, Range};
use scratchproof_base::files::{Disk, Files};
use url::Url;

use super::protocol::{Lines, path_of, uri_of};
use crate::editor::drafts::Drafts;
use crate::language::MAIN_FILE;
use crate::language::analysis::Analysis;

/// More help nobody, and slow an editor down.
const MOST_DIAGNOSTICS: usize = 200;

#[derive(Default)]
pub struct Workspace {
    drafts: Drafts,
    /// How the editor names each open file.
    uris: BTreeMap<PathBuf, Url>,
    /// By main file, since the last change.
    analyses: BTreeMap<PathBuf, Result<Analysis, String>>,
    /// The documents that have changed since the last report.
    changed: Vec<Url>,
    is_reported: bool,
    reported: BTreeMap<Url, Vec<Diagnostic>>,
}

impl Workspace {
    pub fn set_draft(&mut self, uri: &Url, text: Option<String>) {
        // A file that has been made or deleted since may have another identity now.
        for (file, _) in self.uris.extract_if(.., |_, known| known == uri) {
            self.drafts.0.remove(&file);
        }
        if let Some(text) = text {
            let file = Disk.identity(&path_of(uri));
            self.uris.insert(file.clone(), uri.to_owned());
            self.drafts.0.insert(file, text);
            self.changed.push(uri.to_owned());
        }
        self.forget_analyses();
    }

    pub fn draft(&self, uri: &Url) -> Option<&str> {
        self.drafts.0.get(&Disk.identity(&path_of(uri))).map(String::as_str)
    }

    pub fn forget_analyses(&mut self) {
        self.analyses.clear();
        self.is_reported = false;
    }

    /// The project of a document, and the document's number in that.
    pub fn analysis_of(&mut self, uri: &Url) -> Option<(&Analysis, usize)> {
        let (main, file) = self.project_of(&path_of(uri));
        Some((self.analyses.get(&main)?.as_ref().ok()?, file))
    }

    /// That of the nearest `main.scratch` that uses the file, and else the file by itself.
    fn project_of(&mut self, path: &Path) -> (PathBuf, usize) {
        let (file, drafts) = (Disk.identity(path), &self.drafts);
        let mains = path.ancestors().skip(1).map(|folder| folder.join(MAIN_FILE));
        for main in mains.filter(|main| main.is_file()).chain([path.to_owned()]) {
            let analysis =
                self.analyses.entry(main.clone()).or_insert_with(|| Analysis::new(drafts, &main));
            if let Some(number) = analysis.as_ref().ok().and_then(|it| it.sources.number_of(&file))
            {
                return (main, number);
            }
        }
        (path.to_owned(), 0)
    }

    /// A report for each document that has changed, or whose mistakes have.
    pub fn new_diagnostics(&mut self) -> Vec<PublishDiagnosticsParams> {
        if std::mem::replace(&mut self.is_reported, true) {
            return Vec::new();
        }
        let uris: Vec<Url> = self.uris.values().cloned().collect();
        let mains: BTreeMap<_, _> =
            uris.into_iter().map(|uri| (self.project_of(&path_of(&uri)).0, uri)).collect();
        let mut found = BTreeMap::new();
        for (main, uri) in mains {
            match &self.analyses[&main] {
                Ok(analysis) => found.extend(self.diagnostics(analysis)),
                Err(cause) => _ = found.insert(uri, vec![diagnostic(Range::default(), cause)]),
            }
        }
        let mut uris = std::mem::take(&mut self.changed);
        let known = found.keys().chain(self.reported.keys());
        uris.extend(known.filter(|uri| found.get(*uri) != self.reported.get(*uri)).cloned());
        uris.sort();
        uris.dedup();
        self.reported = found;
        let report = |uri| {
            let diagnostics = self.reported.get(&uri).cloned().unwrap_or_default();
            PublishDiagnosticsParams::new(uri, diagnostics, None)
        };
        uris.into_iter().map(report).collect()
    }

    fn diagnostics(&self, analysis: &Analysis) -> Vec<(Url, Vec<Diagnostic>)> {
        let in_files = analysis.mistakes.chunk_by(|one, next| one.span().file == next.span().file);
        let reports = in_files.filter_map(|mistakes| {
            let file = &analysis.sources.files[mistakes[0].span().file as usize];
            let lines = (!file.is_std()).then(|| Lines::new(&file.text))?;
            let all = mistakes.iter().take(MOST_DIAGNOSTICS).map(|mistake| {
                let message = format!("{}\nhint: {}", mistake.message(), mistake.hint());
                diagnostic(lines.range(mistake.span().range()), &message)
            });
            let uri = self.uris.get(&Disk.identity(&file.path)).cloned();
            Some((uri.or_else(|| uri_of(&file.path))?, all.collect()))
        });
        reports.collect()
    }
}

fn diagnostic(range: Range, message: &str) -> Diagnostic {
    let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("scratchproof".to_owned()));
    Diagnostic { range, severity, source, message: message.to_owned(), ..Diagnostic::default() }
}
