//! Reading from the file system, within the limits.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Assets;
use super::room::Room;
use crate::Error;
use crate::atomic_file::folder_of;
use crate::limits::FILE_BYTES;
use crate::model::{Costume, Sound, Target};

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(Error::new(if path.join("project.json").is_file() {
            "this is a folder; give the project.json inside it"
        } else {
            "this is a folder; give the .sb3 file itself"
        }));
    }
    let mut bytes = Vec::new();
    if metadata.len() <= FILE_BYTES as u64 {
        // A pipe has no length to go by.
        let mut file = File::open(path).map_err(unreadable)?.take(FILE_BYTES as u64 + 1);
        if file.read_to_end(&mut bytes).map_err(unreadable)? <= FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(Error::too_large("the file has", FILE_BYTES))
}

fn unreadable(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file; check its name and folder".to_owned(),
        _ => format!("cannot read the file: {error}"),
    })
}

/// The targets' assets that lie in the same folder as `path`.
///
/// A project must not be able to name any other file, so only plain files that are named like
/// assets are read, and no link is followed.
pub(super) fn assets_beside(
    path: &Path,
    targets: &[Target],
    room: &mut Room,
) -> Result<Assets, Error> {
    let costumes = targets.iter().flat_map(|target| &target.costumes).map(Costume::file_name);
    let sounds = targets.iter().flat_map(|target| &target.sounds).map(Sound::file_name);
    let wanted: HashSet<_> = costumes.chain(sounds).map(|name| name.to_ascii_lowercase()).collect();
    let mut assets = Assets::new();
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        let is_plain_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_plain_file && is_asset_name(&name) && wanted.contains(&name) {
            let contents = read(&entry.path()).map_err(|error| error.in_file(Path::new(&name)))?;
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
