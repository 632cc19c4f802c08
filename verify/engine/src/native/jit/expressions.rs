//! Machine code for expressions. Every value is held as a float, whatever its bits mean.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::Ieee64;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use scratchproof_sb3::catalogue::Opcode::{self, *};

use super::helpers;
use super::translator::Translator;
use crate::native::blocks::Function;
use crate::native::list::List;
use crate::native::program::{Expression, Slot};
use crate::native::value::{Kind, Value};

/// Whether the block is left to the interpreter's `evaluate`.
fn is_opaque(expression: &Expression) -> bool {
    match expression {
        Expression::Block(opcode, operands) => {
            let is_compiled = matches!(
                opcode,
                Add | Subtract
                    | Multiply
                    | Divide
                    | Mod
                    | LessThan
                    | Equals
                    | GreaterThan
                    | And
                    | Or
                    | Not
                    | Random
                    | Join
                    | LetterOf
                    | LengthOf
                    | ItemOfList
                    | LengthOfList
            );
            !is_compiled
                || operands.len() != opcode.slots().len()
                || operands.iter().any(|operand| matches!(operand, Expression::After(..)))
        }
        other => matches!(other, Expression::After(..)),
    }
}

pub fn may_draw_in_helper(expression: &Expression) -> bool {
    is_opaque(expression) || matches!(expression, Expression::Block(Random, _))
}

/// Whether it may allocate, or take long.
pub fn takes_effort(expression: &Expression) -> bool {
    is_opaque(expression) || matches!(expression, Expression::Block(Join, _))
}

impl<'a> Translator<'a> {
    /// Exactly the expression's value.
    pub fn value(&mut self, expression: &'a Expression) -> ir::Value {
        let (opcode, operands) = match expression {
            Expression::Constant(value) => return self.constant(*value),
            Expression::Variable(slot) => return self.read(*slot),
            Expression::Block(opcode, operands) if !is_opaque(expression) => {
                (*opcode, &operands[..])
            }
            Expression::Maths(..) => return self.exact_number(expression),
            _ => {
                let pointer = self.address_of(expression);
                return self.helper_value(helpers::evaluate as *const (), [self.frame, pointer]);
            }
        };
        match (opcode, operands) {
            (ItemOfList, [position, Expression::List(list)]) => {
                self.item(position, *list, Value::EMPTY)
            }
            (LengthOfList, [Expression::List(list)]) => {
                let length = self.list_field(*list, List::LENGTH);
                self.builder.ins().fcvt_from_sint(F64, length)
            }
            (Random | Join, [left, right]) => {
                let operands = [self.value(left), self.value(right)];
                self.helper_value(
                    if opcode == Random {
                        helpers::random as *const ()
                    } else {
                        helpers::join as *const ()
                    },
                    operands,
                )
            }
            (LetterOf, [position, text]) => {
                let operands = [self.exact_number(position), self.value(text)];
                self.helper_value(helpers::letter as *const (), operands)
            }
            (LengthOf, [text]) => {
                let text = self.value(text);
                self.helper_value(helpers::length as *const (), [text; 2])
            }
            (Add | Subtract | Multiply | Divide | Mod, _) => self.exact_number(expression),
            _ => {
                let condition = self.condition(expression);
                let (bit, falsehood) = (
                    self.builder.ins().uextend(I64, condition),
                    self.integer(Value::FALSE.0 as i64),
                );
                let bits = self.builder.ins().bor(bit, falsehood);
                self.as_float(bits)
            }
        }
    }

    /// The expression cast to a number, or else NaN: whoever uses it must bet against that.
    pub fn number(&mut self, expression: &'a Expression) -> ir::Value {
        match expression {
            Expression::Maths(function, operand) => self.maths(function, operand),
            Expression::Block(opcode @ (Add | Subtract | Multiply | Divide | Mod), operands)
                if !is_opaque(expression) =>
            {
                let (left, right) = (self.number(&operands[0]), self.number(&operands[1]));
                match opcode {
                    Add => self.builder.ins().fadd(left, right),
                    Subtract => self.builder.ins().fsub(left, right),
                    Multiply => self.builder.ins().fmul(left, right),
                    Divide => self.divide(left, right, &operands[1]),
                    _ => self.modulo(left, right, &operands[1]),
                }
            }
            _ => {
                let value = match expression {
                    Expression::Block(ItemOfList, operands)
                        if let [position, Expression::List(list)] = &operands[..]
                            && !is_opaque(expression) =>
                    {
                        self.item(position, *list, Value::ZERO)
                    }
                    _ => self.value(expression),
                };
                if self.may_be_text(expression) { self.cast_to_number(value) } else { value }
            }
        }
    }

    pub fn variable_as_number(&mut self, slot: Slot) -> ir::Value {
        let value = self.read(slot);
        if self.may_be_text(&Expression::Variable(slot)) {
            self.cast_to_number(value)
        } else {
            value
        }
    }

    fn exact_number(&mut self, expression: &'a Expression) -> ir::Value {
        let number = self.number(expression);
        self.bet_on_number(number);
        number
    }

