//! Sets of whole numbers, and what Scratch's operators make of them.

use scratchproof_sb3::catalogue::Opcode::{self, Add, Divide, Mod, Multiply, Subtract};
use scratchproof_sb3::model::Scalar;

/// The size that stands for a number which has no bound, but moves by at most `MAX_STEP` at a time.
const SLOW_SIZE: f64 = (1u64 << 32) as f64;
const MAX_STEP: f64 = 64.0;
/// Doubles are exact up to 2^53. So a number may be 512 times its size, which takes 2^35 steps.
const EXACT_SIZE: f64 = (1u64 << 44) as f64;

/// How a whole number may be held. Each form includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Plain,
    /// It may be -0, which only a division tells from 0.
    Signed,
    /// It may be a boolean or blank, and so a number only once a block casts it.
    Cast,
    /// It may be NaN, or comes from data of another type that a person or a test can set. Only the
    /// types promise that it is whole, where it is part of a position, and its bounds mean nothing.
    Declared,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub form: Form,
    /// A finite bound on the magnitude of the value, and of any sum of some of its terms.
    size: f64,
}

impl Range {
    pub const DECLARED: Range = Range { low: 0.0, high: 0.0, form: Form::Declared, size: 0.0 };
    /// What may be put from outside in a variable whose type is a whole number.
    pub const WHOLE: Range =
        Range { low: f64::NEG_INFINITY, high: f64::INFINITY, form: Form::Plain, size: 0.0 };
    pub const TRUTH: Range = Range { low: 0.0, high: 1.0, form: Form::Cast, size: 1.0 };
    pub const LENGTH: Range =
        Range { low: 0.0, high: f64::INFINITY, form: Form::Plain, size: SLOW_SIZE };

    pub fn of(value: &Scalar) -> Option<Range> {
        if matches!(value, Scalar::Bool(_)) {
            return Some(Range::TRUTH);
        }
        let number = value.as_number().filter(|it| it.fract() == 0.0)?;
        let form =
            if number == 0.0 && number.is_sign_negative() { Form::Signed } else { Form::Plain };
        Some(Range { low: number, high: number, form, size: number.abs() })
    }

    pub fn is_exact(self) -> bool {
        self.size <= EXACT_SIZE
    }

    pub fn or(self, other: Range) -> Range {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Range { low, high, form: self.form.max(other.form), size: self.size.max(other.size) }
    }

    /// As `or`, but it goes far enough that small steps change it no more.
    pub fn widened(self, other: Range) -> Range {
        let all = self.or(other);
        let is_slow = all.size > self.size && all.size <= SLOW_SIZE + MAX_STEP;
        Range {
            low: if all.low < self.low { f64::NEG_INFINITY } else { all.low },
            high: if all.high > self.high { f64::INFINITY } else { all.high },
            size: if is_slow { SLOW_SIZE } else { all.size },
            ..all
        }
    }

    pub fn magnitude(self) -> Range {
        let form = if self.form == Form::Declared { self.form } else { Form::Plain };
        Range { low: 0.0, high: self.high.max(-self.low), form, ..self }
    }

    /// What a block makes of two values. `Divide` stands for the floor of the quotient.
    pub fn combined(self, opcode: Opcode, other: Range) -> Option<Range> {
        let (a, b) = (self, other);
        let (is_plain, are_plain) = (a.form == Form::Plain, a.form.max(b.form) == Form::Plain);
        let (low, high, size, is_never_minus_zero) = match opcode {
            Add => {
                (a.low + b.low, a.high + b.high, a.size + b.size, is_plain || b.form == Form::Plain)
            }
            Subtract => (a.low - b.high, a.high - b.low, a.size + b.size, is_plain || b.low > 0.0),
            Multiply => {
                let ends = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
                let ends = ends.map(|it| if it.is_nan() { 0.0 } else { it });
                let [low, high] = [f64::min, f64::max].map(|it| ends.into_iter().fold(ends[0], it));
                let keeps_sign = a.low > 0.0 || b.low > 0.0 || a.low >= 0.0 && b.low >= 0.0;
                (low, high, a.size.max(1.0) * b.size.max(1.0), are_plain && keeps_sign)
            }
            Divide if b.low > 0.0 => (a.low.min(0.0), a.high.max(0.0), a.size, is_plain),
            Mod if b.low > 0.0 && b.is_exact() => {
                (0.0, b.high - 1.0, b.size, is_plain && a.low >= 0.0)
            }
            // It may be NaN, which is 0 as a position.
            Mod => return Some(b.or(Range::DECLARED)),
            _ => return None,
        };
        let form = if is_never_minus_zero { Form::Plain } else { Form::Signed };
        let form = if a.form.max(b.form) == Form::Declared { Form::Declared } else { form };
        (size < 1e100).then_some(Range { low, high, form, size })
    }
}
