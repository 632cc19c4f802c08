//! Which locals hold a value that may yet matter.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode;

use crate::ir::program::Locals;
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, each_variable};

pub type Live = BTreeSet<Id>;
type Visit<'a> = &'a dyn Fn(&Action, &Live);

/// What is live before `body`, given what is live after it. `visit` is shown what must outlast each
/// statement. `change` is no read: it needs the old value only if the new one is needed.
pub fn live_before(
    body: &[Statement],
    mut live: Live,
    locals: &Locals,
    visit: Option<Visit>,
) -> Live {
    for Statement { action, .. } in body.iter().rev() {
        if let Action::Loop { kind: LoopKind::Until(_), .. }
        | Action::Command(Opcode::WaitUntil, _)
        | Action::General { .. } = action
        {
            add_reads(action.nodes(), locals, &mut live);
        }
        match action {
            Action::Set(local, _) => _ = live.remove(local),
            Action::Return(_) => live.clear(),
            Action::If { then, otherwise, .. } => {
                let mut taken = live_before(then, live.clone(), locals, visit);
                live = live_before(otherwise, live, locals, visit);
                live.append(&mut taken);
            }
            _ => {
                for body in action.branches() {
                    live.append(&mut live_before(body, Live::new(), locals, None));
                }
                for body in action.branches().filter(|_| visit.is_some()) {
                    live_before(body, live.clone(), locals, visit);
                }
            }
        }
        visit.inspect(|visit| visit(action, &live));
        add_reads(action.nodes(), locals, &mut live);
    }
    live
}

pub fn add_reads(nodes: &[Node], locals: &Locals, live: &mut Live) {
    each_variable(nodes, |id| live.extend(locals.contains_key(&id).then_some(id)));
}
