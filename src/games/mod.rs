//! Projects that are written with the public builder alone.

pub mod cube;
pub mod snake;
