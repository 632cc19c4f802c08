//! Moves a statement into the ends of the `if` above it, where the local that it reads is set. The
//! local then goes, and so does a test whose answer that branch knows.

use scratchproof_sb3::model::Scalar;

use super::cost::size;
use super::fold_constants::fold_action;
use super::substitute::substitute;
use crate::ir::tree::{Action, Id, Node, Statement};

/// The most blocks by which it may make the file grow.
const MAX_GROWTH: usize = 6;

/// Puts `reader` at each end of `choice`, if that is worth it. It is the last to read `local`. If it
/// only copies that, the branches keep their own lines.
pub fn join_branches(choice: &mut Action, local: Id, reader: &Statement, is_copy: bool) -> bool {
    let ends = ends(choice);
    let mut room = size(std::slice::from_ref(reader)) + MAX_GROWTH + ends.len();
    let (mut copies, mut spares) = (Vec::new(), false);
    for end in &ends {
        let mut copy = reader.clone();
        let mut stores = end.iter().rev().take_while(|it| it.action.written().is_some());
        let store = stores.find(|it| it.action.written() == Some(local));
        copy.source = store.filter(|_| is_copy).unwrap_or(reader).source;
        let store = store.map(|it| &it.action);
        spares |= matches!(store, Some(Action::Set(..)));
        if let Some(Action::Set(_, value @ Node::Constant(_))) = store {
            substitute(&mut copy.action, &|id| (id == local).then_some(value));
            fold_action(&mut copy.action);
        }
        let copy = match copy.action {
            Action::If { condition: Node::Constant(Scalar::Bool(true)), then, .. } => then,
            Action::If { condition: Node::Constant(Scalar::Bool(_)), otherwise, .. } => otherwise,
            _ => vec![copy],
        };
        let Some(left) = room.checked_sub(size(&copy)) else { return false };
        room = left;
        copies.push(copy);
    }
    ends.into_iter().zip(copies).filter(|_| spares).for_each(|(end, copy)| end.extend(copy));
    spares
}

/// The innermost branches from which the statement below can be reached.
fn ends(choice: &mut Action) -> Vec<&mut Vec<Statement>> {
    let mut all = Vec::new();
    for branch in choice.branches_mut() {
        match branch.last().map(|it| &it.action) {
            Some(Action::If { .. }) => {
                all.extend(branch.last_mut().into_iter().flat_map(|it| ends(&mut it.action)));
            }
            Some(last) if last.is_way_out() => {}
            _ => all.push(branch),
        }
    }
    all
}
