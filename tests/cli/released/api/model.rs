//! `scratchproof::sb3::model`

use scratchproof::sb3::indexmap::IndexMap;
use scratchproof::sb3::serde_json::Value as Json;
use scratchproof::sb3::model::{Block, BlockEntry, Comment, Costume, Field, Input, List, LiteralKind,
    Meta, Monitor, Mutation, Operand, Project, Reference, Scalar, Sound, Target, Variable};

fn conversions() where Scalar: From<f64> + From<i32> + From<u32> + From<bool> + From<&'static str> + From<String>, BlockEntry: From<Block> {}

mod block_items {
    use super::*;
    fn traits() where Block: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Block { opcode: String, next: Option<String>, parent: Option<String>,
        inputs: IndexMap<String, Input>, fields: IndexMap<String, Field>, shadow: bool,
        top_level: bool, x: Option<f64>, y: Option<f64>, mutation: Option<Mutation>,
        comment: Option<String> });
    fn input<'s>(it: &'s Block, name: &str) -> Option<&'s Operand> { it.input(name) }
    fn field<'s>(it: &'s Block, name: &str) -> Option<&'s Scalar> { it.field(name) }
}

mod block_entry_items {
    use super::*;
    fn traits() where BlockEntry: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    const _: fn(Box<Block>) -> BlockEntry = BlockEntry::Block;
    const _: fn(Operand) -> BlockEntry = BlockEntry::Loose;
    fn as_block(it: &BlockEntry) -> Option<&Block> { it.as_block() }
}

mod field_items {
    use super::*;
    fn traits() where Field: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize {}
    fields!(Field { value: Scalar, id: Option<String> });
    fn new(value: impl Into<Scalar>, id: Option<String>) -> Field { Field::new(value, id) }
}

mod input_items {
    use super::*;
    fn traits() where Input: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize {}
    fields!(Input { block: Option<Operand>, shadow: Option<Operand> });
    fn new(block: Option<Operand>, shadow: Option<Operand>) -> Input { Input::new(block, shadow) }
    fn active(it: &Input) -> Option<&Operand> { it.active() }
}

mod literal_kind_items {
    use super::*;
    fn traits() where LiteralKind: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[LiteralKind] = &[LiteralKind::Number, LiteralKind::Positive,
        LiteralKind::Whole, LiteralKind::Integer, LiteralKind::Angle, LiteralKind::Colour,
        LiteralKind::Text];
}

mod mutation_items {
    use super::*;
    fn traits() where Mutation: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fn new<'a>(attributes: impl IntoIterator<Item = (&'a str, String)>) -> Mutation { Mutation::new(attributes) }
    fn get<'s>(it: &'s Mutation, attribute: &str) -> Option<&'s Json> { it.get(attribute) }
    fn proccode(it: &Mutation) -> Option<&str> { it.proccode() }
    fn flag(it: &Mutation, attribute: &str) -> bool { it.flag(attribute) }
    fn items(it: &Mutation, attribute: &str) -> Option<Vec<Scalar>> { it.items(attribute) }
}

mod operand_items {
    use super::*;
    fn traits() where Operand: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    const _: fn(String) -> Operand = Operand::Block;
    const _: fn(LiteralKind, Scalar) -> Operand = Operand::Literal;
    const _: fn(Reference) -> Operand = Operand::Broadcast;
    const _: fn(Reference) -> Operand = Operand::Variable;
    const _: fn(Reference) -> Operand = Operand::List;
    fn block_id(it: &Operand) -> Option<&str> { it.block_id() }
}

mod reference_items {
    use super::*;
    fn traits() where Reference: Clone + std::fmt::Debug + Default + PartialEq {}
    fields!(Reference { name: String, id: Option<String> });
    fn new(name: impl Into<String>, id: impl Into<String>) -> Reference { Reference::new(name, id) }
}

mod comment_items {
    use super::*;
    fn traits() where Comment: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Comment { block_id: Option<String>, x: Option<f64>, y: Option<f64>, width: f64,
        height: f64, minimized: bool, text: String });
}

mod costume_items {
    use super::*;
    fn traits() where Costume: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Costume { name: String, bitmap_resolution: Option<u32>, data_format: String,
        asset_id: String, md5ext: Option<String>, rotation_center_x: Option<f64>,
        rotation_center_y: Option<f64> });
    fn file_name(it: &Costume) -> String { it.file_name() }
}

mod list_items {
    use super::*;
    fn traits() where List: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(List { name: String, items: Vec<Scalar> });
}

mod meta_items {
    use super::*;
    fn traits() where Meta: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Meta { semver: String, vm: String, agent: String });
}

mod monitor_items {
    use super::*;
    fn traits() where Monitor: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Monitor { id: String, mode: String, opcode: String, params: IndexMap<String, Scalar>,
        sprite_name: Option<String>, value: Json, width: Option<f64>, height: Option<f64>,
        x: Option<f64>, y: Option<f64>, visible: bool, slider_min: Option<Scalar>,
        slider_max: Option<Scalar>, is_discrete: Option<bool> });
}

mod project_items {
    use super::*;
    fn traits() where Project: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Project { targets: Vec<Target>, monitors: Vec<Monitor>, extensions: Vec<String>,
        meta: Meta });
    fn stage(it: &Project) -> Option<&Target> { it.stage() }
}

mod sound_items {
    use super::*;
    fn traits() where Sound: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Sound { name: String, data_format: String, asset_id: String, md5ext: Option<String>,
        rate: Option<u64>, sample_count: Option<u64> });
    fn file_name(it: &Sound) -> String { it.file_name() }
}

mod target_items {
    use super::*;
    fn traits() where Target: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Target { is_stage: bool, name: String, variables: IndexMap<String, Variable>,
        lists: IndexMap<String, List>, broadcasts: IndexMap<String, Scalar>,
        blocks: IndexMap<String, BlockEntry>, comments: IndexMap<String, Comment>,
        current_costume: usize, costumes: Vec<Costume>, sounds: Vec<Sound>, volume: Option<f64>,
        layer_order: Option<i64>, tempo: Option<f64>, visible: Option<bool>, x: Option<f64>,
        y: Option<f64>, size: Option<f64>, direction: Option<f64>, draggable: Option<bool>,
        rotation_style: Option<String> });
    fn block<'s>(it: &'s Target, id: &str) -> Option<&'s Block> { it.block(id) }
    fn all_blocks(it: &Target) -> impl Iterator<Item = (&str, &Block)> { it.all_blocks() }
    fn scripts(it: &Target) -> impl Iterator<Item = (&str, &Block)> { it.scripts() }
}

mod variable_items {
    use super::*;
    fn traits() where Variable: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(Variable { name: String, value: Scalar, is_cloud: bool });
}

mod scalar_items {
    use super::*;
    fn traits() where Scalar: Clone + std::fmt::Debug + PartialEq + Default + std::fmt::Display + serde::Serialize + serde::de::DeserializeOwned {}
    const _: fn(f64) -> Scalar = Scalar::Number;
    const _: fn(String) -> Scalar = Scalar::Text;
    const _: fn(bool) -> Scalar = Scalar::Bool;
    fn as_text(it: &Scalar) -> Option<&str> { it.as_text() }
    fn as_number(it: &Scalar) -> Option<f64> { it.as_number() }
}
