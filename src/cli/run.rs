//! `scratchproof run`: one project as a console program.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use scratchproof::verify::scenario::Judge;
use scratchproof::verify::{Engine, Options, Player, Runner};

use super::{Failure, Outcome, Verdict, console, outputs};

const NATIVE_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Run a project: `say` prints a line, `think` prints with no line end, and `ask` reads a line
#[derive(clap::Args)]
pub struct Arguments {
    /// The project
    file: PathBuf,
    /// What runs it: native, node or boa
    #[arg(long, default_value = "native")]
    engine: Engine,
    /// The seed of the random blocks
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many frames, each 33 ms of project time
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Save a picture of the stage at the end
    #[arg(long, value_name = "FILE.png", value_parser = super::path_of_format("png"))]
    screenshot: Option<PathBuf>,
    /// Save the variables, lists and poses at the end
    #[arg(long, value_name = "FILE.json")]
    state: Option<PathBuf>,
    #[command(flatten)]
    world: World,
    /// The most frames, script turns, loop passes and custom block calls, in all
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_WORK_BUDGET)]
    work_budget: u64,
    /// The most CPU time [default: 60 on native, else 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most output
    #[arg(long, value_name = "BYTES", default_value_t = Judge::DEFAULT_OUTPUT_LIMIT)]
    output_limit: u64,
}

/// The options that `run` and `test` share.
#[derive(clap::Args)]
pub struct World {
    /// Let blocks that need hardware do nothing
    #[arg(long)]
    pub skip_extensions: bool,
    /// Let lists grow past 200,000 items, and clones past 300
    #[arg(long)]
    pub no_caps: bool,
    /// The turns that each script gets in a frame in which nothing is redrawn
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_ROUNDS_PER_FRAME)]
    pub rounds_per_frame: NonZeroU32,
}

/// Reads the value of `--time-limit`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let limit =
        text.parse::<f64>().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| "give a number of seconds above 0".to_owned())
}

pub fn run(arguments: Arguments) -> Outcome {
    let reports = arguments.state.iter().chain(&arguments.screenshot);
    outputs::reserve([&arguments.file], reports, None)?;
    let options = Options::default()
        .work_budget(arguments.work_budget)
        .time_limit(arguments.time_limit.unwrap_or(arguments.engine.time_limit(NATIVE_TIME_LIMIT)))
        .skip_extensions(arguments.world.skip_extensions)
        .caps(!arguments.world.no_caps)
        .rounds_per_frame(arguments.world.rounds_per_frame)
        .pictures(arguments.screenshot.is_some());
    let runner = Runner::new(&super::project::open(&arguments.file)?, arguments.engine, options)?;
    let warnings = runner.warnings();
    warnings.iter().for_each(console::warning);
    let outcome = play(runner.start(arguments.seed)?.as_mut(), &arguments);
    let later = runner.warnings().into_iter().filter(|warning| !warnings.contains(warning));
    later.for_each(console::warning);
    outcome
}

fn play(player: &mut dyn Player, arguments: &Arguments) -> Outcome {
    let mut judge = Judge::default();
    judge.frames = arguments.frames;
    judge.output_limit = arguments.output_limit;
    judge.is_terminal = io::stdout().is_terminal();
    judge.outlives_reader = arguments.state.is_some() || arguments.screenshot.is_some();
    judge.run(player, io::stdin(), console::Results(io::stdout()))?;

    if let Some(path) = &arguments.state {
        let json = serde_json::to_string_pretty(&player.state()?).map_err(Failure::tool)?;
        console::save(path, json + "\n")?;
    }
    if let Some(path) = &arguments.screenshot {
        console::save(path, player.screenshot()?.to_png()?)?;
    }
    Ok(Verdict::Held)
}
