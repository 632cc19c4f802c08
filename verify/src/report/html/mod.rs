//! Static pages: an overview for the teacher, and a page for each pupil. None has a script, and
//! none loads anything.

mod card;
mod overview;
mod pieces;
mod pupil;
mod summary;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use scratchproof_base::files::{FileKind, Files};

use self::overview::Overview;
use self::pupil::PupilPage;
pub use self::summary::Summary;
use super::Language;
use crate::inspect::fingerprint;
use crate::results::{ProjectResult, Report};
use crate::testing::{OVERVIEW, is_page, is_page_by_own_name};
use crate::text::slug;
use crate::{Error, Result, Sb3};

const STYLE: &str = include_str!("style.css");

/// A folder for a report's pages, which replace no file but an earlier report's.
pub struct PageFolder {
    files: Arc<dyn Files>,
    folder: PathBuf,
    language: Language,
    /// The fingerprint of what the pupils were given.
    starter: Option<u64>,
}

impl PageFolder {
    /// To be called before any work, so that none is lost to a wrong folder.
    pub fn new(
        files: Arc<dyn Files>,
        folder: &Path,
        language: Language,
        starter: Option<&Sb3>,
    ) -> Result<Self> {
        if files.kind(folder).is_some_and(|kind| kind != FileKind::Folder) {
            let folder = folder.display();
            return Err(Error::input(format!("cannot write pages in {folder}: it is no folder")));
        }
        let starter = starter.and_then(|file| fingerprint(file.project()));
        let pages = PageFolder { files, folder: folder.to_owned(), language, starter };
        pages.spare_others(&pages.overview()).map(|()| pages)
    }

    pub fn overview(&self) -> PathBuf {
        self.folder.join(OVERVIEW)
    }

    /// Those that [`save`](Self::save) writes.
    pub fn paths(&self, report: &Report) -> Result<Vec<PathBuf>> {
        let names = report.page_names().into_iter().chain([OVERVIEW.to_owned()]);
        let paths: Vec<PathBuf> = names.map(|name| self.folder.join(name)).collect();
        paths.iter().try_for_each(|path| self.spare_others(path)).map(|()| paths)
    }

    pub fn save(&self, report: &Report) -> Result<()> {
        let (paths, names) = (self.paths(report)?, report.page_names());
        paths.par_iter().enumerate().try_for_each(|(index, path)| {
            let html = match report.projects.get(index) {
                Some(project) => self.page(&names[index], project),
                None => {
                    let mut drawn = HashSet::new();
                    let summaries = report.projects.iter().map(|it| self.summary(it, &mut drawn));
                    self.overview_of(report, &Vec::from_iter(summaries))
                }
            };
            self.files.write(path, html.as_bytes())
        })?;
        // Else a pupil who has been renamed, or has left, would keep a page with old marks.
        let all = self.files.list(&self.folder).unwrap_or_default().into_iter();
        for old in all.filter(|it| !paths.contains(it) && is_page_by_own_name(&*self.files, it)) {
            self.files.remove(&old).map_err(|error| {
                Error::tool(format!("cannot remove the old page {}: {error}", old.display()))
            })?;
        }
        Ok(())
    }

    pub fn page(&self, name: &str, project: &ProjectResult) -> String {
        PupilPage::new(name, project, self).to_string()
    }

    pub fn overview_of(&self, report: &Report, summaries: &[Summary]) -> String {
        Overview::new(OVERVIEW, report, &report.page_names(), summaries, self).to_string()
    }

    fn spare_others(&self, path: &Path) -> Result<()> {
        let is_free = self.files.kind(path).is_none() && !self.files.is_link(path);
        if is_free || is_page(&*self.files, path) {
            return Ok(());
        }
        Err(Error::input(format!(
            "cannot write {}: a file that is no page of a report is there; name another folder",
            path.display()
        )))
    }
}

impl Report {
    /// For each project. All are in lower case, so that they differ on any system.
    #[doc(hidden)]
    pub fn page_names(&self) -> Vec<String> {
        // Windows takes these for devices, whatever their ending.
        let mut taken: HashSet<String> =
            ["index", "con", "prn", "aux", "nul"].into_iter().map(str::to_owned).collect();
        taken.extend((0..10).flat_map(|port| [format!("com{port}"), format!("lpt{port}")]));
        let name = |project: &ProjectResult| {
            let file =
                || Path::new(&project.project).file_stem().unwrap_or_default().to_string_lossy();
            let base = slug(&project.student.clone().unwrap_or_else(|| file().into_owned()));
            let base = if base.is_empty() { "pupil".to_owned() } else { base };
            let (mut name, mut number) = (base.clone(), 1);
            while !taken.insert(name.clone()) {
                number += 1;
                name = format!("{base}-{number}");
            }
            name + ".html"
        };
        self.projects.iter().map(name).collect()
    }
}

fn percent(share: f64) -> f64 {
    if share.is_finite() { share } else { 0.0 }
}

/// A suite's own words may have their stop already.
fn sentence(language: &Language, message: impl Display) -> String {
    let message = message.to_string();
    let mut letters = message.trim_end_matches(['.', '。']).chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    say!(language, "sentence", text = first + letters.as_str())
}

/// Which file was marked, if there was a choice.
fn choice(language: &Language, project: &ProjectResult) -> Option<String> {
    let (file, others) = project.chosen()?;
    Some(say!(language, "page-chosen", file, others = others.join(&language.text("join-words"))))
}
