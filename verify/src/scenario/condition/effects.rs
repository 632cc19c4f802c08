//! The graphic effects that a condition may test.

use serde::Deserialize;

use crate::results::Wanted;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Effects {
    #[serde(alias = "colour")]
    color: Option<Wanted>,
    fisheye: Option<Wanted>,
    whirl: Option<Wanted>,
    pixelate: Option<Wanted>,
    mosaic: Option<Wanted>,
    brightness: Option<Wanted>,
    ghost: Option<Wanted>,
}

impl Effects {
    /// Each under Scratch's name for it.
    pub fn all(&self) -> [(&'static str, &Option<Wanted>); 7] {
        let Effects { color, fisheye, whirl, pixelate, mosaic, brightness, ghost } = self;
        [
            ("color", color),
            ("fisheye", fisheye),
            ("whirl", whirl),
            ("pixelate", pixelate),
            ("mosaic", mosaic),
            ("brightness", brightness),
            ("ghost", ghost),
        ]
    }
}
