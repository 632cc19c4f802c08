//! Making structs, taking them apart and comparing them.

use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::inline::is_costly;
use super::types::{Type, Value};
use crate::ir::tree::Node;
use crate::language::syntax::{Expression, Name};

impl Checker<'_> {
    pub(super) fn field_value(&mut self, whole: Value, field: &Name) -> Value {
        let Some((parts, kind)) = self.field_of(whole.kind, field) else { return Value::unknown() };
        self.inline(|this| {
            let must_run = whole.nodes.iter().any(Node::needs_statements);
            let nodes = if must_run { this.settled(whole).nodes } else { whole.nodes };
            let nodes = parts.map(|part| nodes.get(part).cloned().unwrap_or(Node::Empty));
            Value { kind, nodes: nodes.collect() }
        })
    }

    pub(super) fn structs_equal(&mut self, left: Value, right: Value, is_negated: bool) -> Value {
        self.inline(|this| {
            let kinds = this.part_types(left.kind);
            let must_run = left.nodes.iter().chain(&right.nodes).any(is_costly);
            let [left, right] =
                [left, right].map(|it| if must_run { this.settled(it) } else { it });
            let pairs = kinds.into_iter().zip(left.nodes.into_iter().zip(right.nodes));
            let tests = pairs.map(|(kind, sides)| {
                Node::block(Opcode::Equals, this.equality_operands([kind; 2], sides.into()))
            });
            let all = every(&tests.collect::<Vec<_>>());
            Value::new(Type::Bool, if is_negated { all.negated() } else { all })
        })
    }

    pub(super) fn struct_literal(
        &mut self,
        name: &Name,
        given: &[(Name, Expression)],
        base: Option<&Expression>,
    ) -> Value {
        let kind = self.type_named(name);
        let Type::Struct(number) = kind else {
            if kind != Type::Unknown {
                let hint = "only a struct has fields in braces";
                self.report(name.span, format!("`{}` is not a struct", name.text), hint);
            }
            return Value::unknown();
        };
        // By their first parts, and so in the struct's order.
        let mut fields = BTreeMap::new();
        for (field, expression) in given {
            let Some((parts, wanted)) = self.field_of(kind, field) else { return Value::unknown() };
            let value = self.value(expression);
            if fields.insert(parts.start, self.fitted(value, wanted, expression.span)).is_some() {
                self.report(field.span, format!("`{}` is given twice", field.text), "remove one");
            }
        }
        if let Some(base) = base {
            let value = self.value(base);
            let mut old = Value { kind, nodes: self.fitted(value, kind, base.span) };
            return self.inline(|this| {
                if old.nodes.iter().chain(fields.values().flatten()).any(is_costly) {
                    old = this.settled(old);
                }
                for (start, nodes) in fields {
                    old.nodes.splice(start..start + nodes.len(), nodes);
                }
                old
            });
        }
        let mut names = self.structs[number].1.iter().map(|(name, _)| name);
        if let Some(missing) = names.find(|it| given.iter().all(|(field, _)| field.text != **it)) {
            let message = format!("the field `{missing}` has no value");
            let hint =
                "give every field a value, or end with `..other` to take the rest from there";
            return self.refuse(name.span, message, hint);
        }
        Value { kind, nodes: fields.into_values().flatten().collect() }
    }
}

/// Halving keeps a struct of many fields from nesting deeply.
fn every(tests: &[Node]) -> Node {
    match tests {
        [] => Node::Empty,
        [only] => only.clone(),
        _ => {
            let (first, second) = tests.split_at(tests.len().div_ceil(2));
            Node::block(Opcode::And, [every(first), every(second)])
        }
    }
}
