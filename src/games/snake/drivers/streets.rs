//! One-way streets, with routes chosen by how well they leave the board for the next meal.
//!
//! Cells pair up so that each pair shares its two exits. So any body that keeps to the streets
//! extends to disjoint loops that cover the board, and the head can always reach the tail. A flood
//! that enters one segment of the body can enter the next, so it reaches every free cell. The score
//! only picks among such routes, and a change of plan must still reach the food before stalling.

use crate::games::snake::board::{Board, Cell};
use crate::games::snake::routes::Routes;
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

// The weights were tuned by simulation. Scores are whole numbers, so they compare exactly.
/// A move of the route costs this for each free cell.
const MOVE_WEIGHT: i32 = 1000;
/// A move from the meal to a free cell costs this, and more as the board fills.
const ARRIVAL_WEIGHT: i32 = 1100;
const ARRIVAL_GROWTH: i32 = 17;
/// What it costs to meet the body a move too early, before division by the board's side.
const WAIT_WEIGHT: f64 = 170.0;
/// How much nearer the centre a cell's usual first exit may be before the other goes first.
const EXIT_TOLERANCE: f64 = 0.0801;
/// Routes are scored once the snake covers one in this many cells.
const SCORING_SHARE: i32 = 5;
/// A new route may be this many moves longer than the plan, and one more for each hundred cells.
const LONGEST_DETOUR: i32 = 4;

/// From a cell that the head enters after some moves, to the food within some moves.
type Find = CustomBlock<(Int, Int, Int)>;
/// Scores the route, but stops once it is no better than a rival's score.
type Score = CustomBlock<Num, Num>;

#[derive(Clone, Copy)]
struct Streets<'a> {
    rules: &'a Rules<'a>,
    routes: &'a Routes,
    /// Each cell's two exits, in the order in which they are tried.
    exits: [List<Int>; 2],
    plan_score: Var<Num>,
    per_move: Var<Int>,
    per_arrival: Var<Int>,
}

pub fn define(drive: CustomBlock, rules: &Rules, routes: &Routes) {
    let State { plan, board, .. } = *rules.state;
    let sprite = rules.sprite;
    let exit_list = |name: &str, which: usize| {
        sprite.list_of(name, board.points().map(|(x, y)| exits(board, x, y)[which]))
    };
    let streets = Streets {
        rules,
        routes,
        exits: [exit_list("first exit", 0), exit_list("second exit", 1)],
        plan_score: sprite.variable("score of the plan", 0.0),
        per_move: sprite.variable("cost of a move", 0),
        per_arrival: sprite.variable("cost of an arrival", 0),
    };
    let (find, score) = (streets.add_find(), streets.add_score());
    let plan_a_meal = streets.add_plan_a_meal(find, score);
    let consider_other_exit = streets.add_consider_other_exit(find, score);
    sprite.define(drive, |s, ()| {
        s.comment(
            "STREETS keeps to one-way streets: rows run east and west by turns, and columns north \
             and south. On these the head can always reach the tail, and so every free cell. Of \
             the ways to the food it prefers one that leaves the free cells close at hand.",
        );
        s.if_(plan.is_empty(), |s| s.call(plan_a_meal, ()));
        s.if_(streets.is_long_enough_to_score(), |s| {
            s.call(consider_other_exit, ());
            s.comment("After this move the plan is one move shorter.");
            s.change(streets.plan_score, -streets.per_move);
        });
        rules.follow_plan(s);
    });
}

/// Even rows run east and even columns north. The vertical exit goes first on every other cell,
/// unless the other exit leads clearly further from the centre.
fn exits(board: Board, x: i32, y: i32) -> [Cell; 2] {
    let (along_row, along_column) =
        (if y % 2 == 0 { x + 1 } else { x - 1 }, if x % 2 == 0 { y - 1 } else { y + 1 });
    let offset = |position: i32, side: i32| 2.0 * f64::from(position) / f64::from(side - 1) - 1.0;
    let remoteness = |x, y| {
        offset(x, board.width) * offset(x, board.width)
            + offset(y, board.height) * offset(y, board.height)
    };
    let bias = if (x + y) % 2 == 0 { EXIT_TOLERANCE } else { -EXIT_TOLERANCE };
    let (vertical, horizontal) = (board.cell(x, along_column), board.cell(along_row, y));
    if remoteness(x, along_column) - remoteness(along_row, y) + bias > 0.0 {
        [vertical, horizontal]
    } else {
        [horizontal, vertical]
    }
}

