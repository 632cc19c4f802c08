//! How one block reads. What is inside it is left as pieces for the printer to unfold.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::marks::{Misreading, spaced};
use super::spelling::{self, words};
use crate::catalogue::{Opcode, Shape, SlotKind, extension_of};
use crate::label::{Part, parts_of};
use crate::model::{Block, LiteralKind, Mutation, Operand, Scalar, Target};

/// A step of printing.
pub(super) enum Piece<'a> {
    Text(String),
    /// A remark for the end of the line.
    Remark(&'a str),
    /// Ends the line. The next is indented by this many more levels.
    Break(isize),
    /// The block with this id on lines of its own, and those below it.
    Stack(&'a str),
    /// The block with this id in a slot, which is for a boolean or not.
    Inner(&'a str, bool),
}

pub(super) fn text<'a>(text: impl Into<String>) -> Piece<'a> {
    Piece::Text(text.into())
}

/// What the names in a target's blocks can refer to.
pub(super) struct Context<'a> {
    pub target: &'a Target,
    defined: HashSet<&'a str>,
    /// The lists that any target's blocks name, since scratchblocks knows nothing of sprites.
    lists: &'a HashSet<String>,
    /// The arguments of the custom block that is being printed.
    arguments: HashSet<String>,
}

impl<'a> Context<'a> {
    pub fn new(target: &'a Target, lists: &'a HashSet<String>) -> Self {
        let prototypes = target.all_blocks().filter(|(_, b)| b.opcode == Opcode::Prototype.name());
        let defined = prototypes.filter_map(|(_, b)| b.mutation.as_ref()?.proccode()).collect();
        Context { target, defined, lists, arguments: HashSet::new() }
    }

    pub fn start_script(&mut self) {
        self.arguments = HashSet::new();
    }

    /// A block that starts a line, without the line's end.
    pub fn command(&self, block: &'a Block) -> Vec<Piece<'a>> {
        match Opcode::from_name(&block.opcode) {
            Some(Opcode::Call) => self.call(block),
            Some(opcode) if is_command(opcode) => self.known(block, opcode),
            Some(_) => self.inner(block, false),
            None => self.unknown(block, block.top_level && block.opcode.contains("_when")),
        }
    }

    /// The hat of a custom block, whose arguments are then known until the next script.
    pub fn definition(&mut self, mutation: &Mutation) -> Vec<Piece<'a>> {
        let names = mutation.items("argumentnames").unwrap_or_default();
        self.arguments = names.iter().map(|name| spaced(&name.to_string())).collect();
        let mut names = names.iter().map(|name| {
            let name = name.to_string();
            words(&name) + &Misreading::of_syntax(&name).mark("custom-arg")
        });
        let mut pieces = vec![text("define")];
        for part in parts_of(mutation.proccode().unwrap_or_default()) {
            pieces.push(text(match part {
                Part::Words(label) => format!(" {}", words(&label)),
                Part::Boolean => format!(" <{}>", names.next().unwrap_or_default()),
                Part::Text | Part::Number => format!(" ({})", names.next().unwrap_or_default()),
            }));
        }
        if mutation.flag("warp") {
            pieces.push(Piece::Remark("run without screen refresh"));
        }
        pieces
    }

    /// A block in a slot, with its brackets.
    pub fn inner(&self, block: &'a Block, is_condition: bool) -> Vec<Piece<'a>> {
        let opcode = Opcode::from_name(&block.opcode);
        let is_menu = opcode.map_or(block.shadow, |opcode| opcode.shape() == Shape::Shadow);
        if let Some((name, field)) = block.fields.first() {
            let value = &field.value;
            let spelled = match opcode {
                Some(Opcode::Variable) => Some(self.variable(&value.to_string())),
                Some(Opcode::ListContents) => Some(list(&value.to_string())),
                Some(Opcode::Argument) => Some(format!("({})", self.argument(value, false))),
                Some(Opcode::BooleanArgument) => Some(format!("<{}>", self.argument(value, true))),
                Some(Opcode::TextLiteral) => Some(spelling::literal(LiteralKind::Text, value)),
                Some(Opcode::ColourLiteral) => Some(spelling::literal(LiteralKind::Colour, value)),
                _ if is_menu && matches!(name.as_str(), "NUM" | "NOTE") => {
                    Some(spelling::literal(LiteralKind::Number, value))
                }
                _ => is_menu.then(|| spelling::round_menu(name, value)),
            };
            if let Some(spelled) = spelled {
                return vec![text(spelled)];
            }
        }
        let (mut pieces, is_boolean) = match opcode {
            Some(Opcode::Call | Opcode::Prototype) => (self.call(block), is_condition),
            Some(opcode) => (self.known(block, opcode), opcode.shape() == Shape::Boolean),
            None => (self.unknown(block, false), is_condition),
        };
        pieces.insert(0, text(if is_boolean { "<" } else { "(" }));
        pieces.push(text(if is_boolean { ">" } else { ")" }));
        pieces
    }

    pub fn operand(&self, operand: &'a Operand, is_condition: bool) -> Piece<'a> {
        match operand {
            Operand::Block(id) => Piece::Inner(id, is_condition),
            Operand::Literal(kind, value) => text(spelling::literal(*kind, value)),
            Operand::Broadcast(message) => text(format!("({} v)", words(&message.name))),
            Operand::Variable(variable) => text(self.variable(&variable.name)),
            Operand::List(reference) => text(list(&reference.name)),
        }
    }

    fn input(&self, block: &'a Block, name: &str, is_condition: bool) -> Piece<'a> {
        match block.input(name) {
            Some(operand) => self.operand(operand, is_condition),
            None => empty_slot(is_condition),
        }
    }

    fn variable(&self, name: &str) -> String {
        let is_taken = self.arguments.contains(&spaced(name)) || self.lists.contains(&spaced(name));
        let misreading = Misreading::of_name(name, false).or_if(is_taken);
        format!("({}{})", words(name), misreading.mark("variables"))
    }

    fn argument(&self, name: &Scalar, is_boolean: bool) -> String {
        let name = name.to_string();
        let is_stray = !self.arguments.contains(&spaced(&name));
        words(&name) + &Misreading::of_name(&name, is_boolean).or_if(is_stray).mark("custom-arg")
    }

    fn known(&self, block: &'a Block, opcode: Opcode) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        // The pieces of a label are words and slots' names in turn.
        for (index, part) in opcode.label().split(['{', '}']).enumerate() {
            let slot = opcode.slots().iter().find(|slot| index % 2 == 1 && slot.name == part);
            pieces.push(match slot.map(|slot| slot.kind) {
                None => text(part),
                Some(kind) if kind.is_field() => text(spelling::square_menu(
                    part,
                    block.field(part).unwrap_or(&Scalar::default()),
                )),
                Some(kind) => self.input(block, part, kind == SlotKind::Condition),
            });
        }
        let branches = opcode.slots().iter().filter(|slot| slot.kind == SlotKind::Branch);
        let names: Vec<&str> = branches.map(|slot| slot.name).collect();
        // scratchblocks does not know the legacy blocks, so it must be told their shape and colour.
        if opcode.is_legacy() {
            names.iter().for_each(|name| braced(block, name, &mut pieces));
            pieces.push(text(format!(" :: {}", category_of(&block.opcode))));
            pieces.extend((opcode.shape() == Shape::Hat).then(|| text(" hat")));
        } else if !is_command(opcode) && self.arguments.contains(opcode.label()) {
            // It would be read as the argument of the same name.
            pieces.push(text(format!(" :: {}", category_of(&block.opcode))));
        } else {
            for (index, name) in names.iter().enumerate() {
                branch(block, name, &mut pieces);
                pieces.push(text(if index + 1 == names.len() { "end" } else { "else" }));
            }
        }
        pieces
    }

    fn call(&self, block: &'a Block) -> Vec<Piece<'a>> {
        let mutation = block.mutation.as_ref();
        let Some(proccode) = mutation.and_then(Mutation::proccode) else {
            return self.unknown(block, false);
        };
        let ids = mutation.and_then(|mutation| mutation.items("argumentids")).unwrap_or_default();
        // An id that came twice would print its input twice.
        let mut ids = ids.iter().map(Scalar::to_string).collect::<IndexSet<_>>().into_iter();
        let (mut pieces, mut outline) = (Vec::new(), String::new());
        for part in parts_of(proccode) {
            if !pieces.is_empty() {
                pieces.push(text(" "));
                outline.push(' ');
            }
            if let Part::Words(label) = &part {
                // A sign at the start of a line would mark it as added or removed.
                let is_sign = pieces.is_empty() && label.starts_with(['+', '-']);
                pieces.push(text(format!("{}{}", if is_sign { "\\" } else { "" }, words(label))));
                outline.push_str(label);
            } else {
                let is_condition = part == Part::Boolean;
                pieces.push(match ids.next() {
                    Some(id) => self.input(block, &id, is_condition),
                    None => empty_slot(is_condition),
                });
                outline.push('_');
            }
        }
        let misreading = Misreading::of_call(&outline).or_if(!self.defined.contains(proccode));
        pieces.push(text(misreading.mark("custom")));
        pieces
    }

    /// A block that is not in the catalogue: its opcode, then each slot after its name.
    fn unknown(&self, block: &'a Block, is_hat: bool) -> Vec<Piece<'a>> {
        let mut pieces = vec![text(words(&block.opcode.replace('_', " ")))];
        let caption = |name: &str| format!(" {}: ", words(&name.to_lowercase()));
        for (name, field) in &block.fields {
            pieces.push(text(caption(name) + &spelling::square_menu(name, &field.value)));
        }
        for name in block.inputs.keys() {
            if name.starts_with("SUBSTACK") {
                braced(block, name, &mut pieces);
            } else {
                pieces.extend([text(caption(name)), self.input(block, name, false)]);
            }
        }
        let colour = if extension_of(&block.opcode).is_some() { "extension" } else { "grey" };
        pieces.push(text(format!(" :: {colour}{}", if is_hat { " hat" } else { "" })));
        pieces
    }
}

/// The id and mutation of a definition's prototype, whether that is a shadow or not.
pub(super) fn prototype_of<'a>(
    target: &'a Target,
    block: &'a Block,
) -> Option<(&'a str, &'a Mutation)> {
    match block.input("custom_block") {
        Some(Operand::Block(id)) if block.opcode == Opcode::Definition.name() => {
            Some((id.as_str(), target.block(id)?.mutation.as_ref()?))
        }
        _ => None,
    }
}

/// Whether a block belongs on a line of its own.
pub(super) fn is_command(opcode: Opcode) -> bool {
    matches!(opcode.shape(), Shape::Hat | Shape::Stack | Shape::Cap)
}

fn empty_slot<'a>(is_condition: bool) -> Piece<'a> {
    text(if is_condition { "<>" } else { "()" })
}

fn list(name: &str) -> String {
    format!("({}{})", words(name), Misreading::of_syntax(name).or_if(true).mark("list"))
}

fn category_of(opcode: &str) -> &str {
    match opcode.split('_').next().unwrap_or_default() {
        "event" => "events",
        category => category,
    }
}

fn branch<'a>(block: &'a Block, name: &str, pieces: &mut Vec<Piece<'a>>) {
    pieces.push(Piece::Break(1));
    if let Some(Operand::Block(id)) = block.input(name) {
        pieces.push(Piece::Stack(id));
    }
    pieces.push(Piece::Break(-1));
}

fn braced<'a>(block: &'a Block, name: &str, pieces: &mut Vec<Piece<'a>>) {
    pieces.push(text(" {"));
    branch(block, name, pieces);
    pieces.push(text("}"));
}
