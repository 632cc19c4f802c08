//! The program as plain data. The builder makes it, the passes change it, and `emit` reads it.

pub mod program;
pub mod tree;
