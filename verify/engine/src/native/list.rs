use std::mem::offset_of;

use super::value::Value;

/// A Scratch list.
///
/// Machine code reaches the items through the fields whose offsets are given below, and relies on
/// this: `first` is the address of `storage[start]`, and `length` and `room` are each at most the
/// number of places from there on. It keeps that true when it writes them.
#[derive(Debug)]
#[repr(C)]
pub struct List {
    first: usize,
    length: usize,
    /// The length up to which an item can be added with no further check.
    room: usize,
    /// Items before this were deleted. It makes a queue as cheap as a stack.
    start: usize,
    /// The length at which it stops growing.
    cap: usize,
    /// The items, with the unused places before and after them.
    storage: Vec<Value>,
}

impl List {
    pub const FIRST: usize = offset_of!(List, first);
    pub const LENGTH: usize = offset_of!(List, length);
    pub const ROOM: usize = offset_of!(List, room);
    pub const START: usize = offset_of!(List, start);

    pub fn new(items: Vec<Value>, cap: usize) -> Self {
        let mut list =
            List { first: 0, length: items.len(), room: 0, start: 0, cap, storage: items };
        list.refresh();
        list
    }

    /// A list with the same cap.
    pub fn with_items(&self, items: Vec<Value>) -> Self {
        List::new(items, self.cap)
    }

    fn refresh(&mut self) {
        self.first = self.storage[self.start..].as_mut_ptr().expose_provenance();
        self.room = (self.storage.len() - self.start).min(self.cap);
    }

    pub fn items(&self) -> &[Value] {
        &self.storage[self.start..self.start + self.length]
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn is_full(&self) -> bool {
        self.length >= self.cap
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.storage.as_slice())
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn replace(&mut self, index: usize, item: Value) {
        self.storage[self.start + index] = item;
    }

    /// Gives the bytes that were moved or allocated.
    pub fn insert(&mut self, index: usize, item: Value) -> usize {
        if index >= self.cap {
            return 0;
        }
        let mut bytes = (self.length - index) * size_of::<Value>();
        if self.start + self.length == self.storage.len() {
            self.storage.drain(..std::mem::take(&mut self.start));
            self.storage.resize((2 * self.length).max(8), Value::ZERO);
            bytes += self.bytes();
        }
        self.refresh();
        let position = self.start + index;
        self.storage.copy_within(position..self.start + self.length, position + 1);
        self.storage[position] = item;
        // A full list loses its last item.
        self.length += usize::from(self.length < self.cap);
        bytes
    }

    /// Gives the bytes that were moved.
    pub fn remove(&mut self, index: usize) -> usize {
        let position = self.start + index;
        self.length -= 1;
        if index < self.length / 2 {
            self.storage.copy_within(self.start..position, self.start + 1);
            self.start += 1;
            self.refresh();
            index * size_of::<Value>()
        } else {
            self.storage.copy_within(position + 1..=self.start + self.length, position);
            (self.length - index) * size_of::<Value>()
        }
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        self.with_items(self.items().to_vec())
    }
}
