//! Variables and lists, and the values that they are saved with.

use scratchproof_sb3::model::Scalar;

use super::Checker;
use super::grids::Shape;
use super::items::Home;
use super::scopes::{Binding, GLOBAL, Stored};
use super::types::{Type, Value};
use super::whole_lists::is_list_literal;
use crate::ir::program::{self, Initial, Role};
use crate::ir::tree::{Id, Node};
use crate::language::syntax::{Data, DataKind, Expression, Form, Name};
use crate::passes::folded;

/// Over all lists in brackets. With `[value; count]`, little source can ask for very many.
const MAX_WRITTEN_VALUES: usize = 20_000_000;

/// What a variable or a list is saved with.
#[derive(Clone)]
pub struct Storage {
    kind: Type,
    shape: Option<Shape>,
    /// One for each field of a struct, and else one.
    initials: Vec<Initial>,
}

impl Storage {
    fn of_lists(kind: Type, shape: Option<Shape>, columns: Vec<Vec<Scalar>>) -> Self {
        Storage { kind, shape, initials: columns.into_iter().map(Initial::List).collect() }
    }

    fn binding(&self, stored: Stored) -> Binding {
        match self.initials[..] {
            [Initial::List(_), ..] => Binding::List(stored, self.shape),
            _ => Binding::Variable(stored),
        }
    }
}

fn scalar(node: Node) -> Scalar {
    if let Node::Constant(value) = node { value } else { Scalar::default() }
}

