//! What a condition can notice, and so what a proof must keep apart.

use scratchproof_engine::instruments::{Observed, Who};
use scratchproof_engine::watch::Part;

use super::Condition;
use crate::play::Session;
use crate::results::Quantity;

impl Condition {
    /// A name that the project lacks is left for the first frame to report.
    pub fn observe(&self, session: &Session, observed: &mut Observed) {
        for part in self.parts() {
            // So that a new key does not compile until it is named here.
            let Condition {
                sprite,
                lists,
                touching,
                not_touching,
                touched,
                said,
                not_said,
                compared_names,
                values,
                // These are among the values.
                variables: _,
                x: _,
                y: _,
                direction: _,
                size: _,
                visible: _,
                costume: _,
                costume_number: _,
                bubble: _,
                effects: _,
                distance_to: _,
                clones: _,
                backdrop: _,
                // Every fingerprint holds what these read, or no rule can have them.
                played: _,
                question: _,
                running: _,
                has: _,
                any_of: _,
                picture: _,
                tolerance: _,
            } = part;
            let touches = [touching, not_touching, touched].into_iter();
            let mut others: Vec<&str> = touches.filter_map(Option::as_deref).collect();
            let mut data: Vec<Part> = lists.keys().cloned().map(Part::List).collect();
            data.extend(compared_names.iter().cloned().map(Part::Variable));
            observed.speech |= said.is_some() || not_said.is_some();
            for (quantity, _) in values {
                match quantity {
                    Quantity::Variable(name) => data.push(Part::Variable(name.clone())),
                    Quantity::Pose(_, "bubble") => observed.speech = true,
                    Quantity::Pose(_, "visible") | Quantity::Backdrop | Quantity::Clones(_) => {}
                    // Its list is among the data already.
                    Quantity::Item(..) => {}
                    Quantity::Pose(..) | Quantity::Effect(..) => data.push(Part::Pose("x")),
                    Quantity::Distance(_, other) => others.push(other),
                }
            }
            let sprite = sprite.as_deref().and_then(|name| session.sprite_name(name).ok());
            let reader = sprite.map(|name| Who::original(Some(name)));
            let suspects = data.into_iter().filter_map(|it| session.suspect(reader, it));
            observed.subjects.extend(suspects.map(|it| it.subject));
            observed.poses |= !others.is_empty();
            others.retain(|other| session.sprite_name(other).is_err());
            observed.mouse |= others.contains(&"mouse");
            observed.pen |= others.iter().any(|other| other.starts_with('#'));
        }
    }
}
