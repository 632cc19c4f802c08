//! All that a project holds, without ids or the positions of scripts, so that two can be compared.

use std::collections::HashMap;
use std::fmt;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::Sb3;
use crate::media::md5;
use crate::model::{Costume, List, Scalar, Sound, Target, Variable};
use crate::scratchblocks::{Code, code_of_targets, comment_line};

/// Every target's pose, variables, lists, costumes, sounds, comments and scripts.
///
/// It prints as [`scratchblocks`](crate::scratchblocks()) text in which all but the scripts are
/// comments, one fact to a line, and serialises as the same facts.
///
/// ```no_run
/// let file = scratchproof_sb3::Sb3::open("game.sb3")?;
/// print!("{}", scratchproof_sb3::Listing::of(&file));
/// # Ok::<(), scratchproof_sb3::Error>(())
/// ```
#[derive(Debug)]
pub struct Listing<'a> {
    targets: Vec<(&'a Target, Code<'a>)>,
    /// By file name, the MD5 of the bytes, since a file that was edited in place keeps its name.
    /// `None` if it is missing.
    hashes: HashMap<String, Option<String>>,
}

impl<'a> Listing<'a> {
    /// Lists `file`, in the file's order.
    pub fn of(file: &'a Sb3) -> Self {
        let targets = &file.project().targets;
        // Each file is hashed once, however many costumes and sounds share it.
        let mut hashes = HashMap::new();
        for name in targets.iter().flat_map(Target::asset_names) {
            hashes.entry(name).or_insert_with_key(|name| file.asset(name).map(md5));
        }
        Listing { targets: targets.iter().zip(code_of_targets(file.project())).collect(), hashes }
    }

    fn facts(&self, target: &Target) -> Vec<String> {
        let media = |name: &str, format: &str, file: String| {
            let md5 = self.hashes[&file].as_deref().unwrap_or("missing");
            format!("{}: {format} {md5}", quoted(name))
        };
        let mut facts = Vec::new();
        for (name, value) in pose(target) {
            facts.push(format!("{} = {}", name.replace('_', " "), spelled(&value)));
        }
        for Variable { name, value, is_cloud } in target.variables.values() {
            let kind = if *is_cloud { "cloud variable" } else { "variable" };
            facts.push(format!("{kind} {} = {}", quoted(name), spelled(value)));
        }
        for List { name, items } in target.lists.values() {
            facts.push(format!("list {}, length {}", quoted(name), items.len()));
            // Items have no numbers, so that inserting one does not change every line below it.
            facts.extend(items.iter().map(|item| format!("  {}", spelled(item))));
        }
        for costume in &target.costumes {
            let media = media(&costume.name, &costume.data_format, costume.file_name());
            let centre =
                centre(costume).map_or(String::new(), |[x, y]| format!(", centre {x} {y}"));
            let resolution = costume.bitmap_resolution.unwrap_or(1);
            facts.push(format!("costume {media}{centre}, resolution {resolution}"));
        }
        for sound in &target.sounds {
            let media = media(&sound.name, &sound.data_format, sound.file_name());
            facts.push(format!("sound {media}"));
        }
        facts
    }

    fn json(&self, target: &Target, code: &Code<'_>) -> Json {
        let variable = |Variable { name, value, is_cloud }: &Variable| json!({"name": name, "value": value, "is_cloud": is_cloud});
        let list = |List { name, items }: &List| json!({"name": name, "items": items});
        let costume = |it: &Costume| {
            json!({
                "name": it.name, "format": it.data_format, "md5": self.hashes[&it.file_name()],
                "centre": centre(it), "resolution": it.bitmap_resolution.unwrap_or(1),
            })
        };
        let sound = |it: &Sound| json!({"name": it.name, "format": it.data_format, "md5": self.hashes[&it.file_name()]});
        json!({
            "name": target.name,
            "is_stage": target.is_stage,
            "pose": pose(target),
            "variables": Json::from_iter(target.variables.values().map(variable)),
            "lists": Json::from_iter(target.lists.values().map(list)),
            "costumes": Json::from_iter(target.costumes.iter().map(costume)),
            "sounds": Json::from_iter(target.sounds.iter().map(sound)),
            "comments": code.comments,
            "scripts": code.scripts,
        })
    }
}

fn centre(costume: &Costume) -> Option<[Scalar; 2]> {
    Some([costume.rotation_center_x?.into(), costume.rotation_center_y?.into()])
}

/// What the target is saved with. The stage has only some of these.
fn pose(target: &Target) -> IndexMap<&'static str, Scalar> {
    let costume = target.costumes.get(target.current_costume);
    let facts = [
        ("x", target.x.map(Scalar::from)),
        ("y", target.y.map(Scalar::from)),
        ("direction", target.direction.map(Scalar::from)),
        ("size", target.size.map(Scalar::from)),
        ("visible", target.visible.map(Scalar::from)),
        ("draggable", target.draggable.map(Scalar::from)),
        ("rotation_style", target.rotation_style.as_deref().map(Scalar::from)),
        ("layer", target.layer_order.map(|layer| Scalar::from(layer as f64))),
        ("costume", costume.map(|costume| Scalar::from(costume.name.as_str()))),
        ("volume", target.volume.map(Scalar::from)),
        ("tempo", target.tempo.map(Scalar::from)),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

fn quoted(text: &str) -> String {
    Json::from(text).to_string()
}

/// Text is quoted, so that `"1"` differs from `1` and spaces at its ends show.
fn spelled(value: &Scalar) -> String {
    value.as_text().map_or_else(|| value.to_string(), quoted)
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let targets = self.targets.iter().map(|(target, code)| self.json(target, code));
        serializer.collect_map([("targets", Json::from_iter(targets))])
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut paragraphs = Vec::new();
        for (target, code) in &self.targets {
            let mut heading = comment_line(&target.name);
            heading.extend(self.facts(target).iter().map(|it| comment_line(&format!("  {it}"))));
            paragraphs.push(heading);
            paragraphs.extend(code.paragraphs());
        }
        f.write_str(&paragraphs.join("\n"))
    }
}
