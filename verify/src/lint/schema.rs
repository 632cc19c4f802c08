//! What Scratch demands of `project.json` before it opens a file.

use scratchproof_sb3::limits::COMMENT_CHARACTERS;
use serde_json::Value as Json;

use super::finding::{Findings, Place};
use super::form::Form::{All, Among, Array, Chosen, Distinct, Map, Object, Value};
use super::form::{Form, compare};
use super::rule;

/// Gives the project as JSON, if it follows the schema.
pub(super) fn check(json: &str, findings: &mut Findings) -> Option<Json> {
    let project = serde_json::from_str(json).inspect_err(|error| {
        let message = format!("project.json cannot be read: {error}");
        findings.add(rule::SCHEMA, Place::default(), message);
    });
    let project: Json = project.ok()?;
    compare(&project, &PROJECT, rule::SCHEMA, findings);
    (!findings.has(rule::SCHEMA)).then_some(project)
}

const ANY_LENGTH: usize = usize::MAX;

const TEXT: Form = Value("text", Json::is_string);
const NUMBER: Form = Value("a number", Json::is_number);
const BOOLEAN: Form = Value("true or false", Json::is_boolean);
const TRUE: Form = Value("true", |json| json.as_bool() == Some(true));
const INTEGER: Form = Value("a whole number", |json| is_whole_from(json, f64::MIN));
const TEXT_OR_NULL: Form = Value("text or null", |json| json.is_string() || json.is_null());
const NUMBER_OR_NULL: Form = Value("a number or null", |json| json.is_number() || json.is_null());
const LITERAL: Form = Value("text or a number", |json| json.is_string() || json.is_number());
const SCALAR: Form = Value("text, a number or a boolean", |json| {
    json.is_string() || json.is_number() || json.is_boolean()
});

const PROJECT: Form = Object {
    required: &[
        ("targets", Array { first: &[STAGE], rest: &SPRITE, shortest: 1, longest: ANY_LENGTH }),
        ("meta", META),
    ],
    optional: &[],
};

const META: Form = Object {
    required: &[("semver", FORMAT_VERSION)],
    optional: &[("vm", VM_VERSION), ("agent", TEXT), ("origin", TEXT)],
};
const FORMAT_VERSION: Form = Value("a version such as \"3.0.0\"", |json| {
    json.as_str().is_some_and(|text| text.starts_with("3.") && is_version(text))
});
const VM_VERSION: Form = Value("a version such as \"0.2.0\"", |json| {
    json.as_str().and_then(|text| text.split('-').next()).is_some_and(is_version)
});

const STAGE: Form = All(&[STAGE_ONLY, TARGET]);
const STAGE_ONLY: Form = Object {
    required: &[("name", Among(&["Stage"])), ("isStage", TRUE)],
    optional: &[
        ("layerOrder", BACK_LAYER),
        ("tempo", NUMBER),
        ("videoState", Among(&["on", "off", "on-flipped"])),
        ("videoTransparency", NUMBER),
    ],
};
const BACK_LAYER: Form = Value("0", |json| json.as_f64() == Some(0.0));

const SPRITE: Form = All(&[SPRITE_ONLY, TARGET]);
const SPRITE_ONLY: Form = Object {
    required: &[("name", SPRITE_NAME), ("isStage", FALSE)],
    optional: &[
        ("layerOrder", SPRITE_LAYER),
        ("x", NUMBER),
        ("y", NUMBER),
        ("direction", NUMBER),
        ("size", NUMBER),
        ("visible", BOOLEAN),
        ("draggable", BOOLEAN),
        ("rotationStyle", Among(&["all around", "left-right", "don't rotate"])),
    ],
};
const FALSE: Form = Value("false", |json| json.as_bool() == Some(false));
const SPRITE_LAYER: Form = Value("a whole number from 1", |json| is_whole_from(json, 1.0));
const SPRITE_NAME: Form =
    Value("any text but \"_stage_\"", |json| json.as_str().is_some_and(|name| name != "_stage_"));

const TARGET: Form = Object {
    required: &[
        ("variables", Map(&VARIABLE)),
        ("blocks", Map(&BLOCK_ENTRY)),
        ("costumes", All(&[COSTUMES, Distinct])),
        ("sounds", All(&[SOUNDS, Distinct])),
    ],
    optional: &[
        ("lists", Map(&LIST)),
        ("broadcasts", Map(&TEXT)),
        ("comments", Map(&COMMENT)),
        ("currentCostume", INDEX),
        ("volume", NUMBER),
    ],
};
const INDEX: Form = Value("a whole number from 0", |json| is_whole_from(json, 0.0));

const VARIABLE: Form = Array { first: &[TEXT, SCALAR], rest: &TRUE, shortest: 0, longest: 3 };
const LIST: Form = Array { first: &[TEXT], rest: &LIST_ITEMS, shortest: 0, longest: 2 };
const LIST_ITEMS: Form = Array { first: &[], rest: &SCALAR, shortest: 0, longest: ANY_LENGTH };

