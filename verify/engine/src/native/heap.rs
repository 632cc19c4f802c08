//! Where text lives. Values only point here, so they are `Copy`; unused buffers are swept.

use std::sync::Arc;

use super::constants::Constants;
use super::value::{Kind, Value};
use crate::Scalar;
use crate::limits::TEXT_LENGTH;
use scratchproof_stage::Deadline;

/// Room to spell a value that is not stored as text.
pub type Spelling = [u16; 32];

/// What a buffer costs beside its text.
const BUFFER_BYTES: usize = 48;
/// A swept buffer up to this size is kept for reuse.
const REUSED_UNITS: usize = 64;
/// Scanning a text of this length takes much longer than a look at the time.
const LONG_TEXT: usize = 512;

#[derive(Clone, Default)]
pub struct Heap {
    /// The project's own texts, which are numbered first.
    constants: Arc<Constants>,
    constant_count: usize,
    buffers: Vec<Vec<u16>>,
    free: Vec<usize>,
    /// The last value that `letters` had to spell.
    spelled: (Option<Value>, Vec<u16>),
    /// Bytes allocated since the last sweep, lists and stacks included.
    pub allocated: usize,
    /// Roughly the bytes allocated or scanned since the machine last looked at its limits.
    pub effort: usize,
    /// When the run's time is up. It has then failed, and long texts read as empty, so that the
    /// operation or slice at hand ends soon.
    pub deadline: Option<Deadline>,
}

impl Heap {
    /// A value that is never swept. Only for loading, before any other text is made.
    pub fn constant(&mut self, value: &Scalar) -> Value {
        let Scalar::Text(text) = value else { return self.import(value) };
        let units: Arc<[u16]> = text.encode_utf16().take(TEXT_LENGTH).collect();
        self.allocated += size_of_val(&*units);
        short(&units).unwrap_or_else(|| {
            let (length, constants) = (units.len(), Arc::make_mut(&mut self.constants));
            let index = constants.index_of(units);
            self.constant_count = constants.texts.len();
            Value::stored(index, length)
        })
    }

    /// If a constant word can equal no other constant, number or boolean: the least value that it
    /// must be compared with letter by letter. Below that, equal means the same bits.
    pub fn first_rival(&self, constant: Value) -> Option<Value> {
        let is_spelled_by_others = ["true", "false", "undefined", "nan", "infinity", "-infinity"]
            .contains(&self.string(constant).to_lowercase().as_str());
        let is_distinct = self.is_word(constant)
            && !is_spelled_by_others
            && self.constants.has_one_spelling(self.units(constant, &mut Spelling::default()));
        is_distinct.then(|| Value::stored(self.constant_count, 0))
    }

    pub fn import(&mut self, value: &Scalar) -> Value {
        match value {
            Scalar::Number(number) => (*number).into(),
            Scalar::Bool(value) => (*value).into(),
            text => self.text(text.as_text().unwrap_or_default()),
        }
    }

    pub fn text(&mut self, text: &str) -> Value {
        self.store(&text.encode_utf16().take(TEXT_LENGTH).collect::<Vec<_>>())
    }

    pub fn store(&mut self, units: &[u16]) -> Value {
        short(units).unwrap_or_else(|| {
            let (index, mut buffer) = self.take_buffer();
            buffer.extend_from_slice(units);
            self.put_buffer(index, buffer, 0)
        })
    }

    /// The value as text.
    #[inline]
    pub fn units<'a>(&'a self, value: Value, spelling: &'a mut Spelling) -> &'a [u16] {
        match value.kind() {
            Kind::Stored { length: LONG_TEXT.., .. } if self.is_past_deadline() => &[],
            Kind::Stored { buffer, length } => self.stored(buffer, length),
            Kind::Unit(unit) => {
                spelling[0] = unit;
                &spelling[..1]
            }
            Kind::Empty => &[],
            Kind::Number(number) => spell_number(number, spelling),
            Kind::Bool(value) => spell(if value { "true" } else { "false" }, spelling),
            Kind::Undefined => spell("undefined", spelling),
        }
    }

    /// Like `units`, for loops that take one number apart digit by digit: it is spelled only once.
    #[inline]
    pub fn letters(&mut self, value: Value) -> &[u16] {
        if let Kind::Stored { buffer, length } = value.kind() {
            return self.stored(buffer, length);
        }
        if self.spelled.0 != Some(value) {
            self.spell_anew(value);
        }
        &self.spelled.1
    }

    /// Whether no block could tell the two apart.
    pub fn is_same(&self, one: Value, other: Value) -> bool {
        let [one_spelling, other_spelling] = &mut [Spelling::default(); 2];
        one == other
            || one.stored_length() > 0
                && one.stored_length() == other.stored_length()
                && self.units(one, one_spelling) == self.units(other, other_spelling)
    }

