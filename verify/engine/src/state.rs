//! The data and poses of a running project.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SpeechKind;
use crate::Scalar;

/// A project between two frames. It is equal on every engine.
///
/// Text that is exactly how a number prints is given as that number. NaN and the infinities are
/// given as the texts `NaN`, `Infinity` and `-Infinity`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// Frames run so far.
    pub frame: u64,
    /// What the `timer` block reports.
    pub timer: f64,
    /// What the `answer` block reports.
    pub answer: String,
    /// The stage, the sprites in the project's order, then the clones from oldest to newest.
    pub targets: Vec<TargetState>,
}

impl State {
    /// The original sprite of this name, or the stage for `None`.
    pub fn target(&self, sprite: Option<&str>) -> Option<&TargetState> {
        self.targets.iter().find(|target| match sprite {
            Some(name) => !target.is_stage && !target.is_clone && target.name == name,
            None => target.is_stage,
        })
    }

    /// The clones of this sprite.
    pub fn clones<'a>(&'a self, sprite: &'a str) -> impl Iterator<Item = &'a TargetState> {
        self.targets.iter().filter(move |target| target.is_clone && target.name == sprite)
    }
}

/// The stage, a sprite or a clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetState {
    /// The sprite's name, or `Stage`.
    pub name: String,
    /// Whether this is the stage.
    pub is_stage: bool,
    /// Whether this is a clone.
    pub is_clone: bool,
    /// From -240 at the left to 240.
    pub x: Scalar,
    /// From -180 at the bottom to 180.
    pub y: Scalar,
    /// In degrees clockwise from up.
    #[serde(with = "any_number")]
    pub direction: f64,
    /// In percent.
    #[serde(with = "any_number")]
    pub size: f64,
    /// Whether it is shown.
    pub visible: bool,
    /// The name of its costume or backdrop.
    pub costume: String,
    /// The number of that costume, from 1.
    pub costume_number: usize,
    /// 0 for the stage, then from back to front.
    pub layer: usize,
    /// From 0 to 100.
    #[serde(with = "any_number")]
    pub volume: f64,
    /// The graphic effects that are not 0, by name.
    pub effects: BTreeMap<String, Scalar>,
    /// Its bubble's kind and text, rounded and cut as Scratch shows it.
    pub bubble: Option<(SpeechKind, String)>,
    /// Its own variables, by name.
    pub variables: BTreeMap<String, Scalar>,
    /// Its own lists, by name.
    pub lists: BTreeMap<String, Vec<Scalar>>,
}

/// JSON has no NaN or infinities, so they are written as text.
mod any_number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Scalar;

    pub fn serialize<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        if number.is_finite() {
            number.serialize(serializer)
        } else {
            Scalar::Number(*number).to_string().serialize(serializer)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(crate::value::number(&Scalar::deserialize(deserializer)?).unwrap_or(f64::NAN))
    }
}
