//! All that changes during a run, in parts. Only this folder sees inside the tables.

mod fingerprint;
mod memory;
mod slab;
mod targets;
pub mod threads;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use scratchproof_stage::{Drawable, Layer, Stage};

#[cfg(test)]
pub use self::memory::FORCED_SWEEPS;
pub use self::memory::{EFFORT_BETWEEN_CHECKS, LARGE_BYTES};
use self::targets::TargetTable;
pub use self::targets::{RotationStyle, STAGE, Target};
use self::threads::{Cursor, ThreadTable};
use super::blocks::Question;
use super::heap::Heap;
use super::idle::Probe;
use super::program::{Program, Slot, Sprite};
use super::registers::Registers;
use super::steering::Hooks;
use super::value::Value;
use crate::limits::Limit;
use crate::page::Page;
use crate::stopwatch::Stopwatch;
use crate::watch::Recorder;
use crate::{Random, clock};

#[derive(Clone)]
pub struct Machine {
    pub program: Arc<Program>,
    pub registers: Registers,
    pub heap: Heap,
    pub random: Random,
    pub stage: Stage,
    pub page: Page,
    pub targets: TargetTable,
    pub threads: ThreadTable,
    /// The target whose blocks are running.
    pub me: usize,
    pub cursor: Cursor,
    pub time: Time,
    pub devices: Devices,
    pub globals: Globals,
    pub budget: Budget,
    pub stopwatch: Stopwatch,
    pub recorder: Recorder,
    /// Present in a round that may still turn out to change nothing.
    pub probe: Option<Probe>,
    pub hooks: Option<Box<Hooks>>,
    /// The source of thread lives and bubble ids.
    serial: u64,
}

/// The frame at hand.
#[derive(Clone, Default)]
pub struct Time {
    pub frame: u64,
    /// The time of the last frame that began.
    pub now: f64,
    pub timer_start: f64,
    pub wants_redraw: bool,
    /// scratch-vm throws when `switch backdrop and wait` starts a script, which ends the frame.
    pub is_frame_cut_short: bool,
}

/// What only the page changes.
#[derive(Clone, Default)]
pub struct Devices {
    pub keys: Vec<String>,
    /// In pixels of the canvas, once the mouse has moved.
    pub mouse: Option<[f64; 2]>,
    pub is_mouse_down: bool,
    /// -1 with no microphone.
    pub loudness: f64,
}

/// What blocks keep outside any target.
#[derive(Clone, Default)]
pub struct Globals {
    pub questions: VecDeque<Question>,
    pub answer: Value,
    pub counter: f64,
    pub tempo: f64,
    /// The direction of the last `move`, and one step in it.
    pub last_heading: Option<(f64, [f64; 2])>,
}

/// What is left of the limits. No block can read it.
#[derive(Clone, Default)]
pub struct Budget {
    pub work_left: i64,
    /// The bytes in use after the last sweep.
    live_bytes: usize,
    /// The first limit that was passed, which ended the run.
    failure: Option<Limit>,
    /// The thread in whose turn that was.
    pub culprit: Option<usize>,
    /// The sprite and index of each list whose cap has been reported.
    pub full_lists: FxHashSet<(usize, usize)>,
    pub has_dropped_clone: bool,
}

impl Machine {
    pub fn new(program: Arc<Program>, seed: u64) -> Self {
        let work_left = program.options.work_budget.try_into().unwrap_or(i64::MAX);
        let mut machine = Machine {
            registers: Registers::default(),
            heap: program.constants.clone(),
            random: Random::new(seed),
            stage: Stage::new(Arc::clone(&program.art), program.options.pictures),
            page: Page::default(),
            targets: TargetTable::new(&program),
            threads: ThreadTable::default(),
            me: STAGE,
            cursor: Cursor::default(),
            time: Time { now: clock::START, timer_start: clock::START, ..Time::default() },
            devices: Devices { loudness: -1.0, ..Devices::default() },
            globals: Globals { answer: Value::EMPTY, tempo: program.tempo, ..Globals::default() },
            budget: Budget { work_left, ..Budget::default() },
            stopwatch: Stopwatch::new(&program.options),
            recorder: Recorder::new(&program.options.subscription, Arc::clone(&program.counted)),
            probe: None,
            hooks: None,
            serial: 0,
            program,
        };
        for target in machine.targets.layers.clone() {
            let layer = if target == STAGE { Layer::Backdrop } else { Layer::Sprite };
            machine.stage.create(drawable(target), layer);
            machine.send_whole_look(target);
        }
        machine
    }

    pub fn target(&mut self) -> &mut Target {
        &mut self.targets[self.me]
    }

    pub fn sprite_of(&self, target: usize) -> &Sprite {
        &self.program.sprites[self.targets[target].sprite]
    }

    #[inline]
    pub fn variable(&mut self, slot: Slot) -> &mut Value {
        match slot {
            Slot::Stage(index) => &mut self.targets[STAGE].variables[index],
            Slot::Own(index) => &mut self.targets[self.me].variables[index],
            Slot::Frame(index) => &mut self.cursor.stack[self.cursor.base + index],
        }
    }

    /// The target that holds a variable or a list, and the index in it. A frame is in none.
    #[inline]
    pub fn locate(&self, slot: Slot) -> Option<(usize, usize)> {
        match slot {
            Slot::Stage(index) => Some((STAGE, index)),
            Slot::Own(index) => Some((self.me, index)),
            Slot::Frame(_) => None,
        }
    }

    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// This changes when a script starts, a block draws at random or the stage is changed.
    pub fn progress(&self) -> impl PartialEq + use<> {
        (self.random.state, self.serial, self.stage.changes(), self.threads.order.len())
    }

    /// Ends the run at the next chance.
    pub fn fail(&mut self, limit: Limit) {
        self.budget.failure.get_or_insert(limit);
        self.heap.effort += EFFORT_BETWEEN_CHECKS;
    }

    #[inline]
    pub fn failure(&self) -> Option<Limit> {
        self.budget.failure
    }
}

/// Each target has two drawables: itself, and after it its bubble.
pub fn drawable(target: usize) -> Drawable {
    2 * target as Drawable
}
