//! The whole stage as a picture.

use super::geometry::{HEIGHT, WIDTH};
use super::overlay::{BORDER, INK, Lettering, Overlay};
use super::texture::{Texture, WHITE};
use super::{Picture, Stage, monitor};
use crate::State;

impl Stage {
    /// What a player sees. An open `question` brings up the answer box, with the question in it
    /// unless that is empty or a bubble already shows it.
    pub(crate) fn screenshot(&mut self, state: &State, question: Option<&str>) -> Picture {
        let mut canvas = Texture::filled(WIDTH, HEIGHT, WHITE);
        let mut overlay = Overlay::default();
        if let Some(backdrop) = self.backdrop.and_then(|id| self.visible_figure(id)) {
            backdrop.draw(&self.art, &mut canvas);
        }
        if let Some(sheet) = self.pen_sheet() {
            canvas.blend_texture(sheet);
        }
        let mut caption = question.unwrap_or_default();
        for index in 0..self.sprites.len() {
            let id = self.sprites[index];
            if let Some(figure) = self.visible_figure(id) {
                figure.draw(&self.art, &mut canvas);
            } else if let Some(bubble) = self.bubble(id, &mut overlay) {
                bubble.draw(&mut overlay);
                overlay.paint(&mut canvas);
                if bubble.says(caption) {
                    caption = "";
                }
            }
        }
        monitor::paint(
            self.art.project(),
            &self.switched_monitors,
            state,
            &mut overlay,
            &mut canvas,
        );
        if question.is_some() {
            draw_answer_box(caption, &mut overlay);
            overlay.paint(&mut canvas);
        }
        Picture::over_white(&canvas, [WIDTH as u32, HEIGHT as u32])
    }
}

fn draw_answer_box(caption: &str, overlay: &mut Overlay) {
    const MARGIN: f64 = 8.0;
    const PADDING: f64 = 16.0;
    const FIELD_HEIGHT: f64 = 32.0;

    let caption_height = if caption.is_empty() { 0.0 } else { 22.0 };
    let (width, height) =
        (WIDTH as f64 - 2.0 * MARGIN, FIELD_HEIGHT + caption_height + 2.0 * PADDING);
    let top = HEIGHT as f64 - MARGIN - height;
    overlay.panel([MARGIN, top, width, height], 8.0, "white", BORDER);

    let (left, top, width) = (MARGIN + PADDING, top + PADDING, width - 2.0 * PADDING);
    let lettering = Lettering { size: 12.0, is_bold: true, colour: INK };
    overlay.label([left, top, width, 14.0], 0.0, lettering, caption);
    let top = top + caption_height;
    overlay.panel([left, top, width, FIELD_HEIGHT], FIELD_HEIGHT / 2.0, "white", BORDER);
    let (x, y) = (left + width - FIELD_HEIGHT / 2.0, top + FIELD_HEIGHT / 2.0);
    overlay.shapes(&format!(
        r##"<circle cx="{x}" cy="{y}" r="12" fill="#855cd6"/>
        <path d="M{x} {y}m-5 0l4 4l6-8" fill="none" stroke="white" stroke-width="2.5"/>"##
    ));
}
