//! The examples do what they say.

#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/arcade.rs"]
mod arcade;
#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/fractal.rs"]
mod fractal;
#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/guess.rs"]
mod guess;
#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/quiz.rs"]
mod quiz;

use std::collections::BTreeSet;

use scratchproof::verify::Scalar;
use scratchproof::verify::scenario::{Settings, Suite};
use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Operand;

use super::every_block::{self, AWKWARD};
use super::{TestResult, compile, start};

fn number(value: &Scalar) -> f64 {
    value.as_number().unwrap()
}

#[test]
fn arcade_rewards_a_player_who_aims() -> TestResult {
    let mut game = start(&arcade::project());
    game.hold("space")?;
    for _ in 0..160 {
        let state = game.state()?;
        let ship = number(&state.target(Some("Ship")).unwrap().x);
        let whole = state.clones("Meteor").find(|meteor| meteor.effects.is_empty());
        let gap = whole.map_or(0.0, |meteor| number(&meteor.x) - ship);
        let key = if gap < 0.0 { "left arrow" } else { "right arrow" };
        if gap.abs() > 12.0 {
            game.hold(key)?;
        }
        game.wait(2)?;
        game.release(key)?;
    }
    assert!(number(&game.variable("score")?) >= 3.0);
    assert!((1..10).contains(&game.clone_count("Bolt")?), "bolts leave the stage and are deleted");
    Ok(())
}

#[test]
fn arcade_ends_when_the_shields_are_gone_and_starts_again() -> TestResult {
    let mut game = start(&arcade::project());
    game.finish(600)?;
    assert_eq!(game.said(), ["Game over! Score: 0"]);
    assert_eq!(game.variable("shields")?, Scalar::from(0));
    game.green_flag()?;
    game.wait(5)?;
    assert_eq!(game.variable("shields")?, Scalar::from(3));
    assert_eq!(game.clone_count("Meteor")?, 1);
    Ok(())
}

#[test]
fn fractal_draws_a_tree_and_follows_its_slider() -> TestResult {
    let mut tree = start(&fractal::project());
    tree.wait(2)?;
    assert_eq!(tree.variable("blossoms")?, Scalar::from(256));
    let full = tree.screenshot()?;
    let [red, green, blue] = full.pixel(full.width() * 250 / 480, full.height() * 300 / 360);
    assert!(red < 110 && green < red && blue < green, "the trunk is brown");

    tree.set("depth", 2)?;
    tree.wait(2)?;
    assert_eq!(tree.variable("blossoms")?, Scalar::from(2));
    assert!(tree.screenshot()?.difference(&full) > 0.01);
    // The second branch starts at the top of the trunk, wherever the first one ended.
    let pen = tree.sprite("Pen")?;
    let expected_x = 10.0 + 84.0 * 0.72 * 20.0_f64.to_radians().sin();
    assert!((number(&pen.x) - expected_x).abs() < 1e-6, "{:?}", pen.x);
    Ok(())
}

#[test]
fn quiz_passes_its_scenario() -> TestResult {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("quiz.sb3");
    compile(&quiz::project()).save(&file)?;
    let scenario = crate::support::inside("examples/quiz.toml");
    let report = Suite::find(&[scenario, file])?.run(&Settings::default())?;
    assert!(report.ok, "{report}");
    assert_eq!(report.projects[0].checks.len(), 3);
    Ok(())
}

/// A doctest runs no `#[test]`, so the tutorial's own test runs from `guess.rs`.
#[test]
fn the_tutorial_shows_the_guessing_game_as_it_is() {
    let source = include_str!("../../../examples/guess.rs");
    let tutorial = include_str!("../../../docs/rust-tutorial.md");
    let (game, _) = tutorial.split_once("## An expression stores nothing").unwrap();
    let listings = game.split("```rust").skip(1);
    let shown = listings.flat_map(|text| text.lines().skip(1).take_while(|line| *line != "```"));
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//!");
    let shown: Vec<_> = shown.filter(is_code).collect();
    assert_eq!(shown, source.lines().filter(is_code).collect::<Vec<_>>());
}

#[test]
fn every_block_covers_the_catalogue() {
    let file = compile(&every_block::project());
    let mut used = BTreeSet::new();
    for (_, block) in file.project().targets.iter().flat_map(|target| target.all_blocks()) {
        used.insert(Opcode::from_name(&block.opcode).unwrap());
        // Scratch saves these blocks inside the input that holds them.
        used.extend(block.inputs.values().filter_map(|input| match input.active()? {
            Operand::Variable(_) => Some(Opcode::Variable),
            Operand::List(_) => Some(Opcode::ListContents),
            Operand::Broadcast(_) => Some(Opcode::BroadcastMenu),
            _ => None,
        }));
    }
    let typed_in = Opcode::NumberLiteral..=Opcode::TextLiteral;
    let palette = Opcode::ALL.iter().copied().filter(|opcode| !opcode.is_legacy());
    let palette: BTreeSet<_> = palette.filter(|opcode| !typed_in.contains(opcode)).collect();
    let odd: Vec<_> = palette.symmetric_difference(&used).collect();
    assert!(odd.is_empty(), "unused, or not in the palette: {odd:?}");

    let monitors = &file.project().monitors;
    let modes: BTreeSet<_> = monitors.iter().map(|monitor| monitor.mode.as_str()).collect();
    assert_eq!(modes, BTreeSet::from(["default", "large", "list", "slider"]));
}

#[test]
fn every_block_runs_to_its_end() -> TestResult {
    let mut run = start(&every_block::project());
    run.answer("Visitor")?;
    run.finish(300)?;
    assert_eq!(run.variable("finished")?.to_string(), "true");
    let log: Vec<_> = run.list("log")?.iter().map(ToString::to_string).collect();
    assert_eq!(log[..3], ["-35", "15", "105"]);
    for entry in ["backdrop switched", "Visitor", "240", "received", "cloned"] {
        assert!(log.iter().any(|line| line == entry), "{entry} is not in {log:?}");
    }
    assert_eq!(log.last().unwrap(), AWKWARD);
    assert_eq!(run.said(), [AWKWARD, "Hmm", "Aha"]);
    Ok(())
}

#[test]
fn no_example_gets_a_warning() {
    for project in [arcade::project, fractal::project, quiz::project, every_block::project] {
        let warnings = project().warnings();
        assert!(warnings.is_empty(), "{warnings:#?}");
    }
}

#[test]
fn equal_source_gives_equal_bytes() {
    for project in [arcade::project, fractal::project, quiz::project, every_block::project] {
        let first = project();
        let bytes = first.build().unwrap().bytes().to_vec();
        assert!(first.build().unwrap().bytes() == bytes, "building changed the project");
        let elsewhere = std::thread::spawn(move || project().build().unwrap()).join().unwrap();
        assert!(elsewhere.bytes() == bytes, "a second project has other bytes");
    }
}
