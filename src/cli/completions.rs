use clap::CommandFactory;

use super::{CommandLine, Outcome, Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (mut command, mut script) = (CommandLine::command(), Vec::new());
    clap_complete::generate(arguments.shell, &mut command, "scratchproof", &mut script);
    console::line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Verdict::Held)
}
