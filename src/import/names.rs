//! The name in source of each sprite, variable, list, parameter and custom block: its own, unless
//! that would clash.

use std::collections::BTreeSet;

use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::model::Target;

use super::symbols::{Kind, STAGE};
use super::tree::{Node, Project, Script};
use crate::builder::MENUS;
use crate::language::is_built_in;

/// A variable with one of these names would be misread.
const RESERVED: [&str; 4] = ["Stage", "elif", "elseif", "elsif"];

pub struct Names {
    pub cells: Vec<String>,
    pub targets: Vec<String>,
    /// For each target, a name for each of its signatures.
    pub functions: Vec<Vec<String>>,
    /// For each target, the names of its own data and parameters, which hide a sprite's.
    pub values: Vec<BTreeSet<String>>,
}

impl Names {
    pub fn new(project: &Project<'_>, targets: &[Target]) -> Self {
        let cells = &project.symbols.cells;
        let mut names = Names {
            cells: vec![String::new(); cells.len()],
            targets: Vec::new(),
            functions: Vec::new(),
            values: vec![BTreeSet::new(); targets.len()],
        };
        let mut sprites = BTreeSet::new();
        for (number, target) in targets.iter().enumerate() {
            let wanted = if number == STAGE { "Stage" } else { &target.name };
            let name = free(wanted, |name| sprites.contains(name) || is_menu(name));
            sprites.insert(name.clone());
            names.targets.push(name);
        }
        let mut data: Vec<_> = cells.iter().enumerate().filter(|(_, it)| it.is_data()).collect();
        data.sort_by_key(|(_, cell)| cell.owner);
        for (number, cell) in data {
            let bare = cell.name.trim_start_matches(['☁', ' ']);
            let name = free(if cell.kind == Kind::Cloud { bare } else { &cell.name }, |name| {
                is_reserved(name) || names.is_value(cell.owner, name)
            });
            names.values[cell.owner].insert(name.clone());
            names.cells[number] = name;
        }
        for (owner, area) in project.areas.iter().enumerate() {
            let mut taken = BTreeSet::new();
            let functions = area.signatures.iter().map(|signature| {
                let name =
                    free(&words(&signature.label), |it| taken.contains(it) || is_built_in(it));
                taken.insert(name.clone());
                name
            });
            names.functions.push(functions.collect());
            area.scripts.iter().for_each(|script| names.name_parameters(project, owner, script));
        }
        names
    }

    pub fn is_value(&self, owner: usize, name: &str) -> bool {
        self.values[owner].contains(name) || self.values[STAGE].contains(name)
    }

    /// A parameter may hide a variable that its block does not use.
    fn name_parameters(&mut self, project: &Project<'_>, owner: usize, script: &Script) {
        let Some(signature) = script.defines else { return };
        let mut taken = BTreeSet::new();
        script.walk(&mut |block| {
            for (_, node) in block.inputs.iter().chain(&block.fields) {
                if let Node::Cell(cell) = node
                    && project.symbols.cells[*cell].is_data()
                {
                    taken.insert(self.cells[*cell].clone());
                }
            }
        });
        for parameter in &project.areas[owner].signatures[signature].parameters {
            let wanted = &project.symbols.cells[parameter.cell].name;
            let name = free(wanted, |name| is_reserved(name) || taken.contains(name));
            taken.insert(name.clone());
            self.values[owner].insert(name.clone());
            self.cells[parameter.cell] = name;
        }
    }
}

fn is_menu(name: &str) -> bool {
    MENUS.iter().any(|(menu, _)| *menu == name)
}

fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || is_menu(name)
}

fn free(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let wanted = if wanted.is_empty() { "unnamed" } else { wanted };
    let numbered = (2..).map(|number: usize| format!("{wanted}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A label without its slots.
fn words(label: &str) -> String {
    let words = parts_of(label).into_iter().filter_map(|part| match part {
        Part::Words(words) => Some(words),
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}
