//! The verifier, seen to fail.

use scratchproof::games::cube::Cube;
use scratchproof::games::snake::{Driver, Snake};
use scratchproof::sb3::Sb3;
use scratchproof::verify::Engine;
use scratchproof::verify::results::Exhaustion;
use scratchproof::verify::snake::Game;
use serde_json::{Value, json};

use super::screen::Screen;
use super::tampering::{block, tampered};
use super::{assert_mentions, build, folder_with, plain, tiny};
use crate::support::Parts;

const CYCLE_WINS: &str = "[[game]]\ndriver = 'cycle'\noutcome = 'board full'";

/// The game passes as it was built, and fails with `fault` once it is changed.
#[track_caller]
fn check(engine: Engine, snake: Snake, change: impl FnOnce(&mut Parts), fault: &str) {
    let file = build(snake);
    let folder = folder_with(&tampered(&file, change));
    folder.write("honest.sb3", file.bytes());
    folder.write("claims.toml", CYCLE_WINS);
    folder.run("verify honest.sb3 --engine native --claims claims.toml").exits(0);
    let line = format!("verify game.sb3 --engine {engine} --claims claims.toml --junit report.xml");
    folder.run(&line).exits(1).prints(fault);
    assert_mentions(&folder.read("report.xml"), "<failure");
}

#[test]
fn a_tour_with_two_entries_swapped_has_its_first_bad_step_named() {
    let fault = "the step from entry 6 (cell 12) to entry 7 (cell 6) is not to a neighbour";
    check(Engine::Native, tiny(Driver::Cycle), |parts| parts.list("tour").swap(5, 9), fault);
}

#[test]
fn a_driver_that_walks_through_itself_is_stopped() {
    // The head starts on cell 7, and is told that cell 3 comes next.
    let misdirect = |parts: &mut Parts| parts.list("place in tour")[6] = json!(2);
    let fault = "step 1: the snake ran into its own body at cell 3";
    check(Engine::Node, tiny(Driver::Cycle).start_length(6), misdirect, fault);
}

#[test]
fn a_false_length_is_caught_at_the_first_meal() {
    let boast = |parts: &mut Parts| *parts.change_of("length") = json!(2);
    check(Engine::Native, tiny(Driver::Cycle), boast, "`length` is 5, but should be 4");
}

#[test]
fn a_false_outcome_is_caught() {
    let lie = |parts: &mut Parts| parts.winning_block()["inputs"]["VALUE"][1][1] = json!("trapped");
    let fault = r#"`outcome` is "trapped", but should be "board full""#;
    check(Engine::Native, tiny(Driver::Cycle), lie, fault);
}

#[test]
fn a_game_that_never_ends_runs_out_of_work() {
    fn hang(parts: &mut Parts) {
        let block = parts.winning_block();
        block["opcode"] = json!("control_forever");
        block["inputs"] = json!({});
        block["fields"] = json!({});
    }
    let fault = "used up its budget of work";
    check(Engine::Native, tiny(Driver::Cycle), hang, fault);
    // `verify` would not get as far as the real VM.
    let folder = folder_with(&tampered(&build(tiny(Driver::Cycle)), hang));
    folder.run("measure game.sb3 --engine node --games 1").exits(1).prints(fault);
}

#[test]
fn a_broken_game_fails_before_the_slow_engine_and_the_series_are_played() {
    let subtract = |parts: &mut Parts| {
        parts.change_all("operator_add", |_, block| block["opcode"] = json!("operator_subtract"))
    };
    let folder = folder_with(&tampered(&build(plain(12, 12)), subtract));
    let report = folder.run("verify game.sb3 --json").exits(1).json();
    let games = report["games"].as_array().unwrap();
    assert!(games.iter().any(|game| game["outcome"] == "fault"));
    assert!(games.iter().all(|game| game["engine"] == "native"));
    assert_eq!(report["series"], json!([]));
}

#[test]
fn a_game_without_its_public_state_is_refused() {
    let rename = |parts: &mut Parts| parts.variable("width")[0] = json!("columns");
    check(Engine::Native, tiny(Driver::Cycle), rename, "variable `width`");
}

