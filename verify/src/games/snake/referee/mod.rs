//! The rules of Snake. The referee keeps a game of its own, takes only each new head and each new
//! food from the project, and demands that all else agrees.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use super::position::{Position, holds, shown};
use super::tour::Tour;
use crate::games::breach;
use crate::results::{Board, Cell, Outcome};
use crate::{Result, Scalar};

/// What a driver promises beyond the rules.
#[derive(Clone, Debug)]
pub(super) enum Promise {
    Nothing,
    /// Each move starts a shortest path to the food, or is the first legal one if there is none.
    ShortestPath,
    /// Each move is to the tour's next cell.
    WalksTour(Arc<Tour>),
    /// The body stays in the tour's order.
    KeepsTourOrder(Arc<Tour>),
}

/// The judge of one game. Every breach is an error of kind `Project`.
#[derive(Clone, Debug)]
pub(super) struct Referee {
    board: Board,
    seed: u32,
    promise: Promise,
    /// Tail first, and never empty.
    pub body: Vec<Cell>,
    /// By cell number.
    is_covered: Vec<bool>,
    /// 0 on a full board.
    pub food: Cell,
    pub steps: usize,
    pub moves_since_meal: usize,
    /// `None` while the game goes on.
    pub outcome: Option<Outcome>,
    /// A hash of every move so far, to tell whether two games were the same.
    pub fingerprint: u64,
}

fn expect_number(name: &str, value: &Scalar, truth: usize) -> Result<()> {
    if holds(value, truth) {
        return Ok(());
    }
    breach(format!("`{name}` is {}, but should be {truth}", shown(value)))
}

impl Referee {
    /// Judges the position in which a game starts.
    pub(super) fn start(board: Board, seed: u32, position: &Position) -> Result<Self> {
        let mut referee = Referee {
            board,
            seed,
            promise: Promise::Nothing,
            body: Vec::with_capacity(board.cells()),
            is_covered: vec![false; board.cells() + 1],
            food: 0,
            steps: 0,
            moves_since_meal: 0,
            outcome: None,
            fingerprint: 0,
        };
        if position.body.is_empty() {
            return breach("`body` is empty");
        }
        for item in position.body {
            let Some(cell) = board.cell(item) else {
                return breach(format!("`body` holds {}, which is no cell", shown(item)));
            };
            if referee.is_covered[cell] {
                return breach(format!("`body` holds cell {cell} twice"));
            }
            if let Some(&last) = referee.body.last().filter(|&&last| !board.touch(last, cell)) {
                return breach(format!("`body` has a gap between cells {last} and {cell}"));
            }
            referee.is_covered[cell] = true;
            referee.body.push(cell);
        }
        referee.take_food(position.food)?;
        referee.judge_still(position)?;
        Ok(referee)
    }

    /// Holds the driver to a promise from now on.
    pub(super) fn demand(&mut self, promise: Promise) -> Result<()> {
        if let Promise::WalksTour(tour) | Promise::KeepsTourOrder(tour) = &promise
            && !tour.orders(&self.body)
        {
            return breach("the body does not lie in the order of the tour");
        }
        self.promise = promise;
        Ok(())
    }

    /// Judges the position just after a move.
    pub(super) fn judge_move(&mut self, position: &Position) -> Result<()> {
        if let Some(outcome) = self.outcome {
            return breach(format!("the game went on after it had ended as `{outcome}`"));
        }
        expect_number("steps", position.steps, self.steps + 1)?;
        let Some(item) = position.body.last() else { return breach("`body` is empty") };
        let Some(to) = self.board.cell(item) else {
            return breach(format!("the head went to {}, which is no cell", shown(item)));
        };
        self.judge_step(to)?;
        self.judge_promise(to)?;

        let eats = to == self.food;
        if !eats {
            let tail = self.body.remove(0);
            self.is_covered[tail] = false;
        }
        self.body.push(to);
        self.is_covered[to] = true;
        self.judge_body(position.body)?;

        self.moves_since_meal = if eats { 0 } else { self.moves_since_meal + 1 };
        if self.body.len() == self.board.cells() {
            (self.food, self.outcome) = (0, Some(Outcome::BoardFull));
        } else if eats {
            self.take_food(position.food)?;
        } else if self.moves_since_meal == self.board.stall_limit() {
            self.outcome = Some(Outcome::Stalled);
        }
        self.judge_variables(position)?;
        self.fingerprint = (self.fingerprint ^ to as u64).wrapping_mul(0x0100_0000_01b3);
        self.steps += 1;
        Ok(())
    }

    /// Judges the game's word that the snake has no move left.
    pub(super) fn judge_trapped(&mut self) -> Result<()> {
        if let Some(cell) = self.legal_moves().next() {
            return breach(format!("`outcome` is \"trapped\", but the head can go to cell {cell}"));
        }
        self.outcome = Some(Outcome::Trapped);
        Ok(())
    }

