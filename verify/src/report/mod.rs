//! The forms in which results are written. Whatever a project or a user wrote stays text in all.
//!
//! Each judge's report is plain data, and its fields are its JSON. It gives its [`Results`], from
//! which the terminal's text and JUnit XML are written.

mod escape;
mod junit;
mod results;

use sha2::{Digest, Sha256};

pub(crate) use escape::{csv, xml_text};
pub(crate) use results::Case;
pub use results::{Results, Tone};
pub(crate) use scratchproof_base::nearest;
pub use scratchproof_base::{printable, table};

/// [`Results`] that are gathered for [`to_xml`](Results::to_xml) alone.
pub type Junit = Results;

/// The SHA-256 of a file in hexadecimal, which ties a report to the exact file that was judged.
pub fn sha256(bytes: &[u8]) -> String {
    let digits = |byte: u8| [byte >> 4, byte & 0xf];
    let digest = Sha256::digest(bytes);
    digest.into_iter().flat_map(digits).filter_map(|n| char::from_digit(n.into(), 16)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sha256_matches_the_standard() {
        let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(sha256(b"abc"), expected);
    }
}
