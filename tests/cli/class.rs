//! `test --class`, with its marks, pages and results for Gradescope.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::Value as Json;

use crate::support::{Folder, SCENARIO, game, inside, texts_in, zip};

const PHOTO: &[u8] = b"\xff\xd8\xff\xe0 a photo";

fn good() -> Vec<u8> {
    game("Cat", 10).bytes().to_vec()
}

/// It earns 2 points of 4.
fn backwards() -> Vec<u8> {
    game("Cat", -10).bytes().to_vec()
}

fn class_of(files: &[(&str, Vec<u8>)]) -> Folder {
    let folder = Folder::with("cat.toml", SCENARIO);
    folder.write("class.zip", zip(files));
    files.iter().for_each(|(name, contents)| folder.write(&format!("class/{name}"), contents));
    folder
}

/// The folder and the zip must both give `expected`, as `student points` for each row.
#[track_caller]
fn check(folder: &Folder, expected: &[&str]) {
    for source in ["class", "class.zip"] {
        let report = folder.run(&format!("test cat.toml {source} --class --json")).json();
        let row = |it: &Json| {
            format!("{} {}", it["student"].as_str().unwrap(), it["points"].as_f64().unwrap())
        };
        let rows: Vec<String> = report["projects"].as_array().unwrap().iter().map(row).collect();
        assert_eq!(rows, expected, "{source}");
    }
}

fn moodle() -> Folder {
    class_of(&[
        ("Zoé_11_assignsubmission_file/game.sb3", good()),
        ("Zoé_11_assignsubmission_onlinetext/onlinetext.html", b"<p>Done</p>".to_vec()),
        ("Twin_12_assignsubmission_file/game.sb3", backwards()),
        ("Twin_13_assignsubmission_file/IMG_1.jpg", PHOTO.to_vec()),
        ("=Link_14_assignsubmission_onlinetext/onlinetext.html", b"<a>here</a>".to_vec()),
        ("__MACOSX/._game.sb3", Vec::new()),
    ])
}

#[test]
fn moodle_gives_every_pupil_a_row_that_excel_reads() {
    let folder = moodle();
    check(&folder, &["=Link 0", "Twin (12) 2", "Twin (13) 0", "Zoé 4"]);
    let ran = folder.run("test cat.toml class.zip --class --csv marks.csv").exits(1);
    ran.prints("only a picture (IMG_1.jpg)").prints("only a link or a web page");
    let marks = folder.read("marks.csv");
    let header = "\u{feff}student,project,points,max_points,error,moves,greets,scores,not_marked\n";
    assert!(marks.starts_with(header), "{marks}");
    assert!(marks.contains("\n'=Link,") && marks.contains("\nZoé,class.zip"), "{marks}");
}

#[test]
fn no_pupil_is_lost_to_a_leading_dot_or_a_download_that_was_cut_off() {
    let files = [
        ("Ada_1_assignsubmission_file/game.sb3", good()),
        ("Bo_2_assignsubmission_file/.sb3", good()),
    ];
    let folder = class_of(&files);
    check(&folder, &["Ada 4", "Bo 4"]);
    // A zip that stores its files as they are holds each project's own end.
    folder.write("cut.zip", [&zip(&files)[..30], &good()].concat());
    folder.run("test cat.toml cut.zip --class").exits(2).complains("cut off");
}

#[test]
fn canvas_marks_the_last_upload_that_opens() {
    let folder = class_of(&[
        ("one_7_99_game.sb3", backwards()),
        ("one_LATE_7_100_game-1.sb3", good()),
        ("one_LATE_7_101_cut.sb3", good()[..50].to_vec()),
        ("two_8_link.html", b"<html>".to_vec()),
    ]);
    check(&folder, &["one 4", "two 0"]);
    let ran = folder.run("test cat.toml class.zip --class");
    ran.prints("one: marked one_LATE_7_100_game-1.sb3, and not one_7_99_game.sb3 or ");
}

#[test]
fn classroom_marks_the_newest_file() {
    let folder = class_of(&[
        ("Game - Pupil A.sb3", backwards()),
        ("Game - Pupil A(1).sb3", good()),
        ("My cat - Pupil B.sb3", backwards()),
        ("Photo - Pupil C.jpg", PHOTO.to_vec()),
    ]);
    check(&folder, &["Pupil A 4", "Pupil B 2", "Pupil C 0"]);
    let first = File::options().write(true).open(folder.path("class/Game - Pupil A.sb3")).unwrap();
    first.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    folder.run("test cat.toml class --class").prints("marked Game - Pupil A.sb3, and not");
}

