//! The shapes of letters: DejaVu's outlines, and Unifont's dots for every script that it lacks.

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use skrifa::font::glyph::outline::{DrawOptions, PathElement};
use skrifa::{DrawMemory, Font};
use unicode_width::UnicodeWidthChar;
use unifont_bitmap::Unifont;

use super::metrics::{EM, Sizes};

/// The side of one of Unifont's dots, of which 16 make the size of the font.
const DOT: f32 = EM / 16.0;
/// The rows of dots above the baseline.
const ASCENT_DOTS: f32 = 14.0;
/// Unifont gives a letter of an Indian script the room of a Chinese one. Other fonts give less.
const NARROWING: f32 = 0.7;
/// Unifont fills the square of a Chinese letter. Other fonts leave this many dots on its left and top.
const MARGIN: [f32; 2] = [0.5, 0.75];
/// With that margin, the letter is one dot smaller than its square.
const SHRINKING: f32 = 15.0 / 16.0;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) x: f32,
    pub(super) y: f32,
    /// Otherwise it is the control point of a quadratic curve.
    pub(super) is_on_curve: bool,
}

/// A letter in thousandths of the font size, with y upwards from the baseline.
pub(super) struct Glyph {
    pub(super) advance: f32,
    pub(super) contours: Vec<Vec<Vertex>>,
}

impl Glyph {
    /// The least and the greatest of one coordinate, which are 0 for a blank.
    pub(super) fn extent(&self, coordinate: fn(&Vertex) -> f32) -> [f32; 2] {
        let all = || self.contours.iter().flatten().map(coordinate);
        [all().reduce(f32::min), all().reduce(f32::max)].map(Option::unwrap_or_default)
    }

    pub(super) fn stretch_to(&mut self, sizes: Sizes) {
        let stretch = |value: f32, [low, high]: [f32; 2], [start, end]: [f32; 2]| {
            start + (value - low) / (high - low).max(1.0) * (end - start)
        };
        let (across, upwards) = (self.extent(|vertex| vertex.x), self.extent(|vertex| vertex.y));
        for vertex in self.contours.iter_mut().flatten() {
            vertex.x = stretch(vertex.x, across, sizes.across);
            vertex.y = stretch(vertex.y, upwards, sizes.upwards);
        }
        self.advance = sizes.advance;
    }
}

#[derive(Clone, Copy)]
pub(super) enum Typeface {
    Sans,
    SansBold,
    Serif,
    SerifBold,
    Mono,
}

impl Typeface {
    pub(super) fn font(self) -> Option<&'static Font> {
        static FONTS: [OnceLock<Option<Font>>; 5] = [const { OnceLock::new() }; 5];
        let bytes: &'static [u8] = match self {
            Typeface::Sans => dejavu::sans::regular(),
            Typeface::SansBold => dejavu::sans::bold(),
            Typeface::Serif => dejavu::serif::regular(),
            Typeface::SerifBold => dejavu::serif::bold(),
            Typeface::Mono => dejavu::sans_mono::regular(),
        };
        FONTS[self as usize].get_or_init(|| Font::new(bytes, 0)).as_ref()
    }

    pub(super) fn glyph(self, letter: char) -> Option<Glyph> {
        let font = self.font()?;
        let id = font.charmap().map_unicode(letter).filter(|id| id.to_u32() != 0)?;
        let mut elements: Vec<PathElement> = Vec::new();
        let outlines = font.outline_glyphs();
        outlines.get(id)?.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut elements).ok()?;

        let scale = EM / f32::from(font.units_per_em());
        let vertex =
            |x: f32, y: f32, is_on_curve: bool| Vertex { x: x * scale, y: y * scale, is_on_curve };
        let mut contours: Vec<Vec<Vertex>> = Vec::new();
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => contours.push(vec![vertex(x, y, true)]),
                PathElement::LineTo { x, y } => contours.last_mut()?.push(vertex(x, y, true)),
                PathElement::QuadTo { cx0, cy0, x, y } => {
                    contours.last_mut()?.extend([vertex(cx0, cy0, false), vertex(x, y, true)]);
                }
                // Contours close by themselves, and DejaVu has no cubic curves.
                _ => {}
            }
        }
        // A lone point only marks a place for an accent.
        contours.retain(|contour| contour.len() > 2);
        Some(Glyph { advance: font.glyph_metrics().h_advance(id) * scale, contours })
    }
}

/// The rows of a letter from the top, with the leftmost dot as the highest bit, and their length.
fn dots(letter: char) -> (Vec<u16>, f32) {
    static UNIFONT: LazyLock<Mutex<Box<Unifont>>> =
        LazyLock::new(|| Mutex::new(Box::new(Unifont::open())));
    let mut unifont = UNIFONT.lock().unwrap_or_else(PoisonError::into_inner);
    let mut bytes_of = |letter: char| unifont.load_bitmap(letter.into()).get_bytes().to_vec();
    let bytes = bytes_of(letter);
    if letter != char::REPLACEMENT_CHARACTER && bytes == bytes_of(char::REPLACEMENT_CHARACTER) {
        // A letter that is too new or too rare shows the bits of its number, and so stays distinct.
        let row =
            |index: u32| 0x4000 | (((u32::from(letter) >> (index / 4 * 6)) & 0x3f) << 5) as u16;
        return ((0..16).map(row).collect(), 16.0);
    }
    if bytes.len() == 16 {
        return (bytes.iter().map(|row| u16::from(*row) << 8).collect(), 8.0);
    }
    (bytes.chunks(2).map(|row| u16::from_be_bytes([row[0], row[1]])).collect(), 16.0)
}

/// Any letter at all, made of rectangles.
pub(super) fn dotted_glyph(letter: char) -> Glyph {
    let (mut rows, length) = dots(letter);
    let columns = letter.width().unwrap_or(0);
    let dot_width = if columns < 2 && length > 8.0 { NARROWING * DOT } else { DOT };
    // A mark takes no room, and sits on the letter before it.
    let (start, advance) = if columns == 0 { (-length, 0.0) } else { (0.0, length * dot_width) };
    let ([margin_x, margin_y], scale) =
        if columns == 2 { (MARGIN, SHRINKING) } else { ([0.0; 2], 1.0) };
    let corner = |(column, row): (u32, usize)| Vertex {
        x: (start + margin_x + scale * column as f32) * dot_width,
        y: (ASCENT_DOTS - margin_y - scale * row as f32) * DOT,
        is_on_curve: true,
    };
    let mut contours = Vec::new();
    for top in 0..rows.len() {
        while rows[top] != 0 {
            let left = rows[top].leading_zeros();
            let right = left + (rows[top] << left).leading_ones();
            let run = ((0xffff_u32 >> left) ^ (0xffff_u32 >> right)) as u16;
            let bottom = top + rows[top..].iter().take_while(|row| **row & run == run).count();
            rows[top..bottom].iter_mut().for_each(|row| *row &= !run);
            let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
            contours.push(corners.map(corner).to_vec());
        }
    }
    Glyph { advance, contours }
}
