//! Which pixels of a texture are painted, in a form that is read many at a time.

use super::geometry::{NO_FRACTION, Point, floor_of_small};
use super::texture::Rgba;

/// The places that are looked up together.
pub(super) const LANES: usize = 8;
/// The clear pixels above and to the left. One more is below and to the right, so every place that
/// is off the texture can be moved onto that border.
const MARGIN: usize = 2;
const PAINTED: u8 = 1;
/// The pixel is painted, or one of those to its right and below.
const NEAR_PAINT: u8 = 2;
/// The side of the squares in which paint is counted.
const BLOCK: usize = 4;

#[derive(Clone)]
pub(super) struct Mask {
    cells: Vec<u8>,
    /// For each corner of the blocks, how many blocks above and to the left of it have paint.
    sums: Vec<u32>,
    sums_in_a_row: usize,
    size: [f64; 2],
    /// From a place to a position in pixels.
    scale: [f64; 2],
}

impl Mask {
    /// Each pixel counts as `side` by `side` of them.
    pub(super) fn new(pixels: &[Rgba], width: usize, side: usize, scale: [f64; 2]) -> Self {
        let rows = pixels.chunks(width).flat_map(|row| std::iter::repeat_n(row, side));
        let (width, height) = (width * side, pixels.len() / width * side);
        let stride = width + MARGIN + 1;
        let mut painted = vec![0; stride * (height + MARGIN + 2) + 1];
        for (cells, row) in painted.chunks_mut(stride).skip(MARGIN).zip(rows) {
            for (cells, pixel) in cells[MARGIN..].chunks_mut(side).zip(row) {
                cells.iter_mut().for_each(|cell| *cell = u8::from(pixel[3] > 0));
            }
        }
        let squares = painted
            .iter()
            .zip(&painted[1..])
            .zip(painted[stride..].iter().zip(&painted[stride + 1..]));
        let cells = squares.map(|((own, right), (below, corner))| {
            own * PAINTED + (own | right | below | corner) * NEAR_PAINT
        });
        let (cells, sums_in_a_row) = (Vec::from_iter(cells), stride.div_ceil(BLOCK) + 1);
        let mut sums = vec![0; sums_in_a_row];
        for band in cells.chunks(BLOCK * stride) {
            let mut in_band = 0;
            sums.push(0);
            for start in (0..stride).step_by(BLOCK) {
                let has_paint =
                    |row: &[u8]| row.iter().skip(start).take(BLOCK).any(|cell| *cell != 0);
                in_band += u32::from(band.chunks(stride).any(has_paint));
                sums.push(sums[sums.len() - sums_in_a_row] + in_band);
            }
        }
        Mask { cells, sums, sums_in_a_row, size: [width as f64, height as f64], scale }
    }

    /// The column or row of the cells for a position in pixels.
    #[inline]
    fn cell(&self, position: f64, axis: usize) -> f64 {
        let least = -(MARGIN as f64);
        // Written so, NaN is off the texture too.
        let position = if position > least { position } else { least };
        floor_of_small(if position < self.size[axis] { position } else { self.size[axis] }) - least
    }

    /// Whether any place in the box around these might be solid.
    pub(super) fn has_paint_around(&self, places: [Point; 4]) -> bool {
        // It covers the rounding of a place.
        const DOUBT: f64 = 0.125;

        let blocks = |axis: usize| {
            let (mut low, mut high) = (places[0][axis], places[0][axis]);
            for place in &places[1..] {
                low = if place[axis] < low { place[axis] } else { low };
                high = if place[axis] > high { place[axis] } else { high };
            }
            let block = |position: f64| {
                (self.cell(position, axis) + NO_FRACTION).to_bits() as u32 as usize / BLOCK
            };
            (block(low * self.scale[axis] - DOUBT), block(high * self.scale[axis] + DOUBT) + 1)
        };
        let ((left, right), (top, bottom)) = (blocks(0), blocks(1));
        let sum = |column: usize, row: usize| self.sums[row * self.sums_in_a_row + column];
        sum(right, bottom) + sum(left, top) != sum(left, bottom) + sum(right, top)
    }

    /// A bit for each place, given by its parts: whether anything is painted there. A `smooth`
    /// costume also counts the pixels to the right and below.
    #[inline]
    pub(super) fn are_solid<const N: usize>(
        &self,
        [across, down]: [[f64; N]; 2],
        smooth: bool,
    ) -> u32 {
        let cell = |part: f64, axis: usize| self.cell(part * self.scale[axis], axis);
        let (stride, mut indices) = (self.size[0] + (MARGIN + 1) as f64, [0; N]);
        for lane in 0..N {
            indices[lane] =
                (cell(down[lane], 1) * stride + cell(across[lane], 0) + NO_FRACTION).to_bits();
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
        let mask = Mask::new(&[[9; 4], [0; 4], [0; 4], [0; 4], [0; 4], [9; 4]], 3, 1, [1.0; 2]);
        let across = [f64::NAN, -1.5, -0.5, 0.0, 1.0, 2.9, 3.0, f64::INFINITY];
        let rows = |smooth| {
            [-9.0, -1.0, 0.5, 1.0, 2.0].map(|y| mask.are_solid([across, [y; LANES]], smooth))
        };
        assert_eq!(rows(false), [0, 0, 0b00_1000, 0b10_0000, 0]);
        assert_eq!(rows(true), [0, 0b00_1100, 0b11_1100, 0b11_0000, 0]);
    }

    #[test]
    fn an_enlarged_pixel_reaches_no_further_than_a_plain_one() {
        let mask = Mask::new(&[[0; 4], [9; 4]], 2, 2, [1.0; 2]);
        assert_eq!(mask.are_solid([[0.0, 1.0, 2.0, 3.0, 4.0], [0.0; 5]], true), 0b0_1110);
    }
}
