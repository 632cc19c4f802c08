//! Suites in JavaScript, with the interface of Whisker. That interface is in `js/`, and it reaches
//! the project through the requests of [`protocol`].

mod protocol;
mod world;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ThreadTime;
use scratchproof_engine::sandbox::{self, Ending, Host};
use serde_json::{Value as Json, json};

use self::protocol::{Request, Status, Test, Verdict};
use self::world::World;
use crate::scenario::{Fault, Session, Settings, Unjudged};
use crate::{Error, ErrorKind, Result, Runner, text_file};

/// Each comes after those that it requires.
const MODULES: [(&str, &str); 9] = [
    ("host.js", include_str!("../../js/host.js")),
    ("assertions.js", include_str!("../../js/assertions.js")),
    ("variables.js", include_str!("../../js/variables.js")),
    ("sprites.js", include_str!("../../js/sprites.js")),
    ("inputs.js", include_str!("../../js/inputs.js")),
    ("random-inputs.js", include_str!("../../js/random-inputs.js")),
    ("runs.js", include_str!("../../js/runs.js")),
    ("driver.js", include_str!("../../js/driver.js")),
    ("main.js", include_str!("../../js/main.js")),
];
/// How long a suite may compute without a word to the project, by the wall clock.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_LOG_LINES: usize = 100;
/// Of a message, or a line of the log.
const MOST_CHARACTERS: usize = 500;
const REQUESTS_BETWEEN_LOOKS_AT_THE_CLOCK: u64 = 64;

pub(crate) struct ScriptSuite {
    pub path: PathBuf,
    /// No two have the same name.
    pub tests: Vec<Test>,
    source: String,
}

/// How one test went on one project.
pub(crate) struct Outcome {
    /// Why it did not pass.
    pub fault: Option<Fault>,
    pub unjudged: Option<Unjudged>,
    pub log: Vec<String>,
    pub time_used: Duration,
    /// As the test left it, unless that never let go of it.
    pub session: Option<Session>,
}

impl ScriptSuite {
    /// Runs the file's top level, to learn what tests it has.
    pub fn read(path: &Path) -> Result<Self> {
        let source = text_file::read(path)?;
        let mut suite = ScriptSuite { path: path.to_owned(), tests: Vec::new(), source };
        let listed = suite.converse(Conversation::new(None, PATIENCE))?;
        let complaint = |why: &str| Error::input(format!("{}: {why}", path.display()));
        let listed = listed.ok_or_else(|| complaint(&silence().message))?;
        if let Some(Verdict { message, line, .. }) = listed.verdict {
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            return Err(complaint(&format!("{place}{message}")));
        }
        let mut names = HashSet::new();
        for Test { name, points } in listed.tests {
            let (mut unique, mut count) = (name.clone(), 1);
            while !names.insert(unique.clone()) {
                count += 1;
                unique = format!("{name} ({count})");
            }
            suite.tests.push(Test { name: unique, points });
        }
        Ok(suite)
    }

    /// Loads the suite anew, so that no test depends on another. An `Err` is the tool's fault.
    pub fn run(&self, test: usize, runner: &Runner, settings: &Settings) -> Result<Outcome> {
        let seed = u64::from(settings.first_seed);
        let world = World::new(runner, seed, settings.max_frames)?;
        let ended =
            self.converse(Conversation::new(Some((test, world)), settings.time_allowed()))?;
        let (verdict, log, time_used, session) = match ended {
            Some(Conversation { verdict, log, time_used, subject, .. }) => {
                (verdict, log, time_used, subject.map(|(_, world)| world.into_session()))
            }
            None => (Some(silence()), Vec::new(), Duration::ZERO, None),
        };
        let Verdict { status, message, line } = verdict.unwrap_or_else(unfinished);
        let (frame, seed) = (session.as_ref().map(Session::frame), Some(seed));
        let fault = Fault { message, line, frame, seed, ..Fault::default() };
        let (fault, unjudged) = match status {
            Status::Passed => (None, None),
            Status::Failed => (Some(fault), None),
            Status::Skipped => (Some(fault), Some(Unjudged::Skipped)),
            Status::Broken => (Some(fault), Some(Unjudged::Broken)),
        };
        Ok(Outcome { fault, unjudged, log, time_used, session })
    }

