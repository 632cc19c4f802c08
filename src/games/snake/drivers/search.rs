use super::cycle::Tour;
use super::{Blocks, shortcut};
use crate::games::snake::routes::{AT_RANDOM, LEFT_FIRST, RIGHT_FIRST, Routes};
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

const TRIES: i32 = 16;

pub fn add(
    project: &Project,
    rules: &Rules,
    routes: &Routes,
    safe: CustomBlock,
    takes_shortcuts: bool,
) -> Blocks {
    let State { found_tour, board, .. } = *rules.state;
    let (stage, sprite) = (project.stage(), rules.sprite);
    let (failed_tries, allowed_tries) =
        (stage.variable("failed tries", 0), stage.variable("allowed tries", TRIES));
    let tour = Tour {
        cells: found_tour,
        places: sprite.list_of("place in found tour", (0..board.cells()).map(|_| 0)),
        length: board.cells(),
    };
    let (look_for_tour, dodge_food) =
        (add_look_for_tour(rules, routes, tour), add_dodge_food(rules, routes));
    let mut walk = sprite
        .block::<()>("walk the found tour", |s, ()| s.call(rules.move_to, tour.after(rules.head)));
    if takes_shortcuts {
        stage.variable("search shortcuts", 1);
        walk = shortcut::add(rules, "take a shortcut on the found tour", tour, walk);
    }
    let prepare = sprite.block::<()>("prepare to search", |s, ()| s.set(failed_tries, 0));
    let drive = sprite.block::<()>("drive search", |s, ()| {
        s.comment("SEARCH finds a tour of its own and then walks it. After a failed try it moves on, off the food, and tries again. If no tour can exist, or it has used up its tries, it hands over to SAFE.");
        if board.spare_corner().is_some() {
            return s.call(safe, ());
        }
        s.if_(found_tour.is_empty(), |s| {
            s.if_(failed_tries.ge(allowed_tries), |s| {
                s.call(safe, ());
                s.return_();
            });
            s.call(look_for_tour, ());
        });
        s.if_(found_tour.len().gt(0), |s| s.call(walk, ())).else_(|s| {
            s.change(failed_tries, 1);
            s.call(dodge_food, ());
        });
    });
    Blocks { prepare: Some(prepare), drive }
}

fn add_look_for_tour(rules: &Rules, routes: &Routes, tour: Tour) -> CustomBlock {
    let State { body, length, board, heading, .. } = *rules.state;
    let covers_board =
        rules.sprite.declare::<Int, Bool>("a route stretched by {turn} covers the board");
    rules.sprite.define(covers_board, |s, turn| {
        s.comment("The body and a route from the head back to the tail make a loop. A snake of length 1 closes its loop through a cell beside it.");
        let goal = s.local("goal", body.at(1));
        s.if_(length.eq(1), |s| {
            s.set(goal, rules.neighbour_towards(rules.head, (heading + 1) % 4));
            s.if_(goal.eq(board.wall()), |s| s.set(goal, rules.neighbour_towards(rules.head, (heading + 3) % 4)));
        });
        s.call(routes.find, (rules.head, goal, rules.tail_time + 1));
        s.call(routes.stretch, turn);
        routes.route.len().gt(0).and((routes.route.len() + length - length.gt(1).int()).eq(board.cells()))
    });
    rules.sprite.block::<()>("look for a tour", |s, ()| {
        s.comment("Stretches the loop three ways: to the left first, to the right first, and at random. A loop through every cell is a tour.");
        let is_found = covers_board.call(LEFT_FIRST).or(covers_board.call(RIGHT_FIRST)).or(covers_board.call(AT_RANDOM));
        s.if_(is_found, |s| {
            s.for_each("body cell", body, |s, cell| s.push(tour.cells, cell));
            s.for_("step", 1, board.cells() - length, |s, step| s.push(tour.cells, routes.route.at(step)));
            s.for_("place", 1, board.cells(), |s, place| s.replace(tour.places, tour.cells.at(place), place));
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
        let is_illegal = routes.route.is_empty().or(rules.entered.at(next).ge(rules.open_before()));
        s.if_(is_illegal.or(next.eq(food)), |s| s.set(next, rules.legal_move_but.call(food)));
        s.if_(next.eq(0), |s| rules.move_anywhere(s)).else_(|s| {
            s.set(heading, rules.state.side_of(rules.head, next));
            s.call(rules.move_to, next);
        });
    })
}
