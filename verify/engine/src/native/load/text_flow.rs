//! Follows values from where they are made to where they are used.
//!
//! The editor saves every typed-in number as text. Only a few blocks can tell the text `5` from the
//! number 5, so text that can reach none of them is turned into a number here, once.

use rustc_hash::FxHashMap;
use scratchproof_sb3::catalogue::Opcode;

use crate::native::heap::Heap;
use crate::native::program::{Expression, Names, Operation, Program, Slot, Sprite};
use crate::native::value::Value;
use crate::value::spelled_number;

/// A set of kinds of number that must stay text.
type Kept = u8;
const DIGITS: Kept = 1;
const OTHER_WHOLE_NUMBERS: Kept = 2;
const FRACTIONS: Kept = 4;
/// Such as a row of a map, which would be slow to spell again for each letter.
const LONG_NUMBERS: Kept = 8;
const ALL: Kept = DIGITS | OTHER_WHOLE_NUMBERS | FRACTIONS | LONG_NUMBERS;
const LEAST_LONG: usize = 11;

/// A variable, list or frame slot, over all clones and calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable { sprite: usize, index: usize },
    List { sprite: usize, index: usize },
    Frame { routine: usize, index: usize },
}

impl Holder {
    /// What `expression` names, in a routine of a sprite.
    fn of(expression: &Expression, sprite: usize, routine: usize) -> Option<Holder> {
        Some(match *expression {
            Expression::Variable(Slot::Stage(index), _) => Holder::Variable { sprite: 0, index },
            Expression::Variable(Slot::Own(index), _) => Holder::Variable { sprite, index },
            Expression::Variable(Slot::Frame(index), _) => Holder::Frame { routine, index },
            Expression::List(Slot::Stage(index)) => Holder::List { sprite: 0, index },
            Expression::List(Slot::Own(index)) => Holder::List { sprite, index },
            _ => return None,
        })
    }
}

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
enum Use {
    Stored(Holder),
    Read(Kept),
    /// Into a cast to a number.
    Arithmetic,
}

pub fn settle_types(program: &mut Program) {
    let mut graph = Graph::default();
    walk(program, &mut |expression, usage, context| graph.note(expression, usage, context));
    let kept = spread(graph.kept, &graph.sources);
    let kept_in = |holder: &Holder| kept.get(holder).copied().unwrap_or(0);

    walk(program, &mut |expression, usage, context| {
        if let Expression::Constant(value) = expression {
            *value = match usage {
                Use::Arithmetic => context.constants.number(*value).into(),
                Use::Read(kept) => as_number(*value, kept, context.constants),
                Use::Stored(holder) => as_number(*value, kept_in(&holder), context.constants),
            };
        }
    });
    for (sprite, Sprite { saved, .. }) in program.sprites.iter_mut().enumerate() {
        let settle =
            |holder: Holder, value: Value| as_number(value, kept_in(&holder), &program.constants);
        for (index, value) in saved.variables.iter_mut().enumerate() {
            *value = settle(Holder::Variable { sprite, index }, *value);
        }
        for (index, list) in saved.lists.iter_mut().enumerate() {
            let holder = Holder::List { sprite, index };
            *list =
                list.with_items(list.items().iter().map(|item| settle(holder, *item)).collect());
        }
    }
}

impl Expression {
    /// The variable or list that it copies a value from.
    fn source(&self, sprite: usize, routine: usize) -> Option<Holder> {
        match self {
            Expression::Block(Opcode::ItemOfList, operands, _) => {
                Holder::of(&operands[1], sprite, routine)
            }
            Expression::Variable(..) => Holder::of(self, sprite, routine),
            _ => None,
        }
    }
}

/// Text with an exponent is left alone, because `pick random` reads it differently.
fn as_number(value: Value, kept: Kept, constants: &Heap) -> Value {
    if !value.is_text() {
        return value;
    }
    let text = constants.string(value);
    let kind = if text.len() == 1 {
        DIGITS
    } else if text.contains('.') {
        FRACTIONS
    } else if text.len() >= LEAST_LONG {
        LONG_NUMBERS
    } else {
        OTHER_WHOLE_NUMBERS
    };
    spelled_number(&text)
        .filter(|_| kept & kind == 0 && !text.contains('e'))
        .map_or(value, Value::from)
}

#[derive(Default)]
struct Graph {
    kept: FxHashMap<Holder, Kept>,
    sources: FxHashMap<Holder, Vec<Holder>>,
}

impl Graph {
    fn note(&mut self, expression: &Expression, usage: Use, context: &Context) {
        let mut origins = Vec::from_iter(expression.source(context.sprite, context.routine));
        match expression {
            Expression::Block(Opcode::ListContents, list, _) => {
                let list = Holder::of(&list[0], context.sprite, context.routine);
                list.into_iter().for_each(|list| *self.kept.entry(list).or_default() |= DIGITS);
            }
            Expression::Block(Opcode::PropertyOf, operands, _) => {
                origins = context.variables_named(&operands[0])
            }
            _ => {}
        }
        for origin in origins {
            match usage {
                Use::Read(kept) => *self.kept.entry(origin).or_default() |= kept,
                Use::Stored(holder) => self.sources.entry(holder).or_default().push(origin),
                Use::Arithmetic => {}
            }
        }
    }
}

/// Passes each holder's marks on along the edges.
fn spread(
    mut marks: FxHashMap<Holder, Kept>,
    edges: &FxHashMap<Holder, Vec<Holder>>,
) -> FxHashMap<Holder, Kept> {
    let mut pending: Vec<_> = marks.iter().map(|(holder, mark)| (*holder, *mark)).collect();
    while let Some((holder, mark)) = pending.pop() {
        for &next in edges.get(&holder).into_iter().flatten() {
            let known = marks.entry(next).or_default();
            if *known | mark != *known {
                *known |= mark;
                pending.push((next, *known));
            }
        }
    }
    marks
}

