//! Lists the files of a folder or a zip.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use scratchproof_base::files::{FileKind, Files};
use scratchproof_sb3::limits::{ARCHIVE_ENTRIES, FILE_BYTES};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::testing::Reading;
use crate::testing::own_files::is_ours;
use crate::testing::plan::{is_clutter, is_project, is_zip, lower_name};
use crate::{Error, Result};

/// What a class's zip may take on the disk.
const UNZIPPED_BYTES: u64 = 4 << 30;

/// A file, or a folder with none.
pub(super) struct HandedIn {
    /// Its path inside the class. A folder's ends with an empty part.
    pub parts: Vec<String>,
    /// Its path for people, which may lead through a zip.
    pub shown: PathBuf,
    pub place: PathBuf,
    /// Grows with the time at which it was saved.
    pub saved: u64,
    /// Why it cannot be read.
    pub trouble: Option<String>,
    /// The bytes of its path, if their encoding is a guess.
    pub undecoded: Option<Vec<u8>>,
}

impl HandedIn {
    pub fn at(files: &dyn Files, path: &Path, parts: Vec<String>) -> Self {
        let modified = files.metadata(path).ok().and_then(|metadata| metadata.modified);
        let age = modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let saved = age.unwrap_or_default().as_secs();
        let (shown, place) = (path.to_owned(), path.to_owned());
        HandedIn { parts, shown, place, saved, trouble: None, undecoded: None }
    }

    /// Empty for a folder.
    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }
}

/// A zip is unpacked into `spare`, which need not exist. A project stands for itself.
pub(super) fn list(
    files: &dyn Files,
    source: &Path,
    spare: &Path,
    reading: Reading,
) -> Result<Vec<HandedIn>> {
    let unreadable =
        |error: io::Error| Error::input(format!("cannot read {}: {error}", source.display()));
    let kind = files.metadata(source).map_err(unreadable)?.kind;
    if kind == FileKind::Folder {
        let found = walk(files, source).map_err(unreadable)?.into_iter();
        return found.map(|file| with_decoded_path(file, source, reading)).collect();
    }
    let is_class =
        kind == FileKind::File && is_zip(files, source) && !is_project(&lower_name(source));
    let unzipped = if is_class { unzip(files, source, spare, reading)? } else { None };
    let (file, folder) =
        (HandedIn::at(files, source, vec![name_of(source)]), source.with_file_name(""));
    unzipped.map_or_else(|| Ok(vec![with_decoded_path(file, &folder, reading)?]), Ok)
}

/// Unzipping can leave names on the disk in their old encoding.
fn with_decoded_path(mut file: HandedIn, root: &Path, reading: Reading) -> Result<HandedIn> {
    let inside = file.place.strip_prefix(root).unwrap_or(&file.place);
    for (part, name) in file.parts.iter_mut().zip(inside).filter(|(_, it)| it.to_str().is_none()) {
        let bytes = name.as_encoded_bytes();
        let (text, undecoded) = reading.decode(bytes, &bytes.escape_ascii().to_string())?;
        *part = if undecoded.is_some() { name.to_string_lossy().into_owned() } else { text };
        file.undecoded = undecoded;
    }
    Ok(file)
}

/// A project counts even if its name hides it, unless it is what macOS keeps beside one.
fn is_no_work(lower_name: &str) -> bool {
    is_clutter(lower_name) && (lower_name.starts_with("._") || !is_project(lower_name))
}

/// macOS spells an accent as a character of its own.
fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().nfc().collect()
}

fn walk(files: &dyn Files, root: &Path) -> io::Result<Vec<HandedIn>> {
    let mut found = Vec::new();
    let mut pending = vec![(root.to_owned(), Vec::<String>::new())];
    while let Some((folder, parts)) = pending.pop() {
        let inside = |name: String| [parts.clone(), vec![name]].concat();
        let (mut entries, trouble) = match files.list(&folder) {
            Ok(entries) => (entries, None),
            Err(error) if parts.is_empty() => return Err(error),
            Err(error) => (Vec::new(), Some(format!("cannot read the folder: {error}"))),
        };
        entries.retain(|entry| !is_no_work(&lower_name(entry)) && !is_ours(files, entry));
        if entries.is_empty() && !parts.is_empty() {
            found.push(HandedIn { trouble, ..HandedIn::at(files, &folder, inside(String::new())) });
        }
        for entry in entries {
            let parts = inside(name_of(&entry));
            if files.is_file(&entry) && !files.is_link(&entry) {
                found.push(HandedIn::at(files, &entry, parts));
            } else if files.is_folder(&entry) && !files.is_link(&entry) {
                pending.push((entry, parts));
            } else {
                // A link can lead to another's work or form a loop, and a pipe may never end.
                let trouble =
                    Some("this is a link or no plain file; hand in the file itself".to_owned());
                found.push(HandedIn { trouble, ..HandedIn::at(files, &entry, parts) });
            }
        }
    }
    found.sort_by(|one, other| one.parts.cmp(&other.parts));
    Ok(found)
}

