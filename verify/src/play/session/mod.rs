//! One run of a project, driven as a person would drive it.

mod data;
mod hands;
mod inside;
mod sliders;

use std::collections::VecDeque;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::data::position;
use self::hands::Hands;
pub(crate) use self::hands::{FRAMES_OF_A_TAP, on_stage};
use self::inside::Inside;
pub(crate) use self::sliders::Slider;
use super::{Audience, Names, Runner, names, play_frame};
use crate::results::{Awaited, Cause};
use crate::{Engine, Error, Event, Input, Options, Picture, Player, Result, Sb3, State};
use scratchproof_engine::instruments::{Selection, Targets};

/// A minute of project time.
const FRAMES_FOR_A_QUESTION: u64 = 1_800;
const MOST_SPEECH_BYTES: usize = 64 << 20;
/// What it costs to keep a speech, beyond its text.
const BYTES_A_SPEECH: usize = 64;
/// The last so many lines of `log` are kept.
const LOG_LINES: usize = 50;
const LOG_LINE_LETTERS: usize = 500;

/// One thing that was said or thought.
pub(crate) struct Speech<'a> {
    pub text: &'a str,
    /// What the bubble shows of a number that it rounds.
    pub rounded: Option<&'a str>,
    pub frame: u64,
}

/// What a project has said and logged.
#[derive(Default)]
struct Transcript {
    said: Vec<String>,
    /// For each speech, the sprite and what its bubble shows of a number that it rounds.
    speakers: Vec<(String, Option<String>)>,
    /// For each speech, its frame.
    speech_frames: Vec<u64>,
    speech_bytes: usize,
    log: VecDeque<String>,
    dropped_log_lines: usize,
}

/// Judges every frame of a session, whichever method runs it.
pub(crate) trait Umpire: Send {
    /// Runs one frame with [`Session::run_frame`], and judges it.
    fn judge_frame(&mut self, session: &mut Session) -> Result<()>;

    /// For a copy of the run, which starts with no past speech.
    fn fork(&self) -> Box<dyn Umpire>;

    /// All that it remembers of earlier frames.
    fn memory(&self) -> Vec<usize>;
}

/// A running project, for tests written in Rust.
///
/// Time passes only inside these methods, and a frame is 33 ms. A name that the project lacks is
/// an error that gives the nearest one.
///
/// ```no_run
/// use scratchproof_verify::{Sb3, Scalar, scenario::Session};
///
/// let mut game = Session::new(&Sb3::open("game.sb3")?)?;
/// game.wait(1)?;
/// game.press("space")?;
/// assert_eq!(game.variable("score")?, Scalar::from(1));
/// # Ok::<(), scratchproof_verify::Error>(())
/// ```
pub struct Session {
    pub(crate) player: Box<dyn Player>,
    pub(crate) names: Names,
    pub(crate) file: Sb3,
    pub(crate) umpire: Option<Box<dyn Umpire>>,
    pub(crate) inside: Inside,
    /// The sprites and the names of their data, with no values.
    directory: Arc<State>,
    hands: Hands,
    /// The messages that may be broadcast.
    messages: Arc<[String]>,
    frame: u64,
    is_running: bool,
    pub(crate) may_wake: bool,
    pub(super) question: Option<String>,
    transcript: Transcript,
    pub(crate) audience: Option<Box<Audience<Box<dyn Write + Send>>>>,
}

impl Session {
    /// Loads `file` on the native engine with seed 1, and clicks the green flag.
    pub fn new(file: &Sb3) -> Result<Self> {
        let runner = Runner::new(file, Engine::Native, Options::default().pictures(true))?;
        Session::with(&runner, 1)
    }

    /// Starts a run on any engine, with any options and seed, and clicks the green flag.
    pub fn with(runner: &Runner, seed: u64) -> Result<Self> {
        let mut session = Session::before_the_flag(runner, seed)?;
        session.player.send(Input::GreenFlag)?;
        Ok(session)
    }

    pub(crate) fn before_the_flag(runner: &Runner, seed: u64) -> Result<Self> {
        let mut player = runner.start(seed)?;
        let names = Selection { items: 0..0, letters: 0, ..Selection::whole(Targets::All) };
        let directory = Arc::new(player.snapshot(&names)?.into());
        Ok(Session {
            directory,
            hands: Hands::default(),
            player,
            names: Names::default(),
            file: runner.file().clone(),
            umpire: None,
            inside: Inside::default(),
            messages: names::messages(runner.file().project()).into(),
            frame: 0,
            is_running: true,
            may_wake: false,
            question: None,
            transcript: Transcript::default(),
            audience: None,
        })
    }

    /// Runs this many frames.
    pub fn wait(&mut self, frames: u64) -> Result<()> {
        (0..frames).try_for_each(|_| self.step())
    }

    /// Runs until `holds` does, which may be at once. It is an error if that takes more than
    /// `max_frames`.
    pub fn wait_until(
        &mut self,
        max_frames: u64,
        mut holds: impl FnMut(&State) -> bool,
    ) -> Result<()> {
        self.run_until(max_frames, Awaited::Condition, |session| Ok(holds(&session.state()?)))
    }

    /// Runs until no script is left running. It is an error if that takes more than `max_frames`.
    pub fn finish(&mut self, max_frames: u64) -> Result<()> {
        // An input since the last frame may have started a script.
        self.is_running = true;
        self.run_until(max_frames, Awaited::End, |session| Ok(!session.is_running))
    }

    /// Clicks the green flag again, and runs a frame.
    pub fn green_flag(&mut self) -> Result<()> {
        self.send_and_step(Input::GreenFlag)
    }

