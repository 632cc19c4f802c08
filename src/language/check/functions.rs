//! Functions, and the custom blocks that are made of them: one for each sprite that calls a
//! function, and for each choice of lists that it is given.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use scratchproof_sb3::label::{Part, parts_of};

use super::Checker;
use super::items::{Home, Member};
use super::scopes::{Binding, Frame, Stored};
use super::types::{Type, Value};
use crate::ir::program::{Head, Initial, Parameter, Routine, Signature};
use crate::ir::tree::{Action, Id, Node, Statement, walk};
use crate::language::syntax::{Expression, Function, Item, Name, Span};

/// A function that passes its lists to itself in other orders can ask for very many.
pub const MAX_COPIES: usize = 2_000;

/// A function, the sprite that has this copy of it, and the lists that it is given.
type Instance = (usize, Id, Vec<Id>);

#[derive(Default)]
pub struct Functions<'a> {
    declared: Vec<Declared<'a>>,
    /// The block of each, and where the rest of a struct result goes.
    blocks: BTreeMap<Instance, (Id, Vec<Id>)>,
    labels: BTreeSet<(Id, String)>,
    unwritten: VecDeque<(usize, Id, Frame)>,
    /// Those that the compiler calls, by name.
    helpers: BTreeMap<&'a str, usize>,
    /// The blocks of those that change nothing.
    pub pure: BTreeSet<Id>,
}

#[derive(Clone)]
struct Declared<'a> {
    syntax: &'a Function,
    home: Home,
    comment: Option<Name>,
    parameters: Vec<Type>,
    defaults: Vec<Vec<Node>>,
    result: Option<Type>,
    copies: usize,
}

/// A call of a custom block.
pub struct Invocation {
    pub block: Id,
    pub arguments: Vec<Node>,
    /// The result's type, and the variables that hold all but its first field.
    pub result: Option<Stored>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_function(&mut self, member: &Member<'a>) {
        let Item::Function(syntax) = member.item else { return };
        let (mut names, mut parameters) = (BTreeSet::new(), Vec::new());
        for parameter in &syntax.parameters {
            let name = &parameter.naming.name;
            self.require_free(name, !names.insert(name.text.as_str()));
            parameters.push(self.type_named(&parameter.type_name));
        }
        let result = syntax.result.as_ref().map(|name| self.type_named(name));
        let (name, home, number) = (&syntax.name, member.home, self.functions.declared.len());
        if self.require_free(name, self.scopes[home.shared].functions.contains_key(&name.text)) {
            self.scopes[home.shared].functions.insert(name.text.clone(), number);
        }
        if name.span.file as usize == self.sources.helpers {
            self.functions.helpers.insert(&name.text, number);
        }
        self.outline_function(syntax, member);
        let (comment, defaults) = (member.comment.clone(), Vec::new());
        let declared = Declared { syntax, home, comment, parameters, defaults, result, copies: 0 };
        self.functions.declared.push(declared);
    }

    /// They may use any `const`.
    pub(super) fn work_out_defaults(&mut self) {
        for number in 0..self.functions.declared.len() {
            let Declared { syntax, home, parameters, .. } = self.functions.declared[number].clone();
            self.frame = Frame::new(home.target.unwrap_or(self.stage), home.scope);
            for (parameter, kind) in syntax.parameters.iter().zip(parameters) {
                let nodes = match &parameter.default {
                    None => Vec::new(),
                    Some(default) if parameter.is_list => {
                        self.report(default.span, "a list has no default", "pass one in each call");
                        Vec::new()
                    }
                    Some(default) => {
                        let value = self.constant(default);
                        self.fitted(value, kind, default.span)
                    }
                };
                self.functions.declared[number].defaults.push(nodes);
            }
        }
    }

    /// Whether a call has led to this function of `std`.
    pub(super) fn is_std_called(&self, name: &str) -> bool {
        let mut called = self.functions.declared.iter().filter(|it| it.copies > 0);
        called.any(|it| it.syntax.name.text == name && self.is_in_std(it.syntax.name.span))
    }

    pub(super) fn is_in_std(&self, span: Span) -> bool {
        self.sources.files[span.file as usize].is_std()
    }

    /// A sprite's own functions come first, so that they keep their order and their names.
    pub(super) fn place_own_functions(&mut self) {
        for number in 0..self.functions.declared.len() {
            let Declared { syntax, home, .. } = self.functions.declared[number];
            if let Some(owner) = home.target
                && syntax.parameters.iter().all(|parameter| !parameter.is_list)
            {
                self.block_of(number, owner, Vec::new());
            }
        }
    }

    pub(super) fn check_uncalled_functions(&mut self) {
        for number in 0..self.functions.declared.len() {
            if self.functions.declared[number].copies > 0 {
                continue;
            }
            let Declared { syntax, home, parameters, .. } = self.functions.declared[number].clone();
            if home.target.is_none() && syntax.name.text == "main" {
                let hint = "a project starts with a script: `sprite Cat { on flag { main() } }`";
                self.report(syntax.name.span, "nothing calls `main`", hint);
            }
            let owner = home.target.unwrap_or(self.stage);
            let lists = syntax.parameters.iter().zip(parameters).filter(|(it, _)| it.is_list);
            let lists = lists
                .map(|(_, kind)| self.generated("list", kind, owner, Initial::List(Vec::new())))
                .collect();
            self.block_of(number, owner, lists);
            self.write_functions();
        }
    }

