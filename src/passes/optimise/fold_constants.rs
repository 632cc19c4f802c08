//! Works out operators on constants, with Scratch's casts.
//!
//! The verifier has its own casts on purpose: a shared mistake would hide from the tests.

use std::cmp::Ordering;

use scratchproof_sb3::catalogue::{Opcode, Slot, SlotKind};
use scratchproof_sb3::model::{LiteralKind, Scalar};

use crate::ir::tree::{Action, LoopKind, Node, is_condition};

/// Joined before both sides, it makes `=` compare them as text. No number starts with it, and it
/// changes the case of no letter after it.
pub const TEXT_MARK: &str = "#";

/// Folds what is in the statement's own slots.
pub fn fold_action(action: &mut Action) {
    let slots = if let Action::Command(opcode, _) = action { opcode.slots() } else { &[] };
    fold_operands(slots, action.nodes_mut());
    match action {
        Action::Loop { kind: LoopKind::Repeat(times), .. } => gather_offsets(times),
        Action::Change(_, by) => drop_cast(by),
        Action::Set(id, Node::Block(Opcode::Add, operands))
            if operands[0] == Node::Variable(*id) && !operands[1].is_random() =>
        {
            *action = Action::Change(*id, operands.remove(1));
        }
        Action::Set(id, Node::Block(Opcode::Subtract, operands))
            if operands[0] == Node::Variable(*id)
                && let Some(less) = operands[1].as_number().and_then(|it| savable(-it)) =>
        {
            *action = Action::Change(*id, less);
        }
        _ => {}
    }
}

/// The value and the small whole number that is added to it.
fn offset(node: &Node) -> Option<(&Node, f64)> {
    let Node::Block(opcode @ (Opcode::Add | Opcode::Subtract), operands) = node else {
        return None;
    };
    let number = operands[1].as_number().filter(|it| it.fract() == 0.0 && it.abs() < 1e6)?;
    Some((&operands[0], if *opcode == Opcode::Add { number } else { -number }))
}

/// A count is a whole number, so the order in which it is added up does not matter.
fn gather_offsets(times: &mut Node) {
    while let Some((inner, outer)) = offset(times)
        && let Some((value, first)) = offset(inner)
    {
        *times = match first + outer {
            0.0 => value.clone(),
            sum => Node::block(Opcode::Add, [value.clone(), Node::constant(sum)]),
        };
    }
}

/// For a slot that makes a number of its operand anyway. `x + 0` is not `x` if that is -0.
fn drop_cast(node: &mut Node) {
    if let Node::Block(opcode, operands) = node
        && let [value, Node::Constant(by)] = &operands[..]
        && match (*opcode, by.as_number()) {
            (Opcode::Add, Some(0.0)) => is_condition(value),
            (Opcode::Multiply | Opcode::Divide, Some(1.0)) => *value != Node::Empty,
            _ => false,
        }
    {
        *node = operands.swap_remove(0);
    }
}

/// The expression with all worked out that can be.
pub fn folded(mut node: Node) -> Node {
    fold_operands(&[], std::slice::from_mut(&mut node));
    node
}

/// Whether Scratch is sure to compare the value as text, whatever it is compared with.
pub fn is_no_number(node: &Node) -> bool {
    match node {
        Node::Constant(value) if parse(value).is_some_and(f64::is_nan) => true,
        _ => has_foreign_sign(node),
    }
}

/// Whether it holds a character that no spelling of a number has.
fn has_foreign_sign(node: &Node) -> bool {
    let is_numeric = |sign: char| {
        sign.is_ascii_hexdigit() || sign.is_whitespace() || "+-.xXoOInity\u{feff}".contains(sign)
    };
    match node {
        Node::Constant(Scalar::Text(text)) => !text.chars().all(is_numeric),
        Node::Block(Opcode::Join, parts) => parts.iter().any(has_foreign_sign),
        _ => false,
    }
}

fn fold_operands(slots: &[Slot], operands: &mut [Node]) {
    for (position, operand) in operands.iter_mut().enumerate() {
        let Node::Block(opcode, inner) = operand else { continue };
        fold_operands(opcode.slots(), inner);
        if matches!(opcode, Opcode::Add | Opcode::Subtract | Opcode::Multiply | Opcode::Divide) {
            inner.iter_mut().for_each(drop_cast);
        }
        let Some(folded) = fold(*opcode, inner) else { continue };
        // A menu or a colour picker cannot hold every value that a block can report.
        let kind = slots.get(position).map(|slot| slot.kind);
        if !matches!(
            kind,
            Some(SlotKind::Menu(_) | SlotKind::Message | SlotKind::Literal(LiteralKind::Colour))
        ) {
            *operand = folded;
        }
    }
}

