//! Where a snake with no move left had sealed itself in.

use super::board::SIDES;
use super::routes::Routes;
use super::rules::Rules;
use super::state::State;
use crate::prelude::*;

/// Adds the block that fills the list `pocket`. It runs once, so it costs a game's moves nothing.
pub fn add(rules: &Rules, routes: &Routes) -> CustomBlock {
    let State { body, length, pocket, .. } = *rules.state;
    let queue = routes.queue;
    rules.sprite.block::<()>("find the pocket", |s, ()| {
        s.comment(
            "Takes the last moves back one by one, and floods the room that the head had then. \
             The pocket is the largest such room that has no way to the tail and is too small \
             for the snake.",
        );
        routes.start_from(s, rules.head);
        let flooded = s.local("flooded", 0);
        s.for_("moves back", 1, length - 1, |s, moves_back| {
            s.while_(flooded.lt(queue.len()), |s| {
                s.change(flooded, 1);
                s.for_("side", 0, SIDES.len() as i32 - 1, |s, side| {
                    let to = s.local("to", rules.neighbour_towards(queue.at(flooded), side));
                    s.if_(to.eq(body.at(1)).or(queue.len().ge(length)), |s| s.return_());
                    s.if_(routes.is_unmarked(to).and(rules.is_free(to)), |s| routes.reach(s, to));
                });
            });
            s.repeat(queue.len() - pocket.len(), |s| s.push(pocket, queue.at(pocket.len() + 1)));
            let given_back = s.local("given back", body.at(length - moves_back));
            routes.reach(s, given_back);
        });
    })
}
