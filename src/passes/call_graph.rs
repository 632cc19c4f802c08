//! Which routines call which, once all calls are statements.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::{DiGraph, NodeIndex};
use scratchproof_sb3::catalogue::Opcode;

use crate::ir::program::{Head, Program, Routine};
use crate::ir::tree::{Action, Id, callees, closure};

pub struct CallGraph {
    graph: DiGraph<Id, ()>,
    nodes: BTreeMap<Id, NodeIndex>,
    /// Routines that can call each other have the same number, and other callees a lower one.
    cycles: BTreeMap<Id, usize>,
}

impl CallGraph {
    pub fn new(program: &Program) -> Self {
        let mut graph = DiGraph::new();
        let nodes: BTreeMap<_, _> =
            program.routines.keys().map(|&id| (id, graph.add_node(id))).collect();
        for (caller, routine) in &program.routines {
            for callee in callees(&routine.body) {
                graph.add_edge(nodes[caller], nodes[&callee], ());
            }
        }
        let components = petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate();
        let cycles = components
            .flat_map(|(number, members)| members.into_iter().map(move |member| (member, number)))
            .map(|(member, number)| (graph[member], number))
            .collect();
        CallGraph { graph, nodes, cycles }
    }

    /// Whether this call can lead back to the caller.
    pub fn reenters(&self, caller: Id, callee: Id) -> bool {
        self.cycles[&caller] == self.cycles[&callee]
    }

    pub fn is_reentering(&self, caller: Id, action: &Action) -> bool {
        matches!(action, Action::Call(callee, _) if self.reenters(caller, *callee))
    }

    pub fn is_recursive(&self, routine: Id) -> bool {
        self.callees(routine).any(|callee| self.reenters(routine, callee))
    }

    pub fn callees(&self, routine: Id) -> impl Iterator<Item = Id> {
        self.neighbours(routine, Outgoing)
    }

    pub fn callers(&self, routine: Id) -> impl Iterator<Item = Id> {
        self.neighbours(routine, Incoming)
    }

    /// Every routine, after those that it calls unless they can call it back.
    pub fn callees_first(&self) -> Vec<Id> {
        let mut routines: Vec<_> = self.graph.node_weights().copied().collect();
        routines.sort_by_key(|routine| self.cycles[routine]);
        routines
    }

    /// `routines` and all that they call, at any remove.
    pub fn with_callees(&self, routines: impl IntoIterator<Item = Id>) -> BTreeSet<Id> {
        closure(routines, |routine| self.callees(routine))
    }

    /// `routines` and all that call them, at any remove.
    pub fn with_callers(&self, routines: impl IntoIterator<Item = Id>) -> BTreeSet<Id> {
        closure(routines, |routine| self.callers(routine))
    }

    /// The custom blocks that more than one script can reach in one sprite or clone. The green flag
    /// starts no script in a clone, and `when I start as a clone` none in the original.
    pub fn shared(&self, program: &Program) -> BTreeSet<Id> {
        let without = |hat: Opcode| {
            self.reached_twice(routines_where(program, |routine| match routine.head {
                Head::Hat(opcode, _) => opcode != hat,
                _ => routine.signature().is_none(),
            }))
        };
        &without(Opcode::WhenFlagClicked) | &without(Opcode::WhenStartAsClone)
    }

    fn reached_twice(&self, scripts: Vec<Id>) -> BTreeSet<Id> {
        let mut first_script = BTreeMap::new();
        let mut met_again = Vec::new();
        for script in scripts {
            let mut pending = vec![script];
            while let Some(routine) = pending.pop() {
                match first_script.get(&routine) {
                    Some(first) if *first != script => met_again.push(routine),
                    Some(_) => {}
                    None => {
                        first_script.insert(routine, script);
                        pending.extend(self.neighbours(routine, Outgoing));
                    }
                }
            }
        }
        self.with_callees(met_again)
    }

    fn neighbours(&self, routine: Id, direction: Direction) -> impl Iterator<Item = Id> {
        self.graph.neighbors_directed(self.nodes[&routine], direction).map(|node| self.graph[node])
    }
}

/// The ids of the routines that pass `test`.
pub fn routines_where(program: &Program, test: impl Fn(&Routine) -> bool) -> Vec<Id> {
    program.routines.iter().filter(|(_, routine)| test(routine)).map(|(id, _)| *id).collect()
}

/// The ids of the routines that hold a statement which passes `test`.
pub fn routines_with(program: &Program, test: impl Fn(&Action) -> bool) -> Vec<Id> {
    routines_where(program, |routine| routine.has(&test))
}

pub fn scripts(program: &Program) -> Vec<Id> {
    routines_where(program, |routine| routine.signature().is_none())
}
