//! The command and the library, as their users meet them.

mod check;
mod claims;
mod compiler;
mod cube;
mod files;
mod fuzz;
mod language;
mod ordinary;
mod outputs;
mod person;
mod released;
mod run;
mod scenarios;
mod show;
mod snake;
mod suites;
mod support;
mod untrusted;
