//! What a check says of all its seeds together: `pass_percent`, `record`, `mean` and `median`.

use indexmap::{IndexMap, IndexSet};

use super::Series;
use super::condition::Mismatch;
use super::matcher::{quoted, shown};
use super::series::finite;
use crate::series::{Bound, SpreadOf, grouped};

/// The recorded name that stands for a run's length.
pub(super) const FRAMES: &str = "frames";

pub(super) struct Claims {
    pass_percent: Option<Bound>,
    /// Those in `record`, and then any other that has a bound.
    pub recorded: IndexSet<String>,
    mean: IndexMap<String, Bound>,
    median: IndexMap<String, Bound>,
}

impl Claims {
    pub fn new(
        pass_percent: Option<Bound>,
        record: Vec<String>,
        mean: IndexMap<String, Bound>,
        median: IndexMap<String, Bound>,
    ) -> Self {
        let bounded = mean.keys().chain(median.keys()).cloned();
        let recorded = record.into_iter().chain(bounded).collect();
        Claims { pass_percent, recorded, mean, median }
    }

    pub fn allows_failures(&self) -> bool {
        self.pass_percent.is_some()
    }

    pub fn need_all_seeds(&self) -> bool {
        self.allows_failures() || !self.recorded.is_empty()
    }

    pub fn first_missed(&self, series: &Series) -> Option<Mismatch> {
        if let Some(bound) = self.pass_percent.filter(|bound| !bound.admits(series.pass_percent)) {
            let expected = format!("{bound} percent of the seeds to pass");
            return Some(Mismatch::new(expected, series.share_in_words()));
        }
        missed(series, "mean", &self.mean, |spread| spread.mean)
            .or_else(|| missed(series, "median", &self.median, |spread| spread.median))
    }
}

fn missed(
    series: &Series,
    figure: &str,
    bounds: &IndexMap<String, Bound>,
    read: fn(&SpreadOf<f64>) -> f64,
) -> Option<Mismatch> {
    bounds.iter().find_map(|(name, bound)| {
        let seen = match series.recorded.get(name)? {
            Some(spread) if bound.admits(read(spread)) => return None,
            Some(spread) => grouped(read(spread)),
            None => {
                let (seed, value) =
                    series.values(name).find(|(_, value)| finite(value).is_none())?;
                format!("{} on seed {seed}, which is no finite number", shown(value))
            }
        };
        Some(Mismatch::new(format!("the {figure} of {} to be {bound}", quoted(name)), seen))
    })
}