    pub(super) fn invoke(
        &mut self,
        number: usize,
        name: &Name,
        given: &[&Expression],
    ) -> Option<Invocation> {
        let Declared { syntax, parameters: kinds, defaults, result, .. } =
            self.functions.declared[number].clone();
        let given = self.arguments(name, &syntax.parameters, given)?;
        let is_std = self.is_in_std(syntax.name.span);
        let (mut arguments, mut lists, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (parameter, kind)) in syntax.parameters.iter().zip(kinds).enumerate() {
            let Some(argument) = given[position] else {
                if parameter.is_list {
                    return None;
                }
                passed.push((kind, name.span));
                arguments.extend(defaults.get(position).cloned().unwrap_or_default());
                continue;
            };
            if parameter.is_list {
                let list = self.required_list(argument, parameter.is_grid);
                passed.push((list.as_ref().map_or(Type::Unknown, |it| it.kind), argument.span));
                let list = list.filter(|it| self.require_list_fit(it.kind, kind, argument.span));
                lists.push(list.map(|it| Stored { kind: item_type(it.kind, kind, is_std), ..it }));
            } else {
                let value = self.value(argument);
                passed.push((value.kind, argument.span));
                arguments.extend(self.fitted(value, kind, argument.span));
            }
        }
        let lists = lists.into_iter().collect::<Option<Vec<_>>>()?;
        if !lists.is_empty() && self.functions.declared[number].copies > MAX_COPIES {
            let message = format!("`{}` is needed in more than {MAX_COPIES} copies", name.text);
            let hint = "each choice of lists makes a copy, so pass it fewer";
            return self.fail(name.span, message, hint);
        }
        let (block, ids) = self.block_of(number, self.frame.owner, lists);
        let narrowed = is_std.then(|| self.std_result(&syntax.name.text, &passed, &arguments));
        let result = narrowed.flatten().or(result).map(|kind| Stored { kind, ids });
        Some(Invocation { block, arguments, result })
    }

    /// The variables that hold all but the first field of each function's result.
    pub(super) fn result_fields(&self) -> BTreeSet<Id> {
        self.functions.blocks.values().flat_map(|(_, rest)| rest).copied().collect()
    }

    /// Gives a copy of a block a label of its own.
    pub(super) fn relabel(&mut self, owner: Id, signature: &mut Signature) {
        let (title, spelling) = (signature.words[0].clone(), signature.spelling.clone());
        for suffix in 2.. {
            signature.words[0] = format!("{title} {suffix}");
            signature.spelling = spelling.as_ref().map(|label| format!("{label} {suffix}"));
            if self.functions.labels.insert((owner, signature.proccode())) {
                break;
            }
        }
    }

    /// The block of one of the functions that the compiler calls.
    pub(super) fn helper(&mut self, name: &str, lists: Vec<Stored>) -> Id {
        self.block_of(self.functions.helpers[name], self.frame.owner, lists).0
    }

    /// A call of one of those that give a value and change nothing.
    pub(super) fn pure_call(&mut self, name: &str, lists: Vec<Stored>, values: Vec<Node>) -> Node {
        let block = self.helper(name, lists);
        self.functions.pure.insert(block);
        Node::Call(block, values)
    }

    pub(super) fn require_list_fit(&mut self, given: Type, wanted: Type, span: Span) -> bool {
        let fits = self.fits(given, wanted);
        if !fits {
            let (given, wanted) = (self.spell(given), self.spell(wanted));
            let message =
                format!("this is a list of `{given}`, but a list of `{wanted}` is needed here");
            self.report(span, message, "change the type of the list or of the parameter");
        }
        fits
    }

    fn block_of(&mut self, number: usize, owner: Id, lists: Vec<Stored>) -> (Id, Vec<Id>) {
        let key =
            (number, owner, lists.iter().flat_map(|list| list.ids.clone()).collect::<Vec<_>>());
        if let Some(known) = self.functions.blocks.get(&key) {
            return known.clone();
        }
        self.functions.declared[number].copies += 1;
        let declared = self.functions.declared[number].clone();
        let (id, name) = (Id::fresh(), &declared.syntax.name);
        let mut frame = Frame::new(owner, declared.home.scope);
        frame.span = name.span;
        frame.block = Some((id, key.2.clone()));
        frame.caller =
            self.is_in_std(name.span).then(|| self.frame.caller.unwrap_or(self.frame.span));
        let signature = self.signature(&declared, lists, &mut frame);
        let mut rest = Vec::new();
        if let Some(kind) = declared.result {
            let parts = self.parts(&format!("{}: result", name.text), kind);
            for (part, kind) in parts.into_iter().skip(1) {
                rest.extend(self.generated(&part, kind, owner, Initial::Variable(0.into())).ids);
            }
            frame.result = Some((id, Stored { kind, ids: rest.clone() }));
        }
        let head = Head::Block(Signature { results: rest.clone(), ..signature });
        self.program.routines.insert(id, Routine::new(owner, head, name.span.into()));
        self.functions.unwritten.push_back((number, id, frame));
        self.functions.blocks.insert(key, (id, rest.clone()));
        (id, rest)
    }

