//! What Scratch and its website accept, and what this crate is willing to read.

/// Bytes of `project.json` that the website saves.
pub const PROJECT_JSON_BYTES: usize = 5 * 1024 * 1024;
/// Bytes of one costume or sound that the website saves.
pub const ASSET_BYTES: usize = 10 * 1000 * 1000;
/// Width and height of a bitmap costume, in pixels.
pub const BITMAP_SIZE: (u32, u32) = (960, 720);
/// Items in a list; further ones are dropped silently.
pub const LIST_ITEMS: usize = 200_000;
/// Clones at one time, over all sprites.
pub const CLONES: usize = 300;
/// Characters in a comment; a longer one stops the project from loading.
pub const COMMENT_CHARACTERS: usize = 8_000;
/// UTF-16 units that a speech bubble shows.
pub const BUBBLE_CHARACTERS: usize = 330;
/// Cloud variables in a project.
pub const CLOUD_VARIABLES: usize = 10;
/// The fonts that text in an SVG costume may use.
pub const SVG_FONTS: [&str; 7] =
    ["Sans Serif", "Serif", "Handwriting", "Marker", "Curly", "Pixel", "Scratch"];
