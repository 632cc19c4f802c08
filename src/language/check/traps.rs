//! Source that has a meaning, but hardly ever the one that its author had in mind.

use super::Checker;
use super::scopes::Stored;
use crate::ir::tree::{Id, Node};
use crate::language::parser::WHOLE_DIVISION;
use crate::language::syntax::{Expression, Form, Line, Span, Statement};

impl Checker<'_> {
    fn report_trap(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        if self.options.checks {
            self.report(span, message, hint);
        }
    }

    /// Python's `half = n // 2` would store `n`.
    pub(super) fn check_remark(&mut self, line: &Line<Statement>) {
        let stores = matches!(
            line.code(),
            Some(Statement::Let(..) | Statement::Assign(..) | Statement::Return(Some(_)))
        );
        let remark = line.remark.as_deref().unwrap_or_default().trim();
        if stores && remark.parse::<u64>().is_ok() {
            let hint = format!("{WHOLE_DIVISION}; if it is a comment, add a word to it");
            let message = format!("the `// {remark}` after this does not divide");
            self.report_trap(line.span, message, hint);
        }
    }

    pub(super) fn check_range(&mut self, first: &Expression, last: &Expression) {
        if let (Some(from), Some(to)) = (literal(first), literal(last))
            && from > to
        {
            let hint = "write the smaller end first, as in `(1..=10).reversed()`";
            self.report_trap(first.span.to(last.span), "this range is empty", hint);
        }
    }

    /// `for i in 0..xs.len()` with `xs[i]` would read a blank, and miss the last item.
    pub(super) fn check_position(&mut self, whole: &Expression, position: &Node, span: Span) {
        if let (Form::Name(name), Node::Variable(counter)) = (&*whole.form, position)
            && self.frame.counting_from_zero.get(counter) == Some(name)
        {
            let hint = format!("write the range as `1..={name}.len()`");
            self.report_trap(span, "this starts at position 0, but Scratch counts from 1", hint);
        }
    }

    /// Remembers where a sprite's own code changes data that stands outside all sprites.
    pub(super) fn note_change(&mut self, changed: &[Id]) {
        if changed.iter().any(|id| self.program.constant_lists.contains(id)) {
            let hint = "make it a `list`, or assign it to one and change that";
            let span = self.frame.caller.unwrap_or(self.frame.span);
            self.report(span, "a `const` never changes", hint);
        }
        // Around a function outside all sprites there are only its file and the project.
        let is_in_sprite = self.visible_scopes().count() > 2 && !self.frame.is_test;
        let is_changed = |copy: &Stored| changed.iter().any(|id| copy.ids.contains(id));
        let copy = self.private_copies.iter().find(|(_, copy)| is_changed(copy));
        if is_in_sprite && let Some((&(number, _), _)) = copy {
            self.private_changes.entry(number).or_insert(self.frame.span);
        }
    }

    pub(super) fn check_private_changes(&mut self) {
        for (number, span) in std::mem::take(&mut self.private_changes) {
            if self.private_copies.keys().filter(|(copied, _)| *copied == number).count() > 1 {
                let message =
                    "other sprites will not see this change, because each has its own copy";
                let hint = "to share a variable or a list, declare it inside `stage { … }`";
                self.report_trap(span, message, hint);
            }
        }
    }
}

/// The name in `0..name.len()`.
pub fn measured_from_zero<'e>(first: &Expression, last: &'e Expression) -> Option<&'e String> {
    let measured = match &*last.form {
        Form::Method(whole, name, _) if name.text == "len" => whole,
        Form::Call(name, given) if name.text == "len" => given.first()?,
        _ => return None,
    };
    match &*measured.form {
        Form::Name(name) if literal(first) == Some(0) => Some(name),
        _ => None,
    }
}

fn literal(expression: &Expression) -> Option<u64> {
    if let Form::Number(spelling) = &*expression.form { spelling.parse().ok() } else { None }
}
