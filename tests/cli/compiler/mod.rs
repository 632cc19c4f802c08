//! The compiler, mostly through its public builder, and judged by the bytes that it writes.

mod assets;
mod examples;
mod hints;
mod layout;
mod lowering;
mod mistakes;
mod new;
mod output;
mod text;
mod warnings;

#[allow(dead_code, reason = "an example's `main` is not called")]
#[path = "../../../examples/every_block.rs"]
mod every_block;

use scratchproof::Mistake;
use scratchproof::prelude::*;
use scratchproof::verify::scenario::Session;
use scratchproof::verify::{Engine, Options, Runner, lint};

type TestResult = Result<(), Box<dyn std::error::Error>>;

#[track_caller]
fn compile(project: &Project) -> Sb3 {
    read_back(&project.build().unwrap())
}

/// The file, from its bytes. It must get no finding, not even a warning.
#[track_caller]
fn read_back(file: &Sb3) -> Sb3 {
    let file = Sb3::from_bytes(file.bytes().to_vec()).unwrap();
    let findings = lint::check(&file);
    assert!(findings.is_empty(), "{findings:#?}");
    file
}

/// Each comment in `source` that starts with `mark` gives words of the message that the line below
/// it must get, and no other line may get one.
#[track_caller]
fn check_marked(found: &[Mistake], path: &str, source: &str, mark: &str) {
    let lines = (2..).zip(source.lines());
    let expected: Vec<(u32, &str)> =
        lines.filter_map(|(next, line)| Some((next, line.trim().strip_prefix(mark)?))).collect();
    for (mistake, (line, words)) in found.iter().zip(&expected) {
        let location = mistake.location();
        assert_eq!((location.file(), location.line()), (path, *line), "{mistake}");
        assert!(mistake.message().contains(words) && !mistake.hint().is_empty(), "{mistake}");
    }
    assert_eq!(found.len(), expected.len(), "{found:#?}");
}

/// Clicks the green flag on the real VM.
#[track_caller]
fn start(project: &Project) -> Session {
    let options = Options::default().pictures(true);
    let runner = Runner::new(&compile(project), Engine::Node, options).unwrap();
    assert!(runner.warnings().is_empty(), "{:?}", runner.warnings());
    Session::with(&runner, 1).unwrap()
}
