//! A proof against any player: every allowed input between any two frames, and every draw.
//!
//! An input takes no time, so it leads to a state of its own, and any number of inputs in any order
//! are covered.

use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::FxHashSet;
use scratchproof_engine::guess::{Guess, Point};
use scratchproof_engine::instruments::{Observed, OpenDraw};
use xxhash_rust::xxh3::Xxh3Default;

use super::growth::Growth;
use super::inputs::Inputs;
use super::{Draws, Search, heed_doubt, lock};
use crate::explore::{
    FRAMES_FOR_SHRINKING, FROZEN_FRAMES, Harness, Route, Stop, Trails, commands_run, shrink,
    steering, take_trace,
};
use crate::play::{Move, Session};
use crate::results::{Cause, Factor, Fault, Gap};
use crate::{Error, Result};

/// Past this, a waiting state is not kept, and is played again when its turn comes.
const BYTES_OF_COPIES: usize = 256 << 20;
/// What is tried for want of a list. It can find a break, and proves nothing.
const GUESSED_ANSWERS: usize = 6;

pub(super) enum Break {
    Breach(Box<Fault>, Route),
    Hang(Box<Cause>, Route),
    /// States were merged whatever covers what, and that has turned out to matter.
    Covered,
}

type Halt = super::Halt<Break>;

pub(super) struct Waiting {
    trail: usize,
    /// With its size in bytes.
    copy: Option<(Session, usize)>,
}

/// What all cores add to.
#[derive(Default)]
pub(super) struct Findings {
    trails: Trails,
    bytes: usize,
    pub growth: Growth,
    pub frames: u64,
    pub reached: Vec<bool>,
    /// What could not be tried in full.
    pub gaps: Vec<Gap>,
    /// The draws that a loop without screen refresh came back to.
    pub retries: FxHashSet<u128>,
}

pub(super) struct Proof<'a> {
    harness: &'a Harness,
    observed: &'a Observed,
    guess: &'a Guess,
    sees_places: bool,
    answers: Vec<String>,
    /// Before the first frame.
    start: Mutex<Session>,
    pub search: Search<'a, Waiting>,
    pub findings: Mutex<Findings>,
}

