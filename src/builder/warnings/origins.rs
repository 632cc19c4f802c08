//! When the parts of an expression were made. Ids rise, so a fresh one serves as the time.

use std::cell::RefCell;

use super::place::{Place, read_by};
use crate::error::Source;
use crate::ir::program::{Program, Routine};
use crate::ir::tree::{Id, Node};

/// What is read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Direct(Place),
    /// Whatever this custom block turns out to read or write.
    Through(Id),
}

#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub made: Id,
    pub access: Access,
}

/// A call or a random number: something whose second evaluation differs from its first.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// Also tells it from all others; a copy of the expression keeps it.
    pub made: Id,
    /// The custom block, if it is a call.
    pub block: Option<Id>,
    pub source: Source,
}

impl Effect {
    pub fn name(&self, program: &Program) -> String {
        let Some(block) = self.block else { return "the random number".to_owned() };
        match program.routines.get(&block).and_then(Routine::signature) {
            Some(signature) => format!("the call of {:?}", signature.label()),
            None => "the call".to_owned(),
        }
    }
}

/// The reads and effects in one expression.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    pub(super) reads: Vec<Read>,
    pub(super) effects: Vec<Effect>,
}

thread_local! {
    /// The effects made since the script that is being written began. `random` and `call` are given
    /// no script or project, so one that is dropped would leave no other trace.
    static MADE: RefCell<Option<Vec<Effect>>> = const { RefCell::new(None) };
}

/// Runs `write`, and gives the effects that it made.
pub fn effects_made_by<R>(write: impl FnOnce() -> R) -> (R, Vec<Effect>) {
    let outer = MADE.replace(Some(Vec::new()));
    let result = write();
    (result, MADE.replace(outer).unwrap_or_default())
}

impl Origins {
    pub fn append(&mut self, mut other: Origins) {
        self.reads.append(&mut other.reads);
        self.effects.append(&mut other.effects);
    }

    /// Notes what `node`, which was just made, reads.
    pub fn add_reads(&mut self, node: &Node) {
        let read = |place| Read { made: Id::fresh(), access: Access::Direct(place) };
        self.reads.extend(read_by(node).into_iter().map(read));
    }

    /// Notes a call of `block`, or with none a random number.
    pub fn add_effect(&mut self, block: Option<Id>, source: Source) {
        let effect = Effect { made: Id::fresh(), block, source };
        let read = |block| Read { made: effect.made, access: Access::Through(block) };
        self.reads.extend(block.map(read));
        self.effects.push(effect);
        MADE.with_borrow_mut(|made| made.iter_mut().for_each(|made| made.push(effect)));
    }
}
