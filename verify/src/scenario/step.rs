//! One step of a check, from how it is written to what it does.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::condition::Condition;
use super::matcher::Written;
use crate::play::{FRAMES_OF_A_TAP, Held, Move, Spot, key_named, on_stage};
use crate::{Error, Result, Scalar};
use scratchproof_engine::instruments::Data;

const FRAMES_A_SECOND: f64 = 30.0;
/// Ten seconds of project time.
const DEFAULT_MAX_FRAMES: u64 = 300;

/// A step as the file has it: one action, and the keys that go with that action.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenStep {
    press: Option<Scalar>,
    hold: Option<Scalar>,
    release: Option<Scalar>,
    move_mouse: Option<Written<f64, IgnoredAny>>,
    place: Option<Scalar>,
    at: Option<Written<f64, IgnoredAny>>,
    click: Option<Written<f64, IgnoredAny>>,
    drag: Option<Scalar>,
    slide: Option<Scalar>,
    to: Option<Written<f64, IgnoredAny>>,
    stop_sign: Option<bool>,
    loudness: Option<f64>,
    answer: Option<Scalar>,
    broadcast: Option<Scalar>,
    green_flag: Option<bool>,
    set: Option<IndexMap<String, Written<Scalar, IgnoredAny>>>,
    draws: Option<Vec<f64>>,
    wait_frames: Option<u64>,
    wait_seconds: Option<f64>,
    wait_until: Option<Box<Condition>>,
    expect: Option<Box<Condition>>,
    times: Option<u64>,
    frames: Option<u64>,
    repeat: Option<bool>,
    max_frames: Option<u64>,
    sprite: Option<String>,
}

pub(super) enum Action {
    Move(Move),
    Set { sprite: Option<String>, data: Vec<(String, Data)> },
    WaitUntil { condition: Box<Condition>, max_frames: u64 },
    Expect(Box<Condition>),
}

impl Action {
    pub fn condition(&self) -> Option<&Condition> {
        match self {
            Action::WaitUntil { condition, .. } | Action::Expect(condition) => Some(&**condition),
            _ => None,
        }
    }

    /// Whether `change` and `said` are measured anew from this step.
    pub fn is_input(&self) -> bool {
        match self {
            Action::Move(step) => step.is_input(),
            other => other.condition().is_none(),
        }
    }
}

impl WrittenStep {
    /// In version 1, a key went down once: for one frame in a tap, and with no repeat when held.
    pub fn migrate_from_version_1(&mut self) {
        self.frames = self.frames.or(self.press.as_ref().map(|_| 1));
        self.repeat = self.repeat.or(self.hold.as_ref().map(|_| false));
    }

    pub fn into_action(self) -> Result<Action> {
        let takes_frames = self.press.is_some() || self.green_flag.is_some();
        let takes_goal = self.drag.is_some() || self.slide.is_some();
        let companions = [
            ("times", self.times.is_some(), "press", self.press.is_some()),
            ("frames", self.frames.is_some(), "press` or `green_flag", takes_frames),
            ("repeat", self.repeat.is_some(), "hold", self.hold.is_some()),
            ("max_frames", self.max_frames.is_some(), "wait_until", self.wait_until.is_some()),
            ("sprite", self.sprite.is_some(), "set", self.set.is_some()),
            ("to", self.to.is_some(), "drag` or `slide", takes_goal),
            ("at", self.at.is_some(), "place", self.place.is_some()),
        ];
        let stray = companions.iter().find(|(_, is_given, _, has_action)| *is_given && !has_action);
        if let Some((companion, _, action, _)) = stray {
            return Err(Error::input(format!("here `{companion}` can only go with `{action}`")));
        }
        let times = self.times.unwrap_or(1);
        let frames = self.frames.unwrap_or(if self.press.is_some() { FRAMES_OF_A_TAP } else { 1 });
        let max_frames = self.max_frames.unwrap_or(DEFAULT_MAX_FRAMES);
        let press = |key| Move::Press { key, times, frames };
        let moves = [
            self.press.map(|name| key_named(&name.to_string()).map(press)),
            self.hold.map(|name| hold(&name, self.repeat.unwrap_or(true))),
            self.release.map(|name| held(&name).map(Move::Release)),
            self.move_mouse.map(move_mouse),
            self.place.map(|sprite| put(sprite.to_string(), self.at)),
            self.click.map(|written| spot("click", written).map(Move::Click)),
            self.drag.map(|sprite| drag(sprite.to_string(), &self.to)),
            self.slide.map(|variable| slide(variable.to_string(), &self.to)),
            self.stop_sign.filter(|&is_clicked| is_clicked).map(|_| Ok(Move::StopSign)),
            self.loudness.map(loudness),
            self.answer.map(|text| Ok(Move::Answer(text.to_string()))),
            self.broadcast.map(|message| Ok(Move::Broadcast(message.to_string()))),
            self.green_flag.filter(|&is_clicked| is_clicked).map(|_| Ok(Move::GreenFlag(frames))),
            self.draws.map(draws),
            self.wait_frames.map(|frames| Ok(Move::Wait(frames))),
            self.wait_seconds.map(wait_seconds),
        ];
        let others = [
            self.set.map(|data| set(self.sprite, data)),
            self.wait_until.map(|condition| wait_until(condition, max_frames)),
            self.expect.map(|mut it| it.settle().map(|()| Action::Expect(it))),
        ];
        let moves = moves.into_iter().flatten().map(|step| step.map(Action::Move));
        let mut actions = moves.chain(others.into_iter().flatten());
        match (actions.next(), actions.next()) {
            (Some(action), None) => action,
            (None, _) => Err(Error::input("this step does nothing")),
            _ => Err(Error::input("a step does one thing; give each its own `{ ... }`, in order")),
        }
    }
}

