//! The lines of a script or function.

use super::Checker;
use super::items::with_comments;
use super::scopes::{Binding, Stored};
use super::types::{Type, Value};
use crate::ir::tree::{self, Action, LoopKind, Node};
use crate::language::syntax::{Expression, Form, Line, Loop, Name, Statement};

impl Checker<'_> {
    pub(super) fn statements(&mut self, lines: &[Line<Statement>]) {
        for (comment, line) in with_comments(lines) {
            self.add_comment(comment);
            let Some(line) = line else { continue };
            self.frame.span = line.span;
            self.check_remark(line);
            match line.code() {
                Some(statement) => self.statement(statement),
                None => self.frame.is_damaged = true,
            }
        }
    }

    fn body(&mut self, lines: &[Line<Statement>], may_jump: bool) -> Vec<tree::Statement> {
        self.branch(|this| {
            this.frame.may_jump = may_jump;
            this.statements(lines);
        })
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::LetList(name, type_name, value) => {
                let kind = self.type_named(type_name);
                self.local_list(name, Some(kind), value);
            }
            Statement::Let(name, None, value) if self.is_whole_list(value) => {
                self.local_list(name, None, value)
            }
            Statement::Let(name, type_name, value) => {
                let given = self.value_to_store(value);
                let kind = type_name.as_ref().map_or(given.kind, |name| self.type_named(name));
                let nodes = self.fitted(given, kind, value.span);
                let stored = self.locals(name, Value { kind, nodes });
                self.outline_local("let", name, kind);
                self.frame.bind(&name.text, Binding::Variable(stored));
            }
            Statement::Assign(target, operator, value) => self.assign(target, *operator, value),
            Statement::If(condition, then, otherwise) => {
                let condition = self.single(condition, Type::Bool);
                let branches = [then.as_slice(), otherwise.as_deref().unwrap_or_default()];
                let [then, otherwise] = branches.map(|it| self.branch(|this| this.statements(it)));
                self.add(Action::If { condition, then, otherwise });
            }
            Statement::Match(subject, arms) => self.matching(subject, arms),
            Statement::Loop(kind, body) => self.looping(kind, body),
            Statement::Break | Statement::Continue if !self.frame.may_jump => {
                let hint = "`return` leaves a script or a function";
                self.report(self.frame.span, "there is no loop here to leave", hint);
            }
            Statement::Break => self.add(Action::Break),
            Statement::Continue => self.add(Action::Continue),
            Statement::Return(None) => self.leave(None),
            Statement::Return(Some(value)) => {
                self.in_each_branch(value, &|this, value| this.leave(Some(value)))
            }
            Statement::General(block, branches) => {
                let (block, operands) = self.general(block);
                let [first, second] = [0, 1].map(|number: usize| {
                    branches.get(number).map(|lines| self.body(lines, false)).unwrap_or_default()
                });
                self.add(Action::General { block, operands, first, second });
            }
            Statement::Expression(expression) => self.command(expression),
        }
    }

    pub(super) fn locals(&mut self, name: &Name, value: Value) -> Stored {
        let parts = self.parts(&name.text, value.kind).into_iter().zip(value.nodes);
        let ids = parts.map(|((name, _), node)| self.local(&name, node)).collect();
        Stored { kind: value.kind, ids }
    }

    fn command(&mut self, expression: &Expression) {
        let called = match &*expression.form {
            Form::Call(name, given) => Some((name.clone(), given)),
            Form::Method(module, name, given) => self.member(module, name).map(|it| (it, given)),
            _ => None,
        };
        if let Some((name, given)) = &called
            && let Some(function) = self.function_named(&name.text)
        {
            if let Some(call) = self.invoke(function, name, &given.iter().collect::<Vec<_>>()) {
                self.add(Action::Call(call.block, call.arguments));
            }
        } else if let Form::Method(list, name, given) = &*expression.form
            && name.text == "pop"
            && given.is_empty()
            && self.function_named("pop").is_none()
            && let Some(list) = self.list(list)
        {
            self.drop_last(&list);
        } else if self.outcome(expression).is_some_and(|value| value.kind != Type::Unknown) {
            let hint = "store it with `=`, or show it with `say(…)`";
            self.report(expression.span, "this gives a value, but nothing is done with it", hint);
        }
    }

    fn leave(&mut self, value: Option<&Expression>) {
        match (self.frame.result.clone(), value) {
            (None, None) => {
                self.mark_end_of_test();
                self.add(Action::Return(None));
            }
            (Some((block, Stored { kind, ids })), Some(value)) => {
                let mut nodes = self.nodes_to_store(value, kind).into_iter();
                let first = nodes.next().unwrap_or(Node::Empty);
                ids.into_iter().zip(nodes).for_each(|(id, node)| self.add(Action::Set(id, node)));
                self.add(Action::Return(Some((block, first))));
            }
            (None, Some(value)) => {
                let hint = "a function that gives a result names its type, as in `fn double(n: int) -> int`";
                self.report(value.span, "nothing is there to take this result", hint);
            }
            (Some(_), None) => {
                self.frame.is_damaged = true;
                let hint = "write a value after `return`";
                self.report(self.frame.span, "this function must give a result", hint);
            }
        }
    }

    fn looping(&mut self, kind: &Loop, lines: &[Line<Statement>]) {
        let kind = match kind {
            Loop::Forever => LoopKind::Forever,
            Loop::Repeat(times) => LoopKind::Repeat(self.single(times, Type::Int)),
            Loop::Until(condition) => LoopKind::Until(self.single(condition, Type::Bool)),
            Loop::While(condition) => LoopKind::Until(self.single(condition, Type::Bool).negated()),
            Loop::Each(item, over) => return self.for_loop(item, over, lines),
        };
        let body = self.body(lines, true);
        self.add(Action::looping(kind, body));
    }
}
