//! Many seeded runs: playing them on all cores, their statistics, and bounds on those. Nothing here
//! knows a game.

mod bound;
mod runs;
mod statistics;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

pub(crate) use self::bound::Figures;
pub(crate) use self::runs::finite;
use crate::{Error, Result};

/// The most games in one series, which bounds the memory for their results.
const MOST_GAMES: u32 = 1_000_000;

/// Checks that `games` games can be played, on seeds that count up from `first`.
pub(crate) fn check_seeds(first: u32, games: u32) -> Result<()> {
    if first == 0 {
        Err(Error::input("seed 0 means other random numbers in every game; use a seed from 1 up"))
    } else if !(1..=MOST_GAMES).contains(&games) {
        Err(Error::input(format!("cannot play {games} games; ask for 1 to {MOST_GAMES}")))
    } else if first.checked_add(games - 1).is_none() {
        Err(Error::input(format!("the seeds would pass {}; start from a lower one", u32::MAX)))
    } else {
        Ok(())
    }
}

/// Does parallel work on threads with the stack that Boa needs. Where there are no threads, the
/// caller's does it all.
pub(crate) fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().stack_size(32 << 20).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Gives a function to call after each of `total` pieces of work, on any thread. It tells
/// `progress` how many are done, and of how many.
pub(crate) fn counter(total: usize, progress: impl Fn(u64, u64) + Sync) -> impl Fn() + Sync {
    let done = AtomicUsize::new(0);
    move || progress(total.min(done.fetch_add(1, Ordering::Relaxed) + 1) as u64, total as u64)
}

/// Plays the games of `indices` on all cores, and gives their results in order, up to the first one
/// that `is_last`. Later games may have been played too, but the results are those of one core.
pub(crate) fn play_until<T: Send>(
    indices: Range<usize>,
    play: impl Fn(usize) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Vec<T> {
    let (next, end) = (AtomicUsize::new(indices.start), AtomicUsize::new(indices.end));
    // The games are handed out one by one, where an indexed iterator would split the list.
    let work = |_: usize| {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= end.load(Ordering::Relaxed) {
                return results;
            }
            let result = play(index);
            if is_last(&result) {
                end.fetch_min(index + 1, Ordering::Relaxed);
            }
            results.push((index, result));
        }
    };
    let workers = (0..rayon::current_num_threads().min(indices.len())).into_par_iter();
    let mut results: Vec<(usize, T)> = workers.with_max_len(1).flat_map_iter(work).collect();
    results.retain(|(index, _)| *index < end.load(Ordering::Relaxed));
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_cores_stops_at_the_same_game() {
        for threads in [1, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let games = pool.install(|| play_until(3..900, |index| index, |&index| index >= 500));
            assert_eq!(games, (3..=500).collect::<Vec<_>>());
        }
    }

    #[test]
    fn seeds_start_at_one_and_do_not_wrap() {
        assert_eq!(check_seeds(u32::MAX, 1), Ok(()));
        for (first, games) in [(0, 1), (1, 0), (u32::MAX, 2), (1, MOST_GAMES + 1)] {
            assert!(check_seeds(first, games).is_err(), "{games} from {first}");
        }
    }
}
