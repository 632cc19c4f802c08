//! What the figures of many games add up to.

use std::fmt::Display;

use serde::Serialize;

/// How one figure is distributed. Percentiles are interpolated between neighbouring games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The lowest.
    pub min: usize,
    /// The 5th percentile.
    pub p5: f64,
    /// The 50th percentile.
    pub median: f64,
    /// The 95th percentile.
    pub p95: f64,
    /// The highest.
    pub max: usize,
    /// The mean.
    pub mean: f64,
    /// The sample's standard deviation; `None` for one game.
    pub deviation: Option<f64>,
    /// Half the width of the mean's 95% confidence interval; `None` for one game.
    pub margin: Option<f64>,
}

impl Spread {
    pub(crate) fn of(mut values: Vec<usize>) -> Self {
        values.sort_unstable();
        let (Some(&min), Some(&max)) = (values.first(), values.last()) else {
            return Spread::default();
        };
        let (count, last) = (values.len() as f64, values.len() - 1);
        let percentile = |percent: usize| {
            let (index, rest) = (last * percent / 100, last * percent % 100);
            let (below, above) = (values[index], values[last.min(index + 1)]);
            (below * (100 - rest) + above * rest) as f64 / 100.0
        };
        let mean = values.iter().sum::<usize>() as f64 / count;
        let squares: f64 = values.iter().map(|&value| (value as f64 - mean).powi(2)).sum();
        let deviation = (last > 0).then(|| (squares / last as f64).sqrt());
        Spread {
            min,
            p5: percentile(5),
            median: percentile(50),
            p95: percentile(95),
            max,
            mean,
            deviation,
            margin: deviation.map(|deviation| student_t(last) * deviation / count.sqrt()),
        }
    }

    /// The mean with its interval, such as "1,644.2 ± 6.1".
    pub(crate) fn mean_in_words(&self) -> String {
        let mean = grouped(format!("{:.1}", self.mean));
        match self.margin {
            Some(margin) => format!("{mean} ± {}", grouped(format!("{margin:.1}"))),
            None => mean,
        }
    }
}

/// The 97.5th percentile of Student's t, by a series in 1 / `freedom` where that is within 0.2%.
fn student_t(freedom: usize) -> f64 {
    match freedom {
        1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        4 => 2.776,
        _ => {
            let inverse = 1.0 / freedom as f64;
            1.960 + inverse * (2.372 + inverse * (2.823 + inverse * 2.556))
        }
    }
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first_digit + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_matches_figures_worked_by_hand() {
        let spread = Spread::of(vec![60, 10, 40, 20, 50, 30]);
        assert_eq!((spread.min, spread.max), (10, 60));
        assert_eq!([spread.p5, spread.median, spread.p95], [12.5, 35.0, 57.5]);
        assert_eq!(spread.mean_in_words(), "35.0 ± 19.6");
    }

    #[test]
    fn one_game_has_no_interval() {
        let spread = Spread::of(vec![4_807]);
        assert_eq!((spread.median, spread.margin), (4_807.0, None));
        assert_eq!(spread.mean_in_words(), "4,807.0");
    }

    #[test]
    fn thousands_are_grouped() {
        let texts = [999.0, 1_000.0, -123.0, -1_234_567.125].map(grouped);
        assert_eq!(texts, ["999", "1,000", "-123", "-1,234,567.125"]);
    }
}
