//! Moves calls, `min` and `max` out of expressions, and turns results into variables.
//!
//! A block has one result variable. That is enough, because Scratch never yields between leaving a
//! custom block and running the block below the call, which copies the result.

use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode;

use crate::error::Source;
use crate::ir::program::{Head, Initial, Locals, Program, add_local};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, held_in};

pub fn hoist_calls(program: &mut Program) {
    let returning = program.routines.iter().filter(|(_, routine)| {
        routine.signature().is_some_and(|signature| signature.returns_value)
    });
    let declared: Vec<_> =
        returning.map(|(id, routine)| (*id, routine.owner, routine.qualify("result"))).collect();
    let mut results = BTreeMap::new();
    for (block, owner, name) in declared {
        let result = Id::fresh();
        program.add_data(result, owner, name, Initial::Variable(0.into()));
        results.insert(block, result);
        if let Head::Block(signature) = &mut program.routines[&block].head {
            signature.results.push(result);
        }
    }
    for routine in program.routines.values_mut() {
        let mut hoister = Hoister { results: &results, locals: &mut routine.locals };
        routine.body = hoister.body(std::mem::take(&mut routine.body));
    }
}

struct Hoister<'a> {
    results: &'a BTreeMap<Id, Id>,
    locals: &'a mut Locals,
}

impl Hoister<'_> {
    fn body(&mut self, body: Vec<Statement>) -> Vec<Statement> {
        let mut out = Vec::with_capacity(body.len());
        for Statement { action, source } in body {
            let mut action = self.read_target_first(test_inside_loop(action, source));
            self.operands(action.nodes_mut(), source, &mut out);
            action.branches_mut().for_each(|branch| *branch = self.body(std::mem::take(branch)));
            if let Action::Return(Some((block, result))) = action {
                out.push(Action::Set(self.results[&block], result).at(source));
                action = Action::Return(None);
            }
            out.push(action.at(source));
        }
        out
    }

    /// `change` would read its variable after a call that may write it.
    fn read_target_first(&self, action: Action) -> Action {
        match action {
            Action::Change(id, by)
                if !self.locals.contains_key(&id) && by.any(&|it| matches!(it, Node::Call(..))) =>
            {
                Action::Set(id, Node::block(Opcode::Add, [Node::Variable(id), by]))
            }
            other => other,
        }
    }

    /// An operand to the left of a call is saved first, since the call may change what it reads.
    fn operands(&mut self, operands: &mut [Node], source: Source, out: &mut Vec<Statement>) {
        let Some(last) = operands.iter().rposition(Node::needs_statements) else { return };
        for (position, operand) in operands[..=last].iter_mut().enumerate() {
            self.node(operand, source, out);
            if position < last {
                self.save(operand, source, out);
            }
        }
    }

    fn node(&mut self, node: &mut Node, source: Source, out: &mut Vec<Statement>) {
        match node {
            Node::Block(opcode @ (Opcode::And | Opcode::Or), operands)
                if operands[1].needs_statements() =>
            {
                let held = add_local(self.locals, "condition");
                let (mut undecided, is_or) = (Vec::new(), *opcode == Opcode::Or);
                self.node(&mut operands[0], source, out);
                self.node(&mut operands[1], source, &mut undecided);
                undecided.push(Action::Set(held, operands.remove(1)).at(source));
                let decided = vec![Action::Set(held, Node::constant(is_or)).at(source)];
                let (then, otherwise) =
                    if is_or { (decided, undecided) } else { (undecided, decided) };
                out.push(Action::If { condition: operands.remove(0), then, otherwise }.at(source));
                *node = Node::as_condition(Node::Variable(held));
            }
            Node::Call(block, arguments) => {
                self.operands(arguments, source, out);
                out.push(Action::Call(*block, std::mem::take(arguments)).at(source));
                *node = Node::Variable(self.results[block]);
                self.save(node, source, out);
            }
            Node::Extreme(comparison, operands) => {
                self.operands(operands, source, out);
                let name = if *comparison == Opcode::LessThan { "min" } else { "max" };
                let best = add_local(self.locals, name);
                out.push(Action::Set(best, operands[0].clone()).at(source));
                let mut other = operands[1].clone();
                if !matches!(other, Node::Variable(_)) {
                    self.save(&mut other, source, out);
                }
                let is_better = Node::block(*comparison, [other.clone(), Node::Variable(best)]);
                let take = vec![Action::Set(best, other).at(source)];
                out.push(Action::if_then(is_better, take).at(source));
                *node = Node::Variable(best);
            }
            _ => self.operands(node.operands_mut(), source, out),
        }
    }

    fn save(&mut self, node: &mut Node, source: Source, out: &mut Vec<Statement>) {
        let is_local = matches!(node, Node::Variable(id) if self.locals.contains_key(id));
        if node.is_computed() && !is_local {
            let held = add_local(self.locals, "value");
            let read = held_in(held, node);
            out.push(Action::Set(held, std::mem::replace(node, read)).at(source));
        }
    }
}

/// A condition that needs statements is tested at the top of the body, so that it is fresh after
/// every yield.
fn test_inside_loop(action: Action, source: Source) -> Action {
    let leave_if =
        |condition| Action::if_then(condition, vec![Action::Break.at(source)]).at(source);
    match action {
        Action::Loop { kind: LoopKind::Until(condition), mut body, step }
            if condition.needs_statements() =>
        {
            body.insert(0, leave_if(condition));
            Action::Loop { kind: LoopKind::Forever, body, step }
        }
        Action::Command(Opcode::WaitUntil, mut operands)
            if operands.iter().any(Node::needs_statements) =>
        {
            Action::looping(LoopKind::Forever, vec![leave_if(operands.remove(0))])
        }
        other => other,
    }
}
