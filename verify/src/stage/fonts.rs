//! The fonts for all text. They are built in, so that a picture is the same on every machine.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};

const SANS: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const SERIF: FontKey = FontKey(2);

/// DejaVu's condensed faces, whose widths are nearest to those of Scratch's fonts.
pub(super) struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(match font.families().first() {
            Some(FontFamily::Serif) => SERIF,
            Some(FontFamily::Named(name)) if name == "Serif" => SERIF,
            _ if font.weight() >= 600 => BOLD,
            _ => SANS,
        })
    }

    fn select_fallback(&self, _: char, _: &Font, used: &[FontKey]) -> Option<FontKey> {
        (!used.contains(&SANS)).then_some(SANS)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes = match key {
            BOLD => dejavu::sans_condensed::bold(),
            SERIF => dejavu::serif_condensed::regular(),
            _ => dejavu::sans_condensed::regular(),
        };
        Some(FontData::new(bytes, 0))
    }
}
