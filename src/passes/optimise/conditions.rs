//! Turns branches that only work out a condition into `and` and `or`, and the other way round
//! where a branch can spare the second operand.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Scalar;

use super::cost::{cost, size};
use crate::ir::program::Locals;
use crate::ir::tree::{Action, Id, Node, Statement, is_condition, rewrite};

/// Scratch always evaluates both operands. Up to here that is cheaper than a flag and a branch.
const MAX_EAGER_COST: usize = 16;
/// An `if` takes longer than an `and`, so it must be able to spare this much.
const MIN_SPARED_COST: usize = 3;
/// The most blocks that may be written twice to split an `or`.
const MAX_REPEATED_SIZE: usize = 3;

pub fn merge_conditions(body: &mut [Statement], locals: &Locals) {
    rewrite(body, &mut |action| {
        if let Some(merged) = chosen_condition(action, locals) {
            *action = merged;
        }
    });
}

/// The variable and the value, if the branch only sets it to a condition that may as well be
/// evaluated when the branch is not taken.
fn only_sets(branch: &[Statement]) -> Option<(Id, &Node)> {
    let [Statement { action: Action::Set(id, value), .. }] = branch else { return None };
    let is_harmless = !value.is_random() && cost(value) <= MAX_EAGER_COST;
    (is_condition(value) && is_harmless).then_some((*id, value))
}

/// One `set` for an `if` that chooses between a condition and a constant.
fn chosen_condition(action: &Action, locals: &Locals) -> Option<Action> {
    let Action::If { condition, then, otherwise } = action else { return None };
    let ((id, first), (other_id, second)) = (only_sets(then)?, only_sets(otherwise)?);
    let is_truth = |node: &Node| match node {
        Node::Block(Opcode::Not, inner) => inner.iter().all(is_condition),
        other => is_condition(other),
    };
    if id != other_id || !locals.contains_key(&id) || !is_truth(condition) {
        return None;
    }
    let (leads_there, known, other) = match (first, second) {
        (Node::Constant(Scalar::Bool(known)), other) => (condition.clone(), known, other),
        (other, Node::Constant(Scalar::Bool(known))) => (condition.clone().negated(), known, other),
        _ => return None,
    };
    Some(Action::Set(
        id,
        match known {
            true => Node::block(Opcode::Or, [leads_there, other.clone()]),
            false => Node::block(Opcode::And, [leads_there.negated(), other.clone()]),
        },
    ))
}

/// Nests calls more deeply, so it is only for warp.
pub fn split_conditions(body: &mut [Statement]) {
    for statement in body {
        statement.action.branches_mut().for_each(|branch| split_conditions(branch));
        split(statement);
    }
}

fn split(statement: &mut Statement) {
    let Action::If { condition, then, otherwise } = &mut statement.action else { return };
    if let Node::Block(Opcode::Or, operands) = condition
        && let [first, second] = &operands[..]
        && cost(second) >= 2 * MIN_SPARED_COST
        && otherwise.is_empty()
        && size(then) <= MAX_REPEATED_SIZE
        && !second.is_random()
    {
        otherwise.push(Action::if_then(second.clone(), then.clone()).at(statement.source));
        *condition = first.clone();
    }
    let mut spared: Option<Node> = None;
    while let Node::Block(Opcode::And, operands) = condition
        && let [first, second] = &operands[..]
        && otherwise.is_empty()
        && !second.is_random()
    {
        let both = |later| Node::block(Opcode::And, [second.clone(), later]);
        let later = spared.take().map_or_else(|| second.clone(), both);
        *condition = first.clone();
        if cost(&later) < MIN_SPARED_COST {
            spared = Some(later);
        } else {
            *then = vec![Action::if_then(later, std::mem::take(then)).at(statement.source)];
            split(&mut then[0]);
        }
    }
    if let Some(later) = spared {
        *condition = Node::block(Opcode::And, [condition.clone(), later]);
    }
}
