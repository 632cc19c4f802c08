//! The pen's marks. They wait in a queue, since most are erased before anything looks at them.

use std::sync::Arc;

use super::figure::Figure;
use super::geometry::{Bounds, HEIGHT, Point, WIDTH, ceiling};
use super::texture::{CLEAR, Rgba, Texture, blend, byte};
use super::{Art, Deadline, Drawable, Stage, limits};

/// A cloned stage shares its queue, but for the last batch.
const BATCH_MARKS: usize = 128;

/// What a line is drawn with.
#[derive(Clone, Copy)]
pub struct PenStroke {
    /// Its colour.
    pub ink: Ink,
    /// In stage units.
    pub diameter: f64,
}

/// A colour that is mixed only if its mark is painted.
#[derive(Clone, Copy)]
pub struct Ink {
    /// What it is mixed from.
    pub settings: [f64; 4],
    /// Gives red, green, blue and opacity, each from 0 to 1.
    pub mix: fn([f64; 4]) -> [f64; 4],
}

impl From<[f64; 4]> for Ink {
    fn from(mixed: [f64; 4]) -> Self {
        Ink { settings: mixed, mix: |mixed| mixed }
    }
}

#[derive(Clone)]
enum Mark {
    Line(PenStroke, Point, Point),
    Stamp(Box<Figure>),
}

#[derive(Clone, Default)]
pub(super) struct Pen {
    sheet: Option<Arc<Texture>>,
    batches: Vec<Arc<Vec<Mark>>>,
    /// The batch that is being filled.
    latest: Vec<Mark>,
    queued_pixels: f64,
}

impl Pen {
    pub(super) fn bytes(&self) -> usize {
        let batches = self.batches.iter().map(|batch| &**batch).chain([&self.latest]);
        let marks: usize = batches.map(|batch| size_of_val(batch.as_slice())).sum();
        marks + self.sheet.as_ref().map_or(0, |sheet| size_of_val(sheet.pixels()))
    }

    fn has_queue(&self) -> bool {
        !self.latest.is_empty() || !self.batches.is_empty()
    }

    /// Gives whether the queue is full.
    #[inline]
    fn add(&mut self, mark: Mark, pixels: f64) -> bool {
        if self.latest.len() == BATCH_MARKS {
            let full = std::mem::replace(&mut self.latest, Vec::with_capacity(BATCH_MARKS));
            self.batches.push(full.into());
        }
        self.latest.push(mark);
        self.queued_pixels += pixels.min((WIDTH * HEIGHT) as f64);
        self.batches.len() * BATCH_MARKS > limits::QUEUED_MARKS
            || self.queued_pixels > limits::QUEUED_PIXELS
    }

    fn paint_queue(&mut self, art: &Art, deadline: Option<Deadline>) {
        let blank = || Arc::new(Texture::filled(WIDTH, HEIGHT, CLEAR));
        let sheet = Arc::make_mut(self.sheet.get_or_insert_with(blank));
        let (batches, latest) =
            (std::mem::take(&mut self.batches), std::mem::take(&mut self.latest));
        let mut marks = batches.iter().flat_map(|batch| batch.iter().cloned()).chain(latest);
        while let Some(mark) = marks.next() {
            match mark {
                Mark::Line(stroke, from, to) => draw_line(sheet, stroke, from, to),
                // A stamp may have to paint its costume first.
                Mark::Stamp(_) if deadline.is_some_and(|deadline| deadline.has_passed()) => {
                    return self.batches.push(Arc::new([mark].into_iter().chain(marks).collect()));
                }
                Mark::Stamp(figure) => figure.draw(art, sheet),
            }
        }
        self.queued_pixels = 0.0;
    }
}

impl Stage {
    /// Erases all marks.
    pub fn pen_clear(&mut self) {
        if let Some(pen) = &mut self.pen
            && (pen.sheet.is_some() || pen.has_queue())
        {
            *pen = Pen::default();
            self.note_change(true);
        }
    }

    /// Draws a line with round ends; a dot if both ends are the same.
    #[inline]
    pub fn pen_line(&mut self, stroke: PenStroke, from: [f64; 2], to: [f64; 2]) {
        let breadth = stroke.diameter.abs() + 2.0;
        let length = (to[0] - from[0]).abs() + (to[1] - from[1]).abs();
        self.add_mark(Mark::Line(stroke, from, to), breadth * (length + breadth));
    }

