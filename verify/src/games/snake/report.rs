//! What a verification found, as data, text and JUnit XML.

use serde::Serialize;

use super::session::Arena;
use super::{Board, Driver, Exhaustion, Game, GameResult, Summary};
use crate::lint::{self, Finding};
use crate::report::{Case, Results, Tone, sha256, table};
use crate::{Engine, ErrorKind, Result, Sb3, VM_VERSION};

/// Where notes are wrapped.
const COLUMNS: usize = 88;

/// The verdict on one file. As JSON it is the output of `scratchproof verify --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether something was checked, and all of it held.
    pub ok: bool,
    /// The SHA-256 of the file.
    pub sha256: String,
    /// The version of scratch-vm that `boa` and `node` run, and that `native` follows.
    pub vm_version: String,
    /// What ran the single games.
    pub engine: Engine,
    /// The file's board, unless the file was refused.
    pub board: Option<Board>,
    /// The snake's length at the start, unless the file was refused.
    pub start_length: Option<usize>,
    /// The single games.
    pub games: Vec<SingleGame>,
    /// The figures of each series.
    pub series: Vec<Summary>,
    /// The results of trying every food sequence.
    pub exhaustive: Vec<Exhaustion>,
    /// All that was checked: the tour, the rules and the claims.
    pub claims: Vec<Check>,
    /// The claims that are about another build of the game.
    pub skipped: Vec<SkippedClaim>,
    /// What a reader of the single games should know.
    pub notes: Vec<String>,
    /// What is wrong with the file but does not stop it.
    pub warnings: Vec<String>,
}

/// A game that is reported by itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SingleGame {
    /// How it went.
    #[serde(flatten)]
    pub result: GameResult,
    /// What ran it.
    pub engine: Engine,
    /// The steps that the original game took, for comparison only.
    pub original_steps: Option<usize>,
    /// The blocks run for each move, drawing included, counted in a replay on the native engine.
    pub blocks_per_step: Option<f64>,
}

/// One thing that held or missed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether it held.
    pub ok: bool,
    /// The engine that stands behind it; `None` if reading the file was enough.
    pub engine: Option<Engine>,
    /// What it is about, such as "cycle, 1,000 games".
    pub subject: String,
    /// What should be so.
    pub claim: String,
    /// What was so.
    pub found: String,
    /// Where and how it went wrong, a line each.
    pub details: Vec<String>,
}

/// A claim that does not fit the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SkippedClaim {
    /// Its line in the claims file.
    pub line: usize,
    /// Whom it is about.
    pub driver: Driver,
    /// Why it does not fit.
    pub reason: String,
}

impl Check {
    pub(super) fn new(
        ok: bool,
        engine: Option<Engine>,
        subject: impl Into<String>,
        claim: impl Into<String>,
        found: impl Into<String>,
    ) -> Self {
        let (subject, claim, found) = (subject.into(), claim.into(), found.into());
        Check { ok, engine, subject, claim, found, details: Vec::new() }
    }

    fn engine_name(&self) -> String {
        self.engine.map_or_else(|| "none".to_owned(), |engine| engine.to_string())
    }
}

impl Report {
    /// Lints `file`, reads its game and has `judge` report on that. `warn` is given each of the
    /// lint's warnings first. A file that is at fault gets a report too, since CI needs one.
    pub fn of_file(
        file: &Sb3,
        engine: Engine,
        warn: impl FnMut(Finding),
        judge: impl FnOnce(&Game) -> Result<Report>,
    ) -> Result<Self> {
        let (errors, warnings): (Vec<Finding>, Vec<Finding>) =
            lint::check(file).into_iter().partition(Finding::is_error);
        warnings.into_iter().for_each(warn);
        if !errors.is_empty() {
            return Ok(Report::refusal(
                file,
                engine,
                errors.iter().map(Finding::to_string).collect(),
            ));
        }
        match Game::read(file).and_then(|game| judge(&game)) {
            Err(error) if error.kind() == ErrorKind::Project => {
                Ok(Report::refusal(file, engine, vec![error.to_string()]))
            }
            result => result,
        }
    }

    /// The report on a file that cannot be played because of `faults`, such as lint errors.
    pub fn refusal(file: &Sb3, engine: Engine, faults: Vec<String>) -> Self {
        let mut report = Report::empty(file, engine);
        let check = Check::new(false, None, "the file", "can be played", "refused");
        report.add([Check { details: faults, ..check }]);
        report
    }

    pub(super) fn of_game(arena: &Arena) -> Self {
        Report {
            board: Some(arena.game.board()),
            start_length: Some(arena.game.start_length()),
            warnings: arena.runner.warnings(),
            ..Report::empty(&arena.game.file, arena.runner.engine())
        }
    }

