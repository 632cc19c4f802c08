//! One class. Each worker opens it and marks some pupils, and one puts their summaries together.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scratchproof_verify::play::open_in;
use scratchproof_verify::report::{Language, PageFolder, Summary};
use scratchproof_verify::scenario::{Report, Settings, Suite};
use scratchproof_verify::testing::{Gradebook, Reading, Work, with_hints};
use scratchproof_verify::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::Memory;

const SCREENSHOTS: &str = "/screenshots";
const PAGES: &str = "/pages";

/// As the command's arguments.
#[derive(Deserialize)]
pub struct Class {
    paths: Vec<PathBuf>,
    starter: Option<PathBuf>,
    names: Option<String>,
    name_encoding: Option<String>,
}

pub struct Marking {
    files: Arc<Memory>,
    suite: Suite,
    pages: PageFolder,
    names: Vec<String>,
    /// The programs that this worker's summaries have shown.
    drawn: HashSet<u64>,
    /// Blank until the class is finished.
    report: Report,
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    (settings.draw_scripts, settings.coverage) = (true, true);
    settings.screenshots = Some(SCREENSHOTS.into());
    settings
}

/// The page of one project, with its likely bugs.
pub fn look(
    files: &Arc<Memory>,
    project: &Path,
    scenario: Option<PathBuf>,
    language: Language,
) -> Result<String> {
    let file = open_in(&**files, project)?;
    let checked = scenario.map(|scenario| {
        Suite::find_in(files.clone(), &[&scenario, project], Work::OnePupil)?
            .run_one(0, &settings())
    });
    let result = with_hints(checked.transpose()?, &file, project);
    Ok(PageFolder::new(files.clone(), PAGES.as_ref(), language, None)?
        .page("project.html", &result))
}

impl Marking {
    pub fn open(files: Arc<Memory>, class: Class, language: Language) -> Result<Self> {
        let names = class.names.map(|it| it.parse()).transpose()?;
        let encoding = class.name_encoding.map(|it| it.parse()).transpose()?;
        let work = Work::Class(Reading { names, encoding });
        let suite = Suite::find_in(files.clone(), &class.paths, work)?;
        let starter = class.starter.map(|path| open_in(&*files, &path)).transpose()?;
        let report = suite.blank_report(&settings())?;
        let pages = PageFolder::new(files.clone(), PAGES.as_ref(), language, starter.as_ref())?;
        let (names, drawn) = (report.page_names(), HashSet::new());
        Ok(Marking { files, suite, pages, names, drawn, report })
    }

    pub fn describe(&self) -> Value {
        json!({ "pages": self.names, "warnings": self.suite.warnings() })
    }

    pub fn mark(&mut self, index: usize) -> Result<Value> {
        let result = self.suite.run_one(index, &settings())?;
        let page = self.pages.page(&self.names[index], &result);
        self.files.forget(Path::new(SCREENSHOTS));
        Ok(json!({ "summary": self.pages.summary(&result, &mut self.drawn), "page": page }))
    }

    /// Also gives a page for each project that has no summary.
    pub fn finish(&mut self, summaries: Vec<Option<Summary>>) -> Result<Value> {
        let (pages, mut lost, mut all) = (&self.pages, Vec::new(), Vec::new());
        let projects = self.report.projects.iter().zip(&self.names);
        for (summary, (project, name)) in summaries.into_iter().zip(projects) {
            all.push(summary.unwrap_or_else(|| {
                let result = project.clone().conclude(Some(Error::tool(
                    "the project took too much time or memory for a browser; mark it with the command",
                )));
                lost.push((name, pages.page(name, &result)));
                pages.summary(&result, &mut self.drawn)
                }));
        }
        self.report = self.report.clone().filled(&all);
        let overview = pages.overview_of(&self.report, &all);
        Ok(json!({ "csv": self.report.to_csv(), "overview": overview, "lost": lost }))
    }

    pub fn fill(&self, path: &Path, column: Option<&str>) -> Result<Value> {
        let (bytes, warnings) =
            Gradebook::open(&*self.files, path, column)?.filled(&self.report)?;
        crate::host::attach(&bytes);
        Ok(warnings.into())
    }
}
