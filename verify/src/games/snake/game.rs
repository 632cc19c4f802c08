//! What a file says about its game before anything runs.

use std::sync::Arc;

use scratchproof_sb3::model::{Project, Target};

use super::position::{shown, whole};
use super::tour::Tour;
use super::yours::Conduct;
use crate::games::{breach, missing_state, saved_list, saved_variable};
use crate::results::{Board, Driver};
use crate::text::joined;
use crate::{Error, Result, Sb3};

const VARIABLES: [&str; 10] = [
    "seed",
    "width",
    "height",
    "driver",
    "outcome",
    "length",
    "steps",
    "food",
    "steps per frame",
    "next food",
];
const LISTS: [&str; 3] = ["body", "tour", "plan"];
pub(super) const FOUND_TOUR: &str = "found tour";

/// A compiled Snake game, ready to be judged.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) file: Sb3,
    pub(super) tour: Result<Arc<Tour>>,
    pub(super) yours: Conduct,
    board: Board,
    pub(super) start_length: usize,
    drivers: Vec<Driver>,
    /// Whether [`Driver::Search`] was built to take shortcuts on its tour.
    pub(super) search_shortcuts: bool,
}

impl Game {
    /// Reads the board, the start length and the drivers from `file`.
    ///
    /// The error is of kind [`Input`](crate::ErrorKind::Input) if the file is no Snake game, and
    /// [`Project`](crate::ErrorKind::Project) if part of its public state is missing or senseless.
    pub fn read(file: &Sb3) -> Result<Self> {
        let project = file.project();
        let stage = project.stage().ok_or_else(|| Error::input("the project has no stage"))?;
        let drivers = drivers_with_keys(project);
        check_public_state(stage, &drivers)?;

        let (width, height) = (saved_number(stage, "width")?, saved_number(stage, "height")?);
        let board = Board::new(width, height).ok_or_else(|| {
            let (least, most) = Board::SIDES.into_inner();
            Error::project(format!(
                "`width` and `height` are saved as {width} and {height}, but each must be from \
                 {least} to {most}"
            ))
        })?;
        // A remix that was played before it was saved has lost its first `length`.
        let has_start = saved_variable(stage, "start length").is_some();
        let name = if has_start { "start length" } else { "length" };
        let start_length = saved_number(stage, name)?;
        if !(1..board.cells()).contains(&start_length) {
            return breach(format!(
                "`{name}` is saved as {start_length}, but a snake on {board} starts with 1 to {} \
                 cells",
                board.cells() - 1
            ));
        }
        Ok(Game {
            file: file.clone(),
            tour: Tour::check(board, "tour", saved_list(stage, "tour").unwrap_or_default())
                .map(Arc::new),
            yours: Conduct::of(project),
            board,
            start_length,
            drivers,
            search_shortcuts: saved_variable(stage, "search shortcuts").and_then(whole) == Some(1),
        })
    }

    /// The board that it was built for.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The computer drivers whose keys start a script, but for [`Driver::Yours`].
    pub fn drivers(&self) -> &[Driver] {
        self.drivers.strip_suffix(&[Driver::Yours]).unwrap_or(&self.drivers)
    }

    /// Whether the key of `driver` starts a script.
    pub fn has(&self, driver: Driver) -> bool {
        self.drivers.contains(&driver)
    }

    /// The drivers that were asked for, each once, or [`drivers`](Self::drivers) if none was.
    pub(super) fn choose_drivers(&self, wanted: &[Driver]) -> Result<Vec<Driver>> {
        if wanted.contains(&Driver::Yours) && !self.has(Driver::Yours) {
            return Err(Error::input(
                "the game has no driver `yours`: no script starts when key Y is pressed; remix a \
                 game that has it, as `scratchproof build` makes",
            ));
        }
        if self.drivers.is_empty() {
            return Err(Error::input(
                "the game has no computer driver, so there is nothing to judge; build it with one",
            ));
        }
        if let Some(absent) = wanted.iter().find(|&&driver| !self.has(driver)) {
            let names = joined(&self.drivers, ", ");
            return Err(Error::input(format!("the game has no driver `{absent}`; it has {names}")));
        }
        match (wanted, self.drivers()) {
            ([], []) => Err(Error::input("the only driver is `yours`; add `--driver yours`")),
            ([], usual) => Ok(usual.to_vec()),
            _ => Ok(self.drivers.iter().copied().filter(|it| wanted.contains(it)).collect()),
        }
    }
}

fn drivers_with_keys(project: &Project) -> Vec<Driver> {
    let tops = project.targets.iter().flat_map(|target| target.scripts());
    let hats = tops.filter(|(_, block)| block.opcode == "event_whenkeypressed");
    let keys = hats.filter_map(|(_, block)| block.field("KEY_OPTION"));
    let keys: Vec<String> = keys.map(|key| key.to_string().to_lowercase()).collect();
    let has_key = |driver: &Driver| keys.iter().any(|key| key == driver.key());
    Driver::ALL.iter().copied().filter(has_key).collect()
}

fn check_public_state(stage: &Target, drivers: &[Driver]) -> Result<()> {
    let mut missing = missing_state(Some(stage), &VARIABLES, &LISTS);
    // Names such as `length` and `steps` occur in all kinds of project, so a few prove nothing.
    if 2 * missing.len() > VARIABLES.len() + LISTS.len() {
        return Err(Error::input(
            "this is no Snake game: its stage lacks most of the game's public state, such as \
             `driver`, `outcome` and `body`; use `check`, `run` or `test` for other projects",
        ));
    }
    if drivers.contains(&Driver::Search) {
        missing.extend(missing_state(Some(stage), &[], &[FOUND_TOUR]));
    }
    if missing.is_empty() {
        return Ok(());
    }
    breach(format!("the stage lacks part of the game's public state: {}", missing.join(", ")))
}

fn saved_number(stage: &Target, name: &str) -> Result<usize> {
    let value = saved_variable(stage, name).cloned().unwrap_or_default();
    whole(&value).ok_or_else(|| {
        Error::project(format!("`{name}` is saved as {}, which is no whole number", shown(&value)))
    })
}
