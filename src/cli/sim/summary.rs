//! The summary that `sim` prints after its games.

use std::collections::BTreeMap;
use std::fmt;

use super::GameResult;
use crate::cli::batch::{Histogram, wilson_interval};
use crate::engine::FRAMES_PER_SECOND;
use crate::lua::printable;

const SEEDS_LISTED: usize = 20;

pub struct SimSummary {
    games: u64,
    pub errors: u64,
    seats: Vec<SeatTotals>,
}

#[derive(Clone, Default)]
struct SeatTotals {
    bot: String,
    /// For each status: how many games ended with it, and the seeds of the first few.
    endings: BTreeMap<&'static str, (u64, Vec<u32>)>,
    frames: Histogram,
    capsules: Histogram,
    score: Histogram,
}

impl SimSummary {
    pub fn new(seats: usize) -> SimSummary {
        SimSummary { games: 0, errors: 0, seats: vec![SeatTotals::default(); seats] }
    }

    pub fn add(&mut self, game: &GameResult) {
        self.games += 1;
        self.errors += u64::from(game.error.is_some());
        for (seat, result) in self.seats.iter_mut().zip(&game.players) {
            seat.bot.clone_from(&result.bot);
            let (count, seeds) = seat.endings.entry(result.status).or_default();
            *count += 1;
            if seeds.len() < SEEDS_LISTED {
                seeds.push(game.seed);
            }
            seat.frames.add(game.frames);
            seat.capsules.add(result.capsules);
            seat.score.add(result.score);
        }
    }
}

impl fmt::Display for SimSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (number, seat) in (1..).zip(&self.seats) {
            let place = if self.seats.len() > 1 { format!("seat {number}, ") } else { String::new() };
            let won = seat.endings.get("won").map_or(0, |(count, _)| *count);
            let (low, high) = wilson_interval(won as f64, self.games as f64);
            let [rate, low, high] = [won as f64 / self.games as f64, low, high].map(|share| 100.0 * share);
            let gap = if number > 1 { "\n" } else { "" };
            let bot = printable(&seat.bot);
            let games = self.games;
            write!(out, "{gap}{place}{bot}: won {won} of {games}, {rate:.2}% (95% interval {low:.2} to {high:.2}%)")?;
            let [frames, capsules, score] =
                [&seat.frames, &seat.capsules, &seat.score].map(|histogram| histogram.median().unwrap_or_default());
            let seconds = frames / f64::from(FRAMES_PER_SECOND);
            write!(out, "\n  medians: {frames} frames ({seconds:.1} s), {capsules} capsules, score {score}")?;
            for (status, (count, seeds)) in seat.endings.iter().filter(|(status, _)| **status != "won") {
                let seeds: Vec<_> = seeds.iter().map(u32::to_string).collect();
                let more = if *count > seeds.len() as u64 { ", ... (--json has them all)" } else { "" };
                write!(out, "\n  {status}: {count}, with seeds {}{more}", seeds.join(", "))?;
            }
        }
        Ok(())
    }
}
