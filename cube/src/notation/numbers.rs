//! The forms that count steps and not cubelets: direction lists and segment lengths.
//!
//! No number in either passes 9, so each digit is a number and separators are optional.

use super::{Mark, nearest_side, wrong_length};
use crate::direction::Direction;
use crate::snake::{SIDES, Snake};
use crate::{Error, Result};

fn is_sign(mark: Mark) -> bool {
    mark.is_dash() || mark.character == '+'
}

/// Whether a sign leads a number, as in `2,-1`. The dashes of `3-2-2` only separate.
pub(super) fn has_sign(marks: &[Mark]) -> bool {
    let is_digit_at = |index: usize, position: usize| {
        let mark = marks.get(index);
        mark.is_some_and(|mark| mark.position == position && mark.character.is_ascii_digit())
    };
    marks.iter().enumerate().any(|(index, &mark)| {
        is_sign(mark)
            && is_digit_at(index + 1, mark.position + 1)
            && !(index > 0 && is_digit_at(index - 1, mark.position - 1))
    })
}

pub(super) fn directions(marks: &[Mark]) -> Result<Snake> {
    const RULE: &str = "a direction is 1, 2, 3, -1, -2 or -3";
    let (mut steps, mut beginnings) = (Vec::<Direction>::new(), Vec::new());
    let mut rest = marks.iter().copied();
    while let Some(mark) = rest.next() {
        let digit = if is_sign(mark) { rest.next().unwrap_or(mark) } else { mark };
        let step = match digit.character.to_digit(10) {
            Some(number @ 1..=3) => Direction::new(number as usize - 1, mark.is_dash()),
            _ => return Err(digit.stray(RULE)),
        };
        if steps.last().is_some_and(|previous| previous.number() == -step.number()) {
            return Err(Error::input(format!(
                "step {}, at position {}, goes straight back into the cubelet before; check its sign",
                steps.len() + 1,
                mark.position
            )));
        }
        steps.push(step);
        beginnings.push(mark);
    }
    let side = nearest_side(|cubelets| cubelets.abs_diff(steps.len() + 1));
    if steps.len() + 1 != side.pow(3) {
        return Err(wrong_length("directions", &beginnings, side, side.pow(3) - 1));
    }
    Ok(Snake::along(side, &steps))
}

pub(super) fn segments(marks: &[Mark]) -> Result<Snake> {
    let length = |mark: &Mark| match mark.character.to_digit(10) {
        Some(length @ 1..) => Ok(length as usize),
        _ => Err(mark.stray("a segment's length is one digit, from 1")),
    };
    let lengths: Vec<usize> =
        marks.iter().filter(|mark| !mark.is_dash()).map(length).collect::<Result<_>>()?;
    for side in SIDES {
        if let Some(segments) = steps_per_segment(&lengths, side) {
            let segment_at_each_step: Vec<usize> = segments
                .into_iter()
                .enumerate()
                .flat_map(|(segment, steps)| std::iter::repeat_n(segment, steps))
                .collect();
            return Ok(Snake::along(side, &segment_at_each_step));
        }
    }
    Err(wrong_sum(&lengths))
}

/// Tells by their sum how the lengths were counted.
fn steps_per_segment(lengths: &[usize], side: usize) -> Option<Vec<usize>> {
    let (sum, cubelets) = (lengths.iter().sum::<usize>(), side.pow(3));
    let mut steps = lengths.to_vec();
    if sum + 1 == cubelets + lengths.len() && !lengths.contains(&1) {
        // Each corner was counted in both of its segments.
        return Some(lengths.iter().map(|length| length - 1).collect());
    }
    if sum == cubelets {
        // Each cubelet was counted once, so one outer segment has a cubelet more than it has
        // steps. That is the first, unless only the last can be.
        let (first, last) = (*lengths.first()?, *lengths.last()?);
        let is_last = first == 1 || (first < side && last == side);
        steps[if is_last { lengths.len() - 1 } else { 0 }] -= 1;
    }
    (steps.iter().sum::<usize>() + 1 == cubelets && !steps.contains(&0)).then_some(steps)
}

fn wrong_sum(lengths: &[usize]) -> Error {
    let (sum, count) = (lengths.iter().sum::<usize>(), lengths.len());
    // A length of 1 shows that corners were not counted twice.
    let has_one = lengths.contains(&1);
    let shared = if has_one { 0 } else { count };
    let side = nearest_side(|cubelets| (cubelets - 1 + shared).abs_diff(sum));
    let steps = side.pow(3) - 1;
    Error::input(format!(
        "wrong length: the {count} segment lengths add up to {sum}. For {side}x{side}x{side} they \
         add up to {} if a corner counts in both of its segments (so that none is 1), or to \
         {steps} if they count steps",
        steps + count
    ))
}
