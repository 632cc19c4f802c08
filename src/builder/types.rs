//! The types that `rustc` checks.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Scalar;

use super::Expr;
use crate::ir::tree::Node;

pub(super) mod sealed {
    use super::Scalar;

    pub trait Type {
        const IS_BOOLEAN: bool = false;
        const IS_WHOLE: bool = false;
    }

    pub trait Value {}

    pub trait Literal {
        fn scalar(self) -> Scalar;
    }
}

/// The type of a value in a project: [`Int`], [`Num`], [`Text`], [`Bool`] or [`Colour`].
pub trait Type: sealed::Type + Copy + 'static {}

/// A whole number. Scratch keeps it as a double, so it is exact up to 2^53.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Int {}

/// Any number. An [`Int`] fits wherever a `Num` does.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Num {}

/// Text. Scratch compares it without regard to case, and by value if both sides spell numbers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Text {}

/// True or false.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Bool {}

/// A colour: both the type, and a literal of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Colour(rgb & 0xff_ffff)
    }
}

/// Prints as `#rrggbb`, which suits SVG templates too.
impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl sealed::Type for Int {
    const IS_WHOLE: bool = true;
}
impl sealed::Type for Bool {
    const IS_BOOLEAN: bool = true;
}
impl sealed::Type for Num {}
impl sealed::Type for Text {}
impl sealed::Type for Colour {}
impl<T: sealed::Type + Copy + 'static> Type for T {}

/// [`Int`] or [`Num`].
#[diagnostic::on_unimplemented(
    message = "arithmetic needs a number, not `{Self}`",
    note = "`.number()` converts text, and `.int()` converts a boolean"
)]
pub trait Numeric: Type + Fits<Num> {
    /// The type of a sum or product with `Other`: whole only if both are.
    type With<Other: Numeric>: Numeric;
}

impl Numeric for Int {
    type With<Other: Numeric> = Other;
}

impl Numeric for Num {
    type With<Other: Numeric> = Num;
}

/// A type whose values may go in a slot for `Slot`.
#[diagnostic::on_unimplemented(
    message = "a slot for `{Slot}` cannot take `{Self}`",
    note = "convert with `.number()`, `.round()`, `.floor()`, `.text()` or a comparison such as `.gt(0)`",
    note = "a colour is not text: for \"#ff8800\", write `Colour::hex(0xff8800)`"
)]
pub trait Fits<Slot>: Type {}

impl<T: Type> Fits<T> for T {}
impl Fits<Num> for Int {}

/// Anything that can fill a slot: a Rust literal, a handle or an [`Expr`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no Scratch value",
    note = "literals are `i32`, `f64`, `&str`, `String`, `bool` and `Colour`"
)]
pub trait Value: sealed::Value + Sized {
    /// Its type in the project.
    type Type: Type;

    /// The value as an expression.
    fn expr(self) -> Expr<Self::Type>;
}

/// A [`Value`] that fits a slot for `T`.
pub trait Is<T>: Value {}

impl<T, V: Value<Type: Fits<T>>> Is<T> for V {}

/// A Rust value that can be saved in a variable or list: `i32`, `f64`, `&str`, `String`, `bool` or
/// [`Colour`].
pub trait Literal: Value + sealed::Literal {}

macro_rules! literals {
    ($($rust:ty => $type:ty, |$value:ident| $scalar:expr;)*) => {$(
        impl sealed::Value for $rust {}
        impl Literal for $rust {}

        impl sealed::Literal for $rust {
            fn scalar(self) -> Scalar {
                let $value = self;
                $scalar.into()
            }
        }

        impl Value for $rust {
            type Type = $type;

            fn expr(self) -> Expr<$type> {
                Expr::leaf(literal_node(sealed::Literal::scalar(self)))
            }
        }
    )*};
}

literals! {
    i32 => Int, |number| number;
    f64 => Num, |number| number;
    bool => Bool, |value| value;
    &str => Text, |text| text;
    String => Text, |text| text;
    &String => Text, |text| text.as_str();
    Colour => Colour, |colour| colour.to_string();
}

/// JSON cannot hold NaN, the infinities or -0, so a division makes them.
fn literal_node(value: Scalar) -> Node {
    let quotient =
        |top: f64, bottom: f64| Node::block(Opcode::Divide, [top, bottom].map(Node::constant));
    match value.as_number() {
        Some(number) if number.is_nan() => quotient(0.0, 0.0),
        Some(number) if number.is_infinite() => quotient(number.signum(), 0.0),
        Some(number) if number == 0.0 && number.is_sign_negative() => quotient(0.0, -1.0),
        _ => Node::Constant(value),
    }
}
