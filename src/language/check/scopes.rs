//! What each name means, and where.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Checker;
use super::grids::Shape;
use super::inline::Inline;
use super::types::{Type, Value};
use crate::builder::MENUS;
use crate::ir::program::add_local;
use crate::ir::tree::{Action, Id, Node, Statement};
use crate::language::palette;
use crate::language::syntax::{Name, Span};

/// The scope of all that stands outside sprites in the user's files, and of the stage's data.
pub const GLOBAL: usize = 0;

#[derive(Default)]
pub struct Scope {
    pub parent: Option<usize>,
    pub values: IndexMap<String, Binding>,
    pub functions: IndexMap<String, usize>,
    pub types: IndexMap<String, Type>,
    /// The scope of each file that is used under a name.
    pub modules: IndexMap<String, usize>,
}

/// Picks one kind of name from a scope.
type Table<T> = fn(&Scope) -> &IndexMap<String, T>;

#[derive(Clone)]
pub enum Binding {
    /// It cannot be assigned, and this hint says what to do instead.
    Fixed(Value, &'static str),
    Variable(Stored),
    /// With a shape, it is a grid.
    List(Stored, Option<Shape>),
    /// Data outside any sprite, of which each sprite gets a copy.
    Private(usize),
}

/// A variable or a list, or for a struct one for each field.
#[derive(Clone)]
pub struct Stored {
    pub kind: Type,
    pub ids: Vec<Id>,
}

/// The script or function at hand.
pub struct Frame {
    pub owner: Id,
    pub scope: usize,
    /// The function, with the type of its result and the variables for that one's further fields.
    pub result: Option<(Id, Stored)>,
    pub locals: IndexMap<Id, String>,
    pub body: Vec<Statement>,
    /// The statement at hand.
    pub span: Span,
    /// In a function of `std`, the user's statement that led to it.
    pub caller: Option<Span>,
    /// The custom block, if it is one, and the lists that it is given.
    pub block: Option<(Id, Vec<Id>)>,
    /// Those of each `match` around the statement at hand.
    pub open_cases: usize,
    pub may_jump: bool,
    pub is_test: bool,
    pub is_damaged: bool,
    /// The counter of each `for` over `0..name.len()`, with that name.
    pub counting_from_zero: IndexMap<Id, String>,
    /// The counters of `for` that start at 0 or above.
    pub natural_counters: Vec<Id>,
    pub inlines: BTreeMap<Id, Inline>,
    /// The innermost meaning of each name is last.
    names: IndexMap<String, Vec<Binding>>,
    /// Positions in `names`, in order of declaration.
    declared: Vec<usize>,
}

impl Frame {
    pub fn new(owner: Id, scope: usize) -> Self {
        Frame {
            owner,
            scope,
            result: None,
            locals: IndexMap::new(),
            body: Vec::new(),
            span: Span::default(),
            caller: None,
            block: None,
            open_cases: 0,
            may_jump: false,
            is_test: false,
            is_damaged: false,
            counting_from_zero: IndexMap::new(),
            natural_counters: Vec::new(),
            inlines: BTreeMap::new(),
            names: IndexMap::new(),
            declared: Vec::new(),
        }
    }

    pub fn bind(&mut self, name: &str, binding: Binding) {
        let entry = self.names.entry(name.to_owned());
        self.declared.push(entry.index());
        entry.or_default().push(binding);
    }
}

impl Checker<'_> {
    pub(super) fn add_scope(&mut self, parent: Option<usize>) -> usize {
        self.scopes.push(Scope { parent, ..Scope::default() });
        self.scopes.len() - 1
    }

    pub(super) fn visible_scopes(&self) -> impl Iterator<Item = &Scope> {
        let numbers = std::iter::successors(Some(self.frame.scope), |it| self.scopes[*it].parent);
        numbers.map(|number| &self.scopes[number])
    }

    /// The statements that `fill` adds. The names that it declares end with it.
    pub(super) fn branch(&mut self, fill: impl FnOnce(&mut Self)) -> Vec<Statement> {
        let outer = std::mem::take(&mut self.frame.body);
        let (declared, span, may_jump) =
            (self.frame.declared.len(), self.frame.span, self.frame.may_jump);
        fill(self);
        for position in self.frame.declared.split_off(declared) {
            self.frame.names[position].pop();
        }
        (self.frame.span, self.frame.may_jump) = (span, may_jump);
        std::mem::replace(&mut self.frame.body, outer)
    }

    /// Never gives `Private`, but the sprite's own copy.
    pub(super) fn binding(&mut self, name: &str) -> Option<Binding> {
        let local = self.frame.names.get(name).and_then(|meanings| meanings.last());
        let found = local.or_else(|| self.visible(name, |scope| &scope.values));
        let is_shared = |it: &&Binding| !matches!(it, Binding::Private(_));
        let offered = || self.offered(name, |scope| &scope.values).filter(is_shared);
        match found.or_else(offered)?.clone() {
            Binding::Private(number) => Some(self.private_copy(number)),
            other => Some(other),
        }
    }

