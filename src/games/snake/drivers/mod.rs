//! Who steers. Each driver is one custom block that makes one move.

mod cycle;
mod greedy;
mod human;
mod safe;
mod search;
mod shortcut;
mod streets;

use std::fmt;
use std::str::FromStr;

use self::cycle::Tour;
use super::SettingsError;
use super::routes::Routes;
use super::rules::Rules;
use crate::prelude::*;

/// Who steers the snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Driver {
    /// The player.
    Human,
    /// Takes a shortest path to the food, and traps itself.
    Greedy,
    /// Walks a tour of the whole board.
    Cycle,
    /// Cuts corners of that tour without leaving its order.
    Shortcut,
    /// Goes for the food only if it could then still reach its tail.
    Safe,
    /// Finds a tour of its own, and walks it.
    Search,
    /// Keeps to one-way streets, and plans for the meal after this one. Needs two even sides.
    Streets,
}

impl Driver {
    pub(super) const ALL: [Driver; 7] = [
        Driver::Human,
        Driver::Greedy,
        Driver::Cycle,
        Driver::Shortcut,
        Driver::Safe,
        Driver::Search,
        Driver::Streets,
    ];

    /// Its name, its key and its colour.
    fn facts(self) -> (&'static str, &'static str, u32) {
        match self {
            Driver::Human => ("human", "h", 0x4ade80),
            Driver::Greedy => ("greedy", "g", 0xfb7185),
            Driver::Cycle => ("cycle", "c", 0x60a5fa),
            Driver::Shortcut => ("shortcut", "v", 0x2dd4bf),
            Driver::Safe => ("safe", "n", 0xfb923c),
            Driver::Search => ("search", "f", 0xa78bfa),
            Driver::Streets => ("streets", "b", 0xf472d0),
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.facts().0
    }

    pub(super) fn key(self) -> &'static str {
        self.facts().1
    }

    pub(super) fn colour(self) -> Colour {
        Colour::hex(self.facts().2)
    }
}

impl fmt::Display for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Driver {
    type Err = SettingsError;

    fn from_str(name: &str) -> Result<Self, SettingsError> {
        let found =
            Driver::ALL.into_iter().find(|driver| driver.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            SettingsError(format!(
                "there is no driver {name:?}; there are {}",
                Driver::ALL.map(Driver::name).join(", ")
            ))
        })
    }
}

pub(super) struct Blocks {
    /// Runs at the start of every game.
    pub prepare: Option<CustomBlock>,
    /// Makes one move, or ends the game. A human's runs once a frame.
    pub drive: CustomBlock,
}

impl From<CustomBlock> for Blocks {
    fn from(drive: CustomBlock) -> Self {
        Blocks { prepare: None, drive }
    }
}

/// Adds the blocks of every driver in the game. The optimiser drops those that none of them calls.
pub(super) fn add(
    project: &Project,
    rules: &Rules,
    routes: &Routes,
    search_shortcuts: bool,
) -> Vec<(Driver, Blocks)> {
    let tour = Tour::laid_out(rules);
    let (cycle, safe) = (cycle::add(rules, tour), safe::add(rules, routes));
    let blocks = |driver| match driver {
        Driver::Human => human::add(rules),
        Driver::Greedy => greedy::add(rules, routes).into(),
        Driver::Cycle => cycle.into(),
        Driver::Shortcut => shortcut::add(rules, "drive shortcut", tour, cycle).into(),
        Driver::Safe => safe.into(),
        Driver::Search => search::add(project, rules, routes, safe, search_shortcuts),
        Driver::Streets => streets::add(rules, routes).into(),
    };
    rules.state.drivers.iter().map(|(driver, _)| (*driver, blocks(*driver))).collect()
}
