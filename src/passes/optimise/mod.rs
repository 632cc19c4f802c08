//! Makes a program run fewer blocks without changing what it does, what the stage holds, or when it
//! yields, but for how much fits in a slice of warp.

mod conditions;
mod copy_for_scripts;
mod cost;
mod dead_code;
mod dead_stores;
mod effects;
mod fold_constants;
mod functions;
mod inline;
mod join_branches;
mod lighten_loops;
mod loop_exits;
mod number_flags;
mod propagate_copies;
mod random_items;
mod range;
mod ranges;
mod regroup_sums;
mod save_locals;
mod share_values;
mod substitute;
mod tune;
mod unroll;
mod unused;

use std::collections::BTreeSet;

use self::cost::{program_size, total_cost};
use self::effects::Parking;
pub use self::effects::waits;
pub use self::fold_constants::{TEXT_MARK, folded, is_no_number};
use super::call_graph::CallGraph;
use super::lower_jumps::{Flags, lower_jumps};
use super::seal_caps::seal_caps;
use crate::ir::program::{Program, Routine};
use crate::ir::tree::Id;

/// Each round can open chances for the next, but few are left after this many.
const MAX_ROUNDS: usize = 6;

/// Lowers jumps too. `reached` are the data and custom blocks that a block finds by a text.
pub fn optimise(program: &mut Program, reached: &BTreeSet<Id>) {
    unused::remove_unused(program, reached);
    random_items::spell_out_random_items(program);
    program.functions = functions::functions(program);
    let graph = CallGraph::new(program);
    let parking = Parking::new(program, &graph);
    let mut reshapable = effects::reshapable(program, &graph, reached);
    reshapable.retain(|_| !program.keeps_branches);
    // Less than half, since new variables take bytes too.
    let size = program_size(program);
    let (limit, mut room) = (size * 7 / 5, size * 2 / 5);
    let mut inliner = inline::Inliner::new(program, &graph, reached, |_| true);
    for id in graph.callees_first() {
        let routine = &mut program.routines[&id];
        inliner.replace_calls(routine, &parking);
        if reshapable.contains(&id) {
            simplify(routine, &parking);
            loop_exits::simplify_loop_exits(&mut routine.body);
        }
        lower_jumps(routine, Flags::Numbers);
        seal_caps(&mut routine.body);
        // The others are tidied again when they are tuned.
        if !reshapable.contains(&id) || program.numbers_as_text {
            simplify(routine, &parking);
            seal_caps(&mut routine.body);
        }
        if inline::is_formula(routine) && !program.keeps_branches {
            inliner.consider(id, program, &mut room);
        }
    }
    unused::remove_unused(program, reached);
    let mut room = limit.saturating_sub(program_size(program));
    for (copy, original) in copy_for_scripts::copy_for_scripts(program, &mut room) {
        if reshapable.contains(&original) {
            reshapable.insert(copy);
        }
    }
    // A number that is saved as text is not the number that ranges take it for.
    if !reshapable.is_empty() && !program.numbers_as_text {
        tune::tune(program, reached, &reshapable, room);
    }
    number_flags::number_flags(program, reached, &reshapable);
}

fn simplify(routine: &mut Routine, parking: &Parking) {
    // First, so that a result lands in the author's local rather than the other way round.
    dead_stores::remove_dead_stores(&mut routine.body, &routine.locals, parking);
    let mut cost = total_cost(&routine.body);
    for _ in 0..MAX_ROUNDS {
        propagate_copies::propagate_copies(routine, false);
        let Routine { body, locals, .. } = routine;
        dead_code::remove_dead_code(body, parking);
        dead_stores::remove_dead_stores(body, locals, parking);
        conditions::merge_conditions(body, locals);
        let before = std::mem::replace(&mut cost, total_cost(body));
        if cost == before {
            break;
        }
    }
}
