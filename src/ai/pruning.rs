//! Finds a capsule's best placement without valuing them all.
//!
//! A search meets many bottles that differ in only a few columns. A placement gains about the same in each of them, so
//! its gain is remembered by the cells around it. One that was far behind is not valued again.

use crate::engine::bottle::bits::Bits;
use crate::engine::bottle::grid::Grid;
use crate::engine::{Body, Capsule, Dir};

/// A new gain replaces any other in its slot.
const SLOTS: usize = 1 << 12;

pub struct Pruning {
    /// A placement is skipped if its remembered gain is more than this below the best gain so far.
    margin: f64,
    /// The hash of a placement's surroundings, and its gain.
    gains: Vec<(u64, f64)>,
    /// The placements of one capsule, each with its hash and remembered gain. It is kept to save allocations.
    candidates: Vec<(Capsule, u64, f64)>,
}

/// Hashes a pair's colours and position, its columns, and the cells beside it.
#[inline]
fn surroundings<B: Bits, const C: usize, const T: usize>(grid: &Grid<B, C, T>, at: &Capsule) -> Option<u64> {
    let Body::Pair(pair) = at.body else { return None };
    let is_flat = pair.dir == Dir::Horizontal;
    let columns = if is_flat { 3_u16 } else { 1 } << (at.x - 1);
    let row = B::top_rows(1) << ((at.y - 1) as u32 * B::STRIDE);
    let beside = B::columns(columns << 1 | columns << 2 | columns >> 1 | columns >> 2);
    let near = B::columns(columns) | beside & if is_flat { row } else { row | row.up() };
    let position = u64::from(B::index(at.x, at.y)) << 1 | u64::from(is_flat);
    let seed = (position * 8 + pair.colors[0].number() as u64) * 8 + pair.colors[1].number() as u64;
    Some(grid.colors().iter().fold(seed, |hash, &plane| (plane & near).hashed(hash)))
}

fn slot(hash: u64) -> usize {
    (hash >> 32) as usize % SLOTS
}

impl Pruning {
    /// With an infinite margin, nothing is skipped.
    pub fn new(margin: f64) -> Pruning {
        let slots = if margin.is_finite() { SLOTS } else { 0 };
        Pruning { margin, gains: vec![(0, f64::INFINITY); slots], candidates: Vec::new() }
    }

    /// Calls `gain` for each of `placements` that may be the best. A placement that clears anything is never skipped.
    #[inline]
    pub fn try_promising<B: Bits, const C: usize, const T: usize>(
        &mut self,
        grid: &Grid<B, C, T>,
        placements: &[Capsule],
        mut gain: impl FnMut(&Capsule) -> f64,
    ) {
        let mut best = f64::NEG_INFINITY;
        self.candidates.clear();
        for at in placements {
            let is_quiet = || { *grid }.place(at).is_some_and(|outcome| outcome.runs == 0);
            match if self.margin.is_finite() && is_quiet() { surroundings(grid, at) } else { None } {
                Some(hash) => {
                    let (known, remembered) = self.gains[slot(hash)];
                    self.candidates.push((*at, hash, if known == hash { remembered } else { f64::INFINITY }));
                }
                None => best = best.max(gain(at)),
            }
        }
        while let Some(most) = (0..self.candidates.len())
            .max_by(|&one, &other| self.candidates[one].2.total_cmp(&self.candidates[other].2))
        {
            let (at, hash, remembered) = self.candidates.swap_remove(most);
            if remembered < best - self.margin {
                return;
            }
            let gain = gain(&at);
            self.gains[slot(hash)] = (hash, gain);
            best = best.max(gain);
        }
    }
}
