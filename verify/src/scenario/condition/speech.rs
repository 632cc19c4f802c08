//! `said` and `not_said`.

use serde::Deserialize;

use super::{Condition, Mark, Verdict, mismatch};
use crate::play::{Session, Speech};
use crate::results::{Expected, Overheard, Seen, Wanted};
use crate::scenario::matcher::{Compared, Tests, Written};
use crate::text::{ITEMS_SHOWN, shortened};
use crate::{Result, Scalar};

/// Things to be said in this order, with anything between them.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written<Wanted, Tests>")]
pub(super) struct Speeches(pub Vec<Wanted>);

impl TryFrom<Written<Wanted, Tests>> for Speeches {
    type Error = &'static str;

    fn try_from(written: Written<Wanted, Tests>) -> Result<Self, Self::Error> {
        let one: Written<Scalar, Tests> = match written {
            Written::Array(all) if all.is_empty() => {
                return Err("an empty `said` always holds; see `not_said`");
            }
            Written::Array(all) => return Ok(Speeches(all)),
            Written::Value(value) => Written::Value(value),
            Written::Table(tests) => Written::Table(tests),
        };
        Ok(Speeches(vec![Wanted::read(one)?]))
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
    /// The count of `matched` for which earlier speech has been searched.
    looked_back_for: Option<usize>,
    /// By frame, only the latest frame's speech counts, but for the start of an order.
    pub(super) speech: Overheard,
    /// The same for each condition in `any_of`.
    pub(super) alternatives: Vec<Heard>,
}

impl Heard {
    pub fn from(next: usize) -> Self {
        Heard { next, ..Heard::default() }
    }

    /// For a condition that is tested once after every frame.
    pub fn by_frame() -> Self {
        let speech = Overheard { is_by_frame: true, ..Overheard::default() };
        Heard { speech, ..Heard::default() }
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
}

impl Condition {
    pub(super) fn tests_speech(&self) -> bool {
        self.said.is_some() || self.not_said.is_some()
    }

    /// Takes in what was said since the last call, whichever part will decide the test.
    pub(super) fn listen(
        &self,
        session: &mut Session,
        mark: &Mark,
        heard: &mut Heard,
    ) -> Result<()> {
        let silence = Overheard { is_by_frame: heard.speech.is_by_frame, ..Overheard::default() };
        let fresh = Heard { speech: silence.clone(), ..Heard::from(heard.next) };
        heard.alternatives.resize(self.alternatives().len(), fresh);
        for (alternative, heard) in self.alternatives().iter().zip(&mut heard.alternatives) {
            alternative.listen(session, mark, heard)?;
        }
        if !self.tests_speech() {
            return Ok(());
        }
        let wanted = self.said.as_ref().map_or(&[][..], |speeches| &speeches.0);
        if heard.speech.is_by_frame {
            heard.matched = heard.matched.min(wanted.len().saturating_sub(1));
            (heard.unwanted, heard.speech) = (None, silence);
        }
        let mut compared = Compared::new();
        if !self.compared_names.is_empty() {
            let copies = self.copies(session, None)?;
            compared = self.compared(session, copies[0].as_ref())?;
        }
        let speaker = self.sprite.as_deref().map(|name| session.sprite_name(name)).transpose()?;
        let fits = |matcher: &Wanted, speech: &Speech| {
            let mut forms = [speech.text].into_iter().chain(speech.rounded);
            forms.any(|text| matcher.matches(&text.into(), &compared))
        };
        let next = std::mem::replace(&mut heard.next, session.said().len());
        for speech in session.speeches(next..heard.next, speaker) {
            heard.matched +=
                usize::from(wanted.get(heard.matched).is_some_and(|it| fits(it, &speech)));
            let is_unwanted = || self.not_said.as_ref().is_some_and(|it| fits(it, &speech));
            if heard.unwanted.is_none() && is_unwanted() {
                heard.unwanted = Some(shortened(speech.text));
            }
            if heard.speech.count < ITEMS_SHOWN {
                heard.speech.first.push(shortened(speech.text));
            }
            heard.speech.count += 1;
        }
        if !heard.speech.is_by_frame
            && heard.looked_back_for.replace(heard.matched) != Some(heard.matched)
        {
            let mut earlier = session.speeches(0..mark.speeches, speaker);
            let found = wanted.get(heard.matched).and_then(|it| earlier.rfind(|one| fits(it, one)));
            heard.speech.too_early = found.map(|it| (shortened(it.text), it.frame, mark.input));
        }
        Ok(())
    }

    /// `speaker` is the project's own name for the condition's sprite.
    pub(super) fn test_speech(
        &self,
        session: &mut Session,
        heard: &Heard,
        speaker: Option<&str>,
        compared: &Compared,
    ) -> Verdict {
        let who = || speaker.map(str::to_owned);
        if let Some(wanted) = self.said.as_ref().filter(|wanted| heard.matched < wanted.0.len()) {
            let expected = Expected::Said(who(), wanted.0.clone());
            return Ok(mismatch(expected, Seen::Speech(heard.speech.clone())));
        }
        let Some(unwanted) = &self.not_said else { return Ok(None) };
        let (mut text, is_in_bubble) = (heard.unwanted.clone(), heard.unwanted.is_none());
        if is_in_bubble {
            let mut bubbles = session.bubbles(speaker)?.into_iter();
            text = bubbles.find(|text| unwanted.matches(&text.as_str().into(), compared));
        }
        Ok(text.and_then(|text| {
            mismatch(Expected::NotSaid(who(), unwanted.clone()), Seen::Said { text, is_in_bubble })
        }))
    }
}
