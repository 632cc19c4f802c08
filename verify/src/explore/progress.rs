//! What counts as getting somewhere, beside a new block.

use scratchproof_engine::instruments::{Selection, Snapshot, Targets};
use scratchproof_engine::watch::Trace;
use xxhash_rust::xxh3::xxh3_64;

use crate::play::{Session, position};
use crate::{Result, Scalar};

/// The side of the squares into which places are sorted.
const CELL: f64 = 16.0;
/// Whole numbers up to this are told apart, and larger ones by their first bits.
const EXACT_UP_TO: f64 = 256.0;

/// Something whose values are worth varying.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// The moment at which something new began.
    Start,
    /// A condition's coming true, or false.
    Outcome { site: usize, holds: bool },
    /// A variable, the length of a list, a costume or the number of clones, by a hash of its name.
    Datum(u64),
    /// Where a sprite or its clones are.
    Place(u64),
}

/// A value of a subject. Of two runs with the same value, the one with less `distance` is better.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    pub subject: Subject,
    pub value: u64,
    pub distance: f64,
}

pub(crate) fn look(session: &mut Session) -> Result<Snapshot> {
    let selection = Selection { items: 0..0, letters: 64, ..Selection::whole(Targets::All) };
    session.player.snapshot(&selection)
}

pub(super) fn signs(snapshot: &Snapshot, trace: &Trace) -> Vec<Sign> {
    let mut signs = Vec::new();
    for (&site, decision) in &trace.decisions {
        for side in [0, 1] {
            let subject = Subject::Outcome { site, holds: side == 1 };
            let distance = if decision.outcomes[side] { 0.0 } else { decision.distances[side] };
            signs.push(Sign { subject, value: decision.letters as u64, distance });
        }
    }
    let mut add = |subject, value| signs.push(Sign { subject, value, distance: 0.0 });
    let backdrop = snapshot.sightings.first().map_or(0, |stage| stage.state.costume_number as u64);
    add(Subject::Datum(0), snapshot.sightings.len() as u64);
    for sighting in snapshot.sightings.iter().filter(|sighting| !sighting.state.is_clone) {
        let (state, sprite) = (&sighting.state, xxh3_64(sighting.state.name.as_bytes()));
        let datum = |name: &str| Subject::Datum(sprite.rotate_left(1) ^ xxh3_64(name.as_bytes()));
        state.variables.iter().for_each(|(name, value)| add(datum(name), class_of(value)));
        for (name, &length) in &sighting.lengths {
            add(datum(name), class_of(&Scalar::Number(length as f64)));
        }
        add(Subject::Datum(sprite), state.costume_number as u64);
        if state.visible && !state.is_stage {
            let cell = |at: f64| (at / CELL).round().clamp(-99.0, 99.0) as i8 as u8 as u64;
            let [column, row] = position(sighting).map(cell);
            add(Subject::Place(sprite), backdrop << 16 | column << 8 | row);
        }
    }
    signs
}

fn class_of(value: &Scalar) -> u64 {
    match *value {
        Scalar::Number(number) if number.abs() <= EXACT_UP_TO => (number.round() + 0.0).to_bits(),
        Scalar::Number(number) => number.to_bits() >> 48,
        ref other => xxh3_64(other.to_string().as_bytes()),
    }
}
