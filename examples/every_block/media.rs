//! A picture and a recording, made in code so that the example needs no files.

/// A PNG that fades from blue to pink. Its rows are stored without compression.
pub fn png(width: u16, height: u16) -> Vec<u8> {
    let mut data = vec![0x78, 0x01];
    let (mut sum, mut sum_of_sums) = (1_u32, 0_u32);
    for y in 0..height {
        let mut row = vec![0_u8];
        for x in 0..width {
            row.extend([(u32::from(x) * 255 / u32::from(width)) as u8, 110, 220]);
        }
        let length = row.len() as u16;
        data.push(u8::from(y + 1 == height));
        data.extend([length, !length].into_iter().flat_map(u16::to_le_bytes));
        for byte in row {
            sum = (sum + u32::from(byte)) % 65_521;
            sum_of_sums = (sum_of_sums + sum) % 65_521;
            data.push(byte);
        }
    }
    data.extend(((sum_of_sums << 16) | sum).to_be_bytes());

    let mut header = [width, height].map(|side| u32::from(side).to_be_bytes()).concat();
    // Eight bits each of red, green and blue.
    header.extend([8, 2, 0, 0, 0]);
    let signature = b"\x89PNG\r\n\x1a\n".to_vec();
    [signature, chunk("IHDR", &header), chunk("IDAT", &data), chunk("IEND", &[])].concat()
}

fn chunk(name: &str, contents: &[u8]) -> Vec<u8> {
    let body = [name.as_bytes(), contents].concat();
    let mut checksum = u32::MAX;
    for byte in &body {
        checksum ^= u32::from(*byte);
        for _ in 0..8 {
            checksum = (checksum >> 1) ^ ((checksum & 1) * 0xedb8_8320);
        }
    }
    let length = (contents.len() as u32).to_be_bytes();
    [length.as_slice(), body.as_slice(), (!checksum).to_be_bytes().as_slice()].concat()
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
