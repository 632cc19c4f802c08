//! What the class's own files need of one project, in a form that can pass between workers.

use std::collections::HashSet;

use askama::Template;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{PageFolder, choice, sentence};
use crate::report::Language;
use crate::results::{Cause, Drawing, Piece, ProjectResult, Report, Unjudged};
use crate::text::joined;
use crate::{Error, ErrorKind};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    passed: Vec<bool>,
    /// With whether it is the tool's fault.
    error: Option<(String, bool)>,
    pub(super) remarks: String,
    pub(super) scripts: Option<Scripts>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Scripts {
    /// As text, since JavaScript would round it.
    pub fingerprint: Option<String>,
    pub is_starter: bool,
    pub size: usize,
    /// Whether no hat has a block below it.
    pub do_nothing: bool,
    /// Empty unless the overview may show it.
    pub html: String,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% import "parts.html" as parts %}
{%- for target in drawing.targets %}<h4>{{ target.name }}</h4>{% call parts::scripts(target) %}{% endcall %}{% endfor %}"#
)]
struct Drawn<'a> {
    language: &'a Language,
    drawing: &'a Drawing,
}

impl PageFolder {
    /// To be called in the projects' order. The overview shows only the first of equal programs,
    /// and none that is cut. `drawn` has the fingerprints of those so far.
    pub fn summary(&self, project: &ProjectResult, drawn: &mut HashSet<u64>) -> Summary {
        let language = &self.language;
        let scripts = project.drawing.as_ref().map(|drawing| {
            let mut all = drawing.targets.iter().flat_map(|target| &target.scripts);
            let is_first = drawing.fingerprint.is_some_and(|it| drawn.insert(it));
            Scripts {
                fingerprint: drawing.fingerprint.map(|it| it.to_string()),
                is_starter: self.starter.is_some() && drawing.fingerprint == self.starter,
                size: drawing.size,
                do_nothing: !all
                    .any(|it| matches!(&it[..], [Piece::Command(top), _, ..] if top.is_hat)),
                html: if is_first {
                    Drawn { language, drawing }.to_string()
                } else {
                    String::new()
                },
            }
        });
        Summary {
            passed: project.checks.iter().map(|check| check.ok).collect(),
            error: project.error.as_ref().map(|error| (error.to_string(), project.is_unmarked())),
            remarks: remarks(language, project),
            scripts,
        }
    }
}

impl Report {
    /// Gives a blank report the marks of these summaries, though not the reasons for them.
    #[doc(hidden)]
    #[must_use]
    pub fn filled(self, summaries: &[Summary]) -> Report {
        let fill = |(mut project, summary): (ProjectResult, &Summary)| {
            for (check, passed) in project.checks.iter_mut().zip(&summary.passed) {
                check.record((!passed).then(|| Cause::NotRun.into()));
            }
            let kind = |is_tools| if is_tools { ErrorKind::Tool } else { ErrorKind::Project };
            let error = summary.error.clone();
            project.conclude(error.map(|(text, is_tools)| Error::new(kind(is_tools), text)))
        };
        Report::new(self.engine, self.projects.into_iter().zip(summaries).map(fill).collect())
    }
}

/// With what a pupil's page leaves to the teacher, which is in English.
fn remarks(language: &Language, project: &ProjectResult) -> String {
    let (count, wording) = (skipped(project), language.wording(None));
    let unearned = (count > 0).then(|| say!(language, "overview-unearned", count));
    let failed = project.checks.iter().filter(|it| it.has_failed());
    let causes = failed.filter_map(|check| Some(&check.failure.as_ref()?.cause));
    let stops: IndexSet<String> = causes
        .filter_map(|cause| match wording.plain_cause(cause) {
            Some(plain) => project.error.is_some().then_some(plain),
            None => Some(cause.to_string()),
        })
        .collect();
    let all = choice(language, project).into_iter().chain(stops).chain(unearned);
    joined(all.chain(project.warnings.clone()).map(|it| sentence(language, it)), " ")
}

pub(super) fn skipped(project: &ProjectResult) -> usize {
    project.checks.iter().filter(|check| check.unjudged == Some(Unjudged::Skipped)).count()
}
