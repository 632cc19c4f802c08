//! The skeleton of a function: blocks, guards, exits and the way to memory.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Signature};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::native::machine::Machine;
use crate::native::middle::form::{Effect, Unit};
use crate::native::middle::outline::Site;
use crate::native::middle::types::Type;
use crate::native::program::{Address, Program, Slot};
use crate::native::registers::Exit;
use crate::native::value::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Register {
    Variable(Slot, ir::Type),
    /// By its offset.
    FieldOfList(Slot, usize),
    ChecksLeft,
}

pub struct Emitter<'a> {
    pub builder: FunctionBuilder<'a>,
    pub program: &'a Program,
    pub unit: &'a Unit<'a>,
    pub machine: ir::Value,
    frame: ir::Value,
    /// That of a compiled function.
    pub signature: SigRef,
    registers: FxHashMap<Register, Variable>,
    /// Where a failed guard goes, once there is one.
    pub fallback: Option<Block>,
    /// Those of the step at hand.
    pub unsaved: &'a [Slot],
    /// For a frame and its unsaved integers, the block that saves them and leaves.
    savers: IndexMap<(usize, &'a [Slot]), Block, FxBuildHasher>,
}

pub fn emit(
    program: &Program,
    unit: &Unit,
    address: Address,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) {
    let mut signature = Signature::new(target.default_call_conv);
    signature.params = vec![AbiParam::new(I64); 3];
    signature.returns = vec![AbiParam::new(I64)];
    function.signature = signature.clone();
    let mut context = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut context);
    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    let [machine, frame, checks_left] = [0, 1, 2].map(|index| builder.block_params(start)[index]);
    let mut emitter = Emitter {
        signature: builder.import_signature(signature),
        builder,
        program,
        unit,
        machine,
        frame,
        registers: FxHashMap::default(),
        fallback: None,
        unsaved: &[],
        savers: IndexMap::default(),
    };
    emitter.enter(start);
    emitter.set(Register::ChecksLeft, checks_left);
    emitter.check_stacks(Site { address, frame: 0 });
    emitter.steps();
    emitter.write_exits(2 * address + usize::from(unit.frames[0].is_warp));
    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(target);
}

pub fn machine_type(kind: Type) -> ir::Type {
    match kind {
        Type::Whole(_) | Type::Any => I64,
        Type::Number | Type::Unchecked => F64,
        Type::Truth => I8,
    }
}

