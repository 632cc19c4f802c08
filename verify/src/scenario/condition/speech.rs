//! `said` and `not_said`.

use serde::Deserialize;

use super::{Condition, Mismatch, mismatch};
use crate::Scalar;
use crate::scenario::Session;
use crate::scenario::matcher::{ITEMS_SHOWN, Matcher, Tests, Written, listed_of, quoted};

/// Things to be said in this order, with anything between them.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written<Matcher, Tests>")]
pub(super) struct Speeches(pub Vec<Matcher>);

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

/// What a condition has made of the speech so far, so that a wait looks at each speech once.
#[derive(Default)]
pub(in crate::scenario) struct Heard {
    /// The index of the next speech.
    next: usize,
    /// How many of the things in `said` have been said.
    matched: usize,
    unwanted: Option<String>,
    /// The first few speeches in quotes, and the count of all.
    first: Vec<String>,
    count: usize,
}

impl Heard {
    pub fn from(next: usize) -> Self {
        Heard { next, ..Heard::default() }
    }
}

impl Condition {
    /// `speaker` is the project's own name for the condition's sprite.
    pub(super) fn test_speech(
        &self,
        session: &Session,
        heard: &mut Heard,
        speaker: Option<&str>,
    ) -> Option<Mismatch> {
        if self.said.is_none() && self.not_said.is_none() {
            return None;
        }
        let wanted = self.said.as_ref().map_or(&[][..], |speeches| &speeches.0);
        let next = std::mem::replace(&mut heard.next, session.said().len());
        for (text, rounded) in session.said_since(next, speaker) {
            let fits = |matcher: &Matcher| {
                [text].into_iter().chain(rounded).any(|text| matcher.matches(&text.into()))
            };
            heard.matched += usize::from(wanted.get(heard.matched).is_some_and(fits));
            if heard.unwanted.is_none() && self.not_said.as_ref().is_some_and(fits) {
                heard.unwanted = Some(quoted(text));
            }
            heard.first.extend((heard.count < ITEMS_SHOWN).then(|| quoted(text)));
            heard.count += 1;
        }
        let who = speaker.map_or_else(|| "the project".to_owned(), quoted);
        if heard.matched < wanted.len() {
            let wanted: Vec<String> = wanted.iter().map(Matcher::to_string).collect();
            let seen = match heard.count {
                0 => "nothing".to_owned(),
                count => listed_of(heard.first.clone(), count),
            };
            let expected = format!("{who} to say {}", wanted.join(", then "));
            return mismatch(expected, format!("{seen} since the last input"));
        }
        let (unwanted, text) = self.not_said.as_ref().zip(heard.unwanted.as_ref())?;
        mismatch(format!("{who} not to say {unwanted}"), text)
    }
}
