//! `scratchproof pull`

use std::path::PathBuf;

use scratchproof::language::{self, MAIN_FILE};
use scratchproof::pull::{Fate, pull};
use scratchproof::verify::report::printable;

use super::{Error, Outcome, Verdict, console, project};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project as the Scratch editor saved it
    edited: PathBuf,
    /// Its source: a .scratch file, or a folder with a main.scratch
    #[arg(value_name = "DIR")]
    source: PathBuf,
    /// Change nothing, and fail if there is anything to pull
    #[arg(long)]
    check: bool,
}

pub fn run(Arguments { edited, source, check }: Arguments) -> Outcome {
    if !language::is_source(&source) || language::is_source(&edited) {
        return Err(Error::tool(format!(
            "give the saved .sb3 first, and then a .scratch file or a folder with a {MAIN_FILE}"
        )));
    }
    let edited = project::open(&edited)?;
    let pulled = pull(&edited, &source).map_err(|error| project::explain(&source, &error))?;
    if !check {
        pulled.files().try_for_each(|(path, bytes)| console::save(path, bytes))?;
    }
    let (done, mut counts) = (if check { "to pull" } else { "pulled" }, [0, 0]);
    for change in &pulled.changes {
        let (label, style) = match change.fate {
            Fate::Pulled => (done, console::GOOD),
            Fate::Refused => ("not pulled", console::BAD),
            Fate::LeftAlone => ("left alone", console::DOUBTFUL),
        };
        counts[0] += usize::from(change.fate == Fate::Pulled);
        counts[1] += usize::from(change.fate == Fate::Refused);
        let (place, words) = (printable(&change.place), printable(&change.words));
        console::line(format_args!("{place}: {}: {words}", console::paint(style, label)))?;
        for line in &change.lines {
            console::line(format_args!("    {}", printable(line)))?;
        }
    }
    console::line(match counts {
        [0, 0] => "nothing to pull".to_owned(),
        [taken, 0] => format!("{taken} {done}"),
        [taken, refused] => format!("{taken} {done}, {refused} to carry over by hand"),
    })?;
    Ok(Verdict::of(counts[1] == 0 && !(check && counts[0] > 0)))
}
