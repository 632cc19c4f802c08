//! Many texts in a few blocks of memory.
//!
//! A value names a span and a length, and sees only so much of the span's start. So a text that
//! reaches an end of its span may grow there in place, which makes joining at either end linear.

use std::mem::offset_of;

use crate::limits::TEXT_LENGTH;

/// What a span counts as beside its text. It keeps their numbers within a value's bits.
pub const SPAN_BYTES: usize = 48;
/// The unused units at a growing end of a short text.
const LEAST_SLACK: usize = 14;
/// From this length on, a text has room to grow at both ends.
const LONG: usize = 64;
/// The units of the first block and of the largest that texts share. A longer text gets its own.
const SHARED_BLOCKS: (usize, usize) = (1 << 8, 1 << 18);

/// `used` units from `start` in a block, and the unused ones around them that it alone may take.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Span {
    /// That of the unit at `start`.
    address: usize,
    block: u32,
    start: u32,
    used: u32,
    before: u32,
    after: u32,
}

impl Span {
    /// It has no unit to read or to take, and is in no block.
    const FREE: Span = Span { address: 0, block: u32::MAX, start: 0, used: 0, before: 0, after: 0 };
}

struct Block {
    units: Vec<u16>,
    /// The units from here on belong to no span.
    top: usize,
}

impl Block {
    fn address_of(&mut self, position: u32) -> usize {
        self.units.as_mut_ptr().wrapping_add(position as usize).expose_provenance()
    }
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

/// Machine code reads and adds letters through `spans_address`. That and `span_count` are always
/// true, and so is each span, so a value whose text was swept can reach no freed memory.
#[derive(Default)]
pub struct Arena {
    spans_address: usize,
    span_count: usize,
    /// The number of the first span. Machine code reads none before it.
    first: usize,
    blocks: Vec<Block>,
    /// The one that new texts go to.
    open: usize,
    spans: Vec<Span>,
    free: Vec<u32>,
    /// Bytes taken since this was last reset.
    pub taken: usize,
}

impl Arena {
    pub const SPANS: usize = offset_of!(Arena, spans_address);
    pub const SPAN_COUNT: usize = offset_of!(Arena, span_count);
    pub const FIRST: usize = offset_of!(Arena, first);
    /// Of a span.
    pub const ADDRESS: usize = offset_of!(Span, address);
    /// Of a span, as 32 bits.
    pub const USED: usize = offset_of!(Span, used);
    pub const AFTER: usize = offset_of!(Span, after);

    #[inline]
    pub fn text(&self, span: usize, length: usize) -> &[u16] {
        let Span { block, start, .. } = self.spans[span - self.first];
        &self.blocks[block as usize].units[start as usize..][..length]
    }

    pub fn texts(&self) -> impl Iterator<Item = &[u16]> {
        self.spans.iter().enumerate().map(|(index, span)| self.text(index, span.used as usize))
    }

    pub fn span_count(&self) -> usize {
        self.first + self.spans.len()
    }

    /// An empty one, whose spans count on from these.
    pub fn successor(&self) -> Self {
        Arena { first: self.span_count(), ..Arena::default() }
    }

    /// Takes in its successor, which has not been swept.
    pub fn append(&mut self, later: Arena) {
        for span in later.spans {
            let index = self.add_at_end();
            self.spans[index] = Span { block: span.block + self.blocks.len() as u32, ..span };
        }
        self.blocks.extend(later.blocks);
    }

    /// What a copy takes.
    pub fn bytes(&self) -> usize {
        self.bytes_of_text() + size_of_val(self.spans.as_slice())
    }

    fn bytes_of_text(&self) -> usize {
        self.blocks.iter().map(|block| 2 * block.top).sum()
    }

    /// Gives the span.
    pub fn store(&mut self, units: &[u16]) -> usize {
        let span = self.allot(0, units.len(), 0);
        self.write(span, 0, Piece::Foreign(units));
        self.add(span)
    }

    /// Gives the span.
    #[inline(always)]
    pub fn join(&mut self, left: Piece, right: Piece) -> usize {
        let (front, back) = (left.length(), right.length());
        let used = (front + back) as u32;
        let whole = |piece| match piece {
            Piece::Own { span, length }
                if self.spans[span - self.first].used as usize == length =>
            {
                Some((span - self.first, self.spans[span - self.first]))
            }
            _ => None,
        };
        if let Some((index, span)) = whole(left).filter(|(_, it)| it.after as usize >= back) {
            self.write(span, front, right);
            self.spans[index] = Span { used, after: span.after - back as u32, ..span };
            return self.first + index;
        }
        if let Some((index, span)) = whole(right).filter(|(_, it)| it.before as usize >= front) {
            let (start, before) = (span.start - front as u32, span.before - front as u32);
            let longer = Span { address: span.address - 2 * front, start, used, before, ..span };
            self.write(longer, 0, left);
            self.spans[index] = Span { before: 0, after: 0, ..span };
            return self.add(longer);
        }
        // No growing in place can make a text too long.
        let slack = |grows: bool| match front + back {
            length if grows || length >= LONG => {
                (LEAST_SLACK + length / 8).min((TEXT_LENGTH - length) / 2)
            }
            _ => 0,
        };
        let span = self.allot(slack(back >= front), front + back, slack(front >= back));
        self.write(span, 0, left);
        self.write(span, front, right);
        self.add(span)
    }

