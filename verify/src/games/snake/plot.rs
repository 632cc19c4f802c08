//! The picture of a measurement: for each driver, histograms of its lengths and of its steps.

use super::{Driver, Measurement, Summary};
use crate::series::grouped;
use crate::series::plot::{self, Panel, Row};

/// With fewer games than this, narrow bars show more noise than shape.
const GAMES_FOR_NARROW_BARS: u32 = 500;

/// Middle tones, which stand out from both backgrounds.
fn colour(driver: Driver) -> &'static str {
    match driver {
        Driver::Greedy => "#d9a011",
        Driver::Cycle => "#4493f8",
        Driver::Shortcut => "#2fae66",
        Driver::Safe => "#ee7548",
        Driver::Search => "#a371f7",
        Driver::Streets => "#e5569a",
        Driver::Yours => "#7fa81c",
    }
}

/// Rounds towards the middle, so that only all and none read as 100% and 0%.
fn share_of_wins(summary: &Summary) -> String {
    let percent = 100.0 * summary.wins as f64 / summary.games as f64;
    let is_mixed = (1..summary.games).contains(&summary.wins);
    let percent = if is_mixed { percent.clamp(0.1, 99.9) } else { percent };
    format!("fills {}%", (percent * 10.0).round() / 10.0)
}

pub(super) fn draw(measurement: &Measurement) -> String {
    let games = &measurement.games;
    let count = measurement.last_seed - measurement.first_seed + 1;
    let cells = measurement.board.cells();
    let most_steps = games.iter().map(|game| game.steps).max().unwrap_or(0);
    let panels = [
        Panel {
            heading: "Final length",
            left: 132.0,
            width: 240.0,
            highest: games.iter().map(|game| game.length).fold(cells, usize::max),
            // Quarters, so that the full board has a tick.
            ticks: (0..=4).map(|quarter| cells * quarter / 4).collect(),
            bar_width: 3.0,
        },
        Panel {
            heading: "Steps",
            left: 412.0,
            width: 432.0,
            highest: most_steps,
            ticks: plot::round_ticks(most_steps),
            bar_width: if count < GAMES_FOR_NARROW_BARS { 7.0 } else { 3.0 },
        },
    ];
    let row = |summary: &Summary| {
        let own = games.iter().filter(|game| game.driver == summary.driver);
        let (lengths, steps): (Vec<_>, Vec<_>) = own.map(|game| (game.length, game.steps)).unzip();
        let (name, colour) = (summary.driver.name(), colour(summary.driver));
        Row { name, remark: share_of_wins(summary), colour, values: vec![lengths, steps] }
    };
    let rows: Vec<Row> = measurement.drivers.iter().map(row).collect();
    let title = match count {
        1 => "One game of each driver".to_owned(),
        _ => format!("{} games of each driver", grouped(count)),
    };
    plot::draw(&title, "final lengths and steps", &measurement.caption(), &panels, &rows)
}
