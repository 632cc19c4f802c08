//! The chain laid flat, as a staircase that goes right and down by turns.

use super::{INK, Painter, stroke};
use crate::games::cube::state::CUBELETS;
use crate::prelude::*;

/// The part of the stage that the chain may fill.
const CENTRE_X: f64 = 149.0;
const CENTRE_Y: f64 = 8.0;
const WIDTH: f64 = 150.0;
const HEIGHT: f64 = 138.0;

pub fn define_chain(painter: Painter<'_>) -> CustomBlock {
    let Painter { sprite, state, colour_of, .. } = painter;
    let (columns, rows) = (sprite.list::<Int>("chain column"), sprite.list::<Int>("chain row"));
    let spacing = sprite.variable("chain spacing", 0.0);

    let lay_out = sprite.block::<()>("lay the chain flat", |s, ()| {
        s.comment("The chain starts off to the right. Each turn swaps right and down.");
        s.clear(columns);
        s.clear(rows);
        let (column, goes_right) = (s.local("column", 1), s.local("goes right", 1));
        s.for_("cubelet", 1, CUBELETS, |s, cubelet| {
            s.push(columns, column);
            s.push(rows, cubelet - column + 1);
            s.if_(state.sequence.letter(cubelet).eq("1"), |s| s.set(goes_right, 1 - goes_right));
            s.change(column, goes_right);
        });
        let (widest, tallest): (Expr<Num>, Expr<Num>) =
            (WIDTH / columns.last(), HEIGHT / rows.last());
        s.set(spacing, widest.min(tallest));
    });

    let label = "square on cubelet {number} reaching {reach}";
    let square = sprite.block::<(Int, Num)>(label, |s, (number, reach)| {
        let from_middle =
            |list: List<Int>| -> Expr<Num> { (list.at(number) - (list.last() + 1) / 2) * spacing };
        let x = s.local("x", from_middle(columns) + CENTRE_X);
        let y = s.local("y", CENTRE_Y - from_middle(rows));
        let (left, right, bottom, top) = (&(x - reach), &(x + reach), &(y - reach), &(y + reach));
        stroke(s, [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]);
    });

    sprite.block::<()>("draw the flat chain", |s, ()| {
        s.if_(state.sequence.is_empty(), |s| s.return_());
        s.call(lay_out, ());
        s.comment("A wide pen round a small square fills it.");
        s.set_pen_size(spacing * 0.52);
        s.for_("cubelet", 1, CUBELETS, |s, cubelet| {
            s.set_pen_colour(colour_of.call(cubelet));
            s.call(square, (cubelet, spacing * 0.2));
        });
        s.comment("Frame the cubelet that the folding has got to.");
        s.if_(state.step.gt(0), |s| {
            s.set_pen_colour(INK);
            s.set_pen_size(2);
            s.call(square, (state.shown, spacing * 0.7));
        });
    })
}
