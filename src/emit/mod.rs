//! From a lowered program to the bytes of an `.sb3`.

mod blocks;
mod layout;
mod monitors;
mod names;
mod source_map;

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use scratchproof_sb3::model::{self, Costume};
use scratchproof_sb3::{Sb3, limits, media};

use self::blocks::Writer;
use self::names::Names;
use self::source_map::{Cause, source_map};
pub use self::source_map::{TextFile, Texts};
use crate::error::{BuildError, Mistake, Source};
use crate::ir::program::{Initial, Program, Role, Routine, TargetDeclaration};
use crate::ir::tree::Id;

/// For a target with no costume, since Scratch needs one.
const BLANK_COSTUME: &[u8] =
    br#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>"#;

pub fn pack(
    program: &Program,
    upload_limits: bool,
    source: Source,
    texts: &Texts,
) -> Result<Sb3, BuildError> {
    let mut assets = Vec::new();
    for target in program.targets.values() {
        assets.extend(
            target.costumes.iter().filter_map(|media| media.packed(media.saved.file_name())),
        );
        assets
            .extend(target.sounds.iter().filter_map(|media| media.packed(media.saved.file_name())));
        if target.costumes.is_empty() {
            assets.push((blank_costume().file_name(), BLANK_COSTUME.to_vec()));
        }
    }
    let too_large = |message: String| {
        let hint = match source {
            Source::Rust(_) => {
                "use fewer blocks and shorter lists; Rust loops repeat blocks, and Scratch loops do not"
            }
            Source::Text(_) => {
                "use fewer blocks and shorter lists, or write `project { upload_limits = false }`"
            }
        };
        Mistake::new(source, message, hint)
    };
    let (project, causes) = project(program);
    let file = Sb3::new(project, assets).map_err(|error| too_large(error.to_string()))?;
    let size = file.json().len();
    if upload_limits && size > limits::PROJECT_JSON_BYTES {
        return Err(too_large(format!(
            "project.json has {size} bytes, and the website saves at most {}",
            limits::PROJECT_JSON_BYTES
        ))
        .into());
    }
    Ok(file.with_source_map(source_map(causes, &program.functions, texts)))
}

fn project(program: &Program) -> (model::Project, Vec<Vec<Cause>>) {
    let names = Names::new(program);
    let mut routines: BTreeMap<Id, Vec<&Routine>> = BTreeMap::new();
    for routine in program.routines.values() {
        routines.entry(routine.owner).or_default().push(routine);
    }
    let declarations: Vec<_> = program.targets.iter().collect();
    let targets = declarations.into_par_iter().enumerate().map(|(number, (id, declaration))| {
        let mut target = without_scripts(declaration, number);
        let routines = routines.get(id).map_or(&[][..], Vec::as_slice);
        let writer = Writer::new(program, &names, number);
        let by_products = writer.fill(&mut target, &declaration.notes, routines);
        (target, by_products)
    });
    let (targets, (extensions, causes)): (Vec<_>, (Vec<_>, Vec<_>)) = targets.unzip();
    let extensions: BTreeSet<_> = extensions.into_iter().flatten().collect();
    let mut project = model::Project::default();
    project.targets = targets;
    add_data(program, &names, &mut project.targets);
    project.monitors = monitors::monitors(program, &names);
    project.extensions = extensions.into_iter().collect();
    project.meta.semver = "3.0.0".to_owned();
    // The schema wants a version here; this is the one that Scratch 3.0 was released with.
    project.meta.vm = "0.2.0".to_owned();
    project.meta.agent = "scratchproof".to_owned();
    (project, causes)
}

fn without_scripts(declaration: &TargetDeclaration, layer: usize) -> model::Target {
    let mut target = declaration.saved.clone();
    target.layer_order.get_or_insert(layer as i64);
    target.costumes = declaration.costumes.iter().map(|media| media.saved.clone()).collect();
    target.sounds = declaration.sounds.iter().map(|media| media.saved.clone()).collect();
    if target.costumes.is_empty() {
        target.costumes.push(blank_costume());
    }
    target
}

fn add_data(program: &Program, names: &Names, targets: &mut [model::Target]) {
    for (id, data) in &program.data {
        let target = &mut targets[program.targets.get_index_of(&data.owner).unwrap_or_default()];
        let (name, id) = names.of(*id).clone();
        match &data.initial {
            Initial::List(items) => drop(target.lists.insert(id, (name, items.clone()).into())),
            Initial::Variable(value) => {
                let mut variable = model::Variable::default();
                (variable.name, variable.value, variable.is_cloud) =
                    (name, value.clone(), data.role == Role::Cloud);
                target.variables.insert(id, variable);
            }
        }
    }
    for id in program.messages.keys() {
        let (name, id) = names.of(*id).clone();
        targets[0].broadcasts.insert(id, name.into());
    }
}

fn blank_costume() -> Costume {
    Costume::new("blank", &media::md5(BLANK_COSTUME), "svg", Some((1.0, 1.0)))
}
