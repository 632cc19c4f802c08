//! A judge's report on standard output.

use scratchproof::verify::report::{Results, Tone};
use serde::Serialize;

use super::Failure;
use super::console::{self, BAD, GOOD, HEADING, paint};

/// Prints `report` as JSON, or else its `results` as text.
pub fn print(report: &impl Serialize, results: &Results, as_json: bool) -> Result<(), Failure> {
    if as_json {
        return console::json(report);
    }
    console::line(results.to_text(|tone, text| match tone {
        Tone::Good => paint(GOOD, text),
        Tone::Bad => paint(BAD, text),
        _ => paint(HEADING, text),
    }))
}
