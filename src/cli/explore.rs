//! `scratchproof explore`

use std::path::PathBuf;
use std::time::Duration;

use scratchproof::verify::explore::Explorer;

use super::progress::Progress;
use super::{Error, Outcome, Result, Verdict, console, outputs};

#[derive(clap::Args)]
#[command(allow_missing_positional = true)]
pub struct Arguments {
    /// A scenario whose [explore] table has rules to break, or the inputs to use
    scenario: Option<PathBuf>,
    /// The project
    project: PathBuf,
    /// Write a scenario: a check that fails if a rule was broken, and else a regression suite
    #[arg(short, long, value_name = "FILE.toml", value_parser = super::path_of_format("toml"))]
    output: Option<PathBuf>,
    /// The most runs; with the same seed they give the same result on any machine
    #[arg(long, value_name = "N", conflicts_with = "exhaustive")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// End the search after this long [default: 10; 600 with --exhaustive; none with --runs]
    #[arg(long, value_name = "SECONDS", value_parser = super::run::seconds)]
    time_limit: Option<Duration>,
    /// The seed of the search's own choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Prove the rules, by trying every input in every frame and every result of every random block
    #[arg(long)]
    exhaustive: bool,
    /// The states after which --exhaustive gives up
    #[arg(long, value_name = "N", default_value_t = Explorer::DEFAULT_MAX_STATES, requires = "exhaustive")]
    max_states: usize,
    /// Let blocks that need hardware do nothing
    #[arg(long)]
    skip_extensions: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let inputs = arguments.scenario.iter().chain([&arguments.project]);
    outputs::reserve(inputs, [], arguments.output.as_ref())?;
    let explorer = explorer(&arguments)?;
    let report = match arguments.exhaustive {
        true => explorer.prove(Progress::of_states())?,
        false => explorer.explore(Progress::callback("exploring"))?,
    };
    report.warnings.iter().for_each(console::warning);
    console::result(&report, arguments.json)?;
    match (&arguments.output, report.scenario()) {
        (Some(path), Some(scenario)) => console::save(path, scenario)?,
        (Some(path), None) => {
            console::note(format_args!("there is nothing to write to {}", path.display()))
        }
        (None, _) => {}
    }
    match report.unfinished.first() {
        Some(reason) => Err(Error::tool(format!("the search is not complete: {reason}"))),
        None => Ok(Verdict::of(report.ok)),
    }
}

fn explorer(arguments: &Arguments) -> Result<Explorer> {
    let file = super::project::open_for_testing(&arguments.project, false)?;
    let mut explorer = Explorer::new(&file).seed(arguments.seed).max_states(arguments.max_states);
    if let Some(scenario) = &arguments.scenario {
        explorer = explorer.rules(scenario)?;
    }
    if let Some(runs) = arguments.runs {
        explorer = explorer.runs(runs);
    }
    if let Some(limit) = arguments.time_limit {
        explorer = explorer.time_limit(limit);
    }
    if arguments.skip_extensions {
        explorer = explorer.skip_extensions();
    }
    Ok(if arguments.output.is_some() { explorer.write_scenario() } else { explorer })
}
