//! What a search or an inspection needs to see and to steer, and only the native engine offers.

use crate::Scalar;
use crate::instruments::BlockName;

/// The results that a random block can give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lots {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Whether only whole steps from `low` count.
    pub are_whole: bool,
}

impl Lots {
    /// Whether this is one of the results.
    pub fn has(&self, result: f64) -> bool {
        (self.low..=self.high).contains(&result)
            && (!self.are_whole || (result - self.low).fract() == 0.0)
    }
}

/// How a condition stood.
#[derive(Clone, Copy)]
pub struct Decision {
    /// The same for every run of one project.
    pub site: usize,
    /// How far it was from being false and from being true, in the last frame that tested it.
    pub distances: [f64; 2],
    /// The length of the shorter text, if it compared two. A start that is right may look further
    /// off than a longer text that cannot be mended.
    pub letters: usize,
    /// Whether it has been false, and true, in any frame.
    pub outcomes: [bool; 2],
}

/// What happened inside the blocks since the last look.
#[derive(Clone, Default)]
pub struct Trace {
    /// The conditions that were tested.
    pub decisions: Vec<Decision>,
    /// The first random draws, with their results.
    pub draws: Vec<(Lots, f64)>,
    /// Values that the answer was compared with.
    pub wanted_answers: Vec<Scalar>,
    /// Numbers that the draw of this index was compared with.
    pub wanted_draws: Vec<(usize, f64)>,
}

/// A script that keeps the screen from being refreshed.
#[derive(Clone, Copy)]
pub struct Freeze {
    /// An index into [`Lens::commands`] of a command that it runs.
    pub command: usize,
    /// For how many frames in a row.
    pub frames: u64,
}

/// A random block whose result was not fixed, at which a frame was given up.
#[derive(Clone, Copy)]
pub struct OpenDraw {
    /// What it could give.
    pub lots: Lots,
    /// As [`Lens::fingerprint`], with the place in the frame and the values in hand.
    pub fingerprint: u128,
    /// What was left of the script's warp slice, which the fingerprint leaves out.
    pub slice_left: i64,
}

/// Something that blocks write.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Its owner, or `None` for the stage.
    pub sprite: Option<String>,
    /// Which of the owner's parts.
    pub part: Part,
}

/// A part of a target's state.
#[derive(Clone, Debug)]
pub enum Part {
    /// The variable of this name.
    Variable(String),
    /// The list of this name.
    List(String),
    /// `x`, `y`, `direction`, `size`, `visible`, `costume` or `bubble`.
    Pose(&'static str),
}

/// Which writes are kept.
#[derive(Clone, Copy)]
pub enum Keeping {
    /// Those of sprites and clones alike.
    All,
    /// Only the last, in the clone of this number or else in the original.
    Last(Option<u64>),
}

/// A write to a [`Subject`].
#[derive(Clone, PartialEq)]
pub struct Write {
    /// An index into the subjects.
    pub subject: usize,
    /// The number of the clone that holds it.
    pub clone: Option<u64>,
    /// From 1.
    pub frame: u64,
    /// `None` if a tool or a drag did it.
    pub command: Option<BlockName>,
    /// What was done.
    pub edit: Edit,
    /// The start of the new value or item.
    pub value: String,
    /// How often the same happened in a row.
    pub times: u64,
}

/// What a [`Write`] did. Positions count from 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    /// It gave a variable or a pose its value.
    Set,
    /// It put an item into a list.
    Insert(usize),
    /// It replaced an item.
    Replace(usize),
    /// It deleted an item.
    Delete(usize),
    /// It emptied a list.
    Clear,
    /// It replaced all items.
    Fill,
}

/// Blocks run, with [`count_blocks`](crate::Options::count_blocks).
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// In all.
    pub blocks: u64,
    /// In the longest round, in which each script has one turn.
    pub longest_round: u64,
}

/// Machine code is not used from the first call of [`trace`](Self::trace),
/// [`stop_at_draws`](Self::stop_at_draws) or [`follow_writes`](Self::follow_writes) on.
pub trait Lens {
    /// The target and id of each command, with [`count_blocks`](crate::Options::count_blocks).
    fn commands(&self) -> &[(usize, String)];

    /// For each of the [`commands`](Self::commands), a number that is above 0 once it has run.
    fn counts(&self) -> &[u64];

    /// Gives the trace so far, and starts a new one.
    fn trace(&mut self) -> Trace;

    /// Only while a trace is kept.
    fn freeze(&self) -> Option<Freeze>;

    /// Makes a frame fail at the first random block whose result is not fixed. Two runs that differ
    /// only in where the mouse is get one fingerprint, unless that `heeds_mouse`.
    fn stop_at_draws(&mut self, heeds_mouse: bool);

    /// Why the last frame failed, if it did so at a draw.
    fn open_draw(&self) -> Option<OpenDraw>;

    /// A hash of all that can affect what blocks do and what is seen in later frames, but for the
    /// random stream. Times count from now.
    fn fingerprint(&mut self) -> u128;

    /// Keeps the writes to these from now on.
    fn follow_writes(&mut self, subjects: &[Subject], keeping: Keeping);

    /// The writes since the last look.
    fn writes(&mut self) -> Vec<Write>;

    /// The load since the last look.
    fn load(&mut self) -> Load;

    /// About how much memory a copy of the run takes.
    fn bytes(&self) -> usize;
}
