//! Scripts as trees. Types have done their work by now, so nothing here carries one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use scratchproof_sb3::catalogue::{Opcode, Shape};
use scratchproof_sb3::model::Scalar;

use crate::error::Source;

/// How deep blocks may nest. The passes recurse, and so does the editor.
pub const MAX_NESTING: u32 = 200;

/// Names a declaration. Ids are unique in the process, so a handle from another project is seen
/// to be foreign. They rise in order of declaration, and their values never reach the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Id(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What fills a slot of a block.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A typed-in value or a menu's choice.
    Constant(Scalar),
    /// A variable or a local. In a field, it is named rather than read.
    Variable(Id),
    Argument(Id),
    List(Id),
    Message(Id),
    /// A sprite or the stage, in a menu.
    Target(Id),
    /// A reporter, with one operand for each of its slots in the catalogue.
    Block(Opcode, Vec<Node>),
    /// A custom block that returns a value.
    Call(Id, Vec<Node>),
    /// Of two operands, the second if it compares so with the first, else the first.
    Extreme(Opcode, Vec<Node>),
    /// A reporter, hat or shadow that is spelled out, with one operand for each of its slots.
    General(Box<General>, Vec<Node>),
    /// A slot with nothing in it, not even a shadow.
    Empty,
    /// Stands for an expression that was nested too deeply to keep.
    TooDeep,
}

/// Any block at all, as the file spells it. The passes assume nothing about what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct General {
    pub opcode: String,
    pub slots: Vec<GeneralSlot>,
    pub mutation: Vec<(String, String)>,
    pub is_shadow: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GeneralSlot {
    pub name: String,
    pub is_field: bool,
}

impl Node {
    pub fn constant(value: impl Into<Scalar>) -> Self {
        Node::Constant(value.into())
    }

    pub fn block<const N: usize>(opcode: Opcode, operands: [Node; N]) -> Self {
        Node::Block(opcode, operands.into())
    }

    /// Reads a stored boolean. The editor allows only pointed blocks in a condition, and a saved
    /// variable may hold the text `true`.
    pub fn as_condition(stored: Node) -> Self {
        Node::block(Opcode::Equals, [stored, Node::constant("true")])
    }

    /// A constant as a shadow of its own, which is saved just as it is.
    pub fn typed_in(constant: Node) -> Self {
        let slots = vec![GeneralSlot { name: "TEXT".to_owned(), is_field: true }];
        let opcode = Opcode::TextLiteral.name().to_owned();
        let shadow = General { opcode, slots, mutation: Vec::new(), is_shadow: true };
        Node::General(Box::new(shadow), vec![constant])
    }

    pub fn negated(self) -> Self {
        match self {
            Node::Block(Opcode::Not, mut operands) if operands.len() == 1 => operands.remove(0),
            condition => Node::block(Opcode::Not, [condition]),
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Node::Constant(value) => value.as_number(),
            _ => None,
        }
    }

    pub fn is_shadow(&self) -> bool {
        matches!(self, Node::General(block, _) if block.is_shadow)
    }

    /// Whether it may have another value after a call.
    pub fn is_computed(&self) -> bool {
        match self {
            Node::Block(..) | Node::Variable(_) | Node::Call(..) | Node::Extreme(..) => true,
            other => matches!(other, Node::General(block, _) if !block.is_shadow),
        }
    }

    pub fn operands(&self) -> &[Node] {
        match self {
            Node::Block(_, operands)
            | Node::Call(_, operands)
            | Node::Extreme(_, operands)
            | Node::General(_, operands) => operands,
            _ => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Node] {
        match self {
            Node::Block(_, operands)
            | Node::Call(_, operands)
            | Node::Extreme(_, operands)
            | Node::General(_, operands) => operands,
            _ => &mut [],
        }
    }

    /// Visits this node and all below it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        self.operands().iter().for_each(|operand| operand.walk(visit));
    }

    /// Visits all nodes below this one, and then this one.
    pub fn rewrite(&mut self, visit: &mut impl FnMut(&mut Node)) {
        self.operands_mut().iter_mut().for_each(|operand| operand.rewrite(visit));
        visit(self);
    }

    pub fn any(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.any(test))
    }

    /// Whether it holds a call, `min` or `max`, which become statements of their own.
    pub fn needs_statements(&self) -> bool {
        self.any(&|node| matches!(node, Node::Call(..) | Node::Extreme(..)))
    }

    /// Whether evaluating it may draw from the random stream, and so may not be moved or dropped.
    pub fn is_random(&self) -> bool {
        self.any(&|node| match (node, node.operands()) {
            (Node::Block(Opcode::ItemOfList, _), [Node::Constant(at), _]) => means_random_item(at),
            _ => matches!(node, Node::Block(Opcode::Random, _) | Node::General(..)),
        })
    }
}

pub fn means_random_item(position: &Scalar) -> bool {
    matches!(position.as_text(), Some("random" | "any"))
}

