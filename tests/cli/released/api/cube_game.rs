//! `scratchproof::games::cube`

use scratchproof::{BuildError, Project};
use scratchproof::sb3::Sb3;
use scratchproof::games::cube::{Cube};

mod cube_items {
    use super::*;
    fn traits() where Cube: Clone + std::fmt::Debug + Default {}
    fn art_free(it: Cube, art_free: bool) -> Cube { it.art_free(art_free) }
    fn project(it: &Cube) -> Project { it.project() }
    fn build(it: &Cube) -> Result<Sb3, BuildError> { it.build() }
}
