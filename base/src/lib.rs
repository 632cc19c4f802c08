//! The error type and the plain text that scratchproof's crates share.

mod error;
mod names;
mod table;

pub use error::{Error, ErrorKind, Result};
pub use names::{nearest, printable};
pub use table::table;
