//! Makes requests of one running project, and judges what it answers.

use scratchproof_cube::{Snake, check_folding, is_solvable};

use super::plan::Request;
use super::{MESSAGE, PATH, SEQUENCE, STATUS, TRIES, TRIES_PER_FRAME};
use crate::games::{breach, stage_variable};
use crate::play::Runner;
use crate::results::PuzzleResult;
use crate::text::cut_after;
use crate::{Engine, ErrorKind, Frame, Input, Player, Result, Scalar, value};

const READY: &str = "ready";
const SEARCHING: &str = "searching";
const SOLVED: &str = "solved";
const NO_SOLUTION: &str = "no solution";
const BAD_INPUT: &str = "bad input";

/// What `tries per frame` is set to.
const PACE: u32 = 1000;

/// The frames within which the state must describe a new request.
const FRAMES_TO_REACT: u32 = 2;
/// The frames within which the green flag must start a search, and key T must ask.
const FRAMES_TO_PREPARE: u32 = 30;
/// The frames that one request may take: a minute of project time.
const FRAME_BUDGET: u32 = 1800;

/// The work that one request may take. A slow engine gets only the easiest puzzles.
fn work_budget(engine: Engine) -> u64 {
    if engine == Engine::FASTEST { 100_000_000 } else { 2_000_000 }
}

/// Makes the requests one after another. After a failure the project is started afresh.
pub(super) fn play(runner: &Runner, requests: &[Request]) -> Result<Vec<PuzzleResult>> {
    let engine = runner.engine();
    let mut trials = Vec::new();
    let mut running: Option<Box<dyn Player>> = None;
    for &request in requests {
        let is_fresh = running.is_none();
        let mut player = running.take().map_or_else(|| runner.start(1), Ok)?;
        player.set_work_budget(work_budget(engine))?;
        let mut attempt = Attempt { player, result: untried(request, engine) };
        match attempt.run(request, is_fresh) {
            Ok(()) => (running, attempt.result.ok) = (Some(attempt.player), true),
            Err(error) if error.kind() != ErrorKind::Project => return Err(error),
            Err(error) => attempt.result.failure = Some(error.to_string()),
        }
        trials.push(attempt.result);
    }
    Ok(trials)
}

fn untried(request: Request, engine: Engine) -> PuzzleResult {
    let on_sale = || request.snake().and_then(Snake::name);
    let (input, name) = match request {
        Request::GreenFlag => ("green flag".to_owned(), on_sale()),
        Request::Key(number) => (format!("key {number}"), on_sale()),
        Request::Typed(_) | Request::Wrong(_) => ("key t".to_owned(), None),
    };
    let (sequence, expected) = (request.text(), right_status(request));
    let (ok, tries, frames, failure) = Default::default();
    PuzzleResult { name, sequence, input, engine, expected, ok, tries, frames, failure }
}

fn right_status(request: Request) -> &'static str {
    match request.snake() {
        Some(snake) if is_solvable(snake) => SOLVED,
        Some(_) => NO_SOLUTION,
        None => BAD_INPUT,
    }
}

/// One request under way.
struct Attempt {
    player: Box<dyn Player>,
    result: PuzzleResult,
}

impl Attempt {
    fn run(&mut self, request: Request, is_fresh: bool) -> Result<()> {
        if is_fresh || request == Request::GreenFlag {
            self.start()?;
        }
        match request {
            Request::GreenFlag => {}
            Request::Key(number) => {
                self.press(&number.to_string())?;
            }
            Request::Typed(_) | Request::Wrong(_) => self.type_in(request.text())?,
        }
        if let Some(snake) = request.snake() {
            let sequence = self.text(SEQUENCE)?;
            if sequence != snake.to_string() {
                let sequence = quoted(&sequence);
                return breach(format!(
                    "`{SEQUENCE}` is {sequence} after the request, not {snake}"
                ));
            }
            while self.text(STATUS)? == SEARCHING {
                self.step()?;
            }
            self.result.tries = whole_number(&stage_variable(self.player.as_mut(), TRIES)?);
        }
        let ending = Ending {
            status: self.text(STATUS)?,
            message: self.text(MESSAGE)?,
            pace: stage_variable(self.player.as_mut(), TRIES_PER_FRAME)?,
            path: self.player.list(None, PATH)?.unwrap_or_default(),
        };
        ending.judge(request)
    }

    fn start(&mut self) -> Result<()> {
        self.player.send(Input::GreenFlag)?;
        // The file may have been saved with any status, so that is not read at once.
        for _ in 0..FRAMES_TO_REACT {
            self.step()?;
        }
        while self.text(STATUS)? == READY {
            if self.result.frames >= FRAMES_TO_PREPARE {
                return breach(format!(
                    "`{STATUS}` is still `{READY}` {FRAMES_TO_PREPARE} frames after the green \
                     flag, which should start on the first puzzle"
                ));
            }
            self.step()?;
        }
        self.player.set_variable(None, TRIES_PER_FRAME, PACE.into())
    }

