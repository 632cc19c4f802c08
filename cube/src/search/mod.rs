//! Folds one snake, on all cores.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;

use super::direction::is_first_reading;
use super::tree::{Branch, Tree, Visit};
use super::{Snake, Solution};

/// Some snakes of 4x4x4 have millions of solutions, and whoever asked for one should not wait for
/// the count. The search stops counting once it has placed this many segments.
const COUNTING_TRIES: u64 = 50_000_000;

/// Enough for even shares of the work and a smooth report of progress.
const BRANCHES_OF_A_LARGE_CUBE: usize = 4096;

/// How to look for solutions. By default it lists the first, and counts the rest unless that takes
/// long.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    time_limit: Duration,
    goal: Goal,
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    First { counting_tries: u64 },
    All { most: usize },
}

/// What a [`Search`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Folding the snake.
    Folding,
    /// The snake has no solution; trying the snakes one digit away.
    NearMisses,
}

/// What a [`Search`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The snake.
    pub sequence: Snake,
    /// The name under which it is sold.
    pub name: Option<&'static str>,
    /// Whether it reads the same from both ends.
    pub palindrome: bool,
    /// How many solutions were found, up to rotation, reflection and reversal.
    pub count: usize,
    /// Whether the search ran to its end. If not, there may be more than `count` solutions.
    pub complete: bool,
    /// The solutions that were asked for, by start cell and then direction.
    pub solutions: Vec<Solution>,
    /// If it has no solution, the snakes one digit away that have one.
    pub near_misses: Vec<NearMiss>,
    /// False if the time ran out while those were tried.
    pub near_misses_complete: bool,
}

/// A snake that can be solved, and differs in one cubelet from one that cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NearMiss {
    /// The number of that cubelet, from 1.
    pub cubelet: usize,
    /// The snake that can be solved.
    pub sequence: Snake,
}

impl Default for Search {
    fn default() -> Self {
        Search {
            time_limit: Duration::from_secs(60),
            goal: Goal::First { counting_tries: COUNTING_TRIES },
        }
    }
}

impl Search {
    /// The real time after which the search gives what it has; by default, a minute.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    /// Lists every solution, but stops if there are more than `most`.
    #[must_use]
    pub fn max_solutions(mut self, most: usize) -> Self {
        self.goal = Goal::All { most };
        self
    }

    /// Folds `snake`. `progress` is told, from any thread, a phase, its work done and
    /// its work in all.
    pub fn solve(&self, snake: Snake, progress: impl Fn(Phase, u64, u64) + Sync) -> Answer {
        let started = Instant::now();
        let found = self.fold(snake, started, &|done, total| progress(Phase::Folding, done, total));
        let (mut near_misses, mut near_misses_complete) = (Vec::new(), true);
        if found.complete && found.count == 0 {
            let search = Search { goal: Goal::First { counting_tries: 0 }, ..*self };
            for (cubelet, sequence) in (2..).zip(snake.one_digit_away()) {
                progress(Phase::NearMisses, cubelet as u64 - 2, snake.cubelets() as u64 - 2);
                let near = search.fold(sequence, started, &|_, _| {});
                if near.count > 0 {
                    near_misses.push(NearMiss { cubelet, sequence });
                } else if !near.complete {
                    near_misses_complete = false;
                    break;
                }
            }
        }
        Answer {
            sequence: snake,
            name: snake.name(),
            palindrome: snake.is_palindrome(),
            count: found.count,
            complete: found.complete,
            solutions: found.solutions,
            near_misses,
            near_misses_complete,
        }
    }

    fn fold(&self, snake: Snake, started: Instant, progress: &(dyn Fn(u64, u64) + Sync)) -> Found {
        let job = Job {
            search: *self,
            snake,
            tree: Tree::of(snake),
            started,
            tries: AtomicU64::new(0),
            count: AtomicUsize::new(0),
            first_solved: AtomicUsize::new(usize::MAX),
        };
        let branches =
            job.tree.branches(if snake.side() > 3 { BRANCHES_OF_A_LARGE_CUBE } else { 1 });
        let (total, finished) = (branches.len() as u64, AtomicU64::new(0));
        // The bridge hands the branches out in order, so no core works far past the first solution.
        let mut parts: Vec<(usize, Found)> = branches
            .into_iter()
            .enumerate()
            .par_bridge()
            .map(|(index, branch)| {
                let part = job.walk(index, branch);
                progress(finished.fetch_add(1, Relaxed) + 1, total);
                (index, part)
            })
            .collect();
        parts.sort_unstable_by_key(|(index, _)| *index);

        let mut found = Found { count: 0, complete: true, solutions: Vec::new() };
        for (_, part) in parts {
            found.count += part.count;
            found.complete &= part.complete;
            found.solutions.extend(part.solutions);
        }
        found.solutions.truncate(self.most_listed());
        found
    }

    fn most_listed(&self) -> usize {
        match self.goal {
            Goal::First { .. } => 1,
            Goal::All { most } => most,
        }
    }
}

/// Whether a snake has a solution, however long that takes to find out.
pub fn is_solvable(snake: Snake) -> bool {
    let tree = Tree::of(snake);
    tree.branches(1).into_iter().any(|branch| {
        !tree.walk(branch, |visit| match visit {
            Visit::Folding(_) => ControlFlow::Break(()),
            Visit::Tried(_) => ControlFlow::Continue(()),
        })
    })
}

struct Found {
    count: usize,
    complete: bool,
    solutions: Vec<Solution>,
}

/// What the threads that fold one snake share.
struct Job {
    search: Search,
    snake: Snake,
    tree: Tree,
    started: Instant,
    tries: AtomicU64,
    count: AtomicUsize,
    /// The earliest branch known to hold a solution.
    first_solved: AtomicUsize,
}

impl Job {
    fn walk(&self, index: usize, branch: Branch) -> Found {
        let (mut count, mut solutions) = (0, Vec::new());
        let visit = |visit: Visit<'_>| {
            match visit {
                Visit::Tried(tries) => {
                    self.tries.fetch_add(tries, Relaxed);
                }
                Visit::Folding(headings) => {
                    let steps = self.tree.steps(headings);
                    // Only a palindrome's tree holds a folding a second time, read backwards.
                    if !self.snake.is_palindrome() || is_first_reading(&steps) {
                        count += 1;
                        self.count.fetch_add(1, Relaxed);
                        self.first_solved.fetch_min(index, Relaxed);
                        if solutions.len() < self.search.most_listed() {
                            solutions.push(Solution { snake: self.snake, steps });
                        }
                    }
                }
            }
            if self.should_stop(index) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let complete = !self.should_stop(index) && self.tree.walk(branch, visit);
        Found { count, complete, solutions }
    }

    fn should_stop(&self, index: usize) -> bool {
        let has_enough = match self.search.goal {
            // Earlier branches go on, so that the first solution never depends on the threads.
            Goal::First { counting_tries } => {
                self.first_solved.load(Relaxed) <= index
                    && self.tries.load(Relaxed) >= counting_tries
            }
            Goal::All { most } => self.count.load(Relaxed) > most,
        };
        has_enough || self.started.elapsed() >= self.search.time_limit
    }
}

#[cfg(test)]
mod tests;
