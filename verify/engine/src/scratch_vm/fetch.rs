//! Gets the pinned scratch-vm. Its licence is the AGPL, so it is fetched and never shipped.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::sha256;
use crate::{Error, Result};

/// The version of `@scratch/scratch-vm` that is the authority.
pub const VM_VERSION: &str = "15.1.1";
const SHA256: &str = "a2029604bb90d53902c788439d9553c74cb5703ce8aefee680562b1861ae3bf9";
const PATH_IN_PACKAGE: &str = "package/dist/web/scratch-vm.js";
/// Well above the file's 6 MB.
const MAX_BYTES: u64 = 32 << 20;

/// The VM's source, checked against its hash.
pub(super) fn source() -> Result<&'static str> {
    static SOURCE: OnceLock<Result<String>> = OnceLock::new();
    SOURCE.get_or_init(find).as_deref().map_err(Error::clone)
}

fn find() -> Result<String> {
    if let Some(path) =
        std::env::var_os("SCRATCHPROOF_VM").filter(|path| !path.is_empty()).map(PathBuf::from)
    {
        let origin = format!("{} (from SCRATCHPROOF_VM)", path.display());
        let bytes = read_file(&path)
            .map_err(|error| Error::tool(format!("cannot read {origin}: {error}")))?;
        return checked(bytes, &origin);
    }
    let cached = in_cache(&format!("scratch-vm-{VM_VERSION}.js"));
    if let Some(source) =
        cached.as_ref().and_then(|path| checked(read_file(path).ok()?, "the cache").ok())
    {
        return Ok(source);
    }
    let source = checked(download()?, "the file that npm fetched")?;
    if let Some(path) = cached {
        // A cache that cannot be written only costs another download.
        let _ = scratchproof_sb3::write_atomically(&path, source.as_bytes());
    }
    Ok(source)
}

pub(super) fn in_cache(name: &str) -> Option<PathBuf> {
    dirs::cache_dir().map(|folder| folder.join("scratchproof").join(name))
}

fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    read_bounded(std::fs::File::open(path)?)
}

fn read_bounded(reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn checked(bytes: Vec<u8>, origin: &str) -> Result<String> {
    let found = sha256(&bytes);
    if found != SHA256 {
        return Err(Error::tool(format!(
            "{origin} is not scratch-vm {VM_VERSION}: its SHA-256 is {found}, not {SHA256}. {}",
            advice()
        )));
    }
    String::from_utf8(bytes).map_err(|error| Error::tool(error.to_string()))
}

fn advice() -> String {
    format!(
        "Set SCRATCHPROOF_VM to {PATH_IN_PACKAGE} of the npm package @scratch/scratch-vm@{VM_VERSION}, or use --engine native."
    )
}

fn download() -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::tool(format!("cannot fetch scratch-vm: {cause}. {}", advice()))
    };
    let folder = scratchproof_sb3::temporary_folder().map_err(|error| failed(&error))?;
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(["pack", "--ignore-scripts", "--loglevel=error", "--prefix", "."])
        .arg(format!("@scratch/scratch-vm@{VM_VERSION}"))
        // In the user's folder, npm would obey an `.npmrc` or a `package.json` among submissions.
        .current_dir(folder.as_ref())
        .stdin(Stdio::null())
        .output()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => failed(&"npm is not installed; it comes with Node.js"),
            _ => failed(&error),
        })?;
    if !output.status.success() {
        return Err(failed(&format!(
            "`npm pack` failed: {}",
            String::from_utf8_lossy(&output.stderr)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        )));
    }
    extract(folder.as_ref()).map_err(|error| failed(&error))
}

fn extract(folder: &Path) -> std::io::Result<Vec<u8>> {
    for package in std::fs::read_dir(folder)? {
        let mut archive =
            tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(package?.path())?));
        for entry in archive.entries()? {
            let entry = entry?;
            if entry.path()? == Path::new(PATH_IN_PACKAGE) {
                return read_bounded(entry);
            }
        }
    }
    Err(std::io::Error::other(format!("the package has no {PATH_IN_PACKAGE}")))
}
