//! JavaScript suites, and the steps and conditions that look inside a frame as they do.

use serde_json::Value as Json;

use crate::support::{Folder, Ran};

const GAME: &str = include_str!("../../examples/apples/main.scratch");
const SUITE: &str = include_str!("../../examples/apples/suite.js");

/// Each space makes a clone that touches the wall, and is deleted, within one frame.
const SHOOTER: &str = include_str!("inputs/shooter.scratch");

/// It makes two clones, and moves twice in one frame for a key.
const TWINS: &str = include_str!("inputs/twins.scratch");

fn folder(game: &str, suite: &str) -> Folder {
    let folder = Folder::with("game/main.scratch", game);
    folder.write("game/apple.svg", include_str!("../../examples/apples/apple.svg"));
    folder.write("game/bowl.svg", include_str!("../../examples/apples/bowl.svg"));
    folder.write("game/pop.wav", include_bytes!("../../assets/snake/win.wav"));
    folder.write("suite.js", suite);
    folder
}

/// A suite with a test for each body, on the lines from 2 on.
fn suite(bodies: &[impl AsRef<str>]) -> String {
    let test = |body| format!("{{name: 'it', async test(t) {{ {body} }}}},\n");
    let tests: String = bodies.iter().map(AsRef::as_ref).map(test).collect();
    format!("module.exports = [\n{tests}];")
}

/// Each body must pass on both kinds of engine.
#[track_caller]
fn holds(game: &str, bodies: &[impl AsRef<str>]) {
    let ran = folder(game, &suite(bodies)).run_on_both("test suite.js game");
    ran.exits(0).prints(&format!("{0} of {0} checks", bodies.len()));
}

fn run(bodies: &[&str], flags: &str) -> Ran {
    folder(SHOOTER, &suite(bodies)).run(&format!("test suite.js game{flags}"))
}

fn checks(ran: &Ran) -> Vec<Json> {
    ran.json()["projects"][0]["checks"].as_array().unwrap().clone()
}

#[test]
fn the_apple_suite_passes_alike_on_both_kinds_of_engine() {
    let ran = folder(GAME, SUITE).run_on_both("test suite.js game --json").exits(0);
    assert_eq!(checks(&ran).iter().map(|check| check["ok"] == true).collect::<Vec<_>>(), [true; 3]);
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
    holds(SHOOTER, &[body]);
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
    holds(SHOOTER, &bodies);
}

/// Each body starts once the clones are there.
fn holds_of_twins(bodies: &[&str]) {
    let start =
        "await t.wait(2); const twin = t.getSprite('Twin'), is = t.assert.equalDictionaries;";
    holds(TWINS, &Vec::from_iter(bodies.iter().map(|body| format!("{start} {body}"))));
}

#[test]
fn sprites_are_read_as_in_whisker() {
    holds_of_twins(&[
        "is([0, 1, 2, 3].map(index => twin.getClone(index)?.x), [0, -60, 60, null]);
        is(twin.getClone(2).getVariable('own').value, '3');",
        "is([twin.size, twin.old.size, twin.getScratchTarget().size.toFixed(1)], [67, 67, '66.7']);",
        "is(['bowl', /^r/, 'pear'].map(it => twin.getCostumeByName(it)?.name), ['blue bowl', 'red apple', null]);",
        "t.keyPress('w', 1); await t.wait(1); is([twin.y, twin.old.y, twin.old.pos.y], [9, 4, 0]);
        twin.updateOld(); is(twin.old.y, 9); await t.wait(1); is(twin.old.y, 9);",
        "const edges = () => [twin.isTouchingVerticalEdge(), twin.isTouchingHorizEdge()];
        t.dragSprite('Twin', 240, 0); is(edges(), [true, false]);
        t.dragSprite('Twin', 0, -180); is(edges(), [false, true]);",
        "t.setGlobalVariable('bag', [1, 'b']); is(t.getStage().getList('bag').value, ['1', 'b']);
        is([t.getGlobalVariable('bag'), t.getSpriteVariable('Twin', 'own')], [[1, 'b'], 3]);",
    ]);
}

#[test]
fn runs_and_inputs_go_as_in_whisker() {
    holds_of_twins(&[
        "await t.run({steps: 4}); await t.run(null, 50, 9); await t.runForTime(1000 / 30);
        is(t.getTotalStepsExecuted(), 2 + 4 + 2 + 1);",
        "const seen = []; t.addCallback(() => void seen.push(t.getRunStepsExecuted()), true);
        await t.wait(2); is([...seen, t.getRunStepsExecuted()], [0, 1, 2]);",
        "t.keyPress('Control'); t.assert.not(t.isKeyDown('any'));",
        "const hear = async () => { t.keyPress('l', 1); await t.wait(1); return t.getGlobalVariable('heard'); };
        t.sendSound(70, 2); is([await hear(), await hear(), await hear()], [70, 70, -1]);",
        "t.detectRandomInputs(); await t.runUntil(() => t.getGlobalVariable('count'), 60000);
        is(t.getGlobalVariable('count'), 99);",
    ]);
    let bare = "module.exports = [async function starts(t) { await t.wait(1); }];";
    folder(TWINS, bare).run("test suite.js game").exits(0).prints("ok   starts");
}

