//! Copies of a project with one mistake each, to see whether the checks notice.

use std::collections::{BTreeMap, HashSet};

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::model::{Block, BlockEntry, Input, Operand, Project, Target};

use crate::lint::may_be_hat;
use crate::play::{defined_label, scripts_of, test_name, with_reporters};
use crate::results::Change;
use crate::value::number;
use crate::{Result, Sb3};

/// Each takes the same slots as the other.
const SWAPS: [(Opcode, Opcode); 13] = [
    (Add, Subtract),
    (Subtract, Add),
    (Multiply, Divide),
    (Divide, Multiply),
    (LessThan, GreaterThan),
    (GreaterThan, LessThan),
    (Equals, LessThan),
    (And, Or),
    (Or, And),
    (ChangeVariable, SetVariable),
    (TurnRight, TurnLeft),
    (TurnLeft, TurnRight),
    (Show, Hide),
];

#[derive(Clone)]
pub(super) struct Mutant {
    /// The command that is changed, or that holds the reporter that is.
    pub command: (usize, String),
    block: String,
    /// For a number.
    slot: String,
    pub change: Change,
    /// The same mistake in the compiler's other copies of a function.
    twins: Vec<Mutant>,
}

pub(super) fn all_mutants_of(file: &Sb3) -> Vec<Mutant> {
    let (mut all, mut firsts) = (Vec::<Mutant>::new(), BTreeMap::new());
    for (index, target) in file.project().targets.iter().enumerate() {
        let calls = target.all_blocks().filter(|(_, it)| it.opcode == Call.name());
        let called: HashSet<_> =
            calls.filter_map(|(_, it)| it.mutation.as_ref()?.proccode()).collect();
        // A change to a script that never runs is no mistake.
        let starts = |top: &Block| {
            may_be_hat(top) && defined_label(target, top).is_none_or(|it| called.contains(it))
        };
        let scripts = scripts_of(target).into_iter().filter(|script| starts(script.top.1));
        let scripts = scripts.filter(|script| test_name(file, script.top.1).is_none());
        let commands =
            scripts.flat_map(|it| it.commands.into_iter().map(move |command| (it.top.0, command)));
        let mut counts = BTreeMap::<_, usize>::new();
        for (top, command) in commands {
            let origin = file.origin(index, command.id);
            if origin.is_some_and(|origin| !origin.is_authors) {
                continue;
            }
            let mut add = |block: &str, slot: &str, change| {
                let count = *counts.entry((top, origin)).and_modify(|it| *it += 1).or_default();
                let key = origin.map(|origin| (origin, count, command.block.opcode.as_str()));
                let (command, twins) = ((index, command.id.to_owned()), Vec::new());
                let (block, slot) = (block.to_owned(), slot.to_owned());
                let mutant = Mutant { command, block, slot, change, twins };
                let first = key.map(|key| *firsts.entry(key).or_insert(all.len()));
                match first.and_then(|first| all.get_mut(first)) {
                    Some(first) => first.twins.push(mutant),
                    None => all.push(mutant),
                }
            };
            let has_body = command.block.input("SUBSTACK").is_some();
            let stops = target.constant(command.block, "STOP_OPTION").unwrap_or_default();
            match Opcode::from_name(&command.block.opcode) {
                Some(Forever | Repeat | RepeatUntil | While | If) if has_body => {
                    add(command.id, "", Change::Unwrapped)
                }
                // Without it, the script ends there all the same.
                Some(Stop) if command.inside.is_none() && stops == "this script" => {}
                _ => add(command.id, "", Change::Removed),
            }
            for (id, block) in with_reporters(target, command.id) {
                for (from, to) in SWAPS.into_iter().filter(|(from, _)| from.name() == block.opcode)
                {
                    add(id, "", Change::Swapped { from: from.name(), to: to.name() });
                }
                for (slot, input) in &block.inputs {
                    if let Some(Operand::Literal(_, value)) = input.active()
                        && let Some(from) = number(value).filter(|it| it.is_finite())
                    {
                        let to = if from == 0.0 { 1.0 } else { 2.0 * from + from.signum() };
                        add(id, slot, Change::Number { from, to });
                    }
                }
            }
        }
    }
    all
}

