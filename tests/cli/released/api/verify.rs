//! `scratchproof::verify`

use std::collections::BTreeMap;
use std::time::Duration;

use scratchproof::sb3::model::Project;
use scratchproof::verify::{BlockCount, Engine, Error, ErrorKind, Event, Frame, Input, Options,
    Picture, Player, Result, Runner, Sample, Sb3, Scalar, Sensor, SpeechKind, State, TargetState,
    VM_VERSION, Watch};

fn scratchblocks(project: &Project) -> String { scratchproof::verify::scratchblocks(project) }
const _: &str = VM_VERSION;
fn conversion() where Error: From<scratchproof::sb3::Error> {}
fn mouse() -> Input { Input::Mouse { x: 0.0, y: 0.0, down: true } }

mod player_items {
    use super::*;
    fn send(it: &mut dyn Player, input: Input) -> Result<()> { it.send(input) }
    fn step(it: &mut dyn Player) -> Result<Frame> { it.step() }
    fn state(it: &mut dyn Player) -> Result<State> { it.state() }
    fn variable(it: &mut dyn Player, sprite: Option<&str>, name: &str) -> Result<Option<Scalar>> { it.variable(sprite, name) }
    fn list(it: &mut dyn Player, sprite: Option<&str>, name: &str) -> Result<Option<Vec<Scalar>>> { it.list(sprite, name) }
    fn set_variable(it: &mut dyn Player, sprite: Option<&str>, name: &str, value: Scalar) -> Result<()> { it.set_variable(sprite, name, value) }
    fn set_list(it: &mut dyn Player, sprite: Option<&str>, name: &str, items: Vec<Scalar>) -> Result<()> { it.set_list(sprite, name, items) }
    fn is_touching(it: &mut dyn Player, sprite: &str, sensor: &Sensor) -> Result<bool> { it.is_touching(sprite, sensor) }
    fn screenshot(it: &mut dyn Player) -> Result<Picture> { it.screenshot() }
    fn block_counts(it: &mut dyn Player) -> Result<Vec<BlockCount>> { it.block_counts() }
    fn set_work_budget(it: &mut dyn Player, work: u64) -> Result<()> { it.set_work_budget(work) }
    fn fork(it: &dyn Player) -> Option<Box<dyn Player>> { it.fork() }
}

mod block_count_items {
    use super::*;
    fn traits() where BlockCount: Clone + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + serde::de::DeserializeOwned {}
    fields!(BlockCount { target: usize, block: String, blocks_run: u64 });
}

mod engine_items {
    use super::*;
    fn traits() where Engine: Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Display + std::str::FromStr {}
    const VARIANTS: &[Engine] = &[Engine::Boa, Engine::Node, Engine::Native];
}

mod event_items {
    use super::*;
    fn traits() where Event: Clone + std::fmt::Debug + PartialEq {}
    fn speech_variant(it: Event) -> Option<(String, SpeechKind, String)> { if let Event::Speech { sprite, kind, text, .. } = it { Some((sprite, kind, text)) } else { None } }
    const _: fn(Sample) -> Event = Event::Watched;
}

mod frame_items {
    use super::*;
    fn traits() where Frame: Clone + std::fmt::Debug + Default + PartialEq {}
    fields!(Frame { events: Vec<Event>, is_running: bool, question: Option<String> });
}

mod input_items {
    use super::*;
    fn traits() where Input: Clone + std::fmt::Debug + PartialEq {}
    const VARIANTS: &[Input] = &[Input::GreenFlag];
    const _: fn(String) -> Input = Input::KeyDown;
    const _: fn(String) -> Input = Input::KeyUp;
    fn mouse_variant(it: Input) -> Option<(f64, f64, bool)> { if let Input::Mouse { x, y, down, .. } = it { Some((x, y, down)) } else { None } }
    const _: fn(String) -> Input = Input::Answer;
    const _: fn(String) -> Input = Input::Broadcast;
}

