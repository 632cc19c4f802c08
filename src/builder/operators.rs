//! Operators and methods of values, the same for expressions, variables and arguments.

use std::ops::{Add, Div, Mul, Neg, Not, Rem, Sub};

use scratchproof_sb3::catalogue::Opcode;

use super::expr::operand;
use super::types::sealed::Type as _;
use super::{Arg, Bool, Colour, Expr, Int, Is, Num, Numeric, Text, Type, Value, Var};
use crate::ir::tree::Node;

fn binary<T: Type>(opcode: Opcode, left: impl Value, right: impl Value) -> Expr<T> {
    Expr::block(opcode, [operand(left), operand(right)])
}

fn function<T: Type>(name: &str, value: impl Value) -> Expr<T> {
    binary(Opcode::MathOp, name, value)
}

fn extreme<T: Type>(comparison: Opcode, left: impl Value, right: impl Value) -> Expr<T> {
    Expr::compound(vec![operand(left), operand(right)], |nodes| Node::Extreme(comparison, nodes))
}

/// `left <= right` or `left >= right`. A whole number against a constant needs one block less.
fn inclusive<L: Value>(strict: Opcode, left: L, right: impl Value) -> Expr<Bool> {
    let (opposite, slack) = match strict {
        Opcode::LessThan => (Opcode::GreaterThan, 1.0),
        _ => (Opcode::LessThan, -1.0),
    };
    let right = operand(right);
    match right.node.as_number() {
        Some(bound) if L::Type::IS_WHOLE && bound.fract() == 0.0 && bound.abs() < 1e15 => {
            binary(strict, left, bound + slack)
        }
        _ => !Expr::<Bool>::block(opposite, [operand(left), right]),
    }
}

macro_rules! arithmetic {
    ($holder:ident, $trait:ident, $method:ident, $opcode:ident, $output:ty, $after_int:ty) => {
        impl<T: Numeric, R: Value<Type: Numeric>> $trait<R> for $holder<T> {
            type Output = Expr<$output>;

            fn $method(self, right: R) -> Self::Output {
                binary(Opcode::$opcode, self, right)
            }
        }

        impl<T: Numeric> $trait<$holder<T>> for i32 {
            type Output = Expr<$after_int>;

            fn $method(self, right: $holder<T>) -> Self::Output {
                binary(Opcode::$opcode, self, right)
            }
        }

        impl<T: Numeric> $trait<$holder<T>> for f64 {
            type Output = Expr<Num>;

            fn $method(self, right: $holder<T>) -> Self::Output {
                binary(Opcode::$opcode, self, right)
            }
        }
    };
}

