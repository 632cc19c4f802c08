//! `explore --exhaustive`.

use std::collections::BTreeSet;

use scratchproof::verify::scenario::Session;

use crate::explore::project;
use crate::support::{Dice, Folder};

const PROVE: &str = "explore rules.toml p.scratch --exhaustive";

/// A project whose variable `bad` must never be 1.
fn never_bad(data: &str, scripts: &str) -> Folder {
    project(&format!("var bad = 0\n{data}"), scripts, "never.variables.bad = 1")
}

/// Demands a break, whose scenario fails on two engines, and gives its text.
#[track_caller]
fn counterexample(folder: &Folder) -> String {
    folder.run(&format!("{PROVE} -o bug.toml")).exits(1).prints("a rule was broken");
    for engine in ["native", "node"] {
        let ran = folder.run(&format!("test bug.toml p.scratch --engine {engine}")).exits(1);
        assert!(ran.stdout.contains("always:") || ran.stdout.contains("never:"), "{ran}");
    }
    folder.read("bug.toml")
}

#[test]
fn six_dice_merge_in_a_loop_and_in_one_expression() {
    let in_one = format!("sum = {}", ["random(1, 20)"; 6].join(" + "));
    for body in ["repeat 6 { sum += random(1, 20) }", &in_one] {
        let scripts = format!("warp fn roll() {{ {body} }}\non flag {{ sum = 0; roll() }}");
        let folder = project("var sum = 0", &scripts, "always.variables.sum.at_most = 120");
        let report = folder.run(&format!("{PROVE} --json")).exits(0).json();
        assert!(report["proved"] == true && report["states"].as_u64() < Some(1_000), "{report}");

        let folder = project("var sum = 0", &scripts, "always.variables.sum.at_most = 119");
        assert!(counterexample(&folder).contains("draws = [20, 20, 20, 20, 20, 20]"));
    }
}

#[test]
fn what_only_a_hidden_part_of_the_state_tells_apart_is_not_merged() {
    for scripts in [
        // What is left of a wait.
        "on flag { wait(0.5); open = 1; wait(0); open = 0 }\non key \"a\" { bad = open }",
        // A loop's count.
        "on flag { repeat random(1, 9) { wait(0) }; if timer() > 0.3 { bad = 1 } }",
        // A clone's own variable.
        "var own = 0\non flag { own = random(1, 9); create_clone(); own = 0 }\non clone { wait(0.1); bad = int(own == 8) }",
        // The pen.
        "on flag { set_pen_size(9); if random(1, 2) == 2 { pen_down(); pen_up() }; wait(0.1); bad = int(touching_colour(#0000ff)) }",
        // An operand that is in hand at the next draw.
        "on flag { bad = int(random(1, 9) * 10 + random(1, 9) == 87) }",
        // Whether a hat's condition held when it was last tested.
        "on loudness > 50 { open = 0 }\non key \"a\" { open = int(loudness() > 50); wait(0); bad = open }",
        // Where a script stands.
        "on flag { wait(0); wait(0); wait(0); bad = 1 }",
        // A value that is copied to where a rule reads it.
        "on flag { open = random(1, 3); wait(0); bad = open - 2 }",
        // A list's length.
        "list items: int\non flag { if random(1, 2) == 2 { items.push(0); items.push(0) }; wait(0); bad = int(items.len() == 2) }",
        // The order of two keys between the same frames.
        "on key \"a\" { bad = open }\non key \"b\" { open = 1; wait(0); open = 0 }",
    ] {
        counterexample(&never_bad("var open = 0", scripts));
    }
}

#[test]
fn what_generated_games_seldom_hinge_on_is_tried_too() {
    for (stage, scripts, rule) in [
        ("on click { bad = 1 }", "", "never.variables.bad = 1"),
        (
            "",
            "on flag { bad = 1; wait(0.1); bad = 0 }",
            "never = { running = false, variables.bad = 1 }",
        ),
        (
            "",
            "on flag { ask(\"?\"); wait(0.1); bad = int(answer() == \"no\") }",
            "never.variables.bad = 1\nanswers = ['yes', 'no']",
        ),
        (
            "",
            "on flag { bad = 0; show(); if random(1, 2) == 2 { hide() }; wait(0.1); bad = 1 }",
            "never = { sprite = 'Cat', visible = false, variables.bad = 1 }",
        ),
    ] {
        counterexample(&project(&format!("var bad = 0\n{stage}"), scripts, rule));
    }
}

