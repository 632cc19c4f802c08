//! The single values that conditions test, and what they were at the last input.

use std::collections::HashMap;

use super::Condition;
use crate::inspect::Suspect;
use crate::scenario::Session;
use crate::scenario::matcher::quoted;
use crate::{Result, Scalar, TargetState};
use scratchproof_engine::instruments::{Sighting, Who};
use scratchproof_engine::lens::Part;

/// One value of a running project.
#[derive(Clone, Copy)]
pub(super) enum Probe<'a> {
    Variable(&'a str),
    Backdrop,
    Clones,
    /// Reads from the condition's sprite.
    Pose(&'static str, fn(&TargetState) -> Scalar),
}

impl Probe<'_> {
    /// `copy` is the sprite or clone that the condition is tried on. Also gives the clone that
    /// holds the value, if one does.
    pub fn read(
        self,
        session: &mut Session,
        copy: Option<&Sighting>,
    ) -> Result<(Scalar, Option<u64>)> {
        Ok(match self {
            Probe::Variable(name) => return session.variable_of(copy.map(Sighting::who), name),
            Probe::Backdrop => (session.look_at(Who::original(None))?.state.costume.into(), None),
            Probe::Clones => {
                let sprite = copy.map(|copy| copy.state.name.as_str());
                (Scalar::Number(session.clones_of(sprite)? as f64), None)
            }
            Probe::Pose(_, read) => {
                copy.map(|copy| (read(&copy.state), copy.clone)).unwrap_or_default()
            }
        })
    }

    pub fn suspect(self, session: &Session, copy: Option<&Sighting>) -> Option<Suspect> {
        let reader = copy.map(Sighting::who);
        match self {
            Probe::Variable(name) => session.suspect(reader, Part::Variable(name.to_owned())),
            Probe::Backdrop => session.suspect(None, Part::Pose("costume")),
            Probe::Clones => None,
            Probe::Pose("costume_number", _) => session.suspect(reader, Part::Pose("costume")),
            Probe::Pose(key, _) => session.suspect(reader, Part::Pose(key)),
        }
    }

    pub fn subject(self, sprite: Option<&str>) -> String {
        let of = sprite.map(|name| format!(" of {}", quoted(name))).unwrap_or_default();
        match self {
            Probe::Variable(name) => format!("variable {}", quoted(name)),
            Probe::Backdrop => "the backdrop".to_owned(),
            Probe::Clones => format!("the number of clones{of}"),
            Probe::Pose(key, _) => format!("{key}{of}"),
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
        let mut mark = Mark { conditions, values: HashMap::new(), speeches, frame };
        mark.note_values(session);
        mark
    }

    /// A clone that is made after the input is measured from where it is first seen.
    pub fn note_new_clones(&mut self, session: &mut Session) {
        if session.is_lifelike() && self.conditions.iter().any(|it| it.sprite.is_some()) {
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
                for copy in copies.iter().filter(|_| matcher.needs_earlier_value()) {
                    if let Ok((value, clone)) = probe.read(session, copy.as_ref()) {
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
