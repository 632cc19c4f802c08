//! Rectangles and transforms in stage units, with y upwards.

use std::ops::Range;

/// The stage's width in pixels.
pub(super) const WIDTH: usize = 480;
/// The stage's height in pixels.
pub(super) const HEIGHT: usize = 360;

/// An x and a y, or a width and a height.
pub(super) type Point = [f64; 2];

/// Rounds to single precision. Scratch keeps its vectors and matrices so, and projects can see
/// that in where a sprite stops at the edge.
pub(super) fn single(number: f64) -> f64 {
    f64::from(number as f32)
}

/// Doubles of this size have no fraction, so adding it rounds.
pub const NO_FRACTION: f64 = 6_755_399_441_055_744.0;

/// `f64::floor`, which is a call on processors that the binary must also run on.
#[inline]
pub fn floor(number: f64) -> f64 {
    let large = f64::EPSILON.recip().copysign(number);
    let nearest = number + large - large;
    let below = if nearest > number { nearest - 1.0 } else { nearest };
    if number.abs() < large.abs() { below.copysign(number) } else { number }
}

/// For a number of at most 51 bits. It has no jump, so a loop of it becomes vector instructions.
#[inline]
pub(super) fn floor_of_small(number: f64) -> f64 {
    let nearest = number + NO_FRACTION - NO_FRACTION;
    nearest - if nearest > number { 1.0 } else { 0.0 }
}

/// `f64::ceil`, for the same reason.
#[inline]
pub fn ceiling(number: f64) -> f64 {
    -floor(-number)
}

/// JavaScript's `Math.round`, where halves go up.
pub(super) fn round_half_up(number: f64) -> f64 {
    let below = floor(number);
    if number - below >= 0.5 { below + 1.0 } else { below }
}

/// The point of the stage under a position on a 480x360 canvas, measured from its top left.
pub(super) fn stage_point([x, y]: Point) -> Point {
    [(Bounds::STAGE.left + x).floor(), (Bounds::STAGE.top - y).ceil()]
}

/// A rectangle whose sides are parallel to the stage's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields are its sides")]
pub struct Bounds {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Bounds {
    pub(super) const STAGE: Bounds =
        Bounds { left: -240.0, right: 240.0, bottom: -180.0, top: 180.0 };

    /// The smallest rectangle that holds the points, if there are any.
    pub(super) fn around(points: impl Iterator<Item = Point>) -> Option<Bounds> {
        points.map(|[x, y]| Bounds { left: x, right: x, bottom: y, top: y }).reduce(|all, one| {
            Bounds {
                left: all.left.min(one.left),
                right: all.right.max(one.right),
                bottom: all.bottom.min(one.bottom),
                top: all.top.max(one.top),
            }
        })
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.top - self.bottom
    }

    #[inline]
    pub(super) fn contains(self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..=self.top).contains(&y)
    }

    /// Grown to whole numbers.
    pub(super) fn snapped(self) -> Bounds {
        Bounds {
            left: floor(self.left),
            right: ceiling(self.right),
            bottom: floor(self.bottom),
            top: ceiling(self.top),
        }
    }

    /// What the two share, even if only an edge. A rectangle with a NaN shares nothing.
    pub(super) fn overlap(self, other: Bounds) -> Option<Bounds> {
        let meet = self.left <= other.right
            && other.left <= self.right
            && self.bottom <= other.top
            && other.bottom <= self.top;
        // `f64::max` would spend time on NaN.
        let larger = |one: f64, other: f64| if one > other { one } else { other };
        let smaller = |one: f64, other: f64| if one < other { one } else { other };
        meet.then(|| Bounds {
            left: larger(self.left, other.left),
            right: smaller(self.right, other.right),
            bottom: larger(self.bottom, other.bottom),
            top: smaller(self.top, other.top),
        })
    }

    /// The whole pixels of the stage that this covers, if any.
    pub(super) fn on_stage(self) -> Option<Bounds> {
        let part = self.overlap(Bounds::STAGE)?.snapped();
        (part.width() > 0.0 && part.height() > 0.0).then_some(part)
    }

    /// For a snapped part of the stage.
    pub(super) fn grid(self) -> Grid {
        let whole = |side: f64| (side + NO_FRACTION).to_bits() as i32;
        Grid {
            columns: whole(self.left)..whole(self.right) + 1,
            rows: whole(self.bottom)..whole(self.top) + 1,
        }
    }
}

/// The whole-numbered points of a part of the stage, edges included.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) columns: Range<i32>,
    pub(super) rows: Range<i32>,
}

impl Grid {
    pub(super) fn count(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// In rows, from the bottom.
    pub(super) fn points(self) -> impl Iterator<Item = Point> {
        self.rows.flat_map(move |y| self.columns.clone().map(move |x| [f64::from(x), f64::from(y)]))
    }

    /// The position of a point among those.
    #[inline]
    pub(super) fn position(&self, x: i32, y: i32) -> usize {
        ((y - self.rows.start) * (self.columns.end - self.columns.start) + x - self.columns.start)
            as usize
    }
}

/// Maps a square of side 1 around the origin to a costume's rectangle on the stage. As in
/// Scratch, the square's x runs from the costume's right to its left, and its y downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    across: Point,
    down: Point,
    middle: Point,
}

impl Placement {
    /// A costume of `size`, scaled in percent and turned about its `pivot`, which is at the origin.
    pub(super) fn new(size: Point, pivot: Point, direction: f64, scale: Point) -> Self {
        let (sine, cosine) = libm::sincos((270.0 - direction) * std::f64::consts::PI / 180.0);
        let (sine, cosine) = (single(sine), single(cosine));
        let [width, height] = [0, 1].map(|axis| single(size[axis] * scale[axis] / 100.0));
        let [right, down] =
            [0, 1].map(|axis| single((pivot[axis] - size[axis] / 2.0) * scale[axis] / 100.0));
        Placement {
            across: [single(width * cosine), single(width * sine)],
            down: [single(height * -sine), single(height * cosine)],
            middle: [cosine * right + sine * down, sine * right - cosine * down],
        }
    }

    pub(super) fn moved(self, [x, y]: Point) -> Self {
        Placement { middle: [single(self.middle[0] + x), single(self.middle[1] + y)], ..self }
    }

    /// The box around the costume's rectangle, clear parts included.
    pub(super) fn bounds(self) -> Bounds {
        let [x, y] = self.middle;
        let [reach_x, reach_y] =
            [0, 1].map(|axis| (self.across[axis].abs() + self.down[axis].abs()) / 2.0);
        Bounds { left: x - reach_x, right: x + reach_x, bottom: y - reach_y, top: y + reach_y }
    }

    #[inline]
    pub(super) fn apply(self, [x, y]: Point) -> Point {
        let part = |axis: usize| x * self.across[axis] + y * self.down[axis] + self.middle[axis];
        [part(0), part(1)]
    }

    /// The map from the stage back to the square. It yields NaN for a costume with no area.
    pub(super) fn inverse(self) -> Self {
        let ([a, b], [c, d], [x, y]) = (self.across, self.down, self.middle);
        let factor = 1.0 / (a * d - b * c);
        Placement {
            across: [d * factor, -b * factor],
            down: [-c * factor, a * factor],
            middle: [(c * y - d * x) * factor, (b * x - a * y) * factor],
        }
    }

    pub(super) fn in_single_precision(self) -> Self {
        Placement {
            across: self.across.map(single),
            down: self.down.map(single),
            middle: self.middle.map(single),
        }
    }
}
