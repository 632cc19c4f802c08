use std::cmp::Ordering;

use scratchproof_sb3::catalogue::Opcode;

use super::role::{Operator, Role};
use crate::instruments::DrawRange;
use crate::limits::Limit;
use crate::native::casts::modulo;
use crate::native::function::Function;
use crate::native::machine::Machine;
use crate::native::program::Expression;
use crate::native::registers::Arguments;
use crate::native::value::Value;

impl Machine {
    /// Any reporter.
    pub(super) fn reporter(&mut self, opcode: Opcode, operands: &[Expression]) -> Value {
        match (Role::of(opcode), operands) {
            (Role::Operator(Operator::Contains | Operator::MathOp), _) => {
                self.rarer_reporter(opcode, operands)
            }
            (Role::Operator(block), [first, ..]) => {
                self.operator(block, first, operands.get(1).unwrap_or(first))
            }
            (_, [index, Expression::List(list)]) if opcode == Opcode::ItemOfList => {
                let index = self.evaluate(index);
                self.locate(*list).map_or(Value::EMPTY, |list| self.item(list, index))
            }
            _ => self.rarer_reporter(opcode, operands),
        }
    }

    #[inline(never)]
    fn rarer_reporter(&mut self, opcode: Opcode, operands: &[Expression]) -> Value {
        let arguments = self.arguments(operands);
        self.report_on(opcode, operands, arguments)
    }

    /// A reporter other than those that machine code has its own form of.
    #[inline(always)]
    pub fn report_on(
        &mut self,
        opcode: Opcode,
        operands: &[Expression],
        arguments: Arguments,
    ) -> Value {
        let [first, second, _] = arguments;
        match Role::of(opcode) {
            Role::ListReporter(block) => self.list_reporter(block, operands, arguments),
            Role::Sense(block) => self.sense(block, arguments),
            Role::Operator(Operator::Contains) => self.heap.contains(first, second).into(),
            Role::Operator(Operator::MathOp) => {
                Function::named(&self.lower_case(first)).apply(self.heap.number(second)).into()
            }
            _ => unreachable!("{opcode:?} was loaded as a reporter"),
        }
    }

    /// Both sides of `and` and `or` are evaluated. An operator with one operand ignores `right`.
    #[inline]
    fn operator(&mut self, block: Operator, left: &Expression, right: &Expression) -> Value {
        let both = |machine: &mut Self| (machine.evaluate(left), machine.evaluate(right));
        match block {
            Operator::Add | Operator::Subtract => {
                let (left, right) = (self.evaluate_or_symbol(left), self.evaluate_or_symbol(right));
                self.sum(left, if block == Operator::Add { 1.0 } else { -1.0 }, right)
            }
            Operator::Multiply => (self.number(left) * self.number(right)).into(),
            Operator::Divide => (self.number(left) / self.number(right)).into(),
            Operator::Mod => modulo(self.number(left), self.number(right)).into(),
            Operator::LessThan => self.compare(left, right).is_lt().into(),
            Operator::Equals => self.compare(left, right).is_eq().into(),
            Operator::GreaterThan => self.compare(left, right).is_gt().into(),
            Operator::And => (self.test(left) & self.test(right)).into(),
            Operator::Or => (self.test(left) | self.test(right)).into(),
            Operator::Not => (!self.test(left)).into(),
            Operator::Random => {
                let (from, to) = both(self);
                self.pick_random(from, to).into()
            }
            Operator::Join => {
                let (left, right) = both(self);
                self.join(left, right)
            }
            Operator::LetterOf => {
                let (position, text) = both(self);
                self.letter(self.heap.number(position) as i64, text)
            }
            Operator::LengthOf => {
                let text = self.evaluate(left);
                self.heap.letters(text).len().into()
            }
            Operator::Contains | Operator::MathOp => unreachable!("these are rarer reporters"),
        }
    }

    #[inline]
    fn compare(&mut self, left: &Expression, right: &Expression) -> Ordering {
        let (left, right) = (self.evaluate_or_symbol(left), self.evaluate_or_symbol(right));
        self.order(left, right)
    }

    pub fn pick_random(&mut self, from: Value, to: Value) -> f64 {
        let (one, other) = (self.heap.number(from), self.heap.number(to));
        let (low, high) = if one <= other { (one, other) } else { (other, one) };
        if low == high {
            low
        } else if self.heap.is_whole(from) && self.heap.is_whole(to) {
            let range = DrawRange { low, high, are_whole: true };
            self.draw_from(range, |fraction| low + (fraction * (high + 1.0 - low)).floor())
        } else {
            self.draw_from(DrawRange { low, high, are_whole: false }, |fraction| {
                fraction * (high - low) + low
            })
        }
    }

    #[inline(always)]
    pub fn join(&mut self, left: Value, right: Value) -> Value {
        if !self.has_room_for_text() {
            return Value::EMPTY;
        }
        self.heap.join(left, right).unwrap_or_else(|| {
            self.fail(Limit::Text);
            Value::EMPTY
        })
    }

    #[inline]
    pub fn letter(&mut self, position: i64, text: Value) -> Value {
        let unit = self.heap.letters(text).get((position as usize).wrapping_sub(1));
        unit.copied().map_or(Value::EMPTY, Value::unit)
    }
}
