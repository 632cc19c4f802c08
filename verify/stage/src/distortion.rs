//! The four effects that move pixels.

use super::effects::{Effect, Effects};
use super::geometry::{Point, floor, round_half_up, single};

/// Between the middle of a costume and its edge, beyond which whirl and fisheye do nothing.
const RINGS: usize = 2_048;
/// Nearer to the middle, a fisheye bends too sharply for a table.
const FIRST_RING: f64 = 16.0;

/// For a costume of one size. Places run from 0 to 1.
pub(super) struct Distortion {
    tiles: Option<f64>,
    blocks: Option<Point>,
    whirl: Option<f64>,
    fisheye: Option<f64>,
    /// Where whirl and fisheye take the point of each ring that is to the right of the middle.
    rings: Vec<Point>,
}

impl Distortion {
    pub(super) fn new(effects: Effects, size: Point) -> Self {
        let amount = |effect| effects.amount(effect);
        Distortion {
            tiles: amount(Effect::Mosaic)
                .map(|it| round_half_up((it.abs() + 10.0) / 10.0).clamp(1.0, 512.0)),
            blocks: amount(Effect::Pixelate).map(|it| size.map(|side| side / (it.abs() / 10.0))),
            whirl: amount(Effect::Whirl).map(|it| -it * std::f64::consts::PI / 180.0),
            fisheye: amount(Effect::Fisheye).map(|it| ((it + 100.0) / 100.0).max(0.0)),
            rings: Vec::new(),
        }
    }

    /// Makes it quicker for drawing so many pixels, and wrong by a small part of one.
    pub(super) fn for_drawing(mut self, pixels: f64) -> Self {
        if self.whirl.or(self.fisheye).is_some() && pixels > 4.0 * RINGS as f64 {
            let on_ring = |ring: usize| {
                self.bend([0.5 + 0.5 * ring as f64 / RINGS as f64, 0.5]).map(|part| part - 0.5)
            };
            self.rings = (0..=RINGS).map(on_ring).collect();
        }
        self
    }

    pub(super) fn is_none(&self) -> bool {
        self.tiles.or(self.whirl).or(self.fisheye).is_none() && self.blocks.is_none()
    }

    /// The place in the costume that shows at `place`.
    pub(super) fn apply(&self, place: Point) -> Point {
        self.bend(self.cut(place))
    }

    /// Mosaic and pixelate, which come first.
    #[inline]
    pub(super) fn cut(&self, mut place: Point) -> Point {
        for (axis, part) in place.iter_mut().enumerate() {
            if let Some(tiles) = self.tiles {
                *part = single(tiles * *part - floor(tiles * *part));
            }
            if let Some(blocks) = self.blocks {
                *part = single((floor(*part * blocks[axis]) + 0.5) / blocks[axis]);
            }
        }
        place
    }

    /// Whirl and fisheye.
    #[inline]
    pub(super) fn bend(&self, place: Point) -> Point {
        if self.rings.is_empty() {
            return if self.whirl.or(self.fisheye).is_some() {
                self.bend_exactly(place)
            } else {
                place
            };
        }
        let (x, y) = (place[0] - 0.5, place[1] - 0.5);
        let radius = (x * x + y * y).sqrt();
        let ring = radius * (2 * RINGS) as f64;
        match self.rings.get(ring as u32 as usize..) {
            _ if ring < FIRST_RING => self.bend_exactly(place),
            Some([inner, outer, ..]) => {
                let (share, scale) = (ring - f64::from(ring as u32), 1.0 / radius);
                let between =
                    |axis: usize| (inner[axis] + (outer[axis] - inner[axis]) * share) * scale;
                [0.5 + between(0) * x - between(1) * y, 0.5 + between(0) * y + between(1) * x]
            }
            _ => place,
        }
    }

    fn bend_exactly(&self, mut place: Point) -> Point {
        if let Some(angle) = self.whirl {
            let [x, y] = place.map(|part| part - 0.5);
            let strength = (1.0 - 2.0 * (x * x + y * y).sqrt()).max(0.0);
            let (sine, cosine) = libm::sincos(angle * strength * strength);
            place = [cosine * x + sine * y, cosine * y - sine * x].map(|part| single(part + 0.5));
        }
        if let Some(power) = self.fisheye {
            let [x, y] = place.map(|part| (part - 0.5) * 2.0);
            let radius = (x * x + y * y).sqrt();
            let bent = if radius < 1.0 { libm::pow(radius, power) } else { radius };
            place = [x, y].map(|part| single(0.5 + bent * (part / radius) / 2.0));
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(amounts: &[(Effect, f64)]) -> Distortion {
        let mut effects = Effects::default();
        amounts.iter().for_each(|(effect, amount)| effects.set(*effect, *amount));
        Distortion::new(effects, [40.0; 2])
    }

    fn apart(one: Point, other: Point) -> f64 {
        (one[0] - other[0]).abs() + (one[1] - other[1]).abs()
    }

    #[test]
    fn each_effect_moves_a_place() {
        for (effect, amount, from, to) in [
            (Effect::Mosaic, 10.0, [0.75, 0.125], [0.5, 0.25]),
            (Effect::Pixelate, 200.0, [0.1, 0.9], [0.25, 0.75]),
            (Effect::Whirl, 360.0, [0.75, 0.5], [0.5, 0.75]),
            (Effect::Fisheye, 100.0, [0.75, 0.5], [0.625, 0.5]),
        ] {
            assert!(apart(of(&[(effect, amount)]).apply(from), to) < 1e-6, "{effect:?}");
        }
    }

    #[test]
    fn the_table_is_within_a_twentieth_of_a_pixel_on_a_whole_stage() {
        for amounts in [(700.0, 0.0), (-50.0, 300.0), (90.0, -80.0)] {
            let amounts = [(Effect::Whirl, amounts.0), (Effect::Fisheye, amounts.1)];
            let (exact, quick) = (of(&amounts), of(&amounts).for_drawing(1e6));
            for step in 0..10_000 {
                let place = [step % 100, step / 100].map(|part| (f64::from(part) + 0.3) / 100.0);
                assert!(apart(exact.apply(place), quick.apply(place)) < 0.05 / 480.0, "{place:?}");
            }
        }
    }
}
