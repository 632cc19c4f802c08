//! Follows what registers hold along all paths, until going round once more changes nothing.

use std::collections::BTreeSet;

use super::form::{Edge, Next, Step, Unit};
use super::integers::Integers;
use super::outline::{Action, Outline};
use super::types::{Cell, Held};
use super::typing::Typist;
use crate::native::program::Program;

/// Also gives what is held at the start of each step.
pub fn infer<'a>(
    program: &'a Program,
    outline: Outline<'a>,
    integers: &Integers,
) -> (Unit<'a>, Vec<Held>) {
    let ways_in = ways_in(&outline);
    let mut before: Vec<Option<Held>> = vec![None; outline.nodes.len()];
    // Each step, with what is held on each of its edges.
    let mut typed: Vec<Option<(Step, Vec<Held>)>> = outline.nodes.iter().map(|_| None).collect();
    before[0] = Some(Held::default());
    let mut pending = BTreeSet::from([0]);
    while let Some(index) = pending.pop_first() {
        let held = before[index].clone().unwrap_or_default();
        let (step, after) = Typist::step(program, &outline, integers, index, held);
        for (&Edge { to, .. }, held) in step.next.edges().iter().zip(&after) {
            let known = before[to].as_ref().filter(|_| ways_in[to] > 1);
            let joined =
                Some(known.map_or_else(|| held.clone(), |known| known.join(held, to <= index)));
            if before[to] != joined {
                before[to] = joined;
                pending.insert(to);
            }
        }
        typed[index] = Some((step, after));
    }

    let reached: Vec<usize> = (0..typed.len()).filter(|index| typed[*index].is_some()).collect();
    let steps = typed.into_iter().flatten().map(|(mut step, after)| {
        let edges = match &mut step.next {
            Next::Go(edge) => std::slice::from_mut(edge),
            Next::Branch(_, edges) => edges,
            Next::Return { .. } | Next::Leave(_) => &mut [],
        };
        for (edge, held) in edges.iter_mut().zip(after) {
            for (cell, wider) in before[edge.to].iter().flat_map(Held::iter) {
                if let (Cell::Variable(slot), Some(kind)) = (cell, held.get(cell))
                    && kind != wider
                    && wider.range().is_none()
                {
                    edge.widenings.push((slot, kind, wider));
                }
            }
            edge.to = reached.partition_point(|index| *index < edge.to);
        }
        step
    });
    let unit = Unit { steps: steps.collect(), frames: outline.frames, extent: outline.extent };
    (unit, before.into_iter().flatten().collect())
}

fn ways_in(outline: &Outline) -> Vec<usize> {
    let mut ways = vec![0; outline.nodes.len() + 1];
    for (index, node) in outline.nodes.iter().enumerate() {
        match node.action {
            Action::Jump(to) | Action::Repeat(to, _) => ways[to] += 1,
            Action::JumpIf(_, _, to) | Action::JumpIfReturned(to) => {
                ways[to] += 1;
                ways[index + 1] += 1;
            }
            Action::Return { .. } | Action::Leave(_) => {}
            Action::Plain(..) | Action::Call { .. } | Action::Fetch { .. } => ways[index + 1] += 1,
        }
    }
    ways
}
