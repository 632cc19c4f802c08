//! The geometry of the board.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, Result};

/// A cell's number: from 1, row by row from the top left.
pub(crate) type Cell = usize;

/// The size of a board, written as `12x12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
}

impl Board {
    pub(crate) const SIDES: RangeInclusive<usize> = 2..=100;

    pub(crate) fn new(width: usize, height: usize) -> Option<Self> {
        let fits = Self::SIDES.contains(&width) && Self::SIDES.contains(&height);
        fits.then_some(Board { width, height })
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The moves without a meal after which a game has stalled.
    pub(crate) fn stall_limit(self) -> usize {
        4 * self.cells()
    }

    /// The cells beside `cell`, in the order up, right, down, left.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let column = (cell - 1) % self.width;
        let sides = [
            (cell > self.width).then(|| cell - self.width),
            (column + 1 < self.width).then_some(cell + 1),
            (cell + self.width <= self.cells()).then_some(cell + self.width),
            (column > 0).then_some(cell - 1),
        ];
        sides.into_iter().flatten()
    }

    /// Whether two cells share a side.
    pub(crate) fn touch(self, one: Cell, other: Cell) -> bool {
        match one.abs_diff(other) {
            1 => !one.min(other).is_multiple_of(self.width),
            distance => distance == self.width,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |text: &str| text.trim().parse::<usize>().ok();
        let sides = text.split_once(['x', 'X', '×']);
        sides.and_then(|(width, height)| Board::new(side(width)?, side(height)?)).ok_or_else(|| {
            let (least, most) = Self::SIDES.into_inner();
            Error::input(format!(
                "`{text}` is no board; write its width and height, each from {least} to {most}, \
                 as in \"12x12\""
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_touch_exactly_their_neighbours() {
        let board: Board = "5 X 3".parse().unwrap();
        assert_eq!(board.neighbours(7).collect::<Vec<_>>(), [2, 8, 12, 6]);
        assert_eq!(board.neighbours(5).collect::<Vec<_>>(), [10, 4]);
        for one in 1..=board.cells() {
            for other in 1..=board.cells() {
                let is_beside = board.neighbours(one).any(|cell| cell == other);
                assert_eq!(board.touch(one, other), is_beside, "{one} and {other}");
            }
        }
    }

    #[test]
    fn impossible_sizes_are_refused() {
        for text in ["12", "0x4", "4x-4", "4x4x4", "4x101", ""] {
            assert!(text.parse::<Board>().is_err(), "{text}");
        }
    }
}
