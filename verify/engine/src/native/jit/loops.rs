//! Chooses the loops whose variables stay in registers.

use std::ops::RangeInclusive;

use crate::native::program::{Address, Expression, Operation, Program, Routine, Slot};

/// About as many as a processor has floating-point registers to spare.
const MAX_HELD: usize = 12;

/// A loop that never leaves machine code in the usual course, and the variables that it reads.
pub struct TightLoop {
    pub code: RangeInclusive<Address>,
    pub held: Vec<Slot>,
}

/// The outermost such loops, in order. Outside warp every pass ends the turn, so there are none.
pub fn tight_loops(program: &Program, routine: &Routine) -> Vec<TightLoop> {
    let mut loops: Vec<TightLoop> = Vec::new();
    for end in routine.code.clone() {
        let Operation::Repeat(start) = program.operations[end] else { continue };
        let body = &program.operations[start..=end];
        if body.iter().any(|operation| {
            !super::operations::is_inline(operation) || writes_frame_unseen(operation)
        }) {
            continue;
        }
        let mut held = read_variables(body);
        let has_inner_loop = loops.last().is_some_and(|inner| *inner.code.start() >= start);
        if held.len() > MAX_HELD && has_inner_loop {
            continue;
        }
        held.truncate(MAX_HELD);
        loops.retain(|inner| *inner.code.start() < start);
        loops.push(TightLoop { code: start..=end, held });
    }
    loops
}

/// The interpreter makes these stores, so a register would not see them.
fn writes_frame_unseen(operation: &Operation) -> bool {
    operation
        .expressions()
        .iter()
        .any(|expression| expression.any(&mut |part| matches!(part, Expression::After(..))))
}

/// Those that the body also writes come first, since each pass waits for them.
fn read_variables(body: &[Operation]) -> Vec<Slot> {
    let (mut read, mut written) = (indexmap::IndexSet::new(), rustc_hash::FxHashSet::default());
    for operation in body {
        for expression in operation.expressions() {
            expression.any(&mut |part| {
                if let Expression::Variable(slot) = part {
                    read.insert(*slot);
                }
                false
            });
        }
        if let Operation::Change(slot, _) = operation {
            read.insert(*slot);
        }
        if let Operation::Set(slot, _) | Operation::Change(slot, _) = operation {
            written.insert(*slot);
        }
    }
    let mut read: Vec<_> = read.into_iter().collect();
    read.sort_by_key(|slot| !written.contains(slot));
    read
}
