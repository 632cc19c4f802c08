//! `scratchproof build`

use std::path::{Path, PathBuf};

use scratchproof::Project;
use scratchproof::games::cube::Cube;
use scratchproof::games::snake::{Driver, Snake};
use scratchproof::language::{self, MAIN_FILE};
use scratchproof::sb3::Sb3;
use scratchproof::verify::lint;
use scratchproof::verify::report::{printable, sha256};

use super::{Error, Outcome, Result, Verdict, console, outputs, project};

pub const SNAKE_FILE: &str = "dist/snake.sb3";

#[derive(clap::Args)]
pub struct Arguments {
    /// A .scratch file, a folder with a main.scratch, `snake` or `cube`
    #[arg(value_name = "PATH", default_value = "snake")]
    what: PathBuf,

    /// The file to write [default: dist/NAME.sb3]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Use no art or sound: one blank costume, the pen and monitors
    #[arg(long)]
    art_free: bool,

    #[command(flatten, next_help_heading = "Snake")]
    snake: SnakeOptions,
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
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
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
    let game = arguments.what.to_string_lossy().to_ascii_lowercase();
    if game != "snake" && game != "cube" {
        return build_source(arguments);
    }
    let path = arguments.output.unwrap_or_else(|| format!("dist/{game}.sb3").into());
    outputs::reserve([], [], Some(&path))?;
    let project = if game == "snake" {
        snake(arguments.snake, arguments.art_free)?
    } else if arguments.snake == SnakeOptions::default() {
        Cube::default().art_free(arguments.art_free).project()
    } else {
        return Err(Error::tool(
            "the cube takes only --output and --art-free; the other options are for Snake",
        ));
    };
    let file = save_if_sound(&project, &path)?;
    announce(&file, &path)?;
    Ok(Verdict::Held)
}

fn build_source(arguments: Arguments) -> Outcome {
    let Arguments { what, output, art_free, snake } = arguments;
    if !language::is_source(&what) {
        return Err(Error::tool(format!(
            "cannot build {}; name a .scratch file, a folder with a {MAIN_FILE}, `snake` or `cube`",
            what.display()
        )));
    }
    if art_free || snake != SnakeOptions::default() {
        return Err(Error::tool("source takes only --output; the other options are for the games"));
    }
    let built = project::build(&what)?;
    let path = output.unwrap_or_else(|| default_output(&what));
    outputs::reserve(&built.inputs, [], Some(&path))?;
    // Source can spell out any block, so the file may be just what its author means it to be.
    built.file().save(&path)?;
    announce(built.file(), &path)?;
    let mut findings = lint::check(built.file());
    findings.retain(|finding| built.is_for_upload || !finding.is_upload_limit());
    for finding in &findings {
        if finding.is_error() { console::error(finding) } else { console::warning(finding) }
    }
    Ok(Verdict::of(!findings.iter().any(lint::Finding::is_error)))
}

/// In `dist` beside the source, and named after the file, or after the folder of a main file.
fn default_output(source: &Path) -> PathBuf {
    let file = if source.is_dir() { source.join(MAIN_FILE) } else { source.to_owned() };
    let whole = file.canonicalize().unwrap_or_else(|_| file.clone());
    let folder = whole.parent().and_then(Path::file_name).filter(|_| file.ends_with(MAIN_FILE));
    let mut name = folder.or(file.file_stem()).unwrap_or_default().to_owned();
    name.push(".sb3");
    file.with_file_name("dist").join(name)
}

fn announce(file: &Sb3, path: &Path) -> Result<()> {
    let (name, bytes) = (path.to_string_lossy(), file.bytes());
    let digest = sha256(bytes);
    console::line(format_args!("{}: {} bytes, SHA-256 {digest}", printable(&name), bytes.len()))
}

/// Builds the default game, and reads it back as any other file would be.
pub fn default_game() -> Result<(PathBuf, Sb3)> {
    let file = save_if_sound(&snake(SnakeOptions::default(), false)?, SNAKE_FILE.as_ref())?;
    console::note(format_args!("built {SNAKE_FILE}"));
    Ok((SNAKE_FILE.into(), Sb3::from_bytes(file.bytes().to_vec())?))
}

fn snake(options: SnakeOptions, art_free: bool) -> Result<Project> {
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
    let project = snake.project().map_err(|error| Error::tool(error.to_string()))?;
    snake.notes().into_iter().for_each(|note| console::note(format_args!("note: {note}")));
    Ok(project)
}

fn save_if_sound(project: &Project, path: &Path) -> Result<Sb3> {
    let file = project.build().map_err(|error| {
        let all = error.mistakes().iter().map(|one| format!("{} ({})", one.message(), one.hint()));
        Error::project(all.collect::<Vec<_>>().join("; "))
    })?;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        lint::check(&file).into_iter().partition(lint::Finding::is_error);
    warnings.into_iter().for_each(console::warning);
    if let Some(error) = errors.first() {
        return Err(Error::project(format!("Scratch would refuse the file: {error}")));
    }
    file.save(path)?;
    Ok(file)
}
