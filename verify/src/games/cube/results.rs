//! A cube's report for a terminal and for CI.

use super::{Report, Trial};
use crate::report::{Results, Tone, printable, table};

/// One fault often fails every puzzle.
const MOST_FAILURES_PRINTED: usize = 10;

impl Report {
    /// The report as JUnit XML, with a test case for the file and one for each request.
    pub fn to_junit(&self) -> String {
        self.results().to_xml()
    }

    /// Those cases, and a table with the first failures under it.
    pub fn results(&self) -> Results {
        let mut results = Results::new("cube");
        results.property("sha256", &self.sha256);
        results.property("vm_version", self.vm_version);
        let problems = self.problems.join("\n");
        results.case("file", "is sound", (!problems.is_empty()).then_some(problems.as_str()));
        let mut failures = self.problems.clone();
        for trial in &self.puzzles {
            let failure = trial.failure.as_deref().map(printable);
            results.case(&trial.engine.to_string(), &label(trial), failure.as_deref());
            failures
                .extend(failure.map(|it| format!("{} on {}: {it}", label(trial), trial.engine)));
        }

        let (sha256, version) = (&self.sha256, self.vm_version);
        results.paragraph(&[format!("sha256      {sha256}"), format!("scratch-vm  {version}")]);
        if !self.puzzles.is_empty() {
            results.table(&table(&rows(self)));
        }
        for failure in failures.iter().take(MOST_FAILURES_PRINTED) {
            results.marked(Tone::Bad, "FAILED", format!(" {failure}"));
        }
        if failures.len() > MOST_FAILURES_PRINTED {
            let more = failures.len() - MOST_FAILURES_PRINTED;
            results.line(format!("and {more} more; --json lists them all"));
        }
        let right = self.puzzles.iter().filter(|trial| trial.ok).count();
        let mut summary = format!(": {right} of {} answers are right", self.puzzles.len());
        if self.skipped > 0 {
            summary += &format!("; {} requests were skipped after a failure", self.skipped);
        }
        let (tone, verdict) = if self.ok { (Tone::Good, "ok") } else { (Tone::Bad, "FAILED") };
        results.marked(tone, verdict, summary);
        results
    }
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
