//! What was placed and written in one script, in order.

use super::origins::{Access, Effect, Origins, Read};
use super::place::written_by;
use crate::error::Source;
use crate::ir::tree::{Action, Id};

/// When something was written, and by which line.
pub type Write = (Id, Source);

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Read(Read, Source),
    Run(Effect, Source),
    Write(Access, Write),
    /// Opens a chain of branches.
    If,
    /// A condition has held.
    Then,
    /// The last condition has failed.
    Else,
    EndIf,
    /// Opens a loop's body, at this time.
    Loop(Id),
    EndLoop,
    Break,
    Continue,
    /// Nothing below is reached from here.
    Leave,
}

#[derive(Debug)]
pub struct Trail {
    pub(super) events: Vec<Event>,
    /// The effects that were made while the script was written, placed or not.
    pub made: Vec<Effect>,
    begun: Id,
    /// The time of the latest write or start of a loop.
    disturbed: Id,
}

impl Trail {
    pub fn begin() -> Self {
        let begun = Id::fresh();
        Trail { events: Vec::new(), made: Vec::new(), begun, disturbed: begun }
    }

    /// The effects that were placed, and where.
    pub fn runs(&self) -> impl Iterator<Item = (Effect, Source)> {
        self.events.iter().filter_map(|event| match *event {
            Event::Run(effect, source) => Some((effect, source)),
            _ => None,
        })
    }

    pub fn push(&mut self, event: Event) {
        if let Event::Write(_, (time, _)) | Event::Loop(time) = event {
            self.disturbed = self.disturbed.max(time);
        }
        self.events.push(event);
    }

    /// Gives the `if` that has just ended another branch.
    pub fn reopen_if(&mut self) {
        self.events.pop();
        self.push(Event::Else);
    }

    /// Notes that an expression is put in a block.
    pub fn place(&mut self, origins: Origins, source: Source) {
        for read in origins.reads {
            // What was made outside the script is a formula, and was never "before" any block. What
            // was made since the last disturbance, as nearly everything is, cannot be stale.
            if self.begun < read.made && read.made < self.disturbed {
                self.push(Event::Read(read, source));
            }
        }
        for effect in origins.effects {
            self.push(Event::Run(effect, source));
            if let Some(block) = effect.block {
                // Dated as its author sees it, so that calls placed in the order made are sound.
                self.push(Event::Write(Access::Through(block), (effect.made, source)));
            }
        }
    }

    /// Notes a statement whose expressions have been placed.
    pub fn add(&mut self, action: &Action, source: Source) {
        let write = (Id::fresh(), source);
        for place in written_by(action) {
            self.push(Event::Write(Access::Direct(place), write));
        }
        match action {
            Action::Call(block, _) => self.push(Event::Write(Access::Through(*block), write)),
            Action::Break => self.push(Event::Break),
            Action::Continue => self.push(Event::Continue),
            _ if action.is_way_out() => self.push(Event::Leave),
            _ => {}
        }
    }
}
