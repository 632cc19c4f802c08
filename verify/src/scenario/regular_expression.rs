//! The value test `matches`.

use std::fmt::{self, Display};

use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;

/// Ignores letter case. It never backtracks, so its time grows only as a pupil's text does.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct RegularExpression {
    source: String,
    regex: Regex,
}

impl TryFrom<String> for RegularExpression {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        match RegexBuilder::new(&lower_beyond_ascii(&source)).case_insensitive(true).build() {
            Ok(regex) => Ok(RegularExpression { source, regex }),
            Err(error) => Err(format!(
                "`matches` takes a regular expression, and this is none: {error}; \
                 for plain text, use `contains`"
            )),
        }
    }
}

impl RegularExpression {
    pub fn is_found_in(&self, text: &str) -> bool {
        self.regex.is_match(&lower_beyond_ascii(text))
    }
}

/// `regex-lite` folds ASCII alone. That must be left to it, or `\D` would become `\d`.
fn lower_beyond_ascii(text: &str) -> String {
    let lower = |letter: char| match letter {
        _ if letter.is_ascii() => letter,
        'ς' => 'σ',
        _ => letter.to_lowercase().next().unwrap_or(letter),
    };
    text.chars().map(lower).collect()
}

impl PartialEq for RegularExpression {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Display for RegularExpression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Pupils read this, and most teachers only list words.
        let is_plain = |word: &&str| {
            !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || " !,'".contains(it))
        };
        let words: Vec<&str> = self.source.split('|').collect();
        if words.iter().all(is_plain) {
            write!(f, "text with \"{}\" in it", words.join("\" or \""))
        } else {
            write!(f, "text that matches /{}/", self.source)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(source: &str, text: &str) -> bool {
        RegularExpression::try_from(source.to_owned()).unwrap().is_found_in(text)
    }

    #[test]
    fn case_is_ignored_in_any_alphabet_but_not_in_escapes() {
        assert!(finds("end|over", "Game OVER!") && !finds("^over", "Game over"));
        assert!(finds("КОНЕЦ", "конец") && finds("échec", "ÉCHEC") && finds("τέλος", "ΤΈΛΟΣ"));
        assert!(finds(r"^\D+$", "abc") && !finds(r"^\D+$", "123"));
    }

    #[test]
    fn a_list_of_words_is_shown_as_words() {
        let shown =
            |source: &str| RegularExpression::try_from(source.to_owned()).unwrap().to_string();
        assert_eq!(shown("win|you won"), r#"text with "win" or "you won" in it"#);
        assert_eq!(shown("^w.n|won"), "text that matches /^w.n|won/");
    }

    #[test]
    fn nested_repeats_come_to_an_end() {
        assert!(!finds("^(a+)+$", &format!("{}b", "a".repeat(1_000))));
    }
}
