//! Every block of the core palette, the legacy blocks, pen and music: one table for the compiler,
//! the lints, the printer and the native engine.
//!
//! ```
//! use scratchproof_sb3::catalogue::{Opcode, Shape};
//!
//! let opcode = Opcode::from_name("motion_movesteps").unwrap();
//! assert_eq!(opcode.shape(), Shape::Stack);
//! assert_eq!(opcode.label(), "move {STEPS} steps");
//! ```

mod table;

pub use table::Opcode;

use crate::model::LiteralKind;

/// How a block connects to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Starts a script.
    Hat,
    /// A command that others may follow.
    Stack,
    /// A command that nothing may follow.
    Cap,
    /// Reports a number or text.
    Reporter,
    /// Reports true or false.
    Boolean,
    /// Fills a slot of another block: a menu, a typed-in value or a custom block's prototype.
    Shadow,
}

/// An input or a field of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Its key in the block's `inputs` or `fields`.
    pub name: &'static str,
    /// What it takes.
    pub kind: SlotKind,
}

/// What a slot takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotKind {
    /// An input with a typed-in value.
    Literal(LiteralKind),
    /// An input with this menu block as its shadow.
    Menu(Opcode),
    /// An input with a message menu.
    Message,
    /// An input for a boolean, which has no shadow.
    Condition,
    /// An input for a stack of commands.
    Branch,
    /// A field with fixed choices, or with text.
    Choice,
    /// A field that names a variable.
    VariableField,
    /// A field that names a list.
    ListField,
    /// A field that names a message.
    MessageField,
}

impl SlotKind {
    /// Whether the slot is saved under `fields` rather than `inputs`.
    pub fn is_field(self) -> bool {
        use SlotKind::{Choice, ListField, MessageField, VariableField};
        matches!(self, Choice | VariableField | ListField | MessageField)
    }
}

/// The prefixes of opcodes that need no extension.
const CORE_CATEGORIES: [&str; 12] = [
    "argument",
    "colour",
    "control",
    "data",
    "event",
    "looks",
    "math",
    "motion",
    "operator",
    "procedures",
    "sensing",
    "sound",
];

/// The extension that an opcode belongs to, such as `pen`, or `None` for a core category.
pub fn extension_of(opcode: &str) -> Option<&str> {
    let (category, _) = opcode.split_once('_')?;
    (!category.is_empty() && !CORE_CATEGORIES.contains(&category)).then_some(category)
}
