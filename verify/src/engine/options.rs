use std::time::Duration;

use super::Watch;

/// How a [`Runner`](super::Runner) runs its project.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) work_budget: u64,
    pub(super) time_limit: Duration,
    pub(super) pictures: bool,
    pub(super) count_blocks: bool,
    pub(super) skip_extensions: bool,
    pub(super) watch: Option<Watch>,
    /// Lets tests reach machine code in projects that are too short to grow hot.
    #[cfg(all(test, feature = "native"))]
    pub(super) compile_at_once: bool,
}

impl Options {
    /// The default for [`work_budget`](Self::work_budget).
    pub const DEFAULT_WORK_BUDGET: u64 = 2_000_000_000;
    /// The default for [`time_limit`](Self::time_limit).
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(600);

    /// The work that one run may do. A unit is a frame, a script's turn, a pass of a loop or a
    /// call of a custom block, so the same project uses about the same work on every engine.
    #[must_use]
    pub fn work_budget(mut self, work: u64) -> Self {
        self.work_budget = work;
        self
    }

    /// The real time that one run may spend in frames: a guard against blocks that are slow by
    /// themselves, which the work budget cannot see.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    /// Keeps the pen's marks for screenshots and colour sensors, even if no block senses colours.
    #[must_use]
    pub fn pictures(mut self, keep: bool) -> Self {
        self.pictures = keep;
        self
    }

    /// Counts the blocks that run, at some cost in speed.
    #[must_use]
    pub fn count_blocks(mut self, count: bool) -> Self {
        self.count_blocks = count;
        self
    }

    /// Lets blocks that need the network or hardware do nothing, with a warning, instead of
    /// refusing the project.
    #[must_use]
    pub fn skip_extensions(mut self, skip: bool) -> Self {
        self.skip_extensions = skip;
        self
    }

    /// Reports [`Event::Watched`](super::Event::Watched) whenever a variable is written.
    #[must_use]
    pub fn watch(mut self, watch: Watch) -> Self {
        self.watch = Some(watch);
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            work_budget: Self::DEFAULT_WORK_BUDGET,
            time_limit: Self::DEFAULT_TIME_LIMIT,
            pictures: false,
            count_blocks: false,
            skip_extensions: false,
            watch: None,
            #[cfg(all(test, feature = "native"))]
            compile_at_once: false,
        }
    }
}
