//! Reading files, within the limits.

use std::collections::HashSet;
use std::path::Path;

use scratchproof_base::files::{Files, ReadError, folder_of};

use super::Assets;
use super::room::Room;
use crate::Error;
use crate::limits::FILE_BYTES;
use crate::model::Target;

pub(super) fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, Error> {
    files.read(path, FILE_BYTES).map_err(|error| match error {
        ReadError::Folder if files.is_file(&path.join("project.json")) => {
            Error::new("this is a folder; give the project.json inside it")
        }
        ReadError::Folder => Error::new("this is a folder; give the .sb3 file itself"),
        ReadError::TooLarge { limit } => Error::too_large("the file has", limit),
        other => Error::new(other.to_string()),
    })
}

/// The targets' assets that lie in the same folder as `path`.
///
/// A project must not be able to name any other file, so only plain files that are named like
/// assets are read, and no link is followed.
pub(super) fn assets_beside(
    files: &dyn Files,
    path: &Path,
    targets: &[Target],
    room: &mut Room,
) -> Result<Assets, Error> {
    let names = targets.iter().flat_map(Target::asset_names);
    let wanted: HashSet<_> = names.map(|name| name.to_ascii_lowercase()).collect();
    let mut assets = Assets::new();
    for entry in files.list(folder_of(path)).unwrap_or_default() {
        let name = entry.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_wanted = is_asset_name(&name) && wanted.contains(&name);
        if is_wanted && files.is_file(&entry) && !files.is_link(&entry) {
            let contents = read(files, &entry).map_err(|error| error.in_file(Path::new(&name)))?;
            room.hold(contents.len())?;
            assets.insert(name, contents);
        }
    }
    Ok(assets)
}

fn is_asset_name(name: &str) -> bool {
    name.split_once('.')
        .is_some_and(|(hash, _)| hash.len() == 32 && hash.bytes().all(|b| b.is_ascii_hexdigit()))
}
