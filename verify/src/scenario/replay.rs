//! One check of a scenario on one seed, played again to look into it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use scratchproof_base::files::Files;

use super::check::Play;
use super::{Check, Scenario, read_text};
use crate::inspect::{Inspection, Inspector};
use crate::play::{Judge, Runner, Session, Settings};
use crate::results::{Fault, LastWrite};
use crate::text::{quoted, quoted_list, suggestion};
use crate::{Engine, Error, Result};

/// A check and a seed, for an [`Inspector`](crate::inspect::Inspector).
pub struct Replay {
    scenario: Scenario,
    check: usize,
    seed: u64,
    time_limit: Duration,
}

impl Replay {
    /// The name may be left out if the scenario has one check, and the seed for the check's first.
    /// `time_limit` is CPU time.
    pub fn new(
        files: Arc<dyn Files>,
        scenario: &Path,
        check: Option<&str>,
        seed: Option<u64>,
        time_limit: Duration,
    ) -> Result<Self> {
        let scenario = Scenario::parse(&read_text(&*files, scenario)?, files, scenario)?;
        let names: Vec<&str> = scenario.checks.iter().map(|check| check.name.as_str()).collect();
        let found = match check {
            Some(name) => names.iter().position(|known| *known == name),
            None => (names.len() == 1).then_some(0),
        };
        let Some(index) = found else {
            let all = quoted_list(&names);
            let complaint = match check {
                _ if names.is_empty() => "has no [[check]]".to_owned(),
                Some(name) => {
                    let hint = suggestion(name, names).unwrap_or(format!("it has {all}"));
                    format!("has no check {}; {hint}", quoted(name))
                }
                None => format!("has several checks; give --check one of {all}"),
            };
            return Err(Error::input(format!("{} {complaint}", scenario.path.display())));
        };
        let seed =
            seed.unwrap_or_else(|| scenario.checks[index].seeds.under(&Settings::default())[0]);
        Ok(Replay { scenario, check: index, seed, time_limit })
    }

    /// Whether the scenario lets blocks that need hardware do nothing.
    pub fn skips_extensions(&self) -> bool {
        self.scenario.skip_extensions
    }

    /// The project that the scenario names.
    pub fn project(&self) -> Option<&Path> {
        self.scenario.project.as_deref()
    }

    /// Plays the check. What the project says goes to `output`, as `judge` would write it.
    pub fn inspect(
        &self,
        runner: &Runner,
        inspector: Inspector,
        judge: &Judge,
        output: impl Write + Send + 'static,
    ) -> Result<Inspection> {
        let session = Session::with(runner, self.seed)?;
        inspector.attend(session, judge, output, |session| self.play(runner, session))
    }

    fn play(&self, runner: &Runner, session: &mut Session) -> Result<()> {
        let (scenario, check) = (&self.scenario, &self.scenario.checks[self.check]);
        let ending = Play::new(session, scenario, self.time_limit).run(check)?;
        let Some(fault) = ending.fault else { return Ok(()) };
        let mut fault = fault.at(session.frame(), self.seed);
        fault.last_write = fault.replayed_write(runner, scenario, check, self.time_limit);
        let mut text = format!("{} failed: {fault}", quoted(&check.name));
        text.extend(fault.last_write.iter().map(|write| format!("; written: {write}")));
        let line = fault.line.unwrap_or(check.line);
        let place = format!("line {line}, frame {}, seed {}", session.frame(), self.seed);
        Err(Error::project(format!("{text} ({}, {place})", scenario.path.display())))
    }
}

impl Fault {
    /// Plays the run again, with an eye on the value that was wrong. Runs that pass so pay nothing.
    /// It finds nothing if that takes longer than `time_limit`.
    pub(crate) fn replayed_write(
        &self,
        runner: &Runner,
        scenario: &Scenario,
        check: &Check,
        time_limit: Duration,
    ) -> Option<LastWrite> {
        let suspect = self.suspect.as_ref()?;
        let mut session = Session::with(&runner.on(Engine::Native).ok()?, self.seed?).ok()?;
        session.player.allow_time(time_limit);
        suspect.follow(session.player.as_mut()).ok()?;
        let again = Play::new(&mut session, scenario, time_limit).run(check).ok()?.fault?;
        let is_same = again.line == self.line && Some(session.frame()) == self.frame;
        suspect.last_write(&mut session).filter(|_| is_same)
    }
}
