//! Inputs as a browser would report them.

use super::instruments::{Data, Who};
use super::limits::TEXT_LENGTH;
use crate::{Error, Result, Scalar, Sensor};

/// Scratch's name and the browser's for each key that is not a character.
pub const NAMED_KEYS: [(&str, &str); 6] = [
    ("space", " "),
    ("enter", "Enter"),
    ("left arrow", "ArrowLeft"),
    ("up arrow", "ArrowUp"),
    ("right arrow", "ArrowRight"),
    ("down arrow", "ArrowDown"),
];

/// The browser's name for a key.
pub(super) fn browser_key(name: &str) -> Result<&str> {
    match NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some((_, key)) => Ok(key),
        None if name.encode_utf16().count() == 1 => Ok(name),
        None => Err(Error::input(format!(
            "Scratch has no key called {name:?}; use one character, `space`, `enter` or an arrow such as `up arrow`"
        ))),
    }
}

/// A stage position in pixels of a 480x360 canvas. Scratch ignores a mouse on the very border.
pub(super) fn client_position(x: f64, y: f64) -> Result<[f64; 2]> {
    if x.is_nan() || y.is_nan() {
        return Err(Error::input("the mouse's position is not a number"));
    }
    Ok([(x + 240.0).clamp(0.25, 479.75), (180.0 - y).clamp(0.25, 359.75)])
}

/// Refuses a text that no engine could hold whole.
pub(super) fn check_length(text: &str, what: &str) -> Result<()> {
    if text.len() > TEXT_LENGTH && text.encode_utf16().count() > TEXT_LENGTH {
        return Err(Error::input(format!("{what} has more than {TEXT_LENGTH} characters")));
    }
    Ok(())
}

pub(super) fn check_lengths<'a>(
    values: impl IntoIterator<Item = &'a Scalar>,
    what: &str,
) -> Result<()> {
    values.into_iter().filter_map(Scalar::as_text).try_for_each(|text| check_length(text, what))
}

impl Data {
    pub(super) fn check_lengths(&self) -> Result<()> {
        match self {
            Data::Value(value) => check_lengths([value], "the value"),
            Data::Items(items) => check_lengths(items, "an item"),
        }
    }

    /// The error for a target that has no place of this name for the data.
    pub(super) fn homeless(&self, who: Who, name: &str) -> Error {
        let noun = if matches!(self, Data::Value(_)) { "variable" } else { "list" };
        no_such_data(noun, who.sprite, name)
    }
}

impl Sensor {
    /// The choice in a `touching` block's menu, or else the colour.
    pub(super) fn choice(&self) -> Result<&str, [u8; 3]> {
        match self {
            Sensor::Sprite(name) => Ok(name),
            Sensor::Edge => Ok("_edge_"),
            Sensor::Mouse => Ok("_mouse_"),
            Sensor::Colour(colour) => Err(*colour),
        }
    }
}

pub(super) fn no_such_data(noun: &str, sprite: Option<&str>, name: &str) -> Error {
    let owner =
        sprite.map_or_else(|| "the stage".to_owned(), |sprite| format!("the sprite {sprite:?}"));
    Error::input(format!("{owner} has no {noun} called {name:?}"))
}

pub(super) fn no_such_sprite(name: &str) -> Error {
    Error::input(format!("the project has no sprite called {name:?}"))
}
