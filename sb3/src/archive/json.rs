//! From the bytes of `project.json` or `sprite.json` to the model.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value as Json;

use super::Kind;
use super::refusals::{SCRATCH_2, not_scratch, other_kind, outdated};
use super::room::Room;
use crate::error::{Error, Held};
use crate::limits::{JSON_NESTING, JSON_VALUES};
use crate::model::Monitor;

// What the parts of JSON take in memory, as a tree of values and in the model at once. The lints
// hold both.
const VALUE_BYTES: usize = 128;
const KEY_BYTES: usize = 64;
const ARRAY_BYTES: usize = 448;
const OBJECT_BYTES: usize = 512;
/// The text itself, and its strings in each of the two.
const TEXT_COPIES: usize = 3;

/// UTF-8, or what a byte-order mark says.
pub(super) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The keys that tell the formats apart. Reading them keeps nothing else in memory.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Signs {
    targets: Option<Vec<TargetSigns>>,
    obj_name: Option<IgnoredAny>,
    children: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct TargetSigns {
    costumes: Option<IgnoredAny>,
}

/// Whether JSON under any other name is a project of Scratch 3 or 2.
pub(super) fn is_project(text: &str) -> bool {
    let signs: Signs = serde_json::from_str(text).unwrap_or_default();
    signs.targets.iter().flatten().any(|target| target.costumes.is_some())
        || (signs.obj_name.is_some() && signs.children.is_some())
}

pub(super) fn is_scratch_2(text: &str) -> bool {
    // The quick test spares a Scratch 3 project a second reading.
    text.contains("\"objName\"")
        && serde_json::from_str::<Signs>(text)
            .is_ok_and(|signs| signs.obj_name.is_some() && signs.targets.is_none())
}

/// The model, and the cleaned text that it was read from.
pub(super) fn parse<T: DeserializeOwned>(
    text: String,
    kind: Kind,
    room: &mut Room,
) -> Result<(T, String), Error> {
    let text = clean_escapes(text);
    room.hold(weigh(&text)?)?;
    // Only a project has a key that the model insists on, so a sprite takes the careful way.
    if kind == Kind::Project
        && text.trim_start().starts_with('{')
        && let Ok(model) = serde_json::from_str(&text)
    {
        return Ok((model, text));
    }

    let name = kind.json_name();
    let mut json: Json = serde_json::from_str(&text).map_err(|error| {
        let cause = if error.is_eof() { "is cut off" } else { "is not valid JSON" };
        Error::new(format!("{name} {cause} ({error}); download or save the project again"))
    })?;
    check_kind(&json, kind)?;
    forgive(&mut json);
    let error = match serde_json::from_value(json) {
        Ok(model) => return Ok((model, text)),
        Err(error) => Error::new(format!(
            "{name} does not follow the Scratch 3 format ({error}); correct it, or save the \
             project again from the Scratch editor"
        )),
    };
    Err(if kind == Kind::Project { error.holding(Held::MalformedJson(text)) } else { error })
}

fn check_kind(json: &Json, wanted: Kind) -> Result<(), Error> {
    let has = |key: &str| json.get(key).is_some();
    let found = if has("targets") {
        Kind::Project
    } else if has("objName") {
        return Err(outdated(SCRATCH_2));
    } else if has("costumes") {
        Kind::Sprite
    } else {
        return Err(not_scratch("its JSON has no `targets`"));
    };
    if found == wanted { Ok(()) } else { Err(other_kind(wanted)) }
}

/// Mends what Scratch accepts but the model's types do not. Its schema says nothing about monitors
/// and extensions, and JavaScript cannot tell `1.0` from `1`.
fn forgive(json: &mut Json) {
    make_numbers_whole(json);
    let Some(keys) = json.as_object_mut() else { return };
    if let Some(monitors) = keys.get_mut("monitors") {
        keep_items(monitors, |monitor| Monitor::deserialize(monitor).is_ok());
    }
    if let Some(extensions) = keys.get_mut("extensions") {
        keep_items(extensions, Json::is_string);
    }
}

fn keep_items(list: &mut Json, fits: impl FnMut(&Json) -> bool) {
    match list {
        Json::Array(items) => items.retain(fits),
        _ => *list = Json::Array(Vec::new()),
    }
}

fn make_numbers_whole(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(make_numbers_whole),
        Json::Object(entries) => entries.values_mut().for_each(make_numbers_whole),
        _ => {
            let is_whole = |n: &f64| n.is_sign_positive() && n.fract() == 0.0 && *n < 1e15;
            if let Some(number) = json.as_f64().filter(is_whole) {
                *json = Json::from(number as u64);
            }
        }
    }
}

