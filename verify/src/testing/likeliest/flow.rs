//! A project's commands and hats, with what each reads and writes, as far as its blocks say.

use std::collections::HashMap;

use scratchproof_engine::instruments::BlockName;
use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::model::{Block, Operand, Project, Target};

use crate::play::{scripts_of, with_reporters};
use crate::results::Role;

/// A kind of state, and the name of its sprite, variable or message. An empty name stands for all.
pub(super) type Aspect = (&'static str, String);

/// Each kind, with the blocks that write it and those that read it.
const KINDS: [(&str, &[Opcode], &[Opcode]); 16] = [
    ("x", &[ChangeX, SetX], &[XPosition]),
    ("y", &[ChangeY, SetY], &[YPosition]),
    (
        "place",
        &[MoveSteps, GoTo, GoToXy, GlideTo, GlideToXy],
        &[Touching, TouchingColour, ColourTouchingColour, DistanceTo],
    ),
    (
        "direction",
        &[TurnRight, TurnLeft, PointInDirection, PointTowards, IfOnEdgeBounce],
        &[Direction, MoveSteps],
    ),
    ("size", &[ChangeSize, SetSize], &[Size]),
    ("effects", &[ChangeEffect, SetEffect, ClearEffects], &[]),
    ("visible", &[Show, Hide], &[Touching, WhenSpriteClicked]),
    ("costume", &[SwitchCostume, NextCostume], &[CostumeNumberName]),
    ("bubble", &[Say, SayForSeconds, Think, ThinkForSeconds], &[]),
    ("sound", &[StartSound, PlaySoundUntilDone], &[]),
    ("question", &[Ask], &[Answer]),
    (
        "backdrop",
        &[SwitchBackdrop, SwitchBackdropAndWait, NextBackdrop],
        &[BackdropNumberName, WhenBackdropSwitches],
    ),
    ("clones", &[CreateClone, DeleteClone], &[WhenStartAsClone]),
    ("message", &[Broadcast, BroadcastAndWait], &[WhenReceived]),
    ("call", &[Call], &[Prototype]),
    (
        "data",
        &[
            SetVariable,
            ChangeVariable,
            AddToList,
            DeleteOfList,
            DeleteAllOfList,
            InsertAtList,
            ReplaceItem,
        ],
        &[Variable, ListContents, ItemOfList, ItemNumber, LengthOfList, ListContains],
    ),
];

pub(super) struct Node<'a> {
    pub name: BlockName,
    pub target: &'a Target,
    pub block: &'a Block,
    /// These three are positions among the nodes, and none is after its own.
    pub top: usize,
    /// What runs just before it.
    above: Option<usize>,
    pub inside: Option<usize>,
    /// Its own id, and those of the reporters in it.
    pub ids: Vec<&'a str>,
    pub reads: Vec<Aspect>,
    pub takes_argument: bool,
    /// The command by which it is known to have run, which for a hat is the one below it.
    pub counted: BlockName,
}

#[derive(Default)]
pub(super) struct Flow<'a> {
    pub nodes: Vec<Node<'a>>,
    writers: HashMap<Aspect, Vec<usize>>,
}

impl<'a> Flow<'a> {
    pub fn of(project: &'a Project) -> Self {
        let mut flow = Flow::default();
        for (owner, target) in project.targets.iter().enumerate() {
            for script in scripts_of(target) {
                let (top, mut follows) = (flow.nodes.len(), HashMap::new());
                let has_hat = script.commands.first().is_none_or(|it| it.id != script.top.0);
                let first = top + usize::from(has_hat);
                let hat = has_hat.then_some((script.top, None));
                let commands = script.commands.iter().map(|it| ((it.id, it.block), it.inside));
                for ((id, block), inside) in hat.into_iter().chain(commands) {
                    let (at, inside) = (flow.nodes.len(), inside.map(|it| first + it));
                    let parts = with_reporters(target, id);
                    let counted = block.next.as_deref().filter(|_| at < first).unwrap_or(id);
                    follows.extend(block.next.as_deref().map(|next| (next, at)));
                    for aspect in aspects(target, block, true) {
                        flow.writers.entry((aspect.0, String::new())).or_default().push(at);
                        flow.writers.entry(aspect).or_default().push(at);
                    }
                    flow.nodes.push(Node {
                        name: (owner, id.to_owned()),
                        target,
                        block,
                        top,
                        above: follows.get(id).copied().filter(|&it| it < at).or(inside),
                        inside,
                        ids: parts.iter().map(|it| it.0).collect(),
                        reads: parts.iter().flat_map(|it| aspects(target, it.1, false)).collect(),
                        takes_argument: parts.iter().any(|it| it.1.opcode.starts_with("argument_")),
                        counted: (owner, counted.to_owned()),
                    });
                }
            }
        }
        flow
    }

    pub fn writers_of(&self, aspect: &Aspect) -> &[usize] {
        self.writers.get(aspect).map_or(&[], Vec::as_slice)
    }

    /// For each node that did not run, the last on its way that did, or else its script's top.
    pub fn gates(&self, has_run: &[bool]) -> Vec<(usize, Role)> {
        let mut gates: Vec<(usize, Role)> = Vec::new();
        for (at, node) in self.nodes.iter().enumerate() {
            gates.push(match node.above {
                Some(above) if !has_run[above] => gates[above].clone(),
                Some(above) if node.inside == Some(above) => (above, Role::Refuses),
                Some(above) => (above, Role::Stalls),
                None => (at, Role::NeverStarts),
            });
        }
        gates
    }
}

/// What one block writes, or else what it reads.
fn aspects(target: &Target, block: &Block, is_written: bool) -> Vec<Aspect> {
    let Some(opcode) = Opcode::from_name(&block.opcode) else { return Vec::new() };
    let choice = || opcode.slots().first().and_then(|slot| target.constant(block, slot.name));
    let label = block.mutation.as_ref().and_then(|it| it.proccode());
    let mut found = Vec::new();
    for (kind, writers, readers) in KINDS {
        let name = match kind {
            _ if !(if is_written { writers } else { readers }).contains(&opcode) => continue,
            "data" => block.field("VARIABLE").or(block.field("LIST")).map(ToString::to_string),
            "message" => choice().map(|name| name.to_lowercase()),
            "call" => label.map(|label| format!("{} {label}", target.name)),
            "backdrop" | "question" => None,
            "clones" => {
                choice().filter(|it| it != "_myself_").or_else(|| Some(target.name.clone()))
            }
            _ => Some(target.name.clone()),
        };
        let kinds = if kind == "place" { vec!["x", "y"] } else { vec![kind] };
        found.extend(kinds.into_iter().map(|kind| (kind, name.clone().unwrap_or_default())));
    }
    if !is_written {
        if let (Touching | DistanceTo, Some(other)) = (opcode, choice()) {
            found.extend(["x", "y", "visible"].map(|kind| (kind, other.clone())));
        }
        found.extend(block.inputs.values().filter_map(|input| match input.active()? {
            Operand::Variable(it) | Operand::List(it) => Some(("data", it.name.clone())),
            _ => None,
        }));
    }
    found
}
