//! The flags for what pupils and teachers read.

use std::path::{Path, PathBuf};

use scratchproof::verify::report::Language;
use scratchproof::verify::scenario::Report;
use scratchproof::verify::testing::Gradebook;
use scratchproof_base::files::Disk;

use super::{Result, console};

#[derive(clap::Args)]
pub struct LanguageFlag {
    /// The language of pages, hints and drafts: en, or de, es or zh-CN as a model translated them, or a folder of your own .ftl files
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: PathBuf,
}

impl LanguageFlag {
    pub fn open(&self) -> Result<Language> {
        Language::open(&Disk, &self.language)
    }
}

#[derive(clap::Args)]
pub struct GradebookFlags {
    /// Moodle's grading worksheet or Canvas's export, which --csv then saves with the marks filled in
    #[arg(long, value_name = "FILE", requires_all = ["class", "csv"])]
    pub gradebook: Option<PathBuf>,
    /// Which assignment in Canvas's export gets the marks [default: the only one with none]
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
}

impl GradebookFlags {
    pub fn open(&self) -> Result<Option<Gradebook>> {
        let path = self.gradebook.as_deref();
        path.map(|path| Gradebook::open(&Disk, path, self.column.as_deref())).transpose()
    }
}

pub fn fill(gradebook: Gradebook, report: &Report, path: &Path) -> Result<()> {
    let column = gradebook.column().to_owned();
    let (bytes, warnings) = gradebook.filled(report)?;
    warnings.iter().for_each(console::warning);
    console::save(path, bytes)?;
    let count = report.projects.len() - warnings.len();
    console::note(format!("{} has the marks of {count} under {column:?}", path.display()));
    Ok(())
}
