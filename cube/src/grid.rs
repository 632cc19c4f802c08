//! The cube's cells as the bits of a word: bit `x + side * y + side * side * z`.

use std::sync::LazyLock;

use super::direction::Direction;
use super::snake::SIDES;

/// The cells that a straight segment would take, beyond the one that it starts from.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) cells: u64,
    /// The nearest of them, as a set.
    pub(super) first: u64,
    /// The number of the farthest.
    pub(super) last: usize,
}

impl Run {
    /// A run that leaves the cube. It claims every cell, so it never fits.
    const OUTSIDE: Run = Run { cells: u64::MAX, first: 0, last: 0 };
}

pub(super) struct Grid {
    pub(super) side: usize,
    pub(super) cells: u64,
    /// The cells that have a corner's colour when the cube is chequered.
    pub(super) corner_coloured: u64,
    strides: [usize; 3],
    /// For each axis, the cells that have a neighbour further along it.
    can_advance: [u64; 3],
    /// By steps less one, then cell, then direction.
    runs: Vec<Vec<[Run; 6]>>,
}

impl Grid {
    pub(super) fn of(side: usize) -> &'static Grid {
        static GRIDS: LazyLock<[Grid; 3]> = LazyLock::new(|| SIDES.map(Grid::new));
        &GRIDS[side - SIDES[0]]
    }

    fn new(side: usize) -> Self {
        let strides = [1, side, side * side];
        let cells_where = |is_wanted: &dyn Fn([usize; 3]) -> bool| {
            (0..side.pow(3))
                .filter(|&cell| is_wanted(strides.map(|stride| cell / stride % side)))
                .fold(0_u64, |set, cell| set | (1_u64 << cell))
        };
        let mut grid = Grid {
            side,
            cells: cells_where(&|_| true),
            corner_coloured: cells_where(&|[x, y, z]| (x + y + z) & 1 == 0),
            strides,
            can_advance: [0_usize, 1, 2].map(|axis| cells_where(&|place| place[axis] + 1 < side)),
            runs: Vec::new(),
        };
        for steps in 1..side {
            let from_each_cell: Vec<[Run; 6]> = (0..side.pow(3))
                .map(|cell| Direction::ALL.map(|direction| grid.trace(cell, direction, steps)))
                .collect();
            grid.runs.push(from_each_cell);
        }
        grid
    }

    fn trace(&self, from: usize, direction: Direction, steps: usize) -> Run {
        let first = self.moved(1 << from, direction);
        let (mut cells, mut last) = (first, first);
        for _ in 1..steps {
            last = self.moved(last, direction);
            cells |= last;
        }
        if last == 0 {
            return Run::OUTSIDE;
        }
        Run { cells, first, last: last.trailing_zeros() as usize }
    }

    /// The run of `steps` steps from `cell` in each direction.
    #[inline]
    pub(super) fn runs(&self, cell: usize, steps: usize) -> &[Run; 6] {
        self.runs.get(steps - 1).map_or(&[Run::OUTSIDE; 6], |from_each_cell| &from_each_cell[cell])
    }

    /// Each of `cells` one step on. Those that would leave the cube are dropped.
    #[inline]
    fn moved(&self, cells: u64, direction: Direction) -> u64 {
        let axis = direction.axis();
        if direction.is_negative() {
            (cells >> self.strides[axis]) & self.can_advance[axis]
        } else {
            (cells & self.can_advance[axis]) << self.strides[axis]
        }
    }

    /// The free cells with fewer than two free neighbours.
    #[inline]
    pub(super) fn dead_ends(&self, free: u64) -> u64 {
        let (mut at_least_one, mut at_least_two) = (0_u64, 0_u64);
        for direction in Direction::ALL {
            let neighbours = self.moved(free, direction);
            at_least_two |= at_least_one & neighbours;
            at_least_one |= neighbours;
        }
        free & !at_least_two
    }

    /// Whether the free cells form one region.
    pub(super) fn is_connected(&self, free: u64) -> bool {
        let mut reached = free & free.wrapping_neg();
        while reached != free {
            let before = reached;
            for direction in Direction::ALL {
                reached |= self.moved(reached, direction) & free;
            }
            if reached == before {
                return false;
            }
        }
        true
    }
}
