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
        self.by_storage(text, kinds, of_stored, |this| {
            this.call_helper(helpers::length as *const (), [text; 2])
        })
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
        self.by_storage(text, kinds, of_stored, |this| {
            this.call_helper(helpers::letter as *const (), both)
        })
    }

    fn by_storage(
        &mut self,
        text: ir::Value,
        kinds: Kinds,
        of_stored: impl FnOnce(&mut Self) -> ir::Value,
        of_any: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let is_stored = self.builder.ins().icmp_imm_s(
            IntCC::UnsignedGreaterThanOrEqual,
            text,
            Value::FIRST_STORED.0 as i64,
        );
        if kinds.is_within(Kinds::TEXT) {
            self.bet(is_stored);
            of_stored(self)
        } else if kinds.has(Kinds::TEXT) {
            self.usually(is_stored, of_stored, of_any)
        } else {
            of_any(self)
        }
    }

    fn stored_unit(&mut self, text: ir::Value, index: ir::Value) -> ir::Value {
        let is_made = self.builder.ins().icmp_imm_s(
            IntCC::UnsignedGreaterThanOrEqual,
            text,
            Value::FIRST_MADE.0 as i64,
        );
        let made =
            self.builder.ins().iadd_imm_s(self.machine, offset_of!(Machine, heap.made) as i64);
        let constants = self.address_of(&self.program.constants.constants.texts);
        let arena = self.builder.ins().select(is_made, made, constants);
        let [spans, units] =
            [Arena::SPANS, Arena::UNITS].map(|offset| self.load(I64, (arena, offset)));
        let span = self.builder.ins().ushr_imm_u(text, i64::from(Value::LENGTH_BITS));
        let span = self.builder.ins().band_imm_u(span, Value::SPAN_MASK as i64);
        let span = self.element(spans, span, size_of::<Span>());
        let start = self.builder.ins().uload32(MemFlagsData::trusted(), span, Arena::START as i32);
        let position = self.builder.ins().iadd(start, index);
        let unit = self.element(units, position, size_of::<u16>());
        let unit = self.builder.ins().uload16(I64, MemFlagsData::trusted(), unit, 0);
        self.builder.ins().bor_imm_s(unit, Value::unit(0).0 as i64)
    }
}
