//! All that the pen draws: the tour or the streets, the plan, the pocket and the snake.

use super::Positions;
use crate::games::snake::Driver;
use crate::games::snake::board::Board;
use crate::games::snake::layout::{Action, Layout, on_stage};
use crate::games::snake::state::State;
use crate::prelude::*;

const PLAN: Colour = Colour::hex(0xfde047);
const POCKET: Colour = Colour::hex(0xf1f5f9);
const TOUR: Colour = Colour::hex(0x64789e);
/// What the backdrop and the apple look like when the pen must stand in for them.
const FIELD: Colour = Colour::hex(0x16213a);
const FOOD: Colour = Colour::hex(0xef4444);
const EYE: Colour = Colour::hex(0xffffff);
/// How far the hue moves from tail to head, of 100 for the whole wheel.
const HUE_SHIFT: f64 = 12.0;
/// The angle between a street and each barb of its arrows.
const BARB_ANGLE: i32 = 145;

pub fn add(project: &Project, state: &State, layout: &Layout, positions: Positions) {
    let sprite = project.sprite("Painter").hidden();
    let size = |share: f64| (f64::from(layout.cell) * share).round().max(1.0);
    let State { body, plan, found_tour, pocket, .. } = *state;
    let dot = |s: &mut Script| {
        s.pen_down();
        s.pen_up();
    };
    let draw_line =
        |s: &mut Script, start: Expr<Int>, cells: List<Int>, after_each: &dyn Fn(&mut Script)| {
            positions.go_to(s, start);
            s.pen_down();
            s.for_("item", 1, cells.len(), |s, item| {
                positions.go_to(s, cells.at(item));
                after_each(s);
            });
            s.pen_up();
        };
    let draw: CustomBlock = sprite.declare("draw everything");
    sprite.when_received(state.draw, |s| s.call(draw, ()));

    let draw_streets = add_streets(sprite, state, layout, positions);
    let draw_tour = sprite.block::<()>("draw the tour", |s, ()| {
        s.comment("SEARCH has a tour of its own once it has found one, and STREETS has none.");
        s.set_pen_colour(TOUR);
        s.set_pen_size(size(0.08));
        let draw_loop = |s: &mut Script, tour: List<Int>| draw_line(s, tour.last(), tour, &|_| {});
        s.if_(state.is_driving(Driver::Streets), |s| s.call(draw_streets, ()))
            .else_if(!state.is_driving(Driver::Search), |s| draw_loop(s, state.tour))
            .else_if(found_tour.len().gt(0), |s| draw_loop(s, found_tour));
    });
    let draw_snake = sprite.block::<()>("draw the snake", |s, ()| {
        s.comment("One thick line from tail to head, whose hue drifts towards the driver's own.");
        for (driver, _) in &state.drivers {
            s.if_(state.is_driving(*driver), |s| s.set_pen_colour(driver.colour()));
        }
        s.change_pen(PenParameter::Hue, HUE_SHIFT);
        let drift = s.local("drift", -HUE_SHIFT / body.len());
        s.set_pen_size(size(0.7));
        draw_line(s, body.at(1), body, &|s| s.change_pen(PenParameter::Hue, drift));
        s.set_pen_size(size(0.9));
        dot(s);
    });
    let draw_plan = sprite.block::<()>("draw the plan", |s, ()| {
        s.set_pen_colour(PLAN);
        s.set_pen_size(size(0.14));
        draw_line(s, body.last(), plan, &|_| {});
    });
    let draw_pocket = sprite.block::<()>("draw the pocket", |s, ()| {
        s.set_pen_colour(POCKET);
        s.set_pen_size(size(1.25));
        s.for_each("cell", pocket, |s, cell| {
            positions.go_to(s, cell);
            dot(s);
        });
    });
    let draw_field = layout.art_free.then(|| add_field(sprite, layout));
    sprite.define(draw, |s, ()| {
        s.warp();
        s.erase_all();
        draw_field.into_iter().for_each(|block| s.call(block, ()));
        s.if_(state.shows_tour, |s| s.call(draw_tour, ()));
        s.if_(plan.len().gt(0), |s| s.call(draw_plan, ()));
        s.if_(pocket.len().gt(0), |s| s.call(draw_pocket, ()));
        s.call(draw_snake, ());
        if layout.art_free {
            let mark = |s: &mut Script, cell: Expr<Int>, colour: Colour, share: f64| {
                positions.go_to(s, cell);
                s.set_pen_colour(colour);
                s.set_pen_size(size(share));
                dot(s);
            };
            mark(s, body.last(), EYE, 0.35);
            s.if_(state.food.gt(0), |s| mark(s, state.food.expr(), FOOD, 0.6));
        }
    });
}

