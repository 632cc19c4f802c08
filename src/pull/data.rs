//! Variables, lists and monitors.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::model::{Monitor, Scalar, Target};
use scratchproof_sb3::source_map::is_generated;

use super::compare::{BUILT, Comparison, EDITED, PLAIN, Reach, Ways, printed, shown_as};
use super::source::Edit;
use crate::import::spell::build::{of, scalar, setting};
use crate::import::tree::Node;
use crate::language::format::expressions::expression;
use crate::language::syntax::{Data, Expression, Form, Item, Setting, Span};

const WRITERS: [Opcode; 8] = [
    SetVariable,
    ChangeVariable,
    ForEach,
    AddToList,
    InsertAtList,
    ReplaceItem,
    DeleteOfList,
    DeleteAllOfList,
];

#[derive(Clone, Copy)]
struct Saved<'a> {
    id: &'a str,
    name: &'a str,
    is_list: bool,
    values: &'a [Scalar],
}

fn data_of(target: &Target) -> Vec<Saved<'_>> {
    let variables = target.variables.iter();
    let variables =
        variables.map(|(id, it)| (id, &it.name, false, std::slice::from_ref(&it.value)));
    let lists = target.lists.iter().map(|(id, it)| (id, &it.name, true, it.items.as_slice()));
    let all = variables.chain(lists);
    all.map(|(id, name, is_list, values)| Saved { id, name, is_list, values }).collect()
}

fn named<'a>(all: &[Saved<'a>], like: &Saved<'_>) -> Option<Saved<'a>> {
    all.iter().find(|it| it.name == like.name && it.is_list == like.is_list).copied()
}

impl Saved<'_> {
    fn value(&self) -> Expression {
        match self.is_list {
            true => of(Form::List(self.values.iter().map(scalar).collect())),
            false => scalar(&self.values[0]),
        }
    }

    fn texts(&self) -> Vec<String> {
        self.values.iter().map(Scalar::to_string).collect()
    }
}

