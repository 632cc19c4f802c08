//! The snake cube: the Scratch project, its verifier, and `cube solve` and `cube census`.

use std::process::Command;

use scratchproof::games::cube::Cube;
use scratchproof::sb3::model::Project;
use scratchproof::verify::cube::{Coverage, Report, check_folding, verify};
use scratchproof::verify::{Engine, Input, Options, Player, Runner, Sb3, Scalar, lint};
use serde_json::Value;

const BLUE: &str = "001010101111010111011011100";
const EXAMPLE: &str = "001110110111010111101010100";
/// The example with its fourth digit changed.
const MISPRINT: &str = "001010110111010111101010100";
/// Has no solution, and takes long to say so.
const ONLY_TURNS: &str = "011111111111111111111111110";

fn build(art_free: bool) -> Sb3 {
    Cube::default().art_free(art_free).build().unwrap()
}

fn verify_natively(file: &Sb3) -> Report {
    verify(file, Engine::Native, Coverage::Sample, |_, _| {}).unwrap()
}

/// The project in a player's hands.
struct Game(Box<dyn Player>);

impl Game {
    /// Clicks the green flag, and waits for the first puzzle to be solved.
    fn start() -> Self {
        let options = Options::default().pictures(true);
        let runner = Runner::new(&build(false), Engine::Native, options).unwrap();
        let mut game = Game(runner.start(1).unwrap());
        game.send(Input::GreenFlag);
        game.finish_search();
        game
    }

    /// Gives the project an input, and the two frames in which it must react.
    fn send(&mut self, input: Input) {
        self.0.send(input).unwrap();
        self.0.step().unwrap();
        self.0.step().unwrap();
    }

    fn press(&mut self, key: &str) {
        self.send(Input::KeyDown(key.to_owned()));
        self.send(Input::KeyUp(key.to_owned()));
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        for ([x, y], down) in [(from, true), (to, true), (to, false)] {
            self.send(Input::Mouse { x, y, down });
        }
    }

    fn tap(&mut self, button: &str) {
        let state = self.0.state().unwrap();
        let sprite = state.target(Some(button)).unwrap();
        let place = [&sprite.x, &sprite.y].map(|part| part.as_number().unwrap());
        self.drag(place, place);
    }

    fn type_in(&mut self, text: &str) {
        self.press("t");
        self.send(Input::Answer(text.to_owned()));
    }

    fn finish_search(&mut self) {
        for _ in 0..1000 {
            if self.read("status") != "searching" {
                return;
            }
            self.0.step().unwrap();
        }
        panic!("the search did not end");
    }

    fn read(&mut self, name: &str) -> String {
        self.0.variable(None, name).unwrap().unwrap().to_string()
    }
}

#[test]
fn both_builds_pass_the_verifier_with_the_same_search() {
    let [with_art, art_free] = [false, true].map(|art_free| verify_natively(&build(art_free)));
    let failures: Vec<_> = with_art.puzzles.iter().filter(|trial| !trial.ok).collect();
    assert!(with_art.ok, "{:?} {failures:#?}", with_art.problems);
    assert_eq!(with_art.puzzles.len(), 7 + 6 + 64);
    assert!(art_free.ok, "{:?}", art_free.problems);
    assert_eq!(with_art.puzzles, art_free.puzzles);
}

#[test]
fn builds_are_repeatable_and_free_of_findings() {
    for art_free in [false, true] {
        let file = build(art_free);
        assert!(file.bytes() == build(art_free).bytes());
        let findings: Vec<String> = lint::check(&file).iter().map(ToString::to_string).collect();
        assert!(findings.is_empty(), "{findings:#?}");
    }
}

#[test]
fn the_art_free_build_has_only_the_blank_costume() {
    let file = build(true);
    for target in &file.project().targets {
        let names: Vec<&str> =
            target.costumes.iter().map(|costume| costume.name.as_str()).collect();
        assert_eq!(names, ["blank"]);
        assert!(target.sounds.is_empty());
    }
}

