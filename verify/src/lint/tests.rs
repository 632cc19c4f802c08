use scratchproof_sb3::model::Project;
use scratchproof_sb3::{limits, media};
use serde_json::{Value as Json, json};

use super::*;

const BACKDROP: &[u8] = br#"<svg viewBox="0 0 2 2"/>"#;

/// A faultless project with one backdrop, whose stage also has the keys of `changes`.
fn project(picture: &[u8], changes: &Json) -> Json {
    let mut stage = json!({
        "isStage": true, "name": "Stage", "variables": {}, "blocks": {}, "sounds": [],
        "costumes": [{"name": "plain", "assetId": media::md5(picture), "dataFormat": "svg"}],
    });
    stage.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"targets": [stage], "meta": {"semver": "3.0.0", "vm": "0.2.0-beta"}})
}

fn packed(project: Json, picture: &[u8]) -> Sb3 {
    let project: Project = serde_json::from_value(project).unwrap();
    let name = project.targets[0].costumes[0].file_name();
    Sb3::new(project, [(name, picture.to_vec())]).unwrap()
}

fn with_blocks(blocks: Json) -> Sb3 {
    packed(project(BACKDROP, &json!({"blocks": blocks})), BACKDROP)
}

fn rules(file: &Sb3) -> Vec<&'static str> {
    check(file).iter().map(|finding| finding.rule).collect()
}

#[track_caller]
fn check_blocks(blocks: Json, expected: &[&str]) {
    assert_eq!(rules(&with_blocks(blocks)), expected);
}

/// A script of one block, which has the keys of `rest` too.
#[track_caller]
fn check_block(opcode: &str, mut rest: Json, expected: &[&str]) {
    rest["opcode"] = opcode.into();
    rest["topLevel"] = true.into();
    check_blocks(json!({"a": rest}), expected);
}

#[track_caller]
fn check_schema(changes: Json, expected: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("project.json");
    std::fs::write(&path, project(BACKDROP, &changes).to_string()).unwrap();
    let first = check_file(&path).unwrap().remove(0);
    assert_eq!((first.rule, first.is_error()), ("schema", true));
    assert!(first.message.contains(expected), "{first}");
}

#[test]
fn a_sound_project_has_no_findings() {
    let file = with_blocks(json!({
        "a": {"opcode": "event_whenflagclicked", "topLevel": true, "next": "b"},
        "b": {"opcode": "control_if", "parent": "a", "inputs": {"SUBSTACK": [2, "c"]}},
        "c": {"opcode": "pen_setPenColorToColor", "parent": "b",
              "inputs": {"COLOR": [1, [9, "#ff8000"]]}},
    }));
    assert!(rules(&file).is_empty());
    assert_eq!(refusal(&file), None);
}

