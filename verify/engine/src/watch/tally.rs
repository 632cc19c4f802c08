//! What happens too often for an event each time, and so is summed up.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::Scalar;
use crate::instruments::{BlockName, DrawRange};

/// Only the native engine fills more than the commands and their counts. A reader may take the load
/// or the trace, which then starts anew.
#[derive(Clone, Default)]
pub struct Tally {
    /// With [`count_blocks`](crate::Options::count_blocks).
    pub commands: Arc<Vec<BlockName>>,
    /// For each command, the blocks that have run for it: itself and its reporters, each time.
    pub counts: Vec<u64>,
    /// Their sum.
    pub load: Load,
    /// With [`Subscription::trace`](super::Subscription::trace).
    pub trace: Trace,
    /// In the last frame, with a trace.
    pub freeze: Option<Freeze>,
    /// Whether a script used up its warp slice in the last frame.
    pub has_spent_slice: bool,
    /// Whether the last frame did more than a slow computer would get done in it.
    pub is_speed_bound: bool,
}

/// How a condition stood.
#[derive(Clone, Copy)]
pub struct Decision {
    pub(crate) last_frame: u64,
    /// How far it was from being false and from being true, in the last frame that tested it.
    pub distances: [f64; 2],
    /// The length of the shorter text, if it compared two. A start that is right may look further
    /// off than a longer text that cannot be mended.
    pub letters: usize,
    /// Whether it has been false, and true, in any frame.
    pub outcomes: [bool; 2],
}

/// What happened inside the blocks.
#[derive(Clone, Default)]
pub struct Trace {
    /// The conditions that were tested, by a number that is the same in every run of a project.
    pub decisions: IndexMap<usize, Decision, FxBuildHasher>,
    /// The first random draws, with their results.
    pub draws: Vec<(DrawRange, f64)>,
    /// Values that the answer was compared with.
    pub wanted_answers: Vec<Scalar>,
    /// Numbers that the draw of this index was compared with.
    pub wanted_draws: Vec<(usize, f64)>,
}

/// A script that keeps the screen from being refreshed.
#[derive(Clone, Copy)]
pub struct Freeze {
    /// An index into [`Tally::commands`] of a command that it runs.
    pub command: usize,
    /// For how many frames in a row.
    pub frames: u64,
}

/// Blocks run, with [`count_blocks`](crate::Options::count_blocks).
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// In all.
    pub blocks: u64,
    /// Those of them in rounds that change nothing, which the native engine only counts.
    pub idle: u64,
    /// In the longest round, in which each script has one turn.
    pub longest_round: u64,
}
