//! `said` and `not_said`.

use std::fmt::{self, Display};

use serde::Deserialize;

use super::{Condition, Mismatch, mismatch};
use crate::scenario::Session;
use crate::scenario::matcher::{ITEMS_SHOWN, Matcher, Tests, Written, listed_of, quoted};
use crate::{Result, Scalar};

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

impl Display for Speeches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Matcher::to_string).collect::<Vec<_>>().join(", then "))
    }
}

/// What a condition has made of the speech so far, so that a wait looks at each speech once.
#[derive(Clone, Default)]
pub(in crate::scenario) struct Heard {
    /// The index of the next speech.
    next: usize,
    /// How many of the things in `said` have been said.
    matched: usize,
    unwanted: Option<String>,
    /// The first few speeches in quotes, and the count of all.
    first: Vec<String>,
    count: usize,
    /// Whether only the latest frame's speech counts, but for the start of an order.
    is_by_frame: bool,
    /// The same for each condition in `any_of`.
    pub(super) alternatives: Vec<Heard>,
}

impl Heard {
    pub fn from(next: usize) -> Self {
        Heard { next, ..Heard::default() }
    }

    /// For a condition that is tested once after every frame.
    pub fn by_frame() -> Self {
        Heard { is_by_frame: true, ..Heard::default() }
    }

    /// For a run whose past speech has been dropped.
    pub fn start_over(&mut self) {
        self.next = 0;
        self.alternatives.iter_mut().for_each(Heard::start_over);
    }

    /// All that it carries from frame to frame, if it is [`by_frame`](Self::by_frame).
    pub fn progress(&self, all: &mut Vec<usize>) {
        all.push(self.matched);
        self.alternatives.iter().for_each(|heard| heard.progress(all));
    }

    /// The speech that counts, for a report.
    pub(super) fn in_words(&self) -> String {
        let speech = match self.count {
            0 => "nothing".to_owned(),
            count => listed_of(self.first.clone(), count),
        };
        let when = if self.is_by_frame { "in this frame" } else { "since the last input" };
        format!("{speech} {when}")
    }
}

impl Condition {
    pub(super) fn tests_speech(&self) -> bool {
        self.said.is_some() || self.not_said.is_some()
    }

    pub fn any_part_tests_speech(&self) -> bool {
        self.parts().into_iter().any(Self::tests_speech)
    }

    /// Takes in what was said since the last call, whichever part will decide the test.
    pub(super) fn listen(&self, session: &Session, heard: &mut Heard) -> Result<()> {
        let fresh = Heard { is_by_frame: heard.is_by_frame, ..Heard::from(heard.next) };
        heard.alternatives.resize(self.alternatives().len(), fresh);
        for (alternative, heard) in self.alternatives().iter().zip(&mut heard.alternatives) {
            alternative.listen(session, heard)?;
        }
        if !self.tests_speech() {
            return Ok(());
        }
        let wanted = self.said.as_ref().map_or(&[][..], |speeches| &speeches.0);
        if heard.is_by_frame {
            heard.matched = heard.matched.min(wanted.len().saturating_sub(1));
            (heard.unwanted, heard.first, heard.count) = (None, Vec::new(), 0);
        }
        let speaker = self.sprite.as_deref().map(|name| session.sprite_name(name)).transpose()?;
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
        Ok(())
    }

    /// `speaker` is the project's own name for the condition's sprite.
    pub(super) fn test_speech(&self, heard: &Heard, speaker: Option<&str>) -> Option<Mismatch> {
        let who = || speaker.map_or_else(|| "the project".to_owned(), quoted);
        if let Some(wanted) = self.said.as_ref().filter(|wanted| heard.matched < wanted.0.len()) {
            return mismatch(format!("{} to say {wanted}", who()), heard.in_words());
        }
        let (unwanted, text) = self.not_said.as_ref().zip(heard.unwanted.as_ref())?;
        mismatch(format!("{} not to say {unwanted}", who()), text)
    }
}
