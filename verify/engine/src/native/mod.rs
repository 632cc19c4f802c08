//! Our own engine: scratch-vm's behaviour, at the speed of machine code.
//!
//! `load` turns a project into a [`Program`], a flat list of operations that all runs share. A
//! [`Machine`](machine::Machine) is one run. Its threads keep everything on stacks of their own, so
//! the interpreter and the code from `jit` can hand a thread to each other at any loop or call, and
//! a thread can be suspended in mid-recursion.

mod blocks;
mod casts;
mod constants;
mod diary;
mod fingerprint;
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
mod player;
mod program;
mod scheduler;
mod steering;
mod thread;
mod tracer;
mod value;
mod witness;

#[cfg(test)]
mod tests;

pub(super) use program::Program;
