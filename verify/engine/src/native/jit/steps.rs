//! Machine code for steps: their effects, calls and jumps.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlagsData};

use super::emitter::{Emitter, Register, machine_type};
use super::helpers;
use crate::native::machine::EFFORT_BETWEEN_CHECKS;
use crate::native::machine::Machine;
use crate::native::middle::form::{Edge, Effect, Next, Step, Term};
use crate::native::middle::outline::Site;
use crate::native::registers::Exit;
use crate::native::value::Value;

const RANDOM_STATE: [usize; 2] = [offset_of!(Machine, random), offset_of!(Machine, random) + 8];

/// The code for a failed guard, which is written once no block is open.
type Fallback<'a> = Box<dyn FnOnce(&mut Emitter<'a>) + 'a>;

impl<'a> Emitter<'a> {
    pub fn steps(&mut self) {
        let steps = &self.unit.steps;
        let (mut blocks, mut is_gone_back_to) = (vec![None; steps.len()], vec![false; steps.len()]);
        for (index, step) in steps.iter().enumerate() {
            for edge in step.next.edges() {
                let falls_through = edge.to == index + 1 && matches!(step.next, Next::Go(_));
                if !falls_through && blocks[edge.to].is_none() {
                    blocks[edge.to] = Some(self.builder.create_block());
                }
                is_gone_back_to[edge.to] |= edge.to <= index;
            }
        }
        let mut fallbacks = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            match blocks[index] {
                Some(block) if is_gone_back_to[index] => self.builder.switch_to_block(block),
                Some(block) => self.enter(block),
                None => {}
            }
            self.step(step, &blocks, &mut fallbacks);
        }
        for (block, write) in fallbacks {
            self.enter(block);
            write(self);
        }
    }

    fn step(
        &mut self,
        step: &'a Step<'a>,
        blocks: &[Option<Block>],
        fallbacks: &mut Vec<(Block, Fallback<'a>)>,
    ) {
        // The interpreter starts the operation over, so it must find the random stream as it was.
        let random = step.conduct.draws.then(|| RANDOM_STATE.map(|offset| self.field(offset)));
        if step.conduct.takes_effort {
            self.check_limits();
        }
        self.unsaved = &step.unsaved;
        let mut callee = None;
        for effect in &step.effects {
            self.effect(effect, &mut callee);
            if let (&Effect::Fetch(slot, _, seen), Some(block)) = (effect, self.fallback) {
                self.fallback = None;
                let write = move |this: &mut Self| {
                    let (seen, place) = (this.address_of(seen), this.place_of(slot));
                    let value = this.load(I64, place);
                    this.call_helper(helpers::note as *const (), [seen, value]);
                    this.unsaved = &step.unsaved;
                    this.leave(Exit::Interpret, step.site);
                };
                fallbacks.push((block, Box::new(write)));
            }
        }
        self.go_on(step, blocks);
        let write = move |this: &mut Self| {
            for (word, offset) in random.into_iter().flatten().zip(RANDOM_STATE) {
                this.store(word, (this.machine, offset));
            }
            this.unsaved = &step.unsaved;
            this.leave(Exit::Interpret, step.site);
        };
        fallbacks.extend(self.fallback.take().map(|block| (block, Box::new(write) as Fallback)));
    }

    fn go_on(&mut self, step: &'a Step<'a>, blocks: &[Option<Block>]) {
        let follow = |this: &mut Self, edge: &Edge| {
            let saved =
                step.unsaved.iter().filter(|slot| !this.unit.steps[edge.to].unsaved.contains(slot));
            saved.for_each(|slot| this.save(*slot));
            for &(slot, from, to) in &edge.widenings {
                let narrow = this.get(Register::Variable(slot, machine_type(from)));
                let wide = this.convert(narrow, from, to);
                this.set(Register::Variable(slot, machine_type(to)), wide);
            }
            blocks[edge.to].into_iter().for_each(|block| _ = this.builder.ins().jump(block, &[]));
        };
        match &step.next {
            Next::Go(edge) => follow(self, edge),
            Next::Branch(condition, edges) => {
                // Cranelift would lay out a block of its own for an edge in the way of the other edge.
                let ways = [(); 2].map(|()| self.builder.create_block());
                self.branch(condition, ways);
                for (way, edge) in ways.into_iter().zip(edges) {
                    let is_end_of_loop =
                        edge.to > edges[0].to.min(edges[1].to) && self.ends_loop(edge);
                    if is_end_of_loop {
                        self.builder.set_cold_block(way);
                    }
                    self.enter(way);
                    follow(self, edge);
                }
            }
            Next::Return { is_stop } => {
                step.unsaved.iter().for_each(|slot| self.save(*slot));
                let is_stop = self.builder.ins().iconst(I8, i64::from(*is_stop));
                self.store(is_stop, (self.machine, offset_of!(Machine, registers.has_stopped)));
                let checks_left = self.get(Register::ChecksLeft);
                self.builder.ins().return_(&[checks_left]);
            }
            Next::Leave(exit) => self.leave(*exit, step.site),
        }
    }

    fn ends_loop(&self, edge: &Edge) -> bool {
        matches!(self.unit.steps[edge.to - 1].next, Next::Go(Edge { to, .. }) if to < edge.to)
    }

    /// A sweep is safe here, since registers hold no text that memory lacks.
    fn check_limits(&mut self) {
        let effort = self.field(offset_of!(Machine, heap.effort));
        let is_low = self.holds(IntCC::UnsignedLessThan, effort, EFFORT_BETWEEN_CHECKS as i64);
        self.usually(
            is_low,
            |_| effort,
            |this| {
                let goes_on = this.call_helper(helpers::check_limits as *const (), []);
                this.guard(goes_on);
                effort
            },
        );
    }

    pub fn effect(&mut self, effect: &'a Effect<'a>, callee: &mut Option<ir::Value>) {
        match *effect {
            Effect::Evaluate(ref term) | Effect::Fetch(_, ref term, _) => _ = self.term(term),
            Effect::FetchList(list) => self.fetch_list(list),
            Effect::Store(slot, ref term) => {
                let value = self.term(term);
                if !self.unsaved.contains(&slot) {
                    let (stored, place) = (self.as_stored(value, term.kind), self.place_of(slot));
                    self.store(stored, place);
                }
                self.set(Register::Variable(slot, machine_type(term.kind)), value);
            }
            Effect::Push(list, ref item) => self.push(list, item),
            Effect::Replace(list, ref position, ref item) => self.replace(list, position, item),
            Effect::Delete(list, ref position) => self.delete(list, position),
            Effect::Clear(list) => self.clear(list),
            Effect::Command(operation, ref arguments) => {
                self.hand_over(helpers::command as *const (), operation, arguments);
            }
            Effect::Count { block, blocks_run } => {
                let counts = self.table(offset_of!(Machine, registers.block_counts));
                self.add_to((counts, block * size_of::<u64>()), blocks_run as i64);
                self.add_to(
                    (self.machine, offset_of!(Machine, recorder.tally.load.blocks)),
                    blocks_run as i64,
                );
            }
            Effect::CheckSlice(site) => {
                let before = self.get(Register::ChecksLeft);
                let after = self.builder.ins().iadd_imm_s(before, -1);
                self.set(Register::ChecksLeft, after);
                self.expect(after, |this| this.leave(Exit::Yield, site));
            }
            Effect::SpendWork => {
                let work = self.field(offset_of!(Machine, budget.work_left));
                self.guard_that(work, IntCC::SignedGreaterThan, 0);
                self.add_to((self.machine, offset_of!(Machine, budget.work_left)), -1);
                self.add_to((self.machine, offset_of!(Machine, heap.effort)), 1);
            }
            Effect::FindCallee(site) => {
                let entry = self.program.code.entry(
                    self.program,
                    site.address,
                    self.unit.frames[site.frame].is_warp,
                );
                let entry = self.address_of(&entry.expect("a routine starts at an entry").function);
                let function = self.builder.ins().atomic_load(I64, MemFlagsData::trusted(), entry);
                self.guard(function);
                *callee = Some(function);
            }
            Effect::Call(site) => {
                self.call(site, callee.expect("a callee is found before its call"))
            }
        }
    }

    /// Calls the interpreter's code for a block, with the values of its operands.
    pub fn hand_over<T>(
        &mut self,
        helper: *const (),
        block: &'a T,
        arguments: &'a [Term<'a>],
    ) -> ir::Value {
        let [first, second, third] = [0, 1, 2].map(|position| match arguments.get(position) {
            Some(argument) => self.term(argument),
            None => self.integer(Value::UNDEFINED.0 as i64),
        });
        let block = self.address_of(block);
        self.call_helper(helper, [block, first, second, third])
    }

    /// If the callee does not simply return, neither does this code.
    fn call(&mut self, callee: Site, function: ir::Value) {
        let frame = self.slot_address(self.unit.frames[callee.frame].base);
        let arguments = [self.machine, frame, self.get(Register::ChecksLeft)];
        let call = self.builder.ins().call_indirect(self.signature, function, &arguments);
        let checks_left = self.builder.inst_results(call)[0];
        self.expect(checks_left, |this| {
            this.unsaved.iter().for_each(|slot| this.save(*slot));
            this.unwind(callee.frame);
        });
        self.set(Register::ChecksLeft, checks_left);
    }
}
