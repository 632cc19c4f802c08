//! Which variable, list or message a block means, as Scratch decides when it loads a file.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use scratchproof_sb3::model::{Project, Scalar};

pub const STAGE: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Variable,
    List,
    Cloud,
    Parameter { is_boolean: bool },
}

/// Anything that holds values, and so gets a name and a type.
pub struct Cell<'a> {
    pub kind: Kind,
    pub owner: usize,
    pub name: String,
    pub saved: &'a [Scalar],
}

impl Cell<'_> {
    pub fn is_data(&self) -> bool {
        !matches!(self.kind, Kind::Parameter { .. })
    }
}

#[derive(Default)]
pub struct Symbols<'a> {
    pub cells: Vec<Cell<'a>>,
    pub messages: IndexSet<String>,
    /// By owner, whether it is a list, and id or name.
    by_id: BTreeMap<(usize, bool, String), usize>,
    by_name: BTreeMap<(usize, bool, String), usize>,
    message_ids: BTreeMap<&'a str, String>,
}

impl<'a> Symbols<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut symbols = Symbols::default();
        for (owner, target) in project.targets.iter().enumerate() {
            for (id, variable) in in_javascript_order(&target.variables) {
                let kind =
                    if variable.is_cloud && owner == STAGE { Kind::Cloud } else { Kind::Variable };
                let saved = std::slice::from_ref(&variable.value);
                symbols.declare(id, Cell { kind, owner, name: variable.name.clone(), saved });
            }
            for (id, list) in in_javascript_order(&target.lists) {
                let (name, saved) = (list.name.clone(), &list.items);
                symbols.declare(id, Cell { kind: Kind::List, owner, name, saved });
            }
            for (id, name) in &target.broadcasts {
                symbols.messages.insert(name.to_string());
                symbols.message_ids.entry(id).or_insert_with(|| name.to_string());
            }
        }
        symbols
    }

    fn declare(&mut self, id: &str, cell: Cell<'a>) -> usize {
        let (number, is_list) = (self.cells.len(), cell.kind == Kind::List);
        self.by_id.insert((cell.owner, is_list, id.to_owned()), number);
        self.by_name.entry((cell.owner, is_list, cell.name.clone())).or_insert(number);
        self.cells.push(cell);
        number
    }

    pub fn add_parameter(&mut self, owner: usize, name: String, is_boolean: bool) -> usize {
        self.cells.push(Cell { kind: Kind::Parameter { is_boolean }, owner, name, saved: &[] });
        self.cells.len() - 1
    }

    pub fn with_id(&self, owner: usize, is_list: bool, id: &str) -> Option<usize> {
        self.by_id.get(&(owner, is_list, id.to_owned())).copied()
    }

    pub fn named(&self, owner: usize, is_list: bool, name: &str) -> Option<usize> {
        self.by_name.get(&(owner, is_list, name.to_owned())).copied()
    }

    /// By id, else by name on the stage, else a new one on the stage.
    pub fn resolve(&mut self, user: usize, is_list: bool, name: &str, id: Option<&str>) -> usize {
        let id = id.unwrap_or("null");
        let by_id = [user, STAGE].into_iter().find_map(|owner| self.with_id(owner, is_list, id));
        let cell = by_id.or_else(|| self.named(STAGE, is_list, name));
        let cell = cell.unwrap_or_else(|| self.create(is_list, name, id));
        self.by_id.insert((user, is_list, id.to_owned()), cell);
        cell
    }

    fn create(&mut self, is_list: bool, wanted: &str, id: &str) -> usize {
        let is_taken = |name: &str| {
            let mut data = self.cells.iter().filter(|cell| cell.is_data());
            data.any(|cell| (cell.kind == Kind::List) == is_list && cell.name == name)
        };
        let stem = wanted.trim_end_matches(|last: char| last.is_ascii_digit());
        let numbered = (2..).map(|number: usize| format!("{stem}{number}"));
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name));
        static ZERO: [Scalar; 1] = [Scalar::Number(0.0)];
        let (kind, saved) =
            if is_list { (Kind::List, &[][..]) } else { (Kind::Variable, &ZERO[..]) };
        let cell =
            self.declare(id, Cell { kind, owner: STAGE, name: name.unwrap_or_default(), saved });
        self.by_name.insert((STAGE, is_list, wanted.to_owned()), cell);
        cell
    }

    pub fn message(&mut self, name: &str, id: Option<&str>) -> String {
        let name = id.and_then(|id| self.message_ids.get(id)).map_or(name, String::as_str);
        self.messages.insert(name.to_owned());
        name.to_owned()
    }
}

/// JavaScript visits keys that look like array indices first, in rising order.
pub fn in_javascript_order<T>(map: &IndexMap<String, T>) -> Vec<(&String, &T)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_cached_key(|(key, _)| {
        key.parse::<u32>().ok().filter(|index| index.to_string() == **key).unwrap_or(u32::MAX)
    });
    entries
}
