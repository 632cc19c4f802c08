//! Gives one node its typed form, from what registers hold before it.

mod arithmetic;
mod conditions;
mod values;

use scratchproof_sb3::catalogue::Opcode::{self, *};

use self::values::Need;
use super::form::{Conduct, Edge, Effect, Form, ListAt, Next, Operator, Step, Term};
use super::integers::Integers;
use super::outline::{Action, Frame, Outline, Site};
use super::types::{Cell, Held, Range, Type};
use crate::native::program::{Expression, Operation, Program, Slot};
use crate::native::seen::{Kinds, Seen};

pub struct Typist<'a, 'i> {
    program: &'a Program,
    integers: &'i Integers,
    frame: Frame,
    held: Held,
    conduct: Conduct,
}

impl<'a, 'i> Typist<'a, 'i> {
    /// Gives the step, and what is held on each of its edges.
    pub fn step(
        program: &'a Program,
        outline: &Outline<'a>,
        integers: &'i Integers,
        index: usize,
        held: Held,
    ) -> (Step<'a>, Vec<Held>) {
        let node = &outline.nodes[index];
        let frame = outline.frames[node.site.frame];
        let mut typist = Typist { program, integers, frame, held, conduct: Conduct::default() };
        let edge = |to: usize| Edge { to, widenings: Vec::new() };
        let onwards = Next::Go(edge(index + 1));
        let (effects, next) = match node.action {
            Action::Plain(operation, seen) => (typist.operation(operation, seen), onwards),
            Action::JumpIf(truth, condition, to) => {
                let ways = if truth { [index + 1, to] } else { [to, index + 1] };
                (Vec::new(), Next::Branch(typist.truth(condition), ways.map(edge)))
            }
            Action::JumpIfReturned(to) => {
                let has_stopped = Term::new(Type::Truth, Form::HasStopped);
                (Vec::new(), Next::Branch(has_stopped, [to, index + 1].map(edge)))
            }
            Action::Jump(to) => (Vec::new(), Next::Go(edge(to))),
            Action::Repeat(to, start) => (vec![Effect::CheckSlice(start)], Next::Go(edge(to))),
            Action::Call { callee, arguments, is_inlined } => {
                (typist.call(callee, outline.frames[callee.frame], arguments, is_inlined), onwards)
            }
            Action::Fetch { ref variables, ref lists } => (typist.fetch(variables, lists), onwards),
            Action::Return { is_stop } => (Vec::new(), Next::Return { is_stop }),
            Action::Leave(exit) => (Vec::new(), Next::Leave(exit)),
        };
        let Typist { mut held, conduct, .. } = typist;
        held.forget_oldest();
        let after = match &next {
            Next::Branch(condition, _) => [false, true]
                .map(|truth| conditions::knowing(held.clone(), condition, truth))
                .into(),
            _ => vec![held],
        };
        (Step { site: node.site, effects, next, conduct, unsaved: Vec::new() }, after)
    }

