//! Operators on bits: arithmetic where an operand is constant, and else a function of `std`.

use scratchproof_sb3::catalogue::Opcode::{self, Add, MathOp, Mod, Multiply, Round, Subtract};

use super::Checker;
use super::inline::is_costly;
use super::types::{Type, Value};
use crate::ir::tree::Node;
use crate::language::syntax::{Bits, Infix, Span};
use crate::palette::operators::div_floor;
use crate::passes::folded;

/// A mask with more runs of ones takes more blocks than the function does.
const MAX_RUNS: usize = 4;

impl Checker<'_> {
    pub(super) fn bits(&mut self, operator: Bits, sides: [(Value, Span); 2]) -> Value {
        if let Some((_, span)) = sides.iter().find(|(value, _)| value.kind == Type::Bool) {
            let message = format!("`{}` works on whole numbers", Infix::Bits(operator).sign());
            return self.refuse(*span, message, "for true and false, write `and`, `or` or `!=`");
        }
        let is_shift = matches!(operator, Bits::Left | Bits::Right);
        let [left, right] = sides;
        let (left, known_left) = self.bit_operand(left, u32::MAX);
        let (right, known_right) = self.bit_operand(right, if is_shift { 31 } else { u32::MAX });
        let factor = || match known_right {
            Some(places) => power(places),
            None => {
                let exponent = with(Multiply, right.clone(), std::f64::consts::LN_2);
                Node::block(Round, [Node::block(MathOp, [Node::constant("e ^"), exponent])])
            }
        };
        let node = match (operator, known_left, known_right) {
            (_, Some(a), Some(b)) => Node::constant(match operator {
                Bits::Or => a | b,
                Bits::Xor => a ^ b,
                Bits::And => a & b,
                Bits::Left => a << b,
                Bits::Right => a >> b,
            }),
            (Bits::Right, ..) => div_floor(left, factor()),
            (Bits::Left, Some(1), _) => factor(),
            (Bits::Left, ..) => {
                Node::block(Mod, [Node::block(Multiply, [left, factor()]), power(32)])
            }
            (_, None, Some(mask)) | (_, Some(mask), None) if runs(mask).len() <= MAX_RUNS => {
                return self.masked(
                    operator,
                    if known_left.is_none() { left } else { right },
                    mask,
                );
            }
            (Bits::And, ..) => self.pure_call("bitwise and", Vec::new(), vec![left, right]),
            (Bits::Or, ..) => self.pure_call("bitwise or", Vec::new(), vec![left, right]),
            (Bits::Xor, ..) => self.pure_call("bitwise xor", Vec::new(), vec![left, right]),
        };
        Value::new(Type::Int, node)
    }

    /// The node, and its value if that is constant.
    fn bit_operand(&mut self, (value, span): (Value, Span), most: u32) -> (Node, Option<u32>) {
        let node = self.operand(value, Type::Int, span);
        let Some(number) = folded(node.clone()).as_number() else { return (node, None) };
        if !(0.0..=f64::from(most)).contains(&number) {
            let hint = "operators on bits work on whole numbers of 32 bits, with no sign";
            self.report(span, format!("this is not from 0 to {most}"), hint);
        }
        (node, Some((number as u32).min(most)))
    }

    fn masked(&mut self, operator: Bits, mut number: Node, mask: u32) -> Value {
        let runs = runs(mask);
        self.inline(|this| {
            let mut size = 0;
            number.walk(&mut |_| size += 1);
            let is_read_once = operator == Bits::And && runs.len() == 1;
            if !is_read_once && (size > 3 || is_costly(&number)) {
                number = this.saved("bits", number);
            }
            let parts = runs.into_iter().map(|(low, length)| match low {
                0 => Node::block(Mod, [number.clone(), power(length)]),
                _ => {
                    let run =
                        Node::block(Mod, [div_floor(number.clone(), power(low)), power(length)]);
                    Node::block(Multiply, [run, power(low)])
                }
            });
            let both = parts.reduce(|all, next| Node::block(Add, [all, next]));
            let both = both.unwrap_or(Node::constant(0));
            let sum_less = |shared| Node::block(Subtract, [with(Add, number, mask.into()), shared]);
            let node = match operator {
                Bits::And => both,
                Bits::Or => sum_less(both),
                _ if mask == u32::MAX => Node::block(Subtract, [Node::constant(mask), both]),
                _ => sum_less(with(Multiply, both, 2.0)),
            };
            Value::new(Type::Int, node)
        })
    }
}

fn with(opcode: Opcode, left: Node, right: f64) -> Node {
    Node::block(opcode, [left, Node::constant(right)])
}

fn power(exponent: u32) -> Node {
    Node::constant((1_u64 << exponent) as f64)
}

/// The lowest bit and the length of each run of ones.
fn runs(mask: u32) -> Vec<(u32, u32)> {
    let starts = mask & !(mask << 1);
    let lows = (0..u32::BITS).filter(|low| (starts >> low) & 1 == 1);
    lows.map(|low| (low, (mask >> low).trailing_ones())).collect()
}
