//! Lists as wholes: those that are written out, those that never change, and assigning one.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::limits::LIST_ITEMS;
use scratchproof_sb3::model::Scalar;

use super::Checker;
use super::grids::Shape;
use super::scopes::Stored;
use super::types::{Type, Value};
use crate::ir::program::Initial;
use crate::ir::tree::{Action, Id, Node};
use crate::language::syntax::{Expression, Form, Span};
use crate::passes::folded;

/// Items, each with how often it stands in a row.
pub type Runs<'e> = Vec<(&'e Expression, usize)>;

pub fn is_list_literal(expression: &Expression) -> bool {
    matches!(*expression.form, Form::List(_) | Form::Repeated(..))
}

impl Checker<'_> {
    /// The items of a list in brackets, or the cells and the shape of a grid. `None` follows a report.
    pub(super) fn written_items<'e>(
        &mut self,
        list: &'e Expression,
    ) -> Option<(Runs<'e>, Option<Shape>)> {
        let outer = self.runs(list)?;
        if !outer.iter().any(|(item, _)| is_list_literal(item)) {
            return Some((outer, None));
        }
        let (mut cells, mut shape) = (Vec::new(), Shape { rows: 0, columns: 0 });
        for (row, times) in outer {
            let inner = if is_list_literal(row) { self.runs(row)? } else { Vec::new() };
            let columns = inner.iter().map(|(_, count)| count).sum();
            if columns == 0 || times == 0 || shape.rows > 0 && columns != shape.columns {
                let hint = "a grid has at least one row, and all its rows are lists of one length";
                return self.fail(row.span, "this row does not fit the grid", hint);
            }
            if let Some((deeper, _)) = inner.iter().find(|(cell, _)| is_list_literal(cell)) {
                let hint = "it has rows and columns only";
                return self.fail(deeper.span, "a grid cannot hold lists", hint);
            }
            shape = Shape { rows: shape.rows + times, columns };
            self.item_count(shape.rows as f64 * columns as f64, list.span)?;
            match inner[..] {
                [(cell, count)] => cells.push((cell, count * times)),
                _ => cells.extend(inner.repeat(times)),
            }
        }
        Some((cells, Some(shape)))
    }

    fn runs<'e>(&mut self, list: &'e Expression) -> Option<Runs<'e>> {
        match &*list.form {
            Form::Repeated(item, count) => {
                let value = self.constant(count);
                let number = self.operand(value, Type::Int, count.span).as_number()?;
                Some(vec![(item, self.item_count(number, count.span)?)])
            }
            Form::List(items) => Some(items.iter().map(|item| (item, 1)).collect()),
            _ => None,
        }
    }

    fn item_count(&mut self, count: f64, span: Span) -> Option<usize> {
        if (0.0..=LIST_ITEMS as f64).contains(&count) {
            return Some(count as usize);
        }
        let hint = format!("a list has from 0 to {LIST_ITEMS} items");
        self.fail(span, format!("no list has {count} items"), &hint)
    }

    fn constant_items(&self, list: Id) -> Option<&[Scalar]> {
        match &self.program.data.get(self.program.constant_lists.get(&list)?)?.initial {
            Initial::List(items) => Some(items),
            Initial::Variable(_) => None,
        }
    }

    pub(super) fn constant_length(&self, list: &Stored) -> Option<Node> {
        Some(Node::constant(self.constant_items(*list.ids.first()?)?.len() as f64))
    }

    pub(super) fn constant_item(&self, list: Id, position: &Node) -> Option<Node> {
        let items = self.constant_items(list)?;
        let index = (folded(position.clone()).as_number()? as usize).checked_sub(1)?;
        items.get(index).cloned().map(Node::Constant)
    }

    pub(super) fn is_whole_list(&mut self, value: &Expression) -> bool {
        is_list_literal(value) || self.whole_list(value).is_some()
    }

    /// The type of a list's items, if it shows one, and its shape. Nothing is added or reported.
    pub(super) fn foreseen(&mut self, value: &Expression) -> (Option<Type>, Option<Shape>) {
        if !is_list_literal(value) {
            let found = self.whole_list(value).map(|(list, shape)| (Some(list.kind), shape));
            return found.unwrap_or((Some(Type::Unknown), None));
        }
        let (mistakes, locals) = (self.mistakes.len(), self.frame.locals.len());
        let written = match &*value.form {
            Form::Repeated(item, _) if !is_list_literal(item) => Some((vec![(item, 1)], None)),
            _ => self.written_items(value),
        };
        let (mut kind, shape) = match &written {
            Some((_, shape)) => (None, *shape),
            None => (Some(Type::Unknown), None),
        };
        self.branch(|this| {
            let kinds =
                written.iter().flat_map(|(runs, _)| runs).map(|(it, _)| this.value(it).kind);
            kind = kind.or(kinds.reduce(Type::widened));
        });
        self.mistakes.truncate(mistakes);
        self.frame.locals.truncate(locals);
        (kind, shape)
    }

    pub(super) fn assign_list(&mut self, list: &Stored, shape: Option<Shape>, value: &Expression) {
        self.note_change(&list.ids);
        if let (Form::Repeated(item, count), None) = (&*value.form, shape)
            && !is_list_literal(item)
        {
            let fields = self.nodes_to_store(item, list.kind);
            let count = self.single(count, Type::Int);
            return self.fill_list(list, fields, count);
        }
        if is_list_literal(value) {
            let Some((runs, given)) = self.written_items(value) else { return };
            match runs[..] {
                _ if !self.require_shape(given, shape, value.span) => {}
                [(item, count @ 2..)] => {
                    let fields = self.nodes_to_store(item, list.kind);
                    self.fill_list(list, fields, Node::constant(count as f64))
                }
                _ => self.push_anew(list, &runs, value.span),
            }
            return;
        }
        let given = self.whole_list(value).and_then(|(_, shape)| shape);
        let Some(from) = self.required_list(value, given.is_some()) else { return };
        if self.require_shape(given, shape, value.span)
            && self.require_list_fit(from.kind, list.kind, value.span)
        {
            for (from, to) in from.ids.iter().zip(&list.ids).filter(|(from, to)| from != to) {
                let block = self.helper("copy list", vec![column(*from), column(*to)]);
                self.add(Action::Call(block, Vec::new()));
            }
        }
    }

    fn require_shape(&mut self, given: Option<Shape>, wanted: Option<Shape>, span: Span) -> bool {
        let describe = |shape| match shape {
            Some(Shape { rows, columns }) => format!("a grid of {rows} by {columns}"),
            None => "a list".to_owned(),
        };
        let is_unknown = [given, wanted].contains(&Some(Shape::UNKNOWN));
        if given != wanted && !is_unknown {
            let message =
                format!("this is {}, but {} is needed here", describe(given), describe(wanted));
            self.report(span, message, "a grid keeps the size that it is declared with");
        }
        given == wanted
    }

    fn fill_list(&mut self, list: &Stored, fields: Vec<Node>, mut count: Node) {
        if list.ids.len() > 1 {
            count = self.saved("count", count);
        }
        for (id, field) in list.ids.iter().zip(fields) {
            let block = self.helper("fill list", vec![column(*id)]);
            self.add(Action::Call(block, vec![field, count.clone()]));
        }
    }

    fn push_anew(&mut self, list: &Stored, runs: &Runs, span: Span) {
        /// Each takes a block.
        const MAX_PUSHES: usize = 1_000;
        if runs.iter().map(|(_, count)| count).sum::<usize>() > MAX_PUSHES {
            let message = format!("a script can write out at most {MAX_PUSHES} items");
            return self.report(span, message, "keep them in a `const`, and assign that");
        }
        let mut items = Vec::new();
        for (item, count) in runs {
            let value = self.value_to_store(item);
            items.push((self.fitted(value, list.kind, item.span), *count));
        }
        // They are worked out before the list is emptied, if that could show.
        let is_own = |node: &Node| matches!(node, Node::List(id) if list.ids.contains(id));
        let must_save = |node: &Node| super::inline::is_costly(node) || node.any(&is_own);
        if items.iter().flat_map(|(nodes, _)| nodes).any(must_save) {
            for (nodes, _) in &mut items {
                *nodes =
                    self.settled(Value { kind: list.kind, nodes: std::mem::take(nodes) }).nodes;
            }
        }
        for (field, id) in list.ids.iter().enumerate() {
            self.add(Action::Command(Opcode::DeleteAllOfList, vec![Node::List(*id)]));
            for (nodes, count) in &items {
                for node in std::iter::repeat_n(nodes[field].clone(), *count) {
                    self.add(Action::Command(Opcode::AddToList, vec![node, Node::List(*id)]));
                }
            }
        }
    }
}

pub fn column(id: Id) -> Stored {
    Stored { kind: Type::Any, ids: vec![id] }
}
