//! The text language, judged by what its projects do and by what it tells their authors.

mod commands;
mod examples;
mod generated;
mod pull;
mod test_blocks;

use scratchproof::language::{build_text, format_text};
use scratchproof::verify::{Engine, Options, lint};
use serde_json::{Value as Json, json};

use crate::support::{Folder, built, session, texts_in};

const EXACT: &str = include_str!("exact.scratch");

/// The name and text of each file in one of the folders beside this file.
fn sources(folder: &str) -> Vec<(String, String)> {
    texts_in(&format!("tests/cli/language/{folder}"))
}

#[track_caller]
fn bytes(text: &str) -> Vec<u8> {
    built(text).bytes().to_vec()
}

/// The bytes of a sprite that runs `script`, or its mistakes.
fn build_script(script: &str) -> Result<Vec<u8>, String> {
    let built = build_text(&format!("sprite Cat {{ on flag {{ {script} }} }}"), "main.scratch");
    built.map(|built| built.file().bytes().to_vec()).map_err(|error| error.to_string())
}

/// Each `// says` in a program gives the next thing that it must say.
fn keeps_promises(name: &str, text: &str) {
    let promised: Vec<_> =
        text.lines().filter_map(|line| Some(line.split_once("// says ")?.1)).collect();
    for optimise in [true, false] {
        let file = built(&format!("{text}project {{ optimise = {optimise} }}"));
        let findings = lint::check(&file);
        assert!(!findings.iter().any(lint::Finding::is_error), "{name}: {findings:#?}");
        for engine in [Engine::Native, Engine::Node] {
            let mut session = session(&file, engine, Options::default());
            session.finish(1_000).unwrap();
            assert_eq!(session.said(), promised, "{name} on {engine:?}, optimise = {optimise}");
        }
    }
}

