//! From the program as written to one that plain Scratch blocks can express.

mod bind_names;
mod call_graph;
mod hoist_calls;
mod liveness;
mod lower_jumps;
mod lower_locals;
mod optimise;
mod place_monitors;
mod seal_caps;
mod validate;

#[cfg(all(test, feature = "verify"))]
mod tests;

pub use optimise::{TEXT_MARK, folded, is_no_number};
pub use validate::validate;

use crate::ir::program::Program;

/// Leaves no call in an expression, no `break`, `continue` or result, and no local.
pub fn lower(program: &mut Program, optimise: bool) {
    let reached = bind_names::bind_names(program);
    hoist_calls::hoist_calls(program);
    if optimise {
        optimise::optimise(program, &reached);
        // Without the optimiser, an import keeps what it was saved with.
        place_monitors::place_monitors(program);
    } else {
        for routine in program.routines.values_mut() {
            lower_jumps::lower_jumps(routine, lower_jumps::Flags::Words);
            seal_caps::seal_caps(&mut routine.body);
        }
    }
    lower_locals::lower_locals(program, optimise);
}
