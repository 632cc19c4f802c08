//! The core, for one Web Worker of the page: requests in, results and files out.
//!
//! No rule of marking is here, or in the page.

mod checks;
mod files;
mod host;
mod marking;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use scratchproof_base::files::Files;
use scratchproof_verify::play::open_in;
use scratchproof_verify::report::{Language, Summary};
use scratchproof_verify::testing::draft;
use scratchproof_verify::{Error, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::checks::Outline;
use self::files::{Dropped, Memory};
use self::marking::{Class, Marking};

#[derive(Deserialize)]
struct Request {
    language: PathBuf,
    /// Those that the worker has not been told of before.
    files: Vec<Dropped>,
    #[serde(flatten)]
    task: Task,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "snake_case")]
enum Task {
    /// Messages by id, each with its arguments.
    Say {
        messages: Vec<(String, Map<String, Value>)>,
    },
    Draft {
        model: PathBuf,
        starter: Option<PathBuf>,
    },
    Read {
        scenario: PathBuf,
    },
    Edit {
        text: String,
        checks: Vec<Outline>,
    },
    /// One project's page.
    Look {
        project: PathBuf,
        scenario: Option<PathBuf>,
    },
    Open(Class),
    Mark {
        index: usize,
    },
    /// With nothing for a project whose worker died.
    Finish {
        summaries: Vec<Option<Summary>>,
    },
    Gradebook {
        path: PathBuf,
        column: Option<String>,
    },
    Zip {
        paths: Vec<PathBuf>,
    },
}

#[derive(Default)]
struct Core {
    files: Arc<Memory>,
    marking: Option<Marking>,
}

impl Core {
    fn answer(&mut self, request: &[u8]) -> Result<Value> {
        let Request { language, files: dropped, task } =
            serde_json::from_slice(request).map_err(|error| Error::tool(error.to_string()))?;
        self.files.add(dropped);
        let (files, language) = (self.files.clone(), Language::open(&*self.files, &language)?);
        let open = |path: &Path| open_in(&*files, path);
        Ok(match task {
            Task::Say { messages } => {
                messages.iter().map(|(id, arguments)| language.worded(id, arguments)).collect()
            }
            Task::Draft { model, starter } => {
                let (model, starter) = (open(&model)?, starter.as_deref().map(open).transpose()?);
                let drafted =
                    draft(files.clone(), &model, starter.as_ref(), host::report_progress)?;
                checks::outline(drafted.to_toml(&language))?
            }
            Task::Read { scenario } => checks::read(files.clone(), &scenario)?,
            Task::Edit { text, checks } => checks::edit(&text, &checks)?.into(),
            Task::Look { project, scenario } => {
                marking::look(&files, &project, scenario, language)?.into()
            }
            Task::Open(class) => {
                self.marking.insert(Marking::open(files.clone(), class, language)?).describe()
            }
            Task::Mark { index } => self.marking()?.mark(index)?,
            Task::Finish { summaries } => self.marking()?.finish(summaries)?,
            Task::Gradebook { path, column } => self.marking()?.fill(&path, column.as_deref())?,
            Task::Zip { paths } => {
                let bytes = zip(&*files, &paths).map_err(|error| Error::tool(error.to_string()))?;
                host::attach(&bytes);
                json!({})
            }
        })
    }

    fn marking(&mut self) -> Result<&mut Marking> {
        self.marking.as_mut().ok_or_else(Error::crash)
    }
}

fn zip(files: &dyn Files, paths: &[PathBuf]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        zip.start_file_from_path(path, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&files.read_start(path, usize::MAX)?)?;
    }
    Ok(zip.finish()?.into_inner())
}
