//! The narrowest type that holds all that is saved or stored in each variable, list and parameter.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Monitor, Scalar};

use super::symbols::{Cell, Kind};
use super::tree::{Block, Node, Project};
use crate::language::Type::{self, Any, Bool, Int, Num, Text};
use crate::language::palette::PALETTE;

/// Each round follows assignments one step further. Past this, all is left untyped.
const MAX_ROUNDS: usize = 100;
/// A list that takes more characters than this goes to a file.
const LONGEST_INLINE_LIST: usize = 600;

pub struct Types {
    /// `None` while nothing is known to reach it.
    cells: Vec<Option<Type>>,
    /// Whether most stored numbers are texts, as the editor saves what is typed into a slot.
    pub numbers_as_text: bool,
}

/// A value that reaches a cell.
struct Flow<'a> {
    cell: usize,
    value: &'a Node,
    is_added: bool,
}

impl Types {
    pub fn infer(project: &Project<'_>, monitors: &[(usize, &Monitor)]) -> Self {
        let flows = flows(project);
        let count = |test: fn(&Scalar) -> bool| {
            let stored = flows.iter().filter(|flow| !flow.is_added);
            stored.filter(|flow| matches!(flow.value, Node::Literal(value) if test(value))).count()
        };
        let numbers_as_text = count(|value| value.as_text().is_some() && numeral(value).is_some())
            > count(|value| value.as_number().is_some());
        let mut types = Types { cells: Vec::new(), numbers_as_text };
        types.cells = project.symbols.cells.iter().map(|cell| types.of_saved(cell)).collect();
        for (cell, monitor) in
            monitors.iter().filter(|(_, it)| it.opcode == Opcode::Variable.name())
        {
            if monitor.is_discrete == Some(false) {
                types.widen(*cell, Num);
            } else if monitor.mode == "slider" {
                types.widen(*cell, Int);
            }
        }
        let defaults = project.areas.iter().flat_map(|area| &area.signatures);
        let parameters: Vec<_> = defaults.flat_map(|it| &it.parameters).map(|it| it.cell).collect();
        let is_settled = types.settle(&flows) && {
            // What no call fills may be anything, and so may all that it reaches.
            parameters.iter().for_each(|cell| _ = types.cells[*cell].get_or_insert(Any));
            types.settle(&flows)
        };
        for (kind, cell) in types.cells.iter_mut().zip(&project.symbols.cells) {
            *kind = match (cell.kind, *kind) {
                (Kind::Parameter { is_boolean: true }, _) => Some(Bool),
                (Kind::Cloud, Some(Text)) => None,
                (_, kind) => kind.filter(|_| is_settled),
            };
        }
        types
    }

    pub fn of(&self, cell: usize) -> Type {
        self.cells[cell].unwrap_or(Any)
    }

    /// The type of a value as it is written where its being a text or a number can be seen.
    pub fn of_literal(&self, value: &Scalar) -> Type {
        match (value, numeral(value)) {
            (Scalar::Text(_), Some(number)) if self.numbers_as_text => of_number(number),
            (Scalar::Text(_), _) => Text,
            (_, Some(number)) => of_number(number),
            _ => Bool,
        }
    }

    fn of_saved(&self, cell: &Cell<'_>) -> Option<Type> {
        if cell.kind == (Kind::Parameter { is_boolean: true }) {
            return Some(Any);
        }
        // A file's lines become real numbers in a list of numbers.
        let is_in_file = is_long(cell);
        let kind = |value: &Scalar| match self.of_literal(value) {
            Bool => Any,
            _ if is_in_file && value.as_text().is_some() => Text,
            other => other,
        };
        cell.saved.iter().map(kind).reduce(wider)
    }