/// The path in `lines(…)` or `json(…)`, and whether it is the second.
fn data_file(value: &Expression) -> Option<(&Expression, bool)> {
    let Form::Call(name, given) = &*value.form else { return None };
    match (name.text.as_str(), &given[..]) {
        (format @ ("lines" | "json"), [path]) => Some((path, format == "json")),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn declare_data(&mut self, data: &Data, home: Home) {
        let name = &data.naming.name;
        let declared = data.type_name.as_ref().map(|name| self.type_named(name));
        let storage = match data.kind {
            DataKind::List => self.saved_list(declared, data.value.as_ref()),
            _ => self.saved_variable(declared, data.value.as_ref()),
        };
        let mut shown = data.naming.shown().to_owned();
        let is_cloud = data.kind == DataKind::Cloud;
        if is_cloud && data.naming.shown.is_none() {
            shown = format!("☁ {}", shown.trim_start_matches(['☁', ' ']));
        }
        if is_cloud && home.target.is_none() {
            let hint = "move it inside `stage { … }`";
            self.report(name.span, "a cloud variable belongs to the stage", hint);
        } else if is_cloud && !self.fits(storage.kind, Type::Num) {
            self.report(name.span, "a cloud variable holds only numbers", "start it with `0`");
        }
        self.outline_data(data, storage.kind, storage.shape.is_some(), home);
        let scope = if home.target == Some(self.stage) { GLOBAL } else { home.scope };
        if !self.require_free(name, self.scopes[scope].values.contains_key(&name.text)) {
            return;
        }
        let shown = Name { text: shown, span: name.span };
        let binding = if let Some(owner) = home.target {
            let role = if is_cloud { Role::Cloud } else { Role::Declared };
            storage.binding(self.store(&shown, &storage, owner, role))
        } else {
            self.private_data.push((shown, storage));
            Binding::Private(self.private_data.len() - 1)
        };
        self.scopes[scope].values.insert(name.text.clone(), binding);
    }

    /// The binding, if a `const` is a list. The stage holds it, so that no sprite or clone has a copy.
    pub(super) fn constant_list(&mut self, name: &Name, value: &Expression) -> Option<Binding> {
        if !is_list_literal(value) && data_file(value).is_none() {
            return None;
        }
        let storage = self.saved_list(None, Some(value));
        let stored = self.store(name, &storage, self.stage, Role::Generated);
        self.program.constant_lists.extend(&stored.ids);
        Some(storage.binding(stored))
    }

    fn store(&mut self, shown: &Name, storage: &Storage, owner: Id, role: Role) -> Stored {
        let (kind, source) = (storage.kind, shown.span.into());
        let parts = self.parts(&shown.text, kind).into_iter().zip(storage.initials.clone());
        let ids = parts.map(|((name, part), initial)| {
            let id = Id::fresh();
            if part == Type::Int {
                self.program.whole.insert(id);
            }
            self.program.data.insert(id, program::Data { name, owner, initial, role, source });
            id
        });
        Stored { kind, ids: ids.collect() }
    }

    pub(super) fn private_copy(&mut self, number: usize) -> Binding {
        let key = (number, self.frame.owner);
        if !self.private_copies.contains_key(&key) {
            let (shown, storage) = self.private_data[number].clone();
            let stored = self.store(&shown, &storage, key.1, Role::Generated);
            self.private_copies.insert(key, stored);
        }
        self.private_data[number].1.binding(self.private_copies[&key].clone())
    }

    /// Variables or lists of the compiler's own, to hold a `kind`.
    pub(super) fn generated(&mut self, name: &str, kind: Type, owner: Id, with: Initial) -> Stored {
        let storage =
            Storage { kind, shape: None, initials: vec![with; self.part_types(kind).len()] };
        let shown = Name { text: name.to_owned(), span: self.frame.span };
        self.store(&shown, &storage, owner, Role::Generated)
    }

    /// An expression that is worked out while the project is built.
    pub(super) fn constant(&mut self, expression: &Expression) -> Value {
        let reported = self.mistakes.len();
        let Value { kind, nodes } = self.value(expression);
        let nodes: Vec<_> = nodes.into_iter().map(folded).collect();
        if nodes.iter().all(|node| matches!(node, Node::Constant(_))) {
            return Value { kind, nodes };
        }
        if self.mistakes.len() == reported && self.skipped_names.is_empty()
            || self.mistakes.is_empty()
        {
            let hint = "use only numbers, texts and `const`s here, and set the rest in a script";
            self.report(expression.span, "this value is not known before the project runs", hint);
        }
        Value::unknown()
    }

    /// Where numbers are saved as text, a text that spells one is a number too.
    fn as_saved(&self, value: Value, wanted: Type) -> Value {
        let number = match &value.nodes[..] {
            [Node::Constant(Scalar::Text(text))] => text.parse::<f64>().ok(),
            _ => None,
        };
        match number.filter(|_| self.program.numbers_as_text && wanted.is_number()) {
            Some(number) if number.fract() == 0.0 => Value { kind: Type::Int, ..value },
            Some(_) => Value { kind: Type::Num, ..value },
            None => value,
        }
    }

    fn saved_variable(&mut self, declared: Option<Type>, value: Option<&Expression>) -> Storage {
        let Some(expression) = value else {
            let kind = declared.unwrap_or(Type::Unknown);
            let blanks = self.part_types(kind).into_iter().map(|part| self.blank(part));
            return Storage {
                kind,
                shape: None,
                initials: blanks.map(Initial::Variable).collect(),
            };
        };
        let value = self.constant(expression);
        let kind = declared.unwrap_or(value.kind);
        let values = self.fitted(self.as_saved(value, kind), kind, expression.span).into_iter();
        Storage { kind, shape: None, initials: values.map(scalar).map(Initial::Variable).collect() }
    }

    fn saved_list(&mut self, declared: Option<Type>, value: Option<&Expression>) -> Storage {
        if let Some((path, is_json)) = value.and_then(data_file) {
            let kind = declared.unwrap_or(if is_json { Type::Any } else { Type::Text });
            let mut columns = self.read_columns(path, is_json, kind).unwrap_or_default();
            columns.resize(self.part_types(kind).len(), Vec::new());
            return Storage::of_lists(kind, None, columns);
        }
        let span = value.map_or(self.frame.span, |value| value.span);
        let written = match value {
            None => Some(Default::default()),
            Some(list) if is_list_literal(list) => self.written_items(list),
            Some(_) => {
                let hint =
                    "write `[1, 2, 3]`, `[0; 10]`, `lines(\"file.txt\")` or `json(\"file.json\")`";
                self.fail(span, "this is not a list", hint)
            }
        };
        let Some((runs, shape)) = written else {
            let is_grid = value.is_some_and(|list| match &*list.form {
                Form::List(rows) => rows.iter().any(is_list_literal),
                Form::Repeated(row, _) => is_list_literal(row),
                _ => false,
            });
            let shape = is_grid.then_some(Shape::UNKNOWN);
            return Storage::of_lists(Type::Unknown, shape, vec![Vec::new()]);
        };
        let mut items: Vec<_> =
            runs.into_iter().map(|(item, count)| (self.constant(item), item.span, count)).collect();
        let kind =
            declared.or_else(|| items.iter().map(|(item, ..)| item.kind).reduce(Type::widened));
        let kind = kind.unwrap_or_else(|| {
            let hint = "give it a type, as in `list names: text`";
            self.refuse(span, "an empty list does not show what it will hold", hint).kind
        });
        let mut columns: Vec<Vec<Scalar>> = vec![Vec::new(); self.parts("", kind).len()];
        let values = columns.len() * items.iter().map(|(.., count)| count).sum::<usize>();
        if self.written_values + values > MAX_WRITTEN_VALUES {
            let message =
                format!("a project's lists are saved with at most {MAX_WRITTEN_VALUES} values");
            self.report(span, message, "fill this one in a script");
            items.clear();
        } else {
            self.written_values += values;
        }
        for (item, span, count) in items {
            let nodes = self.fitted(self.as_saved(item, kind), kind, span);
            for (column, node) in columns.iter_mut().zip(nodes) {
                column.extend(std::iter::repeat_n(scalar(node), count));
            }
        }
        Storage::of_lists(kind, shape, columns)
    }
}
