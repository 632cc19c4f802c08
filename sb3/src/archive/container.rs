//! Finds the one project in whatever people bring, or says what they brought instead.

use std::path::Path;

use super::entries::{Archive, Entry};
use super::refusals::{SCRATCH_1, SCRATCH_2, not_scratch, other_kind, outdated, several};
use super::room::Room;
use super::{Assets, Kind, json, packing};
use crate::error::{Error, Held};
use crate::limits::{ARCHIVE_NESTING, JSON_BYTES};

const ZIP_MARK: &[u8] = b"PK\x03\x04";
const SCRATCH_1_MARK: &[u8] = b"ScratchV0";

pub(super) struct Unpacked {
    pub json: String,
    /// `None` if the file is bare JSON.
    pub assets: Option<Assets>,
}

/// An older project becomes an error only after the search, which may yet find a second project.
enum Found {
    Current(Unpacked),
    Older { version: &'static str, file: Vec<u8> },
}

pub(super) fn unpack(bytes: &[u8], kind: Kind, room: &mut Room) -> Result<Unpacked, Error> {
    let mut search = Search { kind, room, saw_other_kind: false };
    match search.file(bytes, 1)? {
        Found::Current(unpacked) => Ok(unpacked),
        Found::Older { version, file } => Err(outdated(version).holding(Held::Older(file))),
    }
}

struct Search<'a> {
    kind: Kind,
    room: &'a mut Room,
    saw_other_kind: bool,
}

impl Search<'_> {
    /// A file that must be a project. `depth` counts it and the zips around it.
    fn file(&mut self, bytes: &[u8], depth: usize) -> Result<Found, Error> {
        if bytes.starts_with(b"PK") {
            return self.archive(bytes, depth)?.ok_or_else(|| self.nothing_found());
        }
        if bytes.starts_with(SCRATCH_1_MARK) {
            self.room.hold(bytes.len())?;
            return Ok(Found::Older { version: SCRATCH_1, file: bytes.to_vec() });
        }
        let start = start_of(bytes);
        match start.chars().next() {
            Some('{') if bytes.len() > JSON_BYTES => {
                Err(Error::too_large("the JSON has", JSON_BYTES))
            }
            Some('{') => self.contents(json::decode(bytes), None, None),
            None => Err(Error::new("the file is empty; download or save the project again")),
            Some(_) if is_web_page(&start) => Err(not_scratch("it is a saved web page (HTML)")),
            Some(_) => Err(not_scratch("it is neither a zip archive nor a project.json")),
        }
    }

    fn nothing_found(&self) -> Error {
        if self.saw_other_kind {
            return other_kind(self.kind);
        }
        not_scratch(&format!("the zip archive has no {}", self.kind.json_name()))
    }

    /// The archive's project, if it has one. Every entry is looked into, since a second project may
    /// lie at any depth and under any name.
    fn archive(&mut self, bytes: &[u8], depth: usize) -> Result<Option<Found>, Error> {
        if depth > ARCHIVE_NESTING {
            return Err(Error::new("there are too many zips inside one another; unzip the file"));
        }
        let (mut archive, entries) = Archive::open(bytes, self.room)?;
        let other_json = self.kind.other().json_name();
        self.saw_other_kind |= entries.iter().any(|entry| entry.name == other_json);
        let mut named = entries.iter().filter(|entry| self.kind.is_promised_by(&entry.name));
        if let (Some(first), Some(second)) = (named.next(), named.next()) {
            return Err(several(&first.path, &second.path));
        }

        // The entry, and what it holds unless it is the project's JSON.
        let mut main: Option<(&Entry, Vec<u8>, Option<Found>)> = None;
        let mut others = Vec::new();
        for entry in &entries {
            let is_named = self.kind.is_promised_by(&entry.name);
            let is_json = entry.name == self.kind.json_name();
            if is_json && entry.size > JSON_BYTES {
                return Err(Error::too_large(&format!("{} unzips to", entry.name), JSON_BYTES));
            }
            let contents = match archive.inflate(entry) {
                Ok(contents) => contents,
                Err(error) if is_named || entry.name.ends_with(".zip") => return Err(error),
                // A damaged asset counts as missing, which Scratch lives with.
                Err(_) => continue,
            };
            let inner = if is_json {
                Ok(None)
            } else if is_named || contents.starts_with(SCRATCH_1_MARK) {
                self.file(&contents, depth + 1).map(Some)
            } else if contents.starts_with(ZIP_MARK) {
                self.archive(&contents, depth + 1)
            } else {
                Ok(None)
            };
            let inner = inner.map_err(|error| error.in_file(Path::new(&entry.name)))?;
            if !(is_json || inner.is_some() || self.is_renamed_json(&contents)) {
                others.push((entry, contents));
            } else if let Some((first, ..)) = &main {
                return Err(several(&first.path, &entry.path));
            } else if !is_json && archive.hides_twin_of(entry) {
                return Err(several(&entry.path, &entry.path));
            } else {
                main = Some((entry, contents, inner));
            }
        }

        let Some((main, contents, inner)) = main else { return Ok(None) };
        if inner.is_some() {
            return Ok(inner);
        }
        // Of two assets with the same name, the one beside the JSON wins.
        others.sort_by_key(|(entry, _)| entry.folder != main.folder);
        let mut assets = Assets::new();
        for (entry, contents) in others {
            assets.entry(entry.name.clone()).or_insert(contents);
        }
        let is_as_saved = main.path == self.kind.json_name() && contents.starts_with(b"{");
        self.contents(json::decode(&contents), Some(assets), is_as_saved.then_some(bytes)).map(Some)
    }

    /// `as_saved` is the zip that they come from, if Scratch reads it as it is.
    fn contents(
        &mut self,
        json: String,
        assets: Option<Assets>,
        as_saved: Option<&[u8]>,
    ) -> Result<Found, Error> {
        if self.kind == Kind::Sprite || !json::is_scratch_2(&json) {
            return Ok(Found::Current(Unpacked { json, assets }));
        }
        self.room.hold(json::weigh(&json)?)?;
        let file = match (as_saved, assets) {
            (Some(zip), _) => {
                self.room.hold(zip.len())?;
                zip.to_vec()
            }
            (None, Some(assets)) => {
                self.room.hold(assets.values().map(Vec::len).sum())?;
                let mut assets: Vec<_> = assets.into_iter().collect();
                assets.sort();
                packing::zip([json.into_bytes()], &assets)?
            }
            (None, None) => json.into_bytes(),
        };
        Ok(Found::Older { version: SCRATCH_2, file })
    }

    fn is_renamed_json(&self, contents: &[u8]) -> bool {
        self.kind == Kind::Project
            && contents.len() <= JSON_BYTES
            && start_of(contents).starts_with('{')
            && json::is_project(&json::decode(contents))
    }
}

fn start_of(bytes: &[u8]) -> String {
    json::decode(&bytes[..bytes.len().min(4096)]).trim_start().to_owned()
}

fn is_web_page(start: &str) -> bool {
    let start = start.to_ascii_lowercase();
    let signs = ["<!doctype html", "<html", "<head", "<body", "multipart/related"];
    signs.iter().any(|sign| start.contains(sign))
}
