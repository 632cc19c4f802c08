//! Removes writes to locals that nothing reads, and those that only carry a value to a block below.

use scratchproof_sb3::catalogue::Opcode;

use super::cost::cost;
use super::effects::{Parking, is_opaque, leaves_alone, waits, written_inside};
use super::join_branches::join_branches;
use super::substitute::substitute;
use crate::ir::program::Locals;
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, each_variable, last_action, walk};
use crate::passes::liveness::{Live, add_reads, live_before};

/// How many blocks a value may be carried past. It keeps the pass linear.
const MAX_DISTANCE: usize = 12;
/// The most reporters that carrying may gather in one block, which people must be able to read.
const MAX_COST: usize = 40;

/// What is live where the jumps of the innermost loop land.
#[derive(Default)]
struct Landings {
    after_loop: Live,
    before_step: Live,
}

struct Swept {
    statement: Statement,
    /// What is live once its own slots are evaluated.
    later: Live,
    /// For an `if`, what is live at the start of each branch.
    sides: Vec<Live>,
}

struct Sweeper<'a> {
    locals: &'a Locals,
    parking: &'a Parking,
}

pub fn remove_dead_stores(body: &mut Vec<Statement>, locals: &Locals, parking: &Parking) {
    if !locals.is_empty() {
        Sweeper { locals, parking }.sweep(body, Live::new(), &Landings::default());
    }
}

impl Sweeper<'_> {
    /// Gives what is live before `body`.
    fn sweep(&self, body: &mut Vec<Statement>, mut live: Live, landings: &Landings) -> Live {
        // From the end up.
        let mut below: Vec<Swept> = Vec::with_capacity(body.len());
        let (mut lost_end, at_end) = (false, live.clone());
        while let Some(mut statement) = body.pop() {
            while let Some(reader) = self.join(&mut statement.action, &below) {
                // What lay between now comes first.
                body.extend(below.drain(reader + 1..).rev().map(|it| it.statement));
                below.pop();
                live = below.last().map_or(&at_end, |it| &it.later).clone();
                add_reads(
                    below.last().map_or(&[], |it| it.statement.action.nodes()),
                    self.locals,
                    &mut live,
                );
            }
            let mut sides = Vec::new();
            match &mut statement.action {
                Action::Set(id, value) | Action::Change(id, value)
                    if self.locals.contains_key(id) && !live.contains(id) && !value.is_random() =>
                {
                    lost_end |= below.iter().all(|it| it.statement.action.is_comment());
                    continue;
                }
                Action::Set(id, Node::Variable(same))
                    if id == same && self.locals.contains_key(id) =>
                {
                    lost_end |= below.iter().all(|it| it.statement.action.is_comment());
                    continue;
                }
                Action::Set(id, value) => {
                    let was_live = live.remove(id);
                    if was_live && self.carry(*id, value, &mut below) {
                        add_reads(std::slice::from_ref(value), self.locals, &mut live);
                        continue;
                    }
                }
                Action::If { then, otherwise, .. } => {
                    sides =
                        [then, otherwise].map(|it| self.sweep(it, live.clone(), landings)).into();
                    live = &sides[0] | &sides[1];
                }
                looping @ (Action::Loop { .. } | Action::General { .. }) => {
                    live = self.sweep_loop(looping, live);
                }
                Action::Break => live.clone_from(&landings.after_loop),
                Action::Continue => live.clone_from(&landings.before_step),
                Action::Return(_) => live.clear(),
                _ => {}
            }
            let later = live.clone();
            add_reads(statement.action.nodes(), self.locals, &mut live);
            below.push(Swept { statement, later, sides });
        }
        body.extend(below.into_iter().rev().map(|it| it.statement));
        if lost_end {
            self.parking.keep_end(body);
        }
        live
    }

    /// Gives what is live before each pass.
    fn sweep_loop(&self, action: &mut Action, after_loop: Live) -> Live {
        let mut each_pass = after_loop.clone();
        for branch in action.branches() {
            each_pass.append(&mut live_before(branch, Live::new(), self.locals, None));
        }
        if !matches!(action, Action::Loop { kind: LoopKind::Repeat(_), .. }) {
            add_reads(action.nodes(), self.locals, &mut each_pass);
        }
        if let Action::Loop { body, step, .. } = action {
            let before_step = self.sweep(step, each_pass.clone(), &Landings::default());
            self.sweep(body, before_step.clone(), &Landings { after_loop, before_step });
        } else {
            for branch in action.branches_mut() {
                self.sweep(branch, each_pass.clone(), &Landings::default());
            }
        }
        each_pass
    }

    /// Puts `value` in the one place that reads `local`, if it is sure to be the same there. In
    /// warp, its `set` may also move into the one branch that needs it.
    fn carry(&self, local: Id, value: &Node, below: &mut [Swept]) -> bool {
        let Some(user) = first_user(local, value, below) else { return false };
        let Swept { statement: Statement { action, source }, later, sides } = &mut below[user];
        let slots = std::slice::from_ref(value);
        if reads(action, local) > 0 {
            if !can_take(action, later, local, value) {
                return false;
            }
            substitute(action, &|id| (id == local).then_some(value));
        } else if let Action::Change(_, by) = action
            && self.parking.is_in_warp
            && cost(value) + cost(by) < MAX_COST
        {
            *action = Action::Set(local, Node::block(Opcode::Add, [value.clone(), by.clone()]));
        } else if let Action::If { then, otherwise, .. } = action
            && self.parking.is_in_warp
            && !value.is_random()
            && sides[0].contains(&local) != sides[1].contains(&local)
        {
            let side = usize::from(sides[1].contains(&local));
            let (branch, other) = if side == 0 { (then, otherwise) } else { (otherwise, then) };
            if last_action(other).is_some_and(Action::is_way_out) {
                return false;
            }
            let source = branch.first().map_or(*source, |it| it.source);
            branch.insert(0, Action::Set(local, value.clone()).at(source));
            for live in [later, &mut sides[side]] {
                live.remove(&local);
                add_reads(slots, self.locals, live);
            }
        } else {
            return false;
        }
        for Swept { later, sides, .. } in &mut below[user + 1..] {
            sides.iter_mut().chain([later]).for_each(|live| add_reads(slots, self.locals, live));
        }
        true
    }

    /// Gives the position of a statement that has moved into the branches of `choice`.
    fn join(&self, choice: &mut Action, below: &[Swept]) -> Option<usize> {
        if !matches!(choice, Action::If { .. }) || below.is_empty() {
            return None;
        }
        let (written, mut inputs) = (written_inside(choice), choice.nodes().to_vec());
        // One that only chooses a value can move down to its reader, as the value could.
        let is_value = written.len() == 1
            && !choice.any(&|it| !matches!(it, Action::If { .. } | Action::Set(..)));
        for branch in choice.branches().filter(|_| is_value) {
            walk(branch, &mut |it| inputs.extend_from_slice(it.action.nodes()));
        }
        let inputs = Node::Block(Opcode::Join, inputs);
        let start = if is_value { 0 } else { below.len() - 1 };
        written.into_iter().filter(|id| self.locals.contains_key(id)).find_map(|local| {
            let reader = start + first_user(local, &inputs, &below[start..])?;
            let Swept { statement, later, .. } = &below[reader];
            // Elsewhere the depth of a call can move a yield, and scripts should read as written.
            let is_copy = matches!(statement.action, Action::Set(to, Node::Variable(_)) if self.locals.contains_key(&to));
            let is_joined = (self.parking.is_in_warp || is_copy) && can_take(&statement.action, later, local, &Node::Empty)
                && join_branches(choice, local, statement, is_copy);
            is_joined.then_some(reader)
        })
    }
}