#[test]
fn the_words_alone_fold_the_snake() {
    const WAYS: [(&str, [i32; 3]); 6] = [
        ("right", [1, 0, 0]),
        ("left", [-1, 0, 0]),
        ("front", [0, 1, 0]),
        ("back", [0, -1, 0]),
        ("down", [0, 0, 1]),
        ("up", [0, 0, -1]),
    ];
    let mut game = Game::start();
    let mut places = vec![[0_i32; 3]];
    for step in 1..=17 {
        game.press("space");
        let message = game.read("message");
        let words = message.strip_prefix(&format!("Step {step} of 17: ")).unwrap();
        let length: usize = words.split(' ').find_map(|word| word.parse().ok()).unwrap();
        let (_, way) = WAYS.into_iter().find(|&(name, _)| words.ends_with(name)).unwrap();
        for _ in 0..length {
            let last = places[places.len() - 1];
            places.push(std::array::from_fn(|axis| last[axis] + way[axis]));
        }
        assert_eq!(game.read("shown"), places.len().to_string());
    }
    let lowest = |axis: usize| places.iter().map(|place| place[axis]).min().unwrap();
    let cell = |&[x, y, z]: &[i32; 3]| {
        (1 + (x - lowest(0)) + 3 * (y - lowest(1)) + 9 * (z - lowest(2))) as usize
    };
    let cells: Vec<usize> = places.iter().map(cell).collect();
    check_folding(BLUE.parse().unwrap(), &cells).unwrap();
}

#[test]
fn keys_and_buttons_step_through_the_folding() {
    let mut game = Game::start();
    assert_eq!(game.read("shown"), "27");
    for (key, shown) in [("right arrow", "3"), ("space", "5"), ("r", "3"), ("left arrow", "27")] {
        game.press(key);
        assert_eq!(game.read("shown"), shown, "{key}");
    }
    for (button, shown) in
        [("Next", "3"), ("Next", "5"), ("Next", "7"), ("Back", "5"), ("Restart", "3")]
    {
        game.tap(button);
        assert_eq!(game.read("shown"), shown, "{button}");
    }
    assert_eq!(game.read("hint"), "Cubelet 3: bottom layer, back row, right column");
    game.tap("2 Green");
    assert!(game.read("message").starts_with("Cubra Green"));
    game.tap("T Type");
    assert!(game.0.step().unwrap().question.is_some());
}

#[test]
fn the_view_turns_by_key_and_by_dragging_the_cube() {
    let change = |act: fn(&mut Game)| {
        let mut game = Game::start();
        let before = game.0.screenshot().unwrap();
        act(&mut game);
        game.0.screenshot().unwrap().difference(&before)
    };
    assert!(change(|game| game.press("d")) > 0.005);
    assert!(change(|game| game.drag([-90.0, -40.0], [-40.0, -60.0])) > 0.02);
    assert_eq!(change(|game| game.drag([200.0, 40.0], [-40.0, -60.0])), 0.0);
}

#[test]
fn typed_separators_are_forgiven() {
    let mut game = Game::start();
    let digits: Vec<String> = EXAMPLE.chars().map(String::from).collect();
    game.type_in(&format!(" [{}] ", digits.join(", ")));
    assert_eq!(game.read("sequence"), EXAMPLE);
    game.finish_search();
    assert_eq!(game.read("status"), "solved");
}

