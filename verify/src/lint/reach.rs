//! Which blocks the editor ever meets. A mistake in any other block stops nothing.

use std::collections::HashSet;

use indexmap::IndexMap;
use scratchproof_sb3::catalogue::{Opcode, Shape};
use scratchproof_sb3::model::{Block, Target};

use super::finding::Place;
use super::links::links_of;

/// A block, where it is, and how far the editor gets with it.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub target: &'a Target,
    pub block: &'a Block,
    pub place: Place<'a>,
    /// Whether the block is part of a script, which the code area draws.
    pub is_drawn: bool,
    /// Whether the block is under a hat.
    pub can_run: bool,
}

/// All the blocks of one target, by id.
pub(super) type Sites<'a> = IndexMap<&'a str, Site<'a>>;

pub(super) fn sites_of(target: &Target) -> Sites<'_> {
    let hats = target.scripts().filter(|(_, top)| may_be_hat(top));
    let drawn = below(target, target.scripts().map(|(id, _)| id).collect());
    let live = below(target, hats.map(|(id, _)| id).collect());
    let sites = target.all_blocks().map(|(id, block)| {
        let (is_drawn, can_run) = (drawn.contains(id), live.contains(id));
        (id, Site { target, block, place: Place::at(target, id), is_drawn, can_run })
    });
    sites.collect()
}

/// An extension's block on top of a script may be a hat.
pub(crate) fn may_be_hat(top: &Block) -> bool {
    Opcode::from_name(&top.opcode).is_none_or(|opcode| opcode.shape() == Shape::Hat)
}

fn below<'a>(target: &'a Target, mut pending: Vec<&'a str>) -> HashSet<&'a str> {
    let mut found = HashSet::new();
    while let Some(id) = pending.pop() {
        if let Some(block) = target.block(id)
            && found.insert(id)
        {
            pending.extend(links_of(block).map(|(child, _)| child));
        }
    }
    found
}
