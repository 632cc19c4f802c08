//! PNG, JPEG, GIF, BMP and WebP files.

use std::io::Cursor;

use image::{ImageFormat, ImageReader};

use super::geometry::Point;
use super::limits;
use super::texture::{Texture, byte};

/// Goes by the content, as browsers do: saved projects often have the wrong extension.
fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())
}

/// The size in pixels, from the header alone.
pub(super) fn measure(bytes: &[u8]) -> Result<Point, String> {
    let (width, height) = reader(bytes)?.into_dimensions().map_err(|error| error.to_string())?;
    Ok([f64::from(width), f64::from(height)])
}

/// Says why a picture of this size is too large to hold, if it is.
pub(super) fn check_size([width, height]: Point) -> Result<(), String> {
    if width.max(height) <= limits::PICTURE_SIDE && width * height <= limits::PICTURE_PIXELS {
        return Ok(());
    }
    Err(format!(
        "it is {width}x{height} pixels, and the limit is {} a side and {} in all",
        limits::PICTURE_SIDE,
        limits::PICTURE_PIXELS
    ))
}

/// The same picture as a PNG. Its size must have been checked.
pub(super) fn as_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    reader(bytes).ok()?.decode().ok()?.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// One picture over another, as a PNG. Scratch 1.4 keeps a costume's text in a layer of its own.
pub fn layered_bitmap(base: &[u8], layer: &[u8]) -> Option<Vec<u8>> {
    let [mut base, layer] = [base, layer].map(|bytes| {
        check_size(measure(bytes).ok()?).ok()?;
        Some(reader(bytes).ok()?.decode().ok()?.into_rgba8())
    });
    image::imageops::overlay(base.as_mut()?, &layer?, 0, 0);
    let mut png = Cursor::new(Vec::new());
    base?.write_to(&mut png, ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

/// The pixels, and how many make a row and a column.
pub(super) fn decode(bytes: &[u8]) -> Result<(Texture, [u32; 2]), String> {
    check_size(measure(bytes)?)?;
    let decoded = reader(bytes)?.decode().map_err(|error| error.to_string())?.into_rgba8();
    let (width, height) = decoded.dimensions();
    let mut texture = Texture::filled(width as usize, height as usize, [0; 4]);
    for (pixel, plain) in texture.pixels_mut().iter_mut().zip(decoded.pixels()) {
        *pixel = plain.0;
        let alpha = plain.0[3];
        if alpha < 255 {
            for part in &mut pixel[..3] {
                *part = byte(f64::from(*part) * f64::from(alpha) / 255.0);
            }
        }
    }
    Ok((texture, [width, height]))
}