    /// Judges a position in which nothing may have changed since the last one.
    pub(super) fn judge_still(&self, position: &Position) -> Result<()> {
        expect_number("steps", position.steps, self.steps)?;
        self.judge_body(position.body)?;
        self.judge_variables(position)
    }

    fn judge_step(&self, to: Cell) -> Result<()> {
        let from = self.head();
        if !self.board.touch(from, to) {
            breach(format!("the head went from cell {from} to cell {to}, which is no neighbour"))
        } else if self.can_enter(to) {
            Ok(())
        } else if self.body.len() == 2 {
            breach(format!("the snake reversed into its neck at cell {to}"))
        } else {
            breach(format!("the snake ran into its own body at cell {to}"))
        }
    }

    fn judge_promise(&self, to: Cell) -> Result<()> {
        let from = self.head();
        match &self.promise {
            Promise::ShortestPath => self.judge_shortest_path(to),
            Promise::WalksTour(tour) if tour.distance(from, to) != 1 => {
                breach(format!("the head left the tour, from cell {from} to cell {to}"))
            }
            Promise::KeepsTourOrder(tour) if !self.keeps_order(tour, to) => breach(format!(
                "the move from cell {from} to cell {to} takes the body out of the tour's order"
            )),
            _ => Ok(()),
        }
    }

    /// A body in order stays so exactly if the head stops short of where the tail will be. Only
    /// the last meal on an odd board may draw level, in the spare corner or its twin.
    fn keeps_order(&self, tour: &Tour, to: Cell) -> bool {
        let eats = to == self.food;
        let Some(&tail) = self.body.get(usize::from(!eats)) else { return true };
        let (stride, room) = (tour.distance(self.head(), to), tour.distance(self.head(), tail));
        stride < room || (stride == room && eats && self.body.len() + 1 == self.board.cells())
    }

    /// By cell, the moves to the food: known for the head, if it has a way, and for all that is
    /// nearer. The search spreads from the food, so that it rates all of the head's neighbours.
    fn distances_to_food(&self) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.board.cells() + 1];
        distances[self.food] = Some(0);
        let mut queue = VecDeque::from([(self.food, 0)]);
        while let Some((cell, moves)) = queue.pop_front()
            && distances[self.head()].is_none()
        {
            for next in self.board.neighbours(cell) {
                if distances[next].is_none() && (next == self.head() || self.can_enter(next)) {
                    distances[next] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            }
        }
        distances
    }

    fn judge_shortest_path(&self, to: Cell) -> Result<()> {
        let (distances, head, food) = (self.distances_to_food(), self.head(), self.food);
        match (distances[head], self.legal_moves().next()) {
            (Some(moves), _) if distances[to] != Some(moves - 1) => breach(format!(
                "cell {to} is on no shortest path from cell {head} to the food at cell {food}, \
                 which is {moves} away"
            )),
            (None, Some(first)) if first != to => breach(format!(
                "with no path to the food the first legal move is to cell {first}, not cell {to}"
            )),
            _ => Ok(()),
        }
    }

    fn judge_body(&self, items: &[Scalar]) -> Result<()> {
        let (count, length) = (items.len(), self.body.len());
        if count != length {
            return breach(format!(
                "`body` has {count} cells, but should have {length}: a snake grows by one on food \
                 and at no other time"
            ));
        }
        let wrong =
            items.iter().zip(&self.body).zip(1..).find(|((item, cell), _)| !holds(item, **cell));
        let Some(((item, cell), number)) = wrong else { return Ok(()) };
        breach(format!("item {number} of `body` is {}, but should be {cell}", shown(item)))
    }

    fn judge_variables(&self, position: &Position) -> Result<()> {
        expect_number("length", position.length, self.body.len())?;
        expect_number("food", position.food, self.food)?;
        expect_number("seed", position.seed, self.seed as usize)?;
        let truth = self.outcome.map_or("playing", Outcome::name);
        if position.outcome.as_text() == Some(truth) {
            return Ok(());
        }
        breach(format!("`outcome` is {}, but should be {truth:?}", shown(position.outcome)))
    }

    fn take_food(&mut self, food: &Scalar) -> Result<()> {
        let Some(cell) = self.board.cell(food).filter(|&cell| !self.is_covered[cell]) else {
            return breach(format!("new food is on {}, which is no free cell", shown(food)));
        };
        self.food = cell;
        Ok(())
    }

    /// The tail leaves its cell as the head moves, but at length 2 that cell is also the neck.
    fn can_enter(&self, cell: Cell) -> bool {
        !self.is_covered[cell] || (cell == self.body[0] && self.body.len() > 2)
    }

    fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board.neighbours(self.head()).filter(|&cell| self.can_enter(cell))
    }

    /// The cells on which the next food can appear, once the present one is eaten.
    pub(super) fn cells_for_next_food(&self) -> impl Iterator<Item = Cell> {
        (1..=self.board.cells()).filter(|&cell| !self.is_covered[cell] && cell != self.food)
    }

    pub(super) fn head(&self) -> Cell {
        self.body[self.body.len() - 1]
    }
}
