use std::cmp::Ordering;
use std::f64::consts::{LN_10, PI};

use scratchproof_sb3::catalogue::Opcode;

use super::role::{Operator, Role};
use crate::lens::Lots;
use crate::limits::Limit;
use crate::maths;
use crate::native::casts::{modulo, round, to_ten_places};
use crate::native::machine::Machine;
use crate::native::program::Expression;
use crate::native::value::Value;

/// A function of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Function {
    Round,
    Abs,
    Floor,
    Ceiling,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Ln,
    Log,
    Exp,
    Exp10,
    /// What an unknown choice gives.
    Zero,
}

impl Function {
    pub fn named(lower_case: &str) -> Self {
        match lower_case {
            "abs" => Function::Abs,
            "floor" => Function::Floor,
            "ceiling" => Function::Ceiling,
            "sqrt" => Function::Sqrt,
            "sin" => Function::Sin,
            "cos" => Function::Cos,
            "tan" => Function::Tan,
            "asin" => Function::Asin,
            "acos" => Function::Acos,
            "atan" => Function::Atan,
            "ln" => Function::Ln,
            "log" => Function::Log,
            "e ^" => Function::Exp,
            "10 ^" => Function::Exp10,
            _ => Function::Zero,
        }
    }

    pub fn apply(self, number: f64) -> f64 {
        match self {
            Function::Round => round(number),
            Function::Abs => number.abs(),
            Function::Floor => number.floor(),
            Function::Ceiling => number.ceil(),
            Function::Sqrt => number.sqrt(),
            Function::Sin => to_ten_places(libm::sin(PI * number / 180.0)),
            Function::Cos => to_ten_places(libm::cos(PI * number / 180.0)),
            Function::Tan => match number % 360.0 {
                -270.0 | 90.0 => f64::INFINITY,
                -90.0 | 270.0 => f64::NEG_INFINITY,
                angle => to_ten_places(libm::tan(PI * angle / 180.0)),
            },
            Function::Asin => libm::asin(number) * 180.0 / PI,
            Function::Acos => libm::acos(number) * 180.0 / PI,
            Function::Atan => libm::atan(number) * 180.0 / PI,
            Function::Ln => libm::log(number),
            Function::Log => libm::log(number) / LN_10,
            Function::Exp => maths::exp(number),
            Function::Exp10 => libm::pow(10.0, number),
            Function::Zero => 0.0,
        }
    }
}

impl Machine {
    /// Any reporter.
    pub(super) fn reporter(&mut self, opcode: Opcode, operands: &[Expression]) -> Value {
        match (Role::of(opcode), operands) {
            (Role::Operator(block), [first, ..]) => {
                self.operator(block, first, operands.get(1).unwrap_or(first))
            }
            (_, [index, Expression::List(list)]) if opcode == Opcode::ItemOfList => {
                let index = self.evaluate(index);
                self.item(*list, index)
            }
            _ => self.rarer_reporter(opcode, operands),
        }
    }

    #[inline(never)]
    fn rarer_reporter(&mut self, opcode: Opcode, operands: &[Expression]) -> Value {
        let arguments = self.arguments(operands);
        match Role::of(opcode) {
            Role::ListReporter(block) => self.list_reporter(block, operands, arguments),
            Role::Sense(block) => self.sense(block, arguments),
            _ => unreachable!("{opcode:?} was loaded as a reporter"),
        }
    }

    /// Both sides of `and` and `or` are evaluated. An operator with one operand ignores `right`.
    #[inline]
    fn operator(&mut self, block: Operator, left: &Expression, right: &Expression) -> Value {
        let both = |machine: &mut Self| (machine.evaluate(left), machine.evaluate(right));
        match block {
            Operator::Add => (self.number(left) + self.number(right)).into(),
            Operator::Subtract => (self.number(left) - self.number(right)).into(),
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
                self.letter(self.heap.number(position), text)
            }
            Operator::LengthOf => {
                let text = self.evaluate(left);
                self.heap.letters(text).len().into()
            }
            Operator::Contains => {
                let (whole, part) = both(self);
                self.heap.contains(whole, part).into()
            }
            Operator::MathOp => {
                let (name, operand) = both(self);
                Function::named(&self.lower_case(name)).apply(self.heap.number(operand)).into()
            }
        }
    }

    #[inline]
    fn compare(&mut self, left: &Expression, right: &Expression) -> Ordering {
        let (left, right) = (self.evaluate(left), self.evaluate(right));
        self.heap.compare(left, right)
    }

    pub fn pick_random(&mut self, from: Value, to: Value) -> f64 {
        let (one, other) = (self.heap.number(from), self.heap.number(to));
        let (low, high) = if one <= other { (one, other) } else { (other, one) };
        if low == high {
            low
        } else if self.heap.is_whole(from) && self.heap.is_whole(to) {
            let lots = Lots { low, high, are_whole: true };
            self.draw_lot(lots, |fraction| low + (fraction * (high + 1.0 - low)).floor())
        } else {
            self.draw_lot(Lots { low, high, are_whole: false }, |fraction| {
                fraction * (high - low) + low
            })
        }
    }

    #[inline]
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
    pub fn letter(&mut self, position: f64, text: Value) -> Value {
        let index = position - 1.0;
        let unit = self.heap.letters(text).get(index as i64 as usize).copied();
        unit.filter(|_| index >= 0.0).map_or(Value::EMPTY, Value::unit)
    }
}
