//! The project as one test sees it. Everything stays here until the test asks for it, since Boa is
//! far slower than the native engine.

use std::collections::HashMap;

use scratchproof_engine::Random;
use scratchproof_engine::instruments::{Act, Data, Selection, Sighting, Targets};
use scratchproof_engine::watch::{Cause, Scene};
use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Target;
use serde_json::{Value as Json, json};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::protocol::{Call, Id, Touchable};
use crate::play::{Runner, Session};
use crate::{Error, Input, Player, Result, Sensor};

/// The commands that a test may run on a target.
const DRESSING: [Opcode; 11] = {
    use Opcode::*;
    [
        Show,
        Hide,
        PointInDirection,
        SetRotationStyle,
        SetSize,
        SwitchCostume,
        SetEffect,
        ClearEffects,
        GoToFrontBack,
        GoForwardBackward,
        SetDragMode,
    ]
};

pub(super) struct World {
    pub session: Session,
    seed: u64,
    max_frames: u64,
    /// The suite's own.
    random: Random,
    present: Scene,
    /// Just before the last frame.
    before: Vec<Sighting>,
    /// The index of the moment that a hook is looking at.
    moment: Option<usize>,
    /// Each clone that the test has heard of, as it was last seen. A test may keep a deleted one.
    known_clones: HashMap<Id, Sighting>,
}

impl World {
    pub fn new(runner: &Runner, seed: u64, max_frames: u64) -> Result<Self> {
        let mut session = Session::with(runner, seed)?;
        let present = Scene::present(&mut *session.player)?;
        Ok(World {
            session,
            seed,
            max_frames,
            random: Random::new(!seed),
            before: present.snapshot.sightings.clone(),
            present,
            moment: None,
            known_clones: HashMap::new(),
        })
    }

    pub fn serve(&mut self, call: Call) -> Result<Json> {
        let targets = &self.session.file.project().targets;
        match call {
            Call::Project => return Ok(targets.iter().map(description).collect()),
            Call::Blocks(index) => return Ok(json!(targets.get(index).map(|it| &it.blocks))),
            Call::Step => return self.step(),
            Call::Moment(moment) => {
                self.moment = moment.filter(|index| *index < self.session.inside.moments.len());
            }
            Call::Clones => return Ok(self.clones()),
            Call::Pose(id, is_old) => return self.pose(id, is_old),
            Call::Variable(id, name, is_old) => {
                return Ok(json!(self.sighting(id, is_old)?.state.variables.get(&name)));
            }
            Call::List(id, name) => return self.list(id, &name),
            Call::Bounds(id) => return self.sense(id, None),
            Call::Touches(id, thing) => return self.sense(id, Some(thing)),
            Call::Answer => return Ok(json!(self.present.snapshot.answer)),
            Call::Random => return Ok(json!(self.random.fraction())),
            Call::Follow(moves, looks, speech, writes) => self.session.player.subscribe(&|it| {
                (it.moves, it.looks, it.speech, it.writes) = (moves, looks, speech, writes);
            })?,
            Call::Key(key, is_down) => self.session.player.meddle(Act::Key(&key, is_down))?,
            Call::Mouse(at, is_down) => self.session.player.meddle(Act::Mouse(at, is_down))?,
            Call::Seed(text) => {
                let seed = xxh3_64_with_seed(text.as_bytes(), self.seed);
                self.random = Random::new(!seed);
                self.session.player.meddle(Act::Seed(seed))?;
            }
            Call::Write(id, name, value) => {
                self.change(id, |player, it| player.write(it.who(), &name, Data::Value(value)))?;
            }
            Call::WriteList(id, name, items) => {
                self.change(id, |player, it| player.write(it.who(), &name, Data::Items(items)))?;
            }
            Call::Place(id, at) => {
                self.change(id, |player, it| player.meddle(Act::Place(it, at)))?
            }
            Call::Dress(id, name, values) => {
                let opcode = DRESSING.into_iter().find(|it| it.name() == name);
                let opcode = opcode.ok_or_else(|| Error::input("a test cannot run that block"))?;
                self.change(id, |player, it| player.meddle(Act::Dress(it, opcode, &values)))?;
            }
            Call::Loudness(loudness) => self.session.player.meddle(Act::Loudness(loudness))?,
            Call::Broadcast(message) => self.session.player.send(Input::Broadcast(message))?,
            Call::Click(id) => self.change(id, |player, it| player.meddle(Act::Click(it)))?,
            Call::Type(text) => self.change(0, |player, _| player.send(Input::Answer(text)))?,
            Call::GreenFlag => self.change(0, |player, _| player.send(Input::GreenFlag))?,
            Call::Stop => self.change(0, |player, _| player.meddle(Act::Stop))?,
        }
        Ok(Json::Null)
    }