    #[inline(always)]
    fn write(&mut self, into: Span, offset: usize, piece: Piece) {
        let (block, position) = (into.block as usize, into.start as usize + offset);
        match piece {
            // Most joins add one letter, for which a call of `memcpy` is slow.
            Piece::Foreign([unit]) => self.blocks[block].units[position] = *unit,
            Piece::Foreign(units) => {
                self.blocks[block].units[position..][..units.len()].copy_from_slice(units)
            }
            Piece::Own { span, length } => {
                let span = self.spans[span - self.first];
                let (source, start) = (span.block as usize, span.start as usize);
                match self.blocks.get_disjoint_mut([source, block]) {
                    Ok([from, to]) => to.units[position..][..length]
                        .copy_from_slice(&from.units[start..][..length]),
                    Err(_) => self.blocks[block].units.copy_within(start..start + length, position),
                }
            }
        }
    }

    #[inline(always)]
    fn allot(&mut self, before: usize, used: usize, after: usize) -> Span {
        let length = before + used + after;
        let has_room =
            self.blocks.get(self.open).is_some_and(|it| it.top + length <= it.units.len());
        let index = if has_room { self.open } else { self.add_block(length) };
        let block = &mut self.blocks[index];
        let [start, used, before, after] =
            [block.top + before, used, before, after].map(|it| it as u32);
        block.top += length;
        self.taken += 2 * length;
        Span { address: block.address_of(start), block: index as u32, start, used, before, after }
    }

    #[cold]
    fn add_block(&mut self, mut length: usize) -> usize {
        let (first, largest) = SHARED_BLOCKS;
        if length < largest / 8 {
            let last = self.blocks.get(self.open).map_or(0, |block| block.units.len());
            (self.open, length) = (self.blocks.len(), (2 * last).clamp(first, largest).max(length));
        }
        self.blocks.push(Block { units: vec![0; length], top: 0 });
        self.blocks.len() - 1
    }

    #[inline(always)]
    fn add(&mut self, span: Span) -> usize {
        self.taken += SPAN_BYTES;
        let index = self.free.pop().map_or_else(|| self.add_at_end(), |index| index as usize);
        self.spans[index] = span;
        self.first + index
    }

    #[inline(never)]
    fn add_at_end(&mut self) -> usize {
        self.spans.push(Span::FREE);
        self.spans_address = self.spans.as_mut_ptr().expose_provenance();
        self.span_count = self.spans.len();
        self.span_count - 1
    }

    /// Frees the other spans, closes the gaps, and gives the bytes that are left.
    pub fn keep(&mut self, is_used: &[bool]) -> usize {
        self.spans.truncate(is_used.iter().rposition(|it| *it).map_or(0, |last| last + 1));
        self.span_count = self.spans.len();
        self.free.clear();
        let mut kept = vec![Vec::new(); self.blocks.len()];
        for (index, span) in self.spans.iter_mut().enumerate().rev() {
            if is_used[index] {
                kept[span.block as usize].push((span.start - span.before, index as u32));
            } else {
                *span = Span::FREE;
                self.free.push(index as u32);
            }
        }
        let open = self.open;
        for (index, (mut block, mut spans)) in
            std::mem::take(&mut self.blocks).into_iter().zip(kept).enumerate()
        {
            spans.sort();
            self.close_gaps(&mut block, &spans);
            if index == open {
                self.open = self.blocks.len();
            } else if spans.is_empty() {
                continue;
            } else if block.top < block.units.len() / 4 * 3 {
                block.units = block.units[..block.top].to_vec();
            }
            for (_, span) in spans {
                let span = &mut self.spans[span as usize];
                (span.block, span.address) =
                    (self.blocks.len() as u32, block.address_of(span.start));
            }
            self.blocks.push(block);
        }
        self.bytes_of_text() + SPAN_BYTES * (self.spans.len() - self.free.len())
    }

    /// `spans` are in order, each with its lowest unit. Those that overlap move together.
    fn close_gaps(&mut self, block: &mut Block, spans: &[(u32, u32)]) {
        let (mut moved_up_to, mut shift) = (0, 0);
        for &(low, index) in spans {
            let span = &mut self.spans[index as usize];
            shift += low.saturating_sub(moved_up_to);
            let (from, high) = (low.max(moved_up_to), span.start + span.used + span.after);
            if high > from && shift > 0 {
                block.units.copy_within(from as usize..high as usize, (from - shift) as usize);
            }
            (span.start, moved_up_to) = (span.start - shift, high.max(from));
        }
        block.top = (moved_up_to - shift) as usize;
    }
}

impl Clone for Arena {
    fn clone(&self) -> Self {
        let copy =
            |block: &Block| Block { units: block.units[..block.top].to_vec(), top: block.top };
        let (mut blocks, mut spans) =
            (Vec::from_iter(self.blocks.iter().map(copy)), self.spans.clone());
        for span in &mut spans {
            span.address =
                blocks.get_mut(span.block as usize).map_or(0, |block| block.address_of(span.start));
        }
        let spans_address = spans.as_mut_ptr().expose_provenance();
        Arena { spans_address, blocks, spans, free: self.free.clone(), ..*self }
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
            } else if below(40) == 0 {
                arena = arena.clone();
            }
            for (span, _) in &texts {
                assert_eq!(arena.spans[*span].address, arena.text(*span, 0).as_ptr().addr());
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
        assert!(arena.bytes_of_text() < 2_000_000, "{}", arena.bytes_of_text());
    }
}
