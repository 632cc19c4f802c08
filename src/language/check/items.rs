//! Gathers the items of all files, and declares them in an order that lets any use any other.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::Checker;
use super::scopes::{Binding, Frame, GLOBAL};
use super::types::Type;
use crate::ir::tree::Id;
use crate::language::syntax::{
    Content, Expression, Form, Hat, Item, Line, Name, Naming, Setting, Span,
};

/// Each becomes a variable, and structs of structs can double their number with every line.
const MAX_INNER_FIELDS: usize = 200;

/// Source that is older than these may have its own, which a whole module in a sprite must not hide.
const LATER_FUNCTIONS: [&str; 7] =
    ["code", "ends_with", "from_code", "lower", "same", "starts_with", "upper"];

/// Where an item stands.
#[derive(Clone, Copy)]
pub struct Home {
    /// The sprite or the stage, if it is in one.
    pub target: Option<Id>,
    /// Where the names that it uses are looked up.
    pub scope: usize,
    /// Where its own name goes, unless it is data.
    pub shared: usize,
}

pub struct Member<'a> {
    pub item: &'a Item,
    pub span: Span,
    pub home: Home,
    /// The `///` lines just above it.
    pub comment: Option<Name>,
}

#[derive(Default)]
struct Gathered<'a> {
    members: Vec<Member<'a>>,
    /// Each file counts once outside sprites, and once in each sprite.
    included: BTreeSet<(Option<Id>, usize)>,
    /// The scope of each file of `std`.
    modules: BTreeMap<usize, usize>,
    /// The scope of each file that is used under a name.
    named: BTreeMap<usize, usize>,
    /// The stage's scope in each such file, and in all others.
    stage_scopes: BTreeMap<usize, usize>,
}

/// The lines of code, each with the run of `///` lines above it. A run may also stand alone.
pub fn with_comments<T>(lines: &[Line<T>]) -> Vec<(Option<Name>, Option<&Line<T>>)> {
    let mut paired = Vec::with_capacity(lines.len());
    let mut run: Option<Name> = None;
    for line in lines {
        if line.follows_blank && run.is_some() {
            paired.push((run.take(), None));
        }
        match (&line.content, &mut run) {
            (Content::Comment(_), _) => {}
            (Content::EditorComment(words), Some(open)) => open.text.extend(["\n", words.as_str()]),
            (Content::EditorComment(words), None) => {
                run = Some(Name { text: words.clone(), span: line.span })
            }
            _ => paired.push((run.take(), Some(line))),
        }
    }
    paired.extend(run.map(|run| (Some(run), None)));
    paired
}

impl<'a> Checker<'a> {
    pub(super) fn project(&mut self) {
        let mut gathered = Gathered::default();
        self.include(0, Home { target: None, scope: GLOBAL, shared: GLOBAL }, &mut gathered);
        self.include_module(self.sources.helpers, &mut gathered);
        let Gathered { members, modules, .. } = gathered;
        self.each(&members, Self::declare_enum);
        self.each(&members, Self::declare_struct);
        self.each(&members, Self::declare_function);
        self.each(&members, |this, member| this.use_module(member, &modules));
        self.each(&members, Self::declare_constant);
        self.work_out_defaults();
        self.each(&members, |this, member| match member.item {
            Item::Assets(kind, pattern, settings) => this.declare_assets(*kind, pattern, settings),
            Item::Data(data) => this.declare_data(data, member.home),
            Item::Asset(asset) => this.declare_asset(asset),
            Item::Message(name) => _ = this.receive(&name.text, name.span),
            _ => {}
        });
        self.place_own_functions();
        self.each(&members, |this, member| match member.item {
            Item::Setting(setting) => this.set_pose(setting),
            Item::Monitor(shown, settings) => this.declare_monitor(shown, settings),
            Item::Script(Hat::Test(_), _) => {}
            Item::Script(hat, body) => this.script(hat, body, member),
            Item::LooseValue(value) => this.loose_value(value, member),
            _ => {}
        });
        self.write_functions();
        let has_tests = self.purpose.testing().has_tests;
        if has_tests {
            self.write_tests(&members);
        }
        self.add_warnings();
        self.keep_local_lists_apart();
        self.add_alphabet_sprite();
        self.check_private_changes();
        // What no script reaches is searched for mistakes, and none of its blocks are kept.
        let kept =
            (self.program.routines.len(), self.program.data.len(), self.program.messages.len());
        if !has_tests {
            self.write_tests(&members);
        }
        self.check_uncalled_functions();
        self.check_effects_of_reporting();
        self.program.routines.truncate(kept.0);
        self.program.data.truncate(kept.1);
        self.program.messages.truncate(kept.2);
        self.check_messages();
        self.rank_layers();
        self.add_reporting_lists();
        self.each(&members, Self::outline_member);
        self.finish_outline();
    }

