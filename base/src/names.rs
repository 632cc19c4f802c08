//! Names that a project or a user chose.

use std::borrow::Cow;

/// Whether a character can move a terminal's cursor, reorder a line or break an XML file.
fn is_unsafe(character: char) -> bool {
    let is_direction_mark = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control()
        || is_direction_mark
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Text as one harmless line for a terminal: control characters and marks of writing direction are
/// spelled out.
///
/// ```
/// use scratchproof_base::printable;
///
/// assert_eq!(printable("café\n\u{1b}[2J"), r"café\n\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut visible = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            visible.extend(character.escape_default());
        } else {
            visible.push(character);
        }
    }
    Cow::Owned(visible)
}

/// The name that `word` is most likely a misspelling of, if any is close. The first one wins a tie.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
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
    fn direction_marks_are_shown() {
        assert_eq!(printable("a\u{202e}b"), "a\\u{202e}b");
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
