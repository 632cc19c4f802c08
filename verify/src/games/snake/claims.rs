//! The claims file: what a game is said to do.

use std::ops::RangeInclusive;
use std::path::Path;

use scratchproof_base::files::Files;
use serde::Deserialize;
use toml::Spanned;

use super::Game;
use crate::results::{Board, Bound, Driver, Outcome};
use crate::scenario::{Lines, parse_toml, read_text};
use crate::series::{Figures, check_seeds};
use crate::{Error, Result};

const VERSION: i64 = 1;

/// What [`Game::verify`] holds a game to, read from TOML.
#[derive(Clone, Debug)]
pub struct Claims {
    /// The seed of each single game that names none.
    pub(super) seed: u32,
    pub(super) seed_note: Option<String>,
    /// Each with its line in the file.
    pub(super) games: Vec<(usize, GameClaim)>,
    pub(super) series: Vec<(usize, SeriesClaim)>,
}

/// Read first and by itself, so that a newer file is not refused for its newer keys.
#[derive(Deserialize)]
struct Version {
    version: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClaimsFile {
    #[serde(rename = "version")]
    _version: Option<i64>,
    seed: Option<Spanned<u32>>,
    seed_note: Option<String>,
    #[serde(default)]
    game: Vec<Spanned<GameClaim>>,
    #[serde(default)]
    series: Vec<Spanned<SeriesClaim>>,
}

/// A `[[game]]`: one game on the user's engine.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a claim under the heading [[game]]")]
pub(super) struct GameClaim {
    pub driver: Driver,
    pub board: Option<Board>,
    pub start_length: Option<usize>,
    pub search_shortcuts: Option<bool>,
    pub seed: Option<u32>,
    pub outcome: Option<Outcome>,
    pub length: Option<Bound>,
    pub steps: Option<Bound>,
    pub blocks_per_step: Option<Bound>,
    pub original_steps: Option<usize>,
}

/// A `[[series]]`: many games on the native engine.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a claim under the heading [[series]]")]
pub(super) struct SeriesClaim {
    pub driver: Driver,
    pub board: Option<Board>,
    pub start_length: Option<usize>,
    pub search_shortcuts: Option<bool>,
    games: Option<u32>,
    first_seed: Option<u32>,
    pub always: Option<Outcome>,
    pub never: Option<Outcome>,
    pub win_percent: Option<Bound>,
    pub mean_length: Option<Bound>,
    pub median_length: Option<Bound>,
    pub mean_steps: Option<Bound>,
    pub median_steps: Option<Bound>,
    #[serde(default)]
    pub typical_length: Figures,
    #[serde(default)]
    pub typical_steps: Figures,
    pub saves: Option<Saving>,
}

/// The share of another driver's steps that a driver saves, on the same seeds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with the keys `over` and `percent`")]
pub(super) struct Saving {
    pub over: Driver,
    pub percent: Bound,
}

impl Claims {
    /// The published results of the game that scratchproof builds.
    pub fn built_in() -> Self {
        Claims::parse(include_str!("claims.toml"), "the built-in claims")
            .expect("a test reads the built-in claims")
    }

    /// One game and a series of each of `drivers`, with nothing claimed but the rules.
    pub(super) fn of_rules(drivers: &[Driver]) -> Result<Self> {
        let both = |driver: &Driver| {
            format!("[[game]]\ndriver = '{driver}'\n[[series]]\ndriver = '{driver}'\ngames = 100\n")
        };
        Claims::parse(&drivers.iter().map(both).collect::<String>(), "the rules")
    }

    /// Reads a claims file.
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        Claims::parse(&read_text(files, path)?, &path.display().to_string())
    }