#[test]
fn the_schema_is_enforced_even_where_the_model_does_not_fit() {
    check_schema(json!({"name": "Backdrop"}), r#"targets[0].name should be "Stage""#);
    check_schema(json!({"name": 7}), "not 7");
    check_schema(json!({"layerOrder": 1}), "layerOrder should be 0");
    check_schema(json!({"costumes": []}), "costumes has 0 items");
    check_schema(json!({"variables": {"v": ["score", null]}}), "variables.v[1] should be");
    check_schema(json!({"comments": {"c": {"text": "x".repeat(8001)}}}), "8001 characters");
    check_schema(json!({"blocks": {"a": {}}}), "has no `opcode`");
    let literal = json!({"opcode": "looks_say", "inputs": {"MESSAGE": [1, [10, true]]}});
    check_schema(json!({"blocks": {"a": literal}}), "MESSAGE[1][1] should be text or a number");
    let sound = json!({"name": "pop", "assetId": media::md5(b""), "dataFormat": "wav"});
    check_schema(json!({"sounds": [sound, sound]}), "has an item twice");
}

#[test]
fn links_are_followed() {
    check_block("looks_show", json!({"next": "gone"}), &["dangling-next"]);
    check_block("looks_show", json!({"parent": "gone"}), &["wrong-parent"]);
    check_block("looks_say", json!({"inputs": {"MESSAGE": [2, "gone"]}}), &["dangling-input"]);
    check_block("looks_say", json!({"inputs": {"MESSAGE": [1, "gone"]}}), &["missing-shadow"]);
    check_blocks(json!({"": {"opcode": "looks_show", "topLevel": true}}), &["empty-id"]);
    check_blocks(json!({"a": {"opcode": "looks_show"}}), &["stray-block"]);
    let above = json!({"opcode": "looks_show", "topLevel": true, "next": "c"});
    let below = json!({"opcode": "looks_hide", "parent": "a"});
    check_blocks(json!({"a": above, "b": above, "c": below}), &["shared-next"]);
    check_blocks(json!({"b": above, "c": below}), &["wrong-parent"]);
}

#[test]
fn endless_links_are_refused() {
    let file = with_blocks(json!({
        "a": {"opcode": "looks_show", "topLevel": true, "next": "b"},
        "b": {"opcode": "control_forever", "inputs": {"SUBSTACK": [2, "c"]}},
        "c": {"opcode": "looks_hide", "next": "b"},
    }));
    let finding = refusal(&file).unwrap();
    assert_eq!((finding.rule, finding.block.as_deref()), ("cycle", Some("b")));

    let doubling = (0..100).map(|index| {
        let inner = (index + 1).to_string();
        let inputs = json!({"NUM1": [2, inner], "NUM2": [2, inner]});
        (index.to_string(), json!({"opcode": "operator_add", "inputs": inputs}))
    });
    let file = with_blocks(Json::Object(doubling.collect()));
    assert_eq!(refusal(&file).unwrap().rule, "runaway-sharing");
}

#[test]
fn a_long_script_needs_no_stack_and_gives_a_short_report() {
    let chain = (0..20_000).map(|index| {
        (index.to_string(), json!({"opcode": "looks_show", "next": (index + 1).to_string()}))
    });
    let findings = check(&with_blocks(Json::Object(chain.collect())));
    assert_eq!(findings[0].rule, "dangling-next");
    assert_eq!(findings.last().unwrap().to_string(), "19899 more of this kind [wrong-parent]");
}

#[test]
fn blocks_are_held_to_the_catalogue() {
    check_block("motion_teleport", json!({}), &["unknown-opcode"]);
    check_block("ev3_beep", json!({}), &["extension"]);
    check_block("motion_goto", json!({}), &["missing-shadow"]);
    check_block("data_showvariable", json!({}), &["missing-field"]);
    let unknown = json!({"fields": {"VARIABLE": ["score", "id"]}});
    check_block("data_showvariable", unknown, &["undeclared-data"]);
    check_block("control_if", json!({"inputs": {"CONDITION": [1, [10, ""]]}}), &["boolean-shadow"]);
    check_block("control_if", json!({"inputs": {"CONDITION": [1, null]}}), &[]);
}

#[test]
fn mutations_are_checked() {
    let prototype = |label: &str, without: &str| {
        let mut mutation = json!({
            "tagName": "mutation", "children": [], "proccode": label, "warp": "false",
            "argumentids": "[\"a\"]", "argumentnames": "[\"n\"]", "argumentdefaults": "[\"\"]",
        });
        mutation.as_object_mut().unwrap().remove(without);
        json!({"mutation": mutation})
    };
    let opcode = "procedures_prototype";
    check_block(opcode, prototype("grow %s \\%", ""), &[]);
    check_block(opcode, prototype("grow %s %", ""), &["custom-block-label"]);
    check_block(opcode, prototype("grow %s %smaller", ""), &["custom-block-label"]);
    check_block(opcode, prototype("grow %s", "warp"), &["incomplete-mutation"]);
    check_block(opcode, prototype("grow %s", "children"), &["broken-mutation"]);
    check_block(opcode, prototype("grow %s", "argumentnames"), &["broken-mutation"]);
    check_block("procedures_call", prototype("grow %s", "warp"), &["undefined-block"]);
    check_block("procedures_call", json!({}), &["broken-mutation"]);
    let stop = json!({"opcode": "control_stop", "topLevel": true, "next": "b",
        "fields": {"STOP_OPTION": ["other scripts in sprite"]}});
    let after = json!({"opcode": "looks_show", "parent": "a"});
    check_blocks(json!({"a": stop, "b": after}), &["incomplete-mutation"]);
}

#[test]
fn assets_and_limits_are_checked() {
    let of_picture = |picture: &[u8]| rules(&packed(project(picture, &json!({})), picture));
    assert_eq!(of_picture(b"a letter"), ["unreadable-asset"]);
    assert_eq!(of_picture(b"GIF89a\xc1\x03\x01\0\0\0"), ["bitmap-size"]);
    assert_eq!(of_picture(&vec![0; limits::ASSET_BYTES + 1]), ["asset-size"]);
    let lettered = br#"<svg viewBox="0 0 2 2"><text font-family="Arial">a</text></svg>"#;
    assert_eq!(of_picture(lettered), ["unknown-font"]);

    let other = project(b"other", &json!({}));
    assert_eq!(rules(&Sb3::from_bytes(other.to_string().into()).unwrap()), ["missing-asset"]);
    assert_eq!(rules(&packed(other, BACKDROP)), ["wrong-hash"]);

    let of_stage = |changes: Json| rules(&packed(project(BACKDROP, &changes), BACKDROP));
    let items = vec![0; limits::LIST_ITEMS + 1];
    assert_eq!(of_stage(json!({"lists": {"l": ["long", items]}})), ["list-length"]);
    let text = "x".repeat(limits::PROJECT_JSON_BYTES);
    assert_eq!(of_stage(json!({"variables": {"v": ["long", text]}})), ["project-size"]);
    let cloud = (0..11).map(|index| (index.to_string(), json!(["☁", 0, true])));
    assert_eq!(of_stage(json!({"variables": Json::Object(cloud.collect())})), ["cloud-variable"]);
}
