//! Makes up the next few moves of a player who knows the controls and nothing else.

use scratchproof_engine::instruments::{Sighting, Snapshot};
use scratchproof_engine::watch::Trace;

use super::controls::Controls;
use super::dice::Dice;
use crate::Scalar;
use crate::play::{Held, Move, Slider, Spot, position};
use crate::results::Factor;

/// The longest wait in one move, so that a search sees what happens on the way.
pub(super) const LONG_WAIT: u64 = 30;
const PLAIN_ANSWERS: [&str; 10] =
    ["", "0", "1", "2", "5", "-1", "100", "yes", "no", "Some long answer"];

/// A few moves that belong together. No key stays down after them.
pub(super) fn gesture(
    controls: &Controls,
    seen: &Snapshot,
    sliders: &[Slider],
    dice: &mut Dice,
) -> Vec<Move> {
    let share = |is_used: bool, weight: f64| if is_used { weight } else { 0.0 };
    let has_keys = !controls.keys.is_empty();
    let polls_keys = controls.keys.iter().any(|key| controls.is_polled(key));
    let weights = [
        1.0,
        share(has_keys, 2.0),
        share(has_keys, if polls_keys { 5.0 } else { 0.5 }),
        share(has_keys && !controls.words.is_empty(), 0.1),
        share(!controls.clicks.is_empty(), 4.0),
        share(controls.reads_mouse, 4.0),
        share(controls.polls_button, 2.0),
        share(!controls.draggable.is_empty(), 0.5),
        share(controls.factors.contains(&Factor::GreenFlag), 0.15),
        share(controls.factors.contains(&Factor::StopSign), 0.05),
        share(!controls.loudness.is_empty(), 2.0),
        share(!sliders.is_empty(), 2.0),
    ];
    let wait = Move::Wait(dice.amount(5) as u64);
    let key = |dice: &mut Dice| controls.keys[dice.below(controls.keys.len())].clone();
    match dice.weighted(weights.into_iter()) {
        Some(1) => vec![Move::taps(key(dice), 1)],
        Some(2) => {
            let mut keys = vec![key(dice)];
            keys.extend(Some(key(dice)).filter(|other| *other != keys[0] && dice.chance(0.4)));
            let keys = keys.into_iter().map(Held::Key);
            keys.clone().map(Move::Hold).chain([wait]).chain(keys.map(Move::Release)).collect()
        }
        Some(3) => {
            let letters = controls.words[dice.below(controls.words.len())].to_lowercase();
            let keys = letters.chars().map(String::from).filter(|key| controls.keys.contains(key));
            keys.map(|key| Move::taps(key, 1)).collect()
        }
        Some(4) => {
            Vec::from_iter(dice.pick(&controls.clicks).map(|it| click(controls, it, seen, dice)))
        }
        Some(5) => point(controls, seen, dice).map(Move::Point).into_iter().chain([wait]).collect(),
        Some(6) => {
            let (from, to) = (point(controls, seen, dice), point(controls, seen, dice));
            let stroke = to.filter(|_| dice.chance(0.3)).map(|to| [Move::Point(to), Move::Wait(2)]);
            let press = from.map(Move::Point).into_iter().chain([Move::Hold(Held::Mouse), wait]);
            press.chain(stroke.into_iter().flatten()).chain([Move::Release(Held::Mouse)]).collect()
        }
        Some(7) => {
            let both = dice.pick(&controls.draggable).cloned().zip(point(controls, seen, dice));
            both.map(|(sprite, to)| Move::Drag { sprite, to }).into_iter().collect()
        }
        Some(8) => vec![Move::GreenFlag(1)],
        Some(9) => vec![Move::StopSign, wait],
        Some(10) => {
            let level = controls.loudness.iter().nth(dice.below(controls.loudness.len()));
            level.map(|&it| Move::Loudness(it.into())).into_iter().chain([wait]).collect()
        }
        Some(11) => {
            let slider = &sliders[dice.below(sliders.len())];
            let share = [0.0, 1.0, dice.fraction(), dice.fraction()][dice.below(4)];
            let to = slider.value((share * (slider.positions() - 1.0)).round());
            vec![Move::Slide { variable: slider.label.clone(), to }, wait]
        }
        _ => vec![wait],
    }
}

