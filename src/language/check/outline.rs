//! The names of a project, with their types and where each can be seen, for an editor.

use std::collections::BTreeMap;

use scratchproof_sb3::model::Scalar;

use super::items::{Home, Member};
use super::scopes::{Binding, GLOBAL};
use super::types::Type;
use super::{Checker, Purpose};
#[cfg(feature = "cli")]
pub use super::{calls::COMPOUNDS, lists::METHODS};
use crate::ir::tree::Id;
use crate::language::syntax::{
    Asset, AssetKind, Data, DataKind, Function, Hat, Item, Line, Name, Span,
};
use crate::language::syntax::{Expression, Form, Piece};

/// It stays empty unless the purpose is editing.
#[derive(Default)]
pub struct Outline {
    pub symbols: Vec<Symbol>,
    /// Files, sprites and the stage. Of two that hold a place, the inner comes later.
    pub regions: Vec<(Span, Home)>,
    /// The scope around each scope.
    pub parents: Vec<Option<usize>>,
    /// The scope of the data of the stage and of each sprite, by its name.
    pub targets: BTreeMap<String, usize>,
    /// In the order of their declarations.
    functions: Vec<Symbol>,
}

#[derive(Clone)]
pub struct Symbol {
    pub name: String,
    pub kind: Kind,
    /// Of its name, where that is declared.
    pub span: Span,
    pub reach: Reach,
    /// Such as `var score: int`.
    pub signature: String,
    /// What it is in Scratch.
    pub meaning: String,
    pub comment: Option<String>,
    /// Its type, that of its items, or that of its result.
    pub type_name: String,
    /// Its fields or its choices.
    pub members: Vec<Symbol>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Variable,
    List,
    Grid,
    Constant,
    Function {
        takes_list: bool,
    },
    Type,
    Field,
    Choice,
    Sprite,
    /// A file that is used under a name, with its scope.
    Module(usize),
    Asset(AssetKind),
    Message,
    Keyword,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Everywhere,
    Scope(usize),
    Target(Option<Id>),
    /// A function or a loop.
    Within(Span),
    /// From the end of this statement to the end of the braces around it.
    After(Span),
}

impl Symbol {
    pub fn new(name: &Name, kind: Kind, reach: Reach, signature: String, meaning: &str) -> Self {
        Symbol {
            name: name.text.clone(),
            kind,
            span: name.span,
            reach,
            signature,
            meaning: meaning.to_owned(),
            comment: None,
            type_name: String::new(),
            members: Vec::new(),
        }
    }

    /// Such as `let n: int`.
    fn typed(
        word: &str,
        name: &Name,
        type_name: &str,
        kind: Kind,
        reach: Reach,
        meaning: &str,
    ) -> Self {
        let signature = format!("{word} {}: {type_name}", name.text).trim_start().to_owned();
        let type_name = type_name.to_owned();
        Symbol { type_name, ..Symbol::new(name, kind, reach, signature, meaning) }
    }
}

