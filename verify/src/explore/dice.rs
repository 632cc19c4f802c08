use scratchproof_engine::Random;

/// The search's own random choices.
pub(super) struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(Random::new(seed))
    }

    pub fn fraction(&mut self) -> f64 {
        self.0.fraction()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.fraction() < share
    }

    /// From 1 to 2 to this power, with each octave equally likely.
    pub fn amount(&mut self, octaves: usize) -> usize {
        let least = 1 << self.below(octaves);
        least + self.below(least)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// The index of one of the weights.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.fraction() * weights.clone().sum::<f64>();
        weights.into_iter().position(|weight| {
            left -= weight;
            left < 0.0
        })
    }
}
