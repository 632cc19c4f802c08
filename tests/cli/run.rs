//! `run`: a project as a console program.

use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;

use scratchproof::prelude::*;
use scratchproof::verify::Picture;
use serde_json::Value as Json;

use crate::support::{Folder, cat, on_flag};

fn echo() -> Sb3 {
    cat("", r#"on flag { forever { ask("Next?"); say(answer()) } }"#)
}

#[test]
fn speech_is_printed_in_full() {
    let long = "é".repeat(1_000);
    let file = on_flag(|s| {
        s.think("a");
        s.think(0.123456);
        s.say("");
        s.say(join(&long[..1_000], &long[1_000..]));
    });
    let ran = Folder::with("p.sb3", file.bytes()).run_on_both("run p.sb3");
    assert_eq!(ran.exits(0).stdout, format!("a0.123456\n{long}\n"));
}

#[test]
fn every_engine_knows_one_spelling_of_infinity() {
    let file = on_flag(|s| {
        for text in ["-Infinity", "-infinitY", "+inf"] {
            s.say(join(answer(), text).number());
        }
    });
    let folder = Folder::with("p.sb3", file.bytes());
    for engine in ["native", "node", "boa"] {
        let ran = folder.run(&format!("run p.sb3 --engine {engine}")).exits(0);
        assert_eq!(ran.stdout, "-Infinity\n0\n0\n", "{engine}");
    }
}

#[test]
fn questions_read_tokens_and_lines() {
    let file = on_flag(|s| {
        for question in ["read_token", "read_token", "The rest?", "Another?"] {
            s.ask(question);
            s.say(join(answer(), "|"));
        }
    });
    let folder = Folder::with("p.sb3", file.bytes());
    for engine in ["native", "node"] {
        let command = format!("run p.sb3 --engine {engine}");
        let ran = folder.run_with_input(&command, " 007\r\n\tb c\r\nlast line").exits(0);
        assert_eq!(ran.stdout, "007|\nb|\n c|\nlast line|\n", "{engine}");
    }
}

#[test]
fn a_long_input_is_read() {
    let script = r#"on flag {
        repeat 100000 { ask("read_token"); sum += number(answer()) }
        say(sum)
    }"#;
    let file = cat("var sum = 0.0", script);
    let numbers: Vec<String> = (1..=100_000).map(|number| format!("{number}")).collect();
    let ran = Folder::with("p.sb3", file.bytes()).run_with_input("run p.sb3", &numbers.join(" "));
    assert_eq!(ran.exits(0).stdout, "5000050000\n");
}

#[test]
fn asking_past_the_end_of_input_keeps_the_output_and_the_old_files() {
    let folder = Folder::with("p.sb3", echo().bytes());
    folder.write("state.json", "old");
    let ran = folder.run_with_input("run p.sb3 --state state.json", "a\n");
    assert_eq!(ran.exits(1).complains("past the end of input").stdout, "a\n");
    assert_eq!(folder.read("state.json"), "old");
}

#[test]
fn an_interactive_judge_sees_each_reply_before_it_goes_on() {
    let folder = Folder::with("p.sb3", echo().bytes());
    let mut command = folder.command("run p.sb3");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for word in ["one", "two"] {
        writeln!(input, "{word}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), word);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_state_depends_on_the_seed_and_not_on_the_engine() {
    let scripts = "list rolls: int
        on flag {
            odd = sqrt(odd)
            repeat 3 { rolls.push(random(1, 1000000)); go_to_random(); create_clone() }
        }";
    let folder = Folder::with("p.sb3", cat("var odd = -1.0", scripts).bytes());
    let state = |options: &str| {
        folder.run(&format!("run p.sb3 --state state.json {options}")).exits(0);
        folder.read("state.json")
    };
    let native = state("--seed 7");
    assert_eq!(native, state("--seed 7 --engine node"));
    assert_ne!(native, state("--seed 8"));

    let json: Json = serde_json::from_str(&native).unwrap();
    assert_eq!(json["targets"].as_array().unwrap().len(), 5);
    assert_eq!(json["targets"][0]["variables"]["odd"], "NaN");
    assert_eq!(json["targets"][1]["lists"]["rolls"].as_array().unwrap().len(), 3);
}

#[test]
fn the_screenshot_shows_the_last_frame() {
    let file = cat("", "on flag { stamp(); forever { change_x(50) } }");
    let folder = Folder::with("p.sb3", file.bytes());
    folder.run("run p.sb3 --frames 3 --screenshot shots/stage.png").exits(0);
    let picture = Picture::from_png(&folder.bytes("shots/stage.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (480, 360));
    let is_red = |x: u32| picture.pixel(240 + x, 180) == [255, 0, 0];
    assert_eq!([0, 50, 100, 150, 200].map(is_red), [true, false, false, true, false]);
}

#[test]
fn a_closed_output_is_no_fault() {
    let folder = Folder::with("p.sb3", on_flag(|s| s.forever(|s| s.say("more"))).bytes());
    let commands =
        ["run p.sb3", "run p.sb3 --frames 600 --state state.json", "show p.sb3", "check p.sb3"];
    for arguments in commands {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
    assert_eq!(folder.json("state.json")["frame"], 600);
}
