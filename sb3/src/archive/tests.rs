use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value as Json, json};

use super::*;
use crate::limits::{BLOCK_NESTING, JSON_BYTES, PROJECT_JSON_BYTES};

const ASSET: &str = "0123456789abcdef0123456789abcdef.svg";

fn stage() -> Json {
    json!({"isStage": true, "name": "Stage", "costumes": [{"name": "plain", "md5ext": ASSET}]})
}

fn project_json() -> Vec<u8> {
    json!({"targets": [stage()]}).to_string().into_bytes()
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn plain_file() -> Vec<u8> {
    zipped(&[("project.json", &project_json()), (ASSET, b"picture")])
}

#[track_caller]
fn check_same(file: Result<Sb3, Error>) {
    let file = file.unwrap();
    assert_eq!(file.json().as_bytes(), project_json());
    assert_eq!(file.project().targets[0].name, "Stage");
    assert_eq!(file.asset(ASSET).unwrap(), b"picture");
}

#[track_caller]
fn check_refused(bytes: &[u8], cause: &str) {
    let error = Sb3::from_bytes(bytes.to_vec()).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(error.malformed_json(), None);
}

#[test]
fn packing_repeats_and_drops_duplicates() {
    let project = Sb3::from_bytes(plain_file()).unwrap().project().clone();
    let pack = |contents: &[&str]| {
        let assets = contents.iter().map(|text| (ASSET.to_owned(), text.as_bytes().to_vec()));
        Sb3::new(project.clone(), assets).unwrap().bytes().to_vec()
    };
    let (once, twice) = (pack(&["picture"]), pack(&["picture", "other"]));
    assert_eq!(once, twice);
    let file = Sb3::from_bytes(once).unwrap();
    assert_eq!(file.project(), &project);
    assert_eq!(file.bytes(), twice);
}

#[test]
fn a_project_of_many_chunks_is_packed_whole() {
    let items: Vec<String> = (0..50_000).map(|number| format!("é {number}")).collect();
    let mut stage = stage();
    stage["lists"] = json!({"long": ["long", items]});
    let project: Project = serde_json::from_value(json!({"targets": [stage]})).unwrap();
    let file = Sb3::new(project.clone(), []).unwrap();
    let read = Sb3::from_bytes(file.bytes().to_vec()).unwrap();
    assert!(read.json() == file.json() && read.project() == &project);
    assert!(Sb3::new(project, []).unwrap().bytes() == file.bytes());
}

#[test]
fn repacked_files_read_like_the_plain_one() {
    check_same(Sb3::from_bytes(plain_file()));
    check_same(Sb3::from_bytes(zipped(&[
        ("__MACOSX/project.json", b"litter"),
        ("work/Game/._project.json", b"litter"),
        (&format!("older/{ASSET}"), b"another picture"),
        ("work/Game/Project.JSON", &project_json()),
        (&format!("work\\Game\\{}", ASSET.to_uppercase()), b"picture"),
    ])));
    check_same(Sb3::from_bytes(zipped(&[("notes.txt", b"hello"), ("Game.SB3", &plain_file())])));

    let with_mark = [b"\xef\xbb\xbf".to_vec(), project_json()].concat();
    let utf16 = project_json().into_iter().flat_map(|byte| [byte, 0]);
    for json in [with_mark, [0xff, 0xfe].into_iter().chain(utf16).collect()] {
        check_same(Sb3::from_bytes(zipped(&[("project.json", &json), (ASSET, b"picture")])));
    }
}

#[test]
fn bare_json_finds_its_assets_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("anything.txt");
    fs::write(&path, project_json()).unwrap();
    fs::write(folder.path().join(ASSET), "picture").unwrap();
    check_same(Sb3::open(&path));

    fs::write(folder.path().join("marks.csv"), "private").unwrap();
    fs::write(&path, r#"{"targets": [{"costumes": [{"md5ext": "marks.csv"}]}]}"#).unwrap();
    assert_eq!(Sb3::open(&path).unwrap().asset("marks.csv"), None);
}

#[test]
fn other_files_are_named() {
    let plain = plain_file();
    check_refused(b"", "empty");
    check_refused(SCRATCH_1, "Scratch 1.4");
    check_refused(&zipped(&[("project.json", br#"{"objName": "Stage"}"#)]), "Scratch 2");
    check_refused(&zipped(&[("sprite.json", b"{}")]), "single sprite");
    check_refused(b"\n<!DOCTYPE html><title>Scratch</title>", "web page");
    check_refused(&plain[..plain.len() / 2], "cut off");
    check_refused(br#"{"targets": ["#, "cut off");
    check_refused(br#"{"name": "a package"}"#, "not a Scratch project");
    check_refused(&zipped(&[("essay.txt", b"")]), "no project.json");
}

const SCRATCH_2: &[u8] = br#"{"objName": "Stage", "children": []}"#;
const SCRATCH_1: &[u8] = b"ScratchV02\0\0";

#[test]
fn two_projects_of_any_form_are_never_one() {
    let forms = [
        ("project.json", project_json()),
        ("copy.json", project_json()),
        ("game.sb3", plain_file()),
        ("cut off.sb3", b"PK".to_vec()),
        ("download", plain_file()),
        ("game.sb2", zipped(&[("project.json", SCRATCH_2)])),
        ("older", zipped(&[("project.json", SCRATCH_2)])),
        ("oldest", SCRATCH_1.to_vec()),
        ("mail.zip", zipped(&[("deep/game.sb3", &plain_file())])),
    ];
    for (first_name, first) in &forms {
        for (second_name, second) in &forms {
            let deeper = format!("class/b/{second_name}");
            let both = zipped(&[(*first_name, &first[..]), (deeper.as_str(), &second[..])]);
            let error = Sb3::from_bytes(both).unwrap_err();
            let message = error.to_string();
            assert_eq!(error.older_project(), None);
            assert!(message.contains("several") || message.contains("cut off"), "{message}");
        }
    }
    let class = zipped(&[("a.sb3", &plain_file()), ("b.sb3", &plain_file())]);
    check_refused(&zipped(&[("project.json", &project_json()), ("rest.zip", &class)]), "several");
}

#[test]
fn a_project_does_not_hide_another_of_the_same_path() {
    let mut bytes = zipped(&[("a.sb3", &plain_file()), ("b.txt", &plain_file())]);
    while let Some(start) = bytes.windows(5).position(|name| name == b"b.txt") {
        bytes[start..start + 5].copy_from_slice(b"a.sb3");
    }
    check_refused(&bytes, "several projects");
}

#[test]
fn what_comes_with_a_project_is_no_second_one() {
    check_same(Sb3::from_bytes(zipped(&[
        ("art.zip", &zipped(&[("cat.svg", b"<svg/>")])),
        ("cat.sprite3", &zipped(&[("sprite.json", stage().to_string().as_bytes())])),
        ("build.json", br#"{"targets": [{"name": "web"}]}"#),
        ("work/game.sb3", &plain_file()),
        ("__MACOSX/work/._game.sb3", b"litter"),
    ])));
}

#[test]
fn an_entry_is_read_no_further_than_it_declares() {
    let mut bytes = plain_file();
    // The unzipped size is 24 bytes into an entry's record in the directory.
    let size = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    bytes[size] = 3;
    assert_eq!(Sb3::from_bytes(bytes).unwrap().asset(ASSET), None);
}

#[test]
fn an_older_project_is_handed_back() {
    let older = |bytes: &[u8]| {
        Sb3::from_bytes(bytes.to_vec()).unwrap_err().older_project().map(<[u8]>::to_vec)
    };
    let sb2 = zipped(&[("project.json", SCRATCH_2), ("0.svg", b"picture")]);
    for file in [SCRATCH_1, SCRATCH_2, sb2.as_slice()] {
        assert_eq!(older(file).unwrap(), file);
    }
    for (name, file) in
        [("a.sb", SCRATCH_1), ("a", SCRATCH_1), ("a.sb3", &sb2[..]), ("a", &sb2[..])]
    {
        assert_eq!(older(&zipped(&[("mail.zip", &zipped(&[(name, file)]))])).unwrap(), file);
    }
    assert_eq!(older(&[&b"\xef\xbb\xbf"[..], SCRATCH_2].concat()).unwrap(), SCRATCH_2);

    let unzipped = zipped(&[("a/b/Project.json", SCRATCH_2), ("a/b/0.svg", b"picture")]);
    let flat = zip::ZipArchive::new(Cursor::new(older(&unzipped).unwrap())).unwrap();
    let names: Vec<_> = flat.file_names_raw().map(String::from_utf8_lossy).collect();
    assert_eq!(names, ["project.json", "0.svg"]);

    let deep = format!(r#"{{"objName": "", "a": {}{}}}"#, "[".repeat(200), "]".repeat(200));
    for file in [deep.as_bytes(), &sb2[..sb2.len() / 2], &b"{}"[..]] {
        assert_eq!(older(file), None);
    }
}

#[test]
fn errors_name_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let message = Sb3::open(folder.path()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: this is a folder", folder.path().display())));
    let message = Sb3::open(folder.path().join("gone.sb3")).unwrap_err().to_string();
    assert!(message.contains("gone.sb3: there is no such file"), "{message}");
}

#[test]
fn a_malformed_project_keeps_its_json() {
    let text = r#"{"targets": [{"name": 7}]}"#;
    assert_eq!(Sb3::from_bytes(text.into()).unwrap_err().malformed_json(), Some(text));
}

#[test]
fn what_scratch_overlooks_is_forgiven() {
    let text = r#"{"targets": [{"currentCostume": 1.0}], "extensions": null,
        "monitors": [{"id": "good"}, {"x": "left"}]}"#;
    let file = Sb3::from_bytes(text.into()).unwrap();
    assert_eq!(file.project().targets[0].current_costume, 1);
    assert_eq!(file.project().monitors.len(), 1);
}

#[test]
fn json_that_unzips_past_the_limit_is_refused() {
    check_refused(&zipped(&[("project.json", &vec![b' '; JSON_BYTES + 1])]), "unzips to more");
}

#[test]
fn json_that_would_fill_the_memory_is_refused_unparsed() {
    let crowd = |part: &str, count: usize| {
        format!(r#"{{"targets": [], "other": [{}0]}}"#, part.repeat(count)).into_bytes()
    };
    for (part, count) in [(r#"{"a":0},"#, 1_450_000), ("[0],", 2_250_000), ("0,", 8_800_000)] {
        check_refused(&crowd(part, count), "would take more than 1024 MiB");
    }
    // As many list items as the website saves.
    assert!(Sb3::from_bytes(crowd("0,", PROJECT_JSON_BYTES / 2)).is_ok());
}

#[test]
fn only_blocks_inside_one_another_count_as_nested() {
    let chain = |length: usize, link: fn(String) -> Json| {
        let blocks: serde_json::Map<String, Json> =
            (0..length).map(|index| (index.to_string(), link((index + 1).to_string()))).collect();
        json!({"targets": [{"blocks": blocks}]}).to_string().into_bytes()
    };
    let inside: fn(String) -> Json = |id| json!({"inputs": {"A": [2, id], "B": [2, id]}});
    assert!(Sb3::from_bytes(chain(5 * BLOCK_NESTING, |id| json!({"next": id}))).is_ok());
    assert!(Sb3::from_bytes(chain(BLOCK_NESTING + 1, inside)).is_ok());
    check_refused(&chain(BLOCK_NESTING + 2, inside), "nested");
}

#[test]
fn sprites_are_read() {
    let json = stage().to_string();
    let bytes = zipped(&[("sprite.json", json.as_bytes()), (ASSET, b"picture")]);
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = |bytes| fs::write(&file, bytes).map(|()| Sprite3::open(&file)).unwrap();
    let sprite = open(bytes).unwrap();
    assert_eq!(sprite.target().costumes[0].name, "plain");
    assert_eq!(sprite.asset(ASSET).unwrap(), b"picture");
    for project in [plain_file(), project_json()] {
        assert!(open(project).err().unwrap().to_string().contains("whole project"));
    }
}
