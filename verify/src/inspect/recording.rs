//! A run as an animated picture.

use scratchproof_stage::Animation;

use crate::{Player, Result};

/// Two minutes.
pub const MOST_FRAMES: u64 = 3_600;
const MILLISECONDS_A_FRAME: u64 = 33;

#[derive(Default)]
pub struct Recording {
    animation: Option<Animation>,
    frames: u64,
}

impl Recording {
    pub fn add_frame(&mut self, player: &mut dyn Player) -> Result<()> {
        self.frames += 1;
        match &mut self.animation {
            _ if self.frames > MOST_FRAMES => {}
            Some(animation) => animation.add(player.screenshot()?, MILLISECONDS_A_FRAME)?,
            None => self.animation = Some(Animation::new(player.screenshot()?)?),
        }
        Ok(())
    }

    pub fn warning(&self) -> Option<String> {
        (self.frames >= MOST_FRAMES)
            .then(|| format!("the recording ends at its limit of {MOST_FRAMES} frames"))
    }

    pub fn into_gif(self, player: &mut dyn Player) -> Result<Vec<u8>> {
        self.animation.map_or_else(|| Animation::new(player.screenshot()?), Ok)?.into_gif()
    }
}