#[test]
fn a_second_run_takes_no_output_for_a_pupil() {
    let folder = class_of(&[("a/game.sb3", good()), ("b.sb3", backwards())]);
    fs::create_dir(folder.path("class/c")).unwrap();
    for _ in 0..2 {
        let ran = folder.run("test cat.toml class --class --csv class/m.csv --report class/pages");
        ran.exits(1).prints("c: nothing was handed in").prints("1 of 3 projects");
    }
}

#[test]
fn odd_names_in_a_zip_stay_inside_the_report() {
    let long = format!("{}.sb3", "n".repeat(300));
    let names = ["../up.sb3", "index.sb3", "CON.sb3", "<b>.sb3", "b.sb3", "+.sb3", long.as_str()];
    let folder = Folder::with("cat.toml", SCENARIO);
    folder.write("class.zip", zip(&names.map(|name| (name, good()))));
    folder.run("test cat.toml class.zip --class --report pages").exits(0);
    for name in ["up", "index-2", "con-2", "b", "b-2", "pupil", "n".repeat(28).as_str()] {
        assert!(folder.read(&format!("pages/{name}.html")).contains("Well done"), "{name}");
    }
    let overview = folder.read("pages/index.html");
    assert!(overview.contains("&lt;b&gt;") && !overview.contains("<b>"));
}

#[test]
fn names_in_an_old_encoding_are_read_only_when_that_is_given() {
    let mut bytes = zip(&[("AAAA.sb3", good()), ("BBBB.sb3", backwards()), ("C/DDDD.sb3", good())]);
    // The second byte of 功 is a backslash.
    for (old, new) in [(b"AAAA", b"\xa5\x5c\xa4\x40"), (b"BBBB", b"\xa5\x5c\xa4\x47")] {
        let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(old)).collect();
        places.into_iter().for_each(|at| bytes[at..at + 4].copy_from_slice(new));
    }
    let folder = Folder::with("cat.toml", SCENARIO);
    folder.write("class.zip", bytes);
    let ran = folder.run("test cat.toml class.zip --class").exits(2);
    ran.complains("--name-encoding").complains("big5 for \"功一.sb3\"");
    let ran = folder.run("test cat.toml class.zip --class --name-encoding big5").exits(1);
    ran.prints("功一").prints("功二").prints("2 of 3 projects");
}

#[test]
fn two_pupils_never_share_a_row() {
    let folder = class_of(&[("7a/A.sb3", good()), ("7a/B.sb3", good()), ("7b/A.sb3", backwards())]);
    folder.run("test cat.toml class --class").exits(2).complains("--names file");
    let ran = folder.run("test cat.toml class --class --names file").exits(1);
    ran.prints("A (7b/A.sb3)").prints("2 of 3 projects");
    folder.run("test cat.toml class/7a class/7b --class").prints("2 of 3 projects");
}

#[test]
fn a_new_report_removes_the_earlier_pages_and_nothing_else() {
    let folder = class_of(&[("ana.sb3", good()), ("bo.sb3", good())]);
    folder.run("test cat.toml class --class --report pages").exits(0);
    folder.write("pages/kept.html", folder.read("pages/ana.html"));
    folder.write("pages/notes.html", "mine");
    fs::rename(folder.path("class/ana.sb3"), folder.path("class/anna.sb3")).unwrap();
    folder.run("test cat.toml class --class --report pages").exits(0);
    let names = fs::read_dir(folder.path("pages")).unwrap().map(|it| it.unwrap().file_name());
    let mut names: Vec<_> = names.collect();
    names.sort();
    assert_eq!(names, ["anna.html", "bo.html", "index.html", "kept.html", "notes.html"]);
}

