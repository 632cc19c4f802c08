//! Follows every path through a script, so that branches which exclude each other raise no alarm.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::origins::{Effect, Read};
use super::place::{Holder, Part, Place};
use super::reach::Reach;
use super::trail::{Event, Trail, Write};
use crate::error::{Mistake, Source};
use crate::ir::program::Program;
use crate::ir::tree::Id;

const STALE_HINT: &str = "an expression stores nothing: keep the old value with `s.local` before \
                          the change, or make the expression here if you mean the new value";
const REPEATED_HINT: &str = "an expression stores nothing: run it once with `s.local` and use that \
                             local, or write it out again if it should run twice";

/// What may have happened on the way to a event. It is empty where no path leads.
#[derive(Clone, Default)]
struct Past {
    /// The latest write to each place.
    writes: BTreeMap<Place, Write>,
    /// Where each effect was placed.
    runs: BTreeMap<Id, Source>,
}

impl Past {
    fn write(&mut self, place: Place, write: Write) {
        let latest = self.writes.entry(place).or_insert(write);
        *latest = write.max(*latest);
    }

    fn merge(&mut self, other: Past) {
        for (place, write) in other.writes {
            self.write(place, write);
        }
        self.runs.extend(other.runs);
    }

    fn latest_write(&self, (holder, part): Place) -> Option<Write> {
        let writes = self.writes.range((holder, Part::FIRST)..=(holder, Part::LAST));
        writes.filter(|(place, _)| place.1.overlaps(part)).map(|(_, write)| *write).max()
    }
}

#[derive(Default)]
struct OpenIf {
    /// At the ends of the branches so far.
    taken: Past,
    /// Where every condition so far has failed.
    untaken: Past,
}

struct OpenLoop {
    begun: Id,
    first_step: usize,
    /// At the start of a later pass.
    again: Past,
    /// Below the loop.
    after: Past,
}

struct Follower<'p> {
    program: &'p Program,
    /// How often each effect is placed in the whole project.
    placements: &'p BTreeMap<Id, usize>,
    reach: Reach<'p>,
    /// The effects that are placed in the scripts followed so far.
    elsewhere: BTreeMap<Id, Source>,
    /// One warning is enough for a line and what it reads.
    stale: BTreeMap<(Source, Holder), Mistake>,
    repeated: Vec<Mistake>,
}

/// The stale reads and the repeated effects in the trail of each routine.
pub fn warnings(
    program: &Program,
    trails: &[(Id, Trail)],
    placements: &BTreeMap<Id, usize>,
) -> Vec<Mistake> {
    let (reach, (elsewhere, stale, repeated)) = (Reach::new(program), Default::default());
    let mut follower = Follower { program, placements, reach, elsewhere, stale, repeated };
    trails.iter().for_each(|(routine, trail)| follower.follow(*routine, trail));
    follower.stale.into_values().chain(follower.repeated).collect()
}

impl Follower<'_> {
    fn follow(&mut self, routine: Id, trail: &Trail) {
        let events = &trail.events;
        let watched = self.holders_read_in(events);
        let mut past = Past::default();
        let (mut ifs, mut loops) = (Vec::<OpenIf>::new(), Vec::<OpenLoop>::new());
        for (index, event) in events.iter().enumerate() {
            match (*event, ifs.last_mut(), loops.last_mut()) {
                (Event::Read(read, source), ..) => self.check_read(routine, read, source, &past),
                (Event::Run(effect, source), ..) => self.check_run(effect, source, &mut past),
                (Event::Write(access, write), ..) if !watched.is_empty() => {
                    let places = self.reach.of(access).writes.iter();
                    for place in places.filter(|place| watched.contains(&place.0)) {
                        past.write(*place, write);
                    }
                }
                (Event::If, ..) => ifs.push(OpenIf::default()),
                (Event::Then, Some(open), _) => open.untaken = past.clone(),
                (Event::Else, Some(open), _) => {
                    open.taken.merge(past);
                    past = take(&mut open.untaken);
                }
                (Event::EndIf, ..) => {
                    let open = ifs.pop().unwrap_or_default();
                    past.merge(open.taken);
                    past.merge(open.untaken);
                }
                (Event::Loop(begun), ..) => {
                    let (again, after) = (Past::default(), past.clone());
                    loops.push(OpenLoop { begun, first_step: index, again, after });
                }
                (Event::Break, _, Some(open)) => open.after.merge(take(&mut past)),
                (Event::Continue, _, Some(open)) => open.again.merge(take(&mut past)),
                (Event::EndLoop, ..) => {
                    let Some(open) = loops.pop() else { continue };
                    past.merge(open.again);
                    // An expression from above a loop also comes after what the pass before wrote.
                    for event in &events[open.first_step..index] {
                        if let Event::Read(read, source) = *event
                            && read.made < open.begun
                        {
                            self.check_read(routine, read, source, &past);
                        }
                    }
                    past.merge(open.after);
                }
                (Event::Leave, ..) => past = Past::default(),
                _ => {}
            }
        }
        self.elsewhere.extend(trail.runs().map(|(effect, source)| (effect.made, source)));
    }

    /// Only writes to these are kept, which keeps a [`Past`] cheap to copy.
    fn holders_read_in(&mut self, events: &[Event]) -> BTreeSet<Holder> {
        let mut holders = BTreeSet::new();
        for event in events {
            if let Event::Read(read, _) = event {
                holders.extend(self.reach.of(read.access).reads.iter().map(|place| place.0));
            }
        }
        holders
    }

    fn check_read(&mut self, routine: Id, read: Read, source: Source, past: &Past) {
        for place in self.reach.of(read.access).reads.clone() {
            if let Some((time, writer)) = past.latest_write(place)
                && time > read.made
            {
                let name = self.name(routine, place.0);
                let message = format!(
                    "this expression was made before {writer} changed {name}, but reads it after"
                );
                let warning = Mistake::new(source, message, STALE_HINT);
                self.stale.entry((source, place.0)).or_insert(warning);
            }
        }
    }

    fn check_run(&mut self, effect: Effect, source: Source, past: &mut Past) {
        if self.placements.get(&effect.made) == Some(&1) {
            return;
        }
        let first = *past.runs.get(&effect.made).unwrap_or(&source);
        let on_this_path = past.runs.insert(effect.made, first);
        if let Some(first) = on_this_path.or(self.elsewhere.get(&effect.made).copied()) {
            let (name, made) = (effect.name(self.program), effect.source);
            let message =
                format!("{name} from {made} is placed twice, so it runs here and at {first}");
            self.repeated.push(Mistake::new(source, message, REPEATED_HINT));
        }
    }

    fn name(&self, routine: Id, holder: Holder) -> String {
        let id = match holder {
            Holder::Data(id) => id,
            Holder::Reporter(name) => return format!("the {name}"),
        };
        match (self.program.data.get(&id), self.program.routines[&routine].locals.get(&id)) {
            (Some(data), _) => format!("the {} {:?}", data.noun(), data.name),
            (None, Some(local)) => format!("the local {local:?}"),
            (None, None) => "its data".to_owned(),
        }
    }
}
