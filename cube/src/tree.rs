//! The backtracking that the solver and the census share.
//!
//! It reaches only foldings in *standard position*: the first step is along +x, the first step off
//! that line along +y, and the first step out of that plane along +z. A folding fills the cube, so
//! it uses all three axes, and exactly one of its 48 rotations and reflections is in standard
//! position.

use std::ops::ControlFlow;

use super::Snake;
use super::direction::Direction;
use super::grid::Grid;

/// The rotations and reflections of a cube.
pub(super) const SYMMETRIES: usize = 48;

/// The directions that keep standard position, one bit each, by the number of axes used so far.
const STANDARD_DIRECTIONS: [u8; 4] = [0b00_0001, 0b00_0111, 0b01_1111, 0b11_1111];

/// Few enough that a walk stops at once when asked, and enough that asking costs nothing.
const TRIES_PER_VISIT: u64 = 4096;

/// All the ways to lay a chain of segments in the cube.
pub(super) struct Tree {
    grid: &'static Grid,
    /// The steps that each segment makes.
    segments: Vec<usize>,
    must_turn: bool,
    /// With fewer free cells than this, looking for cut-off regions costs more than it saves.
    flood_fill_from: u32,
}

/// The first segments of a folding, and so a part of the tree.
pub(super) struct Branch {
    position: Position,
    headings: Vec<Direction>,
}

/// What a walk tells its visitor, who may end it.
pub(super) enum Visit<'a> {
    /// A whole folding, as the direction of each segment.
    Folding(&'a [Direction]),
    /// This many more segments have been placed.
    Tried(u64),
}

#[derive(Clone, Copy)]
struct Position {
    head: usize,
    free: u64,
    /// The cells of the colour on which the chain must end.
    last_cells: u64,
    axes_used: usize,
}

impl Tree {
    /// The foldings of one snake.
    pub(super) fn of(snake: Snake) -> Self {
        let segments = snake.segment_lengths().iter().map(|length| length - 1).collect();
        Tree::new(snake.side(), segments, true)
    }

    /// Every path that fills the cube, as segments of one step.
    pub(super) fn of_all_paths(side: usize) -> Self {
        Tree::new(side, vec![1; side.pow(3) - 1], false)
    }

    fn new(side: usize, segments: Vec<usize>, must_turn: bool) -> Self {
        let grid = Grid::of(side);
        Tree { grid, segments, must_turn, flood_fill_from: grid.cells.count_ones() * 5 / 8 }
    }

    /// A folding's direction at every step.
    pub(super) fn steps(&self, headings: &[Direction]) -> Vec<Direction> {
        let segments = headings.iter().zip(&self.segments);
        segments.flat_map(|(&heading, &steps)| std::iter::repeat_n(heading, steps)).collect()
    }

    /// Splits the tree, in order, into at least `wanted` branches if it has so many.
    pub(super) fn branches(&self, wanted: usize) -> Vec<Branch> {
        let mut branches = self.roots();
        for _ in &self.segments {
            if branches.len() >= wanted {
                break;
            }
            let mut longer = Vec::new();
            for Branch { position, headings } in branches {
                for (heading, position) in self.moves(position, &headings) {
                    let mut headings = headings.clone();
                    headings.push(heading);
                    longer.push(Branch { position, headings });
                }
            }
            branches = longer;
        }
        branches
    }

    /// Colours alternate along the chain. An odd cube has one more cell of the corners' colour, so
    /// both ends lie on it; in an even cube the ends differ in colour.
    fn roots(&self) -> Vec<Branch> {
        let Grid { side, cells, corner_coloured, .. } = *self.grid;
        if self.segments.iter().any(|&steps| steps >= side) {
            return Vec::new();
        }
        let root = |head: usize| {
            let cell = 1_u64 << head;
            let last_cells = match (side & 1 == 1, cell & corner_coloured != 0) {
                (true, false) => return None,
                (false, true) => cells & !corner_coloured,
                _ => corner_coloured,
            };
            let position = Position { head, free: cells & !cell, last_cells, axes_used: 0 };
            Some(Branch { position, headings: Vec::new() })
        };
        (0..side.pow(3)).filter_map(root).collect()
    }

    /// Visits the foldings of a branch in order. Returns whether the visitor let it finish.
    pub(super) fn walk(
        &self,
        mut branch: Branch,
        mut visit: impl FnMut(Visit<'_>) -> ControlFlow<()>,
    ) -> bool {
        let mut tries = 0;
        let flow = self.descend(branch.position, &mut branch.headings, &mut tries, &mut visit);
        // There is nothing left for the visitor to stop.
        let _ = visit(Visit::Tried(tries));
        flow.is_continue()
    }

    fn descend(
        &self,
        position: Position,
        headings: &mut Vec<Direction>,
        tries: &mut u64,
        visit: &mut impl FnMut(Visit<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if position.free == 0 {
            return visit(Visit::Folding(headings.as_slice()));
        }
        *tries += 1;
        if *tries == TRIES_PER_VISIT {
            visit(Visit::Tried(std::mem::take(tries)))?;
        }
        for (heading, next) in self.moves(position, headings) {
            headings.push(heading);
            self.descend(next, headings, tries, visit)?;
            headings.pop();
        }
        ControlFlow::Continue(())
    }

    /// The ways to place the next segment that may still lead to a folding.
    ///
    /// The rest of the chain is a path through all the free cells. So they must be connected, and
    /// a dead end among them must be that path's first cell or its last.
    #[inline]
    fn moves(
        &self,
        position: Position,
        headings: &[Direction],
    ) -> impl Iterator<Item = (Direction, Position)> + use<> {
        let Position { head, free, last_cells, axes_used } = position;
        let grid: &'static Grid = self.grid;
        let runs = grid.runs(head, self.segments[headings.len()]);
        let dead_ends = grid.dead_ends(free);

        // Whether a run fits is unpredictable, so all six are judged without a branch.
        let mut open = 0_u8;
        for (index, run) in runs.iter().enumerate() {
            let stranded = dead_ends & !run.first;
            let all_but_one = stranded & stranded.wrapping_sub(1);
            let obstacles = (run.cells & !free) | all_but_one | (stranded & !last_cells);
            open |= u8::from(obstacles == 0) << index;
        }
        open &= STANDARD_DIRECTIONS[axes_used];
        if let Some(previous) = headings.last().filter(|_| self.must_turn) {
            open &= !(1_u8 << previous.index());
        }
        if free.count_ones() >= self.flood_fill_from && open != 0 && !grid.is_connected(free) {
            open = 0;
        }

        std::iter::from_fn(move || {
            // With no bit left, the count is past the last direction.
            let heading = *Direction::ALL.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            let run = runs[heading.index()];
            let next = Position {
                head: run.last,
                free: free & !run.cells,
                last_cells,
                axes_used: axes_used.max(heading.axis() + 1),
            };
            Some((heading, next))
        })
    }
}
