//! The keyboard, the mouse, questions, and every reporter about the world.

use scratchproof_sb3::catalogue::Opcode;
use time::OffsetDateTime;

use super::looks::cut_for_bubble;
use super::pen::colour_of;
use super::role::Sense;
use super::{Arguments, Flow};
use crate::SpeechKind;
use crate::guess::Lesson;
use crate::input::NAMED_KEYS;
use crate::native::casts::round;
use crate::native::heap::Spelling;
use crate::native::machine::threads::ThreadId;
use crate::native::machine::{Machine, STAGE, drawable};
use crate::native::program::Property;
use crate::native::value::Value;
use crate::watch::is_over_edge;

const DAY: f64 = 86_400_000.0;
const DAYS_FROM_1970_TO_2000: f64 = 10_957.0;

#[derive(Clone)]
pub struct Question {
    pub text: String,
    pub thread: ThreadId,
    pub target: usize,
    pub has_bubble: bool,
}

impl Machine {
    #[inline(never)]
    pub(super) fn sense(&mut self, block: Sense, [first, second, _]: Arguments) -> Value {
        if self.slice().is_some() {
            self.doubt(Lesson::RunEveryScript);
        }
        let (me, target) = (self.me, &self.targets[self.me]);
        match block {
            Sense::XPosition => without_noise(target.position[0]).into(),
            Sense::YPosition => without_noise(target.position[1]).into(),
            Sense::Direction => target.direction.into(),
            Sense::Size => round(target.size).into(),
            Sense::Volume => target.volume.into(),
            Sense::CostumeNumberName => self.costume(me, first),
            Sense::BackdropNumberName => self.costume(STAGE, first),
            Sense::Touching
            | Sense::WhenTouching
            | Sense::TouchingColour
            | Sense::ColourTouchingColour
                if self.program.options.headless =>
            {
                Value::FALSE
            }
            Sense::Touching | Sense::WhenTouching => self.is_touching_choice(me, first).into(),
            Sense::TouchingColour | Sense::ColourTouchingColour => {
                let (colour, mask) = if block == Sense::TouchingColour {
                    (first, None)
                } else {
                    (second, Some(first))
                };
                self.heap.effort += 10_000;
                let rgb = |value| colour_of(&self.heap, value).0;
                let (colour, mask) = (rgb(colour), mask.map(rgb));
                self.stage.touches_colour(drawable(me), colour, mask).into()
            }
            Sense::DistanceTo => {
                let offset = self
                    .position_of(first)
                    .filter(|_| me != STAGE)
                    .map(|to| [0, 1].map(|axis| target.position[axis] - to[axis]));
                offset.map_or(10_000.0, |[x, y]| (x * x + y * y).sqrt()).into()
            }
            Sense::Answer => self.globals.answer,
            Sense::KeyPressed => self.is_key_down(first).into(),
            Sense::MouseDown => self.devices.is_mouse_down.into(),
            Sense::MouseX => self.mouse_position()[0].into(),
            Sense::MouseY => self.mouse_position()[1].into(),
            Sense::Loudness => self.devices.loudness.into(),
            Sense::Loud => (self.devices.loudness > 10.0).into(),
            Sense::Online => Value::FALSE,
            Sense::Timer => self.timer().into(),
            Sense::WhenGreaterThan => match self.lower_case(first).as_str() {
                "timer" => (self.timer() > self.heap.number(second)).into(),
                "loudness" => (self.devices.loudness > self.heap.number(second)).into(),
                _ => Value::FALSE,
            },
            Sense::PropertyOf => self.property([first, second]).unwrap_or(Value::ZERO),
            Sense::Current => date_part(self.time.now, &self.lower_case(first)).into(),
            Sense::DaysSince2000 => ((self.time.now - DAYS_FROM_1970_TO_2000 * DAY) / DAY).into(),
            Sense::Username => Value::EMPTY,
            Sense::Counter => self.globals.counter.into(),
            Sense::Tempo => self.globals.tempo.into(),
            Sense::XScroll | Sense::YScroll | Sense::UserId => Value::UNDEFINED,
        }
    }

    pub fn timer(&self) -> f64 {
        if self.program.options.headless {
            0.0
        } else {
            (self.time.now - self.time.timer_start) / 1000.0
        }
    }

    fn costume(&self, target: usize, choice: Value) -> Value {
        if self.heap.is(choice, "number") {
            (self.targets[target].costume + 1).into()
        } else {
            self.costume_name(target)
        }
    }

    fn property(&self, choices: [Value; 2]) -> Option<Value> {
        let known = self.program.properties.get(&choices).copied();
        let (index, property) =
            known.unwrap_or_else(|| self.program.property(&self.heap, choices))?;
        let target = &self.targets[index];
        Some(match property {
            Property::Position(axis) => target.position[axis].into(),
            Property::Direction => target.direction.into(),
            Property::Size => target.size.into(),
            Property::Volume => target.volume.into(),
            Property::CostumeNumber => (target.costume + 1).into(),
            Property::CostumeName => self.costume_name(index),
            Property::Variable(variable) => target.variables[variable],
        })
    }

