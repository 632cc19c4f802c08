//! The exhaustive search itself, for any game: the states that it has met, those that wait, and the
//! guess at what they may leave out.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rustc_hash::FxHashSet;
use scratchproof_engine::guess::{Doubt, Guess};

use crate::explore::steering;
use crate::results::Gap;
use crate::{Error, Player, Result};

const STATES_PER_REPORT: usize = 4_096;
/// One core meets these alone, so that a short search reports the same every time.
const STATES_ON_ONE_CORE: usize = 50_000;
/// So that cores seldom wait for one another, and no one table doubles all the memory.
const SHARDS: usize = 64;

/// Why a search ended before it had met every state.
pub(crate) enum Halt<Break> {
    Broken(Break),
    GaveUp(Gap),
    Doubt(Doubt),
    Error(Error),
}

impl<Break> From<Error> for Halt<Break> {
    fn from(error: Error) -> Self {
        Halt::Error(error)
    }
}

impl<Break> From<Gap> for Halt<Break> {
    fn from(gap: Gap) -> Self {
        Halt::GaveUp(gap)
    }
}

/// To be called before anything that a run did is believed.
pub(crate) fn heed_doubt<Break>(player: &mut dyn Player) -> Result<(), Halt<Break>> {
    steering(player)?.doubt().map_or(Ok(()), |doubt| Err(Halt::Doubt(doubt)))
}

/// The break that a search found, if there is one, or why it gave up.
type Verdict<Break> = Result<Option<Break>, Gap>;

/// Repeats an attempt until the engine has no doubt left about its guess.
pub(crate) fn until_sure<Found, Break>(
    guess: &mut Guess,
    mut attempt: impl FnMut(&Guess) -> Result<(Found, Result<(), Halt<Break>>)>,
) -> Result<(Found, Verdict<Break>)> {
    loop {
        let (found, outcome) = attempt(guess)?;
        let verdict = match outcome {
            Ok(()) => Ok(None),
            Err(Halt::Broken(broken)) => Ok(Some(broken)),
            Err(Halt::GaveUp(gap)) => Err(gap),
            Err(Halt::Doubt(doubt)) if guess.learn(doubt) => continue,
            Err(Halt::Doubt(_)) => return Err(Error::crash()),
            Err(Halt::Error(error)) => return Err(error),
        };
        return Ok((found, verdict));
    }
}

/// A panic ends the search anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Search<'a, State> {
    keys: [Mutex<FxHashSet<u128>>; SHARDS],
    count: AtomicUsize,
    pub limit: usize,
    waiting: Mutex<VecDeque<State>>,
    /// Told the count now and then.
    report: &'a (dyn Fn(u64) + Sync),
}

impl<'a, State: Send> Search<'a, State> {
    pub fn new(limit: usize, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        let keys = std::array::from_fn(|_| Mutex::default());
        Search { keys, count: 0.into(), limit, waiting: Mutex::default(), report }
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed).min(self.limit)
    }

    /// Whether the caller is the first to come to this key, and so must go on from there.
    pub fn is_first(&self, key: u128) -> bool {
        lock(&self.keys[key as usize % SHARDS]).insert(key)
    }

    /// The same for a state that counts towards the limit.
    pub fn is_new(&self, key: u128) -> Result<bool, Gap> {
        if !self.is_first(key) {
            return Ok(false);
        }
        let count = self.count.fetch_add(1, Relaxed) + 1;
        if count.is_multiple_of(STATES_PER_REPORT) {
            (self.report)(count as u64);
        }
        if count > self.limit { Err(Gap::TooManyStates(self.limit)) } else { Ok(true) }
    }

    pub fn add_next(&self, state: State) {
        lock(&self.waiting).push_front(state);
    }

    pub fn add_last(&self, state: State) {
        lock(&self.waiting).push_back(state);
    }

    /// Expands each waiting state, and each that this adds.
    pub fn run<Halted: Send>(
        &self,
        expand: impl Fn(State) -> Result<(), Halted> + Sync,
    ) -> Result<(), Halted> {
        let next = || lock(&self.waiting).pop_front();
        while self.count() < STATES_ON_ONE_CORE {
            let Some(state) = next() else { return Ok(()) };
            expand(state)?;
        }
        // Whoever adds a state looks for more afterwards, so none is left over.
        let has_halted = AtomicBool::new(false);
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut states = std::iter::from_fn(next).take_while(|_| !has_halted.load(Relaxed));
            states.try_for_each(&expand).inspect_err(|_| has_halted.store(true, Relaxed))
        })
    }
}
