//! Tests one project: its checks in order, within one allowance of time.

use std::path::Path;
use std::time::Duration;

use scratchproof_base::files::Files;
use scratchproof_engine::sha256;

use super::likeliest::mark_likeliest;
use super::self_check;
use crate::clock::{thread_time, wall_time};
use crate::inspect::{Ran, blocks_run, draw_scripts};
use crate::play::{Runner, Session, Settings};
use crate::results::{Cause, CheckResult, Coverage, Fault, ProjectResult, Series};
use crate::scenario::{Check, Failure, Played, Scenario, SeedBatch};
use crate::suite::{ScriptSuite, TestOutcome};
use crate::text::slug;
use crate::{Error, ErrorKind, Result, Sb3};

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// A check stops at its first failure, unless it is about all its seeds.
    Test,
    /// Only the checks that passed in this result are run, and only until one fails.
    Mutant(&'a ProjectResult),
    /// Every seed is played, and the function is called after each.
    Measure(&'a (dyn Fn() + Sync)),
}

/// All the runs of one project.
pub(super) struct Trial<'a> {
    pub files: &'a dyn Files,
    pub file: Sb3,
    pub path: &'a Path,
    pub settings: &'a Settings,
    pub purpose: Purpose<'a>,
    pub result: &'a mut ProjectResult,
    /// For each check that has begun.
    pub ran: Vec<Ran>,
    pub spent: Spent,
}

/// A stuck project must not cost the time limit for every check.
#[derive(Default)]
pub(super) struct Spent {
    /// In the runs that failed a check, one for each.
    lost: Duration,
    /// Pictures of failures get what those runs leave of the limit, so that they change no mark.
    on_pictures: Duration,
    /// And so does finding the blocks that wrote wrong values.
    on_replays: Duration,
}

