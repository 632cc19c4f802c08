use crate::games::snake::routes::Routes;
use crate::games::snake::rules::Rules;
use crate::prelude::*;

pub fn define(drive: CustomBlock, rules: &Rules, routes: &Routes) {
    rules.sprite.define(drive, |s, ()| {
        s.comment(
            "GREEDY takes the first step of a shortest path to the food. It never asks whether \
             there is a way out again, so sooner or later it walls itself in.",
        );
        s.call(routes.find, (rules.head, rules.state.food, rules.open_before()));
        s.call(routes.adopt, ());
        s.if_(rules.state.plan.is_empty(), |s| rules.move_anywhere(s))
            .else_(|s| rules.follow_plan(s));
    });
}
