//! What the schema lets a file leave out, although Scratch fails without it.
//!
//! These forms take the schema for granted, so they say nothing about what it covers.

use serde_json::Value as Json;

use super::finding::Findings;
use super::form::Form::{All, Among, Array, Map, Object, Value, When};
use super::form::{Form, compare};
use super::rule;

pub(super) fn check(project: &Json, findings: &mut Findings) {
    compare(project, &PROJECT, rule::MISSING_PART, findings);
}

const fn array(shortest: usize, rest: &'static Form) -> Form {
    Array { first: &[], rest, shortest, longest: usize::MAX }
}

const ANY: Form = All(&[]);
const TEXT: Form = Value("text", Json::is_string);

const PROJECT: Form = Object {
    required: &[("targets", array(0, &TARGET))],
    optional: &[("monitors", When(|json| !json.is_null(), &array(0, &MONITOR)))],
};
const TARGET: Form = Object {
    required: &[],
    optional: &[
        ("variables", Map(&PAIR)),
        ("lists", Map(&PAIR)),
        ("blocks", Map(&When(Json::is_object, &BLOCK))),
        ("sounds", array(0, &SOUND)),
    ],
};

/// Scratch saves an absent value as `null`, and then refuses the file that it has saved.
const PAIR: Form = array(2, &ANY);
/// Only a costume's file is found without `md5ext`.
const SOUND: Form = Object { required: &[("md5ext", ANY)], optional: &[] };

const BLOCK: Form = Object { required: &[], optional: &[("inputs", Map(&INPUT))] };
const INPUT: Form = array(0, &When(Json::is_array, &PAIR));

const MONITOR: Form = All(&[
    Object { required: &[("opcode", TEXT)], optional: &[] },
    When(|json| json["opcode"] == "data_variable", &VARIABLE_MONITOR),
    When(|json| json["opcode"] == "data_listcontents", &LIST_MONITOR),
    When(|json| json["visible"] == true, &SHOWN_MONITOR),
]);
const VARIABLE_MONITOR: Form = Object {
    required: &[("params", Object { required: &[("VARIABLE", ANY)], optional: &[] })],
    optional: &[],
};
const LIST_MONITOR: Form =
    Object { required: &[("params", Object { required: &[], optional: &[] })], optional: &[] };
const SHOWN_MONITOR: Form =
    Object { required: &[], optional: &[("mode", Among(&["default", "large", "slider", "list"]))] };
