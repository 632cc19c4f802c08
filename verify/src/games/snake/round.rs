//! One game in an engine, frame by frame, under the referee's eye.

use std::fmt::Display;
use std::sync::Arc;

use super::Game;
use super::game::FOUND_TOUR;
use super::play::Job;
use super::position::{Position, holds, shown, stage_list};
use super::referee::{Promise, Referee};
use super::tour::Tour;
use crate::games::{breach, stage_variable};
use crate::play::Runner;
use crate::results::{Board, Cell, Driver, Outcome};
use crate::{
    Engine, Error, ErrorKind, Event, Frame, Input, Options, Player, Result, Sample, Scalar,
};

/// The moves a frame that games are played at.
const FULL_PACE: u32 = 16;
/// The frames that the green flag gets before the key is pressed.
const FRAMES_TO_SETTLE: usize = 2;
/// The frames within which a key must start its game.
const FRAMES_TO_START: usize = 2;
/// A minute of project time, for one move of a driver that waits.
const FRAMES_TO_WAIT: u64 = 1_800;

/// Why games are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To judge them.
    Judge,
    /// To count their blocks too. Scratch's own random numbers differ from those of a judged game,
    /// which shows up a game that does not follow from its `seed` alone.
    Replay,
    /// To find a loss. Only the rules count, not how a driver picks its moves.
    Win,
    /// The same, at one move a frame.
    Exhaust,
}

/// A game that is prepared for an engine.
#[derive(Clone)]
pub(super) struct LoadedGame<'a> {
    pub game: &'a Game,
    pub runner: Runner,
    pub purpose: Purpose,
}

impl<'a> LoadedGame<'a> {
    pub(super) fn new(game: &'a Game, engine: Engine, purpose: Purpose) -> Result<Self> {
        // The moves of a game grow with the square of the cells, and the default suits 12x12.
        let scale = game.board().cells().pow(2).div_ceil(144 * 144);
        let options = Options::default()
            .sample(Position::sampling())
            .count_blocks(purpose == Purpose::Replay)
            .time_limit(Options::DEFAULT_TIME_LIMIT * scale as u32);
        Ok(LoadedGame { game, runner: Runner::new(&game.file, engine, options)?, purpose })
    }

    /// What `driver` promises from its first move.
    fn promise(&self, driver: Driver) -> Result<Promise> {
        Ok(match driver {
            _ if matches!(self.purpose, Purpose::Win | Purpose::Exhaust) => Promise::Nothing,
            Driver::Greedy => Promise::ShortestPath,
            Driver::Cycle => Promise::WalksTour(self.game.tour.clone()?),
            Driver::Shortcut => Promise::KeepsTourOrder(self.game.tour.clone()?),
            Driver::Safe | Driver::Search | Driver::Streets | Driver::Yours => Promise::Nothing,
        })
    }

    /// The blocks that `player` has run, if they are being counted.
    fn blocks_run(&self, player: &mut dyn Player) -> Result<Option<u64>> {
        if self.purpose != Purpose::Replay {
            return Ok(None);
        }
        Ok(Some(player.block_counts()?.values().sum()))
    }
}

/// The work that a game may do between the end of one frame with a move and the end of the next.
fn work_budget(board: Board, thinks_long: bool) -> u64 {
    let cells = board.cells() as u64;
    if thinks_long { 2 * Options::WARP_SLICE + 16 * cells * cells } else { 50_000 + 500 * cells }
}

/// Says when a project went wrong. Other errors have nothing to do with the game.
pub(super) fn when(moment: impl Display, error: Error) -> Error {
    match error.kind() {
        ErrorKind::Project => Error::project(format!("{moment}: {error}")),
        _ => error,
    }
}

fn samples(frame: &Frame) -> impl Iterator<Item = &Sample> {
    frame.events.iter().filter_map(|event| match event {
        Event::Sample(sample) => Some(sample),
        _ => None,
    })
}

/// Whether `driver` is the one whom the game names. `search` may have handed over to `safe`.
fn is_driving(player: &mut dyn Player, driver: Driver) -> Result<bool> {
    let named = stage_variable(player, "driver")?;
    let is_named = |driver: Driver| named.as_text() == Some(driver.name());
    Ok(is_named(driver) || (driver == Driver::Search && is_named(Driver::Safe)))
}

/// A game under way. After an error it is over.
pub(super) struct Round<'a> {
    pub referee: Referee,
    loaded: &'a LoadedGame<'a>,
    player: Box<dyn Player>,
    driver: Driver,
    pace: u32,
    /// The work that a move earns.
    budget: u64,
    /// Until `search` has its tour it makes one move a frame, so that the tour is seen at once.
    awaits_tour: bool,
    frames_without_move: u64,
    blocks_before_start: Option<u64>,
}

