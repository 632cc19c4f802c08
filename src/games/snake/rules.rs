//! The rules: starting, moving, eating and ending.

use super::Driver;
use super::board::{NO_CELL, SIDES};
use super::state::{
    BOARD_FULL, CRASHED, HIT_THE_BODY, HIT_THE_WALL, PLAYING, STALLED, State, TRAPPED,
};
use crate::prelude::*;

/// The generator is MINSTD. Its products stay below 2^53, so every Scratch gets the same numbers.
const MODULUS: i32 = 2_147_483_647;
const MULTIPLIER: i32 = 48_271;

/// The neck's position in the snake, counted from the head.
const NECK: i32 = 2;

/// A time that no game reaches.
pub const NEVER: i32 = i32::MAX;

/// What every driver works with.
pub struct Rules<'a> {
    pub state: &'a State,
    pub sprite: Target<'a>,
    pub head: Var<Int>,
    /// For each cell, the time at which the head last entered it. The wall is entered `NEVER`.
    pub entered: List<Int>,
    /// The time at which the head entered its cell. A move takes one unit.
    pub now: Var<Int>,
    /// The time at which the head entered the tail's cell. Cells entered before that are free.
    pub tail_time: Var<Int>,
    /// 1 if the head may enter the cell that the tail leaves, and 0 while that cell is the neck.
    pub tail_makes_way: Var<Int>,
    /// Moves since the last meal.
    pub hunger: Var<Int>,
    neighbours: List<Int>,
    pub random_up_to: CustomBlock<Int, Int>,
    pub set_up: CustomBlock,
    pub move_to: CustomBlock<Int>,
    /// For drivers that may pick an illegal move.
    pub move_or_crash: CustomBlock<Int>,
    /// Gives the first legal move that is not onto the given cell, or [`NO_CELL`].
    pub legal_move_but: CustomBlock<Int, Int>,
}

impl<'a> Rules<'a> {
    pub fn add(sprite: Target<'a>, state: &'a State) -> Self {
        let rules = Rules {
            state,
            sprite,
            head: sprite.variable("head", 0),
            entered: sprite.list("entered"),
            now: sprite.variable("now", 0),
            tail_time: sprite.variable("tail time", 0),
            tail_makes_way: sprite.variable("tail makes way", 0),
            hunger: sprite.variable("hunger", 0),
            neighbours: sprite.list_of("neighbours", state.board.neighbours()),
            set_up: sprite.declare("set up the board"),
            move_to: sprite.declare("move to {cell}"),
            move_or_crash: sprite.declare("move to {cell} or crash"),
            legal_move_but: sprite.declare("first legal move but {avoided}"),
            random_up_to: sprite.declare("random from 1 to {most}"),
        };
        let (seed_generator, place_food) = (rules.add_generator(), rules.add_place_food());
        rules.define_set_up(seed_generator, place_food);
        rules.define_move_to(place_food);
        rules.define_move_or_crash();
        rules.define_legal_move_but();
        rules
    }

    /// The neighbour on a side that is known when the project is built.
    pub fn neighbour(&self, cell: impl Value<Type = Int>, side: usize) -> Expr<Int> {
        match side as i32 * self.state.board.cells() {
            0 => self.neighbours.at(cell),
            offset => self.neighbours.at(cell.expr() + offset),
        }
    }

    /// The neighbour on a side that the project works out.
    pub fn neighbour_towards(
        &self,
        cell: impl Value<Type = Int>,
        side: impl Value<Type = Int>,
    ) -> Expr<Int> {
        self.neighbours.at(cell.expr() + side.expr() * self.state.board.cells())
    }

    pub fn is_free(&self, cell: impl Is<Int>) -> Expr<Bool> {
        self.entered.at(cell).lt(self.tail_time)
    }

    /// Cells entered before this time may be entered again.
    pub fn open_before(&self) -> Expr<Int> {
        self.tail_time + self.tail_makes_way
    }

    pub fn can_enter(&self, cell: impl Is<Int>) -> Expr<Bool> {
        self.entered.at(cell).lt(self.open_before())
    }

    pub fn has_no_move(&self) -> Expr<Bool> {
        self.legal_move_but.call(NO_CELL).eq(NO_CELL)
    }

    /// The moves without a meal after which a computer driver has stalled.
    pub fn stall_limit(&self) -> i32 {
        4 * self.state.board.cells()
    }

    /// Makes the first move of the plan.
    pub fn follow_plan(&self, s: &mut Script) {
        let next = s.local("next", self.state.plan.at(1));
        s.remove(self.state.plan, 1);
        s.call(self.move_to, next);
    }

    /// Makes the first legal move, or ends the game if there is none.
    pub fn move_anywhere(&self, s: &mut Script) {
        let next = s.local("any move", self.legal_move_but.call(NO_CELL));
        s.if_(next.eq(NO_CELL), |s| s.set(self.state.outcome, TRAPPED))
            .else_(|s| s.call(self.move_to, next));
    }

    /// Stamps `route` as if the head had followed it, runs `body`, and takes the stamps back.
    pub fn imagine_followed(
        &self,
        s: &mut Script,
        route: List<Int>,
        saved: List<Int>,
        body: impl FnOnce(&mut Script),
    ) {
        s.clear(saved);
        s.for_("move", 1, route.len(), |s, number| {
            s.push(saved, self.entered.at(route.at(number)));
            s.replace(self.entered, route.at(number), self.now + number);
        });
        body(s);
        s.for_("undone", 1, route.len(), |s, number| {
            s.replace(self.entered, route.at(number), saved.at(number))
        });
    }

