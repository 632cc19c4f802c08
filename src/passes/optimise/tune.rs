//! What a person does by hand to the blocks that run in warp. It comes last, because it makes blocks
//! larger or depends on who calls them.

use std::collections::BTreeSet;

use super::cost::{heat, program_size, total_cost};
use super::effects::Parking;
use super::{conditions, inline, lighten_loops, propagate_copies, ranges, regroup_sums};
use super::{save_locals, share_values, simplify, unroll, unused};
use crate::ir::program::{Program, Role, Routine};
use crate::ir::tree::{Action, Id};
use crate::passes::call_graph::{CallGraph, routines_where};
use crate::passes::seal_caps::seal_caps;

/// `in_warp` are the blocks that may take another shape. The file may grow by `room` blocks.
pub fn tune(
    program: &mut Program,
    reached: &BTreeSet<Id>,
    in_warp: &BTreeSet<Id>,
    mut room: usize,
) {
    let limit = program_size(program) + room;
    let graph = CallGraph::new(program);
    let alone = in_warp - &graph.shared(program);
    // A block that is there to be read keeps its steps and its loops.
    let hosts = &alone - &BTreeSet::from_iter(routines_where(program, Routine::is_kept));
    let mut inliner = inline::Inliner::new(program, &graph, reached, |id| hosts.contains(&id));
    for id in graph.callees_first().into_iter().filter(|id| in_warp.contains(id)) {
        if hosts.contains(&id) {
            inliner.replace_calls(&mut program.routines[&id], &Parking::in_warp());
        }
        simplify(&mut program.routines[&id], &Parking::in_warp());
        if !graph.is_recursive(id) {
            inliner.consider(id, program, &mut room);
        }
    }
    unused::remove_unused(program, reached);

    let (graph, mut ranges) = (CallGraph::new(program), ranges::Ranges::new(program, reached));
    let left: Vec<_> = in_warp.iter().filter(|id| program.routines.contains_key(*id)).collect();
    let clouds =
        program.data.iter().filter(|it| it.1.role == Role::Cloud).map(|it| *it.0).collect();
    let regroup = |routine: &mut Routine| {
        share_values::remove_idle_writes(&mut routine.body, &clouds);
        propagate_copies::propagate_copies(routine, true);
        regroup_sums::regroup_sums(routine, &ranges);
    };
    left.iter().for_each(|id| apply(&mut program.routines[*id], regroup));
    let mut heat = heat(program, &graph);
    heat.retain(|id, _| hosts.contains(id));
    // Half of the room waits for the loops around those that go first. At last more is tried than is
    // sure to fit, since a pass shrinks once its counter is a constant.
    for halves in [1, 2, 4] {
        let room = limit.saturating_sub(program_size(program)) * halves / 2;
        let originals = unroll::unroll(program, &heat, room, true);
        for id in originals.keys() {
            simplify(&mut program.routines[id], &Parking::in_warp());
            apply(&mut program.routines[id], regroup);
        }
        if halves > 2 && program_size(program) > limit {
            program.routines.extend(originals);
        }
    }
    for &id in &left {
        let routine = &mut program.routines[id];
        if !routine.is_kept() {
            apply(routine, inline::branch_instead_of_returning);
        }
        let may_hold =
            |it: &Action| alone.contains(id) && !it.any(&|it| graph.is_reentering(*id, it));
        // What the first round puts before an inner loop is work for the second.
        for _ in 0..2 {
            apply(routine, |routine| {
                regroup_sums::regroup_sums(routine, &ranges);
                lighten_loops::lighten_loops(routine, &mut ranges, may_hold);
            });
        }
        conditions::split_conditions(&mut routine.body);
        apply(routine, |it| share_values::share_values(&mut it.body, &mut it.locals));
    }
    save_locals::save_locals(program, &graph, &alone);
    let room = limit.saturating_sub(program_size(program));
    unroll::unroll(program, &heat, room, false);
    left.iter().for_each(|id| seal_caps(&mut program.routines[*id].body));
    unused::remove_unused(program, reached);
}

/// Runs a pass, and tidies up if it seems to have done something.
fn apply(routine: &mut Routine, pass: impl FnOnce(&mut Routine)) {
    let before = (total_cost(&routine.body), routine.locals.len());
    pass(routine);
    if before != (total_cost(&routine.body), routine.locals.len()) {
        simplify(routine, &Parking::in_warp());
    }
}
