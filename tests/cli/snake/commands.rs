//! The files, reports and messages of `build`, `verify` and `measure`.

use scratchproof::games::snake::Driver;
use scratchproof::verify::VM_VERSION;
use scratchproof::verify::report::sha256;
use serde_json::json;

use super::tampering::tampered;
use super::{assert_mentions, build, folder_with, plain, tiny};
use crate::support::{Folder, Ran};

const PUBLISHED: &str = include_str!("../inputs/published.toml");

#[test]
fn builds_repeat_byte_for_byte() {
    let folder = Folder::empty();
    let mut builds = Vec::new();
    for options in ["", " --art-free", " --seed 5", " --board 7x5 --start-length 1"] {
        folder.run(&format!("build -o first.sb3{options}")).exits(0);
        let printed = folder.run(&format!("build -o second.sb3{options}")).exits(0);
        let hash = sha256(&folder.bytes("first.sb3"));
        assert_eq!(sha256(&folder.bytes("second.sb3")), hash);
        assert_mentions(&printed.stdout, &hash);
        assert!(!builds.contains(&hash), "{options} has no effect");
        builds.push(hash);
    }
}

#[test]
fn a_build_without_art_has_one_blank_costume_and_no_sound() {
    let file = build(plain(12, 12));
    let targets = &file.project().targets;
    for target in targets {
        assert_eq!((target.costumes.len(), target.sounds.len()), (1, 0), "{}", target.name);
        assert_eq!(target.costumes[0].asset_id, targets[0].costumes[0].asset_id);
    }
}

#[test]
fn verify_builds_the_default_game_and_its_page() {
    let folder = Folder::empty();
    folder.write("claims.toml", PUBLISHED);
    let printed = folder.run("verify --engine native --claims claims.toml").exits(0);
    assert_mentions(&printed.stdout, &sha256(&folder.bytes("dist/snake.sb3")));
    assert_mentions(&printed.stdout, "Seed 24: It was picked by hand.");
    let row = printed.stdout.lines().find(|line| line.starts_with("greedy")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().collect();
    assert_eq!(cells[..7], ["greedy", "native", "24", "trapped", "37", "309", "338"]);
    assert_mentions(&folder.read("dist/snake.md"), row);
}

#[test]
fn the_reports_of_verify_name_the_file_the_vm_and_each_engine() {
    let file = build(tiny(Driver::Cycle));
    let folder = folder_with(&file);
    let report =
        folder.run("verify game.sb3 --engine node --json --junit report.xml").exits(0).json();
    let hash = sha256(file.bytes());
    assert_eq!(report["ok"], true);
    assert_eq!(report["sha256"], hash);
    assert_eq!(report["vm_version"], VM_VERSION);
    assert_eq!(report["board"], "4x4");
    let game = &report["games"][0];
    let fields = ["driver", "seed", "outcome", "length", "engine"].map(|name| &game[name]);
    assert_eq!(json!(fields), json!(["cycle", 24, "board full", 16, "node"]));
    assert!(game["steps"].as_u64().unwrap() >= 13);
    assert_eq!(report["series"][0]["wins"], 1000);
    assert_eq!(report["skipped"][0]["reason"], "it is for 12x12");

    let junit = folder.read("report.xml");
    for expected in [hash.as_str(), VM_VERSION, "snake.node", "snake.native", r#"failures="0""#] {
        assert_mentions(&junit, expected);
    }
    assert_eq!(junit.matches("<testcase").count(), report["claims"].as_array().unwrap().len());
}

#[test]
fn claims_that_do_not_fit_are_not_passed_over_in_silence() {
    let folder = folder_with(&build(tiny(Driver::Cycle)));
    folder.write("claims.toml", "\n[[game]]\ndriver = 'cycle'\nboard = '6x6'\nlength = 36");
    folder
        .run("verify game.sb3 --engine native --claims claims.toml")
        .exits(0)
        .complains("no claim fits this file")
        .complains("line 2: it is for 6x6");
}

#[test]
fn the_csv_the_json_and_the_plot_of_measure_agree() {
    let folder = folder_with(&build(plain(4, 4)));
    let options = "--driver greedy,cycle --games 9 --first-seed 5 --csv games.csv --plot games.svg";
    let report = folder.run(&format!("measure game.sb3 {options} --json")).exits(0).json();
    let csv = folder.read("games.csv");
    let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0], ["driver", "seed", "outcome", "length", "steps"]);
    assert_eq!(rows.len(), 1 + 2 * 9);
    for (index, games) in rows[1..].chunks(9).enumerate() {
        let summary = &report["drivers"][index];
        assert_eq!(summary["driver"], games[0][0]);
        assert_eq!([games[0][1], games[8][1]], ["5", "13"]);
        assert_eq!(summary["wins"], games.iter().filter(|game| game[2] == "board full").count());
        let mut steps: Vec<u32> = games.iter().map(|game| game[4].parse().unwrap()).collect();
        steps.sort_unstable();
        for (name, place) in [("min", 0), ("median", 4), ("max", 8)] {
            assert_eq!(summary["steps"][name].as_f64(), Some(f64::from(steps[place])), "{name}");
        }
        assert_mentions(&folder.read("games.svg"), &format!(">median {}<", steps[4]));
    }
}

