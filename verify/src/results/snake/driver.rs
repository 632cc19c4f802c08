//! Who plays a game, and how it ends.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::text::nearest;
use crate::{Error, Result};

/// A computer player.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Driver {
    /// Takes a shortest path to the food.
    Greedy,
    /// Walks the stored tour.
    Cycle,
    /// Cuts across the stored tour.
    Shortcut,
    /// Goes for the food only if it could still reach its tail.
    Safe,
    /// Finds a tour of its own.
    Search,
    /// Plans along one-way streets.
    Streets,
    /// Whatever a remixer has made of it. It plays only when it is asked for.
    Yours,
}

impl Driver {
    pub(crate) const ALL: &[Driver] = Self::VARIANTS;

    /// What the game's `driver` variable holds while it plays.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The key that starts its game.
    pub fn key(self) -> &'static str {
        match self {
            Driver::Greedy => "g",
            Driver::Cycle => "c",
            Driver::Shortcut => "v",
            Driver::Safe => "n",
            Driver::Search => "f",
            Driver::Streets => "b",
            Driver::Yours => "y",
        }
    }

    /// Whether a frame's moves can outlast a warp slice, so that Scratch cuts the frame short.
    pub(crate) fn thinks_long(self) -> bool {
        matches!(self, Driver::Safe | Driver::Search | Driver::Streets | Driver::Yours)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// The snake covers every cell.
    #[strum(to_string = "board full")]
    BoardFull,
    /// No legal move was left.
    Trapped,
    /// The snake went four moves for each cell of the board without eating.
    Stalled,
    /// The game broke a rule or used up its work budget, and the referee stopped it.
    Fault,
    /// [`Driver::Yours`] chose a move that is not legal.
    Crashed,
}

impl Outcome {
    /// How reports and the game's `outcome` variable spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The choice that a user means by `typed`, in any case and with `-` or `_` for a space.
fn choose<T: Copy + Into<&'static str>>(kind: &str, typed: &str, choices: &[T]) -> Result<T> {
    let word = typed.trim().to_lowercase().replace(['-', '_'], " ");
    let names: Vec<&'static str> = choices.iter().map(|&choice| choice.into()).collect();
    names.iter().position(|name| *name == word).map(|index| choices[index]).ok_or_else(|| {
        let hint = match nearest(&word, names.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("use one of: {}", names.join(", ")),
        };
        Error::input(format!("`{typed}` is no {kind}; {hint}"))
    })
}

impl FromStr for Driver {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("computer driver", name, Driver::ALL)
    }
}

/// Reads the outcomes that a game can report, which leaves out [`Outcome::Fault`].
impl FromStr for Outcome {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let outcomes = [Outcome::BoardFull, Outcome::Trapped, Outcome::Stalled, Outcome::Crashed];
        choose("outcome of a computer's game", name, &outcomes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_forgivingly() {
        assert_eq!(" Streets ".parse::<Driver>(), Ok(Driver::Streets));
        assert_eq!("board_full".parse::<Outcome>(), Ok(Outcome::BoardFull));
        assert!("fault".parse::<Outcome>().is_err());
        assert!("gredy".parse::<Driver>().unwrap_err().to_string().contains("`greedy`"));
    }
}
