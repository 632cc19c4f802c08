//! What the harness sends, and what the stage does about it. `js/renderer.js` is the other side.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::caps::Dropped;
use crate::clock::sound_milliseconds;
use crate::instruments::Snapshot;
use crate::limits::{EVENT_BYTES, Limit};
use crate::value::{number, reported};
use crate::watch::{Cause, Moment};
use crate::{Event, Sample, Scalar, SpeechKind};
use scratchproof_stage::{Art, Bounds, Drawable, Layer, PenStroke, Skin, Stage};

/// A number, which is sent as text if it is not finite.
#[derive(Clone, Copy, Deserialize)]
#[serde(from = "Scalar")]
pub(super) struct Number(f64);

impl From<Scalar> for Number {
    fn from(value: Scalar) -> Self {
        Number(number(&value).unwrap_or(f64::NAN))
    }
}

/// Something that needs no answer.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Update {
    /// With whether it is the backdrop.
    Create(Drawable, bool),
    Destroy(Drawable),
    Skin(Drawable, u32),
    Position(Drawable, Number, Number),
    /// With direction and scale.
    Turn(Drawable, Number, Number, Number),
    Visible(Drawable, bool),
    Effect(Drawable, String, Number),
    PenClear(),
    PenStamp(Drawable),
    /// Colour, diameter and both ends.
    PenLine([Number; 4], Number, [Number; 4]),
    /// With its owner.
    Bubble(Drawable, Drawable, SpeechKind, String),
    Monitor(String, bool),
    /// With what the bubble shows of a number that it rounds.
    Speech(String, SpeechKind, String, Option<String>),
    /// The name of a list that is full, or `None` for the clones.
    Capped(Option<String>),
    Sample(Vec<Scalar>, Vec<Vec<Scalar>>),
    /// It is kept with the stage as the updates before it have left that.
    Moment(Cause, Drawable, Box<Snapshot>),
}

impl Update {
    /// Changes the stage, or gives an event with its size in bytes.
    pub(super) fn apply(self, stage: &mut Stage, dropped: &Dropped) -> Option<(Event, usize)> {
        match self {
            Update::Create(id, is_backdrop) => {
                stage.create(id, if is_backdrop { Layer::Backdrop } else { Layer::Sprite })
            }
            Update::Destroy(id) => stage.destroy(id),
            Update::Skin(id, skin) => stage.set_skin(id, Skin(skin)),
            Update::Position(id, x, y) => stage.set_position(id, [x.0, y.0]),
            Update::Turn(id, direction, x, y) => {
                stage.set_direction_and_scale(id, direction.0, [x.0, y.0])
            }
            Update::Visible(id, visible) => stage.set_visible(id, visible),
            Update::Effect(id, name, value) => stage.set_effect(id, name.parse().ok()?, value.0),
            Update::PenClear() => stage.pen_clear(),
            Update::PenStamp(id) => stage.pen_stamp(id),
            Update::PenLine(colour, diameter, [x0, y0, x1, y1]) => {
                let stroke =
                    PenStroke { ink: colour.map(|part| part.0).into(), diameter: diameter.0 };
                stage.pen_line(stroke, [x0.0, y0.0], [x1.0, y1.0]);
            }
            Update::Bubble(id, owner, kind, text) => stage.set_bubble(id, owner, kind, &text),
            Update::Monitor(id, visible) => stage.show_monitor(&id, visible),
            Update::Moment(cause, id, snapshot) => {
                return Moment::event(cause, id, *snapshot, stage);
            }
            Update::Capped(Some(list)) => dropped.item_of(&list),
            Update::Capped(None) => dropped.clone_of_a_sprite(),
            Update::Speech(sprite, kind, text, rounded) => {
                let bytes = EVENT_BYTES + sprite.len() + text.len();
                return Some((Event::Speech { sprite, kind, text, rounded }, bytes));
            }
            Update::Sample(variables, lists) => {
                let values = variables.len() + lists.iter().map(Vec::len).sum::<usize>();
                let sample = Sample {
                    variables: all_reported(variables),
                    lists: lists.into_iter().map(all_reported).collect(),
                };
                return Some((Event::Sample(sample), EVENT_BYTES + values * size_of::<Scalar>()));
            }
        }
        None
    }
}

pub(super) fn all_reported(values: Vec<Scalar>) -> Vec<Scalar> {
    values.into_iter().map(reported).collect()
}

/// What the harness waits for an answer to.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    /// A command ended well, and the harness waits for the next.
    Done(Json),
    /// A command ended at a limit.
    Passed(Limit),
    /// A command ended with an exception.
    Threw(String),
    /// Is there time left?
    Poll,
    #[serde(untagged)]
    Query(Query),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Query {
    /// With whether the order is relative.
    Order(Drawable, Number, bool),
    Fence(Drawable, Number, Number),
    Bounds(Drawable),
    UnfencedArea(Drawable),
    TouchesDrawables(Drawable, Vec<Drawable>),
    TouchesPoint(Drawable, [f64; 2]),
    TouchesColour(Drawable, [u8; 3], Option<[u8; 3]>),
    Pick(f64, f64),
    /// Target, sound and pitch.
    SoundMilliseconds(usize, usize, f64),
    Log(Number),
    Pow(Number, Number),
    SinCos(Number),
}

impl Query {
    pub(super) fn answer(self, stage: &mut Stage, art: &Art) -> Json {
        // As text, so that -0 and the infinities survive.
        let exact = |number: f64| {
            if number == 0.0 { format!("{number}") } else { Scalar::from(number).to_string() }
        };
        let sides = |bounds: Bounds| {
            json!([bounds.left, bounds.right, bounds.bottom, bounds.top].map(exact))
        };
        match self {
            Query::Order(id, order, is_relative) => {
                json!(stage.set_order(id, order.0, is_relative))
            }
            Query::Fence(id, x, y) => {
                let [fenced_x, fenced_y] = stage.fenced_position(id, [x.0, y.0]);
                json!([
                    (fenced_x != x.0).then(|| exact(fenced_x)),
                    (fenced_y != y.0).then(|| exact(fenced_y))
                ])
            }
            Query::Bounds(id) => sides(stage.bounds(id)),
            Query::UnfencedArea(id) => sides(stage.unfenced_area(id)),
            Query::TouchesDrawables(id, others) => json!(stage.touches_drawables(id, &others)),
            Query::TouchesPoint(id, point) => json!(stage.touches_point(id, point)),
            Query::TouchesColour(id, colour, mask) => json!(stage.touches_colour(id, colour, mask)),
            Query::Log(number) => json!(exact(libm::log(number.0))),
            Query::Pow(base, exponent) => json!(exact(libm::pow(base.0, exponent.0))),
            Query::SinCos(angle) => json!([libm::sin(angle.0), libm::cos(angle.0)].map(exact)),
            Query::Pick(x, y) => json!(stage.pick([x, y])),
            Query::SoundMilliseconds(target, sound, pitch) => {
                json!(sound_milliseconds(art.sound_seconds(target, sound), pitch))
            }
        }
    }
}
