use std::fmt::{self, Display};

use indexmap::IndexMap;
use scratchproof_sb3::model::Target;
use serde::Serialize;

use super::rule::{self, Rule};
use crate::text::printable;

const FINDINGS_OF_A_RULE: usize = 100;

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Stops Scratch from opening, running or saving the file.
    Error,
    /// A flaw that Scratch lives with.
    Warning,
    /// Likely a bug in the scripts, which only the `check` command reports.
    Hint,
}

/// One thing that is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The rule's name, such as `dangling-next`, which stays the same between versions.
    pub rule: &'static str,
    /// The name of the sprite, or `Stage`.
    pub target: Option<String>,
    /// The id of the block.
    pub block: Option<String>,
    /// What is wrong.
    pub message: String,
}

impl Finding {
    /// Whether this stops Scratch from opening, running or saving the file.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this matters only to a project on the website.
    pub fn is_upload_limit(&self) -> bool {
        rule::UPLOAD_LIMITS.iter().any(|rule| rule.name == self.rule)
    }
}

/// The place, the message and the rule, as one line that is safe for a terminal.
impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.target, &self.block) {
            (Some(target), Some(block)) => format!("{target}, block `{block}`: "),
            (Some(target), None) => format!("{target}: "),
            (None, _) => String::new(),
        };
        write!(f, "{}{} [{}]", printable(&place), printable(&self.message), self.rule)
    }
}

/// Where a finding is. The default is the project as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<'a> {
    pub target: Option<&'a str>,
    pub block: Option<&'a str>,
}

impl<'a> Place<'a> {
    pub fn of(target: &'a Target) -> Self {
        Place { target: Some(&target.name), block: None }
    }

    pub fn at(target: &'a Target, block: &'a str) -> Self {
        Place { target: Some(&target.name), block: Some(block) }
    }
}

/// Collects findings in bounded room, however broken the file is.
#[derive(Default)]
pub(super) struct Findings {
    list: Vec<Finding>,
    counts: IndexMap<Rule, usize>,
}

impl Findings {
    pub fn add(&mut self, rule: Rule, place: Place<'_>, message: impl Display) {
        let count = self.counts.entry(rule).or_default();
        *count += 1;
        if *count <= FINDINGS_OF_A_RULE {
            self.list.push(finding(rule, place, message));
        }
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.counts.contains_key(&rule)
    }

    pub fn finish(mut self) -> Vec<Finding> {
        for (rule, count) in self.counts {
            if count > FINDINGS_OF_A_RULE {
                let message = format!("{} more of this kind", count - FINDINGS_OF_A_RULE);
                self.list.push(finding(rule, Place::default(), message));
            }
        }
        self.list.sort_by_key(|finding| !finding.is_error());
        self.list
    }
}

fn finding(rule: Rule, place: Place<'_>, message: impl Display) -> Finding {
    let shorten = |name: &str| format!("{name:.200}");
    Finding {
        severity: rule.severity,
        rule: rule.name,
        target: place.target.map(shorten),
        block: place.block.map(shorten),
        message: message.to_string(),
    }
}
