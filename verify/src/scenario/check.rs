//! Plays the steps of one check on one seed.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use scratchproof_sb3::write_atomically;

use super::condition::{Condition, Mark, Mismatch};
use super::file::{Check, beside};
use super::step::{Action, Data};
use super::{Fault, Session};
use crate::{Error, ErrorKind, Picture, Result};

/// Room for text and curves to be drawn a little differently.
const DEFAULT_TOLERANCE: f64 = 0.001;

pub(super) struct Play<'a> {
    pub session: &'a mut Session,
    pub scenario: &'a Path,
    pub writes_pictures: bool,
    pub time_limit: Duration,
}

impl Play<'_> {
    /// The first thing that goes wrong. An `Err` is the tool's fault, not the project's.
    pub fn run(&mut self, check: &Check) -> Result<Option<Fault>> {
        let mut line = check.line;
        let fault = match self.run_steps(check, &mut line) {
            Ok(None) => return Ok(None),
            Ok(Some(Mismatch { expected, seen })) => Fault {
                message: format!("expected {expected}; saw {seen}"),
                expected: Some(expected),
                seen: Some(seen),
                ..Fault::default()
            },
            Err(error) if error.kind() == ErrorKind::Tool => return Err(error),
            Err(error) => Fault::new(error),
        };
        Ok(Some(Fault { line: Some(line), ..fault }))
    }

    fn run_steps(&mut self, check: &Check, line: &mut usize) -> Result<Option<Mismatch>> {
        let start = Instant::now();
        // The green flag's scripts set the scene before the first step meets it.
        self.session.wait(1)?;
        let mut mark = Mark { state: self.session.state()?, speeches: 0 };
        for step in &check.steps {
            *line = step.line;
            let mismatch = match &step.action {
                Action::Expect(condition) => self.expect(condition, &mark)?,
                Action::WaitUntil { condition, max_frames } => {
                    self.wait_until(condition, *max_frames, &mark, start)?
                }
                action => {
                    self.act(action, &mut mark)?;
                    None
                }
            };
            if mismatch.is_some() {
                return Ok(mismatch);
            }
        }
        Ok(None)
    }

    fn act(&mut self, action: &Action, mark: &mut Mark) -> Result<()> {
        let session = &mut *self.session;
        // What happens before the mark is not the project's reaction to this input.
        match action {
            Action::Wait(frames) => return session.wait(*frames),
            Action::Release(key) => return session.release(key),
            Action::Answer(_) => session.wait_for_question()?,
            Action::Set { sprite, data } => {
                let sprite = sprite.as_deref();
                for (name, value) in data {
                    match value {
                        Data::Variable(value) => session.set_in(sprite, name, value.clone())?,
                        Data::List(items) => session.set_list_in(sprite, name, items.clone())?,
                    }
                }
            }
            _ => {}
        }
        *mark = Mark { state: session.state()?, speeches: session.said().len() };
        match action {
            Action::Press { key, times } => (0..*times).try_for_each(|_| session.press(key)),
            Action::Hold(key) => session.hold(key),
            Action::MoveMouse([x, y]) => session.move_mouse(*x, *y),
            Action::Click([x, y]) => session.click(*x, *y),
            Action::ClickSprite(name) => session.click_sprite(name),
            Action::Answer(text) => session.answer(text),
            Action::Broadcast(message) => session.broadcast(message),
            Action::GreenFlag => session.green_flag(),
            _ => Ok(()),
        }
    }

    fn wait_until(
        &mut self,
        condition: &Condition,
        max_frames: u64,
        mark: &Mark,
        start: Instant,
    ) -> Result<Option<Mismatch>> {
        let first = self.session.frame();
        while let Some(mut mismatch) = condition.test(self.session, mark)? {
            if self.session.frame() - first == max_frames {
                mismatch.expected += &format!(", within {max_frames} frames");
                return Ok(Some(mismatch));
            }
            // The engine times its frames, but not the tests between them.
            if start.elapsed() > self.time_limit {
                let seconds = self.time_limit.as_secs_f64();
                return Err(Error::project(format!("the time limit of {seconds} s was passed")));
            }
            self.session.wait(1)?;
        }
        Ok(None)
    }

    fn expect(&mut self, condition: &Condition, mark: &Mark) -> Result<Option<Mismatch>> {
        let mismatch = condition.test(self.session, mark)?;
        let (None, Some(name)) = (&mismatch, &condition.picture) else { return Ok(mismatch) };
        let path = beside(self.scenario, name);
        let stage = self.session.screenshot()?;
        if self.writes_pictures {
            write_atomically(&path, &stage.to_png()?)
                .map_err(|error| Error::tool(error.to_string()))?;
        }
        let reference = read_picture(&path).map_err(|error| Error::tool(error.to_string()))?;
        let difference = stage.difference(&reference);
        let tolerance = condition.tolerance.unwrap_or(DEFAULT_TOLERANCE);
        Ok((difference > tolerance).then(|| Mismatch {
            expected: format!(
                "at most {:.2}% of the stage to differ from {}",
                tolerance * 100.0,
                path.display()
            ),
            seen: format!("{:.2}%", difference * 100.0),
        }))
    }
}

pub(super) fn read_picture(path: &Path) -> Result<Picture> {
    let picture = fs::read(path)
        .map_err(|error| Error::input(error.to_string()))
        .and_then(|bytes| Picture::from_png(&bytes));
    picture.map_err(|error| {
        Error::input(format!(
            "cannot read the picture {}: {error}; make it with --update-pictures",
            path.display()
        ))
    })
}
