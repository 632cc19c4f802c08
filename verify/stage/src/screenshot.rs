//! The whole stage as a picture, with the boxes that the page lays over it.

use super::figure::Figure;
use super::geometry::{Bounds, HEIGHT, WIDTH, stage_point};
use super::overlay::{self, Overlay};
use super::texture::{Texture, WHITE, blend, byte};
use super::{Picture, Reading, Stage, monitor, question};

/// Sprites that cover the stage more often than this are drawn from the front.
const MOST_OVERDRAW: f64 = 8.0;
/// Less light than this changes no byte.
const LEAST_LIGHT: f32 = 1.0 / 512.0;

/// What Scratch's page shows on top of the canvas.
#[derive(Default)]
pub struct Trimmings {
    /// The visible monitors.
    pub monitors: Vec<Reading>,
    /// The open question. The answer box shows it, unless a bubble does.
    pub question: Option<String>,
}

/// Where [`Trimmings`] take clicks. Positions are in pixels of the canvas.
pub struct Boxes(Vec<Bounds>);

impl Boxes {
    /// Whether a click here never reaches the canvas.
    pub fn cover(&self, position: [f64; 2]) -> bool {
        self.0.iter().any(|bounds| bounds.contains(stage_point(position)))
    }

    /// Whether a click here lands where an answer is typed, if a question is open.
    pub fn is_answer_field(position: [f64; 2]) -> bool {
        overlay::on_stage(question::FIELD).contains(stage_point(position))
    }
}

impl Stage {
    /// What a player sees.
    pub fn screenshot(&mut self, trimmings: &Trimmings) -> Picture {
        let mut canvas = Texture::filled(WIDTH, HEIGHT, WHITE);
        let mut overlay = Overlay::default();
        if let Some(backdrop) = self.backdrop.and_then(|id| self.visible_figure(id)) {
            backdrop.draw(&self.art, &mut canvas);
        }
        if let Some(sheet) = self.pen_sheet() {
            canvas.blend_texture(sheet);
        }
        let mut figures = Vec::new();
        for id in self.sprites.clone() {
            if self.is_out_of_time() {
                break;
            } else if let Some(figure) = self.visible_figure(id) {
                figures.push(figure);
            } else if let Some(bubble) = self.bubble(id, &mut overlay) {
                self.draw_figures(&std::mem::take(&mut figures), &mut canvas);
                bubble.draw(&mut overlay);
                overlay.paint(&mut canvas);
            }
        }
        self.draw_figures(&figures, &mut canvas);
        let layouts = monitor::arrange(&trimmings.monitors, &mut overlay);
        for (reading, layout) in trimmings.monitors.iter().zip(&layouts) {
            monitor::draw(reading, layout, &mut overlay);
            overlay.paint(&mut canvas);
        }
        if let Some(caption) = self.caption(trimmings) {
            question::draw(caption, &mut overlay);
            overlay.paint(&mut canvas);
        }
        Picture::over_white(&canvas, [WIDTH as u32, HEIGHT as u32])
    }

    /// They are given from back to front.
    fn draw_figures(&self, figures: &[Figure], canvas: &mut Texture) {
        let regions = figures.iter().filter_map(|figure| figure.placement.bounds().on_stage());
        let area: f64 = regions.map(|region| region.width() * region.height()).sum();
        let figures = figures.iter().filter(|_| !self.is_out_of_time());
        if area <= MOST_OVERDRAW * (WIDTH * HEIGHT) as f64 {
            return figures.for_each(|figure| figure.draw(&self.art, canvas));
        }
        // Each pixel has its colour so far, and the light that still gets through.
        let mut rays = vec![([0.0_f32; 4], 1.0_f32); WIDTH * HEIGHT];
        for figure in figures.rev() {
            figure.paint(
                &self.art,
                &mut rays,
                |(_, light)| *light > LEAST_LIGHT,
                |(sums, light), colour| {
                    sums.iter_mut()
                        .zip(colour)
                        .for_each(|(sum, part)| *sum += f32::from(part) * *light);
                    *light *= f32::from(255 - colour[3]) * (1.0 / 255.0);
                },
            );
        }
        for (pixel, (sums, _)) in canvas.pixels_mut().iter_mut().zip(rays) {
            blend(pixel, sums.map(|sum| byte(sum.into())));
        }
    }

    /// The places of the monitors and the answer box.
    pub fn boxes(&self, trimmings: &Trimmings) -> Boxes {
        let layouts = monitor::arrange(&trimmings.monitors, &mut Overlay::default());
        let monitors = layouts.iter().map(|layout| overlay::on_stage(layout.area));
        Boxes(monitors.chain(self.caption(trimmings).map(question::bounds)).collect())
    }

    fn caption<'a>(&self, trimmings: &'a Trimmings) -> Option<&'a str> {
        let question = trimmings.question.as_deref()?;
        let is_in_bubble = self.sprites.iter().any(|&id| self.is_bubble_with(id, question));
        Some(if is_in_bubble { "" } else { question })
    }
}
