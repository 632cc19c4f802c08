//! Holds the prover to a blind player, who shares none of its reasoning: what is proved of a
//! generated game must stand up to random steps of every kind, anywhere on the stage.

use scratchproof::verify::explore::Explorer;
use scratchproof::verify::results::Cause;
use scratchproof::verify::scenario::{Settings, Suite};

use crate::support::{Dice, Folder};

const BOX: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="150" height="150"><rect width="150" height="150" fill="blue"/></svg>"#;
const HATS: &[&str] = &[
    "flag",
    "flag",
    "key \"a\"",
    "key \"a\"",
    "key \"any\"",
    "click",
    "message \"go\"",
    "backdrop \"night\"",
    "clone",
    "loudness > 50",
    "timer > 0.1",
];
/// Each with commands that can change what it gives.
const SENSES: &[(&str, &[&str])] = &[
    ("a == 1", &["a = (a + 1) % 3", "a = b", "a = 0"]),
    ("a == 2", &["a = (a + 1) % 3", "b = 1; wait(0.1); a = b + 1", "a = random(0, 2)"]),
    ("b > 0", &["b = random(0, 2)", "b = 1; wait(0); b = 0", "broadcast(\"go\")"]),
    ("own == 1", &["own = 1 - own", "if own == 0 { own = 1; create_clone() }"]),
    ("level > 1", &["level = 0", "say(a)"]),
    ("items.len() > 1", &["if items.len() < 2 { items.push(a) }", "items.clear()"]),
    ("items.contains(1)", &["items.clear(); items.push(a)", "a = (a + 1) % 3"]),
    ("ticks - stamp == 2", &["ticks += 1", "stamp = ticks", "ticks += 1; stamp = ticks - a"]),
    ("ticks == 5", &["ticks += 1", "ticks += 2", "ticks = 0"]),
    ("marks[a + 1] < ticks", &["ticks += 1; marks[1] = ticks", "marks[2] = ticks + 1", "a = 1"]),
    ("marks[2] == ticks - 3", &["ticks += 1", "marks[2] = ticks", "marks[2] = marks[1]"]),
    ("marks[b + 1] == 2", &["marks[b + 1] = a", "b = random(0, 2)", "a = (a + 1) % 3"]),
    ("key_pressed(\"b\")", &["wait(0.1)"]),
    ("mouse_down()", &["hide()", "show()"]),
    ("mouse_x() > 100", &["wait(0)"]),
    ("mouse_y() < 0 or touching_mouse() or distance_to_mouse() < 50", &["hide()"]),
    ("loudness() == 70", &["wait(0)"]),
    ("answer() == \"yes\"", &["ask(\"?\")"]),
    ("touching(Wall)", &["set_x(120)", "set_x(a * 60 - 100)", "hide()", "set_size(250)"]),
    ("touching_edge()", &["set_y(150)", "set_size(250)", "show()"]),
    ("touching_colour(#ff0000)", &[STAIN, "erase_all()", "set_x(120)"]),
    ("colour_touching(#0000ff, #ff0000)", &[STAIN, "set_x(120)"]),
    ("distance_to(Wall) < 60", &["set_x(120)", "go_to(0, 0)"]),
    ("x_position() > 0 or y_position() > 0", &["set_x(a * 60 - 50)", "glide_to(0.1, 20, 0)"]),
    ("direction() < 0 or size() > 100", &["turn_right(90)", "set_size(250)"]),
    ("costume_number() == 2", &["next_costume()", "switch_costume(\"c\")"]),
    ("backdrop_number() == 2", &["next_backdrop()", "switch_backdrop(\"day\")"]),
    ("volume() < 50", &["set_volume(30)", "change_volume(-40)"]),
    ("Wall.x_position() < 100", &["broadcast(\"go\")"]),
    ("Wall.hits == 1", &["broadcast_and_wait(\"go\")"]),
    ("random(1, 3) == 1", &["wait(0)"]),
    ("timer() > 0.1", &["reset_timer()", "wait(0.1)"]),
    ("current(DatePart.Second) > 1 or days_since_2000() > 9497.00001", &["wait(0.1)"]),
    ("username() == \"\" and online()", &["wait(0.05)"]),
];
const STAIN: &str = "set_pen_colour(#ff0000); set_pen_size(50); pen_down(); pen_up()";
/// Beside that `bad` is never 1.
const RULES: &[&str] = &[
    "variables.a = 2",
    "variables = { a = 1, b = 1 }",
    "variables.b = 1, running = false",
    "variables.a.change = -1",
    "variables.a.above = { variable = 'b' }",
    "lists.items = { item = 2, equals = 1 }",
    "lists.marks = { item = 2, above = 3 }",
    "said = 2",
    "sprite = 'Cat', touching = 'Wall'",
    "sprite = 'Cat', touching = 'edge'",
    "sprite = 'Cat', x = { above = 0 }, visible = false",
    "sprite = 'Cat', distance_to.Wall.below = 40",
    "sprite = 'Cat', clones = { above = 0 }",
    "sprite = 'Wall', touching = 'mouse', variables.a = 1",
];

