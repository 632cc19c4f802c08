//! The backdrop, the apple, the snake's face, the banners and the sounds.

use std::fmt::Display;

use super::{Positions, visible_sprite};
use crate::games::snake::layout::{Area, Layout};
use crate::games::snake::state::{BOARD_FULL, CRASHED, PLAYING, STALLED, State, TRAPPED};
use crate::prelude::*;

/// The side of a cell in the templates of the apple and the face.
const DRAWN_CELL: f64 = 32.0;
/// Each side as Scratch saves a direction.
const DIRECTIONS: [i32; 4] = [0, 90, 180, -90];
/// How far above or below the board's middle the banner is.
const BANNER_OFFSET: f64 = 120.0;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../../templates/snake/", $name, ".svg"))
    };
}
pub(super) use template;

/// Fills a template's gaps with markup, which [`Asset::svg_template`] would escape.
pub fn fragment(template: &str, values: &[(&str, &dyn Display)]) -> String {
    values.iter().fold(template.to_owned(), |markup, (name, value)| {
        markup.replace(&["{{", *name, "}}"].concat(), &value.to_string())
    })
}

pub fn add(project: &Project, state: &State, layout: &Layout, positions: Positions) {
    add_backdrop(project, state, layout);
    let size = 100.0 * f64::from(layout.cell) / DRAWN_CELL;
    add_apple(visible_sprite(project, state, "Apple").size(size).hidden(), state, positions);
    let (x, y) = layout.cell_area(state.board.point(state.first_head())).centre();
    let direction = DIRECTIONS[state.board.side_at(state.start_length) as usize];
    let face = visible_sprite(project, state, "Face").size(size).at(x, y).direction(direction);
    face.when_received(state.opened, |s| {
        s.switch_costume(PLAYING);
        s.go_to(x, y);
        s.point_in_direction(direction);
        s.go_to_front();
    });
    add_face(face, state, positions);
    add_banner(visible_sprite(project, state, "Banner"), state, layout);
}

fn add_backdrop(project: &Project, state: &State, layout: &Layout) {
    let square = |area: Area| format!("M{} {}h{2}v{2}h-{2}z", area.left, area.top, area.width);
    let dark = state.board.points().filter(|(x, y)| (x + y) % 2 == 0);
    let squares: String = dark.map(|point| square(layout.cell_area(point))).collect();
    let Area { left, top, width, height } = layout.board;
    let values: [(&str, &dyn Display); 5] = [
        ("left", &left),
        ("top", &top),
        ("width", &width),
        ("height", &height),
        ("squares", &squares),
    ];
    project.stage().costume("board", Asset::svg_template(template!("backdrop"), &values));
}

fn add_apple(apple: Target, state: &State, positions: Positions) {
    apple.costume("apple", Asset::bytes(template!("apple")));
    apple.sound("bite", Asset::bytes(include_bytes!("../../../../assets/snake/bite.wav")));
    apple.when_received(state.opened, |s| s.hide());
    let length_seen = apple.variable("length seen", 0);
    apple.when_received(state.draw, |s| {
        s.if_(state.food.eq(0), |s| s.hide()).else_(|s| {
            positions.go_to(s, state.food);
            s.show();
        });
        s.if_(state.length.gt(length_seen).and(state.steps.gt(0)), |s| s.start_sound("bite"));
        s.set(length_seen, state.length);
    });
}

fn add_face(face: Target, state: &State, positions: Positions) {
    let looks = [(PLAYING, template!("face")), (BOARD_FULL, template!("face-happy"))];
    let dazed = [TRAPPED, CRASHED, STALLED].map(|outcome| (outcome, template!("face-dazed")));
    for (outcome, look) in looks.into_iter().chain(dazed) {
        face.costume(outcome, Asset::bytes(look));
    }
    face.when_received(state.draw, |s| {
        s.comment("The pen draws the head. This is its face, which looks away from the neck.");
        s.switch_costume(state.outcome);
        let head = s.local("cell", state.body.last());
        positions.go_to(s, head);
        s.if_(state.length.gt(1), |s| {
            s.point_in_direction(state.side_of(state.body.at(state.length - 1), head) * 90)
        })
        .else_(|s| s.point_in_direction(state.heading * 90));
    });
}

fn add_banner(banner: Target, state: &State, layout: &Layout) {
    let (x, y) = layout.board.centre();
    banner.at(x, y).hidden();
    let endings = [
        (BOARD_FULL, "Board full!", 0x4ade80),
        (TRAPPED, "Trapped!", 0xfb7185),
        (CRASHED, "Crashed!", 0xfb7185),
        (STALLED, "Stalled", 0xfb923c),
    ];
    for (outcome, title, colour) in endings {
        let values: [(&str, &dyn Display); 2] =
            [("title", &title), ("colour", &Colour::hex(colour))];
        banner.costume(outcome, Asset::svg_template(template!("banner"), &values));
    }
    banner.sound("win", Asset::bytes(include_bytes!("../../../../assets/snake/win.wav")));
    banner.sound("lose", Asset::bytes(include_bytes!("../../../../assets/snake/lose.wav")));
    let outcome_seen = banner.variable("outcome seen", PLAYING);
    banner.when_received(state.draw, |s| {
        s.if_(state.is_playing(), |s| {
            s.set(outcome_seen, PLAYING);
            s.delete_this_clone();
        })
        .else_if(outcome_seen.ne(state.outcome), |s| {
            s.comment(
                "The banner keeps to the half of the stage that the head is not in. It is a \
                 clone, so that no remix is saved with it.",
            );
            s.set(outcome_seen, state.outcome);
            s.switch_costume(state.outcome);
            let is_head_low = state.body.last().gt(state.board.cells() / 2);
            s.if_(is_head_low, |s| s.go_to(x, y + BANNER_OFFSET))
                .else_(|s| s.go_to(x, y - BANNER_OFFSET));
            s.create_clone();
            s.if_(state.outcome.eq(BOARD_FULL), |s| s.start_sound("win"))
                .else_(|s| s.start_sound("lose"));
        });
    });
    banner.when_cloned(|s| {
        s.go_to_front();
        s.show();
    });
}
