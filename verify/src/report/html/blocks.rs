//! A project's scripts as coloured blocks, in HTML.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::{Opcode, Shape, SlotKind};
use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::menu_text;
use scratchproof_sb3::model::{Block, LiteralKind, Operand, Project, Scalar, Target};

use crate::report::xml_text;
use crate::scenario::{Ran, shortened};

/// More would make a page that no one reads and a phone cannot show.
const MOST_PIECES: usize = 6_000;
const DEEPEST: usize = 24;
const GAP: &str = "<span class=\"value\">…</span>";

/// A section of a pupil's page, or nothing if there are no scripts. With `ran`, the commands that
/// are not in it are dimmed.
pub(crate) fn draw_scripts(project: &Project, ran: Option<&Ran>) -> String {
    let (mut html, mut room) = (String::new(), MOST_PIECES);
    for (index, target) in project.targets.iter().enumerate() {
        let mut pen = Pen { target, index, ran, room, seen: HashSet::new(), html: String::new() };
        for (id, _) in target.scripts() {
            if pen.room > 0 {
                pen.html += "<div class=\"script\">";
                pen.stack(id, 0);
                pen.html += "</div>\n";
            }
        }
        room = pen.room;
        if !pen.html.is_empty() {
            html += &format!(
                "<section class=\"card code\"><h3>{}</h3>\n<div class=\"scripts\">\n{}</div></section>\n",
                text(&target.name),
                pen.html
            );
        }
    }
    if html.is_empty() {
        return html;
    }
    if room == 0 {
        html += "<p class=\"small\">Your project has more blocks than fit on this page.</p>\n";
    }
    let key =
        ran.map(|_| "<p class=\"small key\">Pale, dashed blocks never ran in the checks.</p>\n");
    format!("<h2>Your scripts</h2>\n{}{html}", key.unwrap_or_default())
}

