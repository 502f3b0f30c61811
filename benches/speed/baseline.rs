//! The engine beside the bare bitboard in `../shared/bench`, when that folder is there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::bottles::{Pass, locking, reaching};

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/bench")
}

/// The baseline's two rates, in millions a second: lock and resolve, and reach.
fn their_rates() -> Option<[f64; 2]> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baseline");
    let source = Some(folder().join("baseline.rs")).filter(|source| source.exists())?;
    Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).args([&program, &source]).status().ok()?;
    let output =
        String::from_utf8(Command::new(program).arg(folder().join("bottles.txt")).output().ok()?.stdout).ok()?;
    let words: Vec<_> = output.split_whitespace().collect();
    let rates = words.windows(2).filter(|pair| pair[1].starts_with("M/s")).filter_map(|pair| pair[0].parse().ok());
    rates.collect::<Vec<_>>().try_into().ok()
}

/// That of the fastest pass. It is timed here because divan prints its results and does not return them.
fn our_rate(pass: &Pass) -> f64 {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_secs(2) {
        let start = Instant::now();
        (pass.run)();
        best = best.min(start.elapsed());
    }
    pass.items as f64 / best.as_secs_f64() / 1e6
}

/// Ours and the baseline take turns, so that a busy moment cannot favour either.
fn ratio(pass: &Pass, which: usize) -> String {
    let (mut ours, mut theirs) = (0.0, 0.0);
    for _ in 0..3 {
        let Some(rates) = their_rates() else { return "not measured: there is no baseline".into() };
        (ours, theirs) = (our_rate(pass).max(ours), rates[which].max(theirs));
    }
    format!("{ours:.1} M/s, {:.2} of the baseline's {theirs:.1}", ours / theirs)
}

pub fn figures() {
    crate::figure("lock_and_resolve_beside_baseline", || ratio(&locking(), 0));
    crate::figure("placements_beside_baseline", || ratio(&reaching(), 1));
}
