//! Packs glyphs into the least of a TrueType file that the SVG library reads.

use super::metrics::{EM, Metrics};
use super::shapes::Glyph;

/// Numbers of two bytes each. Negative ones wrap.
fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u16).to_be_bytes()).collect()
}

/// Numbers of four bytes each.
fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

fn whole(length: f32) -> i32 {
    length.round() as i32
}

/// The `glyphs` are in the order of their letters. Glyph 0 is a blank that comes before them.
pub(super) fn font(glyphs: &[(char, Glyph)], metrics: &Metrics) -> Vec<u8> {
    let count = glyphs.len() as i32 + 1;
    let (ascent, descent) = (i32::from(metrics.ascent), i32::from(metrics.descent));
    let (mut outlines, mut offsets, mut widths) = (Vec::new(), longs(&[0, 0]), words(&[0, 0]));
    for (_, glyph) in glyphs {
        outlines.extend(outline(glyph));
        offsets.extend(longs(&[outlines.len()]));
        widths.extend(words(&[whole(glyph.advance), whole(glyph.extent(|vertex| vertex.x)[0])]));
    }
    // The version, a magic number, the units, and that offsets are long.
    let mut head = [0; 27];
    (head[0], head[6], head[7], head[9], head[25]) = (1, 0x5f0f, 0x3cf5, whole(EM), 1);
    let mut line = [0; 18];
    (line[0], line[2], line[3], line[17]) = (1, ascent, -descent, count);
    let mut maxima = [0; 16];
    (maxima[0], maxima[2]) = (1, count);
    file(&[
        (b"cmap", letter_map(glyphs)),
        (b"glyf", outlines),
        (b"head", words(&head)),
        (b"hhea", words(&line)),
        (b"hmtx", widths),
        (b"kern", kerning(glyphs, metrics)),
        (b"loca", offsets),
        (b"maxp", words(&maxima)),
    ])
}

/// The `tables` are in the order of their names.
fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut directory = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let start = directory.len() + 16 * tables.len();
    let mut body: Vec<u8> = Vec::new();
    for (name, table) in tables {
        directory.extend_from_slice(name.as_slice());
        directory.extend(longs(&[0, start + body.len(), table.len()]));
        body.extend_from_slice(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [directory, body].concat()
}

fn outline(glyph: &Glyph) -> Vec<u8> {
    if glyph.contours.is_empty() {
        return Vec::new();
    }
    let [left, right] = glyph.extent(|vertex| vertex.x).map(whole);
    let [bottom, top] = glyph.extent(|vertex| vertex.y).map(whole);
    let mut bytes = words(&[glyph.contours.len() as i32, left, bottom, right, top]);
    let mut last = -1;
    for contour in &glyph.contours {
        last += contour.len() as i32;
        bytes.extend(words(&[last]));
    }
    // There are no hints.
    bytes.extend(words(&[0]));
    bytes.extend(glyph.contours.iter().flatten().map(|vertex| u8::from(vertex.is_on_curve)));
    for is_across in [true, false] {
        let mut previous = 0;
        for vertex in glyph.contours.iter().flatten() {
            let place = whole(if is_across { vertex.x } else { vertex.y });
            bytes.extend(((place - previous) as i16).to_be_bytes());
            previous = place;
        }
    }
    bytes
}

/// One subtable for all of Unicode, in format 12, with a range for each letter.
fn letter_map(glyphs: &[(char, Glyph)]) -> Vec<u8> {
    let mut bytes = words(&[0, 1, 3, 10, 0, 12, 12, 0]);
    bytes.extend(longs(&[16 + 12 * glyphs.len(), 0, glyphs.len()]));
    for (index, (letter, _)) in glyphs.iter().enumerate() {
        bytes.extend(longs(&[*letter as usize, *letter as usize, index + 1]));
    }
    bytes
}

/// One horizontal subtable, in format 0.
fn kerning(glyphs: &[(char, Glyph)], metrics: &Metrics) -> Vec<u8> {
    let id = |letter: char| {
        glyphs.binary_search_by_key(&letter, |glyph| glyph.0).ok().map(|index| index as i32 + 1)
    };
    let pairs: Vec<[i32; 3]> = metrics
        .kerning
        .iter()
        .filter_map(|(pair, change)| Some([id(pair[0])?, id(pair[1])?, i32::from(*change)]))
        .collect();
    let count = pairs.len() as i32;
    [words(&[0, 1, 0, 14 + 6 * count, 1, count, 0, 0, 0]), words(pairs.as_flattened())].concat()
}
