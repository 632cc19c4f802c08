//! The runs that are worth going on from, and which of them to try next.
//!
//! A run that reaches a new block, or a rare value, starts an era: for it and its successors, places
//! and conditions count as new again. So a player who has found the key walks back to the door.

use std::sync::Mutex;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use scratchproof_engine::instruments::Footprint;

use super::dice::Dice;
use super::progress::{Sign, Subject};
use super::{Route, Trails};
use crate::play::Session;

/// Past this, copies of runs are dropped, and played again when they are needed.
const BYTES_OF_COPIES: usize = 320 << 20;
/// So that a variable with ever new values stops counting.
const MOST_VALUES: usize = 600;
/// A datum with no more values than this may be a level or a mode.
const FEW_VALUES: usize = 4;
/// Past this, only new blocks count.
const MOST_MOMENTS: usize = 400_000;
/// A start of so many blocks is quick, however little the rest of a run does.
const BLOCKS_OF_A_QUICK_START: f64 = 50_000.0;

/// A point in some run.
pub(super) struct Moment {
    pub trail: usize,
    pub seed: u64,
    pub era: usize,
    /// The lock is never taken; it lets other threads read the rest.
    copy: Option<(Mutex<Session>, Footprint)>,
    /// How many values it is the best for.
    holds: usize,
}

struct Best {
    moment: usize,
    distance: f64,
    tries: u32,
}

#[derive(Default)]
struct Group {
    values: IndexMap<u64, Best, FxBuildHasher>,
    /// Tries since it last gained.
    failures: u32,
}

#[derive(Default)]
pub(super) struct Archive {
    pub trails: Trails,
    pub moments: Vec<Moment>,
    groups: IndexMap<(usize, Subject), Group, FxBuildHasher>,
    /// The outcomes that any era has seen.
    outcomes: FxHashSet<Subject>,
    /// For each command, the fewest frames in which it has been reached, and that moment.
    pub commands: Vec<Option<(u64, usize)>>,
    eras: usize,
    bytes: usize,
    /// How many copies have each shared part.
    sharers: FxHashMap<(usize, usize), usize>,
    /// The blocks that the green flag's frame runs, and a running mean of those of a whole run.
    pub blocks_of_a_start: f64,
    pub blocks_of_a_run: f64,
}

/// Data are new only once, in whatever era.
pub(super) fn key(era: usize, subject: Subject) -> (usize, Subject) {
    (if matches!(subject, Subject::Datum(_)) { 0 } else { era }, subject)
}

impl Archive {
    pub fn new(commands: usize) -> Self {
        Archive { commands: vec![None; commands], ..Archive::default() }
    }

    pub fn is_gain(&self, era: usize, sign: &Sign) -> bool {
        let Some(group) = self.groups.get(&key(era, sign.subject)) else { return true };
        let best = group.values.get(&sign.value);
        self.moments.len() < MOST_MOMENTS
            && best.map_or(group.values.len() < MOST_VALUES, |best| {
                sign.distance < 0.999 * best.distance
            })
    }

    pub fn is_sooner(&self, command: usize, frames: u64) -> bool {
        self.commands[command].is_none_or(|(best, _)| frames < best)
    }

    /// Lets a slow start, as one that fills a long list, be played about as long as all else.
    pub fn may_restart(&self, dice: &mut Dice) -> bool {
        let allowed = BLOCKS_OF_A_QUICK_START + self.blocks_of_a_run;
        self.blocks_of_a_start <= allowed || dice.chance(allowed / self.blocks_of_a_start)
    }

    pub fn path(&self, moment: usize) -> Route {
        let Moment { trail, seed, .. } = self.moments[moment];
        Route { seed, moves: self.trails.moves(Some(trail)) }
    }

    pub fn copy(&mut self, moment: usize) -> Option<&mut Session> {
        self.moments[moment].copy.as_mut()?.0.get_mut().ok()
    }