#[test]
fn others_source_reaches_no_file_outside_its_folder() {
    let reading = |path: &str| {
        format!("sprite Cat {{ list all = lines({path:?}); on flag {{ say(all[1]) }} }}")
    };
    let folder = Folder::with("secret.txt", "password");
    folder.write("s.toml", "[[check]]\nname = 'it'\nsteps = [{ expect.said = 'hello' }]");
    folder.write("class/a/main.scratch", reading("../../secret.txt"));
    folder.write("class/b/main.scratch", reading(folder.path("secret.txt").to_str().unwrap()));
    folder.write("class/c/main.scratch", "use \"../../secret.txt\"");
    folder.write("class/d/main.scratch", reading("art/../words.txt"));
    folder.write("class/d/art/notes.txt", "");
    folder.write("class/d/words.txt", "hello");
    #[cfg(unix)]
    {
        folder.write("class/e/main.scratch", reading("link.txt"));
        let link = folder.path("class/e/link.txt");
        std::os::unix::fs::symlink(folder.path("secret.txt"), link).unwrap();
    }
    for projects in ["class", "class/a class/b class/c class/d"] {
        let ran = folder.run(&format!("test s.toml {projects}")).exits(1).prints("\n1 of ");
        assert!(!ran.to_string().contains("password"), "{ran}");
    }
    folder.run("test s.toml class/a").prints("password");
}

#[test]
fn a_page_has_one_pupil_and_says_a_missing_sprite_once() {
    let lost = game("Dog", 10).bytes().to_vec();
    let folder = class_of(&[("first.sb3", backwards()), ("second.sb3", lost)]);
    let ran = folder.run("test cat.toml class.zip --class --report pages --json").exits(1);
    assert!(ran.json()["projects"][0]["coverage"].is_null());
    let (first, second) = (folder.read("pages/first.html"), folder.read("pages/second.html"));
    assert!(first.contains("What should happen") && first.contains("data:image/png;base64,"));
    assert!(!first.contains("second.") && !first.contains("Dog") && !first.contains("href"));
    assert_eq!(second.matches("has no sprite").count(), 1);
    assert!(second.contains("block variables unrun") && !first.contains("block variables unrun"));
}

#[test]
fn no_output_replaces_anyones_file() {
    let folder = moodle();
    folder.write("site/index.html", "mine");
    folder.write("pages/zoé.html", "mine");
    let run =
        |options: &str| folder.run(&format!("test cat.toml class --class {options}")).exits(2);
    run("--report site").complains("no page of a report");
    run("--report pages").complains("no page of a report");
    run("--report cat.toml").complains("no folder");
    run("--csv class/Twin_13_assignsubmission_file/IMG_1.jpg").complains("same file as the input");
    run("--report new --csv new/index.html").complains("same file as the output");
    run("--gradescope results.json").complains("one submission at a time");
    assert_eq!(folder.read("site/index.html") + &folder.read("pages/zoé.html"), "minemine");
}

