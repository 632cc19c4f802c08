//! Scratch's operators for the evaluator, written apart from the optimiser's so as to check them.

use std::cmp::Ordering;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::Scalar;

/// JavaScript's `Number`, but NaN for blank text.
fn parse(value: &Scalar) -> f64 {
    let Scalar::Text(text) = value else {
        return value.as_number().unwrap_or(f64::from(is_true(value)));
    };
    let text = text.trim();
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.to_lowercase().strip_prefix(prefix) {
            return u128::from_str_radix(digits, radix).map_or(f64::NAN, |number| number as f64);
        }
    }
    let is_decimal = text.chars().all(|character| "0123456789.eE+-".contains(character));
    let is_infinity = matches!(text, "Infinity" | "+Infinity" | "-Infinity");
    if is_decimal || is_infinity { text.parse().unwrap_or(f64::NAN) } else { f64::NAN }
}

pub fn number(value: &Scalar) -> f64 {
    Some(parse(value)).filter(|number| !number.is_nan()).unwrap_or(0.0)
}

/// The types let nothing but a boolean reach a condition.
pub fn is_true(value: &Scalar) -> bool {
    *value == Scalar::Bool(true)
}

pub fn compare(left: &Scalar, right: &Scalar) -> Ordering {
    parse(left).partial_cmp(&parse(right)).unwrap_or_else(|| folded(left).cmp(&folded(right)))
}

pub fn round(number: f64) -> f64 {
    let is_negative_half = number.fract() == -0.5;
    if is_negative_half { number.ceil() } else { number.round() }
}

fn folded(value: &Scalar) -> String {
    value.to_string().to_lowercase()
}

/// The value of a reporter that depends on its operands alone.
pub fn apply(opcode: Opcode, operands: &[Scalar]) -> Scalar {
    let (left, right) = (&operands[0], &operands[operands.len() - 1]);
    let (a, b) = (number(left), number(right));
    match opcode {
        Opcode::Add => (a + b).into(),
        Opcode::Subtract => (a - b).into(),
        Opcode::Multiply => (a * b).into(),
        Opcode::Divide => (a / b).into(),
        Opcode::Mod if (a % b) / b < 0.0 => (a % b + b).into(),
        Opcode::Mod => (a % b).into(),
        Opcode::Round => round(a).into(),
        Opcode::MathOp => match left.as_text() {
            Some("abs") => b.abs().into(),
            Some("floor") => b.floor().into(),
            Some("ceiling") => b.ceil().into(),
            Some("sqrt") => b.sqrt().into(),
            other => unreachable!("no program uses {other:?}"),
        },
        Opcode::LessThan => compare(left, right).is_lt().into(),
        Opcode::Equals => compare(left, right).is_eq().into(),
        Opcode::GreaterThan => compare(left, right).is_gt().into(),
        Opcode::Not => (!is_true(left)).into(),
        Opcode::Join => format!("{left}{right}").into(),
        Opcode::Contains => folded(left).contains(&folded(right)).into(),
        // No program has a character of two UTF-16 units.
        Opcode::LengthOf => (left.to_string().chars().count() as f64).into(),
        Opcode::LetterOf => {
            let letter = (a as usize).checked_sub(1).and_then(|n| right.to_string().chars().nth(n));
            letter.map(String::from).unwrap_or_default().into()
        }
        other => unreachable!("no program uses {other:?}"),
    }
}
