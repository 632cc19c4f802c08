//! The snake cube: a chain of cubelets that folds into a cube.
//!
//! [`verify()`] judges a Scratch project that folds such chains, through its keys and its public
//! state alone. [`Search`] and [`census()`] are the solver that it is held to.

mod plan;
mod session;

use rayon::prelude::*;
pub use scratchproof_cube::{
    Answer, Census, Group, NearMiss, Phase, Search, Snake, Solution, Tally, census, check_folding,
};
use scratchproof_engine::sha256;

use super::missing_state;
use crate::play::Runner;
use crate::results::PuzzleResult;
pub use crate::results::{CubeVerification, Extent};
use crate::series::counter;
use crate::{Engine, Options, Result, Sb3, VM_VERSION, lint};

const SEQUENCE: &str = "sequence";
const STATUS: &str = "status";
const MESSAGE: &str = "message";
const TRIES: &str = "tries";
const TRIES_PER_FRAME: &str = "tries per frame";
const SHOWN: &str = "shown";
const PATH: &str = "path";

/// The sessions between two looks at the results. A broken project may use up its budget on every
/// snake, so the rest are skipped after a failure; whole waves keep the report the same each time.
const SESSIONS_PER_WAVE: usize = 64;

/// Whether the stage has the public state of a cube project. A name or two may be missing, so that
/// a damaged cube is judged as a cube.
pub fn is_cube_project(file: &Sb3) -> bool {
    lacks(file).len() <= 2
}

fn lacks(file: &Sb3) -> Vec<String> {
    let variables = [SEQUENCE, STATUS, MESSAGE, TRIES, TRIES_PER_FRAME, SHOWN];
    let missing = missing_state(file.project().stage(), &variables, &[PATH]);
    missing.iter().map(|part| format!("the stage has no {part}")).collect()
}

/// Lints a cube project, then has it fold two puzzles on `engine` and many on the native engine,
/// and checks every answer. `progress` is told, from any thread, the work done and the work in all.
///
/// A wrong answer is no error: it is in the report.
pub fn verify(
    file: &Sb3,
    engine: Engine,
    coverage: Extent,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<CubeVerification> {
    let (mut problems, mut warnings) = (lacks(file), Vec::new());
    for finding in lint::check(file) {
        let list = if finding.is_error() { &mut problems } else { &mut warnings };
        list.push(finding.to_string());
    }
    let sessions = plan::sessions(engine, coverage);
    let puzzles =
        if problems.is_empty() { run(file, engine, &sessions, &progress)? } else { Vec::new() };
    let planned: usize = sessions.iter().map(|session| session.requests.len()).sum();
    Ok(CubeVerification {
        ok: problems.is_empty() && puzzles.iter().all(|trial| trial.ok),
        sha256: sha256(file.bytes()),
        vm_version: VM_VERSION,
        engine,
        coverage,
        problems,
        warnings,
        skipped: planned - puzzles.len(),
        puzzles,
    })
}

fn run(
    file: &Sb3,
    engine: Engine,
    sessions: &[plan::Sitting],
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Vec<PuzzleResult>> {
    let fastest = Runner::new(file, Engine::FASTEST, Options::default())?;
    let chosen = fastest.on(engine)?;
    let finished = counter(sessions.len(), progress);
    let play = |planned: &plan::Sitting| {
        let runner = if planned.engine == Engine::FASTEST { &fastest } else { &chosen };
        let trials = session::play(runner, &planned.requests);
        finished();
        trials
    };
    let mut trials: Vec<PuzzleResult> = Vec::new();
    for wave in sessions.chunks(SESSIONS_PER_WAVE) {
        for result in wave.par_iter().with_max_len(1).map(play).collect::<Vec<_>>() {
            trials.extend(result?);
        }
        if trials.iter().any(|trial| !trial.ok) {
            break;
        }
    }
    Ok(trials)
}
