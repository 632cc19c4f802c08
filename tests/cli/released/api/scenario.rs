//! `scratchproof::verify::scenario`

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use scratchproof::verify::{Engine, Picture, Player, Result, Runner, Sb3, Scalar, State,
    TargetState};
use scratchproof::verify::scenario::{CheckResult, Coverage, Fault, Judge, ProjectResult, Report,
    Session, Settings, Suite, UnrunScript};

mod coverage_items {
    use super::*;
    fn traits() where Coverage: Clone + std::fmt::Debug + Default + serde::Serialize {}
    fields!(Coverage { scripts: usize, scripts_run: usize, blocks: usize, blocks_run: usize,
        unrun: Vec<UnrunScript> });
}

mod unrun_script_items {
    use super::*;
    fn traits() where UnrunScript: Clone + std::fmt::Debug + serde::Serialize {}
    fields!(UnrunScript { sprite: String, script: String, started: bool, blocks: Vec<String> });
}

mod judge_items {
    use super::*;
    fn traits() where Judge: Clone + std::fmt::Debug + Default {}
    fields!(Judge { frames: Option<u64>, output_limit: u64, is_terminal: bool, outlives_reader: bool
        });
    const _: u64 = Judge::DEFAULT_OUTPUT_LIMIT;
    fn run(it: &Judge, player: &mut dyn Player, input: impl Read, output: impl Write) -> Result<()> { it.run(player, input, output) }
}

mod check_result_items {
    use super::*;
    fn traits() where CheckResult: Clone + std::fmt::Debug + serde::Serialize {}
    fields!(CheckResult { scenario: Option<String>, name: String, ok: bool, points: f64,
        max_points: f64, failure: Option<Fault> });
}

mod fault_items {
    use super::*;
    fn traits() where Fault: Clone + std::fmt::Debug + Default + serde::Serialize {}
    fields!(Fault { message: String, expected: Option<String>, seen: Option<String>,
        line: Option<usize>, frame: Option<u64>, seed: Option<u64>, screenshot: Option<String> });
}

mod project_result_items {
    use super::*;
    fn traits() where ProjectResult: Clone + std::fmt::Debug + Default + serde::Serialize {}
    fields!(ProjectResult { project: String, ok: bool, points: f64, max_points: f64,
        error: Option<String>, warnings: Vec<String>, checks: Vec<CheckResult>,
        coverage: Option<Coverage> });
}

mod report_items {
    use super::*;
    fn traits() where Report: Clone + std::fmt::Debug + serde::Serialize + std::fmt::Display {}
    fields!(Report { ok: bool, engine: Engine, projects: Vec<ProjectResult> });
    fn is_conclusive(it: &Report) -> bool { it.is_conclusive() }
    fn summary(it: &Report) -> String { it.summary() }
    fn to_csv(it: &Report) -> Result<String> { it.to_csv() }
    fn to_junit(it: &Report) -> String { it.to_junit() }
}

mod session_items {
    use super::*;
    fn new(file: &Sb3) -> Result<Session> { Session::new(file) }
    fn with(runner: &Runner, seed: u64) -> Result<Session> { Session::with(runner, seed) }
    fn wait(it: &mut Session, frames: u64) -> Result<()> { it.wait(frames) }
    fn wait_until(it: &mut Session, max_frames: u64, holds: impl FnMut(&State) -> bool) -> Result<()> { it.wait_until(max_frames, holds) }
    fn finish(it: &mut Session, max_frames: u64) -> Result<()> { it.finish(max_frames) }
    fn green_flag(it: &mut Session) -> Result<()> { it.green_flag() }
    fn press(it: &mut Session, key: &str) -> Result<()> { it.press(key) }
    fn hold(it: &mut Session, key: &str) -> Result<()> { it.hold(key) }
    fn release(it: &mut Session, key: &str) -> Result<()> { it.release(key) }
    fn move_mouse(it: &mut Session, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> { it.move_mouse(x, y) }
    fn click(it: &mut Session, x: impl Into<f64>, y: impl Into<f64>) -> Result<()> { it.click(x, y) }
    fn click_sprite(it: &mut Session, name: &str) -> Result<()> { it.click_sprite(name) }
    fn answer(it: &mut Session, text: &str) -> Result<()> { it.answer(text) }
    fn broadcast(it: &mut Session, message: &str) -> Result<()> { it.broadcast(message) }
    fn set(it: &mut Session, name: &str, value: impl Into<Scalar>) -> Result<()> { it.set(name, value) }
    fn set_list<T: Into<Scalar>>(it: &mut Session, name: &str, items: impl IntoIterator<Item = T>) -> Result<()> { it.set_list(name, items) }
    fn variable(it: &mut Session, name: &str) -> Result<Scalar> { it.variable(name) }
    fn list(it: &mut Session, name: &str) -> Result<Vec<Scalar>> { it.list(name) }
    fn sprite(it: &mut Session, name: &str) -> Result<TargetState> { it.sprite(name) }
    fn clone_count(it: &mut Session, name: &str) -> Result<usize> { it.clone_count(name) }
    fn is_touching(it: &mut Session, sprite: &str, other: &str) -> Result<bool> { it.is_touching(sprite, other) }
    fn said(it: &Session) -> &[String] { it.said() }
    fn question(it: &Session) -> Option<&str> { it.question() }
    fn is_running(it: &Session) -> bool { it.is_running() }
    fn frame(it: &Session) -> u64 { it.frame() }
    fn state(it: &mut Session) -> Result<State> { it.state() }
    fn screenshot(it: &mut Session) -> Result<Picture> { it.screenshot() }
}

mod settings_items {
    use super::*;
    fn traits() where Settings: Clone + std::fmt::Debug + Default {}
    fields!(Settings { engine: Engine, work_budget: u64, time_limit: Option<Duration>,
        max_frames: u64, skip_extensions: bool, coverage: bool, update_pictures: bool,
        screenshots: Option<PathBuf> });
    const _: u64 = Settings::DEFAULT_WORK_BUDGET;
    const _: u64 = Settings::DEFAULT_MAX_FRAMES;
}

mod suite_items {
    use super::*;
    fn find(paths: &[impl AsRef<Path>]) -> Result<Suite> { Suite::find(paths) }
    fn warnings(it: &Suite) -> &[String] { it.warnings() }
    fn run(it: &Suite, settings: &Settings) -> Result<Report> { it.run(settings) }
    fn run_with_progress(it: &Suite, settings: &Settings, progress: impl Fn(u64, u64) + Sync) -> Result<Report> { it.run_with_progress(settings, progress) }
}
