//! A project as a console program: speech is its output, and its questions read its input.

mod answers;
mod audience;

use std::io::{Read, Write};

use scratchproof_engine::Limit;

use self::answers::Answers;
pub(crate) use self::audience::{Audience, Onlooker};
use super::play_frame;
use crate::results::{Cause, Fault};
use crate::{Error, ErrorKind, Input, Player, Result};

/// The question that asks for a word rather than a line.
const TOKEN_QUESTION: &str = "read_token";
/// Output reaches a reader this often, without a system call for every line.
const FRAMES_A_FLUSH: u64 = 256;
const BUFFER_BYTES: usize = 1 << 16;

/// Runs a project by the convention of scratch-run, which contest judges use: `say` writes a
/// line, `think` writes with no line end, and `ask` reads a line, or a word if the question is
/// `read_token`. Start from the default, and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judge {
    /// Stops after this many frames, even if scripts still run.
    pub frames: Option<u64>,
    /// The most bytes that the project may write.
    pub output_limit: u64,
    /// Shows each frame's output at once, with control characters made visible.
    pub is_terminal: bool,
    /// Goes on when the output is closed, for a caller that wants the final state.
    pub outlives_reader: bool,
    /// Goes on when no script is left, as long as a `when timer >` hat may still start one.
    pub waits_for_timer: bool,
}

impl Default for Judge {
    fn default() -> Self {
        Judge {
            frames: None,
            output_limit: Self::DEFAULT_OUTPUT_LIMIT,
            is_terminal: false,
            outlives_reader: false,
            waits_for_timer: true,
        }
    }
}

impl Judge {
    /// The default for `output_limit`.
    pub const DEFAULT_OUTPUT_LIMIT: u64 = 256 << 20;

    /// Clicks the green flag and runs until no script is left and none waits for the timer. Both streams are buffered here, and
    /// what was said is written out before any wait for input, and before an error is returned.
    pub fn run(&self, player: &mut dyn Player, input: impl Read, output: impl Write) -> Result<()> {
        self.run_before(Box::new(()), player, input, output).1
    }

    pub(crate) fn run_before(
        &self,
        onlooker: Box<dyn Onlooker>,
        player: &mut dyn Player,
        input: impl Read,
        output: impl Write,
    ) -> (Box<dyn Onlooker>, Result<()>) {
        let mut audience = self.audience(onlooker, output);
        let outcome = self.play(player, &mut Answers::new(input), &mut audience);
        let (onlooker, flushed) = audience.leave(player);
        (onlooker, outcome.and(flushed))
    }

    fn play(
        &self,
        player: &mut dyn Player,
        answers: &mut Answers<impl Read>,
        output: &mut Audience<impl Write>,
    ) -> Result<()> {
        player.send(Input::GreenFlag)?;
        let last = self.frames.unwrap_or(u64::MAX);
        for number in 1..=last {
            let step = play_frame(player);
            let heard = output.attend(player, &step);
            // A limit matters more than a failure to print what came before it.
            step.outcome.map_err(|error| self.explained(error, number))?;
            heard?;
            let frame = step.frame;
            if number.is_multiple_of(FRAMES_A_FLUSH) {
                output.flush()?;
            }
            if number == last || (output.is_closed && !self.outlives_reader) {
                break;
            }
            let answer = match frame.question.as_deref() {
                Some(TOKEN_QUESTION) => answers.token(&mut || output.flush())?,
                Some(_) => answers.line(&mut || output.flush())?,
                None if frame.is_running || (frame.may_wake && self.waits_for_timer) => continue,
                None => break,
            };
            player.send(Input::Answer(answer.ok_or(Cause::EndOfInput(number))?))?;
        }
        Ok(())
    }

    fn explained(&self, error: Error, frame: u64) -> Error {
        if error.kind() != ErrorKind::Project {
            return error;
        }
        let cause = Box::new(Fault::from(error).cause);
        // Fewer frames are no cure for the limits on recursion, text, memory and speech.
        let is_endless = matches!(&*cause, Cause::Stopped(error, _)
            if matches!(error.cause(), Some(Limit::Work | Limit::Time)));
        Cause::InFrame { frame, cause, may_be_endless: is_endless && self.frames.is_none() }.into()
    }
}

#[cfg(all(test, feature = "native"))]
mod tests {
    use super::*;
    use crate::play::Runner;
    use crate::play::fixture::project;
    use crate::text::printable;
    use crate::{Engine, Options};

    fn output_of(judge: &Judge, script: &str) -> (String, Result<()>) {
        let options = Options::default().work_budget(100_000);
        let runner = Runner::new(&project(&[script]), Engine::Native, options).unwrap();
        let mut output = Vec::new();
        let outcome = judge.run(runner.start(1).unwrap().as_mut(), std::io::empty(), &mut output);
        (String::from_utf8(output).unwrap(), outcome)
    }

    #[test]
    fn an_endless_project_is_stopped() {
        let (_, outcome) = output_of(&Judge::default(), "flag|forever|move 1");
        assert!(outcome.unwrap_err().to_string().contains("--frames"));
        let talk = |judge: Judge| output_of(&judge, "flag|forever|say a").0;
        assert_eq!(talk(Judge { frames: Some(2), ..Judge::default() }), "a\na\n");
        assert_eq!(talk(Judge { output_limit: 3, ..Judge::default() }), "a\n");
    }

    #[test]
    fn control_characters_are_changed_only_for_a_terminal() {
        let escape = |judge: Judge| output_of(&judge, "flag|say \u{1b}").0;
        assert_eq!(escape(Judge::default()), "\u{1b}\n");
        let on_terminal = escape(Judge { is_terminal: true, ..Judge::default() });
        assert_eq!(on_terminal, format!("{}\n", printable("\u{1b}")));
    }
}
