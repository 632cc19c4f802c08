//! What a reporter reads and a command writes.

use scratchproof_sb3::catalogue::Opcode::{self, *};

use crate::ir::tree::{Action, Id, Node};

/// Something that a script can both read and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// A variable, a local or a list.
    Data(Id),
    /// What Scratch itself keeps, by its name in the palette.
    Reporter(&'static str),
}

/// Lists are told apart this finely so that, say, replacing an item does not spoil a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Length,
    /// The item at a constant position.
    Item(i64),
    /// A single value, or any of a list's items.
    Contents,
}

pub type Place = (Holder, Part);

impl Part {
    pub const FIRST: Part = Part::Length;
    pub const LAST: Part = Part::Contents;

    pub fn overlaps(self, other: Part) -> bool {
        match (self, other) {
            (Part::Item(_), Part::Contents) | (Part::Contents, Part::Item(_)) => true,
            _ => self == other,
        }
    }

    fn at(position: &Node) -> Part {
        position.as_number().map_or(Part::Contents, |position| Part::Item(position as i64))
    }
}

/// Scratch's own values: the name, the reporter, and the commands that change it.
const REPORTERS: [(&str, Opcode, &[Opcode]); 10] = [
    ("answer", Answer, &[Ask]),
    ("timer", Timer, &[ResetTimer]),
    ("x position", XPosition, &[SetX, ChangeX, MoveSteps, GoTo, GoToXy, GlideTo, GlideToXy]),
    ("y position", YPosition, &[SetY, ChangeY, MoveSteps, GoTo, GoToXy, GlideTo, GlideToXy]),
    (
        "direction",
        Direction,
        &[TurnLeft, TurnRight, PointInDirection, PointTowards, IfOnEdgeBounce],
    ),
    ("size", Size, &[SetSize, ChangeSize]),
    ("costume", CostumeNumberName, &[SwitchCostume, NextCostume]),
    ("backdrop", BackdropNumberName, &[SwitchBackdrop, SwitchBackdropAndWait, NextBackdrop]),
    ("volume", Volume, &[SetVolume, ChangeVolume]),
    ("tempo", Tempo, &[SetTempo, ChangeTempo]),
];

/// Those that the block reports or changes.
fn own_values(opcode: Opcode) -> Vec<Place> {
    let touched = REPORTERS.iter().filter(|row| row.1 == opcode || row.2.contains(&opcode));
    touched.map(|row| (Holder::Reporter(row.0), Part::Contents)).collect()
}

fn parts_of(list: Id, parts: &[Part]) -> Vec<Place> {
    parts.iter().map(|part| (Holder::Data(list), *part)).collect()
}

fn named_list(operands: &[Node]) -> Option<Id> {
    operands.iter().find_map(|operand| match operand {
        Node::List(list) => Some(*list),
        _ => None,
    })
}

/// What `node` itself reads, leaving aside its operands.
pub fn read_by(node: &Node) -> Vec<Place> {
    match node {
        Node::Variable(id) => vec![(Holder::Data(*id), Part::Contents)],
        Node::Block(opcode, operands) => match (*opcode, named_list(operands)) {
            (LengthOfList, Some(list)) => parts_of(list, &[Part::Length]),
            (ItemOfList, Some(list)) => parts_of(list, &[Part::at(&operands[0])]),
            (_, Some(list)) => parts_of(list, &[Part::Length, Part::Contents]),
            (_, None) => own_values(*opcode),
        },
        _ => Vec::new(),
    }
}

/// What `action` itself writes, leaving aside its branches and calls.
pub fn written_by(action: &Action) -> Vec<Place> {
    match action {
        Action::Set(id, _) | Action::Change(id, _) => vec![(Holder::Data(*id), Part::Contents)],
        Action::Command(opcode, operands) => match (*opcode, named_list(operands)) {
            (AddToList, Some(list)) => parts_of(list, &[Part::Length]),
            (ReplaceItem, Some(list)) => parts_of(list, &[Part::at(&operands[0])]),
            (InsertAtList | DeleteOfList | DeleteAllOfList, Some(list)) => {
                parts_of(list, &[Part::Length, Part::Contents])
            }
            _ => own_values(*opcode),
        },
        _ => Vec::new(),
    }
}
