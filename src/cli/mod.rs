//! The command line: one file for each subcommand, with arguments in and a report out.

mod build;
mod check;
mod completions;
mod console;
mod cube;
mod draft;
mod explore;
mod fmt;
mod import;
mod lsp;
mod measure;
mod new;
mod outcome;
mod outputs;
mod pages;
mod progress;
mod project;
mod pull;
mod run;
mod scratch_run;
mod serve;
mod show;
mod test;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand};
use scratchproof::verify::{Error, Result};

use self::outcome::{Outcome, Verdict, exit_code};

const EXIT_CODES: &str = "Exit codes: 0 if all held, 1 if the project is at fault, \
    2 for wrong usage or if the tool could not do its job.";

/// Compiles Scratch 3 projects, and checks what the compiled file does.
#[derive(Parser)]
#[command(name = "scratchproof", version, after_help = EXIT_CODES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile .scratch source, Snake or the snake cube into an .sb3 file
    Build(build::Arguments),
    /// Lay out .scratch source in the one standard way
    Fmt(fmt::Arguments),
    /// Open a project in the real Scratch player, and reload it on every save
    Serve(serve::Arguments),
    /// Start the language server, for an editor
    Lsp(lsp::Arguments),
    /// Turn any project into a folder of .scratch source
    Import(import::Arguments),
    /// Bring changes made in the Scratch editor back into the source
    Pull(pull::Arguments),
    /// Play a Snake or cube file, judge every move, and check the claims
    Verify(verify::Arguments),
    /// Play a scenario, or Snake, on many seeds and summarise the games
    Measure(measure::Arguments),
    /// Look for what stops Scratch from opening, running or saving a file
    Check(check::Arguments),
    /// Print a project's scripts as scratchblocks text, and with --all its data
    Show(show::Arguments),
    /// Run a project, with speech on standard output and answers from standard input
    Run(run::Arguments),
    /// Run a contest's submission as scratch-run does, for the judge VNOJ
    ScratchRun(scratch_run::Arguments),
    /// Run scenarios and self-checking projects
    Test(test::Arguments),
    /// Write fair checks for a class, from a model solution
    Draft(draft::Arguments),
    /// Play a project automatically, to reach its blocks, break its rules or prove them
    Explore(explore::Arguments),
    /// Start a project with a test: in Rust, or with --text in .scratch source
    New(new::Arguments),
    /// Solve snake-cube puzzles
    #[command(subcommand)]
    Cube(cube::Command),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

/// Refuses a file name that promises another format, before any work is done.
fn path_of_format(format: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match path.extension() {
        Some(other) if !other.eq_ignore_ascii_case(format) => {
            Err(format!("the file is {}, so end its name with .{format}", format.to_uppercase()))
        }
        _ => Ok(path),
    })
}

pub fn main() -> ExitCode {
    if scratchproof::verify::isolate_suites() {
        return ExitCode::SUCCESS;
    }
    let command = if scratch_run::is_program_name() {
        Command::ScratchRun(scratch_run::Arguments::parse())
    } else {
        CommandLine::parse().command
    };
    // Listening for signals takes a pair of sockets, for which a judge's sandbox kills the program.
    #[cfg(unix)]
    if !matches!(command, Command::ScratchRun(_)) {
        outputs::clean_up_on_interrupt();
    }
    let outcome = match command {
        Command::Build(arguments) => build::run(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Import(arguments) => import::run(arguments),
        Command::Pull(arguments) => pull::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Measure(arguments) => measure::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::ScratchRun(arguments) => scratch_run::run(arguments),
        Command::Test(arguments) => test::run(arguments),
        Command::Draft(arguments) => draft::run(arguments),
        Command::Explore(arguments) => explore::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Cube(command) => cube::run(command),
        Command::Completions(arguments) => completions::run(arguments),
    };
    let outcome = outcome.and_then(|verdict| console::finish().map(|()| verdict));
    let outcome = outcome.inspect_err(|error| console::error(error));
    ExitCode::from(outcome.map_or_else(|error| exit_code(&error), |verdict| verdict as u8))
}