    fn visible<T>(&self, name: &str, table: Table<T>) -> Option<&T> {
        self.visible_scopes().find_map(|scope| table(scope).get(name))
    }

    /// What `module.name` means.
    fn offered<T>(&self, path: &str, table: Table<T>) -> Option<&T> {
        self.in_module(path).and_then(|(module, name)| table(module).get(name))
    }

    pub(super) fn function_named(&self, name: &str) -> Option<usize> {
        let found = self.visible(name, |scope| &scope.functions);
        found.or_else(|| self.offered(name, |scope| &scope.functions)).copied()
    }

    pub(super) fn declared_type(&self, name: &str) -> Option<Type> {
        let found = self.visible(name, |scope| &scope.types);
        let menu = || MENUS.iter().find(|menu| menu.0 == name).map(|menu| Type::Choice(menu.0));
        found.or_else(|| self.offered(name, |scope| &scope.types)).copied().or_else(menu)
    }

    /// Whether the name was free.
    pub(super) fn require_free(&mut self, name: &Name, is_taken: bool) -> bool {
        if is_taken {
            let hint = "rename one of the two";
            self.report(name.span, format!("the name `{}` is already taken", name.text), hint);
        }
        !is_taken
    }

    pub(super) fn local(&mut self, name: &str, value: Node) -> Id {
        if let Some(id) = self.own_local(&value) {
            self.frame.locals.insert(id, name.to_owned());
            return id;
        }
        let id = add_local(&mut self.frame.locals, name);
        self.add(Action::Set(id, value));
        id
    }

    /// The value as it is now, however often it is placed and whatever is written first.
    pub(super) fn saved(&mut self, name: &str, value: Node) -> Node {
        match value {
            Node::Constant(_) | Node::Argument(_) => value,
            _ => Node::Variable(self.local(name, value)),
        }
    }

    /// The hint for a name that is no variable here.
    pub(super) fn variable_hint(&self, name: &str) -> String {
        let mut sprites = self.targets.iter();
        let owner = sprites.find(|(_, (_, scope))| {
            *scope != GLOBAL && self.scopes[*scope].values.contains_key(name)
        });
        if palette::find(name).is_some() || self.function_named(name).is_some() {
            format!("to use the block, add brackets: `{name}()`")
        } else if let Some(hint) = self.module_hint(name) {
            hint
        } else if self.targets.contains_key(name) {
            format!(
                "it is a sprite; write `{name}.x_position()`, or `{name}.` and one of its variables"
            )
        } else if matches!(name, "True" | "False") {
            format!("write `{}`", name.to_lowercase())
        } else if self.frame.names.contains_key(name) {
            "its `let` is inside braces that have ended; move the `let` further out".to_owned()
        } else if let Some((sprite, _)) = owner {
            format!("that one belongs to `{sprite}`; declare it in `stage` to share it")
        } else if let Some(hint) = habit(name) {
            hint.to_owned()
        } else if let Some(menu) =
            MENUS.iter().find(|menu| menu.1.iter().any(|choice| choice.0 == name))
        {
            format!("write `{}.{name}`", menu.0)
        } else if let Some((kind, _)) =
            self.enums.iter().find(|(_, choices)| choices.iter().any(|choice| choice.0 == name))
        {
            format!("write `{kind}.{name}`")
        } else {
            let declared = self.visible_scopes().flat_map(|scope| scope.values.keys());
            let known = self.frame.names.keys().chain(declared).map(String::as_str);
            let otherwise =
                "declare it above with `let`, `var` or `const`; a text goes in \"double quotes\"";
            self.suggest(name, known, otherwise)
        }
    }
}

/// The hint for a name that means something in the editor or in another language.
fn habit(name: &str) -> Option<&'static str> {
    Some(match name {
        "x" => {
            "declare it with `let`; a sprite's place has `x_position()`, `set_x(…)` and `change_x(…)`"
        }
        "y" => {
            "declare it with `let`; a sprite's place has `y_position()`, `set_y(…)` and `change_y(…)`"
        }
        "self" | "this" => "leave it out; a sprite's variables and blocks need nothing in front",
        "Math" | "math" => "leave it out, as in `floor(2.5)`",
        "console" => "write `say(…)`",
        "null" | "None" | "undefined" => "every variable has a value; use `0`, `\"\"` or `false`",
        "pass" => "leave the braces empty",
        "end" => "a `}` ends what a `{` began",
        "pi" | "PI" => "write `const PI = 3.14159`; `sin` and `cos` take degrees",
        _ => return None,
    })
}
