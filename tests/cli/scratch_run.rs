//! `scratch-run`: what the judge VNOJ relies on.

use std::fs;
use std::process::{Command, Stdio};

use scratchproof::sb3::Sb3;
use scratchproof::verify::scenario::Judge;
use scratchproof::verify::{Engine, MachineCode, Options, Runner};
use serde_json::json;

use crate::support::{Folder, Parts, Ran, SQUARE, on_flag, scratch_2, texts_in};

const SUM: &str = include_str!("../../examples/sum.scratch");

/// A folder with the source built as `p.sb3`.
fn built(source: &str) -> Folder {
    let folder = Folder::with("p.scratch", source);
    folder.write("square.svg", SQUARE);
    folder.write("win.wav", include_bytes!("../../assets/snake/win.wav"));
    folder.run("build p.scratch -o p.sb3").exits(0);
    folder
}

#[track_caller]
fn succeeds(folder: &Folder, arguments: &str, input: &str, output: &str) {
    let ran = folder.run_with_input(&format!("scratch-run {arguments}"), input).exits(0);
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), (output, ""));
}

/// Gives the one line of standard error.
#[track_caller]
fn fails(folder: &Folder, arguments: &str) -> String {
    let ran = folder.run(&format!("scratch-run {arguments}")).exits(1);
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{ran}");
    ran.stderr.trim_end().to_owned()
}

/// The command prints `output`, and so does every engine with the command's options.
#[track_caller]
fn prints_on_every_engine(source: &str, input: &str, output: &str) {
    let folder = built(source);
    succeeds(&folder, "p.sb3", input, output);
    let file = Sb3::open(folder.path("p.sb3")).unwrap();
    for (engine, machine_code) in [
        (Engine::Native, MachineCode::Never),
        (Engine::Native, MachineCode::AtOnce),
        (Engine::Node, MachineCode::Never),
    ] {
        let options = Options::default().whole_turns(true).list_cap(false).headless(true);
        let options = options.machine_code(machine_code);
        let mut player = Runner::new(&file, engine, options).unwrap().start(1).unwrap();
        let mut printed = Vec::new();
        Judge::default().run(player.as_mut(), input.as_bytes(), &mut printed).unwrap();
        assert_eq!(String::from_utf8(printed).unwrap(), output, "{engine}, {machine_code:?}");
    }
}

#[test]
fn a_bare_file_is_run_and_options_go_on_either_side() {
    let folder = built(SUM);
    for arguments in ["p.sb3", "--buffer-stdout p.sb3", "p.sb3 --buffer-stdout"] {
        succeeds(&folder, arguments, "2 40\r\n2\r\n", "42\n");
    }
    succeeds(&folder, "p.sb3", &format!("100000{}", "\n3".repeat(100_000)), "300000\n");
}

#[test]
fn check_runs_nothing() {
    let folder = built(SUM);
    succeeds(&folder, "--check p.sb3", "1 1", "");
    succeeds(&folder, "p.sb3 --check", "1 1", "");
}

#[test]
fn the_version_is_a_bare_number_and_no_file_gives_the_usage() {
    let folder = Folder::empty();
    succeeds(&folder, "--version", "", concat!(env!("CARGO_PKG_VERSION"), "\n"));
    folder.run("scratch-run").exits(0).prints("Usage: scratch-run").prints("--check");
}

