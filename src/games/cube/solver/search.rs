//! The backtracking search. All that it knows is in variables and lists, so it can stop after any
//! try and go on in the next frame.

use super::Solver;
use super::moves::{self, Move};
use crate::games::cube::state::{CUBELETS, State};
use crate::prelude::*;

/// The table of moves, as a list for each field.
#[derive(Clone, Copy)]
struct Moves {
    middle: List<Int>,
    end: List<Int>,
    instead: List<Int>,
    then_short: List<Int>,
    then_long: List<Int>,
}

impl Moves {
    fn declare(sprite: Target<'_>) -> Self {
        sprite.comment(
            "THE TABLE OF MOVES\n\
             A move is one straight run in one place in the cube. The lists \"move: ...\" hold the \
             cells that each move fills, the move to try instead of it, and the first move to try \
             after it. 0 means that there is none. The first few moves place cubelet 1.\n\
             The table is the same for every snake. It leaves out moves that only give a turned or \
             mirrored copy of another folding.",
        );
        let table = moves::table();
        let column = |name: &str, field: fn(&Move) -> i32| -> List<Int> {
            sprite.list_of(&format!("move: {name}"), table.iter().map(field))
        };
        Moves {
            middle: column("middle cell", |row| row.middle),
            end: column("end cell", Move::end),
            instead: column("instead", |row| row.instead),
            then_short: column("then a run of 1", |row| row.then[0]),
            then_long: column("then a run of 2", |row| row.then[1]),
        }
    }
}

/// Where the search has got to.
#[derive(Clone, Copy)]
pub struct Position {
    /// The moves made: one for the first cubelet, then one for each run.
    laid: List<Int>,
    /// For each cell, 1 if a cubelet is in it, else 0.
    taken: List<Int>,
    /// The move to look at next, or 0 if none is left for this run.
    candidate: Var<Int>,
}

impl Position {
    /// Whether every run has been laid.
    pub fn is_complete(self, state: State) -> Expr<Bool> {
        self.laid.len().gt(state.run_lengths.len())
    }

    fn mark_candidate(self, s: &mut Script, moves: Moves, mark: i32) {
        s.replace(self.taken, moves.middle.at(self.candidate), mark);
        s.replace(self.taken, moves.end.at(self.candidate), mark);
    }
}

/// The custom blocks through which the rest of the sprite searches.
#[derive(Clone, Copy)]
pub struct Search {
    pub reset: CustomBlock,
    /// Searches until `tries` reaches its argument, the cube is full or nothing is left to try.
    pub advance: CustomBlock<Int>,
    /// Writes the moves made into `path`, which is empty only if nothing is left to try.
    pub trace: CustomBlock,
    pub position: Position,
}

impl Search {
    pub fn define(solver: Solver<'_>) -> Self {
        let Solver { sprite, state, .. } = solver;
        let moves = Moves::declare(sprite);
        let position = Position {
            laid: sprite.list("moves laid"),
            taken: sprite.list("cell is taken"),
            candidate: sprite.variable("move", 0),
        };
        let reset = sprite.block::<()>("empty the cube", |s, ()| {
            s.clear(position.laid);
            s.clear(position.taken);
            s.repeat(CUBELETS, |s| s.push(position.taken, 0));
            s.set(position.candidate, 1);
        });
        let advance = define_advance(solver, moves, position);
        let trace = sprite.block::<()>("trace the path", |s, ()| {
            s.comment("The search keeps moves, not cells. Once a frame, spell them out as cells.");
            s.clear(state.path);
            s.for_each("move", position.laid, |s, made| {
                s.if_(moves.middle.at(made).ne(moves.end.at(made)), |s| {
                    s.push(state.path, moves.middle.at(made));
                });
                s.push(state.path, moves.end.at(made));
            });
            s.set(state.shown, state.path.len());
            s.set(state.step, (position.laid.len() - 1).max(0));
            s.set(state.needs_drawing, true);
        });
        Search { reset, advance, trace, position }
    }
}

fn define_advance(solver: Solver<'_>, moves: Moves, position: Position) -> CustomBlock<Int> {
    let Solver { sprite, state, .. } = solver;
    let Position { laid, taken, candidate } = position;

    let lay = sprite.block::<()>("lay the move", |s, ()| {
        position.mark_candidate(s, moves, 1);
        s.push(laid, candidate);
        s.comment("The first move only places cubelet 1. Each later one is a try.");
        s.if_(laid.len().gt(1), |s| s.change(state.tries, 1));
        s.comment("The length of the snake's next run decides which moves can follow.");
        s.if_(state.run_lengths.at(laid.len()).eq(1), |s| {
            s.set(candidate, moves.then_short.at(candidate));
        })
        .else_(|s| s.set(candidate, moves.then_long.at(candidate)));
    });

    let take_back = sprite.block::<()>("take back the last move", |s, ()| {
        s.set(candidate, laid.last());
        s.remove(laid, laid.len());
        position.mark_candidate(s, moves, 0);
        s.set(candidate, moves.instead.at(candidate));
    });

    sprite.block::<Int>("backtrack until {limit} tries", |s, limit| {
        s.comment(
            "BACKTRACKING\n\
             Lay the next run in the first direction that has room. If none has, take back the run \
             before it, and try that one another way.",
        );
        s.while_(state.tries.lt(limit), |s| {
            let crowding = taken.at(moves.middle.at(candidate)) + taken.at(moves.end.at(candidate));
            s.if_(candidate.eq(0), |s| {
                s.comment("With nothing to take back, every way has been tried.");
                s.if_(laid.is_empty(), |s| s.return_());
                s.call(take_back, ());
            })
            .else_if(crowding.gt(0), |s| s.set(candidate, moves.instead.at(candidate)))
            .else_(|s| {
                s.call(lay, ());
                s.if_(position.is_complete(state), |s| s.return_());
            });
        });
    })
}
