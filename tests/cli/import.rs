//! `import`: what it writes builds to a project that plays as the original does.

use std::collections::BTreeMap;
use std::path::Path;

use scratchproof::import::import;
use scratchproof::language;
use scratchproof::sb3::Sb3;
use scratchproof::verify::{self, Engine, Input, Options, Runner, lint};
use serde_json::{Value as Json, json};

use crate::support::{Folder, Parts, built, inside, texts_in};

/// Enough for a game, and soon spent by a project that only spins.
const WORK: u64 = 3_000_000;
const KEYS: [&str; 7] = ["space", "right arrow", "up arrow", "left arrow", "a", "down arrow", "s"];

/// The state, the events and every tenth picture of a run with busy hands, or what ended it.
fn play(file: &Sb3, engine: Engine, frames: usize) -> Vec<Json> {
    let mut seen = Vec::new();
    let mut run = || -> verify::Result<()> {
        let options = Options::default().work_budget(WORK).pictures(true).skip_extensions(true);
        let mut player = Runner::new(file, engine, options)?.start(7)?;
        player.send(Input::GreenFlag)?;
        for number in 0..frames {
            let frame = player.step()?;
            let picture = (number % 10 == 0).then(|| player.screenshot()).transpose()?;
            let picture = picture.map(|it| scratchproof_sb3::media::md5(&it.to_png().unwrap()));
            seen.push(json!([player.state()?, format!("{frame:?}"), picture]));
            let key = KEYS[number / 9 % KEYS.len()].to_owned();
            let (x, y) = ((number * 37 % 400) as f64 - 200.0, (number * 23 % 300) as f64 - 150.0);
            player.send(match number % 9 {
                _ if frame.question.is_some() => Input::Answer((number % 4).to_string()),
                1 => Input::KeyDown(key),
                7 => Input::KeyUp(key),
                step => Input::Mouse { x, y, down: step == 4 },
            })?;
        }
        Ok(())
    };
    let ending = run().err().map(|error| json!(format!("{:?}", error.kind())));
    seen.into_iter().chain(ending).collect()
}

fn files_of(file: &Sb3) -> BTreeMap<String, Vec<u8>> {
    let imported = import(file).unwrap();
    imported.files().map(|(path, bytes)| (path.to_owned(), bytes.to_owned())).collect()
}

/// Gives the source, having checked all that `import` promises.
#[track_caller]
fn round_trip(file: &Sb3, engine: Engine, frames: usize) -> String {
    let (files, folder) = (files_of(file), Folder::empty());
    files.iter().for_each(|(path, bytes)| folder.write(path, bytes));
    let built = language::build(folder.path("")).unwrap();
    let rebuilt = Sb3::from_bytes(built.file().bytes().to_vec()).unwrap();
    let (before, after) = (play(file, engine, frames), play(&rebuilt, engine, frames));
    for (frame, (before, after)) in before.iter().zip(&after).enumerate() {
        let [shown_before, shown_after] = [before, after].map(Json::to_string);
        assert!(before == after, "frame {frame}:\n{shown_before:.2000}\n{shown_after:.2000}");
    }
    assert_eq!(before.len(), after.len());
    assert!(files_of(&rebuilt) == files, "the second import differs");
    let is_sound = |file: &Sb3| !lint::check(file).iter().any(lint::Finding::is_error);
    assert!(is_sound(&rebuilt) || !is_sound(file), "{:#?}", lint::check(&rebuilt));
    let sources = files.into_iter().filter(|(path, _)| path.ends_with(".scratch"));
    let sources = sources.map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()));
    let tidy = |(path, text): (String, String)| {
        assert_eq!(language::format_text(&text, &path).unwrap(), text);
        format!("// {path}\n{text}\n")
    };
    sources.map(tidy).collect()
}

/// Each file in the folder is built, and its import is kept as a snapshot.
#[test]
fn these_projects_come_back_as_this_source() {
    for (name, text) in texts_in("tests/cli/import") {
        let source = round_trip(&built(&text), Engine::Node, 30);
        insta::with_settings!({ snapshot_path => "import/snapshots" }, {
            insta::assert_snapshot!(name.trim_end_matches(".scratch"), source);
        });
    }
}

#[test]
fn both_games_and_the_examples_come_back_the_same() {
    let folder = Folder::empty();
    for game in ["snake", "cube"] {
        folder.run(&format!("build {game} -o game.sb3")).exits(0);
        round_trip(&Sb3::open(folder.path("game.sb3")).unwrap(), Engine::Native, 60);
    }
    for example in ["examples/platformer", "examples/blossom", "tests/cli/language/exact.scratch"] {
        let bytes = language::build(inside(example)).unwrap().file().bytes().to_vec();
        round_trip(&Sb3::from_bytes(bytes).unwrap(), Engine::Native, 60);
    }
}