macro_rules! functions {
    ($($(#[$doc:meta])* $method:ident $name:literal -> $output:ty;)*) => {$(
        $(#[$doc])*
        pub fn $method(self) -> Expr<$output> {
            function($name, self)
        }
    )*};
}

macro_rules! comparisons {
    ($other:ty) => {
        /// `self = other`
        pub fn eq(self, other: impl Is<$other>) -> Expr<Bool> {
            binary(Opcode::Equals, self, other)
        }

        /// `self != other`
        pub fn ne(self, other: impl Is<$other>) -> Expr<Bool> {
            !self.eq(other)
        }
    };
}

macro_rules! orderings {
    ($other:ty) => {
        /// `self < other`
        pub fn lt(self, other: impl Is<$other>) -> Expr<Bool> {
            binary(Opcode::LessThan, self, other)
        }

        /// `self > other`
        pub fn gt(self, other: impl Is<$other>) -> Expr<Bool> {
            binary(Opcode::GreaterThan, self, other)
        }

        /// `self <= other`
        pub fn le(self, other: impl Is<$other>) -> Expr<Bool> {
            inclusive(Opcode::LessThan, self, other)
        }

        /// `self >= other`
        pub fn ge(self, other: impl Is<$other>) -> Expr<Bool> {
            inclusive(Opcode::GreaterThan, self, other)
        }
    };
}

macro_rules! operators {
    ($($holder:ident),*) => {$(
        arithmetic!($holder, Add, add, Add, T::With<R::Type>, T);
        arithmetic!($holder, Sub, sub, Subtract, T::With<R::Type>, T);
        arithmetic!($holder, Mul, mul, Multiply, T::With<R::Type>, T);
        arithmetic!($holder, Rem, rem, Mod, T::With<R::Type>, T);
        arithmetic!($holder, Div, div, Divide, Num, Num);

        impl<T: Numeric> Neg for $holder<T> {
            type Output = Expr<T>;

            fn neg(self) -> Expr<T> {
                binary(Opcode::Subtract, 0, self)
            }
        }

        impl Not for $holder<Bool> {
            type Output = Expr<Bool>;

            fn not(self) -> Expr<Bool> {
                Expr::compound(vec![operand(self)], |mut nodes| nodes.remove(0).negated())
            }
        }

        impl<T: Type> $holder<T> {
            /// The value as Scratch prints it.
            pub fn text(self) -> Expr<Text> {
                binary(Opcode::Join, self, "")
            }
        }

        impl<T: Numeric> $holder<T> {
            comparisons!(Num);
            orderings!(Num);

            /// The quotient rounded down, which goes with `%`: Scratch's `mod` has the divisor's sign.
            pub fn div_floor(self, divisor: impl Is<Num>) -> Expr<Int> {
                function("floor", binary::<Num>(Opcode::Divide, self, divisor))
            }

            /// The smaller of the two. Each is evaluated once.
            pub fn min<R: Value<Type: Numeric>>(self, other: R) -> Expr<T::With<R::Type>> {
                extreme(Opcode::LessThan, self, other)
            }

            /// The larger of the two. Each is evaluated once.
            pub fn max<R: Value<Type: Numeric>>(self, other: R) -> Expr<T::With<R::Type>> {
                extreme(Opcode::GreaterThan, self, other)
            }

            /// The nearest whole number; halves go up.
            pub fn round(self) -> Expr<Int> {
                Expr::block(Opcode::Round, [operand(self)])
            }

            /// The same value as a [`Num`], at no cost in blocks.
            pub fn num(self) -> Expr<Num> {
                Expr::compound(vec![operand(self)], |mut nodes| nodes.remove(0))
            }

            functions! {
                /// The distance from 0.
                abs "abs" -> T;
                /// Rounded down.
                floor "floor" -> Int;
                /// Rounded up.
                ceil "ceiling" -> Int;
                /// The square root.
                sqrt "sqrt" -> Num;
                /// The sine of an angle in degrees.
                sin "sin" -> Num;
                /// The cosine of an angle in degrees.
                cos "cos" -> Num;
                /// The tangent of an angle in degrees.
                tan "tan" -> Num;
                /// The inverse sine, in degrees.
                asin "asin" -> Num;
                /// The inverse cosine, in degrees.
                acos "acos" -> Num;
                /// The inverse tangent, in degrees.
                atan "atan" -> Num;
                /// The natural logarithm.
                ln "ln" -> Num;
                /// The logarithm to base 10.
                log10 "log" -> Num;
                /// e to this power.
                exp "e ^" -> Num;
                /// 10 to this power.
                exp10 "10 ^" -> Num;
            }
        }

        impl $holder<Int> {
            /// The colour `0xRRGGBB`.
            pub fn colour(self) -> Expr<Colour> {
                Expr::block(Opcode::Round, [operand(self)])
            }
        }

        impl $holder<Text> {
            comparisons!(Text);
            orderings!(Text);

            /// The length, in UTF-16 units.
            pub fn len(self) -> Expr<Int> {
                Expr::block(Opcode::LengthOf, [operand(self)])
            }

            /// Whether there is no text at all.
            pub fn is_empty(self) -> Expr<Bool> {
                self.len().eq(0)
            }

            /// The letter at `position`, from 1; empty past either end.
            pub fn letter(self, position: impl Is<Int>) -> Expr<Text> {
                binary(Opcode::LetterOf, position, self)
            }

            /// Whether `part` occurs in it, in any case.
            pub fn contains(self, part: impl Is<Text>) -> Expr<Bool> {
                binary(Opcode::Contains, self, part)
            }

            /// The number that it spells, or 0.
            pub fn number(self) -> Expr<Num> {
                binary(Opcode::Add, self, 0)
            }
        }

        impl $holder<Bool> {
            comparisons!(Bool);

            /// Both. A custom block in `other` is called only if `self` is true.
            pub fn and(self, other: impl Is<Bool>) -> Expr<Bool> {
                binary(Opcode::And, self, other)
            }

            /// Either. A custom block in `other` is called only if `self` is false.
            pub fn or(self, other: impl Is<Bool>) -> Expr<Bool> {
                binary(Opcode::Or, self, other)
            }

            /// 1 for true and 0 for false.
            pub fn int(self) -> Expr<Int> {
                binary(Opcode::Add, self, 0)
            }
        }
    )*};
}

operators!(Expr, Var, Arg);
