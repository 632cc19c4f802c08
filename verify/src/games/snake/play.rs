//! Whole games, one at a time or on all cores.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::Serialize;

use super::session::{Arena, Purpose, Session};
use super::{Driver, Game, Outcome};
use crate::{Engine, Error, ErrorKind, Result};

/// The most games of one driver in one run, which bounds the memory for their results.
const MOST_GAMES: u32 = 1_000_000;

/// A game as the referee saw it. Two results are equal only if all their moves were.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// Who played.
    pub driver: Driver,
    /// The game's `seed`.
    pub seed: u32,
    /// How it ended.
    pub outcome: Outcome,
    /// The snake's true length at the end.
    pub length: usize,
    /// The legal moves that it made.
    pub steps: usize,
    /// For [`Outcome::Fault`], what went wrong and when.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    #[serde(skip)]
    pub(super) fingerprint: u64,
    /// Known only for a replay.
    #[serde(skip)]
    pub(super) blocks: Option<u64>,
}

impl GameResult {
    /// A game that has yet to be played, and counts as a fault until it has ended by the rules.
    pub(super) fn unplayed(driver: Driver, seed: u32) -> Self {
        GameResult {
            driver,
            seed,
            outcome: Outcome::Fault,
            length: 0,
            steps: 0,
            fault: None,
            fingerprint: 0,
            blocks: None,
        }
    }

    /// The end in words, such as "trapped at length 37 after 338 steps".
    pub(super) fn ending(&self) -> String {
        format!("{} at length {} after {} steps", self.outcome, self.length, self.steps)
    }
}

impl Game {
    /// Plays one game on `engine` and judges every move. `seed` starts at 1.
    ///
    /// A game that breaks a rule is no error: its result is [`Outcome::Fault`].
    pub fn play(&self, engine: Engine, driver: Driver, seed: u32) -> Result<GameResult> {
        self.choose_drivers(&[driver])?;
        check_seeds(seed, 1)?;
        Job { arena: &Arena::new(self, engine, Purpose::Judge)?, driver, seed }.play(&mut |_| {})
    }
}

/// Checks that `games` games can be played, on seeds that count up from `first`.
pub(super) fn check_seeds(first: u32, games: u32) -> Result<()> {
    if first == 0 {
        Err(Error::input("seed 0 means fresh food in every game; use a seed from 1 up"))
    } else if !(1..=MOST_GAMES).contains(&games) {
        Err(Error::input(format!("cannot play {games} games; ask for 1 to {MOST_GAMES}")))
    } else if first.checked_add(games - 1).is_none() {
        Err(Error::input(format!("the seeds would pass {}; start from a lower one", u32::MAX)))
    } else {
        Ok(())
    }
}

/// A game to be played.
pub(super) struct Job<'a> {
    pub arena: &'a Arena<'a>,
    pub driver: Driver,
    pub seed: u32,
}

impl<'a> Job<'a> {
    /// A job for each driver and seed.
    pub(super) fn all(
        arena: &'a Arena<'a>,
        games: impl IntoIterator<Item = &'a (Driver, u32)>,
    ) -> impl Iterator<Item = Job<'a>> {
        games.into_iter().map(move |&(driver, seed)| Job { arena, driver, seed })
    }

    /// Plays the game, and tells `on_frame` the snake's length as it goes.
    fn play(&self, on_frame: &mut dyn FnMut(usize)) -> Result<GameResult> {
        let mut result = GameResult::unplayed(self.driver, self.seed);
        match self.play_into(&mut result, on_frame) {
            Ok(outcome) => result.outcome = outcome,
            Err(error) if error.kind() == ErrorKind::Project => {
                result.fault = Some(error.to_string());
            }
            Err(error) => return Err(error),
        }
        Ok(result)
    }

    fn play_into(
        &self,
        result: &mut GameResult,
        on_frame: &mut dyn FnMut(usize),
    ) -> Result<Outcome> {
        let mut session = Session::start(self.arena, self.driver, self.seed, None)?;
        loop {
            let advanced = session.advance();
            result.length = session.referee.body().len();
            result.steps = session.referee.steps();
            result.fingerprint = session.referee.fingerprint();
            advanced?;
            if let Some(outcome) = session.referee.outcome() {
                result.blocks = session.blocks_run()?;
                session.judge_end()?;
                return Ok(outcome);
            }
            on_frame(result.length);
        }
    }

    /// A guess at the time that the game takes, in no particular unit. It only orders the jobs and
    /// weighs them for progress.
    fn cost(&self) -> u64 {
        let cells = self.arena.game.board().cells() as u64;
        let (moves, blocks_a_move) = match self.driver {
            Driver::Greedy => (3 * cells, 20 * cells),
            Driver::Cycle | Driver::Search => (cells * cells / 4, 100),
            Driver::Shortcut => (cells * cells / 7, 200),
            Driver::Safe => (cells * cells / 3, 100 * cells),
            Driver::Streets => (cells * cells / 12, 20 * cells),
        };
        let slowness = match self.arena.runner.engine() {
            Engine::Boa => 2_000,
            Engine::Node => 30,
            Engine::Native => 1,
        };
        moves * blocks_a_move * slowness
    }
}

/// Plays the jobs on all cores, and gives the results in the jobs' order.
///
/// The longest start first, so that no core is left with one at the end.
pub(super) fn play_all(
    jobs: &[Job],
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Vec<GameResult>> {
    let total = jobs.iter().map(Job::cost).fold(0, u64::saturating_add);
    let done = AtomicU64::new(0);
    let report = |work: u64| {
        progress(done.fetch_add(work, Ordering::Relaxed).saturating_add(work), total);
    };
    progress(0, total);

    let mut order: Vec<usize> = (0..jobs.len()).collect();
    order.sort_by_key(|&index| Reverse(jobs[index].cost()));
    let play = |index: usize| -> Result<(usize, GameResult)> {
        let job = &jobs[index];
        let (cost, cells) = (job.cost(), job.arena.game.board().cells() as u64);
        let mut reported = 0;
        let result = job.play(&mut |length| {
            let reached = cost / cells * length as u64;
            if reached > reported + total / 1_000 {
                report(reached - reported);
                reported = reached;
            }
        })?;
        report(cost - reported);
        Ok((index, result))
    };
    // A bridge hands out the jobs one by one, where an indexed iterator would split the list.
    let mut results = order.into_iter().par_bridge().map(play).collect::<Result<Vec<_>>>()?;
    results.sort_unstable_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_start_at_one_and_do_not_wrap() {
        assert_eq!(check_seeds(u32::MAX, 1), Ok(()));
        for (first, games) in [(0, 1), (1, 0), (u32::MAX, 2), (1, MOST_GAMES + 1)] {
            assert!(check_seeds(first, games).is_err(), "{games} from {first}");
        }
    }
}
