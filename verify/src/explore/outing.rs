//! One run of the guided search: from a saved moment, some more moves, and what they found.

use rustc_hash::FxHashMap;
use scratchproof_engine::instruments::Snapshot;
use scratchproof_engine::watch::{Freeze, Trace};

use super::archive::{Archive, Find, key};
use super::dice::Dice;
use super::hands::{self, LONG_WAIT};
use super::progress::{self, Sign, Subject};
use super::{Harness, Route, Stop, commands_run, steering, take_trace};
use crate::Result;
use crate::play::{Move, Session};

/// Five minutes of project time.
const LONGEST_RUN: u64 = 9_000;
/// Frames after which one run of the search ends, unless it is waiting on purpose.
const FRAMES_OF_AN_OUTING: u64 = 600;
/// A script that keeps the screen from refreshing for this long is taken to hang.
pub(crate) const FROZEN_FRAMES: u64 = 300;
/// An answer that a project is unlikely to hold already, so that comparisons with it stand out.
const TRIAL_ANSWER: &str = "7919";
const FRAMES_FOR_A_VERDICT: u64 = 90;
const BYTES_OF_COPIES: usize = 8 << 20;

/// Where a run sets out from.
pub(super) enum Origin {
    /// With its copy, unless that was dropped.
    Moment(usize, Option<Box<Session>>),
    /// The green flag, with these moves to follow where they can be made.
    Flag(Route),
}

/// How a run ended, if not just by being long enough.
pub(super) enum Ending {
    Stop(Stop),
    Frozen(Freeze),
}

impl<T: Into<Stop>> From<T> for Ending {
    fn from(stop: T) -> Self {
        Ending::Stop(stop.into())
    }
}

/// What a run brings back.
#[derive(Default)]
pub(super) struct Haul {
    pub moment: Option<usize>,
    /// With the moves since that moment only.
    pub path: Route,
    pub finds: Vec<Find>,
    pub ending: Option<Ending>,
    /// All that had run by its end.
    pub commands: Vec<usize>,
    /// How many blocks it ran, and how many of them in the first frame, if it began there.
    pub blocks: f64,
    pub start: Option<f64>,
}

pub(super) struct Outing<'a> {
    harness: &'a Harness,
    archive: &'a Archive,
    /// The commands at which hangs are known.
    hangs: &'a [usize],
    dice: Dice,
    session: Session,
    seen: Snapshot,
    era: usize,
    haul: Haul,
    /// The least distance of each value that this run has had.
    gains: FxHashMap<((usize, Subject), u64), f64>,
    has_run: Vec<bool>,
    bytes: usize,
}

impl<'a> Outing<'a> {
    pub fn go(
        harness: &'a Harness,
        archive: &'a Archive,
        hangs: &'a [usize],
        origin: Origin,
        dice: Dice,
    ) -> Result<Haul> {
        let (mut session, moment, plan) = match origin {
            Origin::Moment(moment, Some(copy)) => (*copy, Some(moment), None),
            Origin::Moment(moment, None) => match harness.replay(&archive.path(moment))? {
                (session, _, None) => (session, Some(moment), None),
                _ => return Ok(Haul::default()),
            },
            Origin::Flag(path) => (harness.start(path.seed)?, None, Some(path)),
        };
        take_trace(&mut session)?;
        let from = moment.map(|moment| &archive.moments[moment]);
        let seed = from.map(|it| it.seed).or(plan.as_ref().map(|it| it.seed)).unwrap_or(0);
        let mut outing = Outing {
            seen: progress::look(&mut session)?,
            era: from.map_or(1, |it| it.era),
            haul: Haul { moment, path: Route { seed, moves: Vec::new() }, ..Haul::default() },
            gains: FxHashMap::default(),
            has_run: vec![false; archive.commands.len()],
            bytes: 0,
            harness,
            archive,
            hangs,
            dice,
            session,
        };
        let before = outing.blocks_run()?;
        outing.haul.ending = match plan {
            Some(plan) => outing.follow(&plan.moves),
            None => outing.wander(),
        }
        .err();
        outing.haul.commands = commands_run(&mut outing.session)?.collect();
        outing.haul.blocks = outing.blocks_run()? - before;
        Ok(outing.haul)
    }

    fn blocks_run(&mut self) -> Result<f64> {
        let load = self.session.player.tally()?.load;
        Ok((load.blocks - load.idle) as f64)
    }

    /// With no moves, it tries its luck in the first frame and wanders on.
    fn follow(&mut self, moves: &[Move]) -> Result<(), Ending> {
        let mut first = moves.first().cloned().unwrap_or(Move::Draws(Vec::new()));
        if moves.is_empty() && !self.archive.moments.is_empty() {
            first = hands::luck(&self.trial(&Move::Wait(1), 0)?, &mut self.dice).unwrap_or(first);
        }
        self.haul.path.moves.push(first);
        self.harness.begin(&mut self.session, &self.haul.path.moves)?;
        self.take_stock()?;
        self.haul.start = Some(self.blocks_run()?);
        moves.iter().skip(1).try_for_each(|step| self.make(step.clone()))?;
        if moves.is_empty() { self.wander() } else { Ok(()) }
    }

