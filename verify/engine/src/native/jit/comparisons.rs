//! Machine code for `<`, `=` and `>`, with short cuts for the kinds that the sides have had.

use std::cmp::Ordering;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8};
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::Emitter;
use super::helpers;
use crate::native::middle::form::Term;
use crate::native::middle::types::Type;
use crate::native::search::Pattern;
use crate::native::seen::Kinds;
use crate::native::value::Value;

const CASE_BIT: i64 = 0x20;

fn codes(order: Ordering) -> (IntCC, FloatCC) {
    match order {
        Ordering::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
        Ordering::Equal => (IntCC::Equal, FloatCC::Equal),
        Ordering::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
    }
}

impl<'a> Emitter<'a> {
    pub fn compare(
        &mut self,
        order: Ordering,
        sides: &'a [Term<'a>; 2],
        kinds: [Kinds; 2],
    ) -> ir::Value {
        let (values @ [left, right], (of_integers, of_floats)) = (self.terms(sides), codes(order));
        let is_any = sides.each_ref().map(|side| side.kind == Type::Any);
        if sides[0].kind.range().is_some() {
            return self.builder.ins().icmp(of_integers, left, right);
        } else if is_any == [false; 2] {
            if sides.iter().any(|side| side.kind == Type::Unchecked) {
                let are_numbers = self.builder.ins().fcmp(FloatCC::Ordered, left, right);
                self.guard(are_numbers);
            }
            // Neither is NaN, and this takes one test fewer.
            let of_floats = if order.is_eq() { FloatCC::UnorderedOrEqual } else { of_floats };
            return self.builder.ins().fcmp(of_floats, left, right);
        }
        let bits = values.map(|value| self.as_bits(value));
        for side in (0..2).filter(|_| order.is_eq()) {
            if let Some(equals) =
                sides[side].as_constant().and_then(|text| self.equals_text(bits[1 - side], text))
            {
                return equals;
            }
        }
        let may_be_number = [0, 1].map(|side| !is_any[side] || kinds[side].has(Kinds::NUMBERS));
        if may_be_number == [false; 2] {
            return self.compare_texts(order, bits, kinds);
        }
        // Where one side is a number and the other has been no long text, only a number can be equal.
        let short = is_any
            .iter()
            .position(|it| *it)
            .filter(|side| order.is_eq() && !is_any[1 - side] && !kinds[*side].has(Kinds::TEXT));
        let [left, right] = [0, 1].map(|side| {
            if !is_any[side] || short.is_none() && !kinds[side].has(Kinds::LETTER | Kinds::BOOL) {
                return self.as_float(values[side]);
            }
            let (is_small, small) = self.small_number(bits[side]);
            let small = self.builder.ins().fcvt_from_sint(F64, small);
            let small = self.as_bits(small);
            let number = self.builder.ins().select(is_small, small, bits[side]);
            self.as_float(number)
        });
        if let Some(side) = short {
            let is_short = self.is_short(bits[side]);
            self.guard(is_short);
            return self.builder.ins().fcmp(of_floats, left, right);
        }
        let are_numbers = self.builder.ins().fcmp(FloatCC::Ordered, left, right);
        self.either(
            are_numbers,
            |this| this.builder.ins().fcmp(of_floats, left, right),
            |this| this.compare_texts(order, bits, kinds),
        )
    }

    fn compare_texts(
        &mut self,
        order: Ordering,
        bits: [ir::Value; 2],
        kinds: [Kinds; 2],
    ) -> ir::Value {
        let in_full = |this: &mut Self| {
            let found = this.call_helper(helpers::compare as *const (), bits);
            this.holds(codes(order).0, found, 0)
        };
        let unless_same = |this: &mut Self| {
            let differ = this.builder.ins().icmp(IntCC::NotEqual, bits[0], bits[1]);
            this.either(differ, in_full, |this| {
                this.builder.ins().iconst(I8, i64::from(order.is_eq()))
            })
        };
        if kinds.iter().all(|kinds| kinds.has(Kinds::PACKED)) {
            let (are_words, [left, right]) = self.lower_case_words(bits);
            let by_letters = |this: &mut Self| this.builder.ins().icmp(codes(order).0, left, right);
            return self.either(are_words, by_letters, unless_same);
        } else if !kinds.iter().all(|kinds| kinds.has(Kinds::LETTER)) {
            return unless_same(self);
        }
        // Digits are in the same order as text and as numbers.
        let [left, right] = bits.map(|bits| self.among(bits, Value::unit(0), 0x80).1);
        let both = self.builder.ins().bor(left, right);
        let are_ascii = self.holds(IntCC::UnsignedLessThan, both, 0x80);
        let by_letters = |this: &mut Self| {
            let [left, right] = [left, right].map(|unit| {
                let (is_capital, _) = this.among(unit, Value(b'A'.into()), 26);
                let lower = this.builder.ins().bor_imm_s(unit, CASE_BIT);
                this.builder.ins().select(is_capital, lower, unit)
            });
            this.builder.ins().icmp(codes(order).0, left, right)
        };
        self.usually(are_ascii, by_letters, in_full)
    }

    /// Compares with a constant word or letter by the bits, where those can tell.
    fn equals_text(&mut self, bits: ir::Value, text: Value) -> Option<ir::Value> {
        let Pattern { ignored, lower, boolean, last_told } =
            self.program.constants.pattern(text)?;
        let fits = |this: &mut Self| {
            let folded = this.builder.ins().bor_imm_s(bits, ignored as i64);
            let is_word = this.holds(IntCC::Equal, folded, lower.0 as i64);
            if boolean == lower {
                return is_word;
            }
            let is_boolean = this.holds(IntCC::Equal, bits, boolean.0 as i64);
            this.builder.ins().bor(is_word, is_boolean)
        };
        if last_told.0 == u64::MAX {
            return Some(fits(self));
        }
        let bits_can_tell = self.holds(IntCC::UnsignedLessThanOrEqual, bits, last_told.0 as i64);
        Some(self.either(bits_can_tell, fits, |this| {
            let text = this.integer(text.0 as i64);
            let order = this.call_helper(helpers::compare as *const (), [bits, text]);
            this.holds(IntCC::Equal, order, 0)
        }))
    }
}
