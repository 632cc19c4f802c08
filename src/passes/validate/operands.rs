//! Constants that Scratch would silently ignore, and blocks that the stage cannot run.

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::limits::LIST_ITEMS;

use crate::error::suggest;
use crate::ir::program::Program;
use crate::ir::tree::{Id, Node};

/// A message and a hint.
type Problem = (String, String);

const NAMED_KEYS: [&str; 7] =
    ["space", "up arrow", "down arrow", "left arrow", "right arrow", "enter", "any"];

/// What is wrong with one block in a script of `owner`.
pub fn problem(program: &Program, owner: Id, opcode: Opcode, operands: &[Node]) -> Option<Problem> {
    if program.is_stage(owner) && needs_sprite(opcode, operands) {
        let label = opcode.label().split(" {").next().unwrap_or_default();
        return Some((
            format!("the stage has no `{label}` block"),
            "put this script in a sprite".to_owned(),
        ));
    }
    let target = &program.targets[&owner];
    let costumes = |index: usize| {
        program.targets[index].costumes.iter().map(|media| media.saved.name.as_str())
    };
    match (opcode, operands) {
        (SwitchCostume, [name]) => unknown(
            "costume",
            name,
            costumes(program.targets.get_index_of(&owner)?),
            &["next costume", "previous costume"],
        ),
        (SwitchBackdrop | SwitchBackdropAndWait, [name]) => unknown(
            "backdrop",
            name,
            costumes(0),
            &["next backdrop", "previous backdrop", "random backdrop"],
        ),
        (WhenBackdropSwitches, [name]) => unknown("backdrop", name, costumes(0), &[]),
        (StartSound | PlaySoundUntilDone, [name]) => {
            unknown("sound", name, target.sounds.iter().map(|media| media.saved.name.as_str()), &[])
        }
        (Broadcast | BroadcastAndWait, _) if program.messages.is_empty() => Some((
            "the project has no message to broadcast".to_owned(),
            "declare one with `message`".to_owned(),
        )),
        (Broadcast | BroadcastAndWait, [name]) => {
            unknown("message", name, program.messages.values().map(|(name, _)| name.as_str()), &[])
        }
        (WhenKeyPressed | KeyPressed, [Node::Constant(key)]) => unknown_key(&key.to_string()),
        (ItemOfList | DeleteOfList | ReplaceItem, [position, ..])
        | (InsertAtList, [_, position, _]) => {
            out_of_range("list", position.as_number()?, LIST_ITEMS as f64)
        }
        (LetterOf, [position, _]) => out_of_range("text", position.as_number()?, f64::INFINITY),
        (PropertyOf, [property, Node::Target(other)]) => unreadable(program, property, *other),
        (_, [.., Node::Target(other)]) if program.is_stage(*other) => Some((
            "this block needs a sprite, not the stage".to_owned(),
            "name a sprite".to_owned(),
        )),
        _ => None,
    }
}

fn needs_sprite(opcode: Opcode, operands: &[Node]) -> bool {
    match opcode {
        CreateClone => operands == [Node::constant("_myself_")],
        Say | SayForSeconds | Think | ThinkForSeconds | SwitchCostume | NextCostume
        | CostumeNumberName | ChangeSize | SetSize | Size | Show | Hide | GoToFrontBack
        | GoForwardBackward | WhenStartAsClone | DeleteClone | Touching | TouchingColour
        | ColourTouchingColour | DistanceTo | SetDragMode => true,
        _ => {
            opcode != PenClear
                && ["motion_", "pen_"].iter().any(|category| opcode.name().starts_with(category))
        }
    }
}

fn unknown<'a>(
    noun: &str,
    name: &Node,
    known: impl Iterator<Item = &'a str> + Clone,
    built_in: &[&str],
) -> Option<Problem> {
    let Node::Constant(name) = name else { return None };
    let name = name.as_text()?;
    let is_known = built_in.contains(&name) || known.clone().any(|other| other == name);
    let otherwise = format!("add a {noun} of that name");
    (!is_known).then(|| {
        (format!("there is no {noun} called {name:?} here"), suggest(name, known, &otherwise))
    })
}

fn unknown_key(key: &str) -> Option<Problem> {
    let is_known = NAMED_KEYS.contains(&key) || key.encode_utf16().count() == 1 && key != " ";
    let choices = format!("use one character, or one of: {}", NAMED_KEYS.join(", "));
    (!is_known)
        .then(|| (format!("Scratch has no key called {key:?}"), suggest(key, NAMED_KEYS, &choices)))
}

fn out_of_range(noun: &str, position: f64, last: f64) -> Option<Problem> {
    let hint = if position < 1.0 {
        "Scratch counts from 1".to_owned()
    } else {
        format!("a {noun} has at most {last} items")
    };
    (position < 1.0 || position > last)
        .then(|| (format!("no {noun} has a position {position}"), hint))
}

fn unreadable(program: &Program, property: &Node, other: Id) -> Option<Problem> {
    let name = &program.targets.get(&other)?.saved.name;
    let built_in: &[&str] = if program.is_stage(other) {
        &["backdrop #", "backdrop name", "volume", "background #"]
    } else {
        &["x position", "y position", "direction", "costume #", "costume name", "size", "volume"]
    };
    match property {
        Node::Variable(id) if program.data.get(id).is_none_or(|data| data.owner != other) => {
            Some((
                format!("this variable is not one of {name:?}'s own"),
                "call `read` on the sprite that declared it".to_owned(),
            ))
        }
        Node::Variable(id) if built_in.contains(&program.data[id].name.as_str()) => {
            let message = format!(
                "Scratch would read the built-in {:?}, not this variable",
                program.data[id].name
            );
            Some((message, "rename the variable".to_owned()))
        }
        Node::Constant(choice) if !built_in.contains(&choice.as_text()?) => {
            let mut own = program.data.values().filter(|data| data.owner == other);
            if own.any(|data| !data.is_list() && choice.as_text() == Some(data.name.as_str())) {
                None
            } else if program.is_stage(other) {
                Some((format!("the stage has no {choice}"), "read it from a sprite".to_owned()))
            } else {
                let hint = format!("name one of its variables, or one of: {}", built_in.join(", "));
                Some((format!("{name:?} has no {choice}"), hint))
            }
        }
        _ => None,
    }
}
