//! A project in the form that the interpreter and the compiler to machine code work on.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use scratchproof_sb3::catalogue::Opcode;

use super::blocks::Function;
use super::fingerprint::Senses;
use super::heap::Heap;
use super::jit::Compiled;
use super::machine::Target;
use super::value::Value;
use crate::Options;
use crate::caps::Dropped;
use crate::instruments::BlockName;
use scratchproof_stage::{Art, Skin};

/// The index of an operation in [`Program::operations`].
pub type Address = usize;

/// Looks up a name as it is stored in a value.
pub type Names<T> = FxHashMap<Box<[u16]>, T>;

pub struct Program {
    pub operations: Vec<Operation>,
    /// One for each operation.
    pub places: Vec<Place>,
    pub routines: Vec<Routine>,
    /// The stage comes first.
    pub sprites: Vec<Sprite>,
    pub sprite_names: Names<usize>,
    /// The sprites from back to front.
    pub layers: Vec<usize>,
    /// Each hat with its choice in upper case.
    pub triggers: FxHashMap<(Opcode, String), Trigger>,
    /// The stage's messages, in order, with the hat that each starts.
    pub messages: Vec<(String, Option<Trigger>)>,
    pub message_names: Names<Option<Trigger>>,
    /// What may hold something other than a number. It only guides the choice of machine code.
    pub textual: FxHashSet<Holder>,
    /// The target and id of each block that [`Operation::Count`] counts.
    pub counted: Vec<(usize, String)>,
    /// The stage's variables and lists that a sample holds.
    pub watched: (Vec<usize>, Vec<usize>),
    pub constants: Heap,
    pub senses: OnceLock<Senses>,
    pub tempo: f64,
    pub art: Arc<Art>,
    pub(crate) dropped: Arc<Dropped>,
    pub options: Options,
}

impl Program {
    /// The command that an operation belongs to.
    pub fn block_at(&self, address: Address) -> Option<BlockName> {
        let Place { routine, block, .. } = self.places[address];
        let sprite = self.routines[routine as usize].sprite;
        let (id, _) =
            self.art.file().project().targets[sprite].blocks.get_index(block? as usize)?;
        Some((sprite, id.clone()))
    }
}

pub type Trigger = u32;

/// What a sprite's clones share.
pub struct Sprite {
    pub name: String,
    pub name_of_costume: Vec<Value>,
    pub costume_names: Names<usize>,
    pub skins: Vec<Skin>,
    pub sound_names: Names<usize>,
    pub sounds: usize,
    pub variable_names: Vec<String>,
    pub list_names: Vec<String>,
    pub scripts: Vec<Script>,
    /// Those under `when timer >`.
    pub timer_scripts: Vec<usize>,
    pub scripts_by_trigger: FxHashMap<Trigger, Vec<usize>>,
    /// The sprite as it was saved.
    pub saved: Target,
}

pub struct Script {
    pub routine: usize,
    /// For a hat that fires when a condition becomes true.
    pub condition: Option<Expression>,
}

/// A script or a custom block. Its frame is a link to the caller, the arguments, and temporaries.
pub struct Routine {
    pub sprite: usize,
    pub code: std::ops::Range<Address>,
    /// Its operations and the parts of their expressions.
    pub size: usize,
    pub frame_size: usize,
    pub is_warp: bool,
    /// Outside warp, and in it.
    pub compiled: [Compiled; 2],
}

#[derive(Clone, Copy)]
pub struct Place {
    pub routine: u32,
    /// The position of its command among the target's blocks.
    pub block: Option<u32>,
    /// The branches around the operation in its routine.
    pub depth: u16,
    /// Whether machine code can be entered here.
    pub is_entry: bool,
}

/// Where a variable or list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Stage(usize),
    /// In the sprite or clone that runs the script.
    Own(usize),
    Frame(usize),
}

/// A variable, list or frame slot, over all clones and calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Variable { sprite: usize, index: usize },
    List { sprite: usize, index: usize },
    Frame { routine: usize, index: usize },
}

impl Holder {
    /// What `expression` names, in a routine of a sprite.
    pub fn of(expression: &Expression, sprite: usize, routine: usize) -> Option<Holder> {
        Some(match *expression {
            Expression::Variable(Slot::Stage(index)) => Holder::Variable { sprite: 0, index },
            Expression::Variable(Slot::Own(index)) => Holder::Variable { sprite, index },
            Expression::Variable(Slot::Frame(index)) => Holder::Frame { routine, index },
            Expression::List(Slot::Stage(index)) => Holder::List { sprite: 0, index },
            Expression::List(Slot::Own(index)) => Holder::List { sprite, index },
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub enum Expression {
    Constant(Value),
    Variable(Slot),
    /// The list that a block works on.
    List(Slot),
    Maths(Function, Box<Expression>),
    /// With an operand for each slot in the catalogue.
    Block(Opcode, Box<[Expression]>),
    /// Stores values in the frame, and then gives the last expression. It keeps the file's order of
    /// evaluation where that differs from the catalogue's and the random stream could tell.
    After(Box<[(usize, Expression)]>, Box<Expression>),
}

impl Expression {
    pub fn block<const N: usize>(opcode: Opcode, operands: [Expression; N]) -> Self {
        Expression::Block(opcode, operands.into())
    }

    pub fn number(number: f64) -> Self {
        Expression::Constant(number.into())
    }

    pub fn any(&self, test: &mut impl FnMut(&Expression) -> bool) -> bool {
        test(self)
            || match self {
                Expression::Maths(_, operand) => operand.any(test),
                Expression::Block(_, operands) => operands.iter().any(|operand| operand.any(test)),
                Expression::After(stores, last) => {
                    stores.iter().any(|(_, value)| value.any(test)) || last.any(test)
                }
                _ => false,
            }
    }
}

#[derive(Debug)]
pub enum Operation {
    Set(Slot, Expression),
    Change(Slot, Expression),
    /// A command after which the script always goes straight on.
    Command(Opcode, Box<[Expression]>),
    /// A command that may wait, or stop its own script.
    Control(Opcode, Box<[Expression]>),
    /// Evaluates what scratch-vm evaluates in vain, for the sake of the random stream.
    Discard(Box<[Expression]>),
    /// Jumps if the condition has this truth.
    JumpIf(bool, Expression, Address),
    Jump(Address),
    /// The end of a loop's pass, where the script may yield.
    Repeat(Address),
    /// The callee's frame starts `offset` slots into the caller's. It returns to `resume`, or after
    /// `stop this script` to the next operation.
    Call {
        routine: usize,
        arguments: Box<[Expression]>,
        offset: usize,
        resume: Address,
    },
    Return {
        is_stop: bool,
    },
    End,
    Sample,
    Count {
        block: usize,
        blocks_run: u64,
    },
}

impl Operation {
    pub fn expressions(&self) -> &[Expression] {
        use Operation::*;
        match self {
            Set(_, one) | Change(_, one) | JumpIf(_, one, _) => std::slice::from_ref(one),
            Command(_, all) | Control(_, all) | Discard(all) | Call { arguments: all, .. } => all,
            _ => &[],
        }
    }
}
