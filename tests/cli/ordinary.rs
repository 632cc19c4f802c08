//! What ordinary projects do: idle, wait, pass Scratch's caps, speak other languages and come from
//! older Scratches.

use scratchproof::prelude::*;
use scratchproof::verify::scenario::Session;
use scratchproof::verify::{Engine, Input, Options, Runner};
use serde_json::json;

use crate::support::{Folder, Parts, built, cat, checking, on_flag, scratch_2};

/// What `run` prints, which must be the same on two engines.
#[track_caller]
fn printed(project: &[u8], options: &str) -> (String, String) {
    let command = format!("run p.sb3 {options}");
    let ran = Folder::with("p.sb3", project).run_on_both(command.trim_end()).exits(0);
    (ran.stdout, ran.stderr)
}

#[test]
fn idle_rounds_are_counted_without_being_run() {
    let file = on_flag(|s| {
        s.forever(|s| _ = s.if_(touching_colour(Colour::hex(0x00ff00)), |s| s.say("green")))
    });
    // No machine could run so many rounds within the time limit.
    let rounds = std::num::NonZeroU32::MAX;
    let options =
        Options::default().rounds_per_frame(rounds).work_budget(u64::MAX).count_blocks(true);
    let mut run = Runner::new(&file, Engine::Native, options).unwrap().start(1).unwrap();
    run.send(Input::GreenFlag).unwrap();
    for _ in 0..100 {
        run.step().unwrap();
    }
    let most = run.block_counts().unwrap().into_values().max();
    assert!(most > Some(99 * u64::from(u32::MAX)), "{most:?}");
}

#[test]
fn a_remembered_touch_ends_when_the_stage_changes() {
    let file = on_flag(|s| {
        s.say(touching_colour(Colour::hex(0x0000ff)));
        s.set_pen_colour(Colour::hex(0x0000ff));
        s.set_pen_size(9);
        s.pen_down();
        s.say(touching_colour(Colour::hex(0x0000ff)));
        s.pen_up();
        s.erase_all();
        s.say(touching_colour(Colour::hex(0x0000ff)));
    });
    assert_eq!(printed(file.bytes(), "").0, "false\ntrue\nfalse\n");
}

#[test]
fn waiting_reads_only_what_its_condition_names() {
    let script = r#"on flag {
        repeat 20 { word = "{word}{word}" }
        repeat 2000 { copies.push(word) }
        done = 1
    }"#;
    // The whole state would take 4 GB.
    let file = cat(r#"var word = "ab"; list copies: text; var done = 0"#, script);
    let steps = "steps = [{ wait_until = { variables.done = 1, lists.copies.length = 2000 } }]";
    checking(&file, 2, steps).run("test s.toml p.sb3").exits(0);
}

#[test]
fn a_wait_of_a_tenth_takes_four_frames() {
    let file = cat("", "on flag { reset_timer(); repeat 10 { wait(0.1) }; say(timer()) }");
    assert_eq!(printed(file.bytes(), "").0, "1.32\n");
}

#[test]
fn the_rounds_of_a_frame_can_be_set() {
    let scripts = "on flag { forever { count += 1 } }\non timer > 0.02 { say(count); stop_all() }";
    let file = cat("var count = 0", scripts);
    let [few, many] = [10, 30].map(|rounds| {
        let options = format!("--rounds-per-frame {rounds} --frames 2");
        printed(file.bytes(), &options).0.trim().parse::<i32>().unwrap()
    });
    assert_eq!(many - few, 20);
}

