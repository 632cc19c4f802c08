//! Comparing texts. Scratch's own `=` takes "1E2" for "100", since both spell a number.

use scratchproof_sb3::catalogue::Opcode;

use super::Checker;
use super::scopes::Stored;
use super::types::Type;
use crate::ir::tree::Node;
use crate::language::syntax::Span;
use crate::passes::{TEXT_MARK, is_no_number};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Checker<'_> {
    fn are_texts(&self, kinds: [Type; 2]) -> bool {
        kinds == [Type::Text; 2] && !self.program.numbers_as_text
    }

    /// The operands for Scratch's `=`.
    pub(super) fn equality_operands(&self, kinds: [Type; 2], sides: [Node; 2]) -> [Node; 2] {
        if !self.are_texts(kinds) || sides.iter().any(is_no_number) || sides.iter().all(is_letter) {
            return sides;
        }
        sides.map(|side| match side {
            Node::Constant(text) => Node::constant(format!("{TEXT_MARK}{text}")),
            side => Node::block(Opcode::Join, [Node::constant(TEXT_MARK), side]),
        })
    }

    /// The position of `item`, if Scratch's own search could find another text than `==` does.
    pub(super) fn text_position(&mut self, list: &Stored, kind: Type, item: &Node) -> Option<Node> {
        if !self.are_texts([list.kind, kind]) || is_no_number(item) {
            return None;
        }
        Some(self.pure_call("position in", vec![list.clone()], vec![item.clone()]))
    }

    /// Scratch minds case only where it looks up a name. A costume would show in `next_costume()`,
    /// so `std.text` asks for a hidden sprite.
    pub(super) fn add_alphabet_sprite(&mut self) {
        if self.is_std_called("_is_capital") {
            let id = self.program.add_sprite(ALPHABET, Span::default().into());
            let sprite = &mut self.program.targets[&id];
            (sprite.saved.visible, sprite.saved.layer_order) = (Some(false), Some(i64::MIN));
            let note = "Other sprites look up this name to tell capitals from small letters.";
            sprite.notes.push((note.to_owned(), sprite.source));
        }
    }
}

/// Two single letters spell the same number only if they are the same.
fn is_letter(node: &Node) -> bool {
    match node {
        Node::Constant(text) => text.to_string().chars().count() == 1,
        other => matches!(other, Node::Block(Opcode::LetterOf, _)),
    }
}
