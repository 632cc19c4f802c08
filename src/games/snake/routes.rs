//! Shortest routes, and stretching them, for the drivers that search the board.

use super::board::SIDES;
use super::rules::{NEVER, Rules};
use crate::prelude::*;

/// Quarter turns to the right, such as the side to which [`Routes::stretch`] pushes first.
pub const TO_THE_LEFT: i32 = 3;
pub const TO_THE_RIGHT: i32 = 1;
pub const AT_RANDOM: i32 = 0;

pub struct Routes {
    /// The cells to visit, the next one first.
    pub route: List<Int>,
    /// Cells that hold the current `mark` have been reached, so no search needs to clear them.
    pub marks: List<Int>,
    pub mark: Var<Int>,
    pub came_from: List<Int>,
    pub queue: List<Int>,
    pub reset: CustomBlock,
    /// From a cell to a goal, over cells entered before a time. The route is empty if there is none.
    pub find: CustomBlock<(Int, Int, Int)>,
    /// Lengthens the head's route.
    pub stretch: CustomBlock<Int>,
    /// Makes the route the plan.
    pub adopt: CustomBlock,
}

impl Routes {
    pub fn add(rules: &Rules) -> Self {
        let sprite = rules.sprite;
        let routes = Routes {
            route: sprite.list("route"),
            marks: sprite.list("marks"),
            mark: sprite.variable("mark", 0),
            came_from: sprite.list("came from"),
            queue: sprite.list("queue"),
            reset: sprite.declare("forget all searches"),
            find: sprite
                .declare("find a route from {start} to {goal} over cells entered before {time}"),
            stretch: sprite.declare("stretch the route, turning {turn} first"),
            adopt: sprite.declare("plan the route"),
        };
        routes.define_reset(rules);
        routes.define_find(rules);
        routes.define_stretch(rules);
        sprite.define(routes.adopt, |s, ()| {
            s.clear(rules.state.plan);
            s.for_each("cell", routes.route, |s, cell| s.push(rules.state.plan, cell));
        });
        routes
    }

    pub fn is_unmarked(&self, cell: impl Is<Int>) -> Expr<Bool> {
        self.marks.at(cell).lt(self.mark)
    }

    /// Finds a route from the head over the free cells and the tail's cell.
    pub fn find_past_the_tail(&self, s: &mut Script, rules: &Rules, goal: impl Is<Int>) {
        s.call(self.find, (rules.head, goal, rules.tail_time + 1));
    }

    /// Whether there is a route, and its first step is not back into the neck.
    pub fn starts_legally(&self, rules: &Rules) -> Expr<Bool> {
        self.route.len().gt(0).and(rules.can_enter(self.route.at(1)))
    }

    /// Starts a breadth-first search.
    pub fn start_from(&self, s: &mut Script, start: impl Is<Int> + Copy) {
        s.change(self.mark, 1);
        s.clear(self.queue);
        self.reach(s, start);
    }

    pub fn reach(&self, s: &mut Script, cell: impl Is<Int> + Copy) {
        s.replace(self.marks, cell, self.mark);
        s.push(self.queue, cell);
    }

    /// Sets the route to the way by which the last search reached `goal`, without `start`.
    pub fn trace_back(&self, s: &mut Script, start: impl Is<Num>, goal: impl Value<Type = Int>) {
        let cell = s.local("step", goal);
        s.repeat_until(cell.eq(start), |s| {
            s.insert(self.route, 1, cell);
            s.set(cell, self.came_from.at(cell));
        });
    }

    fn define_reset(&self, rules: &Rules) {
        rules.sprite.define(self.reset, |s, ()| {
            s.comment(
                "Each search has a new `mark` for the cells that it reaches. The wall is always \
                 marked.",
            );
            s.set(self.mark, 0);
            s.clear(self.marks);
            s.clear(self.came_from);
            s.repeat(rules.state.board.cells(), |s| {
                s.push(self.marks, 0);
                s.push(self.came_from, 0);
            });
            s.push(self.marks, NEVER);
        });
    }

    fn define_find(&self, rules: &Rules) {
        rules.sprite.define(self.find, |s, (start, goal, time)| {
            s.comment(
                "A breadth-first search, so the route is a shortest one. It tries up, right, down \
                 and left, and stops at the goal.",
            );
            self.start_from(s, start);
            s.clear(self.route);
            let next = s.local("next", 0);
            s.while_(self.is_unmarked(goal), |s| {
                s.if_(next.eq(self.queue.len()), |s| s.return_());
                s.change(next, 1);
                let cell = s.local("cell", self.queue.at(next));
                for side in 0..SIDES.len() {
                    s.if_(self.is_unmarked(rules.neighbour(cell, side)), |s| {
                        let to = s.local("to", rules.neighbour(cell, side));
                        s.if_(rules.entered.at(to).lt(time), |s| {
                            self.reach(s, to);
                            s.replace(self.came_from, to, cell);
                        });
                    });
                }
            });
            self.trace_back(s, start, goal);
        });
    }

    fn define_stretch(&self, rules: &Rules) {
        let push_edge = rules.sprite.declare::<(Int, Int, Int), Bool>(
            "push the edge from {from} to item {item} towards {side}",
        );
        rules.sprite.define(push_edge, |s, (from, item, side)| {
            s.comment(
                "If the two cells beside an edge of the route are unused, the route takes them in.",
            );
            let first = s.local("first", rules.neighbour_towards(from, side));
            let second = s.local("second", rules.neighbour_towards(self.route.at(item), side));
            for cell in [first, second] {
                s.if_(!self.is_unmarked(cell).and(rules.is_free(cell)), |s| {
                    s.return_value(push_edge, false)
                });
            }
            for cell in [second, first] {
                s.insert(self.route, item, cell);
                s.replace(self.marks, cell, self.mark);
            }
            true
        });
        rules.sprite.define(self.stretch, |s, turn| {
            s.comment(
                "Pushes each edge sideways for as long as it will go, from the head on. A turn of \
                 3 is left, 1 is right, and 0 picks one for each edge.",
            );
            s.change(self.mark, 1);
            s.for_each("cell", self.route, |s, cell| s.replace(self.marks, cell, self.mark));
            let (from, item) = (s.local("from", rules.head), s.local("item", 1));
            s.while_(item.le(self.route.len()), |s| {
                let side = s.local("side", rules.state.side_of(from, self.route.at(item)) + turn);
                s.if_(turn.eq(AT_RANDOM), |s| s.change(side, rules.random_up_to.call(2) * 2 - 1));
                let push = |side: Expr<Int>| push_edge.call((from, item, side % 4));
                let has_grown = push(side.expr()).or(push(side + 2));
                s.if_(!has_grown, |s| {
                    s.set(from, self.route.at(item));
                    s.change(item, 1);
                });
            });
        });
    }
}
