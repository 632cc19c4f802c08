//! Our own engine: scratch-vm's behaviour, at the speed of machine code.
//!
//! `load` turns a project into a [`Program`], a flat list of operations that all runs share. A
//! [`Machine`](machine::Machine) is one run. Its threads keep everything on stacks of their own, so
//! the interpreter and machine code can hand a thread to each other at any loop or call, and a
//! thread can be suspended in mid-recursion. `middle` gives hot operations types, from what the
//! interpreter has `seen`, and `jit` turns the result into machine code.

mod arena;
mod blocks;
mod case;
mod casts;
mod code;
mod constants;
mod diary;
mod fingerprint;
mod function;
mod glimpse;
mod hats;
mod heap;
mod idle;
mod interpreter;
mod jit;
mod list;
mod load;
mod machine;
mod memory;
mod middle;
mod player;
mod program;
mod registers;
mod scheduler;
mod search;
mod seen;
mod steering;
mod thread;
mod tracer;
mod value;
mod witness;

#[cfg(test)]
mod tests;

pub(super) use player::Native;
pub(super) use program::Program;
