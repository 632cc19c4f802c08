//! Machine code for each operation.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};
use scratchproof_sb3::catalogue::Opcode;

use super::translator::Translator;
use super::{Exit, expressions, helpers};
use crate::native::blocks::Arguments;
use crate::native::machine::Machine;
use crate::native::memory::EFFORT_BETWEEN_CHECKS;
use crate::native::program::{Address, Expression, Operation};
use crate::native::thread::Link;
use crate::native::value::Value;

const RANDOM_STATE: [usize; 2] = [offset_of!(Machine, random), offset_of!(Machine, random) + 8];

/// Whether the operation usually runs with no help from the interpreter, and stays in its routine
/// or leaves it for good.
pub fn is_inline(operation: &Operation) -> bool {
    use Opcode::{AddToList, DeleteAllOfList, DeleteOfList, ReplaceItem};
    match operation {
        Operation::Command(opcode, _) => {
            matches!(opcode, AddToList | ReplaceItem | DeleteOfList | DeleteAllOfList)
        }
        Operation::Control(..)
        | Operation::Call { .. }
        | Operation::Sample
        | Operation::Count { .. } => false,
        _ => true,
    }
}

impl<'a> Translator<'a> {
    pub fn operation(&mut self, operation: &'a Operation) {
        match operation {
            Operation::Jump(to) => self.jump(*to),
            Operation::Repeat(to) if self.is_warp => {
                self.check_slice(|this| this.leave(Exit::Yield, *to));
                self.jump(*to);
            }
            Operation::Repeat(to) => self.leave(Exit::Yield, *to),
            Operation::Return { is_stop } => {
                self.finish(if *is_stop { Exit::Stopped } else { Exit::Returned })
            }
            Operation::End | Operation::Control(..) => self.leave(Exit::Interpret, self.address),
            // Only the interpreter can tell whether such a call yields.
            Operation::Call { routine, .. }
                if !self.is_warp && !self.program.routines[*routine].is_warp =>
            {
                self.leave(Exit::Interpret, self.address)
            }
            Operation::Call { .. } | Operation::Command(..) => self.with_fallback(operation),
            _ if is_inline(operation) => self.with_fallback(operation),
            _ => self.interpret(operation),
        }
    }

