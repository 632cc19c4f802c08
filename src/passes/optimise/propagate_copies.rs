//! Where a local is sure to hold a constant, an argument or another variable, reads that instead.

use scratchproof_sb3::catalogue::Opcode;

use super::effects::{is_opaque, is_private, waits, written_inside};
use super::fold_constants::fold_action;
use super::substitute::substitute;
use crate::ir::program::{Locals, Routine};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement};

/// The oldest copies are forgotten beyond this many. It keeps the pass linear.
const MAX_COPIES: usize = 64;

/// Locals, each with what it is equal to.
#[derive(Clone, Default)]
struct Copies(Vec<(Id, Node)>);

impl Copies {
    fn apply(&self, action: &mut Action) {
        if !self.0.is_empty() && !is_opaque(action) {
            substitute(action, &|id| self.0.iter().find(|it| it.0 == id).map(|it| &it.1));
        }
        if let Action::Change(id, by @ Node::Constant(_)) = action
            && let Some((_, known @ Node::Constant(_))) = self.0.iter().find(|it| it.0 == *id)
        {
            *action = Action::Set(*id, Node::block(Opcode::Add, [known.clone(), by.clone()]));
        }
        fold_action(action);
    }

    fn forget(&mut self, is_written: impl Fn(Id) -> bool) {
        self.0.retain(|(local, value)| {
            !is_written(*local)
                && !value.any(&|it| matches!(it, Node::Variable(id) if is_written(*id)))
        });
    }

    /// Even in warp, a call or the end of a pass lets other scripts run once the slice is spent.
    fn let_others_in(&mut self, locals: &Locals) {
        self.0.retain(|(_, value)| !is_offset(value) && is_private(value, locals));
    }
}

/// Whether it adds a constant to a variable or an argument.
fn is_offset(node: &Node) -> bool {
    matches!(node, Node::Block(Opcode::Add | Opcode::Subtract, operands)
        if matches!(operands[..], [Node::Variable(_) | Node::Argument(_), Node::Constant(_)]))
}

/// With `offsets`, `x + 1` counts as a copy too, since sums and comparisons often absorb the 1.
pub fn propagate_copies(routine: &mut Routine, offsets: bool) {
    // People may add calls to a kept block, and its locals must outlast those.
    let keeps_locals = routine.is_kept();
    let locals = &routine.locals;
    let is_copy = |value: &Node| match value {
        Node::Variable(other) => !keeps_locals || locals.contains_key(other),
        Node::Constant(_) | Node::Argument(_) => true,
        _ => offsets && !keeps_locals && is_offset(value),
    };
    follow(&mut routine.body, &mut Copies::default(), locals, &is_copy);
}

/// Gives whether the end of `body` can be reached.
fn follow(
    body: &mut [Statement],
    copies: &mut Copies,
    locals: &Locals,
    is_copy: &impl Fn(&Node) -> bool,
) -> bool {
    let mut goes_on = true;
    for Statement { action, .. } in body {
        if is_opaque(action) || matches!(action, Action::Command(opcode, _) if waits(*opcode)) {
            copies.let_others_in(locals);
        }
        let tests_each_pass = matches!(action, Action::Loop { kind: LoopKind::Until(_), .. });
        if !tests_each_pass {
            copies.apply(action);
        }
        match action {
            Action::Set(id, value) => {
                copies.forget(|other| other == *id);
                let reads_itself = value.any(&|node| *node == Node::Variable(*id));
                if is_copy(value) && locals.contains_key(id) && !reads_itself {
                    copies.0.drain(..copies.0.len().saturating_sub(MAX_COPIES));
                    copies.0.push((*id, value.clone()));
                }
            }
            Action::Change(id, _) => copies.forget(|other| other == *id),
            Action::Call(..) => copies.let_others_in(locals),
            Action::If { then, otherwise, .. } => {
                let mut taken = copies.clone();
                match (
                    follow(then, &mut taken, locals, is_copy),
                    follow(otherwise, copies, locals, is_copy),
                ) {
                    (true, true) => copies.0.retain(|copy| taken.0.contains(copy)),
                    (true, false) => *copies = taken,
                    (false, other_goes_on) => goes_on &= other_goes_on,
                }
            }
            Action::Loop { .. } | Action::General { .. } => {
                let written = written_inside(action);
                copies.forget(|id| written.contains(&id));
                copies.let_others_in(locals);
                if tests_each_pass {
                    copies.apply(action);
                }
                for branch in action.branches_mut() {
                    follow(branch, &mut copies.clone(), locals, is_copy);
                }
            }
            Action::Break | Action::Continue | Action::Return(_) => goes_on = false,
            Action::Command(..) | Action::Comment(_) => {}
        }
    }
    goes_on
}
