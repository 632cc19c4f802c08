//! Mistakes in a project's source, as data, and how they are shown.

use std::fmt;
use std::panic::Location;

/// Where in the user's source something was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Rust(&'static Location<'static>),
    Text(Span),
}

/// A range of bytes in one file of the text language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Source {
    #[track_caller]
    pub fn caller() -> Self {
        Source::Rust(Location::caller())
    }

    /// Its place in text. Rust has none, and gets the start of the main file.
    pub fn span(self) -> Span {
        if let Source::Text(span) = self { span } else { Span::default() }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::Rust(location) => location.fmt(f),
            Source::Text(span) => write!(f, "byte {} of the source", span.start),
        }
    }
}

impl From<Span> for Source {
    fn from(span: Span) -> Self {
        Source::Text(span)
    }
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.start), ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Every mistake that stopped a build, in source order.
#[derive(Clone, PartialEq, Eq)]
pub struct BuildError {
    mistakes: Vec<Mistake>,
}

/// One thing that is wrong with a project's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    location: Source,
    message: String,
    hint: String,
}

impl BuildError {
    /// Fails if there are any mistakes.
    pub(crate) fn check(mut mistakes: Vec<Mistake>) -> Result<(), Self> {
        // A Rust loop can make the same mistake many times.
        mistakes.sort();
        mistakes.dedup();
        if mistakes.is_empty() { Ok(()) } else { Err(BuildError { mistakes }) }
    }

    /// The mistakes; there is at least one.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

impl From<Mistake> for BuildError {
    fn from(mistake: Mistake) -> Self {
        BuildError { mistakes: vec![mistake] }
    }
}

impl Mistake {
    pub(crate) fn new(
        location: impl Into<Source>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Mistake { location: location.into(), message: message.into(), hint: hint.into() }
    }

    /// The line of Rust that made it.
    pub fn location(&self) -> &'static Location<'static> {
        match self.location {
            Source::Rust(location) => location,
            // Never seen: mistakes in text reach their users as `language::Error`.
            Source::Text(_) => Location::caller(),
        }
    }

    pub(crate) fn span(&self) -> Span {
        self.location.span()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  --> {}\n  hint: {}", self.message, self.location(), self.hint)
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mistakes.len() {
            1 => f.write_str("the project has a mistake")?,
            count => write!(f, "the project has {count} mistakes")?,
        }
        self.mistakes.iter().try_for_each(|mistake| write!(f, "\n\n{mistake}"))
    }
}

/// The same as `Display`, because this is what `main` and tests print when they return the error.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for BuildError {}

/// A hint for a name that is not among `known`.
pub(crate) fn suggest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let distance =
        |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    match known.into_iter().min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= name.chars().count().div_ceil(3) => {
            format!("did you mean {nearest:?}?")
        }
        _ => otherwise.to_owned(),
    }
}
