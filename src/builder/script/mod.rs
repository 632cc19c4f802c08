//! The body of a script or custom block.

mod control;
mod data;

pub use control::Branches;
use indexmap::IndexMap;
use scratchproof_sb3::catalogue::Opcode;

use super::Value;
use super::expr::{Operand, operand};
use super::warnings::{Trail, effects_made_by};
use crate::error::{Mistake, Source};
use crate::ir::program::add_local;
use crate::ir::tree::{Action, Id, MAX_NESTING, Node, Statement};

/// A stack of blocks that is being written. Each method adds to its end.
#[derive(Debug)]
pub struct Script {
    pub(super) body: Vec<Statement>,
    pub(super) locals: IndexMap<Id, String>,
    pub(super) mistakes: Vec<Mistake>,
    /// Where `warp` was called.
    pub(super) warp: Option<Source>,
    pub(super) is_kept: bool,
    pub(super) trail: Trail,
    depth: u32,
}

impl Script {
    /// The script that `body` writes, and what `body` ends with.
    pub(super) fn written_by<R>(body: impl FnOnce(&mut Script) -> R) -> (Script, R) {
        let mut script = Script {
            body: Vec::new(),
            locals: IndexMap::new(),
            mistakes: Vec::new(),
            warp: None,
            is_kept: false,
            trail: Trail::begin(),
            depth: 0,
        };
        let (result, made) = effects_made_by(|| body(&mut script));
        script.trail.made = made;
        (script, result)
    }

    /// Pins a comment to the next block, or to the hat if it comes first.
    #[track_caller]
    pub fn comment(&mut self, text: &str) {
        self.add(Action::Comment(text.to_owned()));
    }

    /// Makes this custom block "run without screen refresh", and so every block that it calls.
    #[track_caller]
    pub fn warp(&mut self) {
        self.warp = Some(Source::caller());
    }

    /// Makes this custom block stay one under its name: the optimiser never inlines it. A script
    /// stays anyway.
    pub fn keep(&mut self) {
        self.is_kept = true;
    }

    #[track_caller]
    pub(super) fn add(&mut self, action: Action) {
        self.trail.add(&action, Source::caller());
        self.body.push(action.at(Source::caller()));
    }

    /// The node of a value that goes into the next block.
    #[track_caller]
    pub(super) fn place(&mut self, value: impl Value) -> Node {
        self.place_operand(operand(value))
    }

    #[track_caller]
    pub(super) fn place_operand(&mut self, operand: Operand) -> Node {
        self.trail.place(operand.origins, Source::caller());
        operand.node
    }

    #[track_caller]
    pub(super) fn command<const N: usize>(&mut self, opcode: Opcode, operands: [Node; N]) {
        self.add(Action::Command(opcode, operands.into()));
    }

    /// Evaluates `value` now, and gives a node that keeps reading the same.
    #[track_caller]
    pub(super) fn saved(&mut self, name: &str, value: Operand) -> Node {
        let value = self.place_operand(value);
        if matches!(value, Node::Constant(_) | Node::Argument(_)) {
            return value;
        }
        Node::Variable(self.declare(name, value))
    }

    #[track_caller]
    fn declare(&mut self, name: &str, value: Node) -> Id {
        let id = add_local(&mut self.locals, name);
        self.add(Action::Set(id, value));
        id
    }

    /// The statements that `body` adds, as a branch `levels` below the current one.
    #[track_caller]
    fn branch(&mut self, levels: u32, body: impl FnOnce(&mut Script)) -> Vec<Statement> {
        if self.depth + levels > MAX_NESTING {
            let message = format!("blocks are nested more than {MAX_NESTING} deep");
            let hint = "look values up in a list, or split the script";
            self.mistakes.push(Mistake::new(Source::caller(), message, hint));
            return Vec::new();
        }
        let outer = std::mem::take(&mut self.body);
        self.depth += levels;
        body(self);
        self.depth -= levels;
        std::mem::replace(&mut self.body, outer)
    }
}
