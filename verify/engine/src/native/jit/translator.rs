//! The skeleton of a compiled routine: entries, jumps, exits and the way to memory.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{
    self, AbiParam, Block, InstBuilder, JumpTableData, MemFlagsData, SigRef, Signature,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use rustc_hash::FxHashMap;

use super::Exit;
use super::loops::{TightLoop, tight_loops};
use crate::native::list::List;
use crate::native::machine::Machine;
use crate::native::program::{Address, Program, Routine, Slot};
use crate::native::value::Value;

pub struct Translator<'a> {
    pub builder: FunctionBuilder<'a>,
    pub program: &'a Program,
    pub routine_index: usize,
    pub routine: &'a Routine,
    pub is_warp: bool,
    pub machine: ir::Value,
    pub frame: ir::Value,
    /// The stage's variables and lists, and then the sprite's.
    tables: [ir::Value; 4],
    pub checks_left: Variable,
    /// Three arguments and a result, like a routine and like every helper.
    pub signature: SigRef,
    /// The start of each operation.
    blocks: Vec<Block>,
    loops: &'a [TightLoop],
    registers: FxHashMap<Slot, Variable>,
    /// The operation at hand.
    pub address: Address,
    /// Where that operation goes when its bet is lost, once something can lose it.
    pub fallback: Option<Block>,
}

pub fn translate(
    program: &Program,
    routine_index: usize,
    is_warp: bool,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) {
    let routine = &program.routines[routine_index];
    let mut signature = Signature::new(target.default_call_conv);
    signature.params = vec![AbiParam::new(I64); 3];
    signature.returns = vec![AbiParam::new(I64)];
    function.signature = signature.clone();
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut context);
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let [machine, frame, position] = [0, 1, 2].map(|index| builder.block_params(start)[index]);
    let tables = [
        offset_of!(Machine, registers.stage_variables),
        offset_of!(Machine, registers.stage_lists),
        offset_of!(Machine, registers.own_variables),
        offset_of!(Machine, registers.own_lists),
    ];
    let loops = if is_warp { tight_loops(program, routine) } else { Vec::new() };
    let mut translator = Translator {
        tables: tables
            .map(|offset| builder.ins().load(I64, MemFlagsData::trusted(), machine, offset as i32)),
        checks_left: builder.declare_var(I64),
        signature: builder.import_signature(signature),
        blocks: routine.code.clone().map(|_| builder.create_block()).collect(),
        registers: loops
            .iter()
            .flat_map(|tight| &tight.held)
            .map(|slot| (*slot, builder.declare_var(F64)))
            .collect(),
        builder,
        program,
        routine_index,
        routine,
        is_warp,
        machine,
        frame,
        loops: &loops,
        address: Address::MAX,
        fallback: None,
    };
    translator.load_checks_left();
    translator.dispatch(position);
    for address in routine.code.clone() {
        translator.address = address;
        translator.builder.switch_to_block(translator.blocks[address - routine.code.start]);
        translator.operation(&program.operations[address]);
    }
    translator.builder.seal_all_blocks();
    translator.builder.finalize(target);
}

impl<'a> Translator<'a> {
    fn dispatch(&mut self, position: ir::Value) {
        let start = self.routine.code.start;
        let (first, resumed) = (self.builder.create_block(), self.builder.create_block());
        self.builder.ins().brif(position, resumed, &[], first, &[]);
        self.builder.switch_to_block(resumed);
        let entries: Vec<_> = self
            .routine
            .code
            .clone()
            .skip(1)
            .filter(|address| self.program.places[*address].is_entry)
            .collect();
        let stubs: FxHashMap<_, _> =
            entries.iter().map(|address| (*address, self.builder.create_block())).collect();
        let last = entries.last().copied().unwrap_or(start);
        let calls: Vec<_> = (start..=last)
            .map(|address| {
                self.builder.func.dfg.block_call(*stubs.get(&address).unwrap_or(&first), &[])
            })
            .collect();
        let default = self.builder.func.dfg.block_call(first, &[]);
        let table = self.builder.create_jump_table(JumpTableData::new(default, &calls));
        let index = self.builder.ins().ireduce(I32, position);
        self.builder.ins().br_table(index, table);
        for (address, stub) in [(start, first)]
            .into_iter()
            .chain(entries.iter().map(|address| (*address, stubs[address])))
        {
            self.builder.switch_to_block(stub);
            self.jump_from_memory(address);
        }
    }

