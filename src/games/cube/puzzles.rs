//! The 3x3x3 puzzles on sale.

use crate::prelude::*;

pub struct Puzzle {
    pub name: &'static str,
    /// The name on its button.
    pub short_name: &'static str,
    pub colour: Colour,
    pub sequence: &'static str,
}

const fn puzzle(
    name: &'static str,
    short_name: &'static str,
    rgb: u32,
    sequence: &'static str,
) -> Puzzle {
    Puzzle { name, short_name, colour: Colour::hex(rgb), sequence }
}

/// In the order of their keys, from 1.
pub const ON_SALE: [Puzzle; 6] = [
    puzzle("Cubra Blue", "Blue", 0x2f6fd0, "001010101111010111011011100"),
    puzzle("Cubra Green", "Green", 0x2b8543, "001010110101011110110110100"),
    puzzle("Cubra Orange", "Orange", 0xc2610c, "001011110111111110111011100"),
    puzzle("Cubra Purple", "Purple", 0x8250c4, "011110101111111111101011110"),
    puzzle("Cubra Red", "Red", 0xc93a3a, "001111111110111111101011110"),
    puzzle("Kev's Kubes", "Kev's", 0x17808a, "001110101111111111111010110"),
];

/// The name of a snake that the player has typed.
pub const TYPED: &str = "Your snake";
