//! What happened, as data: outcomes, causes, places and values. `report` puts it into words.

mod cause;
mod checks;
mod coverage;
mod cube;
mod draft;
mod drawing;
mod expectation;
mod exploration;
mod hint;
mod measurement;
mod place;
mod regular_expression;
mod series;
mod snake;
mod story;

use std::fmt::Display;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Result;

pub use self::cause::*;
pub use self::checks::*;
pub use self::coverage::*;
pub use self::cube::*;
pub use self::draft::*;
pub(crate) use self::drawing::*;
pub use self::expectation::*;
pub use self::exploration::*;
pub use self::hint::*;
pub use self::measurement::*;
pub use self::place::*;
pub use self::regular_expression::*;
pub use self::series::*;
pub use self::snake::*;
pub use self::story::*;

/// For a field that JSON has in words.
fn as_words<S: Serializer>(value: &Option<impl Display>, to: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => to.collect_str(value),
        None => to.serialize_none(),
    }
}

/// JSON has these as they are displayed.
macro_rules! written_as_words {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }
    )*};
}

written_as_words!(Assumption, Board, Change, Driver, Gap, Outcome);

/// TOML has these as the command line does.
macro_rules! read_from_words {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

read_from_words!(Board, Driver, Outcome);
