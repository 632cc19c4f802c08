//! Where text lives. Values only point here, so they are `Copy`; unused text is swept.

use std::sync::Arc;

use super::arena::{Arena, Piece};
use super::constants::Constants;
use super::packed::Packed;
use super::value::{Kind, Value};
use crate::Scalar;
use crate::limits::TEXT_LENGTH;
use scratchproof_stage::Deadline;

/// Room to spell a value that is not stored as text.
pub type Spelling = [u16; 32];

/// Scanning a text of this length takes much longer than a look at the time.
pub const LONG_TEXT: usize = 512;

/// The two counts are kept apart, or each would wait for the other's write.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Heap {
    /// Bytes allocated since the last sweep, lists and stacks included.
    pub allocated: usize,
    pub constants: Arc<Constants>,
    /// The texts that the run has made.
    pub made: Arena,
    /// Older ones, which copies of the run share. The spans of `made` count on from theirs.
    pub resting: Option<Arc<Arena>>,
    /// The last value that `letters` had to spell, with its units and their count.
    spelled: (Option<Value>, Spelling, usize),
    /// Roughly the bytes allocated or scanned since the machine last looked at its limits.
    pub effort: usize,
    /// When the run's time is up. It has then failed, and long texts read as empty, so that the
    /// operation or slice at hand ends soon.
    pub deadline: Option<Deadline>,
}

impl Heap {
    /// A value that is never swept. Only for loading.
    pub fn constant(&mut self, value: &Scalar) -> Value {
        let Scalar::Text(text) = value else { return self.import(value) };
        let units: Vec<u16> = text.encode_utf16().take(TEXT_LENGTH).collect();
        self.allocated += size_of_val(&*units);
        short(&units).unwrap_or_else(|| {
            let length = units.len();
            Value::constant(Arc::make_mut(&mut self.constants).span_of(units), length)
        })
    }

    pub fn finish_loading(&mut self) {
        Arc::make_mut(&mut self.constants).finish_loading();
        self.allocated = 0;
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
            let span = self.made.store(units);
            self.newly_made(span, units.len())
        })
    }

    #[inline]
    fn newly_made(&mut self, span: usize, length: usize) -> Value {
        let bytes = std::mem::take(&mut self.made.taken);
        self.charge(bytes);
        Value::made(span, length)
    }

    /// The value as text.
    #[inline(always)]
    pub fn units<'a>(&'a self, value: Value, spelling: &'a mut Spelling) -> &'a [u16] {
        match value.kind() {
            Kind::Stored { length: LONG_TEXT.., .. } if self.is_past_deadline() => &[],
            Kind::Stored { is_made, span, length } => self.stored(is_made, span, length),
            Kind::Unit(_) | Kind::Packed(_) => spell(value, spelling),
            _ => spell_rarely(value, spelling),
        }
    }

    /// Like `units`, for loops that take one number apart digit by digit: it is spelled only once.
    #[inline]
    pub fn letters(&mut self, value: Value) -> &[u16] {
        if let Kind::Stored { is_made, span, length } = value.kind() {
            return self.stored(is_made, span, length);
        }
        if self.spelled.0 != Some(value) {
            self.spell_anew(value);
        }
        &self.spelled.1[..self.spelled.2]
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
        let ((known, kept, count), spelling) = (&mut self.spelled, &mut Spelling::default());
        let units = spell(value, spelling);
        kept[..units.len()].copy_from_slice(units);
        (*known, *count) = (Some(value), units.len());
    }

    #[inline]
    pub fn stored(&self, is_made: bool, span: usize, length: usize) -> &[u16] {
        match &self.resting {
            _ if !is_made => &self.constants.texts,
            Some(resting) if span < resting.span_count() => resting,
            _ => &self.made,
        }
        .text(span, length)
    }

    /// `None` if the result would be too long.
    #[inline(always)]
    pub fn join(&mut self, left: Value, right: Value) -> Option<Value> {
        let packed = |value: Value| Packed::of(value).or_else(|| Packed::of_number(value.raw()));
        let short = Some(left).filter(|_| right.stored_length() == 0);
        let joined = short.and_then(packed).and_then(|left| left.join(packed(right)?));
        joined.map(Value::from).or_else(|| self.join_any(left, right))
    }

    #[inline(never)]
    fn join_any(&mut self, left: Value, right: Value) -> Option<Value> {
        if let (Value::EMPTY, text) | (text, Value::EMPTY) = (left, right) {
            let spelled = || self.store(spell(text, &mut Spelling::default()));
            return Some(Some(text).filter(|it| it.is_text()).unwrap_or_else(spelled));
        }
        let [left_spelling, right_spelling] = &mut [Spelling::default(); 2];
        let left = piece(&self.constants, &self.resting, left, left_spelling);
        let right = piece(&self.constants, &self.resting, right, right_spelling);
        let length = Some(left.length() + right.length()).filter(|it| *it <= TEXT_LENGTH)?;
        // Such as a word and a fraction. No part of a text that fits was stored.
        if let (Piece::Foreign(left), Piece::Foreign(right), ..=Packed::MOST_LETTERS) =
            (left, right, length)
            && let Some((left, right)) = Packed::of_units(left).zip(Packed::of_units(right))
        {
            return left.join(right).map(Value::from);
        }
        let span = self.made.join(left, right);
        Some(self.newly_made(span, length))
    }

    pub fn charge(&mut self, bytes: usize) {
        self.allocated += bytes;
        self.effort += bytes;
    }

    /// Shares all texts so far with later copies. None may be resting yet.
    pub fn put_to_rest(&mut self) {
        let next = self.made.successor();
        self.resting = Some(std::mem::replace(&mut self.made, next).into());
    }

    /// Takes the resting texts back, as a sweep needs.
    pub fn wake(&mut self) {
        if let Some(resting) = self.resting.take() {
            let later = std::mem::replace(&mut self.made, Arc::unwrap_or_clone(resting));
            self.made.append(later);
        }
    }

    /// Notes the spans of `made` that these point to. A stale root, as in the unused part of a
    /// frame, only keeps a text for longer.
    pub fn mark(roots: &[Value], is_used: &mut [bool]) {
        for value in if is_used.is_empty() { &[] } else { roots } {
            if let Kind::Stored { is_made: true, span, .. } = value.kind() {
                is_used[span] = true;
            }
        }
    }

    /// Frees the other spans, and gives the bytes that are left.
    pub fn sweep(&mut self, is_used: &[bool]) -> usize {
        self.allocated = 0;
        self.made.keep(is_used)
    }
}

