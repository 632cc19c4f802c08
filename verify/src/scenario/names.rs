//! From the names that a test uses to the things that a project has.

use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Project;
use serde::Deserialize;

use super::matcher::{quoted, quoted_list};
use crate::engine::NAMED_KEYS;
use crate::report::nearest;
use crate::{Error, Result, Scalar, Sensor, State, TargetState};

/// For each name in a test, the others that a project may use in its place.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Names(BTreeMap<String, Vec<String>>);

/// A variable or a list, as the project calls it.
pub(super) struct Found<'a, T> {
    /// The sprite, or `None` for the stage.
    pub owner: Option<&'a str>,
    pub name: &'a str,
    pub value: &'a T,
}

impl Names {
    fn spellings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let others = self.0.get(name).into_iter().flatten();
        std::iter::once(name).chain(others.map(String::as_str))
    }

    pub fn sprite<'a>(&self, state: &'a State, name: &str) -> Result<&'a TargetState> {
        self.spellings(name).find_map(|name| state.target(Some(name))).ok_or_else(|| {
            if name == "Stage" {
                return Error::input(
                    "the stage is no sprite; leave out `sprite` for its data, or click a point",
                );
            }
            let sprites =
                state.targets.iter().filter(|target| !target.is_stage && !target.is_clone);
            unknown("sprite", name, sprites.map(|sprite| sprite.name.as_str()).collect())
        })
    }

    pub fn variable<'a>(
        &self,
        state: &'a State,
        sprite: Option<&str>,
        name: &str,
    ) -> Result<Found<'a, Scalar>> {
        self.data(state, sprite, name, "variable", |target| &target.variables)
    }

    pub fn list<'a>(
        &self,
        state: &'a State,
        sprite: Option<&str>,
        name: &str,
    ) -> Result<Found<'a, Vec<Scalar>>> {
        self.data(state, sprite, name, "list", |target| &target.lists)
    }

    /// Looks where `sprite` would look. With no sprite, looks on the stage and then in all sprites.
    fn data<'a, T>(
        &self,
        state: &'a State,
        sprite: Option<&str>,
        name: &str,
        kind: &str,
        data_of: fn(&TargetState) -> &BTreeMap<String, T>,
    ) -> Result<Found<'a, T>> {
        let scope: Vec<&'a TargetState> = match sprite {
            Some(sprite) => {
                std::iter::once(self.sprite(state, sprite)?).chain(state.target(None)).collect()
            }
            None => state.targets.iter().filter(|target| !target.is_clone).collect(),
        };
        for spelling in self.spellings(name) {
            let mut owners = scope.iter().copied().filter_map(|target| {
                let (name, value) = data_of(target).get_key_value(spelling)?;
                let owner = (!target.is_stage).then_some(target.name.as_str());
                Some(Found { owner, name: name.as_str(), value })
            });
            let Some(found) = owners.next() else { continue };
            if sprite.is_none() && found.owner.is_some() && owners.next().is_some() {
                let name = quoted(spelling);
                return Err(Error::input(format!(
                    "several sprites have a {kind} {name} of their own; name the sprite"
                )));
            }
            return Ok(found);
        }
        let known = scope.iter().copied().flat_map(|target| data_of(target).keys());
        Err(unknown(kind, name, known.map(String::as_str).collect()))
    }

    /// Messages ignore case, as in Scratch.
    pub fn message<'a>(&self, messages: &'a [String], name: &str) -> Result<&'a str> {
        let known = || messages.iter().map(String::as_str);
        self.spellings(name)
            .find_map(|name| known().find(|message| message.to_lowercase() == name.to_lowercase()))
            .ok_or_else(|| unknown("message", name, known().collect()))
    }

    /// A sprite's name, `edge`, `mouse` or a colour such as `#ff0000`.
    pub fn sensor(&self, state: &State, name: &str) -> Result<Sensor> {
        match (self.sprite(state, name), name, colour(name)) {
            (Ok(sprite), _, _) => Ok(Sensor::Sprite(sprite.name.clone())),
            (_, "edge", _) => Ok(Sensor::Edge),
            (_, "mouse", _) => Ok(Sensor::Mouse),
            (_, _, Some(colour)) => Ok(Sensor::Colour(colour)),
            (Err(error), _, None) => Err(Error::input(format!(
                "{error} (a sprite can also touch \"edge\", \"mouse\" or a colour like \"#ff0000\")"
            ))),
        }
    }
}

fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#')?;
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

fn unknown(kind: &str, name: &str, known: Vec<&str>) -> Error {
    let hint = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if known.is_empty() => "it has none at all".to_owned(),
        None => format!("it has {}", quoted_list(&known)),
    };
    Error::input(format!("the project has no {kind} {}; {hint}", quoted(name)))
}

/// The messages that a project declares or receives.
pub(super) fn messages(project: &Project) -> Vec<String> {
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
pub(super) fn key(name: &str) -> Result<String> {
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
        TargetState {
            name: name.to_owned(),
            is_stage: name == "Stage",
            variables: variables.iter().map(|&own| (own.to_owned(), name.into())).collect(),
            ..TargetState::default()
        }
    }

    #[track_caller]
    fn check(sprite: Option<&str>, variable: &str, expected: &str) {
        let targets = vec![
            target("Stage", &["score"]),
            target("Kitty", &["speed", "lives"]),
            target("Dog", &["speed"]),
        ];
        let state = State { targets, ..State::default() };
        let names: Names = toml::from_str("Cat = ['Kitty']\npoints = ['score']").unwrap();
        let found = names.variable(&state, sprite, variable);
        let seen = found.map_or_else(|error| error.to_string(), |found| found.value.to_string());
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
    fn unknown_names_get_the_nearest() {
        check(None, "scor", "did you mean \"score\"?");
        check(Some("Kity"), "score", "did you mean \"Kitty\"?");
        assert!(key("up").unwrap_err().to_string().ends_with("did you mean \"up arrow\"?"));
        assert_eq!(key("Space").unwrap(), "space");
    }
}
