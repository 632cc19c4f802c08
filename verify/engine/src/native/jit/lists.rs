//! Machine code for lists.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, InstBuilder};
use scratchproof_sb3::catalogue::Opcode;

use super::translator::Translator;
use crate::native::list::List;
use crate::native::program::{Expression, Slot};
use crate::native::value::Value;

/// What a position in a list comes to.
struct Lookup {
    /// From 0.
    index: ir::Value,
    is_inside: ir::Value,
    /// The position as a float, unless it is the length of a list.
    number: Option<ir::Value>,
}

impl<'a> Translator<'a> {
    /// NaN converts to position 0, and so does a word such as `last` once it is cast.
    fn look_up(&mut self, position: &'a Expression, list: Slot) -> Lookup {
        let (position, number) = match position {
            Expression::Block(Opcode::LengthOfList, operands)
                if let [Expression::List(measured)] = operands[..] =>
            {
                (self.list_field(measured, List::LENGTH), None)
            }
            _ => {
                let number = self.number(position);
                (self.builder.ins().fcvt_to_sint_sat(I64, number), Some(number))
            }
        };
        let (index, length) =
            (self.builder.ins().iadd_imm_s(position, -1), self.list_field(list, List::LENGTH));
        Lookup {
            index,
            is_inside: self.builder.ins().icmp(IntCC::UnsignedLessThan, index, length),
            number,
        }
    }

    /// Bets that the position is in the list.
    fn index(&mut self, position: &'a Expression, list: Slot) -> ir::Value {
        let lookup = self.look_up(position, list);
        self.bet(lookup.is_inside);
        lookup.index
    }

    /// The item, or `missing` past either end.
    pub fn item(&mut self, position: &'a Expression, list: Slot, missing: Value) -> ir::Value {
        let (lookup, joined) = (self.look_up(position, list), self.builder.create_block());
        let item = self.builder.append_block_param(joined, F64);
        self.expect(lookup.is_inside, |this| {
            if let Some(number) = lookup.number {
                this.bet_on_number(number);
                if this.may_be_text(position) {
                    let is_no_word =
                        this.builder.ins().icmp_imm_s(IntCC::NotEqual, lookup.index, -1);
                    this.bet(is_no_word);
                }
            }
            let missing = this.constant(missing);
            this.builder.ins().jump(joined, &[missing.into()]);
        });
        let place = self.item_place(list, lookup.index);
        let found = self.load(F64, place, 0);
        self.builder.ins().jump(joined, &[found.into()]);
        self.builder.switch_to_block(joined);
        item
    }

    pub fn list_command(&mut self, opcode: Opcode, operands: &'a [Expression]) {
        match (opcode, operands) {
            (Opcode::AddToList, [item, Expression::List(list)]) => {
                let item = self.value(item);
                let (length, room) =
                    (self.list_field(*list, List::LENGTH), self.list_field(*list, List::ROOM));
                let has_room = self.builder.ins().icmp(IntCC::UnsignedLessThan, length, room);
                self.bet(has_room);
                let place = self.item_place(*list, length);
                self.store(item, place, 0);
                let length = self.builder.ins().iadd_imm_s(length, 1);
                self.set_length(*list, length);
            }
            (Opcode::ReplaceItem, [position, Expression::List(list), item]) => {
                let (index, item) = (self.index(position, *list), self.value(item));
                let place = self.item_place(*list, index);
                self.store(item, place, 0);
            }
            (Opcode::DeleteOfList, [position, Expression::List(list)]) => {
                let (index, length) =
                    (self.index(position, *list), self.list_field(*list, List::LENGTH));
                let shorter = self.builder.ins().iadd_imm_s(length, -1);
                let is_last = self.builder.ins().icmp(IntCC::Equal, index, shorter);
                let deleted = self.builder.create_block();
                self.fork(
                    is_last,
                    |this| _ = this.builder.ins().jump(deleted, &[]),
                    |this| {
                        this.drop_first(*list, index);
                        this.builder.ins().jump(deleted, &[]);
                    },
                );
                self.builder.switch_to_block(deleted);
                self.set_length(*list, shorter);
            }
            (Opcode::DeleteAllOfList, [Expression::List(list)]) => {
                let zero = self.integer(0);
                self.set_length(*list, zero);
            }
            _ => {
                let never = self.integer(0);
                self.bet(never);
            }
        }
    }

    /// Bets that `index` is the first, and makes the list start one place later.
    fn drop_first(&mut self, list: Slot, index: ir::Value) {
        let room = self.list_field(list, List::ROOM);
        let is_first = self.builder.ins().icmp_imm_s(IntCC::Equal, index, 0);
        self.bet(is_first);
        self.bet(room);
        for (field, step) in
            [(List::FIRST, size_of::<Value>() as i64), (List::START, 1), (List::ROOM, -1)]
        {
            let (old, (base, offset)) =
                (self.list_field(list, field), self.list_place(list, field));
            let new = self.builder.ins().iadd_imm_s(old, step);
            self.store(new, base, offset);
        }
    }

    fn set_length(&mut self, list: Slot, length: ir::Value) {
        let (base, offset) = self.list_place(list, List::LENGTH);
        self.store(length, base, offset);
    }

    fn item_place(&mut self, list: Slot, index: ir::Value) -> ir::Value {
        let first = self.list_field(list, List::FIRST);
        let offset = self.builder.ins().ishl_imm_u(index, i64::from(size_of::<Value>().ilog2()));
        self.builder.ins().iadd(first, offset)
    }

    pub fn list_field(&mut self, list: Slot, field: usize) -> ir::Value {
        let (base, offset) = self.list_place(list, field);
        self.load(I64, base, offset)
    }
}