impl<'a> Emitter<'a> {
    fn check_stacks(&mut self, entry: Site) {
        let (end, limit) = (
            self.slot_address(self.unit.extent),
            self.field(offset_of!(Machine, registers.stack_limit)),
        );
        let fits = self.builder.ins().icmp(IntCC::UnsignedLessThanOrEqual, end, limit);
        self.expect(fits, |this| this.leave(Exit::Cramped, entry));
        if self
            .unit
            .steps
            .iter()
            .flat_map(|step| &step.effects)
            .any(|it| matches!(it, Effect::Call(_)))
        {
            let depth = self.builder.ins().get_stack_pointer(I64);
            let limit = self.field(offset_of!(Machine, registers.real_stack_limit));
            let is_shallow = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, depth, limit);
            self.expect(is_shallow, |this| this.leave(Exit::Interpret, entry));
        }
    }

    /// Goes on in a block that no more jumps will lead to.
    pub fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
        self.builder.seal_block(block);
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// A new block, which is cold if the one at hand is.
    pub fn following_block(&mut self) -> Block {
        let is_cold =
            self.builder.current_block().is_some_and(|it| self.builder.func.layout.is_cold(it));
        if is_cold { self.cold_block() } else { self.builder.create_block() }
    }

    /// Goes on where `condition` holds; `rare` writes what happens otherwise, and must end its block.
    pub fn expect(&mut self, condition: ir::Value, rare: impl FnOnce(&mut Self)) {
        let (usual, cold) = (self.following_block(), self.cold_block());
        self.builder.ins().brif(condition, usual, &[], cold, &[]);
        self.enter(cold);
        rare(self);
        self.enter(usual);
    }

    /// Hands the step to the interpreter unless `condition` holds. Nothing may be written yet.
    pub fn guard(&mut self, condition: ir::Value) {
        let (fallback, passed) =
            (self.fallback.unwrap_or_else(|| self.cold_block()), self.following_block());
        self.fallback = Some(fallback);
        self.builder.ins().brif(condition, passed, &[], fallback, &[]);
        self.enter(passed);
    }

    pub fn holds(&mut self, comparison: IntCC, left: ir::Value, right: i64) -> ir::Value {
        self.builder.ins().icmp_imm_s(comparison, left, right)
    }

    pub fn guard_that(&mut self, left: ir::Value, comparison: IntCC, right: i64) {
        let holds = self.holds(comparison, left, right);
        self.guard(holds);
    }

    /// What `then` works out where `condition` holds, and else what `otherwise` does.
    pub fn either(
        &mut self,
        condition: ir::Value,
        then: impl FnOnce(&mut Self) -> ir::Value,
        otherwise: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let other = self.following_block();
        let (first, joined) = (self.following_block(), self.following_block());
        self.builder.ins().brif(condition, first, &[], other, &[]);
        self.enter(first);
        let value = then(self);
        self.builder.ins().jump(joined, &[value.into()]);
        self.enter(other);
        let value = otherwise(self);
        self.builder.ins().jump(joined, &[value.into()]);
        let result =
            self.builder.append_block_param(joined, self.builder.func.dfg.value_type(value));
        self.enter(joined);
        result
    }

    /// Like `either`, where `condition` nearly always holds.
    pub fn usually(
        &mut self,
        condition: ir::Value,
        then: impl FnOnce(&mut Self) -> ir::Value,
        otherwise: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        self.either(condition, then, |this| {
            let rare = this.builder.current_block().expect("each way has a block");
            this.builder.set_cold_block(rare);
            otherwise(this)
        })
    }

    /// Leaves machine code, with the thread standing at `site`.
    pub fn leave(&mut self, exit: Exit, site: Site) {
        let key = (site.frame, self.unsaved);
        let block = self.savers.get(&key).copied().unwrap_or_else(|| self.block_of_exit());
        self.savers.insert(key, block);
        let both = self.integer((site.address as i64) << 8 | exit as i64);
        self.builder.ins().jump(block, &[both.into()]);
    }

    /// It takes the address and the exit, in one number.
    fn block_of_exit(&mut self) -> Block {
        let block = self.cold_block();
        self.builder.append_block_param(block, I64);
        block
    }

    /// Writes an integer from its register to memory.
    pub fn save(&mut self, slot: Slot) {
        let whole = self.get(Register::Variable(slot, I64));
        let (float, place) = (self.builder.ins().fcvt_from_sint(F64, whole), self.place_of(slot));
        self.store(float, place);
    }

    fn write_exits(&mut self, entry: usize) {
        let mut exits = vec![None; self.unit.frames.len()];
        for ((frame, unsaved), block) in std::mem::take(&mut self.savers) {
            self.enter(block);
            unsaved.iter().for_each(|slot| self.save(*slot));
            let exit = *exits[frame].get_or_insert_with(|| self.block_of_exit());
            let both = self.builder.block_params(block)[0];
            self.builder.ins().jump(exit, &[both.into()]);
        }
        for (index, block) in exits.into_iter().enumerate() {
            let Some(block) = block else { continue };
            self.enter(block);
            let (both, frame) = (self.builder.block_params(block)[0], self.unit.frames[index]);
            let fields = [
                (offset_of!(Machine, cursor.address), self.builder.ins().ushr_imm_u(both, 8)),
                (
                    offset_of!(Machine, cursor.is_warp),
                    self.builder.ins().iconst(I8, i64::from(frame.is_warp)),
                ),
                (offset_of!(Machine, registers.exit), self.builder.ins().ireduce(I8, both)),
                (offset_of!(Machine, registers.frame), self.slot_address(frame.base)),
                (offset_of!(Machine, registers.entry), self.integer(entry as i64)),
                (offset_of!(Machine, registers.checks_left), self.get(Register::ChecksLeft)),
            ];
            fields
                .into_iter()
                .for_each(|(offset, value)| self.store(value, (self.machine, offset)));
            self.unwind(index);
        }
    }

    /// Links a frame to its callers, for the interpreter, and returns.
    pub fn unwind(&mut self, mut frame: usize) {
        while let Some((caller, link)) = self.unit.frames[frame].caller {
            let link = self.integer(Value::from(link).0 as i64);
            self.store(link, (self.frame, self.unit.frames[frame].base * size_of::<Value>()));
            frame = caller;
        }
        let has_left = self.integer(0);
        self.builder.ins().return_(&[has_left]);
    }

    fn variable(&mut self, register: Register) -> Variable {
        let kind = if let Register::Variable(_, kind) = register { kind } else { I64 };
        *self.registers.entry(register).or_insert_with(|| self.builder.declare_var(kind))
    }

    pub fn get(&mut self, register: Register) -> ir::Value {
        let variable = self.variable(register);
        self.builder.use_var(variable)
    }

    pub fn set(&mut self, register: Register, value: ir::Value) {
        let variable = self.variable(register);
        self.builder.def_var(variable, value);
    }

    pub fn slot_address(&mut self, index: usize) -> ir::Value {
        self.builder.ins().iadd_imm_s(self.frame, (index * size_of::<Value>()) as i64)
    }

    /// A register of the machine that stays the same while the code runs.
    pub fn table(&mut self, offset: usize) -> ir::Value {
        let flags = MemFlagsData::trusted().with_readonly().with_can_move();
        self.builder.ins().load(I64, flags, self.machine, offset as i32)
    }

    pub fn place_of(&mut self, slot: Slot) -> (ir::Value, usize) {
        let (base, index) = match slot {
            Slot::Stage(index) => {
                (self.table(offset_of!(Machine, registers.stage_variables)), index)
            }
            Slot::Own(index) => (self.table(offset_of!(Machine, registers.own_variables)), index),
            Slot::Frame(index) => (self.frame, index),
        };
        (base, index * size_of::<Value>())
    }

    pub fn field(&mut self, offset: usize) -> ir::Value {
        self.load(I64, (self.machine, offset))
    }

    pub fn load(&mut self, kind: ir::Type, (base, offset): (ir::Value, usize)) -> ir::Value {
        self.builder.ins().load(kind, MemFlagsData::trusted(), base, offset as i32)
    }

    pub fn store(&mut self, value: ir::Value, (base, offset): (ir::Value, usize)) {
        self.builder.ins().store(MemFlagsData::trusted(), value, base, offset as i32);
    }

    pub fn add_to(&mut self, place: (ir::Value, usize), amount: i64) {
        let old = self.load(I64, place);
        let new = self.builder.ins().iadd_imm_s(old, amount);
        self.store(new, place);
    }

    pub fn integer(&mut self, value: i64) -> ir::Value {
        self.builder.ins().iconst(I64, value)
    }

    pub fn float(&mut self, value: f64) -> ir::Value {
        self.builder.ins().f64const(value)
    }

    /// The program never moves its parts, so the code can hold their addresses.
    pub fn address_of<T>(&mut self, part: &'a T) -> ir::Value {
        self.integer(std::ptr::from_ref(part).expose_provenance() as i64)
    }

    /// Of a float or a value.
    pub fn as_bits(&mut self, value: ir::Value) -> ir::Value {
        self.reinterpret(I64, value)
    }

    pub fn as_float(&mut self, value: ir::Value) -> ir::Value {
        self.reinterpret(F64, value)
    }

    fn reinterpret(&mut self, kind: ir::Type, value: ir::Value) -> ir::Value {
        let is_so = self.builder.func.dfg.value_type(value) == kind;
        if is_so { value } else { self.builder.ins().bitcast(kind, MemFlagsData::new(), value) }
    }

    /// Calls a function of `helpers` with the machine and these arguments.
    pub fn call_helper<const N: usize>(
        &mut self,
        helper: *const (),
        arguments: [ir::Value; N],
    ) -> ir::Value {
        let mut signature = self.builder.func.signature.clone();
        signature.params = vec![AbiParam::new(I64); 1 + N];
        let signature = self.builder.import_signature(signature);
        let mut values = vec![self.machine];
        values.extend(arguments.map(|value| self.as_bits(value)));
        let helper = self.integer(helper.expose_provenance() as i64);
        let call = self.builder.ins().call_indirect(signature, helper, &values);
        self.builder.inst_results(call)[0]
    }
}
