//! What `expect`, `wait_until`, `always` and `never` ask of a project.

mod effects;
mod evidence;
mod has;
mod inside;
mod inventory;
mod list;
mod observed;
mod speech;
mod values;

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Deserialize;

use self::effects::Effects;
use self::has::Has;
use self::list::ListMatcher;
pub(super) use self::speech::Heard;
use self::speech::Speeches;
pub(super) use self::values::Mark;
use self::values::POSE;
use crate::play::Session;
use crate::results::{Cause, Expected, Fault, Quantity, Seen, Suspect, Wanted};
use crate::scenario::matcher::Compared;
use crate::text::shortened;
use crate::{Error, Result};
use scratchproof_engine::instruments::Sighting;
use scratchproof_engine::watch::Part;

/// Everything given must hold at once.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Condition {
    sprite: Option<String>,
    variables: IndexMap<String, Wanted>,
    lists: IndexMap<String, ListMatcher>,
    x: Option<Wanted>,
    y: Option<Wanted>,
    direction: Option<Wanted>,
    size: Option<Wanted>,
    visible: Option<Wanted>,
    costume: Option<Wanted>,
    costume_number: Option<Wanted>,
    bubble: Option<Wanted>,
    effects: Box<Effects>,
    distance_to: IndexMap<String, Wanted>,
    clones: Option<Wanted>,
    touching: Option<String>,
    not_touching: Option<String>,
    touched: Option<String>,
    played: Option<String>,
    backdrop: Option<Wanted>,
    said: Option<Speeches>,
    not_said: Option<Wanted>,
    question: Option<Wanted>,
    running: Option<bool>,
    has: Option<Box<Has>>,
    any_of: Option<Vec<Condition>>,
    pub picture: Option<PathBuf>,
    pub tolerance: Option<f64>,
    /// Each single value among the keys above, with its tests.
    #[serde(skip)]
    values: Vec<(Quantity, Wanted)>,
    /// The variables that its value tests compare with.
    #[serde(skip)]
    compared_names: Vec<String>,
}

/// Why a condition does not hold.
pub(super) struct Mismatch {
    pub expected: Expected,
    pub seen: Seen,
    pub suspect: Option<Suspect>,
}

/// `None` if the condition holds.
pub(super) type Verdict = Result<Option<Mismatch>>;

impl From<Mismatch> for Fault {
    fn from(Mismatch { expected, seen, suspect }: Mismatch) -> Self {
        Fault { suspect, ..Cause::Mismatch(Box::new((expected, seen))).into() }
    }
}

pub(super) fn mismatch(expected: Expected, seen: Seen) -> Option<Mismatch> {
    Some(Mismatch { expected, seen, suspect: None })
}

impl Condition {
    fn gather_values(&self) -> Vec<(Quantity, Wanted)> {
        let (sprite, mut values) = (|| self.sprite.clone(), Vec::new());
        let mut add = |quantity, wanted: Option<&Wanted>| {
            values.extend(wanted.map(|wanted| (quantity, wanted.clone())));
        };
        for (name, wanted) in &self.variables {
            add(Quantity::Variable(name.clone()), Some(wanted));
        }
        let Condition { x, y, direction, size, visible, costume, costume_number, bubble, .. } =
            self;
        let pose = [x, y, direction, size, visible, costume, costume_number, bubble];
        for ((key, _), wanted) in POSE.into_iter().zip(pose) {
            add(Quantity::Pose(sprite(), key), wanted.as_ref());
        }
        add(Quantity::Clones(sprite()), self.clones.as_ref());
        add(Quantity::Backdrop, self.backdrop.as_ref());
        for (name, wanted) in self.effects.all() {
            add(Quantity::Effect(sprite(), name), wanted.as_ref());
        }
        for (other, wanted) in &self.distance_to {
            add(Quantity::Distance(sprite(), other.clone()), Some(wanted));
        }
        for (name, list) in &self.lists {
            if let Some((position, wanted)) = &list.item {
                add(Quantity::Item(name.clone(), position.clone()), Some(wanted));
            }
        }
        values
    }

    /// The value tests that are no single value's, and so know no `change`.
    fn other_matchers(&self) -> impl Iterator<Item = &Wanted> {
        let speeches = self.said.iter().flat_map(|speeches| &speeches.0);
        let items = self.lists.values().flat_map(ListMatcher::matchers);
        let counts = self.has.iter().flat_map(|has| has.counts()).map(|(_, matcher)| matcher);
        speeches.chain(&self.not_said).chain(&self.question).chain(items).chain(counts)
    }

