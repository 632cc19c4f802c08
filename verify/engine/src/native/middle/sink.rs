//! Puts off writing a loop's integers until the loop is left, since each write needs a conversion.

use std::ops::RangeInclusive;

use super::form::{Effect, Step};
use super::types::{Cell, Held, Type};
use crate::native::program::Slot;

/// Each takes a register through the whole loop, and a write at each way out of it.
const MOST_UNSAVED: usize = 6;

/// `before` has what is held at the start of each step.
pub fn put_off_writes(steps: &mut [Step], before: &[Held]) {
    let ends = steps.iter().enumerate();
    let loops: Vec<RangeInclusive<usize>> = ends
        .flat_map(|(end, step)| step.next.edges().iter().map(move |edge| edge.to..=end))
        .filter(|body| !body.is_empty())
        .collect();
    // Inner loops end first, and gain most.
    for body in loops {
        let (steps, before) = (&mut steps[body.clone()], &before[body]);
        // No callee looks into its caller's frame.
        let is_shown = steps.iter().any(|step| step.conduct.shows_memory);
        let written =
            steps.iter().flat_map(|step| &step.effects).filter_map(|effect| match effect {
                Effect::Store(slot, _) if !is_shown || matches!(slot, Slot::Frame(_)) => {
                    Some(*slot)
                }
                _ => None,
            });
        for slot in written.collect::<Vec<_>>() {
            let is_whole = |kind: Option<Type>| kind.and_then(Type::range).is_some();
            let stays_whole = before.iter().all(|held| is_whole(held.get(Cell::Variable(slot))))
                && steps.iter().flat_map(|step| &step.effects).all(|effect| match effect {
                    Effect::Store(written, term) if *written == slot => is_whole(Some(term.kind)),
                    _ => true,
                });
            if stays_whole && steps.iter().all(|step| step.unsaved.len() < MOST_UNSAVED) {
                let lacking = steps.iter_mut().filter(|step| !step.unsaved.contains(&slot));
                lacking.for_each(|step| step.unsaved.push(slot));
            }
        }
    }
}
