//! `scratchproof verify`, when the file is a cube project.

use scratchproof::sb3::Sb3;
use scratchproof::verify::cube::{self, Coverage, Report, Trial};
use scratchproof::verify::report::{Junit, printable, table};

use super::progress::Progress;
use super::{Failure, Outcome, Verdict, console};

/// One fault often fails every puzzle.
const MOST_FAILURES_PRINTED: usize = 10;

pub fn run(file: &Sb3, arguments: &super::verify::Arguments) -> Outcome {
    let snake_flags =
        [("--claims", arguments.claims.is_some()), ("--driver", !arguments.driver.is_empty())];
    if let Some((flag, _)) = snake_flags.into_iter().find(|(_, is_given)| *is_given) {
        return Err(Failure::tool(format!(
            "{flag} does not apply to a cube project: it is about the drivers of the Snake game. \
             Run the command again without it"
        )));
    }
    let coverage = if arguments.exhaustive { Coverage::Exhaustive } else { Coverage::Sample };
    let report = cube::verify(file, arguments.engine, coverage, Progress::callback("folding"))?;

    report.warnings.iter().for_each(console::warning);
    if arguments.json {
        console::json(&report)?;
    } else {
        print(&report)?;
    }
    if let Some(path) = &arguments.junit {
        console::save(path, junit(&report).to_xml())?;
    }
    Ok(Verdict::of(report.ok))
}

fn print(report: &Report) -> Result<(), Failure> {
    console::line(format!("sha256      {}\nscratch-vm  {}\n", report.sha256, report.vm_version))?;
    if !report.puzzles.is_empty() {
        console::line(format!("{}\n", table(&rows(report))))?;
    }
    let wrong_answers = report.puzzles.iter().filter_map(|trial| {
        let failure = trial.failure.as_ref()?;
        Some(format!("{} on {}: {failure}", label(trial), trial.engine))
    });
    let failures: Vec<String> = report.problems.iter().cloned().chain(wrong_answers).collect();
    let failed = console::paint(console::BAD, "FAILED");
    for failure in failures.iter().take(MOST_FAILURES_PRINTED) {
        console::line(format!("{failed} {}", printable(failure)))?;
    }
    if failures.len() > MOST_FAILURES_PRINTED {
        let more = failures.len() - MOST_FAILURES_PRINTED;
        console::line(format!("and {more} more; --json lists them all"))?;
    }
    let right = report.puzzles.iter().filter(|trial| trial.ok).count();
    let mut summary = format!("{right} of {} answers are right", report.puzzles.len());
    if report.skipped > 0 {
        summary += &format!("; {} requests were skipped after a failure", report.skipped);
    }
    let verdict = if report.ok { console::paint(console::GOOD, "ok") } else { failed };
    console::line(format!("{verdict}: {summary}"))
}

/// A row for each puzzle on sale, and one for each kind of typed text.
fn rows(report: &Report) -> Vec<Vec<String>> {
    let row = |label: String, trials: &[&Trial]| {
        let first = trials.first()?;
        let right = trials.iter().filter(|trial| trial.ok).count();
        let most_tries = trials.iter().filter_map(|trial| trial.tries).max();
        Some(vec![
            label,
            first.engine.to_string(),
            first.expected.to_owned(),
            format!("{right}/{}", trials.len()),
            most_tries.map_or_else(|| "-".to_owned(), |tries| tries.to_string()),
        ])
    };
    let (on_sale, typed): (Vec<&Trial>, Vec<&Trial>) =
        report.puzzles.iter().partition(|trial| trial.name.is_some());
    let header = ["puzzle", "engine", "expected", "right", "most tries"];
    let mut rows = vec![header.map(String::from).to_vec()];
    rows.extend(on_sale.into_iter().filter_map(|trial| row(label(trial), &[trial])));
    for (label, expected) in [
        ("solvable snakes", "solved"),
        ("unsolvable snakes", "no solution"),
        ("wrong inputs", "bad input"),
    ] {
        let trials: Vec<&Trial> =
            typed.iter().copied().filter(|trial| trial.expected == expected).collect();
        rows.extend(row(label.to_owned(), &trials));
    }
    rows
}

fn label(trial: &Trial) -> String {
    format!("{} ({})", trial.name.unwrap_or(trial.sequence.as_str()), trial.input)
}

fn junit(report: &Report) -> Junit {
    let mut junit = Junit::new("cube");
    junit.property("sha256", &report.sha256);
    junit.property("vm_version", report.vm_version);
    let problems = report.problems.join("\n");
    junit.case("file", "is sound", (!problems.is_empty()).then_some(problems.as_str()));
    for trial in &report.puzzles {
        junit.case(&trial.engine.to_string(), &label(trial), trial.failure.as_deref());
    }
    junit
}
