//! `explore`: the guided search, what it writes, and `draws`.

use crate::support::{Folder, SQUARE, cat_source};

/// A folder with `p.scratch`, whose one sprite is a square with these scripts, and `rules.toml`.
pub fn project(data: &str, scripts: &str, table: &str) -> Folder {
    cat_source(data, scripts).and("rules.toml", format!("version = 2\n[explore]\n{table}"))
}

/// Demands that the search reaches `say("won")`, and gives the steps.
#[track_caller]
fn steps_to_win(data: &str, scripts: &str) -> Vec<String> {
    let folder = project(data, scripts, "never.said = 'won'");
    let report =
        folder.run("explore rules.toml p.scratch --runs 20000 --json -o bug.toml").exits(1).json();
    for engine in ["native", "node"] {
        let command = format!("test bug.toml p.scratch --json --engine {engine}");
        let replay = folder.run(&command).exits(1).json();
        let failure = &replay["projects"][0]["checks"][0]["failure"];
        assert_eq!(failure["frame"], report["broken"]["frame"], "{engine}: {failure}");
        assert_eq!(failure["expected"], report["broken"]["expected"]);
    }
    serde_json::from_value(report["broken"]["steps"].clone()).unwrap()
}

/// `enter`, and scripts that call it with 1 to 4 for the keys `a` to `d`.
fn keypad(enter: &str) -> String {
    let script = |(key, number)| format!("on key \"{key}\" {{ enter({number}) }}\n");
    enter.to_owned() + &('a'..='d').zip(1..).map(script).collect::<String>()
}