/// The nearest statement that has to do with `local`, if `value` is sure to be the same there.
fn first_user(local: Id, value: &Node, below: &[Swept]) -> Option<usize> {
    if value.any(&|node| matches!(node, Node::General(..))) || *value == Node::Empty {
        return None;
    }
    for (position, Swept { statement, .. }) in below.iter().enumerate().rev().take(MAX_DISTANCE) {
        if statement.action.any(&|it| it.written() == Some(local) || reads(it, local) > 0) {
            return (!is_opaque(&statement.action)).then_some(position);
        } else if value.is_random() || !leaves_alone(&statement.action, value) {
            return None;
        }
    }
    None
}

/// Whether the statement reads `local` once and for the last time, and may read `value` instead.
fn can_take(action: &Action, later: &Live, local: Id, value: &Node) -> bool {
    let is_evaluated_once = match action {
        Action::Command(opcode, _) => !waits(*opcode),
        // A call evaluates its arguments again after `stop this script`.
        Action::Call(..) => !value.is_random(),
        other => !matches!(other, Action::Loop { .. }),
    };
    let swaps_draws = value.is_random() && action.nodes().iter().any(Node::is_random);
    let fits = cost(value) + action.nodes().iter().map(cost).sum::<usize>() <= MAX_COST;
    reads(action, local) == 1
        && !later.contains(&local)
        && is_evaluated_once
        && !swaps_draws
        && fits
}

/// How often the statement's own slots read the local.
fn reads(action: &Action, local: Id) -> usize {
    let mut count = 0;
    each_variable(action.nodes(), |id| count += usize::from(id == local));
    count
}
