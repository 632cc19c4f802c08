//! Snake, for a human, for one of six computer drivers, or for a driver of your own.
//!
//! Keys and taps only change the stage's data. The sprite `Game` plays, all in one script, and after
//! each frame's moves it broadcasts `draw` to the sprites that show the result.

mod board;
mod controls;
mod drivers;
mod game;
mod layout;
mod pace;
mod pocket;
mod routes;
mod rules;
mod state;
mod view;

pub use self::drivers::{Driver, Helm};

use self::board::Board;
use self::layout::Layout;
use self::state::State;
use crate::prelude::*;

/// The settings of a Snake project. The default is 12x12, from length 3, with every driver.
///
/// ```
/// use scratchproof::games::snake::{Driver, Snake};
///
/// let snake = Snake::default().board(9, 7).drivers([Driver::Greedy, Driver::Cycle]);
/// let file = snake.project()?.build()?;
/// assert!(file.json().contains("best cycle"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snake {
    width: u32,
    height: u32,
    start_length: u32,
    drivers: Option<Vec<Driver>>,
    seed: u32,
    art_free: bool,
    search_shortcuts: bool,
}

/// Settings that make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl Default for Snake {
    fn default() -> Self {
        Snake {
            width: 12,
            height: 12,
            start_length: 3,
            drivers: None,
            seed: 0,
            art_free: false,
            search_shortcuts: false,
        }
    }
}

impl Snake {
    /// The board, with sides from 4 to 30.
    #[must_use]
    pub fn board(self, width: u32, height: u32) -> Self {
        Snake { width, height, ..self }
    }

    /// The length at which a game starts: at least 1, and less than the board has cells.
    #[must_use]
    pub fn start_length(self, start_length: u32) -> Self {
        Snake { start_length, ..self }
    }

    /// The computer drivers, in place of all that can play the board. A human can always play.
    #[must_use]
    pub fn drivers(self, drivers: impl IntoIterator<Item = Driver>) -> Self {
        Snake { drivers: Some(drivers.into_iter().collect()), ..self }
    }

    /// The saved value of the variable `seed`. With 0, every game has fresh food.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Snake { seed, ..self }
    }

    /// Leaves out all art and sound: one blank costume, the pen and monitors. The moves are the same.
    #[must_use]
    pub fn art_free(self, art_free: bool) -> Self {
        Snake { art_free, ..self }
    }

    /// Lets [`Driver::Search`] take shortcuts on the tour that it finds.
    #[must_use]
    pub fn search_shortcuts(self, search_shortcuts: bool) -> Self {
        Snake { search_shortcuts, ..self }
    }

    /// Why each driver that the default choice lacks is left out, and which settings have no effect.
    #[doc(hidden)]
    pub fn notes(&self) -> Vec<String> {
        let unchosen = Driver::ALL.into_iter().filter(|_| self.drivers.is_none());
        let obstacles = unchosen.filter_map(|driver| self.obstacle(driver));
        let mut notes: Vec<_> = obstacles.map(|why| format!("{why}, so it is left out")).collect();
        let (width, height) = (self.width, self.height);
        let wants_search = self.search_shortcuts
            || self.drivers.as_ref().is_some_and(|drivers| drivers.contains(&Driver::Search));
        if wants_search && width % 2 == 1 && height % 2 == 1 {
            notes.push(format!("{width}x{height} has no tour, so `search` plays as `safe` does"));
        }
        notes
    }

    /// The project, to which more can be added before it is built.
    pub fn project(&self) -> Result<Project, SettingsError> {
        self.assemble(drivers::head_for_the_food)
    }

    /// The project, with the blocks that `drive` writes as [`Driver::Yours`]. They run before each
    /// move. The game has that driver even if [`drivers`](Self::drivers) does not name it.
    ///
    /// ```
    /// use scratchproof::games::snake::Snake;
    ///
    /// let project = Snake::default().project_with_driver(|s, helm| {
    ///     s.for_each("direction", helm.directions(), |s, direction| {
    ///         let cell = helm.neighbour(helm.head(), direction);
    ///         s.if_(helm.is_free(cell), |s| helm.steer(s, direction));
    ///     });
    /// })?;
    /// assert!(project.build()?.json().contains("drive yours"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn project_with_driver(
        &self,
        drive: impl FnOnce(&mut Script, Helm<'_>),
    ) -> Result<Project, SettingsError> {
        let mut settings = self.clone();
        if let Some(drivers) = &mut settings.drivers {
            drivers.push(Driver::Yours);
        }
        settings.assemble(drive)
    }

    fn assemble(
        &self,
        drive_yours: impl FnOnce(&mut Script, Helm<'_>),
    ) -> Result<Project, SettingsError> {
        let (board, drivers) = (self.checked_board()?, self.checked_drivers()?);
        let project = Project::new();
        let state = State::declare(&project, self, board, &drivers);
        let layout = Layout::new(board, &drivers, self.art_free);
        game::add(&project, &state, self.search_shortcuts, drive_yours);
        let positions = view::add(&project, &state, &layout);
        controls::add(&project, &state, &layout, positions);
        Ok(project)
    }

    fn checked_board(&self) -> Result<Board, SettingsError> {
        let (width, height) = (self.width, self.height);
        if ![width, height].iter().all(|side| (4..=30).contains(side)) {
            return Err(SettingsError(format!(
                "a board's sides run from 4 to 30, so {width}x{height} is not possible"
            )));
        }
        if !(1..width * height).contains(&self.start_length) {
            let (longest, given) = (width * height - 1, self.start_length);
            return Err(SettingsError(format!(
                "the start length on {width}x{height} runs from 1 to {longest}, so {given} is not possible"
            )));
        }
        Ok(Board { width: width as i32, height: height as i32 })
    }

    fn checked_drivers(&self) -> Result<Vec<Driver>, SettingsError> {
        if let Some(why) = self.drivers.iter().flatten().find_map(|driver| self.obstacle(*driver)) {
            return Err(SettingsError(why));
        }
        let is_wanted = |driver: &Driver| {
            *driver == Driver::Human
                || self.drivers.as_ref().is_none_or(|wanted| wanted.contains(driver))
        };
        let mut drivers = Driver::ALL.to_vec();
        drivers.retain(|driver| is_wanted(driver) && self.obstacle(*driver).is_none());
        if self.search_shortcuts && !drivers.contains(&Driver::Search) {
            return Err(SettingsError("shortcuts for `search` need that driver".to_owned()));
        }
        Ok(drivers)
    }

    fn obstacle(&self, driver: Driver) -> Option<String> {
        let (width, height) = (self.width, self.height);
        (driver == Driver::Streets && (width % 2 == 1 || height % 2 == 1))
            .then(|| format!("`streets` needs two even sides and cannot play {width}x{height}"))
    }
}

/// The text for the project's page on the Scratch website, around a table of measured games.
#[doc(hidden)]
pub fn project_page(measured_table: &str) -> String {
    include_str!("../../../templates/snake/page.md")
        .replace("{{measured}}", measured_table.trim_end())
}
