//! When to compile: once the want of code has cost as much as compiling would.

use std::sync::atomic::Ordering::{Relaxed, Release};

use cranelift_codegen::Context;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Module;

use super::code::{Code, Entry};
use super::emitter::emit;
use crate::MachineCode;
use crate::native::middle::outline::{Action, Outline};
use crate::native::middle::refine;
use crate::native::program::{Address, Program};
use crate::native::registers::Exit;

/// Compiling a unit of an outline's size takes about as long as interpreting this many operations.
const HEAT_PER_PART: usize = 220;
/// Any compilation costs as much as so many parts.
const PARTS_OF_NOTHING: usize = 30;
/// Going from machine code to the interpreter and back.
const HEAT_OF_A_VISIT: u32 = 4;
/// The longest wait before a look at whether the interpreter has seen something new.
const LONGEST_WAIT: u32 = 1 << 22;

impl Code {
    /// Notes that the interpreter ran operations for want of code at this entry.
    #[inline]
    pub fn warm_up(&self, program: &Program, address: Address, is_warp: bool, operations: u32) {
        let Some(number) = program.places[address].entry else { return };
        // Else the rest of a routine would be compiled once for each call in it.
        let entries = [program.leaders[number as usize], address]
            .map(|it| (it, self.entry(program, it, is_warp)));
        let is_untried = entries[0].1.is_some_and(|leader| leader.versions.load(Relaxed) == 0);
        let (address, Some(entry)) = entries[usize::from(!is_untried)] else { return };
        let heat = entry.heat.load(Relaxed).saturating_add(operations + HEAT_OF_A_VISIT);
        entry.heat.store(heat, Relaxed);
        if heat > entry.due.load(Relaxed) {
            self.reconsider(program, entry, address, is_warp);
        }
    }

    #[cold]
    fn reconsider(&self, program: &Program, entry: &Entry, address: Address, is_warp: bool) {
        let (is_eager, versions) =
            (program.options.machine_code == MachineCode::AtOnce, entry.versions.load(Relaxed));
        let is_paid_for = |size: usize| {
            // Code that is found wrong again and again must wait longer and longer.
            let cost = (HEAT_PER_PART * (size + PARTS_OF_NOTHING)) << (versions / 2).min(8);
            let is_paid = is_eager || entry.heat.load(Relaxed) as usize > cost;
            is_paid || {
                entry.due.store(cost as u32, Relaxed);
                false
            }
        };
        if !is_paid_for(0) {
            return;
        }
        let outline = Outline::new(program, address, is_warp, is_eager && versions == 0);
        let is_news = versions == 0 || outline.evidence != entry.evidence.load(Relaxed);
        if !is_news || matches!(outline.nodes[0].action, Action::Leave(Exit::Interpret)) {
            entry.versions.store(versions.max(1), Relaxed);
            entry.due.store(entry.heat.swap(0, Relaxed).min(LONGEST_WAIT) * 2, Relaxed);
        } else if is_paid_for(outline.size)
            // Another thread may be compiling, and this one has work to do.
            && let Ok(mut compiler) = self.compiler.try_lock()
        {
            entry.evidence.store(outline.evidence, Relaxed);
            entry.versions.store(versions + 1, Relaxed);
            [&entry.heat, &entry.due].into_iter().for_each(|count| count.store(0, Relaxed));
            if let Some(function) = self.compile(&mut compiler, program, outline, address) {
                entry.function.store(function, Release);
            }
        }
    }

    /// `None` leaves the work to the interpreter.
    fn compile<'a>(
        &'a self,
        compiler: &mut Option<(JITModule, Context)>,
        program: &'a Program,
        outline: Outline<'a>,
        address: Address,
    ) -> Option<usize> {
        if compiler.is_none() {
            *compiler = new_compiler();
        }
        let (module, context) = compiler.as_mut()?;
        module.clear_context(context);
        emit(
            program,
            &refine(program, outline),
            address,
            &mut context.func,
            module.target_config(),
        );
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        Some(module.get_finalized_function(id).expose_provenance())
    }
}

fn new_compiler() -> Option<(JITModule, Context)> {
    let is_supported = cfg!(all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        target_endian = "little",
        target_pointer_width = "64"
    ));
    let flags = [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(test) { "true" } else { "false" }),
        ("enable_alias_analysis", "false"),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    if !is_supported {
        return None;
    }
    let module = JITModule::new(
        JITBuilder::with_flags(&flags, cranelift_module::default_libcall_names()).ok()?,
    );
    let context = module.make_context();
    Some((module, context))
}
