//! What `expect` and `wait_until` ask of a project.

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Deserialize;

use super::Session;
use super::matcher::{Matcher, Tests, Written, listed, quoted, quoted_list, shown};
use super::names::Names;
use crate::{Error, Result, Scalar, State, TargetState};

/// Everything given must hold at once.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Condition {
    sprite: Option<String>,
    variables: IndexMap<String, Matcher>,
    lists: IndexMap<String, ListMatcher>,
    x: Option<Matcher>,
    y: Option<Matcher>,
    direction: Option<Matcher>,
    size: Option<Matcher>,
    visible: Option<Matcher>,
    costume: Option<Matcher>,
    costume_number: Option<Matcher>,
    bubble: Option<Matcher>,
    clones: Option<Matcher>,
    touching: Option<String>,
    not_touching: Option<String>,
    backdrop: Option<Matcher>,
    said: Option<Speeches>,
    not_said: Option<Matcher>,
    question: Option<Matcher>,
    running: Option<bool>,
    pub picture: Option<PathBuf>,
    pub tolerance: Option<f64>,
}

/// The project as it was at the last input, which `change` and `said` are measured from.
pub(super) struct Mark {
    pub state: State,
    pub speeches: usize,
}

/// Why a condition does not hold.
pub(super) struct Mismatch {
    pub expected: String,
    pub seen: String,
}

fn mismatch(expected: String, seen: impl Into<String>) -> Option<Mismatch> {
    Some(Mismatch { expected, seen: seen.into() })
}

