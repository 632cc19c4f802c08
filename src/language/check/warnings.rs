//! Warnings from a run. Under `run` and `test`, an index is tried just before the statement that uses it.

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::source_map::LOG_LIST;

use super::Checker;
use super::inline::is_costly;
use crate::ir::tree::{Action, LoopKind, Node, Statement, splice};
use crate::language::syntax::Span;

/// It holds the places that have given their one warning.
const WARNED_LIST: &str = "scratchproof: warned";

/// A way through one statement's values, in the order in which they are worked out.
struct Search {
    span: Span,
    /// What holds wherever the value at hand counts, such as the left side of an `and`.
    conditions: Vec<Node>,
    /// A call may change anything, so what is read after one cannot be tried before the statement.
    has_called: bool,
    warnings: Vec<Statement>,
}

impl Checker<'_> {
    /// Logs `words` and `value` the first time that all the conditions hold.
    pub(super) fn warning(
        &mut self,
        span: Span,
        mut conditions: Vec<Node>,
        words: &str,
        value: Node,
    ) -> Option<Statement> {
        let is_wanted = self.purpose.testing().warns && self.options.checks;
        if !is_wanted || self.is_in_std(span) || conditions.iter().any(is_costly) {
            return None;
        }
        // Coverage and mutants leave out what comes from `std`.
        let source = Span { file: self.sources.helpers as u32, start: 0, end: 0 }.into();
        let place = self.place_in_words(span);
        let line = Node::block(Join, [Node::constant(format!("{place}: warning: {words}")), value]);
        let (warned, place) = (self.reporting.list(WARNED_LIST), Node::constant(place));
        conditions.push(Node::block(ListContains, [warned, place.clone()]).negated());
        let mut body = vec![
            self.reporting.push(WARNED_LIST, place).at(source),
            self.reporting.push(LOG_LIST, line).at(source),
        ];
        for condition in conditions.into_iter().rev() {
            body = vec![Action::if_then(condition, body).at(source)];
        }
        body.pop()
    }

    pub(super) fn add_warnings(&mut self) {
        if !self.purpose.testing().warns {
            return;
        }
        for number in 0..self.program.routines.len() {
            let mut body = std::mem::take(&mut self.program.routines[number].body);
            splice(&mut body, &mut |statement, body| self.push_with_warnings(statement, body));
            self.program.routines[number].body = body;
        }
    }

    fn push_with_warnings(&mut self, mut statement: Statement, body: &mut Vec<Statement>) {
        let (action, span) = (&mut statement.action, statement.source.span());
        let mut search =
            Search { span, conditions: Vec::new(), has_called: false, warnings: Vec::new() };
        action.nodes().iter().for_each(|node| self.find_indices(node, &mut search));
        // A command's own index is worked out before the value that it stores.
        search.has_called = false;
        match action {
            Action::Command(opcode, operands) => self.try_index(*opcode, operands, &mut search),
            Action::Loop { kind: LoopKind::Until(_), step, .. } => {
                step.extend(search.warnings.iter().cloned())
            }
            _ => {}
        }
        body.extend(search.warnings);
        body.push(statement);
    }

    fn find_indices(&mut self, node: &Node, search: &mut Search) {
        let outer = search.conditions.len();
        for operand in node.operands() {
            self.find_indices(operand, search);
            match node {
                Node::Block(And, _) => search.conditions.push(operand.clone()),
                Node::Block(Or, _) => search.conditions.push(operand.clone().negated()),
                _ => {}
            }
        }
        search.conditions.truncate(outer);
        match node {
            Node::Block(opcode, operands) => self.try_index(*opcode, operands, search),
            Node::Call(id, _) => search.has_called |= !self.functions.pure.contains(id),
            _ => {}
        }
    }

    fn try_index(&mut self, opcode: Opcode, operands: &[Node], search: &mut Search) {
        let ranges = match (opcode, operands) {
            _ if search.has_called => return,
            (LetterOf, [at, text]) => {
                let last = Node::block(LengthOf, [text.clone()]);
                vec![("the text has no letter ".to_owned(), at.clone(), last)]
            }
            (ItemOfList | ReplaceItem | DeleteOfList, [at, Node::List(id), ..])
            | (InsertAtList, [_, at, Node::List(id)]) => {
                let name = self.program.data.get(id).map_or("", |list| list.name.as_str());
                let range = |noun, at, last| (format!("`{name}` has no {noun} "), at, last);
                let length = Node::block(LengthOfList, [Node::List(*id)]);
                match self.grids.coordinates(*id, at) {
                    Some([(y, rows), (x, columns)]) => vec![
                        range("row", y, Node::constant(rows as f64)),
                        range("column", x, Node::constant(columns as f64)),
                    ],
                    None if opcode == InsertAtList => {
                        let last = Node::block(Add, [length, Node::constant(1)]);
                        vec![range("place", at.clone(), last)]
                    }
                    None => vec![range("item", at.clone(), length)],
                }
            }
            _ => return,
        };
        for (words, at, last) in ranges {
            let is_below = Node::block(LessThan, [at.clone(), Node::constant(1)]);
            let is_outside =
                Node::block(Or, [is_below, Node::block(GreaterThan, [at.clone(), last])]);
            // Scratch has words for the positions of a list.
            let known = if opcode == LetterOf { "" } else { "(last) (random) (any) (all)" };
            let word = Node::block(Join, [at.clone(), Node::constant(")")]);
            let word = Node::block(Join, [Node::constant("("), word]);
            let is_no_word = Node::block(Contains, [Node::constant(known), word]).negated();
            let conditions =
                [is_outside, is_no_word].into_iter().chain(search.conditions.clone()).collect();
            search.warnings.extend(self.warning(search.span, conditions, &words, at));
        }
    }
}
