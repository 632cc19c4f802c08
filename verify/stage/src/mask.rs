//! Which pixels of a texture are painted, in a form that is read many at a time.

use super::geometry::{WHOLE, floor_of_small};
use super::texture::Rgba;

/// The places that are looked up together.
pub(super) const LANES: usize = 8;
/// The clear pixels above and to the left. One more is below and to the right, so every place that
/// is off the texture can be moved onto that border.
const MARGIN: usize = 2;
const PAINTED: u8 = 1;
/// The pixel is painted, or one of those to its right and below.
const NEAR_PAINT: u8 = 2;

#[derive(Clone)]
pub(super) struct Mask {
    cells: Vec<u8>,
    size: [f64; 2],
    /// From a place to a position in pixels.
    scale: [f64; 2],
}

impl Mask {
    pub(super) fn new(pixels: &[Rgba], width: usize, scale: [f64; 2]) -> Self {
        let (height, stride) = (pixels.len() / width, width + MARGIN + 1);
        let mut painted = vec![0; stride * (height + MARGIN + 2) + 1];
        for (cells, row) in painted.chunks_mut(stride).skip(MARGIN).zip(pixels.chunks(width)) {
            cells[MARGIN..]
                .iter_mut()
                .zip(row)
                .for_each(|(cell, pixel)| *cell = u8::from(pixel[3] > 0));
        }
        let squares = painted
            .iter()
            .zip(&painted[1..])
            .zip(painted[stride..].iter().zip(&painted[stride + 1..]));
        let cells = squares.map(|((own, right), (below, corner))| {
            own * PAINTED + (own | right | below | corner) * NEAR_PAINT
        });
        Mask { cells: cells.collect(), size: [width as f64, height as f64], scale }
    }

    /// A bit for each place, given by its parts: whether anything is painted there. A `smooth`
    /// costume also counts the pixels to the right and below.
    #[inline]
    pub(super) fn are_solid<const N: usize>(
        &self,
        [across, down]: [[f64; N]; 2],
        smooth: bool,
    ) -> u32 {
        let cell = |part: f64, axis: usize| {
            let (position, least) = (part * self.scale[axis], -(MARGIN as f64));
            // Written so, NaN is off the texture too.
            let position = if position > least { position } else { least };
            floor_of_small(if position < self.size[axis] { position } else { self.size[axis] })
                - least
        };
        let (stride, mut indices) = (self.size[0] + (MARGIN + 1) as f64, [0; N]);
        for lane in 0..N {
            indices[lane] =
                (cell(down[lane], 1) * stride + cell(across[lane], 0) + WHOLE).to_bits();
        }
        let wanted = if smooth { NEAR_PAINT } else { PAINTED };
        let is_solid = |index: &u64| u32::from(self.cells[*index as u32 as usize] & wanted != 0);
        indices.iter().rev().fold(0, |bits, index| bits << 1 | is_solid(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_smooth_costume_reaches_one_pixel_further_up_and_left() {
        let mask = Mask::new(&[[9; 4], [0; 4], [0; 4], [0; 4], [0; 4], [9; 4]], 3, [1.0; 2]);
        let across = [f64::NAN, -1.5, -0.5, 0.0, 1.0, 2.9, 3.0, f64::INFINITY];
        let rows = |smooth| {
            [-9.0, -1.0, 0.5, 1.0, 2.0].map(|y| mask.are_solid([across, [y; LANES]], smooth))
        };
        assert_eq!(rows(false), [0, 0, 0b00_1000, 0b10_0000, 0]);
        assert_eq!(rows(true), [0, 0b00_1100, 0b11_1100, 0b11_0000, 0]);
    }
}
