//! `touched` and `played`, which may come and go within one frame.

use super::{Condition, Mark, Mismatch, mismatch};
use crate::Result;
use crate::scenario::Session;
use crate::scenario::matcher::quoted;

impl Condition {
    /// Has the engine look out for what this part tests.
    pub(super) fn follow(&self, session: &mut Session) -> Result<()> {
        if self.played.is_some() {
            session.follow(|interest| interest.sounds = true)?;
        }
        match (&self.sprite, &self.touched) {
            (Some(sprite), Some(other)) => session.follow_touch(sprite, other),
            _ => Ok(()),
        }
    }

    /// Any copy of the sprite counts, since the one that did it may be gone.
    pub(super) fn test_inside(&self, session: &Session, mark: &Mark) -> Result<Option<Mismatch>> {
        let sprite = self.sprite.as_deref();
        let touch = sprite.zip(self.touched.as_deref());
        let touched = touch.map(|(sprite, other)| session.has_touched(sprite, other, mark.frame));
        let played = self.played.as_ref().map(|it| session.has_played(sprite, it, mark.frame));
        let [touch, sound] = self.inside_in_words();
        Ok(match (touched.transpose()?, played.transpose()?) {
            (Some(false), _) => mismatch(touch.unwrap_or_default(), "no touch"),
            (_, Some(false)) => mismatch(sound.unwrap_or_default(), "it was not started"),
            _ => None,
        })
    }

    pub(super) fn inside_in_words(&self) -> [Option<String>; 2] {
        let who = || self.sprite.as_deref().map_or_else(|| "the project".to_owned(), quoted);
        [
            self.touched.as_ref().map(|it| format!("{} to have touched {}", who(), quoted(it))),
            self.played.as_ref().map(|it| format!("{} to have played {}", who(), quoted(it))),
        ]
    }
}
