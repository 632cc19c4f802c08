//! The order of the folders of `verify/src`, and what the core may not touch.

use std::fs;
use std::path::Path;

const FOLDERS: [&str; 13] = [
    "results", "lint", "play", "series", "inspect", "scenario", "suite", "explore", "prove",
    "hints", "testing", "games", "report",
];
const OUTSIDE: [&str; 6] =
    ["std::fs", "std::process", "std::thread", "std::env", "Instant", "cpu_time"];

/// Each line of a folder's code with its place, but for comments, tests and re-exports.
fn code(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|it| code(&it.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().zip(1..).take_while(|(line, _)| *line != "mod tests {");
    lines
        .filter(|(line, _)| !line.trim().starts_with("//") && !line.starts_with("pub use"))
        .map(|(line, number)| (format!("{}:{number}", path.display()), line.to_owned()))
        .collect()
}

#[test]
fn a_folder_uses_only_those_before_it_and_nothing_outside() {
    let root = crate::support::inside("verify/src");
    let folders = fs::read_dir(&root).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), FOLDERS.len());
    for (index, folder) in FOLDERS.into_iter().enumerate() {
        let later = FOLDERS[index + 1..].iter().map(|later| format!("{later}::"));
        let forbidden: Vec<String> = later.chain(OUTSIDE.map(String::from)).collect();
        for (place, line) in code(&root.join(folder)) {
            let line = line.replace("self::series::", "");
            assert!(!forbidden.iter().any(|word| line.contains(word)), "{place}: {line}");
        }
    }
}
