//! Finds the JSON and the assets in whatever people bring, or says what they brought instead.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::refusals::{damaged, not_scratch, other_kind, outdated};
use super::{Assets, Kind, json};
use crate::Error;
use crate::limits::{ARCHIVE_ENTRIES, ARCHIVE_NESTING, FILE_BYTES, JSON_BYTES, UNZIPPED_BYTES};

pub(super) struct Unpacked {
    pub json: String,
    /// `None` if the file is bare JSON.
    pub assets: Option<Assets>,
}

pub(super) fn unpack(bytes: &[u8], kind: Kind) -> Result<Unpacked, Error> {
    if bytes.len() > FILE_BYTES {
        return Err(Error::too_large("the file has", FILE_BYTES));
    }
    unpack_nested(bytes, kind, 1, UNZIPPED_BYTES)
}

/// `room` is how many more bytes may be unzipped.
fn unpack_nested(bytes: &[u8], kind: Kind, depth: usize, room: usize) -> Result<Unpacked, Error> {
    if bytes.starts_with(b"PK") {
        if depth > ARCHIVE_NESTING {
            return Err(Error::new("there are too many zips inside one another; unzip the file"));
        }
        return Archive::open(bytes, room)?.unpack(kind, depth);
    }
    if bytes.starts_with(b"ScratchV0") {
        return Err(outdated("Scratch 1.4 (.sb)"));
    }
    let start = json::decode(&bytes[..bytes.len().min(4096)]);
    match start.trim_start().chars().next() {
        Some('{') if bytes.len() > JSON_BYTES => Err(Error::too_large("the JSON has", JSON_BYTES)),
        Some('{') => Ok(Unpacked { json: json::decode(bytes), assets: None }),
        None => Err(Error::new("the file is empty; download or save the project again")),
        Some(_) if is_web_page(&start) => Err(not_scratch("it is a saved web page (HTML)")),
        Some(_) => Err(not_scratch("it is neither a zip archive nor a project.json")),
    }
}

fn is_web_page(start: &str) -> bool {
    let start = start.to_ascii_lowercase();
    let signs = ["<!doctype html", "<html", "<head", "<body", "multipart/related"];
    signs.iter().any(|sign| start.contains(sign))
}

struct Entry {
    index: usize,
    folder: String,
    /// In lower case.
    name: String,
}

impl Entry {
    /// `None` for a folder, and for the shadow files that macOS adds.
    fn new(index: usize, raw_path: &[u8]) -> Option<Entry> {
        let path = String::from_utf8_lossy(raw_path).replace('\\', "/");
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path.as_str()));
        let is_litter = name.starts_with("._") || folder.split('/').any(|part| part == "__MACOSX");
        (!name.is_empty() && !is_litter).then(|| Entry {
            index,
            folder: folder.to_owned(),
            name: name.to_ascii_lowercase(),
        })
    }

    fn depth(&self) -> usize {
        self.folder.split('/').filter(|part| !part.is_empty()).count()
    }
}

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    room: usize,
}

impl<'a> Archive<'a> {
    fn open(bytes: &'a [u8], room: usize) -> Result<Self, Error> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
        if zip.len() > ARCHIVE_ENTRIES {
            return Err(Error::past_limit("the archive has", ARCHIVE_ENTRIES, "files"));
        }
        if zip.decompressed_size().is_some_and(|size| size > room as u128) {
            return Err(Error::too_large("the file unzips to", UNZIPPED_BYTES));
        }
        Ok(Archive { zip, room })
    }

