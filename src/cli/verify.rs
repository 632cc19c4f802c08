//! `scratchproof verify`

use std::path::PathBuf;

use scratchproof::sb3::Sb3;
use scratchproof::verify::snake::{Claims, Driver, Game, Report};
use scratchproof::verify::{self, Engine, ErrorKind, cube, lint};

use super::progress::Progress;
use super::{Failure, Outcome, Verdict, console, snake_report};

/// Above this many cells, users are told of a faster engine.
const CELLS_FOR_BOA: usize = 144;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project to verify; without it, the default game is built into dist/snake.sb3
    file: Option<PathBuf>,

    /// What plays the single games: boa, node or native
    #[arg(long, default_value = "boa")]
    pub(super) engine: Engine,

    /// A TOML file of claims, in place of the built-in ones
    #[arg(long, value_name = "FILE", conflicts_with = "exhaustive")]
    pub(super) claims: Option<PathBuf>,

    /// Play a small board against every possible food sequence, on the native engine
    #[arg(long)]
    pub(super) exhaustive: bool,

    /// The drivers for --exhaustive [default: cycle, shortcut and streets]
    #[arg(long, alias = "drivers", value_name = "A,B", value_delimiter = ',')]
    #[arg(requires = "exhaustive")]
    pub(super) driver: Vec<Driver>,

    /// The states of one driver after which --exhaustive gives up
    #[arg(long, value_name = "N", default_value_t = 10_000_000, requires = "exhaustive")]
    max_states: usize,

    /// Print the report as JSON
    #[arg(long)]
    pub(super) json: bool,

    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (path, file) = open_or_build(arguments.file.clone())?;
    if cube::is_cube_project(&file) {
        return super::verify_cube::run(&file, &arguments);
    }
    let mut errors = Vec::new();
    for finding in lint::check(&file) {
        if finding.is_error() {
            errors.push(finding.to_string());
        } else {
            console::warning(finding);
        }
    }
    let report = if !errors.is_empty() {
        Report::refusal(&file, arguments.engine, errors)
    } else {
        match judge_snake(&file, &arguments) {
            // CI should get its reports whenever the project is at fault.
            Err(error) if error.kind() == ErrorKind::Project => {
                Report::refusal(&file, arguments.engine, vec![error.to_string()])
            }
            result => result?,
        }
    };

    for warning in &report.warnings {
        console::warning(warning);
    }
    // Many built-in claims are about other boards, but a user's own were meant for this file.
    for claim in report.skipped.iter().filter(|_| arguments.claims.is_some()) {
        console::note(format_args!("skipped the claim on line {}: {}", claim.line, claim.reason));
    }
    if arguments.json {
        console::json(&report)?;
    } else {
        snake_report::print(&path, &report)?;
    }
    if let Some(junit) = &arguments.junit {
        console::save(junit, report.to_junit())?;
    }
    if arguments.file.is_none() && !report.games.is_empty() {
        let page = path.with_extension("md");
        let table = snake_report::games_with_notes(&report);
        console::save(&page, scratchproof::games::snake::project_page(&table))?;
        console::note(format_args!("wrote the project page to {}", page.display()));
    }
    Ok(Verdict::of(report.ok))
}

/// The file that the user named, or else a fresh build of the default game.
pub(super) fn open_or_build(path: Option<PathBuf>) -> Result<(PathBuf, Sb3), Failure> {
    let Some(path) = path else { return super::build::default_game() };
    let file = Sb3::open(&path)?;
    Ok((path, file))
}

fn judge_snake(file: &Sb3, arguments: &Arguments) -> verify::Result<Report> {
    let claims = arguments.claims.as_ref().map_or_else(|| Ok(Claims::built_in()), Claims::open)?;
    let game = Game::read(file)?;
    if arguments.exhaustive {
        let progress = Progress::new("share of --max-states");
        return game.exhaust(&arguments.driver, arguments.max_states, move |states, most| {
            progress.show(states, most);
            progress.remark(format!("{states} states"));
        });
    }
    if arguments.engine == Engine::Boa && game.board().cells() > CELLS_FOR_BOA {
        console::note(format_args!(
            "games on {} take long in Boa; `--engine node` runs the same VM much faster",
            game.board()
        ));
    }
    game.verify(&claims, arguments.engine, Progress::callback("playing"))
}
