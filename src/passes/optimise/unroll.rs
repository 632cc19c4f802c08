//! Writes out the passes of the busiest loops. It drops yields, so it is only for warp.

use std::collections::BTreeMap;

use super::cost::{size, weigh};
use crate::ir::program::{Program, Routine};
use crate::ir::tree::{Action, Id, LoopKind, Node, Statement, splice};

/// A loop stays if it is thought to make fewer passes in all, or this share of the busiest one's.
const MIN_PASSES: f64 = 100.0;
const MIN_SHARE: f64 = 0.05;

/// `heat` has the routines to work on, with how often each runs. With `fully` a loop goes, and its
/// counter becomes constants; else it makes fewer and longer passes. Gives those that change, as
/// they were.
pub fn unroll(
    program: &mut Program,
    heat: &BTreeMap<Id, f64>,
    mut room: usize,
    fully: bool,
) -> BTreeMap<Id, Routine> {
    // For each loop of the source, its passes in all and the blocks that it would add.
    let (mut loops, mut busiest) = (BTreeMap::<_, (f64, usize)>::new(), 0.0);
    for (id, calls) in heat {
        let mut before = None;
        weigh(&program.routines[id].body, *calls, &mut |statement, runs| {
            busiest = runs.max(busiest);
            let starts_anywhere = is_open_start(before.replace(statement), statement);
            if let Some((passes, copies, size)) = plan(&statement.action, fully)
                && !(fully && starts_anywhere)
            {
                let sums = loops.entry((*id, statement.source)).or_default();
                *sums = (sums.0 + runs * passes as f64, sums.1 + (copies - 1) * size);
            }
        });
    }
    let mut loops = Vec::from_iter(loops);
    loops.retain(|(_, (passes, _))| *passes >= MIN_PASSES.max(MIN_SHARE * busiest));
    loops.sort_by(|(_, a), (_, b)| (a.1 as f64 / a.0).total_cmp(&(b.1 as f64 / b.0)));
    loops.retain(|(_, (_, growth))| room.checked_sub(*growth).map(|left| room = left).is_some());
    let mut originals = BTreeMap::new();
    for ((id, source), _) in &loops {
        originals.entry(*id).or_insert_with(|| program.routines[id].clone());
        splice(&mut program.routines[id].body, &mut |mut statement, out| {
            if let Some((passes, copies, _)) = plan(&statement.action, fully)
                && let Action::Loop { kind, body, .. } = &mut statement.action
                && statement.source == *source
            {
                *kind = LoopKind::Repeat(Node::constant((passes / copies) as f64));
                *body = vec![std::mem::take(body); copies].concat();
                if copies == passes {
                    return out.append(body);
                }
            }
            out.push(statement);
        });
    }
    originals
}

/// Whether it gives the loop's counter a first value that is not known. Positions that follow such
/// a counter are cheaper stepped than worked out in each copy.
fn is_open_start(before: Option<&Statement>, looping: &Statement) -> bool {
    matches!(before.map(|it| &it.action), Some(Action::Set(counter, first))
        if first.as_number().is_none()
            && looping.action.any(&|it| matches!(it, Action::Change(id, _) if id == counter)))
}

/// For a loop with no other inside: its passes, how many copies of its body to write, and its size.
fn plan(action: &Action, fully: bool) -> Option<(usize, usize, usize)> {
    let Action::Loop { kind: LoopKind::Repeat(times), body, .. } = action else { return None };
    let passes = times.as_number().filter(|it| it.fract() == 0.0 && (1.0..1e9).contains(it))?;
    let (passes, size) = (passes as usize, size(body));
    let copies = match fully {
        true => (passes <= 12 && passes * size <= 200).then_some(passes)?,
        // This spares only the loop's own block, which counts beside a small body.
        false => {
            (2..=4).rev().find(|copies| passes.is_multiple_of(*copies) && copies * size <= 48)?
        }
    };
    let has_loop = body.iter().any(|it| it.action.any(&|it| matches!(it, Action::Loop { .. })));
    (size > 0 && !has_loop).then_some((passes, copies, size))
}
