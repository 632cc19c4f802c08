use crate::games::snake::routes::{LEFT_FIRST, Routes};
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

pub fn add(rules: &Rules, routes: &Routes) -> CustomBlock {
    let State { food, body, plan, length, .. } = *rules.state;
    let leaves_a_way_out = add_check(rules, routes);
    rules.sprite.block::<()>("drive safe", |s, ()| {
        s.comment("SAFE goes for the food only if it could still reach its tail after eating. Otherwise it takes one step of a long way round to its tail. It is never trapped, but near the end it may go round for ever.");
        s.if_(plan.is_empty(), |s| {
            s.call(routes.find, (rules.head, food, rules.open_before()));
            s.call(routes.adopt, ());
            s.if_(plan.len().gt(0).and(!leaves_a_way_out.call(())), |s| s.clear(plan));
        });
        s.if_(plan.len().gt(0), |s| rules.follow_plan(s)).else_(|s| {
            s.call(routes.find, (rules.head, body.at(1), rules.tail_time + 1));
            s.call(routes.stretch, LEFT_FIRST);
            let is_legal = routes.route.len().gt(length.lt(3).int());
            s.if_(is_legal, |s| s.call(rules.move_to, routes.route.at(1))).else_(|s| rules.move_anywhere(s));
        });
    })
}

fn add_check(rules: &Rules, routes: &Routes) -> CustomBlock<(), Bool> {
    let State { food, body, plan, length, board, .. } = *rules.state;
    let saved = rules.sprite.list("times under the plan");
    let check = rules.sprite.declare("the plan leaves a way to the tail");
    rules.sprite.define(check, |s, ()| {
        s.comment("Pretends that the snake has followed the plan and eaten, and searches for a way from there to where the tail would be.");
        s.if_(length.eq(board.cells() - 1), |s| s.return_value(check, true));
        let tail = s.local("tail", body.at(plan.len()));
        s.if_(plan.len().gt(length), |s| s.set(tail, plan.at(plan.len() - length)));
        rules.imagine_followed(s, plan, saved, |s| s.call(routes.find, (food, tail, rules.tail_time + plan.len())));
        routes.route.len().gt(0)
    });
    check
}
