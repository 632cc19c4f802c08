//! Opens a project for any command, whether it is a saved file or source.

use std::path::Path;

use scratchproof::language::{self, Built, Testing};
use scratchproof::sb3::Sb3;
use scratchproof::verify::testing::Whose;
use scratchproof::verify::{self, Error, Result};
use scratchproof_base::files::{Disk, Files};

use super::console;

/// The file as it would be uploaded.
pub fn open(path: &Path) -> Result<Sb3> {
    if language::is_source(path) { read_back(&build(path)?) } else { verify::open(path) }
}

/// The same, but for the source's `log` and `assert`, which are in. With `warns`, an index out of
/// range gives a warning.
pub fn open_for_testing(path: &Path, warns: bool) -> Result<Sb3> {
    open_as(&Disk, path, Testing { warns, ..Testing::default() })
}

pub fn open_of(files: &dyn Files, path: &Path, whose: Whose) -> Result<Sb3> {
    open_as(files, path, Testing { is_confined: whose == Whose::Others, ..Testing::default() })
}

/// For the command `test`. Warnings take blocks, which must not count in anyone's mark.
pub fn open_to_check<const HAS_TESTS: bool, const COVERS: bool>(
    files: &dyn Files,
    path: &Path,
    whose: Whose,
) -> Result<Sb3> {
    let is_own = whose == Whose::Own;
    let (is_confined, keeps_branches) = (!is_own, is_own && COVERS);
    open_as(
        files,
        path,
        Testing { is_confined, warns: is_own, has_tests: HAS_TESTS, keeps_branches },
    )
}

fn open_as(files: &dyn Files, path: &Path, testing: Testing) -> Result<Sb3> {
    if !language::is_source(path) {
        return verify::play::open_in(files, path);
    }
    read_back(&language::build_for_testing(path, testing).map_err(|error| explain(path, &error))?)
}

/// What is judged is the bytes, so that a mistake in writing them cannot hide.
fn read_back(built: &Built) -> Result<Sb3> {
    let file = Sb3::from_bytes(built.file().bytes().to_vec())?;
    Ok(built.file().source_map().cloned().into_iter().fold(file, Sb3::with_source_map))
}

pub fn build(source: &Path) -> Result<Built> {
    language::build(source).map_err(|error| explain(source, &error))
}

/// Shows the mistakes, and gives the command's last word on them.
pub fn explain(source: &Path, error: &language::Error) -> Error {
    let language::Error::Mistakes(mistakes) = error else { return Error::input(error.to_string()) };
    console::mistakes(mistakes);
    let name = if source.file_name().is_some() { source } else { Path::new("the project") };
    Error::project(format!("{} has {mistakes}", name.display()))
}