    /// Gives whether scripts run, whether a question is open, the moments, and the count of clones.
    fn step(&mut self) -> Result<Json> {
        if self.session.frame() >= self.max_frames {
            let frames = self.max_frames;
            return Err(Error::project(format!("the test did not end within {frames} frames")));
        }
        self.moment = None;
        self.session.wait(1)?;
        self.before = self.look_again()?;
        let moments = 0..self.session.inside.moments.len();
        let moments: Vec<Json> = moments.map(|index| self.describe_moment(index)).collect();
        Ok(json!([
            self.session.is_running(),
            self.session.question().is_some(),
            moments,
            self.present.snapshot.sightings.len().saturating_sub(self.originals()),
        ]))
    }

    /// Gives the sightings that were the present ones.
    fn look_again(&mut self) -> Result<Vec<Sighting>> {
        let present = Scene::present(&mut *self.session.player)?;
        let past = std::mem::replace(&mut self.present, present).snapshot.sightings;
        let originals = self.originals();
        for (index, sighting) in past.iter().enumerate().skip(originals) {
            let id = id_of(index, sighting, originals);
            if position(&self.present.snapshot.sightings, id, originals).is_none()
                && let Some(known) = self.known_clones.get_mut(&id)
            {
                known.clone_from(sighting);
            }
        }
        Ok(past)
    }

    /// Does nothing to a clone that is gone.
    fn change(
        &mut self,
        id: Id,
        act: impl FnOnce(&mut dyn Player, &Sighting) -> Result<()>,
    ) -> Result<()> {
        let sightings = &self.present.snapshot.sightings;
        if let Some(index) = position(sightings, id, self.originals()) {
            act(self.session.player.as_mut(), &sightings[index])?;
            self.look_again()?;
        }
        Ok(())
    }

    /// Gives the moment's cause, its target, that target's sprite, and the variable if it has one.
    fn describe_moment(&mut self, index: usize) -> Json {
        let moment = &self.session.inside.moments[index];
        let (cause, target) = (moment.cause.clone(), moment.target);
        self.moment = Some(index);
        let (id, sprite) = self.introduce(target);
        self.moment = None;
        match cause {
            Cause::Move => json!(["move", id, sprite]),
            Cause::Look => json!(["look", id, sprite]),
            Cause::Speech => json!(["speech", id, sprite]),
            Cause::Write(name) => json!(["write", id, sprite, name]),
        }
    }

    fn clones(&mut self) -> Json {
        let indices = self.originals()..self.sightings().len();
        json!(indices.map(|index| self.introduce(index)).collect::<Vec<_>>())
    }

    /// The ids of a target that the test is about to hear of, and of its original.
    fn introduce(&mut self, index: usize) -> (Id, usize) {
        let (sightings, originals) = (self.sightings(), self.originals());
        let (sighting, id) = (&sightings[index], id_of(index, &sightings[index], originals));
        if index < originals {
            return (id, index);
        }
        let is_original =
            |it: &Sighting| !it.state.is_stage && it.state.name == sighting.state.name;
        let original = sightings.iter().position(is_original).unwrap_or_default();
        // In a moment it may be on its way out, and this the last that is seen of it.
        if self.moment.is_some() || !self.known_clones.contains_key(&id) {
            let sighting = sighting.clone();
            self.known_clones.insert(id, sighting);
        }
        (id, original)
    }

    fn originals(&self) -> usize {
        self.session.file.project().targets.len()
    }

