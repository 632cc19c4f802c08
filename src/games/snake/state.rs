//! The stage's data: what people read in See Inside, and what tools drive the game through.

use super::board::{Board, Cell, SIDES};
use super::{Driver, Snake, pace};
use crate::prelude::*;

pub const PLAYING: &str = "playing";
pub const TRAPPED: &str = "trapped";
pub const CRASHED: &str = "crashed";
pub const STALLED: &str = "stalled";
pub const BOARD_FULL: &str = "board full";

// The causes of a crash.
pub const HIT_THE_WALL: &str = "hit the wall";
pub const HIT_THE_BODY: &str = "hit the body";
pub const NO_DIRECTION: &str = "no direction";

const SEARCH_TRIES: i32 = 16;
/// A game that plays notes the time in every frame, so this much later it must have been stopped.
const SECONDS_TO_NOTICE_STOP: f64 = 0.2;

pub struct State {
    pub board: Board,
    pub start_length: i32,
    /// Each driver with its best length since the green flag.
    pub drivers: Vec<(Driver, Var<Int>)>,
    /// The driver that the green flag starts.
    pub demonstrator: Driver,

    pub seed: Var<Num>,
    pub driver: Var<Text>,
    pub outcome: Var<Text>,
    pub length: Var<Int>,
    pub steps: Var<Int>,
    pub food: Var<Int>,
    pub steps_per_frame: Var<Num>,
    pub next_food: Var<Int>,
    pub body: List<Int>,
    pub tour: List<Int>,
    pub plan: List<Int>,

    /// The tour that `search` found.
    pub found_tour: List<Int>,
    /// How often `search` has found no tour, and after how many tries it hands over.
    pub failed_tries: Var<Int>,
    pub allowed_tries: Var<Int>,
    /// The driver of the game that `play` starts.
    pub chosen: Var<Text>,
    /// Whether nobody has picked a driver since the green flag.
    pub is_demonstration: Var<Bool>,
    pub shows_tour: Var<Bool>,
    pub human_pace: Var<Int>,
    pub paused: Var<Bool>,
    /// The single steps that a paused game has yet to make.
    pub steps_asked: Var<Int>,
    /// The timer in the last frame of play.
    pub last_played: Var<Num>,
    /// Why the outcome is `crashed`.
    pub crash: Var<Text>,
    /// The cells that a snake with no move left had sealed itself into.
    pub pocket: List<Int>,
    /// The side that a human's snake is heading to.
    pub heading: Var<Int>,
    /// The sides that the human has asked for next.
    pub turns: List<Int>,
    sides_by_step: List<Int>,

    /// Sent when the project is opened, and by the green flag.
    pub opened: Message,
    pub play: Message,
    pub started: Message,
    pub draw: Message,
    pub tapped: Message,
}

