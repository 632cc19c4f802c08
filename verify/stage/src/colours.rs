//! What colours a drawable touches. Like Scratch, this looks at the whole-numbered points of the stage.

use super::answers::Touched;
use super::effects::Effect;
use super::figure::Figure;
use super::geometry::{Bounds, Grid, HEIGHT, Point, WIDTH};
use super::sheets::Readiness;
use super::texture::{CLEAR, Rgba, Texture, WHITE, byte};
use super::{Drawable, Stage};

/// Stands for a colour that is not at hand. It is neither clear nor opaque.
const UNKNOWN: Rgba = [1; 4];
/// A question costs as much as so many points, beside its own.
const POINTS_OF_A_QUESTION: usize = 16;
/// Looking up the colours of so many points takes as long as a question. A drawable has all its own
/// looked up once it has asked for that long where it stands.
const SCANNED_IN_A_QUESTION: usize = 4;
/// The bits of red, green and blue that Scratch compares in the colour that is touched.
const TOUCHED_BITS: [u8; 3] = [0xf8, 0xf8, 0xf0];
/// The bits that it compares in the sprite's own colour.
const OWN_BITS: [u8; 3] = [0xfc; 3];

fn is_alike(one: [u8; 3], other: [u8; 3], bits: [u8; 3]) -> bool {
    (0..3).all(|part| (one[part] ^ other[part]) & bits[part] == 0)
}

impl Stage {
    /// Whether all else on the stage shows `colour` where a drawable, even a hidden one, is
    /// painted. With a `mask`, only the drawable's parts of that colour count.
    pub fn touches_colour(&mut self, id: Drawable, colour: [u8; 3], mask: Option<[u8; 3]>) -> bool {
        let is_wanted = |found: [u8; 3]| is_alike(found, colour, TOUCHED_BITS);
        let Some(answers) = self.answers(id) else { return false };
        if let Some(colours) = answers.colours.as_ref().filter(|_| mask.is_none()) {
            return colours.iter().copied().any(is_wanted);
        }
        let affordable = mask.map_or(answers.known.len() * SCANNED_IN_A_QUESTION, |_| 0);
        self.remembered(id, Touched::Colour(colour, mask), |stage| {
            let Some(mut figure) = stage.figure(id) else { return false };
            let Some(region) = figure.placement.bounds().on_stage() else { return false };
            figure.effects.set(Effect::Ghost, 0.0);
            if region.grid().count() >= affordable {
                let points = stage.hopeful_points(id, region, colour);
                return !points.is_empty()
                    && stage.finds(id, region, stage.rays(&figure, points, mask), is_wanted);
            }
            let (rays, mut colours) =
                (stage.rays(&figure, region.grid().points(), None), Vec::new());
            stage.finds(id, region, rays, |found| {
                colours.push(found);
                false
            });
            colours.dedup();
            let (answer, is_late) = (colours.iter().copied().any(is_wanted), stage.is_late.get());
            if let Some(answers) = stage.answers(id).filter(|_| !is_late) {
                answers.colours = Some(colours);
            }
            answer
        })
    }

    /// Whether a ray ends in a colour that `is_wanted`.
    fn finds(
        &mut self,
        id: Drawable,
        region: Bounds,
        rays: Vec<Ray>,
        is_wanted: impl FnMut([u8; 3]) -> bool,
    ) -> bool {
        let mut search = ColourSearch { is_wanted, region, rays };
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
            && search
                .pass_through(|point| pen_row(sheet, point[1] as i32)[pen_column(point[0] as i32)])
        {
            return true;
        }
        let backdrop = self.backdrop.filter(|backdrop| *backdrop != id);
        backdrop.is_some_and(|backdrop| self.shows_colour(backdrop, &mut search))
            || search.pass_through(|_| WHITE)
    }

