use super::cycle::Tour;
use super::shortcut;
use crate::games::snake::board::NO_CELL;
use crate::games::snake::routes::{AT_RANDOM, Routes, TO_THE_LEFT, TO_THE_RIGHT};
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

pub fn define(
    drive: CustomBlock,
    rules: &Rules,
    routes: &Routes,
    drive_safe: CustomBlock,
    takes_shortcuts: bool,
) {
    let State { found_tour, failed_tries, allowed_tries, board, .. } = *rules.state;
    let tour = Tour {
        cells: found_tour,
        places: rules.sprite.list_of("place in found tour", (0..board.cells()).map(|_| 0)),
        length: board.cells(),
    };
    let look_for_tour = add_look_for_tour(rules, routes, tour);
    let dodge_food = add_dodge_food(rules, routes);
    let follow_tour = add_follow_tour(rules, tour, takes_shortcuts);
    rules.sprite.define(drive, |s, ()| {
        s.comment(
            "SEARCH finds a tour of its own and then walks it. After a failed try it moves on, \
             off the food, and tries again. If no tour can exist, or it has used up its tries, it \
             hands over to SAFE.",
        );
        let can_have_tour = board.spare_corner().is_none();
        if !can_have_tour {
            return s.call(drive_safe, ());
        }
        s.if_(found_tour.len().gt(0), |s| s.call(follow_tour, ()))
            .else_if(failed_tries.ge(allowed_tries), |s| s.call(drive_safe, ()))
            .else_if(look_for_tour.call(()), |s| s.call(follow_tour, ()))
            .else_(|s| {
                s.change(failed_tries, 1);
                s.call(dodge_food, ());
            });
    });
}

fn add_look_for_tour(rules: &Rules, routes: &Routes, tour: Tour) -> CustomBlock<(), Bool> {
    let look = rules.sprite.declare::<(), Bool>("look for a tour");
    let covers_board = add_covers_board(rules, routes);
    let keep_tour = add_keep_tour(rules, routes, tour);
    rules.sprite.define(look, |s, ()| {
        s.comment(
            "Stretches a loop three ways: to the left first, to the right first, and at random. A \
             loop through every cell is a tour.",
        );
        for turn in [TO_THE_LEFT, TO_THE_RIGHT, AT_RANDOM] {
            s.if_(covers_board.call(turn), |s| {
                s.call(keep_tour, ());
                s.return_value(look, true);
            });
        }
        false
    });
    look
}

fn add_covers_board(rules: &Rules, routes: &Routes) -> CustomBlock<Int, Bool> {
    let State { body, length, board, heading, .. } = *rules.state;
    let beside_head = |turn: i32| rules.neighbour_towards(rules.head, (heading + turn) % 4);
    let covers = rules.sprite.declare::<Int, Bool>("a route stretched by {turn} covers the board");
    rules.sprite.define(covers, |s, turn| {
        s.comment(
            "The body and a route from the head back to the tail make a loop. A snake of length 1 \
             closes its loop through a cell beside it.",
        );
        let goal = s.local("goal", body.at(1));
        let off_the_route = s.local("cells off the route", length - 1);
        s.if_(length.eq(1), |s| {
            s.set(off_the_route, 1);
            s.set(goal, beside_head(TO_THE_RIGHT));
            s.if_(goal.eq(board.wall()), |s| s.set(goal, beside_head(TO_THE_LEFT)));
        });
        routes.find_past_the_tail(s, rules, goal);
        s.call(routes.stretch, turn);
        let loop_length = routes.route.len() + off_the_route;
        routes.route.len().gt(0).and(loop_length.eq(board.cells()))
    });
    covers
}

fn add_keep_tour(rules: &Rules, routes: &Routes, tour: Tour) -> CustomBlock {
    let State { body, length, board, .. } = *rules.state;
    rules.sprite.block::<()>("keep the loop as the tour", |s, ()| {
        s.for_each("body cell", body, |s, cell| s.push(tour.cells, cell));
        s.for_("step", 1, board.cells() - length, |s, step| {
            s.push(tour.cells, routes.route.at(step));
        });
        s.for_("place", 1, board.cells(), |s, place| {
            s.replace(tour.places, tour.cells.at(place), place);
        });
    })
}

fn add_dodge_food(rules: &Rules, routes: &Routes) -> CustomBlock {
    let State { food, heading, .. } = *rules.state;
    rules.sprite.block::<()>("move on without eating", |s, ()| {
        s.comment(
            "The stretched route is the first choice, since it keeps the way to the tail open.",
        );
        let next = s.local("next", routes.route.at(1));
        s.if_((!routes.starts_legally(rules)).or(next.eq(food)), |s| {
            s.set(next, rules.legal_move_but.call(food));
        });
        s.if_(next.eq(NO_CELL), |s| rules.move_anywhere(s)).else_(|s| {
            s.set(heading, rules.state.side_of(rules.head, next));
            s.call(rules.move_to, next);
        });
    })
}

fn add_follow_tour(rules: &Rules, tour: Tour, takes_shortcuts: bool) -> CustomBlock {
    let step = |s: &mut Script, ()| s.call(rules.move_to, tour.after(rules.head));
    let walk = rules.sprite.block::<()>("walk the found tour", step);
    if !takes_shortcuts {
        return walk;
    }
    let cut: CustomBlock = rules.sprite.declare("take a shortcut on the found tour");
    shortcut::define(cut, rules, tour, walk);
    cut
}
