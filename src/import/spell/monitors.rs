//! The watchers on the stage.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{self, Monitor, Scalar};

use super::Speller;
use super::build::{setting, unless, word};
use crate::import::symbols::STAGE;
use crate::import::tree::{Block, Node, Project};
use crate::language::syntax::{Item, Setting};

/// The monitors of variables and lists, each with its cell. One of data that is gone shows nothing.
pub fn of_data<'a>(saved: &'a model::Project, project: &Project<'_>) -> Vec<(usize, &'a Monitor)> {
    let cell = |monitor: &Monitor| {
        let is_list = is_of_list(monitor)?;
        let owners = [owner(saved, monitor).unwrap_or(STAGE), STAGE];
        owners.into_iter().find_map(|owner| project.symbols.with_id(owner, is_list, &monitor.id))
    };
    saved.monitors.iter().filter_map(|monitor| Some((cell(monitor)?, monitor))).collect()
}

/// `None` if it shows neither a list nor a variable.
fn is_of_list(monitor: &Monitor) -> Option<bool> {
    match Opcode::from_name(&monitor.opcode)? {
        Opcode::Variable => Some(false),
        Opcode::ListContents => Some(true),
        _ => None,
    }
}

fn owner(saved: &model::Project, monitor: &Monitor) -> Option<usize> {
    let Some(name) = &monitor.sprite_name else { return Some(STAGE) };
    saved.targets.iter().position(|target| !target.is_stage && target.name == *name)
}

impl Speller<'_> {
    pub(super) fn monitors(&mut self) -> Vec<Item> {
        let (saved, mut items) = (self.file.project(), Vec::new());
        for (cell, monitor) in of_data(saved, self.project) {
            if self.project.symbols.cells[cell].owner == self.owner {
                items.push(Item::Monitor(word(&self.names.cells[cell]), settings(monitor)));
            }
        }
        for monitor in saved.monitors.iter().filter(|monitor| is_of_list(monitor).is_none()) {
            if owner(saved, monitor) != Some(self.owner) {
                continue;
            }
            let choices = monitor.params.iter();
            let fields =
                choices.map(|(name, it)| (name.clone(), Node::Literal(it.clone()))).collect();
            let block = Block { opcode: monitor.opcode.clone(), fields, ..Block::default() };
            items.push(Item::Monitor(self.reporter(&block).0, settings(monitor)));
        }
        items
    }
}

fn settings(monitor: &Monitor) -> Vec<Setting> {
    let has_slider = is_of_list(monitor) == Some(false);
    let ends = [("min", &monitor.slider_min, 0), ("max", &monitor.slider_max, 100)];
    let has_fraction = |end: &Scalar| end.as_number().is_some_and(|end| end.fract() != 0.0);
    let is_whole_by_default = !ends.iter().any(|(_, end, _)| end.iter().any(has_fraction));
    let mut settings = vec![
        monitor.x.map(|x| setting("x", x)),
        monitor.y.map(|y| setting("y", y)),
        unless("width", monitor.width, 0.0),
        unless("height", monitor.height, 0.0),
        unless("visible", Some(monitor.visible), true),
        matches!(&*monitor.mode, "large" | "slider")
            .then(|| setting("mode", monitor.mode.as_str())),
    ];
    if has_slider {
        settings.extend(ends.map(|(key, end, default)| unless(key, end.clone(), default.into())));
        settings.push(unless("whole", monitor.is_discrete.or(Some(true)), is_whole_by_default));
    }
    settings.into_iter().flatten().collect()
}
