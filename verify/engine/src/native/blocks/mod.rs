//! What each block does, a file for each category.

mod control;
mod lists;
mod looks;
mod motion;
mod operators;
mod pen;
pub mod role;
mod sensing;
mod sound;

pub use control::Flow;
pub use looks::Bubble;
pub use pen::Pen;
pub use role::Role;
use scratchproof_sb3::catalogue::Opcode;
pub use sensing::Question;
pub use sound::{Alarm, Awaited};

use super::heap::Spelling;
use super::machine::Machine;
use super::program::{Expression, Names};
use super::registers::Arguments;
use super::seen::{Kinds, Seen};
use super::value::Value;

impl Machine {
    #[inline]
    pub fn evaluate(&mut self, expression: &Expression) -> Value {
        let value = self.evaluate_or_symbol(expression);
        self.demand(value)
    }

    /// Only for what stores, passes on, adds or compares the result.
    #[inline]
    pub fn evaluate_or_symbol(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Constant(value) => *value,
            Expression::Variable(slot, seen) => {
                let value = *self.variable(*slot);
                self.show(seen, value)
            }
            compound if self.hooks.is_some() => self.evaluate_steered(compound),
            compound => self.evaluate_compound(compound),
        }
    }

    pub fn evaluate_compound(&mut self, expression: &Expression) -> Value {
        self.heap.effort += 1;
        match expression {
            Expression::Block(opcode, operands, seen) => {
                let value = self.reporter(*opcode, operands);
                self.show(seen, value)
            }
            Expression::Maths(function, operand, seen) => {
                let value = function.apply(self.number(operand)).into();
                self.show(seen, value)
            }
            Expression::After(stores, last) => {
                for (index, value) in stores {
                    self.cursor.stack[self.cursor.base + index] = self.evaluate_or_symbol(value);
                }
                self.evaluate_or_symbol(last)
            }
            Expression::Constant(_) | Expression::Variable(..) | Expression::List(_) => {
                Value::UNDEFINED
            }
        }
    }

    /// A run that stays in the interpreter has no use for what is seen.
    #[inline]
    pub fn show(&self, seen: &Seen, value: Value) -> Value {
        if !self.must_interpret() {
            seen.note(Kinds::of(value));
        }
        value
    }

    #[inline]
    pub fn number(&mut self, expression: &Expression) -> f64 {
        let value = self.evaluate(expression);
        self.heap.number(value)
    }

    #[inline]
    pub fn test(&mut self, expression: &Expression) -> bool {
        let value = self.evaluate(expression);
        value == Value::TRUE || value != Value::FALSE && self.heap.truth(value)
    }

    pub fn arguments(&mut self, operands: &[Expression]) -> Arguments {
        let mut arguments = [Value::UNDEFINED; 3];
        arguments
            .iter_mut()
            .zip(operands)
            .for_each(|(argument, operand)| *argument = self.evaluate(operand));
        arguments
    }

    /// As `arguments`, but the item that a list is to hold may be a symbol.
    pub fn command_arguments(&mut self, opcode: Opcode, operands: &[Expression]) -> Arguments {
        match (opcode, operands) {
            (Opcode::AddToList, [item, _]) => [self.evaluate_or_symbol(item); 3],
            (Opcode::InsertAtList, [item, index, _]) => {
                [self.evaluate_or_symbol(item), self.evaluate(index), Value::UNDEFINED]
            }
            (Opcode::ReplaceItem, [index, _, item]) => {
                [self.evaluate(index), Value::UNDEFINED, self.evaluate_or_symbol(item)]
            }
            _ => self.arguments(operands),
        }
    }

    /// Gives whether it was [irregular](Kinds::IRREGULAR).
    #[inline(always)]
    pub fn command(
        &mut self,
        opcode: Opcode,
        operands: &[Expression],
        arguments: Arguments,
    ) -> bool {
        self.heap.effort += 16;
        match Role::of(opcode) {
            Role::Motion(block) => self.motion_command(block, arguments),
            Role::Looks(block) => self.looks_command(block, arguments),
            Role::Monitor(block) => self.monitor_command(block, arguments),
            Role::ListEdit(block) => return self.list_command(block, operands, arguments),
            Role::Drawing(block) => self.draw(block),
            Role::PenSetting(block) => self.set_pen(block, arguments),
            Role::Action(block) => self.act(block, arguments),
            Role::Control(_)
            | Role::Operator(_)
            | Role::ListReporter(_)
            | Role::Sense(_)
            | Role::Loaded => unreachable!("{opcode:?} was loaded as a plain command"),
        }
        false
    }

    fn look_up<T: Copy>(&self, names: &Names<T>, name: Value) -> Option<T> {
        names.get(self.heap.units(name, &mut Spelling::default())).copied()
    }

    pub fn sprite_named(&self, name: Value) -> Option<usize> {
        self.look_up(&self.program.sprite_names, name)
    }

    /// A menu's choice that Scratch reads in any case.
    fn lower_case(&self, choice: Value) -> String {
        self.heap.string(choice).to_lowercase()
    }
}
