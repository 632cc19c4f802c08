//! Runs a user's JavaScript in embedded Boa. All that it can reach is one function,
//! `exchangeWithHost`, from text to text.

use std::time::Duration;

use crate::Result;

#[cfg(feature = "boa")]
mod boa;

/// The other side of `exchangeWithHost`.
pub trait Host: Send + 'static {
    /// `None` ends the script, in a way that it cannot catch.
    fn answer(&mut self, request: &str) -> Option<String>;
}

/// How a script ended.
pub enum Ending<H> {
    /// It has nothing left to do, or its host ended it.
    Done(H),
    /// It threw this, or passed a limit on loops or calls.
    Broke(H, String),
    /// It kept silent for too long. Boa cannot be interrupted, so its thread was left to itself.
    Abandoned,
}

/// One script of CommonJS modules, each given with its name. They may require those before them.
pub fn bundle(modules: &[(&str, &str)]) -> String {
    let module = |(name, source): &(&str, &str)| {
        format!(
            "(function (module, require) {{\n'use strict';\n{source}\n}})(harness['./{name}'] = {{}}, name => harness[name].exports);\n"
        )
    };
    let modules: Vec<String> = modules.iter().map(module).collect();
    format!("var harness = harness || {{}};\n{}", modules.concat())
}

/// Runs the scripts, each given with the name that stack traces show, and then their promises, on
/// a new thread. They may be silent towards the host for as long as `patience`.
pub fn run<H: Host>(
    scripts: Vec<(&'static str, String)>,
    host: H,
    patience: Duration,
) -> Result<Ending<H>> {
    #[cfg(feature = "boa")]
    {
        boa::run(scripts, host, patience)
    }
    #[cfg(not(feature = "boa"))]
    {
        drop((scripts, host, patience));
        Err(crate::Error::tool(
            "JavaScript needs the cargo feature `boa`, and this program was built without it",
        ))
    }
}
