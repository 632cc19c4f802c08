//! What a teacher says about a class's files where they cannot say it themselves.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::Encoding;

use crate::{Error, Result};

/// The old encoding of zips, which the `zip` crate decodes itself.
const ZIP_DEFAULT: &str = "cp437";
/// What Windows writes in the zips of other parts of the world.
const COMMON_ENCODINGS: [&str; 5] = ["gbk", "big5", "shift_jis", "euc-kr", "ibm866"];

/// How a [`Class`](super::Class) reads the names of files. By default, it refuses where it would
/// have to guess.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// Where the pupils' names are.
    pub names: Option<NamesIn>,
    /// That of names which are not UTF-8.
    pub encoding: Option<NameEncoding>,
}

/// Where the pupil's name is in a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case", parse_err_ty = Error, parse_err_fn = unknown_place)]
pub enum NamesIn {
    /// `Name/any/game.sb3`
    Folder,
    /// `7a/Name/game.sb3`
    InnerFolder,
    /// `Name.sb3`, so that every file gets a row.
    File,
    /// `Name - game.sb3`
    Start,
    /// `game - Name.sb3`
    End,
}

fn unknown_place(_: &str) -> Error {
    Error::input("write folder, inner-folder, file, start or end")
}

/// An encoding by its label on the web, such as `big5`, or `cp437`.
#[derive(Clone, Copy, Debug)]
pub struct NameEncoding(Option<&'static Encoding>);

impl FromStr for NameEncoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        match Encoding::for_label(label.as_bytes()) {
            None if !label.eq_ignore_ascii_case(ZIP_DEFAULT) => Err(Error::input(format!(
                "name an encoding, such as {ZIP_DEFAULT}, {}",
                COMMON_ENCODINGS.join(", ")
            ))),
            known => Ok(NameEncoding(known)),
        }
    }
}

impl Reading {
    /// A name as text, with its bytes if that is only a guess. `guess` is the name as CP437.
    pub(super) fn decode(&self, bytes: &[u8], guess: &str) -> Result<(String, Option<Vec<u8>>)> {
        match (str::from_utf8(bytes), self.encoding) {
            (Ok(name), _) => Ok((name.to_owned(), None)),
            (_, None) => Ok((guess.to_owned(), Some(bytes.to_vec()))),
            (_, Some(NameEncoding(None))) => Ok((guess.to_owned(), None)),
            (_, Some(NameEncoding(Some(encoding)))) => match strictly(encoding, bytes) {
                Some(name) => Ok((name.into_owned(), None)),
                None => Err(unknown_encoding(bytes, guess)),
            },
        }
    }
}

fn strictly<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// Shows the name in each likely encoding, so that a teacher can see which is right.
pub(super) fn unknown_encoding(bytes: &[u8], guess: &str) -> Error {
    let readings = COMMON_ENCODINGS.into_iter().filter_map(|label| {
        let name = strictly(Encoding::for_label(label.as_bytes())?, bytes)?;
        Some(format!("{label} for \"{name}\""))
    });
    let all: Vec<_> =
        [format!("{ZIP_DEFAULT} for \"{guess}\"")].into_iter().chain(readings).collect();
    Error::input(format!(
        "the files' names are in an old encoding, and do not say which, so pupils could be mixed \
         up; give --name-encoding with the one that reads right: {}",
        all.join(", ")
    ))
}
