//! Reads a snake in any of the ways that people write one.

mod numbers;

use std::str::FromStr;

use super::puzzles;
use super::snake::{SIDES, Snake};
use crate::{Error, Result};
use scratchproof_base::nearest;

/// A character that is no separator.
#[derive(Clone, Copy)]
struct Mark {
    character: char,
    /// Its place in the text, in characters from 1.
    position: usize,
}

impl Mark {
    fn stray(self, rule: &str) -> Error {
        let character = self.character.escape_debug();
        Error::input(format!("stray character `{character}` at position {}: {rule}", self.position))
    }

    fn is_dash(self) -> bool {
        matches!(self.character, '-' | '−' | '–')
    }

    fn is_turn(self) -> bool {
        matches!(self.character, '1' | 'c' | 'C')
    }
}

impl FromStr for Snake {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text)
    }
}

/// The form is told by what most of the text looks like, so that one slip is reported as a slip
/// and not as a fault in another form.
fn parse(text: &str) -> Result<Snake> {
    if let Some(snake) = puzzles::named(text) {
        return Ok(snake);
    }
    let marks = marks(text);
    if marks.is_empty() {
        return Err(Error::input(
            "the snake is empty; give its sequence of 0s and 1s, its segment lengths or its name",
        ));
    }
    if is_mostly_letters(&marks) {
        let kinds = count(&marks, |character| "escESC".contains(character));
        if 2 * kinds <= count(&marks, char::is_alphabetic) {
            return Err(unknown_name(text));
        }
        return whole_snake(&cubelets(&marks)?);
    }
    if is_sequence(&marks) {
        return whole_snake(&cubelets(&marks)?);
    }
    if numbers::has_sign(&marks) { numbers::directions(&marks) } else { numbers::segments(&marks) }
}

/// The first digits of a snake that fills a cube of this side.
pub(super) fn parse_prefix(text: &str, side: usize) -> Result<String> {
    let cubelets = cubelets(&marks(text))?;
    if cubelets.is_empty() {
        return Err(Error::input("the prefix is empty; give the first digits, such as 00111"));
    }
    if cubelets.len() > side.pow(3) {
        return Err(wrong_length("cubelets", &cubelets, side, side.pow(3)));
    }
    check_ends(&cubelets, side.pow(3))?;
    Ok(cubelets.iter().map(|cubelet| if cubelet.is_turn() { '1' } else { '0' }).collect())
}

fn marks(text: &str) -> Vec<Mark> {
    text.chars()
        .enumerate()
        .filter(|&(_, character)| !is_separator(character))
        .map(|(index, character)| Mark { character, position: index + 1 })
        .collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;[](){}'\"`‘’“”\u{feff}".contains(character)
}

fn count(marks: &[Mark], is_wanted: impl Fn(char) -> bool) -> usize {
    marks.iter().filter(|mark| is_wanted(mark.character)).count()
}

fn is_mostly_letters(marks: &[Mark]) -> bool {
    count(marks, char::is_alphabetic) > count(marks, |character| character.is_ascii_digit())
}

fn is_sequence(marks: &[Mark]) -> bool {
    let zeros = count(marks, |character| character == '0');
    let ones = count(marks, |character| character == '1');
    let larger = count(marks, |character| matches!(character, '2'..='9'));
    if zeros == 0 && larger == 0 {
        // A chain of nothing but corners, counted in steps, is a list of 1s.
        return !SIDES.iter().any(|side| side.pow(3) == ones + 1);
    }
    zeros > larger || marks.first().is_some_and(|mark| mark.character == '0')
}

/// The digits of a sequence, or the letters that stand for them.
fn cubelets(marks: &[Mark]) -> Result<Vec<Mark>> {
    let (allowed, rule) = if is_mostly_letters(marks) {
        ("escESC", "the letters are E (end), S (straight) and C (corner)")
    } else {
        ("01", "a sequence has only 0 (straight or end) and 1 (turn)")
    };
    let checked = |&mark: &Mark| {
        if allowed.contains(mark.character) { Ok(mark) } else { Err(mark.stray(rule)) }
    };
    marks.iter().filter(|mark| !mark.is_dash()).map(checked).collect()
}

fn whole_snake(cubelets: &[Mark]) -> Result<Snake> {
    let side = nearest_side(|size| size.abs_diff(cubelets.len()));
    if cubelets.len() != side.pow(3) {
        return Err(wrong_length("cubelets", cubelets, side, side.pow(3)));
    }
    check_ends(cubelets, cubelets.len())?;
    let turns =
        cubelets.iter().fold(0_u64, |turns, cubelet| (turns << 1) | u64::from(cubelet.is_turn()));
    Ok(Snake::new(side, turns))
}

/// Checks the first `cubelets` of a chain that has `length` in all.
fn check_ends(cubelets: &[Mark], length: usize) -> Result<()> {
    for (index, cubelet) in cubelets.iter().enumerate() {
        let is_end = index == 0 || index + 1 == length;
        let Mark { character, position } = *cubelet;
        let fault = if is_end && cubelet.is_turn() {
            "is a turn, but an end of the chain cannot turn; write 0 or E there"
        } else if !is_end && character.eq_ignore_ascii_case(&'e') {
            "is marked as an end, but the chain goes on; write S or C there"
        } else {
            continue;
        };
        return Err(Error::input(format!(
            "cubelet {}, at position {position}, {fault}",
            index + 1
        )));
    }
    Ok(())
}

/// The side of the cube whose number of cubelets is at the least `distance`.
fn nearest_side(distance: impl Fn(usize) -> usize) -> usize {
    SIDES.into_iter().min_by_key(|side| distance(side.pow(3))).unwrap_or(SIDES[0])
}

fn wrong_length(things: &str, given: &[Mark], side: usize, wanted: usize) -> Error {
    let place = match given.get(wanted) {
        Some(extra) => {
            format!("{} too many from position {}", given.len() - wanted, extra.position)
        }
        None => {
            let last = given.last().map_or(0, |mark| mark.position);
            format!("it stops {} short at position {last}", wanted - given.len())
        }
    };
    Error::input(format!(
        "wrong length: a {side}x{side}x{side} snake has {wanted} {things}, but this has {}; {place}",
        given.len()
    ))
}

fn unknown_name(text: &str) -> Error {
    const LONGEST_QUOTE: usize = 40;
    let quote: String = text.trim().chars().take(LONGEST_QUOTE).collect();
    let names = puzzles::names();
    let guess = nearest(&quote, names).map_or(String::new(), |it| format!(" Did you mean `{it}`?"));
    Error::input(format!(
        "`{quote}` is neither a snake nor the name of a puzzle.{guess} The puzzles are {}.",
        names.join(", ")
    ))
}

#[cfg(test)]
mod tests;