impl<'a> Proof<'a> {
    pub fn new(
        harness: &'a Harness,
        (observed, sees_places): (&'a Observed, bool),
        guess: &'a Guess,
        search: Search<'a, Waiting>,
    ) -> Result<Self> {
        let controls = &harness.controls;
        let guesses =
            || ["", "1"].map(String::from).into_iter().chain(controls.words.iter().cloned());
        let mut start = harness.start(1)?;
        steering(start.player.as_mut())?.observe(observed, guess);
        steering(start.player.as_mut())?.stop_at_draws(true);
        let reached = vec![false; start.player.tally()?.commands.len()];
        let count = if controls.reads_answer { GUESSED_ANSWERS } else { 1 };
        let answers = controls.answers.clone().unwrap_or_else(|| guesses().take(count).collect());
        let (start, findings) = (start.into(), Findings { reached, ..Findings::default() }.into());
        Ok(Proof { harness, observed, guess, sees_places, answers, start, search, findings })
    }

    pub fn run(&self) -> Result<(), Halt> {
        let mut start = lock(&self.start).fork()?;
        let first_frame = self.try_every_draw(&mut start, None, &Move::Wait(1));
        match first_frame.and_then(|()| self.search.run(|waiting| self.expand(waiting))) {
            Err(Halt::Broken(Break::Hang(cause, path))) => {
                let path = self.shrink_hang(&cause, path)?;
                Err(Halt::Broken(Break::Hang(cause, path)))
            }
            other => other,
        }
    }

    fn expand(&self, Waiting { trail, copy }: Waiting) -> Result<(), Halt> {
        let (mut session, bytes) = copy.map_or_else(|| self.played_again(trail), Ok)?;
        let mut findings = lock(&self.findings);
        findings.bytes -= bytes;
        findings.frames = findings.frames.max(session.frame());
        drop(findings);
        let Inputs { all, gaps, is_covered } = Inputs::now(self.harness, &mut session)?;
        if is_covered && !self.sees_places {
            return Err(Halt::Broken(Break::Covered));
        }
        gaps.into_iter().for_each(|gap| self.note(gap));
        for moves in all {
            let mut next = session.fork()?;
            self.play(&mut next, &moves)?.map_err(|stop| self.halt(stop, Some(trail), &moves))?;
            self.arrive(next, Some(trail), &moves, false)?;
        }
        self.try_every_draw(&mut session, Some(trail), &Move::Wait(1))?;
        if session.question().is_some() {
            if self.harness.controls.answers.is_none() && self.harness.controls.reads_answer {
                self.note(Gap::Answers);
            }
            for answer in &self.answers {
                self.try_every_draw(&mut session, Some(trail), &Move::Answer(answer.clone()))?;
            }
        }
        Ok(())
    }

    /// A doubt outranks whatever else came of the moves.
    fn play(&self, session: &mut Session, moves: &[Move]) -> Result<Result<(), Stop>, Halt> {
        let outcome = moves.iter().try_for_each(|step| self.harness.make(session, step));
        heed_doubt(session.player.as_mut()).map(|()| outcome)
    }

    fn note(&self, gap: Gap) {
        let gaps = &mut lock(&self.findings).gaps;
        if !gaps.contains(&gap) {
            gaps.push(gap);
        }
    }

    /// It must stand for as many states as it did the first time.
    fn played_again(&self, trail: usize) -> Result<(Session, usize), Halt> {
        let mut session = lock(&self.start).fork()?;
        let moves = lock(&self.findings).trails.moves(Some(trail));
        for step in moves.chunks(1) {
            self.play(&mut session, step)?.map_err(|stop| self.halt(stop, Some(trail), &[]))?;
            if session.frame() > 0 {
                steering(session.player.as_mut())?.generalise(Point::Usual);
            }
        }
        Ok((session, 0))
    }

    /// Plays these moves with seeded luck, and then waits for as long as the screen stays frozen.
    fn look_for_hang(
        &self,
        start: &Session,
        trail: Option<usize>,
        moves: &[Move],
    ) -> Result<(), Halt> {
        let mut session = start.fork()?;
        steering(session.player.as_mut())?.stop_at_draws(false);
        take_trace(&mut session)?;
        // Whatever else stops this run, the search comes to it by itself.
        if self.play(&mut session, moves)?.is_ok()
            && let Some(cause) = self.wait_out_freeze(&mut session)?
        {
            return Err(self.halt(Stop::Limit(cause.into()), trail, moves));
        }
        Ok(())
    }

    /// Gives the cause if the screen stays frozen.
    fn wait_out_freeze(&self, session: &mut Session) -> Result<Option<Cause>, Halt> {
        let mut states = FxHashSet::default();
        while let Some(freeze) = session.player.tally()?.freeze {
            let has_drawn = !take_trace(session)?.draws.is_empty();
            let is_back = !states.insert(steering(session.player.as_mut())?.fingerprint());
            if freeze.frames >= FROZEN_FRAMES || is_back && !has_drawn {
                return Ok(Some(self.harness.frozen_at(freeze.command)?));
            } else if self.play(session, &[Move::Wait(1)])?.is_err() {
                break;
            }
        }
        Ok(None)
    }

    /// The fewest steps that are found to lead to the same hang.
    fn shrink_hang(&self, cause: &Cause, path: Route) -> Result<Route> {
        let short = shrink(self.harness, path.clone(), FRAMES_FOR_SHRINKING, |session, stop| {
            Ok(match (stop, session.player.tally()?.freeze) {
                (Some(Stop::Limit(other)), _) => *other == *cause,
                (None, Some(freeze)) => self.harness.frozen_at(freeze.command)? == *cause,
                _ => false,
            })
        })?;
        // To wait out a freeze takes long, so that is left to the end.
        let count =
            |path: &Route| path.moves.iter().filter(|it| !matches!(it, Move::Draws(_))).count();
        if count(&short) >= count(&path) {
            return Ok(path);
        }
        let (mut session, _, stop) = self.harness.replay(&short)?;
        steering(session.player.as_mut())?.observe(self.observed, self.guess);
        let hangs = stop.is_some() || matches!(self.wait_out_freeze(&mut session), Ok(Some(_)));
        Ok(if hangs { short } else { path })
    }

    /// Plays a move of one frame with every result of its draws.
    fn try_every_draw(
        &self,
        start: &mut Session,
        trail: Option<usize>,
        step: &Move,
    ) -> Result<(), Halt> {
        // A rule about a change looks back to the start of the frame.
        let origin = self.harness.rules.test_change().then(|| self.key(start, None)).transpose()?;
        let mut draws = Draws::default();
        loop {
            let results = draws.results();
            let first = usize::from(results.is_empty());
            let moves = [Move::Draws(results), step.clone()];
            let mut session = start.fork()?;
            let outcome = self.play(&mut session, &moves)?;
            let mut findings = lock(&self.findings);
            commands_run(&mut session)?.for_each(|command| findings.reached[command] = true);
            drop(findings);
            match (outcome, steering(session.player.as_mut())?.open_draw()) {
                (Ok(()), _) => {
                    let tally = session.player.tally()?;
                    if tally.is_speed_bound
                        && self.harness.controls.factors.contains(&Factor::Speed)
                    {
                        self.note(Gap::Untried(Factor::Speed));
                    }
                    if tally.has_spent_slice {
                        self.look_for_hang(start, trail, &moves)?;
                    }
                    self.arrive(session, trail, &moves[first..], true)?
                }
                (Err(Stop::Impossible), Some(draw)) if draws.is_retry(&draw) => {
                    let is_first = lock(&self.findings).retries.insert(draw.fingerprint);
                    if is_first {
                        self.look_for_hang(start, trail, &moves)?;
                    }
                }
                (Err(Stop::Impossible), Some(draw)) => {
                    if self.search.is_new(self.key(&mut session, Some((draw, origin)))?)? {
                        if !draws.add(draw, self.search.limit)? {
                            self.note(Gap::Fractions);
                        }
                        continue;
                    }
                }
                (Err(stop), _) => return Err(self.halt(stop, trail, &moves)),
            }
            if !draws.advance() {
                return Ok(());
            }
        }
    }

    fn arrive(
        &self,
        mut session: Session,
        before: Option<usize>,
        moves: &[Move],
        is_later: bool,
    ) -> Result<(), Halt> {
        steering(session.player.as_mut())?.generalise(Point::Usual);
        heed_doubt(session.player.as_mut())?;
        if !self.search.is_new(self.key(&mut session, None)?)? {
            return Ok(());
        }
        let bytes =
            steering(session.player.as_mut())?.footprint().beside(&[]) + size_of::<Session>();
        let mut findings = lock(&self.findings);
        findings.growth.note(&mut session, self.harness.controls.reads_timer)?;
        let has_room = findings.bytes + bytes <= BYTES_OF_COPIES * if is_later { 1 } else { 2 };
        findings.bytes += if has_room { bytes } else { 0 };
        let trail = findings.trails.add(before, moves);
        drop(findings);
        let waiting = Waiting { trail, copy: has_room.then_some((session, bytes)) };
        // In order of frames, so that the first break is an early one.
        if is_later {
            self.search.add_last(waiting)
        } else {
            self.search.add_next(waiting)
        }
        Ok(())
    }

    /// The engine's state, and what the rules remember.
    fn key(
        &self,
        session: &mut Session,
        at_draw: Option<(OpenDraw, Option<u128>)>,
    ) -> Result<u128> {
        let mut hasher = Xxh3Default::new();
        match at_draw {
            None => steering(session.player.as_mut())?.fingerprint().hash(&mut hasher),
            Some((draw, origin)) => (draw.fingerprint, draw.slice_left, origin).hash(&mut hasher),
        }
        if at_draw.is_some() && self.observed.speech {
            session.speakers().hash(&mut hasher);
            session.said().hash(&mut hasher);
        }
        session.umpire.as_ref().map(|it| it.memory()).hash(&mut hasher);
        Ok(hasher.digest128())
    }

    fn halt(&self, stop: Stop, trail: Option<usize>, last: &[Move]) -> Halt {
        // Every draw is fixed, so all can stand in one step, before the frame that is not written.
        let (mut results, mut moves) = (Vec::new(), Vec::new());
        let earlier = lock(&self.findings).trails.moves(trail);
        for step in earlier.into_iter().chain(last.iter().cloned()) {
            match step {
                Move::Draws(more) => results.extend(more),
                other => moves.push(other),
            }
        }
        moves[0] = Move::Draws(results);
        let path = Route { seed: 1, moves };
        match stop {
            Stop::Breach(fault) => Halt::Broken(Break::Breach(fault, path)),
            Stop::Limit(cause) => Halt::Broken(Break::Hang(cause, path)),
            Stop::OutOfTime => Halt::GaveUp(Gap::OutOfTime),
            Stop::Impossible => Halt::Error(Error::tool("a run did not repeat; please report it")),
            Stop::Error(error) => Halt::Error(error),
        }
    }
}
