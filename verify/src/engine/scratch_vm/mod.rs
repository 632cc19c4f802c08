//! The real scratch-vm, in Boa or Node.js, behind the harness in `js/`.

#[cfg(feature = "boa")]
mod boa;
mod fetch;
mod host;
mod node;
mod protocol;

use std::fmt::Write;
use std::sync::Arc;

pub use fetch::VM_VERSION;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use self::host::Host;
use self::protocol::{Request, Update, all_reported};
use super::limits::{self, Limit, Stopwatch};
use super::player::sealed::Sealed;
use super::{Prepared, Random, clock, input};
use crate::stage::{Art, Stage};
use crate::value::reported;
use crate::{
    BlockCount, Engine, Error, Event, Frame, Input, Options, Picture, Player, Result, Sb3, Scalar,
    Sensor, State,
};

/// A project in the form that the harness loads.
pub(super) struct Loadable {
    engine: Engine,
    json: String,
    skin_sizes: Vec<[f64; 2]>,
    art: Arc<Art>,
    options: Options,
}

impl Loadable {
    pub(super) fn new(
        engine: Engine,
        json: &str,
        file: &Sb3,
        art: Arc<Art>,
        options: Options,
    ) -> Result<Self> {
        fetch::source()?;
        let targets = file.project().targets.iter().enumerate();
        let costumes = targets.flat_map(|(index, target)| {
            (0..target.costumes.len()).map(move |costume| (index, costume))
        });
        let skin_sizes =
            costumes.map(|(target, costume)| art.size(art.skin(target, costume))).collect();
        Ok(Loadable { engine, json: in_ascii(json), skin_sizes, art, options })
    }
}

/// The same JSON with escapes, since Boa has no `TextEncoder`.
fn in_ascii(json: &str) -> String {
    let mut ascii = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => drop(write!(ascii, "\\u{unit:04x}")),
        }
    }
    ascii
}

impl Prepared for Loadable {
    fn start(self: Arc<Self>, seed: u64) -> Result<Box<dyn Player>> {
        let options = &self.options;
        let setup = json!({
            "json": self.json,
            "skin_sizes": self.skin_sizes,
            "random": Random::new(seed).state,
            "time": clock::START,
            "work": options.work_budget,
            "limits": {
                "rounds": clock::ROUNDS_PER_FRAME,
                "checks": clock::CHECKS_PER_SLICE,
                // A call is a few blocks deep on the VM's stack.
                "stack": 4 * limits::CALL_DEPTH,
                "text": limits::TEXT_LENGTH,
            },
            "keeps_pen": options.pictures,
            "counts_blocks": options.count_blocks,
            "watch": options.watch,
        });
        let mut run = Run {
            host: Some(Host::take(self.engine)?),
            stage: Stage::new(Arc::clone(&self.art), options.pictures),
            art: Arc::clone(&self.art),
            stopwatch: Stopwatch::new(options.time_limit),
            frame: 0,
            events: Vec::new(),
            output_bytes: 0,
            failure: None,
        };
        match run.command::<Option<String>>("load", setup)? {
            Some(refusal) => {
                Err(Error::project(format!("scratch-vm cannot open this project: {refusal}")))
            }
            None => Ok(Box::new(run)),
        }
    }
}

struct Run {
    /// `None` once a command has broken off halfway.
    host: Option<Host>,
    stage: Stage,
    art: Arc<Art>,
    stopwatch: Stopwatch,
    frame: u64,
    events: Vec<Event>,
    output_bytes: usize,
    /// What ended the run.
    failure: Option<Error>,
}

impl Run {
    /// Has `js/run.js` run a command, and serves the stage until it is done.
    fn command<T: DeserializeOwned>(&mut self, name: &str, argument: impl Serialize) -> Result<T> {
        let garbled =
            |error| Error::tool(format!("the harness sent something unexpected: {error}"));
        let mut host = self.host.take().ok_or_else(|| {
            self.failure.clone().unwrap_or_else(|| Error::tool("the engine has stopped"))
        })?;
        let mut line = json!([name, argument]).to_string();
        let outcome = loop {
            let (updates, request): (Vec<Update>, Request) =
                serde_json::from_str(&host.connection.exchange(line)?).map_err(garbled)?;
            for update in updates {
                if matches!(update, Update::PenStamp(_) | Update::PenLine(..))
                    && !self.stopwatch.has_time()
                {
                    return Err(Limit::Time.into());
                }
                if let Some((event, bytes)) = update.apply(&mut self.stage) {
                    self.output_bytes += bytes;
                    self.events.push(event);
                }
            }
            if self.output_bytes > limits::FRAME_OUTPUT_BYTES {
                return Err(Limit::Output.into());
            }
            line = match request {
                Request::Done(result) => break serde_json::from_value(result).map_err(garbled),
                Request::Passed(limit) => break Err(limit.into()),
                Request::Threw(error) => {
                    break Err(Error::project(format!("the project crashes scratch-vm: {error}")));
                }
                Request::Poll => self.stopwatch.has_time().to_string(),
                Request::Query(query) => query.answer(&mut self.stage, &self.art).to_string(),
            };
        };
        self.host = Some(host);
        outcome
    }

