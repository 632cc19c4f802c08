/// The result of running or judging a project.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a project could not be run or judged to the end.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The project misbehaved, for instance by using up its budget of work.
    Project,
    /// A file or an argument cannot be used.
    Input,
    /// The machine lacks something, or an engine broke.
    Tool,
}

impl Error {
    /// An error with a message that says what went wrong, where, and what to do.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into() }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// An error of kind [`Project`](ErrorKind::Project).
    pub fn project(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Project, message)
    }

    /// An error of kind [`Input`](ErrorKind::Input).
    pub fn input(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Input, message)
    }

    /// An error of kind [`Tool`](ErrorKind::Tool).
    pub fn tool(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Tool, message)
    }

    /// The error for a panic that was caught.
    pub fn crash() -> Self {
        Error::tool("scratchproof crashed on this project; please report it")
    }
}

/// The plain message, because this is what a test that returns the error prints.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}
