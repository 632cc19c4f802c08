//! Builds a project again whenever one of its files changes.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::language::check::Purpose;
use crate::sb3::Sb3;
use crate::verify::report::sha256;
use crate::{language, verify};

/// Asking works on every file system, and sees a file that an editor saves by renaming another.
const BETWEEN_LOOKS: Duration = Duration::from_millis(80);
/// A file that has not changed for this long is taken to be written in full.
const SETTLING: Duration = Duration::from_millis(25);

#[derive(Clone, Default)]
pub struct Builds {
    /// With the hash of its bytes.
    pub last_good: Option<(String, Sb3)>,
    /// Of the last build.
    pub error: Option<String>,
}

/// When a file was written, and its size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    project: PathBuf,
    /// As they were before the last build read them.
    inputs: BTreeMap<PathBuf, Stamp>,
}

impl Watcher {
    pub fn new(project: PathBuf) -> Self {
        Watcher { project, inputs: BTreeMap::new() }
    }

    pub fn wait_for_change(&self) {
        let look = || self.inputs.keys().map(|path| stamp(path)).collect::<Vec<_>>();
        while self.inputs.values().eq(&look()) {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        let mut seen = Vec::new();
        while seen != look() {
            seen = look();
            std::thread::sleep(SETTLING);
        }
    }

    pub fn build(&mut self, builds: &Mutex<Builds>, on_build: &mut impl FnMut(Result<(), &str>)) {
        let outcome = loop {
            self.inputs.iter_mut().for_each(|(path, known)| *known = stamp(path));
            let mut inputs = vec![self.project.clone()];
            let outcome = catch_unwind(AssertUnwindSafe(|| open(&self.project, &mut inputs)));
            // A file that was not known before may have changed since it was read.
            let are_known = inputs.iter().all(|path| self.inputs.contains_key(path));
            let known = |path: PathBuf| (path.clone(), self.inputs.get(&path).copied().flatten());
            self.inputs = inputs.into_iter().map(known).collect();
            if are_known {
                break outcome.unwrap_or_else(|_| Err(verify::Error::crash().to_string()));
            }
        };
        on_build(outcome.as_ref().map(|_| ()).map_err(String::as_str));
        let outcome = outcome.map(|file| (sha256(file.bytes()), file));
        let mut builds = builds.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome {
            Ok(build) => *builds = Builds { last_good: Some(build), error: None },
            Err(error) => builds.error = Some(error),
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn open(project: &Path, inputs: &mut Vec<PathBuf>) -> Result<Sb3, String> {
    if project.is_dir() || language::is_source(project) {
        let built = language::attempt(project, Purpose::Upload, inputs);
        return built.map(|built| built.file().clone()).map_err(|error| error.to_string());
    }
    verify::open(project)
        .map_err(|error| verify::report::printable(&error.to_string()).into_owned())
}