    /// Prints a drawable, even a hidden one, with its effects.
    pub fn pen_stamp(&mut self, id: Drawable) {
        if self.pen.is_some()
            && let Some(figure) = self.figure(id)
            && let Some(region) = figure.placement.bounds().on_stage()
        {
            self.add_mark(Mark::Stamp(figure.into()), region.width() * region.height());
        }
    }

    #[inline]
    fn add_mark(&mut self, mark: Mark, pixels: f64) {
        let Some(pen) = &mut self.pen else { return };
        if pen.add(mark, pixels) {
            pen.paint_queue(&self.art, self.deadline);
        }
        self.note_change(true);
    }

    /// The bytes of the pen's sheet, which are none while it is blank.
    pub fn pen_pixels(&mut self) -> &[u8] {
        self.pen_sheet().map_or(&[], |sheet| sheet.pixels().as_flattened())
    }

    /// All marks as pixels, if there are any.
    pub(super) fn pen_sheet(&mut self) -> Option<&Texture> {
        let pen = self.pen.as_mut()?;
        if pen.has_queue() {
            pen.paint_queue(&self.art, self.deadline);
            *self.is_late.get_mut() |= pen.has_queue();
        }
        pen.sheet.as_deref()
    }
}

/// The pixels from `low` to `high`, of a row or column of `count`.
fn span(low: f64, high: f64, count: usize) -> std::ops::Range<usize> {
    low as usize..(ceiling(high) as usize).min(count)
}

/// A pixel's share of the colour falls from all to none over the last unit of the line's radius.
fn draw_line(sheet: &mut Texture, stroke: PenStroke, from: Point, to: Point) {
    let diameter = if stroke.diameter > 0.0 { stroke.diameter } else { 1.0 };
    // Scratch centres its two thinnest odd lines on pixels, which keeps them sharp.
    let shift = if diameter == 1.0 || diameter == 3.0 { 0.5 } else { 0.0 };
    let on_sheet = |[x, y]: Point| [x + shift - Bounds::STAGE.left, Bounds::STAGE.top - y - shift];
    let ([start_x, start_y], [end_x, end_y]) = (on_sheet(from), on_sheet(to));
    let (run, rise) = (end_x - start_x, end_y - start_y);
    let length_squared = run * run + rise * rise;
    if !length_squared.is_finite() {
        return;
    }
    let reach = (diameter + 1.0) / 2.0;
    let [red, green, blue, opacity] =
        (stroke.ink.mix)(stroke.ink.settings).map(|part| part.clamp(0.0, 1.0));
    let ink = [red, green, blue, 1.0].map(|part| part * opacity * 255.0);
    let (full_ink, per_length) =
        (ink.map(byte), if length_squared > 0.0 { 1.0 / length_squared } else { 0.0 });

    for row in span(start_y.min(end_y) - reach, start_y.max(end_y) + reach, HEIGHT) {
        let y = row as f64 + 0.5 - start_y;
        // Only the stretch of the line that comes within reach of this row matters.
        let stretch =
            if rise == 0.0 { [0.0, 1.0] } else { [(y - reach) / rise, (y + reach) / rise] };
        let [one, other] = stretch.map(|along: f64| start_x + run * along.clamp(0.0, 1.0));
        let mut columns = span(one.min(other) - reach, one.max(other) + reach, WIDTH);
        let pixels = &mut sheet.pixels_mut()[row * WIDTH..][..WIDTH];
        // Gives whether the pixel has all of the colour.
        let mut paint = |column: usize| {
            let x = f64::from(column as i32) + 0.5 - start_x;
            let along = ((x * run + y * rise) * per_length).clamp(0.0, 1.0);
            let (off_x, off_y) = (x - run * along, y - rise * along);
            let share = reach - (off_x * off_x + off_y * off_y).sqrt();
            if share > 0.0 {
                blend(
                    &mut pixels[column],
                    if share < 1.0 { ink.map(|part| byte(part * share)) } else { full_ink },
                );
            }
            share >= 1.0
        };
        // The line is convex, so all between two such pixels have that too.
        if columns.any(&mut paint) && columns.rfind(|column| paint(*column)).is_some() {
            fill(&mut pixels[columns], full_ink);
        }
    }
}

fn fill(pixels: &mut [Rgba], colour: Rgba) {
    if colour[3] == 255 {
        pixels.fill(colour);
    } else {
        pixels.iter_mut().for_each(|pixel| blend(pixel, colour));
    }
}
