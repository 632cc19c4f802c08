//! The mutations that give custom blocks and `stop` their shapes.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::model::{Block, Mutation};
use serde_json::Value as Json;

use super::finding::{Findings, Place};
use super::reach::{Site, Sites};
use super::rule;

pub(super) fn check(sites: &Sites, findings: &mut Findings) {
    let with = |opcode: Opcode| sites.values().filter(move |it| it.block.opcode == opcode.name());
    let defined: HashSet<_> = with(Opcode::Prototype).filter_map(|it| label_of(it.block)).collect();
    let live_calls = with(Opcode::Call).filter(|it| it.can_run);
    let called: HashSet<_> = live_calls.filter_map(|it| label_of(it.block)).collect();
    for &site @ Site { block, place, is_drawn, .. } in sites.values() {
        if block.mutation.as_ref().is_some_and(|mutation| !is_tree(mutation.get("children"))) {
            let message = "the mutation has no `children`, so the editor cannot show the sprite; \
                           add an empty array";
            findings.add(rule::BROKEN_MUTATION.error_if(is_drawn), place, message);
        }
        match Opcode::from_name(&block.opcode) {
            Some(Opcode::Stop) => check_stop(site, findings),
            Some(Opcode::Prototype) => {
                // Every call looks at the mutation of every prototype, to find its own.
                let is_fatal = block.mutation.is_none() && !called.is_empty();
                if let Some((mutation, label)) = check_outline(site, is_fatal, findings) {
                    let rule = rule::BROKEN_MUTATION.error_if(called.contains(label));
                    for list in ["argumentnames", "argumentdefaults"] {
                        if mutation.items(list).is_none() {
                            findings.add(rule, place, lack_of(list));
                        }
                    }
                    check_prototype(place, mutation, label, findings);
                }
            }
            Some(Opcode::Call) => {
                check_outline(site, is_drawn, findings);
                if let Some(label) = label_of(block).filter(|label| !defined.contains(label)) {
                    let message = format!("`{label:.60}` is not defined here, so it does nothing");
                    findings.add(rule::UNDEFINED_BLOCK, place, message);
                }
            }
            _ => {}
        }
    }
}

/// Whether these are children that all have children in turn. The reader has bounded the depth.
fn is_tree(children: Option<&Json>) -> bool {
    let children = children.and_then(Json::as_array);
    children.is_some_and(|children| children.iter().all(|child| is_tree(child.get("children"))))
}

fn label_of(block: &Block) -> Option<&str> {
    block.mutation.as_ref()?.proccode()
}

fn check_stop(Site { block, place, .. }: Site, findings: &mut Findings) {
    let has_notch = block.mutation.as_ref().is_some_and(|mutation| mutation.flag("hasnext"));
    if block.next.is_some() && !has_notch {
        let message = "a block follows this `stop`, but its mutation does not set `hasnext`, so \
                       editors before 2026 lose the rest of the script";
        findings.add(rule::INCOMPLETE_MUTATION, place, message);
    }
}

fn lack_of(list: &str) -> String {
    format!("the mutation needs `{list}`, as text that holds a JSON array")
}

/// What the editor needs to draw a call or a prototype. Gives its mutation and its label, and
/// `is_fatal` is about the lack of those.
fn check_outline<'a>(
    Site { block, place, is_drawn, .. }: Site<'a>,
    is_fatal: bool,
    findings: &mut Findings,
) -> Option<(&'a Mutation, &'a str)> {
    let (Some(mutation), Some(label)) = (&block.mutation, label_of(block)) else {
        let message = "a custom block needs a mutation with a `proccode`";
        findings.add(rule::BROKEN_MUTATION.error_if(is_fatal), place, message);
        return None;
    };
    if mutation.get("tagName").is_none() {
        findings.add(rule::INCOMPLETE_MUTATION, place, "the mutation has no `tagName`");
    }
    // In the middle of a word, the editor takes these for text.
    let is_slot = |word: &&str| matches!(word.get(..2), Some("%s" | "%n" | "%b"));
    let slots = label.split_whitespace().filter(is_slot).count();
    if label.split_whitespace().next().is_some_and(|word| word.starts_with('%') && !is_slot(&word))
    {
        let message = format!("the label `{label:.60}` starts with a bare %; write it as \\%");
        findings.add(rule::CUSTOM_BLOCK_LABEL.error_if(is_drawn), place, message);
    }
    match mutation.items("argumentids").map(|ids| ids.len()) {
        None => {
            findings.add(rule::BROKEN_MUTATION.error_if(is_drawn), place, lack_of("argumentids"))
        }
        Some(arguments) if slots != arguments => {
            let message = format!(
                "the label `{label:.60}` has {slots} slots for {arguments} arguments; write a % \
                 that is only text as \\%"
            );
            let rule = rule::CUSTOM_BLOCK_LABEL.error_if(is_drawn && slots > arguments);
            findings.add(rule, place, message);
        }
        Some(_) => {}
    }
    Some((mutation, label))
}

fn check_prototype(place: Place, mutation: &Mutation, label: &str, findings: &mut Findings) {
    // Calls that were converted from Scratch 2 have none, and need none.
    if mutation.get("warp").is_none() {
        findings.add(rule::INCOMPLETE_MUTATION, place, "the mutation has no `warp`");
    }
    let percent_signs = label.matches('%').count() - label.matches("\\%").count();
    if percent_signs > parts_of(label).into_iter().filter(Part::is_slot).count() {
        let message = format!("the label `{label:.60}` has a bare %; write it as \\%");
        findings.add(rule::CUSTOM_BLOCK_LABEL, place, message);
    }
}
