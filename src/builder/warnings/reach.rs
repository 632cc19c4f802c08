//! What a custom block reads and writes, with the blocks that it calls.

use std::collections::{BTreeMap, BTreeSet};

use super::origins::Access;
use super::place::{Holder, Place, read_by, written_by};
use crate::ir::program::Program;
use crate::ir::tree::{Id, callees, closure, walk, walk_nodes};

#[derive(Default)]
pub struct Touched {
    pub reads: BTreeSet<Place>,
    pub writes: BTreeSet<Place>,
}

pub struct Reach<'p> {
    program: &'p Program,
    known: BTreeMap<Access, Touched>,
}

impl<'p> Reach<'p> {
    pub fn new(program: &'p Program) -> Self {
        Reach { program, known: BTreeMap::new() }
    }

    pub fn of(&mut self, access: Access) -> &Touched {
        self.known.entry(access).or_insert_with(|| match access {
            Access::Direct(place) => Touched { reads: [place].into(), writes: [place].into() },
            Access::Through(block) => touched_by(self.program, block),
        })
    }
}

fn touched_by(program: &Program, block: Id) -> Touched {
    let mut touched = Touched::default();
    let called = |id: Id| program.routines.get(&id).into_iter().flat_map(|it| callees(&it.body));
    for routine in closure([block], called).iter().filter_map(|id| program.routines.get(id)) {
        // Each call has its own locals.
        let is_shared = |place: &Place| match place.0 {
            Holder::Data(id) => !routine.locals.contains_key(&id),
            Holder::Reporter(_) => true,
        };
        walk(&routine.body, &mut |statement| {
            touched.writes.extend(written_by(&statement.action).into_iter().filter(is_shared));
        });
        walk_nodes(&routine.body, &mut |node| {
            touched.reads.extend(read_by(node).into_iter().filter(is_shared));
        });
    }
    touched
}
