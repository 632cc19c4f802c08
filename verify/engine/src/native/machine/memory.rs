//! Sweeping text, and the limits on memory, depth, output and time.

use super::threads::{Cursor, Thread, ThreadTable, Wait};
use super::{Devices, Globals, Machine, Target, TargetTable, Time};
use crate::limits::{self, Limit};
use crate::native::blocks::Question;
use crate::native::heap::Heap;
use crate::native::idle::Probe;
use crate::native::list::List;
use crate::native::program::Program;
use crate::native::value::Value;
use crate::{Event, Scalar};

/// See [`Heap::effort`].
pub const EFFORT_BETWEEN_CHECKS: usize = 1 << 18;
/// How far a run may pass the limit on memory before a sweep finds out.
const SLACK_BYTES: usize = 32 << 20;
/// Less than this is quicker to copy than to sweep.
const UNSWEPT_BYTES: usize = 16 << 10;
/// More than this is worth sharing between the copies of a run.
pub const LARGE_BYTES: usize = 64 << 10;

#[cfg(test)]
thread_local! {
    /// For so many more steps, this thread sweeps at each. A forgotten root then shows at once.
    pub static FORCED_SWEEPS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

impl Machine {
    /// To be called only between operations, when every value in use is in a variable, a list or a
    /// frame. Gives whether the run may go on.
    #[inline]
    pub fn check_limits(&mut self) -> bool {
        #[cfg(test)]
        if FORCED_SWEEPS.get() > 0 {
            return self.check_limits_now();
        }
        self.heap.effort < EFFORT_BETWEEN_CHECKS || self.check_limits_now()
    }

    #[cold]
    fn check_limits_now(&mut self) -> bool {
        self.heap.effort = 0;
        #[cfg(test)]
        if let Some(left) = FORCED_SWEEPS.get().checked_sub(1) {
            FORCED_SWEEPS.set(left);
            self.sweep();
            if left % 4 == 0 {
                self.heap.put_to_rest();
            }
            self.heap.effort = EFFORT_BETWEEN_CHECKS;
        }
        // A sweep costs as much as there is to look at, so it waits for a share of that to be new.
        let room = limits::MEMORY_BYTES.saturating_sub(self.budget.live_bytes).max(SLACK_BYTES);
        if self.heap.allocated > (self.budget.live_bytes / 2).clamp(EFFORT_BETWEEN_CHECKS, room) {
            self.sweep();
        }
        if self.budget.live_bytes > limits::MEMORY_BYTES {
            self.fail(Limit::Memory);
        } else if self.failure().is_some() || self.heap.is_past_deadline() {
            self.fail(Limit::Time);
        }
        self.failure().is_none()
    }

    /// To be called between frames, so that a copy of the run takes little unused text along.
    pub fn tidy_up(&mut self) {
        if self.heap.allocated > (self.budget.live_bytes / 2).max(UNSWEPT_BYTES) {
            self.sweep();
        }
        // Machine code cannot read resting texts, but a watched run has none.
        let resting = self.heap.resting.as_ref().map_or(0, |texts| texts.bytes());
        if self.recorder.subscription.needs_hooks()
            && self.heap.made.bytes() > LARGE_BYTES + resting / 4
        {
            self.sweep();
            self.heap.put_to_rest();
        }
    }

    fn sweep(&mut self) {
        self.heap.wake();
        let mut is_used = vec![false; self.heap.made.span_count()];
        let bytes = self.survey(|values| Heap::mark(values, &mut is_used));
        self.budget.live_bytes = bytes + self.heap.sweep(&is_used);
    }

    /// Shows `root` every value that is held between two operations, and gives the bytes that are
    /// allocated beside text. A new field does not compile until it is named here.
    pub fn survey(&self, mut root: impl FnMut(&[Value])) -> usize {
        let Machine {
            targets:
                TargetTable { slab: targets, originals: _, clones: _, clones_made: _, layers: _ },
            threads:
                ThreadTable {
                    slab: threads,
                    alarms,
                    order: _,
                    abandoned_order: _,
                    active: _,
                    interrupted: _,
                    woken: _,
                },
            cursor,
            globals: Globals { questions, answer, counter: _, tempo: _, last_heading: _ },
            probe,
            stage,
            recorder,
            // Their values last for one operation, and events have a limit of their own.
            registers: _,
            hooks: _,
            // The caller counts text, and all runs share the program.
            heap: _,
            program: _,
            // These hold no values, and do not grow.
            time: Time { frame: _, now: _, timer_start: _, wants_redraw: _, is_frame_cut_short: _ },
            devices: Devices { keys: _, mouse: _, is_mouse_down: _, loudness: _ },
            budget: _,
            stopwatch: _,
            random: _,
            page: _,
            me: _,
            serial: _,
        } = self;
        root(&[*answer]);
        if let Some(Probe { writes, stack }) = probe {
            writes.iter().for_each(|(_, _, old)| root(&[*old]));
            root(stack);
        }
        let question = |question: &Question| size_of_val(question) + question.text.capacity();
        size_of::<Machine>()
            + bytes(&targets.slots)
            + targets.slots.iter().map(|target| target.survey(&mut root)).sum::<usize>()
            + bytes(&threads.slots)
            + threads.slots.iter().map(|thread| thread.survey(&mut root)).sum::<usize>()
            + cursor.survey(&mut root)
            + bytes(alarms)
            + questions.iter().map(question).sum::<usize>()
            + bytes(&recorder.tally.counts)
            + stage.bytes()
    }

    /// Whether one operation, in which nothing can be swept, may make more text.
    #[inline]
    pub fn has_room_for_text(&mut self) -> bool {
        let has_room =
            self.budget.live_bytes + self.heap.allocated <= limits::MEMORY_BYTES + 4 * SLACK_BYTES;
        if !has_room {
            self.fail(Limit::Memory);
        }
        has_room
    }

    /// Makes the active stack at least this long.
    #[inline]
    pub fn reserve_stack(&mut self, program: &Program, length: usize) {
        if self.cursor.stack.len() < length {
            self.grow_stack(program, length);
        }
    }

    #[cold]
    fn grow_stack(&mut self, program: &Program, length: usize) {
        if self.cursor.callers(program).nth(limits::CALL_DEPTH).is_some() {
            self.fail(Limit::Recursion);
        }
        // A vector would double its room, which a crowd of deep scripts cannot afford.
        let (stack, length) = (&mut self.cursor.stack, length + length / 2);
        stack.reserve_exact(length - stack.len());
        stack.resize(length, Value::ZERO);
        self.heap.charge(length * size_of::<Value>());
    }

    /// Items can share one long text, which a report would copy for each.
    pub fn check_reportable<'a>(
        &self,
        values: impl Iterator<Item = &'a Value>,
        letters: usize,
    ) -> Result<usize, Limit> {
        let bytes = values.map(|value| size_of::<Scalar>() + value.stored_length().min(letters));
        let (bytes, room) =
            (bytes.sum(), limits::MEMORY_BYTES.saturating_sub(self.budget.live_bytes));
        if bytes > room + 4 * SLACK_BYTES { Err(Limit::Memory) } else { Ok(bytes) }
    }

    pub fn report(&mut self, event: Event, bytes: usize) {
        // Past a limit, values are no longer what the project would have made.
        if self.failure().is_some() || self.heap.is_past_deadline() {
            return;
        }
        self.recorder
            .push(event, limits::EVENT_BYTES + bytes)
            .unwrap_or_else(|limit| self.fail(limit));
    }
}

fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

impl Target {
    /// As [`Machine::survey`].
    pub fn survey(&self, mut root: impl FnMut(&[Value])) -> usize {
        let Target {
            variables,
            lists,
            threads,
            conditions,
            bubble,
            sprite: _,
            clone: _,
            living_clones: _,
            position: _,
            last_move: _,
            direction: _,
            rotation_style: _,
            size: _,
            is_visible: _,
            is_draggable: _,
            is_dragged: _,
            costume: _,
            effects: _,
            volume: _,
            pitch: _,
            pen: _,
        } = self;
        root(variables);
        lists.iter().for_each(|list| root(list.items()));
        let tables = size_of_val(&**variables) + size_of_val(&**lists) + size_of_val(&**threads);
        let words = bubble.text.capacity() + conditions.len() + 4 * size_of::<usize>();
        tables + words + lists.iter().map(List::bytes).sum::<usize>()
    }
}

impl Thread {
    fn survey(&self, root: impl FnMut(&[Value])) -> usize {
        let Thread {
            cursor,
            wait,
            life: _,
            target: _,
            script: _,
            status: _,
            is_killed: _,
            is_listed: _,
        } = self;
        let awaited = match wait {
            Wait::Threads(awaited) => bytes(awaited),
            Wait::NotStarted | Wait::Timer { .. } | Wait::Glide { .. } => 0,
        };
        cursor.survey(root) + awaited + 5 * size_of::<usize>()
    }
}

impl Cursor {
    fn survey(&self, mut root: impl FnMut(&[Value])) -> usize {
        let Cursor { stack, address: _, base: _, is_warp: _ } = self;
        root(stack);
        bytes(stack)
    }
}