#[test]
fn no_answer_reaches_a_question_that_the_flag_has_closed() {
    let scripts = "on key \"a\" { ask(\"?\") }\non flag { bad = int(answer() == \"yes\") }";
    let folder = project("var bad = 0", scripts, "never.variables.bad = 1\nanswers = ['yes']");
    folder.run(PROVE).exits(0).prints("proved");
    let steps = "[{ press = 'a' }, { green_flag = true, frames = 0 }, { answer = 'yes' }]";
    let check = format!("[[check]]\nname = 'x'\nnever.variables.bad = 1\nsteps = {steps}");
    folder.write("try.toml", check);
    assert!(!folder.run("test try.toml p.scratch").exits(1).stdout.contains("never:"));
}

#[test]
fn times_count_by_their_differences_until_a_block_needs_more() {
    let data = "var now = 0\nvar shot = 0\nlist seen = [0, 0, 0]";
    let tick =
        "on key \"a\" { now += 1; seen[random(1, 3)] = now; if now - shot > 2 { shot = now } }";
    let game = |test: &str| {
        never_bad(data, &format!("{tick}\non key \"b\" {{ if {test} {{ bad = 1 }} }}"))
    };
    for test in ["shot > now", "shot > now or seen[2] > now"] {
        game(test)
            .run(&format!("{PROVE} --max-states 9000"))
            .exits(0)
            .prints("proved")
            .prints("under eight years");
    }
    for test in
        ["now == 9", "seen[2] + 5 == now", "seen.contains(4)", "shot % 4 == 1", "now - 0.5 == 3.5"]
    {
        counterexample(&game(test));
    }
}

#[test]
fn a_time_may_be_copied_to_where_no_rule_depends_on_it() {
    let scripts = "on key \"a\" { now += 1 }\non key \"b\" { copy = now }\n\
        on key \"c\" { if now > start { wait(0) }; shown = int(now - copy == 2) }";
    let folder = never_bad("var now = 0\nvar start = 0\nvar copy = 0\nvar shown = 0", scripts);
    folder.run(&format!("{PROVE} --max-states 300")).exits(2).prints("not proved");
}

#[test]
fn items_that_are_written_before_they_are_read_cost_no_states() {
    let fill =
        "on key \"a\" { let at = random(1, 9); work[at] = random(1, 9); bad = int(work[at] > 9) }";
    let data = "list work = [0; 9]";
    never_bad(data, fill).run(&format!("{PROVE} --max-states 3000")).exits(0).prints("proved");
    let stale = format!("{fill}\non key \"b\" {{ bad = int(work[7] == 8) }}");
    counterexample(&never_bad(data, &stale));
}

#[test]
fn a_draw_in_machine_code_is_tried_in_full() {
    let scripts = "warp fn toil(last: int) {\n\
        for step in 1..=30000 { if step == last { bad = int(random(1, 40) == 33) } }\n}\n\
        on flag { toil(29000) }";
    let rule = "never.variables.bad = 1\nwithout = ['speed']";
    assert!(counterexample(&project("var bad = 0", scripts, rule)).contains("draws = [33]"));
}

#[test]
fn rules_about_changes_and_speech_see_every_way_to_a_state() {
    let data = "var level = 0";
    let scripts = "on flag { level = random(1, 2); wait(0); level = 0; level = random(1, 2) }";
    counterexample(&project(data, scripts, "never.variables.level.change = -1"));
    let scripts = "on flag { say(random(1, 2)); say(\"\"); level = random(1, 2) }";
    counterexample(&project(data, scripts, "never = { said = 2, variables.level = 2 }"));
    let scripts = "on flag { say(random(1, 2)); say(\"\"); wait(0.1); say(\"end\") }";
    counterexample(&project(data, scripts, "never.said = [2, 'end']"));
}

#[test]
fn what_is_not_finite_is_never_proved() {
    for (scripts, cause) in [
        ("on flag { score = username().len() }", "[\"username\"]"),
        ("on flag { repeat 9000 { score = 1 - score } }", "[\"speed\"]"),
        ("on flag { set_draggable(true) }", "[\"drags\"]"),
        ("on key \"a\" { score += 1 }", "`score` took at least"),
        ("on flag { score = int(random_fraction() > 2) }", "decimal point"),
        ("on flag { ask(\"?\"); score = answer().len() }", "`answers`"),
        ("on flag { score = abs(mouse_x()) }", "`clicks`"),
    ] {
        let folder = project("var score = 0", scripts, "always.variables.score.at_least = 0");
        let ran = folder.run(&format!("{PROVE} --max-states 3000")).exits(2).prints(cause);
        ran.prints("not proved");
    }
}

