//! Chooses the variables to hold as integers.
//!
//! Memory holds floats, so an integer costs a check when it is loaded and a conversion when it is
//! stored. That pays only on the way to a position in a list or a text, or to a remainder.

use rustc_hash::FxHashSet;
use scratchproof_sb3::catalogue::Opcode::*;

use super::outline::{Action, Frame, Outline};
use crate::native::function::Function;
use crate::native::program::{Expression, Operation, Slot};
use crate::native::seen::Kinds;

/// A wish for an integer passes back through at least so many assignments.
const ROUNDS: usize = 4;

pub type Integers = FxHashSet<Slot>;

pub fn choose(outline: &Outline) -> Integers {
    let mut chooser = Chooser { chosen: Integers::default(), frame: outline.frames[0] };
    for node in (0..ROUNDS).flat_map(|_| outline.nodes.iter().rev()) {
        chooser.frame = outline.frames[node.site.frame];
        match node.action {
            // The counter of a loop, which `sink` can then keep out of memory.
            Action::Plain(Operation::Change(slot @ Slot::Frame(_), _), _)
                if chooser.frame.is_warp =>
            {
                chooser.chosen.insert(chooser.frame.place(*slot));
            }
            Action::Plain(Operation::Set(slot, value) | Operation::Change(slot, value), _) => {
                chooser.visit(value, chooser.is_chosen(*slot));
            }
            Action::Plain(Operation::Command(ReplaceItem | DeleteOfList, operands), _) => {
                chooser.visit_indexed(operands);
            }
            Action::Call { callee, arguments, .. } => {
                for (position, argument) in arguments.iter().enumerate() {
                    let parameter = outline.frames[callee.frame].place(Slot::Frame(1 + position));
                    chooser.visit(argument, chooser.chosen.contains(&parameter));
                }
            }
            ref other => other.expressions().iter().for_each(|it| chooser.visit(it, false)),
        }
    }
    chooser.chosen
}

/// Whether these have only been such values as cast to whole numbers.
pub fn look_whole(operands: &[Expression]) -> bool {
    !operands.iter().any(|it| it.kinds().has(Kinds::REAL | Kinds::NAN | Kinds::TEXT))
}

/// Whether a remainder or a rounded quotient of these is better worked out on integers.
pub fn divide_as_integers(operands: &[Expression]) -> bool {
    matches!(operands, [_, divisor] if look_whole(operands) && !divisor.kinds().has(Kinds::NEGATIVE))
}

struct Chooser {
    chosen: Integers,
    frame: Frame,
}

impl Chooser {
    fn is_chosen(&self, slot: Slot) -> bool {
        self.chosen.contains(&self.frame.place(slot))
    }

    fn is_integer(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Variable(slot, _) => self.is_chosen(*slot),
            Expression::Block(Add | Subtract | Multiply, operands, _) => {
                look_whole(operands) && operands.iter().any(|it| self.is_integer(it))
            }
            other => matches!(other, Expression::Block(LengthOfList | LengthOf | Mod, ..)),
        }
    }

    /// The first is a position.
    fn visit_indexed(&mut self, operands: &[Expression]) {
        operands.iter().enumerate().for_each(|(index, operand)| self.visit(operand, index == 0));
    }

    fn visit(&mut self, expression: &Expression, is_wanted: bool) {
        let is_wanted = is_wanted && look_whole(std::slice::from_ref(expression));
        let (operands, are_wanted) = match expression {
            Expression::Variable(slot, _) if is_wanted => {
                return self.chosen.extend([self.frame.place(*slot)]);
            }
            Expression::Block(ItemOfList | LetterOf, operands, _) => {
                return self.visit_indexed(operands);
            }
            Expression::Block(opcode, operands, _) => {
                let are_wanted = match opcode {
                    Add | Subtract | Multiply | Divide => is_wanted && look_whole(operands),
                    Mod => divide_as_integers(operands),
                    LessThan | Equals | GreaterThan => {
                        look_whole(operands) && operands.iter().any(|it| self.is_integer(it))
                    }
                    _ => false,
                };
                (&operands[..], are_wanted)
            }
            Expression::Maths(function, operand, _) => match (function, &**operand) {
                (Function::Floor, Expression::Block(Divide, operands, _)) => {
                    (&operands[..], divide_as_integers(operands))
                }
                _ => (std::slice::from_ref(&**operand), is_wanted),
            },
            Expression::After(stores, last) => {
                stores.iter().for_each(|(index, value)| {
                    self.visit(value, self.is_chosen(Slot::Frame(*index)))
                });
                return self.visit(last, is_wanted);
            }
            _ => return,
        };
        operands.iter().for_each(|operand| self.visit(operand, are_wanted));
    }
}
