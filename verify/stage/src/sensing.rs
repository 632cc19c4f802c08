//! What touches what. Like Scratch, these look at the whole-numbered points of the stage.

use std::sync::Arc;

use super::answers::Touched;
use super::backdrops::Sheet;
use super::effects::{Effect, Effects};
use super::figure::Figure;
use super::geometry::{Bounds, Point, stage_point};
use super::overlay::Overlay;
use super::texture::{CLEAR, Rgba, WHITE, byte};
use super::{Art, Drawable, Stage};

/// The bits of red, green and blue that Scratch compares in the colour that is touched.
const TOUCHED_BITS: [u8; 3] = [0xf8, 0xf8, 0xf0];
/// The bits that it compares in the sprite's own colour.
const OWN_BITS: [u8; 3] = [0xfc; 3];

fn is_alike(one: [u8; 3], other: [u8; 3], bits: [u8; 3]) -> bool {
    (0..3).all(|part| (one[part] ^ other[part]) & bits[part] == 0)
}

impl Stage {
    /// Whether a drawable overlaps any of the others on the stage. Hidden ones touch nothing.
    pub fn touches_drawables(&mut self, id: Drawable, others: &[Drawable]) -> bool {
        self.remembered(id, Touched::Drawables(others), |stage| stage.overlaps(id, others))
    }

    fn overlaps(&mut self, id: Drawable, others: &[Drawable]) -> bool {
        let Some(figure) = self.visible_figure(id) else { return false };
        let Some(region) = figure.placement.bounds().on_stage() else { return false };
        others.iter().filter(|other| **other != id).any(|&other| {
            let Some(other) = self.visible_figure(other) else { return false };
            let Some(shared) = region.overlap(other.placement.bounds().snapped()) else {
                return false;
            };
            if self.is_out_of_time() {
                return false;
            }
            let both = figure.silhouette(&self.art).zip(other.silhouette(&self.art));
            both.is_some_and(|(ours, theirs)| {
                shared.points().any(|point| ours.covers(point) && theirs.covers(point))
            })
        })
    }

    /// Whether a drawable, even a hidden one, covers a position on the canvas.
    pub fn touches_point(&mut self, id: Drawable, position: [f64; 2]) -> bool {
        let point = stage_point(position);
        self.remembered(id, Touched::Point(point), |stage| {
            stage.figure(id).is_some_and(|figure| stage.covers(&figure, point))
        })
    }

    /// What a click at a position on the canvas lands on. As in Scratch, that can be a bubble.
    pub fn pick(&mut self, position: [f64; 2]) -> Option<Drawable> {
        let front_to_back: Vec<_> =
            self.sprites.iter().rev().copied().chain(self.backdrop).collect();
        self.pick_among(&front_to_back, position)
    }

    /// The first of these drawables that shows at a position on the canvas.
    pub fn pick_among(&mut self, ids: &[Drawable], position: [f64; 2]) -> Option<Drawable> {
        let point = stage_point(position);
        let mut overlay = Overlay::default();
        ids.iter().copied().find(|&id| match self.visible_figure(id) {
            Some(figure) => {
                figure.effects.opacity() > 0.0
                    && figure.placement.bounds().contains(point)
                    && self.covers(&figure, point)
            }
            None => self.bubble(id, &mut overlay).is_some_and(|bubble| bubble.covers(point)),
        })
    }

    fn covers(&self, figure: &Figure, point: Point) -> bool {
        !self.is_out_of_time()
            && figure.silhouette(&self.art).is_some_and(|silhouette| silhouette.covers(point))
    }

    /// Whether all else on the stage shows `colour` where a drawable, even a hidden one, is
    /// painted. With a `mask`, only the drawable's parts of that colour count.
    pub fn touches_colour(&mut self, id: Drawable, colour: [u8; 3], mask: Option<[u8; 3]>) -> bool {
        self.remembered(id, Touched::Colour(colour, mask), |stage| stage.finds(id, colour, mask))
    }

    fn finds(&mut self, id: Drawable, colour: [u8; 3], mask: Option<[u8; 3]>) -> bool {
        let Some(mut figure) = self.figure(id) else { return false };
        let Some(region) = figure.placement.bounds().on_stage() else { return false };
        figure.effects.set(Effect::Ghost, 0.0);
        let points = self.hopeful_points(id, region, colour);
        let rays = self.rays(&figure, points, mask);
        let mut search = ColourSearch { wanted: colour, region, rays };
        for index in (0..self.sprites.len()).rev() {
            let sprite = self.sprites[index];
            if sprite != id && self.shows_colour(sprite, &mut search) {
                return true;
            }
        }
        if search.rays.is_empty() {
            return false;
        }
        if let Some(sheet) = self.pen_sheet()
            && search.pass_through(|point| sheet.sensed_colour(place_on_stage(point)))
        {
            return true;
        }
        let backdrop = self.backdrop.filter(|backdrop| *backdrop != id);
        backdrop.is_some_and(|backdrop| self.shows_colour(backdrop, &mut search))
            || search.pass_through(|_| WHITE)
    }

