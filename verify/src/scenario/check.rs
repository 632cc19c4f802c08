//! Plays the steps of one check on one seed.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use scratchproof_base::files::Files;
use scratchproof_engine::instruments::BlockName;

use super::condition::{Condition, Heard, Mark, Mismatch, Verdict};
use super::file::{Step, beside};
use super::step::Action;
use super::{Check, FRAMES, Scenario};
use crate::clock::thread_time;
use crate::play::{Move, Session};
use crate::results::{Cause, Expected, Fault, Seen};
use crate::text::shortened;
use crate::{Error, ErrorKind, Picture, Result, Scalar};

/// Room for text and curves to be drawn a little differently.
const DEFAULT_TOLERANCE: f64 = 0.001;

pub(super) struct Play<'a> {
    session: &'a mut Session,
    scenario: &'a Scenario,
    pub writes_pictures: bool,
    time_limit: Duration,
    started: Duration,
    steps_begun: usize,
    /// How often each command had run by the last input, if a page is to tell the story.
    pub counts: Option<BTreeMap<BlockName, u64>>,
}

/// How a check went on one seed.
pub(super) struct Ending {
    /// The first thing that went wrong.
    pub fault: Option<Fault>,
    /// Whether that is more than a lost game: the project lacks a name, or time ran out. Such a run
    /// must not count towards a rate.
    pub is_void: bool,
    /// The last value of each recorded name.
    pub values: Vec<Scalar>,
    pub time_used: Duration,
}

impl<'s> Play<'s> {
    pub fn new(session: &'s mut Session, scenario: &'s Scenario, time_limit: Duration) -> Self {
        session.names = scenario.names.clone();
        let started = thread_time();
        Play {
            session,
            scenario,
            writes_pictures: false,
            time_limit,
            started,
            steps_begun: 0,
            counts: None,
        }
    }

    /// An `Err` is the tool's fault, not the project's.
    pub fn run(&mut self, check: &Check) -> Result<Ending> {
        check.rules.apply_to(self.session);
        let (mut line, mut is_void) = (check.line, false);
        let mut fault = match self.run_steps(check, &mut line) {
            Ok(mismatch) => mismatch.map(|mismatch| Fault::from(mismatch).on_line(line)),
            Err(error) if error.kind() == ErrorKind::Tool => return Err(error),
            Err(error) => {
                is_void = error.kind() == ErrorKind::Input || self.time_used() >= self.time_limit;
                Some(Fault::from(error).on_line(line))
            }
        };
        if let (Some(fault), Some(earlier)) = (&mut fault, &self.counts) {
            fault.story = check.story(self.steps_begun, self.session);
            let now = self.session.player.block_counts().into_iter().flatten();
            fault.story.recent =
                now.filter(|(it, count)| earlier.get(it) < Some(count)).map(|it| it.0).collect();
        }
        let mut values = Vec::new();
        for name in &check.claims.recorded {
            match self.last_value(name) {
                Ok(value) => values.push(value),
                Err(error) if error.kind() == ErrorKind::Tool => return Err(error),
                Err(error) => {
                    if !is_void {
                        (fault, is_void) = (Some(Fault::from(error).on_line(check.line)), true);
                    }
                    values.push(Scalar::default());
                }
            }
        }
        Ok(Ending { fault, is_void, values, time_used: self.time_used() })
    }

    fn last_value(&mut self, name: &str) -> Result<Scalar> {
        if name == FRAMES {
            return Ok(Scalar::Number(self.session.frame() as f64));
        }
        let value = self.session.variable(name)?;
        Ok(value.as_text().map(shortened).map_or(value, Scalar::Text))
    }

    /// The engine counts its frames wherever they run, and this thread also does the tests.
    fn time_used(&self) -> Duration {
        (thread_time() - self.started).max(self.session.player.time_used())
    }

    fn check_time(&self) -> Result<()> {
        if self.time_used() <= self.time_limit {
            return Ok(());
        }
        Err(Cause::TimeLimit(self.time_limit).into())
    }

