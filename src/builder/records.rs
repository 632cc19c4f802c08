//! Lists of records, kept as one Scratch list for each field.

use scratchproof_sb3::catalogue::Opcode;

use super::expr::{Operand, operand};
use super::{Bool, Expr, Int, Is, List, Script, Target, Types, Values};
use crate::ir::program::{Initial, Role};
use crate::ir::tree::{Id, Node};

/// A list of records whose fields have the types `F`.
///
/// ```
/// # use scratchproof::prelude::*;
/// # let project = Project::new();
/// # let stage = project.stage();
/// let pupils = stage.records::<(Text, Int)>("pupils", &["name", "score"]);
/// let (_, scores) = pupils.fields();
/// stage.when_flag_clicked(|s| {
///     s.push_record(pupils, ("first", 7));
///     s.replace(scores, 1, 8);
///     let (name, score) = pupils.at(1);
///     s.ask(join(name, score));
/// });
/// # project.build()?;
/// # Ok::<(), BuildError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Records<F: Types> {
    lists: F::Lists,
}

impl<F: Types> Records<F> {
    /// The list of each field, to read, search or replace one field.
    pub fn fields(self) -> F::Lists {
        self.lists
    }

    /// The fields of the record at `position`, from 1. Each evaluates `position` for itself.
    pub fn at(self, position: impl Is<Int>) -> F::Exprs {
        F::items(self.lists, &Expr::compound(vec![operand(position)], |mut nodes| nodes.remove(0)))
    }

    /// The number of records.
    pub fn len(self) -> Expr<Int> {
        let first = F::ids(self.lists).first().copied().map(List::<Int>::new);
        first.map_or(Expr::leaf(Node::constant(0)), List::len)
    }

    /// Whether there are no records.
    pub fn is_empty(self) -> Expr<Bool> {
        self.len().eq(0)
    }
}

impl Target<'_> {
    /// Declares an empty list of records, saved as the lists `name.field`.
    #[track_caller]
    pub fn records<F: Types>(self, name: &str, fields: &[&str]) -> Records<F> {
        let (given, count) = (fields.len(), F::BOOLEANS.len());
        if given != count || given == 0 {
            let message = format!("{name:?} has {given} field names for {count} types");
            self.complain(message, "give at least one type, and a name for each");
        }
        let mut ids = Vec::new();
        for field in (0..count).map(|position| fields.get(position)) {
            let name = field.map_or_else(|| name.to_owned(), |field| format!("{name}.{field}"));
            ids.push(self.add_data(&name, Initial::List(Vec::new()), Role::Declared));
        }
        Records { lists: F::lists(&mut || ids.remove(0)) }
    }
}

/// Lists of records.
impl Script {
    /// Adds a record at the end.
    #[track_caller]
    pub fn push_record<F: Types>(&mut self, records: Records<F>, values: impl Values<F>) {
        for (list, value) in self.saved_fields(records, values.operands()) {
            self.command(Opcode::AddToList, [value, Node::List(list)]);
        }
    }

    /// Inserts a record so that it is at `position`.
    #[track_caller]
    pub fn insert_record<F: Types>(
        &mut self,
        records: Records<F>,
        position: impl Is<Int>,
        values: impl Values<F>,
    ) {
        let position = self.saved("position", operand(position));
        for (list, value) in self.saved_fields(records, values.operands()) {
            self.command(Opcode::InsertAtList, [value, position.clone(), Node::List(list)]);
        }
    }

    /// Replaces the record at `position`.
    #[track_caller]
    pub fn replace_record<F: Types>(
        &mut self,
        records: Records<F>,
        position: impl Is<Int>,
        values: impl Values<F>,
    ) {
        let position = self.saved("position", operand(position));
        for (list, value) in self.saved_fields(records, values.operands()) {
            self.command(Opcode::ReplaceItem, [position.clone(), Node::List(list), value]);
        }
    }

    /// Deletes the record at `position`.
    #[track_caller]
    pub fn remove_record<F: Types>(&mut self, records: Records<F>, position: impl Is<Int>) {
        let position = self.saved("position", operand(position));
        for list in F::ids(records.lists) {
            self.command(Opcode::DeleteOfList, [position.clone(), Node::List(list)]);
        }
    }

    /// Deletes all records.
    #[track_caller]
    pub fn clear_records<F: Types>(&mut self, records: Records<F>) {
        for list in F::ids(records.lists) {
            self.command(Opcode::DeleteAllOfList, [Node::List(list)]);
        }
    }

    /// Every value is evaluated before any list changes, since it may read those lists.
    #[track_caller]
    fn saved_fields<F: Types>(
        &mut self,
        records: Records<F>,
        values: Vec<Operand>,
    ) -> Vec<(Id, Node)> {
        let mut fields = Vec::new();
        for (list, value) in F::ids(records.lists).into_iter().zip(values) {
            fields.push((list, self.saved("field", value)));
        }
        fields
    }
}
