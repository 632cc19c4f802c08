//! The functions that machine code calls. Each argument and result is 64 bits in a plain register.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::limits::Limit;
use crate::native::casts;
use crate::native::function::Function;
use crate::native::machine::Machine;
use crate::native::program::{Expression, Operation};
use crate::native::seen::{Kinds, Seen};
use crate::native::value::Value;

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

/// 1 if the run may go on.
pub extern "C" fn check_limits(machine: &mut Machine) -> i64 {
    guarded(machine, |machine| machine.check_limits().into())
}

pub extern "C" fn note(_: &mut Machine, seen: &Seen, value: Value) -> i64 {
    seen.note(Kinds::of(value));
    0
}

pub extern "C" fn command(
    machine: &mut Machine,
    operation: &Operation,
    first: Value,
    second: Value,
    third: Value,
) -> i64 {
    guarded(machine, |machine| match operation {
        Operation::Command(opcode, operands) => {
            _ = machine.command(*opcode, operands, [first, second, third])
        }
        _ => machine.sample(),
    });
    0
}

pub extern "C" fn report(
    machine: &mut Machine,
    expression: &Expression,
    first: Value,
    second: Value,
    third: Value,
) -> Value {
    guarded(machine, |machine| match expression {
        Expression::Block(opcode, operands, _) => {
            machine.report_on(*opcode, operands, [first, second, third])
        }
        _ => Value::UNDEFINED,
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

/// Both are small, and no run in machine code is steered.
pub extern "C" fn whole_random(machine: &mut Machine, from: i64, to: i64) -> i64 {
    let count = (from - to).abs() + 1;
    if count == 1 { from } else { from.min(to) + (machine.random.fraction() * count as f64) as i64 }
}

pub extern "C" fn join(machine: &mut Machine, left: Value, right: Value) -> Value {
    guarded(machine, |machine| machine.join(left, right))
}

pub extern "C" fn letter(machine: &mut Machine, position: i64, text: Value) -> Value {
    guarded(machine, |machine| machine.letter(position, text))
}

pub extern "C" fn length(machine: &mut Machine, text: Value) -> usize {
    guarded(machine, |machine| machine.heap.letters(text).len())
}

/// Both are numbers.
pub extern "C" fn modulo(_: &mut Machine, number: Value, modulus: Value) -> Value {
    casts::modulo(number.raw(), modulus.raw()).into()
}

/// `operand` is a number.
pub extern "C" fn maths(machine: &mut Machine, function: &Function, operand: Value) -> Value {
    guarded(machine, |_| function.apply(operand.raw()).into())
}
