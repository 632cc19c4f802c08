//! Cuts a path down to the steps that matter.

use super::{Harness, Route, Stop, take_trace};
use crate::Result;
use crate::play::{Held, Move, Session, Spot};

/// More draws than this would be harder to read than a seed.
const MOST_PINNED: usize = 24;

/// The shortest path that is found within about so many `frames` of play, and that still `serves`.
pub(crate) fn shrink(
    harness: &Harness,
    path: Route,
    frames: u64,
    serves: impl Fn(&mut Session, Option<Stop>) -> Result<bool>,
) -> Result<Route> {
    let mut shrinker = Shrinker { harness, best: path, frames_left: frames, serves };
    shrinker.attempt(shrinker.best.moves.clone())?;
    let mut has_pinned = false;
    loop {
        let before = shrinker.best.moves.clone();
        shrinker.drop_stretches()?;
        shrinker.simplify_steps()?;
        shrinker.drop_draws()?;
        if shrinker.best.moves == before && !std::mem::replace(&mut has_pinned, true) {
            shrinker.pin_draws()?;
        }
        if shrinker.best.moves == before {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'a, F> {
    harness: &'a Harness,
    best: Route,
    frames_left: u64,
    serves: F,
}

impl<F: Fn(&mut Session, Option<Stop>) -> Result<bool>> Shrinker<'_, F> {
    fn attempt(&mut self, moves: Vec<Move>) -> Result<bool> {
        if self.frames_left == 0 || self.harness.is_out_of_time() {
            return Ok(false);
        }
        let mut path = Route { seed: self.best.seed, moves: merged(moves) };
        let (mut session, begun, stop) = self.harness.replay(&path)?;
        self.frames_left = self.frames_left.saturating_sub(session.frame() + 1);
        let serves = (self.serves)(&mut session, stop)?;
        if serves {
            path.moves.truncate(begun);
            self.best = path;
        }
        Ok(serves)
    }

    fn replace(&mut self, start: usize, count: usize, new: &[Move]) -> Result<bool> {
        let moves = &self.best.moves;
        self.attempt([&moves[..start], new, &moves[moves.len().min(start + count)..]].concat())
    }

    /// Long stretches first, and then shorter ones at every place. The first step stays, since a
    /// later one of draws would take its place before the first frame.
    fn drop_stretches(&mut self) -> Result<()> {
        let mut length = self.best.moves.len().next_power_of_two();
        while length > 0 {
            let mut start = 1;
            while start < self.best.moves.len() {
                if !self.replace(start, length, &[])? {
                    start += if length > 4 { length } else { 1 };
                }
            }
            length = if length > 4 { length / 2 } else { length - 1 };
        }
        Ok(())
    }

    /// A few draws that are all fixed at the start no longer depend on when each step comes.
    fn pin_draws(&mut self) -> Result<()> {
        let draws = take_trace(&mut self.harness.replay(&self.best)?.0)?.draws;
        let others = self.best.moves.iter().filter(|step| !matches!(step, Move::Draws(_)));
        if (1..=MOST_PINNED).contains(&draws.len()) && self.best.moves.len() > 2 {
            let all = Move::Draws(draws.iter().map(|draw| draw.1).collect());
            self.attempt([all].into_iter().chain(others.cloned()).collect())?;
        }
        Ok(())
    }

    /// Without a draw, the break may come a step sooner.
    fn drop_draws(&mut self) -> Result<()> {
        let mut place = 0;
        while let Some(Move::Draws(results)) = self.best.moves.first()
            && place < results.len().min(MOST_PINNED)
        {
            let fewer = Move::Draws([&results[..place], &results[place + 1..]].concat());
            place += usize::from(!self.replace(0, 1, &[fewer])?);
        }
        Ok(())
    }

    fn simplify_steps(&mut self) -> Result<()> {
        let mut place = 0;
        'places: while place < self.best.moves.len() {
            for (count, simpler) in simpler_forms(&self.best.moves[place..]) {
                if self.replace(place, count, &simpler)? {
                    continue 'places;
                }
            }
            place += 1;
        }
        Ok(())
    }
}

/// What might stand for the first few of these moves, each with how many it replaces.
fn simpler_forms(moves: &[Move]) -> Vec<(usize, Vec<Move>)> {
    let less = |amount: u64| {
        let amounts = [amount / 2, amount * 7 / 8, amount.saturating_sub(1)];
        amounts.into_iter().filter(move |it| (1..amount).contains(it))
    };
    match moves {
        [Move::Wait(frames), ..] => {
            less(*frames).map(|frames| (1, vec![Move::Wait(frames)])).collect()
        }
        [Move::Press { key, times, .. }, rest @ ..] => {
            let mut forms: Vec<_> =
                less(*times).map(|times| (1, vec![Move::taps(key.clone(), times)])).collect();
            // Taps of one key that lie apart may do as well together.
            let is_same =
                |step: &Move| matches!(step, Move::Press { key: other, .. } if other == key);
            if let Some(next @ 1..) = rest.iter().position(is_same) {
                let together = [moves[0].clone(), rest[next].clone()];
                forms.push((next + 2, [&together, &rest[..next]].concat()));
            }
            forms
        }
        [Move::GreenFlag(0), Move::Wait(1), ..] => vec![(2, vec![Move::GreenFlag(1)])],
        [Move::GreenFlag(0), Move::Wait(frames), ..] => {
            vec![(2, vec![Move::GreenFlag(1), Move::Wait(frames - 1)])]
        }
        [Move::HoldWithoutRepeat(key), ..] => vec![(1, vec![Move::Hold(Held::Key(key.clone()))])],
        [Move::Point(at), Move::Hold(Held::Mouse), Move::Release(Held::Mouse), ..] => {
            vec![(3, vec![Move::Click(Spot::Point(*at))])]
        }
        [Move::Hold(held), rest @ ..] => {
            let end = rest.iter().position(|step| *step == Move::Release(held.clone()));
            let between = &rest[..end.unwrap_or(rest.len())];
            let count = between.len() + 2;
            let mut forms = vec![(count, between.to_vec())];
            if let Held::Key(key) = held {
                let taps = |times| Move::taps(key.clone(), times);
                forms.push((count, [&[taps(1)], between].concat()));
                match between {
                    [Move::Wait(frames @ 1..)] => forms.push((count, vec![taps(*frames)])),
                    [] | [_] => forms.push((count, vec![taps(1)])),
                    _ => {}
                }
            }
            forms
        }
        [Move::Draws(results), ..] if !results.is_empty() => {
            let lengths = [0].into_iter().chain(less(results.len() as u64));
            lengths.map(|it| (1, vec![Move::Draws(results[..it as usize].to_vec())])).collect()
        }
        _ => Vec::new(),
    }
}

/// Two waits in a row are one, and so are taps of one key.
pub(super) fn merged(mut moves: Vec<Move>) -> Vec<Move> {
    moves.dedup_by(|later, earlier| match (earlier, later) {
        (Move::Wait(frames), Move::Wait(more)) => {
            *frames += *more;
            true
        }
        (Move::Press { key, times, .. }, Move::Press { key: same, times: more, .. })
            if key == same =>
        {
            *times += *more;
            true
        }
        _ => false,
    });
    moves
}
