//! Where things are, in pixels from the stage's top left corner.

use super::Driver;
use super::board::Board;

/// Something that a key or a tap does.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Play(Driver),
    Slower,
    Faster,
    ToggleTour,
    Restart,
}

impl Action {
    pub fn key(self) -> &'static str {
        match self {
            Action::Play(driver) => driver.key(),
            Action::Slower => "z",
            Action::Faster => "x",
            Action::ToggleTour => "t",
            Action::Restart => "r",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Area { left, top, width, height }
    }

    /// In stage coordinates.
    pub fn centre(self) -> (f64, f64) {
        on_stage(
            f64::from(self.left) + f64::from(self.width) / 2.0,
            f64::from(self.top) + f64::from(self.height) / 2.0,
        )
    }
}

/// Stage coordinates have their origin in the middle, and y upwards.
pub fn on_stage(left: impl Into<f64>, top: impl Into<f64>) -> (f64, f64) {
    (left.into() - 240.0, 180.0 - top.into())
}

pub const ROW_HEIGHT: i32 = 24;

pub struct Layout {
    pub art_free: bool,
    pub board: Area,
    /// The side of a cell.
    pub cell: i32,
    pub buttons: Vec<(Action, Area)>,
}

impl Layout {
    pub fn new(board: Board, drivers: &[Driver], art_free: bool) -> Self {
        // Without art, monitors need room below the board.
        let (margin, side) = if art_free { (6, 294) } else { (12, 336) };
        let cell = side / board.width.max(board.height);
        let (width, height) = (cell * board.width, cell * board.height);
        let plays = drivers.iter().map(|driver| Action::Play(*driver));
        let others = [Action::Slower, Action::Faster, Action::ToggleTour, Action::Restart];
        let rows = |left, top, width| {
            (0..).map(move |row| Area::new(left, top + row * ROW_HEIGHT, width, ROW_HEIGHT))
        };
        let buttons = if art_free {
            // Beside the rows of a list's monitor, which takes taps for itself.
            plays.chain(others).zip(rows(304, 27, 24)).collect()
        } else {
            // As drawn in the backdrop.
            let areas = [
                Area::new(358, 278, 36, 26),
                Area::new(436, 278, 36, 26),
                Area::new(358, 308, 55, 26),
                Area::new(417, 308, 55, 26),
            ];
            plays.zip(rows(358, 104, 114)).chain(others.into_iter().zip(areas)).collect()
        };
        Layout {
            art_free,
            board: Area::new(
                margin + (side - width) / 2,
                margin + (side - height) / 2,
                width,
                height,
            ),
            cell,
            buttons,
        }
    }

    /// The cell in this column and row.
    pub fn cell_area(&self, (x, y): (i32, i32)) -> Area {
        Area::new(
            self.board.left + x * self.cell,
            self.board.top + y * self.cell,
            self.cell,
            self.cell,
        )
    }

    pub fn driver_rows(&self) -> impl Iterator<Item = (Driver, Area)> {
        self.buttons.iter().filter_map(|(action, area)| {
            if let Action::Play(driver) = action { Some((*driver, *area)) } else { None }
        })
    }
}
