//! The snake cube: the Scratch project, its verifier, and `cube solve` and `cube census`.

mod play;

use scratchproof::games::cube::Cube;
use scratchproof::verify::cube::{CubeVerification, Extent, verify};
use scratchproof::verify::{Engine, Sb3, lint};
use serde_json::json;

use crate::snake::tampering::tampered;
use crate::support::{Folder, Parts, Ran};

const BLUE: &str = "001010101111010111011011100";
const EXAMPLE: &str = "001110110111010111101010100";
/// The example with its fourth digit changed.
const MISPRINT: &str = "001010110111010111101010100";

fn build(art_free: bool) -> Sb3 {
    Cube::default().art_free(art_free).build().unwrap()
}

fn verify_natively(file: &Sb3) -> CubeVerification {
    verify(file, Engine::Native, Extent::Sample, |_, _| {}).unwrap()
}

#[test]
fn both_builds_pass_the_verifier_with_the_same_search() {
    let [with_art, art_free] = [false, true].map(|art_free| verify_natively(&build(art_free)));
    let failures: Vec<_> = with_art.puzzles.iter().filter(|trial| !trial.ok).collect();
    assert!(with_art.ok, "{:?} {failures:#?}", with_art.problems);
    assert_eq!(with_art.puzzles.len(), 7 + 6 + 64);
    assert!(art_free.ok, "{:?}", art_free.problems);
    assert_eq!(with_art.puzzles, art_free.puzzles);
}

#[test]
fn builds_are_repeatable_and_free_of_findings() {
    for art_free in [false, true] {
        let file = build(art_free);
        assert!(file.bytes() == build(art_free).bytes());
        let findings: Vec<String> = lint::check(&file).iter().map(ToString::to_string).collect();
        assert!(findings.is_empty(), "{findings:#?}");
    }
}

#[test]
fn the_art_free_build_has_only_the_blank_costume() {
    let file = build(true);
    for target in &file.project().targets {
        let names: Vec<&str> =
            target.costumes.iter().map(|costume| costume.name.as_str()).collect();
        assert_eq!(names, ["blank"]);
        assert!(target.sounds.is_empty());
    }
}

#[test]
fn the_verifier_fails_a_tampered_file() {
    let check = |change: fn(&mut Parts), expected: &str| {
        let report = verify_natively(&tampered(&build(true), change));
        assert!(!report.ok);
        let failure = report.puzzles[0].failure.as_deref().unwrap();
        assert!(failure.contains(expected), "{failure}");
    };
    check(|parts| parts.list("move: instead").fill(json!(0)), "`no solution`, not `solved`");
    check(|parts| parts.list("puzzle sequences").swap(0, 1), "after the request");
    let forget_middles = |parts: &mut Parts| {
        let ends = parts.list("move: end cell").clone();
        *parts.list("move: middle cell") = ends;
    };
    check(forget_middles, "the path has 18 cells, not 27");
}

/// `cube solve`, for a text that may hold spaces.
fn solve(options: &str, snake: &str) -> Ran {
    Ran::of(Folder::empty().command(format!("cube solve {options}").trim_end()).arg(snake))
}

#[test]
fn verify_recognises_what_build_cube_writes() {
    let folder = Folder::empty();
    folder.run("build cube --art-free -o cube.sb3").exits(0);
    assert!(folder.bytes("cube.sb3") == build(true).bytes());
    let report = folder.run("verify cube.sb3 --engine native --json").exits(0).json();
    assert_eq!(report["puzzles"][0]["name"], "Cubra Blue");
    let refuse = |options: &str| folder.run(&format!("verify cube.sb3 {options}")).exits(2);
    refuse("--claims claims.toml").complains("--claims does not apply");
    refuse("--driver cycle --exhaustive").complains("--driver does not apply");

    let swapped = tampered(&build(true), |parts| parts.list("puzzle sequences").swap(0, 1));
    folder.write("cube.sb3", swapped.bytes());
    folder.run("verify cube.sb3 --engine native").exits(1).prints("FAILED");
}

/// `cube/src/notation/cases.txt` has the other forms, and the other faults.
#[test]
fn solve_reads_a_snake_or_names_the_fault() {
    let answer = solve("--json", "[3 2 2 3 2 3 2 2 3 3 2 2 2 3 3 3 3]").exits(0).json();
    assert_eq!(answer["sequence"], EXAMPLE);
    assert_eq!(answer["solutions"][0]["path"][0][0], json!([1, 16, 23]));
    for (text, expected) in
        [("Cubra Bleu", "neither a snake nor the name of a puzzle"), ("", "the snake is empty")]
    {
        assert_eq!(solve("", text).exits(2).complains(expected).stdout, "");
    }
}

#[test]
fn solve_finds_all_solutions_of_the_puzzles_on_sale() {
    for (name, count) in [("blue", 1_usize), ("Cubra Purple", 6), ("RED", 10), ("King Snake", 4)] {
        let answer = solve("--all --json", name).exits(0).json();
        assert_eq!(answer["count"], count, "{name}");
        assert_eq!(answer["solutions"].as_array().unwrap().len(), count, "{name}");
    }
    solve("--all --max-solutions 3", "red").exits(2).complains("raise --max-solutions");
}

#[test]
fn solve_prints_steps_and_notation() {
    let ran = solve("", EXAMPLE).exits(0).prints("has 1 solution.").prints("is not a palindrome");
    ran.prints("2 right").prints("start position  [0,0,0]");
}

#[test]
fn solve_suggests_the_example_for_its_misprint() {
    solve("", MISPRINT).exits(1).prints("has no solution").prints(EXAMPLE);
}

#[test]
fn solve_lists_the_snakes_with_a_prefix() {
    solve("--prefix", &EXAMPLE[..14]).exits(0).prints(EXAMPLE);
    assert_eq!(solve("--prefix --json", "0000").exits(1).json()["count"], 0);
}

#[test]
fn the_census_has_the_known_figures() {
    let folder = Folder::empty();
    let census = folder.run("cube census --csv census.csv --json").exits(0).json();
    for (field, figure) in [
        ("directed_paths", 4_960_608),
        ("solutions", 51_704),
        ("snakes", 11_487),
        ("palindromes", 77),
        ("with_one_solution", 3_658),
    ] {
        assert_eq!(census[field], figure, "{field}");
    }
    let csv = folder.read("census.csv");
    assert!(csv.starts_with("sequence,solutions\n"));
    assert!(csv.contains("\n011111101010101111111111110,142\n"));
    assert_eq!(csv.lines().count(), 1 + 11_487);
}