#[test]
fn the_player_is_told_what_is_wrong_and_where() {
    let mut game = Game::start();
    let mut check = |text: &str, status: &str, message: &str| {
        game.type_in(text);
        game.finish_search();
        game.press("space");
        assert_eq!([game.read("status"), game.read("message")], [status, message]);
        assert_eq!(game.read("shown"), "0");
    };
    check("", "bad input", "A snake has 27 digits, but this has 0.");
    check(&format!("{BLUE}0"), "bad input", "A snake has 27 digits, but this has 28.");
    check("0, 1x", "bad input", "Character 5, \"x\", is not a 0 or a 1.");
    check("01🐍", "bad input", "Character 3 is not a 0 or a 1.");
    check(&format!("1{}", &BLUE[1..]), "bad input", "Digit 1 is a turn, but an end cannot turn.");
    check(&format!("{}1", &BLUE[..26]), "bad input", "Digit 27 is a turn, but an end cannot turn.");
    check(MISPRINT, "no solution", "No solution: every way to fold it was tried.");
    check(
        &format!("0010{}", "0".repeat(23)),
        "no solution",
        "No solution: cubelets 3 to 27 are in one line.",
    );
}

#[test]
fn a_search_keeps_its_pace_and_gives_way_to_a_request() {
    let mut game = Game::start();
    game.type_in(ONLY_TURNS);
    for (pace, expected) in [(50, 50), (1, 1), (0, 1), (-7, 1)] {
        game.0.set_variable(None, "tries per frame", Scalar::Number(f64::from(pace))).unwrap();
        let before: i32 = game.read("tries").parse().unwrap();
        game.0.step().unwrap();
        assert_eq!(game.read("tries"), (before + expected).to_string());
    }
    game.send(Input::KeyDown("1".to_owned()));
    assert_eq!(game.read("sequence"), BLUE);
}

/// The art-free build, after a change to its saved data.
fn tampered(change: impl FnOnce(&mut Project)) -> Sb3 {
    let file = build(true);
    let mut project = file.project().clone();
    change(&mut project);
    let blank = project.targets[0].costumes[0].file_name();
    let picture = file.asset(&blank).unwrap().to_vec();
    Sb3::new(project, [(blank, picture)]).unwrap()
}

fn items<'a>(project: &'a mut Project, name: &str) -> &'a mut Vec<Scalar> {
    let mut lists = project.targets.iter_mut().flat_map(|target| target.lists.values_mut());
    &mut lists.find(|list| list.name == name).unwrap().items
}

#[test]
fn the_verifier_fails_a_tampered_file() {
    let check = |change: fn(&mut Project), expected: &str| {
        let report = verify_natively(&tampered(change));
        assert!(!report.ok);
        let failure = report.puzzles[0].failure.as_deref().unwrap();
        assert!(failure.contains(expected), "{failure}");
    };
    check(
        |project| items(project, "move: instead").fill(Scalar::Number(0.0)),
        "`no solution`, not `solved`",
    );
    check(|project| items(project, "puzzle sequences").swap(0, 1), "after the request");
    let forget_middles = |project: &mut Project| {
        let ends = items(project, "move: end cell").clone();
        *items(project, "move: middle cell") = ends;
    };
    check(forget_middles, "the path has 18 cells, not 27");
}

/// Runs the command, checks its exit code, and gives its output and its messages.
fn run(arguments: &[&str], exit_code: i32) -> (String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_scratchproof")).args(arguments).output().unwrap();
    let [results, messages] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(exit_code), "{arguments:?}\n{results}\n{messages}");
    (results, messages)
}

fn json(arguments: &[&str], exit_code: i32) -> Value {
    serde_json::from_str(&run(&[arguments, ["--json"].as_slice()].concat(), exit_code).0).unwrap()
}

#[test]
fn verify_recognises_what_build_cube_writes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cube.sb3");
    let name = path.to_str().unwrap();
    run(&["build", "cube", "--art-free", "-o", name], 0);
    assert!(std::fs::read(&path).unwrap() == build(true).bytes());
    let report = json(&["verify", name, "--engine", "native"], 0);
    assert_eq!(report["puzzles"][0]["name"], "Cubra Blue");
    for snake_only in
        [["--claims", "claims.toml"].as_slice(), &["--driver", "cycle", "--exhaustive"]]
    {
        let (_, message) = run(&[&["verify", name], snake_only].concat(), 2);
        assert!(message.contains(&format!("{} does not apply", snake_only[0])), "{message}");
    }

    tampered(|project| items(project, "puzzle sequences").swap(0, 1)).save(&path).unwrap();
    assert!(run(&["verify", name, "--engine", "native"], 1).0.contains("FAILED"));
}