impl Dice {
    /// Its scripts work on what two conditions sense, and one of them sets `bad` if both come true.
    fn game(&mut self) -> String {
        let senses = [self.pick(SENSES), self.pick(SENSES)];
        let slider = self.pick(&["", "monitor level with mode = \"slider\", min = 0, max = 2"]);
        let mut scripts = format!("draggable = {}\n", self.below(30) == 0);
        for _ in 0..1 + self.below(3) {
            let mut body = String::new();
            for _ in 0..1 + self.below(2) {
                let stray = self.pick(SENSES);
                let (condition, commands) =
                    self.pick(&[senses[0], senses[0], senses[1], senses[1], stray]);
                let command = self.pick(commands);
                body += &match self.below(6) {
                    0 => format!("if not ({condition}) {{ {command} }}\n"),
                    1 => format!("wait_until({}); {command}\n", self.pick(&senses).0),
                    _ => format!("{command}\n"),
                };
            }
            scripts += &format!("on {} {{\n{body}}}\n", self.pick(HATS));
        }
        let [(first, _), (second, _)] = senses;
        let (hat, pause) = (self.pick(HATS), self.pick(&["", "wait(0);", "wait(0.1);"]));
        let negation = self.pick(&["", "", "not"]);
        format!(
            "stage {{\nvar a = 0\nvar b = 0\nvar bad = 0\nvar level = 0\nvar ticks = 0\nvar stamp = 0\n\
             list items: int\nlist marks = [0, 0, 0]\nbackdrop day = \"box.svg\"\nbackdrop night = \"box.svg\"\n{slider}\n\
             on click {{ b = 2 }}\n}}\n\
             sprite Wall {{\ncostume c = \"box.svg\"\nx = 150\nvar hits = 0\n\
             on key \"w\" {{ set_x(90); broadcast(\"go\") }}\non message \"go\" {{ hits = 1 - hits }}\n}}\n\
             sprite Cat {{\ncostume c = \"box.svg\"\ncostume d = \"box.svg\"\nx = -100\nvar own = 0\n{scripts}\
             on {hat} {{ if {first} {{ {pause} if {negation} ({second}) {{ bad = 1 }} }} }}\n}}\n"
        )
    }

    fn step(&mut self, source: &str) -> String {
        let (x, y) = (self.below(481) as i32 - 240, self.below(361) as i32 - 180);
        let (key, held) = (self.pick(&["a", "b", "w", "z"]), self.pick(&["a", "b", "mouse"]));
        match self.below(12) {
            0 | 1 => format!("press = '{key}', frames = {}", self.below(3)),
            2 => format!("hold = '{held}'"),
            3 => format!("release = '{held}'"),
            4 | 5 => format!("click = [{x}, {y}]"),
            6 => format!("move_mouse = [{x}, {y}]"),
            7 => format!("loudness = {}", self.below(11) * 10),
            8 => self
                .pick(&["green_flag = true", "green_flag = true, frames = 0", "stop_sign = true"])
                .to_owned(),
            10 if source.contains("ask(") && self.below(3) == 0 => {
                format!("answer = '{}'", self.pick(&["yes", "no"]))
            }
            9 if source.contains("slider") => format!("slide = 'level', to = {}", self.below(3)),
            _ => format!("wait_frames = {}", 1 + self.below(4)),
        }
    }
}

/// Whether the rule of this seed's game was proved.
fn judge(seed: u64) -> bool {
    let mut dice = Dice::new(seed);
    let (source, other) = (dice.game(), dice.pick(RULES));
    let forbidden = dice.pick(&["variables.bad = 1", "variables.bad = 1", other]);
    let rule = format!("never = {{ {forbidden} }}\n");
    let folder = Folder::with("main.scratch", &source).and("box.svg", BOX);
    folder.write("rules.toml", format!("[explore]\nanswers = ['yes', 'no']\n{rule}"));
    let built = scratchproof::language::build(folder.path("main.scratch"))
        .unwrap_or_else(|error| panic!("{source}\n{error}"));
    let explorer = Explorer::new(built.file()).rules(folder.path("rules.toml")).unwrap();
    if !explorer.max_states(1_500).prove(|_, _| {}).unwrap().proved {
        return false;
    }
    let mut scenario = String::new();
    for game in 1..=6 {
        let steps: String = (0..80).map(|_| format!("{{ {} }},\n", dice.step(&source))).collect();
        scenario +=
            &format!("[[check]]\nname = '{game}'\nseeds = [{game}]\n{rule}steps = [\n{steps}]\n");
    }
    folder.write("player.toml", scenario);
    folder.write("game.sb3", built.file().bytes());
    let paths = ["player.toml", "game.sb3"].map(|name| folder.path(name));
    let report = Suite::find(&paths).unwrap().run(&Settings::default()).unwrap();
    for fault in report.projects[0].checks.iter().filter_map(|check| check.failure.as_ref()) {
        use Cause::{OutOfReach, Stopped, Waited};
        let is_no_break = matches!(fault.cause, Stopped(..) | Waited(..) | OutOfReach { .. });
        assert!(is_no_break, "seed {seed}: proved {rule}of\n{source}\n{fault}");
    }
    true
}

/// `SCRATCHPROOF_GAMES` asks for more.
#[test]
fn a_blind_player_breaks_no_rule_that_was_proved() {
    let games = std::env::var("SCRATCHPROOF_GAMES").map_or(60, |count| count.parse().unwrap());
    let proved = (1..=games).filter(|&seed| judge(seed)).count() as u64;
    println!("{proved} of {games} rules were proved");
    assert!((games / 5..games * 4 / 5).contains(&proved));
}
