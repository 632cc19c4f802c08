//! A class's marks: what it found hard, and the table for a terminal.

use std::path::Path;

use indexmap::IndexMap;

use super::Text;
use crate::Error;
use crate::results::{ProjectResult, Report};

/// How one check went in the whole class.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    pub scenario: Option<&'a str>,
    pub name: &'a str,
    pub passed: usize,
    /// The projects that it could be run on.
    pub tried: usize,
}

/// In the scenarios' order. A pupil with no project says nothing about a check, and is left out.
pub(super) fn tallies(report: &Report) -> Vec<Tally<'_>> {
    let mut tallies = IndexMap::new();
    for project in &report.projects {
        for check in &project.checks {
            let (scenario, name) = check.key();
            let blank = Tally { scenario, name, passed: 0, tried: 0 };
            let tally = tallies.entry(check.key()).or_insert(blank);
            tally.passed += usize::from(check.ok);
            tally.tried += usize::from(check.ok || check.has_failed() && project.error.is_none());
        }
    }
    tallies.into_values().collect()
}

/// The checks that someone failed, the most failed first.
pub(super) fn hardest(report: &Report) -> Vec<Tally<'_>> {
    let mut hard: Vec<Tally> =
        tallies(report).into_iter().filter(|it| it.passed < it.tried).collect();
    hard.sort_by_key(|tally| std::cmp::Reverse(tally.tried - tally.passed));
    hard
}

impl ProjectResult {
    /// The pupil, or else the project's path.
    pub(super) fn title(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.project)
    }

    pub(super) fn marked(&self) -> String {
        format!("marked {}", file_name(&self.project))
    }

    /// What needs the teacher's eye.
    pub(super) fn remarks(&self) -> Vec<String> {
        let choice = |(marked, others): (String, Vec<_>)| {
            format!("marked {marked}, and not {}", others.join(" or "))
        };
        self.chosen()
            .map(choice)
            .into_iter()
            .chain(self.error.iter().map(Error::to_string))
            .collect()
    }

    /// The file that was marked and the others, if there was a choice. Folders are named where they
    /// differ.
    pub(super) fn chosen(&self) -> Option<(String, Vec<String>)> {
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
        (!others.is_empty()).then_some((marked, others))
    }
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Report {
    /// A row for each pupil, the remarks, and what the class found hard.
    pub(super) fn marks(&self) -> Text {
        let (mut rows, mut notes) = (vec![row!["student", "points", "of", "result"]], Vec::new());
        for project in &self.projects {
            rows.push(row![project.title(), project.points, project.max_points, project.outcome()]);
            notes.extend(project.remarks().iter().map(|it| format!("{}: {it}", project.title())));
        }
        let mut text = Text::default();
        text.table(&rows);
        text.paragraph(notes);
        let mut hard = vec![row!["failed by", "of", "check"]];
        hard.extend(hardest(self).iter().map(|it| row![it.tried - it.passed, it.tried, it.name]));
        if hard.len() > 1 {
            text.table(&hard);
        }
        text
    }
}
