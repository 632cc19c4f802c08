//! Any project as source in the text language.
//!
//! ```no_run
//! use scratchproof::{import, sb3::Sb3};
//!
//! import::import(&Sb3::open("game.sb3")?)?.save("game")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod folder;
mod names;
pub(crate) mod read;
pub(crate) mod spell;
pub(crate) mod symbols;
pub(crate) mod tree;
pub(crate) mod types;

use std::borrow::Borrow;
use std::path::Path;

use scratchproof_sb3::{Sb3, limits};

use self::folder::Folder;
use self::spell::{Spelled, spell};
pub use crate::language::Error;
use crate::language::check::{Checked, Purpose};
use crate::language::files::{File, Sources};
use crate::language::{self, MAIN_FILE, with_deep_stack};

/// Building puts scripts, comments and monitors in its own order, which takes a round to settle.
const MAX_ROUNDS: usize = 4;

/// A folder of source that is known to build.
pub struct Imported {
    folder: Folder,
    warnings: Vec<String>,
}

impl Imported {
    /// Each file's path in the folder, and its contents.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.folder.files()
    }

    /// What the source could not keep, and why its checks are off if they are.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes the files into `folder`, and makes that if need be.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.folder.save(folder.as_ref())
    }
}

/// Source that builds to a project with the same behaviour, whose own import is the same source.
///
/// A file that is given, and not lent, is freed before the source is built.
pub fn import(file: impl Borrow<Sb3> + Send) -> Result<Imported, Error> {
    with_deep_stack(|| {
        let (mut source, mut built) = translate(file)?;
        let warnings = std::mem::take(&mut source.warnings);
        for _ in 1..MAX_ROUNDS {
            let rebuilt = Sb3::from_bytes(built);
            let rebuilt = rebuilt.map_err(|error| Error::Unreadable(error.to_string()))?;
            if is_source_of(&source, &rebuilt)? {
                break;
            }
            (source, built) = translate(rebuilt)?;
        }
        Ok(Imported { folder: source.folder, warnings })
    })
}

/// Whether the file is spelled just so, with the same settings.
fn is_source_of(source: &Spelled, file: &Sb3) -> Result<bool, Error> {
    let mut again = spell(file, source.checks)?;
    if !source.upload_limits {
        again.lift_upload_limits();
    }
    Ok(again.folder == source.folder)
}

/// The strictest source that builds, and the bytes that it builds to.
fn translate(file: impl Borrow<Sb3>) -> Result<(Spelled, Vec<u8>), Error> {
    let (mut source, (mut parsed, mut checked)) = strictest(file.borrow())?;
    // Both are large, and the build needs neither.
    drop(file);
    parsed.trees.clear();
    // Only a build tells the size, and a second one would give the same bytes.
    checked.options.upload_limits = false;
    let built = language::pack(&parsed, checked)
        .map_err(|problems| unbuildable(&first_mistake(&Error::of(problems, &parsed.files))))?;
    if source.upload_limits && built.file().json().len() > limits::PROJECT_JSON_BYTES {
        source.lift_upload_limits();
    }
    Ok((source, built.file().bytes().to_vec()))
}

/// The strictest source that has no mistake, and what the compiler has made of it so far.
fn strictest(file: &Sb3) -> Result<(Spelled, (Sources, Checked)), Error> {
    let mut objection = String::new();
    for checks in [true, false] {
        let mut source = spell(file, checks)?;
        if !checks {
            source.warnings.push(format!("main.scratch turns the checks off, because {objection}"));
        }
        let examined = examine(&source.folder).or_else(|_| {
            source.lift_upload_limits();
            examine(&source.folder)
        });
        match examined {
            Ok(examined) => return Ok((source, examined)),
            Err(error) => objection = first_mistake(&error),
        }
    }
    Err(unbuildable(&objection))
}

fn examine(folder: &Folder) -> Result<(Sources, Checked), Error> {
    let main = File::read(folder, MAIN_FILE.as_ref()).map_err(Error::Unreadable)?;
    let (parsed, checked) = language::examine(folder, main, Purpose::Upload);
    if checked.mistakes.is_empty() {
        Ok((parsed, checked))
    } else {
        Err(Error::of(checked.mistakes, &parsed.files))
    }
}

fn unbuildable(cause: &str) -> Error {
    Error::Unreadable(format!("the source would not build, because {cause}"))
}

pub(crate) fn first_mistake(error: &Error) -> String {
    let Error::Mistakes(mistakes) = error else { return error.to_string() };
    let describe = |mistake: &language::Diagnostic| {
        let file = mistake.path.file_name().unwrap_or_default();
        format!("in {}, {}", file.display(), mistake.message)
    };
    mistakes.first().first().map(describe).unwrap_or_default()
}
