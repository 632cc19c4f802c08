//! Types for reporters, and the casts between them.

use scratchproof_sb3::catalogue::Opcode::{self, *};

use super::Typist;
use crate::native::function::Function;
use crate::native::middle::form::{Form, Term};
use crate::native::middle::integers::look_whole;
use crate::native::middle::types::{Cell, Range, Type};
use crate::native::program::{Expression, Slot};
use crate::native::registers::Arguments;
use crate::native::seen::Kinds;
use crate::native::value::Value;

const DIGITS: Range = Range::new(0, 9);

/// What the user of a value would like. It may get any type all the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Any,
    Whole,
    /// An integer, and 0 will do for -0.
    Position,
}

/// Guards that a value is of the kinds that it has been so far.
pub fn assume(term: Term, kinds: Kinds, need: Need) -> Term {
    match term.kind {
        Type::Whole(_) | Type::Truth => term,
        Type::Any if kinds.has(Kinds::BOOL) && kinds.is_within(Kinds::BOOL) => term.to(Type::Truth),
        Type::Any if kinds.is_within(Kinds::NUMBERS) => {
            assume(term.to(Type::Unchecked), kinds, need)
        }
        Type::Number | Type::Unchecked if need != Need::Any && kinds.is_within(Kinds::WHOLES) => {
            term.to(Type::Whole(Range::of(kinds)))
        }
        _ => term,
    }
}