    fn compared(&self, session: &mut Session, copy: Option<&Sighting>) -> Result<Compared> {
        let reader = copy.map(Sighting::who);
        let names = self.compared_names.iter();
        names.map(|name| Ok((name.clone(), session.variable_of(reader, name)?.0))).collect()
    }

    fn alternatives(&self) -> &[Condition] {
        self.any_of.as_deref().unwrap_or_default()
    }

    /// This condition, and those in its `any_of` to any depth.
    fn parts(&self) -> Vec<&Condition> {
        std::iter::once(self).chain(self.alternatives().iter().flat_map(Self::parts)).collect()
    }

    fn has_own_change(&self) -> bool {
        self.values.iter().any(|(_, matcher)| matcher.needs_earlier_value())
    }

    pub fn tests_change(&self) -> bool {
        self.parts().into_iter().any(Self::has_own_change)
    }

    /// Hands the sprite down to `any_of`. Refuses a condition that could never fail, or that leaves
    /// its meaning open.
    pub fn settle(&mut self) -> Result<()> {
        for alternative in self.any_of.iter_mut().flatten() {
            alternative.sprite = alternative.sprite.take().or_else(|| self.sprite.clone());
            alternative.settle()?;
        }
        self.has.as_deref().map(Has::check).transpose()?;
        self.values = self.gather_values();
        let touches = self.touching.is_some() || self.not_touching.is_some();
        let needs_sprite = self.values.iter().find_map(|(quantity, _)| quantity.key_of_sprite());
        let needs_sprite = needs_sprite.or(self.touched.as_ref().map(|_| "touched"));
        if let Some(key) = needs_sprite.or(touches.then_some("touching"))
            && self.sprite.is_none()
        {
            return Err(Error::input(format!("`{key}` needs a `sprite = \"...\"` beside it")));
        }
        let matchers = self.values.iter().map(|it| &it.1).chain(self.other_matchers());
        let positions = self.lists.values().filter_map(|list| list.item.as_ref()?.0.variable());
        self.compared_names =
            matchers.flat_map(Wanted::variables).chain(positions).map(str::to_owned).collect();
        let complaint = if *self == (Condition { sprite: self.sprite.clone(), ..Self::default() }) {
            "this expects nothing; add something such as `variables = { score = 1 }`"
        } else if self.other_matchers().any(Wanted::needs_earlier_value) {
            "`change` is for variables, a list's `item`, a sprite's pose and `clones`"
        } else if self.any_of.as_ref().is_some_and(Vec::is_empty) {
            "an empty `any_of` never holds; list the conditions of which one must"
        } else if self.alternatives().iter().any(|it| it.picture.is_some()) {
            "a `picture` cannot go in `any_of`"
        } else if self.tolerance.is_some() && self.picture.is_none() {
            "`tolerance` goes with `picture`; for a number, use `{ near = 100, within = 5 }`"
        } else if self.tolerance.is_some_and(|share| !(0.0..1.0).contains(&share)) {
            "`tolerance` is the share of pixels that may differ: at least 0, and below 1"
        } else {
            return Ok(());
        };
        Err(Error::input(complaint))
    }

    /// Fails on any name that the project lacks. A test stops at the first part that decides it, and
    /// so might never come to that name.
    pub fn check_names(&self, session: &mut Session) -> Result<()> {
        for part in self.parts() {
            let copies = part.copies(session, None)?;
            let copy = copies[0].as_ref();
            let compared = part.compared(session, copy)?;
            for (quantity, _) in &part.values {
                quantity.read(session, copy, &compared)?;
            }
            if let (Some(sprite), Some(other)) = (&part.sprite, &part.touched) {
                session.has_touched(sprite, other, 0)?;
            }
            if let Some(sound) = &part.played {
                session.has_played(part.sprite.as_deref(), sound, 0)?;
            }
            for name in part.lists.keys() {
                session.list_of(copy.map(Sighting::who), name, 0..0)?;
            }
            for other in part.touching.iter().chain(&part.not_touching) {
                copy.map(|copy| session.copy_touches(copy, other)).transpose()?;
            }
        }
        Ok(())
    }

    /// The first part that does not hold, the picture aside.
    pub fn test(&self, session: &mut Session, mark: &Mark, heard: &mut Heard) -> Verdict {
        self.listen(session, mark, heard)?;
        self.test_copies(session, mark, heard, None)
    }

    /// What the condition is tried on, which is `[None]` if it names no sprite. An alternative about
    /// the sprite of the condition around it keeps to that one's copy, `outer`.
    fn copies(
        &self,
        session: &mut Session,
        outer: Option<&Sighting>,
    ) -> Result<Vec<Option<Sighting>>> {
        let Some(name) = &self.sprite else { return Ok(vec![None]) };
        let own = session.sprite_name(name)?;
        if let Some(outer) = outer.filter(|outer| outer.state.name == own) {
            return Ok(vec![Some(outer.clone())]);
        }
        Ok(session.stood_for_by(name)?.into_iter().map(Some).collect())
    }

