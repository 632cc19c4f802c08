//! The sprite that serves requests: it reads a snake, folds it and puts the steps into words.

mod guide;
mod moves;
mod reading;
mod search;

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
        Solver { sprite, state, names, run_ends: sprite.list("run ends"), report }
    }

    fn puzzle_name(self) -> Expr<Text> {
        self.names.at(self.state.puzzle)
    }
}

pub fn add(project: &Project, state: State) {
    let sprite = project.sprite("Solver").hidden();
    let solver = Solver::new(sprite, state);
    let is_asking = sprite.variable("is asking", false);
    let search = Search::define(solver);
    let show_step = guide::define_show_step(solver);
    let start = define_start(solver, search);
    let serve = define_serve(solver, start, show_step, is_asking);
    let go_on = define_go_on(solver, search, show_step);

    // This script comes first, so that an answer is served in the frame in which it arrives.
    sprite.when_flag_clicked(|s| {
        s.comment("Asking has a script of its own, so that the search goes on while you type.");
        s.set(is_asking, false);
        s.forever(|s| {
            s.wait_until(is_asking);
            s.ask("Type 27 digits: 1 for a turn, 0 for a straight or an end.");
            s.push(state.requests, TYPED);
            s.set(is_asking, false);
        });
    });
    sprite.when_flag_clicked(|s| {
        s.comment("Each frame: do what the player asked for, then search a little further.");
        s.clear(state.requests);
        s.push(state.requests, ON_SALE[0].name);
        s.forever(|s| {
            s.call(serve, ());
            s.if_(state.status.eq(SEARCHING), |s| s.call(go_on, ()));
        });
    });
}

fn define_serve(
    solver: Solver<'_>,
    start: CustomBlock<Int>,
    show_step: CustomBlock<Int>,
    is_asking: Var<Bool>,
) -> CustomBlock {
    let Solver { sprite, state, names, .. } = solver;
    sprite.block::<()>("serve the requests", |s, ()| {
        s.warp();
        s.repeat_until(state.requests.is_empty(), |s| {
            let wish = s.local("request", state.requests.at(1));
            s.remove(state.requests, 1);
            s.if_(names.contains(wish), |s| s.call(start, names.position(wish)));
            s.if_(wish.eq(request::TYPE), |s| s.set(is_asking, true));
            s.if_(state.status.eq(SOLVED), |s| {
                s.if_(wish.eq(request::NEXT), |s| s.call(show_step, state.step + 1));
                s.if_(wish.eq(request::BACK), |s| s.call(show_step, state.step - 1));
                s.if_(wish.eq(request::RESTART), |s| s.call(show_step, 1));
            });
        });
    })
}

fn define_start(solver: Solver<'_>, search: Search) -> CustomBlock<Int> {
    let Solver { sprite, state, .. } = solver;
    let sequences = sprite.list_of("puzzle sequences", ON_SALE.map(|puzzle| puzzle.sequence));
    let (read, measure) = (reading::define_read(solver), reading::define_measure(solver));
    sprite.block::<Int>("start puzzle {number}", |s, number| {
        s.set(state.puzzle, number);
        s.set(state.sequence, "");
        s.set(state.tries, 0);
        s.set(state.step, 0);
        s.set(state.shown, 0);
        s.clear(state.path);
        s.call(search.reset, ());
        s.comment("The puzzle after those on sale is the one that you typed.");
        s.if_(number.gt(sequences.len()), |s| s.call(read, answer()))
            .else_(|s| s.call(read, sequences.at(number)));
        s.if_(state.status.eq(SEARCHING), |s| s.call(measure, ()));
    })
}

fn define_go_on(solver: Solver<'_>, search: Search, show_step: CustomBlock<Int>) -> CustomBlock {
    let Solver { sprite, state, report, .. } = solver;
    sprite.block::<()>("search for one frame", |s, ()| {
        s.warp();
        s.comment("A frame has only so many tries, so the project answers keys while it searches.");
        s.call(search.advance, state.tries + state.tries_per_frame.round().max(1));
        s.call(search.trace, ());
        s.if_(search.is_complete(state), |s| s.call(show_step, 0));
        s.if_(state.path.is_empty(), |s| {
            let message = "No solution: every way to fold it was tried.";
            s.call(report, (NO_SOLUTION, message, "Count again: one wrong digit is enough."));
        });
    })
}
