//! What a check says of all its seeds together: `pass_percent`, `record`, `mean` and `median`.

use indexmap::{IndexMap, IndexSet};

use super::condition::mismatch;
use crate::results::{Bound, Expected, Fault, Seen, Series, Spread};
use crate::series::finite;

/// The recorded name that stands for a run's length.
pub(crate) const FRAMES: &str = "frames";

#[derive(Default)]
pub(crate) struct Claims {
    pub(super) pass_percent: Option<Bound>,
    /// Those in `record`, and then any other that has a bound.
    pub recorded: IndexSet<String>,
    pub(super) mean: IndexMap<String, Bound>,
    pub(super) median: IndexMap<String, Bound>,
}

impl Claims {
    pub fn allows_failures(&self) -> bool {
        self.pass_percent.is_some()
    }

    pub fn need_all_seeds(&self) -> bool {
        self.allows_failures() || !self.recorded.is_empty()
    }

    pub fn first_missed(&self, series: &Series) -> Option<Fault> {
        if let Some(bound) = self.pass_percent.filter(|bound| !bound.admits(series.pass_percent)) {
            let seen = Seen::Share { passed: series.passed, games: series.games };
            return mismatch(Expected::PassPercent(bound), seen).map(Fault::from);
        }
        missed(series, "mean", &self.mean, |spread| spread.mean)
            .or_else(|| missed(series, "median", &self.median, |spread| spread.median))
    }
}

fn missed(
    series: &Series,
    figure: &'static str,
    bounds: &IndexMap<String, Bound>,
    read: fn(&Spread<f64>) -> f64,
) -> Option<Fault> {
    bounds.iter().find_map(|(name, bound)| {
        let seen = match series.recorded.get(name)? {
            Some(spread) if bound.admits(read(spread)) => return None,
            Some(spread) => Seen::Figure(read(spread)),
            None => {
                let (seed, value) =
                    series.values(name).find(|(_, value)| finite(value).is_none())?;
                Seen::NoNumber { value: value.clone(), seed }
            }
        };
        mismatch(Expected::Figure { figure, name: name.clone(), bound: *bound }, seen)
            .map(Fault::from)
    })
}
