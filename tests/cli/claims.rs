//! Claims over time and over seeds, in `test` and in `measure`.

use scratchproof::prelude::*;
use scratchproof::verify::scenario::{Session, Settings, Suite};
use scratchproof::verify::{Engine, Options, Runner};
use serde_json::json;

use crate::support::{Ran, cat, checking};

/// A check that fails on each seed on which [`die`] shows 13.
const LUCKY: &str = "never.said = 'Oops'\nsteps = []";

/// Rolls a die of 20 sides, and says "Oops" at 13.
fn die() -> Sb3 {
    let script = r#"on flag {
        roll = random(1, 20)
        if roll == 13 { mood = "cross"; say("Oops") }
    }"#;
    cat(r#"var roll = 0; var mood = "calm""#, script)
}

/// What the die shows on seeds 1 to 200, found with no scenario.
fn rolls() -> Vec<f64> {
    let runner = Runner::new(&die(), Engine::Native, Options::default()).unwrap();
    let roll = |seed| {
        let mut game = Session::with(&runner, seed).unwrap();
        game.wait(1).unwrap();
        game.variable("roll").unwrap().as_number().unwrap()
    };
    (1..=200).map(roll).collect()
}

fn unlucky_seeds() -> Vec<u64> {
    (1..).zip(rolls()).filter(|(_, roll)| *roll == 13.0).map(|(seed, _)| seed).collect()
}

/// Each tap of `a` takes 3 lives and gives 2 back in the next frame. `b` and `c` say their letter.
fn dipping() -> Sb3 {
    let scripts = r#"on flag { lives = 2 }
        on key "a" { lives += -3; wait(0.01); lives += 2 }
        on key "b" { say("b") }
        on key "c" { say("c") }"#;
    cat("var lives = 9", scripts)
}

/// Judges [`dipping`] in both versions of the format.
#[track_caller]
fn rule(rule: &str, steps: &str, code: i32) -> Ran {
    let keys = format!("{rule}\nsteps = [{steps}]");
    checking(&dipping(), 1, &keys).run("test s.toml p.sb3").exits(code);
    checking(&dipping(), 2, &keys).run("test s.toml p.sb3").exits(code)
}

#[test]
fn a_rule_sees_the_frames_inside_a_step() {
    let tap = "{ press = 'a' }, { wait_frames = 3 }, { expect.variables.lives = 1 }";
    rule("always.variables.lives.at_least = -1", tap, 0);
    rule("always.variables.lives.at_least = 0", tap, 1)
        .prints("always: variable \"lives\" to be at least 0")
        .prints("line 4, frame 2, seed 1");
    rule("never = [{ said = 'b' },\n{ variables.lives.below = 0 }]", tap, 1)
        .prints("variable \"lives\": -1")
        .prints("line 5, frame 2");
}

#[test]
fn change_in_a_rule_is_what_one_frame_did() {
    let never_falls = "never.variables.lives.change.below = 0";
    rule(never_falls, "{ set.lives = 0 }, { wait_frames = 2 }", 0);
    rule(never_falls, "{ press = 'a' }", 1).prints("from 2 to -1");
}

#[test]
fn speech_in_a_rule_is_of_one_frame_but_an_order_spans_the_run() {
    let too_early = "never = { said = 'b', variables.lives = 5 }";
    rule(too_early, "{ press = 'b' }, { set.lives = 5 }, { wait_frames = 2 }", 0);
    rule(too_early, "{ set.lives = 5 }, { press = 'b' }", 1).prints("\"b\" in this frame");
    rule("never.said = ['b', 'c']", "{ press = 'c' }, { press = 'b' }", 0);
    rule("never.said = ['b', 'c']", "{ press = 'b' }, { press = 'c' }", 1);
}

#[test]
fn any_of_needs_one_alternative() {
    let either = "always.any_of = [{ not_said = 'b' }, { variables.lives = 5 }]";
    rule(either, "{ set.lives = 5 }, { press = 'b' }, { set.lives = 1 }, { press = 'c' }", 0);
    rule(either, "{ press = 'b' }", 1).prints("not to say \"b\", or variable \"lives\" to be 5");
    rule("", "{ expect = { sprite = 'Cat', any_of = [{ x = 9 }, { y = 0 }] } }", 0);
    rule("", "{ expect = { sprite = 'Cat', any_of = [{ x = 9 }, { y = 9 }] } }", 1);
}

#[test]
fn a_misspelt_name_cannot_make_a_claim_hold() {
    rule("never.variables = { lives = 77, livs = 1 }", "", 1).prints("did you mean \"lives\"?");
    rule("pass_percent.at_most = 5", "{ expect.variables.livs = 1 }", 1).prints("did you mean");
    rule("record = ['livs']", "", 1).prints("did you mean");
}