impl<'a> Round<'a> {
    /// Starts a game as a person would: the green flag, then the driver's key.
    pub(super) fn start(job: Job<'a>, first_food: Option<Cell>) -> Result<Self> {
        if let (Driver::Yours, Some(name)) = (job.driver, job.loaded.game.yours.meddles_with) {
            return breach(format!(
                "a block writes `{name}`, which belongs to the game; a driver may only choose its \
                 direction"
            ));
        }
        Self::press_key(job, first_food).map_err(|e| when("at the start", e))
    }

    fn press_key(Job { loaded, driver, seed }: Job<'a>, first_food: Option<Cell>) -> Result<Self> {
        let promise = loaded.promise(driver)?;
        let awaits_tour =
            driver == Driver::Search && !matches!(loaded.purpose, Purpose::Win | Purpose::Exhaust);
        let pace = if awaits_tour || loaded.purpose == Purpose::Exhaust { 1 } else { FULL_PACE };
        // Any driver may be playing the demonstration.
        let budget = work_budget(loaded.game.board(), true);
        // No rule forbids a remixer `pick random`.
        let varies = loaded.purpose == Purpose::Replay && driver != Driver::Yours;
        let stream = if varies { !seed } else { seed };

        let mut player = loaded.runner.start(stream.into())?;
        player.set_work_budget(budget)?;
        player.send(Input::GreenFlag)?;
        for _ in 0..FRAMES_TO_SETTLE {
            player.step()?;
        }
        player.set_variable(None, "seed", seed.into())?;
        player.set_variable(None, "steps per frame", pace.into())?;
        player.set_work_budget(budget)?;
        player.send(Input::KeyDown(driver.key().to_owned()))?;
        for _ in 0..FRAMES_TO_START {
            // Set for each frame, because the demonstration may have used it up.
            player.set_variable(None, "next food", (first_food.unwrap_or(0) as u32).into())?;
            let blocks_before_start = loaded.blocks_run(player.as_mut())?;
            let frame = player.step()?;
            let positions = samples(&frame).map(Position::of).collect::<Result<Vec<_>>>()?;
            let Some(start) = positions.iter().rposition(|at| holds(at.steps, 0)) else { continue };
            if !is_driving(player.as_mut(), driver)? {
                continue;
            }
            if start + 1 < positions.len() {
                return breach("the snake moved in the frame that started its game");
            }
            player.send(Input::KeyUp(driver.key().to_owned()))?;
            let mut referee = Referee::start(loaded.game.board(), seed, &positions[start])?;
            judge_starting_body(loaded.game, &referee.body)?;
            referee.demand(promise)?;
            return Ok(Round {
                referee,
                loaded,
                player,
                driver,
                pace,
                budget: work_budget(loaded.game.board(), driver.thinks_long()),
                awaits_tour,
                frames_without_move: 0,
                blocks_before_start,
            });
        }
        breach(format!(
            "key {} did not start a game within {FRAMES_TO_START} frames: `driver` should become \
             \"{driver}\", and then `steps` be set to 0",
            driver.key().to_uppercase()
        ))
    }

    /// Runs frames until the snake has moved or the game has ended.
    pub(super) fn advance(&mut self) -> Result<()> {
        let steps = self.referee.steps;
        while self.referee.steps == steps && self.referee.outcome.is_none() {
            // An engine that fails does not say how many moves the frame had by then.
            let frame = self.run_frame().map_err(|e| when(format!("after step {steps}"), e))?;
            let result = self.judge_frame(&frame);
            result.map_err(|error| when(format!("step {}", self.referee.steps + 1), error))?;
        }
        Ok(())
    }

    /// Plays until the snake has eaten, and gives the game as it was one move before. A snake that
    /// circles meets the referee's stall limit.
    pub(super) fn play_to_meal(&mut self) -> Result<Self> {
        let (board, length) = (self.loaded.game.board(), self.referee.body.len());
        loop {
            let may_eat = board.touch(self.referee.head(), self.referee.food);
            let before = may_eat.then(|| self.fork()).transpose()?;
            if may_eat {
                // Otherwise the game's own generator would become part of every state.
                let any_cell = self.referee.cells_for_next_food().next();
                self.order_food(any_cell.unwrap_or(0))?;
            }
            self.advance()?;
            if let Some(before) = before.filter(|_| self.referee.body.len() > length) {
                return Ok(before);
            } else if let Some(outcome) = self.referee.outcome {
                let steps = self.referee.steps;
                return breach(format!("{outcome} at length {length} after {steps} steps"));
            } else if may_eat {
                self.order_food(0)?;
            }
        }
    }

    fn may_wait(&self) -> bool {
        self.driver == Driver::Yours && self.loaded.game.yours.waits
    }

    fn run_frame(&mut self) -> Result<Frame> {
        // Only a move earns more work, so a game that hangs runs out. But waiting is work too.
        if self.frames_without_move == 0 || self.may_wait() {
            self.player.set_work_budget(self.budget)?;
        }
        self.player.step()
    }

