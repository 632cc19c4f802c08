use std::collections::HashSet;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Block, BlockEntry, Operand, Scalar};

/// A whole `project.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Project {
    /// The stage, then the sprites.
    pub targets: Vec<Target>,
    /// The watchers on the stage, hidden ones included.
    #[serde(default)]
    pub monitors: Vec<Monitor>,
    /// The extensions in use, such as `pen`.
    #[serde(default)]
    pub extensions: Vec<String>,
    /// What saved the file.
    #[serde(default)]
    pub meta: Meta,
}

impl Project {
    /// The stage, which every project that Scratch opens has.
    pub fn stage(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is_stage)
    }
}

/// What saved the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Meta {
    /// The format's version, `3.x.y`.
    pub semver: String,
    /// The version of scratch-vm.
    pub vm: String,
    /// The browser or tool.
    pub agent: String,
}

/// The stage or a sprite. What only one of the two has is `None` in the other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Target {
    /// Whether this is the stage.
    pub is_stage: bool,
    /// The sprite's name, or `Stage`.
    pub name: String,
    /// Variables by id.
    pub variables: IndexMap<String, Variable>,
    /// Lists by id.
    pub lists: IndexMap<String, List>,
    /// Message names by id.
    pub broadcasts: IndexMap<String, Scalar>,
    /// Blocks by id.
    pub blocks: IndexMap<String, BlockEntry>,
    /// Comments by id.
    pub comments: IndexMap<String, Comment>,
    /// The costume being worn, from 0.
    pub current_costume: usize,
    /// Costumes or backdrops.
    pub costumes: Vec<Costume>,
    /// Sounds.
    pub sounds: Vec<Sound>,
    /// From 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<f64>,
    /// 0 for the stage, then from back to front.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer_order: Option<i64>,
    /// The music's beats a minute.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tempo: Option<f64>,
    /// Whether the sprite is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    /// From -240 at the left to 240.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<f64>,
    /// From -180 at the bottom to 180.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<f64>,
    /// In percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    /// In degrees clockwise from up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<f64>,
    /// Whether a player may drag the sprite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draggable: Option<bool>,
    /// `all around`, `left-right` or `don't rotate`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation_style: Option<String>,
}

impl Target {
    /// The block with this id, unless it is missing or a loose variable or list reporter.
    pub fn block(&self, id: &str) -> Option<&Block> {
        self.blocks.get(id)?.as_block()
    }

    /// Every block with its id, loose variable and list reporters aside.
    pub fn all_blocks(&self) -> impl Iterator<Item = (&str, &Block)> {
        self.blocks.iter().filter_map(|(id, entry)| Some((id.as_str(), entry.as_block()?)))
    }

    /// The names in the archive of its costumes' and sounds' files.
    pub fn asset_names(&self) -> impl Iterator<Item = String> {
        self.costumes.iter().map(Costume::file_name).chain(self.sounds.iter().map(Sound::file_name))
    }

    /// The first block of each script, with its id.
    pub fn scripts(&self) -> impl Iterator<Item = (&str, &Block)> {
        self.all_blocks().filter(|(_, block)| block.top_level && !block.shadow)
    }

    /// A block with all that is inside and below it, each once even in a damaged file.
    pub fn blocks_from<'a>(&'a self, first: &'a str) -> Vec<(&'a str, &'a Block)> {
        let (mut pending, mut seen, mut found) = (vec![first], HashSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            if let Some(block) = self.block(id).filter(|_| seen.insert(id)) {
                pending.extend(block.next.as_deref());
                pending.extend(block.inputs.values().filter_map(|it| it.active()?.block_id()));
                found.push((id, block));
            }
        }
        found
    }

    /// What a block's slot holds, unless a reporter is in it.
    pub fn constant(&self, block: &Block, slot: &str) -> Option<String> {
        Some(match block.input(slot) {
            None => block.field(slot).map(ToString::to_string).unwrap_or_default(),
            Some(Operand::Literal(_, value)) => value.to_string(),
            Some(Operand::Broadcast(message)) => message.name.clone(),
            Some(Operand::Block(id)) => {
                self.block(id).filter(|menu| menu.shadow)?.fields.first()?.1.value.to_string()
            }
            Some(Operand::Variable(_) | Operand::List(_)) => return None,
        })
    }
}

/// A variable and its saved value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Scalar>", into = "Vec<Scalar>")]
#[non_exhaustive]
pub struct Variable {
    /// The name that people see.
    pub name: String,
    /// The saved value.
    pub value: Scalar,
    /// Whether the website shares it between players.
    pub is_cloud: bool,
}

impl TryFrom<Vec<Scalar>> for Variable {
    type Error = &'static str;

    fn try_from(parts: Vec<Scalar>) -> Result<Self, Self::Error> {
        let mut parts = parts.into_iter();
        let name = parts.next().ok_or("a variable has no name")?.to_string();
        let value = parts.next().unwrap_or_default();
        Ok(Variable { name, value, is_cloud: parts.next() == Some(true.into()) })
    }
}