const COMMENT: Form = Object {
    required: &[("text", COMMENT_TEXT)],
    optional: &[
        ("blockId", TEXT_OR_NULL),
        ("x", NUMBER_OR_NULL),
        ("y", NUMBER_OR_NULL),
        ("width", NUMBER),
        ("height", NUMBER),
        ("minimized", BOOLEAN),
    ],
};
const COMMENT_TEXT: Form = Value("a comment of at most 8000 characters", |json| {
    json.as_str().is_some_and(|text| text.chars().count() <= COMMENT_CHARACTERS)
});

const COSTUMES: Form = Array { first: &[], rest: &COSTUME, shortest: 1, longest: ANY_LENGTH };
const COSTUME: Form = Object {
    required: &[
        ("name", TEXT),
        ("assetId", HASH),
        ("dataFormat", Among(&["svg", "png", "jpg", "jpeg", "bmp", "gif"])),
    ],
    optional: &[
        ("md5ext", PICTURE_FILE),
        ("bitmapResolution", INTEGER),
        ("rotationCenterX", NUMBER),
        ("rotationCenterY", NUMBER),
    ],
};
const SOUNDS: Form = Array { first: &[], rest: &SOUND, shortest: 0, longest: ANY_LENGTH };
const SOUND: Form = Object {
    required: &[("name", TEXT), ("assetId", HASH), ("dataFormat", Among(&["wav", "wave", "mp3"]))],
    optional: &[("md5ext", SOUND_FILE), ("rate", INTEGER), ("sampleCount", INTEGER)],
};
const HASH: Form =
    Value("32 hexadecimal digits", |json| json.as_str().is_some_and(|text| is_hex(text, 32)));
const PICTURE_FILE: Form =
    Value("an MD5 with an extension", |json| is_file_name(json, char::is_ascii_alphabetic));
const SOUND_FILE: Form =
    Value("an MD5 with an extension", |json| is_file_name(json, char::is_ascii_alphanumeric));

const BLOCK_ENTRY: Form = Chosen("a block, or a variable or list reporter", block_entry);
const BLOCK: Form = Object {
    required: &[("opcode", TEXT)],
    optional: &[
        ("next", TEXT_OR_NULL),
        ("parent", TEXT_OR_NULL),
        ("inputs", Map(&INPUT)),
        ("fields", Object { required: &[], optional: &[] }),
        ("shadow", BOOLEAN),
        ("topLevel", BOOLEAN),
        ("x", NUMBER),
        ("y", NUMBER),
        ("mutation", MUTATION),
        ("comment", TEXT),
    ],
};
const MUTATION: Form = Object {
    required: &[],
    optional: &[
        ("tagName", Among(&["mutation"])),
        ("children", ANY_ARRAY),
        ("proccode", TEXT),
        ("argumentids", TEXT),
        ("warp", FLAG),
        ("hasnext", FLAG),
    ],
};
const ANY_ARRAY: Form = Value("an array", Json::is_array);
const FLAG: Form = Value("true, false or null, with or without quotes", |json| {
    json.is_boolean() || json.is_null() || matches!(json.as_str(), Some("true" | "false" | "null"))
});

const INPUT: Form =
    Array { first: &[INPUT_KIND], rest: &OPERAND, shortest: 0, longest: ANY_LENGTH };
const INPUT_KIND: Form = Value("1, 2 or 3", |json| matches!(code(json), Some(1..=3)));
const OPERAND: Form = Chosen("a block's id, null, or an array that starts with 4 to 13", operand);
const TYPED_IN: Form = Array { first: &[NUMBER], rest: &LITERAL, shortest: 0, longest: 2 };
const PICKED_COLOUR: Form = Array { first: &[NUMBER], rest: &COLOUR, shortest: 0, longest: 2 };
const MESSAGE: Form = Array { first: &[NUMBER], rest: &TEXT, shortest: 0, longest: 3 };
const REPORTER: Form =
    Array { first: &[NUMBER, TEXT, TEXT], rest: &NUMBER, shortest: 3, longest: 5 };
const COLOUR: Form = Value("a colour such as \"#ff8000\"", |json| {
    json.as_str().and_then(|text| text.strip_prefix('#')).is_some_and(|digits| is_hex(digits, 6))
});

fn block_entry(json: &Json) -> Option<&'static Form> {
    match code(&json[0]) {
        _ if json.is_object() => Some(&BLOCK),
        Some(12 | 13) => Some(&REPORTER),
        _ => None,
    }
}

fn operand(json: &Json) -> Option<&'static Form> {
    if json.is_string() || json.is_null() {
        return Some(&TEXT_OR_NULL);
    }
    match code(&json[0])? {
        4..=8 | 10 => Some(&TYPED_IN),
        9 => Some(&PICKED_COLOUR),
        11 => Some(&MESSAGE),
        12 | 13 => Some(&REPORTER),
        _ => None,
    }
}

fn code(json: &Json) -> Option<i64> {
    json.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

fn is_whole_from(json: &Json, least: f64) -> bool {
    json.as_f64().is_some_and(|number| number.fract() == 0.0 && number >= least)
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_version(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    text.split('.').count() == 3 && text.split('.').all(is_digits)
}

fn is_file_name(json: &Json, is_allowed: fn(&char) -> bool) -> bool {
    json.as_str().and_then(|name| name.split_once('.')).is_some_and(|(hash, extension)| {
        is_hex(hash, 32) && !extension.is_empty() && extension.chars().all(|c| is_allowed(&c))
    })
}
