//! Proof on a small board: the compiled file against every possible sequence of food.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::{IndexMap, IndexSet};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::board::Cell;
use super::game::FOUND_TOUR;
use super::session::{Arena, Purpose, Session};
use super::statistics::grouped;
use super::{Board, Driver, Game, Outcome, Report, checks};
use crate::{Engine, Error, ErrorKind, Result};

/// The most cells whose snakes fit in a [`Key`].
const MOST_CELLS: usize = 64;
/// The drivers that are meant never to lose.
const SURE_DRIVERS: [Driver; 3] = [Driver::Cycle, Driver::Shortcut, Driver::Streets];
/// All food is ordered, so this only seeds a driver's own random choices.
const SEED: u32 = 1;
const STATES_PER_REPORT: usize = 4_096;

/// What came of playing a driver against every sequence of food.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exhaustion {
    /// Who played.
    pub driver: Driver,
    /// The different states of `body`, `food` and `plan` that were met, full boards aside.
    pub states: usize,
    /// The first loss that was found. With none, the driver always fills the board.
    pub loss: Option<Loss>,
}

/// A game that does not fill the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The cell of each food, from the first.
    pub foods: Vec<usize>,
    /// How the game ends.
    pub reason: String,
}

impl Game {
    /// Plays `drivers` against every possible sequence of food, on the native engine. An empty
    /// list means those of `cycle`, `shortcut` and `streets` that the game has.
    ///
    /// It is an error if the board has more than 64 cells, or if a driver meets more than
    /// `state_limit` states. `progress` is told the states met so far, and the most that
    /// there may be.
    pub fn exhaust(
        &self,
        drivers: &[Driver],
        state_limit: usize,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Report> {
        let board = self.board();
        if board.cells() > MOST_CELLS {
            return Err(Error::input(format!(
                "{board} has too many food sequences to try them all: the limit is {MOST_CELLS} \
                 cells; build a small game, as with `--board 4x4`, and verify that file"
            )));
        }
        let mut chosen = self.choose_drivers(drivers)?;
        chosen.retain(|driver| !drivers.is_empty() || SURE_DRIVERS.contains(driver));
        if chosen.is_empty() {
            return Err(Error::input(
                "the game has none of cycle, shortcut and streets; name a driver with `--driver`",
            ));
        }

        let arena = Arena::new(self, Engine::Native, Purpose::Exhaust)?;
        let met = AtomicU64::new(0);
        let most = state_limit.saturating_mul(chosen.len()) as u64;
        let report_states = || {
            let states = STATES_PER_REPORT as u64;
            progress(met.fetch_add(states, Ordering::Relaxed) + states, most);
        };
        // Collected whole, so that the first error does not depend on which thread is faster.
        let results: Vec<Result<Exhaustion>> = chosen
            .par_iter()
            .map(|&driver| Explorer::new(board, driver, state_limit, &report_states).run(&arena))
            .collect();

        let mut report = Report::of_game(&arena);
        report.exhaustive = results.into_iter().collect::<Result<_>>()?;
        let proofs: Vec<_> = report.exhaustive.iter().map(checks::exhaustion).collect();
        report.add([checks::tour(self)]);
        report.add(proofs);
        Ok(report)
    }
}

/// A state in 24 bytes.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// A 1, then two bits for each link of the body. One `u128` would need padding.
    links: [u64; 2],
    /// A place in [`Explorer::plans`].
    plan: u32,
    head: u8,
    food: u8,
}

fn links(body: &[Cell]) -> [u64; 2] {
    let bits = body.windows(2).fold(1_u128, |bits, pair| {
        let (is_forward, is_level) = (pair[1] > pair[0], pair[0].abs_diff(pair[1]) == 1);
        (bits << 2) | (u128::from(is_forward) << 1) | u128::from(is_level)
    });
    [(bits >> 64) as u64, bits as u64]
}

/// A depth-first search that branches at each meal. A loss is an error of kind `Project`.
struct Explorer<'a> {
    board: Board,
    driver: Driver,
    state_limit: usize,
    report_states: &'a (dyn Fn() + Sync),
    /// Each state, with the moves from it to the next meal.
    states: IndexMap<Key, u16, FxBuildHasher>,
    plans: IndexSet<Vec<u8>, FxBuildHasher>,
    /// The food so far in the game that is being played.
    foods: Vec<Cell>,
}

impl<'a> Explorer<'a> {
    fn new(
        board: Board,
        driver: Driver,
        state_limit: usize,
        report_states: &'a (dyn Fn() + Sync),
    ) -> Self {
        Explorer {
            board,
            driver,
            state_limit,
            report_states,
            states: IndexMap::default(),
            plans: IndexSet::default(),
            foods: Vec::new(),
        }
    }