/// `None` if the zip is itself a project.
fn unzip(
    files: &dyn Files,
    source: &Path,
    spare: &Path,
    reading: Reading,
) -> Result<Option<Vec<HandedIn>>> {
    let refusal = |cause: &dyn Display| {
        Error::input(format!(
            "cannot unzip {}: {cause}; download it again, or unzip it and give the folder",
            source.display()
        ))
    };
    let file = files.open(source).map_err(|error| refusal(&error))?;
    let mut zip = ZipArchive::new(file).map_err(|error| refusal(&error))?;
    // Where the end is missing, that of a project inside is taken for it.
    if zip.offset() > 0 {
        return Err(refusal(&"it is cut off"));
    }
    if zip.file_names_raw().any(|name| name == b"project.json") {
        return Ok(None);
    }
    if zip.len() > ARCHIVE_ENTRIES {
        return Err(refusal(&format!("it has more than {ARCHIVE_ENTRIES} files")));
    }
    if zip.has_duplicate_names() {
        return Err(refusal(&"two of its files have the same name"));
    }
    let (mut listed, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(|error| refusal(&error))?;
        let guess = entry.name().map_err(|error| refusal(&error))?;
        let (path, undecoded) = reading.decode(entry.name_raw(), &guess)?;
        let path: String = path.nfc().collect();
        let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        let mut parts: Vec<String> = parts.map(str::to_owned).collect();
        if parts.is_empty() || parts.iter().any(|part| is_no_work(&part.to_lowercase())) {
            continue;
        }
        let shown = source.join(parts.join("/"));
        parts.extend(path.ends_with(['/', '\\']).then(String::new));
        let time = entry.last_modified();
        let saved =
            time.map_or(0, |it| (u64::from(it.datepart()) << 16) | u64::from(it.timepart()));
        let trouble = (entry.size() > FILE_BYTES as u64)
            .then(|| format!("the file has more than {} MiB", FILE_BYTES >> 20));
        total += if trouble.is_none() { entry.size() } else { 0 };
        let place = spare.join(index.to_string());
        let file = HandedIn { parts, shown, place, saved, trouble, undecoded };
        listed.push((index, entry.size(), file));
    }
    if total > UNZIPPED_BYTES {
        return Err(refusal(&format!("it holds more than {} GiB", UNZIPPED_BYTES >> 30)));
    }

    let mut found = Vec::new();
    for (index, size, mut file) in listed {
        if file.trouble.is_none() && !file.name().is_empty() {
            let mut bytes = Vec::new();
            let read = zip.by_index(index).map_err(io::Error::other);
            match read.and_then(|entry| entry.take(size + 1).read_to_end(&mut bytes)) {
                Ok(length) if length as u64 <= size => {
                    file.place = save(files, &bytes, &file, spare)?;
                }
                Ok(_) => file.trouble = Some("the file is damaged in the zip".to_owned()),
                Err(error) => file.trouble = Some(format!("cannot unzip the file: {error}")),
            }
        }
        found.push(file);
    }
    found.sort_by(|one, other| one.parts.cmp(&other.parts));
    Ok(Some(found))
}

/// A file keeps its place if this system allows its name, as a `project.json` needs its neighbours.
/// Else it goes by its number.
fn save(files: &dyn Files, bytes: &[u8], file: &HandedIn, spare: &Path) -> Result<PathBuf> {
    // On Windows, a part with a colon would start a new path.
    let parts = file.parts.iter().map(|part| part.replace(':', "_"));
    let own = parts.fold(spare.join("files"), |path, part| path.join(part));
    if files.kind(&own).is_none() && files.write(&own, bytes).is_ok() {
        return Ok(own);
    }
    let written = files.write(&file.place, bytes).map(|()| file.place.clone());
    written.map_err(|error| Error::tool(format!("cannot unzip to a temporary folder: {error}")))
}