    fn unpack(mut self, kind: Kind, depth: usize) -> Result<Unpacked, Error> {
        let paths = self.zip.file_names_raw().enumerate();
        let entries: Vec<_> = paths.filter_map(|(index, path)| Entry::new(index, path)).collect();

        if let Some(main) = outermost(&entries, |name| name == kind.json_name())? {
            let json = json::decode(&self.inflate(main, JSON_BYTES)?);
            return Ok(Unpacked { json, assets: Some(self.assets(&entries, main)?) });
        }
        for extension in [".sb3", ".sprite3", ".sb2", ".sb", ".zip"] {
            if let Some(inner) = outermost(&entries, |name| name.ends_with(extension))? {
                let bytes = self.inflate(inner, FILE_BYTES)?;
                return unpack_nested(&bytes, kind, depth + 1, self.room)
                    .map_err(|error| error.in_file(Path::new(&inner.name)));
            }
        }
        let json_names = [Kind::Project.json_name(), Kind::Sprite.json_name()];
        if entries.iter().any(|entry| json_names.contains(&entry.name.as_str())) {
            return Err(other_kind(kind));
        }
        Err(not_scratch(&format!("the zip archive has no {}", kind.json_name())))
    }

    /// Every other file. Of two with the same name, the one beside the JSON wins.
    fn assets(&mut self, entries: &[Entry], main: &Entry) -> Result<Assets, Error> {
        let others = entries.iter().filter(|entry| entry.index != main.index);
        let (beside, elsewhere): (Vec<&Entry>, Vec<&Entry>) =
            others.partition(|entry| entry.folder == main.folder);
        let mut assets = Assets::new();
        for entry in beside.into_iter().chain(elsewhere) {
            if assets.contains_key(&entry.name) {
                continue;
            }
            let contents = match self.inflate(entry, UNZIPPED_BYTES) {
                Ok(contents) => contents,
                Err(error) if self.room == 0 => return Err(error),
                // A damaged asset counts as missing, which Scratch lives with.
                Err(_) => continue,
            };
            assets.insert(entry.name.clone(), contents);
        }
        Ok(assets)
    }

    fn inflate(&mut self, entry: &Entry, limit: usize) -> Result<Vec<u8>, Error> {
        let too_large = || Error::too_large(&format!("{} unzips to", entry.name), limit);
        let file = self.zip.by_index(entry.index).map_err(|error| {
            Error::new(format!(
                "cannot unzip {} ({error}); save the project again, or zip it with no password \
                 and the usual compression",
                entry.name
            ))
        })?;
        // The size that an entry declares may be a lie, so the bytes are counted as well.
        let (declared, allowed) = (file.size(), limit.min(self.room) as u64);
        let mut contents = Vec::new();
        let size = if declared > allowed {
            Ok(declared)
        } else {
            file.take(allowed + 1).read_to_end(&mut contents).map(|size| size as u64)
        };
        match size {
            Ok(size) if size <= allowed => {
                self.room -= contents.len();
                Ok(contents)
            }
            Ok(_) if limit < self.room => Err(too_large()),
            Ok(_) => {
                self.room = 0;
                Err(Error::too_large("the file unzips to", UNZIPPED_BYTES))
            }
            Err(_) => {
                self.room = self.room.saturating_sub(contents.len());
                Err(damaged())
            }
        }
    }
}

/// The entry with a wanted name that is in the fewest folders, unless there are several.
fn outermost(entries: &[Entry], wanted: impl Fn(&str) -> bool) -> Result<Option<&Entry>, Error> {
    let mut found: Vec<_> = entries.iter().filter(|entry| wanted(&entry.name)).collect();
    found.sort_by_cached_key(|entry| entry.depth());
    match found[..] {
        [first, second, ..] if first.depth() == second.depth() => {
            Err(Error::new("the zip archive holds several projects; unzip it and give one of them"))
        }
        _ => Ok(found.first().copied()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::tests::zipped;

    #[test]
    fn unzipping_stops_when_the_room_is_used_up() {
        let zip = zipped(&[("project.json", b"{}"), ("a.wav", &[0; 1000])]);
        assert!(unpack_nested(&zip, Kind::Project, 1, 1002).is_ok());
        assert!(unpack_nested(&zip, Kind::Project, 1, 1001).is_err());

        // As if the declared sizes had been small enough to pass.
        let archive = Archive { room: 500, ..Archive::open(&zip, 1002).unwrap() };
        let error = archive.unpack(Kind::Project, 1).err().unwrap();
        assert!(error.to_string().contains("unzips to more than"), "{error}");
    }
}