    fn fetch(&mut self, variables: &[(Slot, &'a Seen)], lists: &[Slot]) -> Vec<Effect<'a>> {
        let mut effects = Vec::new();
        for &(slot, seen) in variables {
            effects.push(Effect::Fetch(slot, self.read(slot, seen.kinds()), seen));
        }
        self.held.forget(|cell| !lists.is_empty() && matches!(cell, Cell::List(_)));
        for &list in lists {
            self.held.set(Cell::List(list), Type::Any);
            effects.push(Effect::FetchList(list));
        }
        effects
    }

    fn operation(&mut self, operation: &'a Operation, seen: &Seen) -> Vec<Effect<'a>> {
        vec![match *operation {
            Operation::Set(slot, ref value) => self.assign(self.frame.place(slot), value),
            Operation::Change(slot, ref by) => {
                self.change(self.frame.place(slot), by, seen.kinds())
            }
            Operation::Command(opcode, ref operands) => {
                let is_regular = !seen.kinds().has(Kinds::IRREGULAR);
                let edit = is_regular.then(|| self.list_edit(opcode, operands)).flatten();
                edit.unwrap_or_else(|| self.command(operation, operands))
            }
            Operation::Discard(ref all) => {
                return all
                    .iter()
                    .map(|one| Effect::Evaluate(self.value(one, Need::Any).checked()))
                    .collect();
            }
            Operation::Count { block, blocks_run } => Effect::Count { block, blocks_run },
            _ => self.command(operation, &[]),
        }]
    }

    fn need_of(&self, slot: Slot) -> Need {
        if self.integers.contains(&slot) { Need::Whole } else { Need::Any }
    }

    fn assign(&mut self, slot: Slot, value: &'a Expression) -> Effect<'a> {
        let term = self.value(value, self.need_of(slot));
        self.store(slot, term, value.kinds())
    }

    fn change(&mut self, slot: Slot, by: &'a Expression, kinds: Kinds) -> Effect<'a> {
        let is_whole = kinds.is_within(Kinds::WHOLES);
        let need = if is_whole { self.need_of(slot) } else { Need::Any };
        // No operand writes a variable, so the order does not matter.
        let old = self.read(slot, kinds);
        let old = self.cast_to_number(old, kinds);
        let by =
            self.number(by, if old.kind.range().is_some() { Need::Position } else { Need::Any });
        // The kinds are those of the old value too, but a sum is never text.
        let sum = arithmetic::combine(Operator::Add, [old, by], kinds, need);
        self.store(slot, sum, kinds)
    }

    fn store(&mut self, slot: Slot, term: Term<'a>, kinds: Kinds) -> Effect<'a> {
        let term = match term.kind {
            Type::Whole(_) if !self.integers.contains(&slot) => term.into_float(),
            // Else a loop would widen the range until every sum needed a check of 64 bits.
            Type::Whole(_) if !kinds.has(Kinds::WIDE) => term.within(Range::SMALL),
            _ => term.checked(),
        };
        self.held.set(Cell::Variable(slot), term.kind);
        Effect::Store(slot, term)
    }

    fn list(&self, slot: Slot) -> ListAt {
        ListAt { slot, is_held: self.held.get(Cell::List(slot)).is_some() }
    }

    fn list_edit(&mut self, opcode: Opcode, operands: &'a [Expression]) -> Option<Effect<'a>> {
        Some(match (opcode, operands) {
            (AddToList, [item, Expression::List(list)]) => {
                let item = self.value(item, Need::Any).checked();
                Effect::Push(self.list(*list), item)
            }
            (ReplaceItem, [position, Expression::List(list), item])
                if !position.kinds().has(Kinds::TEXT) =>
            {
                let (position, item) =
                    (self.position(position, false), self.value(item, Need::Any).checked());
                Effect::Replace(self.list(*list), position, item)
            }
            (DeleteOfList, [position, Expression::List(list)])
                if !position.kinds().has(Kinds::TEXT) =>
            {
                let position = self.position(position, false);
                Effect::Delete(self.list(*list), position)
            }
            (DeleteOfList, [Expression::Constant(word), Expression::List(list)])
                if self.program.constants.is(*word, "all") =>
            {
                Effect::Clear(self.list(*list))
            }
            (DeleteAllOfList, [Expression::List(list)]) => Effect::Clear(self.list(*list)),
            _ => return None,
        })
    }

    fn command(&mut self, operation: &'a Operation, operands: &'a [Expression]) -> Effect<'a> {
        let arguments = self.arguments(operands);
        // Only these read variables, or copy them.
        self.conduct.shows_memory |=
            matches!(operation, Operation::Sample | Operation::Command(CreateClone, _));
        for operand in operands {
            if let Expression::List(list) = operand {
                self.held.forget(|cell| cell == Cell::List(*list));
            }
        }
        Effect::Command(operation, arguments)
    }

    /// No operand reads the callee's frame, so a failed guard may leave it half written.
    fn call(
        &mut self,
        callee: Site,
        frame: Frame,
        arguments: &'a [Expression],
        is_inlined: bool,
    ) -> Vec<Effect<'a>> {
        let mut effects = Vec::from_iter((!is_inlined).then_some(Effect::FindCallee(callee)));
        for (position, argument) in arguments.iter().enumerate() {
            let slot = frame.place(Slot::Frame(1 + position));
            effects.push(self.assign(slot, argument));
        }
        effects.push(if self.frame.is_warp {
            Effect::CheckSlice(callee)
        } else {
            Effect::SpendWork
        });
        if !is_inlined {
            effects.push(Effect::Call(callee));
            self.conduct.shows_memory = true;
            self.held.forget(
                |cell| !matches!(cell, Cell::Variable(Slot::Frame(index)) if index < frame.base),
            );
        }
        effects
    }
}
