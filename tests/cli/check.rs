//! `check` and `show` on files that the compiler would never write.

use serde_json::json;

use crate::support::{Folder, Parts, game};

fn changed(change: impl FnOnce(&mut Parts)) -> Folder {
    let mut parts = Parts::of(&game("Cat", 10));
    change(&mut parts);
    parts.saved()
}

#[test]
fn a_breach_of_the_schema_names_its_place_whether_or_not_the_model_holds_it() {
    let style = changed(|parts| parts.json["targets"][1]["rotationStyle"] = json!("sideways"));
    style.run("check p.sb3").exits(1).prints("Cat: targets[1].rotationStyle").prints("[schema]");
    let size = changed(|parts| parts.json["targets"][1]["size"] = json!("big"));
    size.run("check p.sb3").exits(1).prints("Cat: targets[1].size").prints("[schema]");
    let bare = changed(|parts| parts.json["targets"][1]["costumes"] = json!([]));
    bare.run("check p.sb3").exits(1).prints("[schema]");
    bare.run("run p.sb3").exits(1).complains("Scratch cannot open this project");
}

#[test]
fn a_list_without_items_is_the_projects_fault() {
    let folder = changed(|parts| parts.json["targets"][0]["lists"] = json!({"l": ["queue"]}));
    folder.run("check p.sb3").exits(1).prints("targets[0].lists.l").prints("[missing-part]");
}

#[test]
fn line_ends_and_direction_marks_stay_visible() {
    let name = "x\np.sb3: ok\r\u{2028}\u{202e}";
    let folder = changed(|parts| {
        parts.json["targets"][1]["name"] = json!(name);
        parts.block("looks_say")["opcode"] = json!(format!("{name}_say"));
        parts.block("data_changevariableby")["fields"]["VARIABLE"] = json!([name, "other"]);
    });
    for (command, code) in [("check p.sb3", 1), ("show p.sb3", 0)] {
        let ran = folder.run(command).exits(code).prints(r"x\np.sb3: ok\r\u{2028}\u{202e}");
        assert!(!ran.stdout.contains(['\r', '\u{2028}', '\u{202e}']), "{ran}");
        assert!(!ran.stdout.lines().any(|line| line.starts_with("p.sb3: ok")), "{ran}");
    }
}
