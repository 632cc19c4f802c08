//! The cubelets that are folded so far, and the arrow along the newest run.

use super::camera::{CELL_SIZE, CORE, Camera};
use super::{INK, Painter, Parallelogram, WHITE, along, stroke};
use crate::games::cube::state::SOLVED;
use crate::prelude::*;

/// Takes a cubelet's colour and its nearest corner.
type DrawCubelet = CustomBlock<(Colour, Num, Num)>;
/// Sets the pen to a colour, made darker by an amount.
type Shade = CustomBlock<(Colour, Num)>;

const EMPTY_CELL: Colour = Colour::hex(0xb3a38a);

/// The strokes of a face are a quarter of an edge apart, and must overlap.
const FACE_PEN: f64 = CELL_SIZE * CORE / 4.0 + 2.0;
const OUTLINE_PEN: f64 = FACE_PEN + 7.0;

/// Each face is moved outwards by this share of an edge, so that the pen's width does not carry it
/// over its neighbours.
const BULGE: f64 = 0.1;

/// A cubelet whose middle is this near to that of a farther one, on the stage, hides it.
const HIDING_DISTANCE: f64 = CELL_SIZE * 0.9;
/// A thin pen must go this much further than the wide ones, to draw a cubelet of the same size.
const FADED_SCALE: f64 = 1.4;

