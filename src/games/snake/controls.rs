//! Keys and taps. Scratch loses a press while its hat still runs, so no script here ever waits.

use super::Driver;
use super::layout::{Action, Area, Layout, on_stage};
use super::state::{FASTEST, State};
use super::view::Positions;
use crate::prelude::*;

/// The keys for up, right, down and left.
const STEERING_KEYS: [[&str; 2]; 4] =
    [["up arrow", "w"], ["right arrow", "d"], ["down arrow", "s"], ["left arrow", "a"]];
const MOST_WAITING_TURNS: i32 = 3;

pub fn add(project: &Project, state: &State, layout: &Layout, positions: Positions) {
    let stage = project.stage();
    let last_side = stage.declare::<(), Int>("the side after the waiting turns");
    stage.define(last_side, |s, ()| {
        s.if_(state.turns.is_empty(), |s| s.return_value(last_side, state.heading));
        state.turns.last()
    });
    let steer = stage.block::<Int>("steer to side {side}", |s, side| {
        s.comment("The sides 0 to 3 are up, right, down and left. A turn waits in a list until the snake moves. Going straight on is no turn, and neither is going back into the neck.");
        let quarters = s.local("quarter turns", (side - last_side.call(())) % 4);
        let is_turn = (quarters % 2).eq(1).or(quarters.eq(2).and(state.length.eq(1)).and(state.turns.is_empty()));
        s.if_(is_turn.and(state.turns.len().lt(MOST_WAITING_TURNS)), |s| s.push(state.turns, side));
    });
    for (side, keys) in (0..).zip(STEERING_KEYS) {
        for key in keys {
            stage.when_key_pressed(key, |s| s.call(steer, side));
        }
    }

    let press = stage.block::<Text>("press {key}", |s, key| {
        s.comment("What a key or its button does.");
        for (action, _) in &layout.buttons {
            s.if_(key.eq(action.key()), |s| perform(s, state, *action));
        }
    });
    for (action, _) in &layout.buttons {
        stage.when_key_pressed(action.key(), |s| s.call(press, action.key()));
    }

    stage.when_clicked(|s| s.broadcast(state.tapped));
    stage.when_received(state.tapped, |s| {
        s.comment("A tap on the board turns a human's snake towards the finger, or starts a finished game again.");
        for (action, area) in &layout.buttons {
            s.if_(is_mouse_in(*area), |s| s.call(press, action.key()));
        }
        let panel_left = layout.buttons.iter().map(|(_, area)| on_stage(area.left, 0).0).fold(f64::INFINITY, f64::min);
        s.if_(mouse_x().lt(panel_left), |s| {
            let head = || state.body.last();
            s.if_(!state.is_playing(), |s| s.broadcast(state.play))
                .else_if(state.driver.ne(Driver::Human.name()), |s| s.return_())
                .else_if((last_side.call(()) % 2).eq(1), |s| s.call(steer, mouse_y().lt(positions.y.at(head())).int() * 2))
                .else_(|s| s.call(steer, mouse_x().lt(positions.x.at(head())).int() * 2 + 1));
        });
    });
}

fn perform(s: &mut Script, state: &State, action: Action) {
    let speed = state.steps_per_frame;
    match action {
        Action::Play(driver) => s.set(state.chosen, driver.name()),
        Action::Slower => s.set(speed, speed.div_floor(2).max(1)),
        Action::Faster => s.set(speed, (speed * 2).min(FASTEST)),
        Action::ToggleTour => s.set(state.shows_tour, !state.shows_tour),
        Action::Restart => {}
    }
    s.broadcast(if matches!(action, Action::Play(_) | Action::Restart) {
        state.play
    } else {
        state.draw
    });
}

fn is_mouse_in(area: Area) -> Expr<Bool> {
    let ((left, top), (right, bottom)) =
        (on_stage(area.left, area.top), on_stage(area.left + area.width, area.top + area.height));
    mouse_x().ge(left).and(mouse_x().lt(right)).and(mouse_y().le(top).and(mouse_y().gt(bottom)))
}
