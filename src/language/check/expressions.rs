//! Values and operators.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::scopes::Binding;
use super::types::{Type, Value};
use crate::ir::tree::{Id, Node};
use crate::language::syntax::{Expression, Form, Infix, Name, Operator, Piece, Span, binding};
use crate::palette::operators;

/// A minus sign before a number is part of that number, with or without the optimiser.
pub fn negative(node: Node) -> Node {
    match node.as_number() {
        Some(number) => Node::constant(0.0 - number),
        None => operators::negative(node),
    }
}

impl Checker<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Value {
        self.outcome(expression).unwrap_or_else(|| {
            let hint = "put it on a line of its own; a function gives a value only if it has `->` and a type";
            self.refuse(expression.span, "this does something, but gives no value", hint)
        })
    }

    /// Adds a command and gives `None`, or gives a value.
    pub(super) fn outcome(&mut self, expression: &Expression) -> Option<Value> {
        let span = expression.span;
        if let Some(place) = self.place(expression) {
            return Some(self.read_inline(place));
        }
        Some(match &*expression.form {
            Form::Number(spelling) => self.number_literal(spelling, span),
            Form::Text(pieces) => Value::new(Type::Text, self.joined(pieces)),
            Form::Bool(value) => Value::new(Type::Bool, Node::constant(*value)),
            Form::Colour(spelling) => Value::new(Type::Colour, Node::constant(spelling.as_str())),
            Form::Empty => Value::new(Type::Any, Node::Empty),
            Form::Name(name) => self.fixed(name, span),
            Form::Negative(inner) => {
                let (kind, node) = self.typed(inner, Type::Num);
                Value::new(kind.with(Type::Int), negative(node))
            }
            Form::Not(inner) => {
                let value = self.value(inner);
                let operand = self.truth(value, inner.span, false);
                Value::new(Type::Bool, Node::block(Opcode::Not, [operand]))
            }
            Form::Binary(left, operator, right) => {
                let (first, second) = (self.value(left), self.value(right));
                self.operate(*operator, [(first, left.span), (second, right.span)])
            }
            Form::Call(name, arguments) => {
                return self.call(name, &arguments.iter().collect::<Vec<_>>());
            }
            Form::Method(receiver, name, arguments) => {
                return self.method(receiver, name, arguments);
            }
            Form::Field(whole, field) => self.field(whole, field),
            Form::Index(text, position) => self.letter(text, position),
            Form::Struct(name, fields, base) => self.struct_literal(name, fields, base.as_ref()),
            Form::If(condition, then, otherwise) => self.if_value([condition, then, otherwise]),
            Form::Range { .. } => {
                self.refuse(span, "a range stands only in `for`", "compare with `<` and `>`")
            }
            Form::Labelled(label, _) => {
                let hint = "leave the name out; only a `fn` takes values by name";
                self.refuse(label.span, "a block's values have no names", hint)
            }
            Form::General(block) => {
                let (block, operands) = self.general(block);
                Value::new(Type::Any, Node::General(block, operands))
            }
            Form::List(_) | Form::Repeated(..) => {
                let hint = "give it a name first, as in `let primes = [2, 3, 5]` or `let names: list text = []`";
                self.refuse(span, "a list cannot be made here", hint)
            }
            Form::Unreadable => Value::unknown(),
        })
    }

    fn number_literal(&mut self, spelling: &str, span: Span) -> Value {
        if let Some((mark @ ("0x" | "0b"), digits)) = spelling.split_at_checked(2) {
            let number =
                u64::from_str_radix(&digits.replace('_', ""), if mark == "0x" { 16 } else { 2 });
            let Some(number) = number.ok().filter(|number| *number <= 1 << 53) else {
                let hint = "`0x` takes the digits 0 to 9 and a to f, and `0b` takes 0 and 1";
                return self.refuse(span, "this is no number of at most 53 bits", hint);
            };
            return Value::new(Type::Int, Node::constant(number as f64));
        }
        let Some(number) = spelling.parse::<f64>().ok().filter(|number| number.is_finite()) else {
            return self.refuse(span, "this number is too large", "write `1 / 0` for infinity");
        };
        let kind = if spelling.contains(['.', 'e', 'E']) { Type::Num } else { Type::Int };
        Value::new(kind, Node::constant(number))
    }

    fn joined(&mut self, pieces: &[Piece]) -> Node {
        let nodes = pieces.iter().map(|piece| match piece {
            Piece::Words(words) => Node::constant(words.as_str()),
            Piece::Value(value) => self.single(value, Type::Any),
        });
        let mut nodes: Vec<_> = nodes.collect();
        if matches!(pieces, [] | [Piece::Value(_)]) {
            nodes.push(Node::constant(""));
        }
        let joined =
            nodes.into_iter().rev().reduce(|rest, first| Node::block(Opcode::Join, [first, rest]));
        joined.unwrap_or(Node::Empty)
    }

    /// A name that is no variable.
    fn fixed(&mut self, name: &str, span: Span) -> Value {
        match self.binding(name) {
            Some(Binding::Fixed(value, _)) => value,
            Some(Binding::List(_, Some(_))) => {
                let hint = format!("write `{name}[y][x]`, `{name}.len()` or `{name}[y].len()`");
                self.refuse(span, format!("`{name}` is a grid, which is read cell by cell"), hint)
            }
            Some(_) => {
                let hint =
                    format!("take one item with `{name}[1]`, or all as text with `{name}.text()`");
                let message =
                    format!("`{name}` is a whole list, but a single value is needed here");
                self.refuse(span, message, hint)
            }
            None => self.refuse_unknown(span, "variable", name, self.variable_hint(name)),
        }
    }

    pub(super) fn operand(&mut self, value: Value, wanted: Type, span: Span) -> Node {
        self.fitted(value, wanted, span).pop().unwrap_or(Node::Empty)
    }

    /// An operand of `and`, `or` or `not`. The passes take those for true or false, so where they
    /// may rearrange an untyped one, it goes in an `or` with an empty slot.
    fn truth(&mut self, value: Value, span: Span, is_split: bool) -> Node {
        let is_untyped = value.kind != Type::Bool;
        let node = self.operand(value, Type::Bool, span);
        if is_untyped && (self.options.optimise || is_split) {
            Node::block(Opcode::Or, [node, Node::Empty])
        } else {
            node
        }
    }

    pub(super) fn operate(&mut self, operator: Infix, sides: [(Value, Span); 2]) -> Value {
        let operator = match operator {
            Infix::Block(operator) => operator,
            Infix::Bits(bits) => return self.bits(bits, sides),
        };
        let [(left, at_left), (right, at_right)] = &sides;
        let (kinds, whole) = ([left.kind, right.kind], at_left.to(*at_right));
        let is_text_sum = operator == Operator::Add && kinds.contains(&Type::Text);
        let (kind, [left, right]) = match operator.binding() {
            binding::OR | binding::AND => {
                let is_split = right.nodes.iter().any(Node::needs_statements);
                (Type::Bool, sides.map(|(side, span)| self.truth(side, span, is_split)))
            }
            binding::COMPARISON => {
                let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
                self.check_comparable(kinds, !is_equality, whole);
                let [left, right] = sides.map(|(side, _)| side);
                if left.kind.is_struct() && left.kind == right.kind {
                    return self.structs_equal(left, right, operator == Operator::Unequal);
                }
                let sides = [left.node(), right.node()];
                (Type::Bool, if is_equality { self.equality_operands(kinds, sides) } else { sides })
            }
            _ if is_text_sum && self.options.checks => {
                let hint =
                    "join with \"Score: {score}\", or turn text into a number with `number(…)`";
                return self.refuse(whole, "`+` adds numbers, not text", hint);
            }
            _ => {
                let kind = kinds[0].with(kinds[1]);
                let kind = if operator == Operator::Divide { kind.with(Type::Num) } else { kind };
                (kind, sides.map(|(side, span)| self.operand(side, Type::Num, span)))
            }
        };
        Value::new(kind, operator.lower(left, right))
    }

    fn check_comparable(&mut self, [left, right]: [Type; 2], is_ordering: bool, span: Span) {
        let is_unordered = |kind: Type| {
            use Type::{Bool, Choice, Colour, Enum, Struct};
            matches!(kind, Bool | Colour | Enum(_) | Choice(_) | Struct(_))
        };
        if !self.fits(left, right) && !self.fits(right, left) {
            let message =
                format!("this compares {} with {}", self.describe(left), self.describe(right));
            let hint = "make both sides the same kind; `number(…)` turns text into a number";
            self.report(span, message, hint);
        } else if is_ordering
            && (self.options.checks || left.is_struct())
            && (is_unordered(left) || is_unordered(right))
        {
            self.report(span, "only numbers and texts have an order", "compare with `==` or `!=`");
        }
    }

    pub(super) fn letter(&mut self, text: &Expression, position: &Expression) -> Value {
        let (whole, position) = (self.value(text), self.single(position, Type::Int));
        self.check_position(text, &position, text.span);
        let kind = if whole.kind == Type::Unknown { Type::Unknown } else { Type::Text };
        Value::new(kind, operators::letter(self.operand(whole, Type::Text, text.span), position))
    }

    /// The sprite or stage that a bare name stands for, with the scope of its data.
    pub(super) fn target(&mut self, expression: &Expression) -> Option<(Id, usize)> {
        let Form::Name(name) = &*expression.form else { return None };
        let target = self.targets.get(name).copied()?;
        self.binding(name).is_none().then_some(target)
    }

    fn field(&mut self, whole: &Expression, field: &Name) -> Value {
        if let Some(name) = self.member(whole, field) {
            return self.fixed(&name.text, name.span);
        }
        if let Some(name) = self.path(whole)
            && self.binding(&name).is_none()
            && let Some(kind @ (Type::Enum(_) | Type::Choice(_))) = self.declared_type(&name)
        {
            return self.choice(kind, field);
        }
        if let Some((target, scope)) = self.target(whole) {
            return self.variable_of(target, scope, field);
        }
        if self.list(whole).is_some() {
            let hint = "write `.len()` for its length, or take an item with `[1]`";
            return self.refuse(field.span, "a list has no fields", hint);
        }
        let value = self.value(whole);
        self.field_value(value, field)
    }

    fn choice(&mut self, kind: Type, variant: &Name) -> Value {
        let choices = self.choices(kind);
        if let Some((_, saved)) = choices.iter().find(|(name, _)| *name == variant.text) {
            return Value::new(kind, Node::Constant(saved.clone()));
        }
        let names: Vec<_> = choices.into_iter().map(|(name, _)| name).collect();
        let hint = format!("`{}` has: {}", self.spell(kind), names.join(", "));
        self.refuse_unknown(variant.span, "choice", &variant.text, hint)
    }

    fn variable_of(&mut self, target: Id, scope: usize, name: &Name) -> Value {
        if let Some(Binding::Variable(stored)) = self.scopes[scope].values.get(&name.text) {
            let read =
                |id| Node::block(Opcode::PropertyOf, [Node::Variable(id), Node::Target(target)]);
            return self.stored_value(stored.kind, stored.ids.iter().copied().map(read));
        }
        let hint = "only a sprite's variables can be read from outside; for its place, write `.x_position()`";
        self.refuse_unknown(name.span, "variable", &name.text, hint.to_owned())
    }
}
