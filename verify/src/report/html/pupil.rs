//! A pupil's page. It is made from that pupil's result alone, so it can be handed back as it is.

use std::path::Path;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use scratchproof_base::files::Files;

use super::card::Card;
use super::{PageFolder, STYLE, choice, percent, sentence};
use crate::report::Language;
use crate::report::marks::file_name;
use crate::results::{CheckResult, Likeliest, ProjectResult, Role, Unjudged};

/// Of the points.
const NEARLY_ALL: f64 = 0.7;

#[derive(Template)]
#[template(path = "pupil.html")]
pub(super) struct PupilPage<'a> {
    file: &'a str,
    files: &'a dyn Files,
    language: &'a Language,
    project: &'a ProjectResult,
    passed: Vec<&'a CheckResult>,
    untried: Vec<&'a CheckResult>,
    cards: Vec<Card<'a>>,
}

impl<'a> PupilPage<'a> {
    pub fn new(file: &'a str, project: &'a ProjectResult, folder: &'a PageFolder) -> Self {
        let (files, language) = (&*folder.files, &folder.language);
        let mut cards: Vec<Card> = Vec::new();
        for check in project.checks.iter().filter(|check| check.has_failed()) {
            let Some(fault) = &check.failure else { continue };
            match cards.iter_mut().find(|card| card.fault.has_cause_of(fault)) {
                Some(card) => card.checks.push(check),
                None => cards.push(Card { language, fault, checks: vec![check] }),
            }
        }
        cards.sort_by_key(|card| std::cmp::Reverse(card.checks.len()));
        let passed = project.checks.iter().filter(|check| check.ok).collect();
        let untried = project.checks.iter().filter(|check| check.unjudged.is_some()).collect();
        PupilPage { file, files, language, project, passed, untried, cards }
    }

    fn name(&self) -> &str {
        self.project.student.as_deref().unwrap_or(file_name(&self.project.project))
    }

    fn encouragement(&self) -> String {
        let (project, passed) = (self.project, self.passed.len());
        let share = project.points / project.max_points;
        let count = project.checks.iter().filter(|check| check.has_failed()).count();
        let id = match count {
            _ if project.error.is_some() => "page-stopped",
            0 if passed == project.checks.len() => "page-all",
            0 => "page-none-failed",
            _ if passed == 0 => "page-nothing-yet",
            // Blank work passes every "does not", so a few points alone earn no praise.
            1 if share >= NEARLY_ALL => "page-nearly",
            2.. if share > 0.5 => "page-good-start",
            _ => "page-to-fix",
        };
        say!(self.language, id, count)
    }

    /// Which file was marked.
    fn source(&self) -> Option<String> {
        let (project, language) = (self.project, self.language);
        let marked = || say!(language, "page-marked", file = file_name(&project.project));
        let source = choice(language, project).or_else(|| project.error.is_none().then(marked));
        source.map(|source| sentence(language, source))
    }

    fn heading_of(&self, likeliest: &Likeliest) -> String {
        let who = self.language.wording(None).quoted(&likeliest.place.sprite);
        say!(self.language, "page-look", who)
    }

    fn reason_for(&self, likeliest: &Likeliest) -> String {
        let reason = match &likeliest.role {
            Role::Hinted(bug) => bug.advice(self.language),
            role => say!(self.language, format!("role-{role:?}")),
        };
        sentence(self.language, reason)
    }

    /// The stage at that moment, in Base64.
    fn picture(&self, card: &Card) -> Option<String> {
        let path = Path::new(card.fault.screenshot.as_ref()?);
        Some(BASE64_STANDARD.encode(self.files.read(path, usize::MAX).ok()?))
    }

    fn why_untried(&self, check: &CheckResult) -> Option<String> {
        Some(match check.unjudged? {
            Unjudged::Skipped => sentence(self.language, check.failure.as_ref()?),
            Unjudged::Broken => self.language.text("page-broken"),
        })
    }
}
