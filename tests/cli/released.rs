//! The files that users stored with a release, and the commands that they ran, keep working.

use std::fs;

use serde_json::Value as Json;

use crate::support::{Folder, inside, texts_in};

/// A file's text, with the same line ends in any checkout.
fn read(name: &str) -> String {
    fs::read_to_string(inside("tests/cli/released").join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_command_lines_work() {
    let folder = Folder::empty();
    for (name, _) in texts_in("tests/cli/released/files") {
        folder.write(&name, read(&format!("files/{name}")));
    }
    for paragraph in read("commands.txt").split("\n\n").skip(1) {
        let lines: Vec<_> = paragraph.lines().map(|line| line.split_once(' ').unwrap()).collect();
        let given = |word: &str| lines.iter().find(|line| line.0 == word).map(|line| line.1);
        let command = given("$").unwrap();
        println!("{command}");
        let ran = folder.run_with_input(command, given("input").unwrap_or_default());
        let mut ran = ran.exits(given("exits").map_or(0, |code| code.parse().unwrap()));
        for &(word, rest) in &lines {
            match (word, rest.split_once(' ')) {
                ("$" | "input" | "exits", _) => {}
                ("prints", _) => ran = ran.prints(rest),
                ("writes", Some((file, part))) => {
                    let bytes = folder.bytes(file);
                    assert!(String::from_utf8_lossy(&bytes).contains(part), "{file} lacks {part}");
                }
                ("fields", None) => check_report(rest, &ran.stdout),
                ("fields", Some((report, file))) => check_report(report, &folder.read(file)),
                _ => panic!("`{word} {rest}` means nothing"),
            }
        }
    }
}

fn check_report(name: &str, today: &str) {
    let released = serde_json::from_str(&read(&format!("reports/{name}.json"))).unwrap();
    check_fields(name, &released, &serde_json::from_str(today).unwrap());
}

/// Each field is still there and of its kind. Values may be corrected, and fields added.
fn check_fields(place: &str, released: &Json, today: &Json) {
    let is_same_kind = std::mem::discriminant(released) == std::mem::discriminant(today);
    assert!(released.is_null() || is_same_kind, "{place} was {released} and is {today}");
    if let Some(first) = released.get(0) {
        check_fields(&format!("{place}[0]"), first, &today[0]);
    }
    for (key, value) in released.as_object().into_iter().flatten() {
        let field = today.get(key).unwrap_or_else(|| panic!("{place} has lost `{key}`"));
        check_fields(&format!("{place}.{key}"), value, field);
    }
}
