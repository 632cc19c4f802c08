//! The puzzles on sale.

use super::Snake;

pub(super) struct Puzzle {
    pub(super) name: &'static str,
    /// Short names, in lower case and without punctuation.
    nicknames: &'static [&'static str],
    snake: Snake,
}

pub(super) static ON_SALE: [Puzzle; 7] = [
    Puzzle {
        name: "Cubra Blue",
        nicknames: &["blue"],
        snake: Snake::new(3, 0b001010101111010111011011100),
    },
    Puzzle {
        name: "Cubra Green",
        nicknames: &["green"],
        snake: Snake::new(3, 0b001010110101011110110110100),
    },
    Puzzle {
        name: "Cubra Orange",
        nicknames: &["orange"],
        snake: Snake::new(3, 0b001011110111111110111011100),
    },
    Puzzle {
        name: "Cubra Purple",
        nicknames: &["purple"],
        snake: Snake::new(3, 0b011110101111111111101011110),
    },
    Puzzle {
        name: "Cubra Red",
        nicknames: &["red"],
        snake: Snake::new(3, 0b001111111110111111101011110),
    },
    Puzzle {
        name: "Kev's Kubes",
        nicknames: &["kev", "kevs", "kevskube", "kevscubes"],
        snake: Snake::new(3, 0b001110101111111111111010110),
    },
    Puzzle {
        name: "King Snake",
        nicknames: &["king"],
        snake: Snake::new(4, 0b0011011100110110110111111111010111111010011110011011111111110010),
    },
];

/// The puzzle of this name, whatever its case, spaces and punctuation.
pub(super) fn named(name: &str) -> Option<Snake> {
    let name = plain(name);
    ON_SALE
        .iter()
        .find(|puzzle| plain(puzzle.name) == name || puzzle.nicknames.contains(&name.as_str()))
        .map(|puzzle| puzzle.snake)
}

impl Snake {
    /// The puzzles on sale: those of 3x3x3 by name, and then the one of 4x4x4.
    pub fn on_sale() -> [Snake; 7] {
        ON_SALE.each_ref().map(|puzzle| puzzle.snake)
    }

    /// The name under which it is sold, from whichever end it is read.
    pub fn name(self) -> Option<&'static str> {
        let readings = [self, self.reversed()];
        ON_SALE.iter().find(|puzzle| readings.contains(&puzzle.snake)).map(|puzzle| puzzle.name)
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}