#[test]
fn a_rate_has_its_interval_and_its_failing_seeds() {
    let unlucky = unlucky_seeds();
    let share = (200 - unlucky.len()) as f64 / 2.0;
    let claim = |least: f64| {
        checking(&die(), 2, &format!("seeds = 200\npass_percent.at_least = {least}\n{LUCKY}"))
    };
    let holds = claim(share);
    let report = holds.run("test s.toml p.sb3 --json --junit r.xml").exits(0).json();
    let series = &report["projects"][0]["checks"][0]["series"];
    assert_eq!(series["pass_percent"].as_f64(), Some(share));
    assert_eq!(series["failing_seeds"], json!(unlucky[..unlucky.len().min(10)]));
    assert!(series["interval"][0].as_f64() < Some(share));
    assert!(series["interval"][1].as_f64() > Some(share));
    assert!(holds.read("r.xml").contains("95% interval"));
    claim(share + 0.1)
        .run("test s.toml p.sb3")
        .exits(1)
        .prints(&format!("seen:     {} of 200", 200 - unlucky.len()))
        .prints(&format!("frame 1, seed {}", unlucky[0]));
}

#[test]
fn means_and_medians_are_bounded() {
    let mean = rolls().iter().sum::<f64>() / 200.0;
    let test = |claim: &str| {
        checking(&die(), 1, &format!("seeds = 200\n{claim}\nsteps = []")).run("test s.toml p.sb3")
    };
    test(&format!("mean.roll = {mean}\nmedian.frames = 1")).exits(0).prints("from 1 to 20");
    test("median.roll.at_least = 19").exits(1).prints("the median of \"roll\" to be at least 19");
    test("mean.mood = 0").exits(1).prints("\"calm\" on seed");
    test("record = ['mood']").exits(0).prints("mood: not always a number");
}

#[test]
fn the_number_of_cores_changes_nothing() {
    for claim in ["", "pass_percent = 100\nrecord = ['roll']"] {
        let folder = checking(&die(), 2, &format!("seeds = 200\n{claim}\n{LUCKY}"));
        let [one, many] = [1, 8].map(|threads| {
            let ran = folder.run_on_threads(threads, "test s.toml p.sb3 --json --coverage");
            let check = &ran.json()["projects"][0]["checks"][0];
            assert_eq!(check["failure"]["seed"], unlucky_seeds()[0]);
            let first = &check["series"]["first_failure"];
            let picture = check["failure"]["screenshot"].as_str().or(first["screenshot"].as_str());
            (ran.stdout, folder.bytes(picture.unwrap()))
        });
        assert!(one == many);
    }
}

#[test]
fn a_first_seed_moves_a_count_and_not_a_list() {
    let seed = unlucky_seeds()[1];
    let counted = checking(&die(), 2, &format!("seeds = 3\n{LUCKY}"));
    let command = format!("test s.toml p.sb3 --first-seed {seed}");
    counted.run(&command).exits(1).prints(&format!("seed {seed}"));
    counted.run("test s.toml p.sb3 --first-seed 0").exits(2).complains("from 1 up");
    let lucky = rolls().iter().position(|&roll| roll != 13.0).unwrap() + 1;
    checking(&die(), 2, &format!("seeds = [{lucky}]\n{LUCKY}")).run(&command).exits(0);
}

#[test]
fn measure_writes_a_row_for_each_game_and_jobs_can_share_them() {
    let folder = checking(&die(), 2, &format!("record = ['roll', 'frames']\n{LUCKY}"));
    let rows =
        (1..).zip(rolls()).map(|(seed, roll)| format!("it,{seed},{},{roll},1\n", roll != 13.0));
    let (header, rows) = ("check,seed,ok,roll,frames\n", rows.collect::<Vec<_>>());
    let command = "measure s.toml p.sb3 --csv g.csv --plot g.svg";
    folder.run(&format!("{command} --games 200")).exits(1).prints("failing seeds");
    assert_eq!(folder.read("g.csv"), format!("{header}{}", rows.concat()));
    assert_eq!(folder.read("g.svg").matches("class=\"bars\"").count(), 2);
    let report = folder.run(&format!("{command} --games 50 --first-seed 151 --json")).json();
    assert_eq!(report["checks"][0]["series"]["games"], 50);
    assert_eq!(folder.read("g.csv"), format!("{header}{}", rows[150..].concat()));
}

#[test]
fn wrong_uses_are_explained() {
    let folder = checking(&die(), 2, LUCKY);
    folder.write("e.toml", "[explore]\nnever.said = 'Oops'");
    for (command, complaint) in [
        ("test e.toml p.sb3", "scratchproof explore"),
        ("measure s.toml", "found no project"),
        ("measure p.sb3 p.sb3", "give a scenario"),
        ("measure s.toml p.sb3 --games 0", "cannot play 0 games"),
        ("measure s.toml p.sb3 --driver cycle", "does not apply"),
        ("measure s.toml p.sb3 --csv s.toml", "cannot write"),
    ] {
        folder.run(command).exits(2).complains(complaint);
    }
}

#[test]
fn rust_measures_too() {
    let folder = checking(&die(), 2, LUCKY);
    let mut settings = Settings::default();
    settings.games = Some(200);
    let suite = Suite::find(&[folder.path("s.toml"), folder.path("p.sb3")]).unwrap();
    let measurement = suite.measure(&settings, |_, _| {}).unwrap();
    let runs = &measurement.checks[0].series.as_ref().unwrap().runs;
    let failed: Vec<u64> = runs.iter().filter(|run| !run.ok).map(|run| run.seed).collect();
    assert_eq!(failed, unlucky_seeds());
}
