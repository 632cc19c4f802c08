//! Calls of functions and of Scratch's own blocks.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::functions::Invocation;
use super::lists::is_list_method;
use super::scopes::Stored;
use super::types::{Type, Value};
use crate::ir::tree::{Action, Id, Node};
use crate::language::files::STD;
use crate::language::format::expressions::commas;
use crate::language::palette::{self, Entry, Fill, PALETTE};
use crate::language::syntax::{Expression, Form, Name};
use crate::palette::operators;

/// The calls that are not one row of the palette, with their parameters and their results.
pub const COMPOUNDS: [(&str, &[&str], Option<&str>); 15] = [
    ("min", &["num", "num"], Some("num")),
    ("max", &["num", "num"], Some("num")),
    ("abs", &["num"], Some("num")),
    ("div_floor", &["num", "num"], Some("int")),
    ("letter", &["text", "int"], Some("text")),
    ("is_empty", &["text"], Some("bool")),
    ("int", &["bool"], Some("int")),
    ("num", &["int"], Some("num")),
    ("any", &["value"], Some("any")),
    ("as_number", &["num"], Some("num")),
    ("comment", &["text"], None),
    ("show_monitor", &["variable"], None),
    ("hide_monitor", &["variable"], None),
    ("log", &["value"], None),
    ("assert", &["bool"], None),
];

/// What can be asked of another sprite: the method, the choice in `of`, and the type.
pub const PROPERTIES: [(&str, &str, Type); 9] = [
    ("x_position", "x position", Type::Num),
    ("y_position", "y position", Type::Num),
    ("direction", "direction", Type::Num),
    ("costume_number", "costume #", Type::Int),
    ("costume_name", "costume name", Type::Text),
    ("backdrop_number", "backdrop #", Type::Int),
    ("backdrop_name", "backdrop name", Type::Text),
    ("size", "size", Type::Num),
    ("volume", "volume", Type::Num),
];

/// Those of the stage, or those of a sprite.
pub fn properties(is_stage: bool) -> impl Iterator<Item = (&'static str, &'static str, Type)> {
    let applies =
        move |method: &str| method == "volume" || method.starts_with("backdrop") == is_stage;
    PROPERTIES.into_iter().filter(move |(method, ..)| applies(method))
}

