//! The 3x3x3 puzzles on sale.

use crate::prelude::*;

pub struct Puzzle {
    pub name: &'static str,
    /// The name on its button.
    pub short_name: &'static str,
    pub colour: Colour,
    pub sequence: &'static str,
}

/// In the order of their keys, from 1.
pub const ON_SALE: [Puzzle; 6] = [
    Puzzle {
        name: "Cubra Blue",
        short_name: "Blue",
        colour: Colour::hex(0x2f6fd0),
        sequence: "001010101111010111011011100",
    },
    Puzzle {
        name: "Cubra Green",
        short_name: "Green",
        colour: Colour::hex(0x2b8543),
        sequence: "001010110101011110110110100",
    },
    Puzzle {
        name: "Cubra Orange",
        short_name: "Orange",
        colour: Colour::hex(0xc2610c),
        sequence: "001011110111111110111011100",
    },
    Puzzle {
        name: "Cubra Purple",
        short_name: "Purple",
        colour: Colour::hex(0x8250c4),
        sequence: "011110101111111111101011110",
    },
    Puzzle {
        name: "Cubra Red",
        short_name: "Red",
        colour: Colour::hex(0xc93a3a),
        sequence: "001111111110111111101011110",
    },
    Puzzle {
        name: "Kev's Kubes",
        short_name: "Kev's",
        colour: Colour::hex(0x17808a),
        sequence: "001110101111111111111010110",
    },
];

/// The name of a snake that the player has typed.
pub const TYPED: &str = "Your snake";
