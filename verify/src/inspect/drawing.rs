//! Lays a project's scripts out as the editor shows them.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use scratchproof_engine::instruments::BlockName;
use scratchproof_sb3::catalogue::{Opcode, Shape, SlotKind};
use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::model::{Block, LiteralKind, Operand, Project, Scalar, Target};

use super::Ran;
use crate::results::{Drawing, DrawnBlock, DrawnTarget, Piece};
use crate::text::shortened;

/// More would make a page that no one reads and a phone cannot show.
const MOST_PIECES: usize = 6_000;
const DEEPEST: usize = 24;

pub(crate) fn draw_scripts(project: &Project, ran: Option<&Ran>, marked: &Ran) -> Drawing {
    Drawing { fingerprint: fingerprint(project), ..draw(project, ran, marked) }
}

/// It is a sum, so the order of sprites and scripts does not count.
pub(crate) fn fingerprint(project: &Project) -> Option<u64> {
    let (plain, hasher) =
        (draw(project, None, &Ran::new()), BuildHasherDefault::<DefaultHasher>::new());
    let targets = plain.targets.iter();
    let scripts = targets.flat_map(|target| target.scripts.iter().map(|it| (&target.name, it)));
    (!plain.is_cut).then(|| scripts.map(|it| hasher.hash_one(it)).fold(0, u64::wrapping_add))
}

/// With a gap for what is inside it.
pub(crate) fn draw_block(project: &Project, (index, id): &BlockName) -> Vec<Piece> {
    let (target, marked) = (&project.targets[*index], &Ran::new());
    let mut pen =
        Pen { target, index: *index, ran: None, marked, room: MOST_PIECES, seen: HashSet::new() };
    let mut drawn = target.block(id).map(|block| pen.command(id, block, 0));
    if let Some(Piece::Command(block)) = &mut drawn {
        block.branches.iter_mut().filter(|it| !it.is_empty()).for_each(|it| *it = vec![Piece::Gap]);
    }
    drawn.into_iter().collect()
}

fn draw(project: &Project, ran: Option<&Ran>, marked: &Ran) -> Drawing {
    let (mut targets, mut room) = (Vec::new(), MOST_PIECES);
    for (index, target) in project.targets.iter().enumerate() {
        let mut pen = Pen { target, index, ran, marked, room, seen: HashSet::new() };
        let scripts =
            target.scripts().map_while(|(id, _)| (pen.room > 0).then(|| pen.stack(id, 0)));
        targets.push(DrawnTarget { name: shortened(&target.name), scripts: scripts.collect() });
        room = pen.room;
    }
    targets.retain(|target| !target.scripts.is_empty());
    let size = MOST_PIECES - room;
    Drawing { targets, is_cut: room == 0, has_coverage: ran.is_some(), size, fingerprint: None }
}

struct Pen<'a> {
    target: &'a Target,
    index: usize,
    ran: Option<&'a Ran>,
    marked: &'a Ran,
    /// The blocks and slots that may still be drawn.
    room: usize,
    /// A damaged file may lead back to a block.
    seen: HashSet<&'a str>,
}

impl<'a> Pen<'a> {
    fn take_room(&mut self) -> bool {
        let has_room = self.room > 0;
        self.room = self.room.saturating_sub(1);
        has_room
    }

