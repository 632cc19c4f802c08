//! `scratchproof::games::snake`

use scratchproof::Project;
use scratchproof::sb3::Sb3;
use scratchproof::games::snake::{Driver, SettingsError, Snake};

mod snake_items {
    use super::*;
    fn traits() where Snake: Clone + std::fmt::Debug + Default {}
    fn board(it: Snake, width: u32, height: u32) -> Snake { it.board(width, height) }
    fn start_length(it: Snake, start_length: u32) -> Snake { it.start_length(start_length) }
    fn drivers(it: Snake, drivers: impl IntoIterator<Item = Driver>) -> Snake { it.drivers(drivers) }
    fn seed(it: Snake, seed: u32) -> Snake { it.seed(seed) }
    fn art_free(it: Snake, art_free: bool) -> Snake { it.art_free(art_free) }
    fn search_shortcuts(it: Snake, search_shortcuts: bool) -> Snake { it.search_shortcuts(search_shortcuts) }
    fn notes(it: &Snake) -> Vec<String> { it.notes() }
    fn project(it: &Snake) -> Result<Project, SettingsError> { it.project() }
    fn build(it: &Snake) -> Result<Sb3, Box<dyn std::error::Error + Send + Sync>> { it.build() }
}

mod settings_error_items {
    use super::*;
    fn traits() where SettingsError: Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error {}
}

mod driver_items {
    use super::*;
    fn traits() where Driver: Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr {}
    const VARIANTS: &[Driver] = &[Driver::Human, Driver::Greedy, Driver::Cycle, Driver::Shortcut,
        Driver::Safe, Driver::Search, Driver::Streets];
}
