//! `scratchproof build`

use std::path::{Path, PathBuf};

use scratchproof::games::cube::Cube;
use scratchproof::games::snake::{Driver, Snake};
use scratchproof::sb3::Sb3;
use scratchproof::verify::lint;
use scratchproof::verify::report::{printable, sha256};

use super::{Failure, Outcome, Verdict, console, outputs};

pub const SNAKE_FILE: &str = "dist/snake.sb3";
const CUBE_FILE: &str = "dist/cube.sb3";

#[derive(clap::Args)]
pub struct Arguments {
    /// What to build
    #[arg(value_enum, default_value_t = Game::Snake, ignore_case = true)]
    game: Game,

    /// The file to write [default: dist/snake.sb3 or dist/cube.sb3]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Use no art or sound: one blank costume, the pen and monitors
    #[arg(long)]
    art_free: bool,

    #[command(flatten, next_help_heading = "Snake")]
    snake: SnakeOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Game {
    Snake,
    Cube,
}

#[derive(clap::Args, Default, PartialEq)]
struct SnakeOptions {
    /// The saved seed; 0 gives fresh food in every game [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,

    /// The board, from 4x4 to 30x30 [default: 12x12]
    #[arg(long, value_name = "WxH", value_parser = board)]
    board: Option<(u32, u32)>,

    /// The snake's length at the start [default: 3]
    #[arg(long, value_name = "N")]
    start_length: Option<u32>,

    /// Of greedy, cycle, shortcut, safe, search, streets and yours [default: all that can play the board]
    #[arg(long, alias = "driver", value_name = "A,B", value_delimiter = ',')]
    drivers: Option<Vec<Driver>>,

    /// Let `search` take shortcuts on the tour that it finds
    #[arg(long)]
    search_shortcuts: bool,
}

fn board(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    });
    sides.ok_or("write the width and the height, as in 12x12")
}

pub fn run(arguments: Arguments) -> Outcome {
    let path = arguments.output.unwrap_or_else(|| match arguments.game {
        Game::Snake => SNAKE_FILE.into(),
        Game::Cube => CUBE_FILE.into(),
    });
    outputs::reserve([], [], Some(&path))?;
    let file = match arguments.game {
        Game::Snake => build_snake(arguments.snake, arguments.art_free)?,
        Game::Cube if arguments.snake != SnakeOptions::default() => {
            return Err(Failure::tool(
                "the cube takes only --output and --art-free; the other options are for Snake",
            ));
        }
        Game::Cube => Cube::default().art_free(arguments.art_free).build()?,
    };
    save_if_sound(&file, &path)?;
    let (name, bytes) = (path.to_string_lossy(), file.bytes());
    let digest = sha256(bytes);
    console::line(format_args!("{}: {} bytes, SHA-256 {digest}", printable(&name), bytes.len()))?;
    Ok(Verdict::Held)
}

/// Builds the default game, and reads it back as any other file would be.
pub fn default_game() -> Result<(PathBuf, Sb3), Failure> {
    let (path, file) = (PathBuf::from(SNAKE_FILE), build_snake(SnakeOptions::default(), false)?);
    save_if_sound(&file, &path)?;
    console::note(format_args!("built {SNAKE_FILE}"));
    Ok((path, Sb3::from_bytes(file.bytes().to_vec())?))
}

fn build_snake(options: SnakeOptions, art_free: bool) -> Result<Sb3, Failure> {
    let mut snake = Snake::default()
        .art_free(art_free)
        .search_shortcuts(options.search_shortcuts)
        .seed(options.seed.unwrap_or(0));
    if let Some((width, height)) = options.board {
        snake = snake.board(width, height);
    }
    if let Some(length) = options.start_length {
        snake = snake.start_length(length);
    }
    if let Some(drivers) = options.drivers {
        snake = snake.drivers(drivers);
    }
    let project = snake.project().map_err(Failure::tool)?;
    snake.notes().into_iter().for_each(|note| console::note(format_args!("note: {note}")));
    Ok(project.build()?)
}

fn save_if_sound(file: &Sb3, path: &Path) -> Result<(), Failure> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        lint::check(file).into_iter().partition(lint::Finding::is_error);
    warnings.into_iter().for_each(console::warning);
    match errors.first() {
        Some(error) => Err(Failure::project(format!("Scratch would refuse the file: {error}"))),
        None => Ok(file.save(path)?),
    }
}