    /// Waits up to a minute of project time for a question, answers it, and runs a frame.
    pub fn answer(&mut self, text: &str) -> Result<()> {
        self.wait_for_question()?;
        self.send_and_step(Input::Answer(text.to_owned()))
    }

    /// Broadcasts a message, and runs a frame.
    pub fn broadcast(&mut self, message: &str) -> Result<()> {
        let message = self.names.message(&self.messages, message)?;
        self.send_and_step(Input::Broadcast(message))
    }

    /// Gives the next random blocks these results, in place of any that were fixed before. No time
    /// passes. A frame fails if one of its blocks cannot give the result that is next.
    pub fn fix_draws(&mut self, results: &[f64]) -> Result<()> {
        self.player.fix_draws(results)
    }

    /// All that has been said or thought so far, in full and in order, but for empty text.
    pub fn said(&self) -> &[String] {
        &self.transcript.said
    }

    /// The question that waits for an answer.
    pub fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    /// Whether a script was still running or waiting after the last frame.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Frames run so far.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Everything that the stage, each sprite and each clone holds.
    pub fn state(&mut self) -> Result<State> {
        self.player.state()
    }

    /// The stage as a player would see it.
    pub fn screenshot(&mut self) -> Result<Picture> {
        self.player.screenshot()
    }

    /// A copy that goes on by itself, and has forgotten what was said.
    pub(crate) fn fork(&self) -> Result<Self> {
        let player = self.player.fork();
        Ok(Session {
            player: player.ok_or_else(|| Error::tool("this engine cannot copy a run"))?,
            names: self.names.clone(),
            file: self.file.clone(),
            umpire: self.umpire.as_ref().map(|umpire| umpire.fork()),
            inside: self.inside.clone(),
            directory: Arc::clone(&self.directory),
            hands: self.hands.clone(),
            messages: Arc::clone(&self.messages),
            question: self.question.clone(),
            transcript: Transcript::default(),
            audience: None,
            ..*self
        })
    }

    /// The speeches with these indices, of one sprite or of all.
    pub(crate) fn speeches(
        &self,
        indices: Range<usize>,
        sprite: Option<&str>,
    ) -> impl DoubleEndedIterator<Item = Speech<'_>> {
        let Transcript { said, speakers, speech_frames, .. } = &self.transcript;
        let is_heard = move |&index: &usize| sprite.is_none_or(|it| it == speakers[index].0);
        indices.filter(is_heard).map(move |index| Speech {
            text: &said[index],
            rounded: speakers[index].1.as_deref(),
            frame: speech_frames[index],
        })
    }

    /// Who said each speech.
    pub(crate) fn speakers(&self) -> &[(String, Option<String>)] {
        &self.transcript.speakers
    }

    pub(crate) fn wait_for_question(&mut self) -> Result<()> {
        self.run_until(FRAMES_FOR_A_QUESTION, Awaited::Question, |session| {
            Ok(session.question.is_some())
        })
    }

    fn run_until(
        &mut self,
        max_frames: u64,
        awaited: Awaited,
        mut holds: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let first = self.frame;
        while !holds(self)? {
            if self.frame - first == max_frames {
                return Err(Cause::Waited(awaited, max_frames).into());
            }
            self.step()?;
        }
        Ok(())
    }

    fn send_and_step(&mut self, input: Input) -> Result<()> {
        self.player.send(input)?;
        self.step()
    }

    fn step(&mut self) -> Result<()> {
        let Some(mut umpire) = self.umpire.take() else { return self.run_frame() };
        let outcome = umpire.judge_frame(self);
        self.umpire = Some(umpire);
        outcome
    }

    pub(crate) fn run_frame(&mut self) -> Result<()> {
        self.repeat_key()?;
        self.frame += 1;
        let step = play_frame(self.player.as_mut());
        let attended = self.audience.as_mut().map(|it| it.attend(self.player.as_mut(), &step));
        for line in step.log {
            self.transcript.log.push_back(line.chars().take(LOG_LINE_LETTERS).collect());
            if self.transcript.log.len() > LOG_LINES {
                self.transcript.log.pop_front();
                self.transcript.dropped_log_lines += 1;
            }
        }
        let speech = self.inside.note(step.frame.events, self.frame);
        let heard = self.hear(speech);
        // The first limit is the one to report.
        step.outcome?;
        (self.is_running, self.may_wake) = (step.frame.is_running, step.frame.may_wake);
        self.question = step.frame.question;
        heard.and(attended.unwrap_or(Ok(())))
    }

    /// The last lines of the source's `log`.
    pub(crate) fn log(&self) -> Vec<String> {
        let Transcript { log, dropped_log_lines: dropped, .. } = &self.transcript;
        let note = || format!("({dropped} earlier lines; `run --scenario` prints them all)");
        (*dropped > 0).then(note).into_iter().chain(log.iter().cloned()).collect()
    }

    fn hear(&mut self, events: Vec<Event>) -> Result<()> {
        for event in events {
            if let Event::Speech { sprite, text, rounded, .. } = event
                && !text.is_empty()
            {
                self.transcript.speech_bytes += BYTES_A_SPEECH + sprite.len() + text.len();
                if self.transcript.speech_bytes > MOST_SPEECH_BYTES {
                    return Err(Cause::TooMuchSpeech(MOST_SPEECH_BYTES).into());
                }
                self.transcript.speakers.push((sprite, rounded));
                self.transcript.speech_frames.push(self.frame);
                self.transcript.said.push(text);
            }
        }
        Ok(())
    }
}
