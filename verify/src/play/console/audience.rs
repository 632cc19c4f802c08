//! Writes what a project says, and what an onlooker sees of it.

use std::any::Any;
use std::io::{self, BufWriter, Write};

use crate::play::{Judge, PlayedFrame};
use crate::results::Cause;
use crate::text::printable;
use crate::{Error, Event, Player, Result, SpeechKind};

/// Looks on as a console program runs.
pub(crate) trait Onlooker: Any + Send {
    /// What it adds to the output.
    fn new_lines(&mut self, _: &[Event], _: &mut dyn Player) -> String {
        String::new()
    }

    fn after_frame(&mut self, _: &mut dyn Player, _: &PlayedFrame) -> Result<()> {
        Ok(())
    }
}

impl Onlooker for () {}

pub(crate) struct Audience<W: Write> {
    judge: Judge,
    onlooker: Box<dyn Onlooker>,
    writer: BufWriter<W>,
    bytes: u64,
    pub is_closed: bool,
}

impl Judge {
    pub(crate) fn audience<W: Write>(&self, onlooker: Box<dyn Onlooker>, output: W) -> Audience<W> {
        let writer = BufWriter::with_capacity(super::BUFFER_BYTES, output);
        Audience { judge: self.clone(), onlooker, writer, bytes: 0, is_closed: false }
    }
}

impl<W: Write> Audience<W> {
    /// To be called after each frame.
    pub fn attend(&mut self, player: &mut dyn Player, step: &PlayedFrame) -> Result<()> {
        self.write_trace(&step.frame.events, player)?;
        for event in &step.frame.events {
            if let Event::Speech { kind, text, .. } = event {
                self.speak(text, *kind == SpeechKind::Say)?;
            }
        }
        if self.judge.is_terminal || !step.log.is_empty() {
            self.flush()?;
        }
        self.onlooker.after_frame(player, step)
    }

    pub fn leave(mut self, player: &mut dyn Player) -> (Box<dyn Onlooker>, Result<()>) {
        let flushed = self.write_trace(&[], player).and(self.flush());
        (self.onlooker, flushed)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.attempt(|writer| writer.flush())
    }

    fn write_trace(&mut self, events: &[Event], player: &mut dyn Player) -> Result<()> {
        let lines = self.onlooker.new_lines(events, player);
        self.count(lines.len())?;
        self.write(&lines)
    }

    fn speak(&mut self, text: &str, ends_line: bool) -> Result<()> {
        self.count(text.len() + usize::from(ends_line))?;
        if self.judge.is_terminal {
            let lines: Vec<_> = text.split('\n').map(printable).collect();
            self.write(&lines.join("\n"))?;
        } else {
            self.write(text)?;
        }
        self.write(if ends_line { "\n" } else { "" })
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes as u64;
        if bytes > 0 && self.bytes > self.judge.output_limit {
            return Err(Cause::TooMuchOutput(self.judge.output_limit).into());
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.attempt(|writer| writer.write_all(text.as_bytes()))
    }

    fn attempt(&mut self, act: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) -> Result<()> {
        if !self.is_closed
            && let Err(error) = act(&mut self.writer)
        {
            if error.kind() != io::ErrorKind::BrokenPipe {
                return Err(Error::tool(format!("cannot write the output: {error}")));
            }
            self.is_closed = true;
        }
        Ok(())
    }
}
