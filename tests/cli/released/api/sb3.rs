//! `scratchproof::sb3`

use std::path::Path;

use scratchproof::sb3::model::{Project, Target};
use scratchproof::sb3::{Error, Sb3, Sprite3, limits};

const _: usize = limits::PROJECT_JSON_BYTES;
const _: usize = limits::ASSET_BYTES;
const _: (u32, u32) = limits::BITMAP_SIZE;
const _: usize = limits::LIST_ITEMS;
const _: usize = limits::CLONES;
const _: usize = limits::COMMENT_CHARACTERS;
const _: usize = limits::BUBBLE_CHARACTERS;
const _: usize = limits::CLOUD_VARIABLES;
const _: &[&str] = limits::SVG_FONTS;
const _: usize = limits::FILE_BYTES;
const _: usize = limits::UNZIPPED_BYTES;
const _: usize = limits::ARCHIVE_ENTRIES;
const _: usize = limits::ARCHIVE_NESTING;
const _: usize = limits::JSON_BYTES;
const _: usize = limits::JSON_VALUES;
const _: usize = limits::JSON_NESTING;
const _: usize = limits::BLOCK_NESTING;

mod sb3_items {
    use super::*;
    fn traits() where Sb3: Clone + std::fmt::Debug {}
    fn open(path: impl AsRef<Path>) -> Result<Sb3, Error> { Sb3::open(path) }
    fn from_bytes(bytes: Vec<u8>) -> Result<Sb3, Error> { Sb3::from_bytes(bytes) }
    fn project(it: &Sb3) -> &Project { it.project() }
    fn json(it: &Sb3) -> &str { it.json() }
    fn asset<'s>(it: &'s Sb3, file_name: &str) -> Option<&'s [u8]> { it.asset(file_name) }
    fn bytes(it: &Sb3) -> &[u8] { it.bytes() }
    fn save(it: &Sb3, path: impl AsRef<Path>) -> Result<(), Error> { it.save(path) }
    fn new(project: Project, assets: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Sb3, Error> { Sb3::new(project, assets) }
}

mod sprite3_items {
    use super::*;
    fn traits() where Sprite3: Clone + std::fmt::Debug {}
    fn open(path: impl AsRef<Path>) -> Result<Sprite3, Error> { Sprite3::open(path) }
    fn from_bytes(bytes: Vec<u8>) -> Result<Sprite3, Error> { Sprite3::from_bytes(bytes) }
    fn target(it: &Sprite3) -> &Target { it.target() }
    fn asset<'s>(it: &'s Sprite3, file_name: &str) -> Option<&'s [u8]> { it.asset(file_name) }
}

mod error_items {
    use super::*;
    fn traits() where Error: Clone + PartialEq + Eq + std::error::Error + std::fmt::Debug {}
    fn malformed_json(it: &Error) -> Option<&str> { it.malformed_json() }
}
