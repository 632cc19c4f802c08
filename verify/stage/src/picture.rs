use std::fmt;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat};

use super::bitmap;
use super::texture::Texture;
use scratchproof_base::{Error, Result};

/// How far red, green or blue may be off, out of 255, before a pixel looks different.
const UNSEEN_DIFFERENCE: u8 = 16;

/// A picture of the stage, or one to compare it with.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub(super) fn over_white(texture: &Texture, [width, height]: [u32; 2]) -> Self {
        let pixels = texture.pixels().iter().map(|&[red, green, blue, alpha]| {
            [red, green, blue].map(|part| part.saturating_add(255 - alpha))
        });
        Picture { width, height, pixels: pixels.collect() }
    }

    /// Row by row.
    pub(super) fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Reads a PNG file. Clear parts become white, like the empty stage.
    pub fn from_png(bytes: &[u8]) -> Result<Picture> {
        if !matches!(image::guess_format(bytes), Ok(ImageFormat::Png)) {
            return Err(Error::input("the picture is not a PNG file; save it as one"));
        }
        let (texture, size) = bitmap::decode(bytes)
            .map_err(|reason| Error::input(format!("the PNG file cannot be read: {reason}")))?;
        Ok(Picture::over_white(&texture, size))
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let pixels = self.pixels.as_flattened();
        PngEncoder::new(&mut bytes)
            .write_image(pixels, self.width, self.height, ExtendedColorType::Rgb8)
            .map_err(|error| Error::tool(format!("the picture cannot be made a PNG: {error}")))?;
        Ok(bytes)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The red, green and blue of a pixel, counted from the top left. Outside, it is black.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        if x >= self.width || y >= self.height {
            return [0; 3];
        }
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    /// The share of pixels, from 0 to 1, whose red, green or blue differs by more than 16 out of
    /// 255. It is 1 if the sizes differ.
    pub fn difference(&self, other: &Picture) -> f64 {
        if (self.width, self.height) != (other.width, other.height) {
            return 1.0;
        }
        let differing = self.pixels.iter().zip(&other.pixels).filter(|(ours, theirs)| {
            (0..3).any(|part| ours[part].abs_diff(theirs[part]) > UNSEEN_DIFFERENCE)
        });
        differing.count() as f64 / self.pixels.len() as f64
    }
}

/// Leaves out the pixels, which would flood a failed test's output.
impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(pixels: &[[u8; 3]]) -> Picture {
        Picture { width: pixels.len() as u32, height: 1, pixels: pixels.to_vec() }
    }

    #[test]
    fn survives_png() {
        let picture = row(&[[1, 2, 3], [250, 128, 0]]);
        let png = picture.to_png().unwrap();
        assert_eq!(Picture::from_png(&png).unwrap(), picture);
        assert!(Picture::from_png(&png[..png.len() / 2]).is_err());
        assert!(Picture::from_png(b"GIF89a").is_err());
        assert_eq!([picture.pixel(1, 0), picture.pixel(2, 0)], [[250, 128, 0], [0; 3]]);
    }

    #[test]
    fn counts_only_visible_differences() {
        let black = row(&[[0; 3]; 2]);
        assert_eq!(black.difference(&row(&[[16; 3], [0, 17, 0]])), 0.5);
        assert_eq!(black.difference(&row(&[[0; 3]])), 1.0);
    }
}
