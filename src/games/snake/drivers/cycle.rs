use crate::games::snake::board::SpareCorner;
use crate::games::snake::rules::Rules;
use crate::games::snake::state::State;
use crate::prelude::*;

/// A closed walk through the board.
#[derive(Clone, Copy)]
pub struct Tour {
    pub cells: List<Int>,
    /// Each cell's position in `cells`.
    pub places: List<Int>,
    pub length: i32,
}

impl Tour {
    pub fn laid_out(rules: &Rules) -> Self {
        let board = rules.state.board;
        let places = rules.sprite.list_of("place in tour", board.tour_places());
        Tour { cells: rules.state.tour, places, length: board.tour().len() as i32 }
    }

    pub fn after(self, cell: impl Is<Int>) -> Expr<Int> {
        self.cells.at(self.places.at(cell) % self.length + 1)
    }
}

pub fn define(drive: CustomBlock, rules: &Rules, tour: Tour) {
    let fork =
        rules.state.board.spare_corner().map(|corner| (corner.fork, add_fork(rules, corner)));
    rules.sprite.define(drive, |s, ()| {
        s.comment(
            "CYCLE walks a tour that visits every cell once and comes back. The body lies along \
             the tour behind the head, so the next cell is always free or is the tail.",
        );
        let step = |s: &mut Script| s.call(rules.move_to, tour.after(rules.head));
        match fork {
            Some((cell, choose)) => s.if_(rules.head.eq(cell), |s| s.call(choose, ())).else_(step),
            None => step(s),
        }
    });
}

fn add_fork(rules: &Rules, SpareCorner { spare, twin, .. }: SpareCorner) -> CustomBlock {
    let State { food, body, length, board, .. } = *rules.state;
    rules.sprite.block::<()>("choose at the spare corner", |s, ()| {
        s.comment(
            "A board with two odd sides has no tour, so the tour leaves out a corner that can \
             stand in for its twin. The snake uses only one of the two at a time, until its last \
             meal.",
        );
        let has_room =
            rules.is_free(spare).and(rules.is_free(twin)).or(length.eq(board.cells() - 1));
        s.if_(food.eq(spare).or(food.eq(twin)).and(has_room), |s| s.call(rules.move_to, food))
            .else_if(body.at(1).eq(spare), |s| s.call(rules.move_to, spare))
            .else_(|s| s.call(rules.move_to, twin));
    })
}
