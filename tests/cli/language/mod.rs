//! The text language, judged by what its projects do and by what it tells their authors.

mod commands;
mod examples;

use std::fs;
use std::path::Path;

use scratchproof::language::{build_text, format_text};
use scratchproof::verify::scenario::Session;
use scratchproof::verify::{Engine, Options, Runner, Sb3, lint};
use serde_json::{Value as Json, json};

const EXACT: &str = include_str!("exact.scratch");

/// The name and text of each file in one of the folders beside this file.
fn sources(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/language").join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| {
        (
            path.file_name().unwrap().to_string_lossy().into_owned(),
            fs::read_to_string(path).unwrap(),
        )
    };
    let sources: Vec<_> = paths.map(|path| read(&path)).collect();
    assert!(!sources.is_empty());
    sources
}

#[track_caller]
fn bytes(text: &str) -> Vec<u8> {
    build_text(text, "main.scratch").unwrap().file().bytes().to_vec()
}

/// Each `// says` in a program gives the next thing that it must say.
#[test]
fn programs_say_what_their_comments_promise() {
    for (name, text) in sources("programs") {
        let promised: Vec<_> =
            text.lines().filter_map(|line| Some(line.split_once("// says ")?.1)).collect();
        for optimise in [true, false] {
            let file =
                Sb3::from_bytes(bytes(&format!("{text}project {{ optimise = {optimise} }}")))
                    .unwrap();
            let findings = lint::check(&file);
            assert!(!findings.iter().any(lint::Finding::is_error), "{name}: {findings:#?}");
            for engine in [Engine::Native, Engine::Node] {
                let runner = Runner::new(&file, engine, Options::default()).unwrap();
                let mut session = Session::with(&runner, 1).unwrap();
                session.finish(1_000).unwrap();
                assert_eq!(session.said(), promised, "{name} on {engine:?}, optimise = {optimise}");
            }
        }
    }
}

#[test]
fn wrong_programs_get_these_messages() {
    for (name, text) in sources("wrong") {
        let error = build_text(&text, &name).err().expect("the program should not build");
        insta::assert_snapshot!(name, error.to_string());
    }
}

#[test]
fn what_editors_add_changes_no_byte() {
    let plain = bytes(EXACT);
    for saved in
        [EXACT.replace('\n', "\r\n"), format!("\u{feff}{EXACT}"), EXACT.replace("    ", "\t")]
    {
        assert!(bytes(&saved) == plain, "{saved}");
    }
}

#[test]
fn formatting_settles_and_keeps_comments_and_meaning() {
    assert_eq!(format_text(EXACT, "main.scratch").unwrap(), EXACT);
    for (name, text) in sources("programs") {
        let tidy = format_text(&text, &name).unwrap();
        assert_eq!(format_text(&tidy, &name).unwrap(), tidy);
        assert_eq!(tidy.matches("//").count(), text.matches("//").count(), "{name}");
        assert!(bytes(&tidy) == bytes(&text), "{name}");
    }
    let messy = "const A=((1+2))*-(3)-(4-5);list l=[1, // one\n2]";
    let tidy = "const A = (1 + 2) * -3 - (4 - 5)\n// one\nlist l = [1, 2]\n";
    assert_eq!(format_text(messy, "main.scratch").unwrap(), tidy);
}

#[test]
fn deep_nesting_is_built_or_refused() {
    let shapes: [fn(usize) -> String; 5] = [
        |depth| format!("say({}1{})", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("say(timer(){})", " + 1".repeat(depth)),
        |depth| format!("say({}mouse_down())", "not ".repeat(depth)),
        |depth| format!("{}hide(){}", "repeat 2 { ".repeat(depth), " }".repeat(depth)),
        |depth| format!("{}{{}}", "if mouse_down() { hide() } else ".repeat(depth)),
    ];
    for shape in shapes {
        let build = |depth| {
            build_text(&format!("sprite Cat {{ on flag {{ {} }} }}", shape(depth)), "main.scratch")
        };
        build(900).unwrap();
        let error = build(20_000).err().unwrap().to_string();
        assert!(error.contains("nested more than 1000 deep"), "{error}");
    }
}

#[test]
fn any_project_can_be_spelled() {
    let built = build_text(EXACT, "main.scratch").unwrap();
    let project: Json = serde_json::from_str(built.file().json()).unwrap();
    let (stage, sprite) = (&project["targets"][0], &project["targets"][1]);
    let values = |map: &Json| -> Vec<Json> { map.as_object().unwrap().values().cloned().collect() };
    let blocks = values(&sprite["blocks"]);
    let block = |opcode: &str| blocks.iter().find(|block| block["opcode"] == opcode).expect(opcode);
    let comment =
        |opcode: &str| &sprite["comments"][block(opcode)["comment"].as_str().unwrap()]["text"];

    assert_eq!(values(&stage["variables"]), [json!(["☁ record", 0, true])]);
    assert_eq!(values(&stage["lists"]), [json!(["mixed", [1, "1", true]])]);
    assert_eq!(values(&stage["comments"])[0]["text"], "Two\nlines");
    assert_eq!(values(&sprite["variables"]), [json!(["count", "07"]), json!(["count", 7])]);
    assert_eq!(sprite["name"], "a`b");
    assert_eq!(sprite["layerOrder"], 2);
    assert_eq!(sprite["rotationStyle"], "left-right");
    assert!(built.file().asset(sprite["costumes"][0]["md5ext"].as_str().unwrap()).is_none());
    assert_eq!(project["extensions"], json!(["makeymakey"]));
    assert_eq!(project["monitors"][0]["opcode"], "sensing_timer");
    assert_eq!(project["monitors"][1]["isDiscrete"], false);

    assert_eq!(block("procedures_prototype")["mutation"]["proccode"], "jump %n times %b");
    assert_eq!(block("procedures_call")["mutation"]["proccode"], "undefined %s");
    assert_eq!(block("control_stop")["fields"]["STOP_OPTION"][0], "this script");
    assert_eq!(block("makeymakey_menu_KEY")["shadow"], true);
    assert_eq!(block("control_if")["inputs"], json!({}));
    assert_eq!(block("operator_add")["topLevel"], false);
    assert_eq!(comment("makeymakey_whenMakeyKeyPressed"), "On the hat");
    assert_eq!(comment("looks_switchcostumeto"), "On the first block");
    for loose in ["motion_movesteps", "data_variable"] {
        assert!(block(loose)["topLevel"] == true && block(loose)["parent"].is_null(), "{loose}");
    }
}

#[test]
fn the_manuals_examples_build() {
    let examples: Vec<_> =
        include_str!("../../../docs/text.md").split("```scratch\n").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        bytes(example.split_once("```").unwrap().0);
    }
}