/// One value that a [`State`] holds.
#[derive(Clone, Copy)]
enum Probe<'a> {
    Variable(&'a str),
    Backdrop,
    Clones,
    /// Reads from the condition's sprite.
    Pose(&'static str, fn(&TargetState) -> Scalar),
}

impl Condition {
    fn probes(&self) -> Vec<(Probe<'_>, &Matcher)> {
        use Probe::Pose;
        let fixed = [
            (Pose("x", |sprite| sprite.x.clone()), &self.x),
            (Pose("y", |sprite| sprite.y.clone()), &self.y),
            (Pose("direction", |sprite| sprite.direction.into()), &self.direction),
            (Pose("size", |sprite| sprite.size.into()), &self.size),
            (Pose("visible", |sprite| sprite.visible.into()), &self.visible),
            (Pose("costume", |sprite| sprite.costume.as_str().into()), &self.costume),
            (
                Pose("costume_number", |sprite| Scalar::Number(sprite.costume_number as f64)),
                &self.costume_number,
            ),
            (
                Pose("bubble", |sprite| {
                    sprite.bubble.as_ref().map_or("", |it| it.1.as_str()).into()
                }),
                &self.bubble,
            ),
            (Probe::Clones, &self.clones),
            (Probe::Backdrop, &self.backdrop),
        ];
        let variables =
            self.variables.iter().map(|(name, matcher)| (Probe::Variable(name.as_str()), matcher));
        let given =
            fixed.into_iter().filter_map(|(probe, matcher)| Some((probe, matcher.as_ref()?)));
        variables.chain(given).collect()
    }

    /// Refuses a condition that could never fail, or that leaves its meaning open.
    pub fn validate(&self) -> Result<()> {
        let touches = self.touching.is_some() || self.not_touching.is_some();
        let needs_sprite = self.probes().into_iter().find_map(|(probe, _)| match probe {
            Probe::Pose(key, _) => Some(key),
            _ => None,
        });
        if let Some(key) = needs_sprite.or(touches.then_some("touching"))
            && self.sprite.is_none()
        {
            return Err(Error::input(format!("`{key}` needs a `sprite = \"...\"` beside it")));
        }
        let speeches = self.said.iter().flat_map(|speeches| &speeches.0);
        let items = self.lists.values().flat_map(ListMatcher::matchers);
        let mut without_past = speeches.chain(&self.not_said).chain(&self.question).chain(items);
        let complaint = if *self == (Condition { sprite: self.sprite.clone(), ..Self::default() }) {
            "this expects nothing; add something such as `variables = { score = 1 }`"
        } else if without_past.any(Matcher::needs_earlier_value) {
            "`change` is for variables, a sprite's pose and `clones`"
        } else if self.tolerance.is_some() && self.picture.is_none() {
            "`tolerance` goes with `picture`; for a number, use `{ near = 100, within = 5 }`"
        } else if self.tolerance.is_some_and(|share| !(0.0..1.0).contains(&share)) {
            "`tolerance` is the share of pixels that may differ: at least 0, and below 1"
        } else {
            return Ok(());
        };
        Err(Error::input(complaint))
    }

    /// The first part that does not hold, the picture aside.
    pub fn test(&self, session: &mut Session, mark: &Mark) -> Result<Option<Mismatch>> {
        let state = session.state()?;
        let sprite = self.sprite.as_deref();
        let speaker = sprite.map(|name| session.names.sprite(&state, name)).transpose()?;
        for (probe, matcher) in self.probes() {
            let value = probe.read(&session.names, &state, sprite)?;
            let earlier = probe.read(&session.names, &mark.state, sprite).ok();
            if !matcher.matches_since(earlier.as_ref(), &value) {
                let seen = match earlier.filter(|_| matcher.needs_earlier_value()) {
                    Some(earlier) => format!("from {} to {}", shown(&earlier), shown(&value)),
                    None => shown(&value),
                };
                return Ok(mismatch(format!("{} to be {matcher}", probe.subject(sprite)), seen));
            }
        }
        for (name, matcher) in &self.lists {
            let items = session.names.list(&state, sprite, name)?.value;
            if let Some(wanted) = matcher.unmet(items) {
                let seen = format!("[{}], of length {}", listed(items, shown), items.len());
                return Ok(mismatch(format!("list {} to {wanted}", quoted(name)), seen));
            }
        }
        for (other, wanted) in [(&self.touching, true), (&self.not_touching, false)] {
            if let (Some(sprite), Some(other)) = (sprite, other)
                && session.is_touching(sprite, other)? != wanted
            {
                let (verb, seen) = if wanted { ("to", "no touch") } else { ("not to", "a touch") };
                let expected = format!("{} {verb} touch {}", quoted(sprite), quoted(other));
                return Ok(mismatch(expected, seen));
            }
        }
        let speaker = speaker.map(|speaker| speaker.name.as_str());
        Ok(self.test_speech(session, mark, speaker).or_else(|| self.test_scripts(session)))
    }

    fn test_speech(
        &self,
        session: &Session,
        mark: &Mark,
        sprite: Option<&str>,
    ) -> Option<Mismatch> {
        let said = session.said_since(mark.speeches, sprite);
        let who = sprite.map_or_else(|| "the project".to_owned(), quoted);
        if let Some(Speeches(wanted)) = &self.said {
            let mut rest = said.iter();
            if !wanted.iter().all(|matcher| rest.any(|&text| matcher.matches(&text.into()))) {
                let wanted: Vec<String> = wanted.iter().map(Matcher::to_string).collect();
                let seen = if said.is_empty() { "nothing".to_owned() } else { quoted_list(&said) };
                let expected = format!("{who} to say {}", wanted.join(", then "));
                return mismatch(expected, format!("{seen} since the last input"));
            }
        }
        let unwanted = self.not_said.as_ref()?;
        let text = said.into_iter().find(|&text| unwanted.matches(&text.into()))?;
        mismatch(format!("{who} not to say {unwanted}"), quoted(text))
    }

    fn test_scripts(&self, session: &Session) -> Option<Mismatch> {
        if let Some(matcher) = &self.question
            && !session.question().is_some_and(|text| matcher.matches(&text.into()))
        {
            let seen = session.question().map_or_else(|| "no question".to_owned(), quoted);
            return mismatch(format!("the question to be {matcher}"), seen);
        }
        match (self.running?, session.is_running()) {
            (true, false) => mismatch("a script to be running".to_owned(), "all have ended"),
            (false, true) => mismatch("all scripts to have ended".to_owned(), "one still runs"),
            _ => None,
        }
    }
}

impl Probe<'_> {
    fn read(self, names: &Names, state: &State, sprite: Option<&str>) -> Result<Scalar> {
        let target = sprite.map(|name| names.sprite(state, name)).transpose()?;
        Ok(match self {
            Probe::Variable(name) => names.variable(state, sprite, name)?.value.clone(),
            Probe::Backdrop => state.target(None).map_or("", |stage| stage.costume.as_str()).into(),
            Probe::Clones => {
                let clones = state.targets.iter().filter(|clone| {
                    clone.is_clone && target.is_none_or(|sprite| sprite.name == clone.name)
                });
                Scalar::Number(clones.count() as f64)
            }
            Probe::Pose(_, read) => target.map(read).unwrap_or_default(),
        })
    }

    fn subject(self, sprite: Option<&str>) -> String {
        let of = sprite.map(|name| format!(" of {}", quoted(name))).unwrap_or_default();
        match self {
            Probe::Variable(name) => format!("variable {}", quoted(name)),
            Probe::Backdrop => "the backdrop".to_owned(),
            Probe::Clones => format!("the number of clones{of}"),
            Probe::Pose(key, _) => format!("{key}{of}"),
        }
    }
}

