//! What `rustc` says about the slips that newcomers make.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::Folder;

/// The library that this test was linked with, or one built since.
fn newest_library(folder: &Path) -> PathBuf {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let libraries = paths.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libscratchproof-") && name.ends_with(".rlib")
    });
    libraries.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

#[track_caller]
fn check(statement: &str, cure: &str) {
    let source = format!(
        "use scratchproof::prelude::*;
         pub fn script(s: &mut Script, score: Var<Int>, n: Arg<Int>) {{ {statement} }}"
    );
    let folder = Folder::with("slip.rs", source);
    let test = std::env::current_exe().unwrap();
    let dependencies = test.parent().unwrap();
    let output = Command::new("rustc")
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"])
        .args([folder.path("."), folder.path("slip.rs")])
        .arg(format!("-Ldependency={}", dependencies.display()))
        .arg(format!("--extern=scratchproof={}", newest_library(dependencies).display()))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(cure), "{message}");
}

#[test]
fn an_operator_that_compares_is_told_its_method() {
    check("s.wait_until(score == 5);", ".eq(x)");
    check("s.wait_until(n < 5);", ".lt(x)");
    check("s.wait_until(score + 1 >= n);", ".ge(x)");
}

#[test]
fn a_colour_as_text_is_told_its_literal() {
    check("s.set_pen_colour(\"#ff0000\");", "Colour::hex(0x");
}
