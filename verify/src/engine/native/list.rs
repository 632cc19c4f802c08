use scratchproof_sb3::limits::LIST_ITEMS;

use super::value::Value;

/// A Scratch list. Compiled code reads and writes the items through the public fields.
#[derive(Debug)]
#[repr(C)]
pub struct List {
    /// The address of the first item.
    pub first: usize,
    pub length: usize,
    /// The length up to which an item can be added with no further check.
    pub room: usize,
    /// Items before this were deleted. It makes a queue as cheap as a stack.
    pub start: usize,
    /// The items, with the unused places before and after them.
    storage: Vec<Value>,
}

impl List {
    pub fn new(items: Vec<Value>) -> Self {
        let mut list = List { first: 0, length: items.len(), room: 0, start: 0, storage: items };
        list.refresh();
        list
    }

    fn refresh(&mut self) {
        self.first = self.storage[self.start..].as_mut_ptr().expose_provenance();
        self.room = (self.storage.len() - self.start).min(LIST_ITEMS);
    }

    pub fn items(&self) -> &[Value] {
        &self.storage[self.start..self.start + self.length]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.storage.as_slice())
    }

    pub fn replace(&mut self, index: usize, item: Value) {
        self.storage[self.start + index] = item;
    }

    /// Gives the bytes that were moved or allocated.
    pub fn insert(&mut self, index: usize, item: Value) -> usize {
        if index >= LIST_ITEMS {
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
        self.length += usize::from(self.length < LIST_ITEMS);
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
        List::new(self.items().to_vec())
    }
}
