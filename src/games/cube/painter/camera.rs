//! Where the cube lies on the stage, and how the player turns it.
//!
//! There is no perspective, so every cubelet has the same outline and all that depends on the view
//! is worked out once for each turn.

use super::Painter;
use crate::prelude::*;

pub const FIRST_TURN: f64 = 30.0;
pub const FIRST_TILT: f64 = 25.0;

/// The middle of the cube on the stage.
pub const CENTRE_X: f64 = -90.0;
pub const CENTRE_Y: f64 = -40.0;

/// The share of a cell's edge that the pen travels. Its width makes up most of the rest.
pub const CORE: f64 = 0.6;
pub const CELL_SIZE: f64 = 46.0;

/// The view is always from above, so that up and down need no label.
const LOWEST_TILT: f64 = 10.0;
const HIGHEST_TILT: f64 = 70.0;

/// A drag that starts to the right of this, or above it, is meant for a button or a monitor.
const VIEW_RIGHT: i32 = 60;
const VIEW_TOP: i32 = 90;

const DEGREES_PER_FRAME: i32 = 4;
const DEGREES_PER_PIXEL: f64 = 0.7;

/// A shift on the stage.
#[derive(Clone, Copy)]
pub struct Vector {
    pub x: Var<Num>,
    pub y: Var<Num>,
}

impl Vector {
    fn declare(sprite: Target<'_>, name: &str) -> Self {
        let [x, y] = ["x", "y"].map(|axis| sprite.variable(&format!("{name} {axis}"), 0.0));
        Vector { x, y }
    }
}

#[derive(Clone, Copy)]
pub struct Camera {
    turn: Var<Num>,
    tilt: Var<Num>,
    /// One cell to the right, to the front and up.
    pub right: Vector,
    pub front: Vector,
    pub up: Var<Num>,
    /// The edges of a cubelet from its nearest corner: along a row, along a column and down.
    pub row_edge: Vector,
    pub column_edge: Vector,
    pub down_edge: Var<Num>,
    /// The middle of each cell on the stage.
    pub cell_x: List<Num>,
    pub cell_y: List<Num>,
    /// The cells, each after all that it can hide.
    pub far_to_near: List<Int>,
}

impl Camera {
    pub fn declare(sprite: Target<'_>) -> Self {
        Camera {
            turn: sprite.variable("turn", FIRST_TURN),
            tilt: sprite.variable("tilt", FIRST_TILT),
            right: Vector::declare(sprite, "right"),
            front: Vector::declare(sprite, "front"),
            up: sprite.variable("up y", 0.0),
            row_edge: Vector::declare(sprite, "row edge"),
            column_edge: Vector::declare(sprite, "column edge"),
            down_edge: sprite.variable("down edge y", 0.0),
            cell_x: sprite.list("cell x"),
            cell_y: sprite.list("cell y"),
            far_to_near: sprite.list("cells from far to near"),
        }
    }

    /// Looks at the cube from a turn and a tilt, in degrees.
    pub fn define_aim(self, painter: Painter<'_>) -> CustomBlock<(Num, Num)> {
        let Camera { turn, tilt, right, front, up, .. } = self;
        let place_cells = self.define_place_cells(painter.sprite);
        let label = "look from {new turn} {new tilt}";
        painter.sprite.block::<(Num, Num)>(label, |s, (new_turn, new_tilt)| {
            s.warp();
            s.set(turn, new_turn % 360);
            s.set(tilt, new_tilt.max(LOWEST_TILT).min(HIGHEST_TILT));
            s.comment("How far one cell to the right, to the front and up is on the stage.");
            s.set(right.x, turn.cos() * CELL_SIZE);
            s.set(right.y, turn.sin() * tilt.sin() * -CELL_SIZE);
            s.set(front.x, turn.sin() * -CELL_SIZE);
            s.set(front.y, turn.cos() * tilt.sin() * -CELL_SIZE);
            s.set(up, tilt.cos() * CELL_SIZE);
            s.comment("Seen from above, the nearer end of a level line is the lower one.");
            let (to_right, to_front) = (s.local("right is near", 1), s.local("front is near", 1));
            s.if_(right.y.gt(0), |s| s.set(to_right, -1));
            s.if_(front.y.gt(0), |s| s.set(to_front, -1));
            s.comment("The three edges that lead away from a cubelet's nearest corner.");
            for (edge, axis, sign) in
                [(self.row_edge, right, to_right), (self.column_edge, front, to_front)]
            {
                s.set(edge.x, axis.x * sign * -CORE);
                s.set(edge.y, axis.y * sign * -CORE);
            }
            s.set(self.down_edge, up * -CORE);
            s.call(place_cells, (to_right, to_front));
            s.set(painter.state.needs_drawing, true);
        })
    }

    fn define_place_cells(self, sprite: Target<'_>) -> CustomBlock<(Int, Int)> {
        let Camera { right, front, up, cell_x, cell_y, far_to_near, .. } = self;
        let label = "place the cells, nearer by {x sign} {y sign}";
        sprite.block::<(Int, Int)>(label, |s, (x_sign, y_sign)| {
            s.comment(
                "x, y and z count from the middle cell, number 14. Going through each of them from \
                 its far end gives an order in which no cell hides a later one, with no sorting.",
            );
            s.clear(cell_x);
            s.clear(cell_y);
            s.clear(far_to_near);
            s.for_("z", -1, 1, |s, z| {
                s.for_("y", -1, 1, |s, y| {
                    s.for_("x", -1, 1, |s, x| {
                        s.push(cell_x, right.x * x + front.x * y + CENTRE_X);
                        s.push(cell_y, right.y * x + front.y * y - up * z + CENTRE_Y);
                        s.push(far_to_near, x * x_sign + y * y_sign * 3 - z * 9 + 14);
                    });
                });
            });
        })
    }

    /// Turns the view as the keys and the mouse say.
    pub fn define_steer(self, sprite: Target<'_>, aim: CustomBlock<(Num, Num)>) -> CustomBlock {
        let (last_x, last_y) =
            (sprite.variable("last mouse x", 0), sprite.variable("last mouse y", 0));
        let was_down = sprite.variable("mouse was down", false);
        let is_dragging = sprite.variable("is dragging", false);

        let spin = sprite.block::<(Num, Num)>("spin the cube by {right} {up}", |s, (right, up)| {
            s.if_(right.ne(0).or(up.ne(0)), |s| s.call(aim, (self.turn - right, self.tilt - up)));
        });
        let keys = |more: &str, less: &str| -> Expr<Int> {
            (key_pressed(more).int() - key_pressed(less).int()) * DEGREES_PER_FRAME
        };
        sprite.block::<()>("follow the keys and the mouse", |s, ()| {
            s.call(spin, (keys("d", "a"), keys("w", "s")));
            s.comment("A drag counts only if it began on the cube's side of the stage.");
            s.if_(!mouse_down(), |s| s.set(is_dragging, false))
                .else_if(is_dragging, |s| {
                    let (right, up) = (mouse_x() - last_x, mouse_y() - last_y);
                    s.call(spin, (right * DEGREES_PER_PIXEL, up * DEGREES_PER_PIXEL));
                })
                .else_if(!was_down, |s| {
                    s.set(is_dragging, mouse_x().lt(VIEW_RIGHT).and(mouse_y().lt(VIEW_TOP)));
                });
            s.set(was_down, mouse_down());
            s.set(last_x, mouse_x());
            s.set(last_y, mouse_y());
        })
    }
}
