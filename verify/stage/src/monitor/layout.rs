//! The four looks of a monitor.

use super::{Content, Reading};
use crate::geometry::{HEIGHT, Point, WIDTH};
use crate::overlay::{Area, BORDER, INK, LINE_HEIGHT, Lettering, LongWords, Overlay};

const BACKGROUND: &str = "#e6f0ff";
const LABEL: Lettering = Lettering { size: 12.0, is_bold: true, colour: INK };
const NOTE: Lettering = Lettering { is_bold: false, ..LABEL };
const VALUE: Lettering = Lettering { colour: "white", ..NOTE };
const LARGE_VALUE: Lettering = Lettering { size: 16.0, ..VALUE };
const LARGE_LINE_HEIGHT: f64 = 18.0;
/// The room above and below the lines of a value.
const PADDING: f64 = 4.0;
const SLIDER_SIZE: Point = [141.0, 20.0];
const RADIUS: f64 = 4.0;
const ROW_HEIGHT: f64 = 24.0;
/// The space around monitors that have no saved place.
const GAP: f64 = 5.0;

/// A monitor that has been measured and placed.
pub(crate) struct Layout {
    pub(crate) area: Area,
    label_width: f64,
    /// The box of a single value, and its lines.
    value_width: f64,
    lines: Vec<String>,
}

/// Puts a monitor at its saved place, or else clear of those in `taken`.
pub(super) fn place(reading: &Reading, taken: &[Area], overlay: &mut Overlay) -> Layout {
    let near_stage = |edge: f64| edge.round().clamp(-(WIDTH as f64), WIDTH as f64);
    let saved = reading.position.map(|corner| corner.map(near_stage));
    let room = WIDTH as f64 - saved.map_or(GAP, |[x, _]| x);
    let label_width = overlay.fit(LABEL, &reading.label, WIDTH as f64).1;
    let (size, value_width, lines) = match &reading.content {
        Content::Large(text) => {
            let (lines, width) = lines_of(LARGE_VALUE, text, room - 10.0, overlay);
            let width = width.max(40.0) + 10.0;
            let height = (LARGE_LINE_HEIGHT * lines.len() as f64 + 5.2).max(24.4);
            ([width, height], width, lines)
        }
        Content::Plain(text) | Content::Slider(text, _) => {
            let (lines, width) = lines_of(VALUE, text, room - label_width - 32.0, overlay);
            let value_width = (width + 4.0).max(40.0);
            let has_slider = matches!(reading.content, Content::Slider(..));
            let [least, below] = if has_slider { SLIDER_SIZE } else { [0.0; 2] };
            let height = LINE_HEIGHT * lines.len() as f64 + 2.0 * PADDING + below;
            ([(label_width + value_width + 28.0).max(least), height], value_width, lines)
        }
        Content::List { size: [width, height], .. } => {
            let saved_or = |saved: f64, usual: f64| if saved > 0.0 { saved } else { usual };
            let size = [
                saved_or(*width, 100.0).min(WIDTH as f64),
                saved_or(*height, 200.0).min(HEIGHT as f64),
            ];
            (size.map(|side| side.round() + 2.0), 0.0, Vec::new())
        }
    };
    let [x, y] = saved.unwrap_or_else(|| free_place(size, taken).map(near_stage));
    Layout { area: [x, y, size[0], size[1]], label_width, value_width, lines }
}

/// The lines of a value, and the width that they take. A text that has to wrap takes all its room.
fn lines_of(
    lettering: Lettering,
    text: &str,
    room: f64,
    overlay: &mut Overlay,
) -> (Vec<String>, f64) {
    let mut lines = overlay.wrap(lettering, text, room, LongWords::Whole);
    let is_wrapped = text.split('\n').nth(lines.len() - 1).is_none();
    lines.truncate(HEIGHT / LINE_HEIGHT as usize);
    let widths = lines.iter().map(|line| overlay.fit(lettering, line, WIDTH as f64).1);
    let width = widths.fold(if is_wrapped { room } else { 0.0 }, f64::max);
    (lines, width)
}