    fn write(&mut self, address: Json, value: impl Serialize, missing: Error) -> Result<()> {
        self.command::<bool>("write", (address, value))?.then_some(()).ok_or(missing)
    }

    fn run_frame(&mut self) -> Result<Frame> {
        self.output_bytes = 0;
        self.stopwatch.start();
        let (is_running, question) = self.command("step", clock::time_of(self.frame))?;
        self.stopwatch.stop()?;
        self.frame += 1;
        Ok(Frame { events: std::mem::take(&mut self.events), is_running, question })
    }
}

fn address(sprite: Option<&str>, name: &str, is_list: bool) -> Json {
    json!({ "sprite": sprite, "name": name, "is_list": is_list })
}

impl Drop for Run {
    fn drop(&mut self) {
        if let Some(host) = self.host.take().filter(|_| self.failure.is_none()) {
            host.give_back();
        }
    }
}

impl Sealed for Run {}

impl Player for Run {
    fn send(&mut self, input: Input) -> Result<()> {
        match input {
            Input::GreenFlag => self.command("green_flag", ()),
            Input::KeyDown(key) => {
                self.command("key", json!({ "key": input::browser_key(&key)?, "isDown": true }))
            }
            Input::KeyUp(key) => {
                self.command("key", json!({ "key": input::browser_key(&key)?, "isDown": false }))
            }
            Input::Mouse { x, y, down } => {
                let [x, y] = input::client_position(x, y)?;
                self.command("mouse", json!({ "x": x, "y": y, "isDown": down }))
            }
            Input::Answer(answer) => self.command("answer", answer),
            Input::Broadcast(message) => self.command("broadcast", message),
        }
    }

    fn step(&mut self) -> Result<Frame> {
        match &self.failure {
            Some(failure) => Err(failure.clone()),
            None => self.run_frame().inspect_err(|failure| self.failure = Some(failure.clone())),
        }
    }

    fn state(&mut self) -> Result<State> {
        let mut state: State = self.command("state", ())?;
        for target in &mut state.targets {
            for value in target.variables.values_mut().chain(target.lists.values_mut().flatten()) {
                *value = reported(std::mem::take(value));
            }
        }
        Ok(state)
    }

    fn variable(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Scalar>> {
        Ok(self.command::<Option<_>>("read", address(sprite, name, false))?.map(reported))
    }

    fn list(&mut self, sprite: Option<&str>, name: &str) -> Result<Option<Vec<Scalar>>> {
        Ok(self.command::<Option<_>>("read", address(sprite, name, true))?.map(all_reported))
    }

    fn set_variable(&mut self, sprite: Option<&str>, name: &str, value: Scalar) -> Result<()> {
        self.write(
            address(sprite, name, false),
            value,
            input::no_such_data("variable", sprite, name),
        )
    }

    fn set_list(&mut self, sprite: Option<&str>, name: &str, items: Vec<Scalar>) -> Result<()> {
        self.write(address(sprite, name, true), items, input::no_such_data("list", sprite, name))
    }

    fn is_touching(&mut self, sprite: &str, sensor: &Sensor) -> Result<bool> {
        let sensor = sensor.choice().map_or_else(|colour| json!(colour), |choice| json!(choice));
        self.command::<Option<bool>>("is_touching", (sprite, sensor))?
            .ok_or_else(|| input::no_such_sprite(sprite))
    }

    fn screenshot(&mut self) -> Result<Picture> {
        let question: Option<String> = self.command("send_bubbles", ())?;
        let state = self.state()?;
        Ok(self.stage.screenshot(&state, question.as_deref()))
    }

    fn block_counts(&mut self) -> Result<Vec<BlockCount>> {
        let mut counts: Vec<BlockCount> = self.command("block_counts", ())?;
        counts.sort();
        Ok(counts)
    }

    fn set_work_budget(&mut self, work: u64) -> Result<()> {
        self.command("set_work", work)
    }

    fn fork(&self) -> Option<Box<dyn Player>> {
        None
    }
}