#[test]
fn a_cube_with_a_lint_error_gets_the_report_of_a_cube() {
    let cube = Cube::default().art_free(true).build().unwrap();
    for has_error in [false, true] {
        let file = tampered(&cube, |parts| {
            parts.change_all("data_deletealloflist", |_, it| it["parent"] = json!("elsewhere"));
            if has_error {
                parts.change_all("event_whenflagclicked", |id, hat| hat["next"] = json!(id));
            }
        });
        let line = "verify game.sb3 --engine native --json";
        let printed = folder_with(&file).run(line).exits(has_error.into());
        let report = printed.json();
        assert_eq!(report["problems"] != json!([]), has_error);
        assert_eq!(report["puzzles"] == json!([]), has_error);
        let warnings = report["warnings"].as_array().unwrap();
        assert!(!warnings.is_empty());
        assert_eq!(printed.stderr.matches("warning: ").count(), warnings.len());
    }
}

#[test]
fn measure_fails_on_a_game_that_breaks_the_rules() {
    let file = tampered(&build(tiny(Driver::Cycle)), |parts| *parts.change_of("length") = json!(2));
    let report = folder_with(&file).run("measure game.sb3 --games 3 --json").exits(1).json();
    assert_eq!(report["ok"], false);
    assert_eq!(report["drivers"][0]["outcomes"], json!({"fault": 3}));
    assert_mentions(report["faults"][0].as_str().unwrap(), "cycle, seed 1: step");
}

#[test]
fn a_false_claim_misses() {
    let folder = folder_with(&build(tiny(Driver::Cycle)));
    for claim in [
        "[[game]]\ndriver = 'cycle'\nlength = 15",
        "[[game]]\ndriver = 'cycle'\nblocks_per_step = { at_most = 5 }",
        "[[series]]\ndriver = 'cycle'\ngames = 5\nnever = 'board full'",
    ] {
        folder.write("claims.toml", claim);
        let printed = folder.run("verify game.sb3 --engine native --claims claims.toml").exits(1);
        assert_eq!(printed.stdout.lines().filter(|line| line.starts_with("MISS")).count(), 1);
    }
}

/// A game in the real VM, just after the last of these foods was placed.
fn feed(file: &Sb3, driver: Driver, foods: &[usize]) -> Screen {
    let mut screen = Screen::open(file, Engine::Node);
    screen.set("steps per frame", 1);
    screen.press("h");
    screen.set("next food", foods[0] as i32);
    screen.hit(if driver == Driver::Greedy { "g" } else { "c" });
    screen.wait_until(|screen| screen.text("driver") == driver.to_string());
    for &food in &foods[1..] {
        let length = screen.number("length");
        screen.set("next food", food as i32);
        screen.wait_until(|screen| screen.number("length") > length);
        assert_eq!(screen.number("food"), food as i32);
    }
    screen
}

#[test]
fn the_food_that_is_said_to_trap_greedy_does() {
    let file = build(tiny(Driver::Greedy));
    let folder = folder_with(&file);
    let report = folder.run("verify game.sb3 --exhaustive --driver greedy --json").exits(1).json();
    let loss = &report["exhaustive"][0]["loss"];
    let foods: Vec<usize> = serde_json::from_value(loss["foods"].clone()).unwrap();
    let mut screen = feed(&file, Driver::Greedy, &foods);
    let outcome = screen.finish();
    let (length, steps) = (screen.number("length"), screen.number("steps"));
    assert_eq!(outcome, "trapped");
    assert_eq!(loss["reason"], format!("trapped at length {length} after {steps} steps"));
}

#[test]
fn trying_all_food_kills_a_shortcut_that_may_pass_the_tail() {
    let is_margin = |block: &Value| block["inputs"]["NUM2"][1][1] == 3;
    let file = tampered(&build(tiny(Driver::Shortcut)), |parts| {
        parts.only_block("operator_subtract", is_margin)["inputs"]["NUM2"][1][1] = json!(-16);
    });
    folder_with(&file)
        .run("verify game.sb3 --exhaustive")
        .exits(1)
        .prints("shortcut, with food on cells ")
        .prints("ran into its own body");
}

fn variable(name: &str) -> Value {
    block("data_variable", json!({"VARIABLE": name}))
}

fn set(name: &str, value: Value) -> Value {
    block("data_setvariableto", json!({"VARIABLE": name, "VALUE": value}))
}

fn if_above(value: Value, limit: Value, command: Value) -> Value {
    let condition = block("operator_gt", json!({"OPERAND1": value, "OPERAND2": limit}));
    block("control_if", json!({"CONDITION": condition, "SUBSTACK": command}))
}

