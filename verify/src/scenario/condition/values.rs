//! The single values that conditions test, and what they were at the last input.

use std::collections::HashMap;

use super::Condition;
use crate::play::Session;
use crate::results::{Quantity, Suspect};
use crate::scenario::matcher::Compared;
use crate::value::number;
use crate::{Result, Scalar, TargetState};
use scratchproof_engine::instruments::{Sighting, Who};
use scratchproof_engine::watch::Part;

type Reader = fn(&TargetState) -> Scalar;

/// The parts of a pose, by their keys.
pub(super) const POSE: [(&str, Reader); 8] = [
    ("x", |sprite| sprite.x.clone()),
    ("y", |sprite| sprite.y.clone()),
    ("direction", |sprite| sprite.direction.into()),
    ("size", |sprite| sprite.size.into()),
    ("visible", |sprite| sprite.visible.into()),
    ("costume", |sprite| sprite.costume.as_str().into()),
    ("costume_number", |sprite| Scalar::Number(sprite.costume_number as f64)),
    ("bubble", |sprite| sprite.bubble.as_ref().map_or("", |it| &it.1).into()),
];

impl Quantity {
    /// `copy` is the sprite or clone that the condition is tried on. Also gives the clone that
    /// holds the value, if one does. An item past a list's end has no value.
    pub(super) fn read(
        &self,
        session: &mut Session,
        copy: Option<&Sighting>,
        compared: &Compared,
    ) -> Result<(Option<Scalar>, Option<u64>)> {
        let (reader, clone) = (copy.map(Sighting::who), copy.and_then(|copy| copy.clone));
        let state = copy.map(|copy| &copy.state);
        let (value, clone) = match self {
            Self::Variable(name) => session.variable_of(reader, name)?,
            Self::Backdrop => (session.look_at(Who::original(None))?.state.costume.into(), None),
            Self::Clones(_) => {
                let count = session.clones_of(state.map(|it| it.name.as_str()))?;
                (Scalar::Number(count as f64), None)
            }
            Self::Pose(_, key) => {
                let part = POSE.iter().find(|part| part.0 == *key).zip(state);
                (part.map(|((_, read), state)| read(state)).unwrap_or_default(), clone)
            }
            Self::Effect(_, name) => {
                (state.and_then(|it| it.effects.get(*name).cloned()).unwrap_or(0.into()), clone)
            }
            Self::Distance(_, other) => {
                let distance = copy.map(|copy| session.distance(copy, other)).transpose()?;
                (distance.unwrap_or_default().into(), clone)
            }
            Self::Item(list, position) => {
                let position = position.number(compared).unwrap_or(0.0).clamp(0.0, 1e9) as usize;
                let part = position.saturating_sub(1)..position;
                return Ok((session.list_of(reader, list, part)?.0.pop(), clone));
            }
        };
        Ok((Some(value), clone))
    }

    /// The key, if it has a meaning only beside a `sprite`.
    pub(super) fn key_of_sprite(&self) -> Option<&'static str> {
        match self {
            Self::Pose(_, key) => Some(key),
            Self::Effect(..) => Some("effects"),
            Self::Distance(..) => Some("distance_to"),
            Self::Variable(_) | Self::Backdrop | Self::Clones(_) | Self::Item(..) => None,
        }
    }

    /// A direction changes by the shorter way round.
    pub(super) fn change(&self, earlier: &Scalar, now: &Scalar) -> Option<f64> {
        let difference = number(now)? - number(earlier)?;
        let turns = ((difference - 180.0) / 360.0).ceil();
        let is_direction = matches!(self, Self::Pose(_, "direction"));
        Some(if is_direction { difference - 360.0 * turns } else { difference })
    }

    pub(super) fn suspect(&self, session: &Session, copy: Option<&Sighting>) -> Option<Suspect> {
        let reader = copy.map(Sighting::who);
        match self {
            Self::Variable(name) => session.suspect(reader, Part::Variable(name.clone())),
            Self::Backdrop => session.suspect(None, Part::Pose("costume")),
            Self::Item(list, _) => session.suspect(reader, Part::List(list.clone())),
            Self::Clones(_) | Self::Effect(..) | Self::Distance(..) => None,
            Self::Pose(_, "costume_number") => session.suspect(reader, Part::Pose("costume")),
            Self::Pose(_, key) => session.suspect(reader, Part::Pose(key)),
        }
    }
}

/// The project as it was at the last input, or for a rule before the frame. `change` and `said`
/// are measured from it.
pub(in crate::scenario) struct Mark<'a> {
    /// The conditions before the next input that test a change.
    conditions: Vec<&'a Condition>,
    /// By the places of the condition and its value, and the clone that holds the value.
    values: HashMap<(usize, usize, Option<u64>), Scalar>,
    pub speeches: usize,
    /// The frames that had run.
    pub frame: u64,
    /// The key of the last input's step.
    pub input: &'static str,
}

impl<'a> Mark<'a> {
    pub fn new(session: &mut Session, coming: impl Iterator<Item = &'a Condition>) -> Self {
        let mut conditions: Vec<&Condition> = coming.flat_map(Condition::parts).collect();
        for condition in &conditions {
            // A name that the project lacks is left for the condition's own step to report.
            let _ = condition.follow(session);
        }
        conditions.retain(|it| it.has_own_change());
        let (speeches, frame) = (session.said().len(), session.frame());
        let mut mark = Mark { conditions, values: HashMap::new(), speeches, frame, input: "" };
        mark.note_values(session);
        mark
    }

    /// A clone that is made after the input is measured from where it is first seen.
    pub fn note_new_clones(&mut self, session: &mut Session) {
        if self.conditions.iter().any(|it| it.sprite.is_some()) {
            self.note_values(session);
        }
    }

    /// A name that the project lacks is left for the condition's own step to report.
    fn note_values(&mut self, session: &mut Session) {
        for (place, condition) in self.conditions.iter().enumerate() {
            let copies = match &condition.sprite {
                Some(name) => session.copies(name).into_iter().flatten().map(Some).collect(),
                None => vec![None],
            };
            for (index, (quantity, matcher)) in condition.values.iter().enumerate() {
                for copy in copies.iter().map(Option::as_ref) {
                    if matcher.needs_earlier_value()
                        && let Ok(compared) = condition.compared(session, copy)
                        && let Ok((Some(value), clone)) = quantity.read(session, copy, &compared)
                    {
                        self.values.entry((place, index, clone)).or_insert(value);
                    }
                }
            }
        }
    }

    /// Of the value with this index.
    pub(super) fn earlier(
        &self,
        of: &Condition,
        index: usize,
        clone: Option<u64>,
    ) -> Option<&Scalar> {
        let place = self.conditions.iter().position(|known| std::ptr::eq(*known, of))?;
        self.values.get(&(place, index, clone))
    }
}