impl From<Variable> for Vec<Scalar> {
    fn from(variable: Variable) -> Self {
        let mut parts = vec![variable.name.into(), variable.value];
        parts.extend(variable.is_cloud.then_some(true.into()));
        parts
    }
}

/// A list and its saved items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(String, Vec<Scalar>)", into = "(String, Vec<Scalar>)")]
#[non_exhaustive]
pub struct List {
    /// The name that people see.
    pub name: String,
    /// The saved items.
    pub items: Vec<Scalar>,
}

impl From<(String, Vec<Scalar>)> for List {
    fn from((name, items): (String, Vec<Scalar>)) -> Self {
        List { name, items }
    }
}

impl From<List> for (String, Vec<Scalar>) {
    fn from(list: List) -> Self {
        (list.name, list.items)
    }
}

/// A note in the code area.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Comment {
    /// The block that it is pinned to.
    pub block_id: Option<String>,
    /// Its left edge in the code area.
    pub x: Option<f64>,
    /// Its top edge in the code area.
    pub y: Option<f64>,
    /// Its width in the code area.
    pub width: f64,
    /// Its height in the code area.
    pub height: f64,
    /// Whether it is folded to one line.
    pub minimized: bool,
    /// What it says.
    pub text: String,
}

/// A costume or backdrop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Costume {
    /// The name that blocks use.
    pub name: String,
    /// Picture pixels to a stage unit, for a bitmap.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count")]
    pub bitmap_resolution: Option<u32>,
    /// The file's extension.
    pub data_format: String,
    /// The MD5 of the file.
    pub asset_id: String,
    /// The file's name, which some projects lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub md5ext: Option<String>,
    /// In picture pixels from the left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation_center_x: Option<f64>,
    /// In picture pixels from the top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation_center_y: Option<f64>,
}

impl Costume {
    /// A costume as the editor saves it, in which a bitmap has two pixels to a stage unit.
    pub fn new(name: &str, asset_id: &str, format: &str, centre: Option<(f64, f64)>) -> Self {
        Costume {
            name: name.to_owned(),
            bitmap_resolution: Some(if format == "svg" { 1 } else { 2 }),
            data_format: format.to_owned(),
            asset_id: asset_id.to_owned(),
            md5ext: Some(file_name(None, asset_id, format)),
            rotation_center_x: centre.map(|(x, _)| x),
            rotation_center_y: centre.map(|(_, y)| y),
        }
    }

    /// The name of the picture in the archive.
    pub fn file_name(&self) -> String {
        file_name(self.md5ext.as_deref(), &self.asset_id, &self.data_format)
    }
}

/// A sound.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sound {
    /// The name that blocks use.
    pub name: String,
    /// The file's extension.
    pub data_format: String,
    /// The MD5 of the file.
    pub asset_id: String,
    /// The file's name, which some projects lack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub md5ext: Option<String>,
    /// Samples a second.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count")]
    pub rate: Option<u64>,
    /// The length in samples.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "count")]
    pub sample_count: Option<u64>,
}

impl Sound {
    /// The name of the recording in the archive.
    pub fn file_name(&self) -> String {
        file_name(self.md5ext.as_deref(), &self.asset_id, &self.data_format)
    }
}

/// Scratch opens a file whatever whole number stands here, so one that counts nothing is left out.
fn count<'de, D: Deserializer<'de>, T: TryFrom<i64>>(reader: D) -> Result<Option<T>, D::Error> {
    let number = Option::<f64>::deserialize(reader)?;
    Ok(number.and_then(|number| T::try_from(number as i64).ok()))
}

fn file_name(md5ext: Option<&str>, asset_id: &str, data_format: &str) -> String {
    md5ext.map_or_else(|| format!("{asset_id}.{data_format}"), str::to_owned)
}

/// A watcher on the stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Monitor {
    /// For a variable or list, its id.
    pub id: String,
    /// `default`, `large`, `slider` or `list`.
    pub mode: String,
    /// The reporter that it shows.
    pub opcode: String,
    /// That reporter's fields.
    pub params: IndexMap<String, Scalar>,
    /// The sprite that it watches, if not the stage.
    pub sprite_name: Option<String>,
    /// What it showed when saved.
    pub value: serde_json::Value,
    /// A list's width; 0 for the default.
    pub width: Option<f64>,
    /// A list's height; 0 for the default.
    pub height: Option<f64>,
    /// In pixels from the stage's left edge.
    pub x: Option<f64>,
    /// In pixels from the stage's top edge.
    pub y: Option<f64>,
    /// Whether it is shown.
    pub visible: bool,
    /// A slider's lowest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slider_min: Option<Scalar>,
    /// A slider's highest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slider_max: Option<Scalar>,
    /// Whether a slider moves in whole numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_discrete: Option<bool>,
}
