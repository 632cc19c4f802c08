//! The command and the library, as their users meet them.

mod compiler;
mod cube;
