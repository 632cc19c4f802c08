//! The tables that the compiler works out. Every decision is left to the blocks.

/// A cell's number: from 1, row by row from the top left.
pub type Cell = i32;

/// What a block gives when it has no cell to give.
pub const NO_CELL: Cell = 0;

/// Up, right, down and left, in the order in which drivers try them. A side is an index here.
pub const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Clone, Copy)]
pub struct Board {
    pub width: i32,
    pub height: i32,
}

/// A board with two odd sides has no tour. There the tour leaves out a corner, which can stand in
/// for its twin.
#[derive(Clone, Copy)]
pub struct SpareCorner {
    pub spare: Cell,
    pub twin: Cell,
    /// The cell from which either is entered.
    pub fork: Cell,
}

impl Board {
    pub fn cells(self) -> i32 {
        self.width * self.height
    }

    /// The number that stands for everything off the board.
    pub fn wall(self) -> Cell {
        self.cells() + 1
    }

    pub fn cell(self, x: i32, y: i32) -> Cell {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { y * self.width + x + 1 } else { self.wall() }
    }

    /// A cell's column and row, from 0.
    pub fn point(self, cell: Cell) -> (i32, i32) {
        ((cell - 1) % self.width, (cell - 1) / self.width)
    }

    /// Each cell's column and row, from 0.
    pub fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y)))
    }

    /// Every cell's upper neighbour, then every cell's right neighbour, and so on.
    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        SIDES.into_iter().flat_map(move |(right, down)| {
            self.points().map(move |(x, y)| self.cell(x + right, y + down))
        })
    }

    /// The side of a step, by the difference of its cells plus the width, from 1.
    pub fn sides_by_step(self) -> impl Iterator<Item = i32> {
        let side =
            move |step| SIDES.iter().position(|(right, down)| right + down * self.width == step);
        (-self.width..=self.width).map(move |step| side(step).unwrap_or(0) as i32)
    }

    /// The side of the step that leads to a place in the tour, from 1. The first place has the side
    /// of the step that leaves it.
    pub fn side_at(self, place: i32) -> i32 {
        let (tour, to) = (self.tour(), place.max(2) as usize - 1);
        let position = tour[to] - tour[to - 1] + self.width;
        self.sides_by_step().nth(position as usize).unwrap_or(0)
    }

    pub fn spare_corner(self) -> Option<SpareCorner> {
        let bottom = self.height - 1;
        (self.cells() % 2 == 1).then(|| SpareCorner {
            spare: self.cell(0, bottom),
            twin: self.cell(1, bottom - 1),
            fork: self.cell(1, bottom),
        })
    }

    /// Along the top row, down in a serpentine that spares the first column, and up that column.
    pub fn tour(self) -> Vec<Cell> {
        let is_swapped = self.height % 2 == 1 && self.width % 2 == 0;
        let (width, height) =
            if is_swapped { (self.height, self.width) } else { (self.width, self.height) };
        let zigzag_rows = 2 * (height % 2);
        let mut points: Vec<_> = (0..width).map(|x| (x, 0)).collect();
        for y in 1..height - zigzag_rows {
            points.extend((1..width).map(|x| (if y % 2 == 1 { width - x } else { x }, y)));
        }
        for x in (1..width).rev().filter(|_| zigzag_rows > 0) {
            let rows = if x % 2 == 0 { [height - 2, height - 1] } else { [height - 1, height - 2] };
            points.extend(rows.map(|y| (x, y)));
        }
        points.extend((1..height - height % 2).rev().map(|y| (0, y)));
        let cell = |(x, y)| if is_swapped { self.cell(y, x) } else { self.cell(x, y) };
        points.into_iter().map(cell).collect()
    }

    /// Each cell's position in the tour, from 1.
    pub fn tour_places(self) -> Vec<i32> {
        let mut places = vec![0; self.cells() as usize];
        for (place, cell) in (1..).zip(self.tour()) {
            places[cell as usize - 1] = place;
        }
        if let Some(SpareCorner { spare, twin, .. }) = self.spare_corner() {
            places[spare as usize - 1] = places[twin as usize - 1];
        }
        places
    }
}
