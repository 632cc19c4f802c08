//! Plays a project by itself: to reach its blocks, to break its rules, or to prove them.
//!
//! ```no_run
//! use scratchproof_verify::explore::Explorer;
//!
//! let file = scratchproof_verify::open("game.sb3")?;
//! let report = Explorer::new(&file).rules("rules.toml")?.runs(5_000).explore(|_, _| {})?;
//! assert!(report.ok, "{report}");
//! # Ok::<(), scratchproof_verify::Error>(())
//! ```

mod archive;
mod controls;
mod dice;
mod guided;
mod hands;
mod harness;
mod outing;
mod progress;
mod shrink;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use scratchproof_base::files::Disk;

pub(crate) use self::controls::{Controls, STAGE_POINTS};
use self::guided::Search;
pub(crate) use self::harness::{Harness, Route, Stop, Trails, commands_run, steering, take_trace};
pub(crate) use self::outing::FROZEN_FRAMES;
pub(crate) use self::progress::look;
pub(crate) use self::shrink::shrink;
use crate::clock::wall_time;
use crate::play::{Names, Runner, Spot};
use crate::results::{Cause, Counterexample, Coverage, Exploration, Factor, Fault};
use crate::scenario::{ExploreTable, Scenario, parse_toml, read_text};
use crate::{Engine, Error, Options, Result, Sb3};

/// What the shrinking of one break may play.
pub(crate) const FRAMES_FOR_SHRINKING: u64 = 2_000_000;
const VERSION: &str = "version = 2\n";

/// A search of one project, and how far it may go.
#[derive(Clone)]
pub struct Explorer {
    file: Sb3,
    pub(crate) exploration: ExploreTable,
    names: Names,
    options: Options,
    /// The scenario's own text for what a written one must repeat: its top, and its rules.
    header: String,
    rules: String,
    seed: u64,
    runs: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) max_states: usize,
    writes_scenario: bool,
}

impl Explorer {
    /// How long a guided search takes if it is given neither runs nor time.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
    /// How long an exhaustive search may take if it is given no time.
    pub const DEFAULT_TIME_TO_PROVE: Duration = Duration::from_secs(600);
    /// The default for [`max_states`](Self::max_states).
    pub const DEFAULT_MAX_STATES: usize = 2_000_000;

    /// A search with no rules, and with the inputs that the project's blocks ask about.
    pub fn new(file: &Sb3) -> Self {
        Explorer {
            file: file.clone(),
            exploration: ExploreTable::default(),
            names: Names::default(),
            options: Options::default().count_blocks(true).work_budget(u64::MAX),
            header: VERSION.to_owned(),
            rules: String::new(),
            seed: 1,
            runs: None,
            time_limit: None,
            max_states: Self::DEFAULT_MAX_STATES,
            writes_scenario: false,
        }
    }

    /// Takes the rules and inputs of a scenario file's `[explore]` table.
    pub fn rules(mut self, scenario: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = scenario.as_ref();
        let text = read_text(&Disk, path)?;
        let scenario = Scenario::parse(&text, Arc::new(Disk), path)?;
        let lack = "has no [explore] table; add one, with `always` or `never`";
        self.exploration =
            scenario.explore.ok_or_else(|| Error::input(format!("{} {lack}", path.display())))?;
        self.names = scenario.names;
        let table: toml::Table = parse_toml(&text, "")?;
        let lines = |table: &toml::Table, keys: &[&str]| -> String {
            keys.iter().filter_map(|key| Some(format!("{key} = {}\n", table.get(*key)?))).collect()
        };
        self.header = VERSION.to_owned() + &lines(&table, &["skip_extensions", "other_names"]);
        let rules = table["explore"].as_table().map(|it| lines(it, &["always", "never"]));
        self.rules = rules.unwrap_or_default();
        Ok(if scenario.skip_extensions { self.skip_extensions() } else { self })
    }

    /// Lets blocks that need hardware do nothing.
    #[must_use]
    pub fn skip_extensions(mut self) -> Self {
        if !self.header.contains("skip_extensions = true") {
            let rest = self.header.replace("skip_extensions = false\n", "");
            self.header = format!("skip_extensions = true\n{rest}");
        }
        Explorer { options: self.options.skip_extensions(true), ..self }
    }

