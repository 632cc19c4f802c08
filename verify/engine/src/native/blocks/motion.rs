use std::f64::consts::PI;

use super::role::Motion;
use super::{Arguments, Flow};
use crate::instruments::DrawRange;
use crate::native::casts::{round, wrap};
use crate::native::machine::threads::Wait;
use crate::native::machine::{Machine, STAGE, drawable};
use crate::native::value::Value;
use crate::watch::Cause;

impl Machine {
    #[inline(never)]
    pub(super) fn motion_command(&mut self, block: Motion, [first, second, _]: Arguments) {
        let ([x, y], direction) = (self.target().position, self.target().direction);
        let amount = self.heap.number(first);
        match block {
            Motion::MoveSteps => {
                // A ray takes thousands of steps in one direction.
                let last = &mut self.globals.last_heading;
                last.take_if(|(last, _)| last.to_bits() != direction.to_bits());
                let (_, [right, up]) = *last.get_or_insert_with(|| (direction, heading(direction)));
                self.move_to([x + amount * right, y + amount * up]);
            }
            Motion::GoToXy => self.move_to([amount, self.heap.number(second)]),
            Motion::ChangeX => self.move_to([x + amount, y]),
            Motion::SetX => self.move_to([amount, y]),
            Motion::ChangeY => self.move_to([x, y + amount]),
            Motion::SetY => self.move_to([x, amount]),
            Motion::GoTo => {
                self.destination(first).into_iter().for_each(|position| self.move_to(position))
            }
            Motion::TurnRight => self.point(direction + amount),
            Motion::TurnLeft => self.point(direction - amount),
            Motion::PointInDirection => self.point(amount),
            Motion::PointTowards if self.heap.is(first, "_random_") => {
                let range = DrawRange { low: -180.0, high: 180.0, are_whole: true };
                let direction = self.draw_from(range, |fraction| round(fraction * 360.0) - 180.0);
                self.point(direction);
            }
            Motion::PointTowards => {
                if let Some([to_x, to_y]) = self.position_of(first) {
                    self.point(90.0 - libm::atan2(to_y - y, to_x - x) * 180.0 / PI);
                }
            }
            Motion::IfOnEdgeBounce if self.program.options.headless => {}
            Motion::IfOnEdgeBounce => self.bounce(),
            Motion::SetRotationStyle => {
                let style = self.heap.string(first).parse();
                self.target().rotation_style = style.unwrap_or(self.target().rotation_style);
                self.send_direction_and_scale(self.me);
            }
            // These do nothing in Scratch either.
            Motion::ScrollRight | Motion::ScrollUp | Motion::AlignScene => {}
        }
    }

    #[inline(always)]
    fn move_to(&mut self, wanted: [f64; 2]) {
        if self.me == STAGE || self.target().is_dragged {
            return;
        }
        let from = self.place_at(wanted);
        if self.target().pen.is_down {
            self.draw_line_from(from);
        }
        if self.hooks.is_some() {
            self.notice(Cause::Move, self.me);
        }
    }

    /// Gives the old position.
    #[inline(always)]
    pub fn place_at(&mut self, wanted: [f64; 2]) -> [f64; 2] {
        let position = match self.program.options.headless {
            true => wanted,
            false => self.stage.fenced_position(drawable(self.me), wanted),
        };
        self.stage.set_position(drawable(self.me), position);
        self.redraw_if_visible(self.me);
        let target = self.target();
        let from = std::mem::replace(&mut target.position, position);
        target.last_move = (target.last_move.0 + 1, from);
        from
    }

    pub fn start_drag(&mut self, target: usize) {
        self.me = target;
        self.move_layers(f64::INFINITY);
        self.target().is_dragged = true;
    }

    pub fn drag_to(&mut self, wanted: [f64; 2]) {
        let dragged = self.targets.living().find(|&target| self.targets[target].is_dragged);
        if let Some(target) = dragged {
            self.me = target;
            self.place_at(wanted);
            self.record_poses(target, &["x", "y"]);
        }
    }

    fn point(&mut self, direction: f64) {
        if self.me != STAGE && direction.is_finite() {
            self.target().direction = wrap(direction, -179.0, 180.0);
            self.send_direction_and_scale(self.me);
        }
    }

    /// Where the mouse or a sprite is.
    pub(super) fn position_of(&self, choice: Value) -> Option<[f64; 2]> {
        if self.heap.is(choice, "_mouse_") {
            return Some(self.mouse_position());
        }
        Some(self.targets[self.sprite_named(choice)?].position)
    }

    pub(super) fn destination(&mut self, choice: Value) -> Option<[f64; 2]> {
        if self.heap.is(choice, "_random_") {
            return Some([480.0, 360.0].map(|side| {
                let range = DrawRange { low: -side / 2.0, high: side / 2.0, are_whole: true };
                self.draw_from(range, |fraction| round(side * (fraction - 0.5)))
            }));
        }
        self.position_of(choice)
    }

    pub(super) fn glide(&mut self, thread: usize, seconds: f64, to: [f64; 2]) -> Flow {
        let Wait::Glide { start, milliseconds, from, to } = self.threads[thread].wait else {
            if seconds <= 0.0 {
                self.move_to(to);
                return Flow::Next;
            }
            let (start, from) = (self.time.now, self.target().position);
            self.threads[thread].wait =
                Wait::Glide { start, milliseconds: seconds * 1000.0, from, to };
            return Flow::Retry;
        };
        let elapsed = self.time.now - start;
        if elapsed >= milliseconds {
            self.move_to(to);
            return Flow::Next;
        }
        self.move_to(
            [0, 1].map(|axis| from[axis] + elapsed / milliseconds * (to[axis] - from[axis])),
        );
        Flow::Retry
    }

    fn bounce(&mut self) {
        let bounds = self.stage.bounds(drawable(self.me));
        let gaps =
            [240.0 + bounds.left, 180.0 - bounds.top, 240.0 - bounds.right, 180.0 + bounds.bottom];
        let Some(edge) = gaps.iter().position(|gap| *gap <= 0.0) else { return };
        let [mut right, up] = heading(self.target().direction);
        let mut down = -up;
        match edge {
            0 => right = right.abs().max(0.2),
            1 => down = down.abs().max(0.2),
            2 => right = -right.abs().max(0.2),
            _ => down = -down.abs().max(0.2),
        }
        self.point(libm::atan2(down, right) * 180.0 / PI + 90.0);

        let bounds = self.stage.bounds(drawable(self.me));
        let push = |low: f64, high: f64, edge: f64| (-edge - low).max(0.0) + (edge - high).min(0.0);
        let [x, y] = self.target().position;
        self.move_to([
            x + push(bounds.left, bounds.right, 240.0),
            y + push(bounds.bottom, bounds.top, 180.0),
        ]);
        self.record_poses(self.me, &["x", "y", "direction"]);
    }
}

/// One step in a direction, to the right and up.
fn heading(direction: f64) -> [f64; 2] {
    let radians = (90.0 - direction) * PI / 180.0;
    [libm::cos(radians), libm::sin(radians)]
}
