//! The twist solver, on shuffled grids.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use divan::Bencher;
use pillbox::internals::{Random, Tiles};

const SIDES: [i64; 4] = [3, 4, 6, 8];
const GRIDS: u32 = 2000;
/// Holds a grid's side when this program runs itself, to time a solver that has no tables yet.
const COLD_SIDE: &str = "PILLBOX_BENCH_COLD_SIDE";

fn shuffled(side: i64, seed: u32) -> Tiles {
    let mut list: Vec<_> = (1..=side * side).collect();
    let mut random = Random::new(seed, 0);
    for last in 1..list.len() {
        list.swap(last, random.below(last as u64 + 1) as usize);
    }
    Tiles::new(side, side, Some(&list)).expect("a permutation")
}

fn twists(tiles: &Tiles) -> usize {
    black_box(tiles).solve().expect("every grid of this size can be solved").len()
}

/// Returns the milliseconds that the first solve takes in a new process.
fn first_call(side: i64) -> Option<f64> {
    let output = Command::new(std::env::current_exe().ok()?).env(COLD_SIDE, side.to_string()).output().ok()?;
    String::from_utf8(output.stdout).ok()?.lines().last()?.parse().ok()
}

/// If `first_call` started this process, times one solve and returns true.
pub fn answer_cold_start() -> bool {
    let Some(side) = std::env::var(COLD_SIDE).ok().and_then(|side| side.parse().ok()) else { return false };
    let tiles = shuffled(side, 0);
    let start = Instant::now();
    twists(&tiles);
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
    true
}

fn grids(side: i64) -> Vec<Tiles> {
    (0..GRIDS).map(|seed| shuffled(side, seed)).collect()
}

#[divan::bench(args = SIDES, min_time = 2, sample_count = 3, sample_size = 1)]
fn solve_tiles_warm(bencher: Bencher, side: i64) {
    let grids = grids(side);
    bencher.counter(grids.len()).bench_local(|| grids.iter().map(twists).sum::<usize>());
}

pub fn figures() {
    for side in SIDES {
        crate::figure(&format!("solve_tiles_cold, {side} by {side}"), || {
            let cold = (0..5).filter_map(|_| first_call(side)).fold(f64::NAN, f64::min);
            let total: usize = grids(side).iter().map(twists).sum();
            format!("{cold:.0} ms, {:.1} twists on average", total as f64 / f64::from(GRIDS))
        });
    }
}
