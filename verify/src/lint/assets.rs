//! The files in the archive, and the website's limits on them.

use std::collections::{HashMap, HashSet};

use scratchproof_sb3::limits::{ASSET_BYTES, BITMAP_SIZE, SVG_FONTS};
use scratchproof_sb3::{Sb3, media};

use super::finding::{Findings, Place};
use super::rule::{self, Rule};

/// Families that every browser has, which drawing programs put in.
const GENERIC_FONTS: [&str; 3] = ["sans-serif", "serif", "monospace"];

/// The first family of each list that the paint editor writes for Chinese, Japanese and Korean.
const EAST_ASIAN_FONTS: [&str; 3] = ["Microsoft YaHei", "ヒラギノ角ゴ Pro W3", "Malgun Gothic"];

const COSTUME: &str = "costume";
const SOUND: &str = "sound";

pub(super) fn check(file: &Sb3, findings: &mut Findings) {
    // A file is read once, however many costumes share it.
    let mut hashes: HashMap<String, String> = HashMap::new();
    let mut seen = HashSet::new();
    for target in &file.project().targets {
        let costumes =
            target.costumes.iter().map(|c| (COSTUME, &c.name, &c.asset_id, c.file_name()));
        let sounds = target.sounds.iter().map(|s| (SOUND, &s.name, &s.asset_id, s.file_name()));
        for (noun, name, asset_id, file_name) in costumes.chain(sounds) {
            if !seen.insert((file_name.clone(), asset_id)) {
                continue;
            }
            let mut report = |rule: Rule, problem: String| {
                let message = format!("{noun} `{name:.60}`: {problem}");
                findings.add(rule, Place::of(target), message);
            };
            let Some(bytes) = file.asset(&file_name) else {
                report(rule::MISSING_ASSET, format!("its file {file_name:.60} is missing"));
                continue;
            };
            let hash = hashes.entry(file_name.to_ascii_lowercase()).or_insert_with(|| {
                check_contents(noun, bytes, &mut report);
                media::md5(bytes)
            });
            if !hash.eq_ignore_ascii_case(asset_id) {
                report(rule::WRONG_HASH, format!("`assetId` should be {hash}, the file's MD5"));
            }
        }
    }
}

fn check_contents(noun: &str, bytes: &[u8], report: &mut impl FnMut(Rule, String)) {
    if bytes.len() > ASSET_BYTES {
        let size = bytes.len();
        let problem = format!("it has {size} bytes, and the website saves at most {ASSET_BYTES}");
        report(rule::ASSET_SIZE, problem);
    } else if noun == COSTUME {
        check_picture(bytes, report);
    } else if let Err(error) = media::sound_info(bytes) {
        report(rule::UNREADABLE_ASSET, error.to_string());
    }
}

fn check_picture(bytes: &[u8], report: &mut impl FnMut(Rule, String)) {
    let (widest, tallest) = BITMAP_SIZE;
    match media::picture_info(bytes) {
        Err(error) => report(rule::UNREADABLE_ASSET, error.to_string()),
        Ok(picture) if picture.format == "svg" => {
            let known = SVG_FONTS.join(", ");
            for font in media::svg_fonts(bytes).into_iter().filter(|font| !is_offered(font)) {
                let problem = format!("Scratch has no font `{font:.60}`, only {known}");
                report(rule::UNKNOWN_FONT, problem);
            }
        }
        Ok(picture) if picture.width > f64::from(widest) || picture.height > f64::from(tallest) => {
            let size = format!("{}x{}", picture.width, picture.height);
            let problem = format!("it has {size} pixels; a full stage has {widest}x{tallest}");
            report(rule::BITMAP_SIZE, problem);
        }
        Ok(_) => {}
    }
}

fn is_offered(families: &str) -> bool {
    let first = families.split(',').next().unwrap_or_default().trim_matches([' ', '"', '\'']);
    SVG_FONTS.contains(&families)
        || GENERIC_FONTS.contains(&first)
        || EAST_ASIAN_FONTS.contains(&first)
}