    fn wander(&mut self) -> Result<(), Ending> {
        let first = self.session.frame();
        let end = (first + FRAMES_OF_AN_OUTING).min(LONGEST_RUN);
        let luck = [0.0, 0.0, 0.0, 0.15, 0.9][self.dice.below(5)];
        let (gestures, times) = match self.dice.below(20) {
            0 | 1 => {
                let waits =
                    self.dice.amount(6).min(LONGEST_RUN.saturating_sub(first) as usize / 30);
                return (0..waits).try_for_each(|_| self.make_with(Move::Wait(LONG_WAIT), luck));
            }
            2..=5 => (1 + self.dice.below(3), self.dice.amount(6)),
            _ => (self.dice.amount(4), 1),
        };
        let mut made: Vec<Vec<Move>> = Vec::new();
        for turn in 0..gestures * times {
            if self.session.frame() >= end {
                break;
            } else if self.session.question().is_some() && self.dice.chance(0.9) {
                self.answer(luck)?;
                continue;
            } else if made.len() < gestures {
                let sliders = self.harness.sliders(&mut self.session)?;
                let controls = &self.harness.controls;
                made.push(hands::gesture(controls, &self.seen, &sliders, &mut self.dice));
            }
            let gesture = &made[if times == 1 { made.len() - 1 } else { turn % made.len() }];
            for step in gesture {
                self.make_with(step.clone(), luck)?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, luck: f64) -> Result<(), Ending> {
        let trial = self.trial(&Move::Answer(TRIAL_ANSWER.to_owned()), FRAMES_FOR_A_VERDICT)?;
        let wanted = trial.wanted_answers;
        let Some(answer) = hands::answer(&self.harness.controls, &wanted, &mut self.dice) else {
            return self.make(Move::Wait(LONG_WAIT));
        };
        self.make_with(Move::Answer(answer), luck)?;
        // On to the next question, if one comes soon.
        for _ in 0..6 {
            if self.session.question().is_none() && self.session.is_running() {
                self.make_with(Move::Wait(LONG_WAIT / 2), luck)?;
            }
        }
        Ok(())
    }

    /// What a move would do, tried on a copy, with some more frames until an answer is looked at.
    fn trial(&mut self, step: &Move, frames: u64) -> Result<Trace> {
        let mut copy = self.session.fork()?;
        let mut goes_on = self.harness.make(&mut copy, step).is_ok();
        let mut trace = take_trace(&mut copy)?;
        for _ in 0..frames / 5 {
            if !goes_on || !trace.wanted_answers.is_empty() || copy.question().is_some() {
                break;
            }
            goes_on = self.harness.make(&mut copy, &Move::Wait(5)).is_ok();
            trace = take_trace(&mut copy)?;
        }
        Ok(trace)
    }

    /// `luck` is the chance that one of the move's draws is steered.
    fn make_with(&mut self, step: Move, luck: f64) -> Result<(), Ending> {
        use Move::{Hold, Loudness, Point, Release, Slide, StopSign};
        let is_instant =
            matches!(step, Hold(_) | Release(_) | Point(_) | StopSign | Slide { .. } | Loudness(_));
        if matches!(step, Move::GreenFlag(_)) && !self.archive.may_restart(&mut self.dice) {
            return Ok(());
        } else if !is_instant
            && self.dice.chance(luck)
            && let Some(draws) = hands::luck(&self.trial(&step, 0)?, &mut self.dice)
        {
            self.make(draws)?;
        }
        self.make(step)
    }

    fn make(&mut self, step: Move) -> Result<(), Ending> {
        let frame = self.session.frame();
        let outcome = self.harness.make(&mut self.session, &step);
        if matches!(outcome, Err(Stop::Impossible)) && self.session.frame() == frame {
            return Ok(());
        }
        self.haul.path.moves.push(step);
        outcome?;
        if self.session.frame() > frame { self.take_stock() } else { Ok(()) }
    }

    fn take_stock(&mut self) -> Result<(), Ending> {
        while let Some(freeze) = self.session.player.tally()?.freeze {
            if freeze.frames >= FROZEN_FRAMES
                || freeze.frames > 1 && self.hangs.contains(&freeze.command)
            {
                return Err(Ending::Frozen(freeze));
            }
            self.haul.path.moves.push(Move::Wait(1));
            self.harness.make(&mut self.session, &Move::Wait(1))?;
        }
        let frames = self.session.frame();
        let is_sooner = |&command: &usize| {
            !std::mem::replace(&mut self.has_run[command], true)
                && self.archive.is_sooner(command, frames)
        };
        let commands: Vec<_> = commands_run(&mut self.session)?.filter(is_sooner).collect();
        self.seen = progress::look(&mut self.session)?;
        let mut signs = progress::signs(&self.seen, &take_trace(&mut self.session)?);
        let is_new = commands.iter().any(|&command| self.archive.commands[command].is_none());
        let mut has_gained = false;
        signs.retain(|sign| {
            let is_gain = self.is_gain(sign);
            has_gained |= is_gain;
            // A new era starts from all that there is.
            is_gain || is_new
        });
        if has_gained || !commands.is_empty() {
            let bytes = steering(self.session.player.as_mut())?.footprint();
            let last = self.haul.finds.last().and_then(|find| find.copy.as_ref());
            self.bytes += bytes.beside(&last.map_or(&bytes, |copy| &copy.1).shared);
            let is_kept = self.bytes < BYTES_OF_COPIES || self.haul.finds.is_empty();
            let copy = is_kept.then(|| self.session.fork()).transpose()?.map(|copy| (copy, bytes));
            let moves = self.haul.path.moves.len();
            self.haul.finds.push(Find { moves, frames, commands, signs, copy });
        }
        Ok(())
    }

    fn is_gain(&mut self, sign: &Sign) -> bool {
        if !self.archive.is_gain(self.era, sign) {
            return false;
        }
        let best =
            self.gains.entry((key(self.era, sign.subject), sign.value)).or_insert(f64::INFINITY);
        sign.distance < std::mem::replace(best, best.min(sign.distance))
    }
}
