//! Keys and taps, in the real VM.

use scratchproof::games::snake::Snake;
use scratchproof::verify::Engine;

use super::screen::Screen;
use super::{DRIVER_KEYS, build};

/// The far corner of 12x12, where food is out of the way.
const FAR_CORNER: i32 = 144;

/// The snake starts on cells 1, 2 and 3, heading right. The cell below 3 is 15.
fn open() -> Screen {
    Screen::open(&build(Snake::default().seed(24)), Engine::Node)
}

#[test]
fn the_flag_starts_a_demonstration_and_each_key_its_driver() {
    let mut screen = open();
    assert_eq!(screen.text("driver"), "shortcut");
    screen.set("steps per frame", 3);
    for (key, name) in DRIVER_KEYS {
        screen.wait(6);
        screen.press(key);
        assert_eq!(screen.text("driver"), name);
        assert!(screen.number("steps") <= 3, "{name} starts a new game");
        screen.next_move();
        assert_eq!(screen.number("steps per frame"), 3, "{name} keeps the speed");
        assert_eq!(screen.number("seed"), 24);
    }
}

#[test]
fn z_and_x_set_the_moves_of_each_frame() {
    let mut screen = open();
    screen.press("c");
    for (key, speeds) in [("z", &[1, 1][..]), ("x", &[2, 4, 8, 16, 16][..]), ("z", &[8, 4][..])] {
        for &speed in speeds {
            screen.press(key);
            let steps = screen.number("steps");
            screen.wait(1);
            assert_eq!(screen.number("steps per frame"), speed);
            assert_eq!(screen.number("steps") - steps, speed);
        }
    }
}

#[test]
fn r_repeats_a_seeded_game_and_t_draws_the_tour() {
    let mut screen = open();
    screen.press("g");
    assert_eq!(screen.finish(), "trapped");
    let body = screen.numbers("body");
    screen.press("r");
    assert_eq!([screen.text("driver"), screen.text("outcome")], ["greedy", "playing"]);
    screen.finish();
    assert_eq!(screen.numbers("body"), body);

    screen.wait(2);
    let without = screen.player.screenshot().unwrap();
    screen.press("t");
    assert!(screen.player.screenshot().unwrap().difference(&without) > 0.01);
    screen.press("t");
    assert!(screen.player.screenshot().unwrap().difference(&without) < 0.0001);
    assert_eq!(screen.numbers("body"), body);
}

#[test]
fn a_human_steers_by_arrows_or_letters() {
    let mut screen = open();
    for [up, right, down, left] in
        [["up arrow", "right arrow", "down arrow", "left arrow"], ["w", "d", "s", "a"]]
    {
        screen.take_over(FAR_CORNER);
        for (key, cell) in [(down, 15), (left, 14), (down, 26), (right, 27), (up, 15)] {
            screen.hit(key);
            assert_eq!(screen.next_move(), cell, "{key}");
        }
    }

    screen.take_over(FAR_CORNER);
    screen.hit("left arrow");
    assert_eq!(screen.next_move(), 4, "there is no reversing");
    screen.hit("down arrow");
    screen.hit("left arrow");
    assert_eq!([screen.next_move(), screen.next_move()], [16, 15], "a double turn is kept");

    screen.take_over(FAR_CORNER);
    screen.hit("up arrow");
    assert_eq!(screen.finish(), "crashed");
    assert_eq!(screen.numbers("body"), [1, 2, 3]);
}

#[test]
fn a_human_gets_time_to_think_and_the_food_that_was_ordered() {
    let mut screen = open();
    screen.take_over(4);
    assert_eq!([screen.number("food"), screen.number("next food")], [4, 0]);
    screen.set("next food", 5);
    assert!(screen.frames_to_next_move() >= 10);
    assert_eq!([screen.number("length"), screen.number("food")], [4, 5]);

    // The body covers cell 2, so that order is dropped.
    screen.set("next food", 2);
    assert_eq!(screen.frames_to_next_move(), 5);
    let food = screen.number("food");
    assert!((6..=FAR_CORNER).contains(&food), "{food}");

    screen.set("steps per frame", 16);
    screen.next_move();
    assert_eq!(screen.frames_to_next_move(), 2);
}

/// `button` gives the middle of each driver's button, then of slower, faster, tour and restart.
fn check_taps(snake: Snake, button: impl Fn(usize) -> (f64, f64)) {
    let mut screen = Screen::open(&build(snake.seed(24)), Engine::Node);
    let tap_button = |screen: &mut Screen, index: usize| {
        let (x, y) = button(index);
        screen.tap(x, y);
    };
    for (index, (_, name)) in DRIVER_KEYS.into_iter().enumerate() {
        tap_button(&mut screen, index);
        assert_eq!(screen.text("driver"), name);
    }
    for (index, speed) in [(7, 1), (8, 2)] {
        tap_button(&mut screen, index);
        assert_eq!(screen.number("steps per frame"), speed);
    }
    tap_button(&mut screen, 9);
    assert_eq!(screen.text("shows tour"), "true");
    assert!(screen.number("steps") > 2);
    tap_button(&mut screen, 10);
    assert!(screen.number("steps") <= 2);

    screen.take_over(FAR_CORNER);
    screen.tap(-60.0, -50.0);
    assert_eq!(screen.next_move(), 15, "a tap below turns down");
    screen.tap(-220.0, 0.0);
    assert_eq!(screen.next_move(), 14, "a tap on the left turns left");
    assert_eq!(screen.finish(), "crashed");
    screen.tap(-60.0, 0.0);
    assert_eq!(screen.text("outcome"), "playing", "a tap starts a finished game again");
}

#[test]
fn taps_work_with_art() {
    let others = [(136.0, -111.0), (214.0, -111.0), (145.0, -141.0), (204.0, -141.0)];
    check_taps(Snake::default(), |index| match index {
        0..7 => (175.0, 64.0 - 24.0 * index as f64),
        _ => others[index - 7],
    });
}

#[test]
fn taps_work_without_art() {
    check_taps(Snake::default().art_free(true), |index| (76.0, 141.0 - 24.0 * index as f64));
}
