//! Runs Scratch 3 projects without a browser, and judges what they do.
//!
//! This crate never depends on the compiler: it sees only the bytes that a user would upload.

mod engine;
mod games;
pub mod lint;
mod open;
pub mod report;
pub mod scenario;
mod series;
mod stage;
mod text_file;
mod value;

pub use engine::{
    BlockCount, Engine, Event, Frame, Input, MachineCode, Options, Player, Runner, Sample, Sensor, SpeechKind,
    State, TargetState, VM_VERSION, Watch,
};
pub use games::{cube, snake};
pub use open::open;
pub use scratchproof_base::{Error, ErrorKind, Result};
pub use scratchproof_sb3::model::Scalar;
pub use scratchproof_sb3::{Sb3, scratchblocks};
pub use stage::Picture;
