use std::marker::PhantomData;

use scratchproof_sb3::catalogue::Opcode;

use super::types::sealed;
use super::{Type, Value};
use crate::ir::tree::{MAX_NESTING, Node};

/// A tree of reporter blocks of type `T`. It is evaluated wherever it is placed, each time.
#[derive(Clone, Debug)]
#[must_use = "an expression does nothing until it is put in a block"]
pub struct Expr<T> {
    operand: Operand,
    marker: PhantomData<T>,
}

/// An expression of any type, with its depth.
#[derive(Clone, Debug)]
pub struct Operand {
    pub node: Node,
    depth: u32,
}

impl From<Node> for Operand {
    fn from(node: Node) -> Self {
        Operand { node, depth: 1 }
    }
}

pub(super) fn operand(value: impl Value) -> Operand {
    value.expr().operand
}

pub(super) fn node(value: impl Value) -> Node {
    operand(value).node
}

impl<T: Type> Expr<T> {
    pub(super) fn leaf(node: Node) -> Self {
        Expr { operand: node.into(), marker: PhantomData }
    }

    pub(super) fn block<const N: usize>(opcode: Opcode, operands: [Operand; N]) -> Self {
        Expr::compound(operands.into(), |nodes| Node::Block(opcode, nodes))
    }

    pub(super) fn compound(operands: Vec<Operand>, make: impl FnOnce(Vec<Node>) -> Node) -> Self {
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        if depth > MAX_NESTING {
            return Expr::leaf(Node::TooDeep);
        }
        let node = make(operands.into_iter().map(|operand| operand.node).collect());
        Expr { operand: Operand { node, depth }, marker: PhantomData }
    }

    /// What a variable, list item or result of type `T` reads as.
    pub(super) fn stored(mut self) -> Self {
        if T::IS_BOOLEAN {
            self.operand.node = Node::as_condition(self.operand.node);
        }
        self
    }
}

impl<T: Type> sealed::Value for Expr<T> {}

impl<T: Type> Value for Expr<T> {
    type Type = T;

    fn expr(self) -> Expr<T> {
        self
    }
}

impl<T: Type> sealed::Value for &Expr<T> {}

impl<T: Type> Value for &Expr<T> {
    type Type = T;

    fn expr(self) -> Expr<T> {
        self.clone()
    }
}
