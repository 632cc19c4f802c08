//! Tests of any Scratch project: from Rust ([`Session`]), from scenario files and self-checking
//! projects ([`Suite`]), and through standard input and output ([`Judge`]).

mod check;
mod claims;
mod condition;
mod explore_table;
mod file;
mod lines;
mod matcher;
mod mentions;
mod replay;
mod rules;
mod seeds;
mod step;
mod story;
mod toml_file;

pub(crate) use self::check::read_picture;
pub(crate) use self::claims::FRAMES;
pub(crate) use self::explore_table::ExploreTable;
#[doc(hidden)]
pub use self::file::text_of_checks;
pub(crate) use self::file::{Check, Scenario};
pub(crate) use self::lines::Lines;
#[doc(hidden)]
pub use self::replay::Replay;
pub(crate) use self::rules::Rules;
pub(crate) use self::seeds::{Failure, Played, SeedBatch};
pub(crate) use self::toml_file::{parse_toml, read_text};
pub use crate::play::{Judge, Session, Settings};
pub use crate::results::{Measurement, Report};
pub use crate::testing::Suite;
