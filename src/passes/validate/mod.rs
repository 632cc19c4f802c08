//! Finds every mistake that `rustc` cannot see.

mod limits;
mod names;
mod operands;
mod scripts;

use crate::error::Mistake;
use crate::ir::program::Program;

pub fn validate(program: &Program, upload_limits: bool) -> Vec<Mistake> {
    let mut mistakes = program.mistakes.clone();
    names::check_names(program, &mut mistakes);
    limits::check_limits(program, &mut mistakes);
    if upload_limits {
        limits::check_upload_limits(program, &mut mistakes);
    }
    scripts::check_scripts(program, &mut mistakes);
    mistakes
}
