//! Hints in a child's words, and mutants in a teacher's.

use scratchproof_sb3::catalogue::Opcode;

use super::Language;
use crate::lint::{Finding, Severity};
use crate::results::{Bug, Change, Hint, Mutants};
use crate::text::{joined, quoted, shortened};

impl Hint {
    /// As `check` reports it.
    pub fn finding(self, language: &Language) -> Finding {
        let Hint { bug, place, block: (_, id) } = self;
        let (line, advice) = (place.in_source(), bug.advice(language));
        let form = match line {
            Some(_) => "hint-in-source",
            None if place.script != place.block => "hint-in-script",
            None => "hint",
        };
        let (block, script, line) = (place.block, place.script, line.unwrap_or_default());
        Finding {
            severity: Severity::Hint,
            rule: bug.rule(),
            target: Some(place.sprite),
            block: Some(id),
            message: say!(language, form, block, script, line, advice),
        }
    }
}

impl Bug {
    /// What will happen, and what to try.
    pub(super) fn advice(&self, language: &Language) -> String {
        let name = match self {
            Bug::MessageNeverSent(name)
            | Bug::MessageNeverReceived(name)
            | Bug::NameAsText(name)
            | Bug::NeverReset(name)
            | Bug::InputOutsideBlock(name)
            | Bug::BackdropNeverShown(name) => shortened(name),
            _ => String::new(),
        };
        say!(language, format!("hint-{}", self.rule()), name)
    }
}

worded!(Change, |change| match *change {
    Change::Removed | Change::Unwrapped => tell!(format!("mutant-{change:?}")),
    Change::Swapped { from, to } => tell!("mutant-Swapped", from = label(from), to = label(to)),
    Change::Number { from, to } => tell!("mutant-Swapped", from, to),
});

fn label(opcode: &'static str) -> String {
    let label = Opcode::from_name(opcode).map_or(opcode, Opcode::label);
    quoted(&joined(label.split(['{', '}']).step_by(2), "()"))
}

impl Mutants {
    pub(super) fn lines(&self) -> Vec<String> {
        let survivors = self.survivors.iter().map(|it| match it.place.in_source() {
            Some(line) => format!("  {line}, \"{}\": {}", it.place.block, it.change),
            None => format!("  {}: {}", it.place, it.change),
        });
        let (caught, total, count) = (self.caught, self.total, self.survivors.len());
        [tell!("mutants", caught, total, count)].into_iter().chain(survivors).collect()
    }
}
