//! Compares a game with the player's earlier ones: their best result, and their wins and losses against each opponent.

use std::collections::BTreeSet;

use super::ladder;
use crate::app::ui::{Context, wording};
use crate::engine::Status;
use crate::render::with_commas;
use crate::replay::Summary;
use crate::round::Round;
use crate::script::Player;
use crate::store::{History, RatedMatch, RecordTable, Statistics};

/// The player is taken to know the keys after this many games of a mode, or this many capsules of one game.
const GAMES_TO_LEARN: u64 = 3;
const CAPSULES_TO_LEARN: u32 = 40;

/// A game's place among the high scores.
pub struct Placing {
    /// From 1.
    pub rank: usize,
    pub ranked_result: String,
}

impl Placing {
    pub fn headline(&self) -> String {
        if self.rank == 1 { "New record!".into() } else { format!("{} best!", wording::ordinal(self.rank)) }
    }
}

pub struct Standings {
    /// The best result before this game.
    best: Option<Summary>,
    pub raced: Option<Summary>,
    played_before: u64,
}

pub fn statistics(context: &Context) -> Statistics {
    context.library.home().map(|home| Statistics::file(home).read(&|text| context.notify(text))).unwrap_or_default()
}

/// Returns the table of high scores that the round competes in.
pub fn table_of(round: &Round, context: &Context) -> Option<RecordTable> {
    RecordTable::of(context.library.home()?, &Summary::of(round))
}

/// Returns the best record in the table that this game competes in.
pub fn best_like(summary: &Summary, context: &Context) -> Option<Summary> {
    let records = RecordTable::of(context.library.home()?, summary)?.top(&|text| context.notify(text));
    records.into_iter().next().map(|record| record.summary)
}

/// Returns each seat's name for the statistics. It has no seat's number, so a bot has one tally wherever it sits. A name
/// that the mode sets overrides any other.
pub fn names(round: &Round, people: &[String]) -> Vec<String> {
    let occupants = round.occupants(people).into_iter().enumerate();
    occupants.map(|(seat, who)| round.game(seat).display.name.clone().unwrap_or_else(|| who.name(seat))).collect()
}

/// Returns a row of wins and losses for each opponent of the person in `seat`.
pub fn head_to_head_rows(names: &[String], seat: usize, context: &Context) -> Vec<(String, String)> {
    let statistics = statistics(context);
    let opponents =
        BTreeSet::from_iter(names.iter().enumerate().filter(|&(other, _)| other != seat).map(|(_, name)| name));
    let rivalries = opponents.into_iter().filter_map(|opponent| statistics.against(&names[seat], opponent));
    rivalries
        .map(|rivalry| (format!("Against {}", rivalry.opponent), format!("{} – {}", rivalry.won, rivalry.lost)))
        .collect()
}

/// Returns the player's new rating, if this round is the match that gave it.
fn rating_row(round: &Round, context: &Context) -> Option<(String, String)> {
    let history = ladder::history(context);
    history.matches.get(&RatedMatch::key(&Summary::of(round)))?;
    let ratings = history.ratings();
    let mut latest = ratings.iter().rev().map(|&(_, rating)| rating.round());
    let now = latest.next()?;
    let before = latest.next().unwrap_or(History::first_rating());
    Some(("Your rating".into(), format!("{now} ({:+})", now - before)))
}

impl Standings {
    pub fn before(round: &Round, context: &Context) -> Standings {
        let played_before = statistics(context).modes.get(&round.mode().name).copied().unwrap_or(0);
        Standings { best: best_like(&Summary::of(round), context), raced: None, played_before }
    }

    pub fn best(&self) -> Option<String> {
        self.best.as_ref().map(wording::record)
    }

    pub fn has_learned_keys(&self, round: &Round) -> bool {
        self.played_before >= GAMES_TO_LEARN || round.game(0).capsules() > CAPSULES_TO_LEARN
    }

    /// Returns the rows for the results card. Call this after the game has been added to the statistics.
    pub fn rows(&self, round: &Round, context: &Context) -> Vec<(String, String)> {
        let person = round.players().iter().position(|player| *player == Player::Human);
        let rows = person.map(|seat| head_to_head_rows(&names(round, &context.settings.names), seat, context));
        self.gap(round).into_iter().chain(rating_row(round, context)).chain(rows.unwrap_or_default()).collect()
    }

    fn gap(&self, round: &Round) -> Option<(String, String)> {
        let best = self.raced.as_ref().or(self.best.as_ref())?;
        let (behind, gap) = if best.rank_by_time {
            if round.status(0) != Status::Won {
                return None;
            }
            let frames = round.frame();
            (frames > best.frames, wording::exact_clock(frames.abs_diff(best.frames)))
        } else {
            let score = round.game(0).score();
            let best = best.seats[0].score;
            (score < best, with_commas(score.saturating_sub(best).saturating_abs()))
        };
        let other = if self.raced.is_some() { "the ghost" } else { "your best" };
        Some((format!("{} {other}", if behind { "Behind" } else { "Ahead of" }), gap))
    }
}