#[inline(always)]
fn piece<'a>(
    constants: &'a Constants,
    resting: &'a Option<Arc<Arena>>,
    value: Value,
    spelling: &'a mut Spelling,
) -> Piece<'a> {
    match value.kind() {
        Kind::Stored { is_made: true, span, length }
            if let Some(resting) = resting.as_ref().filter(|it| span < it.span_count()) =>
        {
            Piece::Foreign(resting.text(span, length))
        }
        Kind::Stored { is_made: true, span, length } => Piece::Own { span, length },
        Kind::Stored { span, length, .. } => Piece::Foreign(constants.texts.text(span, length)),
        _ => Piece::Foreign(spell(value, spelling)),
    }
}

fn short(units: &[u16]) -> Option<Value> {
    match units {
        [unit] => Some(Value::unit(*unit)),
        _ => Packed::of_units(units).map(Value::from),
    }
}

/// Writes a value that is not stored near the end of `spelling`.
#[inline(always)]
fn spell(value: Value, spelling: &mut Spelling) -> &[u16] {
    match value.kind() {
        Kind::Unit(unit) => {
            spelling[31] = unit;
            &spelling[31..]
        }
        Kind::Packed(text) => {
            let units = &mut spelling[32 - Packed::MOST_LETTERS..];
            units.copy_from_slice(&text.units());
            &units[..text.length()]
        }
        Kind::Number(number) => spell_number(number, spelling),
        Kind::Bool(value) => spell_ascii(if value { "true" } else { "false" }, spelling),
        Kind::Undefined => spell_ascii("undefined", spelling),
        Kind::Empty | Kind::Stored { .. } => &[],
    }
}

#[inline(never)]
fn spell_rarely(value: Value, spelling: &mut Spelling) -> &[u16] {
    spell(value, spelling)
}

fn spell_ascii<'a>(ascii: &str, spelling: &'a mut Spelling) -> &'a [u16] {
    let end = &mut spelling[32 - ascii.len()..];
    end.iter_mut().zip(ascii.bytes()).for_each(|(unit, byte)| *unit = byte.into());
    end
}

fn spell_number(number: f64, spelling: &mut Spelling) -> &[u16] {
    let whole = number as i64;
    if whole as f64 != number || number.abs() >= 1e15 {
        return spell_ascii(ryu_js::Buffer::new().format(number), spelling);
    }
    let (mut rest, mut start) = (whole.unsigned_abs(), spelling.len());
    loop {
        start -= 1;
        spelling[start] = u16::from(b'0') + (rest % 10) as u16;
        rest /= 10;
        if rest == 0 {
            spelling[start - 1] = u16::from(b'-');
            return &spelling[start - usize::from(whole < 0)..];
        }
    }
}
