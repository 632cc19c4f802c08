//! `scratchproof::verify::snake`

use std::collections::BTreeMap;
use std::path::Path;

use scratchproof::verify::{Engine, Result, Sb3};
use scratchproof::verify::snake::{Board, Check, Claims, Driver, Exhaustion, Game, GameResult, Loss,
    Measurement, Outcome, Report, SingleGame, SkippedClaim, Spread, Summary};

mod board_items {
    use super::*;
    fn traits() where Board: Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display + std::str::FromStr + serde::Serialize + serde::de::DeserializeOwned {}
    fn width(it: Board) -> usize { it.width() }
    fn height(it: Board) -> usize { it.height() }
    fn cells(it: Board) -> usize { it.cells() }
}

mod claims_items {
    use super::*;
    fn traits() where Claims: Clone + std::fmt::Debug {}
    fn built_in() -> Claims { Claims::built_in() }
    fn open(path: impl AsRef<Path>) -> Result<Claims> { Claims::open(path) }
    fn parse(text: &str, origin: &str) -> Result<Claims> { Claims::parse(text, origin) }
}

mod driver_items {
    use super::*;
    fn traits() where Driver: Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr {}
    const VARIANTS: &[Driver] = &[Driver::Greedy, Driver::Cycle, Driver::Shortcut, Driver::Safe,
        Driver::Search, Driver::Streets];
    fn name(it: Driver) -> &'static str { it.name() }
    fn key(it: Driver) -> &'static str { it.key() }
}

mod outcome_items {
    use super::*;
    fn traits() where Outcome: Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + std::str::FromStr {}
    const VARIANTS: &[Outcome] = &[Outcome::BoardFull, Outcome::Trapped, Outcome::Stalled,
        Outcome::Fault];
    fn name(it: Outcome) -> &'static str { it.name() }
}

mod exhaustion_items {
    use super::*;
    fn traits() where Exhaustion: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Exhaustion { driver: Driver, states: usize, loss: Option<Loss> });
}

mod loss_items {
    use super::*;
    fn traits() where Loss: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Loss { foods: Vec<usize>, reason: String });
}

mod game_items {
    use super::*;
    fn traits() where Game: Clone + std::fmt::Debug {}
    fn exhaust(it: &Game, drivers: &[Driver], state_limit: usize, progress: impl Fn(u64, u64) + Sync) -> Result<Report> { it.exhaust(drivers, state_limit, progress) }
    fn read(file: &Sb3) -> Result<Game> { Game::read(file) }
    fn board(it: &Game) -> Board { it.board() }
    fn start_length(it: &Game) -> usize { it.start_length() }
    fn drivers(it: &Game) -> &[Driver] { it.drivers() }
    fn search_shortcuts(it: &Game) -> bool { it.search_shortcuts() }
    fn check_tour(it: &Game) -> Result<()> { it.check_tour() }
    fn measure(it: &Game, engine: Engine, drivers: &[Driver], first_seed: u32, games: u32, progress: impl Fn(u64, u64) + Sync) -> Result<Measurement> { it.measure(engine, drivers, first_seed, games, progress) }
    fn play(it: &Game, engine: Engine, driver: Driver, seed: u32) -> Result<GameResult> { it.play(engine, driver, seed) }
    fn verify(it: &Game, claims: &Claims, engine: Engine, progress: impl Fn(u64, u64) + Sync) -> Result<Report> { it.verify(claims, engine, progress) }
}

mod measurement_items {
    use super::*;
    fn traits() where Measurement: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    fields!(Measurement { ok: bool, sha256: String, engine: Engine, board: Board,
        start_length: usize, first_seed: u32, last_seed: u32, drivers: Vec<Summary>,
        faults: Vec<String>, warnings: Vec<String>, games: Vec<GameResult> });
    fn table(it: &Measurement) -> String { it.table() }
    fn to_csv(it: &Measurement) -> String { it.to_csv() }
    fn to_svg(it: &Measurement) -> String { it.to_svg() }
}

mod game_result_items {
    use super::*;
    fn traits() where GameResult: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(GameResult { driver: Driver, seed: u32, outcome: Outcome, length: usize, steps: usize,
        fault: Option<String> });
}

mod check_items {
    use super::*;
    fn traits() where Check: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(Check { ok: bool, engine: Option<Engine>, subject: String, claim: String, found: String,
        details: Vec<String> });
}

mod report_items {
    use super::*;
    fn traits() where Report: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    fields!(Report { ok: bool, sha256: String, vm_version: String, engine: Engine,
        board: Option<Board>, start_length: Option<usize>, games: Vec<SingleGame>,
        series: Vec<Summary>, exhaustive: Vec<Exhaustion>, claims: Vec<Check>,
        skipped: Vec<SkippedClaim>, notes: Vec<String>, warnings: Vec<String> });
    fn to_junit(it: &Report) -> String { it.to_junit() }
}

mod single_game_items {
    use super::*;
    fn traits() where SingleGame: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    fields!(SingleGame { result: GameResult, engine: Engine, original_steps: Option<usize>,
        blocks_per_step: Option<f64> });
}

mod skipped_claim_items {
    use super::*;
    fn traits() where SkippedClaim: Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize {}
    fields!(SkippedClaim { line: usize, driver: Driver, reason: String });
}

mod spread_items {
    use super::*;
    fn traits() where Spread: Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::Serialize {}
    fields!(Spread { min: usize, p5: f64, median: f64, p95: f64, max: usize, mean: f64,
        deviation: Option<f64>, margin: Option<f64> });
}

mod summary_items {
    use super::*;
    fn traits() where Summary: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    fields!(Summary { driver: Driver, games: usize, wins: usize, outcomes: BTreeMap<Outcome, usize>,
        length: Spread, steps: Spread });
}
