//! Compares what was claimed with what was found, a line of the report at a time.

use std::collections::BTreeSet;

use super::Game;
use super::claims::{GameClaim, Saving, SeriesClaim};
use crate::Engine;
use crate::results::{
    Assumption, Bound, ClaimResult, Exhaustion, GameResult, Outcome, SingleGame, Summary,
};
use crate::text::{grouped, joined};

impl ClaimResult {
    pub(super) fn new(
        ok: bool,
        engine: Option<Engine>,
        subject: impl Into<String>,
        claim: impl Into<String>,
        found: impl Into<String>,
    ) -> Self {
        let (subject, claim, found) = (subject.into(), claim.into(), found.into());
        ClaimResult { ok, engine, subject, claim, found, details: Vec::new() }
    }
}

pub(super) fn tour(game: &Game) -> ClaimResult {
    let claim = "is a closed tour of the board";
    match &game.tour {
        Ok(tour) => {
            let has_spare = tour.cells().len() < game.board().cells();
            let spare = if has_spare { " and a spare corner" } else { "" };
            let found = format!("{} cells{spare}", tour.cells().len());
            ClaimResult::new(true, None, "stored tour", claim, found)
        }
        Err(flaw) => ClaimResult {
            details: vec![flaw.to_string()],
            ..ClaimResult::new(false, None, "stored tour", claim, "broken")
        },
    }
}

/// The first fault of each driver that has one.
pub(super) fn first_faults(games: &[GameResult]) -> Vec<String> {
    let mut reported = BTreeSet::new();
    let describe = |game: &GameResult| {
        let fault = game.fault.as_ref().filter(|_| reported.insert(game.driver))?;
        Some(format!("{}, seed {}: {fault}", game.driver, game.seed))
    };
    games.iter().filter_map(describe).collect()
}

/// Whether the referee let all these games end by themselves.
pub(super) fn rules(engine: Engine, subject: &str, games: &[GameResult]) -> ClaimResult {
    let faulty = games.iter().filter(|game| game.outcome == Outcome::Fault).count();
    let moves: usize = games.iter().map(|game| game.steps).sum();
    let found = match faulty {
        0 => format!("{} moves in {}", grouped(moves), game_count(games.len())),
        _ => format!("faults in {} of {}", grouped(faulty), game_count(games.len())),
    };
    ClaimResult {
        details: first_faults(games),
        ..ClaimResult::new(faulty == 0, Some(engine), subject, "keep the rules", found)
    }
}

/// Whether the native engine made the same moves as the user's.
pub(super) fn replays(engine: Engine, games: &[GameResult], replays: &[GameResult]) -> ClaimResult {
    let course = |game: &GameResult| (game.outcome, game.length, game.steps, game.fingerprint);
    let mut details = Vec::new();
    for (game, replay) in games.iter().zip(replays).filter(|it| course(it.0) != course(it.1)) {
        let GameResult { driver, seed, .. } = game;
        let (first, again) = (game.ending(), replay.ending());
        details.push(format!(
            "{driver}, seed {seed}: {first} on {engine}; the replay differs, {again}"
        ));
    }
    let found = format!("{} of {}", games.len() - details.len(), game_count(games.len()));
    let claim = "replay move for move";
    let check =
        ClaimResult::new(details.is_empty(), Some(Engine::FASTEST), "single games", claim, found);
    ClaimResult { details, ..check }
}

