//! How many moves a frame has. A computer's speed and a human's pace are separate settings.

use super::Driver;
use super::state::State;
use crate::prelude::*;

pub const USUAL_STEPS_PER_FRAME: f64 = 2.0;
const FEWEST_STEPS_PER_FRAME: f64 = 0.125;
const MOST_STEPS_PER_FRAME: i32 = 16;

pub const USUAL_HUMAN_PACE: i32 = 3;
/// The frames that a human's move takes at each pace, from 1.
const FRAMES_BY_HUMAN_PACE: [i32; 5] = [12, 8, 5, 3, 2];

pub struct Pace {
    frames_waited: Var<Int>,
    pub moves_in_frame: CustomBlock<(), Int>,
}

impl Pace {
    pub fn add(sprite: Target, state: &State) -> Self {
        let State { steps_per_frame, human_pace, paused, steps_asked, .. } = *state;
        let frames_by_pace = sprite.list_of("frames by human pace", FRAMES_BY_HUMAN_PACE);
        let frames_waited = sprite.variable("frames waited", 0);
        let moves_in_frame = sprite.declare::<(), Int>("moves in this frame");
        sprite.define(moves_in_frame, |s, ()| {
            s.comment(
                "A paused game makes only the steps that were asked for. A human, or a computer \
                 below 1 step per frame, moves once in several frames.",
            );
            s.if_(paused, |s| {
                let asked = s.local("asked", steps_asked);
                s.set(steps_asked, 0);
                s.return_value(moves_in_frame, asked);
            });
            let frames = s.local("frames a move", 1.0);
            s.if_(state.is_driving(Driver::Human), |s| {
                s.set(frames, frames_by_pace.at(human_pace))
            })
            .else_if(steps_per_frame.lt(1), |s| s.set(frames, 1.0 / steps_per_frame))
            .else_(|s| s.return_value(moves_in_frame, steps_per_frame.round()));
            s.change(frames_waited, 1);
            s.if_(frames_waited.lt(frames), |s| s.return_value(moves_in_frame, 0));
            s.set(frames_waited, 0);
            1
        });
        Pace { frames_waited, moves_in_frame }
    }

    pub fn start(&self, s: &mut Script, state: &State) {
        s.comment("A human's game waits for the first key or tap.");
        s.set(state.paused, state.is_driving(Driver::Human));
        s.set(state.steps_asked, 0);
        s.set(self.frames_waited, 0);
    }
}

/// Lowers the setting of whoever is driving.
pub fn slow_down(s: &mut Script, state: &State) {
    let State { steps_per_frame: speed, human_pace, .. } = *state;
    s.if_(state.is_driving(Driver::Human), |s| s.set(human_pace, (human_pace - 1).max(1)))
        .else_if(speed.gt(2), |s| s.set(speed, speed.div_floor(2)))
        .else_(|s| s.set(speed, (speed / 2).max(FEWEST_STEPS_PER_FRAME)));
}

/// Raises the setting of whoever is driving.
pub fn speed_up(s: &mut Script, state: &State) {
    let State { steps_per_frame: speed, human_pace, .. } = *state;
    let fastest = FRAMES_BY_HUMAN_PACE.len() as i32;
    s.if_(state.is_driving(Driver::Human), |s| s.set(human_pace, (human_pace + 1).min(fastest)))
        .else_(|s| s.set(speed, (speed * 2).min(MOST_STEPS_PER_FRAME)));
}
