//! What a teacher may ask for in a scenario: `has`, `matches`, patterns of names, and hints.

use serde_json::json;

use crate::support::{Folder, Parts, Ran, game, inside, on_flag, with_sprite};

fn expect(project: &[u8], top: &str, condition: &str) -> Ran {
    let folder = Folder::with("game.sb3", project);
    let check = format!("name = 'it'\nhint = 'Look again.'\nsteps = [{{ expect = {condition} }}]");
    folder.write("s.toml", format!("version = 2\n{top}\n[[check]]\n{check}"));
    folder.run("test s.toml game.sb3")
}

#[test]
fn has_says_what_a_first_problem_set_asks() {
    let solution = scratchproof::language::build(inside("examples/assignment/solution")).unwrap();
    let fish = solution.file().bytes();
    let all = "{ has = { sprites = 2, non_cat_sprites = 1, scripts = 3, conditions = 1, loops = 1, \
        variables = 1, custom_blocks_with_inputs = 1 } }";
    expect(fish, "", all).exits(0);
    expect(game("Cat", 1).bytes(), "", all).exits(1).prints("number of loops to be at least 1");

    let exact = "{ has = { sprites.equals = 2, scripts.equals = 4, conditions.equals = 3, \
        loops.equals = 1, variables.equals = 1, lists.equals = 0, custom_blocks.equals = 1, \
        costumes.equals = 2, sounds.equals = 0, blocks.sensing_keypressed.equals = 2 } }";
    expect(fish, "", exact).exits(0);
    expect(fish, "", "{ sprite = 'Star', has.loops = 1 }").exits(1).prints("loops in \"Star\"");
}

#[test]
fn loose_scripts_unused_variables_and_the_cat_do_not_count() {
    let mut parts = Parts::of(&with_sprite("Cat", |stage, cat| {
        stage.variable("my variable", 0);
        cat.when_flag_clicked(|s| s.say("Hello"));
    }));
    let loose = json!({"opcode": "control_forever", "topLevel": true, "inputs": {}, "fields": {}});
    parts.blocks().insert("loose".into(), loose);
    expect(&parts.zipped(), "", "{ has.non_cat_sprites = 1 }").exits(0);
    parts.json["targets"][1]["costumes"][0]["name"] = json!("cat-a");
    for count in ["loops = 1", "scripts = 2", "variables = 1", "non_cat_sprites = 1"] {
        expect(&parts.zipped(), "", &format!("{{ has.{count} }}")).exits(1).prints("the number of");
    }
}

#[test]
fn a_mistake_in_the_scenario_is_no_pupils_fault() {
    let project = game("Cat", 1);
    for (condition, complaint) in [
        ("{ has = {} }", "counts nothing"),
        ("{ has.loops = 0 }", "equals = 0"),
        ("{ has.blocks.motion_movestep = 1 }", "did you mean \"motion_movesteps\"?"),
        ("{ said.matches = '(' }", "regular expression"),
    ] {
        expect(project.bytes(), "", condition).exits(2).complains(complaint);
    }
}

#[test]
fn a_hint_is_shown_only_for_a_failure() {
    let project = on_flag(|s| s.say("Game OVER!"));
    let passed = expect(project.bytes(), "", "{ said.matches = 'end|over' }").exits(0);
    assert!(!passed.stdout.contains("Look again."));
    expect(project.bytes(), "", "{ said.matches = '^over' }").exits(1).prints("Look again.");
}

#[test]
fn patterns_find_what_pupils_have_named_their_own_way() {
    let project = game("CAT 2", 1);
    let condition = "{ sprite = 'Hero', variables.points = 0 }";
    let names = |hero: &str| format!("other_names = {{ Hero = ['{hero}'], points = ['*'] }}");
    expect(project.bytes(), &names("cat*"), condition).exits(0);
    expect(project.bytes(), &names("*"), condition).exits(0);
    expect(project.bytes(), &names("dog*"), condition).exits(1).prints("no sprite \"Hero\"");
    let claimed = "{ variables = { points = 0, score = 0 } }";
    expect(project.bytes(), &names("*"), claimed).exits(1).prints("no variable \"points\"");
}
