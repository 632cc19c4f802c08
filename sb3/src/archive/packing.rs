//! From the model to the text of `project.json` and the bytes of the zip.

use std::io::{self, BufWriter, Cursor, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

use super::{Kind, nesting};
use crate::Error;
use crate::model::Project;

/// A file's name and contents.
type Asset = (String, Vec<u8>);

const CHUNK_BYTES: usize = 64 * 1024;
const JSON_BYTES_PER_BLOCK: usize = 256;

/// The JSON and the zip. Writing, compressing and checking the nesting each take long, so they overlap.
pub(super) fn pack(project: &Project, assets: &[Asset]) -> Result<(String, Vec<u8>), Error> {
    let (sender, chunks) = mpsc::channel::<Vec<u8>>();
    // Shared, not moved, so that this thread still has it if no other can be started.
    let chunks = Mutex::new(chunks);
    let zip = || zip(&*chunks.lock().unwrap_or_else(PoisonError::into_inner), assets);
    let check_nesting = || project.targets.iter().try_for_each(nesting::check);
    let (json, zip, nesting) = thread::scope(|scope| {
        let (zip, nesting) = (start(scope, &zip), start(scope, &check_nesting));
        (write_json(project, sender), zip(), nesting())
    });
    nesting?;
    let zip = zip?;
    let json = json.map_err(|error| Error::new(format!("cannot write project.json: {error}")))?;
    Ok((json, zip))
}

/// Gives a function that waits for the job, or does it if no thread could be started.
fn start<'scope, T: Send + 'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    job: &'scope (impl Fn() -> T + Sync),
) -> impl FnOnce() -> T {
    let started = thread::Builder::new().spawn_scoped(scope, job);
    move || match started {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => job(),
    }
}

/// Keeps what is written, and sends a copy on.
struct Tee<'a> {
    kept: &'a mut Vec<u8>,
    copies: Sender<Vec<u8>>,
}

impl Write for Tee<'_> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        self.kept.extend_from_slice(chunk);
        self.copies.send(chunk.to_vec()).map_err(io::Error::other)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_json(project: &Project, copies: Sender<Vec<u8>>) -> io::Result<String> {
    let blocks: usize = project.targets.iter().map(|target| target.blocks.len()).sum();
    let mut json = Vec::with_capacity(blocks * JSON_BYTES_PER_BLOCK);
    let mut writer = BufWriter::with_capacity(CHUNK_BYTES, Tee { kept: &mut json, copies });
    serde_json::to_writer(&mut writer, project)?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)?;
    String::from_utf8(json).map_err(io::Error::other)
}

/// A zip of `project.json`, which comes in chunks, and the assets.
pub(super) fn zip(
    json: impl IntoIterator<Item = Vec<u8>>,
    assets: &[Asset],
) -> Result<Vec<u8>, Error> {
    write_zip(json, assets).map_err(|error| Error::new(format!("cannot zip the project: {error}")))
}

fn write_zip(json: impl IntoIterator<Item = Vec<u8>>, assets: &[Asset]) -> ZipResult<Vec<u8>> {
    // `DEFAULT` has a fixed date. The system would otherwise be that of the machine.
    let options = SimpleFileOptions::DEFAULT.system(System::Unix).unix_permissions(0o644);
    // Higher levels take twice as long to save a tenth more.
    let options = options.compression_level(Some(2));
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file(Kind::Project.json_name(), options)?;
    for chunk in json {
        writer.write_all(&chunk)?;
    }
    for (name, contents) in assets {
        writer.start_file(name, options)?;
        writer.write_all(contents)?;
    }
    Ok(writer.finish()?.into_inner())
}
