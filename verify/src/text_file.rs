//! Text files that people write by hand, on any system.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::report::nearest;
use crate::{Error, Result};

/// Far more than anyone writes by hand, and little enough to parse at once.
const LIMIT_IN_MIB: usize = 16;

/// A file's text with `\n` for line ends, whether it was saved as UTF-8, UTF-16 or Windows-1252.
pub(crate) fn read(path: &Path) -> Result<String> {
    let problem = |what: &str| Error::input(format!("{}: {what}", path.display()));
    if path.is_dir() {
        return Err(problem("this is a folder; give a file"));
    }
    let limit = LIMIT_IN_MIB << 20;
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(size) if size <= limit => decode(&bytes).ok_or_else(|| {
            problem("this is not a text file; save it as plain text, in UTF-8 if there is a choice")
        }),
        Ok(_) => Err(problem(&format!("the file has more than {LIMIT_IN_MIB} MiB; split it"))),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(problem("there is no such file; check its name and folder"))
        }
        Err(error) => Err(problem(&format!("cannot read the file: {error}"))),
    }
}

fn decode(bytes: &[u8]) -> Option<String> {
    // A byte-order mark overrules this. No detector would do: they know no UTF-16, and take a few
    // accented letters for another alphabet.
    let unmarked = match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = unmarked.decode(bytes);
    let text = text.trim_start_matches('\u{feff}');
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads TOML. An error starts with `origin` and the line, and suggests the nearest known name.
pub(crate) fn parse_toml<T: DeserializeOwned>(text: &str, origin: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let message = explain(error.message().trim());
        let Some(span) = error.span() else { return Error::input(format!("{origin}: {message}")) };
        let line = line_of(text, span.start);
        let is_syntax = toml::from_str::<IgnoredAny>(text).is_err();
        let hint = text.lines().nth(line - 1).filter(|_| is_syntax).map_or("", pasting_hint);
        Error::input(format!("{origin}, line {line}: {message}{hint}"))
    })
}

/// What word processors and web pages put into a line, unseen by whoever pasted it.
fn pasting_hint(line: &str) -> &'static str {
    if line.starts_with("```") {
        "; remove this line, which is not part of the example"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "; the line has curly quotes, so type straight ones (\")"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{3000}']) {
        "; the line has a special space, so type its spaces again"
    } else {
        ""
    }
}

/// Puts serde's words for a wrong name into the words of someone who writes TOML.
fn explain(message: &str) -> String {
    if let Some(key) = message.strip_prefix("missing field ") {
        return format!("the key {key} is missing");
    }
    for (prefix, noun) in [("unknown field `", "key"), ("unknown variant `", "name")] {
        let parts = message.strip_prefix(prefix).and_then(|rest| rest.rsplit_once("`, expected "));
        if let Some((word, known)) = parts {
            return match nearest(word, known.split('`').skip(1).step_by(2)) {
                Some(name) => format!("unknown {noun} `{word}`; did you mean `{name}`?"),
                None => format!("unknown {noun} `{word}`; expected {known}"),
            };
        }
    }
    let plain_words = [
        ("f64", "a number"),
        ("i64", "a whole number"),
        ("u32", "a whole number from 0 up"),
        ("u64", "a whole number from 0 up"),
        ("usize", "a whole number from 0 up"),
        ("a string", "text in quotes"),
        ("a boolean", "true or false"),
        ("a sequence", "a list in [ ]"),
    ];
    let plain = plain_words.into_iter().find_map(|(rust, words)| {
        let start = message.strip_suffix(rust).filter(|start| start.ends_with(", expected "))?;
        Some(format!("{start}{words}"))
    });
    plain.unwrap_or_else(|| message.to_owned())
}

/// The line, from 1, that a byte of the text is on.
pub(crate) fn line_of(text: &str, byte_offset: usize) -> usize {
    1 + text.bytes().take(byte_offset).filter(|&byte| byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "a = \"€éŸ\"\r\nb";
        let marked = format!("\u{feff}{saved}");
        let files: [Vec<u8>; 7] = [
            saved.into(),
            marked.as_str().into(),
            saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"a = \"\x80\xe9\x9f\"\r\nb".to_vec(),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).as_deref(), Some("a = \"€éŸ\"\nb"), "{bytes:?}");
        }
        assert_eq!(decode(b"PK\x03\x04\0\0"), None);
    }

    #[test]
    fn a_wrong_key_gets_its_line_and_the_nearest_name() {
        #[derive(Debug, PartialEq, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Settings {
            seed: u32,
            frames: u32,
        }
        let parse = |text: &str| parse_toml::<Settings>(text, "a.toml").map_err(|e| e.to_string());
        assert_eq!(parse("seed = 1\nframes = 2"), Ok(Settings { seed: 1, frames: 2 }));
        assert_eq!(
            parse("seed = 1\n\nfarmes = 2").unwrap_err(),
            "a.toml, line 3: unknown key `farmes`; did you mean `frames`?"
        );
        assert!(parse("seed = 1").unwrap_err().ends_with("the key `frames` is missing"));
        assert!(parse("seed = '1'").unwrap_err().ends_with("expected a whole number from 0 up"));
        assert!(parse("seed = “1”").unwrap_err().contains("curly quotes"));
        assert!(parse("seed\u{a0}= 1").unwrap_err().contains("special space"));
    }
}
