//! The table of blocks as data, for the checker, the language server and `import`.

use scratchproof_sb3::catalogue::Opcode;

use self::Fill::{Draggable, Fixed, Message, Rounded, Sprite, Takes};
use super::check::Type::{self, Any, Bool, Choice, Colour, Int, Num, Text};
use crate::palette::blocks;

/// How one of a block's slots is filled.
#[derive(Clone, Copy)]
pub enum Fill {
    /// By the next argument.
    Takes(Type),
    /// By the next argument, inside `round`.
    Rounded,
    Sprite,
    Message,
    /// By `true` or `false`.
    Draggable,
    /// By no argument.
    Fixed(&'static str),
}

pub struct Entry {
    pub name: &'static str,
    pub opcode: Opcode,
    /// One for each of the block's slots in the catalogue.
    pub fills: &'static [Fill],
    pub result: Option<Type>,
}

impl Entry {
    /// The type of each argument.
    pub fn parameters(&self) -> Vec<&'static str> {
        let word = |fill: &Fill| match *fill {
            Takes(Choice(menu)) => Some(menu),
            Takes(kind) => Some(kind.word()),
            Rounded => Some("int"),
            Sprite => Some("sprite"),
            Message => Some("text"),
            Draggable => Some("bool"),
            Fixed(_) => None,
        };
        self.fills.iter().filter_map(word).collect()
    }
}

pub fn find(name: &str) -> Option<&'static Entry> {
    PALETTE.iter().find(|entry| entry.name == name)
}

macro_rules! fill {
    (Choice<$menu:ident>) => {
        Takes(Choice(stringify!($menu)))
    };
    (Rounded) => {
        Rounded
    };
    (Sprite) => {
        Sprite
    };
    (Message) => {
        Message
    };
    (Draggable) => {
        Draggable
    };
    ($kind:ident) => {
        Takes($kind)
    };
}

macro_rules! entries {
    (@operand $choice:literal) => { Fixed($choice) };
    (@operand $parameter:ident) => { $parameter };
    (@result) => { None };
    (@result $result:ident) => { Some($result) };
    ($($(#[$heading:meta])* $group:ident $(<$receiver:ident>)? {$(
        $(#[$doc:meta])*
        $name:ident($($parameter:ident: $kind:ident $(<$menu:ident>)?),*) $(-> $result:ident)?
            = $opcode:ident[$($operand:tt),*];
    )*})*) => {
        &[$($(Entry {
            name: stringify!($name),
            opcode: Opcode::$opcode,
            fills: {
                $(let $parameter = fill!($kind $(<$menu>)?);)*
                &[$(entries!(@operand $operand)),*]
            },
            result: entries!(@result $($result)?),
        },)*)*]
    };
}

pub const PALETTE: &[Entry] = blocks!(entries);

#[cfg(test)]
mod tests {
    use scratchproof_sb3::catalogue::Shape;

    use super::*;
    use crate::palette::operators::Operator;

    #[test]
    fn entries_agree_with_the_catalogue_and_the_manual() {
        let manual = include_str!("../../docs/language.md");
        for Entry { name, opcode, fills, result } in PALETTE {
            assert_eq!(fills.len(), opcode.slots().len(), "{name}");
            let is_command = matches!(opcode.shape(), Shape::Stack | Shape::Cap);
            assert_eq!(result.is_none(), is_command, "{name}");
            assert_eq!(*result == Some(Bool), opcode.shape() == Shape::Boolean, "{name}");
            assert!(manual.contains(&format!("`{name}(")), "the manual lacks {name}");
        }
    }

    #[test]
    fn every_block_is_a_call_or_has_syntax_of_its_own() {
        use Opcode::*;
        let syntax = [
            Repeat,
            Forever,
            If,
            IfElse,
            RepeatUntil,
            Not,
            LetterOf,
            Call,
            Argument,
            BooleanArgument,
        ];
        for opcode in Opcode::ALL.iter().filter(|opcode| !opcode.is_legacy()) {
            // `+` is also the call `number`.
            let has_syntax = syntax.contains(opcode)
                || Operator::of(*opcode, false).is_some_and(|it| it != Operator::Add)
                || matches!(opcode.shape(), Shape::Hat | Shape::Shadow)
                || opcode.name().starts_with("data_");
            let is_call = PALETTE.iter().any(|entry| entry.opcode == *opcode);
            assert_ne!(has_syntax, is_call, "{opcode:?}");
        }
    }
}
