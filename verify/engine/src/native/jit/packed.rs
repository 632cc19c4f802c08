//! Machine code for [packed text](Packed), with no jumps.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::Emitter;
use crate::native::packed::{EACH_BYTE, Packed};
use crate::native::value::Value;

const BITS: i64 = Packed::BITS as i64;
const FIRST_SHIFT: i64 = Packed::FIRST_SHIFT as i64;

impl Emitter<'_> {
    /// Whether a value is packed text of two or more letters, and then those.
    pub fn unpack(&mut self, value: ir::Value) -> (ir::Value, ir::Value) {
        self.among(value, Value::FIRST_PACKED, 1 << BITS)
    }

    /// The same for one or more letters.
    fn unpack_with_letter(&mut self, value: ir::Value) -> (ir::Value, ir::Value) {
        let (is_packed, letters) = self.unpack(value);
        let (is_letter, _) = self.among(value, Value::unit(1), 0x7f);
        let letter = self.builder.ins().ishl_imm_u(value, 64 - 8);
        let letter = self.builder.ins().ushr_imm_u(letter, 64 - BITS);
        (
            self.builder.ins().bor(is_packed, is_letter),
            self.builder.ins().select(is_letter, letter, letters),
        )
    }

    /// The bits that its letters take.
    fn packed_bits(&mut self, text: ir::Value) -> ir::Value {
        let (zeros, all) = (self.builder.ins().ctz(text), self.integer(BITS));
        let unused = self.builder.ins().band_imm_u(zeros, 0x38);
        self.builder.ins().isub(all, unused)
    }

    pub fn packed_length(&mut self, text: ir::Value) -> ir::Value {
        let bits = self.packed_bits(text);
        self.builder.ins().ushr_imm_u(bits, 3)
    }

    pub fn packed_letter(&mut self, text: ir::Value, position: ir::Value) -> ir::Value {
        let (index, length) =
            (self.builder.ins().iadd_imm_s(position, -1), self.packed_length(text));
        let is_inside = self.builder.ins().icmp(IntCC::UnsignedLessThan, index, length);
        let before = self.builder.ins().ishl_imm_u(index, 3);
        let rest = self.builder.ins().ishl(text, before);
        let letter = self.builder.ins().ushr_imm_u(rest, FIRST_SHIFT);
        let letter = self.builder.ins().band_imm_u(letter, 0xff);
        let letter = self.builder.ins().bor_imm_s(letter, Value::unit(0).0 as i64);
        let none = self.integer(Value::EMPTY.0 as i64);
        self.builder.ins().select(is_inside, letter, none)
    }

    /// Whether two values of one or more letters fit into one, and then that.
    pub fn packed_join(&mut self, sides: [ir::Value; 2]) -> (ir::Value, ir::Value) {
        let [(is_left, left), (is_right, right)] = sides.map(|it| self.unpack_with_letter(it));
        let [front, back] = [left, right].map(|it| self.packed_bits(it));
        let (bits, tail) =
            (self.builder.ins().iadd(front, back), self.builder.ins().ushr(right, front));
        let fits = self.holds(IntCC::UnsignedLessThanOrEqual, bits, BITS);
        let (are_packed, joined) =
            (self.builder.ins().band(is_left, is_right), self.builder.ins().bor(left, tail));
        (
            self.builder.ins().band(are_packed, fits),
            self.builder.ins().bor_imm_s(joined, Value::FIRST_PACKED.0 as i64),
        )
    }

    /// Whether both values are packed and the first surely is no number, and then both in lower case.
    pub fn lower_case_words(&mut self, sides: [ir::Value; 2]) -> (ir::Value, [ir::Value; 2]) {
        let [(is_left, left), (is_right, right)] = sides.map(|it| self.unpack_with_letter(it));
        let first = self.builder.ins().ushr_imm_u(left, FIRST_SHIFT);
        let is_word = self.holds(IntCC::UnsignedGreaterThan, first, b'9'.into());
        let (is_sign, _) = self.among(first, Value(b'!'.into()), (b'+' - b'!').into());
        let is_word = self.builder.ins().bor(is_word, is_sign);
        let are_packed = self.builder.ins().band(is_left, is_right);
        let lower = [left, right].map(|text| {
            let [from, past] = [b'A', b'Z' + 1].map(|letter| {
                self.builder.ins().iadd_imm_s(text, (EACH_BYTE * u64::from(0x80 - letter)) as i64)
            });
            let capitals = self.builder.ins().bxor(from, past);
            let capitals = self.builder.ins().band_imm_u(capitals, (EACH_BYTE * 0x80) as i64);
            let case_bits = self.builder.ins().ushr_imm_u(capitals, 2);
            self.builder.ins().bor(text, case_bits)
        });
        (self.builder.ins().band(are_packed, is_word), lower)
    }
}
