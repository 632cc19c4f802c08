//! Each block against the catalogue: its opcode, its fields and its shadows.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::{Opcode, Shape, SlotKind, extension_of};
use scratchproof_sb3::model::{Block, LiteralKind, Operand, Project, Target};

use super::finding::{Findings, Place};
use super::rule;
use crate::scratchblocks::label::{Part, parts_of};

/// Blocks that the editor knows but that never run: parts of its dialogs, and widgets.
const EDITOR_BLOCKS: [&str; 6] = [
    "argument_editor_boolean",
    "argument_editor_string_number",
    "data_listindexall",
    "data_listindexrandom",
    "matrix",
    "procedures_declaration",
];

/// The extensions that come with Scratch, other than those in the catalogue.
const SCRATCH_EXTENSIONS: [&str; 10] = [
    "boost",
    "ev3",
    "faceSensing",
    "gdxfor",
    "makeymakey",
    "microbit",
    "text2speech",
    "translate",
    "videoSensing",
    "wedo2",
];

pub(super) fn check(project: &Project, findings: &mut Findings) {
    let mut extensions = HashSet::new();
    for target in &project.targets {
        for (id, block) in target.all_blocks() {
            let (place, name) = (Place::at(target, id), block.opcode.as_str());
            if let Some(opcode) = Opcode::from_name(name) {
                check_slots(target, block, opcode, place, findings);
            } else if let Some(extension) = extension_of(name) {
                if extensions.insert(extension) {
                    findings.add(rule::EXTENSION, place, about_extension(extension, name));
                }
            } else if !EDITOR_BLOCKS.contains(&name) {
                let message = format!("Scratch has no block `{name:.60}`");
                findings.add(rule::UNKNOWN_OPCODE, place, message);
            }
        }
    }
}

fn about_extension(extension: &str, opcode: &str) -> String {
    if SCRATCH_EXTENSIONS.contains(&extension) {
        format!("the project uses the {extension} extension, whose blocks are not checked")
    } else {
        format!("no extension of Scratch's has `{opcode:.60}`; it may need another player")
    }
}

fn check_slots(
    target: &Target,
    block: &Block,
    opcode: Opcode,
    place: Place<'_>,
    findings: &mut Findings,
) {
    let shadow_of = |name: &str| block.inputs.get(name).and_then(|input| input.shadow.as_ref());
    let mut conditions = Vec::new();
    for slot in opcode.slots() {
        let name = slot.name;
        match slot.kind {
            SlotKind::Condition => conditions.push(name.to_owned()),
            // The 2026 editor saves a prototype as an ordinary block.
            SlotKind::Menu(Opcode::Prototype) if block.input(name).is_some() => {}
            SlotKind::Menu(_) | SlotKind::Message | SlotKind::Literal(LiteralKind::Colour)
                if shadow_of(name).is_none() =>
            {
                let message = format!("input {name} has no shadow, so its menu or picker is gone");
                findings.add(rule::MISSING_SHADOW, place, message);
            }
            kind if kind.is_field() && !block.fields.contains_key(name) => {
                let message = format!("`{}` needs the field {name}", opcode.name());
                findings.add(rule::MISSING_FIELD, place, message);
            }
            _ => {}
        }
    }
    if opcode == Opcode::Call {
        conditions = boolean_arguments(block).unwrap_or_default();
    }
    for name in conditions {
        if shadow_of(&name).is_some_and(|shadow| !fits_a_condition(target, shadow)) {
            let message = format!(
                "the boolean input {name:.60} has a shadow, which freezes the editor; remove it"
            );
            findings.add(rule::BOOLEAN_SHADOW, place, message);
        }
    }
}

fn boolean_arguments(call: &Block) -> Option<Vec<String>> {
    let mutation = call.mutation.as_ref()?;
    let slots = parts_of(mutation.proccode()?).into_iter().filter(Part::is_slot);
    let arguments = slots.zip(mutation.items("argumentids")?);
    Some(
        arguments
            .filter(|(slot, _)| *slot == Part::Boolean)
            .map(|(_, id)| id.to_string())
            .collect(),
    )
}

/// A shadow that does not exist passes, because the rules for links report it.
fn fits_a_condition(target: &Target, shadow: &Operand) -> bool {
    let Operand::Block(id) = shadow else { return false };
    let opcode = target.block(id).and_then(|block| Opcode::from_name(&block.opcode));
    opcode.is_none_or(|opcode| opcode.shape() == Shape::Boolean)
}
