//! Frames, rounds and turns, as scratch-vm's sequencer has them.

use super::machine::Machine;
use super::machine::threads::{Link, Status};
use super::program::{Operation, Program};
use crate::clock::{self, CHECKS_PER_SLICE};
use crate::limits::Limit;
use crate::pace::{FRAME_WORK, STEP_COST, SURE_WORK};

impl Machine {
    /// Gives whether any script had a turn.
    pub fn play_frame(&mut self, program: &Program) -> bool {
        let time = clock::time_of(self.time.frame);
        self.ring_alarms(time);
        self.settle(program);
        self.budget.work_left -= 1;
        self.threads.unlist_if(&mut self.targets, |it| it.is_killed && it.status == Status::Done);
        // These hats still see the last frame's time.
        self.start_conditional_hats(program);
        // In a slice nothing draws, and each frame has one round.
        self.time.wants_redraw = self.slice().is_some();
        (self.recorder.tally.has_spent_slice, self.recorder.tally.is_speed_bound) = (false, false);
        self.time.now = time;
        let goes_on =
            |id: &_| self.threads.listed_status(*id).is_some_and(|status| status != Status::Done);
        self.threads.interrupted = self.threads.interrupted.filter(goes_on);
        let work_before = self.budget.work_left;
        self.run_rounds(program);
        self.settle(program);
        self.time.frame += 1;
        if self.budget.work_left < 0 {
            self.fail(Limit::Work);
        }
        self.budget.work_left < work_before
    }

    fn run_rounds(&mut self, program: &Program) {
        let fixed = program.options.rounds_per_frame.map(|rounds| u64::from(rounds.get()));
        // In rounds if those are fixed, and else in work.
        let mut left = fixed.unwrap_or(FRAME_WORK);
        for round in 0_u64.. {
            if let Some(hooks) = &mut self.hooks {
                hooks.frame_left = left;
            }
            // Probes grow rarer, so that a busy loop pays for few.
            let before = round
                .is_power_of_two()
                .then(|| (self.recorder.tally.counts.clone(), self.recorder.tally.load.blocks));
            let work_before = self.budget.work_left;
            let (turn_costs, is_idle) = match before {
                Some(_) => self.probe_round(|machine| machine.run_round(program, false)),
                None => (self.run_round(program, round == 0), false),
            };
            let Some(turn_costs) = turn_costs.filter(|_| !self.time.wants_redraw) else { return };
            let work = work_before - self.budget.work_left;
            let cost = fixed.map_or(turn_costs + STEP_COST * work as u64, |_| 1).max(1);
            left = left.saturating_sub(cost);
            if let Some(before) = before.filter(|_| is_idle) {
                return self.count_rounds(left.div_ceil(cost), work, before);
            }
            self.recorder.tally.is_speed_bound |= fixed.is_none() && FRAME_WORK - left > SURE_WORK;
            if left == 0 {
                return;
            }
        }
    }

    /// Counts rounds that would all be the same as the last, which took `work` and began with these
    /// counts of blocks.
    fn count_rounds(&mut self, rounds: u64, work: i64, (counts, blocks): (Vec<u64>, u64)) {
        self.budget.work_left =
            self.budget.work_left.saturating_sub(work.saturating_mul(rounds as i64));
        let load = &mut self.recorder.tally.load;
        let idle = (load.blocks - blocks) * rounds;
        (load.blocks, load.idle) = (load.blocks + idle, load.idle + idle);
        for (count, before) in self.recorder.tally.counts.iter_mut().zip(counts) {
            *count += (*count - before) * rounds;
        }
    }

