//! The native engine against the real scratch-vm, frame by frame.

mod agreement;
mod generator;
mod quirks;
mod sketch;

use rayon::prelude::*;

use self::agreement::{difference, shrink};

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// `SCRATCHPROOF_PROJECTS` and `SCRATCHPROOF_FIRST_SEED` make a longer run.
#[test]
fn generated_projects_agree_with_scratch_vm() {
    let first = setting("SCRATCHPROOF_FIRST_SEED", 0);
    let seeds = first..first + setting("SCRATCHPROOF_PROJECTS", 300);
    let differs = |&seed: &u64| difference(&generator::project(seed), seed).is_some();
    let failing: Vec<_> = seeds.into_par_iter().filter(differs).take_any(6).collect();
    let report = |&seed: &u64| {
        let small = shrink(generator::project(seed), seed);
        let found = difference(&small, seed).unwrap_or_default();
        format!("seed {seed}: {found}\n{}", crate::scratchblocks(&small.model()))
    };
    assert!(
        failing.is_empty(),
        "{}",
        failing.par_iter().map(report).collect::<Vec<_>>().join("\n\n")
    );
}
