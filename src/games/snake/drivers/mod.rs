//! Who steers. Each driver is one custom block that makes one move.

mod cycle;
mod greedy;
mod human;
mod safe;
mod search;
mod shortcut;
mod streets;
mod yours;

use std::fmt;
use std::str::FromStr;

pub use self::yours::Helm;
pub(super) use self::yours::head_for_the_food;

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
    /// A naive strategy, for a remixer to edit in Scratch or to replace
    /// [from Rust](super::Snake::project_with_driver).
    Yours,
}

impl Driver {
    pub(super) const ALL: [Driver; 8] = [
        Driver::Human,
        Driver::Greedy,
        Driver::Cycle,
        Driver::Shortcut,
        Driver::Safe,
        Driver::Search,
        Driver::Streets,
        Driver::Yours,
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
            Driver::Yours => ("yours", "y", 0xa3e635),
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

/// The main block of each driver. Scripts lie in the code area in the order of their declaration,
/// so these are declared before the rules that they use.
pub(super) struct Drivers<'a> {
    yours: yours::Blocks<'a>,
    greedy: CustomBlock,
    cycle: CustomBlock,
    shortcut: CustomBlock,
    safe: CustomBlock,
    search: CustomBlock,
    streets: CustomBlock,
    human: CustomBlock,
}

impl<'a> Drivers<'a> {
    pub(super) fn declare(sprite: Target<'a>) -> Self {
        Drivers {
            yours: yours::Blocks::declare(sprite),
            greedy: sprite.declare("drive greedy"),
            cycle: sprite.declare("drive cycle"),
            shortcut: sprite.declare("drive shortcut"),
            safe: sprite.declare("drive safe"),
            search: sprite.declare("drive search"),
            streets: sprite.declare("drive streets"),
            human: sprite.declare("drive by hand"),
        }
    }

    /// Defines every driver. The optimiser drops those that the game never calls.
    pub(super) fn define(
        &self,
        rules: &Rules,
        routes: &Routes,
        search_shortcuts: bool,
        drive_yours: impl FnOnce(&mut Script, Helm<'_>),
    ) {
        let tour = Tour::laid_out(rules);
        self.yours.define(rules, drive_yours);
        greedy::define(self.greedy, rules, routes);
        cycle::define(self.cycle, rules, tour);
        shortcut::define(self.shortcut, rules, tour, self.cycle);
        safe::define(self.safe, rules, routes);
        search::define(self.search, rules, routes, self.safe, search_shortcuts);
        streets::define(self.streets, rules, routes);
        human::define(self.human, rules);
    }

    /// The block that makes one move, or ends the game.
    pub(super) fn block_of(&self, driver: Driver) -> CustomBlock {
        match driver {
            Driver::Human => self.human,
            Driver::Greedy => self.greedy,
            Driver::Cycle => self.cycle,
            Driver::Shortcut => self.shortcut,
            Driver::Safe => self.safe,
            Driver::Search => self.search,
            Driver::Streets => self.streets,
            Driver::Yours => self.yours.make_move,
        }
    }
}