struct Context<'a> {
    sprite: usize,
    routine: usize,
    constants: &'a Heap,
    variables_by_name: &'a FxHashMap<String, Vec<Holder>>,
    /// For each sprite, whether a costume or sound is named like a number.
    has_numbered_media: &'a [bool],
}

type Visit<'v> = dyn FnMut(&mut Expression, Use, &Context) + 'v;

/// Visits every expression with the use that its value is put to.
fn walk(program: &mut Program, visit: &mut Visit) {
    let is_numbered = |names: &Names<usize>| {
        names.keys().any(|name| spelled_number(&String::from_utf16_lossy(name)).is_some())
    };
    let has_numbered_media: Vec<_> = program
        .sprites
        .iter()
        .map(|sprite| is_numbered(&sprite.costume_names) || is_numbered(&sprite.sound_names))
        .collect();
    let mut variables_by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (sprite, names) in program.sprites.iter().map(|sprite| &sprite.variable_names).enumerate() {
        for (index, name) in names.iter().enumerate() {
            let holder = Holder::Variable { sprite, index };
            variables_by_name.entry(name.clone()).or_default().push(holder);
        }
    }
    let (constants, variables_by_name, has_numbered_media) =
        (&program.constants, &variables_by_name, &has_numbered_media[..]);
    let context = |sprite, routine| Context {
        sprite,
        routine,
        constants,
        variables_by_name,
        has_numbered_media,
    };
    for (index, routine) in program.routines.iter().enumerate() {
        let context = context(routine.sprite, index);
        program.operations[routine.code.clone()]
            .iter_mut()
            .for_each(|operation| context.operation(operation, visit));
    }
    for (index, sprite) in program.sprites.iter_mut().enumerate() {
        for script in &mut sprite.scripts {
            script.condition.iter_mut().for_each(|condition| {
                context(index, script.routine).expression(condition, Use::Read(0), visit)
            });
        }
    }
}

impl Context<'_> {
    fn operation(&self, operation: &mut Operation, visit: &mut Visit) {
        match operation {
            Operation::Set(slot, value) => {
                self.expression(value, self.stored_in(&Expression::variable(*slot)), visit)
            }
            Operation::Change(_, by) => self.expression(by, Use::Arithmetic, visit),
            Operation::Command(opcode, operands) | Operation::Control(opcode, operands) => {
                self.operands(*opcode, operands, visit)
            }
            Operation::Discard(all) => {
                all.iter_mut().for_each(|one| self.expression(one, Use::Read(0), visit))
            }
            Operation::JumpIf(_, condition, _) => self.expression(condition, Use::Read(0), visit),
            Operation::Call { routine, arguments, .. } => {
                for (position, argument) in arguments.iter_mut().enumerate() {
                    let parameter = Holder::Frame { routine: *routine, index: 1 + position };
                    self.expression(argument, Use::Stored(parameter), visit);
                }
            }
            _ => {}
        }
    }

    fn expression(&self, expression: &mut Expression, usage: Use, visit: &mut Visit) {
        visit(expression, usage, self);
        match expression {
            Expression::Maths(_, operand, _) => self.expression(operand, Use::Arithmetic, visit),
            Expression::Block(opcode, operands, _) => self.operands(*opcode, operands, visit),
            Expression::After(stores, last) => {
                for (index, value) in stores {
                    let temporary = Holder::Frame { routine: self.routine, index: *index };
                    self.expression(value, Use::Stored(temporary), visit);
                }
                self.expression(last, usage, visit);
            }
            _ => {}
        }
    }

    fn operands(&self, opcode: Opcode, operands: &mut [Expression], visit: &mut Visit) {
        use Opcode::*;
        let if_numbered =
            |sprite: usize| Use::Read(if self.has_numbered_media[sprite] { ALL } else { 0 });
        for position in 0..operands.len() {
            let usage = match (opcode, position) {
                (Add | Subtract | Multiply | Divide | Mod, _) | (LetterOf, 0) => Use::Arithmetic,
                (AddToList, 0) | (ReplaceItem, 2) => self.stored_in(&operands[1]),
                (InsertAtList, 0) => self.stored_in(&operands[2]),
                (Say | Think | SayForSeconds | ThinkForSeconds, 0) => Use::Read(FRACTIONS),
                (KeyPressed, _) => Use::Read(ALL),
                (SwitchCostume | StartSound | PlaySoundUntilDone, _) => if_numbered(self.sprite),
                (SwitchBackdrop | SwitchBackdropAndWait, _) => if_numbered(0),
                // Joining is faster with text.
                (Join | LetterOf | LengthOf | Contains, _)
                    if matches!(operands[position], Expression::Constant(_)) =>
                {
                    Use::Read(ALL)
                }
                (LetterOf, _) => Use::Read(LONG_NUMBERS),
                _ => Use::Read(0),
            };
            self.expression(&mut operands[position], usage, visit);
        }
    }

    fn stored_in(&self, place: &Expression) -> Use {
        Holder::of(place, self.sprite, self.routine).map_or(Use::Read(ALL), Use::Stored)
    }

    fn variables_named(&self, name: &Expression) -> Vec<Holder> {
        match name {
            Expression::Constant(name) => self
                .variables_by_name
                .get(&self.constants.string(*name))
                .cloned()
                .unwrap_or_default(),
            _ => self.variables_by_name.values().flatten().copied().collect(),
        }
    }
}
