//! Stores 1 and 0 for true and false where only the compiler's own tests read them.
//!
//! Scratch has no block for a constant truth, and compares with the text `true` slowly. It takes
//! a real `true` to be equal to 1, so the value of a condition can be stored as it is.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Scalar;

use crate::ir::program::Program;
use crate::ir::tree::{Action, Id, Node, Statement, is_condition, splice};

pub fn number_flags(program: &mut Program, reached: &BTreeSet<Id>, in_warp: &BTreeSet<Id>) {
    let mut flags = BTreeSet::new();
    for (id, routine) in &program.routines {
        flags.extend(routine.locals.keys());
        // People may call a kept block in the editor, and test its result.
        if !routine.is_kept() && !reached.contains(id) {
            let results = routine.signature().into_iter().flat_map(|it| &it.results);
            flags.extend(results.filter(|result| !reached.contains(result)));
        }
    }
    for Statement { action, .. } in program.statements() {
        match action {
            Action::Set(_, value) if is_condition(value) => {}
            Action::Set(id, _) | Action::Change(id, _) => _ = flags.remove(id),
            _ => {}
        }
        action.nodes().iter().for_each(|node| rule_out_values(node, &mut flags));
    }
    for (block, routine) in &mut program.routines {
        splice(&mut routine.body, &mut |mut statement, out| {
            if let Action::Set(id, value) = &mut statement.action
                && flags.contains(id)
            {
                match *value {
                    Node::Constant(Scalar::Bool(holds)) => {
                        *value = Node::constant(i32::from(holds))
                    }
                    // As where a recursive call's result is handed on.
                    _ if tested(value) == Some(*id) && in_warp.contains(block) => return,
                    _ => {}
                }
            }
            statement.action.nodes_mut().iter_mut().for_each(|node| test_numbers(node, &flags));
            out.push(statement);
        });
    }
}

/// The variable, if this reads it as a stored boolean.
fn tested(node: &Node) -> Option<Id> {
    let Node::Block(Opcode::Equals, operands) = node else { return None };
    let [Node::Variable(id), Node::Constant(text)] = &operands[..] else { return None };
    (text.as_text() == Some("true")).then_some(*id)
}

fn rule_out_values(node: &Node, flags: &mut BTreeSet<Id>) {
    match node {
        Node::Variable(id) => _ = flags.remove(id),
        _ if tested(node).is_some() => {}
        _ => node.operands().iter().for_each(|operand| rule_out_values(operand, flags)),
    }
}

fn test_numbers(node: &mut Node, flags: &BTreeSet<Id>) {
    let (test, wanted) = match &*node {
        Node::Block(Opcode::Not, operands) => (&operands[0], 0),
        other => (other, 1),
    };
    match tested(test).filter(|id| flags.contains(id)) {
        Some(id) => {
            *node = Node::block(Opcode::Equals, [Node::Variable(id), Node::constant(wanted)])
        }
        None => node.operands_mut().iter_mut().for_each(|operand| test_numbers(operand, flags)),
    }
}
