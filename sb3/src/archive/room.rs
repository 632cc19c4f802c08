//! What one file may still cost, with all the zips inside it.

use crate::Error;
use crate::limits::{ARCHIVE_ENTRIES, FILE_BYTES, UNZIPPED_BYTES};

/// Memory for the file, all that it unzips to and the parsed JSON together.
const MEMORY_BYTES: usize = 1024 * 1024 * 1024;

pub(super) struct Room {
    entries: usize,
    unzipped: usize,
    memory: usize,
}

impl Room {
    /// What is left once the file itself is in memory.
    pub fn beside(file: &[u8]) -> Result<Self, Error> {
        if file.len() > FILE_BYTES {
            return Err(Error::too_large("the file has", FILE_BYTES));
        }
        let memory = MEMORY_BYTES - file.len();
        Ok(Room { entries: ARCHIVE_ENTRIES, unzipped: UNZIPPED_BYTES, memory })
    }

    pub fn list(&mut self, entries: usize) -> Result<(), Error> {
        let refusal = || Error::past_limit("the archive has", ARCHIVE_ENTRIES, "files");
        self.entries = self.entries.checked_sub(entries).ok_or_else(refusal)?;
        Ok(())
    }

    pub fn unzip(&mut self, bytes: usize) -> Result<(), Error> {
        let refusal = || Error::too_large("the file unzips to", UNZIPPED_BYTES);
        self.unzipped = self.unzipped.checked_sub(bytes).ok_or_else(refusal)?;
        self.hold(bytes)
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        let refusal = || Error::too_large("in memory, the project would take", MEMORY_BYTES);
        self.memory = self.memory.checked_sub(bytes).ok_or_else(refusal)?;
        Ok(())
    }
}