    pub fn bet_on_number(&mut self, value: ir::Value) {
        let is_number = self.builder.ins().fcmp(FloatCC::Ordered, value, value);
        self.bet(is_number);
    }

    pub fn may_be_text(&self, expression: &Expression) -> bool {
        let source = expression.source(self.routine.sprite, self.routine_index);
        expression.makes_text()
            || source.is_some_and(|holder| self.program.textual.contains(&holder))
    }

    fn cast_to_number(&mut self, value: ir::Value) -> ir::Value {
        let is_number = self.builder.ins().fcmp(FloatCC::Ordered, value, value);
        self.choose(is_number, value, |this| {
            this.helper_value(helpers::number as *const (), [value; 2])
        })
    }

    /// `quick` where `condition` holds, and else what `slow` works out.
    pub fn choose(
        &mut self,
        condition: ir::Value,
        quick: ir::Value,
        slow: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let (other, joined) = (self.builder.create_block(), self.builder.create_block());
        let result =
            self.builder.append_block_param(joined, self.builder.func.dfg.value_type(quick));
        self.builder.ins().brif(condition, joined, &[quick.into()], other, &[]);
        self.builder.switch_to_block(other);
        let slow = slow(self);
        self.builder.ins().jump(joined, &[slow.into()]);
        self.builder.switch_to_block(joined);
        result
    }

    fn maths(&mut self, function: &'a Function, operand: &'a Expression) -> ir::Value {
        let number = self.number(operand);
        match function {
            Function::Abs => self.builder.ins().fabs(number),
            Function::Floor => self.builder.ins().floor(number),
            Function::Ceiling => self.builder.ins().ceil(number),
            Function::Sqrt => self.builder.ins().sqrt(number),
            Function::Round => {
                let (ceiling, half, one) = (
                    self.builder.ins().ceil(number),
                    self.constant(0.5.into()),
                    self.constant(1.0.into()),
                );
                let (middle, floor) =
                    (self.builder.ins().fsub(ceiling, half), self.builder.ins().fsub(ceiling, one));
                let goes_down = self.builder.ins().fcmp(FloatCC::GreaterThan, middle, number);
                self.builder.ins().select(goes_down, floor, ceiling)
            }
            _ => {
                self.bet_on_number(number);
                let function = self.address_of(function);
                self.helper_value(helpers::maths as *const (), [function, number])
            }
        }
    }

    /// Multiplying is faster, and is exact for a power of two.
    fn divide(&mut self, left: ir::Value, right: ir::Value, divisor: &Expression) -> ir::Value {
        match constant_number(divisor).filter(|divisor| {
            divisor.is_normal() && divisor.to_bits() << 12 == 0 && divisor.recip().is_normal()
        }) {
            Some(divisor) => {
                let reciprocal = self.constant(divisor.recip().into());
                self.builder.ins().fmul(left, reciprocal)
            }
            None => self.builder.ins().fdiv(left, right),
        }
    }