    fn tight_loop(&self, address: Address) -> Option<&'a TightLoop> {
        let after = self.loops.partition_point(|tight| *tight.code.end() < address);
        self.loops.get(after).filter(|tight| tight.code.contains(&address))
    }

    /// Goes on at `to`.
    pub fn jump(&mut self, to: Address) {
        if self.tight_loop(self.address).is_some_and(|tight| tight.code.contains(&to)) {
            self.builder.ins().jump(self.blocks[to - self.routine.code.start], &[]);
        } else {
            self.jump_from_memory(to);
        }
    }

    /// Goes on at `to` when no variable is in a register.
    pub fn jump_from_memory(&mut self, to: Address) {
        for slot in self.tight_loop(to).into_iter().flat_map(|tight| &tight.held) {
            let (base, offset) = self.variable_place(*slot);
            let value = self.load(F64, base, offset);
            self.builder.def_var(self.registers[slot], value);
        }
        self.builder.ins().jump(self.blocks[to - self.routine.code.start], &[]);
    }

    /// A new block, which is cold if the one at hand is.
    fn following_block(&mut self) -> Block {
        let block = self.builder.create_block();
        if self.builder.current_block().is_some_and(|block| self.builder.func.layout.is_cold(block))
        {
            self.builder.set_cold_block(block);
        }
        block
    }

    /// Ends the block: runs `then` where `condition` holds, and `otherwise` where it does not.
    pub fn fork(
        &mut self,
        condition: ir::Value,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (yes, no) = (self.following_block(), self.following_block());
        self.builder.ins().brif(condition, yes, &[], no, &[]);
        self.builder.switch_to_block(yes);
        then(self);
        self.builder.switch_to_block(no);
        otherwise(self);
    }

    /// Goes on where `condition` holds; `rare` writes what happens otherwise, and must end its block.
    pub fn expect(&mut self, condition: ir::Value, rare: impl FnOnce(&mut Self)) {
        let (usual, cold) = (self.builder.create_block(), self.builder.create_block());
        self.builder.set_cold_block(cold);
        self.builder.ins().brif(condition, usual, &[], cold, &[]);
        self.builder.switch_to_block(cold);
        rare(self);
        self.builder.switch_to_block(usual);
    }

    /// Hands the operation to the interpreter unless `condition` holds. Nothing may be written yet.
    pub fn bet(&mut self, condition: ir::Value) {
        let fallback = *self.fallback.get_or_insert_with(|| self.builder.create_block());
        let won = self.following_block();
        self.builder.ins().brif(condition, won, &[], fallback, &[]);
        self.builder.switch_to_block(won);
    }

    /// Leaves machine code, with the thread standing at `address` in this frame.
    pub fn leave(&mut self, exit: Exit, address: Address) {
        self.leave_in(exit, address, self.frame, self.is_warp);
    }

    pub fn leave_in(&mut self, exit: Exit, address: Address, frame: ir::Value, is_warp: bool) {
        let (address, is_warp) = (
            self.integer(address as i64),
            self.builder.ins().iconst(ir::types::I8, i64::from(is_warp)),
        );
        self.store(address, self.machine, offset_of!(Machine, cursor.address));
        self.store(is_warp, self.machine, offset_of!(Machine, cursor.is_warp));
        self.store(frame, self.machine, offset_of!(Machine, registers.frame));
        self.finish(exit);
    }

    pub fn finish(&mut self, exit: Exit) {
        self.store_checks_left();
        let exit = self.integer(exit as i64);
        self.builder.ins().return_(&[exit]);
    }

    pub fn load_checks_left(&mut self) {
        if self.is_warp {
            let checks = self.load(I64, self.machine, offset_of!(Machine, registers.checks_left));
            self.builder.def_var(self.checks_left, checks);
        }
    }

    pub fn store_checks_left(&mut self) {
        if self.is_warp {
            let checks = self.builder.use_var(self.checks_left);
            self.store(checks, self.machine, offset_of!(Machine, registers.checks_left));
        }
    }

    fn variable_place(&self, slot: Slot) -> (ir::Value, usize) {
        let (base, index) = match slot {
            Slot::Stage(index) => (self.tables[0], index),
            Slot::Own(index) => (self.tables[2], index),
            Slot::Frame(index) => (self.frame, index),
        };
        (base, index * size_of::<Value>())
    }

    /// Where a field of a list is.
    pub fn list_place(&self, list: Slot, field: usize) -> (ir::Value, usize) {
        let (base, index) = match list {
            Slot::Stage(index) => (self.tables[1], index),
            Slot::Own(index) | Slot::Frame(index) => (self.tables[3], index),
        };
        (base, index * size_of::<List>() + field)
    }

    fn register(&self, slot: Slot) -> Option<Variable> {
        self.tight_loop(self.address)?.held.contains(&slot).then(|| self.registers[&slot])
    }

    pub fn read(&mut self, slot: Slot) -> ir::Value {
        let (base, offset) = self.variable_place(slot);
        match self.register(slot) {
            Some(register) => self.builder.use_var(register),
            None => self.load(F64, base, offset),
        }
    }

    pub fn write(&mut self, slot: Slot, value: ir::Value) {
        let (base, offset) = self.variable_place(slot);
        self.store(value, base, offset);
        if let Some(register) = self.register(slot) {
            self.builder.def_var(register, value);
        }
    }

    pub fn load(&mut self, kind: ir::Type, base: ir::Value, offset: usize) -> ir::Value {
        self.builder.ins().load(kind, MemFlagsData::trusted(), base, offset as i32)
    }

    pub fn store(&mut self, value: ir::Value, base: ir::Value, offset: usize) {
        self.builder.ins().store(MemFlagsData::trusted(), value, base, offset as i32);
    }

    pub fn integer(&mut self, value: i64) -> ir::Value {
        self.builder.ins().iconst(I64, value)
    }

    /// The program never moves its parts, so the code can hold their addresses.
    pub fn address_of<T>(&mut self, part: &'a T) -> ir::Value {
        self.integer(std::ptr::from_ref(part).expose_provenance() as i64)
    }

    pub fn as_bits(&mut self, value: ir::Value) -> ir::Value {
        self.builder.ins().bitcast(I64, MemFlagsData::new(), value)
    }

    pub fn as_float(&mut self, bits: ir::Value) -> ir::Value {
        self.builder.ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    /// Calls a function of `helpers` with the machine and two more arguments; it may ignore the last.
    pub fn call_helper(&mut self, helper: *const (), arguments: [ir::Value; 2]) -> ir::Value {
        let [first, second] = arguments.map(|value| {
            if self.builder.func.dfg.value_type(value) == F64 { self.as_bits(value) } else { value }
        });
        let helper = self.integer(helper.expose_provenance() as i64);
        let call = self.builder.ins().call_indirect(
            self.signature,
            helper,
            &[self.machine, first, second],
        );
        self.builder.inst_results(call)[0]
    }
}
