//! The protocol's ways to name a file, a place in it and a description.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{MarkupContent, MarkupKind, Position};
use url::Url;

use crate::language::check::outline::Symbol;

/// A document that is no file here, such as one never saved, gets its whole URI for a path.
pub fn path_of(uri: &Url) -> PathBuf {
    let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
    path.unwrap_or_else(|| uri.as_str().into())
}

pub fn uri_of(path: &Path) -> Option<Url> {
    // Parsing also takes out each `..`.
    Url::from_file_path(path).map_or(path.display().to_string(), String::from).parse().ok()
}

/// Turns the bytes of a text into positions, and back.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(end, _)| end + 1);
        Lines { text, starts: std::iter::once(0).chain(later).collect() }
    }

    /// A position past the end of a line is that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|letter| {
            units += letter.len_utf16();
            *letter != '\n' && units <= character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        let position = |offset: usize| {
            let line = self.starts.partition_point(|start| *start <= offset) - 1;
            let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
            Position::new(line as u32, before.encode_utf16().count() as u32)
        };
        lsp_types::Range::new(position(bytes.start), position(bytes.end))
    }
}

/// In Markdown, in which what the user wrote stays text.
pub fn documentation(symbol: &Symbol, with_signature: bool) -> MarkupContent {
    let escaped = |text: &str| -> String {
        text.chars()
            .flat_map(|it| r"\<[]!*_#`".contains(it).then_some('\\').into_iter().chain([it]))
            .collect()
    };
    let mut parts = Vec::new();
    if with_signature {
        parts.push(format!("````scratch\n{}\n````", symbol.signature.replace('\n', " ")));
    }
    parts.extend(symbol.comment.as_deref().map(escaped));
    parts.push(match symbol.meaning.split_once('`').zip(symbol.meaning.rsplit_once('`')) {
        Some(((before, _), (_, after))) => {
            let code = &symbol.meaning[before.len()..symbol.meaning.len() - after.len()];
            format!("In Scratch: {before}`{}`{after}", code.replace(['`', '\n'], " ").trim())
        }
        None => format!("In Scratch: {}", symbol.meaning),
    });
    MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") }
}
