//! Declarations that clash or are incomplete.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Mistake, Source};
use crate::ir::program::{Program, Role};

/// Scratch's menus use these for the mouse, the edge and so on.
const RESERVED_SPRITE_NAMES: [&str; 5] = ["_mouse_", "_stage_", "_edge_", "_myself_", "_random_"];

pub fn check_names(program: &Program, mistakes: &mut Vec<Mistake>) {
    let targets = program.targets.values();
    check_unique(
        "sprite",
        targets
            .clone()
            .map(|target| (target.saved.name.as_str(), target.saved.name.as_str(), target.source)),
        mistakes,
    );
    check_unique(
        "message",
        program
            .messages
            .values()
            .map(|(name, source)| (name.to_uppercase(), name.as_str(), *source)),
        mistakes,
    );
    for target in targets {
        let name = &target.saved.name;
        if RESERVED_SPRITE_NAMES.contains(&name.as_str()) {
            mistakes.push(Mistake::new(
                target.source,
                format!("Scratch reserves the name {name:?}"),
                "rename the sprite",
            ));
        }
        check_unique(
            "costume",
            target
                .costumes
                .iter()
                .map(|media| (&media.saved.name, media.saved.name.as_str(), media.source)),
            mistakes,
        );
        check_unique(
            "sound",
            target
                .sounds
                .iter()
                .map(|media| (&media.saved.name, media.saved.name.as_str(), media.source)),
            mistakes,
        );
    }
    check_data(program, mistakes);
    check_blocks(program, mistakes);
    check_monitors(program, mistakes);
}

/// Each declaration is a key that must be unique, a name to show, and a line.
fn check_unique<'a, K: Ord>(
    noun: &str,
    declarations: impl Iterator<Item = (K, &'a str, Source)>,
    mistakes: &mut Vec<Mistake>,
) {
    let mut seen = BTreeMap::new();
    for (key, name, source) in declarations {
        if name.is_empty() {
            mistakes.push(Mistake::new(source, format!("this {noun} has no name"), "give it one"));
        } else if let Some(first) = seen.insert(key, source) {
            let hint = match first {
                Source::Rust(line) => format!("rename one of them; the other is at {line}"),
                Source::Text(_) => "rename one of them".to_owned(),
            };
            mistakes.push(Mistake::new(
                source,
                format!("there is already a {noun} called {name:?}"),
                hint,
            ));
        }
    }
}

fn check_data(program: &Program, mistakes: &mut Vec<Mistake>) {
    for noun in ["variable", "list"] {
        let all = program
            .data
            .values()
            .filter(|data| data.noun() == noun && data.role != Role::Generated);
        let global: BTreeSet<_> = all
            .clone()
            .filter(|data| program.is_stage(data.owner))
            .map(|data| &data.name)
            .collect();
        // A name on the stage is taken in every sprite.
        let keyed = all.map(|data| {
            (
                ((!global.contains(&data.name)).then_some(data.owner), &data.name),
                data.name.as_str(),
                data.source,
            )
        });
        check_unique(noun, keyed, mistakes);
    }
}

fn check_blocks(program: &Program, mistakes: &mut Vec<Mistake>) {
    let blocks: Vec<_> = program
        .routines
        .values()
        .filter_map(|routine| {
            routine.signature().map(|signature| (routine, signature, signature.label()))
        })
        .collect();
    let keyed = blocks.iter().map(|(routine, signature, label)| {
        ((routine.owner, signature.proccode()), label.as_str(), routine.source)
    });
    check_unique("custom block", keyed, mistakes);
    for (routine, signature, label) in &blocks {
        let parameters = signature.parameters.iter();
        check_unique(
            "parameter",
            parameters.map(|parameter| (&parameter.name, parameter.name.as_str(), routine.source)),
            mistakes,
        );
        if !signature.is_defined {
            mistakes.push(Mistake::new(
                routine.source,
                format!("{label:?} is declared but never defined"),
                "give it a body with `define`",
            ));
        }
        if label.contains('▸') {
            mistakes.push(Mistake::new(
                routine.source,
                format!("{label:?} holds `▸`, which marks the compiler's own blocks"),
                "use another sign",
            ));
        }
    }
}

fn check_monitors(program: &Program, mistakes: &mut Vec<Mistake>) {
    let mut shown = Vec::new();
    for monitor in &program.monitors {
        let Some(id) = monitor.data else { continue };
        let mut complain =
            |message: &str, hint: &str| mistakes.push(Mistake::new(monitor.source, message, hint));
        match program.data.get(&id) {
            None => complain(
                "a monitor cannot show a local, or data of another project",
                "declare a variable on the stage or a sprite",
            ),
            Some(data) if data.is_list() && !monitor.saved.mode.is_empty() => {
                complain("a list's monitor cannot be large or a slider", "use `size` instead")
            }
            Some(data) => shown.push((id, data.name.as_str(), monitor.source)),
        }
    }
    check_unique("monitor", shown.into_iter(), mistakes);
}
