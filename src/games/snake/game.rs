//! The script that plays: it starts a game, and then makes each frame's moves.

use super::drivers::{self, Driver};
use super::routes::Routes;
use super::rules::Rules;
use super::state::State;
use crate::prelude::*;

pub fn add(project: &Project, state: &State, search_shortcuts: bool) {
    let sprite = project.sprite("Game").hidden();
    let start: CustomBlock = sprite.declare("start a game");
    let play_frame: CustomBlock = sprite.declare("play one frame");
    let keep_best: CustomBlock = sprite.declare("keep the best length");
    sprite.when_received(state.play, |s| {
        s.comment("A driver's key restarts this script. Drawing ends the frame, so the loop makes one pass a frame.");
        s.call(start, ());
        s.broadcast(state.started);
        s.broadcast(state.draw);
        s.wait(0);
        s.while_(state.is_playing(), |s| {
            s.call(play_frame, ());
            s.broadcast(state.draw);
        });
    });

    let rules = Rules::add(sprite, state);
    let routes = Routes::add(&rules);
    let blocks = drivers::add(project, &rules, &routes, search_shortcuts);
    sprite.define(start, |s, ()| {
        s.warp();
        s.set(state.driver, state.chosen);
        s.clear(state.plan);
        s.clear(state.found_tour);
        s.call(rules.set_up, ());
        s.call(routes.reset, ());
        for prepare in blocks.iter().filter_map(|(_, blocks)| blocks.prepare) {
            s.call(prepare, ());
        }
        s.call(keep_best, ());
        s.set(state.steps, 0);
    });
    sprite.define(play_frame, |s, ()| {
        s.warp();
        for (driver, blocks) in &blocks {
            s.if_(state.driver.eq(driver.name()), |s| match driver {
                Driver::Human => s.call(blocks.drive, ()),
                _ => s.repeat(state.steps_per_frame, |s| {
                    _ = s.if_(state.is_playing(), |s| s.call(blocks.drive, ()))
                }),
            });
        }
        s.call(keep_best, ());
    });
    sprite.define(keep_best, |s, ()| {
        for (driver, best) in &state.drivers {
            s.if_(state.driver.eq(driver.name()).and(state.length.gt(*best)), |s| {
                s.set(*best, state.length)
            });
        }
    });
}
