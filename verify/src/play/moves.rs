//! The steps that act on a project and test nothing, and how a file spells them.

use std::fmt::{self, Display};

use scratchproof_engine::Input;
use scratchproof_engine::instruments::Act;

use super::{FRAMES_OF_A_TAP, Session};
use crate::text::printable;
use crate::{Result, Scalar};

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Move {
    /// The key is down for `frames` each time.
    Press {
        key: String,
        times: u64,
        frames: u64,
    },
    Hold(Held),
    #[strum(to_string = "hold")]
    HoldWithoutRepeat(String),
    Release(Held),
    #[strum(to_string = "move_mouse")]
    Point([f64; 2]),
    #[strum(to_string = "move_mouse")]
    PointAt(String),
    #[strum(to_string = "place")]
    Put {
        sprite: String,
        at: Spot,
    },
    Click(Spot),
    Drag {
        sprite: String,
        to: [f64; 2],
    },
    Answer(String),
    Broadcast(String),
    /// With the frames that follow it.
    GreenFlag(u64),
    StopSign,
    Slide {
        variable: String,
        to: f64,
    },
    Loudness(f64),
    Draws(Vec<f64>),
    #[strum(to_string = "wait_frames")]
    Wait(u64),
}

/// What a player can hold down.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Held {
    Key(String),
    Mouse,
}

/// What a player can click, or put a sprite on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spot {
    Sprite(String),
    Point([f64; 2]),
}

impl Move {
    /// As a person taps a key.
    pub(crate) fn taps(key: String, times: u64) -> Self {
        Move::Press { key, times, frames: FRAMES_OF_A_TAP }
    }

    /// The key that a file writes it with.
    pub(crate) fn word(&self) -> &'static str {
        self.into()
    }

    /// Whether `change` and `said` are measured anew from this step.
    pub(crate) fn is_input(&self) -> bool {
        !matches!(self, Move::Wait(_) | Move::Release(_) | Move::Draws(_))
    }
}

impl Session {
    pub(crate) fn make(&mut self, step: &Move) -> Result<()> {
        match step {
            Move::Press { key, times, frames } => {
                (0..*times).try_for_each(|_| self.tap(key, *frames))
            }
            Move::Hold(Held::Key(key)) => self.hold(key),
            Move::HoldWithoutRepeat(key) => self.hold_without_repeat(key),
            Move::Release(Held::Key(key)) => self.release(key),
            Move::Hold(Held::Mouse) => self.set_button(true),
            Move::Release(Held::Mouse) => self.set_button(false),
            Move::Point([x, y]) => self.move_mouse(*x, *y),
            Move::PointAt(name) => {
                let [x, y] = self.spot_on(name, "point at")?;
                self.move_mouse(x, y)
            }
            Move::Put { sprite, at } => self.put(sprite, at),
            Move::Click(Spot::Point([x, y])) => self.click(*x, *y),
            Move::Click(Spot::Sprite(name)) => self.click_sprite(name),
            Move::Drag { sprite, to } => self.drag(sprite, *to),
            Move::Answer(text) => self.answer(text),
            Move::Broadcast(message) => self.broadcast(message),
            // Both close the question's box at once, so no answer can follow in the same instant.
            Move::GreenFlag(frames) => {
                self.question = None;
                self.player.send(Input::GreenFlag).and_then(|()| self.wait(*frames))
            }
            Move::StopSign => {
                self.question = None;
                self.player.meddle(Act::Stop)
            }
            Move::Slide { variable, to } => self.slide(variable, *to),
            Move::Loudness(level) => self.player.meddle(Act::Loudness(*level)),
            Move::Draws(results) => self.fix_draws(results),
            Move::Wait(frames) => self.wait(*frames),
        }
    }

    /// Runs the frame in which the green flag's scripts set the scene. If the `first` step is one of
    /// draws, it comes before that frame, and this gives `true`.
    pub(crate) fn begin(&mut self, first: Option<&Move>) -> Result<bool> {
        let draws = first.filter(|step| matches!(step, Move::Draws(_)));
        draws.map_or(Ok(()), |draws| self.make(draws))?;
        self.wait(1).map(|()| draws.is_some())
    }
}

/// A value as TOML on one line, which is safe on a terminal.
pub(crate) fn in_toml(value: &Scalar) -> String {
    match value {
        Scalar::Bool(_) => value.to_string(),
        Scalar::Number(number) if number.abs() < 1e15 => value.to_string(),
        Scalar::Number(number) if number.is_finite() => format!("{number:e}"),
        other => {
            let spell = |letter: char| match letter {
                '"' | '\\' => format!("\\{letter}"),
                _ if printable(letter.encode_utf8(&mut [0; 4])).starts_with('\\') => {
                    format!("\\U{:08x}", u32::from(letter))
                }
                _ => letter.to_string(),
            };
            format!("\"{}\"", other.to_string().chars().map(spell).collect::<String>())
        }
    }
}

fn text(text: &str) -> String {
    in_toml(&text.into())
}

fn numbers(numbers: &[f64]) -> String {
    let numbers: Vec<_> = numbers.iter().map(|&number| in_toml(&number.into())).collect();
    format!("[{}]", numbers.join(", "))
}

impl Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text(if let Held::Key(key) = self { key } else { "mouse" }))
    }
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Spot::Sprite(name) => text(name),
            Spot::Point(point) => numbers(point),
        })
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match self {
            Move::Press { key, times, frames } => {
                let times = (*times != 1).then(|| format!(", times = {times}"));
                let frames = (*frames != FRAMES_OF_A_TAP).then(|| format!(", frames = {frames}"));
                [Some(text(key)), times, frames].into_iter().flatten().collect()
            }
            Move::Hold(held) | Move::Release(held) => held.to_string(),
            Move::HoldWithoutRepeat(key) => format!("{}, repeat = false", text(key)),
            Move::Point(point) => numbers(point),
            Move::PointAt(words) | Move::Answer(words) | Move::Broadcast(words) => text(words),
            Move::Put { sprite, at } => format!("{}, at = {at}", text(sprite)),
            Move::Click(place) => place.to_string(),
            Move::Drag { sprite, to } => format!("{}, to = {}", text(sprite), numbers(to)),
            Move::GreenFlag(1) | Move::StopSign => "true".to_owned(),
            Move::GreenFlag(frames) => format!("true, frames = {frames}"),
            Move::Slide { variable, to } => {
                format!("{}, to = {}", text(variable), in_toml(&(*to).into()))
            }
            Move::Loudness(level) => level.to_string(),
            Move::Draws(results) => numbers(results),
            Move::Wait(frames) => frames.to_string(),
        };
        write!(f, "{{ {} = {value} }}", self.word())
    }
}
