//! Which parts of a state take many values, to explain a search that does not end.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use scratchproof_engine::instruments::Sighting;
use xxhash_rust::xxh3::xxh3_64;

use crate::explore::look;
use crate::play::Session;
use crate::results::Gap;
use crate::{Result, Scalar};

const MOST_VALUES: usize = 10_000;

#[derive(Default)]
pub(super) struct Growth {
    states: usize,
    /// The hashes of each part's values, and its last value.
    parts: IndexMap<String, (FxHashSet<u64>, Scalar)>,
}

impl Growth {
    /// Looks at the first states, and then at a sample.
    pub fn note(&mut self, session: &mut Session, reads_timer: bool) -> Result<()> {
        self.states += 1;
        if self.states > 256 && !self.states.is_multiple_of(61) {
            return Ok(());
        }
        let snapshot = look(session)?;
        let count = Scalar::Number(snapshot.sightings.len() as f64 - 1.0);
        self.add("the number of sprites and clones".to_owned(), count);
        if reads_timer {
            self.add("the timer".to_owned(), snapshot.timer.into());
        }
        for Sighting { state, lengths, .. } in snapshot.sightings {
            let of_sprite = |part: &str| format!("{part} of {:.60}", state.name);
            self.add(of_sprite("x"), state.x);
            self.add(of_sprite("y"), state.y);
            self.add(of_sprite("direction"), state.direction.into());
            self.add(of_sprite("size"), state.size.into());
            for (name, amount) in state.effects {
                self.add(of_sprite(&format!("the {name} effect")), amount);
            }
            for (name, value) in state.variables {
                self.add(format!("`{name:.60}`"), value);
            }
            for (name, length) in lengths {
                self.add(format!("the length of `{name:.60}`"), Scalar::Number(length as f64));
            }
        }
        Ok(())
    }

    fn add(&mut self, part: String, value: Scalar) {
        let (values, last) = self.parts.entry(part).or_default();
        if values.len() < MOST_VALUES {
            values.insert(xxh3_64(value.to_string().as_bytes()));
        }
        *last = value;
    }

    /// The three parts that grew most.
    pub fn largest(&self) -> Vec<Gap> {
        let mut parts: Vec<_> =
            self.parts.iter().filter(|(_, (values, _))| values.len() > 1).collect();
        parts.sort_by_key(|(_, (values, _))| std::cmp::Reverse(values.len()));
        let gap = |(part, (values, last)): &(&String, &(FxHashSet<u64>, Scalar))| Gap::Grew {
            part: part.to_string(),
            values: values.len(),
            last: last.to_string(),
        };
        parts.iter().take(3).map(gap).collect()
    }
}
