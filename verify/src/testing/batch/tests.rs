use std::fs;

use super::*;
use crate::play::Session;
use crate::play::fixture::project;

const GAME: [&str; 4] = [
    "flag|say Hello|ask Name?|echo",
    "key right arrow|move 10",
    "clicked|score 1",
    "receive Win|say You win",
];

/// Runs one check, worth 2 points, on each of the files that `folder` holds.
fn run_in(folder: &Path, steps: &str, settings: &Settings) -> Result<Report> {
    let scenario = folder.join("s.toml");
    let head =
        "other_names = { Hero = ['Cat'] }\n[[check]]\nname = '=it'\npoints = 2\nseeds = [7, 8]";
    fs::write(&scenario, format!("{head}\nsteps = [{steps}]")).unwrap();
    Suite::find(&[folder])?.run(settings)
}

fn folder_with(scripts: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sb3"), project(scripts).bytes()).unwrap();
    folder
}

/// `complaint` is part of the report, or empty for steps that pass.
#[track_caller]
fn check(steps: &str, complaint: &str) {
    let report = run_in(folder_with(&GAME).path(), steps, &Settings::default()).unwrap();
    assert_eq!(report.ok, complaint.is_empty(), "{report}");
    assert!(report.to_string().contains(complaint), "{report}");
}

#[test]
fn inputs_reach_the_project() {
    let taps = "{ press = 'right arrow', times = 2 }, { expect = { sprite = 'Hero', x = 20 } }";
    check(&format!("{{ answer = '' }}, {taps}"), "");
    check(taps, "seen:     0");
    check("{ click = 'Hero' }, { expect = { variables = { score = { change = 1 } } } }", "");
    check("{ expect = { question = 'name?' } }, { answer = 'Ada' }, { expect.said = 'Ada' }", "");
    check("{ broadcast = 'win' }, { wait_until = { said = { contains = 'win' } } }", "");
    check("{ set = { names = [1, 2] } }, { expect = { lists = { names = [1, 2] } } }", "");
    check("{ move_mouse = [30, -30] }, { expect = { sprite = 'Cat', touching = 'mouse' } }", "");
}

#[test]
fn failures_say_what_where_and_when() {
    check("{ expect = { sprite = 'Cat', x = 5 } }", "expected: x of \"Cat\" to be 5");
    check("{ wait_until.clones = 1, max_frames = 4 }", "s.toml, line 6, frame 5, seed 7");
    check("{ answer = 'Ada' }, { expect.said = 'Hello' }", "\"Ada\" since the last input");
    check("{ expect.not_said = 'hello' }", "not to say");
    check("{ expect.running = false }", "one still runs");
    check("{ expect.lists.names.length = 2 }", "[\"Ada\"], of length 1");
    check("{ expect = { sprite = 'Cat', touching = 'edge' } }", "no touch");
    check("{ expect.variables.scor = 0 }", "did you mean \"score\"?");
    check("{ broadcast = 'Winn' }, { expect.running = true }", "did you mean \"Win\"?");
}

#[test]
fn coverage_names_what_never_ran() {
    let settings = Settings { coverage: true, ..Settings::default() };
    let report = run_in(folder_with(&GAME).path(), "{ expect.running = true }", &settings).unwrap();
    let coverage = report.projects[0].coverage.as_ref().unwrap();
    assert_eq!((coverage.scripts_run, coverage.scripts), (1, 4));
    assert_eq!((coverage.blocks_run, coverage.blocks), (2, 6));
    assert_eq!(coverage.unrun[0].blocks, ["say (answer)"]);
    assert_eq!(coverage.unrun[1].script, "when right arrow key pressed");
}

#[test]
fn a_self_checking_project_runs_until_its_end() {
    let passes = |script: &str| {
        let settings = Settings { max_frames: 10, ..Settings::default() };
        Suite::find(&[folder_with(&[script]).path()]).unwrap().run(&settings).unwrap().ok
    };
    assert!(passes("flag|say plan 1|say pass|say end|forever|move 1"));
    assert!(!passes("flag|say plan 1|say pass|forever|move 1"));
}

#[test]
fn a_session_drives_a_project() -> Result<()> {
    let mut game = Session::new(&project(&GAME))?;
    assert!(game.finish(5).is_err());
    game.answer("Ada")?;
    game.finish(5)?;
    game.set("score", 4)?;
    game.click_sprite("Cat")?;
    game.hold("right arrow")?;
    game.wait_until(1, |state| state.targets[1].x == crate::Scalar::from(10))?;
    assert_eq!(game.said(), ["Hello", "Ada"]);
    assert_eq!(game.variable("score")?, crate::Scalar::from(5));
    assert_eq!(game.clone_count("Cat")?, 0);
    Ok(())
}
