//! Scratch's casts and JavaScript's arithmetic.

use std::cmp::Ordering;

use scratchproof_stage::{NO_FRACTION, ceiling, floor};

use super::case::{self, is_ascii};
use super::heap::{Heap, LONG_TEXT, Spelling};
use super::packed::Packed;
use super::symbols::Symbol;
use super::value::{Kind, Value};
use crate::Scalar;
use crate::value::{is_space, parse_number, reported};

impl Heap {
    /// What arithmetic blocks make of a value: never NaN.
    #[inline]
    pub fn number(&self, value: Value) -> f64 {
        if !value.raw().is_nan() {
            return value.raw();
        }
        let number = self.javascript_number(value);
        if number.is_nan() { 0.0 } else { number }
    }

    /// `Number(value)`, except that blank text gives NaN.
    #[inline(always)]
    pub fn javascript_number(&self, value: Value) -> f64 {
        match value.kind() {
            Kind::Number(number) => number,
            Kind::Bool(value) => value.into(),
            Kind::Undefined | Kind::Empty => f64::NAN,
            Kind::Unit(digit @ 0x30..=0x39) => f64::from(digit - 0x30),
            Kind::Unit(_) => f64::NAN,
            Kind::Packed(text) if starts_no_number(text.first().into()) => f64::NAN,
            Kind::Packed(text) if let Some(number) = text.whole_number() => number,
            Kind::Stored { is_made, span, length }
                if starts_no_number(self.stored(is_made, span, length)[0]) =>
            {
                f64::NAN
            }
            Kind::Packed(_) | Kind::Stored { .. } => self.parse(value),
        }
    }

    #[inline(never)]
    fn parse(&self, text: Value) -> f64 {
        parse(self.units(text, &mut Spelling::default()))
    }

    pub fn truth(&self, value: Value) -> bool {
        match value.kind() {
            Kind::Bool(value) => value,
            Kind::Number(number) => number != 0.0 && !number.is_nan(),
            Kind::Undefined | Kind::Empty => false,
            Kind::Unit(unit) => unit != u16::from(b'0'),
            Kind::Packed(text) => text.lower_case() != const { Packed::of_ascii("false") },
            Kind::Stored { .. } => true,
        }
    }

    pub fn string(&self, value: Value) -> String {
        let spelling = &mut Spelling::default();
        let units = self.units(value, spelling);
        let ascii = is_ascii(units).then(|| units.iter().map(|unit| *unit as u8).collect());
        ascii
            .and_then(|bytes| String::from_utf8(bytes).ok())
            .unwrap_or_else(|| String::from_utf16_lossy(units))
    }

    /// Whether the value is exactly this text.
    #[inline(always)]
    pub fn is(&self, value: Value, ascii: &str) -> bool {
        if ascii.len() <= Packed::MOST_LETTERS {
            return value == Packed::of_ascii(ascii).into();
        }
        let Kind::Stored { is_made, span, length } = value.kind() else { return false };
        let differences = |all, (unit, letter): (&u16, u8)| all | unit ^ u16::from(letter);
        length == ascii.len()
            && self.stored(is_made, span, length).iter().zip(ascii.bytes()).fold(0, differences)
                == 0
    }

    /// The value as engines report it.
    #[inline]
    pub fn export(&self, value: Value) -> Scalar {
        if value.raw().is_finite() {
            Scalar::Number(value.raw() + 0.0)
        } else {
            self.export_other(value)
        }
    }

    #[inline(never)]
    fn export_other(&self, value: Value) -> Scalar {
        match value.kind() {
            _ if let Some(Symbol::Time(_, time)) = Symbol::of(value) => f64::from(time).into(),
            _ if value.is_symbol() => Scalar::default(),
            Kind::Bool(value) => Scalar::Bool(value),
            _ => reported(Scalar::Text(self.string(value))),
        }
    }

    #[inline]
    pub fn compare(&mut self, left: Value, right: Value) -> Ordering {
        left.raw().partial_cmp(&right.raw()).unwrap_or_else(|| self.compare_mixed(left, right))
    }

    #[inline]
    fn compare_mixed(&mut self, left: Value, right: Value) -> Ordering {
        let short = |value: Value| match value.kind() {
            Kind::Stored { is_made, span, length: length @ ..LONG_TEXT } => {
                Some(self.stored(is_made, span, length))
            }
            _ => None,
        };
        match (left.kind(), right.kind()) {
            _ if left == right => Ordering::Equal,
            // Digits are in the same order as text and as numbers.
            (Kind::Unit(left), Kind::Unit(right)) => case::order(&[left], &[right]),
            _ if let Some((left, right)) = Packed::of(left).zip(Packed::of(right))
                && [left, right]
                    .iter()
                    .any(|it| it.first() == 0 || starts_no_number(it.first().into())) =>
            {
                left.lower_case().cmp(&right.lower_case())
            }
            _ => match short(left).zip(short(right)) {
                Some((left, right)) if starts_no_number(left[0]) => case::order(left, right),
                _ => self.compare_any(left, right),
            },
        }
    }

    #[inline(never)]
    fn compare_any(&mut self, left: Value, right: Value) -> Ordering {
        self.effort += left.stored_length() + right.stored_length();
        let left_number = self.javascript_number(left);
        if !left_number.is_nan()
            && let Some(order) = left_number.partial_cmp(&self.javascript_number(right))
        {
            return order;
        }
        let (left, right) = (self.beside(left, right), self.beside(right, left));
        let [left_spelling, right_spelling] = &mut [Spelling::default(); 2];
        case::order(self.units(left, left_spelling), self.units(right, right_spelling))
    }

