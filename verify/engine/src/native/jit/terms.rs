//! Machine code for terms, and for the ways from one type to another.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder};
use scratchproof_stage::NO_FRACTION;

use super::emitter::{Emitter, Register, machine_type};
use super::helpers;
use crate::native::function::Function;
use crate::native::machine::Machine;
use crate::native::middle::form::{Form, Term};
use crate::native::middle::types::{Range, Type};
use crate::native::seen::Kinds;
use crate::native::value::Value;

impl<'a> Emitter<'a> {
    pub fn term(&mut self, term: &'a Term<'a>) -> ir::Value {
        let kind = machine_type(term.kind);
        match term.form {
            Form::Constant(value) => match term.kind {
                Type::Whole(_) => self.integer(value.raw() as i64),
                Type::Number | Type::Unchecked => self.float(value.raw()),
                Type::Truth => self.builder.ins().iconst(I8, i64::from(value == Value::TRUE)),
                Type::Any => self.integer(value.0 as i64),
            },
            Form::Held(slot) => self.get(Register::Variable(slot, kind)),
            Form::Load(slot) => {
                let place = self.place_of(slot);
                self.load(kind, place)
            }
            Form::Hold(slot, ref inner) => {
                let value = self.term(inner);
                self.set(Register::Variable(slot, kind), value);
                value
            }
            Form::After(ref effects, ref last) => {
                effects.iter().for_each(|effect| self.effect(effect, &mut None));
                self.term(last)
            }
            Form::Convert(ref inner) => {
                let value = self.term(inner);
                self.convert(value, inner.kind, term.kind)
            }
            Form::Canonical(ref inner) => {
                let float = self.term(inner);
                let (is_number, bits) = (self.is_number(float), self.as_bits(float));
                let nan = self.integer(Value::from(f64::NAN).0 as i64);
                self.builder.ins().select(is_number, bits, nan)
            }
            Form::Truncate(ref inner) => {
                let float = self.term(inner);
                let is_whole = matches!(inner.form, Form::Maths(Function::Floor, _));
                let whole = if is_whole { float } else { self.builder.ins().floor(float) };
                let bits = self.with_integer_bits(whole);
                self.builder.ins().iadd_imm_s(bits, NO_FRACTION.to_bits().wrapping_neg() as i64)
            }
            Form::Cast(ref inner, kinds) => self.cast(inner, kinds, term.kind),
            Form::Arithmetic { operator, ref operands, minds_zero } => match term.kind {
                Type::Whole(range) => self.on_integers(operator, operands, range, minds_zero),
                _ => self.on_floats(operator, operands),
            },
            Form::Maths(function, ref operand) => self.maths(function, operand),
            Form::Compare(order, ref sides, kinds) => self.compare(order, sides, kinds),
            Form::And(ref both) => {
                let [left, right] = self.terms(both);
                self.builder.ins().band(left, right)
            }
            Form::Or(ref both) => {
                let [left, right] = self.terms(both);
                self.builder.ins().bor(left, right)
            }
            Form::Not(ref inner) => {
                let truth = self.term(inner);
                self.builder.ins().bxor_imm_u(truth, 1)
            }
            Form::Item { list, ref position, may_miss } => {
                self.item(list, position, may_miss, kind)
            }
            Form::LengthOfList(list) => self.length(list),
            Form::Letter(ref both, kinds) => self.letter(both, kinds),
            Form::LengthOfText(ref text, kinds) => self.length_of_text(text, kinds),
            Form::Join { ref sides, adds_letter, kinds } => self.join(sides, adds_letter, kinds),
            Form::Digit(ref number) => {
                let number = self.term(number);
                self.builder.ins().iadd_imm_s(number, Value::unit(b'0'.into()).0 as i64)
            }
            Form::Random(ref ends) => {
                let helper = if term.kind == Type::Any {
                    helpers::random as *const ()
                } else {
                    helpers::whole_random as *const ()
                };
                let ends = self.terms(ends);
                self.call_helper(helper, ends)
            }
            Form::Report(expression, ref arguments) => {
                self.hand_over(helpers::report as *const (), expression, arguments)
            }
            Form::HasStopped => {
                self.load(I8, (self.machine, offset_of!(Machine, registers.has_stopped)))
            }
        }
    }