impl<'a> Typist<'a, '_> {
    pub(super) fn value(&mut self, expression: &'a Expression, need: Need) -> Term<'a> {
        let kinds = expression.kinds();
        match expression {
            Expression::Constant(value) => Term::constant(*value),
            Expression::List(_) => Term::constant(Value::UNDEFINED),
            Expression::Variable(slot, _) => self.read(self.frame.place(*slot), kinds),
            Expression::Maths(function, operand, _) => self.maths(function, operand, kinds, need),
            Expression::After(stores, last) => {
                let stores = stores.iter().map(|(index, value)| {
                    self.assign(self.frame.place(Slot::Frame(*index)), value)
                });
                let (stores, last) = (stores.collect(), self.value(last, need));
                Term::new(last.kind, Form::After(stores, last.into()))
            }
            Expression::Block(opcode, operands, _) => {
                let known = self.block(*opcode, operands, kinds, need);
                known.unwrap_or_else(|| {
                    self.conduct.draws |= *opcode == ItemOfList;
                    let report = Form::Report(expression, self.arguments(operands));
                    // No other reporter reads variables.
                    self.conduct.shows_memory |= *opcode == PropertyOf;
                    assume(Term::new(Type::Any, report), kinds, need)
                })
            }
        }
    }

    pub(super) fn read(&mut self, slot: Slot, kinds: Kinds) -> Term<'a> {
        let known = self.held.get(Cell::Variable(slot));
        let term = known.map_or(Term::new(Type::Any, Form::Load(slot)), |kind| {
            Term::new(kind, Form::Held(slot))
        });
        let term = assume(term, kinds, self.need_of(slot)).checked();
        if known == Some(term.kind) {
            return term;
        }
        self.held.set(Cell::Variable(slot), term.kind);
        Term::new(term.kind, Form::Hold(slot, term.into()))
    }

    fn block(
        &mut self,
        opcode: Opcode,
        operands: &'a [Expression],
        kinds: Kinds,
        need: Need,
    ) -> Option<Term<'a>> {
        Some(match (opcode, operands) {
            (Add | Subtract | Multiply | Divide | Mod, [_, _]) => {
                self.arithmetic(opcode, operands, kinds, need)
            }
            (LessThan | Equals | GreaterThan, [left, right]) => self.compare(opcode, [left, right]),
            (And | Or, [left, right]) => {
                let both = Box::new([self.truth(left), self.truth(right)]);
                Term::new(Type::Truth, if opcode == And { Form::And(both) } else { Form::Or(both) })
            }
            (Not, [operand]) => Term::new(Type::Truth, Form::Not(self.truth(operand).into())),
            // Text may be `last` or `random`.
            (ItemOfList, [position, Expression::List(list)])
                if !position.kinds().has(Kinds::TEXT) =>
            {
                let may_miss = kinds.has(Kinds::EMPTY);
                let position = self.position(position, may_miss).into();
                assume(
                    Term::new(Type::Any, Form::Item { list: self.list(*list), position, may_miss }),
                    kinds,
                    need,
                )
            }
            (LengthOfList, [Expression::List(list)]) => {
                Term::new(Type::Whole(Range::LENGTH), Form::LengthOfList(self.list(*list)))
            }
            (LetterOf, [position, text]) => {
                let both = [self.position(position, true), self.any(text)];
                Term::new(Type::Any, Form::Letter(both.into(), text.kinds()))
            }
            (LengthOf, [text]) => Term::new(
                Type::Whole(Range::LENGTH),
                Form::LengthOfText(self.any(text).into(), text.kinds()),
            ),
            (Join, [left, right]) => {
                self.conduct.takes_effort = true;
                let sides = [left, right].map(|side| match self.value(side, Need::Any) {
                    term if term.kind.range().is_some_and(|it| it.is_within(DIGITS)) => {
                        Term::new(Type::Any, Form::Digit(term.into()))
                    }
                    term => term.to(Type::Any),
                });
                let adds_letter = right.kinds().is_within(Kinds::LETTER)
                    || matches!(sides[1].form, Form::Digit(_));
                Term::new(Type::Any, Form::Join { sides: sides.into(), adds_letter, kinds })
            }
            (Random, [from, to]) => {
                self.conduct.draws = true;
                let ends_need = if look_whole(operands) { Need::Whole } else { Need::Any };
                let ends = [from, to].map(|end| {
                    let term = self.value(end, ends_need);
                    assume(term, end.kinds(), ends_need)
                });
                let range = ends[0]
                    .kind
                    .range()
                    .zip(ends[1].kind.range())
                    .map(|(one, other)| one.hull(other));
                match range.filter(|range| range.is_within(Range::SMALL)) {
                    Some(range) => Term::new(Type::Whole(range), Form::Random(ends.into())),
                    None => {
                        let ends = ends.map(|end| end.to(Type::Any));
                        assume(Term::new(Type::Any, Form::Random(ends.into())), kinds, need)
                    }
                }
            }
            _ => return None,
        })
    }

    pub(super) fn any(&mut self, expression: &'a Expression) -> Term<'a> {
        self.value(expression, Need::Any).to(Type::Any)
    }

    /// For the interpreter's code, which may take long.
    pub(super) fn arguments(&mut self, operands: &'a [Expression]) -> Vec<Term<'a>> {
        self.conduct.takes_effort = true;
        operands.iter().take(Arguments::default().len()).map(|operand| self.any(operand)).collect()
    }

    pub(super) fn number(&mut self, expression: &'a Expression, need: Need) -> Term<'a> {
        let term = self.value(expression, need);
        self.cast_to_number(term, expression.kinds())
    }

    pub(super) fn cast_to_number(&self, term: Term<'a>, kinds: Kinds) -> Term<'a> {
        let kind = match (term.kind, term.as_constant()) {
            (Type::Truth | Type::Any, Some(value)) => {
                return Term::constant(self.program.constants.number(value).into());
            }
            (Type::Truth, _) => Type::Whole(Range::new(0, 1)),
            (Type::Any, _) if kinds.has(Kinds::NUMBERS | Kinds::NAN | Kinds::TEXT) => Type::Number,
            (Type::Any, _) => Type::Whole(DIGITS),
            _ => return term,
        };
        Term::new(kind, Form::Cast(term.into(), kinds))
    }

    /// An integer from 1. Unless it `may_miss`, a miss fails a guard anyway, and NaN needs no check.
    pub(super) fn position(&mut self, expression: &'a Expression, may_miss: bool) -> Term<'a> {
        // Dropping the fraction is quicker than making sure that there is none.
        let is_float = matches!(expression, Expression::Block(ItemOfList, ..))
            || matches!(expression, Expression::Maths(Function::Floor, operand, _) if !look_whole(operand.operands()));
        let term = self.number(expression, if is_float { Need::Any } else { Need::Position });
        match term.kind {
            Type::Whole(_) => term,
            _ => {
                let float = if may_miss { term.checked() } else { term };
                Term::new(Type::Whole(Range::ALL), Form::Truncate(float.into()))
            }
        }
    }
}
