//! A class's marks: what it found hard, and the table for a terminal.

use std::path::Path;

use indexmap::IndexMap;

use super::{Results, table};
use crate::scenario::{ProjectResult, Report};

/// How one check went in the whole class.
pub(super) struct Tally<'a> {
    pub name: &'a str,
    pub passed: usize,
    /// The projects that it could be run on.
    pub tried: usize,
}

/// In the scenarios' order. A pupil with no project says nothing about a check, and is left out.
pub(super) fn tallies(report: &Report) -> IndexMap<(Option<&str>, &str), Tally<'_>> {
    let mut tallies = IndexMap::new();
    for project in &report.projects {
        for check in &project.checks {
            let blank = Tally { name: &check.name, passed: 0, tried: 0 };
            let tally = tallies.entry(check.key()).or_insert(blank);
            tally.passed += usize::from(check.ok);
            tally.tried += usize::from(check.ok || check.has_failed() && project.error.is_none());
        }
    }
    tallies
}

/// The checks that someone failed, the most failed first.
pub(super) fn hardest(report: &Report) -> Vec<Tally<'_>> {
    let mut hard: Vec<Tally> =
        tallies(report).into_values().filter(|it| it.passed < it.tried).collect();
    hard.sort_by_key(|tally| std::cmp::Reverse(tally.tried - tally.passed));
    hard
}

impl ProjectResult {
    /// The pupil, or else the project's path.
    pub(super) fn title(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.project)
    }

    /// Which file was marked, if there was a choice. Folders are named where they differ.
    pub(super) fn choice(&self) -> Option<String> {
        let shared = Path::new(&self.project).ancestors().skip(1).find(|folder| {
            self.not_marked.iter().all(|other| Path::new(other).starts_with(folder))
        });
        let short = |path: &String| {
            let path = Path::new(path);
            let inside = shared.and_then(|folder| path.strip_prefix(folder).ok());
            inside.unwrap_or(path).display().to_string()
        };
        let marked = short(&self.project);
        let others: Vec<String> = self.not_marked.iter().map(short).collect();
        (!others.is_empty()).then(|| format!("marked {marked}, and not {}", others.join(" or ")))
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Report {
    pub(crate) fn is_of_class(&self) -> bool {
        self.projects.iter().any(|project| project.student.is_some())
    }

    /// A row for each pupil, what needs the teacher's eye, and what the class found hard.
    pub(crate) fn marks(&self) -> Results {
        let mut rows = vec![["student", "points", "of", "result"].map(str::to_owned).to_vec()];
        let mut notes = Vec::new();
        for project in &self.projects {
            let (points, most) = (project.points.to_string(), project.max_points.to_string());
            rows.push(vec![project.title().to_owned(), points, most, project.outcome()]);
            let remarks = project.choice().into_iter().chain(project.error.clone());
            notes.extend(remarks.map(|remark| format!("{}: {remark}", project.title())));
        }
        let mut results = Results::new("scratchproof test");
        results.table(&table(&rows));
        results.paragraph(&notes);
        let mut hard = vec![["failed by", "of", "check"].map(str::to_owned).to_vec()];
        hard.extend(hardest(self).into_iter().map(|Tally { name, passed, tried }| {
            vec![(tried - passed).to_string(), tried.to_string(), name.to_owned()]
        }));
        if hard.len() > 1 {
            results.table(&table(&hard));
        }
        results
    }
}
