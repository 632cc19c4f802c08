//! The picture of a measurement: for each driver, histograms of its lengths and of its steps.

use super::{Driver, Measurement, Summary};
use crate::series::plot::{self, Axis, COLOURS, Panel, Row};
use crate::series::{grouped, percent_in_words};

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

pub(super) fn draw(measurement: &Measurement) -> String {
    let games = &measurement.games;
    let count = measurement.last_seed - measurement.first_seed + 1;
    let cells = measurement.board.cells();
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
    let rows: Vec<Row> = measurement.drivers.iter().map(row).collect();
    let title = match count {
        1 => "One game of each driver".to_owned(),
        _ => format!("{} games of each driver", grouped(count)),
    };
    plot::draw(&title, "final lengths and steps", &measurement.caption(), &panels, &rows)
}