struct Pen<'a> {
    target: &'a Target,
    index: usize,
    ran: Option<&'a Ran>,
    /// The blocks and slots that may still be drawn.
    room: usize,
    /// A damaged file may lead back to a block.
    seen: HashSet<&'a str>,
    html: String,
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

    fn stack(&mut self, first: &'a str, depth: usize) {
        let mut next = Some(first);
        while let Some(id) = next {
            let Some(block) = self.meet(id, depth) else {
                self.html += GAP;
                return;
            };
            self.command(id, block, depth);
            next = block.next.as_deref();
        }
    }

    fn command(&mut self, id: &str, block: &'a Block, depth: usize) {
        let opcode = Opcode::from_name(&block.opcode);
        let shape = match opcode.map(Opcode::shape) {
            Some(Shape::Hat) => " hat",
            None if block.top_level && block.opcode.contains("_when") => " hat",
            Some(Shape::Reporter | Shape::Boolean) => " round",
            _ => "",
        };
        // Only commands are counted, so a hat has run if the one below it has.
        let counted = if shape == " hat" { block.next.as_deref() } else { Some(id) };
        let has_run =
            |ran: &Ran| counted.is_some_and(|id| ran.contains(&(self.index, id.to_owned())));
        let state = if self.ran.is_none_or(has_run) { "" } else { " unrun" };
        let colour = colour_of(block);
        self.html += &format!("<div class=\"block {colour}{shape}{state}\"><div class=\"row\">");
        self.label(block, depth);
        self.html += "</div>";

        let slots = opcode.map(Opcode::slots).unwrap_or_default().iter();
        let branches: Vec<&str> =
            slots.filter(|slot| slot.kind == SlotKind::Branch).map(|slot| slot.name).collect();
        for (index, name) in branches.iter().enumerate() {
            self.html += "<div class=\"mouth\">";
            if let Some(Operand::Block(inner)) = block.input(name) {
                self.stack(inner, depth + 1);
            }
            self.html += if index + 1 < branches.len() {
                "</div><div class=\"row arm\">else</div>"
            } else {
                "</div><div class=\"row arm foot\"></div>"
            };
        }
        self.html += "</div>";
    }

    fn label(&mut self, block: &'a Block, depth: usize) {
        match Opcode::from_name(&block.opcode) {
            Some(Opcode::Call | Opcode::Prototype) => self.custom_label(block, depth),
            Some(Opcode::WhenFlagClicked) => {
                self.html += "<span>when</span><span class=\"flag\" role=\"img\" \
                              aria-label=\"green flag\"></span><span>clicked</span>";
            }
            Some(opcode) => {
                // The pieces of a label are words and slots' names in turn.
                for (index, part) in opcode.label().split(['{', '}']).enumerate() {
                    let slot = opcode.slots().iter().find(|it| index % 2 == 1 && it.name == part);
                    match slot.map(|slot| slot.kind) {
                        None => self.words(part),
                        Some(kind) if kind.is_field() => self.field(block, part),
                        Some(kind) => self.input(block, part, kind == SlotKind::Condition, depth),
                    }
                }
            }
            None => {
                if !block.shadow {
                    self.words(&block.opcode.replace('_', " "));
                }
                block.fields.keys().for_each(|name| self.field(block, name));
                block.inputs.keys().for_each(|name| self.input(block, name, false, depth));
            }
        }
    }

    fn custom_label(&mut self, block: &'a Block, depth: usize) {
        let Some(mutation) = &block.mutation else { return };
        let is_call = block.opcode == Opcode::Call.name();
        let slots = mutation.items(if is_call { "argumentids" } else { "argumentnames" });
        let mut slots = slots.unwrap_or_default().into_iter().map(|it| it.to_string());
        for part in parts_of(mutation.proccode().unwrap_or_default()) {
            if !self.take_room() {
                return;
            }
            if let Part::Words(words) = &part {
                self.words(words);
            } else if is_call {
                self.input(block, &slots.next().unwrap_or_default(), part == Part::Boolean, depth);
            } else {
                self.span("reporter custom", &slots.next().unwrap_or_default());
            }
        }
    }

    fn field(&mut self, block: &Block, name: &str) {
        let Some(value) = block.field(name).filter(|_| self.take_room()) else { return };
        let opcode = Opcode::from_name(&block.opcode);
        match opcode {
            Some(
                Opcode::Variable
                | Opcode::ListContents
                | Opcode::Argument
                | Opcode::BooleanArgument,
            ) => self.words(&value.to_string()),
            Some(Opcode::ColourLiteral) => self.colour(value),
            _ if matches!(name, "NUM" | "TEXT" | "NOTE") => self.span("value", &value.to_string()),
            _ => self.span("menu", &menu_text(name, value)),
        }
    }

    fn input(&mut self, block: &'a Block, name: &str, is_condition: bool, depth: usize) {
        if !self.take_room() {
            return;
        }
        match block.input(name) {
            Some(Operand::Block(id)) => self.inner(id, depth + 1),
            Some(Operand::Literal(LiteralKind::Colour, value)) => self.colour(value),
            Some(Operand::Literal(_, value)) => self.span("value", &value.to_string()),
            Some(Operand::Broadcast(message)) => self.span("menu", &message.name),
            Some(Operand::Variable(variable)) => self.span("reporter variables", &variable.name),
            Some(Operand::List(list)) => self.span("reporter lists", &list.name),
            _ => self.span(if is_condition { "reporter boolean empty" } else { "value" }, ""),
        }
    }

    fn inner(&mut self, id: &'a str, depth: usize) {
        let Some(block) = self.meet(id, depth) else {
            self.html += GAP;
            return;
        };
        let shape = Opcode::from_name(&block.opcode).map(Opcode::shape);
        if shape.map_or(block.shadow, |shape| shape == Shape::Shadow) {
            return self.label(block, depth);
        }
        let outline = if shape == Some(Shape::Boolean) { " boolean" } else { "" };
        self.html += &format!("<span class=\"reporter {}{outline}\">", colour_of(block));
        self.label(block, depth);
        self.html += "</span>";
    }

    /// Nothing but six hexadecimal digits gets into a style.
    fn colour(&mut self, value: &Scalar) {
        let value = value.to_string();
        let is_colour = |it: &&str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
        match value.strip_prefix('#').filter(is_colour) {
            Some(digits) => {
                self.html +=
                    &format!("<span class=\"value\" style=\"background:#{digits}\"></span>");
            }
            None => self.span("value", &value),
        }
    }

    fn words(&mut self, words: &str) {
        if !words.trim().is_empty() {
            self.html += &format!("<span>{}</span>", text(words.trim()));
        }
    }

    fn span(&mut self, class: &str, words: &str) {
        self.html += &format!("<span class=\"{class}\">{}</span>", text(words));
    }
}

fn text(words: &str) -> String {
    xml_text(&shortened(words))
}

/// The class that gives a block the colour of its place in the palette.
fn colour_of(block: &Block) -> &'static str {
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
