//! The engines. They know nothing about any one project.

mod caps;
mod clock;
mod extensions;
mod input;
pub(crate) mod instruments;
mod limits;
#[cfg(any(feature = "boa", feature = "native"))]
mod maths;
mod monitors;
#[cfg(feature = "native")]
mod native;
mod options;
mod page;
mod player;
mod random;
mod scratch_vm;
mod state;
mod stopwatch;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use input::NAMED_KEYS;
pub use options::{MachineCode, Options};
pub use player::{BlockCount, Event, Frame, Input, Player, Sample, Sensor, SpeechKind, Watch};
pub(crate) use random::Random;
pub use scratch_vm::VM_VERSION;
pub(crate) use scratch_vm::convert;
use scratchproof_sb3::catalogue::Opcode;
use scratchproof_sb3::model::{Operand, Project, Target};
use serde::{Deserialize, Serialize};
pub use state::{State, TargetState};

use self::caps::Dropped;
use crate::stage::Art;
use crate::{Error, Result, Sb3};

/// What runs a project. All give the same result for the same seed and input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The real scratch-vm in embedded Boa. Needs the cargo feature `boa`.
    Boa,
    /// The real scratch-vm in an installed Node.js.
    Node,
    /// Our own engine. Needs the cargo feature `native`.
    Native,
}

impl Engine {
    /// The one for long series.
    pub const FASTEST: Engine = Engine::Native;

    /// Whether this program was built with the engine's cargo feature.
    pub fn is_built_in(self) -> bool {
        match self {
            Engine::Boa => cfg!(feature = "boa"),
            Engine::Node => true,
            Engine::Native => cfg!(feature = "native"),
        }
    }

    /// About how many times as long as the fastest engine it takes.
    pub fn slowness(self) -> u64 {
        match self {
            Engine::Boa => 2_000,
            Engine::Node => 30,
            Engine::Native => 1,
        }
    }

    /// A time limit that suits this engine, given the one for the fastest.
    pub fn time_limit(self, on_fastest: Duration) -> Duration {
        if self == Engine::FASTEST { on_fastest } else { Options::DEFAULT_TIME_LIMIT }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Engine::Boa => "boa",
            Engine::Node => "node",
            Engine::Native => "native",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        [Engine::Boa, Engine::Node, Engine::Native]
            .into_iter()
            .find(|engine| engine.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::input(format!("`{name}` is no engine; use boa, node or native")))
    }
}

/// A project that is ready to run any number of times, on any thread. Clones share the work of
/// preparing it.
#[derive(Clone)]
pub struct Runner {
    file: Sb3,
    engine: Engine,
    prepared: Arc<dyn Prepared>,
    art: Arc<Art>,
    skipped: Vec<String>,
    dropped: Arc<Dropped>,
}

/// What an engine makes of a project once, for all its runs.
trait Prepared: Send + Sync {
    fn start(self: Arc<Self>, seed: u64) -> Result<Box<dyn Player>>;
}

impl Runner {
    /// Prepares `file` for `engine`. The first use of `boa` or `node` fetches scratch-vm.
    pub fn new(file: &Sb3, engine: Engine, options: Options) -> Result<Self> {
        if let Some(finding) = crate::lint::refusal(file) {
            return Err(crate::lint::refused(&finding));
        }
        check_texts(file)?;
        let (art, dropped) = (Arc::new(Art::new(file)?), Arc::default());
        let mut skipped = Vec::new();
        let cleaned = extensions::without_foreign_blocks(
            file.project(),
            options.skip_extensions,
            &mut skipped,
        )?;
        let project = cleaned.as_ref().unwrap_or(file.project());
        if let Some(watch) = &options.watch {
            check_watch(project, watch)?;
        }
        let options = Options { pictures: options.pictures || senses_colours(project), ..options };
        let prepared: Arc<dyn Prepared> = match engine {
            #[cfg(feature = "native")]
            Engine::Native => Arc::new(native::Program::new(project, Arc::clone(&art), Arc::clone(&dropped), options)?),
            #[cfg(not(feature = "native"))]
            Engine::Native => return Err(not_built(engine)),
            #[cfg(not(feature = "boa"))]
            Engine::Boa => return Err(not_built(engine)),
            _ => {
                let json =
                    cleaned.map(|project| serde_json::to_string(&project).unwrap_or_default());
                Arc::new(scratch_vm::Loadable::new(
                    engine,
                    json.as_deref().unwrap_or(file.json()),
                    file,
                    Arc::clone(&art),
                    Arc::clone(&dropped),
                    options,
                )?)
            }
        };
        Ok(Runner { file: file.clone(), engine, prepared, art, skipped, dropped })
    }

    /// Starts a run whose random blocks draw from `seed`.
    pub fn start(&self, seed: u64) -> Result<Box<dyn Player>> {
        Arc::clone(&self.prepared).start(seed)
    }

    /// The project that it runs.
    pub fn file(&self) -> &Sb3 {
        &self.file
    }

    /// The engine that runs the project.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// What is wrong but does not stop the project, such as a missing costume. A damaged costume,
    /// and what Scratch's caps drop, are found only once a run has met them.
    pub fn warnings(&self) -> Vec<String> {
        [self.art.warnings(), self.skipped.clone(), self.dropped.warnings()].concat()
    }
}

#[cfg(not(all(feature = "boa", feature = "native")))]
fn not_built(engine: Engine) -> Error {
    Error::tool(format!("this program was built without the cargo feature `{engine}`"))
}

fn check_texts(file: &Sb3) -> Result<()> {
    if file.json().len() <= limits::TEXT_LENGTH {
        return Ok(());
    }
    file.project().targets.iter().try_for_each(|target| {
        let variables = target.variables.values().map(|variable| &variable.value);
        let items = target.lists.values().flat_map(|list| &list.items);
        let in_blocks = target.all_blocks().flat_map(|(_, block)| {
            let literals = block.inputs.values().filter_map(|input| match input.active()? {
                Operand::Literal(_, value) => Some(value),
                _ => None,
            });
            literals.chain(block.fields.values().map(|field| &field.value))
        });
        input::check_lengths(variables.chain(items).chain(in_blocks), "a text in the project")
    })
}

fn check_watch(project: &Project, watch: &Watch) -> Result<()> {
    let variables = || project.stage().into_iter().flat_map(|stage| stage.variables.values());
    let lists = || project.stage().into_iter().flat_map(|stage| stage.lists.values());
    let mut wanted = watch.variables.iter().chain([&watch.trigger]);
    if let Some(name) = wanted.find(|name| variables().all(|variable| variable.name != **name)) {
        return Err(input::no_such_data("variable", None, name));
    }
    match watch.lists.iter().find(|name| lists().all(|list| list.name != **name)) {
        Some(name) => Err(input::no_such_data("list", None, name)),
        None => Ok(()),
    }
}

fn senses_colours(project: &Project) -> bool {
    let sensors = [Opcode::TouchingColour.name(), Opcode::ColourTouchingColour.name()];
    project
        .targets
        .iter()
        .flat_map(Target::all_blocks)
        .any(|(_, block)| sensors.contains(&block.opcode.as_str()))
}
