//! What happens inside a frame, for judges that ask. A sprite can touch another and be gone again
//! before the frame ends.

use scratchproof_stage::{Bounds, Drawable, Stage};
use serde::Deserialize;

use super::instruments::{Glimpse, Selection, Targets};
use crate::{Player, Result, Scalar, Sensor};

/// The commands after which there is a moment of [`Cause::Look`]. Those with `backdrop` in their
/// name are about the stage.
pub(super) const LOOK_COMMANDS: [&str; 16] = [
    "motion_turnright",
    "motion_turnleft",
    "motion_pointindirection",
    "motion_pointtowards",
    "motion_setrotationstyle",
    "looks_show",
    "looks_hide",
    "looks_switchcostumeto",
    "looks_nextcostume",
    "looks_switchbackdropto",
    "looks_nextbackdrop",
    "looks_changesizeby",
    "looks_setsizeto",
    "looks_changeeffectby",
    "looks_seteffectto",
    "looks_cleargraphiceffects",
];

/// About what a target costs in a scene, beside its variables.
const BYTES_A_TARGET: usize = 700;
/// And a variable, beside its text.
const BYTES_A_VARIABLE: usize = 100;

/// What an engine is to look out for. The default is nothing, and costs nothing.
#[derive(Clone, Default, PartialEq)]
pub struct Interest {
    /// Moments of [`Cause::Move`].
    pub moves: bool,
    /// Moments of [`Cause::Look`].
    pub looks: bool,
    /// Moments of [`Cause::Speech`].
    pub speech: bool,
    /// Moments of [`Cause::Write`].
    pub writes: bool,
    /// The sounds that are started.
    pub sounds: bool,
    /// Sprites, each with something that it or a clone may touch while it is visible.
    pub touches: Vec<(String, Sensor)>,
}

/// What an engine saw of an [`Interest`].
#[derive(Clone, Default)]
pub struct Happenings {
    /// In order.
    pub moments: Vec<Moment>,
    /// The indices of the [touches](Interest::touches) that took place.
    pub touches: Vec<usize>,
    /// Each sound that was started, as its target's index in the project and its own in that.
    pub sounds: Vec<(usize, usize)>,
}

/// What a block has just done.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It has put its sprite somewhere, if only where that was.
    Move,
    /// It has turned, dressed, shown or hidden a target.
    Look,
    /// It has said or thought something.
    Speech,
    /// It has set or changed the variable of this name.
    Write(String),
}

/// A point inside a frame.
#[derive(Clone)]
pub struct Moment {
    /// Why it was kept.
    pub cause: Cause,
    /// The target that it happened to, as an index into the scene's sightings.
    pub target: usize,
    /// The project just after it.
    pub scene: Scene,
}

impl Moment {
    /// With its size in bytes. A clone that has been deleted has no moments.
    pub(super) fn new(
        cause: Cause,
        target: Drawable,
        glimpse: Glimpse,
        stage: &Stage,
    ) -> Option<(Self, usize)> {
        let target = glimpse.sightings.iter().position(|it| it.drawable == target)?;
        let values = glimpse.sightings.iter().flat_map(|it| it.state.variables.values());
        let size = |value: &Scalar| BYTES_A_VARIABLE + value.as_text().map_or(0, str::len);
        let bytes = BYTES_A_TARGET * glimpse.sightings.len() + values.map(size).sum::<usize>();
        let scene = Scene { glimpse, stage: Some(stage.clone()) };
        Some((Moment { cause, target, scene }, bytes))
    }
}

/// All poses and variables at one time, and the stage as it was then. Its methods take an index
/// into the sightings.
#[derive(Clone)]
pub struct Scene {
    /// Without lists.
    pub glimpse: Glimpse,
    /// `None` for the run's own.
    stage: Option<Stage>,
}

impl Scene {
    pub(super) fn selection() -> Selection<'static> {
        Selection { lists: Some(&[]), ..Selection::whole(Targets::All) }
    }

    /// The run as it is now. It may be asked about the stage until the run next changes.
    pub fn present(player: &mut dyn Player) -> Result<Self> {
        Ok(Scene { glimpse: player.glimpse(&Scene::selection())?, stage: None })
    }

    /// The box around a target's costume.
    pub fn bounds(&mut self, player: &mut dyn Player, target: usize) -> Result<Bounds> {
        let (id, mut bounds) = (self.glimpse.sightings[target].drawable, Bounds::default());
        player.look_at_stage(self.stage.as_mut(), &mut |stage, _| bounds = stage.bounds(id))?;
        Ok(bounds)
    }

    /// Whether a target touches something. With a `mask`, only its parts of that colour count
    /// towards a colour.
    pub fn touches(
        &mut self,
        player: &mut dyn Player,
        target: usize,
        sensor: &Sensor,
        mask: Option<[u8; 3]>,
    ) -> Result<bool> {
        let sightings = &self.glimpse.sightings;
        let (id, mut touches) = (sightings[target].drawable, false);
        player.look_at_stage(self.stage.as_mut(), &mut |stage, mouse| {
            touches = match sensor {
                Sensor::Sprite(name) => {
                    let copies =
                        sightings.iter().filter(|it| !it.state.is_stage && it.state.name == *name);
                    stage.touches_drawables(id, &copies.map(|it| it.drawable).collect::<Vec<_>>())
                }
                Sensor::Edge => is_over_edge(stage.bounds(id)),
                Sensor::Mouse => mouse.is_some_and(|position| stage.touches_point(id, position)),
                Sensor::Colour(colour) => stage.touches_colour(id, *colour, mask),
            };
        })?;
        Ok(touches)
    }
}

pub(super) fn is_over_edge(bounds: Bounds) -> bool {
    bounds.left < -240.0 || bounds.right > 240.0 || bounds.top > 180.0 || bounds.bottom < -180.0
}
