//! The methods of lists. A list of structs is one Scratch list for each field.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::places::Place;
use super::scopes::Stored;
use super::types::{Type, Value};
use crate::ir::tree::{Action, Node};
use crate::language::syntax::{Expression, Name};

/// Each with its parameters, its result, and the block that it becomes. `item` is the list's type.
pub const METHODS: [(&str, &[&str], Option<&str>, Opcode); 13] = [
    ("len", &[], Some("int"), Opcode::LengthOfList),
    ("is_empty", &[], Some("bool"), Opcode::LengthOfList),
    ("at", &["position"], Some("item"), Opcode::ItemOfList),
    ("last", &[], Some("item"), Opcode::ItemOfList),
    ("contains", &["item"], Some("bool"), Opcode::ListContains),
    ("position", &["item"], Some("int"), Opcode::ItemNumber),
    ("text", &[], Some("text"), Opcode::ListContents),
    ("push", &["item"], None, Opcode::AddToList),
    ("pop", &[], Some("item"), Opcode::DeleteOfList),
    ("insert", &["position", "item"], None, Opcode::InsertAtList),
    ("replace", &["position", "item"], None, Opcode::ReplaceItem),
    ("remove", &["position"], None, Opcode::DeleteOfList),
    ("clear", &[], None, Opcode::DeleteAllOfList),
];

pub fn is_list_method(name: &str) -> bool {
    METHODS.iter().any(|(known, ..)| *known == name)
}

impl Stored {
    fn field(&self) -> Node {
        self.ids.first().map_or(Node::Empty, |id| Node::List(*id))
    }

    pub fn length(&self) -> Node {
        Node::block(Opcode::LengthOfList, [self.field()])
    }
}

impl Checker<'_> {
    pub(super) fn list(&mut self, expression: &Expression) -> Option<Stored> {
        self.whole_list(expression).and_then(|(list, shape)| shape.is_none().then_some(list))
    }

    /// Adds a command and gives `None`, or gives a value.
    pub(super) fn list_method(
        &mut self,
        list: Stored,
        name: &Name,
        given: &[Expression],
    ) -> Option<Value> {
        let method = name.text.as_str();
        let (kind, node) = match (method, given) {
            ("len", []) => (Type::Int, self.constant_length(&list).unwrap_or(list.length())),
            ("pop", []) => {
                return Some(self.inline(|this| {
                    let last =
                        this.read(&Place { position: Some(list.length()), stored: list.clone() });
                    let last = this.settled(last);
                    this.drop_last(&list);
                    last
                }));
            }
            ("is_empty", []) => {
                (Type::Bool, Node::block(Opcode::Equals, [list.length(), Node::constant(0)]))
            }
            ("at", [_]) | ("last", []) => {
                let position =
                    given.first().map_or_else(|| list.length(), |at| self.single(at, Type::Int));
                return Some(self.read_inline(Place { stored: list, position: Some(position) }));
            }
            ("contains" | "position" | "text", _) if list.kind.is_struct() => {
                let message = format!("a list of structs has no `{method}`");
                return Some(self.refuse(name.span, message, "go through it with `for`"));
            }
            ("contains", [item]) => {
                let (kind, item) = self.typed(item, list.kind);
                let test = match self.text_position(&list, kind, &item) {
                    Some(found) => Node::block(Opcode::GreaterThan, [found, Node::constant(0)]),
                    None => Node::block(Opcode::ListContains, [list.field(), item]),
                };
                (Type::Bool, test)
            }
            ("position", [item]) => {
                let (kind, item) = self.typed(item, list.kind);
                let found = self.text_position(&list, kind, &item);
                (Type::Int, found.unwrap_or(Node::block(Opcode::ItemNumber, [item, list.field()])))
            }
            ("text", []) => (Type::Text, Node::block(Opcode::ListContents, [list.field()])),
            _ => return self.list_command(&list, name, given),
        };
        Some(Value::new(kind, node))
    }

    pub(super) fn drop_last(&mut self, list: &Stored) {
        self.note_change(&list.ids);
        for list in list.ids.iter().copied().map(Node::List) {
            let length = Node::block(Opcode::LengthOfList, [list.clone()]);
            self.add(Action::Command(Opcode::DeleteOfList, vec![length, list]));
        }
    }

    fn list_command(&mut self, list: &Stored, name: &Name, given: &[Expression]) -> Option<Value> {
        let Some((_, wanted, _, opcode)) = METHODS.into_iter().find(|it| it.0 == name.text) else {
            return Some(self.refuse_method(name));
        };
        if wanted.len() != given.len() {
            return Some(self.refuse_count(name, wanted, given.len()));
        }
        let [position, item] = ["position", "item"]
            .map(|role| Some(&given[wanted.iter().position(|it| *it == role)?]));
        self.note_change(&list.ids);
        let mut position = position.map_or(Node::Empty, |at| self.single(at, Type::Int));
        if list.ids.len() > 1 && position != Node::Empty {
            position = self.saved("position", position);
        }
        let mut fields =
            item.map(|item| self.nodes_to_store(item, list.kind)).unwrap_or_default().into_iter();
        for id in &list.ids {
            let operands = opcode.slots().iter().map(|slot| match slot.name {
                "LIST" => Node::List(*id),
                "INDEX" => position.clone(),
                _ => fields.next().unwrap_or(Node::Empty),
            });
            self.add(Action::Command(opcode, operands.collect()));
        }
        None
    }

    fn refuse_method(&mut self, name: &Name) -> Value {
        let hint = match name.text.as_str() {
            "append" | "add" => "write `push`".to_owned(),
            "length" | "size" | "count" => "write `len`".to_owned(),
            "index" | "indexOf" | "find" => "write `position`".to_owned(),
            "includes" => "write `contains`".to_owned(),
            "reversed" => "it stands only in `for`; `use std.list.reverse` turns a list".to_owned(),
            method @ ("sort" | "reverse" | "shuffle" | "sum") => {
                format!("write `use std.list.{method}` at the top, and then `{method}(the_list)`")
            }
            _ => format!("a list has: {}", METHODS.map(|(known, ..)| known).join(", ")),
        };
        self.refuse_unknown(name.span, "method", &name.text, hint)
    }
}
