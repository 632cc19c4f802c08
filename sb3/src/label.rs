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
    let mut parts = Vec::new();
    let mut words = String::new();
    let mut characters = proccode.chars().peekable();
    while let Some(character) = characters.next() {
        let slot = match (character, characters.peek().copied()) {
            ('%', Some('s')) => Part::Text,
            ('%', Some('n')) => Part::Number,
            ('%', Some('b')) => Part::Boolean,
            ('\\', Some('%')) => {
                words.extend(characters.next());
                continue;
            }
            _ => {
                words.push(character);
                continue;
            }
        };
        characters.next();
        end_words(&mut words, &mut parts);
        parts.push(slot);
    }
    end_words(&mut words, &mut parts);
    parts
}

fn end_words(words: &mut String, parts: &mut Vec<Part>) {
    let trimmed = words.trim_matches(' ');
    if !trimmed.is_empty() {
        parts.push(Part::Words(trimmed.to_owned()));
    }
    words.clear();
}