/// Things to be said in this order, with anything between them.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written<Matcher, Tests>")]
struct Speeches(Vec<Matcher>);

impl TryFrom<Written<Matcher, Tests>> for Speeches {
    type Error = &'static str;

    fn try_from(written: Written<Matcher, Tests>) -> Result<Self, Self::Error> {
        let one: Written<Scalar, Tests> = match written {
            Written::Array(all) if all.is_empty() => {
                return Err("an empty `said` always holds; see `not_said`");
            }
            Written::Array(all) => return Ok(Speeches(all)),
            Written::Value(value) => Written::Value(value),
            Written::Table(tests) => Written::Table(tests),
        };
        Ok(Speeches(vec![Matcher::try_from(one)?]))
    }
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct ListTests {
    length: Option<Matcher>,
    contains: Option<Matcher>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written<Matcher, ListTests>")]
enum ListMatcher {
    Items(Vec<Matcher>),
    Tests(Box<ListTests>),
}

impl TryFrom<Written<Matcher, ListTests>> for ListMatcher {
    type Error = &'static str;

    fn try_from(written: Written<Matcher, ListTests>) -> Result<Self, Self::Error> {
        match written {
            Written::Array(items) => Ok(ListMatcher::Items(items)),
            Written::Table(tests) if tests != ListTests::default() => {
                Ok(ListMatcher::Tests(Box::new(tests)))
            }
            _ => Err("give a list's items, as in `[1, 2]`, or its `length` or what it `contains`"),
        }
    }
}

impl ListMatcher {
    fn matchers(&self) -> Vec<&Matcher> {
        match self {
            ListMatcher::Items(items) => items.iter().collect(),
            ListMatcher::Tests(tests) => tests.length.iter().chain(&tests.contains).collect(),
        }
    }

    /// What the list should do, if it does not.
    fn unmet(&self, items: &[Scalar]) -> Option<String> {
        match self {
            ListMatcher::Items(wanted) if wanted.len() != items.len() => Some(format!(
                "be [{}], of length {}",
                listed(wanted, Matcher::to_string),
                wanted.len()
            )),
            ListMatcher::Items(wanted) => {
                let index = wanted.iter().zip(items).position(|(one, item)| !one.matches(item))?;
                let (one, item) = (&wanted[index], shown(&items[index]));
                Some(format!("have {one} as item {}, not {item}", index + 1))
            }
            ListMatcher::Tests(tests) => {
                let length = Scalar::Number(items.len() as f64);
                if let Some(wanted) = tests.length.as_ref().filter(|it| !it.matches(&length)) {
                    return Some(format!("have length {wanted}"));
                }
                let wanted = tests.contains.as_ref()?;
                let is_there = items.iter().any(|item| wanted.matches(item));
                (!is_there).then(|| format!("have an item that is {wanted}"))
            }
        }
    }
}