    /// The fused `left - quotient * right` is rounded once, like Scratch's result. A quotient that is
    /// wrong, or not exact, puts it outside the range from 0 to `right`.
    fn modulo(&mut self, left: ir::Value, right: ir::Value, divisor: &Expression) -> ir::Value {
        let ratio = match constant_number(divisor) {
            // Rounded up, so that a multiple of the divisor does not come out just too low.
            Some(divisor) if divisor.to_bits() << 12 != 0 => {
                let reciprocal = self.constant(divisor.recip().next_up().into());
                self.builder.ins().fmul(left, reciprocal)
            }
            _ => self.divide(left, right, divisor),
        };
        let (quotient, negated) = (self.builder.ins().floor(ratio), self.builder.ins().fneg(right));
        let remainder = self.builder.ins().fma(quotient, negated, left);
        // As whole numbers, the bits of floats from +0 up are in order, and all others lie above.
        let (left_bits, remainder_bits, right_bits) =
            (self.as_bits(left), self.as_bits(remainder), self.as_bits(right));
        if !constant_number(divisor).is_some_and(|divisor| divisor > 0.0 && divisor.is_finite()) {
            let is_positive = self.builder.ins().icmp_imm_s(
                IntCC::UnsignedLessThan,
                right_bits,
                f64::INFINITY.to_bits() as i64,
            );
            self.bet(is_positive);
        }
        let is_in_range =
            self.builder.ins().icmp(IntCC::UnsignedLessThan, remainder_bits, right_bits);
        self.bet(is_in_range);
        // Scratch gives -0 for a negative multiple.
        let is_plain = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, left_bits, 0);
        self.choose(is_plain, remainder, |this| {
            let zero = this.constant((-0.0).into());
            this.builder.ins().select(remainder_bits, remainder, zero)
        })
    }

    /// 1 or 0, in a byte.
    pub fn condition(&mut self, expression: &'a Expression) -> ir::Value {
        match expression {
            Expression::Block(opcode @ (LessThan | Equals | GreaterThan), operands)
                if !is_opaque(expression) =>
            {
                self.compare(*opcode, &operands[0], &operands[1])
            }
            Expression::Block(opcode @ (And | Or), operands) if !is_opaque(expression) => {
                let (left, right) = (self.condition(&operands[0]), self.condition(&operands[1]));
                if *opcode == And {
                    self.builder.ins().band(left, right)
                } else {
                    self.builder.ins().bor(left, right)
                }
            }
            Expression::Block(Not, operands) if !is_opaque(expression) => {
                let operand = self.condition(&operands[0]);
                self.builder.ins().icmp_imm_s(IntCC::Equal, operand, 0)
            }
            Expression::Constant(value) => {
                self.builder.ins().iconst(I8, i64::from(self.program.constants.truth(*value)))
            }
            _ => {
                let value = self.value(expression);
                let (bits, falsehood) = (self.as_bits(value), self.integer(Value::FALSE.0 as i64));
                let bit = self.builder.ins().isub(bits, falsehood);
                let is_boolean = self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, bit, 2);
                let bit = self.choose(is_boolean, bit, |this| {
                    this.call_helper(helpers::truth as *const (), [bits; 2])
                });
                self.builder.ins().ireduce(I8, bit)
            }
        }
    }

    fn compare(
        &mut self,
        opcode: Opcode,
        left: &'a Expression,
        right: &'a Expression,
    ) -> ir::Value {
        let (by_float, by_order) = match opcode {
            LessThan => (FloatCC::LessThan, IntCC::SignedLessThan),
            Equals => (FloatCC::Equal, IntCC::Equal),
            _ => (FloatCC::GreaterThan, IntCC::SignedGreaterThan),
        };
        // Text such as `.5` equals its number when the other side is a number too.
        let spelled = |side: &Expression| match side {
            Expression::Constant(value) => Some(self.program.constants.javascript_number(*value))
                .filter(|number| !number.is_nan()),
            _ => None,
        };
        let sides = [left, right].map(|side| (side, spelled(side)));
        if sides.iter().all(|(side, spelled)| spelled.is_some() || !self.may_be_text(side)) {
            let [left, right] = sides.map(|(side, spelled)| match spelled {
                Some(number) => self.constant(number.into()),
                // Past the end of a list, an item adds as 0 but does not compare as 0.
                None if matches!(side, Expression::Block(ItemOfList, _)) => self.value(side),
                None => self.number(side),
            });
            let are_numbers = self.builder.ins().fcmp(FloatCC::Ordered, left, right);
            self.bet(are_numbers);
            return self.builder.ins().fcmp(by_float, left, right);
        }
        if let (Equals, Expression::Constant(text), other)
        | (Equals, other, Expression::Constant(text)) = (opcode, left, right)
            && let Some(equals) = self.equals_text(other, *text)
        {
            return equals;
        }
        let (left, right) = (self.value(left), self.value(right));
        let (are_numbers, quick) = (
            self.builder.ins().fcmp(FloatCC::Ordered, left, right),
            self.builder.ins().fcmp(by_float, left, right),
        );
        self.choose(are_numbers, quick, |this| {
            let (left, right, equal) = (this.as_bits(left), this.as_bits(right), this.integer(0));
            let are_identical = this.builder.ins().icmp(IntCC::Equal, left, right);
            let order = this.choose(are_identical, equal, |this| {
                this.call_helper(helpers::compare as *const (), [left, right])
            });
            this.builder.ins().icmp_imm_s(by_order, order, 0)
        })
    }

    /// Compares with a constant word or letter by the bits, where those can tell.
    fn equals_text(&mut self, other: &'a Expression, text: Value) -> Option<ir::Value> {
        // The values from `first`, `count` of them, are equal if their bits are, those of `ignored` aside.
        let (first, count, ignored) = match text.kind() {
            Kind::Unit(unit @ ..0x80) => {
                (Value::unit(0).0, 0x80, if (unit as u8).is_ascii_alphabetic() { 0x20 } else { 0 })
            }
            _ => (0, self.program.constants.first_rival(text)?.0, 0),
        };
        let (value, wanted) = (self.value(other), self.integer(text.0 as i64));
        let bits = self.as_bits(value);
        let offset = self.builder.ins().iadd_imm_s(bits, first.wrapping_neg() as i64);
        let bits_can_tell =
            self.builder.ins().icmp_imm_s(IntCC::UnsignedLessThan, offset, count as i64);
        let difference = self.builder.ins().bxor(bits, wanted);
        let difference = self.builder.ins().band_imm_s(difference, !ignored);
        let difference = self.choose(bits_can_tell, difference, |this| {
            this.call_helper(helpers::compare as *const (), [bits, wanted])
        });
        Some(self.builder.ins().icmp_imm_s(IntCC::Equal, difference, 0))
    }

    pub fn constant(&mut self, value: Value) -> ir::Value {
        self.builder.ins().f64const(Ieee64::with_bits(value.0))
    }

    fn helper_value(&mut self, helper: *const (), arguments: [ir::Value; 2]) -> ir::Value {
        let bits = self.call_helper(helper, arguments);
        self.as_float(bits)
    }
}

fn constant_number(expression: &Expression) -> Option<f64> {
    if let Expression::Constant(value) = expression { value.as_number() } else { None }
}
