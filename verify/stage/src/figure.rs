//! A costume as it stands on the stage, to be measured, sensed or drawn.

use std::borrow::Cow;
use std::ops::Range;

use super::art::{Art, Skin};
use super::artwork::{Artwork, Level};
use super::distortion::Distortion;
use super::effects::Effects;
use super::geometry::{Bounds, Grid, Placement, Point, WIDTH, single};
use super::mask::LANES;
use super::texture::{CLEAR, Rgba, Texture, blend};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Figure {
    pub(super) skin: Skin,
    pub(super) placement: Placement,
    pub(super) direction: f64,
    pub(super) scale: Point,
    pub(super) effects: Effects,
}

impl Figure {
    /// Scratch blends neighbouring pixels of an SVG unless they line up with the stage's.
    fn is_smooth(&self, artwork: &Artwork) -> bool {
        let is_aligned = || {
            self.scale.iter().all(|percent| (percent.abs() - 100.0).abs() < 1.0)
                && self.direction == f64::from(self.direction as i32 / 90 * 90)
                && self.effects.distortion().is_none()
        };
        artwork.is_vector() && !is_aligned()
    }

    /// Scratch senses with the finest level that it has painted so far. Here the level depends
    /// on the present size alone, so that taking a screenshot cannot change a run.
    fn sensed_level(&self, artwork: &Artwork) -> Level {
        let is_enlarged =
            self.scale.iter().any(|percent| percent.abs() > 100.0 || percent.is_nan());
        if is_enlarged { artwork.level(self.scale).max(Level::NATURAL) } else { Level::NATURAL }
    }

    pub(super) fn is_painted(&self, art: &Art) -> bool {
        art.costume(self.skin)
            .is_none_or(|(artwork, _)| artwork.is_painted(self.sensed_level(artwork)))
    }

    /// The corners of the convex outline, on the stage.
    pub(super) fn corners(&self, art: &Art) -> impl Iterator<Item = Point> + use<> {
        let outline = art.costume(self.skin).map(|(artwork, _)| {
            artwork.outline(&art.store, self.sensed_level(artwork), self.effects)
        });
        let (outline, placement) = (outline.unwrap_or_default(), self.placement);
        (0..outline.len()).map(move |index| placement.apply(outline[index]).map(single))
    }

    pub(super) fn silhouette<'a>(&self, art: &'a Art) -> Option<Silhouette<'a>> {
        let (artwork, _) = art.costume(self.skin)?;
        Some(Silhouette {
            texture: artwork.texture(&art.store, self.sensed_level(artwork)),
            inverse: self.placement.inverse().in_single_precision(),
            effects: self.effects,
            distortion: Distortion::new(self.effects, artwork.size),
            is_smooth: self.is_smooth(artwork),
        })
    }

    /// Paints onto a canvas of the stage's size.
    pub(super) fn draw(&self, art: &Art, canvas: &mut Texture) {
        self.paint(art, canvas.pixels_mut(), |_| true, blend);
    }

    /// Has `put` add its colour to each pixel of the stage that it paints and that `can_show`.
    pub(super) fn paint<Pixel>(
        &self,
        art: &Art,
        pixels: &mut [Pixel],
        can_show: impl Fn(&Pixel) -> bool,
        put: impl Fn(&mut Pixel, Rgba),
    ) {
        let Some((artwork, _)) = art.costume(self.skin) else { return };
        let Some(region) = self.placement.bounds().on_stage() else { return };
        let texture = artwork.texture(&art.store, artwork.level(self.scale));
        let (inverse, is_smooth) = (self.placement.inverse(), self.is_smooth(artwork));
        let distortion = Distortion::new(self.effects, artwork.size)
            .for_drawing(region.width() * region.height());
        // Neighbours often show the same place, and more often the same colour.
        let (mut last_place, mut plain, mut tinted) = ([f64::NAN; 2], CLEAR, CLEAR);
        // Each pixel goes by its top left corner.
        let corners = Bounds { right: region.right - 1.0, bottom: region.bottom + 1.0, ..region };
        let Grid { columns, rows } = corners.grid();
        for y in rows.map(f64::from) {
            let start = (Bounds::STAGE.top - y) as usize * WIDTH
                + (corners.left - Bounds::STAGE.left) as usize;
            for (x, pixel) in columns.clone().zip(&mut pixels[start..]).filter(|it| can_show(it.1))
            {
                let place = place_in_costume(inverse, [f64::from(x) + 0.5, y - 0.5]);
                if !is_inside(place) {
                    continue;
                }
                let place = distortion.cut(place);
                if std::mem::replace(&mut last_place, place) != place {
                    let colour = texture.drawn_colour(distortion.bend(place), is_smooth);
                    if std::mem::replace(&mut plain, colour) != colour {
                        tinted = self.effects.tint(colour);
                    }
                }
                if tinted != CLEAR {
                    put(pixel, tinted);
                }
            }
        }
    }
}

