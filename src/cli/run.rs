//! `scratchproof run`: one project as a console program.

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use scratchproof::verify::inspect::{Inspection, Inspector};
use scratchproof::verify::scenario::{Judge, Replay};
use scratchproof::verify::{Engine, Options, Runner};
use scratchproof_base::files::Disk;

use super::{Error, Outcome, Result, Verdict, console, outputs};

const NATIVE_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Arguments {
    /// The project [default with --scenario: the one that it names]
    #[arg(required_unless_present = "scenario")]
    file: Option<PathBuf>,
    /// What runs it: native, node or boa
    #[arg(long, default_value = "native")]
    engine: Engine,
    /// The seed of the random blocks [default: 1, or the check's first]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play the steps of one check of this scenario, in place of reading standard input
    #[arg(long, value_name = "FILE.toml", conflicts_with = "frames")]
    scenario: Option<PathBuf>,
    /// Which check, if the scenario has several
    #[arg(long, value_name = "NAME", requires = "scenario")]
    check: Option<String>,
    /// Print each write to this variable or list, with its frame and place. It can be given several times
    #[arg(long, value_name = "NAME")]
    trace: Vec<String>,
    /// Print how many blocks ran, by custom block, line and frame
    #[arg(long)]
    profile: bool,
    /// Save the run as an animated picture
    #[arg(long, value_name = "FILE.gif", value_parser = super::path_of_format("gif"))]
    record: Option<PathBuf>,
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
    /// The turns that each script gets in a frame in which nothing is redrawn [default: as many as a
    /// slow computer manages]
    #[arg(long, value_name = "N")]
    pub rounds_per_frame: Option<NonZeroU32>,
}

/// Reads the value of `--time-limit`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("give a number of seconds above 0")
}

pub fn run(arguments: Arguments) -> Outcome {
    let time_limit = arguments.time_limit.unwrap_or(arguments.engine.time_limit(NATIVE_TIME_LIMIT));
    let (check, seed) = (arguments.check.as_deref(), arguments.seed);
    let replay = |scenario| Replay::new(Arc::new(Disk), scenario, check, seed, time_limit);
    let replay = arguments.scenario.as_deref().map(replay).transpose()?;
    let named = replay.as_ref().and_then(Replay::project).map(PathBuf::from);
    let file = arguments.file.clone().or(named).ok_or_else(|| {
        Error::tool("the scenario names no project; give one, as in `run game.sb3 --scenario …`")
    })?;
    let reports = [&arguments.state, &arguments.screenshot, &arguments.record];
    let inputs = arguments.scenario.iter().chain([&file]);
    outputs::reserve(inputs, reports.into_iter().flatten(), None)?;

    let inspector = Inspector::new(|line| console::note(line))
        .trace(arguments.trace.clone())
        .profile(arguments.profile)
        .record(arguments.record.is_some());
    let skips =
        arguments.world.skip_extensions || replay.as_ref().is_some_and(Replay::skips_extensions);
    let options = inspector
        .options(Options::default())
        .work_budget(arguments.work_budget)
        .time_limit(time_limit)
        .skip_extensions(skips)
        .caps(!arguments.world.no_caps)
        .rounds_per_frame(arguments.world.rounds_per_frame)
        .pictures(arguments.screenshot.is_some() || arguments.record.is_some() || replay.is_some());
    // Warnings take blocks, which a profile would count.
    let project = super::project::open_for_testing(&file, !arguments.profile)?;
    let runner = Runner::new(&project, arguments.engine, options)?;
    let warnings = runner.warnings();
    warnings.iter().for_each(console::warning);

    let mut judge = Judge::default();
    judge.frames = arguments.frames;
    judge.output_limit = arguments.output_limit;
    judge.is_terminal = io::stdout().is_terminal();
    judge.outlives_reader = reports.into_iter().any(Option::is_some);
    let output = console::Results(io::stdout());
    let mut ending = match &replay {
        Some(replay) => replay.inspect(&runner, inspector, &judge, output)?,
        None => inspector.play(&runner, seed.unwrap_or(1), &judge, io::stdin(), output)?,
    };
    // A run that failed is the one most worth a look, but its failure is what to report.
    let cut_short = ending.warning();
    let reported = report(&mut ending, &arguments);
    let later = runner.warnings().into_iter().filter(|warning| !warnings.contains(warning));
    later.chain(cut_short).for_each(console::warning);
    ending.outcome?;
    reported.map(|()| Verdict::Held)
}

fn report(ending: &mut Inspection, arguments: &Arguments) -> Result<()> {
    if let Some(profile) = ending.take_profile()? {
        console::line(&profile)?;
        profile.warning().into_iter().for_each(console::warning);
    }
    if let Some(path) = &arguments.record {
        console::save(path, ending.take_gif()?)?;
    }
    // A judge takes these files for the result, which a run that failed does not have.
    if ending.outcome.is_err() && arguments.scenario.is_none() {
        return Ok(());
    }
    if let Some(path) = &arguments.state {
        console::save(path, console::as_json(&ending.state()?)? + "\n")?;
    }
    if let Some(path) = &arguments.screenshot {
        console::save(path, ending.screenshot()?.to_png()?)?;
    }
    Ok(())
}
