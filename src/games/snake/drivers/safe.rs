use crate::games::snake::routes::{Routes, TO_THE_LEFT};
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

pub fn define(drive: CustomBlock, rules: &Rules, routes: &Routes) {
    let plan = rules.state.plan;
    let plan_a_meal = add_plan_a_meal(rules, routes);
    let follow_the_tail = add_follow_the_tail(rules, routes);
    rules.sprite.define(drive, |s, ()| {
        s.comment(
            "SAFE goes for the food only if it could still reach its tail after eating. Otherwise \
             it follows its tail. It is never trapped, but near the end it may go round for ever.",
        );
        s.if_(plan.is_empty(), |s| s.call(plan_a_meal, ()));
        s.if_(plan.is_empty(), |s| s.call(follow_the_tail, ())).else_(|s| rules.follow_plan(s));
    });
}

fn add_plan_a_meal(rules: &Rules, routes: &Routes) -> CustomBlock {
    let State { food, plan, .. } = *rules.state;
    let leaves_a_way_out = add_leaves_a_way_out(rules, routes);
    rules.sprite.block::<()>("plan a safe meal", |s, ()| {
        s.comment("Plans the shortest route to the food, and drops it if it leads into a trap.");
        s.call(routes.find, (rules.head, food, rules.open_before()));
        s.call(routes.adopt, ());
        s.if_(plan.len().gt(0), |s| {
            s.if_(!leaves_a_way_out.call(()), |s| s.clear(plan));
        });
    })
}

fn add_leaves_a_way_out(rules: &Rules, routes: &Routes) -> CustomBlock<(), Bool> {
    let State { food, body, plan, length, board, .. } = *rules.state;
    let saved = rules.sprite.list("times under the plan");
    let check = rules.sprite.declare::<(), Bool>("the plan leaves a way to the tail");
    rules.sprite.define(check, |s, ()| {
        s.comment(
            "Pretends that the snake has followed the plan and eaten, and searches for a way from \
             there to where the tail would be. The last meal needs no way out.",
        );
        let is_last_meal = length.eq(board.cells() - 1);
        s.if_(is_last_meal, |s| s.return_value(check, true));
        let tail_then = s.local("tail then", body.at(plan.len()));
        s.if_(plan.len().gt(length), |s| s.set(tail_then, plan.at(plan.len() - length)));
        let open_before_then = rules.tail_time + plan.len();
        rules.imagine_followed(s, plan, saved, |s| {
            s.call(routes.find, (food, tail_then, open_before_then));
        });
        routes.route.len().gt(0)
    });
    check
}

fn add_follow_the_tail(rules: &Rules, routes: &Routes) -> CustomBlock {
    let route = routes.route;
    rules.sprite.block::<()>("follow the tail", |s, ()| {
        s.comment("Takes one step of a long way round to the tail, so that the body clears away.");
        routes.find_past_the_tail(s, rules, rules.state.body.at(1));
        s.call(routes.stretch, TO_THE_LEFT);
        s.if_(routes.starts_legally(rules), |s| s.call(rules.move_to, route.at(1)))
            .else_(|s| rules.move_anywhere(s));
    })
}
