//! The scripts that people find in See Inside.

use scratchproof::verify::scratchblocks;

use super::read_back;
use crate::support::{built, texts_in};

/// The sprite's scripts, and then the name of every variable and list in the project.
#[track_caller]
fn show(source: &str) -> String {
    let file = read_back(&built(source));
    let mut data = Vec::new();
    for target in &file.project().targets {
        data.extend(target.variables.values().map(|variable| variable.name.as_str()));
        data.extend(target.lists.values().map(|list| list.name.as_str()));
    }
    let text = scratchblocks(file.project());
    format!("{}\ndata: {data:?}", text.split_once("// Cat\n").unwrap().1.trim_start())
}

/// The name of each file in `output/` says what its snapshot must show.
#[test]
fn programs_become_these_scripts() {
    for (name, source) in texts_in("tests/cli/compiler/output") {
        insta::assert_snapshot!(name, show(&source));
    }
}

#[test]
fn the_optimiser_can_be_switched_off() {
    let as_written = |source: &str| show(&format!("{source}project {{ optimise = false }}"));
    let plain = include_str!("output/plain_scratch_pays_nothing.scratch");
    assert_eq!(as_written(plain), show(plain));
    let text = as_written(include_str!("output/the_optimiser_folds_and_removes.scratch"));
    for kept in ["unused", "never called", "never read", "too large", "no pass"] {
        assert!(text.contains(kept), "{kept} is not in {text}");
    }
}

#[test]
fn a_function_with_effects_stays_only_if_it_is_kept() {
    for (mark, stays) in [("", false), ("keep ", true), ("/// Stays\n", true)] {
        let source = format!(
            "sprite Cat {{\n{mark}warp fn hop(n: int) {{ repeat n {{ move_steps(n) }} }}
            warp fn run() {{ for i in 1..=7 {{ hop(i) }} }}\non flag {{ run() }} }}"
        );
        assert_eq!(scratchblocks(built(&source).project()).contains("define hop (n)"), stays);
    }
}
