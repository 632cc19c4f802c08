//! What the seeds of one check add up to.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::Fault;
use super::matcher::listed_of;
use crate::Scalar;
use crate::series::{SpreadOf, brief, grouped, interval_of_share, percent_in_words};
use crate::value::number;

const FAILING_SEEDS_NAMED: usize = 10;

/// All the runs of one check.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Series {
    /// How many seeds were played.
    pub games: usize,
    /// How many of them passed.
    pub passed: usize,
    /// Their share, from 0 to 100.
    pub pass_percent: f64,
    /// The ends of that share's 95% interval, by Wilson's method.
    pub interval: [f64; 2],
    /// The first ten seeds that failed.
    pub failing_seeds: Vec<u64>,
    /// What went wrong on the first of them.
    pub first_failure: Option<Fault>,
    /// Each recorded name over all runs, passed or not; `None` unless it was always a finite number.
    pub recorded: IndexMap<String, Option<SpreadOf<f64>>>,
    /// In the order of the seeds. JSON leaves them out.
    #[serde(skip)]
    pub runs: Vec<Run>,
}

/// One check on one seed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// What its random blocks drew from.
    pub seed: u64,
    /// Whether every step and rule held.
    pub ok: bool,
    /// Its length.
    pub frames: u64,
    /// The last value of each name in [`Series::recorded`]. Text is cut after 200 characters.
    pub values: Vec<Scalar>,
}

pub(super) fn finite(value: &Scalar) -> Option<f64> {
    number(value).filter(|number| number.is_finite())
}

/// Such as "40.25 ± 1.5", with the 95% interval.
pub(super) fn mean_in_words(spread: &SpreadOf<f64>) -> String {
    let margin = spread.margin.map(|margin| format!(" ± {}", brief(margin)));
    brief(spread.mean) + &margin.unwrap_or_default()
}

impl Series {
    pub(super) fn new(names: &IndexSet<String>, runs: Vec<Run>) -> Self {
        let (games, passed) = (runs.len(), runs.iter().filter(|run| run.ok).count());
        let failing = runs.iter().filter(|run| !run.ok).map(|run| run.seed);
        let recorded = names.iter().enumerate().map(|(index, name)| {
            let numbers: Option<Vec<f64>> =
                runs.iter().map(|run| finite(&run.values[index])).collect();
            (name.clone(), numbers.map(SpreadOf::of_numbers))
        });
        Series {
            games,
            passed,
            pass_percent: 100.0 * passed as f64 / games as f64,
            interval: interval_of_share(passed, games),
            failing_seeds: failing.take(FAILING_SEEDS_NAMED).collect(),
            first_failure: None,
            recorded: recorded.collect(),
            runs,
        }
    }

    /// Each seed with its last value of `name`. There are none if that is not recorded.
    pub(super) fn values(&self, name: &str) -> impl Iterator<Item = (u64, &Scalar)> {
        let index = self.recorded.get_index_of(name);
        self.runs.iter().filter_map(move |run| Some((run.seed, run.values.get(index?)?)))
    }

    pub(super) fn share_in_words(&self) -> String {
        let (passed, games) = (grouped(self.passed), grouped(self.games));
        format!("{passed} of {games}, {}", percent_in_words(self.pass_percent))
    }

    pub(super) fn interval_in_words(&self) -> String {
        self.interval.map(percent_in_words).join(" to ")
    }

    pub(super) fn failing_in_words(&self) -> String {
        listed_of(self.failing_seeds.iter().map(u64::to_string).collect(), self.games - self.passed)
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let (share, interval) = (self.share_in_words(), self.interval_in_words());
        let mut lines = vec![format!("passed:   {share} (95% interval: {interval})")];
        if self.passed < self.games {
            lines.push(format!("failed:   on seed {}", self.failing_in_words()));
        }
        lines.extend(self.recorded.iter().map(|(name, spread)| match spread {
            Some(spread) => {
                let [median, min, max] = [spread.median, spread.min, spread.max].map(brief);
                format!(
                    "{name}: mean {}, median {median}, from {min} to {max}",
                    mean_in_words(spread)
                )
            }
            None => format!("{name}: not always a number"),
        }));
        lines
    }
}
