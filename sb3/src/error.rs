use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. The message names the cause and the cure.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", scratchproof_base::Error::from(self.clone()))]
pub struct Error {
    file: Option<PathBuf>,
    message: String,
    project: Option<Held>,
}

/// The Scratch project that a refused file holds.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Held {
    MalformedJson(String),
    Older(Vec<u8>),
    Several,
}

impl Error {
    /// The text of `project.json`, if the file is a Scratch 3 project whose contents do not fit the
    /// [model](crate::model). `None` for every other error, such as a file that is no project.
    pub fn malformed_json(&self) -> Option<&str> {
        if let Some(Held::MalformedJson(json)) = &self.project { Some(json) } else { None }
    }

    /// The file for scratch-vm to convert, if this is a project of Scratch 2 or 1.4. `None` for
    /// every other error.
    ///
    /// It is the `.sb2` or `.sb` byte for byte, without any zips around it. A Scratch 2 project that
    /// was unzipped comes in the form that Scratch reads: zipped again with no folders, or as JSON in
    /// UTF-8 if it is a bare `project.json`. It is within the [limits](crate::limits) for reading.
    pub fn older_project(&self) -> Option<&[u8]> {
        if let Some(Held::Older(file)) = &self.project { Some(file) } else { None }
    }

    /// Whether the file holds a Scratch project, though a malformed or an older one, or several.
    pub fn is_about_a_project(&self) -> bool {
        self.project.is_some()
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Error { file: None, message: message.into(), project: None }
    }

    pub(crate) fn holding(self, project: Held) -> Self {
        Error { project: Some(project), ..self }
    }

    /// One of our own limits was passed; `what` reads on into "more than".
    pub(crate) fn past_limit(what: &str, limit: usize, unit: &str) -> Self {
        Error::new(format!(
            "{what} more than {limit} {unit}, which is past the limit for reading; \
             make the project smaller"
        ))
    }

    pub(crate) fn too_large(what: &str, limit_in_bytes: usize) -> Self {
        Error::past_limit(what, limit_in_bytes >> 20, "MiB")
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Error { message: self.to_string(), file: Some(path.to_owned()), ..self }
    }
}

/// The plain message, because this is what a `main` or a test that returns the error prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Error> for scratchproof_base::Error {
    fn from(error: Error) -> Self {
        scratchproof_base::Error::input(error.message).in_file(error.file.as_deref())
    }
}