impl Comparison<'_> {
    /// The variables and lists that a block of the edited file names, if it is one of these.
    fn cells_in(&self, opcodes: &[Opcode]) -> BTreeSet<usize> {
        let mut cells = BTreeSet::new();
        for script in self.sides[EDITED].project.areas.iter().flat_map(|area| &area.scripts) {
            script.walk(&mut |block| {
                if let [(_, Node::Cell(cell))] = &block.fields[..]
                    && block.known().is_some_and(|it| opcodes.contains(&it))
                {
                    cells.insert(*cell);
                }
            });
        }
        cells
    }

    pub fn compare_data(&mut self) {
        let [built, plain, edited] = [BUILT, PLAIN, EDITED].map(|side| data_of(self.target(side)));
        let written = self.cells_in(&WRITERS);
        let mut gone = built.clone();
        for new in &edited {
            let symbols = &self.sides[EDITED].project.symbols;
            let Some(cell) = symbols.with_id(self.sides[EDITED].owner, new.is_list, new.id) else {
                continue;
            };
            // By its id first, since its name may be one that another has just given up.
            let is_free = |old: &Saved<'_>| edited.iter().all(|it| it.id != old.id);
            let namesake = || named(&built, new).or_else(|| named(&plain, new)).filter(is_free);
            let same = built.iter().chain(&plain).find(|old| old.id == new.id).copied();
            let Some(old) = same.or_else(namesake) else {
                if !is_generated(new.id) {
                    self.add_data(cell, new);
                }
                continue;
            };
            gone.retain(|it| it.id != old.id);
            let declared = self.home().and_then(|home| home.data(old.name, old.is_list));
            let span = declared.map(|(span, _)| span);
            if old.name != new.name {
                let words = format!("{} is now called {}", old.name, new.name);
                self.differ(&words, span)
                    .or_try(declared.map(|(_, data)| shown_as(&data.naming, new.name)));
            }
            let is_played = written.contains(&cell);
            if old.texts() != new.texts() && !(is_played && is_generated(new.id)) {
                let ways = (!is_played).then(|| self.saving(declared, &old, new));
                let [before, after] = [&old, new].map(|it| expression(&it.value()));
                let noun = if new.is_list { "list" } else { "variable" };
                self.saved_value(&format!("the {noun} {}", new.name), &before, &after, span, ways);
            }
        }
        for old in gone.iter().filter(|old| !is_generated(old.id)) {
            let span = self.home().and_then(|home| home.data(old.name, old.is_list)).map(|it| it.0);
            self.differ(&format!("{} is gone; `pull` deletes no data", old.name), span);
        }
    }

    fn add_data(&mut self, cell: usize, new: &Saved<'_>) {
        let side = &mut self.sides[EDITED];
        let mut data = side.declaration(cell, &side.project.symbols.cells[cell]);
        if new.is_list && data.value.is_some() {
            data.value = Some(new.value());
        }
        let (edited, added) = (printed(Item::Data(data.clone())), self.add_item(Item::Data(data)));
        let words = format!("{} is new", new.name);
        self.differ(&words, None).numbered(cell).or_try(added).edited = edited;
    }

    fn saving(&self, declared: Option<(Span, &Data)>, old: &Saved<'_>, new: &Saved<'_>) -> Ways {
        let Some((span, data)) = declared else { return Vec::new() };
        // The file does not say where the rows of a grid end.
        let is_flat = |span| self.index.tokens_in(span).iter().skip(1).all(|it| it.text != "[");
        match data.value.as_ref().map(|it| it.span) {
            Some(value) if !new.is_list => self.assigning(value, &old.values[0], &new.values[0]),
            Some(value) if !self.is_typed_in(value) || !is_flat(value) => Vec::new(),
            _ => {
                let line = printed(Item::Data(Data { value: Some(new.value()), ..data.clone() }));
                vec![vec![Edit::of([self.source.replace(span, &line)])]]
            }
        }
    }

    pub fn compare_monitors(&mut self) {
        let switched = self.cells_in(&[ShowVariable, HideVariable, ShowList, HideList]);
        let (watchers, owner) = (self.sides[EDITED].watchers.clone(), self.sides[EDITED].owner);
        for watcher in watchers.iter().filter(|watcher| watcher.owner == owner) {
            let (new, shown) = (watcher.saved, self.sides[EDITED].watched(watcher));
            let is_same = |old: &&Monitor| {
                (&old.opcode, &old.params, &old.sprite_name)
                    == (&new.opcode, &new.params, &new.sprite_name)
            };
            let (old, mut wanted) =
                (self.sides[BUILT].file.project().monitors.iter().find(is_same), new.clone());
            if let Some(old) = old.filter(|_| watcher.cell.is_some_and(|it| switched.contains(&it)))
            {
                wanted.visible = old.visible;
            }
            if old.map_or(!wanted.visible, |old| settings_of(old) == settings_of(&wanted)) {
                continue;
            }
            let all = self.index.homes.iter().flat_map(|home| &home.members);
            let mut members =
                self.members().iter().chain(all.filter(|_| new.sprite_name.is_none()));
            let words = format!("the monitor of {} has changed", expression(&shown));
            let declared = members.find_map(|(span, item)| match item {
                Item::Monitor(it, all) if expression(it) == expression(&shown) => {
                    Some((*span, all))
                }
                _ => None,
            });
            let written = declared.map_or(&[][..], |(_, settings)| settings.as_slice());
            let settings = self.resettled(written, old.unwrap_or(&wanted), &wanted);
            let splice =
                settings.and_then(|settings| match (declared, Item::Monitor(shown, settings)) {
                    (Some((span, _)), item) => Some(self.source.replace(span, &printed(item))),
                    (None, item) => self.add_item(item),
                });
            self.differ(&words, declared.map(|it| it.0)).or_try(splice).reach = Reach::Neighbours;
        }
    }

    /// What is to follow `with`. A setting that names something is kept, or nothing is done.
    fn resettled(&self, written: &[Setting], old: &Monitor, new: &Monitor) -> Option<Vec<Setting>> {
        let mut settings = written.to_vec();
        for ((key, before), (_, after)) in settings_of(old).into_iter().zip(settings_of(new)) {
            let wanted = after.clone().map(|it| setting(key, it));
            match settings.iter().position(|it| it.name.text == key) {
                // One with no place lies below the last such, so it gets its place with any change.
                None => settings.extend(wanted),
                Some(_) if before == after => {}
                Some(at) if !self.is_typed_in(settings[at].value.span) => return None,
                Some(at) => drop(settings.splice(at..=at, wanted)),
            }
        }
        Some(settings)
    }
}

/// `None` where it is as if the source said nothing. Scratch puts a monitor with no place at 5, 5.
fn settings_of(monitor: &Monitor) -> [(&'static str, Option<Scalar>); 9] {
    let unless = |value: Option<Scalar>, default: Scalar| {
        value.filter(|it| it.to_string() != default.to_string())
    };
    let number = |value: Option<f64>| value.map(|it| Scalar::from(it.round()));
    let has_mode = matches!(&*monitor.mode, "large" | "slider");
    let of_slider = |value: Option<Scalar>| value.filter(|_| monitor.opcode == Variable.name());
    [
        ("x", number(monitor.x.or(Some(5.0)))),
        ("y", number(monitor.y.or(Some(5.0)))),
        ("width", unless(number(monitor.width), 0.into())),
        ("height", unless(number(monitor.height), 0.into())),
        ("visible", (!monitor.visible).then_some(false.into())),
        ("mode", has_mode.then(|| monitor.mode.as_str().into())),
        ("min", unless(of_slider(monitor.slider_min.clone()), 0.into())),
        ("max", unless(of_slider(monitor.slider_max.clone()), 100.into())),
        ("whole", unless(of_slider(monitor.is_discrete.map(Scalar::from)), true.into())),
    ]
}
