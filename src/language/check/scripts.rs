//! Hats, loose blocks and messages.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::items::Member;
use super::types::Type;
use crate::ir::program::{Head, Routine};
use crate::ir::tree::{Action, Id, Node};
use crate::language::syntax::{Expression, Hat, Line, Name, Span, Statement};

const HATS: &str = "write `on flag`, `on click`, `on clone`, `on key \"a\"`, `on message \"go\"`, \
    `on backdrop \"sky\"`, `on timer > 5` or `on loudness > 5`";

impl Checker<'_> {
    pub(super) fn script(&mut self, hat: &Hat, body: &[Line<Statement>], member: &Member<'_>) {
        let head = match hat {
            Hat::Event(event, value) => self.event(event, value.as_ref()).unwrap_or(Head::None),
            Hat::General(block) => {
                let (block, operands) = self.general(block);
                Head::Node(Node::General(block, operands))
            }
            Hat::Test(name) => self.test_hat(name),
            Hat::Loose => Head::None,
        };
        self.add_comment(member.comment.clone());
        self.statements(body);
        self.mark_end_of_test();
        self.add_routine(head, member.span);
    }

    pub(super) fn loose_value(&mut self, value: &Expression, member: &Member<'_>) {
        let node = match self.single(value, Type::Any) {
            variable @ Node::Variable(_) => Node::block(Opcode::Variable, [variable]),
            Node::Constant(_) => {
                let hint = "remove this, or make it a `comment`";
                return self.report(value.span, "only a block can lie loose", hint);
            }
            block => block,
        };
        self.add_comment(member.comment.clone());
        self.add_routine(Head::Node(node), member.span);
    }

    pub(super) fn add_comment(&mut self, comment: Option<Name>) {
        self.frame.body.extend(comment.map(|it| Action::Comment(it.text).at(it.span.into())));
    }

    fn add_routine(&mut self, mut head: Head, span: Span) {
        if head.nodes().iter().any(Node::needs_statements) {
            let hint = "work the value out in a script, and keep it in a variable";
            self.report(span, "this takes more than a reporter, and cannot run here", hint);
            head = Head::None;
        }
        let (body, locals) =
            (std::mem::take(&mut self.frame.body), std::mem::take(&mut self.frame.locals));
        let routine = Routine { owner: self.frame.owner, head, body, locals, source: span.into() };
        self.program.routines.insert(Id::fresh(), routine);
    }

    fn event(&mut self, event: &Name, value: Option<&Expression>) -> Option<Head> {
        let is_stage = self.frame.owner == self.stage;
        let (opcode, operands) = match (event.text.as_str(), value) {
            ("flag", None) => (Opcode::WhenFlagClicked, Vec::new()),
            ("click", None) if is_stage => (Opcode::WhenStageClicked, Vec::new()),
            ("click", None) => (Opcode::WhenSpriteClicked, Vec::new()),
            ("clone", None) => (Opcode::WhenStartAsClone, Vec::new()),
            ("key", Some(key)) => (Opcode::WhenKeyPressed, vec![Node::constant(self.words(key)?)]),
            ("backdrop", Some(name)) => {
                (Opcode::WhenBackdropSwitches, vec![Node::constant(self.words(name)?)])
            }
            ("message", Some(name)) => {
                let text = self.words(name)?;
                (Opcode::WhenReceived, vec![Node::Message(self.receive(&text, name.span))])
            }
            (sensor @ ("timer" | "loudness"), Some(level)) => (
                Opcode::WhenGreaterThan,
                vec![Node::constant(sensor.to_uppercase()), self.single(level, Type::Num)],
            ),
            _ => return self.fail(event.span, "a script cannot start like this", HATS),
        };
        Some(Head::Hat(opcode, operands))
    }

    /// Scratch does not tell messages apart by case, so they share the first spelling.
    pub(super) fn message(&mut self, name: &str, span: Span) -> Id {
        let key = if self.options.checks { name.to_uppercase() } else { name.to_owned() };
        *self.messages.entry(key).or_insert_with(|| {
            let id = Id::fresh();
            self.program.messages.insert(id, (name.to_owned(), span.into()));
            id
        })
    }

    pub(super) fn receive(&mut self, name: &str, span: Span) -> Id {
        let id = self.message(name, span);
        self.received.entry(id).or_insert_with(|| name.to_owned());
        id
    }

    pub(super) fn check_messages(&mut self) {
        // A script that could not be read may be the one that waits for it.
        if !self.options.checks || self.skipped_names.contains("message") {
            return;
        }
        for (id, name, span) in std::mem::take(&mut self.sent) {
            if !self.received.contains_key(&id) {
                let otherwise = format!("add a script that starts `on message {name:?}`");
                let hint =
                    self.suggest(&name, self.received.values().map(String::as_str), &otherwise);
                self.report(span, format!("no script waits for the message {name:?}"), hint);
            }
        }
    }
}
