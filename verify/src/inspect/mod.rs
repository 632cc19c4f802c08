//! Looks into a run: where something happened, which blocks wrote a value, and where the work goes.

mod inspector;
mod places;
mod profile;
mod recording;
mod scripts;
mod step;
mod writes;

pub use self::inspector::{Ending, Inspector};
pub use self::places::Place;
pub(crate) use self::places::Places;
pub(crate) use self::scripts::{Command, Script, in_words, scripts};
pub(crate) use self::step::{Step, step};
pub use self::writes::LastWrite;
pub(crate) use self::writes::Suspect;
