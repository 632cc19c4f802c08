//! The drivers' rows and the numbers, as clones on the backdrop's panel.

use super::art::template;
use super::visible_sprite;
use crate::games::snake::layout::{Layout, on_stage};
use crate::games::snake::state::State;
use crate::prelude::*;

const DIGIT_WIDTH: f64 = 8.0;

/// A number on the panel, and where its last digit goes.
struct Readout {
    value: Var<Int>,
    digits: usize,
    right: i32,
    middle: i32,
    size: f64,
}

pub fn add(project: &Project, state: &State, layout: &Layout) {
    add_rows(visible_sprite(project, state, "Row").hidden(), state, layout);
    let cells = state.board.cells();
    let digits = |most: i32| most.to_string().len();
    let mut readouts = vec![
        Readout { value: state.length, digits: digits(cells), right: 395, middle: 72, size: 125.0 },
        // A human may dawdle, so there is room for more steps than any driver takes.
        Readout { value: state.steps, digits: 6, right: 462, middle: 72, size: 125.0 },
        Readout { value: state.steps_per_frame, digits: 2, right: 419, middle: 295, size: 100.0 },
    ];
    let rows = layout.driver_rows().zip(&state.drivers);
    readouts.extend(rows.map(|((_, area), (_, best))| Readout {
        value: *best,
        digits: digits(cells),
        right: 464,
        middle: area.top + area.height / 2,
        size: 100.0,
    }));
    add_digits(project, visible_sprite(project, state, "Digit").hidden(), state, &readouts);
}

fn add_rows(row: Target, state: &State, layout: &Layout) {
    for (driver, _) in layout.driver_rows() {
        for (is_driving, glow) in [(false, 0.0), (true, 0.28)] {
            let values: [(&str, &dyn std::fmt::Display); 4] = [
                ("key", &driver.key().to_uppercase()),
                ("name", &driver),
                ("colour", &driver.colour()),
                ("glow", &glow),
            ];
            row.costume(
                &format!("{driver} {is_driving}"),
                Asset::svg_template(template!("row"), &values),
            );
        }
    }
    let name = row.variable("name", "");
    let light_up = row.block::<()>("light up if driving", |s, ()| {
        s.switch_costume(join(join(name, " "), state.driver.eq(name)))
    });
    row.when_flag_clicked(|s| {
        s.comment("One clone for each driver.");
        for (driver, area) in layout.driver_rows() {
            let (x, y) = area.centre();
            s.set(name, driver.name());
            s.go_to(x, y);
            s.create_clone();
        }
    });
    row.when_cloned(|s| {
        s.call(light_up, ());
        s.show();
    });
    row.when_received(state.started, |s| s.call(light_up, ()));
}

fn add_digits(project: &Project, digit: Target, state: &State, readouts: &[Readout]) {
    for face in [String::new()].into_iter().chain((0..10).map(|digit| digit.to_string())) {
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
            s.replace(texts, number, readout.value.text());
        }
        s.broadcast(refresh);
    });

    let (shown, from_end) =
        (digit.variable("readout", 1), digit.variable("places from the end", 0));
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
    digit.when_flag_clicked(|s| {
        for (number, readout) in (1..).zip(readouts) {
            let (x, y) = on_stage(readout.right, readout.middle);
            s.call(lay_out, (number, readout.digits as i32, x, y, readout.size));
        }
    });
    digit.when_cloned(|s| s.show());
    digit.when_received(refresh, |s| {
        let text = || texts.at(shown);
        s.switch_costume(join("digit ", text().letter(text().len() - from_end)));
    });
}