    pub(super) fn each(&mut self, members: &[Member<'a>], visit: impl Fn(&mut Self, &Member<'a>)) {
        for member in members {
            self.frame = Frame::new(member.home.target.unwrap_or(self.stage), member.home.scope);
            self.frame.span = member.span;
            visit(self, member);
        }
    }

    fn include(&mut self, file: usize, mut home: Home, gathered: &mut Gathered<'a>) {
        if !gathered.included.insert((home.target, file)) {
            return;
        }
        if home.target.is_none() && !gathered.named.contains_key(&file) {
            home.scope = self.add_scope(Some(home.shared));
        }
        let sources = self.sources;
        let end = sources.files[file].text.len() as u32;
        self.outline_region(Span { file: file as u32, start: 0, end }, home);
        self.gather(&sources.trees[file], home, gathered);
    }

    fn use_file(
        &mut self,
        file: usize,
        path: &Name,
        module: Option<&Name>,
        home: Home,
        gathered: &mut Gathered<'a>,
    ) {
        let is_named = gathered.named.contains_key(&file);
        if gathered.included.contains(&(None, file)) && is_named != module.is_some() {
            let hint = "write `as` in each `use` of it, or in none";
            self.skipped_names.extend(module.map(|name| name.text.clone()));
            return self.report(path.span, "this file is used both with a name and without", hint);
        }
        let Some(module) = module else {
            // Several modules may need it, so it belongs to none of them.
            let shared = if home.target.is_none() { GLOBAL } else { home.shared };
            return self.include(file, Home { shared, ..home }, gathered);
        };
        let scope = *gathered.named.entry(file).or_insert_with(|| self.add_scope(Some(GLOBAL)));
        let there = *self.scopes[home.scope].modules.entry(module.text.clone()).or_insert(scope);
        self.require_free(module, there != scope);
        self.include(file, Home { target: None, scope, shared: scope }, gathered);
    }

    fn include_module(&mut self, file: usize, gathered: &mut Gathered<'a>) {
        if let Entry::Vacant(entry) = gathered.modules.entry(file) {
            let scope = *entry.insert(self.add_scope(None));
            self.include(file, Home { target: None, scope, shared: scope }, gathered);
        }
    }

    fn gather(&mut self, lines: &'a [Line<Item>], home: Home, gathered: &mut Gathered<'a>) {
        for (mut comment, line) in with_comments(lines) {
            let item = line.and_then(Line::code);
            let is_pinned =
                matches!(item, Some(Item::Script(..) | Item::Function(_) | Item::LooseValue(_)));
            if !is_pinned && !matches!(item, Some(Item::Sprite(..))) {
                self.add_note(comment.take(), home);
            }
            let (Some(item), Some(&Line { span, .. })) = (item, line) else { continue };
            if !self.may_stand(item, span, home) {
                continue;
            }
            let link = self.sources.links.get(&span).copied();
            match (item, link) {
                (Item::UseFile(path, module), Some(file)) => {
                    self.use_file(file, path, module.as_ref(), home, gathered)
                }
                (Item::UseFile(_, Some(module)), None) => {
                    self.skipped_names.insert(module.text.clone());
                }
                (Item::UseModule(..), Some(file)) => self.include_module(file, gathered),
                (Item::Project(settings), _) => {
                    settings.iter().filter_map(Line::code).for_each(|it| self.set_option(it));
                }
                (Item::Stage(inner), _) => {
                    let known = gathered.stage_scopes.entry(home.shared);
                    let scope = *known.or_insert_with(|| self.add_scope(Some(home.scope)));
                    let inside = Home { target: Some(self.stage), scope, shared: scope };
                    self.outline_region(span, inside);
                    self.gather(inner, inside, gathered);
                }
                (Item::Sprite(naming, inner), _) => {
                    let inside = self.declare_sprite(naming, home);
                    self.add_note(comment.take(), inside);
                    self.outline_region(span, inside);
                    self.gather(inner, inside, gathered);
                }
                (Item::Comment(text), _) => self.add_note(Some(text.clone()), home),
                _ => {}
            }
            gathered.members.push(Member { item, span, home, comment });
        }
    }