fn point(numbers: &[f64]) -> Result<[f64; 2]> {
    match numbers {
        &[x, y] => on_stage([x, y]),
        _ => Err(Error::input("a point is two numbers, as in `[0, 100]`")),
    }
}

fn draws(results: Vec<f64>) -> Result<Move> {
    if results.iter().all(|result| result.is_finite()) {
        Ok(Move::Draws(results))
    } else {
        Err(Error::input("`draws` takes numbers, as in `[20, 3]`"))
    }
}

fn held(name: &Scalar) -> Result<Held> {
    match name.to_string() {
        name if name.eq_ignore_ascii_case("mouse") => Ok(Held::Mouse),
        name => key_named(&name).map(Held::Key),
    }
}

fn hold(name: &Scalar, repeats: bool) -> Result<Move> {
    Ok(match held(name)? {
        Held::Key(key) if !repeats => Move::HoldWithoutRepeat(key),
        held => Move::Hold(held),
    })
}

fn drag(sprite: String, to: &Option<Written<f64, IgnoredAny>>) -> Result<Move> {
    match to {
        Some(Written::Array(to)) => Ok(Move::Drag { sprite, to: point(to)? }),
        _ => Err(Error::input("`drag` needs a point beside it, as in `to = [0, 100]`")),
    }
}

fn slide(variable: String, to: &Option<Written<f64, IgnoredAny>>) -> Result<Move> {
    match to {
        &Some(Written::Value(Scalar::Number(to))) => Ok(Move::Slide { variable, to }),
        _ => Err(Error::input("`slide` needs a number beside it, as in `to = 15`")),
    }
}

fn loudness(level: f64) -> Result<Move> {
    match level {
        0.0..=100.0 => Ok(Move::Loudness(level)),
        _ => Err(Error::input("`loudness` is from 0 to 100")),
    }
}

fn move_mouse(written: Written<f64, IgnoredAny>) -> Result<Move> {
    Ok(match spot("move_mouse", written)? {
        Spot::Sprite(name) => Move::PointAt(name),
        Spot::Point(point) => Move::Point(point),
    })
}

fn put(sprite: String, at: Option<Written<f64, IgnoredAny>>) -> Result<Move> {
    let lack = "`place` needs a point or a sprite beside it, as in `at = [0, 100]`";
    Ok(Move::Put { sprite, at: spot("at", at.ok_or_else(|| Error::input(lack))?)? })
}

pub(super) fn spot(key: &str, written: Written<f64, IgnoredAny>) -> Result<Spot> {
    match written {
        Written::Value(sprite) => Ok(Spot::Sprite(sprite.to_string())),
        Written::Array(numbers) => point(&numbers).map(Spot::Point),
        Written::Table(_) => Err(Error::input(format!(
            "`{key}` takes a sprite's name, or a point such as `[0, 100]`"
        ))),
    }
}

fn set(
    sprite: Option<String>,
    written: IndexMap<String, Written<Scalar, IgnoredAny>>,
) -> Result<Action> {
    let data = written.into_iter().map(|(name, value)| match value {
        Written::Value(value) => Ok((name, Data::Value(value))),
        Written::Array(items) => Ok((name, Data::Items(items))),
        Written::Table(_) => {
            Err(Error::input("`set` takes values, as in `{ score = 0, names = [\"Ada\"] }`"))
        }
    });
    Ok(Action::Set { sprite, data: data.collect::<Result<_>>()? })
}

fn wait_seconds(seconds: f64) -> Result<Move> {
    if seconds.is_finite() && seconds >= 0.0 {
        Ok(Move::Wait((seconds * FRAMES_A_SECOND).round() as u64))
    } else {
        Err(Error::input("`wait_seconds` is a number from 0 up"))
    }
}

fn wait_until(mut condition: Box<Condition>, max_frames: u64) -> Result<Action> {
    condition.settle()?;
    if condition.picture.is_some() {
        return Err(Error::input("a `picture` goes in `expect`; wait for something else first"));
    }
    Ok(Action::WaitUntil { condition, max_frames })
}
