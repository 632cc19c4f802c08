//! Where the blocks of a run go. It counts and does not time, so it repeats.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexMap;
use scratchproof_engine::watch::Load;

use crate::play::Places;
use crate::results::Place;
use crate::{Player, Result};

/// About what Scratch's player gets through in the 25 ms of a frame that it gives to scripts.
pub(crate) const BLOCKS_IN_A_FRAME: u64 = 100_000;
const FRAMES: usize = 5;

#[derive(Default)]
pub struct Profile {
    pub(crate) frames: u64,
    /// The heaviest first, each with its number.
    pub(crate) heaviest: Vec<(u64, Load)>,
    pub(crate) slow_frames: u64,
    /// The blocks run in each script or function, and at each line or block. The largest come first.
    pub(crate) scripts: Vec<(Place, u64)>,
    pub(crate) lines: Vec<(Place, u64)>,
}

impl Profile {
    pub(super) fn add_frame(&mut self, player: &mut dyn Player) {
        let mut load = player.tally().map(|it| std::mem::take(&mut it.load)).unwrap_or_default();
        // The round in which a limit is passed has no end.
        if load.longest_round == 0 {
            load.longest_round = load.blocks;
        }
        self.frames += 1;
        self.slow_frames += u64::from(load.longest_round > BLOCKS_IN_A_FRAME);
        self.heaviest.extend((load.blocks > 0).then_some((self.frames, load)));
        self.heaviest.sort_by_key(|(_, load)| Reverse((load.longest_round, load.blocks)));
        self.heaviest.truncate(FRAMES);
    }

    /// To be called when the run is over.
    pub(super) fn add_places(&mut self, player: &mut dyn Player) -> Result<()> {
        let (counts, mut places) = (player.block_counts()?, Places::new(player.file()));
        let scripts = sums(counts.iter().map(|(it, blocks)| (places.of_script(it), *blocks)));
        self.scripts = scripts.into_iter().map(|((place, _), blocks)| (place, blocks)).collect();
        self.lines = sums(counts.iter().map(|(it, blocks)| (places.of(it).by_line(), *blocks)));
        Ok(())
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
