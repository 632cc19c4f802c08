//! How a target's blocks point at one another. In a sound file they form trees.

use std::collections::HashMap;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Block, Operand, Target};

use super::finding::{Findings, Place};
use super::reach::{Site, Sites};
use super::rule;

/// How many blocks a target may gain when each shared one is counted at every use. Whatever runs
/// or draws a script pays for every use, and forty shared blocks can stand for a million million.
const REPEATED_BLOCKS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link<'a> {
    Next,
    Input(&'a str),
    Shadow(&'a str),
}

/// For each block, by its index, the links that lead to it and the index of the block they leave.
type Owners<'a> = Vec<Vec<(usize, Link<'a>)>>;

pub(super) fn check(target: &Target, sites: &Sites, findings: &mut Findings) {
    let owners = owners_of(target);
    report_endless(target, &owners, |id| sites.get(id).is_some_and(|it| it.is_drawn), findings);
    report_parent_circles(target, sites, findings);
    for (id, owners) in target.blocks.keys().zip(&owners) {
        if id.is_empty() {
            let message = "the id is empty, which Scratch takes for no block";
            findings.add(rule::EMPTY_ID, Place::at(target, id), message);
        }
        if let Some(&site) = sites.get(id.as_str()) {
            report_dangling(site, findings);
            report_owners(site, owners, findings);
        }
    }
    for id in target.comments.values().filter_map(|comment| comment.block_id.as_ref()) {
        if !target.blocks.contains_key(id) {
            let message = format!("a comment is pinned to `{id:.60}`, which does not exist");
            findings.add(rule::DANGLING_COMMENT, Place::of(target), message);
        }
    }
}

/// Only the rules that keep a walk through the scripts from going on for ever.
pub(super) fn check_finite(target: &Target, findings: &mut Findings) {
    report_endless(target, &owners_of(target), |_| true, findings);
}

pub(super) fn links_of(block: &Block) -> impl Iterator<Item = (&str, Link<'_>)> {
    let inputs = block.inputs.iter().flat_map(|(name, input)| {
        let shadow = input.shadow.as_ref().filter(|_| input.shadow != input.block);
        [(input.block.as_ref(), Link::Input(name)), (shadow, Link::Shadow(name))]
    });
    let inside = inputs.filter_map(|(operand, link)| Some((operand?.block_id()?, link)));
    inside.chain(block.next.as_deref().map(|id| (id, Link::Next)))
}

/// The links of the block at an index that lead somewhere, with the index that they lead to.
fn children_of(target: &Target, index: usize) -> impl Iterator<Item = (usize, Link<'_>)> {
    let links = target.blocks[index].as_block().into_iter().flat_map(links_of);
    links.filter_map(move |(id, link)| Some((target.blocks.get_index_of(id)?, link)))
}

fn owners_of(target: &Target) -> Owners<'_> {
    let mut owners = vec![Vec::new(); target.blocks.len()];
    for owner in 0..target.blocks.len() {
        for (child, link) in children_of(target, owner) {
            owners[child].push((owner, link));
        }
    }
    owners
}

fn id_of(target: &Target, index: usize) -> &str {
    target.blocks.get_index(index).map_or("", |(id, _)| id.as_str())
}

/// Sizes each block's tree from the leaves up. What cannot be sized leads into a cycle.
fn report_endless(
    target: &Target,
    owners: &Owners<'_>,
    is_walked: impl Fn(&str) -> bool,
    findings: &mut Findings,
) {
    let count = owners.len();
    let mut unsized_children = vec![0_usize; count];
    for &(owner, _) in owners.iter().flatten() {
        unsized_children[owner] += 1;
    }
    let mut size = vec![1_usize; count];
    let mut total = 0_usize;
    let mut ready: Vec<usize> = (0..count).filter(|&block| unsized_children[block] == 0).collect();
    while let Some(block) = ready.pop() {
        if owners[block].is_empty() {
            total = total.saturating_add(size[block]);
        }
        for &(owner, _) in &owners[block] {
            size[owner] = size[owner].saturating_add(size[block]);
            unsized_children[owner] -= 1;
            if unsized_children[owner] == 0 {
                ready.push(owner);
            }
        }
    }

    let mut endless = (0..count).filter(|&block| unsized_children[block] > 0);
    let walked = endless.clone().find(|&block| is_walked(id_of(target, block)));
    if let Some(mut block) = walked.or_else(|| endless.next()) {
        let mut seen = vec![false; count];
        while !std::mem::replace(&mut seen[block], true) {
            let mut children = children_of(target, block).map(|(child, _)| child);
            block = children.find(|&child| unsized_children[child] > 0).unwrap_or(block);
        }
        let message = "`next` and inputs lead in a circle back to this block";
        let place = Place::at(target, id_of(target, block));
        findings.add(rule::CYCLE.error_if(walked.is_some()), place, message);
    } else if total > count + REPEATED_BLOCKS {
        let message = format!(
            "blocks are used in so many places at once that {count} stand for over \
             {REPEATED_BLOCKS}; give each use a block of its own"
        );
        findings.add(rule::RUNAWAY_SHARING, Place::of(target), message);
    }
}

