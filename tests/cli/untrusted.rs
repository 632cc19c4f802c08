//! A stranger's project cannot hang or crash the command, or reach outside it.

use std::fs::File;
use std::io::ErrorKind;
use std::net::TcpListener;

use scratchproof::prelude::*;
use scratchproof::verify::Picture;
use scratchproof_sb3::limits;
use serde_json::json;

use crate::support::{Folder, Parts, SCENARIO, cat, game, on_flag, zip};

/// Doubles `word`, up to about two million letters.
const ENLARGE: &str = r#"repeat 20 { word = "{word}{word}" }"#;

/// A project that runs these lines without screen refresh. It has a `word` and a list of `items`.
fn at_full_speed(lines: &[&str]) -> Sb3 {
    let scripts = format!("warp fn work() {{\n{}\n}}\non flag {{ work() }}", lines.join("\n"));
    cat(r#"var word = "ab"; list items: text"#, &scripts)
}

fn endless_loop() -> Sb3 {
    at_full_speed(&[r#"forever { word = "again" }"#])
}

fn endless_recursion() -> Sb3 {
    cat("", "warp fn descend() { descend(); say(\"back\") }\non flag { descend() }")
}

fn hoarder() -> Sb3 {
    at_full_speed(&[ENLARGE, r#"forever { items.push("{word}{items.len()}") }"#])
}

/// The project is at fault.
#[track_caller]
fn check_stopped(file: &Sb3, command: &str, complaint: &str) {
    let folder = Folder::with("p.sb3", file.bytes());
    folder.run(&format!("{command} p.sb3")).exits(1).complains(complaint);
}

/// The file is not even run.
#[track_caller]
fn check_refused(bytes: &[u8], complaint: &str) {
    Folder::with("p.sb3", bytes).run("run p.sb3").exits(2).complains(complaint);
}

#[test]
fn an_endless_loop_runs_out_of_work_or_time() {
    let file = endless_loop();
    for engine in ["native", "node"] {
        let run = format!("run --engine {engine}");
        check_stopped(&file, &format!("{run} --work-budget 10000"), "budget of work");
        check_stopped(&file, &format!("{run} --time-limit 0.05"), "time limit");
    }
}

#[test]
fn recursion_is_limited() {
    check_stopped(&endless_recursion(), "run", "nested more than 1000000 deep");
}

#[test]
fn text_is_limited() {
    let file = at_full_speed(&[r#"forever { word = "{word}{word}" }"#]);
    check_stopped(&file, "run", "a text of more than 16777215 characters");
    check_stopped(&file, "run --engine node", "a text of more than 16777215 characters");
}

#[test]
fn memory_is_limited() {
    check_stopped(&hoarder(), "run", "more than 1024 MiB of memory");
}

#[cfg(target_os = "linux")]
#[test]
fn hoarders_and_crowds_of_clones_that_recurse_fail_alone_under_an_address_limit() {
    check_batch_survives(&hoarder());
    let source = r#"sprite Cat {
        warp fn dive(a: int, b: int, c: int) { dive(a, b, c); hide() }
        warp fn crowd() { repeat 250 { create_clone() } }
        on flag { crowd() }
        on clone { dive(1, 2, 3) }
    }"#;
    check_batch_survives(&crate::support::built(source));
}

#[cfg(target_os = "linux")]
fn check_batch_survives(hoarder: &Sb3) {
    let first_check = SCENARIO.split("[[check]]").take(2).collect::<Vec<_>>().join("[[check]]");
    let folder = Folder::with("cat.toml", first_check);
    for (name, file) in [("a", hoarder), ("b", hoarder), ("c", &game("Cat", 10))] {
        folder.write(&format!("class/{name}.sb3"), file.bytes());
    }
    let limited = r#"ulimit -v 5000000 && exec "$0" test cat.toml class --time-limit 300"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_scratchproof")]).current_dir(folder.path(""));
    let ran = crate::support::Ran::of(shell.env("RAYON_NUM_THREADS", "2"));
    ran.exits(1).prints("1024 MiB").prints("1 of 3 projects");
}

#[test]
fn pictures_count_towards_the_time_limit() {
    let scripts = "warp fn crowd() { repeat round(size()) + 20000 { create_clone() } }
        on flag {
            set_size(1200)
            set_effect(Effect.Whirl, 90)
            set_effect(Effect.Ghost, 99)
            crowd()
        }";
    let file = cat("", scripts);
    check_stopped(&file, "run --no-caps --time-limit 1.5 --screenshot stage.png", "time limit");
}

#[test]
fn speech_is_limited() {
    let chatter = on_flag(|s| s.forever(|s| s.say("more")));
    check_stopped(&chatter, "run --output-limit 1000", "the limit of 1000 bytes");
    let flood = at_full_speed(&[ENLARGE, "forever { say(word) }"]);
    check_stopped(&flood, "run", "more than 128 MiB in one frame");
    let stream = at_full_speed(&[ENLARGE, "repeat 40 { say(word) }"]);
    Folder::with("p.sb3", stream.bytes()).run("test p.sb3").exits(1).prints("more than 64 MiB");
}

#[test]
fn large_files_are_refused() {
    for (limit, complaint) in [
        (limits::FILE_BYTES, "the file has more than 256 MiB"),
        (limits::JSON_BYTES, "the JSON has more than 64 MiB"),
    ] {
        let folder = Folder::with("p.sb3", "{");
        let file = File::options().write(true).open(folder.path("p.sb3")).unwrap();
        file.set_len(limit as u64 + 1).unwrap();
        folder.run("run p.sb3").exits(2).complains(complaint);
    }
}

#[test]
fn zip_bombs_are_refused() {
    let file = game("Cat", 10);
    let mut bomb = zip(&[("project.json", file.json()), ("bomb.wav", "")]);
    // The unzipped size is 24 bytes into an entry's record in the directory.
    let size = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    bomb[size..size + 4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    check_refused(&bomb, "unzips to more than 512 MiB");

    let crowd: Vec<_> = (0..=limits::ARCHIVE_ENTRIES).map(|name| (name.to_string(), "")).collect();
    check_refused(&zip(&crowd), "more than 50000 files");
    let wrap = |inner: Vec<u8>, _: usize| zip(&[("inner.zip", inner)]);
    let onion = (0..limits::ARCHIVE_NESTING).fold(file.bytes().to_vec(), wrap);
    check_refused(&onion, "zips inside one another");
}

#[test]
fn deep_and_crowded_json_is_refused() {
    let json = |rest: String| format!("{{\"targets\": [{rest}").into_bytes();
    check_refused(&json("[".repeat(100_000)), "more than 100 levels deep");
    check_refused(&json("0,".repeat(limits::JSON_VALUES)), "more than 10000000 values");
}

/// Says a chain of `depth` operators, each of which holds the next in 1 or 2 slots.
fn nested(depth: usize, uses: usize) -> Vec<u8> {
    let mut parts = Parts::of(&on_flag(|s| s.say("")));
    parts.block("looks_say")["inputs"]["MESSAGE"] = json!([3, "level 1", [10, ""]]);
    for level in 1..=depth {
        let opcode = if uses == 1 { "operator_not" } else { "operator_or" };
        let mut block = json!({"opcode": opcode, "inputs": {}, "fields": {}});
        let slots: &[&str] = if uses == 1 { &["OPERAND"] } else { &["OPERAND1", "OPERAND2"] };
        for &slot in slots.iter().filter(|_| level < depth) {
            block["inputs"][slot] = json!([2, format!("level {}", level + 1)]);
        }
        parts.blocks().insert(format!("level {level}"), block);
    }
    parts.zipped()
}

#[test]
fn blocks_nest_up_to_the_limit() {
    let folder = Folder::with("p.sb3", nested(limits::BLOCK_NESTING, 1));
    assert_eq!(folder.run("run p.sb3").exits(0).stdout, "false\n");
    folder.run("show p.sb3").exits(0).prints("<not <not ");
    check_refused(&nested(limits::BLOCK_NESTING + 1, 1), "more than 1000 levels deep");
}

#[test]
fn links_that_never_end_are_refused() {
    let mut circle = Parts::of(&on_flag(|s| s.say("")));
    let own_id = circle.block("event_whenflagclicked")["next"].clone();
    circle.block("looks_say")["next"] = own_id;
    for (bytes, rule) in [(circle.zipped(), "[cycle]"), (nested(60, 2), "[runaway-sharing]")] {
        let folder = Folder::with("p.sb3", bytes);
        folder.run("run p.sb3").exits(1).complains(rule);
        folder.run("check p.sb3").exits(1).prints(rule);
        folder.run("show p.sb3").exits(0).prints("repeated block");
    }
}

fn wearing(format: &str, picture: &[u8]) -> Parts {
    Parts::of(&cat("", r#"on flag { say("done"); say("") }"#)).wearing(format, picture)
}

#[test]
fn vast_pictures_are_refused() {
    let vector = br#"<svg viewBox="0 0 1e9 1e9"></svg>"#;
    check_refused(&wearing("svg", vector).zipped(), "the limit is 100000 a side");
    // A GIF that says it has 9000x9000 pixels.
    let bitmap =
        b"GIF89a\x28\x23\x28\x23\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    check_refused(&wearing("png", bitmap).zipped(), "the limit is 8192 a side");
}

#[test]
fn a_costly_drawing_becomes_a_grey_box() {
    let masks = (0..12).map(|level| {
        let shape = format!("<rect width='9' height='9' mask='url(#m{})'/>", level + 1);
        format!("<mask id='m{level}'>{}</mask>", shape.repeat(10))
    });
    let masks = masks.collect::<Vec<_>>().concat();
    for (content, reason) in [
        (format!("{}{}", "<g>".repeat(20_000), "</g>".repeat(20_000)), "nest more than 128 deep"),
        (format!("{masks}<rect width='9' height='9' mask='url(#m0)'/>"), "repeat too often"),
        ("<path d='M0 0A1e30 1e30 0 1 1 1e30 1e20'/>".to_owned(), "arcs are too large"),
    ] {
        let file = wearing("svg", format!("<svg>{content}</svg>").as_bytes()).zipped();
        let ran = Folder::with("p.sb3", file).run("run p.sb3 --screenshot stage.png");
        ran.exits(0).prints("done").complains("grey box").complains(reason);
    }
}

#[test]
fn a_project_reaches_no_file_and_no_server() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/", server.local_addr().unwrap());
    let folder = Folder::with("red.sb3", on_flag(|s| s.say("")).bytes());
    folder.run("run red.sb3 --screenshot red.png").exits(0);
    let middle = |name: &str| Picture::from_png(&folder.bytes(name)).unwrap().pixel(240, 180);
    assert_eq!(middle("red.png"), [255, 0, 0]);

    let links = [folder.path("red.png").display().to_string(), "red.png".into(), address.clone()];
    let images = links.map(|link| format!("<image href='{link}' width='40' height='40'/>"));
    let drawing = format!("<svg viewBox='0 0 40 40'>{}</svg>", images.concat());
    let mut parts = wearing("svg", drawing.as_bytes());
    parts.json["extensions"] = json!(["remote", address]);
    parts.json["extensionURLs"] = json!({"remote": address});
    parts.blocks().insert("loose".to_owned(), json!({"opcode": "remote_fetch", "topLevel": true}));
    parts.assets.push(("../escaped.txt".to_owned(), b"out".to_vec()));
    folder.write("inner/p.sb3", parts.zipped());
    for engine in ["native", "node"] {
        let options = format!("--engine {engine} --skip-extensions --screenshot stage.png");
        folder.run(&format!("run inner/p.sb3 {options}")).exits(0).prints("done");
        assert_eq!(middle("stage.png"), [255, 255, 255], "{engine}");
    }
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert!(!folder.path("escaped.txt").exists());
}

#[test]
fn bad_submissions_do_not_stop_the_batch() {
    let folder = Folder::with("cat.toml", SCENARIO);
    folder.write("class/a.sb3", endless_loop().bytes());
    folder.write("class/b.sb3", endless_recursion().bytes());
    folder.write("class/c.sb3", nested(limits::BLOCK_NESTING + 1, 1));
    folder.write("class/d.sb3", game("Cat", 10).bytes());
    let report = folder.run("test cat.toml class --json --work-budget 10000").exits(1).json();
    let points = [0, 1, 2, 3].map(|index: usize| report["projects"][index]["points"].as_f64());
    assert_eq!(points, [0.0, 0.0, 0.0, 4.0].map(Some));
}

#[test]
fn names_stay_text() {
    let mut parts = Parts::of(&game("Cat", 10));
    parts.json["targets"][1]["name"] = json!("\u{1b}[2J\u{202e}]]><evil a=\"&");
    parts.block("looks_say")["parent"] = json!("elsewhere");
    let folder = Folder::with("=1+1.sb3", parts.zipped());
    folder.write("cat.toml", SCENARIO);
    let test = "test cat.toml --coverage --csv marks.csv --junit marks.xml";
    for (command, code) in [(test, 1), ("show", 0), ("check", 0)] {
        let ran = folder.run(&format!("{command} =1+1.sb3")).exits(code);
        ran.prints(r"\u{1b}[2J\u{202e}]]><evil");
    }
    assert!(folder.read("marks.csv").contains("\n'=1+1.sb3,"));
    let junit = folder.read("marks.xml");
    assert!(junit.contains(r"\u{1b}[2J\u{202e}]]&gt;&lt;evil a=&quot;&amp;"), "{junit}");
}
