use std::cell::{RefCell, RefMut};

use scratchproof_sb3::Sb3;

use super::{Message, Target};
use crate::error::{BuildError, Source};
use crate::ir::program::Program;
use crate::ir::tree::Id;
use crate::{emit, passes};

/// A Scratch project that is being written.
#[derive(Debug)]
pub struct Project {
    program: RefCell<Program>,
    stage: Id,
    optimise: bool,
    upload_limits: bool,
}

impl Project {
    /// A project with an empty stage.
    #[track_caller]
    pub fn new() -> Self {
        let (program, stage) = Program::new(Source::caller());
        Project { program: RefCell::new(program), stage, optimise: true, upload_limits: true }
    }

    /// Switches the optimiser, which is on by default. The project behaves the same either way.
    #[must_use]
    pub fn optimise(self, optimise: bool) -> Self {
        Project { optimise, ..self }
    }

    /// Whether a file too large for the Scratch website is a mistake, as it is by default.
    #[must_use]
    pub fn upload_limits(self, upload_limits: bool) -> Self {
        Project { upload_limits, ..self }
    }

    /// The stage. Every sprite can use its variables and lists.
    pub fn stage(&self) -> Target<'_> {
        Target { project: self, id: self.stage }
    }

    /// Adds a sprite at the centre, in front of those added before. Until it is given a costume it
    /// has a blank one.
    #[track_caller]
    pub fn sprite(&self, name: &str) -> Target<'_> {
        let id = self.program().add_sprite(name, Source::caller());
        Target { project: self, id }
    }

    /// Declares a message.
    #[track_caller]
    pub fn message(&self, name: &str) -> Message {
        let id = Id::fresh();
        self.program().messages.insert(id, (name.to_owned(), Source::caller()));
        Message { id }
    }

    /// Compiles the project, or reports all its mistakes. Equal source gives equal bytes.
    #[track_caller]
    pub fn build(&self) -> Result<Sb3, BuildError> {
        let mut program = self.program().clone();
        BuildError::check(passes::validate(&program, self.upload_limits))?;
        passes::lower(&mut program, self.optimise);
        emit::pack(&program, self.upload_limits, Source::caller())
    }

    /// No borrow is held while a user's closure runs, so this cannot clash.
    pub(crate) fn program(&self) -> RefMut<'_, Program> {
        self.program.borrow_mut()
    }
}

impl Default for Project {
    #[track_caller]
    fn default() -> Self {
        Project::new()
    }
}
