use super::Arguments;
use super::role::{ListEdit, ListReporter};
use crate::limits::{Limit, TEXT_LENGTH};
use crate::native::heap::Spelling;
use crate::native::list::List;
use crate::native::machine::Machine;
use crate::native::program::Expression;
use crate::native::value::{Kind, Value};
use crate::native::writes::Datum;
use crate::watch::Edit;

/// A list, as the target that holds it and its index there.
type ListId = (usize, usize);

impl Machine {
    fn list_among(&self, operands: &[Expression]) -> Option<ListId> {
        operands.iter().find_map(|operand| match operand {
            Expression::List(slot) => self.locate(*slot),
            _ => None,
        })
    }

    fn list_at(&mut self, (target, index): ListId) -> &mut List {
        &mut self.targets[target].lists[index]
    }

    /// The index, from 0, that a value picks among `length` places.
    #[inline]
    fn index(&mut self, position: Value, length: usize) -> Option<usize> {
        let position = if !position.raw().is_nan() {
            position.raw()
        } else if self.heap.is(position, "last") {
            length as f64
        } else if length > 0 && (self.heap.is(position, "random") || self.heap.is(position, "any"))
        {
            self.draw_position(length)
        } else {
            self.heap.number(position)
        };
        Some((position as i64 as usize).wrapping_sub(1)).filter(|index| *index < length)
    }

    pub(super) fn item(&mut self, list: ListId, position: Value) -> Value {
        self.demand_length(list.0, list.1);
        let length = self.list_at(list).length();
        self.index(position, length).map_or(Value::EMPTY, |index| self.list_at(list).items()[index])
    }

    /// Gives whether it missed the list, found it full, or moved items.
    #[inline(never)]
    pub(super) fn list_command(
        &mut self,
        block: ListEdit,
        operands: &[Expression],
        [first, second, third]: Arguments,
    ) -> bool {
        let Some(list) = self.list_among(operands) else { return true };
        if block != ListEdit::DeleteAllOfList {
            self.demand_length(list.0, list.1);
        }
        let length = self.list_at(list).length();
        let grows = matches!(block, ListEdit::AddToList | ListEdit::InsertAtList);
        let is_full = grows && self.list_at(list).is_full();
        if is_full {
            self.note_full(list);
        }
        let (edit, item) = match block {
            ListEdit::AddToList => (Some(Edit::Insert(length + 1)), first),
            ListEdit::InsertAtList => {
                (self.index(second, length + 1).map(|index| Edit::Insert(index + 1)), first)
            }
            ListEdit::DeleteOfList if !self.heap.is(first, "all") => {
                (self.index(first, length).map(|index| Edit::Delete(index + 1)), Value::EMPTY)
            }
            ListEdit::ReplaceItem => {
                (self.index(first, length).map(|index| Edit::Replace(index + 1)), third)
            }
            ListEdit::DeleteOfList | ListEdit::DeleteAllOfList => (Some(Edit::Clear), Value::EMPTY),
        };
        let (Some(edit), (target, index)) = (edit, list) else { return true };
        let list = &mut self.targets[target].lists[index];
        match edit {
            Edit::Insert(position) => self.heap.charge(list.insert(position - 1, item)),
            Edit::Delete(position) => self.heap.charge(list.remove(position - 1)),
            Edit::Replace(position) => list.replace(position - 1, item),
            Edit::Clear | Edit::Set | Edit::Fill => list.clear(),
        }
        self.record(target, Datum::List(index), edit, item);
        is_full
            || block == ListEdit::InsertAtList
            || matches!(edit, Edit::Delete(position) if position != 1 && position != length)
    }

    #[cold]
    fn note_full(&mut self, (target, index): ListId) {
        if self.budget.full_lists.insert((self.targets[target].sprite, index)) {
            self.program.dropped.item_of(&self.sprite_of(target).list_names[index]);
        }
    }

    #[inline(never)]
    pub(super) fn list_reporter(
        &mut self,
        block: ListReporter,
        operands: &[Expression],
        [first, second, _]: Arguments,
    ) -> Value {
        let Some(list) = self.list_among(operands) else { return Value::UNDEFINED };
        self.demand_length(list.0, list.1);
        if !matches!(block, ListReporter::ItemOfList | ListReporter::LengthOfList) {
            self.demand_items(list.0, list.1);
        }
        match block {
            ListReporter::ItemOfList => self.item(list, first),
            ListReporter::ItemNumber => {
                self.search(list, first).map_or(0, |index| index + 1).into()
            }
            ListReporter::ListContains => self.search(list, second).is_some().into(),
            ListReporter::ListContents if self.has_room_for_text() => self.contents(list),
            ListReporter::ListContents => Value::EMPTY,
            ListReporter::LengthOfList => self.list_at(list).length().into(),
        }
    }

    fn search(&mut self, (target, index): ListId, wanted: Value) -> Option<usize> {
        let items = self.targets[target].lists[index].items();
        self.heap.effort += items.len();
        self.heap.position(items, wanted)
    }

    fn contents(&mut self, (target, index): ListId) -> Value {
        let items = self.targets[target].lists[index].items();
        let has_spaces = !items.iter().all(|item| matches!(item.kind(), Kind::Unit(_)));
        let mut units = Vec::new();
        for (position, item) in items.iter().enumerate() {
            units.extend((has_spaces && position > 0).then_some(u16::from(b' ')));
            if *item != Value::UNDEFINED {
                units.extend_from_slice(self.heap.units(*item, &mut Spelling::default()));
            }
            if units.len() > TEXT_LENGTH {
                self.fail(Limit::Text);
                return Value::EMPTY;
            }
        }
        self.heap.effort += items.len();
        self.heap.store(&units)
    }
}