    /// Gives `None` if the suite fell silent.
    fn converse(&self, conversation: Conversation) -> Result<Option<Conversation>> {
        // The suite's first line stays the first, and its names stay out of ours.
        let suite =
            format!("startSuite(function (module, exports, require) {{ {}\n}});", self.source);
        let scripts = vec![("driver", sandbox::bundle(&MODULES)), ("suite", suite)];
        let mut conversation = match sandbox::run(scripts, conversation, PATIENCE)? {
            Ending::Done(conversation) => conversation,
            Ending::Broke(mut conversation, error) => {
                conversation.verdict.get_or_insert_with(|| uncaught(&error));
                conversation
            }
            Ending::Abandoned => return Ok(None),
        };
        match conversation.breakdown.take() {
            Some(error) => Err(error),
            None => Ok(Some(conversation)),
        }
    }
}

fn broken(message: &str) -> Verdict {
    Verdict { status: Status::Broken, message: message.to_owned(), line: None }
}

/// Boa drops the error of a limit that is passed after an `await`, so the causes look alike.
fn unfinished() -> Verdict {
    broken(
        "the suite may never end: it loops or recurses on its own, or waits for a promise that \
         never settles",
    )
}

fn silence() -> Verdict {
    let seconds = PATIENCE.as_secs();
    broken(&format!("the suite computed for {seconds} s on its own; it may never end"))
}

/// A mistake of syntax or one of Boa's limits, with a stack trace below it.
fn uncaught(error: &str) -> Verdict {
    let first = error.lines().next().unwrap_or_default();
    let after_name = error.split_once("(suite:").map(|(_, rest)| rest);
    let line = after_name.and_then(|rest| rest.split(':').next()?.parse().ok());
    let message = match first.strip_prefix("RuntimeLimitError: ") {
        Some(limit) => format!("the suite may never end: it {limit}"),
        None => cut(first),
    };
    Verdict { status: Status::Broken, message, line }
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Our side of one run of a suite's file. It ends with the first verdict.
struct Conversation {
    /// The test to run and its project, or `None` to list the tests.
    subject: Option<(usize, World)>,
    tests: Vec<Test>,
    log: Vec<String>,
    verdict: Option<Verdict>,
    /// A fault of the tool's own.
    breakdown: Option<Error>,
    requests: u64,
    time_used: Duration,
    time_limit: Duration,
}

impl Conversation {
    fn new(subject: Option<(usize, World)>, time_limit: Duration) -> Self {
        Conversation {
            subject,
            tests: Vec::new(),
            log: Vec::new(),
            verdict: None,
            breakdown: None,
            requests: 0,
            time_used: Duration::ZERO,
            time_limit,
        }
    }

    fn serve(&mut self, line: &str) -> Result<Json> {
        self.requests += 1;
        if self.requests.is_multiple_of(REQUESTS_BETWEEN_LOOKS_AT_THE_CLOCK) {
            self.note_time();
            if self.time_used > self.time_limit {
                let seconds = self.time_limit.as_secs_f64();
                return Err(Error::project(format!("the time limit of {seconds} s was passed")));
            }
        }
        let request = serde_json::from_str::<Request>(line).map_err(|_| {
            Error::input(format!("a call was given a value that it cannot use: {}", cut(line)))
        })?;
        match (request, &mut self.subject) {
            (Request::Test, subject) => return Ok(json!(subject.as_ref().map(|it| it.0))),
            (Request::Tests(tests), _) => self.tests = tests,
            (Request::Verdict(verdict), _) => {
                self.verdict = Some(Verdict { message: cut(&verdict.message), ..verdict });
            }
            (Request::Log(text), _) => {
                if self.log.len() < MOST_LOG_LINES {
                    self.log.push(cut(&text));
                } else if self.log.len() == MOST_LOG_LINES {
                    self.log.push("... and more".to_owned());
                }
            }
            (Request::World(call), Some((_, world))) => return world.serve(call),
            (Request::World(_), None) => return Err(Error::input("no test is running")),
        }
        Ok(Json::Null)
    }

    /// The thread is the conversation's own, and an engine counts what it does on another.
    fn note_time(&mut self) {
        let engine = self.subject.as_ref().map(|(_, world)| world.time_used()).unwrap_or_default();
        self.time_used = ThreadTime::now().as_duration().max(engine);
    }
}

impl Host for Conversation {
    fn answer(&mut self, request: &str) -> Option<String> {
        match self.serve(request) {
            Ok(reply) if self.verdict.is_none() => return Some(reply.to_string()),
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::Tool => self.breakdown = Some(error),
            Err(error) => {
                let is_the_projects = error.kind() == ErrorKind::Project;
                let status = if is_the_projects { Status::Failed } else { Status::Broken };
                self.verdict = Some(Verdict { status, message: error.to_string(), line: None });
            }
        }
        self.note_time();
        None
    }
}