/// Round a face and then to and fro across it, in its two edges.
const FACE_STROKE: [[f64; 2]; 11] = [
    [0.0, 0.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [0.0, 1.0],
    [0.0, 0.0],
    [0.0, 0.25],
    [1.0, 0.25],
    [1.0, 0.5],
    [0.0, 0.5],
    [0.0, 0.75],
    [1.0, 0.75],
];

/// Round a cubelet, in the three edges from its nearest corner.
const OUTLINE_STROKE: [[f64; 3]; 7] = [
    [1.0, 0.0, 0.0],
    [1.0, 1.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 1.0, 1.0],
    [0.0, 0.0, 1.0],
    [1.0, 0.0, 1.0],
    [1.0, 0.0, 0.0],
];

/// The rest of the edges that can be seen, which meet at the nearest corner.
const INNER_STROKES: [&[[f64; 3]]; 2] =
    [&[[1.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 1.0, 0.0]], &[[0.0, 0.0, 0.0], [0.0, 0.0, 1.0]]];

/// The point that is so many of a cubelet's three edges away from `x` and `y`.
fn along_edges(
    camera: Camera,
    (x, y): (Arg<Num>, Arg<Num>),
    [a, b, c]: [f64; 3],
) -> (Expr<Num>, Expr<Num>) {
    let Camera { row_edge: row, column_edge: column, down_edge: down, .. } = camera;
    (along(x, [(a, row.x), (b, column.x)]), along(y, [(a, row.y), (b, column.y), (c, down)]))
}

pub fn define_cubelets(painter: Painter<'_>, camera: Camera) -> CustomBlock {
    let Painter { sprite, state, colour_of, line, .. } = painter;
    let Camera { row_edge, column_edge, down_edge, cell_x, cell_y, .. } = camera;
    let shade =
        sprite.block::<(Colour, Num)>("use {colour} darker by {amount}", |s, (colour, amount)| {
            s.set_pen_colour(colour);
            s.change_pen(PenParameter::Brightness, -amount);
            s.change_pen(PenParameter::Saturation, amount / 2);
        });
    let solid = define_cubelet(sprite, camera, shade);
    let faded = define_faded_cubelet(sprite, camera, shade);
    let is_in_the_way = define_is_in_the_way(painter, camera);
    sprite.block::<()>("draw the cubelets", |s, ()| {
        s.comment("Far cells come first, so near cubelets cover them. An empty cell gets a dot.");
        s.for_each("cell", camera.far_to_near, |s, cell| {
            let number = s.local("number", state.path.position(cell));
            s.if_(number.gt(0).and(number.le(state.shown)), |s| {
                let colour = s.local("colour", colour_of.call(number));
                let draw = |s: &mut Script, cubelet: DrawCubelet, scale: f64| {
                    let x = cell_x.at(cell) - (row_edge.x + column_edge.x) * (scale / 2.0);
                    let y =
                        cell_y.at(cell) - (row_edge.y + column_edge.y + down_edge) * (scale / 2.0);
                    s.call(cubelet, (colour, x, y));
                };
                s.if_(is_in_the_way.call((number, cell)), |s| draw(s, faded, FADED_SCALE))
                    .else_(|s| draw(s, solid, 1.0));
            })
            .else_(|s| {
                s.set_pen_colour(EMPTY_CELL);
                s.set_pen_size(4);
                s.call(line, (cell_x.at(cell), cell_y.at(cell), 0, 0));
            });
        });
    })
}

fn define_is_in_the_way(painter: Painter<'_>, camera: Camera) -> CustomBlock<(Int, Int), Bool> {
    let Painter { sprite, state, pivot, .. } = painter;
    let Camera { cell_x, cell_y, far_to_near, .. } = camera;
    let hides = sprite.declare::<(Int, Int), Bool>("is cubelet {number} in the way at {cell}");
    sprite.define(hides, |s, (number, cell)| {
        s.comment(
            "In a step of the folding, an older cubelet is in the way if it would be drawn over \
             the newest run, or over the corner that the run starts from.",
        );
        s.if_(state.status.eq(SOLVED).and(state.step.gt(0)).and(number.lt(pivot)), |s| {
            s.for_("cubelet", pivot, state.shown, |s, cubelet| {
                let other = s.local("other cell", state.path.at(cubelet));
                s.if_(far_to_near.position(other).lt(far_to_near.position(cell)), |s| {
                    let right = s.local("right", cell_x.at(cell) - cell_x.at(other));
                    let up = s.local("up", cell_y.at(cell) - cell_y.at(other));
                    s.if_((right * right + up * up).sqrt().lt(HIDING_DISTANCE), |s| {
                        s.return_value(hides, true);
                    });
                });
            });
        });
        false
    });
    hides
}

fn define_faded_cubelet(sprite: Target<'_>, camera: Camera, shade: Shade) -> DrawCubelet {
    let label = "draw a faded {colour} cubelet from corner {x} {y}";
    sprite.block::<(Colour, Num, Num)>(label, |s, (colour, x, y)| {
        s.comment("Only the edges are drawn, so that what lies behind shows through.");
        s.call(shade, (colour, 35));
        s.set_pen(PenParameter::Transparency, 40);
        s.set_pen_size(1.5);
        let point =
            |edges: &[f64; 3]| along_edges(camera, (x, y), edges.map(|edge| edge * FADED_SCALE));
        stroke(s, OUTLINE_STROKE.iter().map(point));
        for inner in INNER_STROKES {
            stroke(s, inner.iter().map(point));
        }
    })
}

fn define_cubelet(sprite: Target<'_>, camera: Camera, shade: Shade) -> DrawCubelet {
    let Camera { row_edge: row, column_edge: column, down_edge: down, .. } = camera;

    let label = "fill from {x} {y} along {a x} {a y} and {b x} {b y}";
    let fill = sprite.block::<Parallelogram>(label, |s, (x, y, a_x, a_y, b_x, b_y)| {
        s.comment("A wide pen goes round the face, then to and fro across it.");
        let point =
            |[a, b]: [f64; 2]| (along(x, [(a, a_x), (b, b_x)]), along(y, [(a, a_y), (b, b_y)]));
        stroke(s, FACE_STROKE.map(point));
    });

    let outline = sprite.block::<(Num, Num)>("outline from corner {x} {y}", |s, (x, y)| {
        stroke(s, OUTLINE_STROKE.map(|edges| along_edges(camera, (x, y), edges)));
    });

    let label = "draw a {colour} cubelet from corner {x} {y}";
    sprite.block::<(Colour, Num, Num)>(label, |s, (colour, x, y)| {
        s.comment("Three faces can be seen, and they meet at the nearest corner.");
        s.set_pen_size(OUTLINE_PEN);
        s.call(shade, (colour, 45));
        s.call(outline, (x, y));
        s.set_pen_size(FACE_PEN);
        s.comment("The light comes from above and from the left of whoever looks.");
        for (inwards, sideways) in [(row, column), (column, row)] {
            s.call(shade, (colour, 16.0 - inwards.x * 0.35));
            let (corner_x, corner_y) = (x - inwards.x * BULGE, y - inwards.y * BULGE);
            s.call(fill, (corner_x, corner_y, sideways.x, sideways.y, 0, down));
        }
        s.set_pen_colour(colour);
        s.call(fill, (x, y - down * BULGE, row.x, row.y, column.x, column.y));
    })
}

pub fn define_arrow(painter: Painter<'_>, camera: Camera) -> CustomBlock {
    let Painter { sprite, state, pivot, line, .. } = painter;
    let Camera { cell_x, cell_y, .. } = camera;

    let label = "arrow from {x} {y} by {right} {up}";
    let arrow = sprite.block::<(Num, Num, Num, Num)>(label, |s, (x, y, right, up)| {
        s.call(line, (x, y, right, up));
        s.comment("The head keeps its size. The 1 avoids dividing by 0 when a run points at you.");
        let scale = s.local("scale", -9.0 / ((right * right + up * up).sqrt() + 1));
        for spread in [0.6_f64, -0.6] {
            let barb = ((right + up * spread) * scale, (up - right * spread) * scale);
            s.call(line, (x + right, y + up, barb.0, barb.1));
        }
        s.change_pen_size(5);
        s.call(line, (x, y, 0, 0));
    });

    sprite.block::<()>("draw the arrow", |s, ()| {
        s.comment("The arrow lies over everything, so that it shows even a run that is hidden.");
        s.if_(pivot.lt(state.shown), |s| {
            let from = s.local("from", state.path.at(pivot));
            let to = s.local("to", state.path.at(state.shown));
            for (colour, width) in [(WHITE, 7), (INK, 3)] {
                s.set_pen_colour(colour);
                s.set_pen_size(width);
                let (right, up) =
                    (cell_x.at(to) - cell_x.at(from), cell_y.at(to) - cell_y.at(from));
                s.call(arrow, (cell_x.at(from), cell_y.at(from), right, up));
            }
        });
    })
}
