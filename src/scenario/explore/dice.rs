//! The random choices of a search. They use whole numbers only, and so are the same on every platform.

use crate::engine::Random;

#[derive(Clone)]
pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u32, stream: u64) -> Dice {
        Dice(Random::new(seed, stream))
    }

    /// Both ends are included.
    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.below(u64::from(most.saturating_sub(least)) + 1) as u32
    }

    /// As [`Dice::between`], but each number of binary digits is equally likely, so small numbers are common.
    pub fn spread(&mut self, least: u32, most: u32) -> u32 {
        let most = most.max(least);
        let digits = self.between(least.max(1).ilog2(), most.max(1).ilog2());
        let lowest = if digits == 0 { least } else { least.max(1 << digits) };
        self.between(lowest, most.min(((2u64 << digits) - 1) as u32))
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.between(1, chances) == 1
    }

    /// There must be at least one item.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.0.below(items.len() as u64) as usize]
    }

    /// Returns an index, each as often as its weight says. Returns `None` if every weight is 0.
    pub fn weighted(&mut self, weights: &[u64]) -> Option<usize> {
        let total = Some(weights.iter().sum()).filter(|&total| total > 0)?;
        let mut left = self.0.below(total);
        weights.iter().position(|&weight| {
            let is_chosen = left < weight;
            left = left.saturating_sub(weight);
            is_chosen
        })
    }
}
