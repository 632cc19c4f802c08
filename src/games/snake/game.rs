//! The script that plays: it starts a game, and then makes each frame's moves.

use super::drivers::{Driver, Drivers, Helm};
use super::pace::Pace;
use super::pocket;
use super::routes::Routes;
use super::rules::Rules;
use super::state::{BOARD_FULL, State};
use crate::prelude::*;

const YOUR_TURN: &str = "Make your own driver: change \"drive yours\", just below, and press Y.";
const WHERE_THINGS_ARE: &str = "Read down each column, from the left. First come the drivers, \
    whose names start with \"drive\". Then come \"when I receive play\", the rules, the route \
    finder and the drivers' smaller steps. The Stage has the keys and taps, and the other \
    sprites only draw.\n\nCells are numbered from 1, row by row from the top left.";

pub fn add(
    project: &Project,
    state: &State,
    search_shortcuts: bool,
    drive_yours: impl FnOnce(&mut Script, Helm<'_>),
) {
    let sprite = project.sprite("Game").hidden();
    if state.has(Driver::Yours) {
        sprite.comment(&format!("{YOUR_TURN}\n\n{WHERE_THINGS_ARE}"));
    } else {
        sprite.comment(WHERE_THINGS_ARE);
    }
    let drivers = Drivers::declare(sprite);

    let start: CustomBlock = sprite.declare("start a game");
    let play_frame: CustomBlock = sprite.declare("play one frame");
    add_scripts(sprite, state, start, play_frame);
    let pace = Pace::add(sprite, state);
    let keep_best = add_keep_best(sprite, state);
    let rules = Rules::add(sprite, state);
    let routes = Routes::add(&rules);
    let find_pocket = pocket::add(&rules, &routes);
    drivers.define(&rules, &routes, search_shortcuts, drive_yours);

    sprite.define(start, |s, ()| {
        s.warp();
        s.set(state.driver, state.chosen);
        for list in [state.plan, state.found_tour, state.turns, state.pocket] {
            s.clear(list);
        }
        s.set(state.failed_tries, 0);
        s.set(state.heading, state.board.side_at(state.start_length));
        pace.start(s, state);
        s.call(rules.set_up, ());
        s.call(routes.reset, ());
        s.call(keep_best, ());
        s.set(state.steps, 0);
    });
    sprite.define(play_frame, |s, ()| {
        s.warp();
        let length_before = s.local("length before", state.length);
        let moves = s.local("moves", pace.moves_in_frame.call(()));
        for (driver, _) in &state.drivers {
            s.if_(state.is_driving(*driver), |s| {
                s.repeat(moves, |s| {
                    s.if_(state.is_playing(), |s| s.call(drivers.blocks[driver], ()));
                });
            });
        }
        s.if_(state.length.gt(length_before), |s| s.call(keep_best, ()));
        s.if_(!state.is_playing().or(state.outcome.eq(BOARD_FULL)), |s| {
            s.if_(rules.has_no_move(), |s| s.call(find_pocket, ()));
        });
    });
}

fn add_scripts(sprite: Target, state: &State, start: CustomBlock, play_frame: CustomBlock) {
    sprite.when_received(state.play, |s| {
        s.comment(
            "A driver's key restarts this script. Drawing ends the frame, so the loop makes one \
             pass a frame.",
        );
        s.call(start, ());
        s.broadcast(state.started);
        s.broadcast(state.draw);
        s.wait(0);
        s.while_(state.is_playing(), |s| {
            s.call(play_frame, ());
            s.broadcast(state.draw);
        });
    });
    sprite.when_received(state.started, |s| {
        s.comment(
            "From this the Stage tells how long ago a game ended, or that the stop sign cut it \
             short. It goes on even while a driver thinks for several frames.",
        );
        s.while_(state.is_playing(), |s| s.set(state.last_played, timer()));
    });
}

fn add_keep_best(sprite: Target, state: &State) -> CustomBlock {
    sprite.block::<()>("keep the best length", |s, ()| {
        for (driver, best) in &state.drivers {
            s.if_(state.is_driving(*driver).and(state.length.gt(*best)), |s| {
                s.set(*best, state.length)
            });
        }
    })
}
