//! `scratchproof measure`

use std::path::{Path, PathBuf};

use scratchproof::verify::Engine;
use scratchproof::verify::scenario::{Measurement, Settings, Suite};
use scratchproof::verify::snake::{Driver, Game};

use super::progress::Progress;
use super::{Error, Outcome, Result, Verdict, console, outputs};

const GAMES_OF_SNAKE: u32 = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario (.toml), or a Snake game; without it, the default game is built into dist/snake.sb3
    file: Option<PathBuf>,

    /// The project that the scenario plays [default: the scenario's `project`]
    project: Option<PathBuf>,

    /// Snake's drivers to play [default: every computer driver in the file but yours]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    driver: Vec<Driver>,

    /// The games of each check or driver [default: the check's `seeds`, or 100 for Snake]
    #[arg(long, value_name = "N")]
    games: Option<u32>,

    /// The seed of the first game, from 1; later games count up from it
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,

    /// What plays the games: boa, node or native
    #[arg(long, default_value = "native")]
    engine: Engine,

    /// Write a row for each game as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Draw the distributions as SVG
    #[arg(long, value_name = "FILE.svg", value_parser = super::path_of_format("svg"))]
    plot: Option<PathBuf>,

    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let paths: Vec<&PathBuf> = arguments.file.iter().chain(&arguments.project).collect();
    let measurement = if paths.iter().any(|path| is_scenario(path)) {
        measure_scenario(&paths, &arguments)?
    } else if paths.len() > 1 {
        return Err(Error::tool("give a scenario (.toml) and a project, or one Snake game"));
    } else {
        measure_snake(&arguments)?
    };
    measurement.warnings.iter().for_each(console::warning);
    console::result(&measurement, arguments.json)?;
    // A long run should not lose one file because the other cannot be written.
    let csv = arguments.csv.map_or(Ok(()), |path| console::save(&path, measurement.to_csv()));
    let plot = arguments.plot.map_or(Ok(()), |path| console::save(&path, measurement.to_svg()));
    csv.and(plot).map(|()| Verdict::of(measurement.ok))
}

fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn measure_scenario(paths: &[&PathBuf], arguments: &Arguments) -> Result<Measurement> {
    if !arguments.driver.is_empty() {
        return Err(Error::tool(
            "--driver does not apply to a scenario: it is about the drivers of the Snake game. \
             Run the command again without it",
        ));
    }
    let mut settings = Settings::default();
    settings.engine = arguments.engine;
    settings.first_seed = arguments.first_seed;
    settings.games = arguments.games;

    let suite = Suite::find(paths)?.opening_with(super::project::open_of);
    outputs::reserve(&suite.files(), arguments.csv.iter().chain(&arguments.plot), None)?;
    suite.warnings().iter().for_each(console::warning);
    suite.measure(&settings, Progress::callback("playing"))
}

fn measure_snake(arguments: &Arguments) -> Result<Measurement> {
    let Arguments { file, driver, games, first_seed, engine, csv, plot, .. } = arguments;
    let (path, file) = super::verify::open_or_build(file, &None, csv.iter().chain(plot))?;
    let game = Game::read(&file)?;
    let games = games.unwrap_or(GAMES_OF_SNAKE);
    let mut measurement =
        game.measure(*engine, driver, *first_seed, games, Progress::callback("playing"))?;
    measurement.project = path.display().to_string();
    Ok(measurement)
}