    /// The seed of a guided search's own choices, and of its first game.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Explorer { seed: seed.into(), ..self }
    }

    /// The most runs of a guided search. With the same seed, they give the same report on any machine.
    #[must_use]
    pub fn runs(self, runs: u64) -> Self {
        Explorer { runs: Some(runs), ..self }
    }

    /// Ends the search after this much real time. Shrinking may take half as long again.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Explorer { time_limit: Some(limit), ..self }
    }

    /// The states after which an exhaustive search gives up.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Explorer { max_states, ..self }
    }

    /// Asks for [`Exploration::scenario`].
    #[must_use]
    pub fn write_scenario(self) -> Self {
        Explorer { writes_scenario: true, ..self }
    }

    /// A guided search. `progress` is told how much is done, and of how much.
    pub fn explore(&self, progress: impl Fn(u64, u64)) -> Result<Exploration> {
        let limit = self.time_limit.or(self.runs.is_none().then_some(Self::DEFAULT_TIME_LIMIT));
        let (started, harness) = (wall_time(), self.harness(limit)?);
        let mut search = Search::new(&harness, self.seed)?;
        search.run(self.runs.unwrap_or(u64::MAX), &|runs| match (self.runs, limit) {
            (None, Some(limit)) => {
                progress((wall_time() - started).as_millis() as u64, limit.as_millis() as u64)
            }
            (most, _) => progress(runs, most.unwrap_or(runs)),
        })?;
        let afterwards = harness.with_time(limit.map(|limit| limit / 2));
        let mut report = self.report(&afterwards, &search.reached, search.breach, search.hangs)?;
        report.runs = Some(search.runs);
        if self.writes_scenario && report.broken.is_none() {
            let checks = writer::suite(&afterwards, &search.archive, &harness.with_time(None))?;
            let title =
                "# Written by `scratchproof explore`. It expects what the project did then.";
            report.scenario =
                (!checks.is_empty()).then(|| format!("{title}\n{}{checks}", self.header));
        }
        Ok(report)
    }

    pub(crate) fn harness(&self, time: Option<Duration>) -> Result<Harness> {
        let mut harness = Harness {
            runner: Runner::new(&self.file, Engine::FASTEST, self.options.clone())?,
            names: self.names.clone(),
            rules: self.exploration.rules.clone(),
            controls: Controls::default(),
            deadline: None,
        };
        let observed = harness.rules.observed(&harness.start(self.seed)?);
        harness.controls = Controls::of(self.file.project(), &self.exploration, &observed);
        if observed.pen {
            harness.runner =
                Runner::new(&self.file, Engine::FASTEST, self.options.clone().pictures(true))?;
        }
        let mut session = harness.start(self.seed)?;
        for place in &harness.controls.clicks {
            if let Spot::Sprite(name) = place {
                session.copies(name)?;
            }
        }
        Ok(harness.with_time(time))
    }

    pub(crate) fn report(
        &self,
        harness: &Harness,
        reached: &[bool],
        breach: Option<(Box<Fault>, Route)>,
        hangs: Vec<(Cause, Route)>,
    ) -> Result<Exploration> {
        let ran = harness.named((0..reached.len()).filter(|&command| reached[command]))?;
        let mut report = Exploration {
            ok: breach.is_none() && hangs.is_empty(),
            inputs: harness.controls.in_words(),
            factors: harness.controls.factors.range(..=Factor::Loudness).copied().collect(),
            coverage: Coverage::new(&self.file, &ran),
            warnings: harness.runner.warnings(),
            has_rules: !harness.rules.is_empty(),
            ..Exploration::default()
        };
        report.warnings.sort();
        for (cause, path) in hangs {
            let fault = Fault { seed: Some(path.seed), ..cause.into() };
            report.hangs.push(Counterexample { fault, steps: writer::steps(&path) });
        }
        let Some((fault, path)) = breach else { return Ok(report) };
        let breaks = |_: &mut _, stop| {
            Ok(matches!(stop, Some(Stop::Breach(other)) if other.line == fault.line))
        };
        let path = shrink(harness, path, FRAMES_FOR_SHRINKING, breaks)?;
        let patient = harness.with_time(None);
        let (session, _, Some(Stop::Breach(mut fault))) = patient.replay(&path)? else {
            return Err(Error::tool("a run that broke a rule did not repeat; please report it"));
        };
        if let Some(suspect) = &fault.suspect {
            let (mut again, ..) = patient.replay_with(&path, |player| suspect.follow(player))?;
            fault.last_write = suspect.last_write(&mut again);
        }
        let steps = writer::steps(&path);
        let (check, what) = if fault.line.is_some() {
            (writer::check("The rules hold", path.seed, &self.rules, &steps), "broke a rule")
        } else {
            // A check must expect something, and it fails at an `assert` whatever that is.
            let steps =
                [&steps[..], &["{ expect = { has = { scripts = 1 } } }".to_owned()]].concat();
            (writer::check("Every assert holds", path.seed, "", &steps), "made an `assert` fail")
        };
        let title = format!("# Written by `scratchproof explore`. These steps {what}.");
        report.scenario = self.writes_scenario.then(|| format!("{title}\n{}{check}", self.header));
        report.broken = Some(Counterexample { fault: fault.at(session.frame(), path.seed), steps });
        Ok(report)
    }
}