#[test]
fn a_suite_changes_the_project_through_the_targets_of_scratch_vm() {
    holds_of_twins(&[
        "const it = twin.getClone(1); let moves = 0; t.onSpriteMoved(() => moves++);
        it.setXY(20, 30); it.x += 1; it.setDirection(270); it.setSize(50); it.setCostume(1);
        it.setEffect('ghost', 40); it.setRotationStyle('left-right'); it.setDraggable(true);
        it.goToFront(); it.setVisible(false); await t.wait(1);
        const [clone] = twin.getClones();
        is([moves, clone.pos, clone.direction, clone.size, clone.currentCostumeName], [2, {x: 21, y: 30}, -90, 50, 'blue bowl']);
        is([clone.effects.ghost, clone.rotationStyle, it.draggable, it.getLayerOrder(), clone.visible], [40, 'left-right', true, 3, false]);
        is([twin.x, twin.visible, t.getRotationStyle('Twin')], [0, true, 'all around']);",
        "const {clones} = twin._target.sprite; is(t.vm.runtime.targets.map(it => it.sprite.name), ['Stage', 'Twin', 'Twin', 'Twin']);
        Object.values(clones[2].variables).find(it => it.name === 'own').value = 8;
        is(clones.map(it => it.lookupVariableByNameAndType('own').value), [3, 3, 8]);",
        "t.vm.runtime.startHats('event_whenbroadcastreceived', {BROADCAST_OPTION: 'add'});
        await t.wait(1); is(t.getGlobalVariable('count'), 1);",
        "const {blocks} = twin.getScratchTarget();
        const ask = Object.values(blocks._blocks).find(it => it.opcode === 'sensing_askandwait');
        is(blocks.getBlock(ask.inputs.QUESTION.block).fields.TEXT.value, 'Password?');",
    ]);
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
        ("try { t.getCoverage(); } catch {}", "t.getCoverage"),
        ("t.getStage().getScratchTarget().renderer;", "sprite.renderer"),
        ("await t.wait(1); t.assert.not(t.getStage().visble);", "sprite.visble"),
        ("require('fs');", "require(\"fs\")"),
        ("fetch();", "fetch is not defined"),
        ("await new Promise(() => {});", "never settles"),
    ];
    let ran = run(&cases.map(|(body, _)| body), " --json").exits(2).complains("t.getCoverage");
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
fn a_test_that_eats_time_or_memory_is_broken_alone() {
    let cases = [
        ("/(a+)+b/.test('a'.repeat(99));", "may never end", 2),
        (
            "await (function again() { return Promise.resolve(Math.random()).then(again); })();",
            "may never end",
            2,
        ),
        (
            "const all = []; for (;;) all.push(new Uint8Array(1 << 26), new Uint8Array(1 << 26));",
            "MiB of memory",
            60,
        ),
    ];
    for (body, reason, seconds) in cases {
        let folder = folder(SHOOTER, &suite(&[body, "await t.wait(1);"]));
        let command = format!("test suite.js game --csv marks.csv --time-limit {seconds}");
        folder.run(&command).exits(2).complains(reason).prints("ok   it (2)");
        assert!(folder.read("marks.csv").contains(",1,1,,not judged,1"));
    }
}

/// This program does not call `isolate_suites`, so its tests run on threads.
#[test]
fn the_library_runs_a_suite() {
    use scratchproof::verify::scenario::{Settings, Suite};

    let bodies = ["await t.wait(1); t.assert.ok(t.getSprite('Wall'));", "t.assert.equal(1, 2);"];
    let folder = folder(SHOOTER, &suite(&bodies));
    folder.run("build game -o game.sb3").exits(0);
    let suite = Suite::find(&[folder.path("suite.js"), folder.path("game.sb3")]).unwrap();
    let report = suite.run(&Settings::default()).unwrap();
    let [passed, failed] = &report.projects[0].checks[..] else { panic!("{report}") };
    assert!(passed.ok);
    assert_eq!(failed.failure.as_ref().unwrap().cause.sides().unwrap().1, "1");
}

#[test]
fn a_broken_test_is_told_once_and_blamed_on_no_pupil() {
    let skip = "t.assume.fail('No luck.');";
    let failing = ["t.assert.ok(false);", "t.assert.ok(false);"];
    let folder = folder(SHOOTER, &suite(&["t.fly();", skip, failing[0], failing[1]]));
    folder.write("class/Ann_1_assignsubmission_file/photo.jpg", [0; 9]);
    for pupil in ["Bo_2", "Cy_3"] {
        folder.write(&format!("class/{pupil}_assignsubmission_file/game.sb3"), []);
        folder.run(&format!("build game -o class/{pupil}_assignsubmission_file/game.sb3")).exits(0);
    }
    let ran = folder.run("test suite.js class --class --report pages").exits(2);
    ran.complains("could not judge \"it\": the test uses t.fly");
    let overview = folder.read("pages/index.html");
    assert_eq!(overview.matches("Line 2: the test uses t.fly").count(), 1, "{overview}");
    assert_eq!(overview.matches("1 check could not be tried").count(), 2, "{overview}");
    assert!(!folder.read("pages/bo.html").contains("One thing stopped"));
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
    let folder = folder(SHOOTER, "").and("checks.toml", include_str!("inputs/shooter.toml"));
    for engine in ["native", "node"] {
        let ran = folder.run(&format!("test checks.toml game --json --engine {engine}")).exits(1);
        let passed: Vec<bool> = checks(&ran).iter().map(|check| check["ok"] == true).collect();
        assert_eq!(passed, [true, false, false, true, false], "{ran}");
    }
}
