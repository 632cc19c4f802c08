//! The forms in which results are written. Whatever a project or a user wrote stays text in all.
//!
//! Each judge's report is plain data, and its fields are its JSON. It gives its [`Results`], from
//! which the terminal's text and JUnit XML are written.

mod escape;
mod gradescope;
mod html;
mod junit;
mod marks;
mod results;

pub(crate) use escape::{csv, slug, xml_text};
pub use html::Page;
pub(crate) use html::draw_scripts;
pub(crate) use results::Case;
pub use results::{Results, Tone};
pub(crate) use scratchproof_base::nearest;
pub use scratchproof_base::{printable, table};
pub use scratchproof_engine::sha256;

/// [`Results`] that are gathered for [`to_xml`](Results::to_xml) alone.
pub type Junit = Results;
