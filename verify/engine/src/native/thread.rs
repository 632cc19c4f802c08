//! Running scripts.

use super::program::{Address, Operation, Program};
use super::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Running,
    /// Waits for something outside the sequencer, as on a promise.
    Parked,
    /// Sits out the rest of the frame.
    Resting,
    Done,
}

/// Names one life of a slot in the table of threads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ThreadId {
    pub slot: usize,
    pub life: u64,
}

/// What a command that takes time remembers between tries.
#[derive(Clone, Default)]
pub enum Wait {
    #[default]
    NotStarted,
    Timer {
        start: f64,
        milliseconds: f64,
    },
    Glide {
        start: f64,
        milliseconds: f64,
        from: [f64; 2],
        to: [f64; 2],
    },
    Threads(Vec<ThreadId>),
}

/// Where a thread is.
#[derive(Clone, Default)]
pub struct Cursor {
    pub address: Address,
    /// Where the innermost frame starts in `stack`.
    pub base: usize,
    pub is_warp: bool,
    /// All frames. It may be longer than they are.
    pub stack: Vec<Value>,
}

impl Cursor {
    pub fn stack_in_use(&self, program: &Program) -> usize {
        self.base + program.routine_at(self.address).frame_size
    }

    /// The calls that the thread is inside of, innermost first.
    pub fn callers<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Address> + 'a {
        let mut base = self.base;
        std::iter::from_fn(move || {
            let call = Link::from(*self.stack.get(base).filter(|_| base > 0)?).call;
            let Operation::Call { offset, .. } = program.operations[call] else { return None };
            base -= offset;
            Some(call)
        })
    }
}

#[derive(Clone)]
pub struct Thread {
    pub life: u64,
    pub target: usize,
    pub script: usize,
    pub status: Status,
    pub is_killed: bool,
    /// Whether it is in the sequencer's list. One that is not may still finish its turn or round.
    pub is_listed: bool,
    /// The machine holds this during the thread's turn.
    pub cursor: Cursor,
    pub wait: Wait,
}

/// The first slot of a custom block's frame. Its bits read as a tiny number.
#[derive(Clone, Copy)]
pub struct Link {
    pub call: Address,
    pub caller_is_warp: bool,
}

impl From<Link> for Value {
    fn from(link: Link) -> Self {
        Value((link.call as u64) << 1 | u64::from(link.caller_is_warp))
    }
}

impl From<Value> for Link {
    fn from(value: Value) -> Self {
        Link { call: (value.0 >> 1) as Address, caller_is_warp: value.0 & 1 == 1 }
    }
}
