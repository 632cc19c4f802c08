//! The labels of custom blocks, as their `proccode` spells them.

/// A piece of a label.
#[derive(PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Part {
    /// The words between slots, without escapes.
    Words(String),
    /// `%s`.
    Text,
    /// `%n`.
    Number,
    /// `%b`.
    Boolean,
}

impl Part {
    /// Whether an argument goes here.
    pub fn is_slot(&self) -> bool {
        !matches!(self, Part::Words(_))
    }
}

/// The words and slots of a label, in order.
pub fn parts_of(proccode: &str) -> Vec<Part> {
    let words = |text: &str| {
        let words = text.trim_matches(' ').replace("\\%", "%");
        (!words.is_empty()).then_some(Part::Words(words))
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in proccode.match_indices('%') {
        let slot = match proccode.as_bytes().get(at + 1) {
            _ if proccode[..at].ends_with('\\') => continue,
            Some(b's') => Part::Text,
            Some(b'n') => Part::Number,
            Some(b'b') => Part::Boolean,
            _ => continue,
        };
        parts.extend(words(&proccode[start..at]));
        parts.push(slot);
        start = at + 2;
    }
    parts.extend(words(&proccode[start..]));
    parts
}
