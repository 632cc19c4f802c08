//! Whole games, on all cores.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use super::round::{LoadedGame, Round, when};
use crate::results::{Driver, GameResult, Outcome};
use crate::series::play_until;
use crate::{ErrorKind, Result};

impl GameResult {
    /// A game that has yet to be played, and counts as a fault until it has ended by the rules.
    pub(crate) fn unplayed(driver: Driver, seed: u32) -> Self {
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

/// A game to be played.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub loaded: &'a LoadedGame<'a>,
    pub driver: Driver,
    pub seed: u32,
}

impl<'a> Job<'a> {
    /// A job for each driver and seed.
    pub(super) fn all(
        loaded: &'a LoadedGame<'a>,
        games: impl IntoIterator<Item = &'a (Driver, u32)>,
    ) -> impl Iterator<Item = Job<'a>> {
        games.into_iter().map(move |&(driver, seed)| Job { loaded, driver, seed })
    }

    /// Plays the game, and tells `on_frame` the snake's length as it goes.
    fn play(&self, on_frame: &mut dyn FnMut(usize)) -> Result<GameResult> {
        let mut result = GameResult::unplayed(self.driver, self.seed);
        let mut play = || -> Result<()> {
            let mut round = Round::start(*self, None)?;
            loop {
                let advanced = round.advance();
                result.length = round.referee.body.len();
                result.steps = round.referee.steps;
                result.fingerprint = round.referee.fingerprint;
                advanced?;
                if let Some(outcome) = round.referee.outcome {
                    result.blocks = round.blocks_run()?;
                    round.judge_end().map_err(|error| when("after the end", error))?;
                    result.outcome = outcome;
                    return Ok(());
                }
                on_frame(result.length);
            }
        };
        match play() {
            Err(error) if error.kind() != ErrorKind::Project => Err(error),
            ending => Ok(GameResult { fault: ending.err().map(|it| it.to_string()), ..result }),
        }
    }

    /// A guess at the time that the game takes, in no particular unit. It only orders the jobs and
    /// weighs them for progress.
    fn cost(&self) -> u64 {
        let cells = self.loaded.game.board().cells() as u64;
        let (moves, blocks_a_move) = match self.driver {
            Driver::Greedy => (3 * cells, 20 * cells),
            Driver::Cycle | Driver::Search => (cells * cells / 4, 100),
            Driver::Shortcut => (cells * cells / 7, 200),
            Driver::Safe | Driver::Yours => (cells * cells / 3, 100 * cells),
            Driver::Streets => (cells * cells / 12, 20 * cells),
        };
        moves * blocks_a_move * self.loaded.runner.engine().slowness()
    }
}

/// Plays the jobs on all cores, and gives the results in the jobs' order. The longest start first,
/// so that no core is left with one at the end.
pub(super) fn play_all(
    jobs: &[Job],
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Vec<GameResult>> {
    let (done, total) =
        (AtomicU64::new(0), jobs.iter().map(Job::cost).fold(0, u64::saturating_add));
    let report = |work: u64| {
        progress(done.fetch_add(work, Ordering::Relaxed).saturating_add(work), total);
    };
    progress(0, total);

    let mut order: Vec<(usize, &Job)> = jobs.iter().enumerate().collect();
    order.sort_by_key(|(_, job)| Reverse(job.cost()));
    let play = |place: usize| -> Result<(usize, GameResult)> {
        let ((index, job), mut reported) = (order[place], 0);
        let cost_of_a_cell = job.cost() / job.loaded.game.board().cells() as u64;
        let result = job.play(&mut |length| {
            let reached = cost_of_a_cell * length as u64;
            if reached > reported + total / 1_000 {
                report(reached - reported);
                reported = reached;
            }
        })?;
        report(job.cost() - reported);
        Ok((index, result))
    };
    let results = play_until(0..order.len(), play, Result::is_err);
    let mut results = results.into_iter().collect::<Result<Vec<_>>>()?;
    results.sort_unstable_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
