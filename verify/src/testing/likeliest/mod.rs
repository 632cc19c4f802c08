//! Finds the block that most likely made a check fail.
//!
//! Suspicion starts at the blocks that write what was wrong. It passes to what let them run or kept
//! them from it, and on to the writers of what those read. A block that also ran in checks that
//! passed keeps less of it, and one with a hint gets more. `benches/marked.js` measures the result.

mod flow;
mod goals;

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use scratchproof_sb3::catalogue::{Opcode, Shape};

use self::flow::{Flow, Node};
use self::goals::{Fit, Goal, goals_of};
use crate::Sb3;
use crate::hints::hints;
use crate::inspect::{Ran, draw_block, draw_scripts};
use crate::play::Places;
use crate::results::{Bug, CheckResult, Fault, Hint, Likeliest, ProjectResult, Role};

/// The share of a block's suspicion that goes on to the writers of what it reads.
const PASSED_ON: f64 = 0.6;
/// Less is not passed on.
const LEAST: f64 = 0.02;
/// The kinds of aspect that start scripts.
const TRIGGERS: [&str; 3] = ["message", "call", "clones"];

/// Of one node.
type Suspicion = (f64, Role);

/// What all the checks say of a project.
struct Evidence<'a> {
    flow: Flow<'a>,
    /// For each node, Ochiai's measure of how well its running goes with failing, from 0 to 1.
    ochiai: Vec<f64>,
    /// For each node, whether it ran in a check that passed.
    has_passed: Vec<bool>,
    hints: Vec<(usize, Bug)>,
}

/// `ran` has the blocks of each check. Gives the blocks that were marked.
pub(super) fn mark_likeliest(file: &Sb3, checks: &mut [CheckResult], ran: &[Ran]) -> Ran {
    let mut marked = Ran::new();
    if !checks.iter().any(CheckResult::has_failed) {
        return marked;
    }
    let evidence = Evidence::new(file, checks, ran);
    let (mut all, mut totals) = (Vec::new(), vec![0.0; evidence.flow.nodes.len()]);
    for (check, ran) in checks.iter_mut().zip(ran).filter(|it| it.0.has_failed()) {
        let Some(fault) = &mut check.failure else { continue };
        let Some(goals) = goals_of(fault) else { continue };
        let lacks_block = !goals.is_empty()
            && goals.iter().all(|it| evidence.flow.writers_of(&it.aspect).is_empty());
        let own = evidence.suspect(fault, &goals, ran);
        // One mistake often fails several checks, so their number counts for more than any one.
        totals.iter_mut().zip(&own).for_each(|(total, it)| *total += it.0.powf(0.25));
        fault.story.lacks_block = lacks_block;
        all.push((fault, own));
    }
    let mut places = Places::new(file);
    for (fault, own) in all {
        let score = |at: &usize| own[*at].0.powf(0.25) * totals[*at];
        let suspects = (0..own.len()).rev().filter(|&at| own[at].0 > 0.0);
        let Some(best) = suspects.max_by(|one, other| score(one).total_cmp(&score(other))) else {
            continue;
        };
        let (name, role) = (&evidence.flow.nodes[best].name, own[best].1.clone());
        let (place, drawn) = (places.of(name), draw_block(file.project(), name));
        fault.likeliest = Some(Box::new(Likeliest { place, block: name.1.clone(), role, drawn }));
        marked.insert(name.clone());
    }
    marked
}

/// A project's result, or one with no checks, with every likely bug for its page.
pub fn with_hints(checked: Option<ProjectResult>, file: &Sb3, path: &Path) -> ProjectResult {
    let (project, mut marked) = (file.project(), Ran::new());
    let drawn = hints(file).into_iter().map(|Hint { bug, place, block }| {
        let drawn = draw_block(project, &block);
        marked.insert(block.clone());
        Likeliest { place, block: block.1, role: Role::Hinted(bug), drawn }
    });
    let hints = Some(drawn.collect());
    let unchecked = || ProjectResult {
        drawing: Some(draw_scripts(project, None, &marked)),
        ..ProjectResult::new(path, Vec::new())
    };
    ProjectResult { hints, ..checked.unwrap_or_else(unchecked) }
}

fn raise(scores: &mut [Suspicion], at: usize, score: f64, role: Role) {
    if score > scores[at].0 {
        scores[at] = (score, role);
    }
}

impl<'a> Evidence<'a> {
    fn new(file: &'a Sb3, checks: &[CheckResult], ran: &[Ran]) -> Self {
        let (flow, failures) =
            (Flow::of(file.project()), checks.iter().filter(|it| it.has_failed()).count());
        let spectrum = |node: &Node| {
            let runs = || checks.iter().zip(ran).filter(|it| it.1.contains(&node.counted));
            let failed = runs().filter(|it| it.0.has_failed()).count();
            let passed = runs().filter(|it| it.0.ok).count();
            (failed as f64 / ((failures * (failed + passed)).max(1) as f64).sqrt(), passed > 0)
        };
        let (ochiai, has_passed) = flow.nodes.iter().map(spectrum).unzip();
        let hints =
            hints(file).into_iter().filter_map(|Hint { bug, block: (owner, id), .. }| {
                let has = |it: &Node| it.name.0 == owner && it.ids.contains(&id.as_str());
                Some((flow.nodes.iter().position(has)?, bug))
            });
        // These are about the next game, and a check plays one.
        let hints =
            hints.filter(|it| !matches!(it.1, Bug::NeverReset(_) | Bug::HiddenForGood)).collect();
        Evidence { flow, ochiai, has_passed, hints }
    }

