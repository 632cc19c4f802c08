//! Each block against the catalogue: its opcode, its shape, its fields and its shadows.

use scratchproof_sb3::catalogue::{Opcode, Shape, SlotKind};
use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::model::{Block, Input, LiteralKind, Operand, Scalar, Target};

use super::finding::Findings;
use super::reach::Site;
use super::size::primitive_field;
use super::{extensions, rule};

/// Blocks that the editor knows but that never run: parts of its dialogs, and widgets.
const EDITOR_BLOCKS: [&str; 6] = [
    "argument_editor_boolean",
    "argument_editor_string_number",
    "data_listindexall",
    "data_listindexrandom",
    "matrix",
    "procedures_declaration",
];

/// What follows when Blockly throws: it gives up on the rest of the sprite.
const DRAWING_STOPS: &str = "the editor stops drawing the scripts here";

pub(super) fn check(site @ Site { target, block, .. }: Site, findings: &mut Findings) {
    let name = block.opcode.as_str();
    if let Some(opcode) = Opcode::from_name(name) {
        check_slots(site, opcode, findings);
        check_conditions(site, opcode, findings);
    } else if !extensions::accounts_for(name) && !EDITOR_BLOCKS.contains(&name) {
        let message = format!("Scratch has no block `{name:.60}`");
        findings.add(rule::UNKNOWN_OPCODE.error_if(site.is_drawn), site.place, message);
    }
    if let Some(next) = block.next.as_deref().and_then(|next| target.block(next))
        && !can_follow(block, next)
    {
        let message =
            format!("`{:.60}` cannot follow `{name:.60}`, so {DRAWING_STOPS}", next.opcode);
        findings.add(rule::MISPLACED_BLOCK.error_if(site.is_drawn), site.place, message);
    }
}

/// A block that is not in the catalogue fits anywhere.
fn can_follow(above: &Block, below: &Block) -> bool {
    let shape_of = |block: &Block| Opcode::from_name(&block.opcode).map(Opcode::shape);
    let choice = above.field("STOP_OPTION").and_then(Scalar::as_text);
    let has_notch = matches!(shape_of(above), None | Some(Shape::Hat | Shape::Stack))
        || choice.is_some_and(|choice| choice.starts_with("other scripts"));
    has_notch && matches!(shape_of(below), None | Some(Shape::Stack | Shape::Cap))
}

fn check_slots(site: Site, opcode: Opcode, findings: &mut Findings) {
    let Site { target, block, place, can_run, .. } = site;
    for slot in opcode.slots() {
        let (name, input) = (slot.name, block.inputs.get(slot.name));
        match slot.kind {
            // The 2026 editor saves a prototype as an ordinary block.
            SlotKind::Menu(Opcode::Prototype) if block.input(name).is_some() => {}
            SlotKind::Message if !input.is_some_and(|input| gives_a_message(target, input)) => {
                let message = format!("input {name} holds neither a message menu nor a reporter");
                findings.add(rule::MISSING_SHADOW.error_if(can_run), place, message);
            }
            SlotKind::Menu(_) | SlotKind::Message | SlotKind::Literal(LiteralKind::Colour)
                if input.is_none_or(|input| input.shadow.is_none()) =>
            {
                let message = format!("input {name} has no shadow, so its menu or picker is gone");
                findings.add(rule::MISSING_SHADOW, place, message);
            }
            kind if kind.is_field() && !block.fields.contains_key(name) => {
                // These hats' choices are compared with every event of their kind.
                let is_needed_to_run = kind != SlotKind::Choice
                    || matches!(opcode, Opcode::WhenKeyPressed | Opcode::WhenBackdropSwitches);
                let is_needed_to_save = primitive_field(opcode).is_some();
                let fails = is_needed_to_save || (is_needed_to_run && can_run);
                let message = format!("`{}` needs the field {name}", opcode.name());
                findings.add(rule::MISSING_FIELD.error_if(fails), place, message);
            }
            _ => {}
        }
    }
}

/// A shadow that does not exist passes, because the rules for links report it.
fn gives_a_message(target: &Target, input: &Input) -> bool {
    match (&input.block, &input.shadow) {
        (Some(_), _) | (_, Some(Operand::Broadcast(_))) => true,
        (_, Some(Operand::Block(id))) => {
            target.block(id).is_none_or(|menu| menu.fields.contains_key("BROADCAST_OPTION"))
        }
        _ => false,
    }
}

fn check_conditions(site: Site, opcode: Opcode, findings: &mut Findings) {
    let Site { target, block, place, is_drawn, .. } = site;
    let conditions: Vec<String> = if opcode == Opcode::Call {
        boolean_arguments(block).unwrap_or_default()
    } else {
        let slots = opcode.slots().iter().filter(|slot| slot.kind == SlotKind::Condition);
        slots.map(|slot| slot.name.to_owned()).collect()
    };
    for name in conditions {
        let Some(input) = block.inputs.get(&name) else { continue };
        if input.shadow.as_ref().is_some_and(|shadow| !fits_a_condition(target, shadow)) {
            let message = format!(
                "the boolean input {name:.60} has a shadow, and while nothing covers it \
                 {DRAWING_STOPS}; remove it"
            );
            let fails = is_drawn && input.block.is_none();
            findings.add(rule::BOOLEAN_SHADOW.error_if(fails), place, message);
        }
    }
}

fn boolean_arguments(call: &Block) -> Option<Vec<String>> {
    let mutation = call.mutation.as_ref()?;
    let slots = parts_of(mutation.proccode()?).into_iter().filter(Part::is_slot);
    let booleans = slots.zip(mutation.items("argumentids")?).filter(|it| it.0 == Part::Boolean);
    Some(booleans.map(|(_, id)| id.to_string()).collect())
}

/// A shadow that does not exist passes, because the rules for links report it.
fn fits_a_condition(target: &Target, shadow: &Operand) -> bool {
    let Operand::Block(id) = shadow else { return false };
    let opcode = target.block(id).and_then(|block| Opcode::from_name(&block.opcode));
    opcode.is_none_or(|opcode| opcode.shape() == Shape::Boolean)
}