    /// Reads claims from TOML. Errors call the text `origin`.
    pub fn parse(text: &str, origin: &str) -> Result<Self> {
        let version = parse_toml::<Version>(text, origin)?.version.unwrap_or(VERSION);
        if version != VERSION {
            let advice = if version > VERSION { "update scratchproof" } else { "correct it" };
            return Err(Error::input(format!(
                "{origin}: the file has version {version}, but this scratchproof reads version \
                 {VERSION}; {advice}"
            )));
        }
        let file: ClaimsFile = parse_toml(text, origin)?;
        if file.game.is_empty() && file.series.is_empty() {
            return Err(Error::input(format!(
                "{origin}: the file makes no claim; add a [[game]] or a [[series]]"
            )));
        }
        let lines = Lines::new(text, origin);
        let (seed_line, seed) = file.seed.map_or((1, 1), |it| (lines.of(&it), it.into_inner()));
        check_seeds(seed, 1).map_err(|error| lines.fault(seed_line, error))?;
        let games = lines.read_all(file.game, |line, claim| {
            check_seeds(claim.seed.unwrap_or(seed), 1).map(|()| (line, claim))
        })?;
        let series = lines.read_all(file.series, |line, claim| {
            check_seeds(claim.first_seed.unwrap_or(1), claim.games.unwrap_or(USUAL_GAMES))?;
            Ok((line, claim))
        })?;
        let seed_note = file.seed_note.filter(|note| !note.trim().is_empty());
        Ok(Claims { seed, seed_note, games, series })
    }
}

/// The games of a series that names no number, on a board of up to 144 cells.
const USUAL_GAMES: u32 = 1_000;

impl SeriesClaim {
    /// The seeds to play. A game takes time by the cube of the cells, so big boards get fewer.
    pub(super) fn seeds(&self, board: Board) -> RangeInclusive<u32> {
        let affordable = u64::from(USUAL_GAMES) * 144_u64.pow(3) / (board.cells() as u64).pow(3);
        let games = self.games.unwrap_or(affordable.clamp(10, USUAL_GAMES.into()) as u32);
        let first = self.first_seed.unwrap_or(1);
        first..=first + (games - 1)
    }
}

/// Says so if a claim is for another build of the game.
pub(super) fn other_build(
    game: &Game,
    board: Option<Board>,
    start_length: Option<usize>,
    search_shortcuts: Option<bool>,
) -> Option<String> {
    if let Some(board) = board.filter(|&board| board != game.board()) {
        return Some(format!("it is for {board}"));
    }
    if let Some(length) = start_length.filter(|&length| length != game.start_length) {
        return Some(format!("it is for a start length of {length}"));
    }
    let shortcuts = search_shortcuts.filter(|&wanted| wanted != game.search_shortcuts)?;
    Some(format!("it is for search {} shortcuts", if shortcuts { "with" } else { "without" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_claims_cover_every_driver_but_yours() {
        let claims = Claims::built_in();
        for &driver in Driver::ALL {
            let is_covered = claims.series.iter().any(|(_, claim)| claim.driver == driver);
            assert_eq!(is_covered, driver != Driver::Yours, "{driver}");
        }
    }

    #[test]
    fn a_series_plays_fewer_games_on_a_big_board_unless_told() {
        let seeds = |keys: &str, board: &str| {
            let claims = Claims::parse(&format!("[[series]]\ndriver = 'cycle'\n{keys}"), "a.toml");
            claims.unwrap().series[0].1.seeds(board.parse().unwrap())
        };
        assert_eq!(seeds("", "4x4"), 1..=1_000);
        assert_eq!(seeds("", "12x12"), 1..=1_000);
        assert_eq!(seeds("", "30x30"), 1..=10);
        assert_eq!(seeds("games = 50\nfirst_seed = 11", "30x30"), 11..=60);
    }

    #[test]
    fn mistakes_are_placed_and_explained() {
        for (text, expected) in [
            ("", "makes no claim"),
            ("version = 2\nnew_key = 1", "update scratchproof"),
            ("[[game]]\ndriver = 'cycle'\nlenght = 3", "line 3: unknown key `lenght`"),
            ("[[game]]\ndriver = 'cylce'", "line 2: `cylce` is no computer driver"),
            ("[[game]]\ndriver = 'cycle'\nboard = '12'", "line 3: `12` is no board"),
            ("[[game]]\ndriver = 'cycle'\nsteps = { about = 3 }", "line 3: `about` needs"),
            ("\n[[game]]\ndriver = 'cycle'\nseed = 0", "line 2: seed 0"),
            ("[[series]]\ndriver = 'cycle'\ngames = 0", "line 1: cannot play 0 games"),
        ] {
            let message = Claims::parse(text, "a.toml").unwrap_err().to_string();
            assert!(message.starts_with("a.toml") && message.contains(expected), "{message}");
        }
    }
}
