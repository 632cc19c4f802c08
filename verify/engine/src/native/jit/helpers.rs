//! The functions that machine code calls. Each argument and result is 64 bits in a plain register.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::limits::Limit;
use crate::native::blocks::Function;
use crate::native::machine::Machine;
use crate::native::program::{Expression, Operation};
use crate::native::value::Value;

/// What [`execute`] gives.
pub const NEXT: i64 = 0;
pub const JUMPED: i64 = 1;
pub const FAILED: i64 = -1;

#[cfg(test)]
thread_local! {
    /// Makes every helper of this thread panic.
    pub static IS_SABOTAGED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// A panic cannot unwind through machine code, and would end the process. It ends the run instead,
/// and the code goes on with a 0 until it next looks at the limits.
#[inline(always)]
fn guarded<T: Default>(machine: &mut Machine, help: impl FnOnce(&mut Machine) -> T) -> T {
    let help = AssertUnwindSafe(|| {
        #[cfg(test)]
        assert!(!IS_SABOTAGED.get());
        help(machine)
    });
    catch_unwind(help).unwrap_or_else(|_| {
        machine.fail(Limit::Crash);
        T::default()
    })
}

pub extern "C" fn execute(machine: &mut Machine, frame: usize, operation: &Operation) -> i64 {
    guarded(machine, |machine| {
        machine.stand_in(frame);
        if !machine.check_limits() {
            FAILED
        } else if machine.execute(operation).is_some() {
            JUMPED
        } else {
            NEXT
        }
    })
}

/// Runs a command whose operands' values are in the registers.
pub extern "C" fn command(machine: &mut Machine, operation: &Operation) -> i64 {
    if let Operation::Command(opcode, operands) = operation {
        guarded(machine, |machine| machine.command(*opcode, operands, machine.registers.arguments));
    }
    NEXT
}

pub extern "C" fn evaluate(machine: &mut Machine, frame: usize, expression: &Expression) -> Value {
    guarded(machine, |machine| {
        machine.stand_in(frame);
        machine.evaluate(expression)
    })
}

pub extern "C" fn number(machine: &mut Machine, value: Value) -> Value {
    guarded(machine, |machine| machine.heap.number(value).into())
}

pub extern "C" fn truth(machine: &mut Machine, value: Value) -> i64 {
    guarded(machine, |machine| machine.heap.truth(value).into())
}

/// -1, 0 or 1.
pub extern "C" fn compare(machine: &mut Machine, left: Value, right: Value) -> i64 {
    guarded(machine, |machine| machine.heap.compare(left, right) as i64)
}

pub extern "C" fn random(machine: &mut Machine, from: Value, to: Value) -> Value {
    guarded(machine, |machine| machine.pick_random(from, to).into())
}

pub extern "C" fn join(machine: &mut Machine, left: Value, right: Value) -> Value {
    guarded(machine, |machine| machine.join(left, right))
}

/// `position` is a number.
pub extern "C" fn letter(machine: &mut Machine, position: Value, text: Value) -> Value {
    guarded(machine, |machine| machine.letter(position.raw(), text))
}

pub extern "C" fn length(machine: &mut Machine, text: Value) -> Value {
    guarded(machine, |machine| machine.heap.letters(text).len().into())
}

/// `operand` is a number.
pub extern "C" fn maths(machine: &mut Machine, function: &Function, operand: Value) -> Value {
    guarded(machine, |_| function.apply(operand.raw()).into())
}
