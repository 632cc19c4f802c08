//! `scratchproof cube`: folds a snake cube, or counts them all.

use std::path::PathBuf;
use std::time::Duration;

use scratchproof::verify::cube::{Answer, Phase, Search, Snake, Tally, census};
use scratchproof::verify::report::table;
use serde_json::json;

use super::console::counted;
use super::progress::Progress;
use super::{Error, Outcome, Result, Verdict, console};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fold a snake of 2x2x2, 3x3x3 or 4x4x4
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArguments),
    /// Count every snake that folds into 3x3x3, and its solutions
    Census(CensusArguments),
}

const SOLVE_EXAMPLES: &str = "\
Examples:
  scratchproof cube solve 001110110111010111101010100
  scratchproof cube solve 3,2,2,3,2,3,2,2,3,3,2,2,2,3,3,3,3
  scratchproof cube solve ESCCCSCCSCCCSCSCCCCSCSCSCSE
  scratchproof cube solve 'Cubra Red' --all
  scratchproof cube solve 00111011011101 --prefix";

#[derive(clap::Args)]
pub struct SolveArguments {
    /// A sequence (1 for a turn, else 0), segment lengths, the letters E, S and C (end, straight,
    /// corner), a direction list, or the name of a puzzle on sale
    #[arg(allow_hyphen_values = true)]
    snake: String,
    /// The rest of a snake that has spaces and no quotes
    #[arg(hide = true, allow_negative_numbers = true)]
    rest: Vec<String>,
    /// Give every solution, not only the first
    #[arg(long)]
    all: bool,
    /// List the 3x3x3 snakes that begin with these digits
    #[arg(long)]
    prefix: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Stop searching after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// With --all, stop if there are more solutions than this
    #[arg(long, value_name = "N", default_value = "100000")]
    max_solutions: std::num::NonZeroUsize,
}

#[derive(clap::Args)]
pub struct CensusArguments {
    /// Also write each snake and its number of solutions to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("give a number of seconds above 0, such as 300".to_owned()),
    }
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Solve(arguments) if arguments.prefix => list_by_prefix(&arguments),
        Command::Solve(arguments) => solve(&arguments),
        Command::Census(arguments) => take_census(&arguments),
    }
}

