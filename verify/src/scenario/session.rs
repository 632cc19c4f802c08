//! One run of a project, driven as a person would drive it.

use super::names::{self, Names};
use crate::value::number;
use crate::{
    Engine, Error, Event, Input, Options, Picture, Player, Result, Runner, Sb3, Scalar, Sensor,
    State, TargetState,
};

/// A minute of project time.
const FRAMES_FOR_A_QUESTION: u64 = 1_800;
const MOST_SPEECH_BYTES: usize = 64 << 20;
/// What it costs to keep a speech, beyond its text.
const BYTES_A_SPEECH: usize = 64;
/// The spacing of the points that are tried for a click on a sprite, in stage units.
const CLICK_GRID: usize = 3;

/// A running project, for tests written in Rust.
///
/// Time passes only inside these methods, and a frame is 1/30 s. A name that the project lacks is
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
    pub(super) player: Box<dyn Player>,
    pub(super) names: Names,
    /// The messages that may be broadcast.
    messages: Vec<String>,
    frame: u64,
    is_running: bool,
    question: Option<String>,
    said: Vec<String>,
    speakers: Vec<String>,
    speech_bytes: usize,
}

impl Session {
    /// Loads `file` on the native engine with seed 1, and clicks the green flag.
    pub fn new(file: &Sb3) -> Result<Self> {
        let runner = Runner::new(file, Engine::Native, Options::default().pictures(true))?;
        Session::with(&runner, 1)
    }

