//! The files of one zip archive.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::refusals::damaged;
use super::room::Room;
use crate::Error;

pub(super) struct Entry {
    index: usize,
    /// As the archive declares it, and as is paid for. An entry that holds more is damaged.
    pub size: usize,
    pub path: String,
    pub folder: String,
    /// In lower case.
    pub name: String,
}

impl Entry {
    /// `None` for a folder, and for the shadow files that macOS adds.
    fn new(index: usize, raw_path: &[u8], size: u64) -> Option<Entry> {
        let path = String::from_utf8_lossy(raw_path).replace('\\', "/");
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path.as_str()));
        let is_litter = name.starts_with("._") || folder.split('/').any(|part| part == "__MACOSX");
        let (folder, name) = (folder.to_owned(), name.to_ascii_lowercase());
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        (!name.is_empty() && !is_litter).then_some(Entry { index, size, path, folder, name })
    }
}

pub(super) struct Archive<'a> {
    bytes: &'a [u8],
    zip: ZipArchive<Cursor<&'a [u8]>>,
}

impl<'a> Archive<'a> {
    /// Takes the room for all entries, before any is unzipped.
    pub fn open(bytes: &'a [u8], room: &mut Room) -> Result<(Self, Vec<Entry>), Error> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
        room.list(zip.len())?;
        let mut entries = Vec::new();
        for (index, path) in zip.file_names_raw().enumerate() {
            let size = zip.by_index_data(index).map_err(|_| damaged())?.size();
            entries.extend(Entry::new(index, path, size));
        }
        entries.iter().try_for_each(|entry| room.unzip(entry.size))?;
        Ok((Archive { bytes, zip }, entries))
    }

    pub fn inflate(&mut self, entry: &Entry) -> Result<Vec<u8>, Error> {
        let file = self.zip.by_index(entry.index).map_err(|error| {
            Error::new(format!(
                "cannot unzip {} ({error}); save the project again, or zip it with no password \
                 and the usual compression",
                entry.name
            ))
        })?;
        let mut contents = Vec::with_capacity(entry.size);
        match file.take(entry.size as u64 + 1).read_to_end(&mut contents) {
            Ok(size) if size <= entry.size => Ok(contents),
            _ => Err(damaged()),
        }
    }

    /// Whether another entry has the very same path. `zip` shows only the last of those, so this
    /// looks at the directory's records: 46 bytes, with the path's length at 28, and the path.
    pub fn hides_twin_of(&self, entry: &Entry) -> bool {
        let path = self.zip.file_names_raw().nth(entry.index).unwrap_or_default();
        let directory = self.bytes.get(self.zip.central_directory_start() as usize..);
        let mut records = directory.unwrap_or_default().windows(46 + path.len()).filter(|record| {
            record.starts_with(b"PK\x01\x02")
                && usize::from(u16::from_le_bytes([record[28], record[29]])) == path.len()
                && record.ends_with(path)
        });
        self.zip.has_duplicate_names() && records.nth(1).is_some()
    }
}
