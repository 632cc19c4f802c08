//! How long it takes to copy a run and play one frame of the copy, as `explore` does.
//!
//! `cargo bench --bench copying`

use std::time::Instant;

use scratchproof::prelude::*;
use scratchproof::verify::{Engine, Input, Options, Runner};

const COPIES: u32 = 100_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("| items in a list that rests | microseconds |\n|--:|--:|");
    for length in [0, 20_000, 200_000] {
        let project = Project::new().optimise(false);
        let score = project.stage().variable("score", 0);
        project.stage().list_of("level", 0..length);
        for name in ["Player", "Enemy", "Coin"] {
            project.sprite(name).when_flag_clicked(|s| {
                s.forever(|s| {
                    s.change_x(random(-3, 3));
                    s.change(score, 1);
                });
            });
        }
        let mut run =
            Runner::new(&project.build()?, Engine::Native, Options::default())?.start(1)?;
        run.send(Input::GreenFlag)?;
        run.step()?;
        let start = Instant::now();
        for _ in 0..COPIES {
            run.fork().ok_or("the native engine copies runs")?.step()?;
        }
        println!("| {length} | {:.1} |", (start.elapsed() / COPIES).as_secs_f64() * 1e6);
    }
    Ok(())
}
