//! Text in any letter case, as JavaScript's `toLowerCase` has it.

use std::cmp::Ordering;
use std::sync::OnceLock;

/// The unit in lower case, unless that is longer or depends on its neighbours.
#[inline(always)]
pub fn lower_unit(unit: u16) -> Option<u16> {
    if unit < 0x80 { Some(lower_ascii(unit)) } else { look_up(unit) }
}

fn lower_ascii(unit: u16) -> u16 {
    unit | u16::from(unit.wrapping_sub(b'A'.into()) < 26) << 5
}

#[inline(never)]
fn look_up(unit: u16) -> Option<u16> {
    static PAGES: [OnceLock<Box<[u16; 256]>>; 256] = [const { OnceLock::new() }; 256];
    let page = PAGES[usize::from(unit >> 8)].get_or_init(|| {
        Box::new(std::array::from_fn(|low| work_out(unit & 0xff00 | low as u16).unwrap_or(0)))
    });
    Some(page[usize::from(unit & 0xff)]).filter(|lower| *lower != 0)
}

fn work_out(unit: u16) -> Option<u16> {
    match char::from_u32(unit.into()) {
        Some('Σ' | 'İ') => None,
        Some(character) => u16::try_from(character.to_lowercase().next()?).ok(),
        // Emoji have no case, and the second half of a pair counts only after the first.
        None => matches!(unit, 0xd83c..=0xd83e | 0xdc00..).then_some(unit),
    }
}

/// Halves of surrogate pairs stay as they are.
pub fn lower_case(units: &[u16]) -> Vec<u16> {
    if let Some(lower) = units.iter().copied().map(lower_unit).collect() {
        return lower;
    }
    let (mut lower, mut run) = (Vec::with_capacity(units.len()), String::new());
    for character in char::decode_utf16(units.iter().copied()) {
        match character {
            Ok(character) => run.push(character),
            Err(half) => {
                lower.extend(std::mem::take(&mut run).to_lowercase().encode_utf16());
                lower.push(half.unpaired_surrogate());
            }
        }
    }
    lower.extend(run.to_lowercase().encode_utf16());
    lower
}

#[inline(always)]
pub fn order(left: &[u16], right: &[u16]) -> Ordering {
    // The lower case of a Σ, or of half a pair, depends on what follows.
    let is_same = |&(one, other): &(&u16, &u16)| one == other && *one < 0xd800 && *one != 0x3a3;
    for (&one, &other) in left.iter().zip(right).filter(|pair| !is_same(pair)) {
        match lower_unit(one).zip(lower_unit(other)) {
            Some((one, other)) if one == other => {}
            Some((one, other)) => return one.cmp(&other),
            None => return order_slowly(left, right),
        }
    }
    left.len().cmp(&right.len())
}

#[cold]
fn order_slowly(left: &[u16], right: &[u16]) -> Ordering {
    lower_case(left).cmp(&lower_case(right))
}

pub fn contains(whole: &[u16], part: &[u16]) -> bool {
    let search = |whole: &[u16], part: &[u16]| {
        let matches = |window: &[u16]| {
            window.iter().zip(part).all(|(one, other)| lower_ascii(*one) == lower_ascii(*other))
        };
        part.is_empty() || whole.windows(part.len()).any(matches)
    };
    if part.len() <= 64 {
        let are_ascii = is_ascii(whole) && is_ascii(part);
        return if are_ascii {
            search(whole, part)
        } else {
            search(&lower_case(whole), &lower_case(part))
        };
    }
    // Rust's search for text takes linear time. Any one-to-one spelling of the units will do.
    let spell = |units| {
        lower_case(units)
            .into_iter()
            .filter_map(|unit| char::from_u32(0x10000 + u32::from(unit)))
            .collect::<String>()
    };
    spell(whole).contains(&spell(part))
}

pub fn is_ascii(units: &[u16]) -> bool {
    units.iter().fold(0, |all, unit| all | unit) < 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_lowered_as_rust_lowers_it() {
        for character in '\0'..='\u{1ffff}' {
            let text = format!("A{character}");
            let [units, lower] =
                [text.clone(), text.to_lowercase()].map(|it| Vec::from_iter(it.encode_utf16()));
            assert_eq!((lower_case(&units), order(&units, &lower)), (lower, Ordering::Equal));
        }
    }
}
