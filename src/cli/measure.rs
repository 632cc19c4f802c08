//! `scratchproof measure`

use std::path::PathBuf;

use scratchproof::verify::Engine;
use scratchproof::verify::snake::{Driver, Game};

use super::progress::Progress;
use super::{Outcome, Verdict, console, results};

#[derive(clap::Args)]
pub struct Arguments {
    /// The Snake game to measure; without it, the default game is built into dist/snake.sb3
    file: Option<PathBuf>,

    /// The drivers to play [default: every computer driver in the file but yours]
    #[arg(long, alias = "drivers", value_name = "A,B", value_delimiter = ',')]
    driver: Vec<Driver>,

    /// The games of each driver
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,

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
    let Arguments { file, driver, games, first_seed, engine, csv, plot, json } = arguments;
    let (path, file) = super::verify::open_or_build(&file, &None, csv.iter().chain(&plot))?;
    let game = Game::read(&file)?;
    let measurement =
        game.measure(engine, &driver, first_seed, games, Progress::callback("playing"))?;

    for warning in &measurement.warnings {
        console::warning(warning);
    }
    results::print(&measurement, &measurement.results(&path.to_string_lossy()), json)?;
    // A long run should not lose one file because the other cannot be written.
    let csv = csv.map(|path| console::save(&path, measurement.to_csv()));
    let plot = plot.map(|path| console::save(&path, measurement.to_svg()));
    csv.transpose()?;
    plot.transpose()?;
    Ok(Verdict::of(measurement.ok))
}
