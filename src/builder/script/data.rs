//! Commands on variables and lists.

use scratchproof_sb3::catalogue::Opcode;

use super::Script;
use crate::builder::{Int, Is, List, Monitored, Numeric, Type, Value, Var};
use crate::ir::tree::{Action, Node};

/// Variables and lists.
impl Script {
    /// Declares a variable that lasts to the end of the enclosing branch. Each call of a custom
    /// block has its own, even under recursion or when several scripts are in the block at once.
    #[track_caller]
    pub fn local<V: Value>(&mut self, name: &str, value: V) -> Var<V::Type> {
        let value = self.place(value);
        Var::new(self.declare(name, value))
    }

    /// `set`
    #[track_caller]
    pub fn set<T: Type>(&mut self, variable: Var<T>, value: impl Is<T>) {
        let value = self.place(value);
        self.add(Action::Set(variable.id, value));
    }

    /// `change`
    #[track_caller]
    pub fn change<T: Numeric>(&mut self, variable: Var<T>, by: impl Is<T>) {
        let by = self.place(by);
        self.add(Action::Change(variable.id, by));
    }

    /// `add to` the end of a list. Scratch drops items past 200,000.
    #[track_caller]
    pub fn push<T: Type>(&mut self, list: List<T>, item: impl Is<T>) {
        let item = self.place(item);
        self.command(Opcode::AddToList, [item, Node::List(list.id)]);
    }

    /// `insert at`
    #[track_caller]
    pub fn insert<T: Type>(&mut self, list: List<T>, position: impl Is<Int>, item: impl Is<T>) {
        let (position, item) = (self.place(position), self.place(item));
        self.command(Opcode::InsertAtList, [item, position, Node::List(list.id)]);
    }

    /// `replace item`
    #[track_caller]
    pub fn replace<T: Type>(&mut self, list: List<T>, position: impl Is<Int>, item: impl Is<T>) {
        let (position, item) = (self.place(position), self.place(item));
        self.command(Opcode::ReplaceItem, [position, Node::List(list.id), item]);
    }

    /// `delete of`
    #[track_caller]
    pub fn remove<T: Type>(&mut self, list: List<T>, position: impl Is<Int>) {
        let position = self.place(position);
        self.command(Opcode::DeleteOfList, [position, Node::List(list.id)]);
    }

    /// `delete all of`
    #[track_caller]
    pub fn clear<T: Type>(&mut self, list: List<T>) {
        self.command(Opcode::DeleteAllOfList, [Node::List(list.id)]);
    }

    /// `show variable` or `show list`
    #[track_caller]
    pub fn show_monitor(&mut self, shown: impl Monitored) {
        self.monitor_command(shown.field(), Opcode::ShowVariable, Opcode::ShowList);
    }

    /// `hide variable` or `hide list`
    #[track_caller]
    pub fn hide_monitor(&mut self, shown: impl Monitored) {
        self.monitor_command(shown.field(), Opcode::HideVariable, Opcode::HideList);
    }

    #[track_caller]
    fn monitor_command(&mut self, field: Node, for_variable: Opcode, for_list: Opcode) {
        self.command(if matches!(field, Node::List(_)) { for_list } else { for_variable }, [field]);
    }
}
