//! How long a project takes from the first call of the builder to the bytes of its file.
//!
//! `cargo bench --bench compile`

use std::time::{Duration, Instant};

use scratchproof::prelude::*;

const RUNS: usize = 9;
const SIZES: [usize; 2] = [20_000, 200_000];
const PARTS_A_SPRITE: usize = 50;

/// A project of `parts` scripts. Each calls a custom block of its own that gives every pass work:
/// recursion, locals, a loop with jumps, and constants to fold.
fn compile(parts: usize) -> Result<Sb3, BuildError> {
    let project = Project::new().upload_limits(false);
    let total = project.stage().variable("total", 0);
    let items = project.stage().list_of("items", 1..=20);
    for first in (0..parts).step_by(PARTS_A_SPRITE) {
        let sprite = project.sprite(&format!("Sprite {first}"));
        for part in first..parts.min(first + PARTS_A_SPRITE) {
            let search =
                sprite.declare::<(Int, Int), Int>(&format!("search {part} {{n}} {{goal}}"));
            sprite.define(search, |s, (n, goal)| {
                s.if_(n.le(0), |s| s.return_value(search, goal));
                let step = s.local("step", 3);
                let sum = s.local("sum", n * (step + 1));
                s.for_each("item", items, |s, item| {
                    s.if_((item % 2).eq(0), |s| s.continue_());
                    s.if_(sum.gt(goal), |s| s.break_());
                    s.change(sum, item.min(n));
                });
                sum + search.call((n - 1, goal))
            });
            sprite.when_flag_clicked(|s| {
                s.go_to(random(-200, 200), y_position() + 10);
                s.change(total, search.call((3, total)));
                s.if_(touching_edge(), |s| s.say(join("Total: ", total)));
            });
        }
    }
    project.build()
}

/// Blocks in the file. Menus, typed-in values and variable reporters are not counted.
fn count_blocks(file: &Sb3) -> usize {
    let blocks = file.project().targets.iter().flat_map(|target| target.all_blocks());
    blocks.filter(|(_, block)| !block.shadow).count()
}

fn median_time(parts: usize) -> Result<Duration, BuildError> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let file = compile(parts)?;
        times.push(start.elapsed());
        std::hint::black_box(file.bytes());
    }
    times.sort();
    Ok(times[RUNS / 2])
}

fn main() -> Result<(), BuildError> {
    let blocks_a_sprite = count_blocks(&compile(PARTS_A_SPRITE)?);
    let mut results = Vec::new();
    for size in SIZES {
        let parts = (size * PARTS_A_SPRITE).div_ceil(blocks_a_sprite);
        let blocks = count_blocks(&compile(parts)?);
        let milliseconds = median_time(parts)?.as_secs_f64() * 1000.0;
        println!("{blocks:>7} blocks: {milliseconds:>7.1} ms (median of {RUNS})");
        results.push((blocks as f64, milliseconds));
    }
    let (blocks, time) = (results[1].0 / results[0].0, results[1].1 / results[0].1);
    println!("{blocks:.1} times the blocks take {time:.1} times as long");
    Ok(())
}
