//! Several types at once, for a custom block's parameters and a record's fields.

use super::expr::{Operand, operand};
use super::{Arg, Expr, Int, Is, List, Type};
use crate::ir::tree::Id;

pub(super) mod sealed {
    use super::{Expr, Id, Int, Operand};

    pub trait Types<P: super::Types> {
        /// For each member, whether it is a boolean.
        const BOOLEANS: &[bool];

        fn arguments(ids: &mut impl FnMut() -> Id) -> P::Args;
        fn lists(ids: &mut impl FnMut() -> Id) -> P::Lists;
        fn ids(lists: P::Lists) -> Vec<Id>;
        fn items(lists: P::Lists, position: &Expr<Int>) -> P::Exprs;
    }

    pub trait Values<P> {
        fn operands(self) -> Vec<Operand>;
    }
}

/// No type `()`, one [`Type`], or a tuple of up to eight.
pub trait Types: sealed::Types<Self> + Copy + 'static {
    /// An [`Arg`] for each member, in the same shape.
    type Args: Copy;
    /// A [`List`] for each member, in the same shape.
    type Lists: Copy;
    /// An [`Expr`] for each member, in the same shape.
    type Exprs;
}

/// A value for each member of `P`, in the same shape.
#[diagnostic::on_unimplemented(
    message = "expected values for `{P}`, found `{Self}`",
    note = "give `()` for none, a value for one, and a tuple for several"
)]
pub trait Values<P>: sealed::Values<P> {}

/// What the body of a custom block ends with: a value that fits `R`, or `()` if it has no result.
#[diagnostic::on_unimplemented(
    message = "this custom block returns `{R}`, but its body ends with `{Self}`"
)]
pub trait Returns<R>: sealed::Values<R> {}

impl<R: Type, V: Is<R>> Returns<R> for V {}
impl Returns<()> for () {}

macro_rules! shapes {
    ($(($($type:ident $value:ident $name:ident),*))*) => {$(
        #[allow(unused_parens, unused_variables, clippy::unused_unit, reason = "shapes of no and one member")]
        const _: () = {
            impl<$($type: Type),*> Types for ($($type),*) {
                type Args = ($(Arg<$type>),*);
                type Lists = ($(List<$type>),*);
                type Exprs = ($(Expr<$type>),*);
            }

            impl<$($type: Type),*> sealed::Types<Self> for ($($type),*) {
                const BOOLEANS: &[bool] = &[$($type::IS_BOOLEAN),*];

                fn arguments(ids: &mut impl FnMut() -> Id) -> ($(Arg<$type>),*) {
                    ($(Arg::<$type>::parameter(ids())),*)
                }

                fn lists(ids: &mut impl FnMut() -> Id) -> ($(List<$type>),*) {
                    ($(List::<$type>::new(ids())),*)
                }

                fn ids(($($name),*): ($(List<$type>),*)) -> Vec<Id> {
                    vec![$($name.id),*]
                }

                fn items(($($name),*): ($(List<$type>),*), position: &Expr<Int>) -> ($(Expr<$type>),*) {
                    ($($name.at(position)),*)
                }
            }

            impl<$($type: Type, $value: Is<$type>),*> Values<($($type),*)> for ($($value),*) {}

            impl<$($type: Type, $value: Is<$type>),*> sealed::Values<($($type),*)> for ($($value),*) {
                fn operands(self) -> Vec<Operand> {
                    let ($($name),*) = self;
                    vec![$(operand($name)),*]
                }
            }
        };
    )*};
}

shapes! {
    ()
    (A VA a)
    (A VA a, B VB b)
    (A VA a, B VB b, C VC c)
    (A VA a, B VB b, C VC c, D VD d)
    (A VA a, B VB b, C VC c, D VD d, E VE e)
    (A VA a, B VB b, C VC c, D VD d, E VE e, F VF f)
    (A VA a, B VB b, C VC c, D VD d, E VE e, F VF f, G VG g)
    (A VA a, B VB b, C VC c, D VD d, E VE e, F VF f, G VG g, H VH h)
}
