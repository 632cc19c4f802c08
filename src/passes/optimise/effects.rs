//! What blocks read and disturb, and where Scratch lets other scripts in.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode;

use crate::ir::program::{Locals, Parameter, Program, Routine};
use crate::ir::tree::{Action, Id, Node, Statement, closure, is_condition, last_action, walk};
use crate::passes::call_graph::{CallGraph, routines_with, scripts};

/// Whether it is the same for as long as the locals in it are.
pub fn is_private(node: &Node, locals: &Locals) -> bool {
    !node.any(&|node| match node {
        Node::Constant(_) | Node::Argument(_) => false,
        Node::Variable(id) => !locals.contains_key(id),
        Node::Block(opcode, _) => {
            *opcode == Opcode::Random || !opcode.name().starts_with("operator_")
        }
        _ => true,
    })
}

/// Whether it is the same in every pass of a loop that writes these variables.
pub fn is_fixed(node: &Node, locals: &Locals, written: &BTreeSet<Id>) -> bool {
    is_private(node, locals)
        && !node.any(&|it| matches!(it, Node::Variable(id) if written.contains(id)))
}

/// Whether it reads nothing but variables, lists and arguments.
pub fn reads_only_data(node: &Node) -> bool {
    !node.any(&|node| match node {
        Node::Block(opcode, _) => {
            !["operator_", "data_"].iter().any(|it| opcode.name().starts_with(it))
        }
        other => matches!(other, Node::General(..)),
    })
}

/// Whether each parameter gets just the value of its argument. Source that is not checked may leave
/// a slot empty, put anything in a pointed one, or give two parameters one name.
pub fn is_whole_call(callee: &Routine, arguments: &[Node]) -> bool {
    let parameters = callee.parameters();
    let names: BTreeSet<_> = parameters.iter().map(|parameter| &parameter.name).collect();
    let fits = |(parameter, argument): (&Parameter, &Node)| match argument {
        _ if parameter.is_boolean => is_condition(argument),
        other => *other != Node::Empty && !other.is_shadow(),
    };
    [names.len(), arguments.len()] == [parameters.len(); 2]
        && parameters.iter().zip(arguments).all(fits)
}

/// Whether the block may wait, or end its script.
pub fn interrupts(opcode: Opcode) -> bool {
    waits(opcode) || matches!(opcode, Opcode::Stop | Opcode::DeleteClone)
}

/// Whether the statement or one of its own slots is spelled out, and so may do anything.
pub fn is_opaque(action: &Action) -> bool {
    let is_general = |node: &Node| matches!(node, Node::General(block, _) if !block.is_shadow);
    matches!(action, Action::General { .. })
        || action.nodes().iter().any(|node| node.any(&is_general))
}

/// Whether `value` is sure to be the same after the statement, which is sure to reach its end.
pub fn leaves_alone(action: &Action, value: &Node) -> bool {
    use Opcode::{AddToList, DeleteAllOfList, DeleteOfList, InsertAtList, ReplaceItem};
    let reads = |data: &Node| {
        value.any(&|node| node == data || matches!(node, Node::Block(Opcode::PropertyOf, _)))
    };
    !action.any(&|action| match action {
        _ if is_opaque(action) => true,
        Action::Comment(_) | Action::If { .. } => false,
        Action::Set(id, _) | Action::Change(id, _) => reads(&Node::Variable(*id)),
        Action::Command(
            AddToList | InsertAtList | ReplaceItem | DeleteOfList | DeleteAllOfList,
            operands,
        ) => operands.iter().find(|operand| matches!(operand, Node::List(_))).is_none_or(reads),
        Action::Command(opcode, _) => interrupts(*opcode) || !reads_only_data(value),
        _ => true,
    })
}

/// The variables that the statements inside this one write.
pub fn written_inside(action: &Action) -> BTreeSet<Id> {
    let mut written = BTreeSet::new();
    for branch in action.branches() {
        walk(branch, &mut |statement| written.extend(statement.action.written()));
    }
    written
}

/// Whether the block can let other scripts run.
pub fn waits(opcode: Opcode) -> bool {
    use Opcode::*;
    parks(opcode)
        || matches!(
            opcode,
            Wait | WaitUntil
                | GlideTo
                | GlideToXy
                | BroadcastAndWait
                | SwitchBackdropAndWait
                | PlayDrum
                | Rest
                | PlayNote
        )
}

/// Whether scratch-vm parks the script on a promise for this block.
fn parks(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        SayForSeconds
            | ThinkForSeconds
            | Ask
            | PlaySoundUntilDone
            | SetVolume
            | ChangeVolume
            | SetSoundEffect
            | ChangeSoundEffect
    )
}

fn parks_itself(action: &Action) -> bool {
    match action {
        Action::Command(opcode, _) => parks(*opcode),
        other => matches!(other, Action::General { .. }),
    }
}

/// The routines that may park their script.
///
/// A script that wakes at the very end of a loop's body skips that loop's yield, and one that wakes
/// at the top level of a warp block leaves warp. So what follows a parking block must stay put.
pub struct Parking {
    routines: BTreeSet<Id>,
    /// Whether the routine at hand is [`reshapable`].
    pub is_in_warp: bool,
}

impl Parking {
    pub fn new(program: &Program, graph: &CallGraph) -> Self {
        let routines = graph.with_callers(routines_with(program, parks_itself));
        Parking { routines, is_in_warp: false }
    }

    pub fn in_warp() -> Self {
        Parking { routines: BTreeSet::new(), is_in_warp: true }
    }

    pub fn may_park(&self, action: &Action) -> bool {
        action.any(&|action| match action {
            Action::Call(callee, _) => self.routines.contains(callee),
            other => parks_itself(other),
        })
    }

    /// To be called when `body` has lost its last statement.
    pub fn keep_end(&self, body: &mut Vec<Statement>) {
        if last_action(body).is_some_and(|last| self.may_park(last)) {
            let source = body[0].source;
            body.push(Action::if_then(Node::constant(false), Vec::new()).at(source));
        }
    }
}

/// The custom blocks that are given a random argument. After `stop this script`, Scratch evaluates
/// the arguments of the call once more, so the way in which such a block ends shows in later draws.
pub fn called_at_random(program: &Program) -> BTreeSet<Id> {
    let called = program.statements().into_iter().filter_map(|statement| match &statement.action {
        Action::Call(callee, arguments) if arguments.iter().any(Node::is_random) => Some(*callee),
        _ => None,
    });
    called.collect()
}

/// The custom blocks whose branches and loops may take another shape: they run in warp from start
/// to end, whoever calls them. Elsewhere the number of passes, and how deep a call is nested,
/// decide when a script yields.
pub fn reshapable(program: &Program, graph: &CallGraph, reached: &BTreeSet<Id>) -> BTreeSet<Id> {
    let is_warp = |id: &Id| program.routines[id].signature().is_some_and(|it| it.is_warp);
    let may_leave_warp = routines_with(program, |it| parks_itself(it) || is_opaque(it));
    let mut pending = scripts(program);
    pending.extend(graph.with_callers(may_leave_warp));
    pending.extend(reached.iter().filter(|id| program.routines.contains_key(*id)));
    let mut fixed = closure(pending, |id| graph.callees(id).filter(|callee| !is_warp(callee)));
    fixed.append(&mut called_at_random(program));
    // The slot of a loop is evaluated for each pass, but only once in a `repeat` with a `break`.
    fixed.extend(routines_with(program, |action| {
        matches!(action, Action::Loop { .. }) && action.nodes().iter().any(Node::is_random)
    }));
    program.routines.keys().filter(|id| !fixed.contains(id)).copied().collect()
}
