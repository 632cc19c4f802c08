//! Estimates what arcs and circles cost the SVG library, which cuts them into curves as it reads.
//! A few bytes with a vast radius can stand for millions of curves.

use svgtypes::{Length, PathParser, PathSegment};

/// The library draws a straight line for a radius below this.
const SMALLEST_RADIUS: f64 = 1e-5;

/// The cost of the curves that an attribute stands for, in bytes of an SVG's allowance.
pub(super) fn bytes(name: &str, value: &str) -> f64 {
    match name {
        "r" | "rx" | "ry" => value.parse().map_or(0.0, |radius: Length| arc_bytes(radius.number)),
        "d" if value.contains(['a', 'A']) => path_bytes(value),
        _ => 0.0,
    }
}

fn path_bytes(data: &str) -> f64 {
    let (mut reach, mut bytes) = (0.0_f64, 0.0);
    for segment in PathParser::from(data).map_while(Result::ok) {
        let (is_absolute, step) = match segment {
            PathSegment::MoveTo { abs, x, y }
            | PathSegment::LineTo { abs, x, y }
            | PathSegment::CurveTo { abs, x, y, .. }
            | PathSegment::SmoothCurveTo { abs, x, y, .. }
            | PathSegment::Quadratic { abs, x, y, .. }
            | PathSegment::SmoothQuadratic { abs, x, y }
            | PathSegment::EllipticalArc { abs, x, y, .. } => (abs, x.abs() + y.abs()),
            PathSegment::HorizontalLineTo { abs, x: length }
            | PathSegment::VerticalLineTo { abs, y: length } => (abs, length.abs()),
            PathSegment::ClosePath { .. } => continue,
        };
        reach = if is_absolute { reach.max(step) } else { reach + step };
        if let PathSegment::EllipticalArc { rx, ry, .. } = segment {
            // Radii that are too small to join an arc's ends are scaled up together.
            let growth = (reach / rx.abs().min(ry.abs()).max(SMALLEST_RADIUS)).max(1.0);
            bytes += arc_bytes(rx.abs().max(ry.abs()) * growth);
        }
    }
    bytes
}

/// The curves grow with the sixth root of the radius, and the time with their square.
fn arc_bytes(radius: f64) -> f64 {
    let curves = radius.abs().sqrt().cbrt();
    curves * (8.0 + curves / 8.0)
}