    /// Holds if all holds for one and the same copy.
    fn test_copies(
        &self,
        session: &mut Session,
        mark: &Mark,
        heard: &Heard,
        outer: Option<&Sighting>,
    ) -> Verdict {
        let (copies, mut first) = (self.copies(session, outer)?, None);
        for copy in copies.iter().map(Option::as_ref) {
            let compared = self.compared(session, copy)?;
            let with_values = |mut failure: Mismatch| {
                if !compared.is_empty() {
                    let values = compared.clone().into_iter().collect();
                    failure.seen = Seen::Beside(Box::new(failure.seen), values);
                }
                failure
            };
            let Some(failure) = self.test_copy(session, mark, heard, copy)? else {
                let speaker = copy.map(|copy| copy.state.name.as_str());
                let failure = self.test_speech(session, heard, speaker, &compared)?;
                let failure = failure.or_else(|| self.test_scripts(session, &compared));
                return Ok(failure.map(with_values));
            };
            first.get_or_insert_with(|| with_values(failure));
        }
        Ok(first.map(|failure| match copies.len() {
            1 => failure,
            clones => Mismatch { seen: Seen::InOldest(Box::new(failure.seen), clones), ..failure },
        }))
    }

    fn test_copy(
        &self,
        session: &mut Session,
        mark: &Mark,
        heard: &Heard,
        copy: Option<&Sighting>,
    ) -> Verdict {
        let (sprite, compared) = (self.sprite.as_deref(), &self.compared(session, copy)?);
        if let Some(has) = &self.has
            && let Some(failure) = has.test(session, sprite, compared)?
        {
            return Ok(Some(failure));
        }
        for (index, (quantity, matcher)) in self.values.iter().enumerate() {
            let (value, clone) = quantity.read(session, copy, compared)?;
            let earlier = mark.earlier(self, index, clone);
            let seen = match value {
                None => Seen::NoSuchItem,
                Some(now) => {
                    let change = earlier.and_then(|earlier| quantity.change(earlier, &now));
                    if matcher.matches_changed(&now, change, compared) {
                        continue;
                    }
                    Seen::Value { earlier: earlier.cloned(), now }
                }
            };
            let expected = Expected::Value(quantity.clone(), matcher.clone());
            let suspect = quantity.suspect(session, copy);
            return Ok(Some(Mismatch { expected, seen, suspect }));
        }
        for (name, matcher) in &self.lists {
            let read = |part| session.list_of(copy.map(Sighting::who), name, part);
            if let Some(failure) = matcher.test(name, compared, read)? {
                let suspect = session.suspect(copy.map(Sighting::who), Part::List(name.clone()));
                return Ok(Some(Mismatch { suspect, ..failure }));
            }
        }
        for (other, wanted) in [(&self.touching, true), (&self.not_touching, false)] {
            if let (Some(sprite), Some(copy), Some(other)) = (sprite, copy, other)
                && session.copy_touches(copy, other)? != wanted
            {
                let (sprite, other) = (sprite.to_owned(), other.clone());
                let expected = Expected::Touching { sprite, other, is_wanted: wanted };
                return Ok(mismatch(expected, Seen::Touch(!wanted)));
            }
        }
        if let Some(failure) = self.test_inside(session, mark)? {
            return Ok(Some(failure));
        }
        let (mut expected, mut seen, mut suspect) = (Vec::new(), Vec::new(), None);
        for (alternative, heard) in self.alternatives().iter().zip(&heard.alternatives) {
            let Some(failure) = alternative.test_copies(session, mark, heard, copy)? else {
                return Ok(None);
            };
            expected.push(failure.expected);
            seen.push(failure.seen);
            suspect = suspect.or(failure.suspect);
        }
        let failure =
            Mismatch { expected: Expected::AnyOf(expected), seen: Seen::Each(seen), suspect };
        Ok(self.any_of.is_some().then_some(failure))
    }

    fn test_scripts(&self, session: &Session, compared: &Compared) -> Option<Mismatch> {
        if let Some(matcher) = &self.question
            && !session.question().is_some_and(|text| matcher.matches(&text.into(), compared))
        {
            let seen = Seen::Question(session.question().map(shortened));
            return mismatch(Expected::Question(matcher.clone()), seen);
        }
        let wanted = self.running.filter(|&wanted| wanted != session.is_running())?;
        mismatch(Expected::Running(wanted), Seen::Running(!wanted))
    }
}
