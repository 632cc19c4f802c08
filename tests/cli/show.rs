//! `scratchproof show`

use std::process::Command;

use scratchproof::prelude::*;
use scratchproof_sb3::media::md5;
use serde_json::json;

use crate::support::{Folder, Parts, SQUARE, with_sprite};

fn platformer(level: &[&str]) -> Sb3 {
    with_sprite("Cat", |stage, cat| {
        stage.list_of("level", level.iter().copied());
        stage.cloud_variable("best", 7);
        cat.at(10, -20.5).hidden().comment("Jumps").variable("lives", "3");
        cat.when_flag_clicked(|s| s.show());
    })
}

#[test]
fn all_adds_what_scripts_do_not_show() {
    let folder = Folder::with("p.sb3", platformer(&["#..#", "## "]).bytes());
    let square = md5(SQUARE.as_bytes());
    let all = folder
        .run("show --all p.sb3")
        .exits(0)
        .prints("//   cloud variable \"☁ best\" = 7\n")
        .prints("//   list \"level\", length 2\n//     \"#..#\"\n//     \"## \"\n")
        .prints("// Cat\n//   x = 10\n//   y = -20.5\n")
        .prints("//   visible = false\n")
        .prints("//   costume = \"square\"\n")
        .prints("//   variable \"lives\" = \"3\"\n")
        .prints(&format!("//   costume \"square\": svg {square}, centre 20 20, resolution 1\n"));
    let rest: Vec<_> = all.stdout.lines().filter(|line| !line.starts_with("//   ")).collect();
    assert_eq!(rest, folder.run("show p.sb3").stdout.lines().collect::<Vec<_>>());
}

#[test]
fn json_has_the_same_facts() {
    let folder = Folder::with("p.sb3", platformer(&["#..#"]).bytes());
    let listing = folder.run("show --json p.sb3").exits(0).json();
    assert_eq!(listing, folder.run("show --all --json p.sb3").exits(0).json());
    let (stage, cat) = (&listing["targets"][0], &listing["targets"][1]);
    assert_eq!(stage["lists"], json!([{ "name": "level", "items": ["#..#"] }]));
    assert_eq!(cat["variables"], json!([{ "name": "lives", "value": "3", "is_cloud": false }]));
    assert_eq!(cat["pose"]["y"], -20.5);
    assert_eq!(cat["costumes"][0]["md5"], md5(SQUARE.as_bytes()));
    assert_eq!(cat["comments"], json!(["Jumps"]));
    assert_eq!(cat["scripts"], json!(["when flag clicked\nshow\n"]));
}

#[test]
fn assets_are_told_by_their_bytes() {
    let mut parts = Parts::of(&platformer(&[]));
    let edited = SQUARE.replace("red", "blue");
    parts.assets.last_mut().unwrap().1 = edited.clone().into_bytes();
    let id = md5(b"absent");
    parts.json["targets"][1]["sounds"] = json!([
        { "name": "pop", "assetId": id, "md5ext": format!("{id}.wav"), "dataFormat": "wav" },
    ]);
    let ran = parts.saved().run("show --all p.sb3").exits(0);
    ran.prints(&md5(edited.as_bytes())).prints("//   sound \"pop\": wav missing\n");
}

#[test]
fn an_item_stays_on_its_line() {
    let folder = Folder::with("p.sb3", platformer(&["a\nhide\u{1b}[2J\u{202e}"]).bytes());
    let ran = folder.run("show --all p.sb3").exits(0);
    ran.prints("//     \"a\\nhide\\u001b[2J\\u{202e}\"\n");
}

#[test]
fn git_diff_shows_a_changed_level() {
    let folder = Folder::with("p.sb3", platformer(&["top", "floor"]).bytes());
    let git = |arguments: &[&str]| {
        let output =
            Command::new("git").args(arguments).current_dir(folder.path(".")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    git(&["init"]);
    folder.write(".gitattributes", "*.sb3 diff=scratch\n");
    let show = format!("'{}' show --all", env!("CARGO_BIN_EXE_scratchproof"));
    git(&["config", "diff.scratch.textconv", &show]);
    git(&["add", "p.sb3"]);
    folder.write("p.sb3", platformer(&["top", "deep lava"]).bytes());
    let diff = git(&["diff", "--no-color", "--no-ext-diff", "--unified=0"]);
    assert!(diff.ends_with("\n-//     \"floor\"\n+//     \"deep lava\"\n"), "{diff}");
}
