//! What the panel shows, in the real VM.

use scratchproof::games::snake::Snake;
use scratchproof::verify::{Engine, Scalar, TargetState};

use super::screen::Screen;
use super::{DRIVER_KEYS, build, plain};

/// What the digits of a readout spell, from left to right.
fn spelled(screen: &mut Screen, readout: i32) -> String {
    let state = screen.player.state().unwrap();
    let x = |digit: &TargetState| digit.x.as_number().unwrap();
    let mut digits: Vec<&TargetState> = state
        .clones("Digit")
        .filter(|digit| digit.visible && digit.variables["readout"] == Scalar::from(readout))
        .collect();
    digits.sort_by(|left, right| x(left).total_cmp(&x(right)));
    digits.iter().map(|digit| digit.costume.trim_start_matches("digit").trim()).collect()
}

/// The digits and the rows must agree with the stage's variables.
#[track_caller]
fn check_panel(screen: &mut Screen) {
    let driver = screen.text("driver");
    let speed = if driver == "human" { "human pace" } else { "steps per frame" };
    let bests = DRIVER_KEYS.map(|(_, name)| format!("best {name}"));
    let names = ["length", "steps", speed].map(String::from).into_iter().chain(bests);
    for (readout, name) in (1..).zip(names) {
        assert_eq!(spelled(screen, readout), screen.text(&name), "{name}");
    }
    assert_eq!(screen.look_of("Rows"), Some(driver));
}

#[test]
fn the_panel_follows_each_game_and_keeps_the_best_lengths() {
    let mut screen = Screen::open(&build(Snake::default().board(6, 6).seed(1)), Engine::Node);
    for (key, outcome) in [("g", "trapped"), ("v", "board full"), ("h", "crashed")] {
        screen.press(key);
        assert_eq!(screen.look_of("Banner"), None);
        check_panel(&mut screen);
        // Only a human's game needs this.
        screen.hit("right arrow");
        assert_eq!(screen.finish(), outcome);
        assert_eq!(screen.look_of("Banner").as_deref(), Some(outcome));
        check_panel(&mut screen);
        let driver = screen.text("driver");
        assert_eq!(screen.number(&format!("best {driver}")), screen.number("length"));
    }

    screen.press("z");
    check_panel(&mut screen);
    screen.press("v");
    assert!(screen.number("length") < 36);
    assert_eq!(screen.number("best shortcut"), 36, "a new game keeps the best length");
    screen.click_flag();
    assert_eq!(screen.number("best greedy"), 0, "the green flag forgets it");
    check_panel(&mut screen);
}

#[test]
fn the_panel_shows_a_slow_speed_and_a_pause() {
    let mut screen = Screen::open(&build(Snake::default()), Engine::Node);
    for _ in 0..3 {
        screen.press("z");
    }
    assert_eq!(spelled(&mut screen, 3), "1/4");
    assert_eq!(screen.look_of("Paused"), None);
    screen.press("p");
    assert!(screen.look_of("Paused").is_some());
}

#[test]
fn a_game_needs_no_green_flag() {
    let mut screen = Screen::load(&build(Snake::default()), Engine::Node);
    for sprite in ["Rows", "Cover", "Caption", "Face"] {
        assert!(screen.look_of(sprite).is_some(), "{sprite} is part of the thumbnail");
    }
    screen.tap(-60.0, 0.0);
    assert!(screen.moves_in(3) > 0);
    assert_eq!(screen.look_of("Cover"), None);
    check_panel(&mut screen);
}

#[test]
fn without_art_monitors_show_the_same() {
    let file = build(plain(12, 12).seed(24));
    let monitors = &file.project().monitors;
    assert!(monitors.iter().all(|monitor| monitor.visible && monitor.mode == "default"));
    let shown: Vec<String> = monitors
        .iter()
        .flat_map(|monitor| monitor.params.values())
        .map(Scalar::to_string)
        .collect();
    for name in ["G greedy", "R", "driver", "outcome", "length", "steps", "steps per frame", "note"]
    {
        assert!(shown.iter().any(|known| known == name), "{name} is not among {shown:?}");
    }

    let mut screen = Screen::open(&file, Engine::Node);
    screen.press("g");
    assert!(screen.text("note").starts_with("Greedy takes the shortest way"));
    screen.finish();
    assert!(screen.text("note").contains("pocket"));
    let rows = ["H human", "G greedy", "C cycle"].map(|name| screen.text(name));
    assert_eq!(rows, ["best 0", "best 37", "best 0"]);
}
