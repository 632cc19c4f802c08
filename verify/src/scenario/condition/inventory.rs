//! Counts the parts of a project. Blocks that hang from no hat are no part of it.

use std::collections::HashSet;

use scratchproof_sb3::catalogue::Opcode::{self, *};
use scratchproof_sb3::catalogue::Shape;
use scratchproof_sb3::label::{Part, parts_of};
use scratchproof_sb3::model::{Block, Costume, Operand, Reference, Target};

use crate::play::{LOOPS, defined_label};
use crate::results::Counted;

/// The two costumes of a new project's cat, in the versions of Scratch 2 and 3.
const CAT_COSTUMES: [&str; 12] = [
    "bcf454acf82e4504149f7ffe07081dbc",
    "0fb9be3e8397c983338cb71dc84d0b25",
    "b7853f557e4426412e64bb3da6531a99",
    "e6ddc55a6ddd9cc9d84fe0b4c21e016f",
    "bcaaa8547a07cfe572c0967ba829e99d",
    "11d6c5fbd91e433a1b85a00fd9dd43b6",
    "09dc888b0b7df19f70d81588ae73420e",
    "3696356a03a8d938318876a593572843",
    "4490f27a28b3c677348f330297a3bb89",
    "d15c553bc1cd08d2d9d15eba9df5cd1b",
    "fc0687f38ae230b8765eebf4100e2653",
    "06c57b43f5a7d3500fd149de265c2289",
];

pub(super) fn count(what: &Counted, targets: &[&Target]) -> usize {
    let sprites = targets.iter().filter(|target| !target.is_stage);
    let (mut hats, mut blocks) = (Vec::new(), Vec::new());
    for &target in targets {
        for (id, hat) in target.scripts().filter(|(_, block)| is_hat(block)) {
            hats.push((target, hat));
            blocks.extend(target.blocks_from(id).into_iter().map(|(_, block)| block));
        }
    }
    let blocks_of = |opcode: &str| {
        let whole = blocks.iter().filter(|block| block.opcode == opcode).count();
        whole + short_reporters(&blocks, opcode).len()
    };
    let sum = |opcodes: &[Opcode]| opcodes.iter().map(|it| blocks_of(it.name())).sum::<usize>();
    // Only those that a block names, since every new project has one that none does.
    let named = |key: &str, reporter: Opcode| {
        let fields = blocks.iter().filter_map(|block| block.fields.get(key));
        let in_fields = fields.map(|it| it.id.clone().unwrap_or_else(|| it.value.to_string()));
        let reporters = short_reporters(&blocks, reporter.name()).into_iter();
        let in_slots = reporters.map(|it| it.id.as_ref().unwrap_or(&it.name).clone());
        in_fields.chain(in_slots).collect::<HashSet<_>>().len()
    };
    match what {
        Counted::Sprites => sprites.count(),
        Counted::NonCatSprites => sprites.filter(|it| !it.costumes.iter().all(is_cat)).count(),
        Counted::Scripts => hats.iter().filter(|(_, hat)| hat.next.is_some()).count(),
        Counted::Loops => sum(&LOOPS),
        Counted::Conditions => sum(&[If, IfElse, IfOnEdgeBounce, RepeatUntil, WaitUntil, While]),
        Counted::Variables => named("VARIABLE", Variable),
        Counted::Lists => named("LIST", ListContents),
        Counted::CustomBlocks => sum(&[Definition]),
        Counted::CustomBlocksWithInputs => {
            let labels = hats.iter().filter_map(|(target, hat)| defined_label(target, hat));
            labels.filter(|label| parts_of(label).iter().any(Part::is_slot)).count()
        }
        Counted::Costumes => sprites.map(|sprite| sprite.costumes.len()).sum(),
        Counted::Sounds => targets.iter().map(|target| target.sounds.len()).sum(),
        Counted::Blocks(opcode) => blocks_of(opcode),
    }
}

/// A file writes the reporters of variables and lists inside their slots, and not as blocks.
fn short_reporters<'a>(blocks: &[&'a Block], opcode: &str) -> Vec<&'a Reference> {
    let inputs = blocks.iter().copied().flat_map(|block| block.inputs.values());
    let found = inputs.filter_map(|input| match input.active()? {
        Operand::Variable(it) if opcode == Variable.name() => Some(it),
        Operand::List(it) if opcode == ListContents.name() => Some(it),
        _ => None,
    });
    found.collect()
}

fn is_hat(block: &Block) -> bool {
    match Opcode::from_name(&block.opcode) {
        Some(opcode) => opcode.shape() == Shape::Hat,
        None => block.opcode.contains("_when"),
    }
}

/// The library's cats wear `cat-a`, `cat 2`, `cat flying-a` and so on.
fn is_cat(costume: &Costume) -> bool {
    let first_word = costume.name.split(|letter: char| !letter.is_alphabetic()).next();
    CAT_COSTUMES.contains(&costume.asset_id.as_str())
        || first_word.is_some_and(|word| word.eq_ignore_ascii_case("cat"))
}