    /// Gives what its turns cost, if another round may follow.
    fn run_round(&mut self, program: &Program, is_first: bool) -> Option<u64> {
        let (mut any_running, mut any_done, mut is_slice_spent) = (false, false, false);
        let (mut position, blocks_before, mut cost) = (0, self.recorder.tally.load.blocks, 0);
        while let Some(slot) = self.threads.in_round(position) {
            let thread = &mut self.threads[slot];
            if is_first && thread.status == Status::Resting {
                thread.status = Status::Running;
            }
            position += 1;
            if thread.status == Status::Running
                && self.threads.interrupted.is_none_or(|id| id.slot == slot)
            {
                if let Some(hooks) = &mut self.hooks {
                    let findings = [any_running, any_done, is_slice_spent].map(usize::from);
                    hooks.turn = [position, findings[0] | findings[1] << 1 | findings[2] << 2];
                }
                is_slice_spent |= self.take_turn(program, slot);
                if self.budget.work_left < 0 {
                    self.fail(Limit::Work);
                }
                if self.failure().is_some() || std::mem::take(&mut self.time.is_frame_cut_short) {
                    self.budget.culprit = self.failure().map(|_| slot);
                    return None;
                }
                let thread = &self.threads[slot];
                if thread.status == Status::Running {
                    cost += u64::from(program.places[thread.cursor.address].turn_cost);
                }
                // scratch-vm looks at this place again, where a restart may have put a new thread.
                position -= usize::from(self.threads[slot].is_killed);
            }
            any_running |= self.threads[slot].status == Status::Running;
            any_done |= self.threads[slot].status == Status::Done;
        }
        let load = &mut self.recorder.tally.load;
        load.longest_round = load.longest_round.max(load.blocks - blocks_before);
        if any_done {
            self.threads.unlist_if(&mut self.targets, |it| it.status == Status::Done);
        }
        self.end_round();
        (any_running && !is_slice_spent && self.threads.interrupted.is_none()).then_some(cost)
    }

    /// Gives whether the thread spent a whole warp slice.
    #[inline]
    fn take_turn(&mut self, program: &Program, slot: usize) -> bool {
        (self.threads.active, self.threads.interrupted) = (Some(slot), None);
        let thread = &mut self.threads[slot];
        self.me = thread.target;
        std::mem::swap(&mut self.cursor, &mut thread.cursor);
        self.registers.checks_left = CHECKS_PER_SLICE;
        let start = self.probe.is_some().then(|| self.begin_probed_turn(program)).flatten();
        self.run_thread(program, slot);
        if let Some(start) = start {
            self.end_probed_turn(slot, start);
        }
        if self.registers.checks_left <= 0 {
            (self.recorder.tally.has_spent_slice, self.recorder.tally.is_speed_bound) =
                (true, true);
            self.note_spent_slice(program);
            self.keep_turn(slot);
        }
        std::mem::swap(&mut self.cursor, &mut self.threads[slot].cursor);
        self.threads.active = None;
        let work = 1 + CHECKS_PER_SLICE - self.registers.checks_left;
        self.budget.work_left -= work;
        self.heap.effort += work as usize;
        self.check_limits();
        self.registers.checks_left <= 0
    }

    /// To be called when the active thread has to stop for a reason other than a wait.
    pub fn keep_turn(&mut self, slot: usize) {
        if self.program.options.whole_turns {
            self.threads.interrupted = Some(self.threads.id(slot));
        }
    }

    /// What happens between frames, when scratch-vm's promises settle.
    pub fn settle(&mut self, program: &Program) {
        while let Some(id) = self.threads.woken.pop() {
            if self.threads.listed_status(id) == Some(Status::Parked) {
                self.threads[id.slot].status = Status::Running;
                std::mem::swap(&mut self.cursor, &mut self.threads[id.slot].cursor);
                self.move_past_parking_block(program);
                std::mem::swap(&mut self.cursor, &mut self.threads[id.slot].cursor);
            }
        }
        self.end_round();
    }

    /// A woken thread leaves branches and custom blocks at once, and skips the yield at the end of a
    /// loop. If it lands at the top level of a custom block, it forgets that block's warp.
    fn move_past_parking_block(&mut self, program: &Program) {
        self.cursor.address += 1;
        loop {
            match program.operations[self.cursor.address] {
                Operation::Jump(to) => self.cursor.address = to,
                Operation::Return { is_stop: false } => self.leave_block(program, false),
                Operation::Repeat(to) => return self.cursor.address = to,
                _ => break,
            }
        }
        if program.places[self.cursor.address].depth == 0 && self.cursor.base > 0 {
            self.cursor.is_warp = Link::from(self.cursor.stack[self.cursor.base]).caller_is_warp;
        }
    }
}
