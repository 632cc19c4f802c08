//! Measures the text of bubbles and monitors without laying it out.

use std::collections::HashMap;

use harfrust::{Buffer, ShapeOptions, ShaperFont};

use super::metrics::{EM, Family};
use super::shapes::Typeface;
use super::{Face, is_arabic};

/// Remembers the widths of letters, plain and bold.
#[derive(Default)]
pub(crate) struct Ruler(HashMap<(char, bool), f32>);

impl Ruler {
    /// The width of one line in Helvetica, at a size of 1.
    pub(crate) fn width(&mut self, text: &str, is_bold: bool) -> f64 {
        let face = Face { family: Family::Helvetica, is_bold, is_italic: false };
        let mut width: f32 = 0.0;
        for letter in text.chars().filter(|letter| !is_arabic(*letter)) {
            width += *self.0.entry((letter, is_bold)).or_insert_with(|| face.glyph(letter).advance);
        }
        let kerning = &face.family.metrics(is_bold).kerning;
        for (first, second) in text.chars().zip(text.chars().skip(1)) {
            width += kerning.get(&[first, second]).copied().map_or(0.0, f32::from);
        }
        for word in text.split(|letter: char| !is_arabic(letter)).filter(|word| !word.is_empty()) {
            width += joined_width(word, is_bold).unwrap_or(0.0);
        }
        f64::from(width / EM)
    }
}

/// Arabic letters change their shapes, and so their widths, with their neighbours.
fn joined_width(word: &str, is_bold: bool) -> Option<f32> {
    let typeface = if is_bold { Typeface::SansBold } else { Typeface::Sans };
    let font = typeface.font()?;
    let mut buffer = Buffer::new();
    buffer.push_str(word);
    buffer.guess_segment_properties();
    harfrust::shape(&ShaperFont::new(font), &mut buffer, ShapeOptions::new()).ok()?;
    let units: i32 = buffer.glyph_positions().iter().map(|position| position.x_advance).sum();
    Some(units as f32 * EM / f32::from(font.units_per_em()))
}
