//! Pictures of the stage as a GIF, in which each holds only what differs from the one before.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use scratchproof_base::{Error, Result};

use super::Picture;

/// From 1 to 30. It matters only where more than 256 colours change at once.
const QUANTISER_SPEED: i32 = 20;
/// How long the last picture stays before the animation starts again.
const FINAL_PAUSE_MILLISECONDS: u64 = 1_000;

/// An animated picture that is being made.
pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    shown: Picture,
    /// The last change and its time. It is written when the next tells how long it stays.
    pending: (Frame<'static>, u64),
    milliseconds: u64,
}

impl Animation {
    /// Starts with this picture, whose size all others must have.
    pub fn new(first: Picture) -> Result<Self> {
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        let whole =
            Frame::from_rgb_speed(width, height, first.pixels().as_flattened(), QUANTISER_SPEED);
        Ok(Animation { encoder, shown: first, pending: (whole, 0), milliseconds: 0 })
    }

    /// Shows a picture, so long after the one before.
    pub fn add(&mut self, picture: Picture, milliseconds: u64) -> Result<()> {
        self.milliseconds += milliseconds;
        if let Some(change) = change(&self.shown, &picture) {
            self.write_pending()?;
            (self.shown, self.pending) = (picture, (change, self.milliseconds));
        }
        Ok(())
    }

    /// The bytes of a GIF file.
    pub fn into_gif(mut self) -> Result<Vec<u8>> {
        self.milliseconds += FINAL_PAUSE_MILLISECONDS;
        self.write_pending()?;
        self.encoder.into_inner().map_err(failed)
    }

    fn write_pending(&mut self) -> Result<()> {
        let (frame, start) = &mut self.pending;
        // A GIF counts hundredths of a second. Rounding times, and not lengths, keeps the pace.
        frame.delay = (self.milliseconds / 10 - *start / 10).try_into().unwrap_or(u16::MAX);
        frame.dispose = DisposalMethod::Keep;
        self.encoder.write_frame(frame).map_err(failed)
    }
}

/// The box around all pixels that differ, with the others in it clear.
fn change(old: &Picture, new: &Picture) -> Option<Frame<'static>> {
    let width = new.width() as usize;
    let rows = || old.pixels().chunks(width).zip(new.pixels().chunks(width));
    let differs = |(old, new): (&[u8; 3], &[u8; 3])| old != new;
    let changed = rows().enumerate().filter(|(_, (old, new))| old != new);
    let boxes = changed.filter_map(|(y, (old, new))| {
        let pairs = || old.iter().zip(new);
        Some([pairs().position(differs)?, y, pairs().rposition(differs)?, y])
    });
    let [left, top, right, bottom] =
        boxes.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])?;
    let mut pixels = Vec::new();
    for (old, new) in rows().take(bottom + 1).skip(top) {
        for (old, new @ &[red, green, blue]) in old.iter().zip(new).take(right + 1).skip(left) {
            pixels.extend(if old == new { [0; 4] } else { [red, green, blue, 255] });
        }
    }
    let (width, height) = ((right + 1 - left) as u16, (bottom + 1 - top) as u16);
    let frame = Frame::from_rgba_speed(width, height, &mut pixels, QUANTISER_SPEED);
    Some(Frame { left: left as u16, top: top as u16, ..frame })
}

fn failed(error: EncodingError) -> Error {
    Error::tool(format!("the pictures cannot be made a GIF: {error}"))
}
