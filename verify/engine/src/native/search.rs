//! Finding equal values without comparing them in full.

use super::case::{self, lower_unit};
use super::heap::{Heap, Spelling};
use super::packed::Packed;
use super::value::{Kind, Value};

/// So many items are ruled out at once, with vector instructions.
const LANES: usize = 8;
/// Longer texts are compared in full, which heeds the time limit.
const LONGEST_WORD: usize = 256;
/// What values that are no text can be equal to as text.
const SPELLINGS: [&str; 6] = ["true", "false", "undefined", "nan", "infinity", "-infinity"];
/// `İ` in lower case ends in this, and so is the one letter that gets longer.
const DOT_ABOVE: u16 = 0x307;
/// In lower case it is `k`, and so a stored text can equal a packed one.
const KELVIN: u16 = 0x212a;

impl Heap {
    /// The first item that equals `wanted`.
    pub fn position(&mut self, items: &[Value], wanted: Value) -> Option<usize> {
        if let Some(pattern) = self.short_pattern(wanted) {
            return items.iter().position(|&item| {
                pattern.fits(item) || item > pattern.last_told && self.compare(item, wanted).is_eq()
            });
        }
        let (number, spelling) = (self.javascript_number(wanted), &mut Spelling::default());
        if !number.is_nan() {
            // The others can equal a text that is no number.
            let is_plain = number.is_finite() && !matches!(wanted.kind(), Kind::Bool(_));
            return find(items, number, |item| match is_plain {
                true => self.javascript_number(item) == number,
                false => self.compare(item, wanted).is_eq(),
            });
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
            _ => false,
        })
    }

    /// The units of text that is no number, if it can equal only unpacked text of its own length.
    fn as_word<'a>(&'a self, value: Value, spelling: &'a mut Spelling) -> Option<&'a [u16]> {
        let units = self.units(value, spelling);
        Some(units).filter(|_| {
            value.stored_length() <= LONGEST_WORD && has_fixed_length(units) && !is_spelling(units)
        })
    }

    /// For a constant that is no number.
    #[cfg(feature = "native")]
    pub fn pattern(&self, constant: Value) -> Option<Pattern> {
        let spelling = &mut Spelling::default();
        let is_distinct = constant.stored_length() > 0
            && self.javascript_number(constant).is_nan()
            && self
                .as_word(constant, spelling)
                .is_some_and(|it| self.constants.has_one_spelling(it));
        let last_told = Value(Value::FIRST_MADE.0 - 1);
        let stored = Pattern { ignored: 0, lower: constant, boolean: constant, last_told };
        is_distinct.then_some(stored).or_else(|| self.short_pattern(constant))
    }

    #[inline]
    fn short_pattern(&self, value: Value) -> Option<Pattern> {
        let text =
            Packed::of(value).filter(|_| self.javascript_number(value).is_nan())?.lower_case();
        let (lower, letters) = (Value::from(text), text.case_bits(b'a', b'z'));
        let boolean = match () {
            () if self.is(lower, "true") => Value::TRUE,
            () if self.is(lower, "false") => Value::FALSE,
            () if self.is(lower, "nan") || self.is(lower, "k") => return None,
            () => lower,
        };
        let ignored = if text.length() == 1 { letters >> Packed::FIRST_SHIFT } else { letters };
        let has_k = text.case_bits(b'k', b'k') != 0;
        let last_told = Value(if has_k { Value::FIRST_STORED.0 - 1 } else { u64::MAX });
        Some(Pattern { ignored, lower, boolean, last_told })
    }
}

/// The bits of the values that equal a word.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// With these bits set, they are `lower`.
    pub ignored: u64,
    pub lower: Value,
    /// The boolean that the word spells, or else `lower` again.
    pub boolean: Value,
    /// The values after this one must be compared in full.
    pub last_told: Value,
}

impl Pattern {
    fn fits(self, value: Value) -> bool {
        (value.0 | self.ignored == self.lower.0) | (value == self.boolean)
    }
}

fn has_fixed_length(units: &[u16]) -> bool {
    units.iter().all(|unit| *unit != KELVIN && lower_unit(*unit).is_some_and(|it| it != DOT_ABOVE))
}

fn is_spelling(units: &[u16]) -> bool {
    let is_spelled = |word: &&str| {
        word.len() == units.len()
            && word.bytes().zip(units).all(|(byte, unit)| lower_unit(*unit) == Some(byte.into()))
    };
    SPELLINGS.iter().any(is_spelled)
}

/// Only the items that are no other number are tested.
#[inline(always)]
fn find(items: &[Value], number: f64, mut equals: impl FnMut(Value) -> bool) -> Option<usize> {
    let may_equal = |item: &Value| !((item.raw() < number) | (item.raw() > number));
    let is_ruled_out =
        |group: &&[Value; LANES]| !group.iter().fold(false, |any, it| any | may_equal(it));
    let mut index = 0;
    while index < items.len() {
        index += LANES * items[index..].as_chunks().0.iter().take_while(is_ruled_out).count();
        for item in items[index..].iter().take(LANES) {
            if may_equal(item) && equals(*item) {
                return Some(index);
            }
            index += 1;
        }
    }
    None
}
