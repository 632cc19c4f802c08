//! Reporter blocks that belong to no handle. Those about a sprite mean the sprite that runs them.

use scratchproof_sb3::catalogue::Opcode;

use super::expr::{Operand, operand};
pub use super::palette::*;
use super::{Expr, Int, Is, Num, Property, Target, Text, Type, Var};
use crate::ir::tree::Node;

/// `pick random`: a whole number from `from` to `to`, both included. It is picked afresh wherever
/// it is placed.
#[track_caller]
pub fn random(from: impl Is<Int>, to: impl Is<Int>) -> Expr<Int> {
    Expr::<Int>::block(Opcode::Random, [operand(from), operand(to)]).with_effect(None)
}

/// `pick random`: any number from 0 up to 1. It is picked afresh wherever it is placed.
#[track_caller]
pub fn random_fraction() -> Expr<Num> {
    Expr::<Num>::block(Opcode::Random, [operand(0), operand("1.0")]).with_effect(None)
}

/// Two or more values of any types, as one text.
///
/// ```
/// # use scratchproof::prelude::*;
/// fn report(s: &mut Script, score: Var<Int>, lives: Var<Int>) {
///     s.say(join!("Score: ", score, ", lives: ", lives));
/// }
/// ```
#[macro_export]
macro_rules! join {
    ($first:expr, $second:expr $(,)?) => {
        $crate::reporters::join($first, $second)
    };
    ($first:expr, $second:expr, $($rest:expr),+ $(,)?) => {
        $crate::reporters::join($first, $crate::join!($second, $($rest),+))
    };
}

/// The `of` block, through which any script reads another sprite. It sees the original, not a clone.
impl Target<'_> {
    /// A number such as its x position. For the stage, a costume is a backdrop.
    pub fn property(self, property: Property) -> Expr<Num> {
        self.of(self.spelled(property.choice()))
    }

    /// The name of its costume or backdrop.
    pub fn costume_name(self) -> Expr<Text> {
        self.of(self.spelled("costume name"))
    }

    /// One of its own variables.
    pub fn read<T: Type>(self, variable: Var<T>) -> Expr<T> {
        self.of(Node::Variable(variable.id).into()).stored()
    }

    fn of<T: Type>(self, property: Operand) -> Expr<T> {
        Expr::block(Opcode::PropertyOf, [property, operand(self.menu())])
    }

    fn spelled(self, property: &str) -> Operand {
        let is_stage = self.project.program().is_stage(self.id);
        operand(property.replace("costume", if is_stage { "backdrop" } else { "costume" }))
    }

    pub(super) fn menu(self) -> Expr<Text> {
        Expr::leaf(Node::Target(self.id))
    }
}