#[inline]
fn place_in_costume(inverse: Placement, point: Point) -> Point {
    let [x, y] = inverse.apply(point);
    [0.5 - x, y + 0.5]
}

fn is_inside(place: Point) -> bool {
    place.iter().all(|part| (0.0..1.0).contains(part))
}

/// A figure with its pixels at hand, for the `touching` blocks.
pub(super) struct Silhouette<'a> {
    texture: Cow<'a, Texture>,
    inverse: Placement,
    effects: Effects,
    distortion: Distortion,
    is_smooth: bool,
}

impl Silhouette<'_> {
    /// The parts of the places of `N` points, from this one to the right.
    #[inline]
    fn places<const N: usize>(&self, [x, y]: Point) -> [[f64; N]; 2] {
        // A rounding error must not push the left or top edge out of the costume.
        let rounded = |part: f64| single(if part.abs() < 1e-6 { 0.0 } else { part });
        let [mut across, mut down] = [[0.0; N]; 2];
        for lane in 0..N {
            let place = place_in_costume(self.inverse, [x + lane as f64, y]);
            (across[lane], down[lane]) = (rounded(place[0]), rounded(place[1]));
        }
        if !self.distortion.is_none() {
            for (across, down) in
                across.iter_mut().zip(&mut down).filter(|it| is_inside([*it.0, *it.1]))
            {
                [*across, *down] = self.distortion.apply([*across, *down]);
            }
        }
        [across, down]
    }

    pub(super) fn covers(&self, point: Point) -> bool {
        self.texture.mask().are_solid::<1>(self.places(point), self.is_smooth) != 0
    }

    /// Whether both cover one of these points.
    pub(super) fn meets(&self, other: &Silhouette, grid: Grid) -> bool {
        if !other.may_cover(&grid) || !self.may_cover(&grid) {
            return false;
        }
        let Grid { columns, rows } = grid;
        let halves = |range: Range<i32>, step: usize| {
            let middle = range.start + (range.len() / 2).next_multiple_of(step) as i32;
            [range.start..middle, middle..range.end].into_iter()
        };
        if rows.len() > LANES && rows.len() >= columns.len() {
            return halves(rows, 1)
                .any(|rows| self.meets(other, Grid { rows, columns: columns.clone() }));
        } else if columns.len() > LANES {
            return halves(columns, LANES)
                .any(|columns| self.meets(other, Grid { columns, rows: rows.clone() }));
        }
        let covered = |figure: &Silhouette, y: i32| {
            let places = figure.places([columns.start, y].map(f64::from));
            figure.texture.mask().are_solid::<LANES>(places, figure.is_smooth)
        };
        rows.into_iter().any(|y| {
            let theirs = covered(other, y) & ((1 << columns.len()) - 1);
            theirs != 0 && theirs & covered(self, y) != 0
        })
    }

    /// Whether there is any paint in the part of the costume that is around these points.
    fn may_cover(&self, Grid { columns, rows }: &Grid) -> bool {
        let [left, right, bottom, top] =
            [columns.start, columns.end - 1, rows.start, rows.end - 1].map(f64::from);
        let corner = |x, y| place_in_costume(self.inverse, [x, y]);
        let corners =
            [corner(left, bottom), corner(right, bottom), corner(left, top), corner(right, top)];
        !self.distortion.is_none() || self.texture.mask().has_paint_around(corners)
    }

    pub(super) fn colour(&self, point: Point) -> Rgba {
        self.effects.tint(self.texture.sensed_colour(self.places(point).map(|[part]| part)))
    }
}
