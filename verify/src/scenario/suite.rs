//! Runs many projects side by side, each sheltered from the others.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use rayon::prelude::*;
use scratchproof_sb3::write_atomically;

use super::check::{Play, read_picture};
use super::coverage::Ran;
use super::file::{Check, Scenario};
use super::plan::{Job, Plan};
use super::self_check;
use super::{CheckResult, Coverage, Fault, ProjectResult, Report, Session, Settings};
use crate::report::sha256;
use crate::{Error, ErrorKind, Options, Result, Runner, Sb3};

/// Boa needs more stack than a thread gets by default.
const STACK_BYTES: usize = 32 << 20;
const SELF_CHECK_SEED: u64 = 1;

/// Scenario files and self-checking projects, paired up as the `test` command pairs them.
///
/// ```no_run
/// use scratchproof_verify::scenario::{Settings, Suite};
///
/// let report = Suite::find(&["tests/cat.toml"])?.run(&Settings::default())?;
/// assert!(report.ok, "{report}");
/// # Ok::<(), scratchproof_verify::Error>(())
/// ```
pub struct Suite {
    plan: Plan,
    open: fn(&Path) -> Result<Sb3>,
}

impl Suite {
    /// Reads the scenarios and finds the projects among these files and folders. It is an error
    /// if a scenario has a mistake, or if there is nothing to test.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let paths: Vec<&Path> = paths.iter().map(|path| path.as_ref()).collect();
        Ok(Suite { plan: Plan::new(&paths)?, open: |path| crate::open(path) })
    }

    /// Gets each project from `open`, which may compile it, instead of from [`crate::open()`].
    #[must_use]
    pub fn opening_with(self, open: fn(&Path) -> Result<Sb3>) -> Self {
        Suite { open, ..self }
    }

    /// Files that were found and left out.
    pub fn warnings(&self) -> &[String] {
        &self.plan.warnings
    }

    /// The scenarios, projects and reference pictures that it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let scenarios = self.plan.scenarios.iter().flat_map(|scenario| {
            scenario.pictures().map(|(_, path)| path).chain([scenario.path.clone()])
        });
        scenarios.chain(self.plan.jobs.values().map(|job| job.project.clone())).collect()
    }

    /// Tests every project, on all cores. One that cannot run fails alone.
    pub fn run(&self, settings: &Settings) -> Result<Report> {
        self.run_with_progress(settings, |_, _| {})
    }

    /// Like [`run`](Self::run), and tells `progress` the projects done and the projects in all.
    pub fn run_with_progress(
        &self,
        settings: &Settings,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Report> {
        self.check_pictures(settings)?;
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|error| Error::tool(format!("cannot start threads: {error}")))?;
        let jobs: Vec<&Job> = self.plan.jobs.values().collect();
        let finished = AtomicU64::new(0);
        let projects: Vec<ProjectResult> = pool.install(|| {
            let results = jobs.par_iter().with_max_len(1).map(|job| {
                let result = self.test(job, settings);
                progress(finished.fetch_add(1, Ordering::Relaxed) + 1, jobs.len() as u64);
                result
            });
            results.collect()
        });
        Ok(Report::new(settings.engine, projects))
    }

    /// A fault of the scenario's own must not pass for a fault of every submission.
    fn check_pictures(&self, settings: &Settings) -> Result<()> {
        for (index, scenario) in self.plan.scenarios.iter().enumerate() {
            let jobs = self.plan.jobs.values().filter(|job| job.scenarios.contains(&index)).count();
            for (line, picture) in scenario.pictures() {
                let place = format!("{}, line {line}", scenario.path.display());
                if !settings.update_pictures {
                    read_picture(&picture)
                        .map_err(|error| Error::input(format!("{place}: {error}")))?;
                } else if jobs > 1 {
                    return Err(Error::input(format!(
                        "{place}: a picture is made from one project, and {jobs} were found; \
                         name the one that is right"
                    )));
                }
            }
        }
        Ok(())
    }

    fn test(&self, job: &Job, settings: &Settings) -> ProjectResult {
        let scenarios: Vec<&Scenario> =
            job.scenarios.iter().map(|&index| &self.plan.scenarios[index]).collect();
        let mut result = ProjectResult::new(&job.project, blank_results(&scenarios));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let trial = Trial {
                file: (self.open)(&job.project)?,
                path: &job.project,
                settings,
                result: &mut result,
                ran: Ran::default(),
                time_lost: Duration::ZERO,
                time_on_pictures: Duration::ZERO,
            };
            trial.run(&scenarios)
        }));
        result.conclude(outcome.unwrap_or_else(|_| Err(Error::crash())).err())
    }
}

/// A result for each check, in the order in which they run.
fn blank_results(scenarios: &[&Scenario]) -> Vec<CheckResult> {
    if scenarios.is_empty() {
        return vec![CheckResult::new(None, "self-check", 1.0)];
    }
    let mut results = Vec::new();
    for scenario in scenarios {
        let path = Some(scenario.path.as_path());
        let checks = scenario.checks.iter();
        results.extend(checks.map(|check| CheckResult::new(path, &check.name, check.points)));
    }
    results
}

