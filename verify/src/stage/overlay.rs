//! Boxes and text for bubbles, monitors and the question box, in pixels from the top left.

use std::collections::HashMap;

use resvg::usvg::Transform;

use super::geometry::{HEIGHT, Point, WIDTH};
use super::texture::Texture;
use super::{limits, svg};

/// The colour of Scratch's text.
pub(super) const INK: &str = "#575e75";
/// The colour of Scratch's borders.
pub(super) const BORDER: &str = "rgba(0,0,0,0.15)";

/// The left, top, width and height of a box.
pub(super) type Area = [f64; 4];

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
    /// The widths of letters, plain and bold, at a size of 1.
    widths: HashMap<(char, bool), f64>,
}

fn document(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">{content}</svg>"#
    )
}

fn text_element([x, baseline]: Point, lettering: Lettering, text: &str) -> String {
    let Lettering { size, is_bold, colour } = lettering;
    let weight = if is_bold { "bold" } else { "normal" };
    // Without kerning, a text is as wide as its letters together.
    format!(
        r#"<text x="{x}" y="{baseline}" font-family="sans-serif" font-size="{size}"
        font-weight="{weight}" fill="{colour}" style="font-kerning:none"
        xml:space="preserve">{}</text>"#,
        svg::escaped(&text.replace(char::is_control, " "))
    )
}

fn measure_letter(letter: char, is_bold: bool) -> Option<f64> {
    const SIZE: f64 = 100.0;
    let width = |text: &str| {
        let element = text_element([0.0; 2], Lettering { size: SIZE, is_bold, colour: INK }, text);
        let tree = svg::parse(&document(&element)).ok()?;
        Some(f64::from(tree.root().abs_bounding_box()?.width()))
    };
    // A space has no box of its own, so every letter is measured between two bars.
    Some(((width(&format!("|{letter}|"))? - width("||")?) / SIZE).max(0.0))
}

impl Overlay {
    pub(super) fn letter_width(&mut self, lettering: Lettering, letter: char) -> f64 {
        let measure = || measure_letter(letter, lettering.is_bold).unwrap_or(0.0);
        lettering.size * *self.widths.entry((letter, lettering.is_bold)).or_insert_with(measure)
    }

    pub(super) fn width(&mut self, lettering: Lettering, text: &str) -> f64 {
        text.chars().map(|letter| self.letter_width(lettering, letter)).sum()
    }

    /// As much of a text as fits in `room`, with an ellipsis for the rest, and its width.
    pub(super) fn fit(&mut self, lettering: Lettering, text: &str, room: f64) -> (String, f64) {
        let mut shown: String = text.chars().take(limits::LINE_CHARACTERS).collect();
        let mut width = self.width(lettering, &shown);
        if width > room || shown.len() < text.len() {
            width += self.letter_width(lettering, '…');
            while width > room
                && let Some(last) = shown.pop()
            {
                width -= self.letter_width(lettering, last);
            }
            shown.push('…');
        }
        (shown, width)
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
        let (shown, width) = self.fit(lettering, text, room);
        let baseline = (y + height / 2.0 + 0.35 * lettering.size).round();
        self.text([x + (room - width) * alignment, baseline], lettering, &shown);
    }

    /// Paints and forgets what has been collected.
    pub(super) fn paint(&mut self, canvas: &mut Texture) {
        if let Ok(tree) = svg::parse(&document(&std::mem::take(&mut self.markup))) {
            canvas.paint_svg(&tree, Transform::identity());
        }
    }
}
