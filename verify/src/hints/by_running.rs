//! Bugs that the blocks only suggest, and that a short run must confirm.

use std::time::Duration;

use scratchproof_engine::instruments::Who;
use scratchproof_sb3::catalogue::Opcode::*;
use scratchproof_sb3::model::Operand;

use super::Site;
use crate::inspect::blocks_run;
use crate::play::Session;
use crate::results::Bug;
use crate::value::number;
use crate::{Engine, Options, Result, Runner, Sb3};

/// After 20 s with no input, each is held for 2 s.
const KEYS: [&str; 4] = ["right arrow", "left arrow", "up arrow", "down arrow"];
const FRAMES_AT_FIRST: usize = 600;
const FRAMES_A_KEY: usize = 60;
const WORK_BUDGET: u64 = 5_000_000;
const MOST_SUSPECTS: usize = 20;
/// Scratch makes no more.
const MOST_CLONES: usize = 300;

/// An `=` that waits for a position or a count to be exactly `goal`.
struct Exact<'a> {
    site: Site<'a>,
    /// What runs once it is true.
    then: Option<Site<'a>>,
    side: &'a Operand,
    goal: f64,
    /// Whether the value has been below the goal, at it and above it.
    seen: [bool; 3],
}

pub(super) fn find<'a>(file: &Sb3, sites: &[Site<'a>]) -> Vec<(Site<'a>, Bug)> {
    let mut exact: Vec<_> =
        sites.iter().copied().filter_map(Exact::at).take(MOST_SUSPECTS).collect();
    let breeds = |it: &&Site| it.opcode == CreateClone && it.is_under(WhenStartAsClone);
    let breeders: Vec<_> = sites.iter().filter(breeds).take(MOST_SUSPECTS).collect();
    if exact.is_empty() && breeders.is_empty() {
        return Vec::new();
    }
    // A project that cannot run, or not within the budget, confirms nothing.
    let Ok(mut session) = play(file, &mut exact) else { return Vec::new() };
    let ran = blocks_run(&mut session).unwrap_or_default();
    let has_run = |site: &Site| ran.contains(&site.name());
    exact.retain(|it| it.seen == [true, false, true] && !it.then.as_ref().is_some_and(has_run));
    let breeders = breeders
        .into_iter()
        .filter(|it| has_run(it) && session.clones_of(None).is_ok_and(|all| all >= MOST_CLONES));
    let breeders = breeders.map(|&site| (site, Bug::ClonesMultiply));
    exact.into_iter().map(|it| (it.site, Bug::ValueSkipped)).chain(breeders).collect()
}

fn play(file: &Sb3, exact: &mut [Exact]) -> Result<Session> {
    let options = Options::default().count_blocks(true).skip_extensions(true);
    let options = options.work_budget(WORK_BUDGET).time_limit(Duration::from_secs(2));
    let mut session = Session::with(&Runner::new(file, Engine::Native, options)?, 1)?;
    let mut watch = |session: &mut Session, frames: usize| {
        (0..frames).try_for_each(|_| {
            session.wait(1)?;
            exact.iter_mut().try_for_each(|it| it.look(session))
        })
    };
    watch(&mut session, FRAMES_AT_FIRST)?;
    for key in KEYS {
        session.hold(key)?;
        watch(&mut session, FRAMES_A_KEY)?;
        session.release(key)?;
    }
    Ok(session)
}

impl<'a> Exact<'a> {
    fn at(site: Site<'a>) -> Option<Self> {
        let equals = site.inside("CONDITION").filter(|it| it.opcode == Equals)?;
        let goal = equals.constant("OPERAND2")?.parse().ok()?;
        let waits = matches!(site.opcode, WaitUntil | RepeatUntil);
        let side = equals.block.input("OPERAND1").filter(|side| match side {
            // In an `if`, a variable is as likely to name a state.
            Operand::Variable(_) => waits,
            _ => {
                matches!(equals.inside("OPERAND1").map(|it| it.opcode), Some(XPosition | YPosition))
            }
        })?;
        let then = if waits { site.next() } else { site.inside("SUBSTACK") };
        Some(Exact { site, then, side, goal, seen: [false; 3] })
    }

    fn look(&mut self, session: &mut Session) -> Result<()> {
        let target = self.site.target;
        let who = Who::original((!target.is_stage).then_some(target.name.as_str()));
        let value = if let Operand::Variable(variable) = self.side {
            session.variable_of(Some(who), &variable.name)?.0
        } else {
            let reporter = self.side.block_id().and_then(|id| self.site.at(id));
            let state = session.look_at(who)?.state;
            if reporter.is_some_and(|it| it.opcode == XPosition) { state.x } else { state.y }
        };
        if let Some(order) = number(&value).and_then(|it| it.partial_cmp(&self.goal)) {
            self.seen[(order as i8 + 1) as usize] = true;
        }
        Ok(())
    }
}
