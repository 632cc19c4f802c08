//! `scratchproof scratch-run`: the interface of the program that VNOJ runs Scratch with.
//!
//! That judge blames a submission only if standard error has one of two phrases. Any other failure
//! is reported to its staff, so ours must have neither.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::CommandFactory;
use scratchproof::verify::results::{Cause, Fault};
use scratchproof::verify::scenario::Judge;
use scratchproof::verify::{Engine, Error, ErrorKind, MachineCode, Options, Result, Runner, Sb3};
use scratchproof_sb3::catalogue::extension_of;

use super::{Outcome, Verdict, console};

const NAME: &str = "scratch-run";
const INVALID: &str = "Not a valid Scratch file";
const FAILED: &str = "scratch-vm encountered an error";
/// The words of scratch-run, which contestants know from their verdicts.
const EMPTY_FILE: &str = "SyntaxError: Unexpected end of JSON input";
const END_OF_INPUT: &str = "Could not read input: End of file reached";
/// The same for every run, so that a submission which is judged again gets the same verdict.
const SEED: u64 = 1;

/// Run a contest's submission as scratch-run does, for the judge VNOJ
#[derive(clap::Parser)]
#[command(name = NAME)]
pub struct Arguments {
    /// The project
    file: Option<PathBuf>,
    /// Only see that the project can be run
    #[arg(long)]
    check: bool,
    /// Changes nothing: output is always buffered, and written before any wait for input
    #[arg(long = "buffer-stdout")]
    _buffer_stdout: bool,
    /// Print the version of scratchproof, as a bare number
    #[arg(long)]
    version: bool,
}

/// Whether this program was called as `scratch-run`.
pub fn is_program_name() -> bool {
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    program.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(NAME))
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.version {
        return console::line(env!("CARGO_PKG_VERSION")).map(|()| Verdict::Held);
    }
    let Some(path) = &arguments.file else {
        return console::line(Arguments::command().render_help()).map(|()| Verdict::Held);
    };
    let phrase = if arguments.check { INVALID } else { FAILED };
    // A file that is missing is the judge's fault, and still exits 1.
    let metadata = path
        .metadata()
        .map_err(|error| Error::project(format!("cannot read {}: {error}", path.display())))?;
    if metadata.is_file() && metadata.len() == 0 {
        return blame(phrase, Error::input(EMPTY_FILE));
    }
    let file = match super::project::open(path) {
        Ok(file) => file,
        Err(error) => return blame(phrase, error),
    };
    if let Some(name) = first_extension(&file) {
        return blame(INVALID, Error::project(format!("Can not use extension {name:.100}")));
    }
    let outcome = load(&file).and_then(|it| if arguments.check { Ok(()) } else { play(&it) });
    outcome.map_or_else(|error| blame(phrase, error), |()| Ok(Verdict::Held))
}

fn load(file: &Sb3) -> Result<Runner> {
    // The judge has limits of its own, and a verdict for each.
    let mut options = Options::default()
        .work_budget(u64::MAX)
        .time_limit(Duration::MAX)
        .list_cap(false)
        .whole_turns(true)
        .headless(true);
    // There Cranelift publishes code with `membarrier`, which the judge's sandbox forbids.
    if cfg!(all(target_os = "linux", target_arch = "aarch64")) {
        options = options.machine_code(MachineCode::Never);
    }
    Runner::new(file, Engine::Native, options)
}

/// A block counts even if no script would run it.
fn first_extension(file: &Sb3) -> Option<&str> {
    let mut blocks = file.project().targets.iter().flat_map(|target| target.all_blocks());
    blocks.find_map(|(_, block)| extension_of(&block.opcode))
}

fn play(runner: &Runner) -> Result<()> {
    let mut judge = Judge::default();
    judge.output_limit = u64::MAX;
    judge.is_terminal = io::stdout().is_terminal();
    judge.waits_for_timer = false;
    judge.run(runner.start(SEED)?.as_mut(), io::stdin(), io::stdout()).map_err(|error| {
        let is_at_end = matches!(error.cause(), Some(Fault { cause: Cause::EndOfInput(_), .. }));
        if is_at_end { Error::project(END_OF_INPUT) } else { error }
    })
}

fn blame(phrase: &str, error: Error) -> Outcome {
    if error.kind() == ErrorKind::Tool {
        return Err(error);
    }
    console::note(format_args!("{phrase}: {error}"));
    Ok(Verdict::ProjectAtFault)
}
