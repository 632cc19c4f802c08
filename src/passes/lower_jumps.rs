//! Turns `break` and `continue` into branches, with a flag only where branches are not enough.

use scratchproof_sb3::catalogue::Opcode;

use crate::error::Source;
use crate::ir::program::{Locals, Routine, add_local};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, last_action, splice};

/// How a loop's flag holds its state.
#[derive(Clone, Copy, PartialEq)]
pub enum Flags {
    Words,
    /// Scratch compares these faster, and a `repeat` can use its count as its flag.
    Numbers,
}

/// A state, as a word and as a number.
type State = (&'static str, i32);

const RUNNING: State = ("running", 1);
const SKIPPING: State = ("skipping", 2);
const FINISHED: State = ("finished", 0);

/// How often the rest of a body may move into an `else` before flat guards take over.
const MAX_MOVES: usize = 8;

pub fn lower_jumps(routine: &mut Routine, flags: Flags) {
    splice(&mut routine.body, &mut |Statement { action, source }, out| match action {
        Action::Loop { kind, body, step } => {
            lower_loop(kind, body, step, source, &mut routine.locals, flags, out);
        }
        other => out.push(other.at(source)),
    });
    drop_final_return(&mut routine.body);
}

fn lower_loop(
    mut kind: LoopKind,
    body: Vec<Statement>,
    mut step: Vec<Statement>,
    source: Source,
    locals: &mut Locals,
    flags: Flags,
    out: &mut Vec<Statement>,
) {
    let breaks = body.iter().any(|statement| statement.action.breaks());
    let continues = |it: &Statement| it.action.any(&|action| matches!(action, Action::Continue));
    let is_count = flags == Flags::Numbers
        && matches!(kind, LoopKind::Repeat(_))
        && !body.iter().any(continues);
    let mut jumps = Jumps { state: Id::fresh(), flags, is_count, skips: false };
    let mut body = jumps.lower(body, false, 0);
    let start = Action::Set(jumps.state, jumps.value(RUNNING)).at(source);
    if breaks || jumps.skips {
        locals.insert(jumps.state, if is_count { "passes left" } else { "loop" }.to_owned());
    }
    if jumps.skips {
        body.insert(0, start.clone());
    }
    if breaks {
        let finished = jumps.is(FINISHED);
        kind = LoopKind::Until(match kind {
            LoopKind::Forever => finished,
            LoopKind::Until(condition) => Node::block(Opcode::Or, [finished, condition]),
            LoopKind::Repeat(times) => {
                let left = if is_count { jumps.state } else { add_local(locals, "passes left") };
                // `repeat` takes NaN for 0, and so does `round`, but a comparison does not.
                let times = match times {
                    Node::Constant(_) | Node::Block(Opcode::LengthOfList, _) => times,
                    _ => Node::block(Opcode::Round, [times]),
                };
                out.push(Action::Set(left, times).at(source));
                step.push(Action::Change(left, Node::constant(-1)).at(source));
                let is_over =
                    Node::block(Opcode::LessThan, [Node::Variable(left), Node::constant(1)]);
                if is_count { is_over } else { Node::block(Opcode::Or, [finished, is_over]) }
            }
        });
        out.extend((!is_count).then_some(start));
    }
    body.append(&mut step);
    out.push(Action::looping(kind, body).at(source));
}

/// The jumps of one loop.
struct Jumps {
    state: Id,
    flags: Flags,
    /// Whether the state is the number of passes left.
    is_count: bool,
    /// Whether some `continue` sets the state.
    skips: bool,
}

impl Jumps {
    fn value(&self, (word, number): State) -> Node {
        if self.flags == Flags::Words { Node::constant(word) } else { Node::constant(number) }
    }

    fn is(&self, state: State) -> Node {
        let (comparison, value) = match self.is_count && state == RUNNING {
            true => (Opcode::GreaterThan, FINISHED),
            false => (Opcode::Equals, state),
        };
        Node::block(comparison, [Node::Variable(self.state), self.value(value)])
    }

    /// `is_followed` says whether more of the loop's body comes after these statements.
    fn lower(&mut self, body: Vec<Statement>, is_followed: bool, moves: usize) -> Vec<Statement> {
        // Each part after the first runs only if no part before it jumped.
        let mut parts = vec![Vec::new()];
        let mut rest = body.into_iter();
        while let Some(Statement { action, source }) = rest.next() {
            let may_jump = may_jump(&action);
            let lowered = match action {
                Action::Break => Some(Action::Set(self.state, self.value(FINISHED))),
                Action::Continue => {
                    self.skips |= is_followed;
                    is_followed.then(|| Action::Set(self.state, self.value(SKIPPING)))
                }
                Action::If { condition, mut then, mut otherwise } if may_jump => {
                    if moves < MAX_MOVES && always_jumps(&then) {
                        otherwise.extend(rest.by_ref());
                    } else if moves < MAX_MOVES && always_jumps(&otherwise) {
                        then.extend(rest.by_ref());
                    }
                    let is_followed = is_followed || rest.len() > 0;
                    let [then, otherwise] =
                        [then, otherwise].map(|branch| self.lower(branch, is_followed, moves + 1));
                    Some(match then.is_empty() {
                        true => Action::if_then(condition.negated(), otherwise),
                        false => Action::If { condition, then, otherwise },
                    })
                }
                other => Some(other),
            };
            let is_unconditional = may_jump && !matches!(lowered, Some(Action::If { .. }));
            if let (Some(part), Some(lowered)) = (parts.last_mut(), lowered) {
                part.push(lowered.at(source));
            }
            if is_unconditional {
                break;
            } else if may_jump {
                parts.push(Vec::new());
            }
        }
        let mut parts = parts.into_iter();
        let mut out = parts.next().unwrap_or_default();
        // A guard runs even if its part does not, so it counts as the first statement that may jump.
        let Some(source) = out.last().map(|statement| statement.source) else { return out };
        for part in parts.filter(|part| !part.is_empty()) {
            out.push(Action::if_then(self.is(RUNNING), part).at(source));
        }
        out
    }
}

/// Inner loops are lowered first, so every jump that is left belongs to the loop at hand.
fn may_jump(action: &Action) -> bool {
    action.any(&|action| matches!(action, Action::Break | Action::Continue))
}

fn always_jumps(body: &[Statement]) -> bool {
    matches!(last_action(body), Some(Action::Break | Action::Continue))
}

/// A routine that runs off its end needs no `stop this script`.
fn drop_final_return(body: &mut Vec<Statement>) {
    let Some(last) = body.iter().rposition(|statement| !statement.action.is_comment()) else {
        return;
    };
    match &mut body[last].action {
        Action::Return(_) => drop(body.remove(last)),
        branching @ Action::If { .. } => branching.branches_mut().for_each(drop_final_return),
        _ => {}
    }
}
