//! Machine code for hot routines, through Cranelift.
//!
//! The code bets that values are numbers and that list indices are in range. Anything else makes a
//! NaN, which arithmetic carries to a check at the end of the operation; the interpreter then runs
//! that one operation, and the code goes on. So the interpreter alone defines what blocks mean.
//!
//! Every variable is written to memory at once, and frames live on the thread's own stack. The code
//! can therefore be left at any operation with nothing to save but its address.

#![allow(unsafe_code, reason = "running generated code")]

mod expressions;
mod helpers;
mod lists;
mod loops;
mod operations;
mod translator;

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::blocks::Arguments;
use super::machine::{Machine, STAGE};
use super::program::{Address, Program};
use super::value::Value;
use crate::MachineCode;

/// Compiling a block takes about as long as interpreting this many operations.
const HEAT_PER_BLOCK: usize = 400;
/// Cranelift's time grows faster than a routine's size.
const MAX_BLOCKS: usize = 20_000;
/// Calls in machine code also use the real stack. Past this much of it they unwind and start afresh.
const REAL_STACK_BYTES: usize = 256 << 10;

#[cfg(test)]
pub use helpers::IS_SABOTAGED;
#[cfg(test)]
thread_local! {
    /// How often this thread has entered machine code.
    pub static ENTRIES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// What machine code shares with the rest of the machine. Pointers are kept as addresses.
#[derive(Clone, Default)]
pub struct Registers {
    /// In the warp slice.
    pub checks_left: i64,
    stage_variables: usize,
    stage_lists: usize,
    own_variables: usize,
    own_lists: usize,
    /// No frame may reach past this.
    stack_limit: usize,
    /// No call may be made with the real stack below this.
    real_stack_limit: usize,
    /// The frame in which the code was left.
    frame: usize,
    /// The values of a command's operands.
    arguments: Arguments,
}

/// Why machine code ended.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u64)]
pub enum Exit {
    /// The routine in which it was entered ran to its end.
    Returned,
    /// That routine ran `stop this script`.
    Stopped,
    /// The operation at the cursor is for the interpreter.
    Interpret,
    /// The turn is over.
    Yield,
}

/// Takes the machine, the frame, and the index of an entry in the routine.
type Entry = unsafe extern "C" fn(*mut Machine, *mut Value, usize) -> Exit;

/// One routine's machine code, in warp or outside it, which all runs share.
#[derive(Default)]
pub struct Compiled {
    /// Operations interpreted so far. Runs on other threads may lose a few counts.
    heat: AtomicU32,
    /// The address of an [`Entry`], or 0.
    entry: AtomicUsize,
    module: OnceLock<Option<Mutex<JITModule>>>,
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(Ok(module)) = self.module.take().flatten().map(Mutex::into_inner) {
            // SAFETY: only a machine runs this code, and each machine keeps the program alive.
            unsafe { module.free_memory() };
        }
    }
}

impl Program {
    /// Notes that the interpreter ran operations from `address` on, and compiles a routine once
    /// that has cost as much as compiling would.
    #[inline]
    pub fn warm_up(&self, address: Address, is_warp: bool, operations: u32) {
        let index = self.places[address].routine as usize;
        let (routine, compiled) =
            (&self.routines[index], &self.routines[index].compiled[usize::from(is_warp)]);
        if compiled.module.get().is_some() || self.options.machine_code == MachineCode::Never {
            return;
        }
        let heat = compiled.heat.load(Ordering::Relaxed).saturating_add(operations);
        compiled.heat.store(heat, Ordering::Relaxed);
        if heat as usize > HEAT_PER_BLOCK * (routine.size + 30) {
            compiled.module.get_or_init(|| {
                let (module, entry) = compile(self, index, is_warp)?;
                compiled.entry.store(entry, Ordering::Release);
                Some(Mutex::new(module))
            });
        }
    }
}

/// `None` leaves the routine to the interpreter.
#[cold]
fn compile(program: &Program, routine: usize, is_warp: bool) -> Option<(JITModule, usize)> {
    let is_supported = cfg!(all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        target_endian = "little",
        target_pointer_width = "64"
    ));
    if !is_supported || program.routines[routine].size > MAX_BLOCKS {
        return None;
    }
    let flags = [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(test) { "true" } else { "false" }),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    let mut module = JITModule::new(
        JITBuilder::with_flags(&flags, cranelift_module::default_libcall_names()).ok()?,
    );
    let mut context = module.make_context();
    translator::translate(program, routine, is_warp, &mut context.func, module.target_config());
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.ok()?;
    module.finalize_definitions().ok()?;
    let entry = module.get_finalized_function(id).expose_provenance();
    Some((module, entry))
}

impl Machine {
    /// Runs the active thread in machine code, if there is any for where it stands.
    #[inline]
    pub fn run_machine_code(&mut self, program: &Program) -> Exit {
        let place = program.places[self.cursor.address];
        let routine = &program.routines[place.routine as usize];
        let code = routine.compiled[usize::from(self.cursor.is_warp)].entry.load(Ordering::Acquire);
        if code == 0 || !place.is_entry || self.probe.is_some() || self.steering.is_some() {
            return Exit::Interpret;
        }
        assert!(
            std::ptr::eq(program, &*self.program)
                && self.targets[self.me].sprite == routine.sprite
                && self.cursor.base + routine.frame_size <= self.cursor.stack.len(),
            "machine code was entered for another sprite, or with no room for its frame"
        );
        #[cfg(test)]
        ENTRIES.set(ENTRIES.get() + 1);
        let (base, stack) = (self.cursor.base, &mut self.cursor.stack);
        let limit = stack.len();
        self.registers.real_stack_limit =
            (&raw const limit).addr().saturating_sub(REAL_STACK_BYTES);
        let stack = stack.as_mut_ptr();
        self.registers.stack_limit = stack.wrapping_add(limit).addr();
        self.registers.stage_variables =
            self.targets[STAGE].variables.as_mut_ptr().expose_provenance();
        self.registers.stage_lists = self.targets[STAGE].lists.as_mut_ptr().expose_provenance();
        self.registers.own_variables =
            self.targets[self.me].variables.as_mut_ptr().expose_provenance();
        self.registers.own_lists = self.targets[self.me].lists.as_mut_ptr().expose_provenance();
        let position = self.cursor.address - routine.code.start;
        // SAFETY: `code` is an `Entry` for this routine. It reaches only the slots that the loader
        // resolved for this sprite, list items below a checked length, and frames that fit the
        // stack. The sprite and this frame are asserted above; a target's tables keep the lengths
        // that they were loaded with, `List` vouches for its items, and the code checks deeper frames.
        // The helpers that it calls move neither the stack nor a living target's tables.
        let exit = unsafe {
            let entry: Entry = std::mem::transmute(std::ptr::with_exposed_provenance::<u8>(code));
            entry(self, stack.add(base), position)
        };
        self.cursor.base = base;
        if matches!(exit, Exit::Interpret | Exit::Yield) {
            self.stand_in(self.registers.frame);
        }
        exit
    }

    /// Makes the frame at this address the innermost one.
    fn stand_in(&mut self, frame: usize) {
        self.cursor.base = (frame - self.cursor.stack.as_ptr().addr()) / size_of::<Value>();
    }
}
