//! The driver `yours`, as it comes and as it is given from Rust.

#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/snake_driver.rs"]
mod snake_driver;

use scratchproof::games::snake::{Driver, Helm, Snake};
use scratchproof::prelude::*;
use scratchproof::verify::snake::{Driver as Judged, Outcome};
use scratchproof::verify::{Engine, Sb3};

use super::screen::Screen;
use super::{build, games, plain, tiny};

/// A game of `yours` that has been played to its end.
fn played(snake: Snake, drive: impl FnOnce(&mut Script, Helm<'_>)) -> Screen {
    let file = snake.seed(1).project_with_driver(drive).unwrap().build().unwrap();
    let mut screen = Screen::open(&file, Engine::Native);
    screen.press("y");
    screen.finish();
    assert_eq!(screen.text("driver"), "yours");
    screen
}

#[test]
fn as_it_comes_it_eats_for_a_while_and_crashes_when_no_move_is_left() {
    let mut screen = Screen::open(&build(plain(12, 12).seed(24)), Engine::Node);
    screen.press("y");
    assert_eq!(screen.finish(), "crashed");
    assert!(screen.number("length") > 5);
    assert_eq!(screen.numbers("pocket").first(), screen.numbers("body").last());
}

#[test]
fn its_block_is_the_first_script_of_the_first_sprite() {
    let file = build(plain(4, 4));
    let sprite = &file.project().targets[1];
    let first = sprite.scripts().min_by_key(|(_, top)| [top.x, top.y].map(|it| it.unwrap() as i64));
    let prototype = first.unwrap().1.input("custom_block").unwrap().block_id().unwrap();
    let mutation = sprite.block(prototype).unwrap().mutation.as_ref().unwrap();
    assert_eq!(mutation.proccode(), Some("drive yours"));
}

#[test]
fn an_illegal_move_is_a_crash_and_moves_nothing() {
    for (direction, cause) in [
        ("up", "hit the wall"),
        ("left", "hit the body"),
        ("sideways", "no direction"),
        ("1", "no direction"),
    ] {
        let mut screen = played(tiny(Driver::Cycle), |s, helm| helm.steer(s, direction));
        assert_eq!([screen.text("outcome"), screen.text("cause of the crash")], ["crashed", cause]);
        assert_eq!((screen.number("steps"), screen.numbers("body")), (0, vec![1, 2, 3]));
    }
}

#[test]
fn each_move_needs_a_direction_of_its_own() {
    let mut screen = played(plain(6, 6), |s, helm| {
        s.if_(helm.head().eq(3), |s| helm.steer(s, "down"));
    });
    assert_eq!(screen.text("cause of the crash"), "no direction");
    assert_eq!(screen.number("steps"), 1);
}

#[test]
fn the_helpers_answer_for_any_cell() {
    let mut screen = played(plain(5, 4), |s, helm| {
        let neighbours = [(7, "up"), (7, "right"), (7, "down"), (7, "left"), (5, "right")];
        for (cell, direction) in neighbours.into_iter().chain([(0, "down"), (7, "back")]) {
            s.push(helm.plan(), helm.neighbour(cell, direction));
        }
        for cell in [0, 1, 2, 3, 4, 20, 21, 22] {
            s.push(helm.plan(), helm.is_free(cell).int());
        }
        s.push(helm.plan(), helm.distance_to_food(1));
    });
    let (answers, food) = (screen.numbers("plan"), screen.number("food"));
    assert_eq!(answers[..7], [2, 8, 12, 6, 0, 0, 0]);
    assert_eq!(answers[7..15], [0, 1, 0, 0, 1, 1, 0, 0], "the tail on cell 1 makes way");
    assert_eq!(answers[15..], [(food - 1) % 5 + (food - 1) / 5]);
}

#[test]
fn the_example_makes_the_moves_of_cycle() {
    let mut screen = played(plain(6, 4), snake_driver::sweep);
    assert_eq!(screen.text("outcome"), "board full");
    let end = (screen.number("steps"), screen.numbers("body"));
    screen.press("c");
    screen.finish();
    assert_eq!((screen.number("steps"), screen.numbers("body")), end);
}

fn sweeping_after(first: impl FnOnce(&mut Script, Helm<'_>)) -> Sb3 {
    let project = tiny(Driver::Cycle).project_with_driver(|s, helm| {
        first(s, helm);
        snake_driver::sweep(s, helm);
    });
    project.unwrap().build().unwrap()
}

#[test]
fn a_driver_that_waits_or_speaks_is_judged_as_it_plays() {
    let plain = games(&sweeping_after(|_, _| {}), &[Judged::Yours], 2);
    assert_eq!(plain[0].outcome, Outcome::BoardFull);
    let pauses: [fn(&mut Script); 3] =
        [|s| s.wait(0.1), |s| s.say_for("Hm", 2), |s| s.set_volume(50)];
    for pause in pauses {
        assert_eq!(games(&sweeping_after(|s, _| pause(s)), &[Judged::Yours], 2), plain);
    }
    let stuck = games(&sweeping_after(|s, _| s.wait(100)), &[Judged::Yours], 1);
    assert!(stuck[0].fault.as_ref().unwrap().contains("over a minute"), "{stuck:?}");
}

#[test]
fn a_driver_that_writes_the_games_state_is_a_fault() {
    let file = sweeping_after(|s, helm| {
        let own = helm.sprite().variable("mine", 0);
        s.call(helm.sprite().block::<()>("cheat", |s, ()| s.set(own, 0)), ());
        s.clear(helm.plan());
    });
    assert_eq!(games(&file, &[Judged::Yours], 1)[0].outcome, Outcome::BoardFull);
    for name in ["next food", "generator", "hunger"] {
        let mut parts = crate::support::Parts::of(&file);
        let targets = file.project().targets.iter();
        let (id, _) = targets.flat_map(|it| &it.variables).find(|it| it.1.name == name).unwrap();
        let mut blocks = parts.blocks().values_mut();
        let write = blocks.find(|block| block["fields"]["VARIABLE"][0] == "mine").unwrap();
        write["fields"]["VARIABLE"] = serde_json::json!([name, id]);
        let game = games(&Sb3::from_bytes(parts.zipped()).unwrap(), &[Judged::Yours], 1).remove(0);
        assert!(game.fault.unwrap().contains(&format!("writes `{name}`")));
    }
}
