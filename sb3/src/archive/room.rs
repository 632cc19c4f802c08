//! What one file may still cost, with all the zips inside it.

use crate::Error;
use crate::limits::{ARCHIVE_ENTRIES, UNZIPPED_BYTES};

pub(super) struct Room {
    entries: usize,
    unzipped: usize,
}

impl Room {
    pub fn new() -> Self {
        Room { entries: ARCHIVE_ENTRIES, unzipped: UNZIPPED_BYTES }
    }

    pub fn list(&mut self, entries: usize) -> Result<(), Error> {
        let refusal = || Error::past_limit("the archive has", ARCHIVE_ENTRIES, "files");
        self.entries = self.entries.checked_sub(entries).ok_or_else(refusal)?;
        Ok(())
    }

    pub fn unzip(&mut self, bytes: usize) -> Result<(), Error> {
        let refusal = || Error::too_large("the file unzips to", UNZIPPED_BYTES);
        self.unzipped = self.unzipped.checked_sub(bytes).ok_or_else(refusal)?;
        Ok(())
    }
}
