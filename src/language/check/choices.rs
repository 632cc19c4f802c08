//! `match`, and `if` as a value.

use std::collections::BTreeSet;

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::inline::is_costly;
use super::types::{Type, Value};
use crate::ir::tree::{Action, Node};
use crate::language::syntax::{Arm, Content, Expression, Form, Line, MAX_DEPTH, Span};
use crate::passes::folded;

/// Each nests in the one before it.
const MAX_CASES: usize = MAX_DEPTH / 2;

impl Checker<'_> {
    pub(super) fn if_value(&mut self, [condition, then, otherwise]: [&Expression; 3]) -> Value {
        let test = self.single(condition, Type::Bool);
        let (first, second) = (self.value(then), self.value(otherwise));
        let kind = match (first.kind, second.kind) {
            (Type::Unknown, _) | (_, Type::Unknown) => return Value::unknown(),
            (one, other) if one.is_number() && other.is_number() => one.with(other),
            (one, other) if one == other || !self.fits(other, one) && one != Type::Int => one,
            (Type::Int, other) if other != Type::Mixed && !self.fits(other, Type::Int) => Type::Int,
            (one, other) if one.may_be_fraction() || other.may_be_fraction() => Type::Mixed,
            _ => Type::Any,
        };
        let first = self.fitted(first, kind, then.span);
        let second = self.fitted(second, kind, otherwise.span);
        if let Node::Constant(known) = folded(test.clone())
            && [true, false].map(Into::into).contains(&known)
        {
            return Value { kind, nodes: if known == true.into() { first } else { second } };
        }
        let warns = self.purpose.testing().warns;
        // One that may be worked out first, and in vain, saves an `else`.
        let is_idle = |nodes: &[Node]| {
            let is_fixed = |node: &Node| matches!(node, Node::Constant(_) | Node::Argument(_));
            // In vain, an index may be out of range, which is nothing to warn of.
            let is_free = |node: &Node| !is_costly(node) && !is_costly(&test) && !warns;
            nodes.iter().all(|node| is_fixed(node) || is_free(node))
        };
        let (test, start, then, otherwise) = match (is_idle(&first), is_idle(&second)) {
            (_, true) => (test, second, first, Vec::new()),
            (true, _) => (Node::block(Opcode::Not, [test]), first, second, Vec::new()),
            _ => (test, vec![Node::constant(0); first.len()], first, second),
        };
        self.inline(|this| {
            let ids: Vec<_> = start.into_iter().map(|node| this.local("choice", node)).collect();
            let [then, otherwise] = [then, otherwise].map(|nodes| {
                this.branch(|this| {
                    ids.iter().zip(nodes).for_each(|(id, node)| this.add(Action::Set(*id, node)))
                })
            });
            this.add(Action::If { condition: test, then, otherwise });
            this.stored_value(kind, ids.into_iter().map(Node::Variable))
        })
    }

    /// Lets `store` take the value of an `if` in each branch, where no local need carry it.
    pub(super) fn in_each_branch(
        &mut self,
        value: &Expression,
        store: &impl Fn(&mut Self, &Expression),
    ) {
        let Form::If(condition, then, otherwise) = &*value.form else { return store(self, value) };
        let condition = self.single(condition, Type::Bool);
        let [then, otherwise] =
            [then, otherwise].map(|value| self.branch(|this| this.in_each_branch(value, store)));
        self.add(Action::If { condition, then, otherwise });
    }

    pub(super) fn matching(&mut self, subject: &Expression, lines: &[Line<Arm>]) {
        let mut value = self.value(subject);
        if value.kind.is_struct() {
            value =
                self.refuse(subject.span, "`match` takes a single value", "name one of its fields");
        }
        let arms: Vec<_> =
            lines.iter().filter_map(|line| Some((line.code()?, line.span))).collect();
        let count: usize = arms.iter().map(|(arm, _)| arm.cases.len()).sum();
        if self.frame.open_cases + count > MAX_CASES {
            self.frame.is_damaged = true;
            let message = format!("a `match` has at most {MAX_CASES} cases, with those around it");
            return self.report(subject.span, message, "look the result up in a list");
        }
        // No arm runs between two tests, so a variable need not be copied.
        let is_plain = |node: &Node| matches!(node, Node::Variable(_));
        if value.nodes.iter().any(|node| is_costly(node) || count > 2 && !is_plain(node)) {
            value = self.settled(value);
        }
        let (mut seen, mut has_rest, mut branches) = (BTreeSet::new(), false, Vec::new());
        let reported = self.mistakes.len();
        for (arm, span) in &arms {
            let mut tests = Vec::new();
            for case in &arm.cases {
                if has_rest {
                    self.report(case.span, "this case is never reached", "`_` comes last");
                } else if matches!(*case.form, Form::Empty) {
                    has_rest = true;
                } else {
                    tests.extend(self.case(&value, case, &mut seen));
                }
            }
            let test = tests.into_iter().reduce(|all, next| Node::block(Opcode::Or, [all, next]));
            branches.push((test.unwrap_or(Node::Empty), arm, *span));
        }
        let is_damaged = lines.iter().any(|line| matches!(line.content, Content::Unreadable));
        self.frame.is_damaged |= is_damaged;
        if !has_rest && !is_damaged && self.mistakes.len() == reported {
            self.require_every_case(value.kind, &seen, subject.span);
        }
        // The last arm takes whatever is left, and so needs no test.
        let mut rest = None;
        self.frame.open_cases += count;
        for (condition, arm, span) in branches.into_iter().rev() {
            let then = self.branch(|this| this.statements(&arm.body));
            rest = Some(match rest {
                None if !has_rest && matches!(value.kind, Type::Enum(_)) => {
                    let words = format!("`{}` has no choice ", self.spell(value.kind));
                    let (is_odd, saved) = (condition.negated(), value.clone().node());
                    let warning = self.warning(subject.span, vec![is_odd], &words, saved);
                    warning.into_iter().chain(then).collect()
                }
                None => then,
                Some(otherwise) => vec![Action::If { condition, then, otherwise }.at(span.into())],
            });
        }
        self.frame.open_cases -= count;
        self.frame.body.extend(rest.unwrap_or_default());
    }

    /// The test for one case.
    fn case(
        &mut self,
        subject: &Value,
        case: &Expression,
        seen: &mut BTreeSet<String>,
    ) -> Option<Node> {
        let value = self.constant(case);
        let kind = value.kind;
        let Node::Constant(saved) = self.operand(value, subject.kind, case.span) else {
            return None;
        };
        if !seen.insert(saved.to_string().to_lowercase()) {
            self.report(case.span, "this case is never reached", "an earlier one is equal to it");
        }
        let node = subject.clone().node();
        Some(match subject.kind {
            Type::Bool if saved == true.into() => node,
            Type::Bool => node.negated(),
            _ => {
                let sides = [node, Node::Constant(saved)];
                Node::block(Opcode::Equals, self.equality_operands([subject.kind, kind], sides))
            }
        })
    }

    fn require_every_case(&mut self, kind: Type, seen: &BTreeSet<String>, span: Span) {
        let is_left = |saved: &str| !seen.contains(&saved.to_lowercase());
        let missing: Vec<_> = match kind {
            Type::Unknown => Vec::new(),
            Type::Bool => {
                ["true", "false"].map(String::from).into_iter().filter(|it| is_left(it)).collect()
            }
            Type::Enum(_) | Type::Choice(_) => {
                let left =
                    self.choices(kind).into_iter().filter(|(_, it)| is_left(&it.to_string()));
                left.map(|(name, _)| format!("{}.{name}", self.spell(kind))).collect()
            }
            _ => vec!["other values".to_owned()],
        };
        if !missing.is_empty() {
            let message = format!("this `match` has no arm for {}", missing.join(", "));
            self.report(span, message, "add what is missing, or end with `_ => {}`");
        }
    }
}