    /// Counts one check of the warp slice; `spent` writes what happens after the last.
    fn check_slice(&mut self, spent: impl FnOnce(&mut Self)) {
        let before = self.builder.use_var(self.checks_left);
        let after = self.builder.ins().iadd_imm_s(before, -1);
        self.builder.def_var(self.checks_left, after);
        let has_more = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThan, after, 0);
        self.expect(has_more, spent);
    }

    fn with_fallback(&mut self, operation: &'a Operation) {
        let any = |mut test: fn(&Expression) -> bool| {
            operation.expressions().iter().any(|expression| expression.any(&mut test))
        };
        // The interpreter starts the operation over, so it must find the random stream as it was.
        let random = any(expressions::may_draw_in_helper)
            .then(|| RANDOM_STATE.map(|offset| self.load(I64, self.machine, offset)));
        if any(expressions::takes_effort)
            || matches!(operation, Operation::Command(..)) && !is_inline(operation)
        {
            let effort = self.load(I64, self.machine, offset_of!(Machine, heap.effort));
            let is_low = self.builder.ins().icmp_imm_s(
                IntCC::UnsignedLessThan,
                effort,
                EFFORT_BETWEEN_CHECKS as i64,
            );
            self.bet(is_low);
        }
        self.usual_course(operation);
        let Some(fallback) = self.fallback.take() else { return };
        self.builder.set_cold_block(fallback);
        self.builder.switch_to_block(fallback);
        for (word, offset) in random.into_iter().flatten().zip(RANDOM_STATE) {
            self.store(word, self.machine, offset);
        }
        match operation {
            Operation::Call { .. } => self.leave(Exit::Interpret, self.address),
            _ => self.interpret(operation),
        }
    }

    fn usual_course(&mut self, operation: &'a Operation) {
        let next = self.address + 1;
        match operation {
            Operation::Set(slot, value) => {
                let value = self.value(value);
                self.write(*slot, value);
            }
            Operation::Change(slot, by) => {
                let (by, old) = (self.number(by), self.variable_as_number(*slot));
                let sum = self.builder.ins().fadd(old, by);
                self.bet_on_number(sum);
                self.write(*slot, sum);
            }
            Operation::Command(opcode, operands) if is_inline(operation) => {
                self.list_command(*opcode, operands)
            }
            Operation::Command(_, operands) => self.command(operation, operands),
            Operation::Discard(expressions) => {
                expressions.iter().for_each(|expression| _ = self.value(expression))
            }
            Operation::JumpIf(truth, condition, to) => {
                let condition = self.condition(condition);
                let (when_true, when_false) = if *truth { (*to, next) } else { (next, *to) };
                return self.fork(
                    condition,
                    |this| this.jump(when_true),
                    |this| this.jump(when_false),
                );
            }
            Operation::Call { routine, arguments, offset, resume } => {
                return self.call(*routine, arguments, *offset, *resume);
            }
            _ => {}
        }
        self.jump(next);
    }

    fn interpret(&mut self, operation: &'a Operation) {
        let (address, pointer) = (self.address, self.address_of(operation));
        let outcome = self.call_helper(helpers::execute as *const (), [self.frame, pointer]);
        let goes_on = self.builder.ins().icmp_imm_s(IntCC::NotEqual, outcome, helpers::FAILED);
        self.expect(goes_on, |this| this.leave(Exit::Yield, address));
        match operation {
            Operation::JumpIf(_, _, to) => self.fork(
                outcome,
                |this| this.jump_from_memory(*to),
                |this| this.jump_from_memory(address + 1),
            ),
            _ => self.jump_from_memory(address + 1),
        }
    }

    fn command(&mut self, operation: &'a Operation, operands: &'a [Expression]) {
        for position in 0..Arguments::default().len() {
            let value = match operands.get(position) {
                None | Some(Expression::List(_)) => self.integer(Value::UNDEFINED.0 as i64),
                Some(operand) => self.value(operand),
            };
            self.store(
                value,
                self.machine,
                offset_of!(Machine, registers.arguments) + position * size_of::<Value>(),
            );
        }
        let pointer = self.address_of(operation);
        self.call_helper(helpers::command as *const (), [pointer; 2]);
    }

    /// The callee runs in warp. If it does not simply return, neither does this routine.
    fn call(
        &mut self,
        routine: usize,
        arguments: &'a [Expression],
        offset: usize,
        resume: Address,
    ) {
        let (call, callee) = (self.address, &self.program.routines[routine]);
        let entry = self.address_of(&callee.compiled[1].entry);
        let entry = self.builder.ins().atomic_load(I64, ir::MemFlagsData::trusted(), entry);
        self.bet(entry);
        let frame = self.builder.ins().iadd_imm_s(self.frame, (offset * size_of::<Value>()) as i64);
        let end =
            self.builder.ins().iadd_imm_s(frame, (callee.frame_size * size_of::<Value>()) as i64);
        let limit = self.load(I64, self.machine, offset_of!(Machine, registers.stack_limit));
        let fits = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, limit);
        self.bet(fits);
        let (depth, limit) = (
            self.builder.ins().get_stack_pointer(I64),
            self.load(I64, self.machine, offset_of!(Machine, registers.real_stack_limit)),
        );
        let is_shallow = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, depth, limit);
        self.bet(is_shallow);
        // No operand reads the callee's frame, so a lost bet may leave it half written.
        for (position, argument) in arguments.iter().enumerate() {
            let value = self.value(argument);
            self.store(value, frame, (1 + position) * size_of::<Value>());
        }
        let link = self.integer(Value::from(Link { call, caller_is_warp: self.is_warp }).0 as i64);
        self.store(link, frame, 0);
        if self.is_warp {
            self.check_slice(|this| this.leave_in(Exit::Yield, callee.code.start, frame, true));
        } else {
            let work = self.load(I64, self.machine, offset_of!(Machine, work_left));
            let work = self.builder.ins().iadd_imm_s(work, -1);
            self.store(work, self.machine, offset_of!(Machine, work_left));
        }
        self.store_checks_left();
        let start = self.integer(0);
        let called =
            self.builder.ins().call_indirect(self.signature, entry, &[self.machine, frame, start]);
        let exit = self.builder.inst_results(called)[0];
        let has_returned = self.builder.ins().icmp_imm_s(
            IntCC::UnsignedLessThanOrEqual,
            exit,
            Exit::Stopped as i64,
        );
        self.expect(has_returned, |this| _ = this.builder.ins().return_(&[exit]));
        self.load_checks_left();
        if resume == call + 1 {
            self.jump(resume);
        } else {
            self.fork(exit, |this| this.jump(call + 1), |this| this.jump(resume));
        }
    }
}
