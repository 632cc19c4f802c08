use serde_json::{Value as Json, json};

use super::*;

fn printed(mut target: Json) -> String {
    target["name"] = "Cat".into();
    scratchblocks(&serde_json::from_value(json!({"targets": [target]})).unwrap())
}

#[track_caller]
fn check(blocks: Json, lines: &[&str]) {
    assert_eq!(printed(json!({"blocks": blocks})), format!("// Cat\n\n{}\n", lines.join("\n")));
}

#[test]
fn branches_are_indented() {
    let blocks = json!({
        "a": {"opcode": "event_whenflagclicked", "topLevel": true, "next": "b"},
        "b": {"opcode": "control_if_else", "next": "f",
              "inputs": {"CONDITION": [2, "c"], "SUBSTACK2": [2, "d"]}},
        "c": {"opcode": "operator_lt",
              "inputs": {"OPERAND1": [3, [12, "score", "id"], [10, ""]], "OPERAND2": [1, [10, "5"]]}},
        "d": {"opcode": "motion_glideto", "inputs": {"SECS": [1, [4, 0.5]], "TO": [1, "e"]}},
        "e": {"opcode": "motion_glideto_menu", "shadow": true, "fields": {"TO": ["_mouse_"]}},
        "f": {"opcode": "control_while"},
    });
    let lines = [
        "when flag clicked",
        "if <(score) < [5]> then",
        "else",
        "    glide (0.5) secs to (mouse-pointer v)",
        "end",
        "while <> {",
        "} :: control",
    ];
    check(blocks, &lines);
}

#[test]
fn both_editors_forms_of_a_custom_block_read_alike() {
    let mutation = json!({"proccode": "grow %s \\% if %b", "warp": "true",
        "argumentids": "[\"x\",\"y\"]", "argumentnames": "[\"n\",\"big\"]"});
    for (form, is_shadow) in [(1, true), (2, false)] {
        let blocks = json!({
            "a": {"opcode": "procedures_definition", "topLevel": true, "next": "c",
                  "inputs": {"custom_block": [form, "b"]}},
            "b": {"opcode": "procedures_prototype", "shadow": is_shadow, "mutation": mutation},
            "c": {"opcode": "procedures_call", "mutation": mutation, "inputs": {"x": [2, "d"]}},
            "d": {"opcode": "argument_reporter_string_number", "fields": {"VALUE": ["n"]}},
        });
        let hat = "define grow (n) % if <big> // run without screen refresh";
        check(blocks, &[hat, "grow (n) % if <> :: custom"]);
    }
}

#[test]
fn users_text_stays_text() {
    let say = |operand: Json, line: &str| {
        let inputs = json!({"MESSAGE": [2, operand]});
        check(json!({"a": {"opcode": "looks_say", "topLevel": true, "inputs": inputs}}), &[line]);
    };
    say(json!([10, "a]\\\n v"]), r"say [a\]\\\n \v]");
    say(json!([12, "f(x) :: y", "id"]), r"say (f\(x\) :\: y)");
    say(json!([12, "Timer", "id"]), "say (Timer :: variables)");
    say(json!([13, "queue", "id"]), "say (queue :: list)");
}

#[test]
fn variables_are_marked_only_where_they_would_be_misread() {
    let line_of = |name: &str| {
        let blocks = json!({
            "a": [12, name, "id"],
            "b": {"opcode": "data_showlist", "fields": {"LIST": ["queue"]}},
        });
        printed(json!({"blocks": blocks})).lines().last().unwrap().to_owned()
    };
    for name in ["distance", "Language?", "costume #", "größe", "round_", "e", "queue", "v", "show"]
    {
        let is_clear = ["größe", "v", "show"].contains(&name);
        let mark = if is_clear { "" } else { " :: variables" };
        assert_eq!(line_of(name), format!("({name}{mark})"));
    }
    assert_eq!(line_of("speed v"), r"(speed \v :: variables)");
    assert_eq!(line_of("define x"), "(define x :: variables reset)");
    assert_eq!(line_of("a&lt;b @c"), r"(a&\lt;b \@c)");
    assert_eq!(line_of("a\n\u{202e}"), r"(a\n\u{202e} :: variables)");
}

#[test]
fn calls_are_marked_only_where_they_would_be_misread() {
    let call = |label: &str, line: &str| {
        let mutation = json!({"proccode": label});
        let blocks = json!({
            "a": {"opcode": "procedures_prototype", "shadow": true, "mutation": mutation},
            "b": {"opcode": "procedures_call", "topLevel": true, "mutation": mutation},
        });
        check(blocks, &[line]);
    };
    call("jump %s", "jump ()");
    call("clear", "clear :: custom");
    call("Speak: %s", "Speak: () :: custom");
    call("forever", "forever :: custom reset");
    call("end", "end :: custom reset");
    call("when %b", "when <> :: custom reset");
    call("%s + %s", "() + () :: custom reset");
    call("- life", r"\- life");
    call("jump\n", r"jump\n :: custom");
}

#[test]
fn a_block_is_told_from_the_argument_of_its_name() {
    let blocks = json!({
        "a": {"opcode": "procedures_definition", "topLevel": true, "next": "c",
              "inputs": {"custom_block": [1, "b"]}},
        "b": {"opcode": "procedures_prototype", "shadow": true,
              "mutation": {"proccode": "grow %s", "argumentnames": "[\"size\"]"}},
        "c": {"opcode": "motion_gotoxy", "inputs": {"X": [2, "d"], "Y": [2, "e"]}},
        "d": {"opcode": "looks_size"},
        "e": {"opcode": "argument_reporter_string_number", "fields": {"VALUE": ["size"]}},
    });
    check(blocks, &["define grow (size)", "go to x: (size :: looks) y: (size :: custom-arg)"]);
}

#[test]
fn comments_are_kept() {
    let target = json!({
        "blocks": {"a": {"opcode": "control_forever", "topLevel": true}},
        "comments": {"x": {"blockId": "a", "text": "the main\nloop"}, "y": {"text": "one\n\ntwo"}},
    });
    assert_eq!(printed(target), "// Cat\n\n// one\n//\n// two\n\nforever // the main loop\nend\n");
}

#[test]
fn unknown_blocks_show_their_slots() {
    let blocks = json!({
        "a": {"opcode": "ev3_whenButtonPressed", "topLevel": true, "inputs": {"PORT": [1, "b"]}},
        "b": {"opcode": "ev3_menu_ports", "shadow": true, "fields": {"ports": ["1"]}},
    });
    check(blocks, &["ev3 whenButtonPressed port: (1 v) :: extension hat"]);
}

#[test]
fn broken_links_end() {
    let blocks = json!({
        "a": {"opcode": "looks_say", "topLevel": true, "next": "a", "inputs": {"MESSAGE": [2, "b"]}},
        "b": {"opcode": "operator_add", "inputs": {"NUM1": [2, "b"], "NUM2": [2, "gone"]}},
    });
    let first = "say ((repeated block :: grey) + (missing block :: grey))";
    check(blocks, &[first, "repeated block :: grey"]);
}

#[test]
fn deep_nesting_needs_no_stack() {
    let nest = (0..20_000).map(|index| {
        let (inputs, is_top) = (json!({"SUBSTACK": [2, (index + 1).to_string()]}), index == 0);
        (index.to_string(), json!({"opcode": "control_if", "topLevel": is_top, "inputs": inputs}))
    });
    let text = printed(json!({"blocks": Json::Object(nest.collect())}));
    assert_eq!(text.lines().filter(|line| line.trim() == "end").count(), 20_000);
}