    /// Holds a key for a frame, and runs the frames in which the project must react.
    fn press(&mut self, key: &str) -> Result<Frame> {
        self.player.send(Input::KeyDown(key.to_owned()))?;
        let mut frame = self.step()?;
        self.player.send(Input::KeyUp(key.to_owned()))?;
        for _ in 1..FRAMES_TO_REACT {
            frame = self.step()?;
        }
        Ok(frame)
    }

    fn type_in(&mut self, text: String) -> Result<()> {
        let deadline = self.result.frames + FRAMES_TO_PREPARE;
        let mut frame = self.press("t")?;
        while frame.question.is_none() {
            if self.result.frames >= deadline {
                return breach(format!(
                    "key T asked for no sequence within {FRAMES_TO_PREPARE} frames"
                ));
            }
            frame = self.step()?;
        }
        self.player.send(Input::Answer(text))?;
        for _ in 0..FRAMES_TO_REACT {
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<Frame> {
        if self.result.frames == FRAME_BUDGET {
            return breach(format!("still searching after {FRAME_BUDGET} frames of {PACE} tries"));
        }
        self.result.frames += 1;
        self.player.step()
    }

    fn text(&mut self, name: &str) -> Result<String> {
        Ok(stage_variable(self.player.as_mut(), name)?.to_string())
    }
}

/// The public state when a request has been answered.
struct Ending {
    status: String,
    message: String,
    pace: Scalar,
    path: Vec<Scalar>,
}

impl Ending {
    fn judge(&self, request: Request) -> Result<()> {
        let expected = right_status(request);
        if self.status != expected {
            let status = quoted(&self.status);
            return breach(format!("`{STATUS}` is {status}, not `{expected}`"));
        }
        if whole_number(&self.pace) != Some(u64::from(PACE)) {
            let pace = quoted(&self.pace.to_string());
            return breach(format!(
                "`{TRIES_PER_FRAME}` was set to {PACE}, but the project changed it to {pace}"
            ));
        }
        match request.snake() {
            Some(snake) if expected == SOLVED => check_folding(snake, &self.cells()?),
            _ if self.message.trim().is_empty() => {
                breach(format!("`{MESSAGE}` is empty, so the player is not told of `{expected}`"))
            }
            _ => Ok(()),
        }
    }

    fn cells(&self) -> Result<Vec<usize>> {
        let cell = |(item, number): (&Scalar, usize)| match whole_number(item).map(usize::try_from)
        {
            Some(Ok(cell)) => Ok(cell),
            _ => {
                let item = quoted(&item.to_string());
                breach(format!("item {number} of `{PATH}` is {item}, which is no cell"))
            }
        };
        self.path.iter().zip(1..).map(cell).collect()
    }
}

fn whole_number(scalar: &Scalar) -> Option<u64> {
    let number = value::number(scalar)?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

/// The project's text, cut to a length that suits a message.
fn quoted(text: &str) -> String {
    format!("`{}`", cut_after(40, text, "..."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cube::Search;
    use crate::games::cube::plan::uniform;

    /// Judges a right ending for key 1 after a `change`. `expected` is a part of the error.
    fn check(request: Request, change: impl FnOnce(&mut Ending), expected: &str) {
        let answer = Search::default().solve("blue".parse().unwrap(), |_, _, _| {});
        let cells = answer.solutions[0].cells();
        let mut ending = Ending {
            status: SOLVED.to_owned(),
            message: "Done".to_owned(),
            pace: PACE.into(),
            path: cells.iter().map(|&cell| Scalar::Number(cell as f64)).collect(),
        };
        change(&mut ending);
        let error = ending.judge(request).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }

    #[test]
    fn a_false_status_fails() {
        check(Request::Typed(uniform("0")), |_| {}, "is `solved`, not `no solution`");
        check(Request::Wrong("x"), |_| {}, "not `bad input`");
    }

    #[test]
    fn a_false_path_fails() {
        check(Request::Key(2), |_| {}, "cubelet 8 should turn");
        check(Request::Key(1), |ending| ending.path.reverse(), "should");
        check(Request::Key(1), |ending| ending.path[3] = Scalar::Number(1.5), "item 4");
    }

    #[test]
    fn the_pace_is_kept_and_the_player_is_told() {
        check(Request::Key(1), |ending| ending.pace = Scalar::Number(5.0), "changed it to `5`");
        let silent = |ending: &mut Ending| {
            ending.status = BAD_INPUT.to_owned();
            ending.message.clear();
        };
        check(Request::Wrong("x"), silent, "`message` is empty");
    }
}
