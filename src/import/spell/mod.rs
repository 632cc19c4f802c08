//! From trees of blocks to syntax trees, and those to a folder of files.

mod assets;
pub mod build;
pub mod calls;
mod data;
mod literals;
pub mod monitors;
mod scripts;
mod statements;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use scratchproof_sb3::Sb3;
use scratchproof_sb3::model::{self, Target};

use self::build::{code, comments, name, naming, paragraph, setting, unless};
use super::folder::Folder;
use super::names::Names;
use super::read::read;
use super::symbols::STAGE;
use super::tree::Project;
use super::types::Types;
use crate::language::syntax::{Content, Item, Lines};
use crate::language::{Error, MAIN_FILE, format};

/// A project as source.
pub struct Spelled {
    pub folder: Folder,
    /// Of what is lost.
    pub warnings: Vec<String>,
    pub checks: bool,
    pub upload_limits: bool,
    /// The main file, which starts with the project's settings.
    main: Lines<Item>,
}

impl Spelled {
    pub fn lift_upload_limits(&mut self) {
        self.upload_limits = false;
        if let Content::Code(Item::Project(settings)) = &mut self.main[0].content {
            settings.push(code(setting("upload_limits", false)));
        }
        self.folder.put(MAIN_FILE, format::print(&self.main));
    }
}

pub struct Speller<'a> {
    pub file: &'a Sb3,
    pub targets: &'a [Target],
    pub project: &'a Project<'a>,
    pub names: Names,
    pub types: Types,
    pub watchers: Rc<[monitors::Watcher<'a>]>,
    checks: bool,
    /// The target at hand, and the folder for its assets and data.
    pub owner: usize,
    prefix: String,
    folder: Folder,
    /// Where each asset has been put.
    asset_paths: BTreeMap<String, String>,
    /// The boolean parameters that are also read as values.
    shown_booleans: BTreeSet<usize>,
    warnings: Vec<String>,
}

pub fn spell(file: &Sb3, checks: bool) -> Result<Spelled, Error> {
    Ok(Speller::new(file, file.project(), &read(file.project())?, checks).files())
}

impl<'a> Speller<'a> {
    /// `project` is read from `saved`, whose assets are in `file`.
    pub fn new(
        file: &'a Sb3,
        saved: &'a model::Project,
        project: &'a Project<'a>,
        checks: bool,
    ) -> Self {
        let watchers = monitors::watchers(saved, project);
        let sliders: Vec<_> = watchers.iter().filter_map(|it| Some((it.cell?, it.saved))).collect();
        Speller {
            file,
            targets: &saved.targets,
            project,
            names: Names::new(project, &saved.targets),
            types: Types::infer(project, &sliders),
            watchers: watchers.into(),
            checks,
            owner: STAGE,
            prefix: String::new(),
            folder: Folder::default(),
            asset_paths: BTreeMap::new(),
            shown_booleans: calls::shown_booleans(project),
            warnings: project.warnings.clone(),
        }
    }

    fn files(mut self) -> Spelled {
        let settings = [
            Some(setting("optimise", false)),
            unless("numbers_as_text", Some(self.types.numbers_as_text), false),
            unless("checks", Some(self.checks), true),
        ];
        let mut main =
            vec![code(Item::Project(settings.into_iter().flatten().map(code).collect()))];
        // `build` writes to the one, and the other is the main file's.
        ["dist", "main"].into_iter().for_each(|taken| drop(self.folder.reserve("", taken, "")));
        for (owner, target) in self.targets.iter().enumerate() {
            let stem = self.folder.reserve("", &self.names.targets[owner], "");
            (self.owner, self.prefix) = (owner, format!("{stem}/"));
            let items = self.items();
            if owner == STAGE {
                main.push(code(Item::Stage(items)));
                continue;
            }
            let sprite = Item::Sprite(naming(&self.names.targets[owner], &target.name), items);
            let path = format!("{stem}.scratch");
            self.folder.put(&path, format::print(&[code(sprite)]));
            main.push(code(Item::UseFile(name(path), None)));
        }
        self.folder.put(MAIN_FILE, format::print(&main));
        let Speller { folder, warnings, checks, .. } = self;
        Spelled { folder, warnings, checks, upload_limits: true, main }
    }

    /// All that stands in the sprite or stage at hand.
    fn items(&mut self) -> Lines<Item> {
        let mut items = Vec::new();
        for note in &self.project.areas[self.owner].notes {
            paragraph(&mut items, comments(std::slice::from_ref(note)));
        }
        let groups = [self.assets(), self.pose(), self.data(), self.monitors(), self.messages()];
        groups.into_iter().for_each(|group| paragraph(&mut items, group.into_iter().map(code)));
        for script in &self.project.areas[self.owner].scripts {
            paragraph(&mut items, self.script(script));
        }
        items
    }

    fn target(&self) -> &Target {
        &self.targets[self.owner]
    }
}
