//! How many tries a frame has. The search speeds up by itself until someone sets a pace.

use super::Solver;
use crate::games::cube::state::{FIRST_PACE, State, request};
use crate::prelude::*;

/// What each frame of a search multiplies the automatic pace by.
const GROWTH: f64 = 1.015;
/// Fast enough for the longest search, and slow enough to leave a frame its time for drawing.
const TOP_AUTOMATIC_PACE: i32 = 300;
const TOP_CHOSEN_PACE: i32 = 1000;

/// The tries that the next frame may make.
pub fn whole_pace(state: State) -> Expr<Int> {
    state.tries_per_frame.round().max(1)
}

#[derive(Clone, Copy)]
pub struct Pace {
    /// Takes an automatic pace back to its start.
    pub reset: CustomBlock,
    /// Raises an automatic pace by one frame's growth.
    pub speed_up: CustomBlock,
    /// Serves a request, if it is about the pace.
    pub serve: CustomBlock<Text>,
    /// Puts the pace into words for its monitor.
    pub describe: CustomBlock,
}

impl Pace {
    pub fn define(solver: Solver<'_>) -> Self {
        let Solver { sprite, state, .. } = solver;
        let pace = state.tries_per_frame;
        let automatic = sprite.variable("automatic pace", FIRST_PACE);
        let set_automatic = |s: &mut Script, value: Expr<Num>| {
            s.set(automatic, value);
            s.set(pace, automatic);
        };

        let speed_up = sprite.block::<()>("speed up", |s, ()| {
            s.comment(
                "THE PACE\n\
                 While \"tries per frame\" equals \"automatic pace\", both grow. That is never a \
                 whole number, so any pace that you set differs from it, and stays.",
            );
            s.if_(pace.eq(automatic).and(pace.lt(TOP_AUTOMATIC_PACE)), |s| {
                set_automatic(s, pace * GROWTH);
            });
        });
        let reset = sprite.block::<()>("start slowly", |s, ()| {
            s.if_(pace.eq(automatic), |s| set_automatic(s, FIRST_PACE.expr()));
        });
        let serve = sprite.block::<Text>("change the pace for {request}", |s, wish| {
            s.if_(wish.eq(request::FASTER), |s| {
                s.set(pace, (whole_pace(state) * 2).min(TOP_CHOSEN_PACE));
            });
            s.if_(wish.eq(request::SLOWER), |s| s.set(pace, (whole_pace(state) / 2).ceil()));
            s.if_(wish.eq(request::AUTOMATIC).and(pace.ne(automatic)), |s| {
                set_automatic(s, FIRST_PACE.expr());
            });
        });
        let describe = sprite.block::<()>("describe the pace", |s, ()| {
            let words = state.pace_in_words;
            s.set(words, join(whole_pace(state), " a frame"));
            s.if_(pace.eq(automatic), |s| s.set(words, join(words, ", auto")));
        });
        Pace { reset, speed_up, serve, describe }
    }
}
