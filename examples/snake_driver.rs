//! Snake with a driver of one's own, which sweeps the board row by row. Press Y to watch it.
//!
//! `cargo run --example snake_driver [FILE]`, then `scratchproof measure FILE --driver yours`

use scratchproof::games::snake::{Helm, Snake};
use scratchproof::prelude::*;

/// Picks the direction of one move. The board needs an even number of rows.
pub fn sweep(s: &mut Script, helm: Helm<'_>) {
    s.comment("Sweeps the rows right and left by turns, and comes back up the first column.");
    let (last_column, last_row) = (helm.width() - 1, helm.height() - 1);
    let column = s.local("column", (helm.head() - 1) % helm.width());
    let row = s.local("row", (helm.head() - 1).div_floor(helm.width()));
    let runs_right = (row % 2).eq(0);
    s.if_(column.eq(0).and(row.gt(0)), |s| helm.steer(s, "up"))
        .else_if(runs_right.clone().and(column.lt(last_column)), |s| helm.steer(s, "right"))
        .else_if((!runs_right).and(column.gt(1).or(row.eq(last_row))), |s| helm.steer(s, "left"))
        .else_(|s| helm.steer(s, "down"));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "dist/snake_driver.sb3".into());
    Snake::default().project_with_driver(sweep)?.build()?.save(path)?;
    Ok(())
}