    pub fn terms(&mut self, both: &'a [Term<'a>; 2]) -> [ir::Value; 2] {
        both.each_ref().map(|term| self.term(term))
    }

    /// Ends the block with a jump to the first way if the condition is false, and else to the second.
    pub fn branch(&mut self, condition: &'a Term<'a>, [if_false, if_true]: [Block; 2]) {
        if let Form::Not(inner) = &condition.form {
            return self.branch(inner, [if_true, if_false]);
        }
        let truth = self.term(condition);
        self.builder.ins().brif(truth, if_true, &[], if_false, &[]);
    }

    /// A float or bits, which memory does not tell apart.
    pub fn as_stored(&mut self, value: ir::Value, kind: Type) -> ir::Value {
        self.convert(value, kind, if kind.is_numeric() { Type::Number } else { Type::Any })
    }

    pub fn is_number(&mut self, float: ir::Value) -> ir::Value {
        self.builder.ins().fcmp(FloatCC::Ordered, float, float)
    }

    pub fn convert(&mut self, value: ir::Value, from: Type, to: Type) -> ir::Value {
        match (from, to) {
            _ if from == to => value,
            (Type::Whole(known), Type::Whole(wanted)) => {
                self.guard_range(value, known, wanted);
                value
            }
            (Type::Whole(_), Type::Number | Type::Unchecked) => {
                self.builder.ins().fcvt_from_sint(F64, value)
            }
            (Type::Number | Type::Unchecked, Type::Whole(range)) => {
                self.float_as_integer(value, range)
            }
            (Type::Number | Type::Any, Type::Unchecked) => self.as_float(value),
            (Type::Unchecked, Type::Number) => {
                let is_number = self.is_number(value);
                self.guard(is_number);
                value
            }
            (Type::Whole(_) | Type::Number | Type::Unchecked, Type::Any) => {
                let number = self.convert(value, from, Type::Number);
                self.as_bits(number)
            }
            (Type::Truth, Type::Any) => {
                let bit = self.builder.ins().uextend(I64, value);
                self.builder.ins().bor_imm_s(bit, Value::FALSE.0 as i64)
            }
            (Type::Any, Type::Truth) => {
                let (is_boolean, bit) = self.among(value, Value::FALSE, 2);
                self.guard(is_boolean);
                self.builder.ins().ireduce(I8, bit)
            }
            _ => unreachable!("only a cast leads from {from:?} to {to:?}"),
        }
    }

    fn guard_range(&mut self, whole: ir::Value, known: Range, wanted: Range) {
        if known.low < wanted.low {
            self.guard_that(whole, IntCC::SignedGreaterThanOrEqual, wanted.low);
        }
        if known.high > wanted.high {
            self.guard_that(whole, IntCC::SignedLessThanOrEqual, wanted.high);
        }
    }

    /// The low bits are the nearest integer. Cranelift's own conversion has a jump.
    pub fn with_integer_bits(&mut self, float: ir::Value) -> ir::Value {
        let large = self.float(NO_FRACTION);
        let sum = self.builder.ins().fadd(float, large);
        self.as_bits(sum)
    }

    /// If it is cut down to the range and still has the float's bits, it is that float.
    fn float_as_integer(&mut self, float: ir::Value, range: Range) -> ir::Value {
        let (whole, known) = if range.is_within(Range::SMALL) {
            let bits = self.with_integer_bits(float);
            let low_half = self.builder.ins().ireduce(I32, bits);
            (self.builder.ins().sextend(I64, low_half), Range::SMALL)
        } else {
            (self.builder.ins().fcvt_to_sint_sat(I64, float), Range::ALL)
        };
        self.guard_range(whole, known, range);
        let again = self.builder.ins().fcvt_from_sint(F64, whole);
        let [bits, bits_again] = [float, again].map(|float| self.as_bits(float));
        let is_same = self.builder.ins().icmp(IntCC::Equal, bits, bits_again);
        self.guard(is_same);
        whole
    }

    /// Whether a value is one of `count` from `first` on, and which.
    pub fn among(&mut self, bits: ir::Value, first: Value, count: u64) -> (ir::Value, ir::Value) {
        let offset = self.builder.ins().iadd_imm_s(bits, first.0.wrapping_neg() as i64);
        (self.holds(IntCC::UnsignedLessThan, offset, count as i64), offset)
    }

    pub fn is_short(&mut self, bits: ir::Value) -> ir::Value {
        self.holds(IntCC::UnsignedLessThan, bits, Value::FIRST_PACKED.0 as i64)
    }

    /// Whether a value is a digit or a boolean, and then its number; else 0.
    pub fn small_number(&mut self, bits: ir::Value) -> (ir::Value, ir::Value) {
        let (is_digit, digit) = self.among(bits, Value::unit(b'0'.into()), 10);
        let (is_boolean, bit) = self.among(bits, Value::FALSE, 2);
        let zero = self.integer(0);
        let bit = self.builder.ins().select(is_boolean, bit, zero);
        (
            self.builder.ins().bor(is_digit, is_boolean),
            self.builder.ins().select(is_digit, digit, bit),
        )
    }

    fn cast(&mut self, operand: &'a Term<'a>, kinds: Kinds, to: Type) -> ir::Value {
        let value = self.term(operand);
        match (operand.kind, to) {
            (Type::Truth, _) => self.builder.ins().uextend(I64, value),
            (Type::Whole(_), _) => self.holds(IntCC::NotEqual, value, 0),
            (Type::Number | Type::Unchecked, _) => {
                let zero = self.float(0.0);
                self.builder.ins().fcmp(FloatCC::NotEqual, value, zero)
            }
            (Type::Any, Type::Truth) => {
                let (is_boolean, bit) = self.among(value, Value::FALSE, 2);
                let bit = self.either(
                    is_boolean,
                    |_| bit,
                    |this| this.call_helper(helpers::truth as *const (), [value]),
                );
                self.builder.ins().ireduce(I8, bit)
            }
            (Type::Any, Type::Whole(_)) => {
                let (is_small, _) =
                    self.among(value, Value::FALSE, Value::FIRST_PACKED.0 - Value::FALSE.0);
                self.guard(is_small);
                self.small_number(value).1
            }
            (Type::Any, _) => {
                let float = self.as_float(value);
                let is_number = self.is_number(float);
                self.either(is_number, |_| float, |this| this.other_as_number(value, kinds))
            }
        }
    }

    fn other_as_number(&mut self, bits: ir::Value, kinds: Kinds) -> ir::Value {
        if kinds.has(Kinds::TEXT) {
            let number = self.call_helper(helpers::number as *const (), [bits]);
            return self.as_float(number);
        }
        let is_short = self.is_short(bits);
        self.guard(is_short);
        let (_, number) = self.small_number(bits);
        self.builder.ins().fcvt_from_sint(F64, number)
    }
}
