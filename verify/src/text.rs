//! Names, values and numbers as they are written inside any message.

use std::fmt::Display;

pub(crate) use scratchproof_base::{nearest, printable, table};

use crate::Scalar;

const CHARACTERS_SHOWN: usize = 200;
pub(crate) const ITEMS_SHOWN: usize = 12;

/// Text from a project, cut to a length that a report can hold.
pub(crate) fn shortened(text: &str) -> String {
    cut_after(CHARACTERS_SHOWN, text, "...")
}

pub(crate) fn cut_after(characters: usize, text: &str, ellipsis: &str) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}{ellipsis}", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

pub(crate) fn quoted_list(texts: &[impl AsRef<str>]) -> String {
    listed(texts, |text| quoted(text.as_ref()))
}

/// For a word that is a slip for one of these names.
pub(crate) fn suggestion<'a>(
    word: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, names).map(|near| format!("did you mean {}?", quoted(near)))
}

pub(crate) fn shown(value: &Scalar) -> String {
    value.as_text().map_or_else(|| value.to_string(), quoted)
}

/// The first few items, and how many are left out.
pub(crate) fn listed<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    listed_of(items.iter().take(ITEMS_SHOWN).map(show).collect(), items.len())
}

/// The first of `count` items, and how many are left out.
pub(crate) fn listed_of(mut parts: Vec<String>, count: usize) -> String {
    if count > parts.len() {
        parts.push(format!("and {} more", count - parts.len()));
    }
    parts.join(", ")
}

pub(crate) fn joined(parts: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(between)
}

/// A short part of a file's name that is safe on any system.
pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    cut_after(28, &joined(words, "-").to_lowercase(), "").trim_end_matches('-').to_owned()
}

/// Rounds towards the middle, so that only all and none read as 100% and 0%.
pub(crate) fn percent_in_words(percent: f64) -> String {
    let is_mixed = percent > 0.0 && percent < 100.0;
    let percent = if is_mixed { percent.clamp(0.1, 99.9) } else { percent };
    format!("{}%", (percent * 10.0).round() / 10.0)
}

/// A number with at most two decimals, or with three digits if it is below 1.
pub(crate) fn brief(number: f64) -> String {
    if number.abs() >= 1e15 {
        return format!("{number:.2e}");
    }
    let rounded = if number.abs() < 1.0 { format!("{number:.2e}") } else { format!("{number:.2}") };
    // Adding 0 turns -0 into 0.
    grouped(rounded.parse::<f64>().unwrap_or(number) + 0.0)
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first_digit + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}