impl Trial<'_> {
    pub fn run(mut self, scenarios: &[&Scenario], suites: &[ScriptSuite]) -> Result<()> {
        if scenarios.is_empty() && suites.is_empty() {
            let mut runner =
                Runner::new(&self.file, self.settings.engine, self.settings.options())?;
            self.record(&mut runner, |trial, runner| trial.check_itself(runner))?;
        }
        for scenario in scenarios {
            let mut runner = self.runner(scenario.skip_extensions)?;
            for check in &scenario.checks {
                self.record(&mut runner, |trial, runner| trial.check(runner, scenario, check))?;
            }
        }
        if !suites.is_empty() {
            let mut runner = self.runner(false)?;
            for suite in suites {
                for test in 0..suite.tests.len() {
                    self.record(&mut runner, |trial, runner| trial.run_test(runner, suite, test))?;
                }
            }
        }
        let ran: Ran = self.ran.iter().flatten().cloned().collect();
        if self.settings.coverage {
            self.result.coverage = Some(Coverage::new(&self.file, &ran));
        }
        if self.settings.draw_scripts {
            let marked = mark_likeliest(&self.file, &mut self.result.checks, &self.ran);
            let ran = self.settings.coverage.then_some(&ran);
            self.result.drawing = Some(draw_scripts(self.file.project(), ran, &marked));
        }
        Ok(())
    }

    fn runner(&self, skips_extensions: bool) -> Result<Runner> {
        let skip = self.settings.skip_extensions || skips_extensions;
        let options = self.settings.options().pictures(true).skip_extensions(skip);
        Runner::new(&self.file, self.settings.engine, options)
    }

    /// Runs the next check, which gives why it failed, if it did.
    fn record(
        &mut self,
        runner: &mut Runner,
        check: impl FnOnce(&mut Self, &mut Runner) -> Result<Option<Fault>>,
    ) -> Result<()> {
        let index = self.ran.len();
        self.ran.push(Ran::new());
        if let Purpose::Mutant(original) = self.purpose {
            let mut earlier = self.result.checks[..index].iter().zip(&original.checks);
            if !original.checks[index].ok || earlier.any(|(now, before)| before.ok && !now.ok) {
                return Ok(());
            }
        }
        let start = wall_time();
        let outcome = if self.spent.lost > self.settings.time_allowed() {
            Ok(Some(Cause::NotRun.into()))
        } else {
            check(self, runner)
        };
        // Runs on several cores meet these in any order.
        let mut warnings = runner.warnings();
        warnings.sort();
        warnings.into_iter().for_each(|warning| self.warn(warning));
        self.at_hand().time = wall_time() - start;
        outcome.map(|fault| self.at_hand().record(fault))
    }

    fn at_hand(&mut self) -> &mut CheckResult {
        &mut self.result.checks[self.ran.len() - 1]
    }

    /// Each check plays the same project, and would repeat its warnings.
    fn warn(&mut self, warning: String) {
        if !self.result.warnings.contains(&warning) {
            self.result.warnings.push(warning);
        }
    }

    fn check_itself(&mut self, runner: &Runner) -> Result<Option<Fault>> {
        let seed = u64::from(self.settings.first_seed);
        let mut session = Session::with(runner, seed)?;
        let outcome = self_check::run(&mut session, self.file.project(), self.settings.max_frames);
        self.note_run(&mut session);
        match outcome {
            Ok(()) => Ok(None),
            Err(error) if error.kind() == ErrorKind::Project => {
                Ok(Some(Fault::from(error).at(session.frame(), seed)))
            }
            Err(error) => Err(error),
        }
    }

    fn check(
        &mut self,
        runner: &mut Runner,
        scenario: &Scenario,
        check: &Check,
    ) -> Result<Option<Fault>> {
        let on_run = match self.purpose {
            Purpose::Test | Purpose::Mutant(_) => None,
            Purpose::Measure(on_run) => Some(on_run),
        };
        let plays_all = on_run.is_some() || check.claims.need_all_seeds();
        let batch = SeedBatch { scenario, check, settings: self.settings, plays_all, on_run };
        let (seeds, known) = (check.seeds.under(self.settings), runner.warnings());
        let mut played = batch.play(runner, &seeds)?;
        if played.has_overrun && runner.warnings() != known {
            // A warning may come from a seed that one core would never have reached.
            *runner = self.runner(scenario.skip_extensions)?;
            played = batch.play(runner, &seeds[..played.runs.len()])?;
        }
        let Played { runs, failure, coverage, log, .. } = played;
        self.at_hand().log = log;
        coverage.into_iter().for_each(|blocks| self.note_coverage(blocks));

        let is_void = failure.as_ref().is_some_and(|failure| failure.is_void);
        let series = (plays_all && !is_void).then(|| Series::new(&check.claims.recorded, runs));
        let missed = series.as_ref().and_then(|series| check.claims.first_missed(series));
        let missed = missed.map(|fault| fault.on_line(check.line));
        self.at_hand().series = series;
        let Some(Failure { mut fault, mut session, time_used, .. }) = failure else {
            return Ok(missed);
        };

        let is_decisive = is_void || !check.claims.allows_failures();
        if (is_decisive || missed.is_some()) && !matches!(self.purpose, Purpose::Mutant(_)) {
            self.spent.lost += time_used;
            let (start, spent) = (thread_time(), self.spent.lost + self.spent.on_replays);
            if let Some(left) = self.settings.time_allowed().checked_sub(spent) {
                fault.last_write = fault.replayed_write(runner, scenario, check, left);
            }
            self.spent.on_replays += thread_time() - start;
            fault.screenshot = self.screenshot(&mut session, &scenario.path, &check.name);
        }
        if let Some(series) = &mut self.at_hand().series {
            series.first_failure = Some(fault.clone());
        }
        let missed = missed.map(|missed| Fault { seed: fault.seed, ..missed });
        Ok(if is_decisive { Some(fault) } else { missed })
    }

    fn run_test(
        &mut self,
        runner: &Runner,
        suite: &ScriptSuite,
        test: usize,
    ) -> Result<Option<Fault>> {
        let TestOutcome { mut fault, unjudged, log, time_used, mut session } =
            suite.run(test, runner, self.settings)?;
        (self.at_hand().unjudged, self.at_hand().log) = (unjudged, log);
        self.note_run(&mut session);
        if let (Some(fault), None) = (&mut fault, unjudged) {
            self.spent.lost += time_used;
            fault.screenshot = self.screenshot(&mut session, &suite.path, &suite.tests[test].name);
        }
        Ok(fault)
    }

    fn note_run(&mut self, session: &mut Session) {
        self.at_hand().log.extend(session.log());
        if self.settings.coverage {
            self.note_coverage(blocks_run(session));
        }
    }

    fn note_coverage(&mut self, blocks: Result<Ran>) {
        match blocks {
            Ok(blocks) => self.ran.last_mut().expect("a check has begun").extend(blocks),
            Err(error) => self.warn(format!("coverage lacks a run: {error}")),
        }
    }

    /// Saves one if that is wanted, and gives its path.
    fn screenshot(&mut self, session: &mut Session, file: &Path, name: &str) -> Option<String> {
        let folder = self.settings.screenshots.as_ref()?;
        // Pupils give their files the same name, so the whole paths set the screenshots apart.
        let source = format!("{}\n{}\n{name}", self.path.display(), file.display());
        let tag: String = sha256(source.as_bytes()).chars().take(8).collect();
        let project = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let path = folder.join(format!("{}-{}-{tag}.png", slug(&project), slug(name)));
        let saved = self.save_picture(session, &path).map(|()| path.display().to_string());
        saved.map_err(|error| self.warn(format!("no screenshot: {error}"))).ok()
    }

    fn save_picture(&mut self, session: &mut Session, path: &Path) -> Result<()> {
        let left = self.settings.time_allowed().saturating_sub(self.spent.lost);
        let too_slow =
            || Error::project("pictures of this project take longer than the time limit");
        if self.spent.on_pictures > left {
            return Err(too_slow());
        }
        session.player.allow_time(left - self.spent.on_pictures);
        let start = thread_time();
        let picture = session.screenshot();
        self.spent.on_pictures += thread_time() - start;
        let is_late = self.spent.on_pictures > left;
        let picture = picture.map_err(|error| if is_late { too_slow() } else { error })?;
        self.files.write(path, &picture.to_png()?)
    }
}
