//! A script's weights: the value of each feature and each event.

use std::rc::Rc;

use super::features::{CONTACTS, FeatureCounts, contacts, grid_features};
use super::{FEATURES, ValueNetwork};
use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;

#[derive(Clone, Debug)]
pub struct Weights {
    features: [f64; FEATURES.len()],
    contacts: Option<[f64; CONTACTS.len()]>,
    /// The network's value of a bottle is added to that of the features.
    pub network: Option<Rc<ValueNetwork>>,
    pub(super) frames: f64,
    pub(super) combo: f64,
    pub(super) won: f64,
    pub(super) lost: f64,
    pub(super) attack: f64,
    pub(super) tucked_rows: f64,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights {
            features: [0.0; FEATURES.len()],
            contacts: None,
            network: None,
            frames: 0.0,
            combo: 0.0,
            won: 0.0,
            lost: 0.0,
            attack: 0.0,
            tucked_rows: 0.0,
        }
    }
}

impl Weights {
    /// The weights of what happens on the way to a bottle.
    pub const EVENTS: &[&str] = &["frames", "combo", "won", "lost", "attack", "tucked_rows"];
    /// Small enough that no sum overflows.
    pub const LARGEST: f64 = 1e15;

    pub fn names() -> impl Iterator<Item = &'static str> {
        FEATURES.iter().chain(Weights::EVENTS).chain(CONTACTS).copied()
    }

    pub fn named(&mut self, name: &str) -> Option<&mut f64> {
        if let Some(index) = CONTACTS.iter().position(|known| *known == name) {
            return Some(&mut self.contacts.get_or_insert_default()[index]);
        }
        let events =
            [&mut self.frames, &mut self.combo, &mut self.won, &mut self.lost, &mut self.attack, &mut self.tucked_rows];
        self.features.iter_mut().chain(events).nth(Weights::names().position(|known| known == name)?)
    }

    /// `tagged` holds the cells where a virus has a tag. `time_scale` comes from `timing.rs`.
    #[inline(always)]
    pub(super) fn of_grid<B: Bits, const C: usize, const T: usize>(
        &self,
        grid: &Grid<B, C, T>,
        tagged: B,
        time_scale: f32,
    ) -> f64 {
        let counts = grid_features(grid, tagged);
        let mut features = self.of_features(&counts);
        if let Some(network) = &self.network {
            features += f64::from(network.value(&network.input(grid, &counts), time_scale));
        }
        let Some(weights) = &self.contacts else { return features };
        weights.iter().zip(contacts(grid)).fold(features, |sum, (weight, count)| sum + weight * f64::from(count))
    }

    /// The terms are added in a fixed order, so that every machine gets the same bits.
    #[inline(always)]
    pub(super) fn of_features(&self, counts: &FeatureCounts) -> f64 {
        let mut sums = [0.0; 4];
        for (weights, counts) in self.features.chunks(4).zip(counts.chunks(4)) {
            for ((sum, weight), &count) in sums.iter_mut().zip(weights).zip(counts) {
                *sum += weight * f64::from(count);
            }
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}