    fn sightings(&self) -> &[Sighting] {
        let moment = self.moment.and_then(|index| self.session.inside.moments.get(index));
        &moment.map_or(&self.present, |moment| &moment.scene).snapshot.sightings
    }

    fn index(&self, id: Id) -> Option<usize> {
        position(self.sightings(), id, self.originals())
    }

    /// A clone has no past before the frame that made it.
    fn sighting(&self, id: Id, is_old: bool) -> Result<&Sighting> {
        let old = position(&self.before, id, self.originals()).filter(|_| is_old);
        let found = old.map(|index| &self.before[index]);
        let found = found.or_else(|| self.index(id).map(|index| &self.sightings()[index]));
        let found = found.or_else(|| self.known_clones.get(&id));
        found.ok_or_else(|| Error::input("the project has no such sprite"))
    }

    fn pose(&self, id: Id, is_old: bool) -> Result<Json> {
        let (sighting, exists) = (self.sighting(id, is_old)?, self.index(id).is_some());
        let is_new = exists && position(&self.before, id, self.originals()).is_none();
        let state = &sighting.state;
        Ok(json!([
            state.x,
            state.y,
            state.direction,
            state.size,
            state.visible,
            state.costume_number - 1,
            state.layer,
            state.volume,
            state.bubble,
            state.effects,
            exists,
            sighting.rotation_style,
            sighting.last_move.as_ref().filter(|_| !(is_old && is_new)),
            sighting.is_draggable,
        ]))
    }

    fn list(&mut self, id: Id, name: &str) -> Result<Json> {
        let sightings = &self.present.snapshot.sightings;
        let Some(index) = position(sightings, id, self.originals()) else { return Ok(json!([])) };
        let (names, holder) = ([name], Targets::One(sightings[index].who()));
        let selection = Selection { lists: Some(&names), ..Selection::poses(holder) };
        let found = self.session.player.snapshot(&selection)?.sightings;
        let items = found.iter().filter_map(|it| it.state.lists.get(name)).flatten();
        Ok(json!(items.collect::<Vec<_>>()))
    }

    /// Whether a target touches the thing, or else its bounds. A clone that is gone has neither.
    fn sense(&mut self, id: Id, thing: Option<Touchable>) -> Result<Json> {
        let Some(index) = self.index(id) else { return Ok(Json::Null) };
        let player = &mut *self.session.player;
        let scene = match self.moment {
            Some(moment) => &mut self.session.inside.moments[moment].scene,
            None => &mut self.present,
        };
        let (sensor, mask) = match thing {
            Some(Touchable::Edge) => (Sensor::Edge, None),
            Some(Touchable::Mouse) => (Sensor::Mouse, None),
            Some(Touchable::Sprite(name)) => (Sensor::Sprite(name), None),
            Some(Touchable::Colour(colour, mask)) => (Sensor::Colour(colour), mask),
            None => {
                let it = scene.bounds(player, index)?;
                let (left, right, bottom, top) = (it.left, it.right, it.bottom, it.top);
                return Ok(json!({ "left": left, "right": right, "bottom": bottom, "top": top }));
            }
        };
        Ok(scene.touches(player, index, &sensor, mask)?.into())
    }
}

fn id_of(index: usize, sighting: &Sighting, originals: usize) -> Id {
    sighting.clone.map_or(index as Id, |clone| originals as Id + clone)
}

/// The originals come first, and then the clones in the order of their numbers.
fn position(sightings: &[Sighting], id: Id, originals: usize) -> Option<usize> {
    let Some(clone) = id.checked_sub(originals as Id) else {
        return (id < sightings.len() as Id).then_some(id as usize);
    };
    sightings.binary_search_by_key(&Some(clone), |it| it.clone).ok()
}

fn description(target: &Target) -> Json {
    let variables: Vec<_> = target.variables.iter().map(|(id, it)| (id, &it.name)).collect();
    let lists: Vec<_> = target.lists.iter().map(|(id, it)| (id, &it.name)).collect();
    json!({
        "name": target.name, "isStage": target.is_stage, "variables": variables, "lists": lists,
        "costumes": target.costumes, "sounds": target.sounds,
    })
}