    /// Also gives the parameters their meanings in `frame`.
    fn signature(
        &mut self,
        declared: &Declared<'a>,
        lists: Vec<Stored>,
        frame: &mut Frame,
    ) -> Signature {
        let syntax = declared.syntax;
        let (mut lists, mut title, mut parameters) =
            (lists.into_iter(), syntax.name.text.clone(), Vec::new());
        for (parameter, &kind) in syntax.parameters.iter().zip(&declared.parameters) {
            let name = &parameter.naming.name.text;
            if parameter.is_list
                && let Some(list) = lists.next()
            {
                title.extend(list.ids.first().map(|id| format!(" {}", self.program.data[id].name)));
                let shape = parameter.is_grid.then(|| self.given_shape(&list));
                frame.bind(name, Binding::List(list, shape));
                continue;
            }
            let mut nodes = Vec::new();
            for (name, kind) in self.parts(parameter.naming.shown(), kind) {
                let id = Id::fresh();
                parameters.push(Parameter { id, name, is_boolean: kind == Type::Bool });
                nodes.push(Node::Argument(id));
            }
            let hint = "a parameter cannot change; copy it first with `let`";
            frame.bind(name, Binding::Fixed(Value { kind, nodes }, hint));
        }
        let mut words = vec![String::new(); parameters.len() + 1];
        words[0] = title;
        let mut signature = Signature {
            words,
            parameters,
            returns_value: declared.result.is_some(),
            is_warp: syntax.is_warp,
            is_kept: syntax.is_kept,
            is_defined: true,
            ..Signature::default()
        };
        if let Some(label) = &syntax.label {
            self.spell_out(label, syntax, &mut signature);
        }
        let is_new = self.functions.labels.insert((frame.owner, signature.proccode()));
        if !is_new && syntax.label.is_none() {
            self.relabel(frame.owner, &mut signature);
        }
        signature
    }

    fn spell_out(&mut self, label: &Name, syntax: &Function, signature: &mut Signature) {
        let slots: Vec<_> = parts_of(&label.text).into_iter().filter(Part::is_slot).collect();
        if syntax.parameters.iter().any(|parameter| parameter.is_list) {
            let message = "a function with a list parameter cannot have a label";
            let hint = "remove `as`; each copy is named after its lists";
            return self.report(label.span, message, hint);
        }
        let (wanted, given) = (signature.parameters.len(), slots.len());
        if self.options.checks && given != wanted {
            let message =
                format!("the label needs a slot for each parameter: {wanted}, not {given}");
            let hint = "write `%s` for a value and `%b` for a `bool`";
            return self.report(label.span, message, hint);
        }
        for (parameter, slot) in signature.parameters.iter_mut().zip(slots) {
            parameter.is_boolean = slot == Part::Boolean;
        }
        signature.spelling = Some(label.text.clone());
    }

    pub(super) fn write_functions(&mut self) {
        while let Some((number, id, frame)) = self.functions.unwritten.pop_front() {
            let Declared { syntax, comment, .. } = self.functions.declared[number].clone();
            self.frame = frame;
            self.add_comment(comment);
            self.statements(&syntax.body);
            let body = std::mem::take(&mut self.frame.body);
            if syntax.result.is_some() && !self.frame.is_damaged && !always_leaves(&body) {
                let message =
                    format!("`{}` can reach its end without giving a result", syntax.name.text);
                self.report(syntax.name.span, message, "end it with `return` and a value");
            }
            let mut lines = Vec::new();
            walk(&body, &mut |it| lines.extend((!it.action.is_comment()).then_some(it.source)));
            self.function_bodies.insert(syntax.name.span, lines);
            let routine = &mut self.program.routines[&id];
            (routine.body, routine.locals) = (body, std::mem::take(&mut self.frame.locals));
        }
    }
}

/// The type that a function will see in a list that it is given.
fn item_type(given: Type, wanted: Type, is_std: bool) -> Type {
    match (given, wanted) {
        // A list of whole numbers stays one, so that no fraction gets in.
        (Type::Int, Type::Num) | (Type::Unknown, _) => given,
        // Untyped keys of a map keep Scratch's `=`.
        (Type::Any, Type::Text) if is_std => given,
        _ => wanted,
    }
}

fn always_leaves(body: &[Statement]) -> bool {
    let leaves = |action: &Action| match action {
        Action::If { then, otherwise, .. } => always_leaves(then) && always_leaves(otherwise),
        other => other.is_way_out(),
    };
    body.iter().any(|statement| leaves(&statement.action))
}
