//! `always` and `never`: conditions that are judged after every frame.
//!
//! A rule knows no "last input". Its `change`, `said` and `not_said` are about the frame just run.

use std::sync::Arc;

use toml::Spanned;

use super::condition::{Condition, Heard, Mark, Mismatch};
use super::lines::Lines;
use super::matcher::Written;
use super::{Fault, Session};
use crate::{Error, Result};

/// One condition, or a list of them.
pub(super) type WrittenRules = Spanned<Written<Spanned<Condition>, Box<Condition>>>;

/// Rules, and how far one run has come with them. A clone goes on by itself from the same point.
///
/// To have a run judged, put them into [`Session::rules`] before its first frame. The method that
/// runs a frame which breaks one then fails, and [`breach`](Self::breach) has the details.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    all: Arc<[Rule]>,
    /// For each rule.
    heard: Vec<Heard>,
    breach: Option<Fault>,
}

struct Rule {
    line: usize,
    /// `true` for `always`, and `false` for `never`.
    must_hold: bool,
    condition: Condition,
}

impl Rules {
    pub(super) fn read(
        always: Option<WrittenRules>,
        never: Option<WrittenRules>,
        lines: &Lines,
    ) -> Result<Self> {
        let mut all = Vec::new();
        for (key, must_hold, written) in [("always", true, always), ("never", false, never)] {
            let Some(written) = written else { continue };
            let line = lines.of(&written);
            let conditions: Vec<(usize, Condition)> = match written.into_inner() {
                Written::Table(condition) => vec![(line, *condition)],
                Written::Array(list) if !list.is_empty() => {
                    list.into_iter().map(|it| (lines.of(&it), it.into_inner())).collect()
                }
                _ => {
                    let forms = "a condition such as `{ said = \"Oops\" }`, or a list of them";
                    return Err(lines.fault(line, format!("`{key}` takes {forms}")));
                }
            };
            for (line, mut condition) in conditions {
                condition.settle().map_err(|error| lines.fault(line, error))?;
                if condition.picture.is_some() {
                    return Err(
                        lines.fault(line, format!("a `picture` goes in `expect`, not in `{key}`"))
                    );
                }
                all.push(Rule { line, must_hold, condition });
            }
        }
        Ok(Rules { heard: vec![Heard::by_frame(); all.len()], all: all.into(), breach: None })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The rule that stopped the run, with its line. The run's error is of kind `Project` if the rule
    /// was broken, and of kind `Input` if it names something that the project lacks.
    pub(crate) fn breach(&self) -> Option<&Fault> {
        self.breach.as_ref()
    }

    pub(crate) fn test_change(&self) -> bool {
        self.all.iter().any(|rule| rule.condition.tests_change())
    }

    pub(crate) fn test_mouse(&self) -> bool {
        self.all.iter().any(|rule| rule.condition.tests_mouse())
    }

    pub(crate) fn test_speech(&self) -> bool {
        self.all.iter().any(|rule| rule.condition.any_part_tests_speech())
    }

    /// All that they remember of earlier frames.
    pub(crate) fn memory(&self) -> Vec<usize> {
        let mut progress = Vec::new();
        self.heard.iter().for_each(|heard| heard.progress(&mut progress));
        progress
    }

    /// For a copy of the run, which starts with no past speech.
    pub(super) fn fork(&self) -> Self {
        let mut rules = self.clone();
        rules.heard.iter_mut().for_each(Heard::start_over);
        rules
    }

    /// Runs one frame, and judges it.
    pub(super) fn judge(
        &mut self,
        session: &mut Session,
        run_frame: fn(&mut Session) -> Result<()>,
    ) -> Result<()> {
        // Taken now, so that what a test has set since the last frame is no change.
        let mut mark = Mark::new(session, self.all.iter().map(|rule| &rule.condition));
        run_frame(session)?;
        mark.note_new_clones(session);
        for (rule, heard) in self.all.iter().zip(&mut self.heard) {
            let (fault, error) = match rule.test(session, &mark, heard) {
                Ok(None) => continue,
                Ok(Some(mismatch)) => {
                    let fault = Fault::of(mismatch);
                    let error = Error::project(fault.message.as_str());
                    (fault, error)
                }
                Err(error) => (Fault::new(&error), error),
            };
            self.breach = Some(fault.on_line(rule.line));
            return Err(error);
        }
        Ok(())
    }
}

impl Rule {
    fn test(
        &self,
        session: &mut Session,
        mark: &Mark,
        heard: &mut Heard,
    ) -> Result<Option<Mismatch>> {
        let failure = self.condition.test(session, mark, heard)?;
        if session.frame() == 1 {
            self.condition.check_names(session)?;
            // The green flag's scripts replace whatever the file was saved with.
            if self.condition.tests_change() {
                return Ok(None);
            }
        }
        Ok(match (self.must_hold, failure) {
            (true, Some(failure)) => {
                Some(Mismatch { expected: format!("always: {}", failure.expected), ..failure })
            }
            (false, None) => {
                let facts = self.condition.evidence(session, mark, heard, None)?;
                let seen = if facts.is_empty() { "just that".to_owned() } else { facts.join("; ") };
                let suspect = self.condition.suspect(session, mark, heard)?;
                Some(Mismatch { expected: format!("never: {}", self.condition), seen, suspect })
            }
            (true, None) | (false, Some(_)) => None,
        })
    }
}
