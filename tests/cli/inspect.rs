//! The place of a failure, and the ways to look into a run.

use std::net::TcpListener;

use scratchproof::prelude::*;
use scratchproof::verify::{Engine, Options};

use crate::support::{Folder, SQUARE, on_flag, session};

const GAME: &str = include_str!("inputs/rewards.scratch");
const ENDLESS: &str = include_str!("inputs/endless.scratch");

fn game(condition: &str) -> Folder {
    let folder = Folder::with("main.scratch", GAME);
    folder.write("square.svg", SQUARE);
    let steps = format!(r#"[{{ press = "space", times = 2 }}, {{ expect = {condition} }}]"#);
    let check = format!("[[check]]\nname = \"scores\"\nsteps = {steps}");
    folder.write("checks.toml", format!("version = 2\nproject = \"main.scratch\"\n{check}"));
    folder
}

#[test]
fn a_spent_budget_names_the_loop_and_the_call() {
    let folder = Folder::with("main.scratch", ENDLESS);
    let ran = folder.run_on_both("run main.scratch --work-budget 1000").exits(1);
    ran.complains("in the loop at main.scratch:5; called from main.scratch:11");
    folder.run("build main.scratch -o plain.sb3").exits(0);
    folder
        .run("run plain.sb3 --work-budget 1000")
        .exits(1)
        .complains("in the loop at Cat, \"")
        .complains("repeat until");
}

#[test]
fn a_project_from_the_builder_has_its_rust_lines() {
    let line = line!() + 1;
    let file = on_flag(|s| s.forever(|s| s.change_x(random(1, 2))));
    let mut run = session(&file, Engine::Native, Options::default().work_budget(50));
    let message = run.wait(100).unwrap_err().to_string();
    assert!(message.contains(&format!("inspect.rs:{line}")), "{message}");
}

#[test]
fn a_failed_expectation_names_the_last_write() {
    for (condition, write) in [
        ("{ variables = { score = 1 } }", "\"score\" last in frame 6, at main.scratch:10"),
        ("{ lists = { seen = { length = 0 } } }", "\"seen\" last in frame 6, at main.scratch:11"),
        ("{ sprite = \"Cat\", x = 0 }", "\"x\" last in frame 6, at main.scratch:16"),
        ("{ sprite = \"Cat\", y = 5 }", "\"y\" never"),
    ] {
        game(condition).run("test checks.toml").exits(1).prints(write);
    }
}

#[test]
fn a_replay_repeats_the_seed_and_traces_each_write() {
    let folder = game("{ variables = { score = 1 } }");
    let replay = |seed: u32| {
        let words = "run --scenario checks.toml --check scores --trace score --state end.json";
        let ran =
            folder.run(&format!("{words} --seed {seed}")).exits(1).complains("\"scores\" failed");
        let score = &folder.json("end.json")["targets"][0]["variables"]["score"];
        ran.prints(&format!("frame 6: score = {score}, at main.scratch:10\n")).stdout
    };
    assert_eq!(replay(3).lines().count(), 2);
    assert_eq!(replay(3), replay(3));
    assert_ne!(replay(3), replay(4));
    folder
        .run("run --scenario checks.toml --check score")
        .exits(2)
        .complains("did you mean \"scores\"");
    folder.run("run main.scratch --trace scor").exits(2).complains("did you mean \"score\"");
}

#[test]
fn coverage_lists_the_lines_of_the_source() {
    let folder = game("{ variables = { score = { above = 0 } } }");
    folder
        .run("test checks.toml --coverage --lcov lcov.info")
        .exits(0)
        .prints("4 of 5 lines ran")
        .prints("main.scratch:20 never ran");
    let lines = "DA:10,1\nDA:11,1\nDA:15,1\nDA:16,1\nDA:20,0\nLF:5\nLH:4\nend_of_record\n";
    assert_eq!(folder.read("lcov.info"), format!("SF:main.scratch\n{lines}"));
}

#[test]
fn a_profile_counts_blocks_and_warns_of_a_slow_frame() {
    let folder = Folder::with("main.scratch", ENDLESS.replace("n >= 0", "n < 150000"));
    let profile = || folder.run("run main.scratch --profile").exits(0);
    let ran =
        profile().prints("Cat: define spin (main.scratch:4)").complains("too slow in Scratch");
    let row = ran.stdout.lines().find(|line| line.ends_with("main.scratch:6")).unwrap();
    assert_eq!(row.split_whitespace().next(), Some("150,000"));
    assert_eq!(ran.stdout, profile().stdout);

    folder.write("main.scratch", ENDLESS.replace("n >= 0", "n < 10"));
    assert_eq!(profile().stderr, "");
}

#[test]
fn a_recording_has_a_picture_for_each_change() {
    let folder = game("{ variables = { score = { above = 0 } } }");
    folder.run("run --scenario checks.toml --record run.gif").exits(0);
    let gif = folder.bytes("run.gif");
    let pictures = gif.windows(4).filter(|bytes| bytes == b"\x00\x21\xf9\x04").count();
    assert_eq!((&gif[..6], pictures), (&b"GIF89a"[..], 3));
}

#[test]
fn log_and_assert_are_heard_and_not_uploaded() {
    let source =
        |lines: &str| format!("sprite Cat {{\n var n = 2\n on flag {{\n{lines}\n say(n)\n }}\n}}");
    let folder =
        Folder::with("main.scratch", source("log(\"n is\", n)\nassert(n < 2, \"too many\")"));
    let ran = folder.run_on_both("run main.scratch").exits(1).complains("main.scratch:4: n is 2");
    ran.complains("assert(n < 2) failed at main.scratch:5: too many");
    folder.run("build main.scratch -o with.sb3").exits(0);
    folder.write("main.scratch", source(""));
    folder.run("build main.scratch -o without.sb3").exits(0);
    assert!(folder.bytes("with.sb3") == folder.bytes("without.sb3"));
}

#[test]
fn an_assert_may_not_change_the_project() {
    let source = "sprite Cat {\n var n = 0\n fn next() -> int {\n n += 1\n return n\n }\n on flag { assert(next() > 0) }\n}";
    Folder::with("main.scratch", source).run("build main.scratch").complains("changes the project");
}

#[test]
fn serve_says_that_its_port_is_in_use() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::with("main.scratch", ENDLESS)
        .run(&format!("serve --port {port}"))
        .exits(2)
        .complains(&format!("port {port} is in use"));
}
