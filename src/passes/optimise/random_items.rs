//! Finds the reads of a list whose position may be the word for a random item.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode::{Answer, ItemOfList, Join, PropertyOf, Username};

use super::ranges::{add_writes, named};
use crate::ir::program::Program;
use crate::ir::tree::{General, GeneralSlot, Id, Node, means_random_item, rewrite};

/// Spells them out, so that no pass moves or drops their draws.
pub fn spell_out_random_items(program: &mut Program) {
    let saved = program.data.iter().filter(|it| it.1.saved().iter().any(means_random_item));
    let (mut holders, mut writes): (BTreeSet<_>, _) = (saved.map(|it| *it.0).collect(), Vec::new());
    for statement in program.statements() {
        add_writes(&statement.action, program, &mut writes, &mut Vec::new());
    }
    // Each round finds the data that the word reaches next.
    let mut known = None;
    while known.replace(holders.len()) != Some(holders.len()) {
        for (id, value) in &writes {
            holders.extend(may_be_word(value, &holders).then_some(*id));
        }
    }
    for routine in program.routines.values_mut() {
        let mut spell_out = |node: &mut Node| {
            if let Node::Block(ItemOfList, operands) = node
                && may_be_word(&operands[0], &holders)
            {
                let slots = [("INDEX", false), ("LIST", true)]
                    .map(|(name, is_field)| GeneralSlot { name: name.to_owned(), is_field });
                let (opcode, slots) = (ItemOfList.name().to_owned(), slots.into());
                let block = General { opcode, slots, mutation: Vec::new(), is_shadow: false };
                *node = Node::General(block.into(), std::mem::take(operands));
            }
        };
        rewrite(&mut routine.body, &mut |action| action.rewrite_nodes(&mut spell_out));
    }
}

fn may_be_word(node: &Node, holders: &BTreeSet<Id>) -> bool {
    match node {
        Node::Constant(value) => means_random_item(value),
        Node::Block(ItemOfList, operands) => may_be_word(&operands[1], holders),
        Node::Block(Answer | Join | PropertyOf | Username, _) | Node::General(..) => true,
        other => named(other).is_some_and(|id| holders.contains(&id)),
    }
}