    /// The points of a region, without those where the bare backdrop is known to show another colour.
    fn hopeful_points(&mut self, id: Drawable, region: Bounds, wanted: [u8; 3]) -> Vec<Point> {
        let art = Arc::clone(&self.art);
        let Some(sheet) = self.backdrop_sheet(id, &art) else { return region.points().collect() };
        let mut covered = Vec::new();
        for index in 0..self.sprites.len() {
            let other = Some(self.sprites[index]).filter(|other| *other != id);
            let bounds =
                other.and_then(|other| self.visible_figure(other)).map(|it| it.placement.bounds());
            covered.extend(bounds.and_then(|bounds| region.overlap(bounds.snapped())));
        }
        let pen = self.pen_sheet();
        let is_hopeful = |&point: &Point| {
            is_alike(sheet.at(point), wanted, TOUCHED_BITS)
                || covered.iter().any(|bounds| bounds.contains(point))
                || pen.is_some_and(|pen| pen.sensed_colour(place_on_stage(point)) != CLEAR)
        };
        let mut points = Vec::new();
        region.points().filter(is_hopeful).for_each(|point| points.push(point));
        points
    }

    fn backdrop_sheet<'a>(&mut self, asker: Drawable, art: &'a Art) -> Option<&'a Sheet> {
        let id = self.backdrop.filter(|backdrop| *backdrop != asker)?;
        let (figure, look) = (self.visible_figure(id)?, self.look(id)?);
        if (look.position, look.direction, look.scale, look.effects)
            != ([0.0; 2], 90.0, [100.0; 2], Effects::default())
        {
            return None;
        }
        art.backdrops.sheet(figure.skin.0 as usize, || {
            let (silhouette, bounds) =
                (figure.silhouette(art), figure.placement.bounds().snapped());
            let colour = |point| {
                let mut ray = Ray { point, colour: [0; 3], light: 1.0 };
                let shown = silhouette.as_ref().filter(|_| bounds.contains(point));
                ray.pass_through(shown.map_or(CLEAR, |silhouette| silhouette.colour(point)));
                ray.pass_through(WHITE);
                ray.colour
            };
            Bounds::STAGE.points().map(colour).collect()
        })
    }

    fn rays(&self, figure: &Figure, points: Vec<Point>, mask: Option<[u8; 3]>) -> Vec<Ray> {
        let Some(silhouette) = figure.silhouette(&self.art) else { return Vec::new() };
        let counts = |point: &Point| match mask {
            Some(mask) => {
                let [red, green, blue, alpha] = silhouette.colour(*point);
                alpha > 0 && is_alike([red, green, blue], mask, OWN_BITS)
            }
            None => silhouette.covers(*point),
        };
        points
            .into_iter()
            .filter(counts)
            .map(|point| Ray { point, colour: [0; 3], light: 1.0 })
            .collect()
    }

    fn shows_colour(&mut self, id: Drawable, search: &mut ColourSearch) -> bool {
        let Some(figure) = self.visible_figure(id) else { return false };
        let Some(shared) = search.region.overlap(figure.placement.bounds().snapped()) else {
            return false;
        };
        !search.rays.is_empty()
            && !self.is_out_of_time()
            && figure.silhouette(&self.art).is_some_and(|silhouette| {
                search.pass_through(|point| {
                    if shared.contains(point) { silhouette.colour(point) } else { CLEAR }
                })
            })
    }
}

fn place_on_stage([x, y]: Point) -> Point {
    let stage = Bounds::STAGE;
    [(x - stage.left) / stage.width(), (stage.top - y) / stage.height()]
}

/// A look into the stage at one point, from the front.
struct Ray {
    point: Point,
    colour: [u8; 3],
    /// How much the layers passed so far let through.
    light: f64,
}

impl Ray {
    fn pass_through(&mut self, pixel: Rgba) {
        for (sum, part) in self.colour.iter_mut().zip(pixel) {
            *sum = byte(f64::from(*sum) + f64::from(part) * self.light);
        }
        self.light *= 1.0 - f64::from(pixel[3]) / 255.0;
    }
}

/// Goes through the layers one at a time, so that only one needs its pixels at hand.
struct ColourSearch {
    wanted: [u8; 3],
    region: Bounds,
    rays: Vec<Ray>,
}

impl ColourSearch {
    /// Adds a layer's colours. Tells whether a ray ended there with the wanted colour.
    fn pass_through(&mut self, layer: impl Fn(Point) -> Rgba) -> bool {
        for ray in &mut self.rays {
            let pixel = layer(ray.point);
            if pixel == CLEAR {
                continue;
            }
            ray.pass_through(pixel);
            if ray.light == 0.0 && is_alike(ray.colour, self.wanted, TOUCHED_BITS) {
                return true;
            }
        }
        self.rays.retain(|ray| ray.light > 0.0);
        false
    }
}
