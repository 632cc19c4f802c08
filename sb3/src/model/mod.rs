//! `project.json` as Rust types.
//!
//! Reading accepts what both the older and the 2026 editor save; writing gives the older form,
//! which both open. Maps keep the file's order, because Scratch starts scripts in that order.

mod block;
mod project;
mod scalar;

pub use block::{Block, BlockEntry, Field, Input, LiteralKind, Mutation, Operand, Reference};
pub use project::{Comment, Costume, List, Meta, Monitor, Project, Sound, Target, Variable};
pub use scalar::Scalar;
