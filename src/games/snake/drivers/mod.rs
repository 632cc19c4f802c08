//! Who steers. Each driver is one custom block that makes one move.

mod cycle;
mod greedy;
mod human;
mod safe;
mod search;
mod shortcut;
mod streets;
mod yours;

use std::collections::HashMap;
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
            let all = Driver::ALL.map(Driver::name).join(", ");
            SettingsError(format!("there is no driver {name:?}; there are {all}"))
        })
    }
}

/// The main block of each driver. Scripts lie in the code area in the order of their declaration,
/// so these are declared before the rules that they use.
pub(super) struct Drivers<'a> {
    yours: yours::Blocks<'a>,
    /// Each makes one move, or ends the game.
    pub blocks: HashMap<Driver, CustomBlock>,
}

impl<'a> Drivers<'a> {
    pub(super) fn declare(sprite: Target<'a>) -> Self {
        let yours = yours::Blocks::declare(sprite);
        let computers =
            Driver::ALL.into_iter().filter(|it| ![Driver::Human, Driver::Yours].contains(it));
        let mut blocks: HashMap<_, _> =
            computers.map(|it| (it, sprite.declare(&format!("drive {it}")))).collect();
        blocks.insert(Driver::Human, sprite.declare("drive by hand"));
        blocks.insert(Driver::Yours, yours.make_move);
        Drivers { yours, blocks }
    }

    /// Defines every driver. The optimiser drops those that the game never calls.
    pub(super) fn define(
        &self,
        rules: &Rules,
        routes: &Routes,
        search_shortcuts: bool,
        drive_yours: impl FnOnce(&mut Script, Helm<'_>),
    ) {
        let (tour, block) = (Tour::laid_out(rules), |driver| self.blocks[&driver]);
        self.yours.define(rules, drive_yours);
        greedy::define(block(Driver::Greedy), rules, routes);
        cycle::define(block(Driver::Cycle), rules, tour);
        shortcut::define(block(Driver::Shortcut), rules, tour, block(Driver::Cycle));
        safe::define(block(Driver::Safe), rules, routes);
        search::define(block(Driver::Search), rules, routes, block(Driver::Safe), search_shortcuts);
        streets::define(block(Driver::Streets), rules, routes);
        human::define(block(Driver::Human), rules);
    }
}
