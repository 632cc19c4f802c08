//! Pieces that reports share. Whatever a project or a user wrote stays text in all of them.

mod escape;
mod junit;
mod table;

use sha2::{Digest, Sha256};

pub use escape::printable;
pub(crate) use escape::{csv_text, xml_text};
pub(crate) use junit::Case;
pub use junit::Junit;
pub use table::table;

/// The SHA-256 of a file in hexadecimal, which ties a report to the exact file that was judged.
pub fn sha256(bytes: &[u8]) -> String {
    let digits = |byte: u8| [byte >> 4, byte & 0xf];
    let digest = Sha256::digest(bytes);
    digest.into_iter().flat_map(digits).filter_map(|n| char::from_digit(n.into(), 16)).collect()
}

/// The name that `word` is most likely a misspelling of, if any is close. The first one wins a tie.
pub(crate) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and a project chooses its names.
    let fold = |text: &str| text.chars().take(100).flat_map(char::to_lowercase).collect::<String>();
    let word = fold(word);
    let close = names.into_iter().filter_map(|name| {
        let folded = fold(name);
        let lengths = [word.chars().count(), folded.chars().count()];
        let distance = strsim::osa_distance(&word, &folded);
        let is_part = lengths[0].min(lengths[1]) >= 3
            && (folded.contains(word.as_str()) || word.contains(folded.as_str()));
        (is_part || 2 * distance <= lengths[0].max(lengths[1])).then_some((distance, name))
    });
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sha256_matches_the_standard() {
        let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(sha256(b"abc"), expected);
    }

    #[test]
    fn only_close_names_are_suggested() {
        let check = |word: &str, expected: Option<&str>| {
            assert_eq!(nearest(word, ["score", "high score", "Lives", "up arrow"]), expected);
        };
        check("scroe", Some("score"));
        check("LIVES", Some("Lives"));
        check("arrow", Some("up arrow"));
        check("banana", None);
        check("", None);
    }
}
