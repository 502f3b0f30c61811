//! The player's rating, and the rival that suits it. No rating is stored: it is worked out from the rated matches, in order.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::History;
use crate::engine::{Status, sort_by_key};
use crate::mods::{RatedBot, catalogue};
use crate::replay::{SeatSummary, Summary};

/// A new player may be of any strength, so this is more than Glicko's usual 350.
const FIRST_DEVIATION: f64 = 700.0;
/// About the error of a bot's measured rating.
const BOT_DEVIATION: f64 = 50.0;
/// Each win in a row after the first asks for a rival this much stronger, and each such loss for a weaker one. Wins against
/// equals alone would take a strong player dozens of games to reach their level.
const STREAK_POINTS: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RatedMatch {
    /// In seconds from 1970.
    pub time: u64,
    /// The bot's rating.
    pub opponent: u16,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub result: i8,
}

impl RatedMatch {
    pub fn key(summary: &Summary) -> String {
        format!("{}-{}", summary.seed, summary.hash)
    }

    /// Returns `None` unless one person has finished a fair match against one rated bot, without help.
    pub fn of(summary: &Summary, time: u64) -> Option<RatedMatch> {
        let ([person @ SeatSummary { bot: None, .. }, bot] | [bot, person]) = &summary.seats[..] else { return None };
        let ladder = &catalogue().ladder;
        let rated = ladder.rungs.iter().chain(&ladder.others).find(|rated| bot.bot.as_ref() == Some(&rated.bot))?;
        let is_plain = summary.mode == catalogue().multiplayer_mode && !summary.own_mode && summary.with.is_empty();
        let is_fair = person
            .options
            .iter()
            .all(|(name, value)| *name == ladder.portrait_option || bot.options.get(name) == Some(value));
        let had_help = summary.assisted || summary.lowest_speed.is_some();
        if person.bot.is_some() || !is_plain || !is_fair || had_help || summary.own_seat.is_some() {
            return None;
        }
        let results = [(Status::Won, 1), (Status::Draw, 0), (Status::Lost, -1)];
        let (_, result) = results.into_iter().find(|(status, _)| status.name() == person.status)?;
        Some(RatedMatch { time, opponent: rated.rating, result })
    }
}

impl History {
    pub fn first_rating() -> f64 {
        catalogue().ladder.rungs[0].rating.into()
    }

    fn matches_in_order(&self) -> Vec<RatedMatch> {
        let mut matches = Vec::from_iter(self.matches.values().copied());
        sort_by_key(&mut matches, |rated| rated.time);
        matches
    }

    /// The time of each rated match, and the rating after it.
    pub fn ratings(&self) -> Vec<(u64, f64)> {
        let mut player =
            Glicko2Rating { rating: History::first_rating(), deviation: FIRST_DEVIATION, ..Glicko2Rating::new() };
        let play = |RatedMatch { time, opponent, result }| {
            let bot = Glicko2Rating { rating: opponent.into(), deviation: BOT_DEVIATION, ..Glicko2Rating::new() };
            let outcome = match result {
                1.. => Outcomes::WIN,
                0 => Outcomes::DRAW,
                _ => Outcomes::LOSS,
            };
            player = glicko2(&player, &bot, &outcome, &Glicko2Config::new()).0;
            (time, player.rating)
        };
        self.matches_in_order().into_iter().map(play).collect()
    }

    /// `None` before the first rated match.
    pub fn rating(&self) -> Option<f64> {
        self.ratings().last().map(|&(_, rating)| rating)
    }

    /// The rung to play next.
    pub fn rival(&self) -> &'static RatedBot {
        let matches = self.matches_in_order();
        let latest = matches.last().map_or(0, |rated| rated.result.signum());
        let streak = matches.iter().rev().take_while(|rated| rated.result.signum() == latest).count();
        let wanted = self.rating().unwrap_or(0.0) + STREAK_POINTS * f64::from(latest) * streak.saturating_sub(1) as f64;
        let rungs = &catalogue().ladder.rungs;
        rungs.iter().min_by_key(|rung| (f64::from(rung.rating) - wanted).abs() as u32).unwrap_or(&rungs[0])
    }
}
