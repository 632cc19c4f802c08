use std::mem::offset_of;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::value::Value;

/// The unused places at an end of a list that has run out of them, at least.
const LEAST_SLACK: usize = 8;
/// A queue runs out again and again, however short it is.
const SLACK_OF_A_QUEUE: usize = 256;

/// A Scratch list. Copies share their items until one of them writes.
///
/// Machine code reaches the items through the fields whose offsets are given below, and relies on
/// this: `first` is the address of `storage[start]`, `length` and `room` are each at most the
/// number of places from there on, and `room` is 0 while the storage is shared. It keeps that true
/// when it writes them.
#[derive(Debug)]
#[repr(C)]
pub struct List {
    first: usize,
    length: usize,
    /// The length up to which an item can be added with no further check.
    room: AtomicUsize,
    /// Unused places before the items make a queue as cheap as a stack.
    start: usize,
    /// The length at which it stops growing.
    cap: usize,
    storage: Arc<Vec<Value>>,
}

impl List {
    pub const FIRST: usize = offset_of!(List, first);
    pub const LENGTH: usize = offset_of!(List, length);
    pub const ROOM: usize = offset_of!(List, room);
    pub const START: usize = offset_of!(List, start);

    pub fn new(mut items: Vec<Value>, cap: usize) -> Self {
        let (first, length) = (items.as_mut_ptr().expose_provenance(), items.len());
        List { first, length, room: 0.into(), start: 0, cap, storage: items.into() }
    }

    /// A list with the same cap.
    pub fn with_items(&self, items: Vec<Value>) -> Self {
        List::new(items, self.cap)
    }

    /// The storage, as this list's alone. To be called after `start` has changed, too.
    fn own(&mut self) -> &mut [Value] {
        let storage = Arc::make_mut(&mut self.storage);
        self.first = storage[self.start..].as_mut_ptr().expose_provenance();
        *self.room.get_mut() = (storage.len() - self.start).min(self.cap);
        storage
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

    /// As if it shared nothing, so that no limit depends on other runs.
    pub fn bytes(&self) -> usize {
        size_of_val(self.storage.as_slice())
    }

    /// The same for all lists that share their items.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.storage).addr()
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn replace(&mut self, index: usize, item: Value) {
        let position = self.start + index;
        self.own()[position] = item;
    }

    /// Rewrites each item. The storage stays shared if none changes.
    pub fn map(&mut self, mut new: impl FnMut(Value) -> Value) {
        let changed = |(index, &old)| Some((index, new(old))).filter(|(_, new)| *new != old);
        let Some((index, item)) = self.items().iter().enumerate().find_map(changed) else { return };
        let rest = self.start + index..self.start + self.length;
        let items = &mut self.own()[rest];
        items[0] = item;
        items[1..].iter_mut().for_each(|item| *item = new(*item));
    }

    /// Moves the shorter side, and gives the bytes that were moved or allocated.
    pub fn insert(&mut self, index: usize, item: Value) -> usize {
        if index >= self.cap {
            return 0;
        }
        let (length, is_near_front) = (self.length, index < self.length / 2);
        let mut bytes = index.min(length - index) * size_of::<Value>();
        if is_near_front && self.start == 0 {
            bytes += self.lay_out(length / 2 + LEAST_SLACK, length / 2);
        } else if !is_near_front && self.start + length == self.storage.len() {
            let least = if self.start > length { SLACK_OF_A_QUEUE } else { LEAST_SLACK };
            bytes += self.lay_out(self.start.min(length / 4), length.max(least));
        }
        self.start -= usize::from(is_near_front);
        let (start, storage) = (self.start, self.own());
        if is_near_front {
            storage.copy_within(start + 1..=start + index, start);
        } else {
            storage.copy_within(start + index..start + length, start + index + 1);
        }
        storage[start + index] = item;
        // A full list loses its last item.
        self.length += usize::from(length < self.cap);
        bytes
    }

    /// Gives the bytes that it allocates.
    fn lay_out(&mut self, before: usize, after: usize) -> usize {
        let mut storage = vec![Value::ZERO; before + self.length + after];
        storage[before..][..self.length].copy_from_slice(self.items());
        (self.storage, self.start) = (storage.into(), before);
        self.bytes()
    }

    /// Moves the shorter side, and gives its bytes.
    pub fn remove(&mut self, index: usize) -> usize {
        self.length -= 1;
        let (start, length) = (self.start, self.length);
        if index < length / 2 {
            self.start += 1;
            self.own().copy_within(start..start + index, start + 1);
        } else {
            self.own().copy_within(start + index + 1..=start + length, start + index);
        }
        index.min(length - index) * size_of::<Value>()
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        if self.room.load(Ordering::Relaxed) != 0 {
            self.room.store(0, Ordering::Relaxed);
        }
        List { room: 0.into(), storage: Arc::clone(&self.storage), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn edits_agree_with_a_vector_and_leave_copies_alone() {
        let (mut random, cap) = (Random::new(1), 40);
        let (mut list, mut expected) = (List::new(Vec::new(), cap), Vec::new());
        for step in 0..20_000_usize {
            let copy = (step % 7 == 0).then(|| (list.clone(), expected.clone()));
            let index = (random.fraction() * 1.6 - 0.3).clamp(0.0, 1.0) * expected.len() as f64;
            let index = index as usize;
            if random.fraction() < [0.3, 0.7][step / 500 % 2] {
                list.insert(index, step.into());
                expected.insert(index, step.into());
                expected.truncate(cap);
            } else if index < expected.len() {
                list.remove(index);
                expected.remove(index);
            }
            assert_eq!(list.items(), expected);
            assert!(copy.is_none_or(|(copy, items)| copy.items() == items));
        }
    }

    #[test]
    fn growing_at_both_ends_moves_each_item_a_few_times() {
        let mut list = List::new(Vec::new(), usize::MAX);
        let bytes: usize =
            (0..10_000).map(|count| list.insert(count % 2 * count, Value::ZERO)).sum();
        assert!(bytes < 20 * list.bytes(), "{bytes}");
    }
}
