//! The snake cube: the Scratch project, its verifier, and `cube solve` and `cube census`.

mod play;

use std::process::Command;

use scratchproof::games::cube::Cube;
use scratchproof::sb3::model::Project;
use scratchproof::verify::cube::{Coverage, Report, verify};
use scratchproof::verify::{Engine, Sb3, Scalar, lint};
use serde_json::Value;

const BLUE: &str = "001010101111010111011011100";
const EXAMPLE: &str = "001110110111010111101010100";
/// The example with its fourth digit changed.
const MISPRINT: &str = "001010110111010111101010100";

fn build(art_free: bool) -> Sb3 {
    Cube::default().art_free(art_free).build().unwrap()
}

fn verify_natively(file: &Sb3) -> Report {
    verify(file, Engine::Native, Coverage::Sample, |_, _| {}).unwrap()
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

/// The art-free build, after a change to its saved data.
fn tampered(change: impl FnOnce(&mut Project)) -> Sb3 {
    let file = build(true);
    let mut project = file.project().clone();
    change(&mut project);
    let blank = project.targets[0].costumes[0].file_name();
    let picture = file.asset(&blank).unwrap().to_vec();
    Sb3::new(project, [(blank, picture)]).unwrap()
}

fn items<'a>(project: &'a mut Project, name: &str) -> &'a mut Vec<Scalar> {
    let mut lists = project.targets.iter_mut().flat_map(|target| target.lists.values_mut());
    &mut lists.find(|list| list.name == name).unwrap().items
}

#[test]
fn the_verifier_fails_a_tampered_file() {
    let check = |change: fn(&mut Project), expected: &str| {
        let report = verify_natively(&tampered(change));
        assert!(!report.ok);
        let failure = report.puzzles[0].failure.as_deref().unwrap();
        assert!(failure.contains(expected), "{failure}");
    };
    check(
        |project| items(project, "move: instead").fill(Scalar::Number(0.0)),
        "`no solution`, not `solved`",
    );
    check(|project| items(project, "puzzle sequences").swap(0, 1), "after the request");
    let forget_middles = |project: &mut Project| {
        let ends = items(project, "move: end cell").clone();
        *items(project, "move: middle cell") = ends;
    };
    check(forget_middles, "the path has 18 cells, not 27");
}

/// Runs the command, checks its exit code, and gives its output and its messages.
fn run(arguments: &[&str], exit_code: i32) -> (String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_scratchproof")).args(arguments).output().unwrap();
    let [results, messages] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(exit_code), "{arguments:?}\n{results}\n{messages}");
    (results, messages)
}

fn json(arguments: &[&str], exit_code: i32) -> Value {
    serde_json::from_str(&run(&[arguments, ["--json"].as_slice()].concat(), exit_code).0).unwrap()
}

#[test]
fn verify_recognises_what_build_cube_writes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cube.sb3");
    let name = path.to_str().unwrap();
    run(&["build", "cube", "--art-free", "-o", name], 0);
    assert!(std::fs::read(&path).unwrap() == build(true).bytes());
    let report = json(&["verify", name, "--engine", "native"], 0);
    assert_eq!(report["puzzles"][0]["name"], "Cubra Blue");
    for snake_only in
        [["--claims", "claims.toml"].as_slice(), &["--driver", "cycle", "--exhaustive"]]
    {
        let (_, message) = run(&[&["verify", name], snake_only].concat(), 2);
        assert!(message.contains(&format!("{} does not apply", snake_only[0])), "{message}");
    }

    tampered(|project| items(project, "puzzle sequences").swap(0, 1)).save(&path).unwrap();
    assert!(run(&["verify", name, "--engine", "native"], 1).0.contains("FAILED"));
}

#[test]
fn solve_reads_every_form() {
    for form in [
        EXAMPLE,
        "[0 0 1 1 1 0 1 1 0 1 1 1 0 1 0 1 1 1 1 0 1 0 1 0 1 0 0]",
        "escccsccscccscsccccscscscse",
        "3,2,2,3,2,3,2,2,3,3,2,2,2,3,3,3,3",
        "2,1,1,2,1,2,1,1,2,2,1,1,1,2,2,2,2",
        "[1,1,2,-1,3,3,2,-3,-3,1,3,-2,-2,-1,-1,2,-3,2,3,3,-2,-2,1,1,2,2]",
    ] {
        let answer = json(&["cube", "solve", form], 0);
        assert_eq!(answer["sequence"], EXAMPLE, "{form}");
        assert_eq!(answer["solutions"][0]["path"][0][0], serde_json::json!([1, 16, 23]), "{form}");
    }
}

#[test]
fn solve_finds_all_solutions_of_the_puzzles_on_sale() {
    for (name, count) in [("blue", 1_usize), ("Cubra Purple", 6), ("RED", 10), ("King Snake", 4)] {
        let answer = json(&["cube", "solve", name, "--all"], 0);
        assert_eq!(answer["count"], count, "{name}");
        assert_eq!(answer["solutions"].as_array().unwrap().len(), count, "{name}");
    }
    let (_, messages) = run(&["cube", "solve", "red", "--all", "--max-solutions", "3"], 2);
    assert!(messages.contains("raise --max-solutions"), "{messages}");
}

#[test]
fn solve_prints_steps_and_notation() {
    let (results, _) = run(&["cube", "solve", EXAMPLE], 0);
    for part in ["has 1 solution.", "is not a palindrome", "2 right", "start position  [0,0,0]"] {
        assert!(results.contains(part), "no `{part}` in:\n{results}");
    }
}

#[test]
fn solve_suggests_the_example_for_its_misprint() {
    let (results, _) = run(&["cube", "solve", MISPRINT], 1);
    assert!(results.contains("has no solution") && results.contains(EXAMPLE), "{results}");
}

#[test]
fn solve_names_the_fault_in_a_text_that_is_no_snake() {
    for (text, expected) in [
        (&BLUE[..26], "has 27 cubelets, but this has 26"),
        ("0010101011110x0111011011100", "stray character `x` at position 14"),
        ("101010101111010111011011100", "cubelet 1, at position 1, is a turn"),
        ("Cubra Bleu", "neither a snake nor the name of a puzzle"),
        ("", "the snake is empty"),
    ] {
        let (results, messages) = run(&["cube", "solve", text], 2);
        assert!(results.is_empty() && messages.contains(expected), "{messages}");
    }
}

#[test]
fn solve_lists_the_snakes_with_a_prefix() {
    assert!(run(&["cube", "solve", &EXAMPLE[..14], "--prefix"], 0).0.contains(EXAMPLE));
    assert_eq!(json(&["cube", "solve", "0000", "--prefix"], 1)["count"], 0);
}

#[test]
fn the_census_has_the_known_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.csv");
    let census = json(&["cube", "census", "--csv", path.to_str().unwrap()], 0);
    for (field, figure) in [
        ("directed_paths", 4_960_608),
        ("solutions", 51_704),
        ("snakes", 11_487),
        ("palindromes", 77),
        ("with_one_solution", 3_658),
    ] {
        assert_eq!(census[field], figure, "{field}");
    }
    let csv = std::fs::read_to_string(path).unwrap();
    assert!(csv.starts_with("sequence,solutions\n"));
    assert!(csv.contains("\n011111101010101111111111110,142\n"));
    assert_eq!(csv.lines().count(), 1 + 11_487);
}
