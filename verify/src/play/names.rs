//! From the names that a test uses to the things that a project has.

use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Project;
use unicode_normalization::UnicodeNormalization;

use crate::results::{Cause, Fault, NameFault, Thing};
use crate::text::{nearest, quoted, quoted_list};
use crate::{Error, Result, Scalar, Sensor, State, TargetState};
use scratchproof_engine::NAMED_KEYS;

/// How the names in a test are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// For each name in a test, the others that a project may use in its place.
    pub others: BTreeMap<String, Vec<String>>,
    /// The names in the test, each after its kind. A pattern leaves them what they stand for.
    pub mentioned: Vec<(Thing, String)>,
}

/// A variable or a list, as the project calls it.
pub(crate) struct Found<'a> {
    /// The sprite, or `None` for the stage.
    pub owner: Option<&'a str>,
    pub name: &'a str,
}

impl Names {
    /// The known names that a name in a test stands for, all spelled alike. An exact match wins.
    fn matches<'a, T: Copy>(
        &self,
        thing: Thing,
        name: &str,
        known: impl Iterator<Item = (&'a str, T)> + Clone,
    ) -> Result<Vec<(&'a str, T)>> {
        let spellings = std::iter::once(name).chain(self.others_of(name));
        for spelling in spellings.clone() {
            let found: Vec<_> = known.clone().filter(|(known, _)| *known == spelling).collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        for spelling in spellings.map(folded) {
            let found: Vec<_> = known.clone().filter(|it| folded(it.0) == spelling).collect();
            let Some(&(first, _)) = found.first() else { continue };
            let Some(&(other, _)) = found.iter().find(|it| it.0 != first) else { return Ok(found) };
            let (name, both) = (name.to_owned(), [first, other].map(str::to_owned));
            return Err(NameFault::Alike { thing, name, both }.into());
        }
        if !self.others.contains_key(name) {
            return Ok(Vec::new());
        }
        let all: Vec<&str> = known.clone().map(|it| it.0).collect();
        let found = self.by_pattern(thing, name, &all)?;
        Ok(known.filter(|it| Some(it.0) == found).collect())
    }

    pub fn sprite<'a>(&self, state: &'a State, name: &str) -> Result<&'a TargetState> {
        let sprites = state.targets.iter().filter(|target| !target.is_stage && !target.is_clone);
        let found =
            self.matches(Thing::Sprite, name, sprites.clone().map(|it| (it.name.as_str(), it)))?;
        found.first().map(|(_, sprite)| *sprite).ok_or_else(|| {
            if name == "Stage" {
                return NameFault::StageIsNoSprite.into();
            }
            unknown(Thing::Sprite, name, sprites.map(|sprite| sprite.name.as_str()).collect())
        })
    }

    /// A variable or a list, where `sprite` would look for it. With no sprite, looks on the stage
    /// and then in all sprites.
    pub fn data<'a>(
        &self,
        state: &'a State,
        sprite: Option<&str>,
        thing: Thing,
        name: &str,
    ) -> Result<Found<'a>> {
        let scope: Vec<&'a TargetState> = match sprite {
            Some(sprite) => {
                std::iter::once(self.sprite(state, sprite)?).chain(state.target(None)).collect()
            }
            None => state.targets.iter().filter(|target| !target.is_clone).collect(),
        };
        let known = scope.iter().flat_map(|&target| {
            let owner = (!target.is_stage).then_some(target.name.as_str());
            let variables = (thing == Thing::Variable).then(|| target.variables.keys());
            let lists = (thing == Thing::List).then(|| target.lists.keys());
            let names = variables.into_iter().flatten().chain(lists.into_iter().flatten());
            names.map(move |name| (name.as_str(), owner))
        });
        match self.matches(thing, name, known.clone())?[..] {
            [] => Err(unknown(thing, name, known.map(|(name, _)| name).collect())),
            [(name, Some(_)), _, ..] if sprite.is_none() => {
                Err(NameFault::SeveralOwners { thing, name: name.to_owned() }.into())
            }
            [(name, owner), ..] => Ok(Found { owner, name }),
        }
    }

    /// Messages ignore case, as in Scratch.
    pub fn message(&self, messages: &[String], name: &str) -> Result<String> {
        let lower = |names: &[String]| names.iter().map(|it| it.to_lowercase()).collect::<Vec<_>>();
        let others = self.others.get(name).map(|others| (name.to_lowercase(), lower(others)));
        let names = Names { others: others.into_iter().collect(), ..self.clone() };
        let known = lower(messages);
        let known = known.iter().map(String::as_str).zip(messages);
        let found = names.matches(Thing::Message, &name.to_lowercase(), known)?;
        let lack = || unknown(Thing::Message, name, messages.iter().map(String::as_str).collect());
        Ok(found.first().ok_or_else(lack)?.1.clone())
    }

    /// Where the sounds of this name are, since several sprites may have one.
    pub fn sounds<T: Copy>(&self, known: &[(&str, T)], name: &str) -> Result<Vec<T>> {
        let found = self.matches(Thing::Sound, name, known.iter().copied())?;
        if found.is_empty() {
            return Err(unknown(Thing::Sound, name, known.iter().map(|sound| sound.0).collect()));
        }
        Ok(found.into_iter().map(|(_, place)| place).collect())
    }

    /// A sprite's name, `edge`, `mouse` or a colour such as `#ff0000`.
    pub fn sensor(&self, state: &State, name: &str) -> Result<Sensor> {
        match (self.sprite(state, name), name, colour(name)) {
            (Ok(sprite), _, _) => Ok(Sensor::Sprite(sprite.name.clone())),
            (_, "edge", _) => Ok(Sensor::Edge),
            (_, "mouse", _) => Ok(Sensor::Mouse),
            (_, _, Some(colour)) => Ok(Sensor::Colour(colour)),
            (Err(error), _, None) => Err(match Fault::from(error).cause {
                Cause::Name(fault) => NameFault::NoSensor(Box::new(fault)).into(),
                other => other.into(),
            }),
        }
    }
}

