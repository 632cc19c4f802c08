//! One session with a project: inputs, names, queries and the console.

mod console;
#[cfg(all(test, feature = "native"))]
pub(crate) mod fixture;
mod frame;
mod moves;
mod name_patterns;
mod names;
mod open;
mod places;
mod runner;
mod scripts;
mod session;
mod settings;
mod test_blocks;

pub use self::console::Judge;
pub(crate) use self::console::{Audience, Onlooker};
pub(crate) use self::frame::{PlayedFrame, play_frame};
pub(crate) use self::moves::{Held, Move, Spot, in_toml};
pub(crate) use self::names::{Names, folded, key_named};
pub use self::open::{open, open_in};
pub(crate) use self::places::Places;
pub use self::runner::Runner;
pub(crate) use self::scripts::{
    Command, LOOPS, Script, block_in_words, defined_label, scripts_of, with_reporters,
};
pub use self::session::Session;
pub(crate) use self::session::{FRAMES_OF_A_TAP, Slider, Speech, Umpire, on_stage, position};
pub use self::settings::Settings;
pub(crate) use self::test_blocks::test_name;
