use super::Blocks;
use crate::games::snake::rules::Rules;
use crate::games::snake::state::{CRASHED, State, TRAPPED};

/// Half a second to find the keys.
const FRAMES_TO_GET_READY: i32 = 15;

pub fn add(rules: &Rules) -> Blocks {
    let State { heading, turns, outcome, steps_per_frame, tour, start_length, .. } = *rules.state;
    let frames_left = rules.sprite.variable("frames to the next move", 0);
    let prepare = rules.sprite.block::<()>("prepare for a human", |s, ()| {
        let head = start_length.max(2);
        s.set(heading, rules.state.side_of(tour.at(head - 1), tour.at(head)));
        s.clear(turns);
        s.set(frames_left, FRAMES_TO_GET_READY);
    });
    let drive = rules.sprite.block::<()>("drive by hand", |s, ()| {
        s.comment("A human moves once in several frames. Each move takes one turn from the list, so a quick double turn is not lost.");
        s.change(frames_left, -1);
        s.if_(frames_left.gt(0), |s| s.return_());
        s.set(frames_left, (12 / (steps_per_frame + 1)).round() + 1);
        s.if_(turns.len().gt(0), |s| {
            s.set(heading, turns.at(1));
            s.remove(turns, 1);
        });
        let next = s.local("next", rules.neighbour_towards(rules.head, heading));
        s.if_(rules.entered.at(next).lt(rules.open_before()), |s| s.call(rules.move_to, next))
            .else_if(rules.legal_move_but.call(0).eq(0), |s| s.set(outcome, TRAPPED))
            .else_(|s| s.set(outcome, CRASHED));
    });
    Blocks { prepare: Some(prepare), drive }
}
