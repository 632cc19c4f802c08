//! Mistakes in text, as data, and how they are shown.

use std::fmt;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use scratchproof_base::printable;

use super::files::File;
use crate::error::Mistake;

/// More than this many help nobody, and are only counted.
const MAX_SHOWN: usize = 100;
/// A longer line is not printed.
const MAX_LINE_BYTES: usize = 1_000;

/// Why source could not be built or formatted.
#[derive(Clone)]
#[non_exhaustive]
pub enum Error {
    /// The work could not start, as when the file is not there.
    Unreadable(String),
    /// The source has mistakes.
    Mistakes(Diagnostics),
}

/// The mistakes in a project's source, in order.
#[derive(Clone, Debug)]
pub struct Diagnostics {
    first: Vec<Diagnostic>,
    count: usize,
}

/// One mistake, with its place, its cause and its cure.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) path: PathBuf,
    pub(crate) message: String,
    /// The message, the line with a mark under the place, and the hint.
    report: Group<'static>,
}

impl Error {
    pub(crate) fn of(mut mistakes: Vec<Mistake>, files: &[File]) -> Self {
        // Each copy of a function has the same mistakes.
        mistakes.sort();
        mistakes.dedup();
        let count = mistakes.len();
        let first = mistakes.iter().take(MAX_SHOWN).map(|it| Diagnostic::new(it, files));
        Error::Mistakes(Diagnostics { first: first.collect(), count })
    }
}

impl Diagnostics {
    /// The first hundred.
    pub fn first(&self) -> &[Diagnostic] {
        &self.first
    }
}

impl Diagnostic {
    fn new(mistake: &Mistake, files: &[File]) -> Self {
        let File { path, text } = &files[mistake.span().file as usize];
        let place = mistake.span().range();
        let (above, below) = text.split_at(place.start);
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = below.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(place.len().min(rest.len()));
        let shown = |words: &str| printable(words).into_owned();
        let (name, line) = (shown(&path.to_string_lossy()), above.matches('\n').count() + 1);
        let title = Level::ERROR.primary_title(shown(mistake.message()));
        let report = if before.len() + rest.len() <= MAX_LINE_BYTES {
            let parts = [before, marked, after].map(|part| shown(&part.replace('\t', " ")));
            let mark =
                AnnotationKind::Primary.span(parts[0].len()..parts[0].len() + parts[1].len());
            title.element(
                Snippet::source(parts.concat()).line_start(line).path(name).annotation(mark),
            )
        } else {
            title.element(Origin::path(name).line(line).char_column(before.chars().count() + 1))
        };
        let report = report.element(Level::HELP.with_name("hint").message(shown(mistake.hint())));
        Diagnostic { path: path.clone(), message: mistake.message().to_owned(), report }
    }

    /// The report, with or without a terminal's colours.
    pub fn render(&self, in_colour: bool) -> String {
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(std::slice::from_ref(&self.report))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Unreadable(cause) => f.write_str(&printable(cause)),
            Error::Mistakes(mistakes) => {
                mistakes.first.iter().try_for_each(|one| write!(f, "{}\n\n", one.render(false)))?;
                write!(f, "the source has {mistakes}")
            }
        }
    }
}

/// How many there are, in words.
impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => f.write_str("a mistake"),
            count if count > MAX_SHOWN => {
                write!(f, "{count} mistakes; these are the first {MAX_SHOWN}")
            }
            count => write!(f, "{count} mistakes"),
        }
    }
}

/// The same as `Display`, because this is what `main` and tests print when they return the error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
