//! The whole stage as a picture, with the boxes that the page lays over it.

use super::geometry::{Bounds, HEIGHT, WIDTH, stage_point};
use super::overlay::{self, Overlay};
use super::texture::{Texture, WHITE};
use super::{Picture, Reading, Stage, monitor, question};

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
        for id in self.sprites.clone() {
            if self.is_out_of_time() {
                break;
            } else if let Some(figure) = self.visible_figure(id) {
                figure.draw(&self.art, &mut canvas);
            } else if let Some(bubble) = self.bubble(id, &mut overlay) {
                bubble.draw(&mut overlay);
                overlay.paint(&mut canvas);
            }
        }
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
