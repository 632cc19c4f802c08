//! Many games of each driver: a table, CSV, and histograms of the lengths and the steps.

use crate::report::escape::csv;
use crate::report::plot::{self, Axis, COLOURS, Panel, Row};
use crate::report::{Text, Tone};
use crate::results::{Driver, SnakeSeries, Spread, Summary};
use crate::text::{grouped, percent_in_words};

/// With fewer games than this, narrow bars show more noise than shape.
const GAMES_FOR_NARROW_BARS: u32 = 500;

fn colour(driver: Driver) -> &'static str {
    let [blue, green, yellow, orange, purple, pink, olive] = COLOURS;
    match driver {
        Driver::Greedy => yellow,
        Driver::Cycle => blue,
        Driver::Shortcut => green,
        Driver::Safe => orange,
        Driver::Search => purple,
        Driver::Streets => pink,
        Driver::Yours => olive,
    }
}

fn share_of_wins(summary: &Summary) -> String {
    format!("fills {}", percent_in_words(100.0 * summary.wins as f64 / summary.games as f64))
}

impl SnakeSeries {
    pub(in crate::report) fn caption(&self) -> String {
        let seeds = match (self.first_seed, self.last_seed) {
            (first, last) if first == last => format!("seed {first}"),
            (first, last) => format!("seeds {first} to {last}"),
        };
        format!("{} from length {}, {seeds}", self.board, self.start_length)
    }

    pub(in crate::report) fn add_to(&self, text: &mut Text) {
        let header =
            row!["driver", "games", "wins", "best", "median", "worst", "mean steps", "outcomes"];
        let mut rows = vec![header];
        for it @ Summary { driver, games, wins, length, steps, .. } in &self.drivers {
            let (steps, outcomes) = (steps.mean_in_words(), it.outcomes_in_words());
            let Spread { max, median, min, .. } = length;
            rows.push(row![driver, games, wins, max, median, min, steps, outcomes]);
        }
        text.table(&rows);
        text.paragraph(&self.faults);
        if self.faults.is_empty() {
            text.line("Best, median and worst are final lengths; ± gives the mean's 95% interval.");
        } else {
            text.marked(Tone::Bad, "The referee stopped some games for breaking the rules.", "");
        }
    }

    pub(in crate::report) fn to_csv(&self) -> String {
        let rows =
            self.games.iter().map(|it| row![it.driver, it.seed, it.outcome, it.length, it.steps]);
        csv([row!["driver", "seed", "outcome", "length", "steps"]].into_iter().chain(rows))
    }

    pub(in crate::report) fn to_svg(&self, caption: &str) -> String {
        let games = &self.games;
        let count = self.last_seed - self.first_seed + 1;
        let cells = self.board.cells();
        let most_steps = games.iter().map(|game| game.steps).max().unwrap_or(0);
        let panels = [
            Panel {
                heading: "Final length".to_owned(),
                left: 132.0,
                width: 240.0,
                axis: Axis::of_counts(games.iter().map(|game| game.length).fold(cells, usize::max)),
                // Quarters, so that the full board has a tick.
                ticks: (0..=4).map(|quarter| (cells * quarter / 4) as f64).collect(),
                rounds_median: true,
                bar_width: 3.0,
            },
            Panel {
                heading: "Steps".to_owned(),
                left: 412.0,
                width: 432.0,
                axis: Axis::of_counts(most_steps),
                ticks: Axis::of_counts(most_steps).round_ticks(),
                rounds_median: true,
                bar_width: if count < GAMES_FOR_NARROW_BARS { 7.0 } else { 3.0 },
            },
        ];
        let row = |summary: &Summary| {
            let own = games.iter().filter(|game| game.driver == summary.driver);
            let (lengths, steps): (Vec<_>, Vec<_>) =
                own.map(|game| (game.length as f64, game.steps as f64)).unzip();
            let (name, colour) = (summary.driver.name().to_owned(), colour(summary.driver));
            Row { name, remark: share_of_wins(summary), colour, values: vec![lengths, steps] }
        };
        let rows: Vec<Row> = self.drivers.iter().map(row).collect();
        let title = match count {
            1 => "One game of each driver".to_owned(),
            _ => format!("{} games of each driver", grouped(count)),
        };
        plot::draw(&title, "final lengths and steps", caption, &panels, &rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{GameResult, Outcome};

    fn measurement() -> SnakeSeries {
        let game = |seed, outcome, length, steps| GameResult {
            outcome,
            length,
            steps,
            ..GameResult::unplayed(Driver::Greedy, seed)
        };
        let games = vec![game(1, Outcome::Trapped, 9, 20), game(2, Outcome::BoardFull, 16, 41)];
        SnakeSeries {
            sha256: String::new(),
            board: "4x4".parse().unwrap(),
            start_length: 3,
            first_seed: 1,
            last_seed: 2,
            drivers: vec![Summary::of(Driver::Greedy, &games)],
            faults: Vec::new(),
            games,
        }
    }

    #[test]
    fn the_plot_is_xml_with_a_bar_for_each_value() {
        let svg = measurement().to_svg("");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let bars = document.descendants().filter(|node| node.attribute("class") == Some("bars"));
        let outlines: Vec<_> = bars.filter_map(|node| node.attribute("d")).collect();
        assert_eq!(outlines.len(), 2);
        assert!(outlines.iter().all(|outline| outline.matches('M').count() == 2), "{svg}");
    }
}
