//! What touches what. Like Scratch, these look at the whole-numbered points of the stage.

use super::answers::Touched;
use super::figure::Figure;
use super::geometry::{Point, stage_point};
use super::overlay::Overlay;
use super::{Drawable, Stage};

impl Stage {
    /// Whether a drawable overlaps any of the others on the stage. Hidden ones touch nothing.
    pub fn touches_drawables(&mut self, id: Drawable, others: &[Drawable]) -> bool {
        self.remembered(id, Touched::Drawables(others), |stage| stage.overlaps(id, others))
    }

    fn overlaps(&mut self, id: Drawable, others: &[Drawable]) -> bool {
        let Some(figure) = self.visible_figure(id) else { return false };
        let Some(region) = figure.placement.bounds().on_stage() else { return false };
        others.iter().filter(|other| **other != id).any(|&other| {
            let Some(shared) = self.shared_with(other, region) else { return false };
            let Some(other) = self.figure(other) else { return false };
            let shared = shared.grid();
            if self.is_too_late_for(&other, shared.count()) {
                return false;
            }
            let both = figure.silhouette(&self.art).zip(other.silhouette(&self.art));
            both.is_some_and(|(ours, theirs)| ours.meets(&theirs, shared))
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
}
