//! What the panel shows, in the real VM.

use scratchproof::games::snake::Snake;
use scratchproof::verify::{Engine, Scalar, State, TargetState};

use super::screen::Screen;
use super::{DRIVER_KEYS, build, plain};

/// The number that some of the digits spell, read from left to right.
fn spelled(state: &State, is_part: impl Fn(&TargetState) -> bool) -> i32 {
    let x = |digit: &TargetState| digit.x.as_number().unwrap();
    let mut digits: Vec<&TargetState> =
        state.clones("Digit").filter(|digit| digit.visible && is_part(digit)).collect();
    digits.sort_by(|left, right| x(left).total_cmp(&x(right)));
    let text: String =
        digits.iter().map(|digit| digit.costume.trim_start_matches("digit").trim()).collect();
    text.parse().unwrap()
}

/// The digits and the rows must agree with the stage's variables.
#[track_caller]
fn check_panel(screen: &mut Screen) {
    let state = screen.player.state().unwrap();
    for (readout, name) in [(1, "length"), (2, "steps"), (3, "steps per frame")] {
        let shown = spelled(&state, |digit| digit.variables["readout"] == Scalar::from(readout));
        assert_eq!(shown, screen.number(name), "{name}");
    }
    let rows: Vec<&TargetState> = state.clones("Row").filter(|row| row.visible).collect();
    assert_eq!(rows.len(), DRIVER_KEYS.len());
    for (row, (_, name)) in rows.into_iter().zip(DRIVER_KEYS) {
        assert_eq!(row.costume, format!("{name} {}", screen.text("driver") == name));
        let best = screen.number(&format!("best {name}"));
        assert_eq!(spelled(&state, |digit| digit.y == row.y), best, "{name}");
    }
}

fn banner(screen: &mut Screen) -> Option<String> {
    let state = screen.player.state().unwrap();
    let banner = state.target(Some("Banner")).unwrap();
    banner.visible.then(|| banner.costume.clone())
}

#[test]
fn the_panel_follows_each_game_and_keeps_the_best_lengths() {
    let mut screen = Screen::open(&build(Snake::default().board(6, 6).seed(1)), Engine::Node);
    for (key, outcome) in [("g", "trapped"), ("v", "board full"), ("h", "crashed")] {
        screen.press(key);
        assert_eq!(banner(&mut screen), None);
        check_panel(&mut screen);
        assert_eq!(screen.finish(), outcome);
        assert_eq!(banner(&mut screen).as_deref(), Some(outcome));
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
fn without_art_monitors_show_the_same() {
    let file = build(plain(12, 12).seed(24));
    let monitors = file.project().monitors.iter().filter(|monitor| monitor.visible);
    let shown: Vec<String> =
        monitors.flat_map(|monitor| monitor.params.values()).map(Scalar::to_string).collect();
    for name in ["keys and best lengths", "driver", "outcome", "length", "steps", "steps per frame"]
    {
        assert!(shown.iter().any(|known| known == name), "{name} is not among {shown:?}");
    }

    let mut screen = Screen::open(&file, Engine::Node);
    screen.press("g");
    screen.finish();
    let rows = screen.texts("keys and best lengths");
    assert_eq!(rows[..3], ["H human 0", "G greedy 37", "C cycle 0"]);
}
