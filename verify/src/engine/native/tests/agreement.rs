//! Runs a project on the real VM, in the interpreter and in machine code, and compares.

use super::sketch::{Block, MESSAGES, Part, Sketch};
use crate::engine::Random;
use crate::engine::limits::Limit;
use crate::{Engine, Error, Input, Options, Player, Result, Runner, Watch};

const FRAMES: u32 = 12;
/// Room for two whole warp slices.
const WORK: u64 = 450_000;

fn input(random: &mut Random, is_asking: bool) -> Option<Input> {
    let mut below = |count: u32| (random.fraction() * f64::from(count)) as usize;
    let key = ["a", "space", "up arrow"][below(3)].to_owned();
    Some(match below(24) {
        0..=11 if is_asking => Input::Answer(["5", "yes", ""][below(3)].to_owned()),
        0..=2 => Input::KeyDown(key),
        3 => Input::KeyUp(key),
        4..=6 => Input::Mouse {
            x: below(60) as f64 - 20.0,
            y: below(40) as f64 - 20.0,
            down: below(2) == 0,
        },
        7 => Input::Broadcast(MESSAGES[below(3)].to_uppercase()),
        8 if below(3) == 0 => Input::GreenFlag,
        _ => return None,
    })
}

/// All that can be seen of a run, a line for each part of each frame.
fn transcript(
    player: &mut dyn Player,
    seed: u64,
    takes_input: bool,
    with_picture: bool,
) -> (Vec<String>, Result<()>) {
    let mut lines = Vec::new();
    let mut play = || {
        let mut random = Random::new(seed);
        player.send(Input::GreenFlag)?;
        for number in 0..FRAMES {
            let (frame, mut state) = (player.step()?, player.state()?);
            let targets = std::mem::take(&mut state.targets);
            lines.push(format!("{state:?} {frame:?}"));
            lines.extend(targets.iter().map(|target| {
                format!("frame {number}: {}", serde_json::to_string(target).unwrap())
            }));
            input(&mut random, frame.question.is_some())
                .filter(|_| takes_input)
                .map_or(Ok(()), |input| player.send(input))?;
        }
        lines.push(format!("{:?}", player.block_counts()?));
        if with_picture {
            lines.push(format!(
                "picture {}",
                crate::report::sha256(&player.screenshot()?.to_png()?)
            ));
        }
        Ok(())
    };
    let ending = play();
    (lines, ending)
}

/// The first thing in which the native engine differs from the real VM. Seed 0 gives no input.
pub fn difference(sketch: &Sketch, seed: u64) -> Option<String> {
    let (file, with_picture) = (sketch.file(), seed % 32 == 1);
    let mut options =
        Options::default().work_budget(WORK).count_blocks(seed % 4 == 3).pictures(with_picture);
    options.watch = (seed % 8 == 2).then(|| Watch::new("c", &["a"], &[]));
    let run = |engine, compile_at_once| {
        let runner =
            Runner::new(&file, engine, Options { compile_at_once, ..options.clone() }).unwrap();
        transcript(runner.start(seed).unwrap().as_mut(), seed, seed != 0, with_picture)
    };
    let (expected, real_ending) = run(Engine::Node, false);
    [false, true].into_iter().find_map(|compile_at_once| {
        let (seen, ending) = run(Engine::Native, compile_at_once);
        let engine = if compile_at_once { "machine code" } else { "interpreter" };
        if let Some((real, ours)) = expected.iter().zip(&seen).find(|(real, ours)| real != ours) {
            let same =
                real.chars().zip(ours.chars()).take_while(|(one, other)| one == other).count();
            let [real, ours] = [real, ours].map(|line| {
                format!(
                    "{line:.36}… {}",
                    line.chars().skip(same.saturating_sub(90)).take(200).collect::<String>()
                )
            });
            return Some(format!("scratch-vm has\n  {real}\nbut the {engine} has\n  {ours}"));
        }
        // The engines may notice a spent budget a frame apart.
        let is_over_budget = [&ending, &real_ending].contains(&&Err(Error::from(Limit::Work)));
        (ending != real_ending && !is_over_budget)
            .then(|| format!("scratch-vm ends in {real_ending:?}, but the {engine} in {ending:?}"))
    })
}

/// Drops scripts and blocks for as long as a difference remains.
pub fn shrink(mut sketch: Sketch, seed: u64) -> Sketch {
    let mut skipped = 0;
    loop {
        let (mut smaller, mut countdown) = (sketch.clone(), skipped);
        let has_dropped = smaller.0.iter_mut().any(|scripts| {
            drop_one(scripts, 0, &mut countdown)
                || scripts.iter_mut().any(|script| drop_block(script, 1, &mut countdown))
        });
        if !has_dropped {
            return sketch;
        } else if difference(&smaller, seed).is_some() {
            sketch = smaller;
        } else {
            skipped += 1;
        }
    }
}

/// Drops the item that `countdown` reaches, counting from `first`.
fn drop_one<T>(items: &mut Vec<T>, first: usize, countdown: &mut usize) -> bool {
    let is_here = first + *countdown < items.len();
    if is_here {
        items.remove(first + *countdown);
    } else {
        *countdown -= items.len() - first;
    }
    is_here
}

fn drop_block(stack: &mut Vec<Block>, first: usize, countdown: &mut usize) -> bool {
    drop_one(stack, first, countdown)
        || stack.iter_mut().flat_map(|block| &mut block.parts).any(|part| match part {
            Part::Stack(inner) => drop_block(inner, 0, countdown),
            _ => false,
        })
}
