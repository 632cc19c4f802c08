//! A JavaScript engine with the harness and scratch-vm loaded, and the lines that go to and fro.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::de::DeserializeOwned;

use crate::sandbox::bundle;
use crate::{Engine, Error, Result};

/// Loading scratch-vm takes longer than most runs, so a host serves many, one after another. It is
/// then replaced, since the VM does not free all that a project used.
const RUNS_PER_HOST: u32 = 200;

macro_rules! modules {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../js/", $name)))),*]
    };
}

/// Each module comes after those that it requires. scratch-vm is loaded between the two groups.
const BEFORE_VM: [(&str, &str); 2] = modules!["clock.js", "globals.js"];
const AFTER_VM: [(&str, &str); 18] = modules![
    "wire.js",
    "random.js",
    "idle.js",
    "pace.js",
    "budget.js",
    "media.js",
    "renderer.js",
    "observer.js",
    "maths.js",
    "draws.js",
    "caps.js",
    "turns.js",
    "headless.js",
    "state.js",
    "watcher.js",
    "run.js",
    "convert.js",
    "main.js"
];

pub(super) trait Connection: Send {
    /// Sends a line and waits for the harness's next one. Also gives the CPU time that the
    /// JavaScript engine has used since it started.
    fn exchange(&mut self, line: String) -> Result<(String, Duration)>;
}

pub(super) struct Host {
    connection: Box<dyn Connection>,
    cpu_time: Duration,
    engine: Engine,
    runs: u32,
}

static IDLE: Mutex<Vec<Host>> = Mutex::new(Vec::new());

impl Host {
    /// A host that waits for a command.
    pub(super) fn take(engine: Engine) -> Result<Host> {
        let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(position) = idle.iter().position(|host| host.engine == engine) {
            return Ok(idle.swap_remove(position));
        }
        drop(idle);
        let script = script(super::fetch::source()?);
        let (connection, cpu_time) = match engine {
            #[cfg(feature = "boa")]
            Engine::Boa => super::boa::start(script)?,
            _ => super::node::start(&script)?,
        };
        Ok(Host { connection, cpu_time, engine, runs: 0 })
    }

    /// Sends a line, and gives the reply and the CPU time that it took.
    pub(super) fn exchange<T: DeserializeOwned>(&mut self, line: String) -> Result<(T, Duration)> {
        let (reply, cpu_time) = self.connection.exchange(line)?;
        let taken = cpu_time.saturating_sub(std::mem::replace(&mut self.cpu_time, cpu_time));
        Ok((serde_json::from_str(&reply).map_err(garbled)?, taken))
    }

    pub(super) fn give_back(mut self) {
        self.runs += 1;
        if self.runs < RUNS_PER_HOST {
            IDLE.lock().unwrap_or_else(PoisonError::into_inner).push(self);
        }
    }
}

pub(super) fn garbled(error: serde_json::Error) -> Error {
    Error::tool(format!("the harness sent something unexpected: {error}"))
}

/// The harness's CommonJS modules and the VM, unchanged, as one script.
fn script(vm: &str) -> String {
    let (before, after) = (bundle(&BEFORE_VM), bundle(&AFTER_VM));
    // With no module system in sight, the VM defines a global.
    format!("{before}(function (module, exports, define) {{\n{vm}\n}}).call(globalThis);\n{after}")
}
