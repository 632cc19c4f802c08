//! The `scratchproof` command.

mod cli;
mod starter;

/// Boa and the referee allocate many small things, which this does faster than most systems.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
