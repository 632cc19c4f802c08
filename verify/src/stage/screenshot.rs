//! The whole stage as a picture.

use super::geometry::{HEIGHT, WIDTH};
use super::overlay::Overlay;
use super::texture::{Texture, WHITE};
use super::{Picture, Stage, monitor, question};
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
            question::draw(caption, &mut overlay);
            overlay.paint(&mut canvas);
        }
        Picture::over_white(&canvas, [WIDTH as u32, HEIGHT as u32])
    }
}
