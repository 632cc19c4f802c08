//! What a check did before it failed, as data for a pupil's page.

use std::iter::repeat_n;

use scratchproof_engine::instruments::Data;
use scratchproof_engine::watch::Part;

use super::Check;
use super::matcher::Compared;
use super::step::Action;
use crate::inspect::name_of;
use crate::play::{Held, Move, Session, Spot};
use crate::results::{Story, Taken, Term, Thing, Wanted};

const MOST_REPEATS: u64 = 1_000;

impl Check {
    /// It failed in the last of the steps that it had `begun`.
    pub(super) fn story(&self, begun: usize, session: &Session) -> Story {
        // A wait that failed is part of what was expected.
        let taken = match &self.steps[..begun] {
            [earlier @ .., last] if !last.action.is_input() => earlier,
            all => all,
        };
        let mut all: Vec<_> = self.before.iter().flat_map(|step| deeds(&step.action)).collect();
        all.push(Taken("green_flag", Vec::new()));
        all.extend(taken.iter().flat_map(|step| deeds(&step.action)));
        let own = |(thing, name): &(Thing, String)| {
            let data = |part| Some(name_of(&session.suspect(None, part)?.subject.part).to_owned());
            let own = match thing {
                Thing::Sprite => session.sprite_name(name).ok().map(str::to_owned),
                Thing::Variable => data(Part::Variable(name.clone())),
                Thing::List => data(Part::List(name.clone())),
                Thing::Message | Thing::Sound => None,
            };
            Some((*thing, name.clone(), own?))
        };
        let names = session.names.mentioned.iter().filter_map(own).collect();
        Story { deeds: all, names, ..Story::default() }
    }
}

fn deeds(action: &Action) -> Vec<Taken> {
    let set = |(name, data): &(String, Data)| {
        let named = |thing| Term::Named(thing, name.clone());
        match data {
            Data::Value(it) => Taken("set", vec![named(Thing::Variable), Term::Value(it.clone())]),
            Data::Items(_) => Taken("fill", vec![named(Thing::List)]),
        }
    };
    match action {
        Action::Move(step @ Move::Press { times, .. }) => {
            repeat_n(deed(step), MOST_REPEATS.min(*times) as usize).collect()
        }
        Action::Move(Move::Draws(_)) | Action::Expect(_) => Vec::new(),
        Action::Move(step) => vec![deed(step)],
        Action::Set { data, .. } => data.iter().map(set).collect(),
        Action::WaitUntil { condition, .. } => {
            vec![Taken("wait_until", vec![Term::Condition(condition.expected())])]
        }
    }
}

fn deed(step: &Move) -> Taken {
    let sprite = |name: &String| Term::Named(Thing::Sprite, name.clone());
    let spot = |spot: &Spot| match spot {
        Spot::Sprite(name) => sprite(name),
        Spot::Point(point) => Term::Point(*point),
    };
    let terms = match step {
        Move::Hold(Held::Mouse) => return Taken("hold_mouse", Vec::new()),
        Move::Release(Held::Mouse) => return Taken("release_mouse", Vec::new()),
        Move::Press { key, .. }
        | Move::HoldWithoutRepeat(key)
        | Move::Hold(Held::Key(key))
        | Move::Release(Held::Key(key)) => vec![Term::Key(key.clone())],
        Move::Point(point) => vec![Term::Point(*point)],
        Move::PointAt(name) => vec![sprite(name)],
        Move::Put { sprite: name, at } => vec![sprite(name), spot(at)],
        Move::Click(at) => vec![spot(at)],
        Move::Drag { sprite: name, to } => vec![sprite(name), Term::Point(*to)],
        Move::Answer(text) | Move::Broadcast(text) => vec![Term::Value(text.as_str().into())],
        Move::Slide { variable, to } => {
            vec![Term::Named(Thing::Variable, variable.clone()), Term::Value((*to).into())]
        }
        Move::Loudness(level) => vec![Term::Value((*level).into())],
        Move::Wait(frames) => vec![Term::Frames(*frames)],
        Move::GreenFlag(_) | Move::StopSign | Move::Draws(_) => Vec::new(),
    };
    Taken(step.word(), terms)
}

impl Wanted {
    pub(crate) fn accepts(&self, text: &str) -> bool {
        self.matches(&text.into(), &Compared::new())
    }
}
