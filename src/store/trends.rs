//! Turns the player's history into the series that the Progress screen draws.

use std::collections::BTreeMap;

use super::calendar::local_date;
use super::{GameFigures, History};
use crate::engine::{FRAMES_PER_SECOND, sort_by_key};
use crate::replay::ReasonKind;

const MAX_POINTS: usize = 14;
/// The commonest reason is counted over this many of the latest games.
const LATEST_GAMES: usize = 20;

/// A figure on each of the latest days of play. If all play was on one day, it has a point for each game instead.
#[derive(Debug, Default, PartialEq)]
pub struct Trend {
    pub values: Vec<f64>,
    /// The date of the first point, or `None` if the points are games.
    pub since: Option<String>,
}

pub struct Trends {
    pub rating: Trend,
    pub viruses_a_minute: Trend,
    pub seconds_lost_a_capsule: Trend,
    /// A reason, its mistakes, and all mistakes.
    pub commonest_reason: Option<(ReasonKind, u32, u32)>,
}

impl Trend {
    /// `entries` are in order of time. `value` gives the figure for those of one point.
    fn of<T>(entries: &[T], time: impl Fn(&T) -> u64, value: impl Fn(&[T]) -> f64) -> Trend {
        let mut points =
            Vec::from_iter(entries.chunk_by(|left, right| local_date(time(left)) == local_date(time(right))));
        let is_by_day = points.len() > 1;
        if !is_by_day {
            points = entries.chunks(1).collect();
        }
        let points = &points[points.len().saturating_sub(MAX_POINTS)..];
        Trend {
            values: points.iter().map(|entries| value(entries)).collect(),
            since: is_by_day.then(|| local_date(time(&points[0][0]))),
        }
    }
}

fn ratio(games: &[&GameFigures], top: fn(&GameFigures) -> f64, bottom: fn(&GameFigures) -> u32) -> f64 {
    games.iter().map(|game| top(game)).sum::<f64>()
        / games.iter().map(|game| f64::from(bottom(game))).sum::<f64>().max(1.0)
}

impl Trends {
    pub fn of(history: &History) -> Trends {
        let mut games = Vec::from_iter(history.games.values());
        sort_by_key(&mut games, |game| game.time);
        let viruses_a_frame = |games: &[&GameFigures]| ratio(games, |game| game.viruses.into(), |game| game.frames);
        let mut mistakes = BTreeMap::<ReasonKind, u32>::new();
        for game in games.iter().rev().take(LATEST_GAMES) {
            for kind in ReasonKind::ALL {
                let count = mistakes.entry(kind).or_default();
                *count = count.saturating_add(game.reasons.get(kind.id()).copied().unwrap_or(0));
            }
        }
        let total = mistakes.values().fold(0, |total: u32, &count| total.saturating_add(count));
        Trends {
            rating: Trend::of(&history.ratings(), |&(time, _)| time, |ratings| ratings[ratings.len() - 1].1),
            viruses_a_minute: Trend::of(
                &games,
                |game| game.time,
                |games| viruses_a_frame(games) * f64::from(60 * FRAMES_PER_SECOND),
            ),
            seconds_lost_a_capsule: Trend::of(
                &games,
                |game| game.time,
                |games| ratio(games, |game| game.seconds_lost.into(), |game| game.capsules),
            ),
            commonest_reason: mistakes
                .into_iter()
                .rev()
                .max_by_key(|&(_, count)| count)
                .filter(|_| total > 0)
                .map(|(kind, count)| (kind, count, total)),
        }
    }
}
