//! The project under exploration: how runs start, take a step and are played again.

use std::time::Duration;

use scratchproof_engine::instruments::Steering;
use scratchproof_engine::watch::Trace;

use super::FROZEN_FRAMES;
use super::controls::Controls;
use crate::clock::wall_time;
use crate::inspect::Ran;
use crate::play::{Move, Names, Places, Runner, Session, Slider, Spot};
use crate::results::{Cause, Factor, Fault};
use crate::scenario::Rules;
use crate::{Error, ErrorKind, Player, Result};

/// One step may take as long as a whole check may.
const TIME_FOR_A_STEP: Duration = Duration::from_secs(15);

/// How to play a run again. A first step of draws comes before the first frame, as in a scenario.
#[derive(Clone, Default)]
pub(crate) struct Route {
    pub seed: u64,
    pub moves: Vec<Move>,
}

/// Why a run cannot go on.
pub(crate) enum Stop {
    Breach(Box<Fault>),
    /// It passed a limit, such as that on recursion.
    Limit(Box<Cause>),
    /// The step cannot be taken here, such as a click on a hidden sprite.
    Impossible,
    OutOfTime,
    /// The search cannot go on either.
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Error(error)
    }
}

#[derive(Clone)]
pub(crate) struct Harness {
    pub runner: Runner,
    pub names: Names,
    pub rules: Rules,
    pub controls: Controls,
    pub deadline: Option<Duration>,
}

impl Harness {
    /// The same with this much time from now, or with no end.
    pub fn with_time(&self, time: Option<Duration>) -> Self {
        Harness { deadline: time.and_then(|time| wall_time().checked_add(time)), ..self.clone() }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| wall_time() >= deadline)
    }

    /// A run before its first frame.
    pub fn start(&self, seed: u64) -> Result<Session> {
        let mut session = Session::with(&self.runner, seed)?;
        session.names = self.names.clone();
        self.rules.apply_to(&mut session);
        Ok(session)
    }

    pub fn make(&self, session: &mut Session, step: &Move) -> Result<(), Stop> {
        if let Move::Click(Spot::Sprite(name)) | Move::Drag { sprite: name, .. } = step {
            session.spot_on(name, "click").map_err(|_| Stop::Impossible)?;
        } else if matches!(step, Move::Answer(_)) && session.question().is_none() {
            return Err(Stop::Impossible);
        } else if let Move::Slide { .. } = step {
            return session.make(step).map_err(|_| Stop::Impossible);
        }
        self.act(session, |session| session.make(step))
    }

    /// Those that a player may move now.
    pub fn sliders(&self, session: &mut Session) -> Result<Vec<Slider>> {
        let are_allowed = self.controls.factors.contains(&Factor::Sliders);
        if are_allowed { session.sliders() } else { Ok(Vec::new()) }
    }

    /// Why a project hangs, given the command at which it has frozen.
    pub fn frozen_at(&self, command: usize) -> Result<Cause> {
        let command = self.named([command])?.into_iter().next().ok_or_else(Error::crash)?;
        Ok(Cause::Frozen(Places::new(self.runner.file()).of(&command), FROZEN_FRAMES))
    }

    /// Runs the first frame, and gives the moves that are left.
    pub fn begin<'a>(&self, session: &mut Session, moves: &'a [Move]) -> Result<&'a [Move], Stop> {
        let has_draws = self.act(session, |session| session.begin(moves.first()))?;
        Ok(&moves[usize::from(has_draws)..])
    }

    /// Plays a path as far as it goes, with a trace. Also gives how many moves were begun.
    pub fn replay(&self, path: &Route) -> Result<(Session, usize, Option<Stop>)> {
        self.replay_with(path, |_| Ok(()))
    }

    pub fn replay_with(
        &self,
        path: &Route,
        prepare: impl FnOnce(&mut dyn Player) -> Result<()>,
    ) -> Result<(Session, usize, Option<Stop>)> {
        let mut session = self.start(path.seed)?;
        take_trace(&mut session)?;
        prepare(session.player.as_mut())?;
        let mut left = &path.moves[path.moves.len().min(1)..];
        let mut play = || {
            left = self.begin(&mut session, &path.moves)?;
            while let Some(step) = left.split_off_first() {
                self.make(&mut session, step)?;
            }
            Ok(())
        };
        match play() {
            Err(Stop::Error(error)) => Err(error),
            ending => Ok((session, path.moves.len() - left.len(), ending.err())),
        }
    }

    fn act<T>(
        &self,
        session: &mut Session,
        act: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T, Stop> {
        let left = self.deadline.map(|deadline| deadline.saturating_sub(wall_time()));
        if left.is_some_and(|left| left.is_zero()) {
            return Err(Stop::OutOfTime);
        }
        session.player.allow_time(left.map_or(TIME_FOR_A_STEP, |left| left.min(TIME_FOR_A_STEP)));
        act(session).map_err(|error| {
            let fault = Fault::from(error.clone());
            match (error.kind(), fault.line) {
                _ if fault.cause.is_break() => Stop::Breach(Box::new(fault)),
                (ErrorKind::Project, _) if self.is_out_of_time() => Stop::OutOfTime,
                (ErrorKind::Project, _) => Stop::Limit(Box::new(fault.cause)),
                (ErrorKind::Input, None) => Stop::Impossible,
                (kind, Some(line)) => {
                    Stop::Error(Error::new(kind, format!("the rule on line {line}: {error}")))
                }
                _ => Stop::Error(error),
            }
        })
    }

    /// The commands whose indices these are.
    pub fn named(&self, commands: impl IntoIterator<Item = usize>) -> Result<Ran> {
        let mut session = self.start(0)?;
        let all = &session.player.tally()?.commands;
        Ok(commands.into_iter().map(|index| all[index].clone()).collect())
    }
}

pub(crate) fn steering(player: &mut dyn Player) -> Result<&mut dyn Steering> {
    player.steering().ok_or_else(|| Error::tool("this engine cannot explore"))
}

/// Gives the trace so far, and starts a new one.
pub(crate) fn take_trace(session: &mut Session) -> Result<Trace> {
    session.player.subscribe(&|it| it.trace = true)?;
    Ok(std::mem::take(&mut session.player.tally()?.trace))
}

/// The indices of the commands that have run.
pub(crate) fn commands_run(session: &mut Session) -> Result<impl Iterator<Item = usize>> {
    let counts = session.player.tally()?.counts.iter().enumerate();
    Ok(counts.filter(|(_, count)| **count > 0).map(|(index, _)| index))
}

/// Paths that share their starts.
#[derive(Default)]
pub(crate) struct Trails(Vec<(Option<usize>, Box<[Move]>)>);

impl Trails {
    pub fn add(&mut self, before: Option<usize>, moves: &[Move]) -> usize {
        self.0.push((before, moves.into()));
        self.0.len() - 1
    }

    pub fn moves(&self, last: Option<usize>) -> Vec<Move> {
        let parts: Vec<_> = std::iter::successors(last, |&index| self.0[index].0).collect();
        parts.into_iter().rev().flat_map(|index| self.0[index].1.iter().cloned()).collect()
    }
}