fn on_stage([x, y]: [f64; 2]) -> [f64; 2] {
    [x.round().clamp(-240.0, 240.0) + 0.0, y.round().clamp(-180.0, 180.0) + 0.0]
}

/// A click by name reaches only the front clone, so some go to the others.
fn click(controls: &Controls, place: &Spot, seen: &Snapshot, dice: &mut Dice) -> Move {
    let other = match place {
        _ if controls.are_clicks_given => None,
        Spot::Point(_) => point(controls, seen, dice).filter(|_| controls.reads_mouse),
        Spot::Sprite(name) => {
            let is_clone =
                |it: &&Sighting| it.state.is_clone && it.state.visible && it.state.name == *name;
            let clones: Vec<_> = seen.sightings.iter().filter(is_clone).collect();
            dice.pick(&clones).map(|clone| on_stage(position(clone)))
        }
    };
    Move::Click(other.filter(|_| dice.chance(0.7)).map_or_else(|| place.clone(), Spot::Point))
}

/// Anywhere, or on or near a sprite.
fn point(controls: &Controls, seen: &Snapshot, dice: &mut Dice) -> Option<[f64; 2]> {
    let shown: Vec<_> =
        seen.sightings.iter().filter(|it| it.state.visible && !it.state.is_stage).collect();
    if controls.are_clicks_given {
        return match dice.pick(&controls.clicks)? {
            Spot::Point(point) => Some(*point),
            Spot::Sprite(name) => {
                shown.iter().find(|it| it.state.name == *name).map(|it| on_stage(position(it)))
            }
        };
    }
    let (centre, reach) = match dice.pick(&shown).filter(|_| dice.chance(0.6)) {
        Some(sprite) => (position(sprite), [[0.0, 40.0, 120.0][dice.below(3)]; 2]),
        None => ([0.0; 2], [250.0, 190.0]),
    };
    Some(on_stage([0, 1].map(|axis| centre[axis] + reach[axis] * (2.0 * dice.fraction() - 1.0))))
}

/// `wanted` is what the project compared a trial answer with.
pub(super) fn answer(controls: &Controls, wanted: &[Scalar], dice: &mut Dice) -> Option<String> {
    if let Some(allowed) = &controls.answers {
        return dice.pick(allowed).cloned();
    }
    Some(match dice.pick(wanted).filter(|_| dice.chance(0.8)) {
        Some(Scalar::Number(number)) => Scalar::Number(nudged(*number, dice)).to_string(),
        Some(text) => text.to_string(),
        None if !controls.words.is_empty() && dice.chance(0.5) => {
            controls.words[dice.below(controls.words.len())].clone()
        }
        None if dice.chance(0.3) => dice.amount(7).to_string(),
        None => PLAIN_ANSWERS[dice.below(PLAIN_ANSWERS.len())].to_owned(),
    })
}

/// The draws of a trial up to one of them, which gets another result.
pub(super) fn luck(trial: &Trace, dice: &mut Dice) -> Option<Move> {
    let wish = dice.pick(&trial.wanted_draws).filter(|_| dice.chance(0.7));
    let index = wish.map_or_else(|| dice.below(trial.draws.len()), |wish| wish.0);
    let (range, _) = trial.draws.get(index)?;
    let between = range.low + dice.fraction() * (range.high - range.low);
    let wanted =
        wish.map_or([range.low, range.high, between][dice.below(3)], |wish| nudged(wish.1, dice));
    let result = if range.are_whole { wanted.round() } else { wanted }.clamp(range.low, range.high);
    let results: Vec<_> =
        trial.draws[..index].iter().map(|draw| draw.1).chain([result + 0.0]).collect();
    (range.has(result) && results.iter().all(|it| it.is_finite())).then_some(Move::Draws(results))
}

/// A comparison may want the number itself, or one just beside it.
fn nudged(number: f64, dice: &mut Dice) -> f64 {
    number + [0.0, 0.0, 0.0, 0.0, 1.0, -1.0][dice.below(6)]
}