    fn may_stand(&mut self, item: &Item, span: Span, home: Home) -> bool {
        let (message, hint) = match (item, home.target) {
            (Item::Project(_) | Item::Stage(_) | Item::Sprite(..), Some(_)) => (
                "this cannot stand inside a sprite or the stage",
                "move it out, or add a `}` that is missing above",
            ),
            (
                Item::Asset(_)
                | Item::Assets(..)
                | Item::Setting(_)
                | Item::Monitor(..)
                | Item::Script(..)
                | Item::LooseValue(_),
                None,
            ) => {
                ("this belongs to no sprite", "move it inside `sprite Name { … }` or `stage { … }`")
            }
            _ => return true,
        };
        self.report(span, message, hint);
        false
    }

    fn add_note(&mut self, text: Option<Name>, home: Home) {
        let notes = &mut self.program.targets[&home.target.unwrap_or(self.stage)].notes;
        notes.extend(text.map(|text| (text.text, text.span.into())));
    }

    fn set_option(&mut self, Setting { name, value }: &Setting) {
        let option = match name.text.as_str() {
            "optimise" => &mut self.options.optimise,
            "checks" => &mut self.options.checks,
            "upload_limits" => &mut self.options.upload_limits,
            "numbers_as_text" => &mut self.program.numbers_as_text,
            _ => {
                let known = ["optimise", "checks", "upload_limits", "numbers_as_text"];
                return self.report_unknown_setting(name, &known);
            }
        };
        let Form::Bool(is_on) = *value.form else {
            let hint = "write one of the two";
            return self.report(value.span, "this is neither `true` nor `false`", hint);
        };
        *option = is_on;
    }

    fn declare_sprite(&mut self, naming: &Naming, home: Home) -> Home {
        let id = self.program.add_sprite(naming.shown(), naming.name.span.into());
        let scope = self.add_scope(Some(home.scope));
        // The passes report two sprites that show the same name.
        let is_reported = self.options.checks && naming.shown.is_none();
        let is_taken = self.targets.contains_key(&naming.name.text);
        self.require_free(&naming.name, is_taken && !is_reported);
        self.targets.entry(naming.name.text.clone()).or_insert((id, scope));
        self.shown_targets.entry(naming.shown().to_owned()).or_insert(id);
        Home { target: Some(id), scope, shared: scope }
    }

    fn declare_type(&mut self, name: &Name, kind: Type, home: Home) {
        let is_taken = Type::built_in(&name.text).is_some()
            || self.scopes[home.shared].types.contains_key(&name.text);
        if self.require_free(name, is_taken) {
            self.scopes[home.shared].types.insert(name.text.clone(), kind);
        }
    }

    fn declare_enum(&mut self, &Member { item, home, .. }: &Member<'a>) {
        let Item::Enum(name, lines) = item else { return };
        let is_numbered = lines.iter().filter_map(Line::code).any(|(_, value)| value.is_some());
        // Without numbers they are stored as text, which Scratch compares as numbers if it can, and
        // else without regard to case.
        let compared = |name: &str| match name.trim().parse::<f64>() {
            Ok(number) if number.is_finite() && !is_numbered => (number + 0.0).to_string(),
            _ => name.to_lowercase(),
        };
        let (mut seen, mut variants) = (BTreeSet::new(), Vec::new());
        let (mut numbers, mut number) = (BTreeSet::new(), 0_i64);
        for (variant, value) in lines.iter().filter_map(Line::code) {
            self.require_free(variant, !seen.insert(compared(&variant.text)));
            let given = value.as_ref().and_then(|value| self.choice_number(value));
            number = given.unwrap_or(number.saturating_add(1));
            if !numbers.insert(number) {
                let message = format!("another choice is {number} too");
                self.report(variant.span, message, "give each its own number");
            }
            let saved =
                if is_numbered { (number as f64).into() } else { variant.text.as_str().into() };
            variants.push((variant.text.clone(), saved));
        }
        self.declare_type(name, Type::Enum(self.enums.len()), home);
        self.enums.push((name.text.clone(), variants));
    }