#[test]
fn programs_say_what_their_comments_promise() {
    for (name, text) in sources("programs") {
        keeps_promises(&name, &text);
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
    let tidy = "const A = (1 + 2) * -3 - (4 - 5)\nlist l=[1, // one\n    2]\n";
    assert_eq!(format_text(messy, "main.scratch").unwrap(), tidy);
}

#[test]
fn formatting_keeps_each_comment_with_its_item() {
    let tidy = include_str!("commented.scratch");
    assert_eq!(format_text(tidy, "main.scratch").unwrap(), tidy);
    let flat: String = tidy.lines().map(|line| format!("{}\n", line.trim())).collect();
    assert_eq!(format_text(&flat, "main.scratch").unwrap(), tidy);
}

#[test]
fn formatting_wraps_long_lines() {
    let tidy = include_str!("wrapped.scratch");
    assert_eq!(format_text(tidy, "main.scratch").unwrap(), tidy);
    assert!(tidy.lines().all(|line| line.len() <= 100));
    bytes(tidy);
}

#[test]
fn the_subject_of_a_match_may_span_lines() {
    let build = |gap| build_script(&format!("match (timer() + 1) *{gap}2 {{ _ => {{ show() }} }}"));
    assert_eq!(build("\n").unwrap(), build(" ").unwrap());
}

#[test]
fn choices_that_scratch_finds_equal_are_refused() {
    let build =
        |choices| build_text(&format!("enum E {{ {choices} }}\nsprite Cat {{}}"), "m.scratch");
    assert!(build("`1`, `1.0`").is_err());
    assert!(build("`1`, `1.5`").is_ok() && build("`1` = 1, `1.0`").is_ok());
}

#[test]
fn files_that_are_used_under_a_name_keep_their_names_apart() {
    let folder = Folder::empty();
    sources("modules").iter().for_each(|(name, text)| folder.write(name, text));
    assert_eq!(folder.run("run .").exits(0).stdout, "main 2 7 9 2 1\n");
    let tidy = format_text(&folder.read("main.scratch"), "main.scratch").unwrap();
    assert!(tidy.contains("a.Dot = a.Dot { kind: a.Kind.Big }"));

    let wrong = "use \"a.scratch\" as a\nuse \"a.scratch\"\nsprite Cat { on flag { a.helpr(a.calls); say(a.calls) } }";
    folder.write("main.scratch", wrong);
    let built = folder.run("build .");
    built
        .exits(1)
        .complains("both with a name and without")
        .complains("did you mean `helper`")
        .complains("no variable called `a.calls`");
}

#[test]
fn a_pattern_gives_costumes_in_counting_order() {
    let script = "repeat 3 { say(costume_name()); next_costume() }";
    let source = format!("sprite Cat {{ costumes \"tile*.svg\"\non flag {{ {script} }} }}");
    let folder = Folder::with("main.scratch", source);
    for name in ["tile10.svg", "tile2.svg", "tile.svg", "wall.svg", "tile3.txt"] {
        folder.write(name, r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>"#);
    }
    assert_eq!(folder.run("run .").exits(0).stdout, "tile\ntile2\ntile10\n");
}

#[test]
fn json_fills_a_list_of_structs() {
    let source = r#"enum Kind { I = 4, O }
struct Dot { x: num }
struct Piece { kind: Kind, at: Dot, is_lit: bool }
sprite Cat {
    list all: Piece = json("all.json")
    on flag { say("{int(all[1].kind)} {all[1].at.x} {all[1].is_lit}") }
}"#;
    let folder = Folder::with("main.scratch", source);
    folder.write("all.json", r#"[{"is_lit": true, "kind": "O", "at": {"x": 1.5}}]"#);
    assert_eq!(folder.run("run .").exits(0).stdout, "5 1.5 true\n");
    for (wrong, complaint) in [
        (r#"[{"kind": "O", "at": {"x": "1"}}]"#, "at `at.x`, is not a number"),
        (r#"[{"kind": "O"}]"#, "item 1 of all.json has no `at`"),
        (r#"[{"size": 1}]"#, "has `size`, which `Piece` lacks"),
    ] {
        folder.write("all.json", wrong);
        folder.run("build .").exits(1).complains(complaint);
    }
}

#[test]
fn shorter_spellings_cost_no_more_blocks() {
    let blocks = |script: &str| {
        let data = "var n = 0; var m = 0; list xs = [1]; list grid = [[0; 10]; 20]";
        let source = format!("sprite Cat {{ {data}\non flag {{ {script} }} }}");
        built(&source).json().matches("\"opcode\"").count()
    };
    for (short, by_hand) in [
        ("n = if m > 0 { n + 1 } else { n - 1 }", "if m > 0 { n = n + 1 } else { n = n - 1 }"),
        (
            "let a = if m > 0 { n } else { 2 }; say(a * a)",
            "let a = 2; if m > 0 { a = n }; say(a * a)",
        ),
        ("match n { 1 => { show() }, _ => { hide() } }", "if n == 1 { show() } else { hide() }"),
        ("say(grid[n][m])", "say(xs[(n - 1) * 10 + m])"),
        ("say(n & 0xff); say(n >> 4)", "say(n % 256); say(floor(n / 16))"),
        ("let a = xs.pop(); say(a * a)", "let a = xs.last(); xs.remove(xs.len()); say(a * a)"),
        ("for i in (1..=9).reversed() { say(i) }", "let i = 9; repeat 9 { say(i); i -= 1 }"),
    ] {
        assert!(blocks(short) <= blocks(by_hand), "{short}");
    }
}

#[test]
fn comparing_texts_costs_nothing_where_a_side_is_no_number() {
    let joins = |condition: &str, project: &str| {
        let sprite = format!("sprite Cat {{ var t = \"\"; on flag {{ say({condition}) }} }}");
        built(&format!("{sprite}\nproject {{ {project} }}")).json().matches("operator_join").count()
    };
    for free in [r#"t == "yes""#, r#"t != """#, r#"t == "é1""#, "t[1] == t[2]", "t == any(t)"] {
        assert_eq!(joins(free, ""), 0, "{free}");
    }
    assert_eq!(joins(r#"t == "walk {t}""#, ""), 1);
    assert_eq!(joins("t == answer()", ""), 2);
    assert_eq!(joins("t == answer()", "numbers_as_text = true"), 0);
}

#[test]
fn an_import_keeps_scratchs_own_equality() {
    let script = r#"say(a == any(b)); say(all.contains(any(a))); say(a == any("100"))"#;
    let data = r#"var a = "1E2"; var b = "+100"; list all = ["100.0"]"#;
    let source = format!("sprite Cat {{ {data}\non flag {{ {script} }} }}");
    let folder = Folder::with("p.sb3", bytes(&source));
    folder.run("import p.sb3 again").exits(0);
    assert_eq!(folder.run("run again").exits(0).stdout, "true\n".repeat(3));
}

#[test]
fn files_are_read_as_they_are_meant() {
    let source = r#"sprite Cat { list words = lines("w.txt"); on flag { say(words.len()) } }"#;
    let folder = Folder::with("main.scratch", source);
    folder.write("w.txt", "a\r\n\r\nb \r\n\r\n \r\n");
    assert_eq!(folder.run("run . --screenshot whole.png").exits(0).stdout, "3\n");

    let whole = folder.bytes("whole.png");
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xff;
    folder.write("main.scratch", r#"sprite Cat { costume it = "it.png" }"#);
    for damaged in [&whole[..whole.len() / 2], &flipped] {
        folder.write("it.png", damaged);
        folder.run("build .").exits(1).complains("cut off or damaged");
    }
    folder.write("it.png", whole);
    folder.run("build .").exits(0);
}

#[test]
fn a_project_that_is_not_for_upload_may_be_large() {
    let sprite = r#"sprite Cat { list all = lines("all.txt"); on flag { say(all[1]) } }"#;
    let folder = Folder::with("main.scratch", sprite);
    folder.write("all.txt", format!("{}\n", "x".repeat(1_000)).repeat(6_000));
    folder.run("build .").exits(1).complains("upload_limits = false");
    folder.write("main.scratch", format!("{sprite}\nproject {{ upload_limits = false }}"));
    assert_eq!(folder.run("build .").exits(0).stderr, "");
}

#[test]
fn deep_nesting_is_built_or_refused() {
    let shapes: [fn(usize) -> String; 7] = [
        |depth| format!("say({}{{ 0 }})", "if mouse_down() { 1 } else ".repeat(depth)),
        |depth| format!("say(round(timer()){})", " ^ 5".repeat(depth)),
        |depth| format!("say({}1{})", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("say(timer(){})", " + 1".repeat(depth)),
        |depth| format!("say({}mouse_down())", "not ".repeat(depth)),
        |depth| format!("{}hide(){}", "repeat 2 { ".repeat(depth), " }".repeat(depth)),
        |depth| format!("{}{{}}", "if mouse_down() { hide() } else ".repeat(depth)),
    ];
    for shape in shapes {
        build_script(&shape(900)).unwrap();
        let error = build_script(&shape(20_000)).unwrap_err();
        assert!(error.contains("nested more than 1000 deep"), "{error}");
    }
}

#[test]
fn cases_count_over_every_match_around_them() {
    let arms: String = (1..=200).map(|case| format!("{case} => {{ hide() }}, ")).collect();
    let build = |depth| {
        let head = format!("match round(timer()) {{ {arms} _ => {{ ").repeat(depth);
        build_script(&(head + &"} } ".repeat(depth)))
    };
    build(2).unwrap();
    assert!(build(300).unwrap_err().contains("at most 500 cases"));
}

#[test]
fn any_project_can_be_spelled() {
    let file = built(EXACT);
    let project: Json = serde_json::from_str(file.json()).unwrap();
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
    assert!(file.asset(sprite["costumes"][0]["md5ext"].as_str().unwrap()).is_none());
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
        include_str!("../../../docs/language.md").split("```scratch\n").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        bytes(example.split_once("```").unwrap().0);
    }
}
