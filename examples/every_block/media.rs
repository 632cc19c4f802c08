//! A picture and a recording, made in code so that the example needs no files.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

/// A PNG that fades from blue to pink.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let picture = RgbImage::from_fn(width, height, |x, _| Rgb([(x * 255 / width) as u8, 110, 220]));
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).expect("the picture has pixels");
    file.into_inner()
}

/// A WAV of a quiet triangle wave: one channel, 16 bits, 22,050 samples a second.
pub fn wav(samples: u32) -> Vec<u8> {
    let mut file = b"RIFF".to_vec();
    file.extend((36 + 2 * samples).to_le_bytes());
    file.extend(b"WAVEfmt \x10\0\0\0\x01\0\x01\0");
    file.extend([22_050, 44_100].into_iter().flat_map(u32::to_le_bytes));
    file.extend(b"\x02\0\x10\0data");
    file.extend((2 * samples).to_le_bytes());
    for sample in 0..samples {
        let height = (sample % 50).abs_diff(25) as i16;
        file.extend((height * 240 - 3000).to_le_bytes());
    }
    file
}
