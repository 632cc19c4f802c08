//! Tests of any Scratch project: from Rust ([`Session`]), from scenario files and self-checking
//! projects ([`Suite`]), and through standard input and output ([`Judge`]).

mod check;
mod condition;
mod coverage;
mod file;
#[cfg(all(test, feature = "native"))]
mod fixture;
mod judge;
mod matcher;
mod names;
mod plan;
mod results;
mod self_check;
mod session;
mod settings;
mod step;
mod suite;

pub use coverage::{Coverage, UnrunScript};
pub use judge::Judge;
pub use results::{CheckResult, Fault, ProjectResult, Report};
pub use session::Session;
pub use settings::Settings;
pub use suite::Suite;
