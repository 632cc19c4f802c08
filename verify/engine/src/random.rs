/// The random stream of all engines: xoshiro128**, seeded by SplitMix64. `js/random.js` continues
/// from the same state.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Random {
    pub(super) state: [u32; 4],
}

impl Random {
    /// The stream of this seed.
    pub fn new(mut seed: u64) -> Self {
        let mut split_mix = || {
            seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (seed ^ (seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        };
        let (first, second) = (split_mix(), split_mix());
        Random { state: [first as u32, (first >> 32) as u32, second as u32, (second >> 32) as u32] }
    }

    fn word(&mut self) -> u32 {
        let [a, b, c, d] = self.state;
        let (c, d) = (c ^ a, d ^ b);
        self.state = [a ^ d, b ^ c, c ^ (b << 9), d.rotate_left(11)];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// A number from 0 up to but not including 1, with 53 random bits.
    pub fn fraction(&mut self) -> f64 {
        let (high, low) = (self.word() >> 5, self.word() >> 6);
        (f64::from(high) * 67_108_864.0 + f64::from(low)) / 9_007_199_254_740_992.0
    }
}