pub(super) fn single_game(claim: &GameClaim, game: &SingleGame) -> Vec<ClaimResult> {
    let result = &game.result;
    let subject = format!("{}, seed {}", result.driver, result.seed);
    let is_fair = result.outcome != Outcome::Fault;
    let figure = |name: &str, bound: Bound, value: usize| {
        let found = format!("{name} {}", grouped(value));
        (bound.admits(value as f64), format!("{name} {bound}"), found)
    };
    let outcome = |claimed: Outcome| {
        (claimed == result.outcome, claimed.to_string(), result.outcome.to_string())
    };
    let parts = [
        claim.outcome.map(outcome),
        claim.length.map(|bound| figure("length", bound, result.length)),
        claim.steps.map(|bound| figure("steps", bound, result.steps)),
    ];
    let (holds, claimed, found): (Vec<_>, Vec<_>, Vec<_>) = parts.into_iter().flatten().collect();
    let ok = is_fair && !holds.contains(&false);

    let mut checks = Vec::new();
    if !claimed.is_empty() {
        let found = if is_fair { found.join(", ") } else { "a fault".to_owned() };
        checks.push(ClaimResult::new(ok, Some(game.engine), &subject, claimed.join(", "), found));
    }
    if let Some(bound) = claim.blocks_per_step {
        let blocks = game.blocks_per_step;
        let ok = blocks.is_some_and(|blocks| bound.admits(blocks));
        let found = blocks.map_or("not counted".to_owned(), |it| format!("{} blocks", tenths(it)));
        let claim = format!("{bound} blocks a step");
        checks.push(ClaimResult::new(ok, Some(Engine::FASTEST), &subject, claim, found));
    }
    checks
}

pub(super) fn series(claim: &SeriesClaim, summary: &Summary) -> Vec<ClaimResult> {
    let Summary { games, length, steps, .. } = *summary;
    let mut checks = Vec::new();
    let mut add = |ok: bool, claim: String, found: String| {
        checks.push(series_check(summary, ok, claim, found));
    };
    if let Some(outcome) = claim.always {
        let ok = summary.count(outcome) == games;
        add(ok, format!("always {outcome}"), summary.outcomes_in_words());
    }
    if let Some(outcome) = claim.never {
        add(summary.count(outcome) == 0, format!("never {outcome}"), summary.outcomes_in_words());
    }
    if let Some(bound) = claim.win_percent {
        let percent = 100.0 * summary.wins as f64 / games as f64;
        add(bound.admits(percent), format!("wins {bound}%"), format!("{percent:.1}%"));
    }
    for (name, spread, mean, median, typical) in [
        ("length", length, claim.mean_length, claim.median_length, &claim.typical_length),
        ("steps", steps, claim.mean_steps, claim.median_steps, &claim.typical_steps),
    ] {
        if let Some(bound) = mean {
            add(bound.admits(spread.mean), format!("mean {name} {bound}"), spread.mean_in_words());
        }
        if let Some(bound) = median {
            let found = format!("median {}", grouped(spread.median));
            add(bound.admits(spread.median), format!("median {name} {bound}"), found);
        }
        for &figure in &typical.0 {
            let claim = format!("{name} {} within 5% to 95%", grouped(figure));
            let found = format!("{} to {}", tenths(spread.p5), tenths(spread.p95));
            add((spread.p5..=spread.p95).contains(&figure), claim, found);
        }
    }
    checks
}

pub(super) fn saving(claim: Saving, summary: &Summary, rival: &Summary) -> ClaimResult {
    let percent = 100.0 * (1.0 - summary.steps.mean / rival.steps.mean);
    let ok = claim.percent.admits(percent) && rival.count(Outcome::Fault) == 0;
    let found = if percent.is_finite() { format!("{percent:.1}%") } else { "no steps".to_owned() };
    series_check(summary, ok, format!("saves {}% of {}'s steps", claim.percent, claim.over), found)
}

/// Games that the referee stopped support no claim.
fn series_check(summary: &Summary, ok: bool, claim: String, found: String) -> ClaimResult {
    let subject = format!("{}, {}", summary.driver, game_count(summary.games));
    let is_fair = summary.count(Outcome::Fault) == 0;
    let found = if is_fair { found } else { summary.outcomes_in_words() };
    ClaimResult::new(ok && is_fair, Some(Engine::FASTEST), subject, claim, found)
}

