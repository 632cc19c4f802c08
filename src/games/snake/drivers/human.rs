use crate::games::snake::rules::Rules;
use crate::games::snake::state::{State, TRAPPED};
use crate::prelude::*;

pub fn define(drive: CustomBlock, rules: &Rules) {
    let State { heading, turns, outcome, .. } = *rules.state;
    rules.sprite.define(drive, |s, ()| {
        s.comment("Each move takes one turn from the list, so a quick double turn is not lost.");
        s.if_(turns.len().gt(0), |s| {
            s.set(heading, turns.at(1));
            s.remove(turns, 1);
        });
        s.if_(rules.has_no_move(), |s| s.set(outcome, TRAPPED))
            .else_(|s| s.call(rules.move_or_crash, rules.neighbour_towards(rules.head, heading)));
    });
}