#[test]
fn what_no_compiler_would_write_comes_back_the_same() {
    let mut parts = Parts::of(&built(
        r#"stage { var score = 1 }
        sprite Cat {
            fn show_it(it: any, loud: bool) { say("{it} {loud}") }
            on flag { score = random(1, 9) - random(10, 900); show_it(score, _); show_it(_, true) }
            on flag { score += 1; show_monitor(score) }
        }"#,
    ));
    parts.json["monitors"] = json!([{"id": "current_year", "opcode": "sensing_current", "mode": "default",
        "params": {"CURRENTMENU": "YEAR"}, "value": 2018, "visible": true}]);
    let inputs = parts.block("operator_subtract")["inputs"].as_object_mut().unwrap();
    let first = inputs.shift_remove("NUM1").unwrap();
    inputs.insert("NUM1".to_owned(), first);
    parts.block("procedures_prototype")["mutation"]["argumentdefaults"] = json!(r#"[1, "maybe"]"#);
    parts.block("data_changevariableby")["fields"]["VARIABLE"] = json!(["ghost", "undeclared"]);
    // JavaScript puts this key first, and so this script runs first.
    let early = json!({"opcode": "event_whenflagclicked", "topLevel": true, "next": "step"});
    let step = json!({"opcode": "motion_setx", "parent": "7", "inputs": {"X": [3, [12, "score", "data0"], [4, ""]]}});
    parts.blocks().extend([("7".to_owned(), early), ("step".to_owned(), step)]);
    parts.blocks().insert("loose".to_owned(), json!([12, "score", "data0", 0, 0]));
    let source = round_trip(&Sb3::from_bytes(parts.zipped()).unwrap(), Engine::Node, 3);
    for expected in
        ["NUM2: random(10, 900), NUM1:", "show_it(1, true)", "var ghost = 0", "loose score"]
    {
        assert!(source.contains(expected), "{expected} is not in\n{source}");
    }
}

#[test]
fn long_lists_go_to_files() {
    let list = |item: fn(usize) -> String| (0..300).map(item).collect::<Vec<_>>().join(", ");
    let file = built(&format!(
        "stage {{ list a = [{}]; list b = [{}]; list c: any = [{}, 1] }}",
        list(|number| format!("{number}.5")),
        list(|number| format!("\" {number}\"")),
        list(|number| format!("\"\\n{number}\"")),
    ));
    let source = round_trip(&file, Engine::Native, 1);
    for expected in ["a: num = lines(\"Stage/a.txt\")", "b: text = lines(", "c: any = json("] {
        assert!(source.contains(expected), "{expected} is not in\n{source}");
    }
}

#[test]
fn the_command_fills_only_a_new_folder_and_says_why_checks_are_off() {
    let file =
        built(r#"project { checks = false }; sprite Cat { on flag { start_sound("gone") } }"#);
    let folder = Folder::with("cat.sb3", file.bytes());
    folder.run("import cat.sb3 cat").exits(0).complains("there is no sound called \"gone\"");
    folder.run("build cat").exits(0);
    folder.write("cat/Cat.scratch", "my work");
    folder.run("import cat.sb3 cat").exits(2).complains("it is not empty");
    assert_eq!(folder.read("cat/Cat.scratch"), "my work");
    folder.run("import cat/Cat.scratch.sb3 other").exits(2);
    assert!(!folder.path("other").exists());
}

#[test]
fn a_project_too_large_to_upload_comes_back_with_the_limits_off() {
    let pages = format!("list pages = [\"{}\"; 5300]", "x".repeat(1_000));
    let file = built(&format!("project {{ upload_limits = false }}; stage {{ {pages} }}"));
    assert!(round_trip(&file, Engine::Native, 1).contains("upload_limits = false"));
}

#[test]
fn scripts_in_a_circle_are_refused() {
    let mut parts = Parts::of(&built("sprite Cat { on flag { show(); hide() } }"));
    parts.block("looks_hide")["next"] = parts.block("looks_hide")["parent"].clone();
    parts.saved().run("import p.sb3 out").exits(2).complains("circle");
}

#[test]
#[ignore = "needs SCRATCHPROOF_FILES, a list of files with one on each line"]
fn public_projects_come_back_the_same() {
    let list = std::env::var("SCRATCHPROOF_FILES").unwrap();
    let fails = |path: &&str| {
        println!("{path}");
        let file = verify::open(Path::new(path)).unwrap();
        std::panic::catch_unwind(|| round_trip(&file, Engine::Native, 150)).is_err()
    };
    let failed: Vec<_> = list.lines().filter(fails).collect();
    assert!(list.lines().count() > 0 && failed.is_empty(), "{failed:#?}");
}
