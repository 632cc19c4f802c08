//! The colours that bare backdrops are sensed to have. Most `touching color` blocks are about those,
//! and need not look at the sprite wherever the backdrop has another colour.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::geometry::{Bounds, Point, WIDTH};

/// A sheet costs about as much as this many questions.
const QUESTIONS_BEFORE_A_SHEET: usize = 32;
/// Each takes half a megabyte.
const MOST_SHEETS: usize = 64;

/// A colour for each whole-numbered point of the stage.
pub(super) struct Sheet(Box<[[u8; 3]]>);

impl Sheet {
    pub(super) fn at(&self, [x, y]: Point) -> [u8; 3] {
        let (column, row) = (x - Bounds::STAGE.left, y - Bounds::STAGE.bottom);
        self.0[row as i32 as usize * (WIDTH + 1) + column as i32 as usize]
    }
}

/// The sheets of a project, by the number of the backdrop.
pub(super) struct Backdrops([(AtomicUsize, OnceLock<Sheet>); MOST_SHEETS]);

impl Backdrops {
    pub(super) fn new() -> Self {
        Backdrops(std::array::from_fn(|_| Default::default()))
    }

    /// `None` until the backdrop has been asked about often. `colours` go in the order of
    /// [`Bounds::points`].
    pub(super) fn sheet(
        &self,
        backdrop: usize,
        colours: impl FnOnce() -> Box<[[u8; 3]]>,
    ) -> Option<&Sheet> {
        let (questions, sheet) = self.0.get(backdrop)?;
        sheet.get().or_else(|| {
            let is_due = questions.fetch_add(1, Ordering::Relaxed) >= QUESTIONS_BEFORE_A_SHEET;
            is_due.then(|| sheet.get_or_init(|| Sheet(colours())))
        })
    }
}