    /// A `const` may use any enum, so no enum can use a `const`.
    fn choice_number(&mut self, value: &Expression) -> Option<i64> {
        let digits = if let Form::Negative(inner) = &*value.form { inner } else { value };
        let is_written = matches!(*digits.form, Form::Number(_));
        let number = if is_written { self.single(value, Type::Int).as_number()? } else { f64::NAN };
        if number.abs() <= f64::from(u32::MAX) {
            return Some(number as i64);
        }
        let hint = "write a whole number of at most 32 bits, as in `enum Kind { I = 1, O }`";
        self.fail(value.span, "a choice cannot have this value", hint)
    }

    fn declare_struct(&mut self, &Member { item, home, .. }: &Member<'a>) {
        let Item::Struct(name, lines) = item else { return };
        let (mut seen, mut fields, mut inner_fields) = (BTreeSet::new(), Vec::new(), 0);
        for (field, type_name) in lines.iter().filter_map(Line::code) {
            let mut kind = self.type_named(type_name);
            inner_fields += self.field_count(kind);
            if kind.is_struct() && inner_fields > MAX_INNER_FIELDS {
                let message = format!(
                    "the structs in this struct have more than {MAX_INNER_FIELDS} fields in all"
                );
                kind = self.refuse(type_name.span, message, "keep so many values in a list").kind;
            }
            if self.require_free(field, !seen.insert(field.text.as_str())) {
                fields.push((field.text.clone(), kind));
            }
        }
        let is_damaged = lines.iter().any(|line| matches!(line.content, Content::Unreadable));
        if fields.is_empty() && !is_damaged {
            self.report(name.span, "this struct has no fields", "add one, as in `x: num`");
        }
        let is_usable = !fields.is_empty() && !is_damaged;
        let kind = if is_usable { Type::Struct(self.structs.len()) } else { Type::Unknown };
        self.declare_type(name, kind, home);
        self.structs.push((name.text.clone(), fields));
    }

    fn declare_constant(&mut self, member: &Member<'a>) {
        let Item::Const(name, value) = member.item else { return };
        let binding = self.constant_list(name, value).unwrap_or_else(|| {
            Binding::Fixed(self.constant(value), "a `const` never changes; make it a `var`")
        });
        let scope = member.home.shared;
        if self.require_free(name, self.scopes[scope].values.contains_key(&name.text)) {
            self.scopes[scope].values.insert(name.text.clone(), binding);
        }
    }

    fn use_module(&mut self, member: &Member<'a>, modules: &BTreeMap<usize, usize>) {
        let Item::UseModule(path, braced) = member.item else { return };
        let wanted = braced.as_deref().or(path.get(2..).filter(|rest| !rest.is_empty()));
        let Some(&module) = self.sources.links.get(&member.span).and_then(|file| modules.get(file))
        else {
            let names = path.last().into_iter().chain(wanted.unwrap_or_default());
            return self.skipped_names.extend(names.map(|name| name.text.clone()));
        };
        let mut offered: Vec<_> = self.scopes[module].functions.clone().into_iter().collect();
        offered.retain(|(name, _)| !name.starts_with('_'));
        for wanted in wanted.unwrap_or_default() {
            let names: Vec<_> = offered.iter().map(|(name, _)| name.as_str()).collect();
            if !names.contains(&wanted.text.as_str()) {
                let hint = format!("this module has: {}", names.join(", "));
                self.refuse_unknown(wanted.span, "function", &wanted.text, hint);
                self.skipped_names.insert(wanted.text.clone());
            }
        }
        offered.retain(|(name, _)| match wanted {
            Some(wanted) => wanted.iter().any(|it| it.text == *name),
            None => !LATER_FUNCTIONS.contains(&&**name) || self.function_named(name).is_none(),
        });
        for (text, function) in offered {
            let there =
                *self.scopes[member.home.shared].functions.entry(text.clone()).or_insert(function);
            // Of a whole module, what the user has also written is left out.
            let is_clash = there != function && wanted.is_some();
            self.require_free(&Name { text, span: member.span }, is_clash);
        }
    }
}