#[test]
fn a_lock_of_twelve_keys_opens() {
    let enter = "fn enter(key: int) {
        if key == code[right + 1] { right += 1 } else { right = 0 }
        if right == 12 { say(\"won\") }
    }\n";
    let data = "var right = 0\nlist code = [3, 1, 4, 1, 2, 4, 2, 3, 1, 4, 3, 2]";
    let steps = steps_to_win(data, &keypad(enter));
    assert_eq!(steps.len(), 12, "{steps:#?}");
}

#[test]
fn a_code_that_is_compared_as_a_whole_is_found() {
    let enter = "fn enter(key: int) {
        typed = \"{typed}{key}\"
        if typed == \"314124231432\" { say(\"won\") }
        if typed.len() == 12 { typed = \"\" }
    }\n";
    steps_to_win("var typed = \"\"", &keypad(enter));
}

#[test]
fn sums_are_answered() {
    let quiz = "on flag {
        repeat 3 {
            let a = random(100, 999)
            ask(\"{a} times 7?\")
            wait(0.2)
            if number(answer()) != a * 7 { stop_all() }
        }
        say(\"won\")
    }";
    assert_eq!(steps_to_win("", quiz).iter().filter(|step| step.contains("answer")).count(), 3);
}

#[test]
fn a_menu_is_passed_and_a_goal_is_steered_to() {
    let game = "on click {
        forever {
            change_x(2 * (int(key_pressed(\"d\")) - int(key_pressed(\"a\"))))
            change_y(2 * (int(key_pressed(\"w\")) - int(key_pressed(\"s\"))))
            if abs(x_position() - 190) < 3 and abs(y_position() + 140) < 3 { say(\"won\") }
        }
    }";
    assert_eq!(steps_to_win("", game)[0], "{ click = \"Cat\" }");
}

#[test]
fn a_rare_draw_is_steered() {
    let steps =
        steps_to_win("", "on key \"a\" { if random(1, 1000000) == 31337 { say(\"won\") } }");
    assert_eq!(steps, ["{ draws = [31337] }", "{ press = \"a\" }"]);
}

#[test]
fn a_slow_start_is_still_played_again() {
    let fill = "warp fn fill() { long.clear(); repeat 60000 { long.push(starts) } }
        on flag { fill(); starts += 1; if starts == 2 { say(\"won\") } }";
    assert_eq!(steps_to_win("var starts = 0\nlist long: int", fill).len(), 1);
}

#[test]
fn hangs_and_unreached_blocks_are_reported() {
    let scripts = "warp fn spin() { while n != 7 { n += 2 } }
        on key \"h\" { spin() }
        on flag { if n == 0.5 { say(\"never\") } }";
    let ran = project("var n = 0", scripts, "").run("explore p.scratch --runs 40").exits(1);
    ran.prints("may never end").prints("p.scratch:8 never ran").prints("\"h\"");
}

#[test]
fn a_suite_repeats_on_any_cores_and_engine_and_catches_a_change() {
    let source = include_str!("../../examples/dragon/main.scratch");
    let folder = Folder::with("main.scratch", source).and("dragon.svg", SQUARE);
    let [one, three] = [1, 3].map(|cores| {
        let ran =
            folder.run_on_threads(cores, "explore main.scratch --runs 300 --seed 5 -o suite.toml");
        (ran.stdout, folder.read("suite.toml"))
    });
    assert_eq!(one, three);
    assert!(one.0.contains("100% of the blocks"));
    for engine in ["native", "node", "boa"] {
        let ran = folder
            .run(&format!("test suite.toml main.scratch --coverage --engine {engine}"))
            .exits(0);
        assert!(!ran.stdout.contains("never ran"), "{ran}");
    }
    folder.write("main.scratch", source.replace("potions -= 1", "potions -= 2"));
    folder.run("test suite.toml main.scratch").exits(1).prints("potions");
}

#[test]
fn a_rule_with_a_wrong_name_is_no_pass() {
    let folder = project("var lives = 3", "", "always.variables.lifes = 3");
    for mode in ["--runs 20", "--exhaustive"] {
        let ran = folder.run(&format!("explore rules.toml p.scratch {mode}"));
        ran.exits(2).complains("line 3").complains("did you mean \"lives\"");
    }
}

#[test]
fn draws_fix_every_kind_of_random_block_on_every_engine() {
    let scripts = "on flag {
        say(random(1, 6))
        say(random(2, 2))
        say(random_fraction())
        go_to_random()
        point_towards(\"_random_\")
        say(letters[any(\"random\")])
        switch_backdrop(\"random backdrop\")
    }";
    let backdrops =
        ["one", "two", "three"].map(|name| format!("backdrop {name} = \"square.svg\"\n"));
    let folder =
        cat_source(&(backdrops.concat() + "list letters = [\"a\", \"b\", \"c\"]"), scripts);
    folder.write("p.scratch", folder.read("p.scratch") + "\nproject { checks = false }");
    let seen = "sprite = 'Cat', said = [5, 2, 0.25, 'c'], x = -100, y = 70, direction = 45, backdrop = 'three'";
    for (first, code, message) in [(5, 0, "passed"), (7, 1, "cannot give the result")] {
        let steps = format!(
            "{{ draws = [{first}, 0.25, -100, 70, 45, 3, 2] }}, {{ expect = {{ {seen} }} }}"
        );
        folder.write("s.toml", format!("[[check]]\nname = 'it'\nseeds = 3\nsteps = [{steps}]"));
        for engine in ["native", "node", "boa"] {
            folder
                .run(&format!("test s.toml p.scratch --engine {engine}"))
                .exits(code)
                .prints(message);
        }
    }
}

#[test]
fn a_failed_assert_is_a_break_and_becomes_a_failing_check() {
    let scripts =
        "on key \"a\" { n += 1; assert(n < 3, \"too many\") }\non key \"b\" { change_x(1) }";
    let folder = project("var n = 0", scripts, "");
    let report = folder.run("explore p.scratch --runs 200 --json -o s.toml").exits(1).json();
    assert_eq!(report["broken"]["steps"], serde_json::json!([r#"{ press = "a", times = 3 }"#]));
    assert_eq!(report["hangs"], serde_json::json!([]));
    folder.run("test s.toml p.scratch").exits(1).prints("too many");
    folder.write("p.scratch", folder.read("p.scratch").replace("n += 1", "n = 1"));
    folder.run("test s.toml p.scratch").exits(0);
}

#[test]
fn a_suite_expects_nothing_of_the_compilers_own_variables() {
    let scripts = "fn square(of: int) -> int { let side = of + 1; log(side); return side * side }
        on key \"a\" { let first = square(n); n = first * first % 7 }";
    let folder = project("var n = 1", scripts, "");
    folder.run("build p.scratch -o p.sb3").exits(0);
    for project in ["p.scratch", "p.sb3"] {
        folder.run(&format!("explore {project} --runs 20 -o s.toml")).exits(0);
        let suite = folder.read("s.toml");
        assert!(suite.contains("n = 2"), "{suite}");
        assert!(["side", "first", "result", "log"].iter().all(|it| !suite.contains(it)), "{suite}");
    }
}
