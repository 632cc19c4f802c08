//! Has each loop load and check its variables once, before its first pass and after each call.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::outline::{Action, Outline};
use crate::native::program::{Expression, Operation, Slot};
use crate::native::seen::{Kinds, Seen};

/// About as many as a processor has registers to spare.
const MOST_VARIABLES: usize = 14;
const MOST_LISTS: usize = 2;

pub fn fill_fetches(outline: &mut Outline) {
    // Inner loops end first, and so have the first claim on the fetch after a call.
    for end in 0..outline.nodes.len() {
        let Action::Repeat(start, _) = outline.nodes[end].action else { continue };
        let body = Body::of(outline, start..end);
        let mut read: Vec<_> =
            body.variables.iter().filter_map(|(slot, it)| Some((*slot, it.first_read?))).collect();
        // Each pass waits for those that the last one wrote.
        read.sort_by_key(|(slot, _)| !body.variables[slot].is_written);
        read.truncate(MOST_VARIABLES);
        for index in start - 1..end {
            let is_call = |index: usize| matches!(outline.nodes[index].action, Action::Call { .. });
            let is_after_calls = index >= start && is_call(index - 1) && !is_call(index + 1);
            match &mut outline.nodes[index].action {
                Action::Fetch { variables, lists } if index < start => {
                    *variables = read.clone();
                    *lists = Some(body.lists.clone()).filter(|_| body.is_tight).unwrap_or_default();
                }
                Action::Fetch { variables, .. } if is_after_calls && variables.is_empty() => {
                    variables
                        .extend(read.iter().filter(|(slot, _)| !matches!(slot, Slot::Frame(_))));
                }
                _ => {}
            }
        }
    }
}

struct Usage<'a> {
    /// Unless a write comes before it.
    first_read: Option<&'a Seen>,
    is_written: bool,
}

#[derive(Default)]
struct Body<'a> {
    variables: IndexMap<Slot, Usage<'a>, FxBuildHasher>,
    lists: Vec<Slot>,
    /// Whether it is worth holding its lists: they are few, and no other code can move them.
    is_tight: bool,
}

impl<'a> Body<'a> {
    fn of(outline: &Outline<'a>, nodes: std::ops::Range<usize>) -> Self {
        let mut body = Body { is_tight: true, ..Body::default() };
        for node in &outline.nodes[nodes] {
            let frame = outline.frames[node.site.frame];
            for expression in node.action.expressions() {
                expression.any(&mut |part| {
                    match part {
                        Expression::Variable(slot, seen) => body.read(frame.place(*slot), seen),
                        Expression::List(slot) if !body.lists.contains(slot) => {
                            body.lists.push(*slot)
                        }
                        Expression::After(stores, _) => {
                            stores.iter().for_each(|(index, _)| {
                                body.write(frame.place(Slot::Frame(*index)))
                            });
                        }
                        _ => {}
                    }
                    false
                });
            }
            match node.action {
                Action::Plain(Operation::Set(slot, _), _) => body.write(frame.place(*slot)),
                Action::Plain(Operation::Change(slot, _), seen) => {
                    body.read(frame.place(*slot), seen);
                    body.write(frame.place(*slot));
                }
                Action::Plain(_, seen) => body.is_tight &= !seen.kinds().has(Kinds::IRREGULAR),
                Action::Call { callee, arguments, is_inlined } => {
                    let callee = outline.frames[callee.frame];
                    (1..=arguments.len())
                        .for_each(|index| body.write(callee.place(Slot::Frame(index))));
                    body.is_tight &= is_inlined;
                }
                Action::Repeat(..) => body.is_tight = false,
                _ => {}
            }
        }
        body.is_tight &= body.lists.len() <= MOST_LISTS;
        body
    }

    fn read(&mut self, slot: Slot, seen: &'a Seen) {
        self.variables.entry(slot).or_insert(Usage { first_read: Some(seen), is_written: false });
    }

    fn write(&mut self, slot: Slot) {
        self.variables
            .entry(slot)
            .or_insert(Usage { first_read: None, is_written: true })
            .is_written = true;
    }
}