    pub fn is_touching_choice(&mut self, target: usize, choice: Value) -> bool {
        let id = drawable(target);
        self.heap.effort += 1_000;
        if self.heap.is(choice, "_mouse_") {
            self.devices.mouse.is_some_and(|position| self.stage.touches_point(id, position))
        } else if self.heap.is(choice, "_edge_") {
            is_over_edge(self.stage.bounds(id))
        } else {
            let Some(sprite) = self.sprite_named(choice) else { return false };
            let can_be_touched =
                |&copy: &usize| self.targets[copy].is_visible && !self.targets[copy].is_dragged;
            let others: Vec<_> =
                self.targets.copies_of(sprite).filter(can_be_touched).map(drawable).collect();
            !others.is_empty() && self.stage.touches_drawables(id, &others)
        }
    }

    pub fn mouse_position(&self) -> [f64; 2] {
        self.devices.mouse.map_or([0.0; 2], |[x, y]| {
            [round(480.0 * (x / 480.0 - 0.5)), round(-360.0 * (y / 360.0 - 0.5))]
        })
    }

    pub fn set_mouse(&mut self, position: [f64; 2], is_down: bool, ends_drag: bool) {
        self.devices.mouse = Some(position);
        if std::mem::replace(&mut self.devices.is_mouse_down, is_down) == is_down || ends_drag {
            return;
        }
        let picked = self.stage.pick(position).filter(|id| id % 2 == 0);
        let target = picked.map_or(STAGE, |id| id as usize / 2);
        // A sprite that can be dragged is clicked when the button comes up.
        if self.targets[target].is_draggable != is_down {
            self.click(target);
        }
    }

    pub fn click(&mut self, target: usize) {
        self.start_hats(Opcode::WhenSpriteClicked, "", Some(target));
        self.start_hats(Opcode::WhenStageClicked, "", Some(target));
    }

    pub fn set_key(&mut self, browser_key: &str, is_down: bool) {
        let named = NAMED_KEYS.iter().find(|(_, key)| *key == browser_key);
        let key = named.map_or_else(|| browser_key.to_uppercase(), |(name, _)| (*name).to_owned());
        self.devices.keys.retain(|held| *held != key);
        if is_down {
            self.start_hats(Opcode::WhenKeyPressed, &key, None);
            self.start_hats(Opcode::WhenKeyPressed, "any", None);
            self.devices.keys.push(key);
        }
    }

    fn is_key_down(&self, choice: Value) -> bool {
        if self.devices.keys.is_empty() || self.heap.is(choice, "any") {
            return !self.devices.keys.is_empty();
        }
        let text = match choice.as_number() {
            Some(code @ 48.0..=90.0) => char::from(code as u8).to_string(),
            Some(32.0) => "space".to_owned(),
            Some(code @ (37.0 | 38.0 | 39.0 | 40.0)) => NAMED_KEYS[code as usize - 35].0.to_owned(),
            _ => self.heap.string(choice),
        };
        let key = match text.chars().next() {
            _ if NAMED_KEYS.iter().any(|(name, _)| *name == text) => text,
            Some(' ') => "space".to_owned(),
            first => first.into_iter().flat_map(char::to_uppercase).collect(),
        };
        self.devices.keys.contains(&key)
    }

    pub(super) fn ask(&mut self, slot: usize, question: Value) -> Flow {
        let text = String::from_utf16_lossy(self.heap.units(question, &mut Spelling::default()));
        self.heap.charge(text.len());
        let has_bubble = self.me != STAGE && self.target().is_visible;
        let (thread, target) = (self.threads.id(slot), self.me);
        self.globals.questions.push_back(Question { text, thread, target, has_bubble });
        if self.globals.questions.len() == 1 {
            self.show_question();
        }
        Flow::Park
    }

    fn show_question(&mut self) {
        if let Some(question) =
            self.globals.questions.front().filter(|question| question.has_bubble)
        {
            let text = cut_for_bubble(&question.text.encode_utf16().collect::<Vec<_>>());
            self.set_bubble(question.target, SpeechKind::Say, text);
        }
    }

    pub fn take_answer(&mut self, answer: &str) {
        self.globals.answer = self.heap.text(answer);
        if let Some(question) = self.globals.questions.pop_front() {
            if question.has_bubble {
                self.set_bubble(question.target, SpeechKind::Say, String::new());
            }
            self.threads.woken.push(question.thread);
            self.show_question();
        }
    }

    pub fn drop_questions_of(&mut self, target: usize) {
        let was_asking =
            self.globals.questions.front().is_some_and(|question| question.target == target);
        self.globals.questions.retain(|question| question.target != target);
        if was_asking {
            self.set_bubble(target, SpeechKind::Say, String::new());
            self.show_question();
        }
    }
}

fn without_noise(coordinate: f64) -> f64 {
    if (coordinate - round(coordinate)).abs() < 1e-9 { round(coordinate) } else { coordinate }
}

/// In UTC, for a time in milliseconds since 1970.
fn date_part(time: f64, part: &str) -> usize {
    let Ok(date) = OffsetDateTime::from_unix_timestamp(time as i64 / 1000) else { return 0 };
    match part {
        "year" => date.year() as usize,
        "month" => date.month() as usize,
        "date" => date.day().into(),
        "dayofweek" => date.weekday().number_from_sunday().into(),
        "hour" => date.hour().into(),
        "minute" => date.minute().into(),
        "second" => date.second().into(),
        _ => 0,
    }
}
