//! What surrounds the cube: a floor, the two far walls and the names of the sides.

use super::camera::{CENTRE_X, CENTRE_Y, CORE, Camera};
use super::{Painter, Parallelogram, stroke};
use crate::prelude::*;

const LABEL: &str = include_str!("../../../../templates/cube/label.svg");

const WALL: Colour = Colour::hex(0xe0d5c1);
const FLOOR: Colour = Colour::hex(0xb3a38a);
const LETTER: Colour = Colour::hex(0x46342a);

/// Each side's name, and one stroke that draws its initial where there is no art.
const SIDES: [(&str, &[(i32, i32)]); 4] = [
    ("right", &[(-4, -6), (-4, 6), (2, 6), (4, 3), (2, 0), (-4, 0), (4, -6)]),
    ("left", &[(-3, 6), (-3, -6), (4, -6)]),
    ("front", &[(-3, -6), (-3, 0), (3, 0), (-3, 0), (-3, 6), (4, 6)]),
    ("back", &[(-4, 0), (1, 0), (4, 3), (1, 6), (-4, 6), (-4, -6), (2, -6), (5, -3), (1, 0)]),
];

pub fn define_walls(painter: Painter<'_>, camera: Camera) -> CustomBlock {
    let Painter { sprite, line, .. } = painter;
    let Camera { row_edge: row, column_edge: column, up, .. } = camera;

    let label = "grid from {x} {y} along {a x} {a y} and {b x} {b y}";
    let grid = sprite.block::<Parallelogram>(label, |s, (x, y, a_x, a_y, b_x, b_y)| {
        s.for_("line", 0, 3, |s, count| {
            s.call(line, (x + a_x * count, y + a_y * count, b_x * 3, b_y * 3));
            s.call(line, (x + b_x * count, y + b_y * count, a_x * 3, a_y * 3));
        });
    });

    sprite.block::<()>("draw the floor and walls", |s, ()| {
        s.comment("They meet at the cube's farthest corner, so they lie behind every cubelet.");
        let x = s.local("x", (row.x + column.x) * (1.5 / CORE) + CENTRE_X);
        let y = s.local("y", (row.y + column.y) * (1.5 / CORE) - up * 1.5 + CENTRE_Y);
        let nearer = |edge: Var<Num>| -> Expr<Num> { edge / -CORE };
        s.set_pen_size(1);
        s.set_pen_colour(WALL);
        for edge in [row, column] {
            s.call(grid, (x, y, nearer(edge.x), nearer(edge.y), 0, up));
        }
        s.set_pen_colour(FLOOR);
        s.call(grid, (x, y, nearer(row.x), nearer(row.y), nearer(column.x), nearer(column.y)));
    })
}

pub fn define_labels(painter: Painter<'_>, camera: Camera, art_free: bool) -> CustomBlock {
    let sprite = painter.sprite;
    let write = if art_free { define_initials(sprite) } else { define_stamps(sprite) };

    let label =
        sprite.block::<(Text, Num, Num)>("label {side} towards {x} {y}", |s, (side, x, y)| {
            s.comment(
                "A near side is labelled at its foot and a far one at its top, clear of the cube.",
            );
            let lift = s.local("lift", camera.up * 1.5 + 12);
            s.if_(y.lt(0), |s| s.set(lift, -lift));
            s.call(write, (side, x * 1.9 + CENTRE_X, y * 1.5 + lift + CENTRE_Y));
        });

    sprite.block::<()>("label the sides", |s, ()| {
        let [right, left, front, back] = SIDES.map(|(name, _)| name);
        for (side, opposite, axis) in [(right, left, camera.right), (front, back, camera.front)] {
            s.call(label, (side, axis.x, axis.y));
            s.call(label, (opposite, -axis.x, -axis.y));
        }
    })
}

fn define_stamps(sprite: Target<'_>) -> CustomBlock<(Text, Num, Num)> {
    for (name, _) in SIDES {
        sprite.costume(name, Asset::svg_template(LABEL, &[("caption", &name)]));
    }
    sprite.block::<(Text, Num, Num)>("write {side} at {x} {y}", |s, (side, x, y)| {
        s.switch_costume(side);
        s.go_to(x, y);
        s.stamp();
    })
}

fn define_initials(sprite: Target<'_>) -> CustomBlock<(Text, Num, Num)> {
    let letters = SIDES.map(|(name, points)| {
        let label = format!("write {} at {{x}} {{y}}", name[..1].to_uppercase());
        let letter = sprite.block::<(Num, Num)>(&label, |s, (x, y)| {
            stroke(s, points.iter().map(|&(right, up)| (x + right, y + up)));
        });
        (name, letter)
    });
    sprite.block::<(Text, Num, Num)>("write {side} at {x} {y}", |s, (side, x, y)| {
        s.set_pen_colour(LETTER);
        s.set_pen_size(2);
        for (name, letter) in letters {
            s.if_(side.eq(name), |s| s.call(letter, (x, y)));
        }
    })
}
