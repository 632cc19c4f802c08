//! The folding in words, one straight run at a time.

use super::Solver;
use crate::games::cube::state::{CUBELETS, SOLVED, places};
use crate::prelude::*;

/// What each way adds to the number of a cell.
const WAYS: [(i32, &str); 6] = [
    (1, "to the right"),
    (-1, "to the left"),
    (3, "to the front"),
    (-3, "to the back"),
    (9, "down"),
    (-9, "up"),
];

fn place_in_words([x, y, z]: [i32; 3]) -> String {
    let column = ["left", "middle", "right"][x as usize];
    let row = ["back", "middle", "front"][y as usize];
    let layer = ["top", "middle", "bottom"][z as usize];
    format!("{layer} layer, {row} row, {column} column")
}

/// Shows the folding up to the end of a run. Step 0 is the whole cube.
pub fn define_show_step(solver: Solver<'_>) -> CustomBlock<Int> {
    let Solver { sprite, state, run_ends, report, .. } = solver;
    let changes = sprite.list_of("way: change of cell", WAYS.map(|(change, _)| change));
    let ways = sprite.list_of("way: words", WAYS.map(|(_, words)| words));
    let cells = sprite.list_of("cell in words", places().map(place_in_words));

    let describe = sprite.block::<()>("describe the step", |s, ()| {
        s.comment("The difference between the last two cells tells which way the run goes.");
        let cell = s.local("cell", state.path.at(state.shown));
        let way = ways.at(changes.position(cell - state.path.at(state.shown - 1)));
        let words = s.local("words", join!(state.run_lengths.at(state.step), " ", way));
        s.if_(state.step.eq(1), |s| s.set(words, join("from the green end, ", words)));
        s.set(words, join!("Step ", state.step, " of ", run_ends.len(), ": ", words));
        let hint = s.local("hint", join("Cubelet ", state.shown));
        s.if_(state.shown.eq(CUBELETS), |s| s.set(hint, join(hint, " finishes the cube")));
        s.call(report, (SOLVED, words, join!(hint, ": ", cells.at(cell))));
    });

    sprite.block::<Int>("show step {number}", |s, number| {
        s.comment("Step 0 is the whole cube. It comes before the first step and after the last.");
        s.set(state.step, number % (run_ends.len() + 1));
        s.set(state.shown, CUBELETS);
        s.if_(number.gt(run_ends.len()), |s| {
            let message = join(solver.puzzle_name(), ": the cube is finished!");
            let hint = "Press Space to fold it again, or pick another puzzle.";
            s.call(report, (SOLVED, message, hint));
        })
        .else_if(state.step.eq(0), |s| {
            let message = join!(solver.puzzle_name(), ": solved in ", state.tries, " tries");
            let hint = "Lay your snake out like the flat chain, then press Space.";
            s.call(report, (SOLVED, message, hint));
        })
        .else_(|s| {
            s.set(state.shown, run_ends.at(state.step));
            s.call(describe, ());
        });
    })
}
