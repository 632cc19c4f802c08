//! How projects did in their checks.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::{Cause, Coverage, Drawing, Fault, Series};
use crate::{Engine, Error, ErrorKind};

/// The results of a [`Suite`](crate::scenario::Suite). It displays as text that is safe on a terminal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether every check of every project passed.
    pub ok: bool,
    /// What ran the projects.
    pub engine: Engine,
    /// In the order in which they were found.
    pub projects: Vec<ProjectResult>,
}

/// How one project did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ProjectResult {
    /// Whose it is, in a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// Their id in the school's system.
    #[serde(skip)]
    pub(crate) account: Option<(System, String)>,
    /// Its path.
    pub project: String,
    /// The paths of the same pupil's other projects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_marked: Vec<String>,
    /// Whether all its checks passed, but for skipped ones, and at least one did.
    pub ok: bool,
    /// The points of the checks that passed.
    pub points: f64,
    /// The points of all its checks.
    pub max_points: f64,
    /// Why it could not be tested to the end. The checks that were left have failed.
    #[serde(serialize_with = "super::as_words")]
    pub error: Option<Error>,
    /// What is wrong but did not stop it.
    pub warnings: Vec<String>,
    /// The checks of all its scenarios, or the one named `self-check`.
    pub checks: Vec<CheckResult>,
    /// What never ran, if that was asked for.
    pub coverage: Option<Coverage>,
    /// How its broken copies did, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutants: Option<super::Mutants>,
    /// Its scripts, if they were asked for.
    #[serde(skip)]
    pub(crate) drawing: Option<Drawing>,
    /// Its likely bugs, if they were asked for.
    #[serde(skip)]
    pub(crate) hints: Option<Vec<super::Likeliest>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Moodle,
    Canvas,
}

/// How one project did in one check.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckResult {
    /// The scenario's path, or `None` for a project that checks itself.
    pub scenario: Option<String>,
    /// The check's name.
    pub name: String,
    /// Whether it passed on every seed, or on as many as it claims, and its claims held.
    pub ok: bool,
    /// All of `max_points`, or 0.
    pub points: f64,
    /// What the check is worth.
    pub max_points: f64,
    /// Why it did not pass.
    pub failure: Option<Fault>,
    /// The teacher's words to the pupil, if it did not pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// What its seeds add up to, if it has `pass_percent` or records something, or was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
    /// Set if it neither passed nor failed. `failure` then has the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unjudged: Option<Unjudged>,
    /// What a suite's test logged, and the last lines of the source's `log`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    /// The checks of its scenario without which it earns nothing.
    #[serde(skip)]
    pub(crate) needs: Vec<String>,
    /// How long it took. JSON leaves it out, so that equal runs give equal reports.
    #[serde(skip)]
    pub(crate) time: Duration,
}

/// Why a test of a JavaScript suite says nothing about the project. It earns no points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unjudged {
    /// One of its assumptions did not hold.
    #[strum(to_string = "skipped")]
    Skipped,
    /// It has a mistake, or uses a call that we lack. Its points are not in `max_points` either.
    #[strum(to_string = "not judged")]
    Broken,
}

impl CheckResult {
    /// A check that has not run yet.
    pub(crate) fn new(scenario: Option<&Path>, name: &str, max_points: f64) -> Self {
        let scenario = scenario.map(|path| path.display().to_string());
        CheckResult { scenario, name: name.to_owned(), max_points, ..Self::default() }
    }

    /// What sets it apart from a project's other checks.
    pub(crate) fn key(&self) -> (Option<&str>, &str) {
        (self.scenario.as_deref(), self.name.as_str())
    }

    pub(crate) fn record(&mut self, failure: Option<Fault>) {
        self.ok = failure.is_none();
        self.points = if self.ok { self.max_points } else { 0.0 };
        self.hint = self.hint.take().filter(|_| failure.is_some());
        self.failure = failure;
        if self.unjudged == Some(Unjudged::Broken) {
            self.max_points = 0.0;
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        !self.ok && self.unjudged.is_none()
    }
}

impl ProjectResult {
    pub(crate) fn new(project: &Path, checks: Vec<CheckResult>) -> Self {
        ProjectResult { project: project.display().to_string(), checks, ..Self::default() }
    }

    /// The tool could not do its job on this one, so its points say nothing of the pupil.
    pub(crate) fn is_unmarked(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.kind() == ErrorKind::Tool)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn conclude(mut self, error: Option<Error>) -> Self {
        // Every report names the project already.
        let is_ours = |error: &Error| error.file() == Some(Path::new(&self.project));
        self.error = error.map(|error| if is_ours(&error) { error.in_file(None) } else { error });
        if let Some(error) = &self.error {
            for check in self.checks.iter_mut().filter(|check| !check.ok) {
                check.failure.get_or_insert_with(|| error.clone().into());
            }
        }
        while let Some((index, needed)) = self.first_unmet_need() {
            self.checks[index].record(Some(Cause::Needs(needed).into()));
        }
        let counted = || self.checks.iter().filter(|it| it.unjudged != Some(Unjudged::Skipped));
        let is_all_skipped = !self.checks.is_empty() && counted().next().is_none();
        self.ok = self.error.is_none() && !is_all_skipped && counted().all(|check| check.ok);
        self.points = total(self.checks.iter().map(|check| check.points));
        self.max_points = total(self.checks.iter().map(|check| check.max_points));
        self
    }

    /// A check that passed, and one that it needs and that failed.
    fn first_unmet_need(&self) -> Option<(usize, String)> {
        let failed: HashSet<_> =
            self.checks.iter().filter(|it| !it.ok).map(|it| it.key()).collect();
        self.checks.iter().enumerate().filter(|(_, check)| check.ok).find_map(|(index, check)| {
            let is_unmet = |name: &&String| failed.contains(&(check.scenario.as_deref(), name));
            Some((index, check.needs.iter().find(is_unmet)?.clone()))
        })
    }

    /// Why it could not be tested to the end, with its path.
    pub(crate) fn stopped_by(&self) -> Option<Error> {
        let error = self.error.clone()?;
        Some(Error::caused(error.kind(), error).in_file(Some(Path::new(&self.project))))
    }
}

/// A sum in which 0.1 and 0.2 make 0.3.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6
}

impl Report {
    pub(crate) fn new(engine: Engine, projects: Vec<ProjectResult>) -> Self {
        Report { ok: projects.iter().all(|project| project.ok), engine, projects }
    }

    pub(crate) fn checks(&self) -> impl Iterator<Item = &CheckResult> + Clone {
        self.projects.iter().flat_map(|project| &project.checks)
    }

    pub(crate) fn is_of_class(&self) -> bool {
        self.projects.iter().any(|project| project.student.is_some())
    }

    pub(crate) fn broken_test(&self) -> Option<&CheckResult> {
        self.checks().find(|check| check.unjudged == Some(Unjudged::Broken))
    }

    /// Whether the tool did its job: it did not break, and at least one project could be used.
    pub fn is_conclusive(&self) -> bool {
        let kinds = || self.projects.iter().map(|it| it.error.as_ref().map(Error::kind));
        kinds().all(|kind| kind != Some(ErrorKind::Tool))
            && kinds().any(|kind| kind != Some(ErrorKind::Input))
            && self.broken_test().is_none()
    }
}
