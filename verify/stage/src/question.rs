//! The box in which a question is answered.

use super::geometry::{Bounds, HEIGHT, WIDTH};
use super::overlay::{self, Area, BORDER, INK, LINE_HEIGHT, Lettering, LongWords, Overlay};

const LETTERING: Lettering = Lettering { size: 12.0, is_bold: true, colour: INK };
const MARGIN: f64 = 8.0;
/// With the border.
const PADDING: f64 = 18.0;
const FIELD_WIDTH: f64 = WIDTH as f64 - 2.0 * (MARGIN + PADDING);
const FIELD_HEIGHT: f64 = 32.0;
const BELOW_CAPTION: f64 = 8.0;
/// Where the answer is typed.
pub(super) const FIELD: Area =
    [MARGIN + PADDING, HEIGHT as f64 - MARGIN - PADDING - FIELD_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT];

/// The lines of the caption, and the height of the white box.
fn lay_out(caption: &str, overlay: &mut Overlay) -> (Vec<String>, f64) {
    let bare = FIELD_HEIGHT + 2.0 * PADDING;
    if caption.is_empty() {
        return (Vec::new(), bare);
    }
    let words: Vec<&str> = caption.split_ascii_whitespace().take(WIDTH).collect();
    let lines = overlay.wrap(LETTERING, &words.join(" "), FIELD_WIDTH, LongWords::Whole);
    let height = bare + LINE_HEIGHT * lines.len() as f64 + BELOW_CAPTION;
    (lines, height)
}

/// Where the box and its margin take clicks. The `caption` is empty if a bubble shows the question.
pub(super) fn bounds(caption: &str) -> Bounds {
    let height = lay_out(caption, &mut Overlay::default()).1 + 2.0 * MARGIN;
    overlay::on_stage([0.0, HEIGHT as f64 - height, WIDTH as f64, height])
}

pub(super) fn draw(caption: &str, overlay: &mut Overlay) {
    let (lines, height) = lay_out(caption, overlay);
    let (left, bottom) = (MARGIN + PADDING, HEIGHT as f64 - MARGIN);
    let panel = [MARGIN, bottom - height, WIDTH as f64 - 2.0 * MARGIN, height];
    overlay.panel(panel, 8.0, "white", BORDER);
    for (index, line) in lines.iter().enumerate() {
        let top = bottom - height + PADDING + LINE_HEIGHT * index as f64;
        overlay.label([left, top, FIELD_WIDTH, LINE_HEIGHT], 0.0, LETTERING, line);
    }
    overlay.panel(FIELD, FIELD_HEIGHT / 2.0, "white", BORDER);
    let (x, y) = (left + FIELD_WIDTH - FIELD_HEIGHT / 2.0, FIELD[1] + FIELD_HEIGHT / 2.0);
    overlay.shapes(&format!(
        r##"<circle cx="{x}" cy="{y}" r="12" fill="#855cd6"/>
        <path d="M{x} {y}m-5 0l4 4l6-8" fill="none" stroke="white" stroke-width="2.5"/>"##
    ));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_box_is_as_tall_as_in_the_editor() {
        assert_eq!(bounds(""), Bounds { top: -96.0, ..Bounds::STAGE });
        assert_eq!(bounds("Name?").height(), 106.0);
        assert_eq!(bounds(&"word ".repeat(40)).height(), 148.0);
    }
}
