//! What can be read and assigned: variables, items of lists, and fields of either.

use std::ops::Range;

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::inline::is_costly;
use super::scopes::{Binding, Stored};
use super::types::{Type, Value};
use crate::ir::tree::{Action, Id, Node};
use crate::language::syntax::{Expression, Form, Infix, Name, Operator, Span};

pub struct Place {
    pub stored: Stored,
    /// With one, the ids are those of lists.
    pub position: Option<Node>,
}

impl Checker<'_> {
    /// Whether evaluating its position twice could give two items, or do something twice.
    fn is_unsteady(&self, place: &Place) -> bool {
        let acts = |node: &Node| match node {
            Node::Call(block, _) => !self.functions.pure.contains(block),
            other => matches!(other, Node::Extreme(..)),
        };
        place.position.as_ref().is_some_and(|at| at.is_random() || at.any(&acts))
    }

    /// Gives `None`, having reported nothing, if the expression is no place.
    pub(super) fn place(&mut self, expression: &Expression) -> Option<Place> {
        match &*expression.form {
            Form::Name(name) => match self.binding(name)? {
                Binding::Variable(stored) => Some(Place { stored, position: None }),
                _ => None,
            },
            Form::Index(list, position) => {
                if let Some(cell) = self.cell(list, position) {
                    return Some(cell);
                }
                let stored = self.list(list)?;
                let position = self.single(position, Type::Int);
                self.check_position(list, &position, expression.span);
                Some(Place { stored, position: Some(position) })
            }
            Form::Field(whole, field) => {
                let Place { stored, position } = self.place(whole)?;
                let (parts, kind) =
                    self.field_of(stored.kind, field).unwrap_or((0..0, Type::Unknown));
                let stored =
                    Stored { kind, ids: stored.ids.get(parts).unwrap_or_default().to_vec() };
                Some(Place { stored, position })
            }
            _ => None,
        }
    }

    /// Which of a struct's parts hold a field, and its type.
    pub(super) fn field_of(&mut self, kind: Type, field: &Name) -> Option<(Range<usize>, Type)> {
        let Type::Struct(number) = kind else {
            if kind != Type::Unknown {
                let message = format!("{} has no fields", self.describe(kind));
                self.report(field.span, message, "a method needs brackets, as in `word.len()`");
            }
            return None;
        };
        let fields = &self.structs[number].1;
        let mut start = 0;
        for (name, inner) in fields {
            let end = start + self.part_types(*inner).len();
            if *name == field.text {
                return Some((start..end, *inner));
            }
            start = end;
        }
        let names: Vec<_> = fields.iter().map(|(name, _)| name.as_str()).collect();
        let hint = format!("`{}` has: {}", self.spell(kind), names.join(", "));
        self.refuse_unknown(field.span, "field", &field.text, hint);
        None
    }

    pub(super) fn read(&self, place: &Place) -> Value {
        let nodes = place.stored.ids.iter().map(|id| match &place.position {
            Some(position) => self.constant_item(*id, position).unwrap_or_else(|| {
                Node::block(Opcode::ItemOfList, [position.clone(), Node::List(*id)])
            }),
            None => Node::Variable(*id),
        });
        self.stored_value(place.stored.kind, nodes)
    }

    /// Reads a place in the middle of an expression.
    pub(super) fn read_inline(&mut self, mut place: Place) -> Value {
        self.inline(|this| {
            if place.stored.ids.len() > 1 && this.is_unsteady(&place) {
                place.position = place.position.map(|position| this.saved("position", position));
            }
            this.read(&place)
        })
    }

    /// A value that the statement at hand is about to store.
    pub(super) fn value_to_store(&mut self, expression: &Expression) -> Value {
        let Some(mut place) = self.place(expression) else { return self.value(expression) };
        if place.stored.ids.len() > 1 && place.position.as_ref().is_some_and(is_costly) {
            place.position = place.position.map(|position| self.saved("position", position));
        }
        self.read(&place)
    }

    /// The nodes to store. A struct's are saved, since storing one field may change the next.
    pub(super) fn nodes_to_store(&mut self, expression: &Expression, kind: Type) -> Vec<Node> {
        let value = self.value_to_store(expression);
        let nodes = self.fitted(value, kind, expression.span);
        if nodes.len() == 1 {
            return nodes;
        }
        nodes.into_iter().map(|node| self.saved("field", node)).collect()
    }

    pub(super) fn assign(
        &mut self,
        target: &Expression,
        operator: Option<Infix>,
        value: &Expression,
    ) {
        if let (Form::Name(name), None) = (&*target.form, operator) {
            match (self.binding(name), &*value.form) {
                (Some(Binding::List(list, shape)), _) => {
                    return self.assign_list(&list, shape, value);
                }
                (Some(Binding::Variable(_)), Form::If(..)) => {
                    return self.in_each_branch(value, &|this, it| this.assign(target, None, it));
                }
                _ => {}
            }
        }
        let Some(mut place) = self.place(target) else {
            self.report_no_place(target);
            self.value(value);
            return;
        };
        self.note_change(&place.stored.ids);
        if place.stored.ids.len() > 1
            || operator.is_some() && place.position.as_ref().is_some_and(is_costly)
        {
            place.position = place.position.map(|position| self.saved("position", position));
        }
        let kind = place.stored.kind;
        let nodes = match operator {
            None => self.nodes_to_store(value, kind),
            Some(operator) => {
                let (old, by) = (self.read(&place), self.value(value));
                let new = if kind == Type::Text && operator == Operator::Add.into() {
                    let by = self.fitted(by, Type::Any, value.span);
                    Value::new(kind, Node::Block(Opcode::Join, [old.nodes, by].concat()))
                } else {
                    self.operate(operator, [(old, target.span), (by, value.span)])
                };
                let nodes = self.fitted(new, kind, self.frame.span);
                if let (None, [id], [Node::Block(opcode, operands)]) =
                    (&place.position, &place.stored.ids[..], &nodes[..])
                    && matches!(operator, Infix::Block(_))
                    && let Some(by) = change(*opcode, operands)
                {
                    return self.add(Action::Change(*id, by));
                }
                nodes
            }
        };
        for (id, node) in place.stored.ids.into_iter().zip(nodes) {
            self.add(match place.position.clone() {
                Some(at) => Action::Command(Opcode::ReplaceItem, vec![at, Node::List(id), node]),
                None => Action::Set(id, node),
            });
        }
    }

    fn report_no_place(&mut self, target: &Expression) {
        let mut root = target;
        while let Form::Field(inner, _) | Form::Index(inner, _) = &*root.form
            && self.path(root).is_none()
        {
            root = inner;
        }
        let hint = match self.path(root).as_deref() {
            Some(name) => match self.binding(name) {
                Some(Binding::Fixed(_, hint)) => hint,
                Some(Binding::List(_, None)) => {
                    "change a list item by item, or with `.clear()` and `.push(…)`"
                }
                Some(Binding::List(..)) => "change a grid cell by cell, as in `board[y][x] = 1`",
                Some(_) => "a text cannot be changed in part; build a new one",
                None if self.targets.contains_key(name) => {
                    "only that sprite can change its variables; share one in `stage`"
                }
                None => {
                    self.refuse_unknown(root.span, "variable", name, self.variable_hint(name));
                    return;
                }
            },
            _ => "left of `=` goes a variable or an item of a list; to compare, write `==`",
        };
        self.report(target.span, "this cannot be changed", hint);
    }

    /// The variable or list that a bare name stands for.
    pub(super) fn named_data(&mut self, expression: &Expression) -> Option<Stored> {
        let Form::Name(name) = &*expression.form else { return None };
        match self.binding(name)? {
            Binding::Variable(stored) | Binding::List(stored, _) => Some(stored),
            _ => None,
        }
    }

    /// The id, for a monitor or a block's field.
    pub(super) fn only_id(&mut self, stored: &Stored, span: Span) -> Option<Id> {
        let hint = "use a `var` or a `list` of single values";
        match stored.ids[..] {
            [id] if self.program.data.contains_key(&id) => Some(id),
            _ => self.fail(span, "a struct or a `let` cannot be named here", hint),
        }
    }

    pub(super) fn field_naming(&self, data: Id) -> Node {
        if self.program.data[&data].is_list() { Node::List(data) } else { Node::Variable(data) }
    }
}

/// What `change … by` must add to have the effect of this block on its first operand.
fn change(opcode: Opcode, operands: &[Node]) -> Option<Node> {
    match (opcode, operands) {
        (Opcode::Add, [_, by]) => Some(by.clone()),
        (Opcode::Subtract, [_, by]) => Some(super::expressions::negative(by.clone())),
        _ => None,
    }
}
