//! What machine code shares with the rest of the machine.

use super::value::Value;

/// The values of a block's operands. No block has more than three.
pub type Arguments = [Value; 3];

/// Pointers are kept as addresses.
#[derive(Clone, Default)]
pub struct Registers {
    /// In the warp slice.
    pub checks_left: i64,
    pub stage_variables: usize,
    pub stage_lists: usize,
    pub own_variables: usize,
    pub own_lists: usize,
    pub block_counts: usize,
    /// No frame may reach past this.
    pub stack_limit: usize,
    /// No call may be made with the real stack below this.
    pub real_stack_limit: usize,
    /// Whether the routine that last returned did so by `stop this script`.
    pub has_stopped: bool,
    /// Why the code was left, in which frame, and the number of the entry whose code that was.
    pub exit: Exit,
    pub frame: usize,
    pub entry: usize,
}

/// Why machine code ended before its routine did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Exit {
    /// The operation at the cursor is for the interpreter.
    #[default]
    Interpret,
    /// The thread's stack is too short for the code's frames.
    Cramped,
    /// The turn is over.
    Yield,
}
