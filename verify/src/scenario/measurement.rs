//! One scenario on many seeds of one project, as tables, CSV, a plot and JSON.

use std::fmt::{self, Display};
use std::path::Path;

use indexmap::IndexSet;
use serde::Serialize;

use super::claims::FRAMES;
use super::series::{finite, mean_in_words};
use super::{CheckResult, ProjectResult, Series};
use crate::report::{Results, Tone, csv, table};
use crate::series::plot::{self, Axis, COLOURS, Panel, Row};
use crate::series::{brief, grouped, percent_in_words};
use crate::{Engine, Result};

/// In pixels: the room for the checks' names, for all panels if they are few, and for one panel.
const NAMES_WIDTH: f64 = 260.0;
const PANELS_WIDTH: f64 = 584.0;
const LEAST_PANEL_WIDTH: f64 = 240.0;
/// A median's label may stand to the left of its panel.
const PANEL_GAP: f64 = 90.0;
const CHARACTERS_OF_A_LABEL: usize = 28;

/// What [`Suite::measure`](super::Suite::measure) found. It displays as text that is safe on a
/// terminal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// Whether every check passed, as a test would judge it on these seeds.
    pub ok: bool,
    /// What ran the project.
    pub engine: Engine,
    /// The scenario's path.
    pub scenario: String,
    /// The project's path.
    pub project: String,
    /// What is wrong but did not stop it.
    pub warnings: Vec<String>,
    /// Each has its `series`, unless it met the time limit or a name that the project lacks.
    pub checks: Vec<CheckResult>,
}

impl Measurement {
    pub(super) fn new(result: ProjectResult, scenario: &Path, engine: Engine) -> Result<Self> {
        if let Some(error) = result.stopped_by() {
            return Err(error);
        }
        let ProjectResult { ok, project, warnings, checks, .. } = result;
        let scenario = scenario.display().to_string();
        Ok(Measurement { ok, engine, scenario, project, warnings, checks })
    }

    fn measured(&self) -> impl Iterator<Item = (&String, &Series)> {
        self.checks.iter().filter_map(|check| Some((&check.name, check.series.as_ref()?)))
    }

    /// What any check records.
    fn names(&self) -> IndexSet<&str> {
        self.measured().flat_map(|(_, series)| series.recorded.keys()).map(String::as_str).collect()
    }

    fn caption(&self) -> String {
        format!("{}, on {}", self.scenario, self.engine)
    }

    /// A table of the checks, one of the recorded values, and why any check failed.
    pub fn results(&self) -> Results {
        let mut results = Results::new("measure");
        results.marked(Tone::Heading, format!("{}: {}", self.project, self.caption()), "");
        results.line("");
        results.table(&self.table_of_checks());
        if !self.names().is_empty() {
            results.table(&self.table_of_values());
        }
        for check in self.checks.iter().filter(|check| !check.ok) {
            results.marked(Tone::Bad, "MISS", format!(" {}", check.name));
            let lines = check.failure_in_lines().into_iter().map(|line| format!("     {line}"));
            results.paragraph(&lines.collect::<Vec<_>>());
        }
        results.line("Figures are over all games, passed or not; ± gives a mean's 95% interval.");
        results
    }

    fn table_of_checks(&self) -> String {
        let header =
            ["result", "check", "games", "passed", "share", "95% interval", "failing seeds"];
        let mut rows = vec![header.map(String::from).to_vec()];
        for check in &self.checks {
            let mut row = vec![if check.ok { "ok" } else { "MISS" }.to_owned(), check.name.clone()];
            if let Some(series) = &check.series {
                row.extend([series.games, series.passed].map(grouped));
                row.push(percent_in_words(series.pass_percent));
                row.extend([series.interval_in_words(), series.failing_in_words()]);
            }
            row.resize(header.len(), "-".to_owned());
            rows.push(row);
        }
        table(&rows)
    }

    fn table_of_values(&self) -> String {
        let header = ["check", "value", "mean", "lowest", "5%", "median", "95%", "highest"];
        let mut rows = vec![header.map(String::from).to_vec()];
        for (check, series) in self.measured() {
            for (name, spread) in &series.recorded {
                let mut row = vec![check.clone(), name.clone()];
                if let Some(it) = spread {
                    row.push(mean_in_words(it));
                    row.extend([it.min, it.p5, it.median, it.p95, it.max].map(brief));
                }
                row.resize(header.len(), "-".to_owned());
                rows.push(row);
            }
        }
        table(&rows)
    }

    /// A row for each game: `check`, `seed`, `ok`, then each name that any check records.
    pub fn to_csv(&self) -> String {
        let names = self.names();
        let header = ["check", "seed", "ok"].into_iter().chain(names.iter().copied());
        let mut rows: Vec<Vec<String>> = vec![header.map(String::from).collect()];
        for (check, series) in self.measured() {
            for run in &series.runs {
                let mut row = vec![check.clone(), run.seed.to_string(), run.ok.to_string()];
                row.extend(names.iter().map(|&name| {
                    let value =
                        series.recorded.get_index_of(name).and_then(|at| run.values.get(at));
                    value.map(ToString::to_string).unwrap_or_default()
                }));
                rows.push(row);
            }
        }
        csv(rows)
    }

    /// A histogram of each recorded number for each check, as SVG. If no number is recorded, it
    /// shows the games' lengths.
    pub fn to_svg(&self) -> String {
        let mut names = self.names();
        names.retain(|name| self.measured().any(|(_, series)| !numbers(series, name).is_empty()));
        if names.is_empty() {
            names.insert(FRAMES);
        }
        let rows = self.measured().zip(COLOURS.into_iter().cycle());
        let rows = rows.map(|((check, series), colour)| Row {
            name: label(check),
            remark: format!("passed {}", series.share_in_words()),
            colour,
            values: names.iter().map(|name| numbers(series, name)).collect(),
        });
        let rows: Vec<Row> = rows.collect();
        let pitch = (PANELS_WIDTH + PANEL_GAP) / names.len() as f64;
        let width = (pitch - PANEL_GAP).max(LEAST_PANEL_WIDTH);
        let panels = names.iter().enumerate().map(|(index, name)| {
            let all: Vec<f64> = rows.iter().flat_map(|row| &row.values[index]).copied().collect();
            let axis = Axis::around(&all);
            Panel {
                heading: label(name),
                left: NAMES_WIDTH + (width + PANEL_GAP) * index as f64,
                width,
                axis,
                ticks: axis.round_ticks(),
                rounds_median: false,
                bar_width: 7.0,
            }
        });
        let panels: Vec<Panel> = panels.collect();
        let figures = names.iter().copied().collect::<Vec<_>>().join(", ");
        plot::draw(&self.project, &figures, &self.caption(), &panels, &rows)
    }
}

/// Empty unless every game has a number for `name`.
fn numbers(series: &Series, name: &str) -> Vec<f64> {
    if name == FRAMES {
        return series.runs.iter().map(|run| run.frames as f64).collect();
    }
    series.values(name).map(|(_, value)| finite(value)).collect::<Option<_>>().unwrap_or_default()
}

fn label(name: &str) -> String {
    match name.char_indices().nth(CHARACTERS_OF_A_LABEL) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

impl Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.results().to_text(|_, text| text.to_owned()))
    }
}
