//! The referees of the two games. Each knows its game by its keys and its public state.

pub mod cube;
pub mod snake;
