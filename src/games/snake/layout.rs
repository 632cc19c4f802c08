//! Where things are, in pixels from the stage's top left corner.

use super::Driver;
use super::board::Board;

/// Something that a key or a tap does.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Play(Driver),
    Slower,
    Faster,
    Pause,
    Step,
    ToggleTour,
    Restart,
}

impl Action {
    pub fn key(self) -> &'static str {
        match self {
            Action::Play(driver) => driver.key(),
            Action::Slower => "z",
            Action::Faster => "x",
            Action::Pause => "p",
            Action::Step => "m",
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

    pub fn middle(self) -> (f64, f64) {
        let halfway = |start: i32, length: i32| f64::from(start) + f64::from(length) / 2.0;
        (halfway(self.left, self.width), halfway(self.top, self.height))
    }

    /// The middle in stage coordinates.
    pub fn centre(self) -> (f64, f64) {
        let (left, top) = self.middle();
        on_stage(left, top)
    }
}

/// Stage coordinates have their origin in the middle, and y upwards.
pub fn on_stage(left: impl Into<f64>, top: impl Into<f64>) -> (f64, f64) {
    (left.into() - 240.0, 180.0 - top.into())
}

const ROW_HEIGHT: i32 = 24;

/// The buttons below the drivers' rows, two to a row.
const CONTROLS: [Action; 6] = [
    Action::Slower,
    Action::Faster,
    Action::Pause,
    Action::Step,
    Action::ToggleTour,
    Action::Restart,
];
/// Where the backdrop has them.
const DRAWN_CONTROLS: [Area; 6] = [
    Area::new(332, 283, 38, 22),
    Area::new(434, 283, 38, 22),
    PAUSE_BUTTON,
    Area::new(404, 308, 68, 22),
    Area::new(332, 333, 68, 22),
    Area::new(404, 333, 68, 22),
];
pub const PAUSE_BUTTON: Area = Area::new(332, 308, 68, 22);
/// Room for the rows of all drivers.
pub const DRIVER_ROWS: Area = Area::new(332, 88, 140, 8 * ROW_HEIGHT);
pub const CAPTION: Area = Area::new(5, 326, 320, 32);

pub struct Layout {
    pub art_free: bool,
    pub board: Area,
    /// The side of a cell.
    pub cell: i32,
    pub buttons: Vec<(Action, Area)>,
}

impl Layout {
    pub fn new(board: Board, drivers: &[Driver], art_free: bool) -> Self {
        // Monitors need more room than the panel and the caption do.
        let (margin, side) = if art_free { (6, 264) } else { (9, 312) };
        let cell = side / board.width.max(board.height);
        let (width, height) = (cell * board.width, cell * board.height);
        let plays = drivers.iter().map(|driver| Action::Play(*driver));
        let rows = |left: i32, top: i32, width: i32| {
            (0..).map(move |row: i32| Area::new(left, top + row * ROW_HEIGHT, width, ROW_HEIGHT))
        };
        let buttons = if art_free {
            // A monitor takes taps for itself, so each button is a dot to the left of one.
            let dots = rows(276, 4 + DRIVER_ROWS.height, 22)
                .flat_map(|first| [first, Area { left: 378, ..first }]);
            plays.zip(rows(276, 4, 22)).chain(CONTROLS.into_iter().zip(dots)).collect()
        } else {
            let Area { left, top, width, .. } = DRIVER_ROWS;
            let controls = CONTROLS.into_iter().zip(DRAWN_CONTROLS);
            plays.zip(rows(left, top, width)).chain(controls).collect()
        };
        let (left, top) = (margin + (side - width) / 2, margin + (side - height) / 2);
        Layout { art_free, board: Area::new(left, top, width, height), cell, buttons }
    }

    /// The cell in this column and row.
    pub fn cell_area(&self, (x, y): (i32, i32)) -> Area {
        let side = self.cell;
        Area::new(self.board.left + x * side, self.board.top + y * side, side, side)
    }

    pub fn driver_rows(&self) -> impl Iterator<Item = (Driver, Area)> {
        self.buttons.iter().filter_map(|(action, area)| {
            if let Action::Play(driver) = action { Some((*driver, *area)) } else { None }
        })
    }
}