fn fold(opcode: Opcode, operands: &[Node]) -> Option<Node> {
    use Node::Constant;
    match (opcode, operands) {
        _ if operands.contains(&Node::Empty) => None,
        (Opcode::Not, [Constant(Scalar::Bool(value))]) => Some(Node::constant(!value)),
        (Opcode::Not, [inner @ Node::Block(Opcode::Not, _)]) => Some(inner.clone().negated()),
        (
            Opcode::And | Opcode::Or,
            [Constant(Scalar::Bool(known)), other] | [other, Constant(Scalar::Bool(known))],
        ) => {
            let decides = *known == (opcode == Opcode::Or);
            if decides {
                (!other.is_random()).then(|| Node::constant(*known))
            } else {
                Some(other.clone())
            }
        }
        (Opcode::Equals, [condition, Constant(text)])
            if is_condition(condition) && text.as_text() == Some("true") =>
        {
            Some(condition.clone())
        }
        (
            Opcode::Equals,
            [Node::Block(Opcode::Join, parts), Constant(text)]
            | [Constant(text), Node::Block(Opcode::Join, parts)],
        ) if parts[0] == Node::constant(TEXT_MARK) && parts[1] != Node::Empty => {
            let rest = Some(Node::constant(text.as_text()?.strip_prefix(TEXT_MARK)?));
            Some(Node::block(opcode, [parts[1].clone(), rest.filter(is_no_number)?]))
        }
        (Opcode::Round, [Constant(value)]) => savable(round(to_number(value)?)),
        (Opcode::LengthOf, [Constant(value)]) => {
            savable(value.to_string().encode_utf16().count() as f64)
        }
        (_, [Constant(left), Constant(right)]) => fold_binary(opcode, left, right),
        _ => None,
    }
}

fn fold_binary(opcode: Opcode, left: &Scalar, right: &Scalar) -> Option<Node> {
    let arithmetic =
        |apply: fn(f64, f64) -> f64| savable(apply(to_number(left)?, to_number(right)?));
    let comparison = |wanted: Ordering| Some(Node::constant(compare(left, right)? == wanted));
    match opcode {
        Opcode::Add => arithmetic(|a, b| a + b),
        Opcode::Subtract => arithmetic(|a, b| a - b),
        Opcode::Multiply => arithmetic(|a, b| a * b),
        Opcode::Divide => arithmetic(|a, b| a / b),
        Opcode::Mod => arithmetic(|a, b| if a % b / b < 0.0 { a % b + b } else { a % b }),
        Opcode::LessThan => comparison(Ordering::Less),
        Opcode::Equals => comparison(Ordering::Equal),
        Opcode::GreaterThan => comparison(Ordering::Greater),
        Opcode::Join => Some(Node::constant(format!("{left}{right}"))),
        Opcode::Contains => Some(Node::constant(lower_case(left)?.contains(&lower_case(right)?))),
        Opcode::LetterOf => {
            let index = to_number(left)? - 1.0;
            let unit =
                right.to_string().encode_utf16().nth(index as usize).filter(|_| index >= 0.0);
            String::from_utf16(unit.as_slice()).ok().map(Node::constant)
        }
        // The other functions are not exact, and browsers differ in their last digit.
        Opcode::MathOp => savable(match (left.as_text()?, to_number(right)?) {
            ("abs", number) => number.abs(),
            ("floor", number) => number.floor(),
            ("ceiling", number) => number.ceil(),
            ("sqrt", number) => number.sqrt(),
            _ => return None,
        }),
        _ => None,
    }
}

/// The number as a constant, if JSON can hold it.
fn savable(number: f64) -> Option<Node> {
    (number.is_finite() && (number != 0.0 || number.is_sign_positive()))
        .then(|| Node::constant(number))
}

/// JavaScript rounds halves up.
fn round(number: f64) -> f64 {
    let floor = number.floor();
    (if number - floor >= 0.5 { floor + 1.0 } else { floor }).copysign(number)
}

/// What JavaScript makes of a value, with NaN for blank text. `None` for the rare forms of text
/// that are left for Scratch to read: other bases, infinities and letters beyond ASCII.
fn parse(value: &Scalar) -> Option<f64> {
    let text = match value {
        Scalar::Text(text) => text.trim_matches([' ', '\t', '\n', '\r', '\u{b}', '\u{c}']),
        Scalar::Bool(value) => return Some(f64::from(*value)),
        other => return other.as_number(),
    };
    let has_base = matches!(text.as_bytes(), [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', ..]);
    let number = text.parse().unwrap_or(f64::NAN);
    (text.is_ascii() && !has_base && !number.is_infinite()).then_some(number)
}

fn to_number(value: &Scalar) -> Option<f64> {
    parse(value).map(|number| if number.is_nan() { 0.0 } else { number })
}

fn compare(left: &Scalar, right: &Scalar) -> Option<Ordering> {
    let by_number = parse(left)?.partial_cmp(&parse(right)?);
    by_number.or_else(|| Some(lower_case(left)?.cmp(&lower_case(right)?)))
}

fn lower_case(value: &Scalar) -> Option<String> {
    Some(value.to_string()).filter(|text| text.is_ascii()).map(|text| text.to_ascii_lowercase())
}