    fn empty(file: &Sb3, engine: Engine) -> Self {
        Report {
            ok: false,
            sha256: sha256(file.bytes()),
            vm_version: VM_VERSION.to_owned(),
            engine,
            board: None,
            start_length: None,
            games: Vec::new(),
            series: Vec::new(),
            exhaustive: Vec::new(),
            claims: Vec::new(),
            skipped: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, checks: impl IntoIterator<Item = Check>) {
        self.claims.extend(checks);
        self.ok = !self.claims.is_empty() && self.claims.iter().all(|check| check.ok);
    }

    /// A row for each single game, as plain text.
    pub fn games_table(&self) -> String {
        let has_originals = self.games.iter().any(|game| game.original_steps.is_some());
        let has_blocks = self.games.iter().any(|game| game.blocks_per_step.is_some());
        let mut header = vec!["driver", "engine", "seed", "outcome", "length", "steps"];
        header.extend(has_originals.then_some("original steps"));
        header.extend(has_blocks.then_some("blocks a step"));

        let mut rows: Vec<Vec<String>> = vec![header.into_iter().map(String::from).collect()];
        for game in &self.games {
            let GameResult { driver, seed, outcome, length, steps, .. } = &game.result;
            let mut row = vec![
                driver.to_string(),
                game.engine.to_string(),
                seed.to_string(),
                outcome.to_string(),
                length.to_string(),
                steps.to_string(),
            ];
            let original = game.original_steps.map(|steps| steps.to_string());
            let blocks = game.blocks_per_step.map(|blocks| format!("{blocks:.0}"));
            row.extend(has_originals.then_some(original.unwrap_or_default()));
            row.extend(has_blocks.then_some(blocks.unwrap_or_default()));
            rows.push(row);
        }
        table(&rows)
    }

    /// A row for each check, as plain text. Each row starts with `ok` or `MISS`.
    pub fn claims_table(&self) -> String {
        let header = ["result", "engine", "subject", "claim", "found"];
        let mut rows = vec![header.map(String::from).to_vec()];
        rows.extend(self.claims.iter().map(|check| {
            vec![
                String::from(if check.ok { "ok" } else { "MISS" }),
                check.engine_name(),
                check.subject.clone(),
                check.claim.clone(),
                check.found.clone(),
            ]
        }));
        table(&rows)
    }

    /// The table of single games with the notes under it, as plain text.
    pub fn games_with_notes(&self) -> String {
        let mut text = self.games_table();
        for note in &self.notes {
            text.push('\n');
            let mut used = COLUMNS;
            for word in note.split_whitespace() {
                let width = word.chars().count();
                let fits = used + 1 + width <= COLUMNS;
                text.push(if fits { ' ' } else { '\n' });
                text.push_str(word);
                used = if fits { used + 1 + width } else { width };
            }
        }
        text
    }

    /// The report as JUnit XML, with a test case for each check.
    pub fn to_junit(&self) -> String {
        self.results("").to_xml()
    }

    /// A case for each check, and the tables under the name of the `file`.
    pub fn results(&self, file: &str) -> Results {
        let mut results = Results::new("snake");
        results.property("sha256", &self.sha256);
        results.property("vm_version", &self.vm_version);
        results.property("engine", &self.engine.to_string());
        results.property("skipped_claims", &self.skipped.len().to_string());
        for check in &self.claims {
            let Check { subject, claim, found, .. } = check;
            results.add(Case {
                class: check.engine.map_or("snake".to_owned(), |engine| format!("snake.{engine}")),
                name: format!("{subject}: {claim}"),
                seconds: 0.0,
                failure: (!check.ok).then(|| format!("expected: {claim}; found: {found}")),
                is_skipped: false,
                details: [vec![format!("found: {found}")], check.details.clone()].concat(),
            });
        }

        let game = self.board.zip(self.start_length);
        let game = game.map(|(board, length)| format!(": Snake on {board} from length {length}"));
        results.marked(Tone::Heading, format!("{file}{}", game.unwrap_or_default()), "");
        results.paragraph([&format!("SHA-256 {}, scratch-vm {}", self.sha256, self.vm_version)]);
        if !self.games.is_empty() {
            results.table(&self.games_with_notes());
        }
        results.table(&self.claims_table());
        results.paragraph(self.claims.iter().flat_map(|check| &check.details));
        let skipped = match self.skipped.len() {
            0 => String::new(),
            1 => " Skipped 1 claim that does not fit this file.".to_owned(),
            skipped => format!(" Skipped {skipped} claims that do not fit this file."),
        };
        let checks = self.claims.len();
        match self.claims.iter().filter(|check| !check.ok).count() {
            0 => results.marked(Tone::Good, format!("{checks} of {checks} checks held."), skipped),
            missed => {
                results.marked(Tone::Bad, format!("{missed} of {checks} checks missed."), skipped)
            }
        }
        results
    }
}
