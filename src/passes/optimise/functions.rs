//! Notes which custom block each statement was written in, before statements move.

use std::collections::BTreeMap;

use crate::ir::program::{Functions, Program, Signature};
use crate::ir::tree::walk;

/// A line of Rust that adds blocks in several places is left out. The copies of a function for
/// several lists go by the words that their labels start with.
pub fn functions(program: &Program) -> Functions {
    let mut found = BTreeMap::new();
    for routine in program.routines.values() {
        let label = routine.signature().map(Signature::proccode).unwrap_or_default();
        let mut note = |source| {
            let (known, place) = found.entry(source).or_insert((label.clone(), routine.source));
            if *place != routine.source {
                known.clear();
            } else if *known != label {
                let common = known.split(' ').zip(label.split(' ')).take_while(|(a, b)| a == b);
                *known = common.map(|it| it.0).collect::<Vec<_>>().join(" ");
            }
        };
        note(routine.source);
        walk(&routine.body, &mut |statement| note(statement.source));
    }
    found.retain(|_, (label, _)| !label.is_empty());
    found
}
