//! A condition that holds: what the report of a broken `never` is made of.

use scratchproof_engine::instruments::Sighting;
use scratchproof_engine::watch::Part;

use super::{Condition, Heard, Mark};
use crate::Result;
use crate::play::Session;
use crate::results::{Expected, Fact, Quantity, Seen, Suspect};
use crate::text::ITEMS_SHOWN;

impl Condition {
    /// All that it asks for.
    pub fn expected(&self) -> Expected {
        let sprite = &self.sprite;
        let values = self.values.iter().cloned().map(|(it, wanted)| Expected::Value(it, wanted));
        let lists = self.lists.iter();
        let lists = lists.filter_map(|(name, it)| Some(Expected::List(name.clone(), it.wanted()?)));
        let touching = |other: &Option<String>, is_wanted| {
            Some(Expected::Touching { sprite: sprite.clone()?, other: other.clone()?, is_wanted })
        };
        let any_of = |all: &[Condition]| Expected::AnyOf(all.iter().map(Self::expected).collect());
        let [touched, played] = self.expected_inside();
        let others = [
            touched,
            played,
            touching(&self.touching, true),
            touching(&self.not_touching, false),
            self.said.as_ref().map(|speeches| Expected::Said(sprite.clone(), speeches.0.clone())),
            self.not_said.clone().map(|speech| Expected::NotSaid(sprite.clone(), speech)),
            self.question.clone().map(Expected::Question),
            self.running.map(Expected::Running),
            self.has.as_ref().map(|has| Expected::Has(sprite.clone(), has.wanted())),
            self.any_of.as_deref().map(any_of),
        ];
        Expected::AllOf(values.chain(lists).chain(others.into_iter().flatten()).collect())
    }

    /// The values and the speech that have just made the condition hold, and the first value that
    /// it has read.
    pub fn evidence(
        &self,
        session: &mut Session,
        mark: &Mark,
        heard: &Heard,
        outer: Option<&Sighting>,
    ) -> Result<(Vec<Fact>, Option<Suspect>)> {
        let (mut facts, mut suspect) = (Vec::new(), None);
        for copy in self.copies(session, outer)? {
            let (copy, reader) = (copy.as_ref(), copy.as_ref().map(Sighting::who));
            if self.test_copy(session, mark, heard, copy)?.is_some() {
                continue;
            }
            let compared = self.compared(session, copy)?;
            for (index, (quantity, _)) in self.values.iter().enumerate() {
                let (value, clone) = quantity.read(session, copy, &compared)?;
                let earlier = mark.earlier(self, index, clone).cloned();
                let seen = Seen::Value { earlier, now: value.unwrap_or_default() };
                facts.push(Fact::Value(quantity.clone(), seen));
                suspect = suspect.or_else(|| quantity.suspect(session, copy));
            }
            facts.extend(compared.into_iter().map(|(name, now)| {
                Fact::Value(Quantity::Variable(name), Seen::Value { earlier: None, now })
            }));
            for name in self.lists.keys() {
                let (items, length) = session.list_of(reader, name, 0..ITEMS_SHOWN)?;
                facts.push(Fact::List(name.clone(), items, length));
            }
            let list = self.lists.keys().next().map(|name| Part::List(name.clone()));
            suspect = suspect.or_else(|| session.suspect(reader, list?));
            for (alternative, heard) in self.alternatives().iter().zip(&heard.alternatives) {
                if alternative.test_copies(session, mark, heard, copy)?.is_none() {
                    facts.extend(alternative.evidence(session, mark, heard, copy)?.0);
                }
            }
            break;
        }
        facts.extend(self.tests_speech().then(|| Fact::Speech(heard.speech.clone())));
        Ok((facts, suspect))
    }
}
