//! What the stage explains: the caption, the pocket, and the lines that T draws.

use std::collections::BTreeSet;

use scratchproof::games::snake::Snake;
use scratchproof::verify::Engine;

use super::screen::Screen;
use super::{DRIVER_KEYS, build, plain};

/// Two cells that touch, the lower number first.
type Edge = (i32, i32);

/// Every edge of a square board.
fn edges(side: i32) -> impl Iterator<Item = Edge> {
    let across =
        (1..=side * side).filter(move |cell| cell % side != 0).map(|cell| (cell, cell + 1));
    across.chain((1..=side * (side - 1)).map(move |cell| (cell, cell + side)))
}

fn caption(screen: &mut Screen) -> String {
    screen.look_of("Caption").unwrap()
}

#[test]
fn the_caption_says_what_the_driver_does_and_why_the_game_ended() {
    let mut screen = Screen::open(&build(Snake::default().board(6, 6).seed(1)), Engine::Native);
    assert_eq!(caption(&mut screen), "demonstration");
    for (key, name) in DRIVER_KEYS {
        screen.press(key);
        assert_eq!(caption(&mut screen), if name == "human" { "ready" } else { name });
    }
    let endings = [("g", "greedy trapped"), ("c", "cycle board full"), ("f", "board full")];
    for (key, topic) in endings {
        screen.press(key);
        screen.finish();
        assert_eq!(caption(&mut screen), topic);
    }
    screen.press("h");
    screen.press("right arrow");
    assert_eq!(caption(&mut screen), "human");
    screen.finish();
    assert_eq!(caption(&mut screen), "hit the wall");
    screen.press("t");
    screen.press("g");
    assert_eq!(caption(&mut screen), "tour ignored");
}

#[test]
fn the_caption_says_when_search_has_no_tour() {
    let mut screen = Screen::open(&build(Snake::default().board(5, 5).seed(1)), Engine::Native);
    screen.press("f");
    screen.next_move();
    assert_eq!(caption(&mut screen), "no tour");
}

#[test]
fn a_trapped_snake_is_shown_the_pocket_that_it_sealed() {
    let mut screen = Screen::open(&build(plain(12, 12)), Engine::Native);
    let mut largest = 0;
    for seed in 1..=8 {
        screen.set("seed", seed);
        screen.press("g");
        assert!(screen.numbers("pocket").is_empty());
        assert_eq!(screen.finish(), "trapped");
        let (pocket, body) = (screen.numbers("pocket"), screen.numbers("body"));
        assert_eq!(pocket.first(), body.last(), "seed {seed}");
        assert!(pocket.len() < body.len(), "seed {seed}");
        for (one, other) in edges(12).flat_map(|(one, other)| [(one, other), (other, one)]) {
            let leads_out = pocket.contains(&one) && !pocket.contains(&other);
            assert!(!leads_out || body[1..].contains(&other), "seed {seed}: {one} to {other}");
        }
        largest = largest.max(pocket.len());

        // Between the round head and the corner of its cell.
        let (x, y) = screen.cell_middles()[pocket[0] as usize - 1];
        let pixel = screen.player.screenshot().unwrap().pixel(x + 8, y + 8);
        assert!(pixel.iter().all(|channel| *channel > 200), "seed {seed}: {pixel:?}");
    }
    assert!(largest > 3);
}

#[test]
fn t_draws_what_the_driver_follows() {
    let mut screen = Screen::open(&build(plain(6, 6).seed(1)), Engine::Native);
    let middles = screen.cell_middles();
    for (key, followed) in [("c", Some("tour")), ("f", Some("found tour")), ("b", None)] {
        screen.press(key);
        screen.next_move();
        screen.press("p");
        let without = screen.player.screenshot().unwrap();
        screen.press("t");
        let with = screen.player.screenshot().unwrap();
        screen.press("t");

        let expected: BTreeSet<Edge> = match followed {
            Some(list) => {
                let tour = screen.numbers(list);
                let steps = tour.iter().zip(tour.iter().cycle().skip(1));
                steps.map(|(&from, &to)| (from.min(to), from.max(to))).collect()
            }
            None => edges(6).collect(),
        };
        let covered = [screen.numbers("body"), screen.numbers("plan")].concat();
        let is_in_view = |(one, other): &Edge| !covered.contains(one) || !covered.contains(other);
        for (one, other) in edges(6).filter(is_in_view) {
            let (from, to) = (middles[one as usize - 1], middles[other as usize - 1]);
            let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            let is_drawn = with.pixel(x, y) != without.pixel(x, y);
            assert_eq!(is_drawn, expected.contains(&(one, other)), "{key}: {one} to {other}");
        }
    }
}
