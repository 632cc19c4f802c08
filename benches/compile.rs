//! How long a project takes from the first call of the builder, or from text, to the bytes of its file.
//!
//! `cargo bench --bench compile`

use std::time::{Duration, Instant};

use scratchproof::language;
use scratchproof::prelude::*;

type Compiled = Result<Sb3, Box<dyn std::error::Error>>;

const RUNS: usize = 9;
const SIZES: [usize; 2] = [20_000, 200_000];
const PARTS_A_SPRITE: usize = 50;

/// A project of `parts` scripts. Each calls a custom block of its own that gives every pass work:
/// recursion, locals, a loop with jumps, and constants to fold.
fn from_rust(parts: usize) -> Compiled {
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
    Ok(project.build()?)
}

const PART: &str = r#"
    fn searchN(n: int, goal: int) -> int {
        if n <= 0 { return goal }
        let step = 3
        let sum = n * (step + 1)
        for item in items {
            if item % 2 == 0 { continue }
            if sum > goal { break }
            sum += min(item, n)
        }
        return sum + searchN(n - 1, goal)
    }

    on flag {
        go_to(random(-200, 200), y_position() + 10)
        total += searchN(3, total)
        if touching_edge() { say("Total: {total}") }
    }
"#;

/// The same project in the text language.
fn from_text(parts: usize) -> Compiled {
    let items: Vec<_> = (1..=20).collect();
    let mut text = format!(
        "project {{ upload_limits = false }}\nstage {{ var total = 0; list items = {items:?} }}\n"
    );
    for first in (0..parts).step_by(PARTS_A_SPRITE) {
        text += &format!("sprite Sprite{first} {{");
        for part in first..parts.min(first + PARTS_A_SPRITE) {
            text += &PART.replace("searchN", &format!("search{part}"));
        }
        text += "}\n";
    }
    Ok(language::build_text(&text, "main.scratch")?.file().clone())
}

/// Blocks in the file. Menus, typed-in values and variable reporters are not counted.
fn count_blocks(file: &Sb3) -> usize {
    let blocks = file.project().targets.iter().flat_map(|target| target.all_blocks());
    blocks.filter(|(_, block)| !block.shadow).count()
}

fn median_time(
    compile: fn(usize) -> Compiled,
    parts: usize,
) -> Result<Duration, Box<dyn std::error::Error>> {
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

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("From Rust");
    measure(from_rust)?;
    println!("From text");
    measure(from_text)
}

fn measure(compile: fn(usize) -> Compiled) -> Result<(), Box<dyn std::error::Error>> {
    let blocks_a_sprite = count_blocks(&compile(PARTS_A_SPRITE)?);
    let mut results = Vec::new();
    for size in SIZES {
        let parts = (size * PARTS_A_SPRITE).div_ceil(blocks_a_sprite);
        let blocks = count_blocks(&compile(parts)?);
        let milliseconds = median_time(compile, parts)?.as_secs_f64() * 1000.0;
        println!("{blocks:>7} blocks: {milliseconds:>7.1} ms (median of {RUNS})");
        results.push((blocks as f64, milliseconds));
    }
    let (blocks, time) = (results[1].0 / results[0].0, results[1].1 / results[0].1);
    println!("{blocks:.1} times the blocks take {time:.1} times as long");
    Ok(())
}
