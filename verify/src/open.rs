//! Opens any file that Scratch opens.

use std::path::Path;

use crate::{Error, Result, Sb3, lint};

/// Like [`Sb3::open`], and also takes projects of Scratch 2 and 1.4. The real scratch-vm converts
/// those, so the first one fetches it.
///
/// A Scratch 3 project that breaks the format is an error of kind
/// [`Project`](crate::ErrorKind::Project), with the place of the mistake.
pub fn open(path: impl AsRef<Path>) -> Result<Sb3> {
    let path = path.as_ref();
    Sb3::open(path).or_else(|error| match lint::malformations(&error).first() {
        Some(finding) => Err(lint::refused(finding)),
        None => converted(path, error),
    })
}

/// What Scratch makes of a file that did not open as a Scratch 3 project.
pub(crate) fn converted(path: &Path, error: scratchproof_sb3::Error) -> Result<Sb3> {
    let Some(older) = error.older_project() else { return Err(error.into()) };
    scratchproof_engine::convert(older)
        .map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display())))
}
