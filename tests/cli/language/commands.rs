//! Source on the command line.

use crate::support::Folder;

const HELLO: &str = "sprite Cat { on flag { say(\"Hello\") } }";

#[test]
fn the_starter_is_tidy_builds_and_passes_its_checks() {
    let folder = Folder::empty();
    folder.run("new stars --text").exits(0);
    folder.run("fmt stars --check").exits(0);
    folder.run("build stars").exits(0).prints("stars.sb3");
    folder.run("check stars/dist/stars.sb3 stars").exits(0);
    folder.run("show stars/main.scratch").exits(0).prints("when I start as a clone");
    folder.run("test stars").exits(0);
}

#[test]
fn paths_start_from_the_file_that_holds_them() {
    let folder = Folder::with("main.scratch", "use \"parts/cat.scratch\"\nconst BONUS = 100");
    let cat = r#"use "../main.scratch"
        sprite Cat {
            list level: int = lines("level.txt")
            list saved = json("saved.json")
            on flag { say("{level.len()} {level[2] + BONUS} {saved[2]}") }
        }"#;
    folder.write("parts/cat.scratch", cat);
    folder.write("parts/level.txt", "\u{feff}4\r\n5\r\n\r\n");
    folder.write("parts/saved.json", r#"[1, "two"]"#);
    folder.run("run main.scratch").exits(0).prints("2 105 two");
    folder.run("build . -o parts/level.txt").exits(2).complains("the same file as the input");
    folder.write("parts/level.txt", "4\nfive\n");
    folder.run("run .").exits(1).complains("line 2 of level.txt is not a whole number");
}

#[test]
fn every_command_shows_mistakes_with_their_place() {
    let folder = Folder::with("main.scratch", HELLO.replace("say", "sya"));
    for command in ["build", "check", "show", "run", "test", "measure"] {
        folder.run(&format!("{command} main.scratch")).exits(1).complains("main.scratch:1:24");
    }
    assert!(!folder.path("dist").exists());
    folder.run("build other.scratch").exits(2).complains("there is no such file");
    folder.write("wide.scratch", b"\xff\xfes\0");
    folder.run("build wide.scratch").exits(2).complains("save it again as UTF-8");
}

#[test]
fn fmt_rewrites_only_what_it_can_read() {
    let folder = Folder::with("a.scratch", HELLO);
    folder.run("fmt . --check").exits(1).prints("a.scratch: not formatted");
    assert_eq!(folder.read("a.scratch"), HELLO);
    folder.write("b.scratch", "sprite {");
    folder.run("fmt .").exits(1).complains("b.scratch:1:8");
    assert_eq!(
        folder.read("a.scratch"),
        "sprite Cat {\n    on flag {\n        say(\"Hello\")\n    }\n}\n"
    );
    assert_eq!(folder.read("b.scratch"), "sprite {");
}
