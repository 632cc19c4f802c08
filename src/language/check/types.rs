//! Types, and which fits which.

use scratchproof_sb3::model::Scalar;

use super::Checker;
use crate::ir::tree::Node;
use crate::language::syntax::{Expression, Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Num,
    Text,
    Bool,
    Colour,
    Any,
    /// A `num` or something else, from a map. It fits all that `any` fits, but for `int`.
    Mixed,
    Enum(usize),
    Struct(usize),
    /// One of a block's fixed menus.
    Choice(&'static str),
    /// Its mistake has been reported.
    Unknown,
}

const BUILT_IN: [(&str, Type); 6] = [
    ("int", Type::Int),
    ("num", Type::Num),
    ("text", Type::Text),
    ("bool", Type::Bool),
    ("colour", Type::Colour),
    ("any", Type::Any),
];

impl Type {
    pub fn built_in(name: &str) -> Option<Type> {
        BUILT_IN.into_iter().find(|(known, _)| *known == name).map(|(_, kind)| kind)
    }

    /// Its name, if it is built in.
    pub fn word(self) -> &'static str {
        BUILT_IN.into_iter().find(|(_, known)| *known == self).map_or("any", |(name, _)| name)
    }

    pub fn is_struct(self) -> bool {
        matches!(self, Type::Struct(_))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Type::Int | Type::Num)
    }

    pub fn may_be_fraction(self) -> bool {
        matches!(self, Type::Num | Type::Mixed)
    }

    /// The type of a sum or product.
    pub fn with(self, other: Type) -> Type {
        match (self, other) {
            (Type::Int, Type::Int) => Type::Int,
            _ if self.is_number() && other.is_number() => Type::Num,
            (Type::Mixed, _) | (_, Type::Mixed) => Type::Mixed,
            _ => Type::Any,
        }
    }

    /// The type of a list with items of this type, and then one of the next.
    pub fn widened(self, next: Type) -> Type {
        if self == Type::Int && next == Type::Num { next } else { self }
    }
}

#[derive(Clone)]
pub struct Value {
    pub kind: Type,
    /// One for each field of a struct, and else one. They must be evaluated in order.
    pub nodes: Vec<Node>,
}

impl Value {
    pub fn new(kind: Type, node: Node) -> Self {
        Value { kind, nodes: vec![node] }
    }

    pub fn unknown() -> Self {
        Value::new(Type::Unknown, Node::Empty)
    }

    pub fn node(self) -> Node {
        self.nodes.into_iter().next().unwrap_or(Node::Empty)
    }
}

