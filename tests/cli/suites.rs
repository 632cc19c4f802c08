//! JavaScript suites, and the steps and conditions that look inside a frame as they do.

use serde_json::Value as Json;

use crate::support::{Folder, Ran};

const GAME: &str = include_str!("../../examples/apples/main.scratch");
const SUITE: &str = include_str!("../../examples/apples/suite.js");

/// Each space makes a clone that touches the wall, and is deleted, within one frame.
const SHOOTER: &str = r#"
stage {
    var hits = 0
    list names = ["Ada"]
}
sprite Wall {
    costume wall = "bowl.svg"
    x = 150
    on click { hits += 10 }
}
sprite Shot {
    costume shot = "apple.svg"
    sound pop = "pop.wav"
    on key "space" { create_clone() }
    on key "q" {
        ask("Name?")
        names.push(answer())
    }
    on clone {
        go_to(150, 0)
        hits += 1
        say("Hit")
        start_sound("pop")
        delete_this_clone()
    }
}
"#;

/// A hundredth of a second of silence.
fn wav() -> Vec<u8> {
    let header = b"RIFF\x74\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x50\0\0\0";
    [&header[..], &[128_u8; 80][..]].concat()
}

fn folder(game: &str, suite: &str) -> Folder {
    let folder = Folder::with("game/main.scratch", game);
    folder.write("game/apple.svg", include_str!("../../examples/apples/apple.svg"));
    folder.write("game/bowl.svg", include_str!("../../examples/apples/bowl.svg"));
    folder.write("game/pop.wav", wav());
    folder.write("suite.js", suite);
    folder
}

/// A suite with a test for each body, on the lines from 2 on.
fn suite(bodies: &[&str]) -> String {
    let test = |body: &&str| format!("{{name: 'it', async test(t) {{ {body} }}}},\n");
    format!("module.exports = [\n{}];", bodies.iter().map(test).collect::<String>())
}

fn run(bodies: &[&str], flags: &str) -> Ran {
    folder(SHOOTER, &suite(bodies)).run(&format!("test suite.js game{flags}"))
}

fn checks(ran: &Ran) -> Vec<Json> {
    ran.json()["projects"][0]["checks"].as_array().unwrap().clone()
}

#[test]
fn the_apple_suite_passes_alike_on_both_kinds_of_engine() {
    let folder = folder(GAME, SUITE);
    let on = |engine: &str| {
        checks(&folder.run(&format!("test suite.js game --json --engine {engine}")).exits(0))
    };
    let native = on("native");
    assert_eq!(native.len(), 3);
    assert!(native.iter().all(|check| check["ok"] == true), "{native:?}");
    assert_eq!(native, on("node"));
}