impl State {
    pub fn declare(project: &Project, settings: &Snake, board: Board, drivers: &[Driver]) -> Self {
        let stage = project.stage();
        let (tour, start_length) = (board.tour(), settings.start_length as i32);
        let last = drivers.last().copied().unwrap_or(Driver::Human);
        let demonstrator =
            if drivers.contains(&Driver::Shortcut) { Driver::Shortcut } else { last };
        stage.variable("width", board.width);
        stage.variable("height", board.height);
        // A remix that is saved after a game has that game's `length`.
        stage.variable("start length", start_length);
        if settings.search_shortcuts {
            stage.variable("search shortcuts", 1);
        }
        let best_of = |driver| stage.variable(&format!("best {driver}"), 0);
        let state = State {
            board,
            start_length,
            demonstrator,
            seed: stage.variable("seed", f64::from(settings.seed)),
            driver: stage.variable("driver", demonstrator.name()),
            outcome: stage.variable("outcome", PLAYING),
            length: stage.variable("length", start_length),
            steps: stage.variable("steps", 0),
            food: stage.variable("food", 0),
            steps_per_frame: stage.variable("steps per frame", pace::USUAL_STEPS_PER_FRAME),
            next_food: stage.variable("next food", 0),
            body: stage.list_of("body", tour[..start_length as usize].iter().copied()),
            tour: stage.list_of("tour", tour),
            plan: stage.list("plan"),
            found_tour: stage.list("found tour"),
            failed_tries: stage.variable("failed tries", 0),
            allowed_tries: stage.variable("allowed tries", SEARCH_TRIES),
            drivers: drivers.iter().map(|driver| (*driver, best_of(driver))).collect(),
            chosen: stage.variable("chosen driver", demonstrator.name()),
            is_demonstration: stage.variable("is a demonstration", true),
            shows_tour: stage.variable("shows tour", false),
            human_pace: stage.variable("human pace", pace::USUAL_HUMAN_PACE),
            paused: stage.variable("paused", false),
            steps_asked: stage.variable("steps asked for", 0),
            last_played: stage.variable("last played at", -1.0),
            crash: stage.variable("cause of the crash", ""),
            pocket: stage.list("pocket"),
            heading: stage.variable("heading", 1),
            turns: stage.list("turns"),
            sides_by_step: stage.list_of("side by step", board.sides_by_step()),
            opened: project.message("opened"),
            play: project.message("play"),
            started: project.message("started"),
            draw: project.message("draw"),
            tapped: project.message("tapped"),
        };
        stage.when_flag_clicked(|s| {
            s.comment("The green flag forgets the best lengths and starts a demonstration.");
            for (_, best) in &state.drivers {
                s.set(*best, 0);
            }
            s.set(state.shows_tour, false);
            s.set(state.is_demonstration, true);
            s.set(state.chosen, demonstrator.name());
            s.broadcast(state.play);
        });
        stage.when_timer_above(-1, |s| {
            s.comment(
                "This starts when the project is opened, and with the green flag. A remix is saved \
                 as its last game left it, so put things back.",
            );
            s.set(state.steps_per_frame, pace::USUAL_STEPS_PER_FRAME);
            s.set(state.human_pace, pace::USUAL_HUMAN_PACE);
            s.broadcast(state.opened);
        });
        state
    }

    pub fn is_playing(&self) -> Expr<Bool> {
        self.outcome.eq(PLAYING)
    }

    pub fn is_driving(&self, driver: Driver) -> Expr<Bool> {
        self.driver.eq(driver.name())
    }

    /// The green flag resets the timer, so the last frame of play may seem to lie ahead.
    pub fn seconds_idle(&self) -> Expr<Num> {
        (timer() - self.last_played).abs()
    }

    /// Whether the stop sign has cut a game short, or none has begun yet.
    pub fn is_stopped(&self) -> Expr<Bool> {
        self.is_playing().and(self.seconds_idle().gt(SECONDS_TO_NOTICE_STOP))
    }

    pub fn has(&self, driver: Driver) -> bool {
        self.drivers.iter().any(|(built, _)| *built == driver)
    }

    /// The head's cell at the start.
    pub fn first_head(&self) -> Cell {
        self.board.tour()[self.start_length as usize - 1]
    }

    /// The sides to which the first move can go.
    pub fn sides_open_at_start(&self) -> Vec<i32> {
        let (tour, length) = (self.board.tour(), self.start_length as usize);
        // The tail makes way, unless it is the neck.
        let body = &tour[usize::from(length > 2)..length];
        let (x, y) = self.board.point(self.first_head());
        let cells = SIDES.map(|(right, down)| self.board.cell(x + right, y + down));
        let is_open = |cell: &Cell| *cell != self.board.wall() && !body.contains(cell);
        (0..).zip(cells).filter(|(_, cell)| is_open(cell)).map(|(side, _)| side).collect()
    }

    /// The side of a step between two neighbours.
    pub fn side_of(&self, from: impl Value<Type = Int>, to: impl Value<Type = Int>) -> Expr<Int> {
        self.sides_by_step.at(to.expr() - from + (self.board.width + 1))
    }
}
