//! Costumes and sounds of every kind, and from every source.

use std::fs;
use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma};
use scratchproof::prelude::*;
use scratchproof_sb3::media::md5;
use scratchproof_sb3::model;

use super::every_block::media::{png, wav};
use super::{TestResult, compile, start};
use crate::support::{asset_files, zip};

const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
  <rect width="30" height="10" fill="#00ff00"/>
</svg>"##;

/// A grey square of 16 pixels.
fn jpeg() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    GrayImage::from_pixel(16, 16, Luma([128])).write_to(&mut file, ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

/// Forty silent frames of 1,152 samples, at 44,100 samples a second.
fn mp3() -> Vec<u8> {
    let mut frame = vec![0xff, 0xfb, 0x90, 0];
    frame.resize(417, 0);
    frame.repeat(40)
}

fn gallery() -> Project {
    let project = Project::new();
    let sprite = project.sprite("Gallery");
    sprite.costume("vector", Asset::bytes(SVG).centre(3, 4));
    sprite.costume("png", Asset::bytes(png(40, 20)));
    sprite.costume("jpeg", Asset::bytes(jpeg()));
    sprite.sound("wav", Asset::bytes(wav(11_025)));
    sprite.sound("mp3", Asset::bytes(mp3()));
    sprite.when_flag_clicked(|s| {
        s.play_sound_until_done("wav");
        s.next_costume();
        s.play_sound_until_done("mp3");
        s.next_costume();
    });
    project
}

#[test]
fn each_kind_is_described_as_scratch_needs() {
    let file = compile(&gallery());
    let sprite = &file.project().targets[1];
    let costumes = sprite.costumes.iter().map(|costume| {
        let centre = (costume.rotation_center_x.unwrap(), costume.rotation_center_y.unwrap());
        (costume.data_format.as_str(), costume.bitmap_resolution.unwrap(), centre)
    });
    let expected = [("svg", 1, (3.0, 4.0)), ("png", 2, (20.0, 10.0)), ("jpg", 2, (8.0, 8.0))];
    assert_eq!(costumes.collect::<Vec<_>>(), expected);
    let sounds = sprite.sounds.iter().map(|sound| {
        (sound.data_format.as_str(), sound.rate.unwrap(), sound.sample_count.unwrap())
    });
    assert_eq!(sounds.collect::<Vec<_>>(), [("wav", 22_050, 11_025), ("mp3", 44_100, 46_080)]);
    assert_eq!(file.asset(&format!("{}.jpg", md5(&jpeg()))), Some(jpeg().as_slice()));
}

#[test]
fn each_kind_is_seen_or_takes_its_time() -> TestResult {
    let mut run = start(&gallery());
    let mut middle_after = |frames: u64| {
        run.wait(frames).unwrap();
        let picture = run.screenshot().unwrap();
        picture.pixel(picture.width() / 2, picture.height() / 2)
    };
    assert_eq!(middle_after(13), [0, 255, 0]);
    assert_eq!(middle_after(7)[1..], [110, 220]);
    assert_eq!(middle_after(24)[1..], [110, 220]);
    assert_eq!(middle_after(10), [128, 128, 128]);
    assert_eq!(run.sprite("Gallery")?.costume, "jpeg");
    Ok(())
}

#[test]
fn art_comes_from_files_projects_and_sprites() -> TestResult {
    let folder = tempfile::tempdir()?;
    let at = |name: &str| folder.path().join(name);
    let drawn = compile(&gallery());
    let original = &drawn.project().targets[1];
    drawn.save(at("drawn.sb3"))?;
    fs::write(at("drawn.sprite3"), export(&drawn, original))?;
    fs::write(at("really a png.svg"), png(4, 4))?;

    let project = Project::new();
    project.stage().costume("file", Asset::file(at("really a png.svg")));
    project.sprite("From a project").art_from_project(at("drawn.sb3"), "Gallery");
    let exported = project.sprite("From a sprite").art_from_sprite(at("drawn.sprite3"));
    exported.when_flag_clicked(|s| s.switch_costume("jpeg"));
    let file = compile(&project);
    let targets = &file.project().targets;
    assert_eq!(targets[0].costumes[0].data_format, "png");
    for copy in &targets[1..] {
        assert_eq!((&copy.costumes, &copy.sounds), (&original.costumes, &original.sounds));
    }

    project.sprite("Misspelt").art_from_project(at("drawn.sb3"), "Galery");
    assert_eq!(project.build().unwrap_err().mistakes()[0].hint(), r#"did you mean "Gallery"?"#);
    Ok(())
}

/// A `.sprite3`.
fn export(file: &Sb3, sprite: &model::Target) -> Vec<u8> {
    let mut entries = asset_files(file);
    entries.push(("sprite.json".to_owned(), serde_json::to_vec(sprite).unwrap()));
    entries.sort();
    entries.dedup();
    zip(&entries)
}