    fn judge_frame(&mut self, frame: &Frame) -> Result<()> {
        let mut moves = 0;
        for sample in samples(frame) {
            if moves == self.pace {
                return Err(self.wrong_pace(samples(frame).count()));
            }
            let (mut position, steps) =
                (Position::of(sample)?, Scalar::from(self.referee.steps as u32 + 1));
            if self.loaded.purpose == Purpose::Exhaust {
                position.steps = &steps;
            }
            self.referee.judge_move(&position)?;
            moves += 1;
        }
        self.frames_without_move = if moves == 0 { self.frames_without_move + 1 } else { 0 };
        if self.referee.outcome.is_some() {
            return Ok(());
        }
        if moves == self.pace {
            return self.look_for_tour();
        }
        let outcome = stage_variable(self.player(), "outcome")?;
        // A frame that Scratch cut short has used a warp slice, so the budget allows only so many.
        let patience =
            if self.may_wait() { FRAMES_TO_WAIT } else { 30 + self.budget / Options::WARP_SLICE };
        let may_be_thinking = self.driver.thinks_long() && self.frames_without_move <= patience;
        match outcome.as_text() {
            Some(text) if text == Outcome::Trapped.name() => self.referee.judge_trapped(),
            Some(text) if text == Outcome::Crashed.name() && self.driver == Driver::Yours => {
                // The game does not make the illegal move, so its word must be taken.
                self.referee.outcome = Some(Outcome::Crashed);
                Ok(())
            }
            _ if may_be_thinking => Ok(()),
            Some("playing") => Err(self.wrong_pace(moves as usize)),
            _ => breach(format!("`outcome` is {}, but should be \"playing\"", shown(&outcome))),
        }
    }

    fn wrong_pace(&self, moves: usize) -> Error {
        Error::project(match moves {
            0 if self.may_wait() => "the driver has taken over a minute for one move".to_owned(),
            0 => "the snake has stopped moving, but the game has not ended".to_owned(),
            _ => format!("`steps per frame` is {}, but a frame had {moves}", self.pace),
        })
    }

    fn look_for_tour(&mut self) -> Result<()> {
        if !self.awaits_tour {
            return Ok(());
        }
        let items = stage_list(self.player(), FOUND_TOUR)?;
        if items.is_empty() {
            return Ok(());
        }
        let game = self.loaded.game;
        let tour = Arc::new(Tour::check(game.board(), FOUND_TOUR, &items)?);
        let promise =
            if game.search_shortcuts { Promise::KeepsTourOrder } else { Promise::WalksTour };
        self.referee.demand(promise(tour))?;
        (self.awaits_tour, self.pace) = (false, FULL_PACE);
        self.player.set_variable(None, "steps per frame", FULL_PACE.into())
    }

    /// Checks that a game that has ended stays as it is.
    pub(super) fn judge_end(&mut self) -> Result<()> {
        self.player.set_work_budget(work_budget(self.loaded.game.board(), true))?;
        self.player.step()?;
        let sample = Position::sample(self.player.as_mut())?;
        self.referee.judge_still(&Position::of(&sample)?)?;
        if is_driving(self.player.as_mut(), self.driver)? {
            return Ok(());
        }
        let named = shown(&stage_variable(self.player(), "driver")?);
        breach(format!("`driver` is {named}, but should be \"{}\"", self.driver))
    }

    /// The blocks run since the game started, if they are being counted.
    pub(super) fn blocks_run(&mut self) -> Result<Option<u64>> {
        let now = self.loaded.blocks_run(self.player.as_mut())?;
        Ok(now.zip(self.blocks_before_start).map(|(now, before)| now.saturating_sub(before)))
    }

    /// Asks for the next food to appear on `cell`.
    pub(super) fn order_food(&mut self, cell: Cell) -> Result<()> {
        self.player.set_variable(None, "next food", (cell as u32).into())
    }

    /// An independent copy of the game as it is now.
    pub(super) fn fork(&self) -> Result<Self> {
        let player =
            self.player.fork().ok_or_else(|| Error::tool("the engine cannot fork a run"))?;
        Ok(Round { referee: self.referee.clone(), player, ..*self })
    }

    pub(super) fn player(&mut self) -> &mut dyn Player {
        self.player.as_mut()
    }
}

fn judge_starting_body(game: &Game, body: &[Cell]) -> Result<()> {
    let (cells, saved) = (body.len(), game.start_length);
    if cells != saved {
        return breach(format!(
            "the snake has {cells} cells, but the file's saved `length` is {saved}"
        ));
    }
    // A broken tour is reported by itself.
    if game.tour.as_ref().is_ok_and(|tour| !tour.cells().starts_with(body)) {
        return breach("the snake is not on the first cells of the tour");
    }
    Ok(())
}