    fn run(mut self, arena: &Arena) -> Result<Exhaustion> {
        let loss = match self.try_every_first_food(arena) {
            Ok(()) => None,
            Err(error) if error.kind() == ErrorKind::Project => {
                Some(Loss { foods: self.foods, reason: error.to_string() })
            }
            Err(error) => return Err(error),
        };
        Ok(Exhaustion { driver: self.driver, states: self.states.len(), loss })
    }

    fn try_every_first_food(&mut self, arena: &Arena) -> Result<()> {
        let start = Session::start(arena, self.driver, SEED, None)?.referee;
        for food in (1..=self.board.cells()).filter(|cell| !start.body().contains(cell)) {
            self.foods.push(food);
            self.explore(Session::start(arena, self.driver, SEED, Some(food))?, food)?;
            self.foods.pop();
        }
        Ok(())
    }

    /// Plays on from just after `food` was placed. It recurses once a meal, so 64 deep at most.
    fn explore(&mut self, session: Session, food: Cell) -> Result<()> {
        if session.referee.food() != food {
            return Err(Error::project(format!(
                "`next food` was {food}, but the food is on cell {}",
                session.referee.food()
            )));
        }
        let Some(before_meal) = self.play_to_meal(session)? else { return Ok(()) };
        for next in before_meal.referee.cells_for_next_food() {
            self.foods.push(next);
            let mut branch = before_meal.fork()?;
            branch.order_food(next)?;
            branch.advance()?;
            self.explore(branch, next)?;
            self.foods.pop();
        }
        Ok(())
    }

    /// The game just before its next meal, or `None` if it joins a game that was played before.
    fn play_to_meal<'s>(&mut self, mut session: Session<'s>) -> Result<Option<Session<'s>>> {
        let (first, length) = (self.states.len(), session.referee.body().len());
        let (before_meal, moves_beyond) = loop {
            let key = self.key(&mut session)?;
            match self.states.get_full(&key) {
                Some((index, ..)) if index >= first => {
                    return Err(lost("going round in circles", &session));
                }
                Some((_, _, &moves)) => break (None, usize::from(moves)),
                None => self.remember(key)?,
            }
            let may_eat = self.board.touch(session.referee.head(), session.referee.food());
            let before = may_eat.then(|| session.fork()).transpose()?;
            session.advance()?;
            if session.referee.body().len() > length {
                break (before, 0);
            }
            if let Some(outcome) = session.referee.outcome() {
                return Err(lost(outcome.name(), &session));
            }
        };
        // A state does not say how long ago the last meal was, so joining may hide a stall.
        let moves_to_meal = self.states.len() - first + moves_beyond;
        if moves_to_meal > self.board.stall_limit() {
            return Err(lost(&format!("bound to end {}", Outcome::Stalled), &session));
        }
        for (made, moves) in self.states[first..].values_mut().enumerate() {
            *moves = (moves_to_meal - made) as u16;
        }
        Ok(before_meal)
    }

    fn key(&mut self, session: &mut Session) -> Result<Key> {
        let mut items = session.list("plan")?;
        // The tour that `search` found is a plan too.
        if self.driver == Driver::Search {
            items.push(0_u32.into());
            items.extend(session.list(FOUND_TOUR)?);
        }
        let cells = items.iter().map(|item| self.board.cell(item).unwrap_or(0) as u8).collect();
        Ok(Key {
            links: links(session.referee.body()),
            plan: self.plans.insert_full(cells).0 as u32,
            head: session.referee.head() as u8,
            food: session.referee.food() as u8,
        })
    }

    fn remember(&mut self, key: Key) -> Result<()> {
        if self.states.len() >= self.state_limit {
            return Err(Error::input(format!(
                "{} has more than {} states on {}, with no loss so far; raise `--max-states` or \
                 use a smaller board",
                self.driver,
                grouped(self.state_limit),
                self.board
            )));
        }
        self.states.insert(key, 0);
        if self.states.len().is_multiple_of(STATES_PER_REPORT) {
            (self.report_states)();
        }
        Ok(())
    }
}

fn lost(how: &str, session: &Session) -> Error {
    let (length, steps) = (session.referee.body().len(), session.referee.steps());
    Error::project(format!("{how} at length {length} after {steps} steps"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bodies_with_one_head_have_different_links() {
        let bodies: [&[Cell]; 7] =
            [&[6], &[2, 6], &[5, 6], &[7, 6], &[10, 6], &[14, 10, 6], &[11, 10, 6]];
        let different: IndexSet<_> = bodies.into_iter().map(links).collect();
        assert_eq!(different.len(), bodies.len());
    }

    #[test]
    fn the_longest_body_keeps_its_leading_bit() {
        let body: Vec<Cell> = (1..=MOST_CELLS).collect();
        assert_eq!(links(&body)[0].leading_zeros(), 1);
    }
}
