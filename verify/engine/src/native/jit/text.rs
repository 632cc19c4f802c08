//! Machine code that reads text.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};

use super::emitter::Emitter;
use super::helpers;
use crate::native::arena::{Arena, Span};
use crate::native::machine::Machine;
use crate::native::middle::form::Term;
use crate::native::seen::Kinds;
use crate::native::value::Value;

impl<'a> Emitter<'a> {
    pub fn length_of_text(&mut self, text: &'a Term<'a>, kinds: Kinds) -> ir::Value {
        let text = self.term(text);
        let of_stored =
            |this: &mut Self| this.builder.ins().band_imm_u(text, Value::LENGTH_MASK as i64);
        self.by_storage(
            text,
            kinds,
            of_stored,
            |this| this.packed_length(text),
            |this| this.call_helper(helpers::length as *const (), [text]),
        )
    }

    pub fn letter(&mut self, both: &'a [Term<'a>; 2], kinds: Kinds) -> ir::Value {
        let both @ [position, text] = self.terms(both);
        let of_stored = |this: &mut Self| {
            let index = this.builder.ins().iadd_imm_s(position, -1);
            let length = this.builder.ins().band_imm_u(text, Value::LENGTH_MASK as i64);
            let is_inside = this.builder.ins().icmp(IntCC::UnsignedLessThan, index, length);
            this.usually(
                is_inside,
                |this| this.stored_unit(text, index),
                |this| this.integer(Value::EMPTY.0 as i64),
            )
        };
        self.by_storage(
            text,
            kinds,
            of_stored,
            |this| this.packed_letter(text, position),
            |this| this.call_helper(helpers::letter as *const (), both),
        )
    }

    pub fn join(&mut self, sides: &'a [Term<'a>; 2], adds_letter: bool, kinds: Kinds) -> ir::Value {
        let both = self.terms(sides);
        let unpacked = |this: &mut Self| match adds_letter {
            true => this.add_letter(both),
            false => this.call_helper(helpers::join as *const (), both),
        };
        if !kinds.has(Kinds::PACKED) {
            return unpacked(self);
        }
        let (fits, packed) = self.packed_join(both);
        self.either(fits, |_| packed, unpacked)
    }

    /// The text grows in place, as in `Arena::join`.
    fn add_letter(&mut self, both @ [text, letter]: [ir::Value; 2]) -> ir::Value {
        let (other, joined) = (self.cold_block(), self.following_block());
        let result = self.builder.append_block_param(joined, I64);
        let need = |this: &mut Self, condition| {
            let next = this.following_block();
            this.builder.ins().brif(condition, next, &[], other, &[]);
            this.enter(next);
        };
        let (is_letter, _) = self.among(letter, Value::unit(0), 1 << 16);
        need(self, is_letter);
        let is_empty = self.holds(IntCC::Equal, text, Value::EMPTY.0 as i64);
        let longer = self.following_block();
        self.builder.ins().brif(is_empty, joined, &[letter.into()], longer, &[]);
        self.enter(longer);
        let is_made = self.is_made(text);
        need(self, is_made);
        let arena = self.made_texts();
        let span = self.span_of(text, arena, need);
        let [used, after] = [Arena::USED, Arena::AFTER].map(|field| self.half_word(span, field));
        let length = self.builder.ins().band_imm_u(text, Value::LENGTH_MASK as i64);
        let reaches_end = self.builder.ins().icmp(IntCC::Equal, used, length);
        need(self, reaches_end);
        need(self, after);
        let place = self.place_of_unit(span, length);
        self.builder.ins().istore16(MemFlagsData::trusted(), letter, place, 0);
        for (field, old, step) in [(Arena::USED, used, 1), (Arena::AFTER, after, -1)] {
            let new = self.builder.ins().iadd_imm_s(old, step);
            self.builder.ins().istore32(MemFlagsData::trusted(), new, span, field as i32);
        }
        let longer = self.builder.ins().iadd_imm_s(text, 1);
        self.builder.ins().jump(joined, &[longer.into()]);
        self.enter(other);
        let whole = self.call_helper(helpers::join as *const (), both);
        self.builder.ins().jump(joined, &[whole.into()]);
        self.enter(joined);
        result
    }

    fn by_storage(
        &mut self,
        text: ir::Value,
        kinds: Kinds,
        of_stored: impl FnOnce(&mut Self) -> ir::Value,
        of_packed: impl FnOnce(&mut Self) -> ir::Value,
        of_any: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let is_stored =
            self.holds(IntCC::UnsignedGreaterThanOrEqual, text, Value::FIRST_STORED.0 as i64);
        let of_other = |this: &mut Self| {
            let is_packed = this.unpack(text).0;
            if kinds.has(Kinds::PACKED) {
                this.usually(is_packed, of_packed, of_any)
            } else {
                of_any(this)
            }
        };
        if kinds.is_within(Kinds::STORED) {
            self.guard(is_stored);
            of_stored(self)
        } else if kinds.has(Kinds::STORED) {
            self.either(is_stored, of_stored, of_other)
        } else {
            of_other(self)
        }
    }

    fn stored_unit(&mut self, text: ir::Value, index: ir::Value) -> ir::Value {
        let (is_made, made) = (self.is_made(text), self.made_texts());
        let constants = self.address_of(&self.program.constants.constants.texts);
        let arena = self.builder.ins().select(is_made, made, constants);
        let span = self.span_of(text, arena, Self::guard);
        let used = self.half_word(span, Arena::USED);
        let is_inside = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, used);
        self.guard(is_inside);
        let place = self.place_of_unit(span, index);
        let unit = self.builder.ins().uload16(I64, MemFlagsData::trusted(), place, 0);
        self.builder.ins().bor_imm_s(unit, Value::unit(0).0 as i64)
    }

    fn is_made(&mut self, text: ir::Value) -> ir::Value {
        self.holds(IntCC::UnsignedGreaterThanOrEqual, text, Value::FIRST_MADE.0 as i64)
    }

    fn made_texts(&mut self) -> ir::Value {
        self.builder.ins().iadd_imm_s(self.machine, offset_of!(Machine, heap.made) as i64)
    }

    /// `need` must leave unless its condition holds.
    fn span_of(
        &mut self,
        text: ir::Value,
        arena: ir::Value,
        need: impl Fn(&mut Self, ir::Value),
    ) -> ir::Value {
        let index = self.builder.ins().ushr_imm_u(text, i64::from(Value::LENGTH_BITS));
        let index = self.builder.ins().band_imm_u(index, Value::SPAN_MASK as i64);
        let [first, count] =
            [Arena::FIRST, Arena::SPAN_COUNT].map(|it| self.load(I64, (arena, it)));
        let index = self.builder.ins().isub(index, first);
        let is_listed = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, count);
        need(self, is_listed);
        let spans = self.load(I64, (arena, Arena::SPANS));
        self.element(spans, index, size_of::<Span>())
    }

    fn half_word(&mut self, span: ir::Value, field: usize) -> ir::Value {
        self.builder.ins().uload32(MemFlagsData::trusted(), span, field as i32)
    }

    fn place_of_unit(&mut self, span: ir::Value, index: ir::Value) -> ir::Value {
        let first = self.load(I64, (span, Arena::ADDRESS));
        self.element(first, index, size_of::<u16>())
    }
}
