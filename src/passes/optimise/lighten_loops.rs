//! Works out before a loop what would be the same in every pass. A whole number that follows a
//! counter is worked out there too, and then stepped beside the counter.

use std::collections::{BTreeMap, BTreeSet};

use scratchproof_sb3::catalogue::Opcode::{Add, Multiply, Subtract};

use super::cost::{STORE, cost, weigh};
use super::effects::{is_fixed, written_inside};
use super::range::Form;
use super::ranges::Ranges;
use super::regroup_sums::replace_values;
use crate::ir::program::{Locals, Routine, add_local};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, held_in, is_condition, splice};

/// The blocks that a fixed value must spare in a pass, since a loop may make few.
const MIN_SPARED: f64 = 0.5;

/// `may_hold` says whether a local can last through a loop without needing a frame.
pub fn lighten_loops(
    routine: &mut Routine,
    ranges: &mut Ranges,
    may_hold: impl Fn(&Action) -> bool,
) {
    let Routine { body, locals, .. } = routine;
    splice(body, &mut |Statement { mut action, source }, out| {
        if matches!(action, Action::Loop { .. }) && may_hold(&action) {
            let mut held = Vec::new();
            for it in Survey::worth_holding(&action, locals, ranges) {
                let id = add_local(locals, if it.step.is_some() { "position" } else { "fixed" });
                ranges.learn(id, &it.value);
                out.push(Action::Set(id, it.value.clone()).at(source));
                held.push((id, it));
            }
            read_instead(&mut action, &held, ranges);
        }
        // Scratch evaluates the count before every pass, and uses only the first value.
        if let Action::Loop { kind: LoopKind::Repeat(times), .. } = &mut action
            && cost(times) > 1
        {
            let held = add_local(locals, "passes");
            out.push(Action::Set(held, std::mem::replace(times, Node::Variable(held))).at(source));
        }
        out.push(action.at(source));
    });
}

fn read_instead(action: &mut Action, held: &[(Id, Candidate)], ranges: &Ranges) {
    let read = |node: &Node, loosest: Form| {
        let (id, it) = held.iter().find(|(_, it)| it.value == *node)?;
        (it.step.is_none() || ranges.exact(node, loosest).is_some()).then(|| held_in(*id, node))
    };
    if matches!(action, Action::Loop { kind: LoopKind::Until(_), .. }) {
        replace_values(action, &read);
    }
    for branch in action.branches_mut().filter(|_| !held.is_empty()) {
        splice(branch, &mut |mut statement, out| {
            replace_values(&mut statement.action, &read);
            for (id, it) in held {
                if let (Some((counter, slope)), Action::Change(changed, by)) =
                    (&it.step, &statement.action)
                    && counter == changed
                {
                    let by = Node::block(Multiply, [slope.clone(), by.clone()]);
                    out.push(Action::Change(*id, by).at(statement.source));
                }
            }
            out.push(statement);
        });
    }
}

struct Candidate {
    value: Node,
    /// The counter that it follows, and by how much it grows when that grows by 1.
    step: Option<(Id, Node)>,
    /// The blocks that a pass would spare.
    spared: f64,
}

struct Survey<'a> {
    locals: &'a Locals,
    ranges: &'a Ranges,
    written: BTreeSet<Id>,
    /// The locals that only change by constants, and how often in a pass.
    counters: BTreeMap<Id, f64>,
    candidates: Vec<Candidate>,
    /// How often each variable is read. The reads of equal candidates count as one.
    reads: BTreeMap<Id, usize>,
}

impl<'a> Survey<'a> {
    fn worth_holding(action: &Action, locals: &'a Locals, ranges: &'a Ranges) -> Vec<Candidate> {
        let (mut counters, mut others, mut slots) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
        if let Action::Loop { kind: LoopKind::Until(condition), .. } = action {
            slots.push((condition, 1.0));
        }
        for branch in action.branches() {
            weigh(branch, 1.0, &mut |Statement { action, .. }, runs| {
                match action {
                    Action::Change(id, Node::Constant(_)) => {
                        *counters.entry(*id).or_default() += runs
                    }
                    other => others.extend(other.written()),
                }
                // An inner loop would work it out only once.
                slots.extend(action.nodes().iter().map(|node| (node, runs.min(1.0))));
            });
        }
        counters.retain(|id, _| locals.contains_key(id) && !others.contains(id));
        let (written, candidates, reads) = (written_inside(action), Vec::new(), BTreeMap::new());
        let mut survey = Survey { locals, ranges, written, counters, candidates, reads };
        slots.into_iter().for_each(|(node, runs)| survey.node(node, runs, false));
        survey.candidates.retain(|it| {
            let Some((counter, slope)) = &it.step else { return it.spared >= MIN_SPARED };
            // If nothing else reads the counter, its own `change` goes.
            let price = if survey.reads[counter] == 1 { 0.0 } else { STORE };
            it.spared >= survey.counters[counter] * (price + cost(slope).min(1) as f64)
        });
        survey.candidates
    }

    fn node(&mut self, node: &Node, runs: f64, mut is_in_candidate: bool) {
        if let Node::Variable(id) = node {
            *self.reads.entry(*id).or_default() += usize::from(!is_in_candidate);
        } else if cost(node) > 1 && is_fixed(node, self.locals, &self.written) {
            let read = 1 + usize::from(is_condition(node));
            return self.add(node, None, runs * (cost(node) - read) as f64);
        } else if !is_in_candidate
            && let Some((counter, slope, blocks)) = self.slope(node)
            && self.ranges.exact(node, Form::Declared).is_some()
        {
            is_in_candidate = true;
            self.add(node, Some((counter, slope)), runs * (blocks - 1) as f64);
        }
        node.operands().iter().for_each(|operand| self.node(operand, runs, is_in_candidate));
    }

    fn add(&mut self, node: &Node, step: Option<(Id, Node)>, spared: f64) {
        if let Some(known) = self.candidates.iter_mut().find(|it| it.value == *node) {
            known.spared += spared;
        } else {
            step.iter().for_each(|(counter, _)| *self.reads.entry(*counter).or_default() += 1);
            self.candidates.push(Candidate { value: node.clone(), step, spared });
        }
    }

    /// The one counter that it follows, its slope, and its cost once the fixed parts are held.
    fn slope(&self, node: &Node) -> Option<(Id, Node, usize)> {
        if let Node::Variable(id) = node {
            return self.counters.contains_key(id).then(|| (*id, Node::constant(1), 1));
        }
        let Node::Block(opcode @ (Add | Subtract | Multiply), operands) = node else { return None };
        let fixed = operands.iter().position(|it| is_fixed(it, self.locals, &self.written))?;
        let (counter, inner, blocks) = self.slope(&operands[1 - fixed])?;
        let slope = match opcode {
            Multiply => Node::block(Multiply, [operands[fixed].clone(), inner]),
            Subtract if fixed == 0 => Node::block(Multiply, [inner, Node::constant(-1)]),
            _ => inner,
        };
        Some((counter, super::folded(slope), 1 + blocks + cost(&operands[fixed]).min(1)))
    }
}
