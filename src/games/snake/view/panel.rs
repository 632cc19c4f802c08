//! What changes on the backdrop's panel: the drivers' rows, the pause button and the numbers.

use super::art::{fragment, template};
use super::{cover, fixed_sprite, visible_sprite};
use crate::games::snake::layout::{Area, DRIVER_ROWS, Layout, PAUSE_BUTTON, on_stage};
use crate::games::snake::rules::NEVER;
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
    let rows = add_rows(project, state, layout);
    add_pause_button(project, state);
    let readouts = readouts(state, layout);
    add_digits(project, state, rows, &readouts);
    cover::add(project, state, layout, &readouts);
}

fn readouts(state: &State, layout: &Layout) -> Vec<Readout> {
    let digits = state.board.cells().to_string().len();
    let small =
        |value, right, middle| Readout { value, saved: 0.0, digits, right, middle, size: 100.0 };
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
fn add_rows<'p>(project: &'p Project, state: &State, layout: &Layout) -> Target<'p> {
    let sprite = fixed_sprite(project, state, "Rows", DRIVER_ROWS);
    let mut drivers: Vec<Driver> = layout.driver_rows().map(|(driver, _)| driver).collect();
    // The first costume is worn.
    drivers.sort_by_key(|driver| *driver != state.demonstrator);
    for lit in drivers {
        let draw =
            |(driver, area): (_, Area)| row(driver, area.top - DRIVER_ROWS.top, driver == lit);
        let rows: String = layout.driver_rows().map(draw).collect();
        sprite.costume(lit.name(), Asset::bytes(fragment(template!("rows"), &[("rows", &rows)])));
    }
    sprite.when_received(state.started, |s| s.switch_costume(state.driver));
    sprite.when_received(state.opened, |s| s.switch_costume(state.demonstrator.name()));
    sprite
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
    let sprite = fixed_sprite(project, state, "Paused", PAUSE_BUTTON).hidden();
    sprite.when_received(state.opened, |s| s.hide());
    sprite.costume("go on", Asset::bytes(template!("paused")));
    sprite.when_received(state.draw, |s| {
        s.if_(state.paused.and(state.is_playing()), |s| s.show()).else_(|s| s.hide());
    });
}

fn add_digits(project: &Project, state: &State, rows: Target, readouts: &[Readout]) {
    let digit = visible_sprite(project, state, "Digit").hidden();
    for face in ["", "/", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"] {
        let picture = Asset::svg_template(template!("digit"), &[("digit", &face)]);
        digit.costume(&format!("digit {face}"), picture);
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
    let label = "lay out readout {number} with {digits} digits up to {x} {y} at {size} %";
    let lay_out =
        digit.block::<(Int, Int, Num, Num, Num)>(label, |s, (number, digits, x, y, size)| {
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
        });
    let renew = project.message("make the digits");
    let has_started = stage.variable("has started", false);
    stage.when_received(state.opened, |s| s.set(has_started, false));
    stage.when_received(state.started, |s| {
        s.set(has_started, true);
        s.broadcast(renew);
    });
    rows.when_timer_above(touching(digit).int() * NEVER - 1, |s| {
        s.comment(
            "The stop sign deletes the digits, which are clones. Only a block like this one can \
             start after it: here, as soon as no digit lies on the rows.",
        );
        s.wait(0);
        s.if_(has_started.and(!touching(digit)), |s| {
            s.broadcast(renew);
            s.broadcast(state.draw);
        });
    });
    digit.when_received(renew, |s| {
        s.if_(is_clone, |s| s.delete_this_clone()).else_(|s| {
            for (number, readout) in (1..).zip(readouts) {
                let (x, y) = on_stage(readout.right, readout.middle);
                s.call(lay_out, (number, readout.digits as i32, x, y, readout.size));
            }
        });
    });
    let wear_digit = |s: &mut Script| {
        let text = || texts.at(shown);
        s.switch_costume(join("digit ", text().letter(text().len() - from_end)));
    };
    digit.when_cloned(|s| {
        s.set(is_clone, true);
        wear_digit(s);
        s.show();
    });
    digit.when_received(refresh, wear_digit);
}
