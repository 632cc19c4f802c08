//! Ids and labels that the editor cannot keep apart from names of its own.

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Block, Operand};

use super::finding::Findings;
use super::reach::Site;
use super::rule;

/// What every JavaScript object has. Scratch looks names up in plain objects, and finds these.
const INHERITED: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

pub(super) fn check(id: &str, Site { block, place, can_run, .. }: Site, findings: &mut Findings) {
    if let Some((problem, fails)) = id_problem(id, block, can_run) {
        let message = format!("{problem}; give the block another id");
        findings.add(rule::RESERVED_NAME.error_if(fails), place, message);
    }
    if let Some(label) = block.mutation.as_ref().and_then(|mutation| mutation.proccode())
        && block.opcode == Opcode::Call.name()
        && INHERITED.contains(&label)
    {
        let message = format!("Scratch cannot run a custom block called `{label}`; rename it");
        findings.add(rule::RESERVED_NAME.error_if(can_run), place, message);
    }
    if let Some(id) = data_ids(block).find(|id| INHERITED.contains(id)) {
        let message = format!("Scratch cannot use `{id}` as the id of a variable, list or message");
        findings.add(rule::RESERVED_NAME, place, message);
    }
}

fn data_ids(block: &Block) -> impl Iterator<Item = &str> {
    let in_inputs = block.inputs.values().filter_map(|input| match input.active()? {
        Operand::Variable(named) | Operand::List(named) | Operand::Broadcast(named) => {
            named.id.as_deref()
        }
        _ => None,
    });
    block.fields.values().filter_map(|field| field.id.as_deref()).chain(in_inputs)
}

/// What is wrong with a block's id, and whether the editor fails on it.
fn id_problem(id: &str, block: &Block, can_run: bool) -> Option<(&'static str, bool)> {
    if id == "of" && !block.inputs.contains_key("OBJECT") {
        Some(("the editor takes this for the `of` block of its palette, and throws", true))
    } else if INHERITED.contains(&id) {
        let fails = id == "__proto__" || can_run;
        Some(("Scratch takes this id for a part of JavaScript, and throws", fails))
    } else if id.contains('"') {
        // A running script is lit up by the id of its hat.
        let fails = block.top_level && can_run;
        Some(("the code area cuts the id off at its quotation mark, and loses track of it", fails))
    } else {
        None
    }
}
