//! The four looks of a monitor.

use super::{Content, Reading};
use crate::Scalar;
use crate::stage::geometry::{HEIGHT, Point, WIDTH};
use crate::stage::overlay::{Area, BORDER, INK, Lettering, Overlay};

const BACKGROUND: &str = "#e6f0ff";
const LABEL: Lettering = Lettering { size: 12.0, is_bold: true, colour: INK };
const NOTE: Lettering = Lettering { is_bold: false, ..LABEL };
const VALUE: Lettering = Lettering { colour: "white", ..NOTE };
const LARGE_VALUE: Lettering = Lettering { size: 16.0, ..VALUE };
const RADIUS: f64 = 4.0;
const ROW_HEIGHT: f64 = 24.0;
/// The space around monitors that have no saved place.
const GAP: f64 = 5.0;

/// Draws a monitor at its saved place, or else clear of those in `taken`, and gives its area.
pub(super) fn draw(reading: &Reading<'_>, taken: &[Area], overlay: &mut Overlay) -> Area {
    let place = |[width, height]: Point| {
        let [x, y] = reading.position.unwrap_or_else(|| free_place([width, height], taken));
        let [x, y] = [x, y].map(|edge| edge.round().clamp(-(WIDTH as f64), WIDTH as f64));
        [x, y, width, height]
    };
    let mut width_of =
        |lettering, text: &str| overlay.fit(lettering, text, WIDTH as f64).1.ceil() + 1.0;
    match &reading.content {
        Content::Large(text) => {
            let area = place([(width_of(LARGE_VALUE, text) + 10.0).max(50.0), ROW_HEIGHT]);
            overlay.panel(area, RADIUS, reading.colour, BORDER);
            overlay.label(area, 0.5, LARGE_VALUE, text);
            area
        }
        Content::Plain(text) | Content::Slider(text, _) => {
            let label_width = width_of(LABEL, &reading.label);
            let value_width = (width_of(VALUE, text) + 6.0).max(40.0);
            let knob =
                if let Content::Slider(_, knob) = reading.content { Some(knob) } else { None };
            let height = if knob.is_some() { ROW_HEIGHT + 18.0 } else { ROW_HEIGHT };
            let area = place([label_width + value_width + 28.0, height]);
            let [x, y, width, _] = area;
            overlay.panel(area, RADIUS, BACKGROUND, BORDER);
            overlay.label([x + 9.0, y, label_width, ROW_HEIGHT], 0.0, LABEL, &reading.label);
            let value = [x + label_width + 19.0, y + 4.0, value_width, ROW_HEIGHT - 8.0];
            overlay.panel(value, RADIUS, reading.colour, "none");
            overlay.label(value, 0.5, VALUE, text);
            if let Some(knob) = knob {
                let (left, middle, length) = (x + 8.0, y + ROW_HEIGHT + 7.0, width - 16.0);
                overlay.panel([left, middle - 3.0, length, 6.0], 3.0, "white", BORDER);
                let knob = [left + knob * (length - 14.0), middle - 7.0, 14.0, 14.0];
                overlay.panel(knob, 7.0, "#0075ff", "none");
            }
            area
        }
        Content::List(items, [width, height]) => {
            let height = if *height > 0.0 { *height } else { 200.0 };
            let size = [width.clamp(100.0, WIDTH as f64), height.clamp(60.0, HEIGHT as f64)];
            let area = place(size.map(|side| side.round() + 2.0));
            draw_list(reading, items, area, overlay);
            area
        }
    }
}

fn draw_list(reading: &Reading<'_>, items: &[Scalar], area: Area, overlay: &mut Overlay) {
    const BAR_HEIGHT: f64 = 22.0;

    let [x, y, width, height] = area;
    let body = [x, y + BAR_HEIGHT, width, height - 2.0 * BAR_HEIGHT];
    overlay.panel(area, RADIUS, "white", "none");
    overlay.panel(body, 0.0, BACKGROUND, "none");
    overlay.panel(area, RADIUS, "none", BORDER);
    overlay.label([x + 3.0, y, width - 6.0, BAR_HEIGHT], 0.5, LABEL, &reading.label);
    let footer = [x, y + height - BAR_HEIGHT, width, BAR_HEIGHT];
    overlay.label(footer, 0.5, LABEL, &format!("length {}", items.len()));
    if items.is_empty() {
        overlay.label(body, 0.5, NOTE, "(empty)");
    }
    for (index, item) in items.iter().take((body[3] / ROW_HEIGHT) as usize).enumerate() {
        let (top, number) = (body[1] + ROW_HEIGHT * index as f64, (index + 1).to_string());
        let indent = overlay.width(LABEL, &number).ceil() + 10.0;
        overlay.label([x, top, indent, ROW_HEIGHT], 0.5, LABEL, &number);
        let (left, room) = (x + indent, width - indent - 5.0);
        overlay.panel([left, top + 1.0, room, ROW_HEIGHT - 2.0], RADIUS, reading.colour, BORDER);
        overlay.label([left + 5.0, top, room - 8.0, ROW_HEIGHT], 0.0, VALUE, &item.to_string());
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