/// The editor climbs from a running block to the top of its script, to light the script up.
fn report_parent_circles(target: &Target, sites: &Sites, findings: &mut Findings) {
    let mut climb_of: HashMap<&str, usize> = HashMap::new();
    let running = sites.iter().filter(|(_, site)| !site.block.shadow && site.can_run);
    for (climb, (&start, _)) in running.enumerate() {
        let parent_of = |id: &&str| target.block(id)?.parent.as_deref();
        for id in std::iter::successors(Some(start), parent_of) {
            if let Some(&earlier) = climb_of.get(id) {
                if earlier == climb {
                    let message = "`parent` leads in a circle back here, which freezes the editor";
                    findings.add(rule::CYCLE, Place::at(target, id), message);
                }
                break;
            }
            climb_of.insert(id, climb);
        }
    }
}

fn report_dangling(Site { target, block, place, can_run, .. }: Site, findings: &mut Findings) {
    // Scratch makes a prototype's inputs anew from its mutation.
    let is_prototype = block.opcode == Opcode::Prototype.name();
    let is_gone = |id: &str| target.block(id).is_none();
    for (id, link) in links_of(block).filter(|(id, _)| is_gone(id)) {
        let (rule, what) = match link {
            Link::Next => (rule::DANGLING_NEXT, "`next`".to_owned()),
            _ if is_prototype => continue,
            Link::Input(name) => {
                // A lost branch is only empty, and a shadow that Scratch makes anew fills the slot.
                let shadow = block.inputs[name].shadow.as_ref().and_then(Operand::block_id);
                let is_read = !name.starts_with("SUBSTACK") && name != "custom_block";
                let fails = can_run && is_read && !id.is_empty() && !shadow.is_some_and(is_gone);
                (rule::DANGLING_INPUT.error_if(fails), format!("input {name:.60}"))
            }
            Link::Shadow(name) => (rule::MISSING_SHADOW, format!("the shadow of input {name:.60}")),
        };
        findings.add(rule, place, format_args!("{what} is `{id:.60}`, but there is no such block"));
    }
}

fn report_owners(site: Site, owners: &[(usize, Link<'_>)], findings: &mut Findings) {
    let Site { target, block, place, .. } = site;
    match *owners {
        [] if block.shadow => {}
        [] if !block.top_level => {
            let message =
                "no block leads here and `topLevel` is not set, so it never shows or runs";
            findings.add(rule::STRAY_BLOCK, place, message);
        }
        [] if block.parent.is_some() => {
            findings.add(rule::WRONG_PARENT, place, "it starts a script, yet has a `parent`");
        }
        [] => {}
        [(owner, _)] => {
            let owner = id_of(target, owner);
            if block.parent.as_deref() != Some(owner) {
                let message =
                    format!("`parent` should be `{owner:.60}`, the block that leads here");
                findings.add(rule::WRONG_PARENT, place, message);
            } else if block.top_level && !block.shadow {
                findings.add(rule::WRONG_PARENT, place, "it has a `parent`, yet `topLevel` is set");
            }
        }
        [(first, _), (second, _), ..] => {
            let is_next = owners.iter().any(|(_, link)| *link == Link::Next);
            let rule = if is_next { rule::SHARED_NEXT } else { rule::SHARED_INPUT };
            let (first, second) = (id_of(target, first), id_of(target, second));
            let message = format!(
                "both `{first:.60}` and `{second:.60}` lead here, but a block has only one place"
            );
            findings.add(rule, place, message);
        }
    }
}