#[test]
fn wrong_scoring_fails_in_every_report() {
    let folder = folder(&GAME.replace("score += 5", "score += 4"), SUITE);
    let ran = folder.run("test suite.js game --csv marks.csv --junit out.xml").exits(1);
    ran.prints("FAIL A caught apple gives 5 points").prints("Each apple must give 5 points.");
    assert!(folder.read("marks.csv").contains(",2,4,,1,0,1"));
    assert!(folder.read("out.xml").contains(r#"failures="1""#));

    let failure = &checks(&folder.run("test suite.js game --json").exits(1))[1]["failure"];
    let line = SUITE.lines().position(|line| line.contains("Each apple")).unwrap() + 1;
    assert_eq!(failure["line"], line);
    assert!(folder.path(failure["screenshot"].as_str().unwrap()).is_file());
}

#[test]
fn hooks_see_a_clone_that_lives_for_part_of_a_frame() {
    let body = "const seen = []; let shot;
        t.onSpriteMoved(it => {
            shot = it;
            seen.push(`${it.x} ${it.isTouchingSprite('Wall')} ${t.getGlobalVariable('hits')}`);
        });
        t.onVariableChange((...change) => seen.push(change.join(' ')));
        t.onSayOrThink(it => seen.push(it.sayText));
        t.keyPress('space', 1);
        await t.wait(3);
        t.assert.equalDictionaries(seen, ['150 true 0', 'hits 1 0', 'Hit']);
        t.assert.equalDictionaries([shot.exists, shot.isOriginal, shot.x], [false, false, 150]);";
    for engine in ["native", "node"] {
        run(&[body], &format!(" --engine {engine}")).exits(0);
    }
}

#[test]
fn inputs_reach_the_project() {
    let bodies = [
        "t.clickSprite('Wall'); await t.wait(1); const hits = t.getStage().getVariable('hits');
        t.assert.equalDictionaries([hits.old.value, hits.value], ['0', '10']);",
        "t.dragSprite('Wall', -100, 50); t.clickClone(t.getSprite('Wall')); await t.wait(2);
        t.assert.equal(t.getGlobalVariable('hits'), 10); t.assert.not(t.isMouseDown());",
        "t.addInput(2, {device: 'keyboard', key: 'q', isDown: true, steps: 1});
        await t.runUntil(t.isQuestionAsked, 1000); t.assert.equal(t.getTotalStepsExecuted(), 3);
        t.typeText('Bo'); await t.wait(2);
        t.assert.equalDictionaries(t.getStage().getList('names').value, ['Ada', 'Bo']);",
        "t.setVisibility('Wall', false); t.assert.not(t.getSprite('Wall').visible);",
    ];
    for engine in ["native", "node"] {
        run(&bodies, &format!(" --engine {engine}")).exits(0).prints("4 of 4 checks");
    }
}

#[test]
fn a_seed_repeats_a_game() {
    let body = "t.seedScratch('a'); await t.wait(1); t.log(t.getSprite('Apple').x, Math.random());";
    let folder = folder(GAME, &suite(&[body, body]));
    let logs = |flags: &str| {
        let ran = folder.run(&format!("test suite.js game --json{flags}")).exits(0);
        checks(&ran).iter().map(|check| check["log"][0].to_string()).collect::<Vec<_>>()
    };
    let first = logs("");
    assert_eq!(first[0], first[1]);
    assert_eq!(first, logs(" --engine node"));
    assert_ne!(first, logs(" --first-seed 2"));
}

#[test]
fn an_assumption_skips_and_earns_nothing() {
    let skip = "t.assume.ok(false, 'No luck.');";
    let folder = folder(SHOOTER, &suite(&["", skip]));
    let ran = folder.run("test suite.js game --csv marks.csv --junit out.xml").exits(0);
    ran.prints("it (2) (skipped)").prints("No luck.").prints("1 skipped");
    assert!(folder.read("marks.csv").contains(",1,2,,1,skipped"));
    assert!(folder.read("out.xml").contains("<skipped"));
    run(&[skip], "").exits(1);
}

#[test]
fn what_we_lack_is_named_and_is_no_verdict() {
    let cases = [
        ("try { t.sendSound(50); } catch {}", "t.sendSound"),
        ("await t.wait(1); t.assert.not(t.getStage().visble);", "sprite.visble"),
        ("require('fs');", "require(\"fs\")"),
        ("fetch();", "fetch is not defined"),
        ("t.keyPress('lift');", "no key called"),
        ("await new Promise(() => {});", "never settles"),
    ];
    let ran = run(&cases.map(|(body, _)| body), " --json").exits(2).complains("t.sendSound");
    assert_eq!(checks(&ran).len(), cases.len());
    for (check, (_, named)) in checks(&ran).iter().zip(cases) {
        assert_eq!(check["unjudged"], "broken", "{check}");
        assert_eq!(check["max_points"], 0.0);
        assert!(check["failure"]["message"].as_str().unwrap().contains(named), "{check}");
    }
}

#[test]
fn a_suite_cannot_import_a_file() {
    let body = "t.assert.equal(await import('./other.js').catch(() => 'refused'), 'refused');";
    let folder = folder(SHOOTER, &suite(&[body]));
    folder.write("other.js", "export default 1;");
    folder.run("test suite.js game").exits(0);
}

#[test]
fn a_runaway_suite_ends() {
    let endless = "for (;;) try { await t.wait(1); } catch {}";
    run(&[endless], " --frames 20").exits(1).prints("did not end within 20 frames");
    run(&["for (;;);"], "").exits(2).prints("may never end");
    run(&["const f = () => f(); f();"], "").exits(2).prints("may never end");
}

#[test]
fn a_file_that_is_no_suite_is_refused() {
    for (text, complaint) in [("module.exports = [", "SyntaxError"), ("", "has no tests")] {
        folder(SHOOTER, text).run("test suite.js game").exits(2).complains(complaint);
    }
    folder(SHOOTER, SUITE).run("test suite.js").exits(2).complains("found no project");
}

#[test]
fn a_missing_sprite_is_named() {
    run(&["t.getSprite('Cat').x;"], "").exits(1).prints("the project has no sprite \"Cat\"");
}

#[test]
fn a_scenario_places_sprites_and_sees_inside_a_frame() {
    let folder = folder(SHOOTER, "");
    let scenario = r#"version = 2
        [[check]]
        name = "hits"
        steps = [{ press = "space" }, { expect = { sprite = "Shot", touched = "Wall", played = "pop" } }]
        [[check]]
        name = "misses"
        steps = [
          { place = "Wall", at = [-150, 100] }, { press = "space" },
          { expect = { sprite = "Shot", touched = "Wall" } },
        ]
        [[check]]
        name = "forgets"
        steps = [{ press = "space" }, { press = "a" }, { expect = { played = "pop" } }]
        [[check]]
        name = "meets"
        steps = [
          { move_mouse = "Wall" }, { place = "Shot", at = "Wall" },
          { expect = { sprite = "Shot", x = 150, touching = "mouse" } },
        ]
        [[check]]
        name = "breaks a rule"
        never = { sprite = "Shot", touched = "Wall" }
        steps = [{ press = "space" }]
    "#;
    folder.write("checks.toml", scenario);
    for engine in ["native", "node"] {
        let ran = folder.run(&format!("test checks.toml game --json --engine {engine}")).exits(1);
        let passed: Vec<bool> = checks(&ran).iter().map(|check| check["ok"] == true).collect();
        assert_eq!(passed, [true, false, false, true, false], "{ran}");
    }
}