/// All the runs of one project.
struct Trial<'a> {
    file: Sb3,
    path: &'a Path,
    settings: &'a Settings,
    result: &'a mut ProjectResult,
    ran: Ran,
    /// Spent in runs that failed. A stuck project must not cost the time limit for every check.
    time_lost: Duration,
    /// Pictures of failures get what those runs leave of the limit, so that they change no mark.
    time_on_pictures: Duration,
}

impl Trial<'_> {
    fn run(mut self, scenarios: &[&Scenario]) -> Result<()> {
        if scenarios.is_empty() {
            let runner = Runner::new(&self.file, self.settings.engine, self.settings.options())?;
            self.record(0, &runner, |trial| trial.check_itself(&runner))?;
        }
        let mut index = 0;
        for scenario in scenarios {
            let skip = self.settings.skip_extensions || scenario.skip_extensions;
            let options = self.settings.options().pictures(true).skip_extensions(skip);
            let runner = Runner::new(&self.file, self.settings.engine, options)?;
            for check in &scenario.checks {
                self.record(index, &runner, |trial| trial.check(&runner, scenario, check))?;
                index += 1;
            }
        }
        if self.settings.coverage {
            self.result.coverage = Some(Coverage::new(self.file.project(), &self.ran));
        }
        Ok(())
    }

    fn record(
        &mut self,
        index: usize,
        runner: &Runner,
        check: impl FnOnce(&mut Self) -> Result<Option<Fault>>,
    ) -> Result<()> {
        let start = Instant::now();
        let outcome = check(self);
        runner.warnings().into_iter().for_each(|warning| self.warn(warning));
        self.result.checks[index].seconds = start.elapsed().as_secs_f64();
        self.result.checks[index].record(outcome?);
        Ok(())
    }

    /// Each check plays the same project, and would repeat its warnings.
    fn warn(&mut self, warning: String) {
        if !self.result.warnings.contains(&warning) {
            self.result.warnings.push(warning);
        }
    }

    fn check_itself(&mut self, runner: &Runner) -> Result<Option<Fault>> {
        let mut session = Session::with(runner, SELF_CHECK_SEED)?;
        let outcome = self_check::run(&mut session, self.file.project(), self.settings.max_frames);
        self.note_coverage(&mut session);
        match outcome {
            Ok(()) => Ok(None),
            Err(error) if error.kind() == ErrorKind::Project => {
                Ok(Some(Fault::new(error).at(session.frame(), SELF_CHECK_SEED)))
            }
            Err(error) => Err(error),
        }
    }

    /// Stops at the first seed that fails.
    fn check(
        &mut self,
        runner: &Runner,
        scenario: &Scenario,
        check: &Check,
    ) -> Result<Option<Fault>> {
        let time_limit = self.settings.time_allowed();
        if self.time_lost > time_limit {
            return Ok(Some(Fault::new("not run: the checks that failed used up the time limit")));
        }
        for (index, &seed) in check.seeds.iter().enumerate() {
            let started = ThreadTime::now();
            let mut session = Session::with(runner, seed)?;
            session.names = scenario.names.clone();
            let mut play = Play {
                session: &mut session,
                scenario: &scenario.path,
                writes_pictures: self.settings.update_pictures && index == 0,
                time_limit,
                started,
            };
            let (fault, time_used) = (play.run(check)?, play.time_used());
            self.note_coverage(&mut session);
            if let Some(mut fault) = fault {
                self.time_lost += time_used;
                match self.save_screenshot(&mut session, scenario, check) {
                    Ok(path) => fault.screenshot = path.map(|path| path.display().to_string()),
                    Err(error) => self.warn(format!("no screenshot: {error}")),
                }
                return Ok(Some(fault.at(session.frame(), seed)));
            }
        }
        Ok(None)
    }

    fn note_coverage(&mut self, session: &mut Session) {
        if !self.settings.coverage {
            return;
        }
        match session.player.block_counts() {
            Ok(counts) => self.ran.extend(counts.into_iter().map(|it| (it.target, it.block))),
            Err(error) => self.warn(format!("coverage lacks a run: {error}")),
        }
    }

    fn save_screenshot(
        &mut self,
        session: &mut Session,
        scenario: &Scenario,
        check: &Check,
    ) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.settings.screenshots else { return Ok(None) };
        // Pupils give their files the same name, so the whole paths set the screenshots apart.
        let source =
            format!("{}\n{}\n{}", self.path.display(), scenario.path.display(), check.name);
        let tag: String = sha256(source.as_bytes()).chars().take(8).collect();
        let project = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let path = folder.join(format!("{}-{}-{tag}.png", slug(&project), slug(&check.name)));
        let left = self.settings.time_allowed().saturating_sub(self.time_lost);
        let too_slow =
            || Error::project("pictures of this project take longer than the time limit");
        if self.time_on_pictures > left {
            return Err(too_slow());
        }
        session.player.allow_time(left - self.time_on_pictures);
        let start = ThreadTime::now();
        let picture = session.screenshot();
        self.time_on_pictures += start.elapsed();
        let is_late = self.time_on_pictures > left;
        let picture = picture.map_err(|error| if is_late { too_slow() } else { error })?;
        write_atomically(&path, &picture.to_png()?)?;
        Ok(Some(path))
    }
}

/// A short part of a file's name that is safe on any system.
fn slug(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let short: String = words.join("-").to_lowercase().chars().take(28).collect();
    short.trim_end_matches('-').to_owned()
}

#[cfg(all(test, feature = "native"))]
mod tests;
