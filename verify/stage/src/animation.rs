//! Pictures of the stage as a GIF, in which each holds only what differs from the one before.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use scratchproof_base::{Error, Result};

use super::Picture;

/// Where more than 256 colours change at once, the palette is made from about so many pixels.
const SAMPLED_PIXELS: usize = 10_000;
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
        let whole = quantised(first.pixels().to_vec(), width.into());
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
    let pairs = || {
        let in_box = rows().take(bottom + 1).skip(top);
        in_box.flat_map(|(old, new)| old.iter().zip(new).take(right + 1).skip(left))
    };
    // The pixels that stay would crowd the others out of the palette.
    let changes =
        quantised(pairs().filter(|pair| differs(*pair)).map(|(_, new)| *new).collect(), width);
    let (mut palette, mut indices) = (changes.palette?, changes.buffer.into_owned());
    let clear = free_index(&mut palette, &mut indices);
    let mut indices = indices.into_iter();
    let pixels =
        pairs().map(|pair| differs(pair).then(|| indices.next()).flatten().unwrap_or(clear));
    let (width, height) = ((right + 1 - left) as u16, (bottom + 1 - top) as u16);
    let frame =
        Frame::from_palette_pixels(width, height, Vec::from_iter(pixels), palette, Some(clear));
    Some(Frame { left: left as u16, top: top as u16, ..frame })
}

/// As rows of this width, the last of which is filled up.
fn quantised(mut pixels: Vec<[u8; 3]>, width: usize) -> Frame<'static> {
    let (count, height) = (pixels.len(), pixels.len().div_ceil(width));
    (count..width * height).for_each(|index| pixels.push(pixels[index % count]));
    let stride = (count / SAMPLED_PIXELS).clamp(1, 30) as i32;
    Frame::from_rgb_speed(width as u16, height as u16, pixels.as_flattened(), stride)
}

/// In a full palette, the rarest colour gives way to the one nearest to it.
fn free_index(palette: &mut Vec<u8>, indices: &mut [u8]) -> u8 {
    if let Ok(index) = u8::try_from(palette.len() / 3) {
        palette.extend([0; 3]);
        return index;
    }
    let mut uses = [0_usize; 256];
    indices.iter().for_each(|index| uses[usize::from(*index)] += 1);
    let rarest = (0..=u8::MAX).min_by_key(|index| uses[usize::from(*index)]).unwrap_or(0);
    let colour = |index: u8| palette[3 * usize::from(index)..].iter().take(3);
    let distance = |index: &u8| {
        colour(*index)
            .zip(colour(rarest))
            .map(|(one, other)| u32::from(one.abs_diff(*other)))
            .sum::<u32>()
    };
    let nearest = (0..=u8::MAX).filter(|index| *index != rarest).min_by_key(distance).unwrap_or(0);
    indices.iter_mut().filter(|index| **index == rarest).for_each(|index| *index = nearest);
    rarest
}

fn failed(error: EncodingError) -> Error {
    Error::tool(format!("the pictures cannot be made a GIF: {error}"))
}