/// Tries all food on a 4x4 game that runs `commands` on each move, and then gives up if `value` is
/// above `limit`.
fn exhaust_planted(driver: Driver, commands: &[Value], value: &Value, limit: u32) -> Exhaustion {
    let give_up = if_above(value.clone(), json!(limit), set("outcome", json!("trapped")));
    let commands = [commands, &[give_up]].concat();
    let file = tampered(&build(tiny(driver)), |parts| parts.plant(&commands));
    Game::read(&file).unwrap().exhaust(&[], 100_000, |_, _| {}).unwrap().exhaustive.remove(0)
}

#[test]
fn trying_all_food_kills_a_driver_that_loses_only_when_hungry() {
    // Each state that `shortcut` is in after 14 moves without a meal also occurs sooner after one.
    let loss = |limit| exhaust_planted(Driver::Shortcut, &[], &variable("hunger"), limit).loss;
    assert_mentions(&loss(13).unwrap().reason, "`outcome` is \"trapped\"");
    assert_eq!(loss(14), None);
}

#[test]
fn trying_all_food_finds_the_one_longest_game() {
    // On its tour the snake needs at most 13 + 12 + ... + 1 = 91 moves, and the last is not yet
    // counted when the planted blocks run.
    let loss = |limit| exhaust_planted(Driver::Cycle, &[], &variable("steps"), limit).loss;
    assert_eq!(loss(89).unwrap().foods.len(), 13);
    assert_eq!(loss(90), None);
}

#[test]
fn trying_all_food_heeds_a_table_that_a_driver_keeps() {
    let head = block("data_itemoflist", json!({"LIST": "body", "INDEX": "last"}));
    let visits = block("data_itemoflist", json!({"LIST": "table", "INDEX": head}));
    let more = block("operator_add", json!({"NUM1": visits, "NUM2": 1}));
    let count =
        [block("data_replaceitemoflist", json!({"LIST": "table", "INDEX": head, "ITEM": more}))];
    assert!(exhaust_planted(Driver::Cycle, &count, &visits, 5).loss.is_some());

    let heeding = exhaust_planted(Driver::Cycle, &count, &visits, 50);
    let ignoring = exhaust_planted(Driver::Cycle, &count, &json!(0), 50);
    assert_eq!((heeding.loss, ignoring.loss), (None, None));
    assert!(heeding.states > ignoring.states);
}

#[test]
fn trying_all_food_tries_every_draw_of_a_driver() {
    let draw = block("operator_random", json!({"FROM": 1, "TO": 30}));
    assert_eq!(exhaust_planted(Driver::Cycle, &[], &draw, 30).loss, None);
    assert_eq!(
        exhaust_planted(Driver::Cycle, &[], &draw, 29).loss.unwrap().draws.last(),
        Some(&30.0)
    );
}

#[test]
fn trying_all_food_heeds_the_scripts_that_a_move_can_sense() {
    assert!(
        exhaust_planted(Driver::Cycle, &[], &block("sensing_timer", json!({})), 2).loss.is_some()
    );
}

#[test]
fn a_loss_that_needs_another_seed_is_no_proof() {
    let loss = exhaust_planted(Driver::Cycle, &[], &variable("seed"), 1).loss;
    assert_mentions(&loss.unwrap().reason, "ordinary game with seed 2");
}

#[test]
fn a_bug_for_one_length_and_one_food_is_found_and_replays() {
    let is = |name, value| {
        block("operator_equals", json!({"OPERAND1": variable(name), "OPERAND2": value}))
    };
    let both =
        block("operator_and", json!({"OPERAND1": is("length", 11), "OPERAND2": is("food", 7)}));
    let skip = block("control_if", json!({"CONDITION": both, "SUBSTACK": set("head", json!(1))}));
    let file = tampered(&build(tiny(Driver::Cycle)), |parts| parts.plant(&[skip]));
    let proof = Game::read(&file).unwrap().exhaust(&[], 100_000, |_, _| {}).unwrap();
    let foods = &proof.exhaustive[0].loss.as_ref().unwrap().foods;
    assert_eq!((foods.len(), foods.last()), (9, Some(&7)));

    let mut screen = feed(&file, Driver::Cycle, foods);
    screen.wait(1);
    let body = screen.numbers("body");
    assert_eq!(body[body.len() - 1], 2, "the head leaps to the cell after cell 1");
    assert_ne!(body[body.len() - 2], 1);
}
