//! `pull`. The files that the real editor saves are tried in `browser/pull.test.js`.

use super::examples::copy;
use crate::support::{Folder, inside};

const SOURCE: &str = include_str!("pull/main.scratch");

/// The source in `game`, and `edited.sb3` as a build of other source.
fn edited(source: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty();
    for name in ["game", "other"] {
        copy(&inside("tests/cli/language/pull"), &folder.path(name));
    }
    folder.write("other/main.scratch", source);
    files.iter().for_each(|(name, text)| folder.write(&format!("other/{name}"), text));
    folder.run("build other -o edited.sb3").exits(0);
    folder
}

#[test]
fn an_edit_is_made_just_so_or_not_at_all() {
    for line in include_str!("pull/edits.txt").lines().filter(|line| !line.starts_with("//")) {
        let parts: Vec<_> = line
            .split(" |")
            .map(|it| it.strip_prefix(' ').unwrap_or(it).replace("\\n", "\n"))
            .collect();
        let (fate, wanted) = (parts[0].as_str(), SOURCE.replace(&parts[1], &parts[2]));
        let folder = edited(&wanted, &[]);
        folder
            .run("pull edited.sb3 game")
            .exits(i32::from(fate == "not pulled"))
            .prints(&format!(": {fate}: "));
        let expected = if fate == "pulled" { wanted.as_str() } else { SOURCE };
        assert_eq!(folder.read("game/main.scratch"), expected, "{line}");
    }
}

#[test]
fn files_are_written_but_not_by_a_check_and_line_ends_stay() {
    let wanted = SOURCE.replace("second\n", "second\n    costume ring = \"ring.svg\"\n");
    let ring = include_str!("pull/dot.svg").replace("red", "none");
    let files = [("ring.svg", ring.as_str()), ("box.svg", &ring.replace("18", "9"))];
    let (folder, on_windows) =
        (edited(&wanted, &files), |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    folder.write("game/main.scratch", on_windows(SOURCE));
    folder.run("pull edited.sb3 game --check").exits(1).prints("2 to pull");
    assert!(!folder.path("game/ring.svg").exists());
    folder.run("pull edited.sb3 game").exits(0).prints("2 pulled");
    assert_eq!(folder.read("game/main.scratch"), on_windows(&wanted));
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(&format!("game/{name}")), *text));
    folder.run("pull edited.sb3 game --check").exits(0).prints("nothing to pull");
}

#[test]
fn a_comment_outlives_its_statement() {
    let shorter = SOURCE.replace("        // Thinking takes time.\n        say(\"Hm\")\n", "");
    let folder = edited(&shorter, &[]);
    folder.run("pull edited.sb3 game").exits(0);
    let expected = shorter.replace("on key \"c\"", "// Thinking takes time.\n    on key \"c\"");
    assert_eq!(folder.read("game/main.scratch"), expected);
}

#[test]
fn an_edit_that_would_change_what_scripts_start_from_is_never_taken_for_done() {
    let lives = "const N = 3\nsprite A { var lives = N\non flag { move_steps(N); lives -= 1; say(lives) } }";
    let pair = "sprite A { var a = 1\nvar b = 20\non flag { a += 1; b += 1; say(a); say(b) } }";
    for (source, edits) in [
        (lives, &[("\"STEPS\":[1,[4,3]]", "\"STEPS\":[1,[4,50]]")][..]),
        (pair, &[("\"a\"", "\"old\""), ("\"b\"", "\"a\"")]),
    ] {
        let folder = Folder::with("main.scratch", source);
        let built = scratchproof::language::build(folder.path("main.scratch")).unwrap();
        let json = edits.iter().fold(built.file().json().to_owned(), |json, (old, new)| {
            assert!(json.contains(old), "{json}");
            json.replace(old, new)
        });
        folder.write("edited/project.json", json);
        folder.run("pull edited/project.json main.scratch");
        assert_eq!(
            folder.run("run main.scratch").stdout,
            folder.run("run edited/project.json").stdout
        );
    }
}