impl Streets<'_> {
    fn is_long_enough_to_score(&self) -> Expr<Bool> {
        let State { length, board, .. } = *self.rules.state;
        (length * SCORING_SHARE).ge(board.cells())
    }

    fn add_plan_a_meal(&self, find: Find, score: Score) -> CustomBlock {
        let Streets { rules, routes, .. } = *self;
        let (length, cells) = (rules.state.length, rules.state.board.cells());
        rules.sprite.block::<()>("plan a meal along the streets", |s, ()| {
            s.comment(
                "The first plan is a shortest route. It has no rival yet, so the score to beat is \
                 1 / 0, which is infinity.",
            );
            s.call(find, (rules.head, 0, cells));
            s.call(routes.adopt, ());
            s.if_(self.is_long_enough_to_score(), |s| {
                let crowding = ARRIVAL_GROWTH * length * length * length / (cells * cells);
                s.set(self.per_move, MOVE_WEIGHT * (cells - length));
                s.set(self.per_arrival, crowding.round() + ARRIVAL_WEIGHT);
                s.set(self.plan_score, score.call(f64::INFINITY));
            });
        })
    }

    fn add_consider_other_exit(&self, find: Find, score: Score) -> CustomBlock {
        let Streets { rules, routes, exits: [first, second], plan_score, .. } = *self;
        let State { plan, board, .. } = *rules.state;
        let longest_detour = LONGEST_DETOUR + board.cells() / 100;
        rules.sprite.block::<()>("consider the other exit", |s, ()| {
            s.comment(
                "Before each move, the route through the exit that the plan does not take gets a \
                 score too. It becomes the plan if it is better, and eats before the snake stalls.",
            );
            let other = s.local("other", first.at(rules.head));
            s.if_(other.eq(plan.at(1)), |s| s.set(other, second.at(rules.head)));
            let is_free_or_tail = rules.entered.at(other).le(rules.tail_time);
            s.if_(is_free_or_tail, |s| {
                s.call(find, (other, 1, plan.len() + longest_detour));
                let is_in_time = (rules.hunger + routes.route.len()).lt(rules.stall_limit());
                s.if_(routes.route.len().gt(0).and(is_in_time), |s| {
                    let offer = s.local("offer", score.call(plan_score));
                    s.if_(offer.lt(plan_score), |s| {
                        s.set(plan_score, offer);
                        s.call(routes.adopt, ());
                    });
                });
            });
        })
    }

    fn add_find(&self) -> Find {
        let Streets { rules, routes, .. } = *self;
        let food = rules.state.food;
        let label = "flood from {start} after {moves} moves, up to {most}";
        rules.sprite.block::<(Int, Int, Int)>(label, |s, (start, moves, most)| {
            s.comment(
                "Finds a shortest route to the food along the streets. It may cross the body \
                 wherever the tail will have gone by then.",
            );
            routes.start_from(s, start);
            s.replace(routes.came_from, start, rules.head);
            s.clear(routes.route);
            let next = s.local("next", 0);
            let open_before = s.local("open before", rules.tail_time + moves);
            s.while_(routes.is_unmarked(food), |s| {
                let is_too_long = open_before.eq(rules.tail_time + most);
                let has_run_dry = next.eq(routes.queue.len());
                s.if_(is_too_long.or(has_run_dry), |s| s.return_());
                s.change(open_before, 1);
                self.flood_one_move(s, next, |s, to, from| {
                    s.if_(rules.entered.at(to).lt(open_before), |s| {
                        routes.reach(s, to);
                        s.replace(routes.came_from, to, from);
                    });
                });
            });
            routes.trace_back(s, rules.head, food);
        })
    }

    fn add_score(&self) -> Score {
        let Streets { rules, routes, .. } = *self;
        let saved = rules.sprite.list("times under the route");
        let block: Score = rules.sprite.declare("score of the route {score to beat}");
        rules.sprite.define(block, |s, to_beat| {
            s.comment(
                "Pretends that the snake has followed the route and eaten, and floods from there. \
                 The score adds the route's length, the time to each free cell, and how early the \
                 flood meets the body. Lower is better, so the flood stops at the score to beat.",
            );
            let score = s.local("score", (self.per_move * routes.route.len()).num());
            rules.imagine_followed(s, routes.route, saved, |s| {
                self.score_the_board_after_the_meal(s, score, to_beat);
            });
            score
        });
        block
    }

    fn score_the_board_after_the_meal(&self, s: &mut Script, score: Var<Num>, to_beat: Arg<Num>) {
        let Streets { rules, routes, .. } = *self;
        let State { food, length, board, .. } = *rules.state;
        let wait_weight = (WAIT_WEIGHT / f64::from(board.cells()).sqrt()).round() as i32;
        routes.start_from(s, food);
        let free_before = s.local("free before", rules.tail_time + routes.route.len() - 1);
        let next = s.local("next", 0);
        let open_before = s.local("open before", free_before);
        let unreached = s.local("unreached", (board.cells() - 1) - length);
        let per_wait = s.local("cost of a wait", wait_weight * (board.cells() - length));
        s.while_(unreached.gt(0).and(score.lt(to_beat)), |s| {
            s.change(score, self.per_arrival * unreached);
            s.change(open_before, 1);
            self.flood_one_move(s, next, |s, to, _| {
                let entered = || rules.entered.at(to);
                s.if_(entered().lt(open_before), |s| {
                    routes.reach(s, to);
                    s.if_(entered().lt(free_before), |s| s.change(unreached, -1));
                })
                .else_(|s| s.change(score, (entered() - open_before + 1) * per_wait));
            });
        });
    }

    /// Takes the flood one move further. `meet` is given each cell that it has not reached yet and
    /// the cell that it came from.
    fn flood_one_move(
        &self,
        s: &mut Script,
        next: Var<Int>,
        meet: impl Fn(&mut Script, Var<Int>, Var<Int>),
    ) {
        let queue = self.routes.queue;
        let front = s.local("front", queue.len() - next);
        s.repeat(front, |s| {
            s.change(next, 1);
            let cell = s.local("cell", queue.at(next));
            for exit in self.exits {
                s.if_(self.routes.is_unmarked(exit.at(cell)), |s| {
                    let to = s.local("to", exit.at(cell));
                    meet(s, to, cell);
                });
            }
        });
    }
}