/// A name without what a person would not count as a difference.
pub(crate) fn folded(name: &str) -> String {
    let plain: String = name.nfkc().collect();
    plain.trim().to_uppercase().to_lowercase().nfkc().collect()
}

fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

fn unknown(thing: Thing, name: &str, known: Vec<&str>) -> Error {
    let known = known.into_iter().map(str::to_owned).collect();
    NameFault::Unknown { thing, name: name.to_owned(), known }.into()
}

/// The messages that a project declares or receives.
pub(crate) fn messages(project: &Project) -> Vec<String> {
    let mut messages = Vec::new();
    for target in &project.targets {
        let received = target
            .scripts()
            .filter(|(_, block)| block.opcode == Opcode::WhenReceived.name())
            .filter_map(|(_, block)| block.field("BROADCAST_OPTION"));
        messages.extend(target.broadcasts.values().chain(received).map(Scalar::to_string));
    }
    messages.sort();
    messages.dedup();
    messages
}

/// A key as engines spell it.
pub(crate) fn key_named(name: &str) -> Result<String> {
    let lower = if name == " " { "space".to_owned() } else { name.to_lowercase() };
    let named = NAMED_KEYS.map(|(name, _)| name);
    if named.contains(&lower.as_str()) {
        return Ok(lower);
    }
    if name.encode_utf16().count() == 1 {
        return Ok(name.to_owned());
    }
    let near = nearest(&lower, named)
        .or_else(|| named.into_iter().find(|key| key.split(' ').next() == Some(lower.as_str())));
    let hint = match near {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None => format!("use one character, or one of {}", quoted_list(&named)),
    };
    Err(Error::input(format!("Scratch has no key {}; {hint}", quoted(name))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(name: &str, variables: &[&str]) -> TargetState {
        let mut target = TargetState::default();
        (target.name, target.is_stage) = (name.to_owned(), name == "Stage");
        target.variables = variables.iter().map(|&own| (own.to_owned(), name.into())).collect();
        target
    }

    fn state(targets: Vec<TargetState>) -> State {
        let mut state = State::default();
        state.targets = targets;
        state
    }

    #[track_caller]
    fn check(sprite: Option<&str>, variable: &str, expected: &str) {
        let targets = vec![
            target("Stage", &["score"]),
            target("Kitty", &["speed", "lives"]),
            target("Dog", &["speed"]),
        ];
        let state = state(targets);
        let others = toml::from_str("Cat = ['Kitty']\npoints = ['score']").unwrap();
        let names = Names { others, ..Names::default() };
        let found = names.data(&state, sprite, Thing::Variable, variable);
        let seen = found.map_or_else(
            |error| error.to_string(),
            |found| found.owner.unwrap_or("Stage").to_owned(),
        );
        assert!(seen.ends_with(expected), "{seen}");
    }

    #[test]
    fn variables_are_found_where_a_script_would_find_them() {
        check(None, "points", "Stage");
        check(None, "lives", "Kitty");
        check(Some("Cat"), "speed", "Kitty");
        check(Some("Dog"), "score", "Stage");
        check(None, "speed", "name the sprite");
    }

    #[test]
    fn loose_names_match_once_or_not_at_all() {
        let known = ["Cafe\u{301} ", "Score", "SCORE", "ＨＰ", "Straße"];
        let state = state(vec![target("Stage", &known)]);
        let find = |name| {
            let found = Names::default().data(&state, None, Thing::Variable, name);
            found.map_or_else(|error| error.to_string(), |found| found.name.to_owned())
        };
        for (name, expected) in [("CAFÉ", 0), ("Score", 1), (" hp", 3), ("STRASSE", 4)] {
            assert_eq!(find(name), known[expected]);
        }
        assert!(find("score").contains("\"SCORE\" or \"Score\""));
    }

    #[test]
    fn unknown_names_get_the_nearest() {
        check(None, "scor", "did you mean \"score\"?");
        check(Some("Kity"), "score", "did you mean \"Kitty\"?");
        assert!(key_named("up").unwrap_err().to_string().ends_with("did you mean \"up arrow\"?"));
        assert_eq!(key_named("Space").unwrap(), "space");
    }
}