/// Whether the value is sure to be `true` or `false`.
pub fn is_condition(node: &Node) -> bool {
    match node {
        Node::Block(opcode, _) => opcode.shape() == Shape::Boolean,
        other => matches!(other, Node::Constant(Scalar::Bool(_))),
    }
}

/// What reads `value` back from a local.
pub fn held_in(local: Id, value: &Node) -> Node {
    let stored = Node::Variable(local);
    if is_condition(value) { Node::as_condition(stored) } else { stored }
}

/// How many numbers a range has. `start` is the value of `first`, if that is known.
pub fn range_length(start: Option<f64>, first: Node, last: Node) -> Node {
    match start {
        Some(1.0) => last,
        Some(start) => Node::block(Opcode::Add, [last, Node::constant(1.0 - start)]),
        None => {
            let gap = Node::block(Opcode::Subtract, [last, first]);
            Node::block(Opcode::Add, [gap, Node::constant(1)])
        }
    }
}

/// A command and the place in the source that added it.
#[derive(Clone, Debug)]
pub struct Statement {
    pub action: Action,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// The first `Set` of a local declares it.
    Set(Id, Node),
    Change(Id, Node),
    /// Any other command without branches, with one operand for each of its slots.
    Command(Opcode, Vec<Node>),
    Call(Id, Vec<Node>),
    If {
        condition: Node,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// `step` follows the body even after a `Continue`.
    Loop {
        kind: LoopKind,
        body: Vec<Statement>,
        step: Vec<Statement>,
    },
    /// It may wait, and may run its branches any number of times. No jump leaves them.
    General {
        block: Box<General>,
        operands: Vec<Node>,
        first: Vec<Statement>,
        second: Vec<Statement>,
    },
    Break,
    Continue,
    /// Leaves the script or custom block; a value names the block that it was meant for.
    Return(Option<(Id, Node)>),
    /// Is pinned to the next block.
    Comment(String),
}

#[derive(Clone, Debug)]
pub enum LoopKind {
    Repeat(Node),
    Until(Node),
    Forever,
}

impl Action {
    pub fn at(self, source: Source) -> Statement {
        Statement { action: self, source }
    }

    pub fn if_then(condition: Node, then: Vec<Statement>) -> Self {
        Action::If { condition, then, otherwise: Vec::new() }
    }

    pub fn looping(kind: LoopKind, body: Vec<Statement>) -> Self {
        Action::Loop { kind, body, step: Vec::new() }
    }

    /// A loop that counts `counter` up to `last`. `start` is the counter's value, if that is known.
    pub fn counting(
        counter: Id,
        start: Option<f64>,
        last: Node,
        body: Vec<Statement>,
        source: Source,
    ) -> Self {
        let times = range_length(start, Node::Variable(counter), last);
        let step = vec![Action::Change(counter, Node::constant(1)).at(source)];
        Action::Loop { kind: LoopKind::Repeat(times), body, step }
    }

    /// The expressions in the statement's own slots.
    pub fn nodes(&self) -> &[Node] {
        match self {
            Action::Command(_, nodes)
            | Action::Call(_, nodes)
            | Action::General { operands: nodes, .. } => nodes,
            Action::Set(_, node)
            | Action::Change(_, node)
            | Action::If { condition: node, .. }
            | Action::Loop { kind: LoopKind::Repeat(node) | LoopKind::Until(node), .. }
            | Action::Return(Some((_, node))) => std::slice::from_ref(node),
            _ => &[],
        }
    }

    pub fn nodes_mut(&mut self) -> &mut [Node] {
        match self {
            Action::Command(_, nodes)
            | Action::Call(_, nodes)
            | Action::General { operands: nodes, .. } => nodes,
            Action::Set(_, node)
            | Action::Change(_, node)
            | Action::If { condition: node, .. }
            | Action::Loop { kind: LoopKind::Repeat(node) | LoopKind::Until(node), .. }
            | Action::Return(Some((_, node))) => std::slice::from_mut(node),
            _ => &mut [],
        }
    }

    /// Lets `visit` change every node in the statement's own slots, inner ones first.
    pub fn rewrite_nodes(&mut self, visit: &mut impl FnMut(&mut Node)) {
        self.nodes_mut().iter_mut().for_each(|node| node.rewrite(visit));
    }

    pub fn branches(&self) -> impl Iterator<Item = &Vec<Statement>> {
        match self {
            Action::If { then: first, otherwise: second, .. }
            | Action::General { first, second, .. }
            | Action::Loop { body: first, step: second, .. } => Some([first, second]),
            _ => None,
        }
        .into_iter()
        .flatten()
    }

    pub fn branches_mut(&mut self) -> impl Iterator<Item = &mut Vec<Statement>> {
        match self {
            Action::If { then: first, otherwise: second, .. }
            | Action::General { first, second, .. }
            | Action::Loop { body: first, step: second, .. } => Some([first, second]),
            _ => None,
        }
        .into_iter()
        .flatten()
    }

    /// The variable that the statement writes.
    pub fn written(&self) -> Option<Id> {
        match self {
            Action::Set(id, _) | Action::Change(id, _) => Some(*id),
            _ => None,
        }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Action::Comment(_))
    }