impl SolveArguments {
    fn text(&self) -> String {
        let words = std::iter::once(&self.snake).chain(&self.rest);
        words.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    fn out_of_time(&self, before: &str) -> String {
        let limit = self.time_limit.as_secs_f64();
        format!("the time limit of {limit} s passed before {before}; raise it with --time-limit")
    }
}

fn solve(arguments: &SolveArguments) -> Outcome {
    let snake: Snake = arguments.text().parse()?;
    let progress = Progress::new("searching");
    let mut search = Search::default().time_limit(arguments.time_limit);
    if arguments.all {
        search = search.max_solutions(arguments.max_solutions.get());
    }
    let answer = search.solve(snake, move |phase, done, total| {
        if phase == Phase::NearMisses {
            progress.remark("no solution; trying the snakes one digit away");
        }
        progress.show(done, total);
    });

    if arguments.json {
        console::json(&answer)?;
    } else if answer.count > 0 {
        print_solutions(&answer)?;
        if answer.count > 1 && !arguments.all {
            console::note("--all gives the other solutions.");
        }
    } else if answer.complete {
        print_no_solution(&answer)?;
    }

    if !answer.near_misses_complete {
        console::warning(arguments.out_of_time("every snake one digit away was tried"));
    }
    if answer.complete || (answer.count > 0 && !arguments.all) {
        return Ok(Verdict::of(answer.count > 0));
    }
    Err(Error::tool(match answer.count {
        0 => arguments.out_of_time("a solution was found or ruled out"),
        count if count > arguments.max_solutions.get() => format!(
            "there are more than {} solutions; raise --max-solutions to list more",
            arguments.max_solutions
        ),
        _ => arguments.out_of_time("all solutions were found"),
    }))
}

fn print_heading(answer: &Answer, result: &str) -> Result<()> {
    let (name, side) = (answer.name.unwrap_or("This snake"), answer.sequence.side());
    let heading = format!("{name} ({side}x{side}x{side}) has {result}.");
    console::line(console::paint(console::HEADING, heading))?;
    let is = if answer.palindrome { "is" } else { "is not" };
    console::line(format!("Its sequence {} {is} a palindrome.", answer.sequence))
}

fn print_solutions(answer: &Answer) -> Result<()> {
    let at_least = if answer.complete { "" } else { "at least " };
    print_heading(answer, &format!("{at_least}{}", counted(answer.count, "solution")))?;
    for (index, solution) in answer.solutions.iter().enumerate() {
        if answer.count > 1 {
            let heading = console::paint(console::HEADING, format!("Solution {}", index + 1));
            console::line(format!("\n{heading}"))?;
        }
        console::line(format!("\n{}\n\n{}", solution.instructions(), solution.notation()))?;
    }
    Ok(())
}

fn print_no_solution(answer: &Answer) -> Result<()> {
    print_heading(answer, "no solution")?;
    let longest = answer.sequence.segment_lengths().into_iter().max().unwrap_or(0);
    if longest > answer.sequence.side() {
        console::line(format!("A straight run of {longest} cubelets is longer than the cube."))?;
    }
    if answer.near_misses.is_empty() {
        if answer.near_misses_complete {
            console::line("No snake one digit away has a solution either.")?;
        }
        return Ok(());
    }
    let misses = answer.near_misses.iter().map(|miss| (miss.sequence, miss.cubelet));
    let table = table_of_snakes("differs at cubelet", misses);
    console::line(format!("\nThese snakes are one digit away and can be solved:\n\n{table}"))
}

fn list_by_prefix(arguments: &SolveArguments) -> Outcome {
    let snakes = census().beginning_with(&arguments.text())?;
    let verdict = Verdict::of(!snakes.is_empty());
    // No snake of 3x3x3 comes near a limit.
    let search =
        if arguments.all { Search::default().max_solutions(usize::MAX) } else { Search::default() };
    let solutions = |tally: &Tally| search.solve(tally.sequence, |_, _, _| {}).solutions;
    if arguments.json {
        let solutions: Vec<_> = snakes.iter().flat_map(solutions).collect();
        console::json(&json!({"count": snakes.len(), "snakes": snakes, "solutions": solutions}))?;
    } else if snakes.is_empty() {
        console::line("No 3x3x3 snake that can be solved begins like this.")?;
    } else {
        let tallies = snakes.iter().map(|tally| (tally.sequence, tally.solutions));
        console::line(table_of_snakes("solutions", tallies))?;
        if arguments.all {
            for solution in snakes.iter().flat_map(solutions) {
                console::line(format!("\n{}", solution.notation()))?;
            }
        }
        let found = counted(snakes.len(), "solvable snake");
        console::line(format!("\n{found} with this beginning."))?;
    }
    Ok(verdict)
}

fn take_census(arguments: &CensusArguments) -> Outcome {
    super::outputs::reserve([], &arguments.csv, None)?;
    let census = census();
    if let Some(path) = &arguments.csv {
        console::save(path, census.to_csv())?;
    }
    if arguments.json {
        console::json(&census)?;
        return Ok(Verdict::Held);
    }
    let title =
        "Snakes by number of solutions (rows) and straight cubelets between the ends (columns)";
    console::line(format!("{}\n\n{}\n", console::paint(console::HEADING, title), census.table()))?;
    // The figures come last, where the long table does not push them off the screen.
    console::line(console::paint(console::HEADING, "Census of 3x3x3"))?;
    for (label, figure) in [
        ("directed Hamiltonian paths", census.directed_paths),
        ("solutions", census.solutions),
        ("snakes that can be solved", census.snakes),
        ("  palindromes", census.palindromes),
        ("  with one solution only", census.with_one_solution),
    ] {
        console::line(format!("{label:28}{figure:>8}"))?;
    }
    for Tally { sequence, solutions, .. } in &census.most_solutions {
        console::line(format!("{:28}{solutions:>8}  for {sequence}", "most solutions"))?;
    }
    Ok(Verdict::Held)
}

/// Each snake with a figure, and its name if it is on sale.
fn table_of_snakes(heading: &str, snakes: impl Iterator<Item = (Snake, usize)>) -> String {
    let mut rows = vec![["sequence", heading, ""].map(String::from).to_vec()];
    rows.extend(snakes.map(|(snake, figure)| {
        vec![snake.to_string(), figure.to_string(), snake.name().unwrap_or_default().to_owned()]
    }));
    table(&rows)
}
