//! How large `project.json` is once the editor has saved it, which is what the website measures.
//!
//! The editor writes no spaces, drops the keys that it does not know, fills in a block's absent
//! keys, and writes typed-in values inside their inputs. It is not followed to the byte.

use std::collections::HashMap;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::limits::PROJECT_JSON_BYTES;
use serde_json::Value as Json;

use super::finding::{Findings, Place};
use super::rule;

/// The keys of a target that are saved as they were read.
const TARGET_KEYS: &str = "isStage name variables lists broadcasts comments currentCostume \
    costumes sounds volume layerOrder tempo videoTransparency videoState textToSpeechLanguage \
    visible x y size direction draggable rotationStyle";

pub(super) fn check(project: &Json, findings: &mut Findings) {
    let targets = project["targets"].as_array().map_or(&[][..], Vec::as_slice);
    let size = entry("targets", enclosed(targets.iter().map(|target| target_size(target) + 1)))
        + kept(project, "monitors extensions meta")
        + shown_lists(project, targets);
    if size > PROJECT_JSON_BYTES {
        let message = format!(
            "the editor would save about {size} bytes of project.json, and the website takes at \
             most {PROJECT_JSON_BYTES}"
        );
        findings.add(rule::PROJECT_SIZE, Place::default(), message);
    }
}

fn target_size(target: &Json) -> usize {
    let blocks = target["blocks"].as_object().into_iter().flatten();
    let blocks = enclosed(blocks.map(|(id, block)| block_size(id, block)));
    1 + kept(target, TARGET_KEYS) + entry("blocks", blocks)
}

fn block_size(id: &str, block: &Json) -> usize {
    let Some(opcode) = block["opcode"].as_str() else { return entry(id, compact(block)) };
    if let Some(field) = Opcode::from_name(opcode).and_then(primitive_field) {
        // It takes the place of its id in an input, with a number before its field's contents.
        return (compact(&block["fields"][field]) + "10,".len()).saturating_sub(quoted(id));
    }
    let always = [
        ("next", "null"),
        ("parent", "null"),
        ("inputs", "{}"),
        ("fields", "{}"),
        ("shadow", "false"),
    ];
    let always =
        always.map(|(key, absent)| entry(key, block.get(key).map_or(absent.len(), compact)));
    let position = if block["topLevel"] == true {
        let rounded = |key: &str| number(block[key].as_f64().unwrap_or_default().round());
        entry("topLevel", "true".len()) + entry("x", rounded("x")) + entry("y", rounded("y"))
    } else {
        entry("topLevel", "false".len())
    };
    entry(id, 1 + kept(block, "opcode mutation comment") + always.iter().sum::<usize>() + position)
}

/// The one field of a block that Scratch saves as a short array.
pub(super) fn primitive_field(opcode: Opcode) -> Option<&'static str> {
    use Opcode::*;
    match opcode {
        NumberLiteral | PositiveLiteral | WholeLiteral | IntegerLiteral | AngleLiteral
        | ColourLiteral | TextLiteral | BroadcastMenu | Variable | ListContents => {
            Some(opcode.slots().first()?.name)
        }
        _ => None,
    }
}

/// What the monitors gain: one that is shown is saved with a copy of its list.
fn shown_lists(project: &Json, targets: &[Json]) -> usize {
    let lists = targets.iter().filter_map(|target| target["lists"].as_object()).flatten();
    let sizes: HashMap<&str, usize> =
        lists.map(|(id, list)| (id.as_str(), compact(&list[1]))).collect();
    let monitors = project["monitors"].as_array().into_iter().flatten();
    let gains = monitors.filter(|monitor| monitor["visible"] == true).filter_map(|monitor| {
        sizes.get(monitor["id"].as_str()?)?.checked_sub(compact(&monitor["value"]))
    });
    gains.sum()
}

/// The entries of an object that have one of these keys, which are divided by spaces.
fn kept(object: &Json, keys: &str) -> usize {
    keys.split(' ').filter_map(|key| Some(entry(key, compact(object.get(key)?)))).sum()
}

/// A key, a colon, a value of this size and a comma.
fn entry(key: &str, value: usize) -> usize {
    quoted(key) + value + 2
}

/// Brackets around items that each end in a comma, less the last comma.
fn enclosed(items: impl Iterator<Item = usize>) -> usize {
    1 + items.sum::<usize>().max(1)
}

/// As `JSON.stringify` writes it. The reader has bounded how deep this goes.
fn compact(json: &Json) -> usize {
    match json {
        Json::Null | Json::Bool(true) => 4,
        Json::Bool(false) => 5,
        Json::Number(value) => number(value.as_f64().unwrap_or_default()),
        Json::String(text) => quoted(text),
        Json::Array(items) => enclosed(items.iter().map(|item| compact(item) + 1)),
        Json::Object(entries) => {
            enclosed(entries.iter().map(|(key, value)| entry(key, compact(value))))
        }
    }
}

fn number(value: f64) -> usize {
    ryu_js::Buffer::new().format(value).len()
}

fn quoted(text: &str) -> usize {
    let sizes = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'\n' | b'\r' | b'\t' | 0x0c => 2,
        0..0x20 => 6,
        _ => 1,
    });
    sizes.sum::<usize>() + 2
}
