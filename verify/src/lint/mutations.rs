//! The mutations that give custom blocks and `stop` their shapes.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Block, Mutation, Target};

use super::finding::{Findings, Place};
use super::rule;
use crate::scratchblocks::label::{Part, parts_of};

pub(super) fn check(target: &Target, findings: &mut Findings) {
    let prototypes = target.all_blocks().filter(|(_, b)| b.opcode == Opcode::Prototype.name());
    let defined: HashSet<&str> = prototypes.filter_map(|(_, block)| label_of(block)).collect();
    for (id, block) in target.all_blocks() {
        let place = Place::at(target, id);
        if block.mutation.as_ref().is_some_and(|mutation| mutation.get("children").is_none()) {
            let message = "the mutation has no `children`, so the editor cannot show the sprite; \
                           add an empty array";
            findings.add(rule::BROKEN_MUTATION, place, message);
        }
        match Opcode::from_name(&block.opcode) {
            Some(Opcode::Stop) => check_stop(block, place, findings),
            Some(Opcode::Prototype) => check_prototype(block, place, findings),
            Some(Opcode::Call) => {
                check_attributes(block, &["argumentids"], place, findings);
                if let Some(label) = label_of(block).filter(|label| !defined.contains(label)) {
                    let message = format!("`{label:.60}` is not defined here, so it does nothing");
                    findings.add(rule::UNDEFINED_BLOCK, place, message);
                }
            }
            _ => {}
        }
    }
}

fn label_of(block: &Block) -> Option<&str> {
    block.mutation.as_ref()?.proccode()
}

fn check_stop(block: &Block, place: Place<'_>, findings: &mut Findings) {
    let has_notch = block.mutation.as_ref().is_some_and(|mutation| mutation.flag("hasnext"));
    if block.next.is_some() && !has_notch {
        let message = "a block follows this `stop`, but its mutation does not set `hasnext`, so \
                       editors before 2026 lose the rest of the script";
        findings.add(rule::INCOMPLETE_MUTATION, place, message);
    }
}

fn check_attributes(block: &Block, lists: &[&str], place: Place<'_>, findings: &mut Findings) {
    let Some(mutation) = block.mutation.as_ref().filter(|m| m.proccode().is_some()) else {
        let message = "a custom block needs a mutation with a `proccode`";
        findings.add(rule::BROKEN_MUTATION, place, message);
        return;
    };
    for list in lists.iter().filter(|list| mutation.items(list).is_none()) {
        let message = format!("the mutation needs `{list}`, as text that holds a JSON array");
        findings.add(rule::BROKEN_MUTATION, place, message);
    }
    if mutation.get("tagName").is_none() {
        findings.add(rule::INCOMPLETE_MUTATION, place, "the mutation has no `tagName`");
    }
}

fn check_prototype(block: &Block, place: Place<'_>, findings: &mut Findings) {
    check_attributes(block, &["argumentids", "argumentnames", "argumentdefaults"], place, findings);
    let Some(mutation) = &block.mutation else { return };
    // Calls that were converted from Scratch 2 have none, and need none.
    if mutation.get("warp").is_none() {
        findings.add(rule::INCOMPLETE_MUTATION, place, "the mutation has no `warp`");
    }
    if let Some(problem) = label_problem(mutation) {
        findings.add(rule::CUSTOM_BLOCK_LABEL, place, problem);
    }
}

fn label_problem(mutation: &Mutation) -> Option<String> {
    let label = mutation.proccode()?;
    let slots = parts_of(label).into_iter().filter(Part::is_slot).count();
    let arguments = mutation.items("argumentids")?.len();
    let percent_signs = label.matches('%').count() - label.matches("\\%").count();
    if percent_signs > slots {
        Some(format!("the label `{label:.60}` has a bare %; write it as \\%"))
    } else if slots != arguments {
        Some(format!(
            "the label `{label:.60}` has {slots} slots for {arguments} arguments; write a % that \
             is only text as \\%"
        ))
    } else {
        None
    }
}
