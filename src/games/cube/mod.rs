//! A project that folds snake cubes: it searches in blocks, then shows the folding step by step.
//!
//! Keys and buttons only add to a list of requests. The sprite `Solver` serves those and searches,
//! and the sprite `Painter` draws what the stage's data says. No custom block is reached from
//! two scripts, so none needs a frame for its locals.

mod controls;
mod painter;
mod puzzles;
mod solver;
mod state;

use self::state::State;
use crate::prelude::*;

/// The snake cube project.
///
/// ```
/// use scratchproof::games::cube::Cube;
///
/// let file = Cube::default().art_free(true).build()?;
/// assert!(file.project().targets.iter().any(|target| target.name == "Solver"));
/// # Ok::<(), scratchproof::BuildError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cube {
    art_free: bool,
}

impl Cube {
    /// Leaves out all art: one blank costume, the pen and monitors. Keys stand in for the buttons,
    /// and the search is the same.
    #[must_use]
    pub fn art_free(mut self, art_free: bool) -> Self {
        self.art_free = art_free;
        self
    }

    /// The project, to which more can be added before it is built.
    pub fn project(&self) -> Project {
        let project = Project::new();
        let state = State::declare(&project);
        // Scripts start from the front, so in each frame the solver runs before the painter.
        painter::add(&project, state, self.art_free);
        solver::add(&project, state);
        controls::add(&project, state, self.art_free);
        project
    }

    /// Compiles the project.
    pub fn build(&self) -> Result<Sb3, BuildError> {
        self.project().build()
    }
}
