//! Every way to lay a straight run in an empty cube. The table knows nothing of any snake: it only
//! spares the search its arithmetic.
//!
//! Of a folding's 48 rotations and reflections, exactly one first leaves its start to the right,
//! first leaves that line to the front, and first leaves that layer upwards. The table offers no
//! other, which loses no folding and builds most of them from the bottom.

use std::collections::BTreeMap;

use crate::games::cube::state::{cell_at, places};

/// The sign of the first move along x, y and z.
const FIRST_SIGNS: [i32; 3] = [1, 1, -1];

/// Where the chain has got to, with all that decides where it may go next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tip {
    place: [i32; 3],
    last_axis: Option<usize>,
    axes_used: usize,
}

/// One run in one place. Moves are numbered from 1, and 0 stands for none.
pub struct Move {
    /// The cell that it passes through. If it has only one cell, this is its end.
    pub middle: i32,
    /// The move to try if this one leads nowhere.
    pub instead: i32,
    /// The first move to try after it, for a run of length 1 and of length 2.
    pub then: [i32; 2],
    tip: Tip,
}

impl Move {
    fn new(middle: [i32; 3], tip: Tip) -> Self {
        Move { middle: cell_at(middle), instead: 0, then: [0; 2], tip }
    }

    pub fn end(&self) -> i32 {
        cell_at(self.tip.place)
    }
}

/// Move 1 and those instead of it place the first cubelet.
pub fn table() -> Vec<Move> {
    let mut table = Vec::new();
    add_alternatives(&mut table, starts());
    let mut known: BTreeMap<Tip, [i32; 2]> = BTreeMap::new();
    let mut index = 0;
    while index < table.len() {
        let tip = table[index].tip;
        let then = *known.entry(tip).or_insert_with(|| {
            [1, 2].map(|length| add_alternatives(&mut table, runs(tip, length)))
        });
        table[index].then = then;
        index += 1;
    }
    table
}

/// Links moves of which one is to be chosen, and gives the number of the first.
fn add_alternatives(table: &mut Vec<Move>, alternatives: Vec<Move>) -> i32 {
    let (first, count) = (table.len() as i32 + 1, alternatives.len() as i32);
    for (next, alternative) in (first + 1..).zip(alternatives) {
        table.push(Move { instead: if next < first + count { next } else { 0 }, ..alternative });
    }
    if count == 0 { 0 } else { first }
}

/// A chequered cube has 14 cells of the corners' colour and 13 of the other. Colours alternate along
/// the chain, so it starts on the corners' colour. There must also be room for each first move.
fn starts() -> Vec<Move> {
    let can_start = |&[x, y, z]: &[i32; 3]| (x + y + z) % 2 == 0 && x < 2 && y < 2 && z > 0;
    let mut starts: Vec<[i32; 3]> = places().filter(can_start).collect();
    starts.sort_by_key(|&[_, _, z]| -z);
    let start = |place: [i32; 3]| Move::new(place, Tip { place, last_axis: None, axes_used: 0 });
    starts.into_iter().map(start).collect()
}

/// The runs of this length that turn at `tip` and stay inside the cube.
fn runs(tip: Tip, length: i32) -> Vec<Move> {
    let mut runs = Vec::new();
    for (axis, first_sign) in FIRST_SIGNS.into_iter().enumerate() {
        for sign in [first_sign, -first_sign] {
            let is_offered = axis < tip.axes_used || (axis == tip.axes_used && sign == first_sign);
            let (mut middle, mut place) = (tip.place, tip.place);
            middle[axis] += sign;
            place[axis] += sign * length;
            if is_offered && tip.last_axis != Some(axis) && (0..3).contains(&place[axis]) {
                let axes_used = tip.axes_used.max(axis + 1);
                runs.push(Move::new(middle, Tip { place, last_axis: Some(axis), axes_used }));
            }
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ways to fill the rest of the cube, beginning with move `number` or one instead of it.
    fn count_foldings(table: &[Move], mut number: i32, taken: u32) -> usize {
        let mut count = 0;
        while number != 0 {
            let tried = &table[number as usize - 1];
            let cells = (1_u32 << tried.middle) | (1_u32 << tried.end());
            if taken & cells == 0 {
                let taken = taken | cells;
                count += usize::from(taken.count_ones() == 27);
                for next in tried.then {
                    count += count_foldings(table, next, taken);
                }
            }
            number = tried.instead;
        }
        count
    }

    #[test]
    fn the_table_reaches_each_hamiltonian_path_in_one_of_its_48_positions() {
        assert_eq!(48 * count_foldings(&table(), 1, 0), 4_960_608);
    }
}
