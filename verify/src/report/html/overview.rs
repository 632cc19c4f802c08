//! The teacher's page: what the class found hard, and pupils by checks.

use std::borrow::Borrow;

use askama::Template;
use indexmap::{IndexMap, IndexSet};

use super::summary::{Scripts, Summary, skipped};
use super::{PageFolder, STYLE, percent, sentence};
use crate::report::Language;
use crate::report::marks::{Tally, hardest, tallies};
use crate::results::{ProjectResult, Report, Unjudged};

const HARDEST_SHOWN: usize = 5;
/// So many fit across an upright sheet of paper, beside the names and the points.
const CHECKS_A_TABLE: usize = 20;
/// In blocks and slots. A larger program that is one pupil's alone is left to that pupil's page.
const LARGEST_SHOWN: usize = 400;

#[derive(Template)]
#[template(path = "overview.html")]
pub(super) struct Overview<'a> {
    file: &'a str,
    language: &'a Language,
    report: &'a Report,
    /// Each with the link to its page.
    pupils: Vec<(&'a ProjectResult, &'a String)>,
    broken: IndexMap<(Option<&'a str>, &'a str), BrokenTest>,
    hardest: Vec<Tally<'a>>,
    programs: Vec<Program<'a>>,
    notes: Vec<(&'a ProjectResult, &'a String, &'a String)>,
}

/// The pupils whose scripts are equal.
struct Program<'a> {
    scripts: &'a Scripts,
    pupils: Vec<(&'a ProjectResult, &'a String)>,
    /// The message that singles it out as the starter.
    starter: Option<&'static str>,
}

#[derive(Default)]
struct BrokenTest {
    projects: f64,
    reasons: IndexSet<String>,
}

enum Mark {
    Passed,
    Failed,
    Broken,
    NotTried,
}

impl<'a> Overview<'a> {
    pub fn new(
        file: &'a str,
        report: &'a Report,
        links: &'a [String],
        summaries: &'a [Summary],
        folder: &'a PageFolder,
    ) -> Self {
        let language = &folder.language;
        let mut broken = IndexMap::<_, BrokenTest>::new();
        for check in report.checks().filter(|check| check.unjudged == Some(Unjudged::Broken)) {
            let test = broken.entry(check.key()).or_default();
            test.projects += 1.0;
            test.reasons.extend(check.failure.iter().map(|fault| match fault.line {
                Some(line) => sentence(language, format!("line {line}: {fault}")),
                None => sentence(language, fault),
            }));
        }
        let pupils: Vec<_> = report.projects.iter().zip(links).collect();
        let notes = pupils.iter().zip(summaries).map(|(pupil, it)| (pupil.0, pupil.1, &it.remarks));
        let notes = notes.filter(|(.., remarks)| !remarks.is_empty()).collect();
        let hardest = hardest(report).into_iter().take(HARDEST_SHOWN).collect();
        let programs = programs(&pupils, summaries, folder.starter.is_some());
        Overview { file, language, report, pupils, broken, hardest, programs, notes }
    }

    fn size(&self, count: impl Borrow<usize>) -> String {
        let id = if self.report.is_of_class() { "overview-pupils" } else { "overview-projects" };
        say!(self.language, id, count = *count.borrow())
    }

    fn summary(&self) -> String {
        let all = || self.report.projects.iter();
        let passed = all().filter(|it| it.ok && skipped(it) == 0).count();
        let unmarked = all().filter(|project| project.error.is_some()).count();
        say!(self.language, "overview-summary", size = self.size(all().len()), passed, unmarked)
    }

    fn passes(&self, tally: &Tally) -> String {
        say!(self.language, "overview-passes", passed = tally.passed, tried = tally.tried)
    }

    /// The checks with their numbers, in tables of equal width.
    fn tables(&self) -> Vec<Vec<(Tally<'a>, usize)>> {
        let columns: Vec<_> = tallies(self.report).into_iter().zip(1..).collect();
        let width = columns.len().div_ceil(columns.len().div_ceil(CHECKS_A_TABLE).max(1)).max(1);
        columns.chunks(width).map(<[_]>::to_vec).collect()
    }
}

impl Language {
    fn mark_of(&self, project: &ProjectResult) -> String {
        if project.is_unmarked() {
            return self.text("mark-none");
        }
        format!("{}\u{a0}/\u{a0}{}", project.points, project.max_points)
    }
}

fn mark(project: &ProjectResult, tally: &Tally) -> Mark {
    match project.checks.iter().find(|check| check.key() == (tally.scenario, tally.name)) {
        Some(check) if check.ok => Mark::Passed,
        Some(check) if check.has_failed() && project.error.is_none() => Mark::Failed,
        Some(check) if check.unjudged == Some(Unjudged::Broken) => Mark::Broken,
        _ => Mark::NotTried,
    }
}

impl<'a> Program<'a> {
    /// Costumes and saved positions can give equal scripts different marks.
    fn marks(&self, language: &Language) -> IndexMap<String, Vec<(&'a ProjectResult, &'a String)>> {
        let mut marks = IndexMap::<_, Vec<_>>::new();
        for &pupil in &self.pupils {
            let mark = language.mark_of(pupil.0);
            marks.entry(mark).or_default().push(pupil);
        }
        marks
    }

    fn is_drawn(&self) -> bool {
        self.scripts.size > 0 && (self.pupils.len() > 1 || self.scripts.size <= LARGEST_SHOWN)
    }
}

/// The most common first. With no `starter` given, it is the first of those that do nothing.
fn programs<'a>(
    pupils: &[(&'a ProjectResult, &'a String)],
    summaries: &'a [Summary],
    has_starter: bool,
) -> Vec<Program<'a>> {
    let mut all = IndexMap::new();
    for (&(project, link), summary) in pupils.iter().zip(summaries) {
        let Some(scripts) = &summary.scripts else { continue };
        let starter = scripts.is_starter.then_some("overview-starter");
        let blank = Program { scripts, pupils: Vec::new(), starter };
        let program = all.entry(scripts.fingerprint.as_ref().ok_or(link)).or_insert(blank);
        program.pupils.push((project, link));
    }
    let mut all: Vec<Program> = all.into_values().collect();
    all.sort_by_key(|program| std::cmp::Reverse(program.pupils.len()));
    if let Some(program) = all.iter_mut().find(|it| !has_starter && it.scripts.do_nothing) {
        program.starter = Some("overview-likely-starter");
    }
    all
}
