//! SVG costumes, measured and painted as Scratch does it, within fixed limits.
//!
//! Errors are reasons that complete the sentence "the costume cannot be read:".

mod arcs;
mod effort;
mod expansion;
mod markup;
mod normal_form;
mod sanitiser;
mod style;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use image::ImageFormat;
use resvg::usvg::{
    ImageHrefResolver, ImageKind, ImageRendering, Options, Resolvers, Transform, Tree,
};
use svgtypes::ViewBox;

pub(super) use self::markup::escaped;
use super::fonts::Fonts;
use super::geometry::{Point, single};
use super::texture::{CLEAR, Texture};
use super::{bitmap, limits};

/// The part of an SVG's plane that makes the costume.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub(super) origin: Point,
    pub(super) size: Point,
    /// Whether the file has no `viewBox`, so that the frame was fitted around its shapes.
    is_fitted: bool,
}

/// Finds the frame. Only a doubtful file, or one with no `viewBox`, is parsed past its first tag.
pub(super) fn measure(bytes: &[u8]) -> Result<Frame, String> {
    let text = String::from_utf8_lossy(bytes);
    markup::check(&text)?;
    match sanitiser::view_box(&text)? {
        Some(view_box) => Ok(declared_frame(&view_box).unwrap_or_default()),
        None => contained(|| fitted_frame(&text)),
    }
}

fn declared_frame(view_box: &str) -> Option<Frame> {
    let ViewBox { x, y, w, h } = view_box.parse::<ViewBox>().ok()?;
    Some(Frame { origin: [x, y].map(single), size: [w, h].map(single), is_fitted: false })
}

fn fitted_frame(text: &str) -> Result<Frame, String> {
    let cleaned = markup::clean(text)?;
    let tree = parse(&cleaned.text)?;
    let Some(shapes) = tree.root().abs_bounding_box() else { return Ok(Frame::default()) };
    let size = [shapes.width(), shapes.height()].map(f64::from);
    let stroke = if size.contains(&0.0) { 0.0 } else { cleaned.widest_stroke };
    Ok(Frame {
        origin: [shapes.x(), shapes.y()].map(|edge| single(f64::from(edge) - stroke / 2.0)),
        size: size.map(|side| single(side + stroke)),
        is_fitted: true,
    })
}

/// Paints `scale` pixels to a unit, or fewer if that would pass a limit.
pub(super) fn paint(bytes: &[u8], frame: Frame, scale: f64) -> Result<Texture, String> {
    if frame.size.iter().any(|side| side * scale < 1.0) {
        return Ok(Texture::filled(1, 1, CLEAR));
    }
    contained(|| {
        let tree = parse(&markup::clean(&String::from_utf8_lossy(bytes))?.text)?;
        // The tree already includes the shift of a `viewBox`.
        let [x, y] = if frame.is_fitted { frame.origin } else { [0.0; 2] };
        for halvings in 0..=limits::SVG_HALVINGS {
            let scale = scale / f64::from(1_u32 << halvings);
            let size = frame.size.map(|side| (side * scale).floor().max(1.0));
            let transform = Transform::from_scale(scale as f32, scale as f32)
                .pre_translate(-x as f32, -y as f32);
            if bitmap::check_size(size).is_ok() && effort::is_bearable(&tree, transform, size) {
                let mut texture = Texture::filled(size[0] as usize, size[1] as usize, CLEAR);
                texture.paint_svg(&tree, transform);
                return Ok(texture);
            }
        }
        Err("painting it would take too much time or memory".to_owned())
    })
}

/// Parses markup that is ours or has been cleaned. It can reach no file and no network.
pub(super) fn parse(text: &str) -> Result<Tree, String> {
    let options = Options {
        font_family: "Serif".to_owned(),
        font_size: 16.0,
        // Scratch never smooths the bitmaps inside an SVG.
        image_rendering: ImageRendering::OptimizeSpeed,
        ..Options::default()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| embedded_bitmap(bytes)),
        resolve_string: Box::new(|_, _, _| None),
    };
    Tree::from_str(text, &options, &Resolvers { image_href, font: &Fonts::of(text) })
        .map_err(|error| error.to_string())
}

fn embedded_bitmap(bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
    bitmap::measure(&bytes).and_then(bitmap::check_size).ok()?;
    match image::guess_format(&bytes).ok()? {
        ImageFormat::Png => Some(ImageKind::PNG(bytes)),
        ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
        ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
        ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
        // The SVG library reads no other format.
        _ => bitmap::as_png(&bytes).map(|png| ImageKind::PNG(Arc::new(png))),
    }
}

/// The SVG libraries assert things about geometry that extreme numbers can break, and one costume
/// must not end a batch of projects.
fn contained<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("its shapes cannot be computed".to_owned()))
}

#[cfg(test)]
mod tests;
