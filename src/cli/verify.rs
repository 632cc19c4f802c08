//! `scratchproof verify`

use std::path::{Path, PathBuf};

use scratchproof::sb3::Sb3;
use scratchproof::verify::Engine;
use scratchproof::verify::cube::{self, Extent};
use scratchproof::verify::results::SnakeVerification;
use scratchproof::verify::snake::{Claims, Driver, Game};
use scratchproof_base::files::Disk;

use super::build::SNAKE_FILE;
use super::progress::Progress;
use super::{Error, Outcome, Result, Verdict, console, outputs};

/// Above this many cells, users are told of a faster engine.
const CELLS_FOR_BOA: usize = 144;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project to verify; without it, the default game is built into dist/snake.sb3
    file: Option<PathBuf>,

    /// What plays the single games: boa, node or native
    #[arg(long, default_value = "boa")]
    engine: Engine,

    /// A TOML file of claims, in place of the built-in ones
    #[arg(long, value_name = "FILE", conflicts_with = "exhaustive")]
    claims: Option<PathBuf>,

    /// Play against every possible food sequence, on the native engine
    #[arg(long)]
    exhaustive: bool,

    /// Judge only these drivers, such as yours, by the rules alone [default for --exhaustive:
    /// cycle, shortcut and streets]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(conflicts_with = "claims")]
    driver: Vec<Driver>,

    /// The states of one driver after which --exhaustive gives up
    #[arg(long, value_name = "N", default_value_t = 10_000_000, requires = "exhaustive")]
    max_states: usize,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let page = arguments.file.is_none().then(|| Path::new(SNAKE_FILE).with_extension("md"));
    let reports = arguments.junit.iter().chain(&page);
    let (path, file) = open_or_build(&arguments.file, &arguments.claims, reports)?;
    if cube::is_cube_project(&file) {
        return verify_cube(&file, &arguments);
    }
    let judge = |game: &Game| judge_snake(game, &arguments);
    let mut report = SnakeVerification::of_file(&file, arguments.engine, console::warning, judge)?;
    report.path = path.display().to_string();

    report.warnings.iter().for_each(console::warning);
    // Many built-in claims are about other boards, but a user's own were meant for this file.
    for claim in report.skipped.iter().filter(|_| arguments.claims.is_some()) {
        console::note(format_args!("skipped the claim on line {}: {}", claim.line, claim.reason));
    }
    console::result(&report, arguments.json)?;
    if let Some(junit) = &arguments.junit {
        console::save(junit, report.to_junit())?;
    }
    if let Some(page) = page.filter(|_| arguments.driver.is_empty() && !report.games.is_empty()) {
        let table = report.games_with_notes();
        console::save(&page, scratchproof::games::snake::project_page(&table))?;
        console::note(format_args!("wrote the project page to {}", page.display()));
    }
    Ok(Verdict::of(report.ok))
}

/// The file that the user named, or else a fresh build of the default game.
/// First makes sure that no output would replace an input.
pub(super) fn open_or_build<'a>(
    path: &'a Option<PathBuf>,
    claims: &'a Option<PathBuf>,
    reports: impl Iterator<Item = &'a PathBuf>,
) -> Result<(PathBuf, Sb3)> {
    let built = path.is_none().then(|| PathBuf::from(SNAKE_FILE));
    let reports: Vec<_> = reports.collect();
    outputs::reserve(path.iter().chain(claims), reports, built.as_ref())?;
    let Some(path) = path else { return super::build::default_game() };
    Ok((path.clone(), super::project::open(path)?))
}

fn judge_snake(game: &Game, arguments: &Arguments) -> Result<SnakeVerification> {
    let claims = arguments.claims.as_ref().map(|path| Claims::open(&Disk, path)).transpose()?;
    if arguments.exhaustive {
        return game.exhaust(&arguments.driver, arguments.max_states, Progress::of_states());
    }
    if arguments.engine == Engine::Boa && game.board().cells() > CELLS_FOR_BOA {
        console::note(format_args!(
            "games on {} take long in Boa; `--engine node` runs the same VM much faster",
            game.board()
        ));
    }
    let progress = Progress::callback("playing");
    match &arguments.driver[..] {
        [] => game.verify(&claims.unwrap_or_else(Claims::built_in), arguments.engine, progress),
        drivers => game.verify_rules(drivers, arguments.engine, progress),
    }
}

fn verify_cube(file: &Sb3, arguments: &Arguments) -> Outcome {
    let snake_flags =
        [("--claims", arguments.claims.is_some()), ("--driver", !arguments.driver.is_empty())];
    if let Some((flag, _)) = snake_flags.into_iter().find(|(_, is_given)| *is_given) {
        return Err(Error::tool(format!(
            "{flag} does not apply to a cube project: it is about the drivers of the Snake game. \
             Run the command again without it"
        )));
    }
    let coverage = if arguments.exhaustive { Extent::Exhaustive } else { Extent::Sample };
    let report = cube::verify(file, arguments.engine, coverage, Progress::callback("folding"))?;

    report.warnings.iter().for_each(console::warning);
    console::result(&report, arguments.json)?;
    if let Some(path) = &arguments.junit {
        console::save(path, report.to_junit())?;
    }
    Ok(Verdict::of(report.ok))
}
