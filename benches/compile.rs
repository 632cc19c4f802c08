//! How long a project takes from the first call of the builder, or from text, to the bytes of its file.
//!
//! `cargo bench --bench compile`

use std::time::Instant;

use scratchproof::language;
use scratchproof::prelude::*;

type Compile = fn(usize) -> Sb3;

const RUNS: usize = 9;
const SIZES: [usize; 2] = [20_000, 200_000];
const PARTS_A_SPRITE: usize = 50;

/// A project of `parts` scripts. Each calls a custom block of its own that gives every pass work:
/// recursion, locals, a loop with jumps, and constants to fold.
fn from_rust(parts: usize) -> Sb3 {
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
    project.build().expect("the project is sound")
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
fn from_text(parts: usize) -> Sb3 {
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
    language::build_text(&text, "main.scratch").expect("the source is sound").file().clone()
}

/// Blocks in the file. Menus, typed-in values and variable reporters are not counted.
fn count_blocks(file: &Sb3) -> usize {
    let blocks = file.project().targets.iter().flat_map(|target| target.all_blocks());
    blocks.filter(|(_, block)| !block.shadow).count()
}

fn median_milliseconds(compile: Compile, parts: usize) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        let _freed_later = std::hint::black_box(compile(parts));
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2].as_secs_f64() * 1000.0
}

fn main() {
    println!("| from | blocks | milliseconds |\n|---|--:|--:|");
    for (name, compile) in [("Rust", from_rust as Compile), ("text", from_text)] {
        let blocks_a_sprite = count_blocks(&compile(PARTS_A_SPRITE));
        for parts in SIZES.map(|size| (size * PARTS_A_SPRITE).div_ceil(blocks_a_sprite)) {
            let blocks = count_blocks(&compile(parts));
            println!("| {name} | {blocks} | {:.0} |", median_milliseconds(compile, parts));
        }
    }
}
