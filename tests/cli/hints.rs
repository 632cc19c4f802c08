//! The hints of `check`, and `test --mutants`.

use crate::support::{Folder, built};

fn rules_for(scripts: &str) -> Vec<String> {
    let source = format!(
        "project {{\noptimise = false\nchecks = false\n}}\nstage {{ var score = 0 }}\nsprite Cat {{\n{scripts}\n}}"
    );
    let folder = Folder::with("p.sb3", built(&source).bytes());
    let report = folder.run("check p.sb3 --json").exits(0).json();
    let findings = report["files"][0]["findings"].as_array().unwrap().iter();
    findings
        .filter(|it| it["severity"] == "hint")
        .map(|it| it["rule"].as_str().unwrap().to_owned())
        .collect()
}

/// Each paragraph of the file is a rule's name, scripts with that bug, `--`, and their repair.
#[test]
fn each_bug_gets_its_hint_and_its_repair_none() {
    for case in include_str!("hints.txt").split("\n\n") {
        let (rule, scripts) = case.split_once('\n').unwrap();
        let (wrong, right) = scripts.split_once("\n--\n").unwrap();
        assert_eq!(rules_for(wrong), [rule], "{wrong}");
        assert_eq!(rules_for(right), [""; 0], "{right}");
    }
}

#[test]
fn a_hint_names_its_line_and_can_be_silenced() {
    let folder = Folder::with("p.scratch", "sprite Cat {\non flag { say(answer()) }\n}");
    folder
        .run("check p.scratch")
        .exits(0)
        .prints("p.scratch:2: no question")
        .prints("ok, with 1 hint");
    assert_eq!(
        folder.run("check p.scratch --allow answer-without-ask").exits(0).stdout,
        "p.scratch: ok\n"
    );
    assert_eq!(rules_for("/// answer-without-ask\non flag { say(answer()) }"), [""; 0]);
}

#[test]
fn source_gets_hints_at_hats_and_none_for_a_body_that_does_nothing() {
    let source = "sprite Cat {\non message \"a\" { repeat 2 { let unused = 1 } }\n}";
    let checked = Folder::with("p.scratch", source).run("check p.scratch").exits(0);
    checked.prints("p.scratch:2: nothing sends").prints("ok, with 1 hint");
}

#[test]
fn mutants_that_the_checks_let_through_are_listed() {
    let source = "sprite Cat {\non key \"a\" {\nchange_x(10)\nturn_right(5)\n}\n}";
    let check =
        "[[check]]\nname = 'a'\nsteps = [{ press = 'a' }, { expect = { sprite = 'Cat', x = 10 } }]";
    let folder = Folder::with("p.scratch", source).and("c.toml", check);
    let run = "test c.toml p.scratch --mutants";
    folder
        .run(run)
        .exits(0)
        .prints("2 of 5 were caught")
        .prints("p.scratch:4")
        .prints("11 in place of 5");
    let report = folder.run(&format!("{run} --json")).json();
    assert_eq!(report["projects"][0]["mutants"]["survivors"][0]["change"], "taken out");
}
