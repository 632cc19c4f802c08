//! Proof that a driver fills the board: the compiled file against every possible sequence of food.
//!
//! The search branches just before each meal, and merges states there and just after it. The referee
//! adds nothing to a key, since it has checked that the project's own body and food equal its own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use scratchproof_engine::guess::{Guess, Point};
use scratchproof_engine::instruments::OpenDraw;

use super::play::{Job, play_all};
use super::position::Position;
use super::round::{LoadedGame, Purpose, Round};
use super::{Game, checks};
use crate::explore::steering;
use crate::prove::{self, Draws, Search, heed_doubt, until_sure};
use crate::results::{Cell, Driver, Exhaustion, Gap, Loss, Outcome, SnakeVerification};
use crate::{Engine, Error, ErrorKind, Result};

/// The drivers that are meant never to lose.
const SURE_DRIVERS: [Driver; 3] = [Driver::Cycle, Driver::Shortcut, Driver::Streets];
/// All food is ordered, so this only seeds the game's own generator.
const SEED: u32 = 1;
const ORDINARY_GAMES: u32 = 50;

type Halt = prove::Halt<Loss>;

impl Game {
    /// Plays `drivers` against every possible sequence of food, on the native engine. An empty
    /// list means those of `cycle`, `shortcut` and `streets` that the game has.
    ///
    /// It is an error if a driver meets more than `state_limit` states. `progress` is told the
    /// states that the driver at hand has met, and that limit.
    pub fn exhaust(
        &self,
        drivers: &[Driver],
        state_limit: usize,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<SnakeVerification> {
        let mut chosen = self.choose_drivers(drivers)?;
        chosen.retain(|driver| !drivers.is_empty() || SURE_DRIVERS.contains(driver));
        if chosen.is_empty() {
            return Err(Error::input(
                "the game has none of cycle, shortcut and streets; name a driver with `--driver`",
            ));
        }
        let loaded = LoadedGame::new(self, Engine::FASTEST, Purpose::Exhaust)?;
        let report_states = |states| progress(states, state_limit as u64);
        let mut report = SnakeVerification::of_game(&loaded);
        for driver in chosen {
            report.exhaustive.push(prove(&loaded, driver, state_limit, &report_states)?);
        }
        let proofs: Vec<_> = report.exhaustive.iter().map(checks::exhaustion).collect();
        report.add([checks::tour(self)]);
        report.add(proofs);
        Ok(report)
    }
}

fn prove(
    loaded: &LoadedGame,
    driver: Driver,
    state_limit: usize,
    report: &(dyn Fn(u64) + Sync),
) -> Result<Exhaustion> {
    let (job, board) = (Job { loaded, driver, seed: SEED }, loaded.game.board());
    let mut guess = Guess::new(2 * board.cells() as u64, true);
    let ((states, needs_luck), verdict) = until_sure(&mut guess, |guess| {
        let search = Search::new(state_limit, report);
        let proof = Proof { job, guess, search, needs_luck: false.into() };
        let outcome = proof.run();
        Ok(((proof.search.count(), proof.needs_luck.into_inner()), outcome))
    })?;
    let loss = match verdict {
        Ok(None) => ordinary_loss(loaded, driver)?,
        Ok(loss) => loss,
        Err(gap @ Gap::TooManyStates(_)) => {
            return Err(Error::input(format!(
                "{driver} is not proved on {board}, with no loss so far: {gap}; raise \
                 `--max-states` or use a smaller board"
            )));
        }
        Err(gap) => return Err(Error::input(format!("{driver} is not proved: {gap}"))),
    };
    Ok(Exhaustion { driver, states, loss, needs_luck })
}

/// Tries what the proof assumes away: the game's own food, other seeds and many moves a frame.
fn ordinary_loss(loaded: &LoadedGame, driver: Driver) -> Result<Option<Loss>> {
    let loaded = &LoadedGame { purpose: Purpose::Win, ..loaded.clone() };
    let jobs: Vec<_> = (1..=ORDINARY_GAMES).map(|seed| Job { loaded, driver, seed }).collect();
    let lost = play_all(&jobs, &|_, _| {})?.into_iter().find(|it| it.outcome != Outcome::BoardFull);
    Ok(lost.map(|game| {
        let reason = game.fault.clone().unwrap_or_else(|| game.ending());
        let reason = format!("in an ordinary game with seed {}, {reason}", game.seed);
        Loss { foods: Vec::new(), draws: Vec::new(), reason }
    }))
}

enum Waiting<'a> {
    FirstFood(Cell),
    /// Its next move eats.
    BeforeMeal(Box<Round<'a>>, Chances),
}

/// All that was left to chance in a game so far.
#[derive(Clone, Default)]
struct Chances {
    foods: Vec<Cell>,
    draws: Vec<f64>,
}

impl Chances {
    /// An error of the project's is a loss.
    fn halt(&self, error: Error) -> Halt {
        if error.kind() != ErrorKind::Project {
            return Halt::Error(error);
        }
        let Chances { foods, draws } = self.clone();
        Halt::Broken(Loss { foods, draws, reason: error.to_string() })
    }
}

struct Proof<'a> {
    job: Job<'a>,
    guess: &'a Guess,
    search: Search<'a, Waiting<'a>>,
    needs_luck: AtomicBool,
}

