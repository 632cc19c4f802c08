//! The command and the library, as their users meet them.

mod check;
mod claims;
mod class;
mod compiler;
mod cube;
mod explore;
mod files;
mod fuzz;
mod grading;
mod import;
mod inspect;
mod language;
mod lsp;
mod ordinary;
mod outputs;
mod person;
mod proofs;
mod released;
mod run;
mod scenarios;
mod scratch_run;
mod show;
mod snake;
mod suites;
mod support;
mod untrusted;