    /// Keeps a moment for what it is best at, and gives the era that follows it.
    pub fn offer(&mut self, find: Find, trail: usize, seed: u64, era: usize) -> usize {
        let Find { frames, commands, signs, copy, .. } = find;
        let is_rare = |sign: &Sign| {
            let group = self.groups.get(&key(era, sign.subject));
            matches!(sign.subject, Subject::Datum(_))
                && group.is_some_and(|it| {
                    it.values.len() < FEW_VALUES && !it.values.contains_key(&sign.value)
                })
        };
        let is_new = commands.iter().any(|&command| self.commands[command].is_none());
        let starts_era = is_new || self.moments.is_empty() || signs.iter().any(is_rare);
        self.eras += usize::from(starts_era);
        let (moment, era) = (self.moments.len(), if starts_era { self.eras } else { era });
        if let Some((_, Footprint { own, shared })) = &copy {
            self.bytes += own;
            for &part in shared {
                let sharers = self.sharers.entry(part).or_default();
                self.bytes += if *sharers == 0 { part.1 } else { 0 };
                *sharers += 1;
            }
        }
        let copy = copy.map(|(copy, bytes)| (Mutex::new(copy), bytes));
        self.moments.push(Moment { trail, seed, era, copy, holds: 1 });
        for command in commands {
            if self.is_sooner(command, frames) {
                self.commands[command] = Some((frames, moment));
            }
        }
        let start = starts_era.then_some(Sign { subject: Subject::Start, value: 0, distance: 0.0 });
        for sign in signs.into_iter().chain(start) {
            if self.is_gain(era, &sign) {
                self.hold(moment, era, sign);
            }
        }
        self.release(moment);
        self.make_room();
        era
    }

    fn hold(&mut self, moment: usize, era: usize, sign: Sign) {
        if sign.distance == 0.0 && matches!(sign.subject, Subject::Outcome { .. }) {
            self.outcomes.insert(sign.subject);
        }
        let group = self.groups.entry(key(era, sign.subject)).or_default();
        group.failures = 0;
        self.moments[moment].holds += 1;
        let best = Best { moment, distance: sign.distance, tries: 0 };
        if let Some(beaten) = group.values.insert(sign.value, best) {
            self.release(beaten.moment);
        }
    }

    fn release(&mut self, moment: usize) {
        self.moments[moment].holds -= 1;
        if self.moments[moment].holds == 0 {
            self.drop_copy(moment);
        }
    }

    fn drop_copy(&mut self, moment: usize) {
        let Some((_, Footprint { own, shared })) = self.moments[moment].copy.take() else { return };
        self.bytes -= own;
        for part in shared {
            let sharers = self.sharers.entry(part).or_default();
            *sharers -= 1;
            self.bytes -= if *sharers == 0 { part.1 } else { 0 };
        }
    }

    /// The oldest have had their tries.
    fn make_room(&mut self) {
        if self.bytes > BYTES_OF_COPIES {
            for moment in 0..self.moments.len() {
                if self.bytes > BYTES_OF_COPIES * 3 / 4 {
                    self.drop_copy(moment);
                }
            }
        }
    }

    /// A moment to go on from. Subjects that have gained lately, and values that have had few tries,
    /// are the likeliest.
    pub fn choose(&mut self, dice: &mut Dice) -> Option<usize> {
        let kind = dice.weighted([2.0, 4.0, 1.0, 2.0, 2.0].into_iter())?;
        let weight = |(&(_, subject), group): (&(usize, Subject), &Group)| {
            let own_kind = match subject {
                Subject::Start => 0,
                Subject::Outcome { .. } if group.values.values().any(|it| it.distance == 0.0) => {
                    return 0.0;
                }
                Subject::Outcome { .. } => 1 + usize::from(self.outcomes.contains(&subject)),
                Subject::Datum(_) => 3,
                Subject::Place(_) => 4,
            };
            let share = if own_kind == kind { 1.0 } else { 1e-9 };
            share / f64::from(2 + group.failures).powi(2)
        };
        let weights: Vec<f64> = self.groups.iter().map(weight).collect();
        let group = &mut self.groups[dice.weighted(weights.iter().copied())?];
        let count = group.values.len() as f64;
        let freshness = |(age, best): (usize, &Best)| {
            (0.1 + age as f64 / count).powi(2) / f64::from(1 + best.tries).powi(2)
        };
        let value = dice.weighted(group.values.values().enumerate().map(freshness))?;
        group.failures += 1;
        group.values[value].tries += 1;
        Some(group.values[value].moment)
    }
}

/// A moment of a run at which something was gained, as far as that run knew.
pub(super) struct Find {
    /// How many of the run's moves lead here.
    pub moves: usize,
    pub frames: u64,
    pub commands: Vec<usize>,
    pub signs: Vec<Sign>,
    pub copy: Option<(Session, Footprint)>,
}
