//! Where the blocks of a run go. It counts and does not time, so it repeats.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexMap;
use scratchproof_engine::lens::Load;

use super::Places;
use crate::report::table;
use crate::series::grouped;
use crate::{Player, Result};

/// About what Scratch's player gets through in the 25 ms of a frame that it gives to scripts.
const BLOCKS_IN_A_FRAME: u64 = 100_000;
const ROWS: usize = 12;
const FRAMES: usize = 5;

#[derive(Default)]
pub struct Profile {
    frames: u64,
    /// The heaviest first, each with its number.
    heaviest: Vec<(u64, Load)>,
    slow_frames: u64,
}

impl Profile {
    pub fn add_frame(&mut self, player: &mut dyn Player) {
        let load = player.lens().map(|lens| lens.load()).unwrap_or_default();
        // The round in which a limit is passed has no end.
        let load = if load.longest_round == 0 {
            Load { longest_round: load.blocks, ..load }
        } else {
            load
        };
        self.frames += 1;
        self.slow_frames += u64::from(load.longest_round > BLOCKS_IN_A_FRAME);
        self.heaviest.extend((load.blocks > 0).then_some((self.frames, load)));
        self.heaviest.sort_by_key(|(_, load)| Reverse((load.longest_round, load.blocks)));
        self.heaviest.truncate(FRAMES);
    }

    pub fn warning(&self) -> Option<String> {
        let (frame, load) = self.heaviest.first().filter(|_| self.slow_frames > 0)?;
        Some(format!(
            "{} of {} frames would be too slow in Scratch, which runs about {} blocks in a frame; \
             frame {frame} runs {} with no chance to redraw",
            grouped(self.slow_frames),
            grouped(self.frames),
            grouped(BLOCKS_IN_A_FRAME),
            grouped(load.longest_round)
        ))
    }

    pub fn to_text(&self, player: &mut dyn Player) -> Result<String> {
        let (counts, mut places) = (player.block_counts()?, Places::new(player.file()));
        let total: u64 = counts.iter().map(|count| count.blocks_run).sum();
        let counts: Vec<_> =
            counts.into_iter().map(|it| ((it.target, it.block), it.blocks_run)).collect();

        let by_top = sums(counts.iter().map(|(command, blocks)| (places.top(command), *blocks)));
        let scripts = by_top.into_iter().map(|(top, blocks)| {
            let place = places.of(&top);
            let line = place.in_source().map(|line| format!(" ({line})")).unwrap_or_default();
            (format!("{}: {}{line}", place.sprite, place.script), blocks)
        });
        let scripts = shares("custom block or script", scripts, total);
        let lines = sums(counts.iter().map(|(it, blocks)| (places.of(it).to_string(), *blocks)));
        let title = if player.file().source_map().is_some() { "line" } else { "block" };

        let mut frames =
            vec![["frame", "blocks", "in its longest round"].map(String::from).to_vec()];
        let figures = self.heaviest.iter().map(|(frame, it)| [*frame, it.blocks, it.longest_round]);
        frames.extend(figures.map(|row| row.map(grouped).to_vec()));
        let summary =
            format!("{} blocks ran by the end of frame {}", grouped(total), grouped(self.frames));
        Ok([summary, scripts, shares(title, lines, total), table(&frames)].join("\n\n"))
    }
}

/// The largest first.
fn sums<K: Hash + Eq>(counts: impl Iterator<Item = (K, u64)>) -> Vec<(K, u64)> {
    let mut sums = IndexMap::new();
    counts.for_each(|(key, blocks)| *sums.entry(key).or_default() += blocks);
    let mut sums: Vec<(K, u64)> = sums.into_iter().collect();
    sums.sort_by_key(|(_, blocks)| Reverse(*blocks));
    sums
}

fn shares(title: &str, sums: impl IntoIterator<Item = (String, u64)>, total: u64) -> String {
    let row = |name: String, blocks: u64| {
        vec![grouped(blocks), format!("{:.1}%", 100.0 * blocks as f64 / total as f64), name]
    };
    let (mut rows, mut rest) = (vec![["blocks", "share", title].map(String::from).to_vec()], total);
    for (name, blocks) in sums.into_iter().take(ROWS) {
        rows.push(row(name, blocks));
        rest -= blocks;
    }
    rows.extend((rest > 0).then(|| row("all others".to_owned(), rest)));
    table(&rows)
}
