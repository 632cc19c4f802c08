//! Works a value out once where the blocks below need it again.
//!
//! It looks past no call, loop or wait, so no other script runs meanwhile and no frame is needed.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode;

use super::cost::{STORE, cost};
use super::effects::{leaves_alone, reads_only_data, waits};
use crate::ir::program::{Locals, add_local};
use crate::ir::tree::{Action, Id, Node, Statement, held_in, is_condition, splice};

/// How many statements are searched. It keeps the pass linear.
const MAX_DISTANCE: usize = 32;

pub fn share_values(body: &mut Vec<Statement>, locals: &mut Locals) {
    let can_share = |node: &Node| cost(node) > 1 && reads_only_data(node) && !node.is_random();
    let mut position = 0;
    while position < body.len() {
        if let Action::Set(id, value) = &body[position].action
            && locals.contains_key(id)
            && can_share(value)
            && !value.any(&|node| *node == Node::Variable(*id))
        {
            let (id, value) = (*id, value.clone());
            read_instead(&mut body[position + 1..], &value, id);
        }
        let mut values = Vec::new();
        for node in body[position].action.nodes() {
            node.walk(&mut |node| values.extend(can_share(node).then(|| node.clone())));
        }
        if let Some(value) = values.into_iter().find(|it| pays(&mut body[position..], it)) {
            let (id, source) = (add_local(locals, "same"), body[position].source);
            read_instead(&mut body[position..], &value, id);
            body.insert(position, Action::Set(id, value).at(source));
        } else {
            body[position].action.branches_mut().for_each(|it| share_values(it, locals));
            position += 1;
        }
    }
}

/// Removes the writes of a variable or an item to itself, as when a struct is put back with few
/// fields changed. A cloud variable would send such a write.
pub fn remove_idle_writes(body: &mut Vec<Statement>, clouds: &BTreeSet<Id>) {
    splice(body, &mut |statement, out| {
        let is_idle =
            stored(&statement.action).is_some_and(|(place, new)| place == *new && !new.is_random());
        if !is_idle || statement.action.written().is_some_and(|id| clouds.contains(&id)) {
            out.push(statement);
        }
    });
}

/// What reads the place that the statement writes, and the new value.
fn stored(action: &Action) -> Option<(Node, &Node)> {
    match action {
        Action::Set(id, new) => Some((Node::Variable(*id), new)),
        Action::Command(Opcode::ReplaceItem, operands) => {
            Some((Node::Block(Opcode::ItemOfList, operands[..2].to_vec()), &operands[2]))
        }
        _ => None,
    }
}

fn pays(body: &mut [Statement], value: &Node) -> bool {
    let mut uses = 0.0;
    visit_while_same(body, value, 1.0, &mut { MAX_DISTANCE }, &mut |action, runs| {
        action.rewrite_nodes(&mut |node| uses += if node == value { runs } else { 0.0 });
    });
    let read = 1.0 + f64::from(is_condition(value));
    (uses - 1.0) * cost(value) as f64 >= uses * read + STORE
}

fn read_instead(body: &mut [Statement], value: &Node, local: Id) {
    let read = held_in(local, value);
    let both = Node::block(Opcode::Join, [value.clone(), read.clone()]);
    visit_while_same(body, &both, 1.0, &mut { MAX_DISTANCE }, &mut |action, _| {
        action.rewrite_nodes(&mut |node| {
            if node == value {
                node.clone_from(&read);
            }
        });
        if stored(action).is_some_and(|(place, new)| place == *value && *new == read) {
            *action = Action::Set(local, read.clone());
        }
    });
}

/// Visits the statements in whose slots `value` is sure to be what it is at the start, each with the chance
/// that it runs. Gives whether that still holds at the end.
fn visit_while_same(
    body: &mut [Statement],
    value: &Node,
    mut runs: f64,
    distance: &mut usize,
    visit: &mut impl FnMut(&mut Action, f64),
) -> bool {
    for Statement { action, .. } in body {
        let repeats = match action {
            Action::Command(opcode, _) => waits(*opcode),
            _ => matches!(action, Action::Loop { .. }),
        };
        if repeats || *distance == 0 {
            return false;
        }
        *distance -= 1;
        visit(action, runs);
        match action {
            Action::If { then, otherwise, .. } => {
                let is_same = [then, otherwise]
                    .map(|it| visit_while_same(it, value, runs / 2.0, distance, visit));
                if is_same.contains(&false) {
                    return false;
                } else if action.any(&|inner| matches!(inner, Action::Return(_))) {
                    runs /= 2.0;
                }
            }
            Action::Return(_) => break,
            other if !leaves_alone(other, value) => return false,
            _ => {}
        }
    }
    true
}
