//! Blocks that are spelled out by opcode and slot.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::catalogue::SlotKind::{Message, MessageField};

use super::Checker;
use super::types::Type;
use crate::ir::tree::{General, GeneralSlot, Node};
use crate::language::syntax::{self, Expression, SlotKind};

impl Checker<'_> {
    pub(super) fn general(&mut self, written: &syntax::General) -> (Box<General>, Vec<Node>) {
        let opcode = written.opcode.text.clone();
        let known = Opcode::from_name(&opcode).map_or(&[][..], Opcode::slots);
        let (mut slots, mut operands, mut mutation) = (Vec::new(), Vec::new(), Vec::new());
        for (kind, name, value) in &written.slots {
            let takes_message = known
                .iter()
                .any(|slot| slot.name == name.text && matches!(slot.kind, Message | MessageField));
            let operand = match kind {
                SlotKind::Mutation => {
                    mutation.extend(self.words(value).map(|text| (name.text.clone(), text)));
                    continue;
                }
                SlotKind::Field => self.general_field(value),
                SlotKind::Input => self.single(value, Type::Any),
            };
            operands.push(match operand {
                Node::Constant(text) if takes_message => {
                    Node::Message(self.receive(&text.to_string(), value.span))
                }
                other => other,
            });
            slots.push(GeneralSlot { name: name.text.clone(), is_field: *kind == SlotKind::Field });
        }
        // A shadow goes under the block in its slot, so that block is written first. Fields follow
        // too, since the passes copy a variable that stands before a call.
        let mut filled: Vec<_> = slots.into_iter().zip(operands).collect();
        filled.sort_by_key(|(slot, operand)| slot.is_field || operand.is_shadow());
        let (slots, operands) = filled.into_iter().unzip();
        (Box::new(General { opcode, slots, mutation, is_shadow: written.is_shadow }), operands)
    }

    fn general_field(&mut self, value: &Expression) -> Node {
        let Some(stored) = self.named_data(value) else { return self.constant(value).node() };
        self.only_id(&stored, value.span).map_or(Node::Empty, |id| self.field_naming(id))
    }
}
