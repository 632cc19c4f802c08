//! Keys, buttons and monitors.

use super::puzzles::ON_SALE;
use super::state::{READY, SOLVED, State, request};
use crate::prelude::*;

const BACKDROP: &str = include_str!("../../../templates/cube/backdrop.svg");
const BUTTON: &str = include_str!("../../../templates/cube/button.svg");

const PLAIN: Colour = Colour::hex(0x7d6a5a);
const PROMINENT: Colour = Colour::hex(0x2f6fd0);

/// Buttons of one size, side by side.
pub struct Row {
    pub first_x: i32,
    pub spacing: i32,
    pub y: i32,
    pub height: i32,
}

pub const PUZZLE_ROW: Row = Row { first_x: -204, spacing: 68, y: 163, height: 26 };
const PACE_ROW: Row = Row { first_x: 91, spacing: 58, y: -107, height: 22 };
const STEP_ROW: Row = Row { first_x: 91, spacing: 58, y: -140, height: 36 };

/// The seconds without a frame of the solver's after which the project counts as stopped.
const SILENCE: f64 = 0.3;

/// One thing that the player can ask for, by a key or a button.
struct Control {
    request: &'static str,
    keys: Vec<String>,
    caption: String,
    colour: Colour,
}

impl Control {
    fn new(request: &'static str, keys: &[&str], caption: &str, colour: Colour) -> Self {
        let keys = keys.iter().map(|&key| key.to_owned()).collect();
        Control { request, keys, caption: caption.to_owned(), colour }
    }
}

fn puzzle_controls() -> Vec<Control> {
    let on_sale = ON_SALE.iter().enumerate().map(|(index, puzzle)| {
        let key = (index + 1).to_string();
        let caption = format!("{key} {}", puzzle.short_name);
        Control::new(puzzle.name, &[key.as_str()], &caption, puzzle.colour)
    });
    on_sale.chain([Control::new(request::TYPE, &["t"], "T Type", PLAIN)]).collect()
}

pub fn add(project: &Project, state: State, art_free: bool) {
    let (stage, puzzles) = (project.stage(), puzzle_controls());
    let paces = vec![
        Control::new(request::SLOWER, &["down arrow"], "Slower", PLAIN),
        Control::new(request::AUTOMATIC, &["0"], "0 Auto", PLAIN),
        Control::new(request::FASTER, &["up arrow"], "Faster", PLAIN),
    ];
    let steps = [
        Control::new(request::RESTART, &["r"], "Restart", PLAIN),
        Control::new(request::BACK, &["left arrow"], "Back", PLAIN),
        Control::new(request::NEXT, &["right arrow", "space"], "Next", PROMINENT),
    ];
    for control in puzzles.iter().chain(&paces).chain(&steps) {
        for key in &control.keys {
            // What is typed after a click beside the box is meant for the box, and asks for no puzzle.
            let is_typed = key.chars().all(|it| it.is_ascii_digit()) || key == "space";
            let push = |s: &mut Script| s.push(state.requests, control.request);
            stage.when_key_pressed(key, |s| match is_typed {
                true => _ = s.if_(!state.is_box_open, push),
                false => push(s),
            });
        }
    }
    add_stop_notice(stage, state);

    // No monitor is a slider or a list: a click on one would take the keyboard away.
    project.monitor(state.message, Monitor::at(6, 40).large());
    project.monitor(state.hint, Monitor::at(6, 66));
    project.monitor(state.echo, Monitor::at(6, 92).hidden());
    project.monitor(state.tries, Monitor::at(309, 220));
    project.monitor(state.pace_in_words, Monitor::at(305, 251));

    if art_free {
        let keys = "1-6 puzzles, T type, R restart, left/right step, up/down/0 pace, WASD turn";
        project.monitor(stage.variable("keys", keys), Monitor::at(6, 6));
        return;
    }
    stage.costume("table", Asset::bytes(BACKDROP));
    for (controls, row) in [(&puzzles, &PUZZLE_ROW), (&paces, &PACE_ROW)] {
        for (place, control) in (0..).zip(controls) {
            add_button(project, state, control, row, place);
        }
    }
    for (place, control) in (0..).zip(&steps) {
        let button = add_button(project, state, control, &STEP_ROW, place);
        button.when_received(state.status_changed, |s| {
            s.comment("Fade while there is no folding to step through.");
            s.if_(state.status.eq(SOLVED), |s| s.set_effect(Effect::Ghost, 0))
                .else_(|s| s.set_effect(Effect::Ghost, 65));
        });
    }
}

fn add_stop_notice(stage: Target<'_>, state: State) {
    stage.when_timer_above(SILENCE, |s| {
        s.comment(
            "The Solver resets the timer in every frame, so it gets this far only after Stop. \
             Look at it once more, in case a frame was merely slow.",
        );
        s.if_(timer().gt(SILENCE).and(state.status.ne(READY)), |s| {
            s.set(state.message, "Stopped");
            s.set(state.hint, "Click the green flag to start again.");
        });
    });
}

fn add_button<'p>(
    project: &'p Project,
    state: State,
    control: &Control,
    row: &Row,
    place: i32,
) -> Target<'p> {
    let width = row.spacing - 4;
    let picture = Asset::svg_template(
        BUTTON,
        &[
            ("width", &width),
            ("height", &row.height),
            ("middle", &(width / 2)),
            ("baseline", &(row.height / 2 + 4)),
            ("colour", &control.colour),
            ("caption", &control.caption),
        ],
    );
    let button = project.sprite(&control.caption).costume("button", picture);
    button.when_clicked(|s| s.push(state.requests, control.request));
    let x = row.first_x + row.spacing * place;
    // In the editor any sprite can be dragged.
    button.when_flag_clicked(|s| s.go_to(x, row.y));
    button.at(x, row.y)
}
