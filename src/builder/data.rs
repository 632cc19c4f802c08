//! Handles to what a project stores.

use std::marker::PhantomData;

use scratchproof_sb3::catalogue::Opcode;

use super::expr::{Operand, operand};
use super::types::sealed;
use super::{Bool, Expr, Int, Is, Text, Type, Value};
use crate::ir::tree::{Id, Node};

/// A variable or a local of type `T`.
#[derive(Clone, Copy, Debug)]
// `rustc` lets no library word its error for `==` or `<`, but it quotes the type's first line.
#[rustfmt::skip]
pub struct Var<T> { // Compare with .eq(x), .ne(x), .lt(x), .le(x), .gt(x) or .ge(x).
    pub(super) id: Id,
    marker: PhantomData<T>,
}

impl<T: Type> Var<T> {
    pub(super) fn new(id: Id) -> Self {
        Var { id, marker: PhantomData }
    }

    pub(super) fn read_only(self) -> Arg<T> {
        Arg { id: self.id, is_parameter: false, marker: PhantomData }
    }
}

impl<T: Type> sealed::Value for Var<T> {}

impl<T: Type> Value for Var<T> {
    type Type = T;

    fn expr(self) -> Expr<T> {
        Expr::leaf(Node::Variable(self.id)).stored()
    }
}

/// What a closure is given and cannot change: a custom block's argument, or a loop's counter or item.
#[derive(Clone, Copy, Debug)]
// `rustc` lets no library word its error for `==` or `<`, but it quotes the type's first line.
#[rustfmt::skip]
pub struct Arg<T> { // Compare with .eq(x), .ne(x), .lt(x), .le(x), .gt(x) or .ge(x).
    id: Id,
    is_parameter: bool,
    marker: PhantomData<T>,
}

impl<T: Type> Arg<T> {
    pub(super) fn parameter(id: Id) -> Self {
        Arg { id, is_parameter: true, marker: PhantomData }
    }
}

impl<T: Type> sealed::Value for Arg<T> {}

impl<T: Type> Value for Arg<T> {
    type Type = T;

    fn expr(self) -> Expr<T> {
        if self.is_parameter {
            Expr::leaf(Node::Argument(self.id))
        } else {
            Var::new(self.id).expr()
        }
    }
}

/// A list of `T`. Positions count from 1, as in Scratch.
#[derive(Clone, Copy, Debug)]
pub struct List<T> {
    pub(super) id: Id,
    marker: PhantomData<T>,
}

impl<T: Type> List<T> {
    pub(super) fn new(id: Id) -> Self {
        List { id, marker: PhantomData }
    }

    fn field(self) -> Operand {
        Node::List(self.id).into()
    }

    /// The item at `position`. Past either end Scratch gives empty text, which adds as 0 but does
    /// not equal 0.
    pub fn at(self, position: impl Is<Int>) -> Expr<T> {
        Expr::block(Opcode::ItemOfList, [operand(position), self.field()]).stored()
    }

    /// The last item.
    pub fn last(self) -> Expr<T> {
        self.at(self.len())
    }

    /// The number of items.
    pub fn len(self) -> Expr<Int> {
        Expr::block(Opcode::LengthOfList, [self.field()])
    }

    /// Whether it has no items.
    pub fn is_empty(self) -> Expr<Bool> {
        self.len().eq(0)
    }

    /// Whether some item equals `item`.
    pub fn contains(self, item: impl Is<T>) -> Expr<Bool> {
        Expr::block(Opcode::ListContains, [self.field(), operand(item)])
    }

    /// The position of the first item that equals `item`, or 0.
    pub fn position(self, item: impl Is<T>) -> Expr<Int> {
        Expr::block(Opcode::ItemNumber, [operand(item), self.field()])
    }

    /// All items as one text: with spaces between them, unless each is a single letter.
    pub fn text(self) -> Expr<Text> {
        Expr::block(Opcode::ListContents, [self.field()])
    }
}

/// A message that scripts broadcast and receive.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    pub(super) id: Id,
}
