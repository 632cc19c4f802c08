//! The puzzles on sale.

use super::Snake;

/// Each one's name, and its sequence.
const ON_SALE: [(&str, Snake); 7] = [
    ("Cubra Blue", Snake::new(3, 0b001010101111010111011011100)),
    ("Cubra Green", Snake::new(3, 0b001010110101011110110110100)),
    ("Cubra Orange", Snake::new(3, 0b001011110111111110111011100)),
    ("Cubra Purple", Snake::new(3, 0b011110101111111111101011110)),
    ("Cubra Red", Snake::new(3, 0b001111111110111111101011110)),
    ("Kev's Kubes", Snake::new(3, 0b001110101111111111111010110)),
    (
        "King Snake",
        Snake::new(4, 0b0011011100110110110111111111010111111010011110011011111111110010),
    ),
];

pub(super) fn names() -> [&'static str; 7] {
    ON_SALE.map(|(name, _)| name)
}

/// The puzzle of this name or nickname, whatever its case, spaces and punctuation.
pub(super) fn named(name: &str) -> Option<Snake> {
    let name = plain(name);
    let full_name = match name.as_str() {
        "blue" | "green" | "orange" | "purple" | "red" => format!("cubra{name}"),
        "kev" | "kevs" | "kevskube" | "kevscubes" => "kevskubes".to_owned(),
        "king" => "kingsnake".to_owned(),
        _ => name,
    };
    ON_SALE.into_iter().find(|(known, _)| plain(known) == full_name).map(|(_, snake)| snake)
}

impl Snake {
    /// The puzzles on sale: those of 3x3x3 by name, and then the one of 4x4x4.
    pub fn on_sale() -> [Snake; 7] {
        ON_SALE.map(|(_, snake)| snake)
    }

    /// The name under which it is sold, from whichever end it is read.
    pub fn name(self) -> Option<&'static str> {
        let readings = [self, self.reversed()];
        ON_SALE.into_iter().find(|(_, snake)| readings.contains(snake)).map(|(name, _)| name)
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}
