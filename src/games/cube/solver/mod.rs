//! The sprite that serves requests: it reads a snake, folds it and puts the steps into words.

mod guide;
mod moves;
mod pace;
mod reading;
mod search;
mod typing;

use self::pace::{Pace, whole_pace};
use self::search::Search;
use super::puzzles::{ON_SALE, TYPED};
use super::state::{NO_SOLUTION, SEARCHING, SOLVED, State, request};
use crate::prelude::*;

/// What the parts of the sprite share.
#[derive(Clone, Copy)]
struct Solver<'p> {
    sprite: Target<'p>,
    state: State,
    /// The name of each puzzle, which is also the request for it.
    names: List<Text>,
    /// The snake as it was typed, or as the table of puzzles has it.
    text: Var<Text>,
    /// The cubelet at which each straight run ends.
    run_ends: List<Int>,
    /// Sets the status, the message and the hint.
    report: CustomBlock<(Text, Text, Text)>,
}

impl<'p> Solver<'p> {
    fn new(sprite: Target<'p>, state: State) -> Self {
        let label = "report {new status} say {new message} hint {new hint}";
        let report = sprite.block::<(Text, Text, Text)>(label, |s, (status, message, hint)| {
            s.set(state.status, status);
            s.set(state.message, message);
            s.set(state.hint, hint);
            s.set(state.needs_drawing, true);
            s.broadcast(state.status_changed);
        });
        let names = ON_SALE.iter().map(|puzzle| puzzle.name).chain([TYPED]).collect::<Vec<_>>();
        let names = sprite.list_of("puzzle names", names);
        let text = sprite.variable("text to read", "");
        Solver { sprite, state, names, text, run_ends: sprite.list("run ends"), report }
    }

    fn puzzle_name(self) -> Expr<Text> {
        self.names.at(self.state.puzzle)
    }
}

pub fn add(project: &Project, state: State) {
    let sprite = project.sprite("Solver").hidden();
    // Declared first, so that these head the code area.
    let work = sprite.declare::<(), ()>("work for one frame");
    let serve = sprite.declare::<Text, ()>("serve {request}");
    sprite.when_flag_clicked(|s| {
        s.clear(state.requests);
        s.push(state.requests, ON_SALE[0].name);
        s.forever(|s| s.call(work, ()));
    });

    let solver = Solver::new(sprite, state);
    let search = Search::define(solver);
    let pace = Pace::define(solver);
    let show_step = guide::define_show_step(solver);
    let set_box_open = typing::define_box(project, solver);
    let echo = typing::define_echo(solver);
    let start = define_start(solver, search, pace, reading::define_read(solver, echo));
    let go_on = define_go_on(solver, search, show_step, echo);

    sprite.define(work, |s, ()| {
        s.warp();
        s.comment("Do what the player asked for, then search a little further.");
        s.repeat_until(state.requests.is_empty(), |s| {
            s.call(serve, state.requests.at(1));
            s.remove(state.requests, 1);
        });
        s.if_(state.status.eq(SEARCHING), |s| {
            s.call(pace.speed_up, ());
            s.call(go_on, ());
        });
        s.call(pace.describe, ());
        s.comment("The stage can tell from the timer that the project has been stopped.");
        s.reset_timer();
    });
    sprite.define(serve, |s, wish| {
        let names = solver.names;
        s.call(set_box_open, wish.eq(request::TYPE));
        s.if_(names.contains(wish), |s| s.call(start, names.position(wish)));
        s.call(pace.serve, wish);
        s.if_(state.status.eq(SOLVED), |s| {
            s.if_(wish.eq(request::NEXT), |s| s.call(show_step, state.step + 1));
            s.if_(wish.eq(request::BACK), |s| s.call(show_step, state.step - 1));
            s.if_(wish.eq(request::RESTART), |s| s.call(show_step, 1));
        });
    });
}

fn define_start(
    solver: Solver<'_>,
    search: Search,
    pace: Pace,
    read: CustomBlock,
) -> CustomBlock<Int> {
    let Solver { sprite, state, text, .. } = solver;
    let sequences = sprite.list_of("puzzle sequences", ON_SALE.map(|puzzle| puzzle.sequence));
    sprite.block::<Int>("start puzzle {number}", |s, number| {
        s.set(state.puzzle, number);
        s.set(state.sequence, "");
        s.set(state.tries, 0);
        s.set(state.step, 0);
        s.set(state.shown, 0);
        s.clear(state.path);
        s.hide_monitor(state.echo);
        s.call(search.reset, ());
        s.call(pace.reset, ());
        s.comment("The puzzle after those on sale is the one that you typed.");
        s.if_(number.gt(sequences.len()), |s| s.set(text, answer()))
            .else_(|s| s.set(text, sequences.at(number)));
        s.call(read, ());
    })
}

fn define_go_on(
    solver: Solver<'_>,
    search: Search,
    show_step: CustomBlock<Int>,
    echo: CustomBlock<Int>,
) -> CustomBlock {
    let Solver { sprite, state, report, .. } = solver;
    sprite.block::<()>("search for one frame", |s, ()| {
        s.comment("A frame has only so many tries, so the project answers keys while it searches.");
        s.call(search.advance, state.tries + whole_pace(state));
        s.call(search.trace, ());
        s.if_(search.position.is_complete(state), |s| s.call(show_step, 0));
        s.if_(state.path.is_empty(), |s| {
            let message = "No solution: every way to fold it was tried.";
            s.call(report, (NO_SOLUTION, message, "Count again: one wrong digit is enough."));
            s.call(echo, 0);
        });
    })
}
