//! The protocol's ways to name a file, a place in it and a description.

use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::language::check::outline::Symbol;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What we read of all messages about a document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameters {
    pub text_document: Document,
    #[serde(default)]
    pub position: Position,
    #[serde(default)]
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Document {
    pub uri: String,
    pub text: Option<String>,
}

#[derive(Deserialize)]
pub struct Change {
    pub text: String,
}

/// Both count from 0, and characters are UTF-16 units.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

/// A document that has never been saved gets its whole URI for a path.
pub fn path_of(uri: &str) -> PathBuf {
    let path = percent_decode_str(uri.strip_prefix("file://").unwrap_or(uri)).decode_utf8_lossy();
    PathBuf::from(if cfg!(windows) { path.trim_start_matches('/') } else { &path })
}

pub fn uri_of(path: &Path) -> String {
    let mut parts: Vec<String> = Vec::new();
    for part in path.to_string_lossy().split(std::path::is_separator) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(utf8_percent_encode(part, ESCAPED).to_string()),
        }
    }
    format!("file:///{}", parts.join("/"))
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
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|letter| {
            units += letter.len_utf16();
            *letter != '\n' && units <= character
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        let position = |offset: usize| {
            let line = self.starts.partition_point(|start| *start <= offset) - 1;
            let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
            json!({"line": line, "character": before.encode_utf16().count()})
        };
        json!({"start": position(bytes.start), "end": position(bytes.end)})
    }
}

/// In Markdown, in which what the user wrote stays text.
pub fn documentation(symbol: &Symbol, with_signature: bool) -> Value {
    let escaped = |text: &str| -> String {
        text.chars()
            .flat_map(|it| r"\<[]!*_#`".contains(it).then_some('\\').into_iter().chain([it]))
            .collect()
    };
    let mut parts = Vec::new();
    parts.extend(
        with_signature
            .then(|| format!("````scratch\n{}\n````", symbol.signature.replace('\n', " "))),
    );
    parts.extend(symbol.comment.as_deref().map(escaped));
    parts.push(match symbol.meaning.split_once('`').zip(symbol.meaning.rsplit_once('`')) {
        Some(((before, _), (_, after))) => {
            let code = &symbol.meaning[before.len()..symbol.meaning.len() - after.len()];
            format!("In Scratch: {before}`{}`{after}", code.replace(['`', '\n'], " ").trim())
        }
        None => format!("In Scratch: {}", symbol.meaning),
    });
    json!({"kind": "markdown", "value": parts.join("\n\n")})
}
