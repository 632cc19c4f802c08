//! The scripts and blocks that no test ran.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::{Opcode, Shape};
use scratchproof_sb3::model::{Block, Operand, Project, Scalar, Target};
use serde::Serialize;

use super::Session;
use super::matcher::shortened;
use crate::Result;

/// The commands that ran, each as its target's index and its id.
pub(crate) type Ran = HashSet<(usize, String)>;

pub(crate) fn blocks_run(session: &mut Session) -> Result<Ran> {
    Ok(session.player.block_counts()?.into_iter().map(|it| (it.target, it.block)).collect())
}

/// How much of a project its tests ran. Blocks here are commands, not hats or reporters.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Scripts with at least one block.
    pub scripts: usize,
    /// Those in which a block ran.
    pub scripts_run: usize,
    /// Blocks in all those scripts.
    pub blocks: usize,
    /// Those that ran.
    pub blocks_run: usize,
    /// The scripts that did not run in full, in the project's order.
    pub unrun: Vec<UnrunScript>,
}

/// A script with blocks that never ran.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnrunScript {
    /// The sprite's name, or `Stage`.
    pub sprite: String,
    /// The text of its first block.
    pub script: String,
    /// Whether any of it ran.
    pub started: bool,
    /// The text of each block that never ran, from the top.
    pub blocks: Vec<String>,
}

impl Coverage {
    pub(crate) fn new(project: &Project, ran: &Ran) -> Self {
        let mut coverage = Coverage::default();
        for (index, target) in project.targets.iter().enumerate() {
            let mut visited = HashSet::new();
            for (id, top) in target.scripts() {
                let first = match Opcode::from_name(&top.opcode).map(Opcode::shape) {
                    Some(Shape::Stack | Shape::Cap) => Some(id),
                    _ => top.next.as_deref(),
                };
                let all = commands(target, first, &mut visited);
                let unrun = all.iter().filter(|(id, _)| !ran.contains(&(index, (*id).to_owned())));
                let blocks: Vec<String> = unrun.map(|(_, block)| text(target, block, 2)).collect();
                let started = blocks.len() < all.len();
                coverage.scripts += usize::from(!all.is_empty());
                coverage.scripts_run += usize::from(started);
                coverage.blocks += all.len();
                coverage.blocks_run += all.len() - blocks.len();
                if !blocks.is_empty() {
                    let (sprite, script) = (shortened(&target.name), text(target, top, 2));
                    coverage.unrun.push(UnrunScript { sprite, script, started, blocks });
                }
            }
        }
        coverage
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!(
            "coverage: {} of {} scripts and {} of {} blocks ran",
            self.scripts_run, self.scripts, self.blocks_run, self.blocks
        )];
        for UnrunScript { sprite, script, started, blocks } in &self.unrun {
            if *started {
                lines.push(format!("  {sprite}, \"{script}\": these blocks never ran"));
                lines.extend(blocks.iter().map(|block| format!("    {block}")));
            } else {
                lines.push(format!("  {sprite}, \"{script}\": never ran"));
            }
        }
        lines
    }
}

/// A command and its sprite, for a report.
pub(crate) fn command_in_words(target: &Target, id: &str) -> String {
    let block = target.block(id).map(|block| text(target, block, 2)).unwrap_or_default();
    format!("{}, at \"{block}\"", shortened(&target.name))
}

/// The commands from `first` on, in reading order. `visited` ends the loops of a damaged file.
fn commands<'a>(
    target: &'a Target,
    first: Option<&'a str>,
    visited: &mut HashSet<&'a str>,
) -> Vec<(&'a str, &'a Block)> {
    let mut found = Vec::new();
    let mut pending: Vec<&str> = first.into_iter().collect();
    while let Some(id) = pending.pop() {
        let Some(block) = target.block(id).filter(|_| visited.insert(id)) else { continue };
        found.push((id, block));
        pending.extend(block.next.as_deref());
        for branch in ["SUBSTACK2", "SUBSTACK"] {
            if let Some(Operand::Block(inner)) = block.input(branch) {
                pending.push(inner);
            }
        }
    }
    found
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
            Some(inner) if depth > 0 => format!("({})", text(target, inner, depth - 1)),
            _ => "(...)".to_owned(),
        },
        _ => "()".to_owned(),
    }
}
