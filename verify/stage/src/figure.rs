//! A costume as it stands on the stage, to be measured, sensed or drawn.

use std::borrow::Cow;

use super::art::{Art, Skin};
use super::artwork::{Artwork, Level};
use super::effects::Effects;
use super::geometry::{Bounds, Placement, Point, single};
use super::texture::{Rgba, Texture};

#[derive(Clone, Copy)]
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
        let is_aligned = self.direction % 90.0 == 0.0
            && self.scale.iter().all(|percent| (percent.abs() - 100.0).abs() < 1.0)
            && self.effects.distortion().is_none();
        artwork.is_vector() && !is_aligned
    }

    /// Scratch senses with the finest level that it has painted so far. Here the level depends
    /// on the present size alone, so that taking a screenshot cannot change a run.
    fn sensed_level(&self, artwork: &Artwork) -> Level {
        artwork.level(self.scale).max(Level::NATURAL)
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
            size: artwork.size,
            effects: self.effects,
            is_distorted: self.effects.distortion().is_some(),
            is_smooth: self.is_smooth(artwork),
        })
    }

    /// Paints onto a canvas of the stage's size.
    pub(super) fn draw(&self, art: &Art, canvas: &mut Texture) {
        let Some((artwork, _)) = art.costume(self.skin) else { return };
        let Some(region) = self.placement.bounds().on_stage() else { return };
        let texture = artwork.texture(&art.store, artwork.level(self.scale));
        let (inverse, is_smooth) = (self.placement.inverse(), self.is_smooth(artwork));
        // Each pixel goes by its top left corner.
        let corners = Bounds { right: region.right - 1.0, bottom: region.bottom + 1.0, ..region };
        for [x, y] in corners.points() {
            let place = place_in_costume(inverse, [x + 0.5, y - 0.5]);
            if is_inside(place) {
                let colour =
                    texture.drawn_colour(self.effects.distort(place, artwork.size), is_smooth);
                let (column, row) = (x - Bounds::STAGE.left, Bounds::STAGE.top - y);
                canvas.blend(column as usize, row as usize, self.effects.tint(colour));
            }
        }
    }
}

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
    size: Point,
    effects: Effects,
    is_distorted: bool,
    is_smooth: bool,
}

impl Silhouette<'_> {
    fn place(&self, point: Point) -> Point {
        // A rounding error must not push the left or top edge out of the costume.
        let place = place_in_costume(self.inverse, point)
            .map(|part| if part.abs() < 1e-6 { 0.0 } else { single(part) });
        if self.is_distorted && is_inside(place) {
            self.effects.distort(place, self.size)
        } else {
            place
        }
    }

    pub(super) fn covers(&self, point: Point) -> bool {
        self.texture.is_solid(self.place(point), self.is_smooth)
    }

    pub(super) fn colour(&self, point: Point) -> Rgba {
        self.effects.tint(self.texture.sensed_colour(self.place(point)))
    }
}
