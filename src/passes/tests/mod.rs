//! Random typed programs must do on the real VM what their source says, and the optimiser must
//! change neither that nor the frame in which anything happens. Nor may a trip through text.
//!
//! `SCRATCHPROOF_PROGRAMS=5000` tries more of them.

mod casts;
mod evaluator;
mod generator;

use std::collections::BTreeMap;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};
use proptest::{prop_assert, prop_assert_eq};
use scratchproof_base::files::Disk;

use crate::language::check::Purpose;
use crate::language::files::File;
use crate::verify::{Engine, Event, Input, Options, Runner, Sb3, lint};

const DEFAULT_PROGRAMS: u32 = 60;
const CHOICES: usize = 6_000;
/// Far more than a program that the evaluator finishes can take.
const MAX_FRAMES: usize = 20_000;
/// The optimised file runs on the real VM. For the others, that would take most of the time.
const FASTEST: Engine = if cfg!(feature = "native") { Engine::Native } else { Engine::Node };

/// What can be seen of a project from outside, as Scratch prints it.
#[derive(Debug, Default, PartialEq)]
struct Observation {
    /// The stage's variables and lists by name; a variable has one item.
    data: BTreeMap<String, Vec<String>>,
    said: Vec<String>,
}

/// The stage's data after each frame, and the speech in that frame.
fn play(file: &Sb3, engine: Engine) -> crate::verify::Result<Vec<Observation>> {
    let mut player = Runner::new(file, engine, Options::default())?.start(1)?;
    player.send(Input::GreenFlag)?;
    let mut frames = Vec::new();
    loop {
        let frame = player.step()?;
        let mut seen = Observation::default();
        for event in frame.events {
            if let Event::Speech { text, .. } = event
                && !text.is_empty()
            {
                seen.said.push(text);
            }
        }
        let stage = player.state()?.targets.swap_remove(0);
        let variables = stage.variables.into_iter().map(|(name, value)| (name, vec![value]));
        for (name, items) in variables.chain(stage.lists) {
            seen.data.insert(name, items.iter().map(ToString::to_string).collect());
        }
        frames.push(seen);
        if !frame.is_running {
            return Ok(frames);
        }
        assert!(frames.len() < MAX_FRAMES, "the program does not end");
    }
}

fn through_text(file: &Sb3) -> Result<Sb3, TestCaseError> {
    let folder = tempfile::tempdir()?;
    crate::import::import(&Sb3::from_bytes(file.bytes().to_vec())?)?.save(&folder)?;
    Ok(Sb3::from_bytes(crate::language::build(&folder)?.file().bytes().to_vec())?)
}

fn build(source: &str, optimise: bool) -> Result<Sb3, TestCaseError> {
    let text = format!("{source}project {{ optimise = {optimise} }}");
    let built = crate::language::build_text(&text, "main.scratch")?;
    Ok(Sb3::from_bytes(built.file().bytes().to_vec())?)
}

fn check(source: &str) -> Result<(), TestCaseError> {
    let main = File::new(source, Path::new("main.scratch")).map_err(TestCaseError::fail)?;
    let (_, checked) = crate::language::examine(&Disk, main, Purpose::Upload);
    let Some(expected) = evaluator::evaluate(&checked.program) else {
        return Err(TestCaseError::reject("the program takes too long"));
    };
    let mut runs = Vec::new();
    for optimise in [false, true] {
        let file = build(source, optimise)?;
        let findings = lint::check(&file);
        // Reaching data by its name alone is a flaw that Scratch lives with.
        let flaws = ["undeclared-data", "incomplete-mutation", "missing-field"];
        prop_assert_eq!(findings.iter().find(|it| !flaws.contains(&it.rule)), None);
        let frames = play(&file, if optimise { Engine::Node } else { FASTEST })?;
        let outcome = Observation {
            data: frames.last().map(|frame| frame.data.clone()).unwrap_or_default(),
            said: frames.iter().flat_map(|frame| frame.said.clone()).collect(),
        };
        prop_assert_eq!(&outcome, &expected, "optimise = {}", optimise);
        if optimise {
            let imported = play(&through_text(&file)?, FASTEST)?;
            prop_assert_eq!(&imported, &frames, "after import and build");
        }
        runs.push(frames);
    }
    compare(&runs[0], &runs[1])
}

fn check_crowd(source: &str) -> Result<(), TestCaseError> {
    let optimised = build(source, true)?;
    let findings = lint::check(&optimised);
    prop_assert_eq!(findings.iter().find(|it| it.is_error()), None);
    let plain = build(source, false)?;
    prop_assert!(optimised.json().len() * 2 <= plain.json().len() * 3, "it grew by over half");
    compare(&play(&plain, FASTEST)?, &play(&optimised, Engine::Node)?)
}

fn compare(plain: &[Observation], optimised: &[Observation]) -> Result<(), TestCaseError> {
    for (frame, (plain, optimised)) in plain.iter().zip(optimised).enumerate() {
        prop_assert_eq!(plain, optimised, "the optimiser changed frame {}", frame + 1);
    }
    prop_assert_eq!(plain.len(), optimised.len(), "the optimiser changed the number of frames");
    Ok(())
}

#[test]
fn the_vm_agrees_with_the_source_with_and_without_the_optimiser() {
    try_programs(include_str!("typed.grammar"), check);
}

#[test]
fn the_optimiser_changes_no_frame_where_scripts_share_functions() {
    let grammar = include_str!("crowd.grammar");
    try_programs(&format!("{grammar}slice: {}", Options::WARP_SLICE), check_crowd);
}

fn try_programs(grammar: &str, check: fn(&str) -> Result<(), TestCaseError>) {
    let cases = std::env::var("SCRATCHPROOF_PROGRAMS").map_or(DEFAULT_PROGRAMS, |count| {
        count.parse().expect("SCRATCHPROOF_PROGRAMS should be a whole number")
    });
    let write = |tape: &[u8]| generator::source(grammar, tape);
    let config = Config {
        cases,
        max_global_rejects: cases.saturating_mul(20),
        failure_persistence: None,
        ..Config::default()
    };
    let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut runner = TestRunner::new_with_rng(config, random);
    match runner.run(&vec(any::<u8>(), CHOICES), |choices| check(&write(&choices))) {
        Ok(()) => {}
        Err(TestError::Fail(reason, choices)) => panic!("{}\n{reason}", write(&choices)),
        Err(other) => panic!("{other}"),
    }
}
