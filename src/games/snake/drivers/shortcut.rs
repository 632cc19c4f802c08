use super::cycle::Tour;
use crate::games::snake::board::{NO_CELL, SIDES};
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

/// Past this share of the board, the gaps that shortcuts leave cost more than the shortcuts save.
const CUTOFF_PERCENT: i32 = 55;
/// How far a shortcut stays behind the tail.
const MARGIN: i32 = 3;

/// `walk` takes the next step of `tour`.
pub fn define(drive: CustomBlock, rules: &Rules, tour: Tour, walk: CustomBlock) {
    let State { food, body, length, board, .. } = *rules.state;
    rules.sprite.define(drive, |s, ()| {
        s.comment(
            "SHORTCUT jumps as far ahead on the tour as a neighbour allows, but never past the \
             food and never up to the tail. So the body stays in the tour's order, and the next \
             cell of the tour is still free or is the tail.",
        );
        let is_long = length.gt(board.cells() * CUTOFF_PERCENT / 100);
        let at_fork = board.spare_corner().map(|corner| rules.head.eq(corner.fork));
        let must_walk = at_fork.map_or(is_long.clone(), |at_fork| is_long.or(at_fork));
        s.if_(must_walk, |s| s.call(walk, ())).else_(|s| {
            let next_place = s.local("next place", tour.places.at(rules.head) + 1);
            // The cells that a move to `cell` skips: a whole lap less one if it has the head's place.
            let skipped = |cell: Expr<Int>| (tour.places.at(cell) - next_place) % tour.length;
            let most = s.local("most", skipped(body.at(1)) - MARGIN);
            let to_food = s.local("to food", skipped(food.expr()));
            let (best, best_skip) = (s.local("best", NO_CELL), s.local("best skip", 0));
            let (cell, skip) = (s.local("cell", 0), s.local("skip", 0));
            for side in 0..SIDES.len() {
                s.set(cell, rules.neighbour(rules.head, side));
                s.if_(rules.is_free(cell), |s| {
                    s.set(skip, skipped(cell.expr()));
                    let spares_the_food = skip.lt(to_food).or(cell.eq(food));
                    s.if_(skip.gt(best_skip).and(skip.le(most)).and(spares_the_food), |s| {
                        s.set(best, cell);
                        s.set(best_skip, skip);
                    });
                });
            }
            s.if_(best.eq(NO_CELL), |s| s.call(walk, ())).else_(|s| s.call(rules.move_to, best));
        });
    });
}
