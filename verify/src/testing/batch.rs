//! Runs many projects side by side, each sheltered from the others.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use scratchproof_base::files::{Disk, Files};

use super::Reading;
use super::class::Class;
use super::mutants::{Mutant, all_mutants_of, changed_copy};
use super::plan::{Job, Plan};
use super::trial::{Purpose, Spent, Trial};
use crate::play::{Places, Settings, open_in};
use crate::results::{
    CheckResult, Measured, Measurement, Mutants, ProjectResult, Report, Survivor,
};
use crate::scenario::{Scenario, read_picture};
use crate::series::{check_seeds, counter, on_all_cores};
use crate::suite::ScriptSuite;
use crate::{Error, Result, Sb3};

/// Of a larger project's, so many are taken, evenly spread.
const MOST_MUTANTS: usize = 1_000;

/// Who made a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// The user, who named just this one.
    Own,
    /// Perhaps someone else, so its source must reach no file outside its folder.
    Others,
}

/// What the paths beside the scenarios are.
pub enum Work {
    Projects,
    /// All that one pupil handed in.
    OnePupil,
    /// A folder or zip from Moodle, Canvas or Google Classroom.
    Class(Reading),
}

pub(super) type Open = fn(&dyn Files, &Path, Whose) -> Result<Sb3>;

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
    open: Open,
}