    fn add_generator(&self) -> CustomBlock {
        let (sprite, seed) = (self.sprite, self.state.seed);
        let generator = sprite.variable("generator", 1);
        sprite.define(self.random_up_to, |s, most| {
            s.comment(
                "The game has its own random numbers, so that a seed gives the same game \
                 everywhere.",
            );
            s.set(generator, generator * MULTIPLIER % MODULUS);
            (generator * most).div_floor(MODULUS) + 1
        });
        sprite.block::<()>("seed the generator", |s, ()| {
            s.comment(
                "Seed 0 means fresh food in every game. Squaring stirs the seed, so that \
                 neighbouring seeds give unrelated games.",
            );
            s.set(generator, seed.round());
            s.if_(generator.eq(0), |s| s.set(generator, random(1, MODULUS)));
            s.repeat(5, |s| {
                s.set(generator, generator % (MODULUS - 1));
                let square = (generator % 65_521) * (generator % 65_521);
                s.set(generator, generator * MULTIPLIER + square + 1);
            });
            s.set(generator, generator % (MODULUS - 1) + 1);
        })
    }

    fn add_place_food(&self) -> CustomBlock {
        let State { food, next_food, board, .. } = *self.state;
        self.sprite.block::<()>("place the food", |s, ()| {
            s.comment(
                "Tries random cells until one is free, so every free cell is as likely. A tool \
                 can choose the cell through `next food`.",
            );
            s.set(food, next_food.round());
            s.set(next_food, 0);
            s.if_(food.lt(1).or(food.gt(board.cells())), |s| s.set(food, board.wall()));
            s.repeat_until(self.is_free(food), |s| {
                s.set(food, self.random_up_to.call(board.cells()))
            });
        })
    }

    fn define_set_up(&self, seed_generator: CustomBlock, place_food: CustomBlock) {
        let State { body, length, start_length, board, .. } = *self.state;
        self.sprite.define(self.set_up, |s, ()| {
            s.comment(
                "`entered` holds the time at which the head last entered each cell, and ends with \
                 one item for the wall. A cell is free if the tail has passed that time.",
            );
            s.clear(self.entered);
            s.repeat(board.cells(), |s| s.push(self.entered, 0));
            s.push(self.entered, NEVER);
            s.clear(body);
            s.for_("time", 1, start_length, |s, time| {
                s.set(self.head, self.state.tour.at(time));
                s.push(body, self.head);
                s.replace(self.entered, self.head, time);
            });
            s.set(length, start_length);
            s.set(self.now, start_length);
            s.set(self.tail_time, 1);
            s.comment(
                "The head may enter the cell that the tail leaves, so `tail makes way` is 1. It \
                 is 0 while the snake is so short that its tail is its neck.",
            );
            s.set(self.tail_makes_way, i32::from(start_length > NECK));
            s.set(self.hunger, 0);
            s.set(self.state.outcome, PLAYING);
            s.call(seed_generator, ());
            s.call(place_food, ());
        });
    }

    fn define_move_to(&self, place_food: CustomBlock) {
        let State { body, length, food, outcome, board, .. } = *self.state;
        self.sprite.define(self.move_to, |s, cell| {
            s.comment(
                "One move. `steps` is written last, so whoever watches it sees a finished move.",
            );
            s.set(self.head, cell);
            s.push(body, cell);
            s.change(self.now, 1);
            s.replace(self.entered, cell, self.now);
            s.if_(cell.eq(food), |s| {
                s.change(length, 1);
                s.if_(length.gt(NECK), |s| s.set(self.tail_makes_way, 1));
                s.set(self.hunger, 0);
                s.if_(length.lt(board.cells()), |s| s.call(place_food, ())).else_(|s| {
                    s.set(food, 0);
                    s.set(outcome, BOARD_FULL);
                });
            })
            .else_(|s| {
                s.remove(body, 1);
                s.change(self.tail_time, 1);
                s.change(self.hunger, 1);
                s.if_(self.hunger.eq(self.stall_limit()), |s| {
                    s.if_(!self.state.is_driving(Driver::Human), |s| s.set(outcome, STALLED));
                });
            });
            s.change(self.state.steps, 1);
        });
    }

    fn define_move_or_crash(&self) {
        let State { outcome, crash, board, .. } = *self.state;
        self.sprite.define(self.move_or_crash, |s, cell| {
            s.if_(self.can_enter(cell), |s| s.call(self.move_to, cell)).else_(|s| {
                s.if_(cell.eq(board.wall()), |s| s.set(crash, HIT_THE_WALL))
                    .else_(|s| s.set(crash, HIT_THE_BODY));
                s.set(outcome, CRASHED);
            });
        });
    }

    fn define_legal_move_but(&self) {
        self.sprite.define(self.legal_move_but, |s, avoided| {
            s.comment("Tries up, right, down and left. The result is 0 if no move is legal.");
            s.for_("side", 0, SIDES.len() as i32 - 1, |s, side| {
                let cell = s.local("cell", self.neighbour_towards(self.head, side));
                s.if_(self.can_enter(cell).and(cell.ne(avoided)), |s| {
                    s.return_value(self.legal_move_but, cell)
                });
            });
            NO_CELL
        });
    }
}
