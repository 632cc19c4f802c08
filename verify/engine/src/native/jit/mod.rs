//! Machine code for hot loops and routines, from the typed form of `middle`, through Cranelift.

#![allow(unsafe_code, reason = "running generated code")]

mod arithmetic;
mod code;
mod comparisons;
mod emitter;
mod heat;
mod helpers;
mod lists;
mod packed;
mod sine;
mod steps;
mod terms;
mod text;

use std::sync::atomic::Ordering;

pub use self::code::Code;
use super::machine::{Machine, STAGE};
use super::program::{Operation, Program};
use super::registers::Exit;
use super::value::Value;
use crate::MachineCode;
use crate::guess::Lesson;

/// Calls in machine code also use the real stack. Past this much of it they unwind and start afresh.
const REAL_STACK_BYTES: usize = 256 << 10;

#[cfg(test)]
pub use helpers::IS_SABOTAGED;
#[cfg(test)]
thread_local! {
    /// How often this thread has entered machine code.
    pub static ENTRIES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Takes the machine, the frame, and the checks that are left in the warp slice. Gives those that
/// are then left if its routine returns. Else it gives 0, and the registers say more.
type Compiled = unsafe extern "C" fn(*mut Machine, *mut Value, i64) -> i64;

/// Why machine code is not running.
enum Halt {
    /// The routine in which it was entered has returned.
    Returned,
    /// The turn is over.
    Yielded,
    /// The interpreter must go on, for want of code, or of better code, at this address and warp.
    Wanting(usize, bool),
}

impl Machine {
    /// Runs a turn, in machine code wherever there is some.
    #[inline]
    pub fn run_thread(&mut self, program: &Program, slot: usize) {
        loop {
            let may_compile =
                program.options.machine_code != MachineCode::Never && !self.must_interpret();
            if may_compile && program.options.machine_code == MachineCode::AtOnce {
                program.code.warm_up(program, self.cursor.address, self.cursor.is_warp, 0);
            }
            match self.run_machine_code(program) {
                Halt::Yielded => return,
                Halt::Returned => self.leave_block(program, self.registers.has_stopped),
                Halt::Wanting(address, is_warp) => {
                    // No machine code could run these.
                    let is_wait = matches!(
                        program.operations[self.cursor.address],
                        Operation::Control(..) | Operation::End
                    );
                    let (goes_on, operations) = self.interpret(program, slot);
                    if may_compile && !is_wait {
                        program.code.warm_up(program, address, is_warp, operations);
                    }
                    if !goes_on {
                        return;
                    }
                }
            }
        }
    }

    /// Runs the active thread in machine code, if there is any for where it stands.
    #[inline]
    fn run_machine_code(&mut self, program: &Program) -> Halt {
        let (address, is_warp) = (self.cursor.address, self.cursor.is_warp);
        let entry = program.code.entry(program, address, is_warp);
        let function = entry.map_or(0, |entry| entry.function.load(Ordering::Acquire));
        if function == 0 || self.probe.is_some() || self.must_interpret() {
            return Halt::Wanting(address, is_warp);
        }
        assert!(
            std::ptr::eq(program, &*self.program)
                && self.targets[self.me].sprite == program.routine_at(address).sprite
                && self.registers.checks_left > 0,
            "machine code was entered for another sprite, or after its turn"
        );
        #[cfg(test)]
        ENTRIES.set(ENTRIES.get() + 1);
        let (base, length) = (self.cursor.base, self.cursor.stack.len());
        let (stack, registers) = (self.cursor.stack.as_mut_ptr(), &mut self.registers);
        registers.real_stack_limit = (&raw const length).addr().saturating_sub(REAL_STACK_BYTES);
        registers.stack_limit = stack.wrapping_add(length).addr();
        registers.stage_variables = self.targets[STAGE].variables.as_mut_ptr().expose_provenance();
        registers.stage_lists = self.targets[STAGE].lists.as_mut_ptr().expose_provenance();
        registers.own_variables = self.targets[self.me].variables.as_mut_ptr().expose_provenance();
        registers.own_lists = self.targets[self.me].lists.as_mut_ptr().expose_provenance();
        registers.block_counts = self.recorder.tally.counts.as_mut_ptr().expose_provenance();
        let checks_left = registers.checks_left;
        let steered = self.hooks.take().map(|hooks| (hooks, self.random.state));
        // SAFETY: `function` is a `Compiled` for this entry. It reaches only the slots that the loader
        // resolved for this sprite, which is asserted above, items, spans and letters below a checked length,
        // and frames that it has checked against the stack's limit. A target's tables keep the lengths
        // that they were loaded with, and `List` and `Arena` vouch for their addresses. The helpers
        // that it calls move neither the stack nor a living target's tables.
        let checks_left = unsafe {
            let function: Compiled =
                std::mem::transmute(std::ptr::with_exposed_provenance::<u8>(function));
            function(self, stack.wrapping_add(base), checks_left)
        };
        if let Some((hooks, random)) = steered {
            self.hooks = Some(hooks);
            if random != self.random.state {
                self.doubt(Lesson::Interpret(program.places[address].routine));
            }
        }
        if checks_left > 0 {
            self.registers.checks_left = checks_left;
            return Halt::Returned;
        }
        self.cursor.base = (self.registers.frame - stack.addr()) / size_of::<Value>();
        let wanted = if self.registers.exit == Exit::Cramped { length + 1 } else { 0 };
        self.reserve_stack(program, self.cursor.stack_in_use(program).max(wanted));
        match self.registers.exit {
            Exit::Yield => Halt::Yielded,
            Exit::Interpret | Exit::Cramped => {
                Halt::Wanting(self.registers.entry / 2, self.registers.entry % 2 == 1)
            }
        }
    }
}
