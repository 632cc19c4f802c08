//! `for`, over numbers, items or letters, in either direction.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::inline::is_costly;
use super::places::Place;
use super::scopes::{Binding, Stored};
use super::traps::measured_from_zero;
use super::types::{Type, Value};
use crate::ir::tree::{Action, LoopKind, Node, range_length};
use crate::language::syntax::{Expression, Form, Line, Name, Statement};
use crate::palette::operators;

/// A `for`, but for what it goes over.
struct Walk<'a> {
    name: &'a Name,
    lines: &'a [Line<Statement>],
    is_reversed: bool,
}

impl Checker<'_> {
    pub(super) fn for_loop(
        &mut self,
        name: &Name,
        mut over: &Expression,
        lines: &[Line<Statement>],
    ) {
        let mut walk = Walk { name, lines, is_reversed: false };
        while let Form::Method(inner, method, given) = &*over.form
            && method.text == "reversed"
            && given.is_empty()
            && (matches!(*inner.form, Form::Range { .. })
                || self.function_named("reversed").is_none())
        {
            (over, walk.is_reversed) = (inner, !walk.is_reversed);
        }
        if let Form::Range { first, last, is_inclusive } = &*over.form {
            return self.over_numbers(&walk, [first, last], *is_inclusive);
        }
        if let Some(list) = self.list(over) {
            return self.over_items(&walk, list);
        }
        let value = self.value(over);
        if value.kind == Type::Text {
            return self.over_letters(&walk, value.node());
        }
        if value.kind != Type::Unknown {
            let hint = "to count, write a range such as `1..=10`";
            self.report(over.span, "this is neither a list nor a text", hint);
        }
        self.over_items(&walk, Stored { kind: Type::Unknown, ids: Vec::new() });
    }

    fn over_numbers(&mut self, walk: &Walk, [first, last]: [&Expression; 2], is_inclusive: bool) {
        self.check_range(first, last);
        self.outline_local("for", walk.name, Type::Int);
        let measured = measured_from_zero(first, last);
        let (first, mut last) = (self.single(first, Type::Int), self.single(last, Type::Int));
        if !is_inclusive {
            last = Node::block(Opcode::Subtract, [last, Node::constant(1)]);
        }
        self.count(walk, &walk.name.text, first, last, |this, position| {
            if let (Some(name), Node::Variable(id)) = (measured, &position) {
                this.frame.counting_from_zero.insert(*id, name.clone());
            }
            let hint = "`for` does the counting; use `while` to count in another way";
            this.frame.bind(&walk.name.text, Binding::Fixed(Value::new(Type::Int, position), hint));
        });
    }

    fn over_items(&mut self, walk: &Walk, stored: Stored) {
        let item = walk.name;
        self.outline_local("for", item, stored.kind);
        let hint = "it is a copy; to change the list, write `for i in 1..=things.len()` and change `things[i]`";
        let counter = format!("{} #", item.text);
        self.count(walk, &counter, Node::constant(1), stored.length(), |this, position| {
            let value = this.read(&Place { stored, position: Some(position) });
            let copy = Place { stored: this.locals(item, value), position: None };
            this.frame.bind(&item.text, Binding::Fixed(this.read(&copy), hint));
        });
    }

    fn over_letters(&mut self, walk: &Walk, text: Node) {
        let name = &walk.name.text;
        self.outline_local("for", walk.name, Type::Text);
        let text = self.saved("letters", text);
        let length = Node::block(Opcode::LengthOf, [text.clone()]);
        self.count(walk, &format!("{name} #"), Node::constant(1), length, |this, position| {
            let letter = Value::new(Type::Text, operators::letter(text, position));
            this.frame.bind(name, Binding::Fixed(letter, "a text cannot be changed in part"));
        });
    }

    /// `start_pass` is given the counter, at the top of the body.
    fn count(
        &mut self,
        walk: &Walk,
        name: &str,
        mut first: Node,
        last: Node,
        start_pass: impl FnOnce(&mut Self, Node),
    ) {
        let (start, source) = (first.as_number(), self.frame.span.into());
        let is_natural = self.is_natural(&first);
        if walk.is_reversed && (is_costly(&first) || is_costly(&last)) {
            first = self.saved("first", first);
        }
        let counter = self.local(name, if walk.is_reversed { last.clone() } else { first.clone() });
        self.frame.natural_counters.extend(is_natural.then_some(counter));
        let body = self.branch(|this| {
            this.frame.may_jump = true;
            start_pass(this, Node::Variable(counter));
            this.statements(walk.lines);
        });
        if !walk.is_reversed {
            return self.add(Action::counting(counter, start, last, body, source));
        }
        let top = if last.as_number().is_some() { last } else { Node::Variable(counter) };
        let times = range_length(start, first, top);
        let step = vec![Action::Change(counter, Node::constant(-1)).at(source)];
        self.add(Action::Loop { kind: LoopKind::Repeat(times), body, step });
    }
}
