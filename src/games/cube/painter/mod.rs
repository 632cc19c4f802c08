//! The sprite that draws the cube and the flat chain with the pen.

mod camera;
mod chain;
mod folding;
mod room;

use self::camera::Camera;
use super::controls::PUZZLE_ROW;
use super::state::State;
use crate::prelude::*;

const WHITE: Colour = Colour::hex(0xffffff);
/// For what points out the newest run.
const INK: Colour = Colour::hex(0x12358f);
const FIRST_CUBELET: Colour = Colour::hex(0x5cc46c);

// Each pair is for the even cubelets and the odd ones.
const WOOD: [Colour; 2] = [Colour::hex(0xf5d7a1), Colour::hex(0xc4854e)];
const NEWEST: [Colour; 2] = [Colour::hex(0x8cc2ff), Colour::hex(0x4f9bf5)];
const NOT_FOLDED: [Colour; 2] = [Colour::hex(0xdedad2), Colour::hex(0xbdb6ab)];

/// A corner of a parallelogram on the stage, and its two edges from there.
type Parallelogram = (Num, Num, Num, Num, Num, Num);

/// What the parts of the sprite share.
#[derive(Clone, Copy)]
struct Painter<'p> {
    sprite: Target<'p>,
    state: State,
    /// The cubelet that the newest run starts from. With no such run it equals `shown`.
    pivot: Var<Int>,
    colour_of: CustomBlock<Int, Colour>,
    line: CustomBlock<(Num, Num, Num, Num)>,
}

impl<'p> Painter<'p> {
    fn new(sprite: Target<'p>, state: State) -> Self {
        let pivot = sprite.variable("newest run starts at", 0);
        let wood = sprite.list_of("colours: wood", WOOD);
        let newest = sprite.list_of("colours: newest run", NEWEST);
        let not_folded = sprite.list_of("colours: not folded", NOT_FOLDED);

        let colour_of = sprite.declare::<Int, Colour>("colour of cubelet {number}");
        sprite.define(colour_of, |s, number| {
            s.comment("Light and dark alternate, as on the real puzzle. Cubelet 1 is green.");
            let shade = s.local("shade", number % 2 + 1);
            s.if_(number.eq(1), |s| s.return_value(colour_of, FIRST_CUBELET));
            s.if_(number.gt(state.shown), |s| s.return_value(colour_of, not_folded.at(shade)));
            s.if_(number.gt(pivot), |s| s.return_value(colour_of, newest.at(shade)));
            wood.at(shade)
        });

        let label = "line from {x} {y} by {right} {up}";
        let line = sprite.block::<(Num, Num, Num, Num)>(label, |s, (x, y, right, up)| {
            s.go_to(x, y);
            s.pen_down();
            s.go_to(x + right, y + up);
            s.pen_up();
        });
        Painter { sprite, state, pivot, colour_of, line }
    }
}

/// Draws one stroke through all the points.
fn stroke(s: &mut Script, points: impl IntoIterator<Item = (impl Is<Num>, impl Is<Num>)>) {
    for (index, (x, y)) in points.into_iter().enumerate() {
        s.go_to(x, y);
        if index == 0 {
            s.pen_down();
        }
    }
    s.pen_up();
}

/// `start` plus a multiple of each edge, with no blocks for a multiple of 0 or a factor of 1.
fn along<Edge: Value<Type = Num>>(
    start: impl Value<Type = Num>,
    edges: impl IntoIterator<Item = (f64, Edge)>,
) -> Expr<Num> {
    let mut sum: Expr<Num> = start.expr();
    for (times, edge) in edges {
        let edge: Expr<Num> = edge.expr();
        if times == 1.0 {
            sum = sum + edge;
        } else if times != 0.0 {
            sum = sum + edge * times;
        }
    }
    sum
}

pub fn add(project: &Project, state: State, art_free: bool) {
    let sprite = project.sprite("Painter").hidden();
    // Declared first, so that it heads the code area.
    let draw = sprite.declare::<(), ()>("draw everything");
    let painter = Painter::new(sprite, state);
    let camera = Camera::declare(sprite);
    let aim = camera.define_aim(painter);
    let steer = camera.define_steer(sprite, aim);
    let parts = [
        room::define_walls(painter, camera),
        folding::define_cubelets(painter, camera),
        folding::define_arrow(painter, camera),
        room::define_labels(painter, camera, art_free),
        chain::define_chain(painter),
    ];

    sprite.define(draw, |s, ()| {
        s.warp();
        s.comment("The green flag's script, which calls this, is at the end of the last column.");
        s.set(state.needs_drawing, false);
        s.set(painter.pivot, state.shown - state.run_lengths.at(state.step));
        s.pen_up();
        s.erase_all();
        for part in parts {
            s.call(part, ());
        }
        if !art_free {
            s.comment("Underline the button of the puzzle.");
            s.set_pen_colour(WHITE);
            s.set_pen_size(2);
            let (left, y) = (PUZZLE_ROW.first_x - 22, PUZZLE_ROW.y - PUZZLE_ROW.height / 2 - 3);
            s.call(painter.line, ((state.puzzle - 1) * PUZZLE_ROW.spacing + left, y, 44, 0));
        }
    });

    sprite.when_flag_clicked(|s| {
        s.comment("Each frame: let the player turn the view, and draw if anything has changed.");
        s.call(aim, (camera::FIRST_TURN, camera::FIRST_TILT));
        s.forever(|s| {
            s.call(steer, ());
            s.if_(state.needs_drawing, |s| s.call(draw, ()));
            s.comment("Showing a sprite ends the frame, so that no loop spins while all is still.");
            s.show();
            s.hide();
        });
    });
}
