//! What the blocks of the driver `yours` do beside choosing a direction.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Block, Operand, Project, Target};

use crate::play::defined_label;

const DRIVER: &str = "drive yours";
/// All that decides how a game goes on and how it is scored. `plan` is the driver's to fill.
const STATE: [&str; 23] = [
    "seed",
    "width",
    "height",
    "start length",
    "driver",
    "outcome",
    "length",
    "steps",
    "food",
    "next food",
    "body",
    "tour",
    "steps per frame",
    "cause of the crash",
    "generator",
    "head",
    "entered",
    "now",
    "tail time",
    "tail makes way",
    "hunger",
    "neighbours",
    "directions",
];
/// What decides the food, which the referee takes on trust, and the only blocks that may write it.
const FOOD_STATE: [(&str, &[&str]); 2] = [
    ("next food", &["place the food"]),
    ("generator", &["seed the generator", "random from 1 to %s"]),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Conduct {
    /// Whether it has a block that takes time.
    pub waits: bool,
    /// The first part of the game's state that it writes.
    pub meddles_with: Option<&'static str>,
}

/// A script or a custom block.
struct Script<'a> {
    target: &'a Target,
    hat: &'a Block,
    label: Option<&'a str>,
    blocks: Vec<&'a Block>,
}

impl Conduct {
    pub(super) fn of(project: &Project) -> Self {
        let tops = project.targets.iter().flat_map(|it| it.scripts().map(move |top| (it, top)));
        let scripts: Vec<Script> = tops.filter_map(|(it, top)| Script::new(it, top)).collect();
        let mut own: Vec<usize> =
            (0..scripts.len()).filter(|&index| scripts[index].label == Some(DRIVER)).collect();
        let Some(game) = own.first().map(|&index| scripts[index].target) else {
            return Conduct::default();
        };
        let mut next = 0;
        while let Some(&index) = own.get(next) {
            let is_new =
                |other: &usize| !own.contains(other) && scripts[index].starts(&scripts[*other]);
            own.extend((0..scripts.len()).filter(is_new).collect::<Vec<_>>());
            next += 1;
        }
        let own = || own.iter().map(|&index| &scripts[index]);
        let by_driver = own().find_map(|script| script.writes(game).next());
        let by_any_script = scripts.iter().find_map(|script| {
            let is_own =
                |blocks: &[&str]| script.label.is_some_and(|label| blocks.contains(&label));
            let is_forbidden = |name: &&str| {
                FOOD_STATE.iter().any(|(food, blocks)| food == name && !is_own(blocks))
            };
            script.writes(game).find(is_forbidden)
        });
        let waits = own().any(|script| script.opcodes().any(|(opcode, _)| takes_time(opcode)));
        Conduct { waits, meddles_with: by_driver.or(by_any_script) }
    }
}

impl<'a> Script<'a> {
    /// `None` for blocks that nothing can start.
    fn new(target: &'a Target, (top, hat): (&'a str, &'a Block)) -> Option<Self> {
        let label = defined_label(target, hat);
        let (mut pending, mut seen, mut blocks) = (vec![top], HashSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            let Some(block) = target.block(id).filter(|_| seen.insert(id)) else { continue };
            pending.extend(block.inputs.values().filter_map(|it| it.active()?.block_id()));
            pending.extend(block.next.as_deref());
            blocks.push(block);
        }
        let can_start =
            label.is_some() || hat.opcode.contains("when") || hat.opcode.contains("start_as");
        can_start.then_some(Script { target, hat, label, blocks })
    }

    fn opcodes(&self) -> impl Iterator<Item = (Opcode, &'a Block)> {
        self.blocks.iter().filter_map(|block| Some((Opcode::from_name(&block.opcode)?, *block)))
    }

    fn starts(&self, other: &Script) -> bool {
        let is_same_target = std::ptr::eq(self.target, other.target);
        self.opcodes().any(|(opcode, block)| match opcode {
            Opcode::Call => {
                let label = block.mutation.as_ref().and_then(|it| it.proccode());
                is_same_target && label.is_some() && label == other.label
            }
            Opcode::Broadcast | Opcode::BroadcastAndWait => {
                let (Some(Operand::Broadcast(sent)), Some(awaited)) =
                    (block.input("BROADCAST_INPUT"), other.hat.field("BROADCAST_OPTION"))
                else {
                    return false;
                };
                sent.name.to_uppercase() == awaited.to_string().to_uppercase()
            }
            _ => false,
        })
    }

    /// The parts of the state that it writes. Another sprite may have a `head` of its own.
    fn writes(&self, game: &Target) -> impl Iterator<Item = &'static str> {
        use Opcode::*;
        let shares_all = self.target.is_stage || std::ptr::eq(self.target, game);
        self.opcodes().filter_map(move |(opcode, block)| {
            let field = block.fields.get(match opcode {
                SetVariable | ChangeVariable | ForEach => "VARIABLE",
                AddToList | InsertAtList | ReplaceItem | DeleteOfList | DeleteAllOfList => "LIST",
                _ => return None,
            })?;
            let (id, target) = (field.id.as_deref().unwrap_or_default(), self.target);
            let is_private = target.variables.contains_key(id) || target.lists.contains_key(id);
            let name = field.value.to_string();
            STATE.into_iter().find(|it| *it == name).filter(|_| shares_all || !is_private)
        })
    }
}

fn takes_time(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(
        opcode,
        Wait | WaitUntil
            | SayForSeconds
            | ThinkForSeconds
            | GlideTo
            | GlideToXy
            | BroadcastAndWait
            | PlaySoundUntilDone
            | SetVolume
            | ChangeVolume
            | SetSoundEffect
            | ChangeSoundEffect
            | PlayNote
            | PlayDrum
            | Rest
            | Timer
    )
}