    #[cold]
    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| deadline.has_passed())
    }

    #[inline(never)]
    fn spell_anew(&mut self, value: Value) {
        let mut letters = std::mem::take(&mut self.spelled.1);
        letters.clear();
        letters.extend_from_slice(self.units(value, &mut Spelling::default()));
        self.spelled = (Some(value), letters);
    }

    #[inline]
    fn stored(&self, buffer: usize, length: usize) -> &[u16] {
        match buffer.checked_sub(self.constant_count) {
            Some(index) => &self.buffers[index][..length],
            None => &self.constants.texts[buffer],
        }
    }

    /// `None` if the result would be too long.
    pub fn join(&mut self, left: Value, right: Value) -> Option<Value> {
        let mut spellings = [Spelling::default(); 2];
        let [left_spelling, right_spelling] = &mut spellings;
        // Other values see only the start of a buffer, so the one that reaches its end may grow it.
        // That makes building a text letter by letter linear.
        if let Kind::Stored { buffer, length } = left.kind()
            && let Some(index) = buffer.checked_sub(self.constant_count)
            && self.buffers[index].len() == length
            && !matches!(right.kind(), Kind::Stored { buffer: other, .. } if other == buffer)
        {
            let mut buffer = std::mem::take(&mut self.buffers[index]);
            let capacity = buffer.capacity();
            append(&mut buffer, self.units(right, right_spelling));
            self.allocated += 2 * (buffer.capacity() - capacity);
            let fits = buffer.len() <= TEXT_LENGTH;
            return Some(self.put_buffer(index, buffer, length)).filter(|_| fits);
        }
        let (index, mut buffer) = self.take_buffer();
        let (left, right) = (self.units(left, left_spelling), self.units(right, right_spelling));
        let fits = left.len() + right.len() <= TEXT_LENGTH;
        if fits {
            buffer.reserve((left.len() + right.len()).max(16));
            append(&mut buffer, left);
            append(&mut buffer, right);
        }
        Some(self.put_buffer(index, buffer, 0)).filter(|_| fits)
    }

    fn take_buffer(&mut self) -> (usize, Vec<u16>) {
        self.charge(BUFFER_BYTES);
        let index = self.free.pop().unwrap_or_else(|| {
            self.buffers.push(Vec::new());
            self.buffers.len() - 1
        });
        (index, std::mem::take(&mut self.buffers[index]))
    }

    #[inline]
    fn put_buffer(&mut self, index: usize, buffer: Vec<u16>, old_length: usize) -> Value {
        self.charge(2 * (buffer.len() - old_length));
        let value = short(&buffer)
            .unwrap_or_else(|| Value::stored(self.constant_count + index, buffer.len()));
        self.buffers[index] = buffer;
        value
    }

    /// What a copy takes.
    pub fn bytes(&self) -> usize {
        self.buffers.iter().map(|buffer| BUFFER_BYTES + size_of_val(buffer.as_slice())).sum()
    }

    pub fn charge(&mut self, bytes: usize) {
        self.allocated += bytes;
        self.effort += bytes;
    }

    /// Frees the text that no root points to, and gives the bytes that are left. A stale root, as in
    /// the unused part of a frame, only keeps a buffer for longer.
    pub fn sweep<'a>(&mut self, roots: impl Iterator<Item = &'a [Value]>) -> usize {
        let mut is_used = vec![false; self.buffers.len()];
        for value in roots.flatten() {
            if let Kind::Stored { buffer, .. } = value.kind()
                && let Some(index) = buffer.checked_sub(self.constant_count)
            {
                is_used[index] = true;
            }
        }
        self.free.clear();
        self.allocated = 0;
        let mut bytes = 0;
        for (index, buffer) in self.buffers.iter_mut().enumerate().rev() {
            if is_used[index] {
                bytes += BUFFER_BYTES + 2 * buffer.capacity();
                continue;
            }
            buffer.clear();
            if buffer.capacity() > REUSED_UNITS {
                *buffer = Vec::new();
            }
            self.free.push(index);
        }
        bytes
    }
}

/// Most joins add one letter, for which a call of `memcpy` is slow.
#[inline]
fn append(buffer: &mut Vec<u16>, units: &[u16]) {
    match units {
        [unit] => buffer.push(*unit),
        _ => buffer.extend_from_slice(units),
    }
}

fn short(units: &[u16]) -> Option<Value> {
    match units {
        [] => Some(Value::EMPTY),
        [unit] => Some(Value::unit(*unit)),
        _ => None,
    }
}

fn spell<'a>(ascii: &str, spelling: &'a mut Spelling) -> &'a [u16] {
    spelling.iter_mut().zip(ascii.bytes()).for_each(|(unit, byte)| *unit = byte.into());
    &spelling[..ascii.len()]
}

fn spell_number(number: f64, spelling: &mut Spelling) -> &[u16] {
    let mut rest = number as u32;
    if f64::from(rest) != number {
        return spell(ryu_js::Buffer::new().format(number), spelling);
    }
    let mut start = spelling.len();
    loop {
        start -= 1;
        spelling[start] = u16::from(b'0') + (rest % 10) as u16;
        rest /= 10;
        if rest == 0 {
            return &spelling[start..];
        }
    }
}