impl Checker<'_> {
    fn is_editing(&self) -> bool {
        self.purpose == Purpose::Editing
    }

    pub(super) fn outline_region(&mut self, span: Span, home: Home) {
        if self.is_editing() {
            self.outline.regions.push((span, home));
        }
    }

    pub(super) fn outline_local(&mut self, word: &str, name: &Name, kind: Type) {
        if self.is_editing() {
            let reach = if word == "let" { Reach::After } else { Reach::Within }(self.frame.span);
            let meaning = "a variable that the compiler makes";
            let symbol =
                Symbol::typed(word, name, self.spell(kind), Kind::Variable, reach, meaning);
            self.outline.symbols.push(symbol);
        }
    }

    pub(super) fn outline_local_list(&mut self, name: &Name, kind: Type, is_grid: bool) {
        if self.is_editing() {
            let (sort, reach) =
                (if is_grid { Kind::Grid } else { Kind::List }, Reach::After(self.frame.span));
            let meaning = "a list that the compiler makes";
            let mut symbol = Symbol::typed("let", name, self.spell(kind), sort, reach, meaning);
            symbol.signature = format!("let {}: list {}", name.text, symbol.type_name);
            self.outline.symbols.push(symbol);
        }
    }

    pub(super) fn outline_data(&mut self, data: &Data, kind: Type, is_grid: bool, home: Home) {
        if !self.is_editing() {
            return;
        }
        let (word, noun, sort) = match data.kind {
            DataKind::Variable => ("var", "variable", Kind::Variable),
            DataKind::Cloud => ("cloud", "cloud variable", Kind::Variable),
            DataKind::List if is_grid => ("list", "list", Kind::Grid),
            DataKind::List => ("list", "list", Kind::List),
        };
        let (scope, whose) = match home.target {
            Some(target) if target == self.stage => (GLOBAL, "for all sprites"),
            Some(_) => (home.scope, "for this sprite only"),
            None => (home.scope, "of each sprite that uses it"),
        };
        let meaning = format!("the {noun} `({})`, {whose}", data.naming.shown());
        let (name, reach) = (&data.naming.name, Reach::Scope(scope));
        let symbol = Symbol::typed(word, name, self.spell(kind), sort, reach, &meaning);
        self.outline.symbols.push(symbol);
    }

    pub(super) fn outline_function(&mut self, function: &Function, member: &Member) {
        if !self.is_editing() {
            return;
        }
        let (mut parameters, mut label) = (Vec::new(), function.name.text.clone());
        for parameter in &function.parameters {
            let kind = if parameter.is_list { Kind::List } else { Kind::Variable };
            let (name, type_name) = (&parameter.naming.name, &parameter.type_name.text);
            let reach = Reach::Within(member.span);
            let mut symbol =
                Symbol::typed("", name, type_name, kind, reach, "an input of the custom block");
            symbol.signature = format!("{}: {}{type_name}", name.text, parameter.container());
            if let Some(Expression { span, .. }) = &parameter.default {
                let text = &self.sources.files[span.file as usize].text[span.range()];
                symbol.signature += &format!(" = {text:.200}");
            }
            parameters.push(symbol.signature.clone());
            label.extend((!parameter.is_list).then(|| format!(" ({})", parameter.naming.shown())));
            self.outline.symbols.push(symbol);
        }
        let (warp, refresh) =
            if function.is_warp { ("warp ", ", without screen refresh") } else { ("", "") };
        let result = function.result.as_ref().map(|it| it.text.clone());
        let arrow = result.as_ref().map(|it| format!(" -> {it}")).unwrap_or_default();
        let signature =
            format!("{warp}fn {}({}){arrow}", function.name.text, parameters.join(", "));
        let label = function.label.as_ref().map_or(&label, |label| &label.text);
        let meaning = format!("the custom block `{label}`{refresh}");
        let kind =
            Kind::Function { takes_list: function.parameters.first().is_some_and(|it| it.is_list) };
        self.outline.functions.push(Symbol {
            comment: member.comment.as_ref().map(|comment| comment.text.clone()),
            type_name: result.unwrap_or_default(),
            ..Symbol::new(&function.name, kind, Reach::Everywhere, signature, &meaning)
        });
    }

    pub(super) fn outline_asset(&mut self, asset: &Asset) {
        if !self.is_editing() {
            return;
        }
        let owner = self.frame.owner;
        let (kind, reach) = match asset.kind != AssetKind::Sound && owner == self.stage {
            true => (AssetKind::Backdrop, Reach::Everywhere),
            false => (asset.kind, Reach::Target(Some(owner))),
        };
        let signature = format!("{} {} = {:?}", kind.word(), asset.name.text, asset.path.text);
        let meaning = format!("a {}", kind.word());
        let symbol = Symbol::new(&asset.name, Kind::Asset(kind), reach, signature, &meaning);
        self.outline.symbols.push(symbol);
    }

    pub(super) fn outline_member(&mut self, member: &Member) {
        if self.is_editing() {
            let symbol = self.symbol_of(member);
            self.outline.symbols.extend(symbol);
        }
    }

    fn symbol_of(&self, Member { item, home, span, .. }: &Member) -> Option<Symbol> {
        let shared = Reach::Scope(home.shared);
        let message = |name: &Name| {
            let signature = format!("message {:?}", name.text);
            Symbol::new(name, Kind::Message, Reach::Everywhere, signature, "a message to broadcast")
        };
        let of_type = |name: &Name, signature: String, meaning: &str, members: Vec<Symbol>| {
            Symbol { members, ..Symbol::new(name, Kind::Type, shared, signature, meaning) }
        };
        Some(match item {
            Item::Const(name, value) => {
                let (kind, sort) = match self.scopes[home.shared].values.get(&name.text)? {
                    Binding::Fixed(known, _) => (known.kind, Kind::Constant),
                    Binding::List(list, None) => (list.kind, Kind::List),
                    Binding::List(cells, Some(_)) => (cells.kind, Kind::Grid),
                    _ => return None,
                };
                let text = &self.sources.files[span.file as usize].text[value.span.range()];
                let meaning = match sort {
                    Kind::Constant => "its value, wherever it is used",
                    _ => "a list of the stage",
                };
                let mut symbol =
                    Symbol::typed("const", name, self.spell(kind), sort, shared, meaning);
                symbol.signature += &format!(" = {text:.200}");
                symbol
            }
            Item::Enum(name, choices) => {
                let kind = self.scopes[home.shared].types.get(&name.text);
                let saved = kind.map(|kind| self.choices(*kind)).unwrap_or_default();
                let choice = |((choice, _), (_, saved)): (&(Name, _), (_, Scalar))| {
                    let noun = if saved.as_text().is_some() { "text" } else { "number" };
                    let signature = format!("{}.{}", name.text, choice.text);
                    let meaning = format!("the {noun} `{saved}`");
                    Symbol::new(choice, Kind::Choice, shared, signature, &meaning)
                };
                let members =
                    choices.iter().filter_map(Line::code).zip(saved).map(choice).collect();
                let signature = format!("enum {}", name.text);
                of_type(name, signature, "a text or a number for each choice", members)
            }
            Item::Struct(name, fields) => {
                let field = |(name, kind): &(Name, Name)| {
                    let meaning = "a variable or list of its own";
                    Symbol::typed("", name, &kind.text, Kind::Field, shared, meaning)
                };
                let members: Vec<_> = fields.iter().filter_map(Line::code).map(field).collect();
                let fields: Vec<_> = members.iter().map(|it| it.signature.as_str()).collect();
                let signature = format!("struct {} {{ {} }}", name.text, fields.join(", "));
                of_type(name, signature, "a variable or list for each field", members)
            }
            Item::Sprite(naming, _) => {
                let signature = format!("sprite {}", naming.name.text);
                let meaning = format!("the sprite `{}`", naming.shown());
                Symbol::new(&naming.name, Kind::Sprite, Reach::Everywhere, signature, &meaning)
            }
            Item::UseFile(path, Some(name)) => {
                let kind = Kind::Module(*self.scopes[home.scope].modules.get(&name.text)?);
                let signature = format!("use {:?} as {}", path.text, name.text);
                Symbol::new(name, kind, Reach::Scope(home.scope), signature, "no block of its own")
            }
            Item::Message(name) => message(name),
            Item::Script(Hat::Event(event, Some(name)), _) if event.text == "message" => {
                let Form::Text(pieces) = &*name.form else { return None };
                let [Piece::Words(text)] = &pieces[..] else { return None };
                message(&Name { text: text.clone(), span: name.span })
            }
            _ => return None,
        })
    }

    pub(super) fn finish_outline(&mut self) {
        if !self.is_editing() {
            return;
        }
        let outline = &mut self.outline;
        for (number, scope) in self.scopes.iter().enumerate() {
            outline.parents.push(scope.parent);
            // A `use` puts a function into more scopes than its own.
            let reach = Reach::Scope(number);
            let functions = scope.functions.values().map(|it| outline.functions[*it].clone());
            outline.symbols.extend(functions.map(|it| Symbol { reach, ..it }));
        }
        outline.targets =
            self.targets.iter().map(|(name, (_, scope))| (name.clone(), *scope)).collect();
    }
}
