//! Where a block is: in the source if there is a map of that, and else in its sprite and script.

use std::collections::HashMap;

use scratchproof_engine::instruments::BlockName;
use scratchproof_sb3::catalogue::Opcode;

use super::{LOOPS, block_in_words, scripts_of};
use crate::Sb3;
use crate::results::{Place, Waypoint};
use crate::text::shortened;

/// Of the loops and calls around a block, the innermost so many are named.
const MOST_NAMED: usize = 12;

/// Finds places in a file. It reads a target's scripts when it is first asked about them.
pub struct Places {
    file: Sb3,
    targets: HashMap<usize, HashMap<String, Nesting>>,
}

/// The ids of a command's top block, and of the command in whose branch it is.
struct Nesting {
    top: String,
    inside: Option<String>,
}

impl Places {
    pub fn new(file: &Sb3) -> Self {
        Places { file: file.clone(), targets: HashMap::new() }
    }

    fn nesting(&mut self, (target, id): &BlockName) -> Option<&Nesting> {
        let known = self.targets.entry(*target).or_insert_with(|| {
            let mut known = HashMap::new();
            for script in scripts_of(&self.file.project().targets[*target]) {
                for command in &script.commands {
                    let inside = command.inside.map(|outer| script.commands[outer].id.to_owned());
                    let top = script.top.0.to_owned();
                    known.insert(command.id.to_owned(), Nesting { top, inside });
                }
            }
            known
        });
        known.get(id)
    }

    pub fn top(&mut self, command: &BlockName) -> BlockName {
        (command.0, self.nesting(command).map_or(&command.1, |nesting| &nesting.top).clone())
    }

    pub fn of(&mut self, block: &BlockName) -> Place {
        let (top, (index, id)) = (self.top(block).1, block);
        let target = &self.file.project().targets[*index];
        let words =
            |id: &str| target.block(id).map(|it| block_in_words(target, it)).unwrap_or_default();
        let origin = self.file.source_map().zip(self.file.origin(*index, id));
        let function = origin.and_then(|(map, origin)| map.function(origin));
        Place {
            file: origin.map(|(map, origin)| map.path(origin).to_owned()),
            line: origin.map(|(_, origin)| origin.line),
            sprite: shortened(&target.name),
            script: function
                .map_or_else(|| words(&top), |it| shortened(&format!("define {}", it.0))),
            block: words(id),
        }
    }

    /// The script or function that a command was written in, which may since have been inlined.
    pub fn of_script(&mut self, command: &BlockName) -> (Place, Option<BlockName>) {
        let origin = self.file.source_map().zip(self.file.origin(command.0, &command.1));
        let Some(line) = origin.and_then(|(map, it)| Some(map.function(it)?.1.line)) else {
            let top = self.top(command);
            // Two scripts may read the same.
            return (self.of(&top), Some(top));
        };
        (Place { line: Some(line), block: String::new(), ..self.of(command) }, None)
    }

    /// Names the loops around a command and the calls that led there. `backtrace` is that command
    /// and then the calls, innermost first.
    pub fn way_to(&mut self, backtrace: &[BlockName]) -> Vec<Waypoint> {
        let mut parts = Vec::new();
        for (depth, command) in backtrace.iter().enumerate().take(MOST_NAMED + 1) {
            let loops = self.loops_around(command);
            if depth > 0 {
                parts.push(Waypoint::CalledFrom(self.of(command)));
            } else if loops.is_empty() {
                parts.push(Waypoint::At(self.of(command)));
            }
            parts.extend(loops.iter().map(|one| Waypoint::InLoop(self.of(one))));
        }
        if parts.len() > MOST_NAMED {
            parts.truncate(MOST_NAMED);
            parts.push(Waypoint::More);
        }
        parts
    }

    /// From the inside out, and with the command itself if that is one.
    fn loops_around(&mut self, command: &BlockName) -> Vec<BlockName> {
        let (mut loops, mut next) = (Vec::new(), Some(command.clone()));
        while let Some(name) = next {
            next = self.nesting(&name).and_then(|it| it.inside.clone()).map(|id| (name.0, id));
            let block = self.file.project().targets[name.0].block(&name.1);
            let opcode = block.and_then(|block| Opcode::from_name(&block.opcode));
            if opcode.is_some_and(|it| LOOPS.contains(&it) || it == Opcode::WaitUntil) {
                loops.push(name);
            }
        }
        loops
    }
}