    /// A digit for a number, where that is in the same order to a text. It is quicker to spell.
    fn beside(&self, value: Value, text: Value) -> Value {
        let is_decided = || {
            let first = self.units(text, &mut Spelling::default()).first().copied();
            first.is_none_or(|unit| !(u16::from(b'-')..=u16::from(b'9')).contains(&unit))
        };
        if value.raw().is_finite() && is_decided() { Value::unit(b'0'.into()) } else { value }
    }

    pub fn contains(&mut self, whole: Value, part: Value) -> bool {
        self.effort += 4 * (whole.stored_length() + part.stored_length());
        let [whole_spelling, part_spelling] = &mut [Spelling::default(); 2];
        case::contains(self.units(whole, whole_spelling), self.units(part, part_spelling))
    }

    /// Whether `pick random` takes the value for a whole number.
    pub fn is_whole(&self, value: Value) -> bool {
        match value.kind() {
            // JavaScript's `parseInt` stops at the exponent that large numbers are printed with.
            Kind::Number(number) => {
                let is_whole = number as i64 as f64 == number || number.abs() > 1e18;
                number.is_nan() || is_whole && number.abs() < 1e21
            }
            Kind::Undefined => false,
            _ => !self.units(value, &mut Spelling::default()).contains(&u16::from(b'.')),
        }
    }
}

/// Up to 15 digits and a power of ten are exact as floats, so their quotient is rounded correctly.
fn parse_short_decimal(units: &[u16]) -> Option<f64> {
    let unsigned = units.strip_prefix(&[u16::from(b'-')]).unwrap_or(units);
    if unsigned.len() > 15 || unsigned.last().is_none_or(|last| *last == u16::from(b'.')) {
        return None;
    }
    let (mut digits, mut scale) = (0, None);
    for &unit in unsigned {
        match unit {
            0x30..=0x39 => {
                (digits, scale) =
                    (digits * 10 + i64::from(unit - 0x30), scale.map(|scale| scale * 10.0))
            }
            0x2e if scale.is_none() => scale = Some(1.0),
            _ => return None,
        }
    }
    let number = scale.map_or(digits as f64, |scale: f64| digits as f64 / scale);
    Some(if unsigned.len() < units.len() { -number } else { number })
}

fn starts_no_number(unit: u16) -> bool {
    u8::try_from(unit)
        .is_ok_and(|byte| matches!(byte, b'!'..=b'*' | b',' | b'/' | b':'..=b'~') && byte != b'I')
}

fn may_be_in_number(unit: u16) -> bool {
    char::from_u32(unit.into()).is_some_and(|character| {
        character.is_ascii_alphanumeric()
            || matches!(character, '+' | '-' | '.')
            || is_space(character)
    })
}

fn parse(units: &[u16]) -> f64 {
    if let Some(number) = parse_short_decimal(units) {
        return number;
    }
    if !units.iter().copied().all(may_be_in_number) {
        return f64::NAN;
    }
    let text = String::from_utf16_lossy(units);
    if text.chars().all(is_space) { f64::NAN } else { parse_number(&text) }
}

/// `Math.round`
pub fn round(number: f64) -> f64 {
    let ceiling = ceiling(number);
    if ceiling - 0.5 > number { ceiling - 1.0 } else { ceiling }
}

pub fn modulo(number: f64, modulus: f64) -> f64 {
    let (whole, whole_modulus) = (number as i64, modulus as i64);
    if whole > 0
        && whole_modulus > 0
        && number < 9e18
        && whole as f64 == number
        && whole_modulus as f64 == modulus
    {
        return (whole % whole_modulus) as f64;
    }
    let remainder = number % modulus;
    if remainder / modulus < 0.0 { remainder + modulus } else { remainder }
}

/// Wraps a number into the range from `min` up to but not including `max + 1`.
pub fn wrap(number: f64, min: f64, max: f64) -> f64 {
    let range = max - min + 1.0;
    number - floor((number - min) / range) * range
}

/// `Math.min(Math.max(number, min), max)`, which unlike `f64::clamp` allows `min > max`.
pub fn clamp(number: f64, min: f64, max: f64) -> f64 {
    let raised = if number <= min { min } else { number };
    if raised > max { max } else { raised }
}

/// `number.toFixed(places)`, which rounds a tie away from 0 where Rust rounds it to even.
pub fn to_fixed(number: f64, places: u8) -> String {
    let is_tie = (number.abs() * f64::from(2_u32 << places)) % 2.0 == 1.0;
    if is_tie {
        let exact = format!("{:.*}", usize::from(places) + 1, number);
        // A tie ends in 25 or 75, so there is no carry.
        let (kept, last) = exact.split_at(exact.len() - 2);
        return format!("{kept}{}", if last == "25" { 3 } else { 8 });
    }
    format!("{:.*}", usize::from(places), number + 0.0)
}

/// It is faster than a call of `round`.
fn nearest_whole(number: f64) -> f64 {
    number + NO_FRACTION - NO_FRACTION
}

/// `parseFloat(number.toFixed(10))`
pub fn to_ten_places(number: f64) -> f64 {
    let scaled = number * 1e10;
    let nearest = nearest_whole(scaled).copysign(scaled + 0.0);
    // Away from a tie, the error of the product cannot change the whole number that it rounds to.
    if scaled.abs() < 1e12 && (scaled - nearest).abs() < 0.499 {
        return nearest / 1e10;
    }
    to_fixed(number, 10).parse().unwrap_or(f64::NAN)
}
