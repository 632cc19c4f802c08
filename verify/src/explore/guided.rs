//! The guided search: batches of runs from the most promising moments so far.
//!
//! A batch has a fixed size and is merged in order, so the number of cores changes no result.

use rayon::prelude::*;

use super::archive::Archive;
use super::dice::Dice;
use super::outing::{Ending, Haul, Origin, Outing};
use super::{Harness, Route, Stop, hands, progress};
use crate::Result;
use crate::play::Move;
use crate::results::{Cause, Fault};

const BATCH: u64 = 16;
/// With no rule to break and every block reached, so many runs look for hangs.
const LEAST_RUNS: u64 = 512;
/// A longer path is not worth playing again with one move changed.
const LONGEST_REVISION: usize = 60;
const MOST_HANGS: usize = 8;

pub(super) struct Search<'a> {
    harness: &'a Harness,
    seed: u64,
    dice: Dice,
    pub archive: Archive,
    pub runs: u64,
    /// For each command, whether it has run, be it only on the way to a hang or a break.
    pub reached: Vec<bool>,
    pub breach: Option<(Box<Fault>, Route)>,
    pub hangs: Vec<(Cause, Route)>,
    frozen_at: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(harness: &'a Harness, seed: u64) -> Result<Self> {
        let commands = harness.start(seed)?.player.tally()?.commands.len();
        Ok(Search {
            harness,
            seed,
            dice: Dice::new(!seed),
            archive: Archive::new(commands),
            runs: 0,
            reached: vec![false; commands],
            breach: None,
            hangs: Vec::new(),
            frozen_at: Vec::new(),
        })
    }

    pub fn run(&mut self, most_runs: u64, progress: &dyn Fn(u64)) -> Result<()> {
        while self.runs < most_runs && !self.is_over() {
            // The first run is alone, so that the others have moments to start from.
            let count = if self.runs == 0 { 1 } else { BATCH.min(most_runs - self.runs) };
            let origins = (0..count).map(|_| Ok((self.origin()?, self.dice.below(1 << 30) as u64)));
            let origins: Vec<_> = origins.collect::<Result<_>>()?;
            let (harness, archive, hangs) = (self.harness, &self.archive, &self.frozen_at);
            let go = |(origin, seed)| Outing::go(harness, archive, hangs, origin, Dice::new(seed));
            let hauls: Vec<_> = origins.into_par_iter().with_max_len(1).map(go).collect();
            hauls.into_iter().try_for_each(|haul| self.take(haul?))?;
            self.runs += count;
            progress(self.runs);
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let is_pointless = self.harness.rules.is_empty() && self.reached.iter().all(|it| *it);
        let is_stuck = self.archive.moments.is_empty();
        self.breach.is_some()
            || self.harness.is_out_of_time()
            || is_pointless && self.runs >= LEAST_RUNS
            || is_stuck && self.runs > BATCH
    }

    fn origin(&mut self) -> Result<Origin> {
        let chosen = self.choose();
        let goes_on =
            |_: &usize| self.dice.chance(0.98) || !self.archive.may_restart(&mut self.dice);
        let Some(moment) = chosen.filter(goes_on) else {
            let seed = self.seed.wrapping_add(self.runs);
            return Ok(Origin::Flag(Route { seed, moves: Vec::new() }));
        };
        if self.dice.chance(0.08)
            && self.archive.may_restart(&mut self.dice)
            && let Some(path) = self.revised(moment)?
        {
            return Ok(Origin::Flag(path));
        }
        let copy = self.archive.copy(moment).map(|copy| copy.fork()).transpose()?;
        Ok(Origin::Moment(moment, copy.map(Box::new)))
    }

    /// A moment whose copy was dropped must be played again from the start, which may be slow.
    fn choose(&mut self) -> Option<usize> {
        for _ in 0..BATCH {
            let moment = self.archive.choose(&mut self.dice)?;
            if self.archive.copy(moment).is_some() || self.archive.may_restart(&mut self.dice) {
                return Some(moment);
            }
        }
        None
    }

    /// The way to a moment with one move replaced, for a mistake whose effect shows only later.
    fn revised(&mut self, moment: usize) -> Result<Option<Route>> {
        let mut path = self.archive.path(moment);
        let is_single =
            |step: &Move| matches!(step, Move::Press { .. } | Move::Click(_) | Move::Point(_));
        let places: Vec<_> =
            (0..path.moves.len()).filter(|&at| is_single(&path.moves[at])).collect();
        let chosen = self.dice.pick(&places).filter(|_| path.moves.len() <= LONGEST_REVISION);
        let (Some(&place), Some(copy)) = (chosen, self.archive.copy(moment)) else {
            return Ok(None);
        };
        let gesture =
            hands::gesture(&self.harness.controls, &progress::look(copy)?, &[], &mut self.dice);
        path.moves.splice(place..=place, gesture);
        Ok(Some(path))
    }

    fn take(&mut self, haul: Haul) -> Result<()> {
        let Haul { moment, path, finds, ending, commands, blocks, start } = haul;
        self.archive.blocks_of_a_start = start.unwrap_or(self.archive.blocks_of_a_start);
        self.archive.blocks_of_a_run += (blocks - self.archive.blocks_of_a_run) / 64.0;
        commands.into_iter().for_each(|command| self.reached[command] = true);
        let from = moment.map(|moment| &self.archive.moments[moment]);
        let (mut trail, mut era) = (from.map(|it| it.trail), from.map_or(1, |it| it.era));
        let mut done = 0;
        for find in finds {
            let last = self.archive.trails.add(trail, &path.moves[done..find.moves]);
            (trail, done) = (Some(last), find.moves);
            era = self.archive.offer(find, last, path.seed, era);
        }
        let whole = || {
            let moves = [&self.archive.trails.moves(trail), &path.moves[done..]].concat();
            Route { seed: path.seed, moves }
        };
        let cause = match ending {
            Some(Ending::Stop(Stop::Error(error))) => return Err(error),
            Some(Ending::Stop(Stop::Breach(fault))) if self.breach.is_none() => {
                self.breach = Some((fault, whole()));
                return Ok(());
            }
            Some(Ending::Stop(Stop::Limit(cause))) => *cause,
            Some(Ending::Frozen(freeze)) if !self.frozen_at.contains(&freeze.command) => {
                self.frozen_at.push(freeze.command);
                self.harness.frozen_at(freeze.command)?
            }
            _ => return Ok(()),
        };
        if self.hangs.len() < MOST_HANGS && self.hangs.iter().all(|(known, _)| *known != cause) {
            self.hangs.push((cause, whole()));
        }
        Ok(())
    }
}
