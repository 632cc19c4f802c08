//! Where scripts and comments lie in the code area.
//!
//! Sizes are the editor's own, in its units, rounded up so that nothing overlaps.

use scratchproof_sb3::model::Comment;

pub const HAT_HEIGHT: f64 = 100.0;
/// The height of a command whose slots hold no blocks.
pub const ROW_HEIGHT: f64 = 48.0;
/// What each level of reporters inside a command adds to its height.
pub const NESTING_HEIGHT: f64 = 8.0;
/// The arm below a branch, and the gap of an empty branch.
pub const ARM_HEIGHT: f64 = 32.0;
pub const INDENT: f64 = 16.0;

const COLUMN_HEIGHT: f64 = 2400.0;
/// The editor moves a `define` with arguments up and left by up to 57 when it opens a file.
const GAP: f64 = 72.0;
const COMMENT_WIDTH: f64 = 400.0;

/// The width of a block's or a slot's own text, with its padding.
pub fn text_width(text: &str) -> f64 {
    let width = |character: char| {
        if character.is_ascii_lowercase() || character == ' ' {
            8.5
        } else if character.is_ascii() {
            11.5
        } else {
            17.0
        }
    };
    32.0 + text.chars().map(width).sum::<f64>()
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// A comment that is large enough for its text, and not yet placed.
pub fn comment(text: &str) -> Comment {
    let lines: f64 =
        text.split('\n').map(|line| (text_width(line) / (COMMENT_WIDTH - 40.0)).ceil()).sum();
    let mut comment = Comment::default();
    comment.text = text.to_owned();
    (comment.width, comment.height) = (COMMENT_WIDTH, 64.0 + 20.0 * lines.max(1.0));
    comment
}

/// Fills columns from the top, then from the left.
#[derive(Default)]
pub struct Columns {
    left: f64,
    used: Size,
}

impl Columns {
    /// Places a script and, to its right, its comments, whose `y` is counted from the script's top.
    /// Gives the script's top left corner.
    pub fn place<'a>(
        &mut self,
        script: Size,
        comments: impl Iterator<Item = &'a mut Comment>,
    ) -> (f64, f64) {
        if self.used.height > 0.0 && self.used.height + script.height > COLUMN_HEIGHT {
            self.left += self.used.width + GAP;
            self.used = Size::default();
        }
        let (left, top) = (self.left + GAP, self.used.height + GAP);
        let mut whole = Size { width: script.width.ceil(), ..script };
        let comments_left = if script.width > 0.0 { whole.width + GAP / 2.0 } else { 0.0 };
        let mut free_from = 0.0_f64;
        for comment in comments {
            let offset = free_from.max(comment.y.unwrap_or_default());
            (comment.x, comment.y) = (Some(left + comments_left), Some(top + offset));
            free_from = offset + comment.height + GAP / 4.0;
            whole =
                Size { width: comments_left + comment.width, height: whole.height.max(free_from) };
        }
        self.used = Size { width: self.used.width.max(whole.width), height: top + whole.height };
        (left, top)
    }
}
