//! Any Scratch value in 64 bits.

use super::packed::Packed;

/// A number is its own bits. Everything else is a NaN that arithmetic never makes, so compiled code
/// can treat any value as a number and look at the result afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Hash)]
#[repr(transparent)]
pub struct Value(pub u64);

const SPECIAL: u64 = 0xfff9 << 48;
const UNIT: u64 = SPECIAL | 1 << 16;
const SYMBOL: u64 = 0xfffa << 48;
const PACKED: u64 = 0xfffb << 48;
const STORED: u64 = 0xfffc << 48;
const MADE: u64 = 0xfffe << 48;

/// A value taken apart.
pub enum Kind {
    Number(f64),
    Bool(bool),
    /// What an empty slot or an obsolete reporter gives.
    Undefined,
    Empty,
    /// Text of one UTF-16 unit.
    Unit(u16),
    /// Any longer text that fits.
    Packed(Packed),
    /// The first `length` units of a span, among the run's own texts or among the constants.
    Stored {
        is_made: bool,
        span: usize,
        length: usize,
    },
}

impl Value {
    pub const ZERO: Value = Value(0);
    pub const FALSE: Value = Value(SPECIAL);
    pub const TRUE: Value = Value(SPECIAL | 1);
    pub const UNDEFINED: Value = Value(SPECIAL | 2);
    pub const EMPTY: Value = Value(SPECIAL | 3);
    pub const FIRST_SYMBOL: Value = Value(SYMBOL);
    pub const FIRST_PACKED: Value = Value(PACKED);
    pub const FIRST_STORED: Value = Value(STORED);
    pub const FIRST_MADE: Value = Value(MADE);
    pub const LENGTH_BITS: u32 = 24;
    pub const LENGTH_MASK: u64 = (1 << Value::LENGTH_BITS) - 1;
    pub const SPAN_MASK: u64 = (1 << 25) - 1;

    pub fn unit(unit: u16) -> Self {
        Value(UNIT | u64::from(unit))
    }

    pub fn constant(span: usize, length: usize) -> Self {
        Value(STORED | (span as u64) << Value::LENGTH_BITS | length as u64)
    }

    pub fn made(span: usize, length: usize) -> Self {
        Value(MADE | Value::constant(span, length).0)
    }

    /// The number, or NaN for anything else.
    pub fn raw(self) -> f64 {
        f64::from_bits(self.0)
    }

    pub fn as_number(self) -> Option<f64> {
        (self.0 < SPECIAL).then(|| self.raw())
    }

    /// No block sees [one](super::symbols), so it is no [`Kind`].
    #[inline]
    pub fn is_symbol(self) -> bool {
        self.0 >> 48 == SYMBOL >> 48
    }

    pub fn is_text(self) -> bool {
        self.0 >= Value::EMPTY.0
    }

    /// The units of text that it has on the heap.
    pub fn stored_length(self) -> usize {
        if self.0 >= STORED { (self.0 & Value::LENGTH_MASK) as usize } else { 0 }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            Value(..SPECIAL) => Kind::Number(self.raw()),
            Value(STORED..) => Kind::Stored {
                is_made: self.0 >= MADE,
                span: (self.0 >> Value::LENGTH_BITS & Value::SPAN_MASK) as usize,
                length: (self.0 & Value::LENGTH_MASK) as usize,
            },
            Value(PACKED..) => Kind::Packed(Packed(self.0 - PACKED)),
            Value(UNIT..) => Kind::Unit(self.0 as u16),
            Value::EMPTY => Kind::Empty,
            Value::UNDEFINED => Kind::Undefined,
            _ => Kind::Bool(self == Value::TRUE),
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Value((count as i64 as f64).to_bits())
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Value(SPECIAL | u64::from(value))
    }
}
