//! Our own engine: scratch-vm's behaviour, at the speed of machine code.
//!
//! `load` turns a project into a [`Program`], a flat list of operations that all runs share. A
//! [`Machine`](machine::Machine) is one run. Its threads keep everything on stacks of their own, so
//! the interpreter and machine code can hand a thread to each other at any loop or call, and a
//! thread can be suspended in mid-recursion. `middle` gives hot operations types, from what the
//! interpreter has `seen`, and `jit` turns the result into machine code.

#![cfg_attr(not(feature = "native"), allow(dead_code, reason = "only machine code reads some"))]

mod arena;
mod blocks;
mod case;
mod casts;
mod constants;
mod function;
mod hats;
mod heap;
mod idle;
mod interpreter;
#[cfg(feature = "native")]
mod jit;
mod list;
mod load;
mod machine;
#[cfg(feature = "native")]
mod middle;
mod packed;
mod player;
mod program;
mod registers;
mod relevance;
mod scheduler;
mod search;
mod seen;
mod snapshot;
mod steering;
mod symbols;
mod tracer;
mod value;
mod watcher;
mod writes;

#[cfg(all(test, feature = "native", feature = "node"))]
mod tests;

pub(super) use program::Program;
