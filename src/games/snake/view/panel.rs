//! What changes on the backdrop's panel: the drivers' rows, the pause button and the numbers.

use super::art::{fragment, template};
use super::{cover, visible_sprite};
use crate::games::snake::layout::{DRIVER_ROWS, Layout, PAUSE_BUTTON, on_stage};
use crate::games::snake::state::State;
use crate::games::snake::{Driver, pace};
use crate::prelude::*;

const DIGIT_WIDTH: f64 = 8.0;
/// The position of the speed among the readouts, from 1.
const SPEED: i32 = 3;

/// A number on the panel, and where its last digit goes.
pub struct Readout {
    value: Expr<Num>,
    /// Its value before the first game.
    pub saved: f64,
    digits: usize,
    pub right: i32,
    pub middle: i32,
    pub size: f64,
}

pub fn add(project: &Project, state: &State, layout: &Layout) {
    add_rows(project, state, layout);
    add_pause_button(project, state);
    let readouts = readouts(state, layout);
    add_digits(project, state, &readouts);
    cover::add(project, state, layout, &readouts);
}

fn readouts(state: &State, layout: &Layout) -> Vec<Readout> {
    let digits = state.board.cells().to_string().len();
    let small = |value: Expr<Num>, right: i32, middle: i32| Readout {
        value,
        saved: 0.0,
        digits,
        right,
        middle,
        size: 100.0,
    };
    let large =
        |value: Var<Int>, right: i32| Readout { size: 125.0, ..small(value.num(), right, 62) };
    let speed = match state.demonstrator {
        Driver::Human => f64::from(pace::USUAL_HUMAN_PACE),
        _ => pace::USUAL_STEPS_PER_FRAME,
    };
    let mut readouts = vec![
        Readout { saved: f64::from(state.start_length), ..large(state.length, 381) },
        // A human may dawdle, so there is room for more steps than any driver takes.
        Readout { digits: 6, ..large(state.steps, 462) },
        Readout { saved: speed, digits: 3, ..small(state.steps_per_frame.expr(), 426, 294) },
    ];
    let rows = layout.driver_rows().zip(&state.drivers);
    readouts.extend(
        rows.map(|((_, area), (_, best))| small(best.num(), 464, area.top + area.height / 2)),
    );
    readouts
}

/// One sprite shows all rows, so that they need no clones and outlast the stop sign.
fn add_rows(project: &Project, state: &State, layout: &Layout) {
    let (x, y) = DRIVER_ROWS.centre();
    let sprite = visible_sprite(project, state, "Rows").at(x, y);
    let mut drivers: Vec<Driver> = layout.driver_rows().map(|(driver, _)| driver).collect();
    // The first costume is worn.
    drivers.sort_by_key(|driver| *driver != state.demonstrator);
    for lit in drivers {
        let rows = layout.driver_rows();
        let rows: String = rows
            .map(|(driver, area)| row(driver, area.top - DRIVER_ROWS.top, driver == lit))
            .collect();
        sprite.costume(lit.name(), Asset::bytes(fragment(template!("rows"), &[("rows", &rows)])));
    }
    sprite.when_received(state.started, |s| s.switch_costume(state.driver));
}

fn row(driver: Driver, top: i32, is_lit: bool) -> String {
    let glow = if is_lit { 0.28 } else { 0.0 };
    fragment(
        template!("row"),
        &[
            ("top", &top),
            ("key", &driver.key().to_uppercase()),
            ("name", &driver),
            ("colour", &driver.colour()),
            ("glow", &glow),
        ],
    )
}

fn add_pause_button(project: &Project, state: &State) {
    let (x, y) = PAUSE_BUTTON.centre();
    let sprite = visible_sprite(project, state, "Paused").at(x, y).hidden();
    sprite.costume("go on", Asset::bytes(template!("paused")));
    sprite.when_received(state.draw, |s| {
        s.if_(state.paused.and(state.is_playing()), |s| s.show()).else_(|s| s.hide());
    });
}

fn add_digits(project: &Project, state: &State, readouts: &[Readout]) {
    let digit = visible_sprite(project, state, "Digit").hidden();
    for face in ["", "/", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"] {
        digit.costume(
            &format!("digit {face}"),
            Asset::svg_template(template!("digit"), &[("digit", &face)]),
        );
    }
    let stage = project.stage();
    let texts = stage.list_of("numbers on the panel", readouts.iter().map(|_| ""));
    let refresh = project.message("show the numbers");
    stage.when_received(state.draw, |s| {
        for (number, readout) in (1..).zip(readouts) {
            s.replace(texts, number, readout.value.clone().text());
        }
        let speed = state.steps_per_frame;
        s.if_(state.is_driving(Driver::Human), |s| {
            s.replace(texts, SPEED, state.human_pace.text())
        })
        .else_if(speed.gt(0).and(speed.lt(1)), |s| {
            s.replace(texts, SPEED, join("1/", (1.0 / speed).round()));
        });
        s.broadcast(refresh);
    });

    let shown = digit.variable("readout", 1);
    let from_end = digit.variable("places from the end", 0);
    let is_clone = digit.variable("is a clone", false);
    let lay_out = digit.block::<(Int, Int, Num, Num, Num)>(
        "lay out readout {number} with {digits} digits up to {x} {y} at {size} %",
        |s, (number, digits, x, y, size)| {
            s.warp();
            s.comment("Each clone shows one digit of one number.");
            s.set(shown, number);
            s.set_size(size);
            s.go_to(x, y);
            s.set(from_end, 0);
            s.repeat(digits, |s| {
                s.create_clone();
                s.change(from_end, 1);
                s.change_x(size * (-DIGIT_WIDTH / 100.0));
            });
        },
    );
    digit.when_received(state.started, |s| {
        s.comment("The stop sign deletes clones, so each game makes its own.");
        s.if_(is_clone, |s| s.delete_this_clone()).else_(|s| {
            for (number, readout) in (1..).zip(readouts) {
                let (x, y) = on_stage(readout.right, readout.middle);
                s.call(lay_out, (number, readout.digits as i32, x, y, readout.size));
            }
        });
    });
    digit.when_cloned(|s| {
        s.set(is_clone, true);
        s.show();
    });
    digit.when_received(refresh, |s| {
        let text = || texts.at(shown);
        s.switch_costume(join("digit ", text().letter(text().len() - from_end)));
    });
}