mod options_items {
    use super::*;
    fn traits() where Options: Clone + std::fmt::Debug + Default {}
    const _: u64 = Options::DEFAULT_WORK_BUDGET;
    const _: Duration = Options::DEFAULT_TIME_LIMIT;
    fn work_budget(it: Options, work: u64) -> Options { it.work_budget(work) }
    fn time_limit(it: Options, limit: Duration) -> Options { it.time_limit(limit) }
    fn pictures(it: Options, keep: bool) -> Options { it.pictures(keep) }
    fn count_blocks(it: Options, count: bool) -> Options { it.count_blocks(count) }
    fn skip_extensions(it: Options, skip: bool) -> Options { it.skip_extensions(skip) }
    fn watch(it: Options, watch: Watch) -> Options { it.watch(watch) }
}

mod runner_items {
    use super::*;
    fn traits() where Runner: Clone {}
    fn new(file: &Sb3, engine: Engine, options: Options) -> Result<Runner> { Runner::new(file, engine, options) }
    fn start(it: &Runner, seed: u64) -> Result<Box<dyn Player>> { it.start(seed) }
    fn file(it: &Runner) -> &Sb3 { it.file() }
    fn engine(it: &Runner) -> Engine { it.engine() }
    fn warnings(it: &Runner) -> Vec<String> { it.warnings() }
}

mod sample_items {
    use super::*;
    fn traits() where Sample: Clone + std::fmt::Debug + Default + PartialEq {}
    fields!(Sample { variables: Vec<Scalar>, lists: Vec<Vec<Scalar>> });
}

mod sensor_items {
    use super::*;
    fn traits() where Sensor: Clone + std::fmt::Debug + PartialEq {}
    const VARIANTS: &[Sensor] = &[Sensor::Edge, Sensor::Mouse];
    const _: fn(String) -> Sensor = Sensor::Sprite;
    const _: fn([u8; 3]) -> Sensor = Sensor::Colour;
}

mod speech_kind_items {
    use super::*;
    fn traits() where SpeechKind: Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned {}
    const VARIANTS: &[SpeechKind] = &[SpeechKind::Say, SpeechKind::Think];
}

mod state_items {
    use super::*;
    fn traits() where State: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(State { frame: u64, timer: f64, answer: String, targets: Vec<TargetState> });
    fn target<'s>(it: &'s State, sprite: Option<&str>) -> Option<&'s TargetState> { it.target(sprite) }
    fn clones<'a>(it: &'a State, sprite: &'a str) -> impl Iterator<Item = &'a TargetState> { it.clones(sprite) }
}

mod target_state_items {
    use super::*;
    fn traits() where TargetState: Clone + std::fmt::Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned {}
    fields!(TargetState { name: String, is_stage: bool, is_clone: bool, x: Scalar, y: Scalar,
        direction: f64, size: f64, visible: bool, costume: String, costume_number: usize,
        layer: usize, volume: f64, effects: BTreeMap<String, Scalar>,
        bubble: Option<(SpeechKind, String)>, variables: BTreeMap<String, Scalar>,
        lists: BTreeMap<String, Vec<Scalar>> });
}

mod watch_items {
    use super::*;
    fn traits() where Watch: Clone + std::fmt::Debug + PartialEq + serde::Serialize {}
    fn new(trigger: &str, variables: &[&str], lists: &[&str]) -> Watch { Watch::new(trigger, variables, lists) }
}

mod error_items {
    use super::*;
    fn traits() where Error: Clone + PartialEq + Eq + std::error::Error + std::fmt::Debug {}
    fn new(kind: ErrorKind, message: impl Into<String>) -> Error { Error::new(kind, message) }
    fn kind(it: &Error) -> ErrorKind { it.kind() }
}

mod error_kind_items {
    use super::*;
    fn traits() where ErrorKind: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    const VARIANTS: &[ErrorKind] = &[ErrorKind::Project, ErrorKind::Input, ErrorKind::Tool];
}

mod picture_items {
    use super::*;
    fn traits() where Picture: Clone + PartialEq + Eq + std::fmt::Debug {}
    fn from_png(bytes: &[u8]) -> Result<Picture> { Picture::from_png(bytes) }
    fn to_png(it: &Picture) -> Result<Vec<u8>> { it.to_png() }
    fn width(it: &Picture) -> u32 { it.width() }
    fn height(it: &Picture) -> u32 { it.height() }
    fn pixel(it: &Picture, x: u32, y: u32) -> [u8; 3] { it.pixel(x, y) }
    fn difference(it: &Picture, other: &Picture) -> f64 { it.difference(other) }
}
