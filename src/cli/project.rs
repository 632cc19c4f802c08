//! Opens a project for any command, whether it is a saved file or source.

use std::path::Path;

use scratchproof::language::{self, Built};
use scratchproof::sb3::Sb3;
use scratchproof::verify::{self, Error, Result};

use super::console;

pub fn open(path: &Path) -> Result<Sb3> {
    if !language::is_source(path) {
        return verify::open(path);
    }
    // What is judged is the bytes that a user would upload.
    Ok(Sb3::from_bytes(build(path)?.file().bytes().to_vec())?)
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
