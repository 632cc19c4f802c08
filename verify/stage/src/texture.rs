//! A grid of pixels, and the ways in which Scratch reads one.
//!
//! A place in a texture runs from 0 to 1, from the top left. Sensing and drawing pick slightly
//! different pixels for a place, as they do in Scratch.

use std::sync::OnceLock;

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::Tree;

use super::geometry::{NO_FRACTION, Point, floor};
use super::mask::Mask;

/// Red, green and blue, each already multiplied by the alpha that follows them.
pub(super) type Rgba = [u8; 4];

pub(super) const CLEAR: Rgba = [0; 4];
pub(super) const WHITE: Rgba = [255; 4];

/// Stores a number as JavaScript's clamped byte arrays do.
pub(super) fn byte(number: f64) -> u8 {
    (number + NO_FRACTION - NO_FRACTION) as u8
}

/// Lays a colour over a pixel.
#[inline]
pub(super) fn blend(below: &mut Rgba, colour: Rgba) {
    let through = u16::from(255 - colour[3]);
    for (below, above) in below.iter_mut().zip(colour) {
        *below = above.saturating_add(((u16::from(*below) * through + 127) / 255) as u8);
    }
}

/// At least one pixel, in rows from the top.
#[derive(Clone)]
pub(super) struct Texture {
    pixels: Vec<Rgba>,
    width: usize,
    height: usize,
    /// 1 if every pixel counts as four, since Scratch enlarges low-resolution bitmaps; else 0.
    doublings: u32,
    /// It is made on first use, by when a costume has all its pixels.
    mask: OnceLock<Mask>,
}

impl Texture {
    pub(super) fn filled(width: usize, height: usize, colour: Rgba) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Texture {
            pixels: vec![colour; width * height],
            width,
            height,
            doublings: 0,
            mask: OnceLock::new(),
        }
    }

    pub(super) fn doubled(self, is_doubled: bool) -> Self {
        Texture { doublings: u32::from(is_doubled), ..self }
    }

    pub(super) fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    /// Lays a texture of the same size over this one.
    pub(super) fn blend_texture(&mut self, above: &Texture) {
        self.pixels.iter_mut().zip(&above.pixels).for_each(|(below, above)| blend(below, *above));
    }

    pub(super) fn paint_svg(&mut self, tree: &Tree, transform: Transform) {
        let (width, height) = (self.width as u32, self.height as u32);
        let bytes = self.pixels.as_flattened_mut();
        if let Some(mut canvas) = PixmapMut::from_bytes(bytes, width, height) {
            resvg::render(tree, transform, &mut canvas);
        }
    }

    fn size(&self) -> Point {
        [self.width, self.height].map(|side| f64::from((side as u32) << self.doublings))
    }

    /// The pixel that holds a position, or the nearest one on the border.
    #[inline]
    fn pixel(&self, [x, y]: Point) -> Rgba {
        let column = ((x as u32 as usize) >> self.doublings).min(self.width - 1);
        let row = ((y as u32 as usize) >> self.doublings).min(self.height - 1);
        self.pixels[row * self.width + column]
    }

    fn sensed_position(&self, [x, y]: Point) -> Point {
        let [width, height] = self.size();
        [x * (width - 1.0), y * (height - 1.0)]
    }

    pub(super) fn mask(&self) -> &Mask {
        let scale = || self.sensed_position([1.0; 2]);
        self.mask.get_or_init(|| Mask::new(&self.pixels, self.width, 1 << self.doublings, scale()))
    }

    /// With the mask that it may get.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.pixels()) + (self.pixels.len() << (2 * self.doublings)) * 5 / 4
    }

    pub(super) fn sensed_colour(&self, place: Point) -> Rgba {
        if place.iter().any(|part| *part < 0.0) || place.iter().any(|part| *part > 1.0) {
            return CLEAR;
        }
        self.pixel(self.sensed_position(place))
    }

    #[inline]
    pub(super) fn drawn_colour(&self, place: Point, smooth: bool) -> Rgba {
        // Bitmaps often put the middle of a stage pixel exactly between two of their own, where
        // rounding errors would pick now one, now the other.
        const NUDGE: f64 = 1e-4;

        let [width, height] = self.size();
        let (x, y) = (place[0] * width, place[1] * height);
        if !smooth {
            return self.pixel([x + NUDGE, y + NUDGE]);
        }
        let (left, top) = (floor(x - 0.5), floor(y - 0.5));
        let (across, down) = (x - 0.5 - left, y - 0.5 - top);
        let corners = [
            (self.pixel([left, top]), (1.0 - across) * (1.0 - down)),
            (self.pixel([left + 1.0, top]), across * (1.0 - down)),
            (self.pixel([left, top + 1.0]), (1.0 - across) * down),
            (self.pixel([left + 1.0, top + 1.0]), across * down),
        ];
        if corners.iter().all(|(pixel, _)| *pixel == corners[0].0) {
            return corners[0].0;
        }
        [0, 1, 2, 3].map(|part: usize| {
            byte(corners.iter().map(|(pixel, share)| f64::from(pixel[part]) * share).sum())
        })
    }
}
