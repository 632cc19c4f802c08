//! Short text as one whole number, so that it needs no memory and is worked on all at once.

use super::value::Value;

/// Up to six ASCII letters other than NUL, with the first in the highest of six bytes and zeros
/// after the last. So they are in the same order as numbers and as texts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(pub u64);

pub const EACH_BYTE: u64 = 0x0101_0101_0101;
const CASE_BIT: u64 = 0x20;

impl Packed {
    pub const MOST_LETTERS: usize = 6;
    pub const BITS: u32 = 8 * Packed::MOST_LETTERS as u32;
    /// Where the first letter is.
    pub const FIRST_SHIFT: u32 = Packed::BITS - 8;

    /// A text that fits is never stored, so this finds them all.
    #[inline(always)]
    pub fn of(value: Value) -> Option<Self> {
        let letters = value.0.wrapping_sub(Value::FIRST_PACKED.0);
        let unit = value.0.wrapping_sub(Value::unit(0).0);
        match unit {
            _ if letters >> Packed::BITS == 0 => Some(Packed(letters)),
            1..0x80 => Some(Packed(unit << Packed::FIRST_SHIFT)),
            _ => (value == Value::EMPTY).then_some(Packed(0)),
        }
    }

    pub fn of_units(units: &[u16]) -> Option<Self> {
        let fits =
            units.len() <= Packed::MOST_LETTERS && units.iter().all(|it| (1..0x80).contains(it));
        fits.then(|| units.iter().rev().fold(Packed(0), |rest, unit| rest.after(*unit as u8)))
    }

    /// For a word of the engine's own that fits.
    #[inline(always)]
    pub const fn of_ascii(word: &str) -> Self {
        let (mut text, mut rest) = (Packed(0), word.as_bytes());
        while let [before @ .., last] = rest {
            (text, rest) = (text.after(*last), before);
        }
        text
    }

    /// The digits of a small whole number from 0 up.
    #[inline]
    pub fn of_number(number: f64) -> Option<Self> {
        let (mut rest, mut digits) = (number as u32, Packed(0));
        if f64::from(rest) != number || rest >= 10_u32.pow(Packed::MOST_LETTERS as u32) {
            return None;
        }
        loop {
            (digits, rest) = (digits.after(b'0' + (rest % 10) as u8), rest / 10);
            if rest == 0 {
                return Some(digits);
            }
        }
    }

    const fn after(self, letter: u8) -> Self {
        Packed((letter as u64) << Packed::FIRST_SHIFT | self.0 >> 8)
    }

    #[inline]
    pub fn length(self) -> usize {
        Packed::MOST_LETTERS - (self.0 | 1 << Packed::BITS).trailing_zeros() as usize / 8
    }

    /// 0 if there is none.
    #[inline]
    pub fn first(self) -> u8 {
        (self.0 >> Packed::FIRST_SHIFT) as u8
    }

    /// With zeros after the last.
    #[inline]
    pub fn units(self) -> [u16; Packed::MOST_LETTERS] {
        let [_, _, letters @ ..] = self.0.to_be_bytes();
        letters.map(u16::from)
    }

    /// The number, if it has only digits.
    #[inline]
    pub fn whole_number(self) -> Option<f64> {
        let unused = Packed::BITS as usize - 8 * self.length();
        let digits = (self.0 ^ (EACH_BYTE * u64::from(b'0'))) >> unused;
        let pairs = (digits + (digits >> 8) * 10) & 0x00ff_00ff_00ff;
        let number = (pairs >> 32) * 10_000 + (pairs >> 16 & 0xff) * 100 + (pairs & 0xff);
        let are_digits = (digits + EACH_BYTE * (0x80 - 10)) & (EACH_BYTE * 0x80) == 0;
        (are_digits && self.0 != 0).then_some(f64::from(number as u32))
    }

    #[inline]
    pub fn join(self, right: Packed) -> Option<Self> {
        let length = self.length();
        (length + right.length() <= Packed::MOST_LETTERS)
            .then_some(Packed(self.0 | right.0 >> (8 * length)))
    }

    #[inline]
    pub fn lower_case(self) -> Self {
        Packed(self.0 | self.case_bits(b'A', b'Z'))
    }

    /// The bit that tells the two cases apart, in each letter from `low` to `high`.
    #[inline]
    pub fn case_bits(self, low: u8, high: u8) -> u64 {
        let reaching = |letter: u8| self.0 + EACH_BYTE * u64::from(0x80 - letter);
        (reaching(low) & !reaching(high + 1)) >> 2 & (EACH_BYTE * CASE_BIT)
    }
}

impl From<Packed> for Value {
    #[inline]
    fn from(text: Packed) -> Self {
        match text.length() {
            0 => Value::EMPTY,
            1 => Value::unit(text.first().into()),
            _ => Value(Value::FIRST_PACKED.0 | text.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn it_joins_lowers_reads_and_sorts_as_a_string_does() {
        let mut random = Random::new(1);
        let pack = |text: &str| Packed::of_units(&Vec::from_iter(text.encode_utf16()));
        for _ in 0..20_000 {
            let [left, right]: [String; 2] = [random.below(7), random.below(7)]
                .map(|length| (0..length).map(|_| (1 + random.below(127)) as u8 as char).collect());
            let (one, other) = (pack(&left).unwrap(), pack(&right).unwrap());
            assert!(one.join(other) == pack(&format!("{left}{right}")));
            assert!(Some(one.lower_case()) == pack(&left.to_lowercase()));
            let number = random.below(1_000_000) >> random.below(20);
            assert_eq!(
                Packed::of_number(number as f64).unwrap().whole_number(),
                Some(number as f64)
            );
            assert_eq!(
                one.whole_number(),
                left.parse::<u32>().ok().filter(|_| !left.starts_with('+')).map(f64::from)
            );
            assert!(one.cmp(&other) == left.cmp(&right) && Packed::of(one.into()) == Some(one));
        }
    }
}