#[test]
fn solve_reads_every_form() {
    for form in [
        EXAMPLE,
        "[0 0 1 1 1 0 1 1 0 1 1 1 0 1 0 1 1 1 1 0 1 0 1 0 1 0 0]",
        "escccsccscccscsccccscscscse",
        "3,2,2,3,2,3,2,2,3,3,2,2,2,3,3,3,3",
        "2,1,1,2,1,2,1,1,2,2,1,1,1,2,2,2,2",
        "[1,1,2,-1,3,3,2,-3,-3,1,3,-2,-2,-1,-1,2,-3,2,3,3,-2,-2,1,1,2,2]",
    ] {
        let answer = json(&["cube", "solve", form], 0);
        assert_eq!(answer["sequence"], EXAMPLE, "{form}");
        assert_eq!(answer["solutions"][0]["path"][0][0], serde_json::json!([1, 16, 23]), "{form}");
    }
}

#[test]
fn solve_finds_all_solutions_of_the_puzzles_on_sale() {
    for (name, count) in [("blue", 1_usize), ("Cubra Purple", 6), ("RED", 10), ("King Snake", 4)] {
        let answer = json(&["cube", "solve", name, "--all"], 0);
        assert_eq!(answer["count"], count, "{name}");
        assert_eq!(answer["solutions"].as_array().unwrap().len(), count, "{name}");
    }
    let (_, messages) = run(&["cube", "solve", "red", "--all", "--max-solutions", "3"], 2);
    assert!(messages.contains("raise --max-solutions"), "{messages}");
}

#[test]
fn solve_prints_steps_and_notation() {
    let (results, _) = run(&["cube", "solve", EXAMPLE], 0);
    for part in ["has 1 solution.", "is not a palindrome", "2 right", "start position  [0,0,0]"] {
        assert!(results.contains(part), "no `{part}` in:\n{results}");
    }
}

#[test]
fn solve_suggests_the_example_for_its_misprint() {
    let (results, _) = run(&["cube", "solve", MISPRINT], 1);
    assert!(results.contains("has no solution") && results.contains(EXAMPLE), "{results}");
}

#[test]
fn solve_names_the_fault_in_a_text_that_is_no_snake() {
    for (text, expected) in [
        (&BLUE[..26], "has 27 cubelets, but this has 26"),
        ("0010101011110x0111011011100", "stray character `x` at position 14"),
        ("101010101111010111011011100", "cubelet 1, at position 1, is a turn"),
        ("Cubra Bleu", "neither a snake nor the name of a puzzle"),
        ("", "the snake is empty"),
    ] {
        let (results, messages) = run(&["cube", "solve", text], 2);
        assert!(results.is_empty() && messages.contains(expected), "{messages}");
    }
}

#[test]
fn solve_lists_the_snakes_with_a_prefix() {
    assert!(run(&["cube", "solve", &EXAMPLE[..14], "--prefix"], 0).0.contains(EXAMPLE));
    assert_eq!(json(&["cube", "solve", "0000", "--prefix"], 1)["count"], 0);
}

#[test]
fn the_census_has_the_known_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.csv");
    let census = json(&["cube", "census", "--csv", path.to_str().unwrap()], 0);
    for (field, figure) in [
        ("directed_paths", 4_960_608),
        ("solutions", 51_704),
        ("snakes", 11_487),
        ("palindromes", 77),
        ("with_one_solution", 3_658),
    ] {
        assert_eq!(census[field], figure, "{field}");
    }
    let csv = std::fs::read_to_string(path).unwrap();
    assert!(csv.starts_with("sequence,solutions\n"));
    assert!(csv.contains("\n011111101010101111111111110,142\n"));
    assert_eq!(csv.lines().count(), 1 + 11_487);
}