    /// The points of a region, without those where the foremost colour is opaque and another.
    fn hopeful_points(&mut self, id: Drawable, region: Bounds, wanted: [u8; 3]) -> Vec<Point> {
        let (grid, mut front) = (region.grid(), std::mem::take(&mut self.spare));
        let Grid { columns, rows } = grid.clone();
        front.resize(grid.count(), CLEAR);
        for index in (0..self.sprites.len()).rev() {
            if self.sprites[index] != id {
                self.lay_drawable_under(self.sprites[index], region, &grid, &mut front);
            }
        }
        if let Some(sheet) = self.pen_sheet() {
            for (y, pixels) in rows.clone().zip(front.chunks_exact_mut(columns.len())) {
                let marks = pen_row(sheet, y);
                columns
                    .clone()
                    .zip(pixels)
                    .for_each(|(x, pixel)| lay_under(pixel, marks[pen_column(x)]));
            }
        }
        if let Some(backdrop) = self.backdrop.filter(|backdrop| *backdrop != id) {
            self.lay_drawable_under(backdrop, region, &grid, &mut front);
        }
        let word =
            |[red, green, blue]: [u8; 3], alpha| u32::from_le_bytes([red, green, blue, alpha]);
        let is_hopeful = |pixel: &Rgba| {
            let mut pixel = *pixel;
            lay_under(&mut pixel, WHITE);
            let pixel = u32::from_le_bytes(pixel);
            (pixel < word([0; 3], 255)) | ((pixel ^ word(wanted, 0)) & word(TOUCHED_BITS, 0) == 0)
        };
        let mut points = Vec::new();
        if front.iter().fold(false, |any, pixel| any | is_hopeful(pixel)) {
            points.extend(
                grid.points().zip(&front).filter(|(_, pixel)| is_hopeful(pixel)).map(|it| it.0),
            );
        }
        front.clear();
        self.spare = front;
        points
    }

    /// `front` has the points of `region`.
    #[inline]
    fn lay_drawable_under(
        &mut self,
        id: Drawable,
        region: Bounds,
        grid: &Grid,
        front: &mut [Rgba],
    ) {
        let Some(shared) = self.shared_with(id, region).map(Bounds::grid) else { return };
        let points = shared.count() + POINTS_OF_A_QUESTION;
        if let Some(points) = self.look_mut(id).and_then(|look| look.sheet.count(points))
            && let Some(figure) = self.figure(id).filter(|_| !self.is_out_of_time())
            && let Some(sheet) = self.art.sheets.request(figure, points, &self.art)
            && let Some(look) = self.look_mut(id)
        {
            look.sheet = Readiness::Ready(sheet);
        }
        let (sheet, Grid { columns, rows }) = (self.look(id).map(|look| &look.sheet), shared);
        for y in rows {
            let pixels = front[grid.position(columns.start, y)..][..columns.len()].iter_mut();
            match sheet {
                Some(Readiness::Ready(sheet)) => {
                    pixels
                        .zip(sheet.row(columns.start, y))
                        .for_each(|(pixel, colour)| lay_under(pixel, *colour));
                }
                _ => pixels.for_each(|pixel| lay_under(pixel, UNKNOWN)),
            }
        }
    }

    fn rays(
        &self,
        figure: &Figure,
        points: impl IntoIterator<Item = Point>,
        mask: Option<[u8; 3]>,
    ) -> Vec<Ray> {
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

    fn shows_colour(
        &mut self,
        id: Drawable,
        search: &mut ColourSearch<impl FnMut([u8; 3]) -> bool>,
    ) -> bool {
        let Some(shared) = self.shared_with(id, search.region) else { return false };
        let Some(figure) = self.figure(id) else { return false };
        !search.rays.is_empty()
            && !self.is_too_late_for(&figure, search.rays.len())
            && figure.silhouette(&self.art).is_some_and(|silhouette| {
                search.pass_through(|point| {
                    if shared.contains(point) { silhouette.colour(point) } else { CLEAR }
                })
            })
    }
}

/// Scratch senses the pen's sheet as if it were one pixel smaller than the stage.
fn pen_column(x: i32) -> usize {
    (x + WIDTH as i32 / 2) as usize * (WIDTH - 1) / WIDTH
}

fn pen_row(sheet: &Texture, y: i32) -> &[Rgba] {
    &sheet.pixels()[(HEIGHT as i32 / 2 - y) as usize * (HEIGHT - 1) / HEIGHT * WIDTH..]
}

/// Fills a pixel that is still clear. With no jump, a row of these becomes vector instructions.
#[inline]
fn lay_under(front: &mut Rgba, colour: Rgba) {
    let (above, below) = (u32::from_ne_bytes(*front), u32::from_ne_bytes(colour));
    *front = if above == 0 { below } else { above }.to_ne_bytes();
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
struct ColourSearch<Test> {
    is_wanted: Test,
    region: Bounds,
    rays: Vec<Ray>,
}

impl<Test: FnMut([u8; 3]) -> bool> ColourSearch<Test> {
    /// Adds a layer's colours. Tells whether a ray ended there with the wanted colour.
    fn pass_through(&mut self, layer: impl Fn(Point) -> Rgba) -> bool {
        for ray in &mut self.rays {
            let pixel = layer(ray.point);
            if pixel == CLEAR {
                continue;
            }
            ray.pass_through(pixel);
            if ray.light == 0.0 && (self.is_wanted)(ray.colour) {
                return true;
            }
        }
        self.rays.retain(|ray| ray.light > 0.0);
        false
    }
}
