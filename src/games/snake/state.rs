//! The stage's data: what people read in See Inside, and what tools drive the game through.

use super::board::Board;
use super::{Driver, Snake};
use crate::prelude::*;

pub const PLAYING: &str = "playing";
pub const TRAPPED: &str = "trapped";
pub const CRASHED: &str = "crashed";
pub const STALLED: &str = "stalled";
pub const BOARD_FULL: &str = "board full";

pub const FASTEST: i32 = 16;

pub struct State {
    pub board: Board,
    pub start_length: i32,
    /// Each driver with its best length since the green flag.
    pub drivers: Vec<(Driver, Var<Int>)>,

    pub seed: Var<Num>,
    pub driver: Var<Text>,
    pub outcome: Var<Text>,
    pub length: Var<Int>,
    pub steps: Var<Int>,
    pub food: Var<Int>,
    pub steps_per_frame: Var<Int>,
    pub next_food: Var<Int>,
    pub body: List<Int>,
    pub tour: List<Int>,
    pub plan: List<Int>,

    /// The tour that `search` found.
    pub found_tour: List<Int>,
    /// The driver of the game that `play` starts.
    pub chosen: Var<Text>,
    pub shows_tour: Var<Bool>,
    /// The side that a human's snake is heading to.
    pub heading: Var<Int>,
    /// The sides that the human has asked for next.
    pub turns: List<Int>,
    sides_by_step: List<Int>,

    pub play: Message,
    pub started: Message,
    pub draw: Message,
    pub tapped: Message,
}

impl State {
    pub fn declare(project: &Project, settings: &Snake, board: Board, drivers: &[Driver]) -> Self {
        let stage = project.stage();
        let (tour, start_length) = (board.tour(), settings.start_length as i32);
        let demonstration = [Driver::Shortcut]
            .iter()
            .chain(drivers.iter().rev())
            .find(|driver| drivers.contains(driver));
        let demonstration = demonstration.unwrap_or(&Driver::Human).name();
        stage.variable("width", board.width);
        stage.variable("height", board.height);
        let state = State {
            board,
            start_length,
            seed: stage.variable("seed", f64::from(settings.seed)),
            driver: stage.variable("driver", demonstration),
            outcome: stage.variable("outcome", PLAYING),
            length: stage.variable("length", start_length),
            steps: stage.variable("steps", 0),
            food: stage.variable("food", 0),
            steps_per_frame: stage.variable("steps per frame", 2),
            next_food: stage.variable("next food", 0),
            body: stage.list_of("body", tour[..start_length as usize].iter().copied()),
            tour: stage.list_of("tour", tour),
            plan: stage.list("plan"),
            found_tour: stage.list("found tour"),
            drivers: drivers
                .iter()
                .map(|driver| (*driver, stage.variable(&format!("best {driver}"), 0)))
                .collect(),
            chosen: stage.variable("chosen driver", demonstration),
            shows_tour: stage.variable("shows tour", false),
            heading: stage.variable("heading", 1),
            turns: stage.list("turns"),
            sides_by_step: stage.list_of("side by step", board.sides_by_step()),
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
            s.set(state.chosen, demonstration);
            s.broadcast(state.play);
        });
        state
    }

    pub fn is_playing(&self) -> Expr<Bool> {
        self.outcome.eq(PLAYING)
    }

    pub fn has(&self, driver: Driver) -> bool {
        self.drivers.iter().any(|(built, _)| *built == driver)
    }

    /// The side of a step between two neighbours.
    pub fn side_of(&self, from: impl Value<Type = Int>, to: impl Value<Type = Int>) -> Expr<Int> {
        self.sides_by_step.at(to.expr() - from + (self.board.width + 1))
    }
}