/// `change` must delete no block, so that the map of the source still fits.
pub(super) fn changed_copy(file: &Sb3, change: impl FnOnce(&mut Project)) -> Result<Sb3> {
    let mut project = file.project().clone();
    change(&mut project);
    let names = project.targets.iter().flat_map(|target| {
        let costumes = target.costumes.iter().map(|it| it.file_name());
        costumes.chain(target.sounds.iter().map(|it| it.file_name()))
    });
    let assets: BTreeMap<_, _> =
        names.filter_map(|name| Some((name.clone(), file.asset(&name)?.to_vec()))).collect();
    let copy = Sb3::new(project, assets)?;
    Ok(file.source_map().cloned().into_iter().fold(copy, Sb3::with_source_map))
}

impl Mutant {
    pub fn apply_in(&self, project: &mut Project) {
        self.apply(&mut project.targets[self.command.0]);
        self.twins.iter().for_each(|twin| twin.apply_in(project));
    }

    pub fn takes_out(&self) -> bool {
        matches!(self.change, Change::Removed | Change::Unwrapped)
    }

    /// For a number that is a speed or a time: the harmless change that makes it so much faster.
    pub fn at_speed(&self, speed: f64) -> Option<Mutant> {
        let Change::Number { from, .. } = self.change else { return None };
        let to = match self.slot.as_str() {
            "STEPS" | "DX" | "DY" | "DEGREES" | "CHANGE" => from * speed,
            "SECS" | "DURATION" => from / speed,
            _ => return None,
        };
        let twins = self.twins.iter().filter_map(|twin| twin.at_speed(speed)).collect();
        Some(Mutant { change: Change::Number { from, to }, twins, ..self.clone() })
    }

    fn apply(&self, target: &mut Target) -> Option<()> {
        let block = block_in(target, &self.block)?;
        match self.change {
            Change::Swapped { to, .. } => block.opcode = to.to_owned(),
            Change::Number { to, .. } => {
                let Some(Operand::Literal(kind, _)) = block.input(&self.slot) else { return None };
                block.inputs[&self.slot] =
                    Input::new(None, Some(Operand::Literal(*kind, to.to_string().as_str().into())));
            }
            Change::Removed => {
                let next = block.next.take();
                relink(target, &self.block, next);
            }
            Change::Unwrapped => {
                let (next, first) = (block.next.take(), block.inputs.shift_remove("SUBSTACK")?);
                let first = first.active()?.block_id()?.to_owned();
                let body =
                    std::iter::successors(Some(first.clone()), |id| target.block(id)?.next.clone());
                let last = body.take(target.blocks.len()).last()?;
                block_in(target, &last)?.next = next;
                relink(target, &self.block, Some(first));
            }
        }
        Some(())
    }
}

fn block_in<'a>(target: &'a mut Target, id: &str) -> Option<&'a mut Block> {
    if let BlockEntry::Block(block) = target.blocks.get_mut(id)? { Some(block) } else { None }
}

/// What led to the command `old` now leads to `new`.
fn relink(target: &mut Target, old: &str, new: Option<String>) {
    for entry in target.blocks.values_mut() {
        let BlockEntry::Block(block) = entry else { continue };
        if block.next.as_deref() == Some(old) {
            block.next.clone_from(&new);
        }
        block.inputs.retain(|_, input| {
            let leads_there = input.active().and_then(Operand::block_id) == Some(old);
            if leads_there {
                *input = Input::new(new.clone().map(Operand::Block), None);
            }
            !leads_there || new.is_some()
        });
    }
}
