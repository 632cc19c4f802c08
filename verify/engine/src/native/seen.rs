//! What the interpreter has seen at each place of a program. Machine code assumes more of the same.

use std::ops::BitOr;
use std::sync::atomic::{AtomicU16, Ordering};

use super::value::{Kind, Value};

/// Up to this size, floats add, multiply and divide as whole numbers do.
pub const LARGEST_WHOLE: i64 = (1 << 53) - 2;

/// A set of kinds of value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    pub const WHOLE: Kinds = Kinds(1);
    /// A whole number below 0.
    pub const NEGATIVE: Kinds = Kinds(1 << 1);
    /// A whole number of more than 32 bits.
    pub const WIDE: Kinds = Kinds(1 << 2);
    pub const MINUS_ZERO: Kinds = Kinds(1 << 3);
    /// Any other number but NaN.
    pub const REAL: Kinds = Kinds(1 << 4);
    pub const NAN: Kinds = Kinds(1 << 5);
    pub const BOOL: Kinds = Kinds(1 << 6);
    /// Empty text, or undefined.
    pub const EMPTY: Kinds = Kinds(1 << 7);
    pub const LETTER: Kinds = Kinds(1 << 8);
    pub const PACKED: Kinds = Kinds(1 << 9);
    pub const STORED: Kinds = Kinds(1 << 10);
    /// No value: the operation has run.
    pub const RAN: Kinds = Kinds(1 << 11);
    /// No value: a command has missed its list, found it full, or moved its items.
    pub const IRREGULAR: Kinds = Kinds(1 << 12);

    /// Of two or more letters.
    pub const TEXT: Kinds = Kinds(Kinds::PACKED.0 | Kinds::STORED.0);
    pub const WHOLES: Kinds = Kinds(Kinds::WHOLE.0 | Kinds::NEGATIVE.0 | Kinds::WIDE.0);
    pub const NUMBERS: Kinds = Kinds(Kinds::WHOLES.0 | Kinds::MINUS_ZERO.0 | Kinds::REAL.0);

    #[inline]
    pub fn of(value: Value) -> Kinds {
        let whole = value.raw() as i64;
        if (whole as f64).to_bits() == value.0 && whole.unsigned_abs() <= LARGEST_WHOLE as u64 {
            let is_wide = i32::try_from(whole).is_err();
            return Kinds(1 | u16::from(whole < 0) << 1 | u16::from(is_wide) << 2);
        }
        match value.kind() {
            Kind::Number(0.0) => Kinds::MINUS_ZERO,
            Kind::Number(number) if number.is_nan() => Kinds::NAN,
            Kind::Number(_) => Kinds::REAL,
            Kind::Bool(_) => Kinds::BOOL,
            Kind::Undefined | Kind::Empty => Kinds::EMPTY,
            Kind::Unit(_) => Kinds::LETTER,
            Kind::Packed(_) => Kinds::PACKED,
            Kind::Stored { .. } => Kinds::STORED,
        }
    }

    pub fn has(self, any_of: Kinds) -> bool {
        self.0 & any_of.0 != 0
    }

    /// Whether all its kinds of value are among these.
    pub fn is_within(self, allowed: Kinds) -> bool {
        self.0 & (Kinds::RAN.0 - 1) & !allowed.0 == 0
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl BitOr for Kinds {
    type Output = Kinds;

    fn bitor(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }
}

/// The kinds so far at one place, in all runs. They decide only how fast a run is.
#[derive(Debug, Default)]
pub struct Seen(AtomicU16);

impl Seen {
    pub fn kinds(&self) -> Kinds {
        Kinds(self.0.load(Ordering::Relaxed))
    }

    #[inline]
    pub fn note(&self, kinds: Kinds) {
        // A write would take the line of memory from the other threads' caches.
        if self.kinds().0 & kinds.0 != kinds.0 {
            self.0.fetch_or(kinds.0, Ordering::Relaxed);
        }
    }
}

impl Clone for Seen {
    fn clone(&self) -> Self {
        Seen(self.kinds().0.into())
    }
}