    fn run_steps(&mut self, check: &Check, line: &mut usize) -> Verdict {
        if let Some(frames) = check.test_frames {
            return self.session.run_test(&check.name, frames).map(|()| None);
        }
        let first = check.steps.first().and_then(|step| match &step.action {
            Action::Move(step) => Some(step),
            _ => None,
        });
        // No script has run yet, so this is as good as before the green flag.
        for step in &check.before {
            *line = step.line;
            self.prepare(&step.action)?;
            if let Action::Move(step) = &step.action {
                self.session.make(step)?;
            }
        }
        *line = check.line;
        // The engine must know before the first frame what to look out for in it.
        self.mark(&check.steps);
        let taken = usize::from(self.session.begin(first)?);
        let mut mark = self.mark(&check.steps);
        (mark.speeches, mark.frame) = (0, 0);
        for (index, step) in check.steps.iter().enumerate().skip(taken) {
            (*line, self.steps_begun) = (step.line, index + 1);
            self.check_time()?;
            if step.action.is_input() {
                // What happens before the mark is not the project's reaction to this input.
                self.prepare(&step.action)?;
                if let Some(counts) = &mut self.counts {
                    *counts = self.session.player.block_counts()?;
                }
                mark = self.mark(&check.steps[index + 1..]);
                mark.input =
                    if let Action::Move(step) = &step.action { step.word() } else { "set" };
            }
            if let Some(mismatch) = self.act(&step.action, &mut mark)? {
                return Ok(Some(mismatch));
            }
            mark.note_new_clones(self.session);
        }
        Ok(None)
    }

    fn mark<'a>(&mut self, coming: &'a [Step]) -> Mark<'a> {
        let actions = coming.iter().map(|step| &step.action).take_while(|it| !it.is_input());
        Mark::new(self.session, actions.filter_map(Action::condition))
    }

    fn prepare(&mut self, action: &Action) -> Result<()> {
        match action {
            Action::Move(Move::Answer(_)) => self.session.wait_for_question(),
            Action::Set { sprite, data } => data
                .iter()
                .try_for_each(|(name, value)| self.session.set_in(sprite.as_deref(), name, value)),
            _ => Ok(()),
        }
    }

    fn act(&mut self, action: &Action, mark: &mut Mark) -> Verdict {
        match action {
            Action::Expect(condition) => return self.expect(condition, mark),
            Action::WaitUntil { condition, max_frames } => {
                return self.wait_until(condition, *max_frames, mark);
            }
            Action::Move(Move::Wait(frames)) => (0..*frames).try_for_each(|_| self.step(mark))?,
            Action::Move(step) => self.session.make(step)?,
            Action::Set { .. } => {}
        }
        Ok(None)
    }

    fn step(&mut self, mark: &mut Mark) -> Result<()> {
        self.session.wait(1)?;
        mark.note_new_clones(self.session);
        self.check_time()
    }

    fn wait_until(&mut self, condition: &Condition, max_frames: u64, mark: &mut Mark) -> Verdict {
        let (first, mut heard) = (self.session.frame(), Heard::from(mark.speeches));
        while let Some(mut mismatch) = condition.test(self.session, mark, &mut heard)? {
            if self.session.frame() - first == max_frames {
                mismatch.expected = Expected::Within(Box::new(mismatch.expected), max_frames);
                return Ok(Some(mismatch));
            }
            self.step(mark)?;
        }
        Ok(None)
    }

    fn expect(&mut self, condition: &Condition, mark: &Mark) -> Verdict {
        let mismatch = condition.test(self.session, mark, &mut Heard::from(mark.speeches))?;
        let (None, Some(name)) = (&mismatch, &condition.picture) else { return Ok(mismatch) };
        let (files, path) = (&*self.scenario.files, beside(&self.scenario.path, name));
        let stage = self.session.screenshot()?;
        if self.writes_pictures {
            files.write(&path, &stage.to_png()?).map_err(|error| Error::tool(error.to_string()))?;
        }
        let reference =
            read_picture(files, &path).map_err(|error| Error::tool(error.to_string()))?;
        let difference = stage.difference(&reference);
        let tolerance = condition.tolerance.unwrap_or(DEFAULT_TOLERANCE);
        let (expected, seen) =
            (Expected::Picture { path, tolerance }, Seen::Difference(difference));
        Ok((difference > tolerance).then_some(Mismatch { expected, seen, suspect: None }))
    }
}

pub(crate) fn read_picture(files: &dyn Files, path: &Path) -> Result<Picture> {
    let unreadable = |cause: &dyn Display| {
        let path = path.display();
        Error::input(format!(
            "cannot read the picture {path}: {cause}; make it with --update-pictures"
        ))
    };
    let bytes = files.read_start(path, usize::MAX).map_err(|error| unreadable(&error))?;
    Picture::from_png(&bytes).map_err(|error| unreadable(&error))
}
