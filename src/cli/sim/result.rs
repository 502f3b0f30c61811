//! How one game went.

use serde::Serialize;

use crate::engine::{Status, Teams};
use crate::round::Round;
use crate::script::Player;

/// A line of `--json`.
#[derive(Serialize)]
pub struct GameResult {
    pub seed: u32,
    pub frames: u32,
    pub hash: String,
    pub players: Vec<SeatResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Serialize)]
pub struct SeatResult {
    pub bot: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    pub status: &'static str,
    pub score: i64,
    pub capsules: u32,
    pub viruses: u32,
}

impl GameResult {
    /// With no round, the game did not start.
    pub fn of(seed: u32, players: &[Player], round: Option<&Round>, error: Option<String>) -> GameResult {
        let unfinished = if error.is_some() { "error" } else { "timeout" };
        let seat = |(seat, player): (usize, &Player)| {
            let game = round.map(|round| round.game(seat));
            let ending = game.as_ref().map(|game| game.status()).filter(|&status| status != Status::Playing);
            let (score, capsules, viruses) =
                game.map(|game| (game.score(), game.capsules(), game.viruses_left())).unwrap_or_default();
            let status = ending.filter(|_| error.is_none()).map_or(unfinished, Status::name);
            let team = round.and_then(|round| Teams::of(round.games()).shown(seat));
            SeatResult { bot: player.bot_name().unwrap_or_default(), team, status, score, capsules, viruses }
        };
        let players = players.iter().enumerate().map(seat).collect();
        let hash = round.map_or_else(|| "0".repeat(16), Round::hash_text);
        GameResult { seed, frames: round.map_or(0, Round::frame), hash, players, error }
    }
}
