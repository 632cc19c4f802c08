//! The places of blocks, as files and lines.

use indexmap::IndexSet;
use scratchproof_sb3::source_map::{Origin, SourceMap};

use crate::error::Source;
use crate::ir::program::Functions;

/// What a block was written for, and whether that is a statement of the source.
pub type Cause = (Source, bool);

/// What the text language knows of a program beside its IR.
#[derive(Default)]
pub struct Texts {
    /// The files that its spans point into.
    pub files: Vec<TextFile>,
    /// The statements of functions that nothing calls.
    pub unreachable: Vec<Source>,
    pub has_reporting_lists: bool,
}

/// A file of the text language.
pub struct TextFile {
    name: String,
    line_starts: Vec<u32>,
    is_library: bool,
}

impl TextFile {
    pub fn new(name: String, text: &str, is_library: bool) -> Self {
        let later = text.match_indices('\n').map(|(end, _)| end as u32 + 1);
        TextFile { name, line_starts: std::iter::once(0).chain(later).collect(), is_library }
    }

    /// The line of a byte, from 1, and the bytes before it in that line.
    pub fn locate(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        (line as u32, offset - self.line_starts[line - 1])
    }
}

pub fn source_map(causes: Vec<Vec<Cause>>, functions: &Functions, texts: &Texts) -> SourceMap {
    let mut files: IndexSet<&str> = IndexSet::new();
    let numbers: Vec<_> = texts.files.iter().map(|text| files.insert_full(&text.name).0).collect();
    let mut origin = |(source, is_statement): Cause| match source {
        Source::Rust(place) => {
            let file = files.insert_full(place.file()).0;
            Origin::new(file as u32, place.line(), place.column(), is_statement)
        }
        Source::Text(span) => {
            let (text, file) = (&texts.files[span.file as usize], numbers[span.file as usize]);
            let (line, column) = text.locate(span.start);
            Origin::new(file as u32, line, column, is_statement && !text.is_library)
        }
    };
    let targets =
        causes.into_iter().map(|own| own.into_iter().map(&mut origin).collect()).collect();
    let unreachable = texts.unreachable.iter().map(|source| origin((*source, true)));
    let unreachable = unreachable.filter(|origin| origin.is_authors).collect();
    let functions = functions.iter().map(|(statement, (label, function))| {
        (origin((*statement, false)), (label.clone(), origin((*function, false))))
    });
    let functions = functions.collect();
    SourceMap::new(files.into_iter().map(str::to_owned).collect(), targets, unreachable, functions)
        .with_reporting_lists(texts.has_reporting_lists)
}