pub(crate) fn draw(reading: &Reading, layout: &Layout, overlay: &mut Overlay) {
    let Layout { area, label_width, value_width, .. } = *layout;
    let [x, y, width, height] = area;
    let (lettering, line_height, [left, top]) = match &reading.content {
        Content::List { first_items, length, .. } => {
            return draw_list(reading, first_items, *length, area, overlay);
        }
        Content::Large(_) => {
            overlay.panel(area, RADIUS, reading.colour, BORDER);
            (LARGE_VALUE, LARGE_LINE_HEIGHT, [x, y + 3.0])
        }
        Content::Plain(_) | Content::Slider(..) => {
            let (left, top) = (x + label_width + 19.0, y + PADDING);
            let value_height = LINE_HEIGHT * layout.lines.len() as f64;
            overlay.panel(area, RADIUS, BACKGROUND, BORDER);
            overlay.label([x + 9.0, top, label_width, LINE_HEIGHT], 0.0, LABEL, &reading.label);
            overlay.panel([left, top, value_width, value_height], RADIUS, reading.colour, "none");
            (VALUE, LINE_HEIGHT, [left, top])
        }
    };
    for (index, line) in layout.lines.iter().enumerate() {
        let row = [left, top + line_height * index as f64, value_width, line_height];
        overlay.label(row, 0.5, lettering, line);
    }
    if let Content::Slider(_, knob) = reading.content {
        let (left, middle, length) = (x + 8.0, y + height - 13.0, width - 16.0);
        overlay.panel([left, middle - 3.0, length, 6.0], 3.0, "white", BORDER);
        let knob = [left + knob * (length - 14.0), middle - 7.0, 14.0, 14.0];
        overlay.panel(knob, 7.0, "#0075ff", "none");
    }
}

fn draw_list(
    reading: &Reading,
    items: &[String],
    length: usize,
    area: Area,
    overlay: &mut Overlay,
) {
    const BAR_HEIGHT: f64 = 22.0;

    let [x, y, width, height] = area;
    let body = [x, y + BAR_HEIGHT, width, (height - 2.0 * BAR_HEIGHT).max(0.0)];
    overlay.panel(area, RADIUS, "white", "none");
    overlay.panel(body, 0.0, BACKGROUND, "none");
    overlay.panel(area, RADIUS, "none", BORDER);
    overlay.label([x + 3.0, y, width - 6.0, BAR_HEIGHT], 0.5, LABEL, &reading.label);
    let footer = [x, y + height - BAR_HEIGHT, width, BAR_HEIGHT];
    overlay.label(footer, 0.5, LABEL, &format!("length {length}"));
    if items.is_empty() {
        overlay.label(body, 0.5, NOTE, "(empty)");
    }
    for (index, item) in items.iter().take((body[3] / ROW_HEIGHT) as usize).enumerate() {
        let (top, number) = (body[1] + ROW_HEIGHT * index as f64, (index + 1).to_string());
        let indent = overlay.width(LABEL, &number).ceil() + 10.0;
        overlay.label([x, top, indent, ROW_HEIGHT], 0.5, LABEL, &number);
        let (left, room) = (x + indent, (width - indent - 5.0).max(0.0));
        overlay.panel([left, top + 1.0, room, ROW_HEIGHT - 2.0], RADIUS, reading.colour, BORDER);
        overlay.label([left + 5.0, top, room - 8.0, ROW_HEIGHT], 0.0, VALUE, item);
    }
}

/// The first free place, going down and then across.
fn free_place([width, height]: Point, taken: &[Area]) -> Point {
    let edges = |axis: usize, last: f64| {
        let after_each = taken.iter().map(|area| area[axis] + area[axis + 2] + GAP);
        let mut edges: Vec<f64> = after_each.filter(|edge| (GAP..=last).contains(edge)).collect();
        edges.push(GAP);
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        edges
    };
    let (lefts, tops) = (edges(0, WIDTH as f64 - width), edges(1, HEIGHT as f64 - height));
    let is_free = |&[x, y]: &Point| {
        taken.iter().all(|&[left, top, across, down]| {
            x >= left + across || left >= x + width || y >= top + down || top >= y + height
        })
    };
    let mut places = lefts.iter().flat_map(|&x| tops.iter().map(move |&y| [x, y]));
    places.find(is_free).unwrap_or([GAP; 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn monitors_are_as_large_as_in_the_editor() {
        let text = str::to_owned;
        for (label, content, expected) in [
            ("score", Content::Plain(text("0")), [100.0, 22.0]),
            ("a long name", Content::Plain(text("Hello there world")), [192.0, 22.0]),
            ("long", Content::Plain("word ".repeat(40)), [470.0, 50.0]),
            ("big", Content::Large(text("0")), [50.0, 24.0]),
            ("big", Content::Large(text("Hello there world")), [130.0, 24.0]),
            ("slide", Content::Slider(text("5"), 0.0), [141.0, 42.0]),
            (
                "list",
                Content::List { first_items: Vec::new(), length: 0, size: [0.0; 2] },
                [102.0, 202.0],
            ),
        ] {
            let position = Some([10.0; 2]);
            let reading = Reading { label: label.to_owned(), colour: INK, position, content };
            let [_, _, width, height] = place(&reading, &[], &mut Overlay::default()).area;
            assert_eq!([width.round(), height.round()], expected, "{label}");
        }
    }
}