    /// Starts a run on any engine, with any options and seed, and clicks the green flag.
    pub fn with(runner: &Runner, seed: u64) -> Result<Self> {
        let mut player = runner.start(seed)?;
        player.send(Input::GreenFlag)?;
        Ok(Session {
            player,
            names: Names::default(),
            messages: names::messages(runner.file().project()),
            frame: 0,
            is_running: true,
            question: None,
            said: Vec::new(),
            speakers: Vec::new(),
            speech_bytes: 0,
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
        self.run_until(max_frames, "the condition did not hold", |session| {
            Ok(holds(&session.state()?))
        })
    }

    /// Runs until no script is left running. It is an error if that takes more than `max_frames`.
    pub fn finish(&mut self, max_frames: u64) -> Result<()> {
        // An input since the last frame may have started a script.
        self.is_running = true;
        self.run_until(max_frames, "the scripts did not end", |session| Ok(!session.is_running))
    }

    /// Clicks the green flag again, and runs a frame.
    pub fn green_flag(&mut self) -> Result<()> {
        self.send_and_step(Input::GreenFlag)
    }

    /// Taps a key: one frame down and one frame up. A key is one character, `space`, `enter`,
    /// `up arrow`, `down arrow`, `left arrow` or `right arrow`.
    pub fn press(&mut self, key: &str) -> Result<()> {
        let key = names::key(key)?;
        self.send_and_step(Input::KeyDown(key.clone()))?;
        self.send_and_step(Input::KeyUp(key))
    }

    /// Holds a key down until [`release`](Self::release). It does not repeat, and no time passes.
    pub fn hold(&mut self, key: &str) -> Result<()> {
        self.player.send(Input::KeyDown(names::key(key)?))
    }

    /// Lets go of a key. No time passes.
    pub fn release(&mut self, key: &str) -> Result<()> {
        self.player.send(Input::KeyUp(names::key(key)?))
    }

    /// Moves the mouse, in stage coordinates. No time passes.
    pub fn move_mouse(&mut self, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> {
        let [x, y] = on_stage([x.into(), y.into()])?;
        self.player.send(Input::Mouse { x, y, down: false })
    }

    /// Clicks a point: one frame down and one frame up.
    pub fn click(&mut self, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> {
        let [x, y] = on_stage([x.into(), y.into()])?;
        self.send_and_step(Input::Mouse { x, y, down: true })?;
        self.send_and_step(Input::Mouse { x, y, down: false })
    }

    /// Clicks a point where the sprite, or its front clone, can be seen.
    pub fn click_sprite(&mut self, name: &str) -> Result<()> {
        let state = self.state()?;
        let name = self.names.sprite(&state, name)?.name.as_str();
        let shown = || state.targets.iter().filter(|target| is_clickable(target));
        let unseen =
            |why: &str| Error::project(format!("cannot click \"{name}\", because it is {why}"));
        let front = shown().filter(|target| target.name == name).max_by_key(|target| target.layer);
        let front = front.ok_or_else(|| unseen("hidden"))?;
        let mut covers: Vec<&str> = shown()
            .filter(|target| target.layer > front.layer)
            .map(|target| target.name.as_str())
            .collect();
        covers.sort_unstable();
        covers.dedup();
        'points: for [x, y] in points_around(front) {
            self.move_mouse(x, y)?;
            if !self.player.is_touching(name, &Sensor::Mouse)? {
                continue;
            }
            for cover in &covers {
                if self.player.is_touching(cover, &Sensor::Mouse)? {
                    continue 'points;
                }
            }
            return self.click(x, y);
        }
        Err(unseen("covered by other sprites, blank or off the stage"))
    }

    /// Waits up to a minute of project time for a question, answers it, and runs a frame.
    pub fn answer(&mut self, text: &str) -> Result<()> {
        self.wait_for_question()?;
        self.send_and_step(Input::Answer(text.to_owned()))
    }

    /// Broadcasts a message, and runs a frame.
    pub fn broadcast(&mut self, message: &str) -> Result<()> {
        let message = self.names.message(&self.messages, message)?.to_owned();
        self.send_and_step(Input::Broadcast(message))
    }

    /// Sets a variable of the stage, or of the one sprite that has it. No time passes.
    pub fn set(&mut self, name: &str, value: impl Into<Scalar>) -> Result<()> {
        self.set_in(None, name, value.into())
    }

    /// Replaces the items of a list of the stage, or of the one sprite that has it.
    pub fn set_list<T: Into<Scalar>>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
    ) -> Result<()> {
        self.set_list_in(None, name, items.into_iter().map(Into::into).collect())
    }

    /// A variable of the stage, or of the one sprite that has it.
    pub fn variable(&mut self, name: &str) -> Result<Scalar> {
        if let Some(value) = self.player.variable(None, name)? {
            return Ok(value);
        }
        let state = self.state()?;
        Ok(self.names.variable(&state, None, name)?.value.clone())
    }

    /// A list of the stage, or of the one sprite that has it.
    pub fn list(&mut self, name: &str) -> Result<Vec<Scalar>> {
        if let Some(items) = self.player.list(None, name)? {
            return Ok(items);
        }
        let state = self.state()?;
        Ok(self.names.list(&state, None, name)?.value.clone())
    }

    /// A sprite's pose and its own data.
    pub fn sprite(&mut self, name: &str) -> Result<TargetState> {
        let state = self.state()?;
        self.names.sprite(&state, name).cloned()
    }

    /// How many clones a sprite has.
    pub fn clone_count(&mut self, name: &str) -> Result<usize> {
        let state = self.state()?;
        let sprite = self.names.sprite(&state, name)?;
        Ok(state.clones(&sprite.name).count())
    }

    /// Whether a sprite or one of its clones touches `other`: a sprite's name, `edge`, `mouse` or
    /// a colour such as `#ff0000`.
    pub fn is_touching(&mut self, sprite: &str, other: &str) -> Result<bool> {
        let state = self.state()?;
        let sprite = self.names.sprite(&state, sprite)?;
        let sensor = self.names.sensor(&state, other)?;
        self.player.is_touching(&sprite.name, &sensor)
    }

    /// All that has been said or thought so far, in full and in order, but for empty text.
    pub fn said(&self) -> &[String] {
        &self.said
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

    /// The speech from the index `first` on, of one sprite or of all.
    pub(super) fn said_since(&self, first: usize, sprite: Option<&str>) -> Vec<&str> {
        let speech = self.speakers.iter().zip(&self.said).skip(first);
        speech
            .filter(|(speaker, _)| sprite.is_none_or(|sprite| sprite == speaker.as_str()))
            .map(|(_, text)| text.as_str())
            .collect()
    }

    pub(super) fn wait_for_question(&mut self) -> Result<()> {
        self.run_until(FRAMES_FOR_A_QUESTION, "no question was asked", |session| {
            Ok(session.question.is_some())
        })
    }

    pub(super) fn set_in(&mut self, sprite: Option<&str>, name: &str, value: Scalar) -> Result<()> {
        let state = self.state()?;
        let found = self.names.variable(&state, sprite, name)?;
        self.player.set_variable(found.owner, found.name, value)
    }

    pub(super) fn set_list_in(
        &mut self,
        sprite: Option<&str>,
        name: &str,
        items: Vec<Scalar>,
    ) -> Result<()> {
        let state = self.state()?;
        let found = self.names.list(&state, sprite, name)?;
        self.player.set_list(found.owner, found.name, items)
    }

    fn run_until(
        &mut self,
        max_frames: u64,
        complaint: &str,
        mut holds: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let first = self.frame;
        while !holds(self)? {
            if self.frame - first == max_frames {
                return Err(Error::project(format!("{complaint} within {max_frames} frames")));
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
        self.frame += 1;
        let frame = self.player.step()?;
        self.is_running = frame.is_running;
        self.question = frame.question;
        for event in frame.events {
            if let Event::Speech { sprite, text, .. } = event
                && !text.is_empty()
            {
                self.speech_bytes += BYTES_A_SPEECH + sprite.len() + text.len();
                if self.speech_bytes > MOST_SPEECH_BYTES {
                    let limit = MOST_SPEECH_BYTES >> 20;
                    return Err(Error::project(format!("the project said more than {limit} MiB")));
                }
                self.speakers.push(sprite);
                self.said.push(text);
            }
        }
        Ok(())
    }
}

pub(super) fn on_stage([x, y]: [f64; 2]) -> Result<[f64; 2]> {
    if x.abs() <= 240.0 && y.abs() <= 180.0 {
        return Ok([x, y]);
    }
    Err(Error::input(format!(
        "({x}, {y}) is off the stage; x goes from -240 to 240, and y from -180 to 180"
    )))
}

fn is_clickable(target: &TargetState) -> bool {
    let ghost = target.effects.get("ghost").and_then(number).unwrap_or(0.0);
    !target.is_stage && target.visible && ghost < 100.0
}

/// Points all over the stage, nearest first: a costume need not cover its sprite's position.
fn points_around(sprite: &TargetState) -> Vec<[f64; 2]> {
    let centre_x = number(&sprite.x).unwrap_or(0.0).clamp(-239.0, 239.0);
    let centre_y = number(&sprite.y).unwrap_or(0.0).clamp(-179.0, 179.0);
    let mut points = vec![[centre_x, centre_y]];
    for x in (-239_i32..240).step_by(CLICK_GRID) {
        points.extend((-179_i32..180).step_by(CLICK_GRID).map(|y| [f64::from(x), f64::from(y)]));
    }
    let distance = |[x, y]: [f64; 2]| (x - centre_x).abs() + (y - centre_y).abs();
    points.sort_by(|left, right| distance(*left).total_cmp(&distance(*right)));
    points
}