/// Drops backspaces, as Scratch does on loading, and replaces halves of surrogate pairs, which
/// Rust's strings cannot hold.
fn clean_escapes(text: String) -> String {
    if !text.contains('\\') {
        return text;
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(start) = rest.find('\\') {
        cleaned.push_str(&rest[..start]);
        rest = &rest[start..];
        let (length, replacement) = match escaped_unit(rest) {
            Some(0x8) => (6, Some("")),
            Some(0xd800..=0xdbff) if matches!(escaped_unit(&rest[6..]), Some(0xdc00..=0xdfff)) => {
                (12, None)
            }
            Some(0xd800..=0xdfff) => (6, Some("\u{fffd}")),
            _ if rest.starts_with("\\b") => (2, Some("")),
            _ if rest.starts_with("\\\\") => (2, None),
            _ => (1, None),
        };
        cleaned.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    cleaned + rest
}

/// The UTF-16 unit of the `\uXXXX` that `text` starts with.
fn escaped_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("\\u")?.get(..4)?;
    u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// The memory that parsing would take, at the cost of none. Refuses too deep or too many values.
pub(super) fn weigh(text: &str) -> Result<usize, Error> {
    let (mut depth, mut in_string) = (0_usize, false);
    let [mut commas, mut keys, mut arrays, mut objects] = [0_usize; 4];
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if in_string => {}
            b'[' | b'{' if depth == JSON_NESTING => {
                return Err(Error::past_limit("the JSON is nested", JSON_NESTING, "levels deep"));
            }
            b'[' => (depth, arrays) = (depth + 1, arrays + 1),
            b'{' => (depth, objects) = (depth + 1, objects + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => commas += 1,
            b':' => keys += 1,
            _ => {}
        }
    }
    let values = commas + arrays + objects;
    if values > JSON_VALUES {
        return Err(Error::past_limit("the JSON has", JSON_VALUES, "values"));
    }
    let parts = [
        (values, VALUE_BYTES),
        (keys, KEY_BYTES),
        (arrays, ARRAY_BYTES),
        (objects, OBJECT_BYTES),
        (text.len(), TEXT_COPIES),
    ];
    let weights = parts.map(|(count, each)| count.saturating_mul(each));
    Ok(weights.into_iter().fold(0, usize::saturating_add))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_cleaned() {
        let check = |text: &str, expected: &str| assert_eq!(clean_escapes(text.into()), expected);
        check(r"a\bc\u0008d", "acd");
        check(r"a\\b \\u0008 \\\b", r"a\\b \\u0008 \\");
        check(r"\ud83d\ude00 \n \u00e9", r"\ud83d\ude00 \n \u00e9");
        check(r"\ud83d \ude00\ud83d", "\u{fffd} \u{fffd}\u{fffd}");
        check(r"\é \uéé \u12\", r"\é \uéé \u12\");
    }

    #[test]
    fn brackets_in_text_are_no_nesting() {
        let brackets = "[".repeat(JSON_NESTING + 1);
        assert!(weigh(&format!(r#"["\"{brackets}"]"#)).is_ok());
        assert!(weigh(&brackets).is_err());
    }
}