fn key(round: &mut Round, point: Point) -> Result<u128, Halt> {
    steering(round.player())?.generalise(point);
    heed_doubt(round.player())?;
    Ok(steering(round.player())?.fingerprint() ^ point as u128)
}

impl<'a> Proof<'a> {
    fn run(&self) -> Result<(), Halt> {
        let start = Round::start(self.job, None);
        let start = start.map_err(|error| Chances::default().halt(error))?.referee;
        let cells = 1..=self.job.loaded.game.board().cells();
        for food in cells.filter(|cell| !start.body.contains(cell)) {
            self.search.add_last(Waiting::FirstFood(food));
        }
        self.search.run(|waiting| match waiting {
            Waiting::FirstFood(food) => self.begin(food),
            Waiting::BeforeMeal(round, chances) => self.try_every_food(&round, &chances),
        })
    }

    fn begin(&self, food: Cell) -> Result<(), Halt> {
        let chances = Chances { foods: vec![food], draws: Vec::new() };
        let start = Round::start(self.job, Some(food));
        let mut round = start.map_err(|error| chances.halt(error))?;
        steering(round.player())?.observe(&Position::observed(), self.guess);
        steering(round.player())?.stop_at_draws(true);
        self.go_on(round, food, &chances)
    }

    fn try_every_food(&self, before_meal: &Round<'a>, chances: &Chances) -> Result<(), Halt> {
        let mut chances = chances.clone();
        for food in before_meal.referee.cells_for_next_food() {
            chances.foods.push(food);
            let mut round = before_meal.fork()?;
            let outcome = round.order_food(food).and_then(|()| round.advance());
            heed_doubt(round.player())?;
            let has_eaten = round.referee.body.len() > before_meal.referee.body.len();
            if steering(round.player())?.open_draw().is_some() || outcome.is_ok() && !has_eaten {
                return Err(chances.halt(Error::project("a move depends on `next food`")));
            }
            outcome.map_err(|error| chances.halt(error))?;
            self.go_on(round, food, &chances)?;
            chances.foods.pop();
        }
        Ok(())
    }

    /// Plays from just after `food` was placed to the next meal, with every result of every draw.
    fn go_on(&self, mut start: Round<'a>, food: Cell, earlier: &Chances) -> Result<(), Halt> {
        if start.referee.food != food {
            let placed = start.referee.food;
            let fault = format!("`next food` was {food}, but the food is on cell {placed}");
            return Err(earlier.halt(Error::project(fault)));
        } else if !self.search.is_new(key(&mut start, Point::Usual)?)? {
            return Ok(());
        }
        let mut draws = Draws::default();
        loop {
            let results = draws.results();
            let chances = || Chances {
                foods: earlier.foods.clone(),
                draws: [&earlier.draws[..], &results].concat(),
            };
            let play = |stops_at_draws| -> Result<_, Halt> {
                let mut round = start.fork()?;
                round.player().fix_draws(&results)?;
                steering(round.player())?.stop_at_draws(stops_at_draws);
                let outcome = round.play_to_meal();
                heed_doubt(round.player())?;
                // Towards a stall, each move is a state of its own.
                let hunger = round.referee.moves_since_meal as u128;
                let at =
                    |draw: OpenDraw| OpenDraw { fingerprint: draw.fingerprint ^ hunger, ..draw };
                Ok((steering(round.player())?.open_draw().map(at), outcome))
            };
            match play(true)? {
                (Some(draw), _) if draws.is_retry(&draw) => {
                    self.needs_luck.store(true, Relaxed);
                    // A loop that no luck can end uses up its work.
                    play(false)?.1.map_err(|error| chances().halt(error))?;
                }
                (Some(draw), _) => {
                    let slice_left = (draw.slice_left as u128) << 64;
                    if self.search.is_new(draw.fingerprint ^ slice_left)? {
                        if !draws.add(draw, self.search.limit)? {
                            return Err(Gap::Fractions.into());
                        }
                        continue;
                    }
                }
                (None, outcome) => {
                    let mut before_meal = outcome.map_err(|error| chances().halt(error))?;
                    if self.search.is_first(key(&mut before_meal, Point::Choice)?) {
                        // Depth first, so that few copies wait.
                        self.search.add_next(Waiting::BeforeMeal(before_meal.into(), chances()));
                    }
                }
            }
            if !draws.advance() {
                return Ok(());
            }
        }
    }
}
