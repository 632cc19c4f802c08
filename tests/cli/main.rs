//! The command and the library, as their users meet them.

mod compiler;
mod cube;
mod snake;
mod files;
mod fuzz;
mod run;
mod scenarios;
mod support;
mod untrusted;
