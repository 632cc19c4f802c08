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
                self.report(row.span, "this row does not fit the grid", hint);
                return None;
            }
            if let Some((deeper, _)) = inner.iter().find(|(cell, _)| is_list_literal(cell)) {
                self.report(
                    deeper.span,
                    "a grid cannot hold lists",
                    "it has rows and columns only",
                );
                return None;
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
        let fits = (0.0..=LIST_ITEMS as f64).contains(&count);
        if !fits {
            let hint = format!("a list has from 0 to {LIST_ITEMS} items");
            self.report(span, format!("no list has {count} items"), hint);
        }
        fits.then_some(count as usize)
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
        is_list_literal(value) || self.list(value).is_some() || self.grid(value).is_some()
    }

    /// The type of a list's items, if it shows one, and its shape. Nothing is added or reported.
    pub(super) fn foreseen(&mut self, value: &Expression) -> (Option<Type>, Option<Shape>) {
        if let Some((cells, shape)) = self.grid(value) {
            return (Some(cells.kind), Some(shape));
        }
        if !is_list_literal(value) {
            return (Some(self.list(value).map_or(Type::Unknown, |list| list.kind)), None);
        }
        let (problems, locals) = (self.problems.len(), self.frame.locals.len());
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
        self.problems.truncate(problems);
        self.frame.locals.truncate(locals);
        (kind, shape)
    }

    pub(super) fn assign_list(&mut self, list: &Stored, shape: Option<Shape>, value: &Expression) {
        self.note_change(&list.ids);
        if let (Form::Repeated(item, count), None) = (&*value.form, shape)
            && !is_list_literal(item)
        {
            return self.fill_list(list, item, |this| this.single(count, Type::Int));
        }
        if is_list_literal(value) {
            let Some((runs, given)) = self.written_items(value) else { return };
            match runs[..] {
                _ if !self.require_shape(given, shape, value.span) => {}
                [(item, count @ 2..)] => {
                    self.fill_list(list, item, |_| Node::constant(count as f64))
                }
                _ => self.push_anew(list, &runs, value.span),
            }
            return;
        }
        let grid = self.grid(value).map(|(cells, shape)| (cells, Some(shape)));
        let Some((from, given)) = grid.or_else(|| Some((self.required_list(value)?, None))) else {
            return;
        };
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

    fn fill_list(
        &mut self,
        list: &Stored,
        item: &Expression,
        count: impl FnOnce(&mut Self) -> Node,
    ) {
        let fields = self.nodes_to_store(item, list.kind);
        let mut count = count(self);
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
