//! The files that a command writes: never over an input or one another, and never in part.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use scratchproof_base::files::is_replaced_by_writing;

use super::{Error, Result, console};

/// The most symbolic links that Linux follows in one path.
const LINKS: u32 = 40;

/// Call before any work, with the files that the command will read, the reports that it will write
/// and the project that it will build. Refuses what would lose a file. From then on, a standard
/// output that fails does not stop the command.
pub fn reserve<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    reports: impl IntoIterator<Item = &'a PathBuf>,
    project: Option<&'a PathBuf>,
) -> Result<()> {
    let streams = [("/dev/stdin", "standard input"), ("/dev/stdout", "standard output")];
    let mut taken: Vec<_> =
        streams.map(|(path, role)| (resolve(Path::new(path)), role.to_owned())).into();
    for input in inputs {
        taken.push((resolve(input), format!("the input {}", input.display())));
    }

    let reports = reports.into_iter().map(|path| (path, true));
    for (path, is_report) in project.map(|path| (path, false)).into_iter().chain(reports) {
        console::outlive_standard_output();
        let refusal = |cause: &str| {
            Error::tool(format!("cannot write {}: {cause}; name another file", path.display()))
        };
        let place = resolve(path);
        if place.is_dir() {
            return Err(refusal("it is a folder"));
        }
        if !is_replaced_by_writing(path) {
            continue;
        }
        if let Some((_, role)) = taken.iter().find(|(other, _)| is_same(other, &place)) {
            return Err(refusal(&format!("it is the same file as {role}")));
        }
        if is_report && is_someones_work(&place) {
            return Err(refusal("a report would replace a project, archive or scenario"));
        }
        taken.push((place, format!("the output {}", path.display())));
    }
    Ok(())
}

/// In `--csv *.sb3`, the shell makes the first project the output, and so it is no input.
fn is_someones_work(place: &Path) -> bool {
    let name = place.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let has_ending =
        [".sb3", ".sb2", ".sb", ".toml", ".scratch"].iter().any(|it| name.ends_with(it));
    let mut start = Vec::new();
    place.is_file()
        && File::open(place).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
        && (start.starts_with(b"PK\x03\x04")
            || start.starts_with(b"ScratchV0")
            || name == "project.json"
            || has_ending)
}

fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens the files, and opening a pipe may wait for ever.
    let are_files = one.is_file() && other.is_file();
    one == other || are_files && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The path without links or `..`. Unlike `canonicalize`, it takes files and folders yet to be made.
fn resolve(path: &Path) -> PathBuf {
    fn walk(place: &mut PathBuf, path: &Path, links_left: &mut u32) {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => _ = place.pop(),
                _ => place.push(part),
            }
            if *links_left > 0
                && let Ok(target) = fs::read_link(&*place)
            {
                *links_left -= 1;
                place.pop();
                walk(place, &target, links_left);
            }
        }
    }
    let (mut place, mut links_left) = (std::env::current_dir().unwrap_or_default(), LINKS);
    walk(&mut place, path, &mut links_left);
    place
}

/// Makes SIGINT and SIGTERM end the process only once no temporary file is left.
#[cfg(unix)]
pub fn clean_up_on_interrupt() {
    use scratchproof_base::files::without_temporary_files;
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    let (sender, ready) = std::sync::mpsc::channel::<()>();
    // The thread takes the signals itself, so they keep their usual effect if it cannot start.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        drop(sender);
        for signal in signals.forever() {
            let _ = without_temporary_files(|| emulate_default_handler(signal));
        }
    });
    let _ = ready.recv();
}
