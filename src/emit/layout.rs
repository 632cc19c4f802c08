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

const MOST_COLUMNS: f64 = 3.0;
/// A column is at least this long before the next one begins.
const SHORTEST_COLUMN: f64 = 2400.0;
/// The editor moves a `define` with arguments up and left by up to 57 when it opens a file.
const GAP: f64 = 72.0;
const COMMENT_GAP: f64 = 18.0;

/// What the editor shows of a column at its first zoom, in a window 1,366 pixels wide.
const SCREEN_WIDTH: f64 = 812.0 - GAP;
const NARROWEST_COMMENT: f64 = 200.0;
const WIDEST_COMMENT_BESIDE: f64 = 400.0;
const WIDEST_COMMENT_ALONE: f64 = 700.0;
/// What a comment's frame takes from its width.
const COMMENT_PADDING: f64 = 40.0;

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

/// A comment that has no size or place yet.
pub fn comment(text: &str) -> Comment {
    let mut comment = Comment::default();
    comment.text = text.to_owned();
    comment
}

/// Makes a comment large enough for its text, and no wider than `room`.
fn fit(comment: &mut Comment, room: f64) {
    let widths = comment.text.split('\n').map(text_width);
    let unwrapped = widths.clone().fold(0.0_f64, f64::max).ceil() + COMMENT_PADDING;
    let width = unwrapped.min(room).max(NARROWEST_COMMENT);
    let lines: f64 = widths.map(|line| (line / (width - COMMENT_PADDING)).ceil()).sum();
    (comment.width, comment.height) = (width, 64.0 + 20.0 * lines);
}

/// The rectangle that a script and its comments take up together.
#[derive(Clone, Copy)]
pub struct Panel {
    pub size: Size,
    /// How far below the panel's top the script begins.
    pub script_top: f64,
}

impl Panel {
    /// For a comment that belongs to no script.
    pub fn of_note(note: &mut Comment) -> Self {
        fit(note, WIDEST_COMMENT_ALONE);
        (note.x, note.y) = (Some(0.0), Some(0.0));
        Panel { size: Size { width: note.width, height: note.height }, script_top: 0.0 }
    }

    /// Puts each comment to the right of the script, in the room that the screen has left. Where
    /// there is too little, the hat's comments go above the script.
    ///
    /// The comments come from the top down, with `y` counted from the script's top. They are left
    /// with places counted from the panel's corner.
    pub fn of_script<'a>(script: Size, comments: impl Iterator<Item = &'a mut Comment>) -> Self {
        let mut size = Size { width: script.width.ceil(), height: 0.0 };
        let beside = size.width + COMMENT_GAP;
        let room = SCREEN_WIDTH - beside;
        let (mut script_top, mut free_from) = (0.0_f64, 0.0_f64);
        for comment in comments {
            let row = comment.y.unwrap_or_default();
            let (left, top) = if row == 0.0 && room < NARROWEST_COMMENT {
                fit(comment, WIDEST_COMMENT_ALONE);
                script_top = free_from + comment.height + GAP;
                (0.0, free_from)
            } else {
                fit(comment, room.min(WIDEST_COMMENT_BESIDE));
                (beside, free_from.max(script_top + row))
            };
            (comment.x, comment.y) = (Some(left), Some(top));
            size =
                Size { width: size.width.max(left + comment.width), height: top + comment.height };
            free_from = size.height + COMMENT_GAP;
        }
        size.height = size.height.max(script_top + script.height);
        Panel { size, script_top }
    }
}

/// The top left corner of each panel. They fill columns from the top, then from the left.
pub fn corners(panels: &[Size]) -> Vec<(f64, f64)> {
    let total: f64 = panels.iter().map(|panel| GAP + panel.height).sum();
    // Every column but the last is at least its share long, so there are never too many.
    let share = (total / MOST_COLUMNS).max(SHORTEST_COLUMN);
    let (mut left, mut column) = (GAP, Size::default());
    let mut corners = Vec::with_capacity(panels.len());
    for panel in panels {
        if column.height >= share {
            left += column.width + GAP;
            column = Size::default();
        }
        let top = column.height + GAP;
        corners.push((left, top));
        column = Size { width: column.width.max(panel.width), height: top + panel.height };
    }
    corners
}
