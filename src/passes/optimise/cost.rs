//! How much a piece of a program takes to run and to save.

use std::collections::BTreeMap;

use crate::ir::program::{Program, Routine};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, walk, walk_nodes};
use crate::passes::call_graph::CallGraph;

/// In scratch-vm, a `set` or a `change` takes as long as this many reporters, as measured.
pub const STORE: f64 = 2.0;
/// A guess at the passes of a loop whose count is not known.
const PASSES: f64 = 10.0;

/// The blocks that run to evaluate it, as a profile counts them.
pub fn cost(node: &Node) -> usize {
    let own = matches!(node, Node::Block(..) | Node::Variable(_) | Node::Argument(_));
    usize::from(own) + node.operands().iter().map(cost).sum::<usize>()
}

/// The blocks that run if each statement runs once.
pub fn total_cost(body: &[Statement]) -> usize {
    let mut total = 0;
    walk(body, &mut |it| total += 1 + it.action.nodes().iter().map(cost).sum::<usize>());
    total
}

/// The bytes in the file, in those of a usual block. A call takes two for its label, and a variable
/// a quarter, since it is saved inside the block that reads it.
pub fn size(body: &[Statement]) -> usize {
    let mut quarters = 0;
    walk(body, &mut |it| quarters += if matches!(it.action, Action::Call(..)) { 8 } else { 4 });
    walk_nodes(body, &mut |node| match node {
        Node::Block(..) | Node::Argument(_) => quarters += 4,
        other => quarters += usize::from(matches!(other, Node::Variable(_))),
    });
    quarters / 4
}

/// The size with the hat, and with the prototype of a custom block.
pub fn routine_size(routine: &Routine) -> usize {
    size(&routine.body) + routine.signature().map_or(1, |it| 4 + 2 * it.parameters.len())
}

pub fn program_size(program: &Program) -> usize {
    program.routines.values().map(routine_size).sum()
}

/// Visits every statement with a guess at how often it runs, if `body` runs `runs` times.
pub fn weigh<'a>(body: &'a [Statement], runs: f64, visit: &mut impl FnMut(&'a Statement, f64)) {
    for statement @ Statement { action, .. } in body {
        visit(statement, runs);
        let inner = match action {
            Action::If { .. } => 0.5,
            Action::Loop { kind: LoopKind::Repeat(times), .. } => {
                times.as_number().unwrap_or(PASSES)
            }
            _ => PASSES,
        };
        action.branches().for_each(|branch| weigh(branch, runs * inner, visit));
    }
}

/// A guess at how often each routine runs.
pub fn heat(program: &Program, graph: &CallGraph) -> BTreeMap<Id, f64> {
    let mut heat = BTreeMap::new();
    for id in graph.callees_first().into_iter().rev() {
        let runs = heat.entry(id).or_insert(1.0);
        *runs *= if graph.is_recursive(id) { PASSES * PASSES } else { 1.0 };
        weigh(&program.routines[&id].body, *runs, &mut |statement, runs| {
            if let Action::Call(callee, _) = &statement.action {
                *heat.entry(*callee).or_default() += runs;
            }
        });
    }
    heat
}
