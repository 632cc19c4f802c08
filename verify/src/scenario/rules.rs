//! `always` and `never`: conditions that are judged after every frame.
//!
//! A rule knows no "last input". Its `change`, `said` and `not_said` are about the frame just run.

use std::sync::Arc;

use scratchproof_engine::instruments::Observed;
use toml::Spanned;

use super::condition::{Condition, Heard, Mark, Mismatch, Verdict};
use super::lines::Lines;
use super::matcher::Written;
use crate::Result;
use crate::play::{Session, Umpire};
use crate::results::{Expected, Fault, Seen};

/// One condition, or a list of them.
pub(super) type WrittenRules = Spanned<Written<Spanned<Condition>, Box<Condition>>>;

/// Rules, and how far one run has come with them. A clone goes on by itself from the same point.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    all: Arc<[Rule]>,
    /// For each rule.
    heard: Vec<Heard>,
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
                    let complaint = format!("a `picture` goes in `expect`, not in `{key}`");
                    return Err(lines.fault(line, complaint));
                }
                all.push(Rule { line, must_hold, condition });
            }
        }
        Ok(Rules { heard: vec![Heard::by_frame(); all.len()], all: all.into() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// To be called before a session's first frame. The method that runs a frame which breaks a rule
    /// then fails, with a [`Fault`] on the rule's line.
    pub(crate) fn apply_to(&self, session: &mut Session) {
        session.umpire = (!self.is_empty()).then(|| self.fork());
    }

    pub(crate) fn test_change(&self) -> bool {
        self.all.iter().any(|rule| rule.condition.tests_change())
    }

    pub(crate) fn observed(&self, session: &Session) -> Observed {
        let mut observed = Observed::default();
        self.all.iter().for_each(|rule| rule.condition.observe(session, &mut observed));
        observed
    }
}

impl Umpire for Rules {
    fn memory(&self) -> Vec<usize> {
        let mut progress = Vec::new();
        self.heard.iter().for_each(|heard| heard.progress(&mut progress));
        progress
    }

    fn fork(&self) -> Box<dyn Umpire> {
        let mut rules = self.clone();
        rules.heard.iter_mut().for_each(Heard::start_over);
        Box::new(rules)
    }

    fn judge_frame(&mut self, session: &mut Session) -> Result<()> {
        // Taken now, so that what a test has set since the last frame is no change.
        let mut mark = Mark::new(session, self.all.iter().map(|rule| &rule.condition));
        session.run_frame()?;
        mark.note_new_clones(session);
        for (rule, heard) in self.all.iter().zip(&mut self.heard) {
            let fault = match rule.test(session, &mark, heard) {
                Ok(None) => continue,
                Ok(Some(mismatch)) => Fault::from(mismatch),
                Err(error) => error.into(),
            };
            return Err(fault.on_line(rule.line).into());
        }
        Ok(())
    }
}

impl Rule {
    fn test(&self, session: &mut Session, mark: &Mark, heard: &mut Heard) -> Verdict {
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
                Some(Mismatch { expected: Expected::Always(Box::new(failure.expected)), ..failure })
            }
            (false, None) => {
                let (facts, suspect) = self.condition.evidence(session, mark, heard, None)?;
                let expected = Expected::Never(Box::new(self.condition.expected()));
                Some(Mismatch { expected, seen: Seen::Facts(facts), suspect })
            }
            (true, None) | (false, Some(_)) => None,
        })
    }
}
