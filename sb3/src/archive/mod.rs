//! Project and sprite files: from bytes to the model, and back.

mod container;
mod entries;
mod json;
mod loading;
mod nesting;
mod packing;
mod refusals;
mod room;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use scratchproof_base::files::{Disk, Files};

use self::room::Room;
use crate::Error;
use crate::model::{Project, Target};
use crate::source_map::{Origin, SourceMap};

/// Costumes and sounds by their file names in lower case.
type Assets = HashMap<String, Vec<u8>>;

/// Which of Scratch's two kinds of file is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Project,
    Sprite,
}

impl Kind {
    fn json_name(self) -> &'static str {
        match self {
            Kind::Project => "project.json",
            Kind::Sprite => "sprite.json",
        }
    }

    fn other(self) -> Kind {
        if self == Kind::Project { Kind::Sprite } else { Kind::Project }
    }

    /// Whether a file of this name counts as one of the kind, even if it is damaged.
    fn is_promised_by(self, lower_name: &str) -> bool {
        let endings: &[&str] = match self {
            Kind::Project => &[".sb3", ".sb2", ".sb"],
            Kind::Sprite => &[".sprite3"],
        };
        lower_name == self.json_name() || endings.iter().any(|ending| lower_name.ends_with(ending))
    }
}

/// A Scratch 3 project that has been read. Clones share their contents.
///
/// The kind of file is told from its contents, never from its name. Besides a plain `.sb3`, it may
/// be one that was unzipped and zipped again inside a folder, a zip that holds one `.sb3`, or a bare
/// `project.json`. A zip of several projects is refused, and so is a file past the
/// [limits](crate::limits) for reading; links between blocks are not checked. A project of an older
/// Scratch is an error that carries the [file to convert](Error::older_project).
#[derive(Clone)]
pub struct Sb3 {
    contents: Arc<Contents>,
    source_map: Option<Arc<SourceMap>>,
}

struct Contents {
    bytes: Vec<u8>,
    json: String,
    project: Project,
    assets: Assets,
}

impl Sb3 {
    /// Reads a file. The assets of a bare `project.json` are looked for in its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Sb3, Error> {
        Sb3::open_in(&Disk, path.as_ref())
    }

    /// Like [`open`](Sb3::open), among files that may not be on a disk.
    pub fn open_in(files: &dyn Files, path: &Path) -> Result<Sb3, Error> {
        let read =
            loading::read(files, path).and_then(|bytes| Sb3::read(bytes, Some((files, path))));
        read.map_err(|error| error.in_file(path))
    }

    /// Reads a file that is already in memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Sb3, Error> {
        Sb3::read(bytes, None)
    }

    fn read(bytes: Vec<u8>, place: Option<(&dyn Files, &Path)>) -> Result<Sb3, Error> {
        let mut room = Room::beside(&bytes)?;
        let unpacked = container::unpack(&bytes, Kind::Project, &mut room)?;
        let (project, json) = json::parse::<Project>(unpacked.json, Kind::Project, &mut room)?;
        project.targets.iter().try_for_each(nesting::check)?;
        let assets = match (unpacked.assets, place) {
            (None, Some((files, path))) => {
                loading::assets_beside(files, path, &project.targets, &mut room)?
            }
            (assets, _) => assets.unwrap_or_default(),
        };
        Ok(Sb3::of(Contents { bytes, json, project, assets }))
    }

    /// What `project.json` says.
    pub fn project(&self) -> &Project {
        &self.contents.project
    }

    /// The text of `project.json`, with no byte-order mark, with backspace characters dropped as
    /// Scratch drops them, and with U+FFFD for what is not Unicode.
    pub fn json(&self) -> &str {
        &self.contents.json
    }

    /// A costume's or sound's file, by its name in any letter case.
    pub fn asset(&self, file_name: &str) -> Option<&[u8]> {
        find_asset(&self.contents.assets, file_name)
    }

    /// The whole file, as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.contents.bytes
    }

    /// Writes the file, and makes its folder if need be. A failure leaves an older file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Disk.write(path.as_ref(), self.bytes()).map_err(|error| Error::new(error.to_string()))
    }

    /// Makes a file from a project and its assets' names and contents.
    ///
    /// Equal input gives equal bytes on any machine. The assets keep their order, and a name that
    /// comes again is left out.
    pub fn new(
        project: Project,
        assets: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Sb3, Error> {
        let mut names = HashSet::from([Kind::Project.json_name().to_owned()]);
        let assets: Vec<_> =
            assets.into_iter().filter(|(name, _)| names.insert(name.clone())).collect();
        let (json, bytes) = packing::pack(&project, &assets)?;
        let assets =
            assets.into_iter().map(|(name, contents)| (name.to_ascii_lowercase(), contents));
        Ok(Sb3::of(Contents { bytes, json, project, assets: assets.collect() }))
    }

    fn of(contents: Contents) -> Self {
        Sb3 { contents: Arc::new(contents), source_map: None }
    }

    /// The same file, for which reports give lines of source. Its bytes do not change.
    #[must_use]
    pub fn with_source_map(self, map: SourceMap) -> Self {
        Sb3 { source_map: Some(Arc::new(map)), ..self }
    }

    /// A file has one when it comes straight from the compiler.
    pub fn source_map(&self) -> Option<&SourceMap> {
        self.source_map.as_deref()
    }

    /// Where in the source a block of the target with this index came from.
    pub fn origin(&self, target: usize, block: &str) -> Option<Origin> {
        let map = self.source_map()?;
        map.origin(target, self.project().targets.get(target)?.blocks.get_index_of(block)?)
    }
}

impl fmt::Debug for Sb3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sb3").field("bytes", &self.bytes().len()).finish_non_exhaustive()
    }
}

/// A sprite that was exported from Scratch. It is read as leniently as an [`Sb3`].
pub struct Sprite3 {
    target: Target,
    assets: Assets,
}

impl Sprite3 {
    /// Reads a file. The assets of a bare `sprite.json` are looked for in its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Sprite3, Error> {
        let path = path.as_ref();
        Sprite3::read(&Disk, path).map_err(|error| error.in_file(path))
    }

    fn read(files: &dyn Files, path: &Path) -> Result<Sprite3, Error> {
        let bytes = loading::read(files, path)?;
        let mut room = Room::beside(&bytes)?;
        let unpacked = container::unpack(&bytes, Kind::Sprite, &mut room)?;
        let (target, _) = json::parse::<Target>(unpacked.json, Kind::Sprite, &mut room)?;
        nesting::check(&target)?;
        let beside =
            || loading::assets_beside(files, path, std::slice::from_ref(&target), &mut room);
        Ok(Sprite3 { assets: unpacked.assets.map_or_else(beside, Ok)?, target })
    }

    /// What `sprite.json` says.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// A costume's or sound's file, by its name in any letter case.
    pub fn asset(&self, file_name: &str) -> Option<&[u8]> {
        find_asset(&self.assets, file_name)
    }
}

fn find_asset<'a>(assets: &'a Assets, file_name: &str) -> Option<&'a [u8]> {
    assets.get(&file_name.to_ascii_lowercase()).map(Vec::as_slice)
}