#[test]
fn what_cannot_reach_a_rule_costs_no_states() {
    for scripts in [
        "on click { score += 1; say(score) }",
        "on key \"a\" { if score > 9 { score += 2 } else { score += random(1, 1000) } }",
        "on flag { repeat 3 { go_to_random(); turn_right(random(1, 360)) } }",
    ] {
        let folder = project("var score = 0\nvar bad = 0", scripts, "never.variables.bad = 1");
        let report = folder.run(&format!("{PROVE} --json")).exits(0).json();
        assert!(report["proved"] == true && report["states"].as_u64() < Some(100), "{report}");
    }
}

#[test]
fn a_hang_is_a_break_and_a_verdict_names_what_was_ruled_out() {
    let spinning = |body: &str, others: &str| {
        let spin = format!("warp fn spin() {{ while score < 9 {{ {body} }} }}");
        let scripts = format!("{spin}\non key \"a\" {{ spin() }}{others}");
        project("var score = 0", &scripts, "never.variables.score = 7")
    };
    for body in ["turn_right(1)", "score = random(1, 3)"] {
        spinning(body, "").run(PROVE).exits(1).prints("HANG");
    }
    let others = "\non key \"b\" { score = 1 }\non key \"c\" { score = 2 }";
    let report = spinning("turn_right(1)", others).run(&format!("{PROVE} --json")).json();
    let steps = report["hangs"][0]["steps"].to_string();
    let is_pressed = ["a", "b", "c"].map(|key| steps.contains(&format!("\\\"{key}")));
    assert_eq!(is_pressed, [true, false, false], "{steps}");
    let (scripts, rule) = ("on flag { lives -= 1 }", "always.variables.lives.above = 0");
    assert!(counterexample(&project("var lives = 3", scripts, rule)).contains("green_flag"));
    let folder = project("var lives = 3", scripts, &format!("{rule}\nwithout = ['green_flag']"));
    folder.run(PROVE).exits(0).prints("assuming no second green flag");
}

#[test]
fn the_example_has_a_rate_a_bug_and_a_proof() {
    let source = include_str!("../../examples/dragon/main.scratch");
    let folder = Folder::with("p.scratch", source);
    folder.write("dragon.svg", include_str!("../../examples/dragon/dragon.svg"));
    folder.write("rules.toml", include_str!("../../examples/dragon/rules.toml"));
    folder.run("measure rules.toml p.scratch").exits(0);
    folder.run("explore rules.toml p.scratch").exits(1);
    counterexample(&folder);
    folder
        .write("p.scratch", source.replace("health -= damage", "health = max(health - damage, 0)"));
    folder.run("test bug.toml p.scratch").exits(0);
    folder.run(PROVE).exits(0).prints("proved");
}

/// Two scripts that disturb each other, with three draws among them.
fn generated(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut scripts = [String::new(), String::new()];
    for index in 0..8 {
        let amount = if index % 3 == 0 { "random(1, 3)" } else { dice.pick(&["a", "b", "2"]) };
        scripts[dice.below(2)] += &match dice.below(6) {
            // `wait` and `repeat` would draw again each time that they are looked at.
            0 => format!("let n = {amount}; wait(n % 3 / 30)\n"),
            1 => format!("let n = {amount}; repeat n % 3 {{ b = (b + a) % 7; change_x(1) }}\n"),
            2 => format!("if {amount} == 2 {{ wait(0) }}\n"),
            3 => format!("b = (b * 2 + {amount}) % 7\n"),
            _ => format!("a = (a + b + {amount}) % 7\n"),
        };
    }
    scripts.map(|body| format!("on flag {{\n{body}}}\n")).concat()
}

#[test]
fn verdicts_agree_with_plain_enumeration() {
    for seed in 1..=12 {
        let folder = project("var a = 1\nvar b = 0", &generated(seed), "");
        let built = scratchproof::language::build(folder.path("p.scratch")).unwrap();
        let mut reachable = BTreeSet::new();
        for draws in 0..27 {
            let mut game = Session::new(built.file()).unwrap();
            game.fix_draws(&[draws % 3, draws / 3 % 3, draws / 9].map(|it| f64::from(it + 1)))
                .unwrap();
            while game.is_running() {
                game.wait(1).unwrap();
                let [a, b] = ["a", "b"].map(|name| game.variable(name).unwrap());
                reachable.insert(format!("{{ variables = {{ a = {a}, b = {b} }} }}"));
            }
        }
        let prove = |rule: String| {
            let table = format!("[explore]\nwithout = ['green_flag', 'stop_sign']\n{rule}");
            folder.write("rules.toml", table);
            folder.run(PROVE)
        };
        let all = Vec::from_iter(reachable.iter().cloned()).join(", ");
        prove(format!("always.any_of = [{all}]")).exits(0);
        for state in &reachable {
            prove(format!("never = {state}")).exits(1);
        }
    }
}