    fn meet(&mut self, id: &'a str, depth: usize) -> Option<&'a Block> {
        let block = self.target.block(id)?;
        (depth <= DEEPEST && self.seen.insert(id) && self.take_room()).then_some(block)
    }

    fn stack(&mut self, first: &'a str, depth: usize) -> Vec<Piece> {
        let (mut pieces, mut next) = (Vec::new(), Some(first));
        while let Some(id) = next {
            let block = self.meet(id, depth);
            pieces.push(block.map_or(Piece::Gap, |block| self.command(id, block, depth)));
            next = block.and_then(|block| block.next.as_deref());
        }
        pieces
    }

    fn command(&mut self, id: &str, block: &'a Block, depth: usize) -> Piece {
        let opcode = Opcode::from_name(&block.opcode);
        let shape = opcode.map(Opcode::shape);
        let is_hat =
            shape.map_or(block.top_level && block.opcode.contains("_when"), |it| it == Shape::Hat);
        // Only commands are counted, so a hat has run if the one below it has.
        let counted = if is_hat { block.next.as_deref() } else { Some(id) };
        let has_run =
            |ran: &Ran| counted.is_some_and(|id| ran.contains(&(self.index, id.to_owned())));
        let slots = opcode.map(Opcode::slots).unwrap_or_default().iter();
        let branches = slots.filter(|slot| slot.kind == SlotKind::Branch);
        let firsts = branches.map(|slot| block.input(slot.name).and_then(Operand::block_id));
        Piece::Command(DrawnBlock {
            category: category_of(block),
            is_hat,
            is_round: matches!(shape, Some(Shape::Reporter | Shape::Boolean)),
            has_run: self.ran.is_none_or(has_run),
            is_marked: self.marked.contains(&(self.index, id.to_owned())),
            label: self.label(block, depth),
            branches: firsts
                .map(|id| id.map_or(Vec::new(), |id| self.stack(id, depth + 1)))
                .collect(),
        })
    }

    fn label(&mut self, block: &'a Block, depth: usize) -> Vec<Piece> {
        let opcode = Opcode::from_name(&block.opcode);
        let names: Vec<(&str, bool)> = match opcode {
            Some(Opcode::Call | Opcode::Prototype) => return self.custom_label(block, depth),
            Some(opcode) => {
                let slots = opcode.slots().iter().filter(|slot| slot.kind != SlotKind::Branch);
                slots.map(|slot| (slot.name, slot.kind == SlotKind::Condition)).collect()
            }
            None => {
                let names = block.fields.keys().chain(block.inputs.keys());
                names.map(|it| (it.as_str(), false)).collect()
            }
        };
        let mut slots = Vec::new();
        for (name, is_condition) in names {
            let field = self.field(block, name).map(|it| vec![it]);
            let pieces = field.unwrap_or_else(|| self.input(block, name, is_condition, depth));
            slots.push((name.to_owned(), pieces));
        }
        match opcode {
            None if block.shadow => return slots.into_iter().flat_map(|it| it.1).collect(),
            Some(Opcode::WhenFlagClicked) => slots.push(("flag".to_owned(), vec![Piece::Flag])),
            _ => {}
        }
        vec![Piece::Label(shortened(&block.opcode), slots)]
    }

    fn custom_label(&mut self, block: &'a Block, depth: usize) -> Vec<Piece> {
        let Some(mutation) = &block.mutation else { return Vec::new() };
        let is_call = block.opcode == Opcode::Call.name();
        let slots = mutation.items(if is_call { "argumentids" } else { "argumentnames" });
        let mut slots = slots.unwrap_or_default().into_iter().map(|it| it.to_string());
        let mut pieces = Vec::new();
        for part in parts_of(mutation.proccode().unwrap_or_default()) {
            let mut slot = || slots.next().unwrap_or_default();
            match &part {
                _ if !self.take_room() => break,
                Part::Words(text) => pieces.extend(words(text)),
                _ if is_call => {
                    pieces.extend(self.input(block, &slot(), part == Part::Boolean, depth))
                }
                _ => pieces.push(boxed("reporter custom", &slot())),
            }
        }
        pieces
    }

    fn field(&mut self, block: &Block, name: &str) -> Option<Piece> {
        use Opcode::{Argument, BooleanArgument, ColourLiteral, ListContents, Variable};
        let value = block.field(name).filter(|_| self.take_room())?;
        Some(match Opcode::from_name(&block.opcode) {
            Some(Variable | ListContents | Argument | BooleanArgument) => {
                words(&value.to_string())?
            }
            Some(ColourLiteral) => colour(value),
            _ if matches!(name, "NUM" | "TEXT" | "NOTE") => boxed("value", &value.to_string()),
            _ => Piece::Menu(name.to_owned(), shortened(&value.to_string())),
        })
    }

    fn input(
        &mut self,
        block: &'a Block,
        name: &str,
        is_condition: bool,
        depth: usize,
    ) -> Vec<Piece> {
        vec![match block.input(name) {
            _ if !self.take_room() => return Vec::new(),
            Some(Operand::Block(id)) => return self.inner(id, depth + 1),
            Some(Operand::Literal(LiteralKind::Colour, value)) => colour(value),
            Some(Operand::Literal(_, value)) => boxed("value", &value.to_string()),
            Some(Operand::Broadcast(message)) => boxed("menu", &message.name),
            Some(Operand::Variable(variable)) => boxed("reporter variables", &variable.name),
            Some(Operand::List(list)) => boxed("reporter lists", &list.name),
            _ => boxed(if is_condition { "reporter boolean empty" } else { "value" }, ""),
        }]
    }

    fn inner(&mut self, id: &'a str, depth: usize) -> Vec<Piece> {
        let Some(block) = self.meet(id, depth) else { return vec![Piece::Gap] };
        let shape = Opcode::from_name(&block.opcode).map(Opcode::shape);
        let (label, is_boolean) = (self.label(block, depth), shape == Some(Shape::Boolean));
        if shape.map_or(block.shadow, |shape| shape == Shape::Shadow) {
            return label;
        }
        vec![Piece::Reporter { category: category_of(block), is_boolean, label }]
    }
}

fn colour(value: &Scalar) -> Piece {
    let value = value.to_string();
    let digits = value.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
    let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    rgb.map_or_else(|| boxed("value", &value), Piece::Colour)
}

fn words(text: &str) -> Option<Piece> {
    (!text.trim().is_empty()).then(|| Piece::Words(shortened(text.trim())))
}

fn boxed(style: &'static str, text: &str) -> Piece {
    Piece::Boxed(style, shortened(text))
}

/// A block's place in the palette.
fn category_of(block: &Block) -> &'static str {
    match block.opcode.split('_').next().unwrap_or_default() {
        "motion" => "motion",
        "looks" => "looks",
        "sound" => "sound",
        "event" => "events",
        "control" => "control",
        "sensing" => "sensing",
        "operator" => "operators",
        "data" if block.fields.contains_key("LIST") => "lists",
        "data" => "variables",
        "procedures" | "argument" => "custom",
        _ => "extension",
    }
}