#[test]
fn results_depend_neither_on_the_threads_nor_on_how_a_run_is_split() {
    let folder = folder_with(&build(plain(6, 6)));
    let measure = |threads: u32, options: &str| {
        let line = format!("measure game.sb3 --csv games.csv --json {options}");
        let printed = folder.run_on_threads(threads, &line).exits(0);
        let rows: Vec<String> =
            folder.read("games.csv").lines().skip(1).map(String::from).collect();
        (printed.stdout, rows)
    };
    let whole = measure(1, "--games 12");
    assert_eq!(measure(5, "--games 12"), whole);

    let mut joined = measure(2, "--games 5").1;
    joined.extend(measure(2, "--games 7 --first-seed 6").1);
    let mut rows = whole.1;
    rows.sort();
    joined.sort();
    assert_eq!(joined, rows);
}

#[test]
fn yours_plays_only_when_it_is_asked_for() {
    let folder = folder_with(&build(plain(4, 4)));
    for line in ["measure game.sb3 --games 1", "verify game.sb3 --engine native"] {
        assert!(!folder.run(line).exits(0).stdout.contains("yours"), "{line}");
    }
    let report = folder.run("verify game.sb3 --driver yours --engine node --json").exits(0).json();
    assert_eq!(report["games"][0]["driver"], "yours");
    assert_eq!(report["series"][0]["games"], 100);

    let without = tampered(&build(plain(4, 4)), |parts| {
        let is_y = |hat: &serde_json::Value| hat["fields"]["KEY_OPTION"][0] == "y";
        parts.only_block("event_whenkeypressed", is_y)["fields"]["KEY_OPTION"][0] = json!("9");
    });
    folder.write("game.sb3", without.bytes());
    for command in ["measure", "verify", "verify --exhaustive"] {
        folder
            .run(&format!("{command} game.sb3 --driver yours"))
            .exits(2)
            .complains("the game has no driver `yours`");
    }
}

#[test]
fn a_remix_that_crashes_or_circles_keeps_the_rules_and_loses() {
    // The head starts on cell 3, and cells 3, 4, 8 and 7 make a circle.
    for (ways, outcome) in [(["up"; 4], "crashed"), (["right", "down", "up", "left"], "stalled")] {
        let project = plain(4, 4).project_with_driver(|s, helm| {
            for (cell, way) in [3, 4, 7, 8].into_iter().zip(ways) {
                s.if_(helm.head().eq(cell), |s| helm.steer(s, way));
            }
        });
        let folder = folder_with(&project.unwrap().build().unwrap());
        let report =
            folder.run("measure game.sb3 --driver yours --games 20 --json").exits(0).json();
        assert!(report["drivers"][0]["outcomes"][outcome].as_u64().unwrap() >= 10, "{report}");
        let report =
            folder.run("verify game.sb3 --exhaustive --driver yours --json").exits(1).json();
        assert_mentions(report["exhaustive"][0]["loss"]["reason"].as_str().unwrap(), outcome);
    }
}

#[test]
fn bad_input_gets_a_clear_message() {
    let file = build(tiny(Driver::Cycle));
    let folder = folder_with(&file);
    folder.write("cut.sb3", &file.bytes()[..file.bytes().len() / 2]);
    folder.write("other.sb3", scratchproof::Project::new().build().unwrap().bytes());
    folder.write("misspelt.toml", "[[game]]\ndriver = 'cycle'\nlenght = 16");
    folder.write("newer.toml", "version = 2\n[[game]]\ndriver = 'cycle'");
    for (line, message) in [
        ("verify absent.sb3", "absent.sb3: there is no such file"),
        ("measure absent.sb3", "absent.sb3: there is no such file"),
        ("verify cut.sb3", "cut off or damaged"),
        ("verify other.sb3", "this is no Snake game"),
        ("verify game.sb3 --claims misspelt.toml", "`length`"),
        ("verify game.sb3 --claims newer.toml", "update scratchproof"),
        ("verify game.sb3 --exhaustive --max-states 10", "raise `--max-states`"),
        ("measure game.sb3 --games 0", "cannot play 0 games"),
        ("measure game.sb3 --first-seed 0", "use a seed from 1 up"),
        ("measure game.sb3 --driver human", "no computer driver"),
        ("measure game.sb3 --plot games.png", "the file is SVG"),
    ] {
        let printed = folder.run(line).exits(2);
        assert_mentions(&printed.stderr, message);
        assert_eq!(printed.stdout, "", "{line}");
    }
}

#[test]
fn a_vm_with_the_wrong_hash_is_refused() {
    let folder = folder_with(&build(tiny(Driver::Cycle)));
    folder.write("vm.js", "// Not the VM.");
    Ran::of(folder.command("verify game.sb3").env("SCRATCHPROOF_VM", "vm.js"))
        .exits(2)
        .complains(&format!("is not scratch-vm {VM_VERSION}: its SHA-256 is"));
}

/// Only on Unix does the environment say where the cache is.
#[cfg(unix)]
#[test]
fn without_npm_the_user_is_told_what_to_do() {
    let folder = folder_with(&build(tiny(Driver::Cycle)));
    let bare = |line: &str| {
        let places = ["PATH", "HOME", "XDG_CACHE_HOME"].map(|name| (name, folder.path("")));
        Ran::of(folder.command(line).envs(places).env("SCRATCHPROOF_VM", ""))
    };
    bare("verify game.sb3").exits(2).complains("npm is not installed").complains("--engine native");
    bare("measure game.sb3 --games 1").exits(0);
}
