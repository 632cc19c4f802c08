//! Blocks that no engine can run: those of extensions that need the network or hardware, and those
//! that Scratch does not know.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use scratchproof_sb3::catalogue::{Opcode, extension_of};
use scratchproof_sb3::model::{Block, BlockEntry, Field, Project, Target};

use crate::{Error, Result};

/// What a skipped command is renamed to. Scratch has no such block, so it evaluates the inputs and
/// goes on.
pub(super) const SKIPPED: &str = "control_skipped";

/// A project that only has blocks which engines can run, if `project` has others.
///
/// Left in, even unused, they would make scratch-vm open cameras and sockets, or fetch code.
pub(super) fn without_foreign_blocks(
    project: &Project,
    skip: bool,
    warnings: &mut Vec<String>,
) -> Result<Option<Project>> {
    let is_known = |opcode: &str| Opcode::from_name(opcode).is_some();
    let blocks =
        project.targets.iter().flat_map(Target::all_blocks).map(|(_, block)| &block.opcode);
    if blocks
        .chain(project.monitors.iter().map(|monitor| &monitor.opcode))
        .all(|opcode| is_known(opcode))
    {
        return Ok(None);
    }
    let mut used: BTreeMap<Option<&str>, BTreeSet<&str>> = BTreeMap::new();
    for block in project
        .targets
        .iter()
        .flat_map(live_blocks)
        .filter(|block| !is_known(&block.opcode) && !is_menu(block))
    {
        used.entry(extension_of(&block.opcode)).or_default().insert(&block.opcode);
    }
    let descriptions = used.iter().map(|(extension, opcodes)| {
        let opcodes = opcodes.iter().take(5).copied().collect::<Vec<_>>().join(", ");
        match extension {
            Some(extension) => format!("the extension `{extension}` ({opcodes})"),
            None => format!("blocks that Scratch does not have ({opcodes})"),
        }
    });
    if !skip && !used.is_empty() {
        let all = descriptions.collect::<Vec<_>>().join(" and ");
        return Err(Error::input(format!(
            "cannot run {all}; with --skip-extensions such blocks do nothing"
        )));
    }
    warnings.extend(descriptions.map(|description| format!("skipping {description}")));

    let mut project = project.clone();
    project.monitors.retain(|monitor| is_known(&monitor.opcode));
    project.extensions.clear();
    for target in &mut project.targets {
        let inputs = target
            .all_blocks()
            .flat_map(|(_, block)| &block.inputs)
            .filter(|(name, _)| !name.starts_with("SUBSTACK"));
        let reporters: HashSet<_> =
            inputs.filter_map(|(_, input)| input.active()?.block_id().map(str::to_owned)).collect();
        for (id, entry) in &mut target.blocks {
            if let BlockEntry::Block(block) = entry
                && !is_known(&block.opcode)
            {
                neutralise(block, reporters.contains(id));
            }
        }
    }
    Ok(Some(project))
}

fn is_menu(block: &Block) -> bool {
    block.shadow && block.fields.len() == 1 && block.inputs.is_empty()
}

/// A reporter becomes empty text, and a menu its choice.
fn neutralise(block: &mut Block, is_reporter: bool) {
    let choice =
        block.fields.values().next().filter(|_| is_menu(block)).map(|field| field.value.clone());
    block.fields.clear();
    block.opcode = SKIPPED.to_owned();
    if is_reporter {
        block.opcode = Opcode::TextLiteral.name().to_owned();
        block.inputs.clear();
        block.fields.insert("TEXT".to_owned(), Field::new(choice.unwrap_or_default(), None));
    }
}

/// The blocks that could run. An unknown block on top of a script may be a hat, so it counts.
fn live_blocks(target: &Target) -> Vec<&Block> {
    use scratchproof_sb3::catalogue::Shape::Hat;
    let may_start = |block: &Block| {
        Opcode::from_name(&block.opcode)
            .map_or(block.next.is_some(), |opcode| opcode.shape() == Hat)
    };
    let mut pending: Vec<_> =
        target.scripts().filter(|(_, block)| may_start(block)).map(|(id, _)| id).collect();
    let (mut seen, mut live) = (HashSet::new(), Vec::new());
    while let Some(id) = pending.pop() {
        if let Some(block) = target.block(id).filter(|_| seen.insert(id)) {
            pending.extend(block.next.as_deref());
            pending.extend(block.inputs.values().filter_map(|input| input.active()?.block_id()));
            live.push(block);
        }
    }
    live
}
