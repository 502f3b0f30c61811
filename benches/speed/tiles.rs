//! The twist solver, on shuffled grids.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use crate::engine::{Random, Tiles};
use crate::measure::{Bench, best_seconds};

const GRIDS: u32 = 2000;
/// Holds a grid's side when this program runs itself, to time a solver that has no tables yet.
const COLD_SIDE: &str = "PILLBOX_BENCH_COLD_SIDE";

fn shuffled(side: i64, seed: u32) -> Tiles {
    let (mut list, mut random): (Vec<_>, _) = ((1..=side * side).collect(), Random::new(seed, 0));
    (1..list.len()).for_each(|last| list.swap(last, random.below(last as u64 + 1) as usize));
    Tiles::new(side, side, Some(&list)).expect("a permutation")
}

fn twists(tiles: &Tiles) -> usize {
    black_box(tiles).solve().expect("every grid of this size can be solved").len()
}

/// In milliseconds, in a process of its own.
fn first_call(side: i64) -> Option<f64> {
    let output = Command::new(std::env::current_exe().ok()?)
        .arg("no other figure")
        .env(COLD_SIDE, side.to_string())
        .output()
        .ok()?;
    String::from_utf8(output.stdout).ok()?.lines().last()?.parse().ok()
}

pub fn run(bench: &Bench) {
    if let Some(side) = std::env::var(COLD_SIDE).ok().and_then(|side| side.parse().ok()) {
        let (tiles, start) = (shuffled(side, 0), Instant::now());
        twists(&tiles);
        return println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    for side in [3, 4, 6, 8] {
        let name = format!("solve tiles, {side} by {side}");
        bench.figure(&name, || {
            let cold = (0..5).filter_map(|_| first_call(side)).fold(f64::NAN, f64::min);
            let (grids, mut total): (Vec<_>, _) = ((0..GRIDS).map(|seed| shuffled(side, seed)).collect(), 0);
            let warm = best_seconds(|| total = grids.iter().map(twists).sum()) * 1e6 / f64::from(GRIDS);
            format!("{cold:.0} ms cold, {warm:.1} µs warm, {:.1} twists on average", total as f64 / f64::from(GRIDS))
        });
    }
}