    fn suspect(&self, fault: &Fault, goals: &[Goal], ran: &Ran) -> Vec<Suspicion> {
        let nodes = &self.flow.nodes;
        let has_run: Vec<bool> = nodes.iter().map(|node| ran.contains(&node.counted)).collect();
        let gates = self.flow.gates(&has_run);
        let is_recent = |at: usize| fault.story.recent.contains(&nodes[at].counted);
        let is_idle = !goals.iter().any(|goal| {
            let mut writers = self.flow.writers_of(&goal.aspect).iter();
            goal.forbids()
                || writers.any(|&at| is_recent(at) && goal.fit(&nodes[at]) != Fit::Unlike)
        });
        let last = fault.last_write.as_ref().and_then(|write| write.command.as_ref());
        let (mut scores, mut best) = (vec![(0.0, Role::Coincides); nodes.len()], HashMap::new());
        let mut pending: VecDeque<_> = goals.iter().map(|it| (&it.aspect, 1.0, Some(it))).collect();
        while let Some((aspect, weight, goal)) = pending.pop_front() {
            if weight < LEAST || goal.is_none() && best.get(aspect).is_some_and(|&it| it >= weight)
            {
                continue;
            }
            best.insert(aspect, weight);
            let mut blame = |at: usize, score: f64, role: Role, passed_on: f64| {
                raise(&mut scores, at, score, role);
                pending.extend(nodes[at].reads.iter().map(|it| (it, passed_on, None)));
            };
            for &at in self.flow.writers_of(aspect) {
                let (node, forbids) = (&nodes[at], goal.is_some_and(Goal::forbids));
                // A writer is suspect if it wrote the wrong thing, and its gate if it has the right one.
                let (if_run, if_not) = match goal.map(|goal| goal.fit(node)) {
                    Some(Fit::Right) => (0.5, 1.0),
                    Some(Fit::Wrong) => (1.0, 0.2),
                    Some(Fit::Unlike) => (0.6, 0.15),
                    Some(Fit::Unknown) => (1.0, 0.7),
                    None => (1.0, 1.0),
                };
                if has_run[at] {
                    let is_overwritten = goal.and(last).is_some_and(|last| *last != node.name);
                    let is_stale = goal.is_some() && !is_recent(at);
                    let weight =
                        weight * if_run * share(is_overwritten, 0.6) * share(is_stale, 0.1);
                    let role = if goal.is_some() { Role::Writes } else { Role::Feeds };
                    blame(at, weight * self.ochiai[at], role, weight * PASSED_ON);
                    if let Some(guard) =
                        node.inside.filter(|&it| nodes[it].block.opcode != Opcode::Forever.name())
                    {
                        let weight = weight * if forbids { 1.1 } else { 0.5 };
                        blame(guard, weight * self.ochiai[at], Role::Admits, weight * PASSED_ON);
                    }
                    if node.takes_argument {
                        blame(node.top, 0.0, Role::Feeds, weight * 0.95);
                    }
                } else if !forbids {
                    let is_missed = goal.map_or(TRIGGERS.contains(&aspect.0), |_| is_idle);
                    let weight =
                        weight * if_not * share(self.has_passed[at], 0.4) * share(!is_missed, 0.5);
                    match gates[at].clone() {
                        (top, role @ Role::NeverStarts) => {
                            blame(top, weight * 0.6, role, weight * 0.99)
                        }
                        (gate, role) => blame(gate, weight, role, weight * PASSED_ON),
                    }
                }
            }
        }
        self.add_oddities(&mut scores, &has_run, is_idle);
        scores
    }

    /// What stands out by itself. It is all that there is if the block at fault is missing.
    fn add_oddities(&self, scores: &mut [Suspicion], has_run: &[bool], is_idle: bool) {
        let (nodes, has_passes) = (&self.flow.nodes, self.has_passed.contains(&true));
        let mut in_script = vec![0.0_f64; nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            if has_run[at] && has_passes && !self.has_passed[at] {
                raise(scores, at, 0.2 * self.ochiai[at], Role::Coincides);
            }
            let is_hat =
                Opcode::from_name(&node.block.opcode).is_some_and(|it| it.shape() == Shape::Hat);
            if is_idle && is_hat && node.block.next.is_none() {
                raise(scores, at, 0.5, Role::Bare);
            }
            in_script[node.top] = in_script[node.top].max(scores[at].0);
        }
        for (at, bug) in &self.hints {
            let alone = if has_run[*at] { 0.75 * self.ochiai[*at] } else { 0.0 };
            let score = alone.max(1.5 * in_script[nodes[*at].top]);
            raise(scores, *at, score, Role::Hinted(bug.clone()));
        }
    }
}

fn share(applies: bool, share: f64) -> f64 {
    if applies { share } else { 1.0 }
}