    fn settle(&mut self, flows: &[Flow<'_>]) -> bool {
        (0..MAX_ROUNDS).any(|_| {
            let before = self.cells.clone();
            for Flow { cell, value, is_added } in flows {
                match self.of_node(value) {
                    Some(kind) if *is_added && kind != Int => self.widen(*cell, Num),
                    Some(Bool) => self.widen(*cell, Any),
                    Some(kind) => self.widen(*cell, kind),
                    None => {}
                }
            }
            before == self.cells
        })
    }

    fn widen(&mut self, cell: usize, kind: Type) {
        self.cells[cell] = Some(self.cells[cell].map_or(kind, |old| wider(old, kind)));
    }

    /// What the node gives when it runs.
    fn of_node(&self, node: &Node) -> Option<Type> {
        use Opcode::*;
        let (opcode, operands) = match node {
            Node::Literal(value) => return Some(self.of_literal(value)),
            Node::Cell(cell) => return self.cells[*cell],
            other => other.plain().unwrap_or((Call, Vec::new())),
        };
        let is_whole = |node: &Node| match node {
            Node::Literal(value) => numeral(value).is_some_and(|number| of_number(number) == Int),
            other => self.of_node(other).is_none_or(|kind| kind == Int),
        };
        Some(match (opcode, &operands[..]) {
            (MathOp, [function, number]) if function.is_words("abs") && is_whole(number) => Int,
            (MathOp, [function, _])
                if function.is_words("floor") || function.is_words("ceiling") =>
            {
                Int
            }
            (Add | Subtract | Multiply | Mod | Random, [left, right])
                if is_whole(left) && is_whole(right) =>
            {
                Int
            }
            (Add | Subtract | Multiply | Mod | Random | Divide | MathOp, _) => Num,
            (Round | ItemNumber | LengthOfList, _) => Int,
            (LetterOf | ListContents, _) => Text,
            (ItemOfList, [_, list]) => return self.of_node(list),
            (CostumeNumberName | BackdropNumberName, [which]) => {
                if which.is_words("number") {
                    Int
                } else {
                    Text
                }
            }
            _ => {
                let entry = PALETTE.iter().find(|entry| entry.opcode == opcode);
                entry.and_then(|entry| entry.result).unwrap_or(Any)
            }
        })
    }
}

fn flows<'a>(project: &'a Project<'_>) -> Vec<Flow<'a>> {
    let mut flows = Vec::new();
    for area in &project.areas {
        let mut visit = |block: &'a Block| {
            for parameter in block.callee.iter().flat_map(|it| &area.signatures[*it].parameters) {
                let value = block.input(&parameter.id);
                flows.push(Flow { cell: parameter.cell, value, is_added: false });
            }
            let Some((_, Node::Cell(cell))) = block.fields.first() else { return };
            let (value, is_added) = match block.known() {
                Some(Opcode::SetVariable) => (block.input("VALUE"), false),
                Some(Opcode::ChangeVariable) => (block.input("VALUE"), true),
                Some(Opcode::ForEach) => (&Node::Empty, true),
                Some(Opcode::AddToList | Opcode::InsertAtList | Opcode::ReplaceItem) => {
                    (block.input("ITEM"), false)
                }
                _ => return,
            };
            flows.push(Flow { cell: *cell, value, is_added });
        };
        area.scripts.iter().for_each(|script| script.walk(&mut visit));
    }
    flows
}

pub fn is_long(cell: &Cell<'_>) -> bool {
    let mut widths = cell.saved.iter().map(|item| item.to_string().len() + 2);
    let fits = widths.try_fold(LONGEST_INLINE_LIST, usize::checked_sub).is_some();
    cell.kind == Kind::List && !fits
}

fn wider(one: Type, other: Type) -> Type {
    if one == other { one } else { one.with(other) }
}

/// The number, if the value is one or is the very text that Scratch prints for one.
pub fn numeral(value: &Scalar) -> Option<f64> {
    let Some(text) = value.as_text() else { return value.as_number() };
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
    (Scalar::from(number).to_string() == text).then_some(number)
}

pub fn of_number(number: f64) -> Type {
    if Scalar::from(number).to_string().contains(['.', 'e']) { Num } else { Int }
}