pub(super) fn exhaustion(result: &Exhaustion) -> ClaimResult {
    let check = |ok: bool, found: String| {
        let claim = "fills the board for any food";
        ClaimResult::new(ok, Some(Engine::FASTEST), result.driver.name(), claim, found)
    };
    let Some(loss) = &result.loss else {
        let luck = result.needs_luck.then(|| format!(", and that {}", Assumption::Luck));
        let details = vec![format!(
            "{}: this assumes food that comes through `next food`, seed 1, one move a frame and no input{}",
            result.driver,
            luck.unwrap_or_default()
        )];
        return ClaimResult {
            details,
            ..check(true, format!("{} states, no loss", grouped(result.states)))
        };
    };
    let (foods, draws) = (joined(&loss.foods, ", "), joined(&loss.draws, ", "));
    let draws = if draws.is_empty() { draws } else { format!(" and the draws {draws}") };
    let chances =
        if foods.is_empty() { foods } else { format!(", with food on cells {foods}{draws}") };
    let detail = format!("{}{chances}: {}", result.driver, loss.reason);
    ClaimResult { details: vec![detail], ..check(false, "loses".to_owned()) }
}

fn game_count(games: usize) -> String {
    format!("{} game{}", grouped(games), if games == 1 { "" } else { "s" })
}

fn tenths(number: f64) -> String {
    grouped((number * 10.0).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::snake::Claims;
    use crate::results::Driver;

    fn game(outcome: Outcome, length: usize, steps: usize) -> GameResult {
        GameResult { outcome, length, steps, ..GameResult::unplayed(Driver::Cycle, 1) }
    }

    fn claims(heading: &str, keys: &str) -> Claims {
        Claims::parse(&format!("[[{heading}]]\ndriver = 'cycle'\n{keys}"), "a.toml").unwrap()
    }

    fn verdicts(checks: &[ClaimResult]) -> Vec<bool> {
        checks.iter().map(|check| check.ok).collect()
    }

    #[test]
    fn each_claim_on_a_game_can_hold_and_miss() {
        let played = SingleGame {
            result: game(Outcome::Trapped, 37, 338),
            engine: Engine::Boa,
            original_steps: None,
            blocks_per_step: Some(120.0),
        };
        let judge = |keys: &str| verdicts(&single_game(&claims("game", keys).games[0].1, &played));
        for (holds, misses) in [
            ("outcome = 'trapped'", "outcome = 'stalled'"),
            ("length = 37\noriginal_steps = 1", "length = 38\nsteps = 338"),
            ("steps = { at_most = 338 }", "steps = { at_most = 337 }"),
            ("blocks_per_step = { at_most = 150 }", "blocks_per_step = { at_most = 100 }"),
        ] {
            assert_eq!((judge(holds), judge(misses)), (vec![true], vec![false]), "{holds}");
        }
    }

    #[test]
    fn each_claim_on_a_series_can_hold_and_miss() {
        let games = [game(Outcome::BoardFull, 16, 100), game(Outcome::Stalled, 10, 200)];
        let summary = Summary::of(Driver::Cycle, &games);
        let judge = |keys: &str| verdicts(&series(&claims("series", keys).series[0].1, &summary));
        for (holds, misses) in [
            ("never = 'trapped'", "never = 'stalled'"),
            ("win_percent = 50", "always = 'board full'"),
            ("mean_length = 13", "mean_steps = 13"),
            ("median_steps = 150", "median_length = 150"),
            ("typical_steps = 105", "typical_steps = [104]"),
        ] {
            assert_eq!((judge(holds), judge(misses)), (vec![true], vec![false]), "{holds}");
        }

        let slow = Summary::of(Driver::Safe, &[game(Outcome::BoardFull, 16, 300)]);
        let half = Saving { over: Driver::Safe, percent: Bound::Exactly(50.0) };
        assert!(saving(half, &summary, &slow).ok);
        assert!(!saving(half, &slow, &summary).ok);
    }

    #[test]
    fn a_fault_supports_no_claim() {
        let games = [game(Outcome::Fault, 3, 0)];
        let never = claims("series", "never = 'board full'");
        let checks = series(&never.series[0].1, &Summary::of(Driver::Cycle, &games));
        assert_eq!(verdicts(&checks), [false]);
        assert!(!rules(Engine::Native, "series", &games).ok);
    }

    #[test]
    fn a_replay_must_make_the_same_moves() {
        let first = [game(Outcome::BoardFull, 16, 100)];
        let other_way = [GameResult { fingerprint: 1, ..first[0].clone() }];
        assert!(replays(Engine::Boa, &first, &first).ok);
        assert!(!replays(Engine::Boa, &first, &other_way).ok);
    }
}
