//! The single values that conditions test, and what they were at the last input.

use std::collections::HashMap;

use super::Condition;
use crate::play::Session;
use crate::results::{Operand, Quantity, Suspect};
use crate::scenario::matcher::Compared;
use crate::value::number;
use crate::{Result, Scalar, TargetState};
use scratchproof_engine::instruments::{Sighting, Who};
use scratchproof_engine::watch::Part;

/// One value of a running project.
#[derive(Clone, Copy)]
pub(super) enum Probe<'a> {
    Variable(&'a str),
    Backdrop,
    Clones,
    /// Reads from the condition's sprite.
    Pose(&'static str, fn(&TargetState) -> Scalar),
    /// As Scratch names it.
    Effect(&'static str),
    /// To a sprite or the mouse.
    Distance(&'a str),
    Item(&'a str, &'a Operand),
}

impl Probe<'_> {
    /// `copy` is the sprite or clone that the condition is tried on. Also gives the clone that
    /// holds the value, if one does. An item past a list's end has no value.
    pub fn read(
        self,
        session: &mut Session,
        copy: Option<&Sighting>,
        compared: &Compared,
    ) -> Result<(Option<Scalar>, Option<u64>)> {
        let (reader, clone) = (copy.map(Sighting::who), copy.and_then(|copy| copy.clone));
        let state = copy.map(|copy| &copy.state);
        let (value, clone) = match self {
            Probe::Variable(name) => session.variable_of(reader, name)?,
            Probe::Backdrop => (session.look_at(Who::original(None))?.state.costume.into(), None),
            Probe::Clones => {
                let count = session.clones_of(state.map(|it| it.name.as_str()))?;
                (Scalar::Number(count as f64), None)
            }
            Probe::Pose(_, read) => (state.map(read).unwrap_or_default(), clone),
            Probe::Effect(name) => {
                (state.and_then(|it| it.effects.get(name).cloned()).unwrap_or(0.into()), clone)
            }
            Probe::Distance(other) => {
                let distance = copy.map(|copy| session.distance(copy, other)).transpose()?;
                (distance.unwrap_or_default().into(), clone)
            }
            Probe::Item(list, position) => {
                let position = position.number(compared).unwrap_or(0.0).clamp(0.0, 1e9) as usize;
                let part = position.saturating_sub(1)..position;
                return Ok((session.list_of(reader, list, part)?.0.pop(), clone));
            }
        };
        Ok((Some(value), clone))
    }

    /// The key, if it has a meaning only beside a `sprite`.
    pub fn key_of_sprite(self) -> Option<&'static str> {
        match self {
            Probe::Pose(key, _) => Some(key),
            Probe::Effect(_) => Some("effects"),
            Probe::Distance(_) => Some("distance_to"),
            Probe::Variable(_) | Probe::Backdrop | Probe::Clones | Probe::Item(..) => None,
        }
    }

    /// A direction changes by the shorter way round.
    pub fn change(self, earlier: &Scalar, now: &Scalar) -> Option<f64> {
        let difference = number(now)? - number(earlier)?;
        let turns = ((difference - 180.0) / 360.0).ceil();
        let is_direction = matches!(self, Probe::Pose("direction", _));
        Some(if is_direction { difference - 360.0 * turns } else { difference })
    }

    pub fn suspect(self, session: &Session, copy: Option<&Sighting>) -> Option<Suspect> {
        let reader = copy.map(Sighting::who);
        match self {
            Probe::Variable(name) => session.suspect(reader, Part::Variable(name.to_owned())),
            Probe::Backdrop => session.suspect(None, Part::Pose("costume")),
            Probe::Item(list, _) => session.suspect(reader, Part::List(list.to_owned())),
            Probe::Clones | Probe::Effect(_) | Probe::Distance(_) => None,
            Probe::Pose("costume_number", _) => session.suspect(reader, Part::Pose("costume")),
            Probe::Pose(key, _) => session.suspect(reader, Part::Pose(key)),
        }
    }

    pub fn quantity(self, sprite: Option<&str>) -> Quantity {
        let sprite = sprite.map(str::to_owned);
        match self {
            Probe::Variable(name) => Quantity::Variable(name.to_owned()),
            Probe::Backdrop => Quantity::Backdrop,
            Probe::Clones => Quantity::Clones(sprite),
            Probe::Pose(key, _) => Quantity::Pose(sprite, key),
            Probe::Effect(name) => Quantity::Effect(sprite, name),
            Probe::Distance(other) => Quantity::Distance(sprite, other.to_owned()),
            Probe::Item(list, position) => Quantity::Item(list.to_owned(), position.clone()),
        }
    }
}

/// The project as it was at the last input, or for a rule before the frame. `change` and `said`
/// are measured from it.
pub(in crate::scenario) struct Mark<'a> {
    /// The conditions before the next input that test a change.
    conditions: Vec<&'a Condition>,
    /// By the places of the condition and the probe, and the clone that holds the value.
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
            for (index, (probe, matcher)) in condition.probes().into_iter().enumerate() {
                for copy in copies.iter().map(Option::as_ref) {
                    if matcher.needs_earlier_value()
                        && let Ok(compared) = condition.compared(session, copy)
                        && let Ok((Some(value), clone)) = probe.read(session, copy, &compared)
                    {
                        self.values.entry((place, index, clone)).or_insert(value);
                    }
                }
            }
        }
    }

    pub(super) fn earlier(
        &self,
        condition: &Condition,
        probe: usize,
        clone: Option<u64>,
    ) -> Option<&Scalar> {
        let place = self.conditions.iter().position(|known| std::ptr::eq(*known, condition))?;
        self.values.get(&(place, probe, clone))
    }
}
