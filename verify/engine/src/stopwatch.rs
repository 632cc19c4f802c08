//! Counts the CPU time of a run, so that a busy machine changes no verdict.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::limits::Limit;
use scratchproof_stage::Deadline;

/// Reading the CPU clock takes longer than many frames do, so a reading serves for this long, and
/// a shorter span is timed by the wall clock.
const PRECISION: Duration = Duration::from_micros(500);
/// The least that a look at a run may take, so that one which ran out of time can still be seen.
const TIME_FOR_A_LAST_LOOK: Duration = Duration::from_secs(1);

thread_local! {
    static LAST_READING: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub(super) struct Stopwatch {
    limit: Duration,
    used: Duration,
}

/// A stretch of work on one thread.
pub(super) struct Span {
    started: Instant,
    cpu_time: Duration,
    pub(super) deadline: Deadline,
}

impl Stopwatch {
    pub(super) fn new(limit: Duration) -> Self {
        Stopwatch { limit, used: Duration::ZERO }
    }

    pub(super) fn used(&self) -> Duration {
        self.used
    }

    pub(super) fn allow(&mut self, time: Duration) {
        self.limit = self.used.saturating_add(time);
    }

    pub(super) fn start_frame(&self) -> Span {
        Span::start(self.limit.saturating_sub(self.used))
    }

    /// For a picture, an input or a question to the stage.
    pub(super) fn start_look(&self) -> Span {
        Span::start(self.limit.saturating_sub(self.used).max(TIME_FOR_A_LAST_LOOK))
    }

    /// Counts time that another thread or process has spent on the run.
    pub(super) fn charge(&mut self, time: Duration) {
        self.used += time;
    }

    pub(super) fn has_time(&self) -> bool {
        self.used <= self.limit
    }

    /// An error means that the work may have been cut short.
    pub(super) fn stop(&mut self, span: Span) -> Result<(), Limit> {
        let mut spent = span.started.elapsed();
        if spent > PRECISION {
            spent = spent.min(ThreadTime::now().as_duration().saturating_sub(span.cpu_time));
        }
        self.used += spent;
        if span.deadline.has_passed() { Err(Limit::Time) } else { Ok(()) }
    }
}

impl Span {
    fn start(allowance: Duration) -> Self {
        let started = Instant::now();
        let recent = LAST_READING.get().filter(|(when, _)| started - *when < PRECISION);
        let reading @ (_, cpu_time) =
            recent.unwrap_or_else(|| (started, ThreadTime::now().as_duration()));
        LAST_READING.set(Some(reading));
        Span { started, cpu_time, deadline: Deadline::new(started, cpu_time, allowance) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_is_free_and_working_is_not() {
        let mut stopwatch = Stopwatch::new(Duration::from_millis(20));
        let span = stopwatch.start_frame();
        std::thread::sleep(Duration::from_millis(60));
        assert_eq!(stopwatch.stop(span), Ok(()));
        assert!(stopwatch.has_time());

        let (span, start) = (stopwatch.start_frame(), ThreadTime::now());
        while start.elapsed() < Duration::from_millis(25) {}
        assert_eq!(stopwatch.stop(span), Err(Limit::Time));
        assert!(!stopwatch.has_time());
    }
}