#[test]
fn a_quiet_frame_has_a_fixed_amount_of_work() {
    let rounds = |pass: &str, rest: &str| {
        let report = "on timer > 0.05 { say(count); stop_all() }";
        let sprite = format!("{rest}\non flag {{ forever {{ count += 1; {pass} }} }}\n{report}");
        let source = format!(
            "project {{ optimise = false }}\nstage {{ var count = 0; var sum = 0 }}\nsprite Cat {{ visible = false\n{sprite} }}"
        );
        printed(built(&source).bytes(), "").0.trim().parse::<i32>().unwrap() / 2
    };
    assert!((7_000..30_000).contains(&rounds("", "")));
    assert!((100..500).contains(&rounds(&"sum = sum + 1; ".repeat(100), "")));
    assert!((100..500).contains(&rounds("add()", "warp fn add() { repeat 100 { sum += 1 } }")));
    let crowd = "warp fn crowd() { repeat 150 { create_clone() } }\non flag { crowd() }
        on clone { wait_until(key_pressed(\"a\")) }";
    assert!((30..300).contains(&rounds("", crowd)));
}

#[test]
fn a_reporter_in_two_slots_is_not_run_as_two() {
    let mut parts = Parts::of(&cat("", r#"on flag { say(timer()); think("") }"#));
    let slots = parts.block("looks_say")["inputs"].clone();
    parts.block("looks_think")["inputs"] = slots;
    let folder = parts.saved();
    folder.run("run p.sb3").exits(2).complains("two slots at once; use --engine node");
    folder.run("run p.sb3 --engine node").exits(0);
    folder.run("import p.sb3 source").exits(0).complains("two slots at once");
}

#[test]
fn a_timer_hat_keeps_a_run_alive_until_it_has_fired() {
    let file = cat("", r#"on timer > 2 { say("late") }"#);
    assert_eq!(printed(file.bytes(), "").0, "late\n");
}

#[test]
fn the_caps_are_warned_of_and_can_be_lifted() {
    let scripts = r#"warp fn fill() {
            repeat born + 200001 { items.push(1) }
            repeat born + 301 { create_clone() }
        }
        on clone { born += 1 }
        on flag { fill(); wait(0); say("{items.len()} {born}") }"#;
    let file = cat("list items: int; var born = 0", scripts);
    let (said, warnings) = printed(file.bytes(), "");
    assert_eq!(said, "200000 300\n");
    assert!(warnings.contains("`items` is full") && warnings.contains("300 clones"), "{warnings}");
    assert_eq!(printed(file.bytes(), "--no-caps"), ("200001 301\n".into(), String::new()));
}

#[test]
fn an_answer_that_is_too_long_is_refused() {
    let folder = Folder::with("p.sb3", on_flag(|s| s.ask("?")).bytes());
    folder
        .run_with_input("run p.sb3", &"a".repeat(1 << 24))
        .exits(2)
        .complains("more than 16777215");
}

#[test]
fn a_run_that_ends_at_a_limit_keeps_its_last_speech() {
    let scripts = r#"warp fn hang() { say("last words"); forever { count += 1 } }
        on flag { hang() }"#;
    let folder = Folder::with("p.sb3", cat("var count = 0", scripts).bytes());
    let ran = folder.run_on_both("run p.sb3 --work-budget 999");
    ran.exits(1).prints("last words").complains("budget of work");
}

#[test]
fn an_infinite_size_is_saved_as_text() {
    let file = on_flag(|s| s.set_size(join("Infini", "ty").number()));
    let folder = Parts::of(&file).wearing("svg", br#"<svg width="0" height="0"/>"#).saved();
    for engine in ["native", "node"] {
        folder.run(&format!("run p.sb3 --state state.json --engine {engine}")).exits(0);
        assert_eq!(folder.json("state.json")["targets"][1]["size"], "Infinity");
    }
}

#[test]
fn a_picture_changes_no_later_frame() {
    let file = cat("var clicks = 0; on click { clicks += 1 }", r#"on flag { say("Hello there") }"#);
    let [plain, photographed] = [false, true].map(|takes_picture| {
        let mut game = Session::new(&file).unwrap();
        game.wait(1).unwrap();
        if takes_picture {
            game.screenshot().unwrap();
        }
        game.click(60, 50).unwrap();
        game.state().unwrap()
    });
    assert_eq!(plain, photographed);
}

/// Says what a reporter with this opcode gives, and then "done".
fn saying(opcode: &str) -> Parts {
    let mut parts = Parts::of(&cat("", r#"on flag { think(""); say("|done") }"#));
    parts.block("looks_think")["inputs"]["MESSAGE"] = json!([3, "reporter", [10, ""]]);
    let has_words = opcode == "translate_getTranslate";
    let inputs = if has_words { json!({"WORDS": [1, [10, "the same"]]}) } else { json!({}) };
    parts.blocks().insert("reporter".into(), json!({"opcode": opcode, "inputs": inputs}));
    parts
}

#[test]
fn extensions_that_need_the_world_have_stand_ins() {
    for (opcode, said) in [
        ("translate_getTranslate", "the same|done\n"),
        ("translate_getViewerLanguage", "English|done\n"),
        ("videoSensing_videoOn", "0|done\n"),
    ] {
        assert_eq!(printed(&saying(opcode).zipped(), "").0, said);
    }
    let mut speaking = saying("translate_getTranslate");
    speaking.block("looks_think")["opcode"] = json!("text2speech_speakAndWait");
    assert_eq!(printed(&speaking.zipped(), "").0, "|done\n");
}

#[test]
fn another_editors_blocks_are_refused_even_when_skipping() {
    let mut parts = saying("operator_join");
    parts.block("looks_think")["opcode"] = json!("procedures_return");
    let folder = parts.saved();
    for command in ["run p.sb3", "run p.sb3 --skip-extensions"] {
        let ran =
            folder.run(command).exits(2).complains("procedures_return").complains("TurboWarp");
        assert!(!ran.stderr.contains("--skip-extensions"), "{ran}");
    }
}

#[test]
fn a_scratch_2_project_works_in_every_command_under_any_name() {
    let older =
        scratch_2(&json!([["whenGreenFlag"], ["say:", ["concatenate:with:", "Привет ", 2]]]));
    assert_eq!(printed(&older, "").0, "Привет 2\n");

    let folder = Folder::with("class/old.sb2", older);
    folder.write("s.toml", "[[check]]\nname = 'it'\nsteps = [{ expect.said = 'Привет 2' }]");
    folder.run("test s.toml class").exits(0);
    folder.run("check class/old.sb2").exits(0);
    folder.run("show class/old.sb2").exits(0).prints("say (join [Привет ] [2])");
}