impl Checker<'_> {
    /// Adds a command and gives `None`, or gives a value.
    pub(super) fn call(&mut self, name: &Name, given: &[&Expression]) -> Option<Value> {
        let Some(function) = self.function_named(&name.text) else {
            return self.built_in(name, given);
        };
        let Some(Invocation { block, arguments, result }) = self.invoke(function, name, given)
        else {
            return Some(Value::unknown());
        };
        let Some(Stored { kind, ids }) = result else {
            self.add(Action::Call(block, arguments));
            return None;
        };
        let rest = ids.into_iter().map(Node::Variable);
        Some(self.stored_value(kind, [Node::Call(block, arguments)].into_iter().chain(rest)))
    }

    pub(super) fn method(
        &mut self,
        receiver: &Expression,
        name: &Name,
        given: &[Expression],
    ) -> Option<Value> {
        if let Some(function) = self.member(receiver, name) {
            return self.call(&function, &given.iter().collect::<Vec<_>>());
        }
        if given.is_empty()
            && let Some(length) = self.grid_length(receiver, name)
        {
            return Some(length);
        }
        let list = self.list(receiver);
        // Source that is older than `pop` has its own.
        let is_ours = match list {
            Some(_) => is_list_method(&name.text) && name.text != "pop",
            None => is_built_in(&name.text),
        };
        let all: Vec<_> = std::iter::once(receiver).chain(given).collect();
        if !is_ours && self.target(receiver).is_none() && self.function_named(&name.text).is_some()
        {
            return self.call(name, &all);
        }
        if let Some(list) = list {
            return self.list_method(list, name, given);
        }
        if let Some((target, _)) = self.target(receiver) {
            return Some(self.property(target, name, given.len()));
        }
        let is_undeclared =
            matches!(&*receiver.form, Form::Name(word) if self.binding(word).is_none());
        if (is_undeclared || !is_ours) && self.value(receiver).kind == Type::Unknown {
            return Some(Value::unknown());
        }
        self.built_in(name, &all)
    }

    fn built_in(&mut self, name: &Name, given: &[&Expression]) -> Option<Value> {
        if let ("len" | "is_empty", [whole]) = (name.text.as_str(), given)
            && let Some(list) = self.list(whole)
        {
            return self.list_method(list, name, &[]);
        }
        if let [whole] = given
            && let Some(length) = self.grid_length(whole, name)
        {
            return Some(length);
        }
        if let Some(entry) = palette::find(&name.text)
            && entry.parameters().len() == given.len()
        {
            return self.palette_block(entry, name, given);
        }
        match (name.text.as_str(), given) {
            ("comment", [text]) => {
                let text = self.words(text).unwrap_or_default();
                self.add(Action::Comment(text));
            }
            ("log", [_, ..]) => self.log(given),
            ("assert", [condition, message @ ..]) => self.assert(condition, message),
            ("show_monitor", [shown]) => self.monitor_command(true, shown),
            ("hide_monitor", [shown]) => self.monitor_command(false, shown),
            _ => return Some(self.compound_value(name, given)),
        }
        None
    }

    fn compound_value(&mut self, name: &Name, given: &[&Expression]) -> Value {
        match (name.text.as_str(), given) {
            ("min", [first, second]) => self.extreme(Opcode::LessThan, first, second),
            ("max", [first, second]) => self.extreme(Opcode::GreaterThan, first, second),
            ("abs", [number]) => {
                let (kind, node) = self.typed(number, Type::Num);
                Value::new(kind.with(Type::Int), operators::abs(node))
            }
            ("div_floor", [top, bottom]) => {
                let [top, bottom] = [top, bottom].map(|number| self.single(number, Type::Num));
                Value::new(Type::Int, operators::div_floor(top, bottom))
            }
            ("letter", [text, position]) => self.letter(text, position),
            ("is_empty", [text]) => {
                Value::new(Type::Bool, operators::is_empty(self.single(text, Type::Text)))
            }
            ("int", [truth]) => {
                let value = self.value(truth);
                if self.is_numbered(value.kind) {
                    return Value { kind: Type::Int, ..value };
                }
                if self.options.checks && matches!(value.kind, Type::Num | Type::Any | Type::Mixed)
                {
                    let hint = "for a whole number, write `floor(…)` or `round(…)`";
                    let message = "`int` only turns true and false into 1 and 0";
                    return self.refuse(name.span, message, hint);
                }
                let wanted = if value.kind == Type::Bool { Type::Bool } else { Type::Int };
                let node = self.operand(value, wanted, truth.span);
                Value::new(Type::Int, operators::to_number(node))
            }
            ("num", [number]) => Value::new(Type::Num, self.single(number, Type::Num)),
            ("any", [value]) => Value::new(Type::Any, self.single(value, Type::Any)),
            ("as_number", [number]) => {
                let value = self.constant(number);
                let kind = value.kind;
                Value::new(kind, Node::typed_in(self.operand(value, Type::Num, number.span)))
            }
            _ => self.refuse_call(name, given.len()),
        }
    }

    fn palette_block(
        &mut self,
        entry: &Entry,
        name: &Name,
        given: &[&Expression],
    ) -> Option<Value> {
        let (mut given, mut operands) = (given.iter(), Vec::with_capacity(entry.fills.len()));
        for (fill, slot) in entry.fills.iter().zip(entry.opcode.slots()) {
            if let Fill::Fixed(choice) = fill {
                operands.push(Node::constant(*choice));
            } else if let Some(argument) = given.next() {
                operands.push(self.fill(*fill, slot.kind.is_field(), argument));
            }
        }
        let Some(kind) = entry.result else {
            if entry.name == "stop_this_script" && self.frame.result.is_some() {
                let hint = "write `return` and a value";
                self.report(name.span, "this would leave the function without a result", hint);
            }
            self.add(Action::Command(entry.opcode, operands));
            return None;
        };
        Some(Value::new(kind, Node::Block(entry.opcode, operands)))
    }

    fn fill(&mut self, fill: Fill, is_field: bool, argument: &Expression) -> Node {
        match fill {
            Fill::Takes(kind) if is_field => {
                let value = self.constant(argument);
                self.operand(value, kind, argument.span)
            }
            Fill::Takes(kind) => self.single(argument, kind),
            Fill::Rounded => Node::block(Opcode::Round, [self.single(argument, Type::Int)]),
            Fill::Sprite => self.sprite(argument),
            Fill::Message => match self.single(argument, Type::Text) {
                Node::Constant(name) => {
                    let name = name.to_string();
                    let id = self.message(&name, argument.span);
                    self.sent.push((id, name, argument.span));
                    Node::Message(id)
                }
                computed => computed,
            },
            Fill::Draggable if self.flag(argument) == Some(true) => Node::constant("draggable"),
            Fill::Draggable => Node::constant("not draggable"),
            Fill::Fixed(choice) => Node::constant(choice),
        }
    }

    fn sprite(&mut self, argument: &Expression) -> Node {
        if let Some((target, _)) = self.target(argument) {
            return Node::Target(target);
        }
        match self.single(argument, Type::Text) {
            Node::Constant(name) if self.options.checks => {
                let name = name.to_string();
                if let Some(target) = self.shown_targets.get(&name) {
                    return Node::Target(*target);
                }
                let otherwise = "name a sprite; the edge and the mouse have blocks of their own, such as `touching_edge()`";
                let hint =
                    self.suggest(&name, self.shown_targets.keys().map(String::as_str), otherwise);
                self.refuse_unknown(argument.span, "sprite", &name, hint).node()
            }
            other => other,
        }
    }

    fn property(&mut self, target: Id, name: &Name, given: usize) -> Value {
        let known: Vec<_> = properties(target == self.stage).collect();
        match known.iter().find(|(method, ..)| *method == name.text) {
            Some(&(_, choice, kind)) if given == 0 => {
                let operands = [Node::constant(choice), Node::Target(target)];
                Value::new(kind, Node::block(Opcode::PropertyOf, operands))
            }
            Some(_) => self.refuse_count(name, &[], given),
            None => {
                let methods = commas(&known, |(method, ..)| method.to_string());
                let hint =
                    format!("it can be asked for: {methods}; to make it act, broadcast a message");
                let message = format!("`{}` cannot be used from outside a sprite", name.text);
                self.refuse(name.span, message, hint)
            }
        }
    }

    fn extreme(&mut self, comparison: Opcode, first: &Expression, second: &Expression) -> Value {
        let [(one, left), (other, right)] = [first, second].map(|it| self.typed(it, Type::Num));
        Value::new(one.with(other), Node::Extreme(comparison, vec![left, right]))
    }

    fn monitor_command(&mut self, shows: bool, shown: &Expression) {
        let Some(stored) = self.named_data(shown) else {
            if self.value(shown).kind != Type::Unknown {
                let hint = "name a variable or a list, without quotes";
                self.report(shown.span, "this has no monitor", hint);
            }
            return;
        };
        let Some(id) = self.only_id(&stored, shown.span) else { return };
        let opcode = match (shows, self.program.data[&id].is_list()) {
            (true, false) => Opcode::ShowVariable,
            (false, false) => Opcode::HideVariable,
            (true, true) => Opcode::ShowList,
            (false, true) => Opcode::HideList,
        };
        self.add(Action::Command(opcode, vec![self.field_naming(id)]));
    }

    pub(super) fn refuse_count(&mut self, name: &Name, wanted: &[&str], given: usize) -> Value {
        let takes = match wanted.len() {
            0 => "no values".to_owned(),
            1 => "1 value".to_owned(),
            count => format!("{count} values"),
        };
        let text = name.text.as_str();
        let is_speech = matches!(text, "say" | "think") && self.function_named(text).is_none();
        let hint = if is_speech && given > wanted.len() {
            format!(
                "join values in one text, as in \"Score: {{score}}\"; for a time, write `{text}_for(\"Hi\", 2)`"
            )
        } else {
            format!("write `{text}({})`", wanted.join(", "))
        };
        self.refuse(name.span, format!("`{text}` takes {takes}, but is given {given}"), hint)
    }

    fn refuse_call(&mut self, name: &Name, given: usize) -> Value {
        let text = name.text.as_str();
        if let Some(entry) = palette::find(text) {
            return self.refuse_count(name, &entry.parameters(), given);
        }
        if let Some((_, wanted, _)) = COMPOUNDS.into_iter().find(|(known, ..)| *known == text) {
            return self.refuse_count(name, wanted, given);
        }
        if let Some(hint) = self.module_hint(text) {
            return self.refuse_unknown(name.span, "function", text, hint);
        }
        let mut sprites = self.targets.values().map(|(_, scope)| &self.scopes[*scope]);
        let definition = format!("fn {text}(");
        let hint = match (text, STD.into_iter().find(|(_, source)| source.contains(&definition))) {
            _ if self.declared_type(text).is_some_and(Type::is_struct) => {
                format!("a struct is made with braces: `{text} {{ field: value }}`")
            }
            _ if sprites.any(|scope| scope.functions.contains_key(text)) => {
                "it belongs to another sprite; move it outside all sprites, or broadcast a message"
                    .to_owned()
            }
            (_, Some((module, _))) => {
                format!("write `use std.{module}.{text}` at the top of the file")
            }
            ("print", _) => "write `say(…)`, or `log(…)` for a line in the terminal".to_owned(),
            ("input", _) => "write `ask(…)`, and then read `answer()`".to_owned(),
            ("str" | "String" | "toString" | "to_string", _) => "write `text(…)`".to_owned(),
            ("float" | "Number" | "parseInt" | "parseFloat", _) => "write `number(…)`".to_owned(),
            ("sleep" | "delay", _) => "write `wait(seconds)`".to_owned(),
            ("toUpperCase" | "toLowerCase", _) => "`std.text` has `upper` and `lower`".to_owned(),
            ("ord" | "chr" | "charCodeAt", _) => "`std.text` has `code` and `from_code`".to_owned(),
            ("range", _) => "write `for i in 1..=10`".to_owned(),
            _ => {
                let declared = self.visible_scopes().flat_map(|scope| scope.functions.keys());
                let built_in = PALETTE.iter().map(|it| it.name).chain(COMPOUNDS.map(|it| it.0));
                let otherwise = "declare it with `fn`, in this sprite or outside all sprites";
                self.suggest(text, declared.map(String::as_str).chain(built_in), otherwise)
            }
        };
        self.refuse_unknown(name.span, "block or function", text, hint)
    }
}

pub fn is_built_in(name: &str) -> bool {
    palette::find(name).is_some() || COMPOUNDS.iter().any(|(known, ..)| *known == name)
}
