//! `scratchproof new`

/// Brings in the starter's own test.
#[allow(dead_code, reason = "the starter's `main` is not called")]
#[path = "../../../templates/starter/src/main.rs"]
mod starter;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use super::TestResult;

fn new_in(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scratchproof"));
    command.current_dir(folder).arg("new").args(arguments).output().unwrap()
}

#[track_caller]
fn check_refused(output: &Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains(words), "{message}");
}

#[test]
fn makes_a_project_that_cargo_reads() -> TestResult {
    let folder = tempfile::tempdir()?;
    let output = new_in(folder.path(), &["games/2 Fast!"]);
    assert!(output.status.success(), "{output:?}");
    let made = folder.path().join("games/2 Fast!");
    for file in [".gitignore", "README.md", "Cargo.toml", "src/main.rs", "assets/star.svg"] {
        assert!(!fs::read_to_string(made.join(file))?.contains("{{"), "{file} has a placeholder");
    }

    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).current_dir(made).args(arguments).output()?;
    assert!(output.status.success(), "{output:?}");
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let package = &metadata["packages"][0];
    assert_eq!(package["name"], "my-2-fast");
    let source = Path::new(package["dependencies"][0]["path"].as_str().unwrap());
    assert_eq!(source.canonicalize()?, Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize()?);
    Ok(())
}

#[test]
fn takes_a_repository_and_an_empty_folder() -> TestResult {
    let folder = tempfile::tempdir()?;
    assert!(new_in(folder.path(), &[".", "--git", r#"file:///a "b"\c"#]).status.success());
    let manifest = fs::read_to_string(folder.path().join("Cargo.toml"))?;
    assert_eq!(manifest.matches(r#"git = "file:///a \"b\"\\c""#).count(), 2, "{manifest}");
    Ok(())
}

#[test]
fn refuses_and_writes_nothing() -> TestResult {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("README.md"), "mine")?;
    check_refused(&new_in(folder.path(), &["."]), "not empty");
    check_refused(&new_in(folder.path(), &["README.md"]), "cannot use");
    check_refused(&new_in(folder.path(), &["game", "--path", "."]), "--git");
    check_refused(&new_in(folder.path(), &["game", "--path", ".", "--git", "x"]), "cannot be used");
    assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("README.md"))?, "mine");
    Ok(())
}