    /// Whether this statement, or one inside it, passes `test`.
    pub fn any(&self, test: &impl Fn(&Action) -> bool) -> bool {
        test(self) || self.branches().flatten().any(|inner| inner.action.any(test))
    }

    /// Whether a `Break` in here leaves the loop around this statement.
    pub fn breaks(&self) -> bool {
        match self {
            Action::If { .. } => self.branches().flatten().any(|inner| inner.action.breaks()),
            other => matches!(other, Action::Break),
        }
    }

    /// Whether it is a cap that nothing runs past, as the original sprite does past `delete this clone`.
    pub fn is_way_out(&self) -> bool {
        self.cap().is_some() && !matches!(self, Action::Command(Opcode::DeleteClone, _))
    }

    /// The name of the block, if nothing may be attached below it.
    pub fn cap(&self) -> Option<&'static str> {
        match self {
            Action::Break => Some("break"),
            Action::Continue => Some("continue"),
            Action::Return(_) => Some("return"),
            Action::Command(Opcode::DeleteClone, _) => Some("delete this clone"),
            Action::Command(Opcode::Stop, choice) if *choice == [Node::constant("all")] => {
                Some("stop all")
            }
            Action::Command(Opcode::Stop, choice) if *choice == [Node::constant("this script")] => {
                Some("stop this script")
            }
            Action::Loop { kind: LoopKind::Forever, body, .. } => {
                (!body.iter().any(|inner| inner.action.breaks())).then_some("forever")
            }
            _ => None,
        }
    }
}

/// Visits every statement of `body`, at any depth, in source order.
pub fn walk<'a>(body: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in body {
        visit(statement);
        statement.action.branches().for_each(|branch| walk(branch, visit));
    }
}

/// Visits every node in `body`.
pub fn walk_nodes<'a>(body: &'a [Statement], visit: &mut impl FnMut(&'a Node)) {
    walk(body, &mut |statement| statement.action.nodes().iter().for_each(|node| node.walk(visit)));
}

/// Visits every variable in these expressions.
pub fn each_variable(nodes: &[Node], mut visit: impl FnMut(Id)) {
    for node in nodes {
        node.walk(&mut |node| {
            if let Node::Variable(id) = node {
                visit(*id);
            }
        });
    }
}

/// How many statements of `body` write each variable, and how many slots read it.
pub fn uses(body: &[Statement]) -> BTreeMap<Id, (usize, usize)> {
    let mut uses = BTreeMap::<Id, (usize, usize)>::new();
    walk(body, &mut |Statement { action, .. }| {
        action.written().into_iter().for_each(|id| uses.entry(id).or_default().0 += 1);
        each_variable(action.nodes(), |id| uses.entry(id).or_default().1 += 1);
    });
    uses
}

/// Lets `visit` change every statement of `body`, inner ones first.
pub fn rewrite(body: &mut [Statement], visit: &mut impl FnMut(&mut Action)) {
    for statement in body {
        statement.action.branches_mut().for_each(|branch| rewrite(branch, visit));
        visit(&mut statement.action);
    }
}

/// Lets `visit` put any statements in the place of each one in `body`, inner ones first.
pub fn splice(body: &mut Vec<Statement>, visit: &mut impl FnMut(Statement, &mut Vec<Statement>)) {
    for mut statement in std::mem::take(body) {
        statement.action.branches_mut().for_each(|branch| splice(branch, visit));
        visit(statement, body);
    }
}

/// Gives data, parameters and custom blocks the ids that `new` has for them.
pub fn rename(body: &mut [Statement], new: &BTreeMap<Id, Id>) {
    let replace = |id: &mut Id| *id = *new.get(id).unwrap_or(id);
    rewrite(body, &mut |action| {
        if let Action::Set(id, _)
        | Action::Change(id, _)
        | Action::Call(id, _)
        | Action::Return(Some((id, _))) = action
        {
            replace(id);
        }
        action.rewrite_nodes(&mut |node| {
            if let Node::Variable(id) | Node::Argument(id) | Node::List(id) | Node::Call(id, _) =
                node
            {
                replace(id);
            }
        });
    });
}

/// The custom block of each call in `body`.
pub fn callees(body: &[Statement]) -> Vec<Id> {
    let mut called = Vec::new();
    walk_nodes(body, &mut |node| {
        if let Node::Call(id, _) = node {
            called.push(*id);
        }
    });
    walk(body, &mut |statement| {
        if let Action::Call(id, _) = statement.action {
            called.push(id);
        }
    });
    called
}

/// `start` and all that `next` leads to from there, at any remove.
pub fn closure<Next: IntoIterator<Item = Id>>(
    start: impl IntoIterator<Item = Id>,
    next: impl Fn(Id) -> Next,
) -> BTreeSet<Id> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(start));
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(next(id));
        }
    }
    found
}

/// The last statement that is not a comment.
pub fn last_action(body: &[Statement]) -> Option<&Action> {
    body.iter().rev().map(|statement| &statement.action).find(|action| !action.is_comment())
}
