//! `touched` and `played`, which may come and go within one frame.

use super::{Condition, Mark, Verdict, mismatch};
use crate::Result;
use crate::play::Session;
use crate::results::{Expected, Seen};

impl Condition {
    /// Has the engine look out for what this part tests.
    pub(super) fn follow(&self, session: &mut Session) -> Result<()> {
        if self.played.is_some() {
            session.player.subscribe(&|interest| interest.sounds = true)?;
        }
        match (&self.sprite, &self.touched) {
            (Some(sprite), Some(other)) => session.follow_touch(sprite, other),
            _ => Ok(()),
        }
    }

    /// Any copy of the sprite counts, since the one that did it may be gone.
    pub(super) fn test_inside(&self, session: &Session, mark: &Mark) -> Verdict {
        let sprite = self.sprite.as_deref();
        let touch = sprite.zip(self.touched.as_deref());
        let touched = touch.map(|(sprite, other)| session.has_touched(sprite, other, mark.frame));
        let played = self.played.as_ref().map(|it| session.has_played(sprite, it, mark.frame));
        let [touch, sound] = self.expected_inside();
        Ok(match (touched.transpose()?, played.transpose()?) {
            (Some(false), _) => touch.and_then(|it| mismatch(it, Seen::Touch(false))),
            (_, Some(false)) => sound.and_then(|it| mismatch(it, Seen::NotPlayed)),
            _ => None,
        })
    }

    pub(super) fn expected_inside(&self) -> [Option<Expected>; 2] {
        let touch = self.touched.clone().and_then(|other| Some((self.sprite.clone()?, other)));
        [
            touch.map(|(sprite, other)| Expected::Touched { sprite, other }),
            self.played.clone().map(|sound| Expected::Played(self.sprite.clone(), sound)),
        ]
    }
}
