//! The driver that a remixer changes. It only names a direction, and the rules judge the move.

use crate::games::snake::board::NO_CELL;
use crate::games::snake::rules::Rules;
use crate::games::snake::state::{CRASHED, NO_DIRECTION, State};
use crate::prelude::*;

/// The names of the sides, in their order.
const DIRECTIONS: [&str; 4] = ["up", "right", "down", "left"];

/// What a driver of your own sees of the game, and how it steers. It is given to the closure of
/// [`Snake::project_with_driver`](crate::games::snake::Snake::project_with_driver).
///
/// Cells are numbered from 1, row by row from the top left. A direction is `"up"`, `"right"`,
/// `"down"` or `"left"`.
#[derive(Clone, Copy, Debug)]
pub struct Helm<'a> {
    blocks: Blocks<'a>,
    width: i32,
    height: i32,
    head: Var<Int>,
    food: Var<Int>,
    body: List<Int>,
    tour: List<Int>,
    plan: List<Int>,
}

impl<'a> Helm<'a> {
    /// Picks the direction of this move. The last pick counts. With none, or with one into the wall
    /// or the body, the game ends as `crashed`.
    #[track_caller]
    pub fn steer(self, s: &mut Script, direction: impl Is<Text>) {
        s.set(self.blocks.direction, direction);
    }

    /// The four directions, clockwise from up.
    pub fn directions(self) -> List<Text> {
        self.blocks.directions
    }

    /// The cell next to `cell` in a direction, or 0 if that is off the board.
    pub fn neighbour(self, cell: impl Is<Int>, direction: impl Is<Text>) -> Expr<Int> {
        self.blocks.neighbour.call((cell, direction))
    }

    /// Whether `cell` is on the board and the body is out of the way. The tail's cell counts as
    /// free, unless it is the neck.
    pub fn is_free(self, cell: impl Is<Int>) -> Expr<Bool> {
        self.blocks.is_free.call(cell)
    }

    /// The moves from `cell` to the food on an empty board.
    pub fn distance_to_food(self, cell: impl Is<Int>) -> Expr<Int> {
        self.blocks.distance_to_food.call(cell)
    }

    /// The head's cell.
    pub fn head(self) -> Expr<Int> {
        self.head.expr()
    }

    /// The food's cell.
    pub fn food(self) -> Expr<Int> {
        self.food.expr()
    }

    /// The snake's cells, tail first. A driver must not change them.
    pub fn body(self) -> List<Int> {
        self.body
    }

    /// The tour that `cycle` walks. A driver must not change it.
    pub fn tour(self) -> List<Int> {
        self.tour
    }

    /// A list for the cells that the driver means to visit next. It starts each game empty, and is
    /// drawn in yellow.
    pub fn plan(self) -> List<Int> {
        self.plan
    }

    /// The board's columns.
    pub fn width(self) -> i32 {
        self.width
    }

    /// The board's rows.
    pub fn height(self) -> i32 {
        self.height
    }

    /// The sprite that drives, on which to declare variables, lists and custom blocks.
    pub fn sprite(self) -> Target<'a> {
        self.blocks.sprite
    }
}

/// The strategy that the game comes with.
pub fn head_for_the_food(s: &mut Script, helm: Helm<'_>) {
    s.comment(
        "YOURS runs before each move. It must set `your direction` to up, right, down or left. \
         Any other answer, or a move into the wall or the body, is a crash.\n\nFor now it picks \
         the free cell that is nearest to the food. Can you make it last longer?\n\nIt can read \
         `head`, `food` and the list `body`, tail first. Each of the next three blocks leaves its \
         answer in a variable that ends in `result`.",
    );
    let nearest = s.local("nearest", helm.width() + helm.height());
    s.for_each("direction", helm.directions(), |s, direction| {
        let cell = s.local("cell", helm.neighbour(helm.head(), direction));
        s.if_(helm.is_free(cell), |s| {
            let distance = s.local("distance", helm.distance_to_food(cell));
            s.if_(distance.lt(nearest), |s| {
                s.set(nearest, distance);
                helm.steer(s, direction);
            });
        });
    });
}

/// The remixer's block, its helpers, and the block that judges its answer.
#[derive(Clone, Copy, Debug)]
pub struct Blocks<'a> {
    sprite: Target<'a>,
    direction: Var<Text>,
    directions: List<Text>,
    drive: CustomBlock,
    neighbour: CustomBlock<(Int, Text), Int>,
    is_free: CustomBlock<Int, Bool>,
    distance_to_food: CustomBlock<Int, Int>,
    pub make_move: CustomBlock,
}

impl<'a> Blocks<'a> {
    pub fn declare(sprite: Target<'a>) -> Self {
        Blocks {
            sprite,
            direction: sprite.variable("your direction", ""),
            directions: sprite.list_of("directions", DIRECTIONS),
            drive: sprite.declare("drive yours"),
            neighbour: sprite.declare("neighbour of {cell} going {direction}"),
            is_free: sprite.declare("is free {cell}"),
            distance_to_food: sprite.declare("distance to the food from {cell}"),
            make_move: sprite.declare("move in your direction"),
        }
    }

    pub fn define(self, rules: &Rules, drive: impl FnOnce(&mut Script, Helm<'_>)) {
        let State { food, body, tour, plan, board, .. } = *rules.state;
        let (width, height, head) = (board.width, board.height, rules.head);
        let helm = Helm { blocks: self, width, height, head, food, body, tour, plan };
        self.sprite.define(self.drive, |s, ()| {
            s.keep();
            drive(s, helm);
        });
        self.define_helpers(rules);
        self.define_make_move(rules);
    }

    fn side(self, direction: impl Is<Text>) -> Expr<Int> {
        self.directions.position(direction) - 1
    }

    fn define_helpers(self, rules: &Rules) {
        let State { food, board, .. } = *rules.state;
        let is_on_board = |cell: Arg<Int>| cell.ge(1).and(cell.le(board.cells()));
        self.sprite.define(self.neighbour, |s, (cell, direction)| {
            s.comment("The cell up, right, down or left of a cell. Off the board it is 0.");
            s.if_(is_on_board(cell).and(self.directions.contains(direction)), |s| {
                let next = s.local("next", rules.neighbour_towards(cell, self.side(direction)));
                s.if_(next.ne(board.wall()), |s| s.return_value(self.neighbour, next));
            });
            NO_CELL
        });
        self.sprite.define(self.is_free, |s, cell| {
            s.comment("True if the head could enter the cell now. The tail moves out of the way.");
            is_on_board(cell).and(rules.can_enter(cell))
        });
        self.sprite.define(self.distance_to_food, |s, cell| {
            s.comment("The columns plus the rows between a cell and the food.");
            let column = |cell: Expr<Int>| (cell - 1) % board.width;
            let row = |cell: Expr<Int>| (cell - 1).div_floor(board.width);
            let columns = (column(cell.expr()) - column(food.expr())).abs();
            columns + (row(cell.expr()) - row(food.expr())).abs()
        });
    }

    fn define_make_move(self, rules: &Rules) {
        let State { outcome, crash, .. } = *rules.state;
        self.sprite.define(self.make_move, |s, ()| {
            s.comment("The rules ask YOURS for a direction, and judge it. Leave this as it is.");
            s.set(self.direction, "");
            s.call(self.drive, ());
            s.if_(self.directions.contains(self.direction), |s| {
                let next = rules.neighbour_towards(rules.head, self.side(self.direction));
                s.call(rules.move_or_crash, next);
            })
            .else_(|s| {
                s.set(crash, NO_DIRECTION);
                s.set(outcome, CRASHED);
            });
        });
    }
}