#[test]
fn no_pupils_source_is_built() {
    let source = b"use \"../../secret.txt\"".to_vec();
    let folder = class_of(&[
        ("a/main.scratch", source.clone()),
        ("b/other.SCRATCH", source.clone()),
        ("c/main.scratch", source),
        ("c/dist/game.sb3", good()),
    ]);
    folder.write("secret.txt", "password");
    check(&folder, &["a 0", "b 0", "c 4"]);
    for rest in [
        "class --class",
        "class/a --gradescope r.json",
        "class/b/other.SCRATCH --gradescope r.json",
    ] {
        let ran = folder.run(&format!("test cat.toml {rest}")).prints("source that is not built");
        assert!(!ran.to_string().contains("password"), "{ran}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_anothers_work_earns_nothing() {
    let folder = class_of(&[("a/game.sb3", good()), ("b/notes.txt", Vec::new())]);
    std::os::unix::fs::symlink("../a/game.sb3", folder.path("class/b/game.sb3")).unwrap();
    let ran = folder.run("test cat.toml class --class").exits(1);
    ran.prints("b: this is a link").prints("1 of 2 projects");
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let folder =
        class_of(&[("a/1/game.sb3", backwards()), ("a/2/game.sb3", good()), ("b.sb3", good())]);
    let ran = folder.run("test cat.toml class.zip --class").exits(0);
    ran.prints("a: marked 2/game.sb3, and not 1/game.sb3");
}

#[test]
fn a_skip_is_no_pass_and_a_broken_test_gives_no_mark() {
    let folder = class_of(&[("a.sb3", good())]);
    let suite = |body: &str| {
        format!(
            "module.exports = [{{name: 'one', test(t) {{}}}}, {{name: 'two', test(t) {{ {body} }}}}];"
        )
    };
    folder.write("skip.js", suite("t.assume.ok(false, 'No luck.');"));
    folder.run("test skip.js class --class --report pages --gradescope skip.json").exits(0);
    assert!(folder.read("pages/a.html").contains("No luck."));
    let overview = folder.read("pages/index.html");
    assert!(
        overview.contains("0 passed every check")
            && overview.contains("1 check could not be tried")
    );
    assert!(folder.read("skip.json").contains("Not tried: No luck."));

    folder.write("broken.js", suite("t.nothingHere();"));
    folder.run("test broken.js class --gradescope broken.json").exits(2).complains("t.nothingHere");
    assert!(!folder.path("broken.json").exists());
}

#[test]
fn what_is_no_class_is_named() {
    let folder = moodle();
    folder.run("test class --class").exits(2).complains("a scenario and a folder or zip");
    folder.write("cut.zip", &folder.bytes("class.zip")[..40]);
    folder.run("test cat.toml cut.zip --class").exits(2).complains("cannot unzip cut.zip");
    fs::create_dir(folder.path("empty")).unwrap();
    folder.run("test cat.toml empty --class").exits(2).complains("found no pupil");
}

#[test]
fn a_page_tells_the_story_and_marks_the_block_in_each_language() {
    let folder = class_of(&[("a.sb3", game("Sprite1", -10).bytes().to_vec())]);
    folder
        .write("fr/my.ftl", "page-did = Nos gestes\nblock-motion_changexby = ajouter { $DX } à x");
    for (language, parts) in [
        (
            "en",
            [
                "We pressed the &quot;right arrow&quot; key.",
                "&quot;Sprite1&quot; went from 0 to -10.",
            ],
        ),
        ("de", ["Taste „Pfeil nach rechts“ gedrückt", "<span>ändere x um</span>"]),
        ("es", ["es mayor que antes.", "Un modelo de lenguaje"]),
        ("zh", ["lang=\"zh-CN\"", "“Sprite1”的 x 坐标"]),
        ("fr", ["Nos gestes", "-10</span><span>à x</span>"]),
    ] {
        folder
            .run(&format!("test cat.toml class --class --report pages --language {language}"))
            .exits(1);
        let page = folder.read("pages/a.html");
        assert!(parts.iter().all(|part| page.contains(part)) && !page.contains("{$"), "{page}");
        assert_eq!(page.matches("block motion marked").count(), 1);
    }
    folder.write("fr/my.ftl", "page-did = Oui\npage-seen = { $");
    folder.run("test cat.toml class --language fr").exits(2).complains("my.ftl: line 2");
    folder.run("test cat.toml class --language xx").exits(2).complains("en, de, es, zh-CN");
}

#[test]
fn a_page_has_no_error_of_javascript_and_no_pattern() {
    let folder = class_of(&[("a.sb3", good())]);
    folder.write("s.js", "module.exports = [t => t.getSprite('Dog').x, t => null.x];");
    folder.write("s.toml", "[[check]]\nname = 'it'\nsteps = [{ expect.said.matches = '^z+$' }]");
    folder.run("test s.js s.toml class --class --report pages").exits(1);
    let page = folder.read("pages/a.html");
    assert!(!page.contains("TypeError") && !page.contains("z+$"), "{page}");
    assert!(page.contains("has no sprite &quot;Dog&quot;."));
    assert!(folder.read("pages/index.html").contains("TypeError"));
}

#[test]
fn every_language_has_every_sentence() {
    for (name, english) in texts_in("verify/messages/en") {
        for code in ["de", "es", "zh-CN"].iter().filter(|_| name != "blocks.ftl") {
            let text =
                fs::read_to_string(inside("verify/messages").join(code).join(&name)).unwrap();
            let mut ids = english.lines().filter_map(|line| line.split_once(" =")).map(|it| it.0);
            assert_eq!(ids.find(|id| !text.contains(&format!("\n{id} ="))), None, "{code}");
        }
    }
}

#[test]
fn the_overview_shows_equal_programs_once() {
    let folder = class_of(&[("a.sb3", backwards()), ("b.sb3", good()), ("c.sb3", backwards())]);
    folder.run("test cat.toml class --class --report pages --starter class/c.sb3").exits(1);
    let overview = folder.read("pages/index.html");
    assert!(overview.contains("2 different programs") && overview.matches(">-10<").count() == 1);
    assert!(overview.contains("2 pupils <span class=\"tag\">The starter"), "{overview}");
}

#[test]
fn a_gradebook_gets_the_marks_by_id_and_keeps_all_else() {
    let fill = |folder: &Folder, book: &str, options: &str| {
        folder.write("book.csv", book.replace(['@', '#'], ""));
        folder.run(&format!("test cat.toml class.zip --class --gradebook book.csv {options}"))
    };
    let folder = moodle();
    let book = "\u{feff}ID,Name,Bewertung,Bestwertung,Änderbar,Geändert\n\
        Teilnehmer/in12,Twin,@,\"15,00\",Ja,-\nTeilnehmer/in11,Zoé,#,\"15,00\",Ja,-\n\
        Teilnehmer/in1,Away,\"3,00\",\"15,00\",Ja,-\n";
    fill(&folder, book, "--csv out.csv").exits(1).complains("no mark for Twin (13)");
    assert_eq!(folder.read("out.csv"), book.replace('@', "\"7,50\"").replace('#', "\"15,00\""));
    fill(&folder, book, "--csv book.csv").exits(2).complains("same file as the input");
    fill(&folder, "a,b,c,d\n1,2,3,4", "--csv out.csv").exits(2).complains("neither Moodle's");

    let canvas = "Student;ID;Section;Old (5);Cat (6);Final Score (2026)\n;;;;Manual Posting;\n    \
        Points Possible;;;5.00;10.00;(read only)\nOne, A;7;7a;1.00;@;20\nTwo, B;8;7a;;EX;\n";
    fill(&folder, canvas, "--csv out.csv").exits(2).complains("fits no pupil");
    let folder = class_of(&[("one_7_99_x.sb3", backwards()), ("two_LATE_8_98_x.sb3", good())]);
    fill(&folder, canvas, "--csv out.csv").exits(1).complains("excused");
    assert_eq!(folder.read("out.csv"), canvas.replace('@', "5.00"));
    fill(&folder, &canvas.replace('@', "1"), "--csv out.csv").exits(2).complains("--column");
    fill(&folder, canvas, "--csv out.csv --column Old").exits(1);
    assert!(folder.read("out.csv").contains("7a;2.50;;20\nTwo, B;8;7a;5.00;EX;"));
}

#[cfg(unix)]
#[test]
fn gradescope_gets_a_mark_for_whatever_is_handed_in() {
    let example =
        |name: &str| fs::read_to_string(inside("examples/assignment").join(name)).unwrap();
    let grade = |name: &str, contents: &[u8]| {
        let folder = Folder::with("run_autograder", example("run_autograder"));
        let tool = format!("#!/bin/sh\nexec '{}' \"$@\"", env!("CARGO_BIN_EXE_scratchproof"));
        folder.write("source/scratchproof", tool);
        folder.write("source/checks.toml", example("checks.toml"));
        folder.write(&format!("submission/{name}"), contents);
        let mut bash = std::process::Command::new("bash");
        crate::support::Ran::of(bash.arg("run_autograder").current_dir(folder.path(""))).exits(0);
        folder.json("results/results.json")
    };
    let pupil = Folder::empty();
    for name in ["main.scratch", "fish.svg", "sea.svg", "star.svg"] {
        pupil.write(name, example(&format!("solution/{name}")).replace("swim(-5)", "swim(5)"));
    }
    pupil.run("build main.scratch -o out.sb3").exits(0);
    let results = grade("any name.sb3", &pupil.bytes("out.sb3"));
    assert_eq!(results["score"], 6.0);
    assert_eq!(results["tests"][0]["status"], "passed");
    assert_eq!(results["tests"][1]["max_score"], 1.0);
    assert!(results["tests"][1]["output"].as_str().unwrap().contains("Hint: To go left"));
    let results = grade("photo.jpg", PHOTO);
    assert_eq!(results["score"], 0.0);
    assert!(results["output"].as_str().unwrap().contains("only a picture"));
}
