//! Many judged games of each driver.

use std::fmt::Display;

use serde::Serialize;

use super::play::{Job, play_all};
use super::session::{Arena, Purpose};
use super::{Board, Driver, Game, GameResult, Summary, checks, plot};
use crate::report::{Results, Tone, csv, sha256, table};
use crate::series::check_seeds;
use crate::{Engine, Result};

/// What [`Game::measure`] found. It is the same for any number of threads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// Whether every game kept the rules.
    pub ok: bool,
    /// The SHA-256 of the file.
    pub sha256: String,
    /// What ran the games.
    pub engine: Engine,
    /// The file's board.
    pub board: Board,
    /// The snake's length at the start.
    pub start_length: usize,
    /// The seed of each driver's first game.
    pub first_seed: u32,
    /// The seed of each driver's last game.
    pub last_seed: u32,
    /// The figures of each driver.
    pub drivers: Vec<Summary>,
    /// The first fault of each driver that has one.
    pub faults: Vec<String>,
    /// What is wrong with the file but does not stop it.
    pub warnings: Vec<String>,
    /// Every game, by driver and then by seed.
    #[serde(skip)]
    pub games: Vec<GameResult>,
}

impl Game {
    /// Plays and judges `games` games of each of `drivers` on all cores, with seeds that count up
    /// from `first_seed`. An empty list means the game's [`drivers`](Self::drivers).
    ///
    /// `progress` is told the work done and the work in all.
    pub fn measure(
        &self,
        engine: Engine,
        drivers: &[Driver],
        first_seed: u32,
        games: u32,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Measurement> {
        let drivers = self.choose_drivers(drivers)?;
        check_seeds(first_seed, games)?;
        let last_seed = first_seed + (games - 1);
        let arena = &Arena::new(self, engine, Purpose::Judge)?;
        let jobs_of =
            |driver| (first_seed..=last_seed).map(move |seed| Job { arena, driver, seed });
        let jobs: Vec<Job> = drivers.iter().copied().flat_map(jobs_of).collect();
        let results = play_all(&jobs, &progress)?;

        let summaries = drivers.iter().zip(results.chunks(games as usize));
        let faults = checks::first_faults(&results);
        Ok(Measurement {
            ok: faults.is_empty(),
            sha256: sha256(self.file.bytes()),
            engine,
            board: self.board(),
            start_length: self.start_length(),
            first_seed,
            last_seed,
            drivers: summaries.map(|(&driver, games)| Summary::of(driver, games)).collect(),
            faults,
            warnings: arena.runner.warnings(),
            games: results,
        })
    }
}

impl Measurement {
    /// What was played, in a line.
    pub fn caption(&self) -> String {
        let (first, last) = (self.first_seed, self.last_seed);
        let seeds = if first == last {
            format!("seed {first}")
        } else {
            format!("seeds {first} to {last}")
        };
        format!("{} from length {}, {seeds}, on {}", self.board, self.start_length, self.engine)
    }

    /// A row of figures for each driver, as plain text.
    pub fn table(&self) -> String {
        let header =
            ["driver", "games", "wins", "best", "median", "worst", "mean steps", "outcomes"];
        let mut rows = vec![header.map(String::from).to_vec()];
        rows.extend(self.drivers.iter().map(|summary| {
            vec![
                summary.driver.to_string(),
                summary.games.to_string(),
                summary.wins.to_string(),
                summary.length.max.to_string(),
                summary.length.median.to_string(),
                summary.length.min.to_string(),
                summary.steps.mean_in_words(),
                summary.outcomes_in_words(),
            ]
        }));
        table(&rows)
    }

    /// The table and the faults, under the name of the `file`.
    pub fn results(&self, file: &str) -> Results {
        let mut results = Results::new("measure");
        results.marked(Tone::Heading, format!("{file}: {}", self.caption()), "");
        results.line("");
        results.table(&self.table());
        results.paragraph(&self.faults);
        if self.ok {
            results
                .line("Best, median and worst are final lengths; ± gives the mean's 95% interval.");
        } else {
            results.marked(Tone::Bad, "The referee stopped some games for breaking the rules.", "");
        }
        results
    }

    /// A row for each game, under the header `driver,seed,outcome,length,steps`.
    pub fn to_csv(&self) -> String {
        let header = ["driver", "seed", "outcome", "length", "steps"].map(String::from).to_vec();
        let rows =
            self.games.iter().map(|GameResult { driver, seed, outcome, length, steps, .. }| {
                let cells: [&dyn Display; 5] = [driver, seed, outcome, length, steps];
                cells.map(|cell| cell.to_string()).to_vec()
            });
        csv(std::iter::once(header).chain(rows))
    }

    /// An SVG picture of how each driver's lengths and steps are distributed.
    pub fn to_svg(&self) -> String {
        plot::draw(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::snake::Outcome;

    fn measurement() -> Measurement {
        let game = |seed, outcome, length, steps| GameResult {
            outcome,
            length,
            steps,
            ..GameResult::unplayed(Driver::Greedy, seed)
        };
        let games = vec![game(1, Outcome::Trapped, 9, 20), game(2, Outcome::BoardFull, 16, 41)];
        Measurement {
            ok: true,
            sha256: String::new(),
            engine: Engine::Native,
            board: "4x4".parse().unwrap(),
            start_length: 3,
            first_seed: 1,
            last_seed: 2,
            drivers: vec![Summary::of(Driver::Greedy, &games)],
            faults: Vec::new(),
            warnings: Vec::new(),
            games,
        }
    }

    #[test]
    fn the_csv_has_five_columns() {
        assert_eq!(
            measurement().to_csv(),
            "driver,seed,outcome,length,steps\ngreedy,1,trapped,9,20\ngreedy,2,board full,16,41\n"
        );
    }

    #[test]
    fn the_json_counts_outcomes_by_name() {
        let json = serde_json::to_value(measurement()).unwrap();
        let outcomes = serde_json::json!({"board full": 1, "trapped": 1});
        assert_eq!(json["drivers"][0]["outcomes"], outcomes);
    }

    #[test]
    fn the_plot_is_xml_with_a_bar_for_each_value() {
        let svg = measurement().to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let bars = document.descendants().filter(|node| node.attribute("class") == Some("bars"));
        let outlines: Vec<_> = bars.filter_map(|node| node.attribute("d")).collect();
        assert_eq!(outlines.len(), 2);
        assert!(outlines.iter().all(|outline| outline.matches('M').count() == 2), "{svg}");
    }
}
