//! Many texts in one block of memory.
//!
//! A value names a span and a length, and sees only so much of the span's start. So a text that
//! reaches an end of its span may grow there in place, which makes joining at either end linear.

use std::mem::offset_of;

use crate::limits::{MEMORY_BYTES, TEXT_LENGTH};

/// What a span counts as beside its text. It keeps their numbers within a value's bits.
pub const SPAN_BYTES: usize = 48;
/// The unused units at a growing end of a short text.
const LEAST_SLACK: usize = 14;
/// From this length on, a text has room to grow at both ends.
const LONG: usize = 64;
/// From this many units on, growing by copying would take too much memory beside the limit.
const HUGE: usize = 1 << 25;

/// `used` units from `start`, and the unused ones around them that it alone may take.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Span {
    start: u32,
    used: u32,
    before: u32,
    after: u32,
}

/// One side of a join.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Own { span: usize, length: usize },
    Foreign(&'a [u16]),
}

impl Piece<'_> {
    pub fn length(&self) -> usize {
        match self {
            Piece::Own { length, .. } => *length,
            Piece::Foreign(units) => units.len(),
        }
    }
}

/// Machine code reads and adds letters through the addresses of `units` and `spans`, which are kept true.
#[derive(Default)]
pub struct Arena {
    units_address: usize,
    spans_address: usize,
    units: Vec<u16>,
    /// The units from here on belong to no span.
    top: usize,
    spans: Vec<Span>,
    free: Vec<u32>,
    /// Bytes taken since this was last reset.
    pub taken: usize,
}

impl Arena {
    pub const UNITS: usize = offset_of!(Arena, units_address);
    pub const SPANS: usize = offset_of!(Arena, spans_address);
    /// Of a span, as 32 bits.
    pub const START: usize = offset_of!(Span, start);
    pub const USED: usize = offset_of!(Span, used);
    pub const AFTER: usize = offset_of!(Span, after);

    #[inline]
    pub fn text(&self, span: usize, length: usize) -> &[u16] {
        &self.units[self.spans[span].start as usize..][..length]
    }

    pub fn texts(&self) -> impl Iterator<Item = &[u16]> {
        self.spans.iter().enumerate().map(|(index, span)| self.text(index, span.used as usize))
    }

    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// What a copy takes.
    pub fn bytes(&self) -> usize {
        2 * self.top + size_of_val(self.spans.as_slice())
    }

    /// Gives the span.
    pub fn store(&mut self, units: &[u16]) -> usize {
        let span = self.allot(0, units.len(), 0);
        self.write(span.start as usize, Piece::Foreign(units));
        self.add(span)
    }

    /// Gives the span.
    #[inline(always)]
    pub fn join(&mut self, left: Piece, right: Piece) -> usize {
        let (front, back) = (left.length(), right.length());
        let used = (front + back) as u32;
        let whole = |piece| match piece {
            Piece::Own { span, length } if self.spans[span].used as usize == length => {
                Some((span, self.spans[span]))
            }
            _ => None,
        };
        if let Some((index, span)) = whole(left).filter(|(_, it)| it.after as usize >= back) {
            self.write(span.start as usize + front, right);
            self.spans[index] = Span { used, after: span.after - back as u32, ..span };
            return index;
        }
        if let Some((index, span)) = whole(right).filter(|(_, it)| it.before as usize >= front) {
            let (start, before) = (span.start - front as u32, span.before - front as u32);
            self.write(start as usize, left);
            self.spans[index] = Span { before: 0, after: 0, ..span };
            return self.add(Span { start, used, before, ..span });
        }
        // No growing in place can make a text too long.
        let slack = |grows: bool| match front + back {
            length if grows || length >= LONG => {
                (LEAST_SLACK + length / 8).min((TEXT_LENGTH - length) / 2)
            }
            _ => 0,
        };
        let span = self.allot(slack(back >= front), front + back, slack(front >= back));
        self.write(span.start as usize, left);
        self.write(span.start as usize + front, right);
        self.add(span)
    }

    #[inline(always)]
    fn write(&mut self, position: usize, piece: Piece) {
        match piece {
            // Most joins add one letter, for which a call of `memcpy` is slow.
            Piece::Foreign([unit]) => self.units[position] = *unit,
            Piece::Foreign(units) => self.units[position..][..units.len()].copy_from_slice(units),
            Piece::Own { span, length } => {
                let start = self.spans[span].start as usize;
                self.units.copy_within(start..start + length, position);
            }
        }
    }

