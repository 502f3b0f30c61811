//! The results, as tables or as JSON.

use std::fmt;

use serde::Serialize;

use super::rating::{Rating, ratings};
use super::results::{ArenaResults, BotPair};
use super::sprt::{Sprt, Verdict};
use crate::engine::sort_by_key;
use crate::lua::printable;

#[derive(Serialize)]
pub struct ArenaReport<'a> {
    seeds: u64,
    pairs: Vec<PairReport<'a>>,
    /// The bot whose rating is 0.
    anchor: &'a str,
    /// The strongest first.
    ratings: Vec<RatingReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Sprt>,
}

#[derive(Serialize)]
struct PairReport<'a> {
    games: u64,
    draws: u64,
    timeouts: u64,
    errors: u64,
    players: [SideReport<'a>; 2],
}

#[derive(Serialize)]
struct SideReport<'a> {
    bot: &'a str,
    wins: u64,
    win_rate: f64,
    interval: [f64; 2],
}

#[derive(Serialize)]
struct RatingReport<'a> {
    bot: &'a str,
    elo: i64,
    margin: i64,
}

impl<'a> ArenaReport<'a> {
    pub fn new(names: &'a [String], results: &ArenaResults, sprt: Option<Sprt>) -> ArenaReport<'a> {
        let rated = |(bot, Rating { elo, margin }): (&'a String, Rating)| RatingReport {
            bot,
            elo: elo.round() as i64,
            margin: margin.round() as i64,
        };
        let mut ratings: Vec<_> = names.iter().zip(ratings(results)).map(rated).collect();
        sort_by_key(&mut ratings, |rating| -rating.elo);
        let pairs = results.pairs.iter().map(|pair| PairReport::new(names, pair)).collect();
        ArenaReport { seeds: results.seeds, pairs, anchor: &names[0], ratings, sprt }
    }
}

impl<'a> PairReport<'a> {
    fn new(names: &'a [String], pair: &BotPair) -> PairReport<'a> {
        let rounded = |share: f64| (share * 1e6).round() / 1e6;
        let players = [0, 1].map(|side| SideReport {
            bot: &names[pair.bots[side]],
            wins: pair.wins[side],
            win_rate: rounded(pair.win_rate(side)),
            interval: <[f64; 2]>::from(pair.win_interval(side)).map(rounded),
        });
        PairReport { games: pair.games(), draws: pair.draws, timeouts: pair.timeouts, errors: pair.errors, players }
    }
}

impl fmt::Display for ArenaReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = self.ratings.iter().map(|rating| printable(rating.bot).chars().count()).max().unwrap_or(0);
        for PairReport { games, draws, timeouts, errors, players } in &self.pairs {
            let [first, second] = players.each_ref().map(|side| printable(side.bot));
            let errors = if *errors > 0 { format!(", errors {errors}") } else { String::new() };
            writeln!(out, "{first} v {second}: {games} games, draws {draws}, timeouts {timeouts}{errors}")?;
            for SideReport { bot, wins, win_rate, interval: [low, high] } in players {
                let [rate, low, high] = [win_rate, low, high].map(|share| 100.0 * share);
                let bot = printable(bot);
                let digits = games.to_string().len();
                writeln!(out, "  {bot:width$}  won {wins:digits$}, {rate:5.1}% (95% interval {low:.1} to {high:.1}%)")?;
            }
        }
        if self.pairs.iter().all(|pair| pair.errors == pair.games) {
            return write!(out, "\nEvery game has failed, so there are no ratings.");
        }
        write!(out, "\nElo, with {} at 0 and 95% error bars:", printable(self.anchor))?;
        for RatingReport { bot, elo, margin } in &self.ratings {
            let margin = if *bot == self.anchor { String::new() } else { format!(" +/- {margin}") };
            write!(out, "\n  {:width$}  {elo:5}{margin}", printable(bot))?;
        }
        if let Some(Sprt { elo, verdict, llr, bound, .. }) = self.sprt {
            let [first, second] = self.pairs[0].players.each_ref().map(|side| printable(side.bot));
            let finding = match verdict {
                Verdict::Stronger => format!("{first} is stronger than {second}"),
                Verdict::NotStronger => format!("{first} is not {elo} Elo stronger than {second}"),
                Verdict::Undecided if self.pairs[0].errors > 0 => "undecided, as a game has failed".into(),
                Verdict::Undecided => "undecided".into(),
            };
            let seeds = if self.seeds == 1 { "1 seed".into() } else { format!("{} seeds", self.seeds) };
            write!(out, "\n\nSPRT for {elo} Elo: {finding}, after {seeds} (LLR {llr:.2}, bounds +/- {bound:.2})")?;
        }
        Ok(())
    }
}
