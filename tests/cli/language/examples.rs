//! The projects in `examples/`, and the one that the tutorial writes.

use std::fs;
use std::path::Path;

use crate::support::{Folder, inside};

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// A copy of the example in `project`, which is tidy and builds to a sound file.
fn built(name: &str) -> Folder {
    let folder = Folder::empty();
    copy(&inside("examples").join(name), &folder.path("project"));
    folder.run("fmt project --check").exits(0);
    folder.run("build project -o built.sb3").exits(0);
    folder.run("check built.sb3").exits(0).prints("ok");
    folder
}

#[test]
fn the_platformer_can_be_played_to_its_end() {
    built("platformer").run("test project/game.toml built.sb3").exits(0);
}

#[test]
fn tumble_passes_its_tests_with_no_warning() {
    let ran = built("tumble").run("test project").exits(0).prints("12 of 12 checks");
    assert!(!ran.stdout.contains("warning"), "{}", ran.stdout);
}

#[test]
fn the_tree_matches_its_picture() {
    built("blossom").run("test project/drawing.toml built.sb3").exits(0);
}

#[test]
fn the_maze_solver_gives_the_expected_outputs() {
    let folder = built("maze");
    for case in ["winding", "walled"] {
        let input = folder.read(&format!("project/{case}.in"));
        let ran = folder.run_with_input("run built.sb3", &input).exits(0);
        assert_eq!(ran.stdout, folder.read(&format!("project/{case}.out")), "{case}");
    }
}

#[test]
fn the_tutorial_builds_and_passes_its_checks() {
    let listings = |language: &str| -> Vec<&'static str> {
        let fence = format!("```{language}\n");
        let parts = include_str!("../../../docs/tutorial.md").split(fence.as_str()).skip(1);
        parts.map(|part| part.split_once("```").unwrap().0).collect()
    };
    let folder = Folder::empty();
    folder.run("new pop --text").exits(0);
    folder.write("pop/rounds.txt", listings("txt")[0]);
    folder.write("pop/game.toml", listings("toml")[0]);
    for source in listings("scratch") {
        folder.write("pop/main.scratch", source);
        folder.run("fmt pop --check").exits(0);
        folder.run("build pop").exits(0);
    }
    folder.run("test pop/game.toml").exits(0);
}