impl Suite {
    /// Reads the scenarios and finds the projects among these files and folders. It is an error
    /// if a scenario has a mistake, or if there is nothing to test.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Suite::find_in(Arc::new(Disk), paths, Work::Projects)
    }

    #[doc(hidden)]
    pub fn find_in(files: Arc<dyn Files>, paths: &[impl AsRef<Path>], work: Work) -> Result<Self> {
        let paths: Vec<&Path> = paths.iter().map(|path| path.as_ref()).collect();
        let class = match work {
            Work::Projects => None,
            Work::OnePupil => Class::of_one(&*files, &paths)?,
            Work::Class(reading) => Some(Class::find(&*files, &paths, reading)?),
        };
        let plan = match class {
            Some(class) => Plan::of_class(files, class)?,
            None => Plan::new(files, &paths)?,
        };
        Ok(Suite { plan, open: |files, path, _| open_in(files, path) })
    }

    /// Gets each project from `open`, which may compile it, instead of from [`crate::open()`].
    #[doc(hidden)]
    #[must_use]
    pub fn opening_with(self, open: Open) -> Self {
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
        let scenarios = scenarios.chain(self.plan.suites.iter().map(|suite| suite.path.clone()));
        let projects = self.plan.jobs.values().map(|job| job.project.clone());
        let of_class = self.plan.class.iter().flat_map(|class| class.files.clone());
        scenarios.chain(projects).chain(of_class).collect()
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
        self.prepare(settings)?;
        let jobs: Vec<&Job> = self.plan.jobs.values().collect();
        let finished = counter(jobs.len(), progress);
        let results =
            jobs.par_iter().with_max_len(1).map(|job| self.test(job, settings, Purpose::Test));
        let projects = on_all_cores(|| results.inspect(|_| finished()).collect());
        Ok(Report::new(settings.engine, projects))
    }

    /// The report before anything has run, for those who share out [`run_one`](Self::run_one).
    #[doc(hidden)]
    pub fn blank_report(&self, settings: &Settings) -> Result<Report> {
        self.prepare(settings)?;
        let projects = self.plan.jobs.values().map(|job| self.blank(job));
        Ok(Report::new(settings.engine, projects.collect()))
    }

    #[doc(hidden)]
    pub fn run_one(&self, index: usize, settings: &Settings) -> Result<ProjectResult> {
        self.prepare(settings)?;
        Ok(self.test(&self.plan.jobs[index], settings, Purpose::Test))
    }

    /// Plays every check of one scenario on all its seeds, whether they pass or not, and sums them
    /// up. It is an error if there is more than one project, or if that one cannot run. `progress` is
    /// told the runs done and the runs in all.
    ///
    /// ```no_run
    /// use scratchproof_verify::scenario::{Settings, Suite};
    ///
    /// let mut settings = Settings::default();
    /// settings.games = Some(1_000);
    /// let measurement = Suite::find(&["bot.toml", "game.sb3"])?.measure(&settings, |_, _| {})?;
    /// println!("{measurement}");
    /// # Ok::<(), scratchproof_verify::Error>(())
    /// ```
    pub fn measure(
        &self,
        settings: &Settings,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<Measurement> {
        if !self.plan.suites.is_empty() {
            return Err(Error::input("a measurement is of a scenario; give a suite to `test`"));
        }
        let jobs: Vec<&Job> = self.plan.jobs.values().collect();
        let ([scenario], [job]) = (&self.plan.scenarios[..], &jobs[..]) else {
            return Err(Error::input(format!(
                "a measurement is of one scenario on one project, and {} and {} were found; \
                 name one file of each",
                self.plan.scenarios.len(),
                jobs.len()
            )));
        };
        self.prepare(settings)?;
        let total: usize = scenario.checks.iter().map(|it| it.seeds.under(settings).len()).sum();
        let on_run = counter(total, progress);
        let result = on_all_cores(|| self.test(job, settings, Purpose::Measure(&on_run)));
        result.stopped_by().map_or(Ok(()), Err)?;
        let ProjectResult { ok, project, warnings, checks, .. } = result;
        let of = Measured::Scenario { scenario: scenario.path.display().to_string() };
        Ok(Measurement { ok, engine: settings.engine, of, project, warnings, checks })
    }

    fn prepare(&self, settings: &Settings) -> Result<()> {
        if settings.first_seed == 0 {
            return Err(Error::input("seeds are counted from 1; use a seed from 1 up"));
        }
        check_seeds(settings.first_seed, settings.games.unwrap_or(1))?;
        // A fault of the scenario's own must not pass for a fault of every submission.
        for (index, scenario) in self.plan.scenarios.iter().enumerate() {
            let jobs = self.plan.jobs.values().filter(|job| job.scenarios.contains(&index)).count();
            for (line, picture) in scenario.pictures() {
                let place = format!("{}, line {line}", scenario.path.display());
                if !settings.update_pictures {
                    read_picture(&*self.plan.files, &picture)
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

    /// Adds to the report of a [`run`](Self::run) which broken copies of each project lose no check
    /// that it passes. `progress` is told the copies done and those in all, for one project at a time.
    #[doc(hidden)]
    pub fn run_mutants(
        &self,
        report: &mut Report,
        settings: &Settings,
        progress: impl Fn(u64, u64) + Sync,
    ) -> Result<()> {
        let settings = &Settings {
            coverage: false,
            draw_scripts: false,
            update_pictures: false,
            screenshots: None,
            ..settings.clone()
        };
        let results = self.plan.jobs.values().zip(&mut report.projects);
        for (job, result) in results.filter(|(_, result)| result.error.is_none()) {
            let file = self.open(job)?;
            let all = all_mutants_of(&file);
            let mutants: Vec<_> =
                all.iter().step_by(all.len().div_ceil(MOST_MUTANTS).max(1)).collect();
            let finished = counter(mutants.len(), &progress);
            let survives = |mutant: &&Mutant| {
                let open = || changed_copy(&file, |project| mutant.apply_in(project));
                let copy = self.test_file(job, settings, Purpose::Mutant(result), open);
                finished();
                copy.checks.iter().zip(&result.checks).all(|(now, before)| now.ok || !before.ok)
            };
            let survivors = mutants.par_iter().copied().with_max_len(1).filter(survives);
            let survivors: Vec<&Mutant> = on_all_cores(|| survivors.collect());
            let (total, mut places) = (mutants.len(), Places::new(&file));
            let describe =
                |it: &Mutant| Survivor { place: places.of(&it.command), change: it.change.clone() };
            let survivors: Vec<_> = survivors.into_iter().map(describe).collect();
            result.mutants = Some(Mutants { total, caught: total - survivors.len(), survivors });
        }
        Ok(())
    }

    fn open(&self, job: &Job) -> Result<Sb3> {
        match &job.pupil {
            Some(pupil) => pupil.open(&*self.plan.files, self.open),
            None => (self.open)(&*self.plan.files, &job.project, job.whose),
        }
    }

    fn scenarios_of(&self, job: &Job) -> Vec<&Scenario> {
        job.scenarios.iter().map(|&index| &self.plan.scenarios[index]).collect()
    }

    fn blank(&self, job: &Job) -> ProjectResult {
        let checks = blank_results(&self.scenarios_of(job), &self.plan.suites);
        let mut result = ProjectResult::new(job.shown(), checks);
        job.pupil.iter().for_each(|pupil| pupil.sign(&mut result));
        result
    }

    fn test(&self, job: &Job, settings: &Settings, purpose: Purpose) -> ProjectResult {
        self.test_file(job, settings, purpose, || self.open(job))
    }

    fn test_file(
        &self,
        job: &Job,
        settings: &Settings,
        purpose: Purpose,
        open: impl FnOnce() -> Result<Sb3>,
    ) -> ProjectResult {
        let (files, suites) = (&self.plan.files, &self.plan.suites);
        let (scenarios, path, mut result) = (self.scenarios_of(job), job.shown(), self.blank(job));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            // Beside a scenario, which may be a teacher's, a project's own tests earn it nothing.
            let (file, points) = (open()?, f64::from(scenarios.is_empty()));
            let tests = Scenario::of_tests(&file, files, points, settings.max_frames);
            let scenarios: Vec<&Scenario> = tests.iter().chain(scenarios.iter().copied()).collect();
            result.checks = blank_results(&scenarios, suites);
            let (result, ran, spent) = (&mut result, Vec::new(), Spent::default());
            Trial { files: &**files, file, path, settings, purpose, result, ran, spent }
                .run(&scenarios, suites)
        }));
        result.conclude(outcome.unwrap_or_else(|_| Err(Error::crash())).err())
    }
}

/// A result for each check, in the order in which they run.
fn blank_results(scenarios: &[&Scenario], suites: &[ScriptSuite]) -> Vec<CheckResult> {
    if scenarios.is_empty() && suites.is_empty() {
        return vec![CheckResult::new(None, "self-check", 1.0)];
    }
    let mut results = Vec::new();
    for scenario in scenarios {
        let path = Some(scenario.path.as_path());
        let checks = scenario.checks.iter();
        results.extend(checks.map(|check| CheckResult {
            hint: check.hint.clone(),
            needs: check.needs.clone(),
            ..CheckResult::new(path, &check.name, check.points)
        }));
    }
    for suite in suites {
        let (path, tests) = (Some(suite.path.as_path()), suite.tests.iter());
        results.extend(tests.map(|test| CheckResult::new(path, &test.name, test.points)));
    }
    results
}

#[cfg(all(test, feature = "native"))]
mod tests;
