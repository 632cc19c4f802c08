//! The fonts for all text. They are built in, so that a picture is the same on every machine.
//!
//! Scratch's own fonts are not copied. A letter takes its shape from DejaVu or Unifont, and is
//! stretched to the box and the width that it has in the player. The SVG library gets a font that
//! is put together on the spot, from the letters of one drawing.

mod metrics;
mod ruler;
mod shapes;
mod truetype;

use std::collections::BTreeSet;

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use self::metrics::Family;
pub(super) use self::ruler::Ruler;
use self::shapes::{Glyph, Typeface};

/// Different letters in one drawing. Further ones are left blank.
const MOST_LETTERS: usize = 16_384;
/// How far browsers lean an upright font for italics.
const SLANT: f32 = 0.25;

#[derive(Clone, Copy)]
struct Face {
    family: Family,
    is_bold: bool,
    is_italic: bool,
}

impl Face {
    fn key(self) -> FontKey {
        FontKey(4 * self.family as u64 + 2 * u64::from(self.is_bold) + u64::from(self.is_italic))
    }

    fn from_key(FontKey(key): FontKey) -> Option<Face> {
        let family = *Family::ALL.get(key as usize / 4)?;
        Some(Face { family, is_bold: key & 2 != 0, is_italic: key & 1 != 0 })
    }

    fn glyph(self, letter: char) -> Glyph {
        let sans = if self.is_bold { Typeface::SansBold } else { Typeface::Sans };
        // A browser turns to its default font for a letter that the chosen one lacks.
        let measured = [self.family, Family::Times]
            .into_iter()
            .find_map(|family| Some((family, *family.metrics(self.is_bold).letters.get(&letter)?)));
        let typeface = match measured {
            Some((Family::Times, _)) if self.is_bold => Typeface::SerifBold,
            Some((Family::Times, _)) => Typeface::Serif,
            Some((Family::Courier, _)) => Typeface::Mono,
            Some((Family::Marker, _)) => Typeface::SansBold,
            _ => sans,
        };
        let outlined = typeface.glyph(letter).or_else(|| sans.glyph(letter));
        let mut glyph = outlined.unwrap_or_else(|| shapes::dotted_glyph(letter));
        if let Some((_, sizes)) = measured {
            glyph.stretch_to(sizes);
        }
        if self.is_italic {
            glyph.contours.iter_mut().flatten().for_each(|vertex| vertex.x += SLANT * vertex.y);
        }
        glyph
    }
}

/// The fonts of one drawing.
pub(super) struct Fonts<'a> {
    markup: &'a str,
    /// Scratch supplies one of its fonts only if some attribute names it and nothing else.
    supplied: BTreeSet<Family>,
}

impl<'a> Fonts<'a> {
    /// In `markup`, attributes have double quotes, and only punctuation is escaped.
    pub(super) fn of(markup: &'a str) -> Self {
        let values = markup.split("font-family=\"").skip(1).filter_map(|rest| rest.split_once('"'));
        let supplied = values.filter_map(|(name, _)| Family::of_scratch(name)).collect();
        Fonts { markup, supplied }
    }

    fn family(&self, wanted: &FontFamily) -> Option<Family> {
        match wanted {
            FontFamily::Named(name) => Family::of_scratch(name)
                .filter(|family| self.supplied.contains(family))
                .or_else(|| Family::of_system(name)),
            FontFamily::SansSerif => Some(Family::Helvetica),
            FontFamily::Monospace => Some(Family::Courier),
            _ => Some(Family::Times),
        }
    }

    /// The letters of the drawing's texts, and those that shaping may put in their place.
    fn letters(&self) -> BTreeSet<char> {
        let texts = self.markup.split('<').filter_map(|piece| piece.split_once('>'));
        let mut letters: BTreeSet<char> = " \"&<>()[]{}«»".chars().collect();
        letters.extend(texts.flat_map(|(_, text)| text.chars()));
        if letters.iter().copied().any(is_arabic) {
            letters.extend(('\u{fb50}'..='\u{fbff}').chain('\u{fe70}'..='\u{fefc}'));
        }
        // The vowel AM of Thai and Lao is drawn as two signs.
        if letters.contains(&'\u{e33}') || letters.contains(&'\u{eb3}') {
            letters.extend(['\u{e32}', '\u{e4d}', '\u{eb2}', '\u{ecd}']);
        }
        letters
    }
}

fn is_arabic(letter: char) -> bool {
    ('\u{600}'..='\u{6ff}').contains(&letter)
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let known = font.families().iter().find_map(|wanted| self.family(wanted));
        let face = Face {
            family: known.unwrap_or(Family::Times),
            is_bold: font.weight() >= 600,
            is_italic: font.style() != FontStyle::Normal,
        };
        Some(face.key())
    }

    /// Every font has every letter.
    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let face = Face::from_key(key)?;
        let letters = self.letters().into_iter().take(MOST_LETTERS);
        let glyphs: Vec<(char, Glyph)> =
            letters.map(|letter| (letter, face.glyph(letter))).collect();
        Some(FontData::new(truetype::font(&glyphs, face.family.metrics(face.is_bold)), 0))
    }
}

#[cfg(test)]
mod tests;
