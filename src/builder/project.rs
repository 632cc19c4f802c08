use std::cell::{RefCell, RefMut};

use scratchproof_sb3::Sb3;

use super::warnings::{self, Trail};
use super::{Message, OnWarning, Script, Target};
use crate::error::{BuildError, Mistake, Source};
use crate::ir::program::Program;
use crate::ir::tree::Id;
use crate::{emit, passes};

/// A Scratch project that is being written.
#[derive(Debug)]
pub struct Project {
    program: RefCell<Program>,
    /// The trail of each script and custom block.
    trails: RefCell<Vec<(Id, Trail)>>,
    stage: Id,
    optimise: bool,
    upload_limits: bool,
    on_warning: OnWarning,
}

impl Project {
    /// A project with an empty stage.
    #[track_caller]
    pub fn new() -> Self {
        let (program, stage) = Program::new(Source::caller());
        Project {
            program: RefCell::new(program),
            trails: RefCell::default(),
            stage,
            optimise: true,
            upload_limits: true,
            on_warning: OnWarning::default(),
        }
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

    /// What [`build`](Self::build) does with [`warnings`](Self::warnings). By default it prints them.
    #[must_use]
    pub fn on_warning(self, on_warning: OnWarning) -> Self {
        Project { on_warning, ..self }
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

    /// The places where an [`Expr`](super::Expr) is used as if it held a value, in source order: a
    /// call or random number that is placed twice or never, and an expression that is placed after
    /// a write to what it reads.
    ///
    /// ```
    /// # use scratchproof::prelude::*;
    /// let project = Project::new();
    /// project.sprite("Cat").when_flag_clicked(|s| {
    ///     let roll = random(1, 6);
    ///     s.say(&roll);
    ///     s.move_steps(&roll);
    /// });
    /// assert!(project.warnings()[0].message().contains("placed twice"));
    /// ```
    pub fn warnings(&self) -> Vec<Mistake> {
        warnings::find(&self.program.borrow(), &self.trails.borrow())
    }

    /// Compiles the project, or reports all its mistakes. Equal source gives equal bytes.
    /// [Warnings](Self::warnings) go to standard error, unless [`on_warning`](Self::on_warning) says
    /// otherwise.
    #[track_caller]
    pub fn build(&self) -> Result<Sb3, BuildError> {
        let mut program = self.program().clone();
        let mut mistakes = passes::validate(&program, self.upload_limits);
        match self.on_warning {
            OnWarning::Print => warnings::print(&self.warnings()),
            OnWarning::Fail => mistakes.extend(self.warnings()),
            OnWarning::Ignore => {}
        }
        BuildError::check(mistakes)?;
        passes::lower(&mut program, self.optimise);
        emit::pack(&program, self.upload_limits, Source::caller(), &emit::Texts::default())
    }

    pub(super) fn give_body(&self, routine: Id, script: Script) {
        self.trails.borrow_mut().push((routine, script.trail));
        let mut program = self.program();
        program.mistakes.extend(script.mistakes);
        let routine = &mut program.routines[&routine];
        (routine.body, routine.locals) = (script.body, script.locals);
    }

    /// No borrow is held while a user's closure runs, so this cannot clash.
    pub(super) fn program(&self) -> RefMut<'_, Program> {
        self.program.borrow_mut()
    }
}

impl Default for Project {
    #[track_caller]
    fn default() -> Self {
        Project::new()
    }
}
