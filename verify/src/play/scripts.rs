//! A target's commands in reading order, and each as a line of text.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::{Opcode, Shape};
use scratchproof_sb3::model::{Block, Operand, Scalar, Target};

use crate::text::shortened;

pub const LOOPS: [Opcode; 5] =
    [Opcode::Forever, Opcode::Repeat, Opcode::RepeatUntil, Opcode::While, Opcode::ForEach];

pub struct Script<'a> {
    pub top: (&'a str, &'a Block),
    pub commands: Vec<Command<'a>>,
}

pub struct Command<'a> {
    pub id: &'a str,
    pub block: &'a Block,
    /// The position in the script of the command in whose branch it is.
    pub inside: Option<usize>,
}

pub fn scripts_of(target: &Target) -> Vec<Script<'_>> {
    // It ends the circles of a damaged file.
    let mut visited = HashSet::new();
    let scripts = target.scripts().map(|top @ (id, block)| {
        let first = match Opcode::from_name(&block.opcode).map(Opcode::shape) {
            Some(Shape::Stack | Shape::Cap) => Some(id),
            _ => block.next.as_deref(),
        };
        let (mut commands, mut pending) = (Vec::new(), Vec::from_iter(first.map(|id| (id, None))));
        while let Some((id, inside)) = pending.pop() {
            let Some(block) = target.block(id).filter(|_| visited.insert(id)) else { continue };
            pending.extend(block.next.as_deref().map(|next| (next, inside)));
            let branches = ["SUBSTACK2", "SUBSTACK"].map(|branch| block.input(branch)?.block_id());
            pending.extend(branches.into_iter().flatten().map(|id| (id, Some(commands.len()))));
            commands.push(Command { id, block, inside });
        }
        Script { top, commands }
    });
    scripts.collect()
}

/// The label of the custom block that a script defines, if it does.
pub fn defined_label<'a>(target: &'a Target, top: &Block) -> Option<&'a str> {
    target.block(top.input("custom_block")?.block_id()?)?.mutation.as_ref()?.proccode()
}

/// A block, and the reporters in its slots.
pub fn with_reporters<'a>(target: &'a Target, id: &'a str) -> Vec<(&'a str, &'a Block)> {
    let Some(block) = target.block(id) else { return Vec::new() };
    let slots = block.inputs.iter().filter(|(name, _)| !name.starts_with("SUBSTACK"));
    let inner = slots.filter_map(|(_, input)| input.active()?.block_id());
    [(id, block)].into_iter().chain(inner.flat_map(|id| target.blocks_from(id))).collect()
}

pub fn block_in_words(target: &Target, block: &Block) -> String {
    text(target, block, 2)
}

/// A block on one line, with `depth` levels of the reporters inside it.
fn text(target: &Target, block: &Block, depth: usize) -> String {
    if let Some(label) = block.mutation.as_ref().and_then(|mutation| mutation.proccode()) {
        return shortened(label);
    }
    let Some(opcode) = Opcode::from_name(&block.opcode) else { return shortened(&block.opcode) };
    let mut line = String::new();
    for (index, part) in opcode.label().split(['{', '}']).enumerate() {
        let is_slot = index % 2 == 1;
        line += &if is_slot { slot_text(target, block, part, depth) } else { part.to_owned() };
    }
    shortened(&line)
}

fn slot_text(target: &Target, block: &Block, slot: &str, depth: usize) -> String {
    let short = |value: &Scalar| value.as_text().map_or_else(|| value.to_string(), shortened);
    if let Some(choice) = block.field(slot) {
        return short(choice);
    }
    match block.input(slot) {
        Some(Operand::Literal(_, value)) => format!("({})", short(value)),
        Some(Operand::Broadcast(named) | Operand::Variable(named) | Operand::List(named)) => {
            format!("({})", shortened(&named.name))
        }
        Some(Operand::Block(id)) => match target.block(id) {
            Some(inner) if inner.opcode == Opcode::Prototype.name() => text(target, inner, 0),
            Some(inner) if depth > 0 => format!("({})", text(target, inner, depth - 1)),
            _ => "(...)".to_owned(),
        },
        _ => "()".to_owned(),
    }
}
