//! Tiny projects for the stage's tests.

use std::io::Cursor;
use std::sync::Arc;

use scratchproof_sb3::media::md5;
use scratchproof_sb3::model::Project;
use serde_json::{Value as Json, json};

use super::{Art, Drawable, Layer, Stage};
use scratchproof_sb3::Sb3;

pub(super) fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let picture = image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(colour(x, y)));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A 40x40 SVG.
pub(super) fn drawing(content: &str) -> Vec<u8> {
    format!(r#"<svg viewBox="0 0 40 40">{content}</svg>"#).into_bytes()
}

pub(super) fn square(colour: &str) -> Vec<u8> {
    drawing(&format!(r#"<rect width="40" height="40" fill="{colour}"/>"#))
}

/// A project whose stage has these pictures, each turning about its pixel (20, 20). An empty one
/// is left out of the file. `adjust` may change the JSON first.
pub(super) fn project(pictures: &[Vec<u8>], adjust: impl FnOnce(&mut Json)) -> Sb3 {
    let mut costumes = Vec::new();
    let mut assets = Vec::new();
    for (index, bytes) in pictures.iter().enumerate() {
        let (id, format) = (md5(bytes), if bytes.starts_with(b"\x89PNG") { "png" } else { "svg" });
        let file_name = format!("{id}.{format}");
        costumes.push(json!({
            "name": format!("picture {index}"), "assetId": id, "dataFormat": format,
            "md5ext": file_name, "bitmapResolution": 2, "rotationCenterX": 20, "rotationCenterY": 20,
        }));
        if !bytes.is_empty() {
            assets.push((file_name, bytes.clone()));
        }
    }
    let mut saved = json!({
        "targets": [{"isStage": true, "name": "Stage", "costumes": costumes}],
        "meta": {"semver": "3.0.0"},
    });
    adjust(&mut saved);
    let project: Project = serde_json::from_value(saved).unwrap();
    Sb3::new(project, assets).unwrap()
}

/// A stage with one sprite for each picture, all in the middle. Their ids count from 0.
pub(super) fn stage(pictures: &[Vec<u8>]) -> Stage {
    let art = Arc::new(Art::new(&project(pictures, |_| {})).unwrap());
    let mut stage = Stage::new(Arc::clone(&art), true);
    for (id, _) in pictures.iter().enumerate() {
        stage.create(id as Drawable, Layer::Sprite);
        stage.set_skin(id as Drawable, art.skin(0, id));
    }
    stage
}
