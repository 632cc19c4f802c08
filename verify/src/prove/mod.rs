//! The exhaustive search, and what it may merge.

mod draws;
mod growth;
mod inputs;
mod player;
mod search;

use scratchproof_engine::guess::Guess;
use scratchproof_engine::instruments::Observed;
use scratchproof_engine::watch::{Part, Subject};
use scratchproof_sb3::source_map::FAILED_ASSERTIONS_LIST;

pub(crate) use self::draws::Draws;
use self::inputs::follows_mouse;
use self::player::{Break, Findings, Proof};
use self::search::lock;
pub(crate) use self::search::{Halt, Search, heed_doubt, until_sure};
use crate::Result;
use crate::explore::{Controls, Explorer, Harness};
use crate::play::Spot;
use crate::results::{Assumption, Exploration, Factor, Gap};

/// Where there can be no proof, so many states are searched for a break.
const STATES_FOR_A_BREAK: usize = 30_000;
/// What [`Assumption::Lifetime`] allows: nine years.
const MOST_FRAMES: u64 = 1 << 33;

impl Explorer {
    /// An exhaustive search. `progress` is told the states so far, and the most that there may be.
    pub fn prove(&self, progress: impl Fn(u64, u64) + Sync) -> Result<Exploration> {
        let time = self.time_limit.unwrap_or(Self::DEFAULT_TIME_TO_PROVE);
        let harness = self.harness(Some(time))?;
        let mut gaps = gaps_in(&harness.controls);
        let limit =
            self.max_states.min(if gaps.is_empty() { usize::MAX } else { STATES_FOR_A_BREAK });
        let report = |states| progress(states, limit as u64);
        let has_points =
            self.exploration.clicks.iter().flatten().any(|it| matches!(it, Spot::Point(_)));
        let mut sees_places = follows_mouse(&harness.controls) || has_points;
        let mut guess = Guess::new(MOST_FRAMES, false);
        let (mut breach, mut hangs) = (None, Vec::new());
        let (states, findings) = loop {
            let observed = observed(&harness, sees_places)?;
            let ((states, mut findings), verdict) = until_sure(&mut guess, |guess| {
                let search = Search::new(limit, &report);
                let proof = Proof::new(&harness, (&observed, sees_places), guess, search)?;
                let outcome = proof.run();
                let findings: Findings = std::mem::take(&mut lock(&proof.findings));
                Ok(((proof.search.count(), findings), outcome))
            })?;
            match verdict {
                Ok(None) => {}
                Ok(Some(Break::Covered)) => {
                    sees_places = true;
                    continue;
                }
                Ok(Some(Break::Breach(fault, route))) => breach = Some((fault, route)),
                Ok(Some(Break::Hang(cause, route))) => hangs.push((*cause, route)),
                Err(Gap::TooManyStates(_)) if limit < self.max_states => {}
                Err(gap) => {
                    findings.gaps.extend([gap].into_iter().chain(findings.growth.largest()))
                }
            }
            break (states, findings);
        };
        gaps.extend(findings.gaps);
        let mut report =
            self.report(&harness.with_time(Some(time / 2)), &findings.reached, breach, hangs)?;
        (report.states, report.depth) = (Some(states), Some(findings.frames));
        if report.ok {
            (report.ok, report.unfinished) = (gaps.is_empty(), gaps);
        }
        report.proved = report.ok && report.has_rules;
        let table = &self.exploration;
        let lists = [
            ("keys", table.keys.is_some()),
            ("places of the mouse", table.clicks.is_some()),
            ("answers", table.answers.is_some()),
        ];
        report.assumes.extend(lists.into_iter().filter(|it| it.1).map(|it| Assumption::Only(it.0)));
        report.assumes.extend(table.without.iter().copied().map(Assumption::Without));
        report.assumes.extend((!findings.retries.is_empty()).then_some(Assumption::Luck));
        report.assumes.extend(guess.has_clocks().then_some(Assumption::Lifetime));
        Ok(report)
    }
}

/// What the blocks show that no search can try in full.
fn gaps_in(controls: &Controls) -> Vec<Gap> {
    let is_endless = |factor: &&Factor| match factor {
        Factor::Username | Factor::Cloud | Factor::Date | Factor::Extensions => true,
        Factor::Drags => !controls.are_clicks_given,
        Factor::GreenFlag
        | Factor::StopSign
        | Factor::Sliders
        | Factor::Loudness
        | Factor::Speed => false,
    };
    let mut gaps = Vec::new();
    gaps.extend((controls.reads_mouse && !controls.are_clicks_given).then_some(Gap::Mouse));
    gaps.extend(controls.computes_keys.then_some(Gap::ComputedKey));
    gaps.extend(controls.factors.iter().filter(is_endless).copied().map(Gap::Untried));
    gaps
}

/// With `sees_places`, also all that decides where a click lands.
fn observed(harness: &Harness, sees_places: bool) -> Result<Observed> {
    let mut observed = harness.rules.observed(&harness.start(1)?);
    let asserts = Part::List(FAILED_ASSERTIONS_LIST.to_owned());
    observed.subjects.push(Subject { sprite: None, part: asserts });
    observed.mouse = follows_mouse(&harness.controls);
    // With no rule, the search is for the blocks that can be reached.
    observed.data = harness.rules.is_empty();
    if sees_places || harness.rules.is_empty() {
        (observed.poses, observed.speech) = (true, true);
        // A monitor grows with its value.
        let project = harness.runner.file().project();
        for target in &project.targets {
            let sprite = (!target.is_stage).then(|| target.name.clone());
            for (id, variable) in &target.variables {
                if project.monitors.iter().any(|monitor| monitor.id == *id) {
                    let part = Part::Variable(variable.name.clone());
                    observed.subjects.push(Subject { sprite: sprite.clone(), part });
                }
            }
        }
    }
    Ok(observed)
}