impl Checker<'_> {
    pub(super) fn type_named(&mut self, name: &Name) -> Type {
        let text = name.text.as_str();
        if let Some(kind) = self.declared_type(text).or_else(|| Type::built_in(text)) {
            return kind;
        }
        let hint = match text.to_lowercase().as_str() {
            "str" | "string" | "char" => "write `text`".to_owned(),
            "float" | "double" | "number" | "f64" => "write `num`".to_owned(),
            _ => {
                let declared = self.visible_scopes().flat_map(|scope| scope.types.keys());
                let known = declared.map(String::as_str).chain(BUILT_IN.map(|(name, _)| name));
                self.suggest(text, known, "the types are int, num, text, bool, colour and any, and your enums and structs; a struct can hold only those above it")
            }
        };
        self.refuse_unknown(name.span, "type", text, hint).kind
    }

    pub(super) fn spell(&self, kind: Type) -> &str {
        match kind {
            Type::Enum(number) => &self.enums[number].0,
            Type::Struct(number) => &self.structs[number].0,
            Type::Choice(menu) => menu,
            _ => kind.word(),
        }
    }

    pub(super) fn describe(&self, kind: Type) -> String {
        match kind {
            Type::Int => "a whole number (`int`)".to_owned(),
            Type::Num => "a number (`num`)".to_owned(),
            Type::Text => "text".to_owned(),
            Type::Bool => "true or false (`bool`)".to_owned(),
            Type::Colour => "a colour".to_owned(),
            Type::Mixed => "perhaps a number with a fraction".to_owned(),
            Type::Any | Type::Unknown => "a single value".to_owned(),
            _ => format!("a value of `{}`", self.spell(kind)),
        }
    }

    /// The name and type of each variable that it takes to store a `kind` called `name`.
    pub(super) fn parts(&self, name: &str, kind: Type) -> Vec<(String, Type)> {
        let Type::Struct(number) = kind else { return vec![(name.to_owned(), kind)] };
        let fields = self.structs[number].1.iter();
        fields.flat_map(|(field, kind)| self.parts(&format!("{name}.{field}"), *kind)).collect()
    }

    /// The type of each of those variables.
    pub(super) fn part_types(&self, kind: Type) -> Vec<Type> {
        let Type::Struct(number) = kind else { return vec![kind] };
        self.structs[number].1.iter().flat_map(|(_, kind)| self.part_types(*kind)).collect()
    }

    /// The value whose parts these nodes read from variables or lists.
    pub(super) fn stored_value(&self, kind: Type, nodes: impl IntoIterator<Item = Node>) -> Value {
        let read = |(part, node)| if part == Type::Bool { Node::as_condition(node) } else { node };
        Value { kind, nodes: self.part_types(kind).into_iter().zip(nodes).map(read).collect() }
    }

    /// A struct's fields, with theirs, and so on.
    pub(super) fn field_count(&self, kind: Type) -> usize {
        let Type::Struct(number) = kind else { return 0 };
        self.structs[number].1.iter().map(|(_, kind)| 1 + self.field_count(*kind)).sum()
    }

    pub(super) fn blank(&self, kind: Type) -> Scalar {
        match kind {
            Type::Text => Scalar::default(),
            Type::Bool => false.into(),
            Type::Colour => "#000000".into(),
            Type::Enum(number) => {
                self.enums[number].1.first().map(|it| it.1.clone()).unwrap_or_default()
            }
            _ => 0.into(),
        }
    }

    pub(super) fn fits(&self, given: Type, wanted: Type) -> bool {
        match (given, wanted) {
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Struct(_), _) | (_, Type::Struct(_)) => given == wanted,
            (Type::Mixed, Type::Int) => !self.options.checks,
            (Type::Any | Type::Mixed, _)
            | (_, Type::Any | Type::Mixed)
            | (Type::Int, Type::Num) => true,
            _ => given == wanted || !self.options.checks,
        }
    }

    /// Whether it fits.
    pub(super) fn require_fit(&mut self, given: Type, wanted: Type, span: Span) -> bool {
        let fits = self.fits(given, wanted);
        if !fits {
            let [found, needed] = [given, wanted].map(|kind| self.describe(kind));
            let message = format!("this is {found}, but {needed} is needed here");
            self.report(span, message, self.conversion(given, wanted));
        }
        fits
    }

    /// The value's nodes, as many as a `wanted` has even after a mistake.
    pub(super) fn fitted(&mut self, mut value: Value, wanted: Type, span: Span) -> Vec<Node> {
        if !self.require_fit(value.kind, wanted, span) {
            value.nodes.clear();
        }
        let count = if wanted.is_struct() { self.part_types(wanted).len() } else { 1 };
        value.nodes.resize(count, Node::Empty);
        value.nodes
    }

    /// An expression that must be a `wanted`, which is no struct.
    pub(super) fn single(&mut self, expression: &Expression, wanted: Type) -> Node {
        self.typed(expression, wanted).1
    }

    /// The same, with the type that it has.
    pub(super) fn typed(&mut self, expression: &Expression, wanted: Type) -> (Type, Node) {
        let value = self.value(expression);
        (value.kind, self.operand(value, wanted, expression.span))
    }

    fn conversion(&self, given: Type, wanted: Type) -> String {
        match (given, wanted) {
            (_, Type::Struct(_)) => return format!("write `{} {{ … }}`", self.spell(wanted)),
            (_, Type::Enum(_) | Type::Choice(_)) => {
                let names: Vec<_> = self.choices(wanted).into_iter().map(|(name, _)| name).collect();
                return format!("write `{}.` and one of: {}", self.spell(wanted), names.join(", "));
            }
            (Type::Enum(_), Type::Int | Type::Num) => "number the choices, as in `enum Kind { I = 1, O }`, and write `int(…)`",
            (Type::Struct(_), _) => "name one of its fields, after a dot",
            (Type::Num | Type::Mixed, Type::Int) => "use `round(…)` or `floor(…)`; to keep fractions in a variable, start it with `0.0`",
            (Type::Text, Type::Int) => "`round(number(…))` turns text into a whole number",
            (Type::Text, Type::Num) => "`number(…)` turns text into a number",
            (Type::Bool, Type::Int | Type::Num) => "`int(…)` gives 1 for true and 0 for false",
            (_, Type::Bool) => "compare it with something, as in `lives > 0`",
            (_, Type::Colour) => "write a colour without quotes, as in `#ff8800`, or use `colour(…)` on a whole number",
            (_, Type::Text) => "put it in a text, as in \"{score}\"",
            _ => "give a number",
        }
        .to_owned()
    }

    /// The name and the saved value of each choice of an enum or menu.
    pub(super) fn choices(&self, kind: Type) -> Vec<(&str, Scalar)> {
        match kind {
            Type::Enum(number) => {
                self.enums[number].1.iter().map(|(name, saved)| (&**name, saved.clone())).collect()
            }
            _ => {
                let menu = crate::builder::MENUS.iter().filter(|menu| kind == Type::Choice(menu.0));
                menu.flat_map(|menu| menu.1).map(|&(name, saved)| (name, saved.into())).collect()
            }
        }
    }

    /// Whether it is an enum that is saved as numbers.
    pub(super) fn is_numbered(&self, kind: Type) -> bool {
        let Type::Enum(number) = kind else { return false };
        self.enums[number].1.first().is_some_and(|(_, saved)| saved.as_text().is_none())
    }
}
