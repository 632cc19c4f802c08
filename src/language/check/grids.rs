//! Grids. A grid is one Scratch list, which holds row after row.

use std::collections::BTreeMap;

use scratchproof_sb3::catalogue::Opcode::{Add, Multiply, Subtract};

use super::Checker;
use super::places::Place;
use super::scopes::{Binding, Stored};
use super::types::{Type, Value};
use crate::ir::tree::{Id, Node};
use crate::language::syntax::{Expression, Form, Name};
use crate::passes::folded;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
}

impl Shape {
    /// As wide as can be, so that no use of it is blamed.
    pub const UNKNOWN: Shape = Shape { rows: 1 << 20, columns: 1 << 20 };
}

/// What is known of grids, by their lists.
#[derive(Default)]
pub struct Grids {
    shapes: BTreeMap<Id, Shape>,
    /// Each position that the source names, with its row and its column.
    cells: BTreeMap<Id, Vec<[Node; 3]>>,
}

impl Grids {
    /// The row and the column of a position, each with the last that there is.
    pub fn coordinates(&self, list: Id, position: &Node) -> Option<[(Node, usize); 2]> {
        let [_, y, x] = self.cells.get(&list)?.iter().find(|cell| cell[0] == *position)?;
        let shape = self.shapes.get(&list)?;
        Some([(y.clone(), shape.rows), (x.clone(), shape.columns)])
    }
}

impl Checker<'_> {
    /// The list that a name stands for, with its shape if it is a grid.
    pub(super) fn whole_list(&mut self, name: &Expression) -> Option<(Stored, Option<Shape>)> {
        let name = self.path(name)?;
        let Binding::List(list, shape) = self.binding(&name)? else { return None };
        self.grids.shapes.extend(list.ids.iter().filter_map(|id| Some((*id, shape?))));
        Some((list, shape))
    }

    fn grid(&mut self, expression: &Expression) -> Option<(Stored, Shape)> {
        self.whole_list(expression).and_then(|(cells, shape)| Some((cells, shape?)))
    }

    /// The list, or with `wants_grid` the grid, that must stand here. `None` follows a report.
    pub(super) fn required_list(&mut self, name: &Expression, wants_grid: bool) -> Option<Stored> {
        let found = self.whole_list(name);
        if found.is_none() && self.value(name).kind == Type::Unknown {
            return None;
        }
        let (message, hint) = match found {
            Some((list, shape)) if shape.is_some() == wants_grid => return Some(list),
            _ if wants_grid => ("this is not a grid", "name one, such as `[[0; 10]; 20]`"),
            None => ("this is not a list", "name a `list`"),
            Some(_) => (
                "this is a grid, but a list is needed here",
                "a function takes one with `grid`, as in `fn wipe(cells: grid int)`",
            ),
        };
        self.fail(name.span, message, hint)
    }

    /// A function is copied for each grid that it is given, and so knows the size.
    pub(super) fn given_shape(&self, cells: &Stored) -> Shape {
        let shape = cells.ids.first().and_then(|id| self.grids.shapes.get(id));
        shape.copied().unwrap_or(Shape::UNKNOWN)
    }

    /// `grid[y][x]`, if `row` is `grid[y]`.
    pub(super) fn cell(&mut self, row: &Expression, x: &Expression) -> Option<Place> {
        let Form::Index(grid, y) = &*row.form else { return None };
        let (stored, Shape { rows, columns }) = self.grid(grid)?;
        let (y, x) = (self.coordinate(y, rows, "rows"), self.coordinate(x, columns, "columns"));
        let (row, column) = (y.clone(), x.clone());
        let width = columns as f64;
        let plus = |node, number: f64| match number {
            0.0 => node,
            _ => Node::block(Add, [node, Node::constant(number)]),
        };
        let position = match (y.as_number(), x.as_number()) {
            (Some(y), Some(x)) => Node::constant((y - 1.0) * width + x),
            (Some(y), None) => plus(x, (y - 1.0) * width),
            (None, Some(x)) => plus(Node::block(Multiply, [y, Node::constant(width)]), x - width),
            (None, None) => {
                let above = Node::block(Subtract, [y, Node::constant(1)]);
                Node::block(Add, [Node::block(Multiply, [above, Node::constant(width)]), x])
            }
        };
        for id in stored.ids.iter().filter(|_| self.purpose.testing().warns) {
            let cell = [position.clone(), row.clone(), column.clone()];
            self.grids.cells.entry(*id).or_default().push(cell);
        }
        Some(Place { stored, position: Some(position) })
    }

    fn coordinate(&mut self, written: &Expression, count: usize, noun: &str) -> Node {
        let node = self.single(written, Type::Int);
        let Some(number) = folded(node.clone()).as_number() else { return node };
        if self.options.checks && !(1.0..=count as f64).contains(&number) {
            let message = format!("this grid has {noun} 1 to {count}");
            self.report(written.span, message, "the row comes first, and both count from 1");
        }
        Node::constant(number.clamp(1.0, count as f64))
    }

    /// `grid.len()` or `grid[y].len()`, if it is one of them.
    pub(super) fn grid_length(&mut self, receiver: &Expression, name: &Name) -> Option<Value> {
        let length = |count: usize| Value::new(Type::Int, Node::constant(count as f64));
        match &*receiver.form {
            _ if name.text != "len" => None,
            Form::Index(grid, y) => {
                let (_, shape) = self.grid(grid)?;
                let y = self.coordinate(y, shape.rows, "rows");
                Some(self.inline(|this| {
                    if y.needs_statements() {
                        this.saved("row", y);
                    }
                    length(shape.columns)
                }))
            }
            _ => self.grid(receiver).map(|(_, shape)| length(shape.rows)),
        }
    }
}