#[test]
fn the_binary_answers_to_the_name_with_an_empty_environment() {
    let folder = built(SUM);
    folder.write("input", "2 40 2");
    // A link, since a file that was just written can be busy while other tests start programs.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = home.path().join(format!("scratch-run{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(env!("CARGO_BIN_EXE_scratchproof"), &program).unwrap();
    let input = Stdio::from(fs::File::open(folder.path("input")).unwrap());
    let ran = Ran::of(Command::new(program).arg(folder.path("p.sb3")).env_clear().stdin(input));
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("42\n", ""));
    ran.exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_has_no_socket_and_no_second_thread() {
    use std::io::{BufRead, BufReader};

    let folder = built(r#"sprite Cat { on flag { say("ready"); ask("") } }"#);
    let mut command = folder.command("scratch-run p.sb3");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let entries = |name: &str| fs::read_dir(format!("/proc/{}/{name}", child.id())).unwrap();
    let threads = entries("task").count();
    let mut files = entries("fd").map(|entry| fs::read_link(entry.unwrap().path()).unwrap());
    let socket = files.find(|file| file.to_string_lossy().starts_with("socket:"));
    child.wait().unwrap();
    assert_eq!((line.as_str(), threads, socket), ("ready\n", 1, None));
}

#[test]
fn a_project_with_no_asset_files_runs_without_a_warning() {
    let folder = Folder::with("p.json", on_flag(|s| s.say("hello")).json());
    succeeds(&folder, "p.json", "", "hello\n");
}

#[test]
fn a_scratch_2_project_runs_under_the_name_that_a_judge_gives_it() {
    let blocks =
        json!([["whenGreenFlag"], ["doAsk", "read_token"], ["say:", ["*", ["answer"], 2]]]);
    succeeds(&Folder::with("p.sb3", scratch_2(&blocks)), "p.sb3", "21\n", "42\n");
}

#[test]
fn a_bad_file_gets_the_phrase_of_its_stage() {
    for (contents, cause) in [("", "SyntaxError: Unexpected end of JSON input"), ("hello", "p.sb3")]
    {
        let folder = Folder::with("p.sb3", contents);
        for (arguments, phrase) in [
            ("--check p.sb3", "Not a valid Scratch file"),
            ("p.sb3", "scratch-vm encountered an error"),
        ] {
            let line = fails(&folder, arguments);
            assert!(line.starts_with(&format!("{phrase}: {cause}")), "{line}");
        }
    }
}

#[test]
fn a_missing_file_is_not_blamed_on_the_submission() {
    for arguments in ["--check p.sb3", "p.sb3"] {
        let line = fails(&Folder::empty(), arguments);
        assert!(line.starts_with("error: cannot read p.sb3"), "{line}");
    }
}

#[test]
fn an_extension_is_refused_even_in_a_loose_block() {
    for (opcode, name) in [("music_getTempo", "music"), ("pen_clear", "pen"), ("ev3_beep", "ev3")] {
        let mut parts = Parts::of(&on_flag(|s| s.say("hello")));
        let block = json!({"opcode": opcode, "topLevel": true, "x": 0, "y": 0});
        parts.blocks().insert("loose".to_owned(), block);
        let folder = parts.saved();
        for arguments in ["--check p.sb3", "p.sb3"] {
            let expected = format!("Not a valid Scratch file: Can not use extension {name}");
            assert_eq!(fails(&folder, arguments), expected);
        }
    }
}

#[test]
fn reading_past_the_end_is_a_runtime_error() {
    assert_eq!(
        fails(&built(SUM), "p.sb3"),
        "scratch-vm encountered an error: Could not read input: End of file reached"
    );
}

#[test]
fn the_run_ends_with_its_last_script() {
    let source = r#"sprite Cat {
        on flag { think("done") }
        on timer > 1 { say("late") }
    }"#;
    succeeds(&built(source), "p.sb3", "", "done");
}

#[test]
fn loops_never_yield_but_do_in_run() {
    let source = r#"sprite Cat {
        on flag { repeat 3 { think("a") } }
        on flag { repeat 3 { think("b") } }
    }"#;
    prints_on_every_engine(source, "", "aaabbb");
    assert_eq!(built(source).run("run p.sb3").exits(0).stdout, "ababab");
}

#[test]
fn the_timer_stays_at_zero() {
    let source = r#"sprite Cat {
        on flag { wait(2); say(timer()) }
    }"#;
    prints_on_every_engine(source, "", "0\n");
    let with_hat = source.replace("on flag", "on timer > 1 { say(\"late\") }\n on flag");
    succeeds(&built(&with_hat), "p.sb3", "", "0\n");
}

/// Each file starts with a line for its input, and a line for its output.
#[test]
fn programs_print_what_they_print_on_the_judge() {
    for (name, source) in texts_in("tests/cli/inputs/judged") {
        println!("{name}");
        let [input, output] = ["// reads ", "// prints "].map(|label| {
            let quoted = source.lines().find_map(|line| line.strip_prefix(label));
            serde_json::from_str::<String>(quoted.unwrap()).unwrap()
        });
        prints_on_every_engine(&source, &input, &output);
    }
}