/// Each row and each column, with an arrow for every step along it.
fn add_streets(
    sprite: Target,
    state: &State,
    layout: &Layout,
    positions: Positions,
) -> CustomBlock {
    let Board { width, height } = state.board;
    let cell = f64::from(layout.cell);
    let (to_tip, barb) = ((cell * 0.6).round(), (cell * 0.22).round());
    let label = "draw a street from {start} in direction {degrees} for {steps} steps";
    let street = sprite.block::<(Int, Int, Int)>(label, |s, (start, degrees, steps)| {
        positions.go_to(s, start);
        s.point_in_direction(degrees);
        s.pen_down();
        s.repeat(steps, |s| {
            s.move_steps(to_tip);
            for angle in [BARB_ANGLE, -BARB_ANGLE] {
                s.turn_right(angle);
                s.move_steps(barb);
                s.move_steps(-barb);
                s.turn_left(angle);
            }
            s.move_steps(cell - to_tip);
        });
        s.pen_up();
    });
    sprite.block::<()>("draw the streets", |s, ()| {
        s.comment("Rows run east and west by turns, and columns north and south.");
        s.for_("pair of rows", 0, height / 2 - 1, |s, pair| {
            s.call(street, (pair * (2 * width) + 1, 90, width - 1));
            s.call(street, ((pair + 1) * (2 * width), -90, width - 1));
        });
        s.for_("pair of columns", 0, width / 2 - 1, |s, pair| {
            s.call(street, (pair * 2 + state.board.cell(0, height - 1), 0, height - 1));
            s.call(street, (pair * 2 + 2, 180, height - 1));
        });
    })
}

/// The board and a dot for each button.
fn add_field(sprite: Target, layout: &Layout) -> CustomBlock {
    const BRUSH: i32 = 12;
    let label = "stroke from {left} to {right} at {y}";
    let stroke = sprite.block::<(Num, Num, Num)>(label, |s, (left, right, y)| {
        s.go_to(left, y);
        s.pen_down();
        s.set_x(right);
        s.pen_up();
    });
    sprite.block::<()>("draw the board and the buttons", |s, ()| {
        let board = layout.board;
        let inset = BRUSH / 2 - 2;
        let ((left, top), (right, bottom)) = (
            on_stage(board.left + inset, board.top + inset),
            on_stage(board.left + board.width - inset, board.top + board.height - inset),
        );
        s.comment("A thin brush makes the outline, and a broad one fills it.");
        s.set_pen_colour(FIELD);
        s.set_pen_size(BRUSH);
        s.go_to(left, top);
        s.pen_down();
        for (x, y) in [(right, top), (right, bottom), (left, bottom), (left, top)] {
            s.go_to(x, y);
        }
        s.pen_up();
        let broad = f64::from(3 * BRUSH).min(top - bottom).min(right - left);
        let strokes = ((top - bottom) / (broad * 0.7)).ceil();
        s.set_pen_size(broad);
        s.for_("row", 0, strokes as i32, |s, row| {
            let y = (top - broad / 2.0) - row * ((top - bottom - broad) / strokes);
            s.call(stroke, (left + broad / 2.0 - 5.0, right - broad / 2.0 + 5.0, y));
        });
        s.set_pen_size(16);
        for (action, area) in &layout.buttons {
            let (x, y) = area.centre();
            let colour = if let Action::Play(driver) = action { driver.colour() } else { TOUR };
            s.set_pen_colour(colour);
            s.call(stroke, (x, x, y));
        }
    })
}
