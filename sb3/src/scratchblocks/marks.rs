//! The marks, such as `:: variables`, that keep scratchblocks from taking a user's name for one of
//! the blocks that it knows. It has no ids to go by, only words.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::spelling::is_number;
use crate::catalogue::{Opcode, Shape, SlotKind};
use scratchproof_base::printable;

/// What scratchblocks makes of a label that it knows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Reporter,
    Boolean,
    Command,
    /// A line with a shape or a picture of its own: a hat, a cap, a loop or a loop's end.
    Special,
}

/// What scratchblocks 3.7 knows besides the catalogue's current blocks: Scratch 2's wording, other
/// spellings, and the other extensions. Each text holds outlines, with commas between them.
const OTHER_OUTLINES: [(Reading, &str); 4] = [
    (
        Reading::Reporter,
        "acceleration _, backdrop #, backdrop name, background #, brightness, costume #, distance, \
         face size, face tilt, force, language, motor _ position, spin speed _, tilt angle _, \
         translate _ to _, user id, video _ on _, _ @addinput, _ ▸",
    ),
    (
        Reading::Boolean,
        "a face is detected, button _ pressed, falling, loud, seeing _ brick, tilted _, \
         _ button pressed",
    ),
    (
        Reading::Command,
        "beep note _ for _ secs, change pen color by _, change pen shade by _, clear, \
         clear display, display text _, display _, go back _ layers, go to front, \
         motor _ set power _, motor _ turn that way for _ seconds, \
         motor _ turn this way for _ seconds, next background, play note _ for _ seconds, \
         play sound _, point in direction of face tilt, say _ for _ secs, set language to _, \
         set light color to _, set motor _ direction _, set motor _ speed to _, \
         set pen shade to _, set size to face size, set tempo to _ bpm, \
         set video transparency to _, set voice to _, set _ direction to _, set _ power to _, \
         speak _, switch to background _, switch to costume _, think _ for _ secs, \
         turn motor _ for _ rotations, turn motor _ for _ seconds, turn motor _ off, \
         turn motor _ on, turn video _, turn _ off, turn _ on, turn _ on for _ seconds, \
         wait _ secs",
    ),
    (
        Reading::Special,
        "..., . . ., …, else, end, forever if _, if _, stop all, stop script, turn ccw _ degrees, \
         turn cw _ degrees, turn left _ degrees, turn right _ degrees, turn @turnleft _ degrees, \
         turn @turnright _ degrees, turn ↺ _ degrees, turn ↻ _ degrees, when a face is detected, \
         when brightness < _, when button _ pressed, when distance < _, when distance _ _, \
         when face tilts _, when force sensor _, when gf clicked, when green flag clicked, \
         when pin _ connected, when this sprite touches a _, when tilted _, when video motion > _, \
         when @greenflag clicked, when ⚑ clicked, when _, when _ brick seen, \
         when _ button pressed, when _ pressed in order",
    ),
];

static READINGS: LazyLock<HashMap<String, Reading>> = LazyLock::new(|| {
    let is_known = |opcode: &&Opcode| !opcode.is_legacy() && opcode.shape() != Shape::Shadow;
    let current = Opcode::ALL.iter().filter(is_known).map(|opcode| {
        // The pieces of a label are words and slots' names in turn.
        let words: Vec<&str> = opcode.label().split(['{', '}']).step_by(2).collect();
        (outline(&words.join("_")), reading_of(*opcode))
    });
    let others = OTHER_OUTLINES.into_iter().flat_map(|(reading, outlines)| {
        outlines.split(", ").map(move |outline| (outline.to_owned(), reading))
    });
    current.chain(others).collect()
});

fn reading_of(opcode: Opcode) -> Reading {
    let has_branch = opcode.slots().iter().any(|slot| slot.kind == SlotKind::Branch);
    match opcode.shape() {
        Shape::Reporter => Reading::Reporter,
        Shape::Boolean => Reading::Boolean,
        Shape::Stack if !has_branch => Reading::Command,
        _ => Reading::Special,
    }
}

/// A label as scratchblocks compares it: with no case, punctuation or umlauts. It cannot tell an
/// underscore from a slot.
fn outline(label: &str) -> String {
    let plain = label.replace('_', " _ ").replace([',', '%', '?', ':'], "").replace('ß', "ss");
    spaced(&plain.replace('ä', "a").replace('ö', "o").replace('ü', "u").to_lowercase())
}

/// A name as scratchblocks keeps it, with one space between words.
pub(super) fn spaced(name: &str) -> String {
    name.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// How wrong scratchblocks would get a name, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Misreading {
    None,
    /// Naming the category puts it right.
    Category,
    /// It would keep the other block's shape, unless `reset` stops it from looking for one.
    Shape,
}

impl Misreading {
    /// Of a name in round brackets, or else in pointed ones.
    pub fn of_name(name: &str, is_boolean: bool) -> Self {
        let own = if is_boolean { Reading::Boolean } else { Reading::Reporter };
        let is_known = READINGS.get(&outline(name)) == Some(&own);
        Self::of_syntax(name).or_if(is_known || is_number(name.trim_matches(' ')))
    }

    /// Of a name whatever blocks there are: it reads as a definition or a menu, or has characters
    /// that are spelled out with braces.
    pub fn of_syntax(name: &str) -> Self {
        if outline(name.split(' ').find(|word| !word.is_empty()).unwrap_or_default()) == "define" {
            return Misreading::Shape;
        }
        Misreading::None.or_if(spaced(name).ends_with(" v") || printable(name) != name)
    }

    /// Of a custom block's label, with `_` for each slot.
    pub fn of_call(label: &str) -> Self {
        match READINGS.get(&outline(label)) {
            // A call and its definition are not matched across a lone percent sign.
            None => Self::of_syntax(label).or_if(label.contains(" % ")),
            Some(Reading::Command) => Misreading::Category,
            Some(_) => Misreading::Shape,
        }
    }

    /// At least a wrong category, if there is another cause for that.
    pub fn or_if(self, is_misread: bool) -> Self {
        if is_misread { self.max(Misreading::Category) } else { self }
    }

    /// What to write after the name.
    pub fn mark(self, category: &str) -> String {
        match self {
            Misreading::None => String::new(),
            Misreading::Category => format!(" :: {category}"),
            Misreading::Shape => format!(" :: {category} reset"),
        }
    }
}
