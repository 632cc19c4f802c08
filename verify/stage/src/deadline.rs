//! The end of an allowance of CPU time.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// A moment on the CPU clock of the thread that made it.
///
/// That clock costs a system call to read. It never runs faster than the wall clock, so it is read
/// only once the wall clock says that the moment may have come.
#[derive(Clone, Copy)]
pub struct Deadline {
    earliest: Option<Instant>,
    cpu_time: Duration,
}

impl Deadline {
    /// The moment `allowance` after `start`, when the thread's CPU clock read `cpu_time`.
    pub fn new(start: Instant, cpu_time: Duration, allowance: Duration) -> Self {
        Deadline {
            earliest: start.checked_add(allowance),
            cpu_time: cpu_time.saturating_add(allowance),
        }
    }

    /// Whether the allowance is spent.
    pub fn has_passed(&self) -> bool {
        self.earliest.is_some_and(|earliest| Instant::now() > earliest)
            && ThreadTime::now().as_duration() > self.cpu_time
    }
}
