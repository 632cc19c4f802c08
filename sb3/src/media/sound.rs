use crate::Error;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const IMA_ADPCM: u16 = 0x11;
/// PCM or float, with a longer header.
const EXTENSIBLE: u16 = 0xfffe;

/// The format and length of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundInfo {
    /// `wav` or `mp3`.
    pub format: &'static str,
    /// Samples a second; never 0.
    pub rate: u32,
    /// The length in samples of one channel.
    pub samples: u64,
}

/// Measures an MP3 file, or a WAV file of PCM, float or IMA ADPCM samples, without decoding it.
pub fn sound_info(bytes: &[u8]) -> Result<SoundInfo, Error> {
    if bytes.starts_with(b"RIFF") && bytes_at(bytes, 8) == Some(*b"WAVE") {
        wav_info(bytes).ok_or_else(|| {
            Error::new("the WAV file is damaged or has a rare encoding; export it as 16-bit PCM")
        })
    } else {
        mp3_info(bytes).ok_or_else(|| Error::new("this is no WAV or MP3 sound; convert it to one"))
    }
}

fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// The body of a chunk. Recorders that stream declare more than they write, so it may be shorter.
fn wav_chunk(file: &[u8], name: [u8; 4]) -> Option<&[u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let declared = u32::from_le_bytes(bytes_at(rest, 4)?) as usize;
        let body = &rest[8..];
        if rest.starts_with(&name) {
            return Some(body.get(..declared).unwrap_or(body));
        }
        rest = body.get(declared..)?.get(declared % 2..)?;
    }
}

fn wav_info(file: &[u8]) -> Option<SoundInfo> {
    let header = wav_chunk(file, *b"fmt ")?;
    let word = |offset: usize| bytes_at(header, offset).map(u16::from_le_bytes);
    let (channels, block) = (u64::from(word(2)?), u64::from(word(12)?));
    let rate = u32::from_le_bytes(bytes_at(header, 4)?);
    if rate == 0 || channels == 0 || block == 0 {
        return None;
    }
    let size = wav_chunk(file, *b"data")?.len() as u64;
    // An ADPCM block has four bytes a channel that hold one sample, then two samples a byte.
    let adpcm = |bytes: u64| bytes.checked_sub(4 * channels).map_or(0, |n| 1 + 2 * n / channels);
    let samples = match word(0)? {
        PCM | FLOAT | EXTENSIBLE => size / block,
        IMA_ADPCM => size / block * adpcm(block) + adpcm(size % block),
        _ => return None,
    };
    Some(SoundInfo { format: "wav", rate, samples })
}

fn mp3_info(file: &[u8]) -> Option<SoundInfo> {
    let mut frames = file;
    while frames.starts_with(b"ID3") {
        let digits: [u8; 4] = bytes_at(frames, 6)?;
        let size = digits.iter().fold(0, |size, digit| size * 128 + usize::from(digit & 0x7f));
        let has_footer = frames[5] & 0x10 != 0;
        frames = frames.get(size + if has_footer { 20 } else { 10 }..)?;
    }
    frames = &frames[frames.iter().position(|&byte| byte != 0)?..];
    let [0xff, version @ 0xe0..=0xff, rates] = bytes_at::<3>(frames, 0)? else { return None };
    let full_rate = *[44_100_u32, 48_000, 32_000].get(usize::from((rates >> 2) & 3))?;
    let rate = match (version >> 3) & 3 {
        3 => full_rate,
        2 => full_rate / 2,
        0 => full_rate / 4,
        _ => return None,
    };
    // Players stop quietly at a cut-off frame or an unknown tag.
    let length = mp3_duration::from_read(&mut frames).unwrap_or_else(|error| error.at_duration);
    let samples = (length.as_secs_f64() * f64::from(rate)).round() as u64;
    (samples > 0).then_some(SoundInfo { format: "mp3", rate, samples })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At 8,000 samples a second, with a chunk of odd length first and no true length for the data.
    fn wav(encoding: u16, channels: u16, block: u16, data_bytes: usize) -> Vec<u8> {
        let mut file = b"RIFF\0\0\0\0WAVELIST\x01\0\0\0x\0fmt \x10\0\0\0".to_vec();
        let header = [encoding, channels, 8000, 0, 0, 0, block, 16];
        file.extend(header.into_iter().flat_map(u16::to_le_bytes));
        file.extend(b"data\xff\xff\xff\xff");
        file.resize(file.len() + data_bytes, 0);
        file
    }

    #[track_caller]
    fn check(bytes: &[u8], format: &'static str, rate: u32, samples: u64) {
        assert_eq!(sound_info(bytes).unwrap(), SoundInfo { format, rate, samples });
    }

    #[test]
    fn wav_files_are_measured() {
        check(&wav(PCM, 2, 4, 400), "wav", 8000, 100);
        check(&wav(FLOAT, 1, 4, 0), "wav", 8000, 0);
        check(&wav(IMA_ADPCM, 1, 256, 2 * 256 + 14), "wav", 8000, 2 * 505 + 21);
    }

    #[test]
    fn mp3_files_are_measured() {
        let mut frame = vec![0xff_u8, 0xfb, 0x90, 0];
        frame.resize(417, 0);
        let file = [b"ID3\x03\0\0\0\0\0\x02ab".to_vec(), frame.repeat(10), b"junk".to_vec()];
        check(&file.concat(), "mp3", 44_100, 11_520);
    }

    #[test]
    fn other_files_are_refused() {
        let cut_off = wav(PCM, 1, 2, 8)[..30].to_vec();
        for bytes in [vec![], b"OggS".to_vec(), cut_off, wav(PCM, 1, 0, 8), wav(2, 1, 2, 8)] {
            assert!(sound_info(&bytes).is_err(), "{bytes:?}");
        }
    }
}
