//! Boxes and text for bubbles, monitors and the question box, in pixels from the top left.

use resvg::usvg::Transform;
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::fonts::Ruler;
use super::geometry::{Bounds, HEIGHT, Point, WIDTH};
use super::texture::Texture;
use super::{limits, svg};

/// The colour of Scratch's text.
pub(super) const INK: &str = "#575e75";
/// The colour of Scratch's borders.
pub(super) const BORDER: &str = "rgba(0,0,0,0.15)";

/// Characters of a text that is broken into lines; enough to fill the stage.
const WRAPPED_CHARACTERS: usize = 2_000;
/// The height of a line in a monitor or a question.
pub(super) const LINE_HEIGHT: f64 = 14.0;

/// The left, top, width and height of a box.
pub(super) type Area = [f64; 4];

/// The same box in the stage's units.
pub(super) fn on_stage([x, y, width, height]: Area) -> Bounds {
    let (left, top) = (Bounds::STAGE.left + x, Bounds::STAGE.top - y);
    Bounds { left, right: left + width, bottom: top - height, top }
}

/// What becomes of a word that is longer than a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LongWords {
    Split,
    Whole,
}

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub(super) size: f64,
    pub(super) is_bold: bool,
    pub(super) colour: &'static str,
}

/// Collects shapes as SVG until they are painted.
#[derive(Default)]
pub(super) struct Overlay {
    markup: String,
    ruler: Ruler,
}

fn document(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">{content}</svg>"#
    )
}

fn text_element([x, baseline]: Point, lettering: Lettering, text: &str) -> String {
    let Lettering { size, is_bold, colour } = lettering;
    let weight = if is_bold { "bold" } else { "normal" };
    format!(
        r#"<text x="{x}" y="{baseline}" font-family="sans-serif" font-size="{size}"
        font-weight="{weight}" fill="{colour}" xml:space="preserve">{}</text>"#,
        svg::escaped(&shown(text))
    )
}

/// A text with spaces for what has no shape or cannot stand in XML.
fn shown(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

impl Overlay {
    pub(super) fn width(&mut self, lettering: Lettering, text: &str) -> f64 {
        lettering.size * self.ruler.width(&shown(text), lettering.is_bold)
    }

    /// As much of a text as fits in `room`, with an ellipsis for the rest, and its width.
    pub(super) fn fit(&mut self, lettering: Lettering, text: &str, room: f64) -> (String, f64) {
        let mut fitting: String = text.chars().take(limits::LINE_CHARACTERS).collect();
        // A box that was made for a text must hold it, in spite of rounding.
        if fitting.len() < text.len() || self.width(lettering, &fitting) > room + 0.01 {
            let room = room - self.width(lettering, "…");
            let ends: Vec<usize> = fitting.char_indices().map(|(end, _)| end).collect();
            let count = ends.partition_point(|&end| self.width(lettering, &text[..end]) <= room);
            fitting.truncate(ends[..count].last().copied().unwrap_or(0));
            fitting.push('…');
        }
        let width = self.width(lettering, &fitting);
        (fitting, width)
    }

    /// Breaks a text into one or more lines, at the places that Unicode allows.
    pub(super) fn wrap(
        &mut self,
        lettering: Lettering,
        text: &str,
        room: f64,
        long_words: LongWords,
    ) -> Vec<String> {
        let text: String = text.chars().take(WRAPPED_CHARACTERS).collect();
        let (mut lines, mut line, mut start) = (Vec::new(), String::new(), 0);
        for (end, opportunity) in linebreaks(&text) {
            let word = text[start..end].trim_end_matches('\n');
            let is_split = long_words == LongWords::Split && self.width(lettering, word) > room;
            for piece in word.split_inclusive(|_: char| is_split) {
                if !line.is_empty() && self.width(lettering, &format!("{line}{piece}")) > room {
                    lines.push(std::mem::take(&mut line));
                }
                line += piece;
            }
            if opportunity == BreakOpportunity::Mandatory {
                lines.push(std::mem::take(&mut line));
            }
            start = end;
        }
        lines.resize(lines.len().max(1), String::new());
        lines
    }

    /// Adds SVG elements that hold nothing from the project.
    pub(super) fn shapes(&mut self, markup: &str) {
        self.markup += markup;
    }

    /// A rounded box with a border of one pixel just inside it. Either colour may be `none`.
    pub(super) fn panel(
        &mut self,
        [x, y, width, height]: Area,
        radius: f64,
        fill: &str,
        border: &str,
    ) {
        let inset = if border == "none" { 0.0 } else { 0.5 };
        let (x, y, width, height) =
            (x + inset, y + inset, width - 2.0 * inset, height - 2.0 * inset);
        self.shapes(&format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"
            fill="{fill}" stroke="{border}"/>"#
        ));
    }

    /// One line of text, from the left end of its baseline.
    pub(super) fn text(&mut self, start: Point, lettering: Lettering, text: &str) {
        self.markup += &text_element(start, lettering, text);
    }

    /// One line of text in a box, cut to fit. `alignment` is 0 for left and 0.5 for centred.
    pub(super) fn label(&mut self, area: Area, alignment: f64, lettering: Lettering, text: &str) {
        let [x, y, room, height] = area;
        let (fitting, width) = self.fit(lettering, text, room);
        let baseline = (y + height / 2.0 + 0.35 * lettering.size).round();
        self.text([x + (room - width) * alignment, baseline], lettering, &fitting);
    }

    /// Paints and forgets what has been collected.
    pub(super) fn paint(&mut self, canvas: &mut Texture) {
        if let Ok(tree) = svg::parse(&document(&std::mem::take(&mut self.markup))) {
            canvas.paint_svg(&tree, Transform::identity());
        }
    }
}
