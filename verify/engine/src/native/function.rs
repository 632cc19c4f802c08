//! The functions of one number.

use std::f64::consts::{LN_10, PI};
use std::sync::LazyLock;

use super::casts::{nearest_whole, round, to_ten_places};
use crate::maths;

/// A function of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Function {
    Round,
    Abs,
    Floor,
    Ceiling,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Ln,
    Log,
    Exp,
    Exp10,
    /// What an unknown choice gives.
    Zero,
}

impl Function {
    pub fn named(lower_case: &str) -> Self {
        match lower_case {
            "abs" => Function::Abs,
            "floor" => Function::Floor,
            "ceiling" => Function::Ceiling,
            "sqrt" => Function::Sqrt,
            "sin" => Function::Sin,
            "cos" => Function::Cos,
            "tan" => Function::Tan,
            "asin" => Function::Asin,
            "acos" => Function::Acos,
            "atan" => Function::Atan,
            "ln" => Function::Ln,
            "log" => Function::Log,
            "e ^" => Function::Exp,
            "10 ^" => Function::Exp10,
            _ => Function::Zero,
        }
    }

    pub fn apply(self, number: f64) -> f64 {
        match self {
            Function::Round => round(number),
            Function::Abs => number.abs(),
            Function::Floor => number.floor(),
            Function::Ceiling => number.ceil(),
            Function::Sqrt => number.sqrt(),
            Function::Sin => quick_sine(number, 0)
                .unwrap_or_else(|| to_ten_places(libm::sin(PI * number / 180.0))),
            Function::Cos => quick_sine(number, 90)
                .unwrap_or_else(|| to_ten_places(libm::cos(PI * number / 180.0))),
            Function::Tan => match number % 360.0 {
                -270.0 | 90.0 => f64::INFINITY,
                -90.0 | 270.0 => f64::NEG_INFINITY,
                angle => to_ten_places(libm::tan(PI * angle / 180.0)),
            },
            Function::Asin => libm::asin(number) * 180.0 / PI,
            Function::Acos => libm::acos(number) * 180.0 / PI,
            Function::Atan => libm::atan(number) * 180.0 / PI,
            Function::Ln => libm::log(number),
            Function::Log => libm::log(number) / LN_10,
            Function::Exp => maths::exp(number),
            Function::Exp10 => libm::pow(10.0, number),
            Function::Zero => 0.0,
        }
    }
}

/// The sine and the cosine of each whole degree.
static CIRCLE: LazyLock<[(f64, f64); 360]> =
    LazyLock::new(|| std::array::from_fn(|degrees| libm::sincos(PI * degrees as f64 / 180.0)));

/// The sine of `degrees + ahead`, rounded as Scratch does. It is within 1e-12 of what Scratch
/// rounds, so it gives up only near a tie, and at 0, whose sign it cannot tell.
#[inline]
fn quick_sine(degrees: f64, ahead: i64) -> Option<f64> {
    let whole = nearest_whole(Some(degrees).filter(|it| it.abs() < 1e5)?);
    let (sine, cosine) = CIRCLE[(whole as i64 + ahead + 360_000) as usize % 360];
    let rest = (degrees - whole) * (PI / 180.0);
    let square = rest * rest;
    let sine_of_rest = rest * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0)));
    let cosine_of_rest = 1.0 - square * (0.5 - square * (1.0 / 24.0));
    let scaled = (sine * cosine_of_rest + cosine * sine_of_rest) * 1e10;
    let nearest = nearest_whole(scaled);
    ((scaled - nearest).abs() < 0.49 && nearest != 0.0).then(|| nearest / 1e10)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_quick_sine_has_every_digit_of_the_slow_one() {
        let mut random = Random::new(1);
        let spread = (0..200_000).map(|step| (random.fraction() - 0.5) * [720.0, 4e5][step % 2]);
        for degrees in spread.chain((-3_000..3_000).map(|quarters| f64::from(quarters) / 4.0)) {
            let (sine, cosine) = (libm::sin(PI * degrees / 180.0), libm::cos(PI * degrees / 180.0));
            let quick = [Function::Sin, Function::Cos].map(|it| it.apply(degrees).to_bits());
            assert_eq!(quick, [sine, cosine].map(|it| to_ten_places(it).to_bits()), "{degrees}");
        }
    }
}
