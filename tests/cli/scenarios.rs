//! `test`: scenarios, batches and their reports.

use scratchproof::prelude::*;
use scratchproof::verify::Picture;

use crate::support::{Folder, Parts, SCENARIO, cat, game, on_flag, zip};

/// `cat.toml`, a game that passes it, and one that goes the wrong way.
fn lesson() -> Folder {
    let folder = Folder::with("cat.toml", SCENARIO).and("right.sb3", game("Cat", 10).bytes());
    folder.and("left.sb3", game("Cat", -10).bytes())
}

fn one_check(steps: &str) -> String {
    format!("[[check]]\nname = 'only'\nsteps = [{steps}]")
}

#[test]
fn the_manuals_first_example_passes_on_native_and_node() {
    let manual = include_str!("../../docs/testing.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let folder = lesson();
    folder.write("manual.toml", example);
    folder.run("test manual.toml right.sb3").exits(0).prints("3 of 3 checks passed on native");
    folder.run("test cat.toml right.sb3 --engine node").exits(0).prints("checks passed on node");
    assert!(!folder.path("scratchproof-failures").exists());
}

#[test]
fn a_failure_says_what_where_and_when() {
    let folder = lesson();
    folder
        .run("test cat.toml left.sb3")
        .exits(1)
        .prints("expected: x of \"Cat\" to be changed by an amount above 0")
        .prints("seen:     from 0 to -10")
        .prints("cat.toml, line 9, frame 6, seed 1");

    let report = folder.run("test cat.toml left.sb3 --json --screenshots shots").exits(1).json();
    assert_eq!(report["ok"], false);
    assert_eq!(report["projects"][0]["points"], 2.0);
    let path = report["projects"][0]["checks"][0]["failure"]["screenshot"].as_str().unwrap();
    assert!(path.starts_with("shots"), "{path}");
    let picture = Picture::from_png(&folder.bytes(path)).unwrap();
    assert_eq!(picture.pixel(215, 180), [255, 0, 0]);
}

#[test]
fn the_first_seed_that_fails_is_named() {
    let folder = Folder::with("p.sb3", on_flag(|s| s.say(random(1, 1_000_000))).bytes());
    let first = folder.run("run p.sb3 --seed 1").exits(0).stdout;
    let check = one_check(&format!("{{ expect.said = {} }}", first.trim()));
    folder.write("s.toml", format!("project = 'p.sb3'\n{check}"));
    folder.run("test s.toml").exits(0);
    folder.write("s.toml", format!("project = 'p.sb3'\nseeds = 5\n{check}"));
    folder.run("test s.toml").exits(1).prints("seed 2");
}

#[test]
fn a_class_gets_a_row_for_each_submission() {
    let (folder, good) = (lesson(), game("Cat", 10));
    folder.write("class/a.sb3", good.bytes());
    folder.write("class/b/Renamed.SB3", game("Sprite1", 10).bytes());
    folder.write("class/c.sb3", game("Cat", -10).bytes());
    folder.write("class/d.sb3", &good.bytes()[..100]);
    folder.write("class/e.zip", zip(&[("homework/game.sb3", good.bytes())]));
    folder.write("class/f.sb3 (1)", good.bytes());
    folder.write("class/g.html", "<!DOCTYPE html>");
    folder.write("class/essay.docx", zip(&[("document.xml", "")]));
    let ran = folder.run("test cat.toml class --csv marks.csv --junit marks.xml").exits(1);
    let ran = ran.prints("4 of 6 projects and 14 of 18 checks").complains("g.html: this is not");
    assert!(!ran.stderr.contains("essay"), "{ran}");

    let marks = folder.read("marks.csv").replace('\\', "/");
    let expected = [
        "project,points,max_points,error,moves,greets,scores",
        "class/a.sb3,4,4,,2,1,1",
        "class/b/Renamed.SB3,4,4,,2,1,1",
        "class/c.sb3,2,4,,0,1,1",
        "class/d.sb3,0,4,the zip archive is cut off or damaged; download or save the project again,0,0,0",
        "class/e.zip,4,4,,2,1,1",
        "class/f.sb3 (1),4,4,,2,1,1",
    ];
    assert_eq!(marks.lines().collect::<Vec<_>>(), expected);
    let junit = folder.read("marks.xml");
    assert_eq!([junit.matches("<testcase").count(), junit.matches("<failure").count()], [18, 4]);
}

#[test]
fn a_mistake_in_a_scenario_stops_the_command() {
    let folder = lesson();
    for (right, wrong, complaint) in [
        ("points", "pionts", "line 6: unknown key `pionts`; did you mean `points`?"),
        ("right arrow", "rigth arrow", "did you mean \"right arrow\"?"),
        ("points = 2", "points = \"2\"", "expected a number"),
        ("\"moves\"", "“moves”", "curly quotes"),
    ] {
        folder.write("cat.toml", SCENARIO.replace(right, wrong));
        assert_eq!(folder.run("test cat.toml right.sb3").exits(2).complains(complaint).stdout, "");
    }
}

#[test]
fn a_name_that_the_project_lacks_gets_its_line_and_the_nearest() {
    let folder = lesson();
    folder.write("cat.toml", SCENARIO.replace("score =", "scroe ="));
    let ran = folder.run("test cat.toml right.sb3").exits(1);
    ran.prints("no variable \"scroe\"; did you mean \"score\"?").prints("cat.toml, line 19");
}

#[test]
fn having_nothing_to_test_is_no_pass() {
    let folder = lesson();
    folder.write("empty/notes.txt", "");
    folder.write("page.sb3", "<html>");
    folder.run("test empty").exits(2).complains("found nothing to test");
    folder.run("test cat.toml").exits(2).complains("found no project for cat.toml");
    folder.run("test cat.toml page.sb3").exits(2).complains("could not test page.sb3: this is not");
}

#[test]
fn coverage_lists_what_never_ran() {
    let folder = lesson();
    folder.run("test cat.toml right.sb3 --coverage").exits(0).prints("4 of 4 blocks ran");
    folder.write("s.toml", one_check("{ expect.question = 'Name?' }"));
    let ran = folder.run_on_both("test s.toml right.sb3 --coverage").exits(0);
    ran.prints("1 of 3 scripts and 1 of 4 blocks ran")
        .prints("\"when right arrow key pressed\": never ran");
}

#[test]
fn extensions_are_named_or_skipped() {
    let mut parts = Parts::of(&cat("", r#"on flag { think("aloud"); say("after") }"#));
    parts.block("looks_think")["opcode"] = "wedo2_motorOn".into();
    let folder = parts.saved();
    let check = one_check("{ expect.said = 'after' }");
    folder.write("s.toml", &check);
    folder.run("test s.toml p.sb3").exits(2).complains("cannot run the extension `wedo2`");
    folder.run("test s.toml p.sb3 --skip-extensions").exits(0).complains("skipping");
    folder.write("s.toml", format!("skip_extensions = true\n{check}"));
    folder.run("test s.toml p.sb3").exits(0).complains("skipping");
    assert_eq!(folder.run("run p.sb3 --skip-extensions").exits(0).stdout, "after\n");
}

#[test]
fn a_reference_picture_is_made_and_then_compared() {
    let folder = lesson();
    let steps =
        "{ answer = '' }, { press = 'right arrow' }, { expect.picture = 'pictures/moved.png' }";
    folder.write("tests/s.toml", one_check(steps));
    folder.run("test tests/s.toml right.sb3").exits(2).complains("--update-pictures");
    folder.run("test tests/s.toml right.sb3 --update-pictures").exits(0);
    assert!(folder.path("tests/pictures/moved.png").is_file());
    folder.run("test tests/s.toml right.sb3").exits(0);
    folder.run("test tests/s.toml left.sb3").exits(1).prints("of the stage to differ");
}

#[test]
fn projects_without_a_scenario_check_themselves() {
    let folder = Folder::empty();
    for (name, result) in [("good.sb3", "pass"), ("bad.sb3", "fail at sums")] {
        let script = format!(r#"on flag {{ say("plan 1"); say("{result}"); say("end") }}"#);
        folder.write(name, cat("", &script).bytes());
    }
    folder.run("test good.sb3").exits(0);
    folder.run("test .").exits(1).prints("fail at sums").prints("1 of 2 projects");
}
