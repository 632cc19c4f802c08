//! `scratchproof::sb3::media`

use scratchproof::sb3::Error;
use scratchproof::sb3::media::{PictureInfo, SoundInfo};

fn md5(bytes: &[u8]) -> String { scratchproof::sb3::media::md5(bytes) }
fn picture_info(bytes: &[u8]) -> Result<PictureInfo, Error> { scratchproof::sb3::media::picture_info(bytes) }
fn svg_fonts(bytes: &[u8]) -> Vec<String> { scratchproof::sb3::media::svg_fonts(bytes) }
fn sound_info(bytes: &[u8]) -> Result<SoundInfo, Error> { scratchproof::sb3::media::sound_info(bytes) }

mod picture_info_items {
    use super::*;
    fn traits() where PictureInfo: Clone + Copy + std::fmt::Debug + PartialEq {}
    fields!(PictureInfo { format: &'static str, width: f64, height: f64 });
}

mod sound_info_items {
    use super::*;
    fn traits() where SoundInfo: Clone + Copy + std::fmt::Debug + PartialEq + Eq {}
    fields!(SoundInfo { format: &'static str, rate: u32, samples: u64 });
}
