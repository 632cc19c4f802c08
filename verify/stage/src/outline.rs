//! The convex outline of what is painted in a costume.

use std::sync::Arc;

use super::distortion::Distortion;
use super::effects::Effects;
use super::geometry::{Point, single};
use super::limits;
use super::texture::Texture;

/// Corners in the square that a [`Placement`](super::geometry::Placement) maps to the stage.
/// A clear costume has none.
pub(super) type Outline = Arc<[Point]>;

/// Finds the first solid unit from each end of each row, as Scratch does, and wraps them.
pub(super) fn trace(texture: &Texture, size: Point, effects: Effects) -> Outline {
    let [width, height] = size;
    let steps = |side: f64| {
        let stride = (side / limits::OUTLINE_SAMPLES).ceil().max(1.0) as usize;
        (0..side.ceil() as u32).step_by(stride).map(f64::from)
    };
    let (mask, distortion) = (texture.mask(), Distortion::new(effects, size));
    let mut ends = Vec::new();
    for y in steps(height) {
        let is_solid = |x: &f64| {
            mask.are_solid(
                distortion.apply([single(x / width), single(y / height)]).map(|part| [part]),
                true,
            ) != 0
        };
        let Some(left) = steps(width).find(is_solid) else { continue };
        let from_right = steps(width).map(|step| width - 1.0 - step);
        let right = from_right.take_while(|x| *x >= 0.0).find(is_solid).unwrap_or(left);
        ends.extend([[left.min(right), y], [left.max(right), y]]);
    }
    let mut corners = half_hull(ends.iter().copied());
    corners.extend(half_hull(ends.iter().rev().copied()));
    let in_square = |[x, y]: Point| [0.5 - (x + 0.5) / width, (y + 0.5) / height - 0.5].map(single);
    corners.into_iter().map(in_square).collect()
}

/// One side of the convex hull of sorted points.
fn half_hull(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for [x, y] in points {
        while let [.., before, last] = corners[..]
            && (last[0] - before[0]) * (y - before[1]) <= (last[1] - before[1]) * (x - before[0])
        {
            corners.pop();
        }
        corners.push([x, y]);
    }
    corners
}
