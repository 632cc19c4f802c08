//! Comparisons, and what their outcome tells about ranges.

use std::cmp::Ordering;

use scratchproof_sb3::catalogue::Opcode;

use super::Typist;
use super::values::Need;
use crate::native::middle::form::{Form, Term};
use crate::native::middle::types::{Cell, Held, Range, Type};
use crate::native::program::Expression;

impl<'a> Typist<'a, '_> {
    pub(super) fn truth(&mut self, expression: &'a Expression) -> Term<'a> {
        let term = self.value(expression, Need::Any);
        match (term.kind, term.as_constant()) {
            (Type::Truth, _) => term,
            (_, Some(value)) => Term::constant(self.program.constants.truth(value).into()),
            _ => Term::new(Type::Truth, Form::Cast(term.checked().into(), expression.kinds())),
        }
    }

    pub(super) fn compare(&mut self, opcode: Opcode, sides: [&'a Expression; 2]) -> Term<'a> {
        let order = match opcode {
            Opcode::LessThan => Ordering::Less,
            Opcode::Equals => Ordering::Equal,
            _ => Ordering::Greater,
        };
        let mut terms = sides.map(|side| self.value(side, Need::Any));
        // Beside a number, a constant such as `.5` or true compares as the number that it spells.
        for side in 0..2 {
            let spelled =
                terms[side].as_constant().map(|it| self.program.constants.javascript_number(it));
            if let Some(number) =
                spelled.filter(|it| !it.is_nan() && terms[1 - side].kind.is_numeric())
            {
                terms[side] = Term::constant(number.into());
            }
        }
        let terms = match terms.each_ref().map(|term| term.kind) {
            [Type::Whole(_), Type::Whole(_)] => terms,
            [left, right] if left.is_numeric() && right.is_numeric() => terms.map(Term::into_float),
            _ => terms.map(|term| {
                let kind = if term.kind.is_numeric() { Type::Number } else { Type::Any };
                term.to(kind)
            }),
        };
        Term::new(Type::Truth, Form::Compare(order, terms.into(), sides.map(Expression::kinds)))
    }
}

/// Narrows the ranges in `held` to those in which the condition has this truth.
pub fn knowing(mut held: Held, condition: &Term, truth: bool) -> Held {
    match &condition.form {
        Form::Not(inner) => knowing(held, inner, !truth),
        Form::And(both) if truth => both.iter().fold(held, |held, one| knowing(held, one, truth)),
        Form::Or(both) if !truth => both.iter().fold(held, |held, one| knowing(held, one, truth)),
        Form::Compare(order, sides, _) => {
            for (side, order) in [(0, *order), (1, order.reverse())] {
                if let Form::Held(slot) | Form::Hold(slot, _) = sides[side].form
                    && let Some(Type::Whole(own)) = held.get(Cell::Variable(slot))
                    && let Type::Whole(other) = sides[1 - side].kind
                    && let Some(range) = own.shared(allowed(order, truth, other))
                {
                    held.set(Cell::Variable(slot), Type::Whole(range));
                }
            }
            held
        }
        _ => held,
    }
}

/// The numbers that can be, or not be, in this order to one of `other`.
fn allowed(order: Ordering, truth: bool, other: Range) -> Range {
    match (order, truth) {
        (Ordering::Less, true) => Range { high: other.high - 1, ..Range::ALL },
        (Ordering::Less, false) => Range { low: other.low, ..Range::ALL },
        (Ordering::Greater, true) => Range { low: other.low + 1, ..Range::ALL },
        (Ordering::Greater, false) => Range { high: other.high, ..Range::ALL },
        (Ordering::Equal, true) => other,
        (Ordering::Equal, false) => Range::ALL,
    }
}
