//! Finding equal values without comparing them in full.

use super::case::{self, lower_unit};
use super::heap::{Heap, Spelling};
use super::value::{Kind, Value};

/// So many items are ruled out at once, with vector instructions.
const LANES: usize = 8;
/// Longer texts are compared in full, which heeds the time limit.
const LONGEST_WORD: usize = 256;
/// What values that are no text can be equal to as text.
const SPELLINGS: [&str; 6] = ["true", "false", "undefined", "nan", "infinity", "-infinity"];
/// `İ` in lower case ends in this, and so is the one letter that gets longer.
const DOT_ABOVE: u16 = 0x307;

impl Heap {
    /// The first item that equals `wanted`.
    pub fn position(&mut self, items: &[Value], wanted: Value) -> Option<usize> {
        if let Some((ignored, lower)) = letter_by_bits(wanted) {
            return items.iter().position(|item| item.0 | ignored == lower.0);
        }
        let (number, spelling) = (self.javascript_number(wanted), &mut Spelling::default());
        if !number.is_nan() {
            let may_equal = |item: Value| !((item.raw() < number) | (item.raw() > number));
            return find(items, may_equal, |item| self.compare(item, wanted).is_eq());
        }
        let Some(word) = self.as_word(wanted, spelling) else {
            return items.iter().position(|item| self.compare(*item, wanted).is_eq());
        };
        // The words of one list often start alike, and seldom end alike.
        let last = word.last().copied().and_then(lower_unit);
        let may_end = |unit: u16| lower_unit(unit).is_none_or(|lower| Some(lower) == last);
        items.iter().position(|item| match item.kind() {
            Kind::Stored { is_made, span, length } if length == word.len() => {
                let text = self.stored(is_made, span, length);
                may_end(text[length - 1]) && case::order(text, word).is_eq()
            }
            Kind::Unit(unit) => {
                word.len() == 1 && may_end(unit) && case::order(&[unit], word).is_eq()
            }
            Kind::Empty => word.is_empty(),
            _ => false,
        })
    }

    /// The units of text that is no number, if it can equal only text of its own length.
    fn as_word<'a>(&'a self, value: Value, spelling: &'a mut Spelling) -> Option<&'a [u16]> {
        let units = self.units(value, spelling);
        Some(units).filter(|_| {
            value.stored_length() <= LONGEST_WORD && has_fixed_length(units) && !is_spelling(units)
        })
    }

    /// If a constant word can equal no other constant: the least value from which on, up to the texts
    /// that the run has made, equal means the same bits.
    pub fn first_told_apart(&self, constant: Value) -> Option<Value> {
        let spelling = &mut Spelling::default();
        let units = self.units(constant, spelling);
        let is_distinct = constant.stored_length() > 0
            && has_fixed_length(units)
            && self.javascript_number(constant).is_nan()
            && self.constants.has_one_spelling(units);
        is_distinct.then(|| if is_spelling(units) { Value::EMPTY } else { Value::ZERO })
    }
}

/// If it is a letter that a value equals only when that, with some bits set, is a certain value:
/// those bits and that value.
pub fn letter_by_bits(value: Value) -> Option<(u64, Value)> {
    let Kind::Unit(unit @ ..0x80) = value.kind() else { return None };
    let ignored = if (unit as u8).is_ascii_alphabetic() { 0x20 } else { 0 };
    // The sign for kelvins is a `k` too.
    (!matches!(unit as u8, b'0'..=b'9' | b'k' | b'K'))
        .then_some((ignored, Value(value.0 | ignored)))
}

fn has_fixed_length(units: &[u16]) -> bool {
    units.iter().all(|unit| lower_unit(*unit).is_some_and(|lower| lower != DOT_ABOVE))
}

fn is_spelling(units: &[u16]) -> bool {
    let is_spelled = |word: &&str| {
        word.len() == units.len()
            && word.bytes().zip(units).all(|(byte, unit)| lower_unit(*unit) == Some(byte.into()))
    };
    SPELLINGS.iter().any(is_spelled)
}

fn find(
    items: &[Value],
    may_equal: impl Fn(Value) -> bool,
    mut equals: impl FnMut(Value) -> bool,
) -> Option<usize> {
    let (groups, rest) = items.as_chunks::<LANES>();
    let hopeful = groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.iter().fold(false, |any, item| any | may_equal(*item)));
    let mut groups =
        hopeful.map(|(index, group)| (index, &group[..])).chain([(groups.len(), rest)]);
    groups.find_map(|(index, group)| {
        Some(index * LANES + group.iter().position(|item| may_equal(*item) && equals(*item))?)
    })
}