    #[inline]
    fn allot(&mut self, before: usize, used: usize, after: usize) -> Span {
        let start = self.top + before;
        self.top = start + used + after;
        self.taken += 2 * (before + used + after);
        if self.top > self.units.len() {
            self.grow();
        }
        Span { start: start as u32, used: used as u32, before: before as u32, after: after as u32 }
    }

    #[cold]
    fn grow(&mut self) {
        let length = self.top + (self.top / 4).clamp(256, 1 << 20);
        if length > self.units.capacity().max(HUGE) {
            // Pages that are never written cost nothing.
            self.units.reserve_exact(length.max(MEMORY_BYTES * 5 / 8) - self.units.len());
        }
        self.units.resize(length, 0);
        self.refresh();
    }

    #[inline]
    fn add(&mut self, span: Span) -> usize {
        self.taken += SPAN_BYTES;
        if let Some(index) = self.free.pop() {
            self.spans[index as usize] = span;
            return index as usize;
        }
        self.spans.push(span);
        self.refresh();
        self.spans.len() - 1
    }

    fn refresh(&mut self) {
        self.units_address = self.units.as_mut_ptr().expose_provenance();
        self.spans_address = self.spans.as_mut_ptr().expose_provenance();
    }

    /// Frees the other spans, closes the gaps, and gives the bytes that are left.
    pub fn keep(&mut self, is_used: &[bool]) -> usize {
        self.spans.truncate(is_used.iter().rposition(|it| *it).map_or(0, |last| last + 1));
        self.free.clear();
        let mut kept = Vec::new();
        for (index, span) in self.spans.iter().enumerate().rev() {
            if is_used[index] {
                kept.push((span.start - span.before, index as u32));
            } else {
                self.free.push(index as u32);
            }
        }
        kept.sort();
        // Spans that overlap move together.
        let (mut moved_up_to, mut shift) = (0, 0);
        for &(low, index) in &kept {
            let span = &mut self.spans[index as usize];
            shift += low.saturating_sub(moved_up_to);
            let (from, high) = (low.max(moved_up_to), span.start + span.used + span.after);
            if high > from && shift > 0 {
                self.units.copy_within(from as usize..high as usize, (from - shift) as usize);
            }
            (span.start, moved_up_to) = (span.start - shift, high.max(from));
        }
        self.top = (moved_up_to - shift) as usize;
        if self.units.len() > HUGE && self.top < HUGE / 4 {
            *self = self.clone();
        }
        2 * self.top + SPAN_BYTES * kept.len()
    }
}

impl Clone for Arena {
    fn clone(&self) -> Self {
        let (units, spans) = (self.units[..self.top].to_vec(), self.spans.clone());
        let mut copy = Arena { units, spans, free: self.free.clone(), ..*self };
        copy.refresh();
        copy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn texts_survive_joins_sweeps_and_copies() {
        let (mut random, mut arena) = (Random::new(1), Arena::default());
        let mut below = |count: usize| (random.fraction() * count as f64) as usize;
        let mut texts = vec![(arena.store(&[1, 2]), vec![1, 2]); 6];
        for step in 0..20_000 {
            let letters = vec![step; 1 + below(3)];
            let [left, right] = [below(12), below(12)].map(|index| match texts.get(index) {
                Some((span, units)) if units.len() < 200 => {
                    (Piece::Own { span: *span, length: units.len() }, units.clone())
                }
                _ => (Piece::Foreign(&letters), letters.clone()),
            });
            texts[below(6)] = (arena.join(left.0, right.0), [left.1, right.1].concat());
            if below(20) == 0 {
                let spans = 0..arena.span_count();
                arena.keep(&Vec::from_iter(spans.map(|span| texts.iter().any(|it| it.0 == span))));
                arena = arena.clone();
            }
            assert!(texts.iter().all(|(span, units)| arena.text(*span, units.len()) == units));
        }
    }

    #[test]
    fn growing_at_both_ends_copies_each_letter_a_few_times() {
        let (mut arena, letter) = (Arena::default(), Piece::Foreign(&[7]));
        let mut span = arena.store(&[7, 7]);
        for length in 2..100_000 {
            let text = Piece::Own { span, length };
            span =
                if length % 2 == 0 { arena.join(text, letter) } else { arena.join(letter, text) };
        }
        assert!(arena.top < 1_000_000, "{}", arena.top);
    }
}
