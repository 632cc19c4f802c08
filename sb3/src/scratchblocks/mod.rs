//! Scripts as scratchblocks text, the notation of the Scratch forums and wiki.

mod block;
mod marks;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use crate::catalogue::Opcode;
use crate::model::{Block, BlockEntry, Project, Target};
use block::{Context, Piece, is_command, prototype_of, text};
use scratchproof_base::printable;
pub use spelling::menu_text;

/// Deeper lines are indented no further, so that the text grows only as the project does.
const DEEPEST_INDENT: usize = 40;

/// Every target's scripts and comments as scratchblocks text, in the file's order.
///
/// Each target starts with its name as a comment. A block that the file uses twice, or that leads
/// back to itself, is printed once, and is grey text after that.
///
/// ```no_run
/// let file = scratchproof_sb3::Sb3::open("game.sb3")?;
/// print!("{}", scratchproof_sb3::scratchblocks(file.project()));
/// # Ok::<(), scratchproof_sb3::Error>(())
/// ```
pub fn scratchblocks(project: &Project) -> String {
    let mut paragraphs = Vec::new();
    for (target, code) in project.targets.iter().zip(code_of_targets(project)) {
        paragraphs.push(comment_line(&target.name));
        paragraphs.extend(code.paragraphs());
    }
    paragraphs.join("\n")
}

/// What is in one target's code area.
#[derive(Debug)]
pub(crate) struct Code<'a> {
    /// Those that no script shows.
    pub comments: Vec<&'a str>,
    pub scripts: Vec<String>,
}

impl Code<'_> {
    /// The comments and the scripts. Each ends with a line end.
    pub(crate) fn paragraphs(&self) -> Vec<String> {
        let commented = |text: &&str| text.lines().map(comment_line).collect::<String>();
        self.comments.iter().map(commented).chain(self.scripts.iter().cloned()).collect()
    }
}

pub(crate) fn code_of_targets(project: &Project) -> Vec<Code<'_>> {
    let blocks = project.targets.iter().flat_map(Target::all_blocks);
    let lists = blocks.filter_map(|(_, block)| block.field("LIST"));
    let lists: HashSet<String> = lists.map(|name| marks::spaced(&name.to_string())).collect();
    project.targets.iter().map(|target| code_of(target, &lists)).collect()
}

fn code_of<'a>(target: &'a Target, lists: &HashSet<String>) -> Code<'a> {
    let mut pinned: HashMap<&str, Vec<&str>> = HashMap::new();
    for comment in target.comments.values() {
        if let Some(id) = &comment.block_id {
            pinned.entry(id).or_default().push(&comment.text);
        }
    }
    let mut printer =
        Printer { context: Context::new(target, lists), pinned, seen: HashSet::new() };
    let mut scripts = Vec::new();
    for (id, entry) in &target.blocks {
        printer.context.start_script();
        let first = match entry {
            BlockEntry::Block(block) if block.top_level && !block.shadow => Piece::Stack(id),
            BlockEntry::Loose(operand) => printer.context.operand(operand, false),
            _ => continue,
        };
        scripts.push(printer.script(first));
    }

    let mut comments = Vec::new();
    for comment in target.comments.values() {
        let was_printed = comment.block_id.as_deref().is_some_and(|id| printer.seen.contains(id));
        if !was_printed && !comment.text.trim().is_empty() {
            comments.push(comment.text.trim());
        }
    }
    Code { comments, scripts }
}

pub(crate) fn comment_line(line: &str) -> String {
    format!("// {}", printable(line)).trim_end().to_owned() + "\n"
}

/// Unfolds scripts with a list of pieces to do, since a file decides how deep its blocks go.
struct Printer<'a> {
    context: Context<'a>,
    pinned: HashMap<&'a str, Vec<&'a str>>,
    seen: HashSet<&'a str>,
}

impl<'a> Printer<'a> {
    fn script(&mut self, first: Piece<'a>) -> String {
        let (mut script, mut line) = (String::new(), String::new());
        let mut remarks: Vec<String> = Vec::new();
        let mut depth = 0_usize;
        let mut to_do = vec![Piece::Break(0), first];
        while let Some(piece) = to_do.pop() {
            match piece {
                Piece::Text(more) => line.push_str(&more),
                Piece::Remark(remark) if remark.trim().is_empty() => {}
                Piece::Remark(remark) => {
                    let one_line = remark.split_whitespace().collect::<Vec<_>>().join(" ");
                    remarks.push(format!(" // {}", printable(&one_line)));
                }
                Piece::Break(change) => {
                    if !line.is_empty() {
                        script.push_str(&"    ".repeat(depth.min(DEEPEST_INDENT)));
                        script.push_str(&std::mem::take(&mut line));
                        script.extend(remarks.drain(..));
                        script.push('\n');
                    }
                    depth = depth.saturating_add_signed(change);
                }
                Piece::Stack(id) => to_do.extend(self.stack(id).into_iter().rev()),
                Piece::Inner(id, is_condition) => {
                    to_do.extend(self.inner(id, is_condition).into_iter().rev());
                }
            }
        }
        script
    }

    /// The block if it is met for the first time, or else what to print in its place.
    fn meet(&mut self, id: &'a str) -> Result<&'a Block, &'static str> {
        let target: &'a Target = self.context.target;
        let block = target.block(id).ok_or("missing block :: grey")?;
        if self.seen.insert(id) { Ok(block) } else { Err("repeated block :: grey") }
    }

    fn remarks(&self, id: &str) -> impl Iterator<Item = Piece<'a>> {
        self.pinned.get(id).into_iter().flatten().copied().map(Piece::Remark)
    }

    fn stack(&mut self, id: &'a str) -> Vec<Piece<'a>> {
        let block = match self.meet(id) {
            Ok(block) => block,
            Err(stand_in) => return vec![text(stand_in), Piece::Break(0)],
        };
        let mut pieces: Vec<_> = self.remarks(id).collect();
        match prototype_of(self.context.target, block) {
            Some((prototype, mutation)) if self.seen.insert(prototype) => {
                pieces.extend(self.remarks(prototype));
                pieces.extend(self.context.definition(mutation));
            }
            _ => pieces.extend(self.context.command(block)),
        }
        pieces.push(Piece::Break(0));
        pieces.extend(block.next.as_deref().map(Piece::Stack));
        pieces
    }

    fn inner(&mut self, id: &'a str, is_condition: bool) -> Vec<Piece<'a>> {
        let opcode = self.context.target.block(id).and_then(|b| Opcode::from_name(&b.opcode));
        if opcode.is_some_and(|opcode| is_command(opcode) && opcode != Opcode::Call) {
            return vec![text("{"), Piece::Break(1), Piece::Stack(id), Piece::Break(-1), text("}")];
        }
        match self.meet(id) {
            Ok(block) => self.remarks(id).chain(self.context.inner(block, is_condition)).collect(),
            Err(stand_in) => vec![text(format!("({stand_in})"))],
        }
    }
}
